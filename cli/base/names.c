#include "base/names.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

/* Keys are not stored: where the hashes agree, the first spelling's key is made again. */
typedef struct {
    uint32_t hash;
    int32_t number_plus_one; /* 0 in a free slot */
} slot;

struct name_set {
    bool keep_case, exact;
    const char **spellings;
    size_t room;
    int32_t count;
    slot *slots;
    size_t mask;
    key_buffer wanted, other;
};

name_set *names_new(bool keep_case)
{
    name_set *names = NEW(name_set, 1);
    names->keep_case = keep_case;
    names->mask = 15;
    names->slots = NEW(slot, names->mask + 1);
    return names;
}

name_set *names_new_exact(void)
{
    name_set *names = names_new(true);
    names->exact = true;
    return names;
}

void names_free(name_set *names)
{
    release(names->spellings);
    release(names->slots);
    release(names->wanted.text);
    release(names->other.text);
    release(names);
}

/* FNV-1a, folded in half. */
static uint32_t hash_of(const char *key)
{
    uint64_t hash = 0xCBF29CE484222325U;
    for (; *key; key++)
        hash = (hash ^ (uint8_t)*key) * 0x100000001B3U;
    return (uint32_t)(hash ^ hash >> 32);
}

static slot *find_slot(name_set *names, const char *text, uint32_t *hash)
{
    const char *key = names->exact ? text : text_key(&names->wanted, text, names->keep_case);
    *hash = hash_of(key);
    for (size_t at = *hash;; at++) {
        slot *place = &names->slots[at & names->mask];
        if (place->number_plus_one == 0)
            return place;
        if (place->hash != *hash)
            continue;
        const char *spelling = names->spellings[place->number_plus_one - 1];
        if (strcmp(spelling, text) == 0 ||
            (!names->exact &&
             strcmp(text_key(&names->other, spelling, names->keep_case), key) == 0))
            return place;
    }
}

static void double_slots(name_set *names)
{
    size_t mask = 2 * names->mask + 1;
    slot *slots = NEW(slot, mask + 1);
    for (size_t old = 0; old <= names->mask; old++) {
        if (names->slots[old].number_plus_one == 0)
            continue;
        size_t at = names->slots[old].hash;
        while (slots[at & mask].number_plus_one != 0)
            at++;
        slots[at & mask] = names->slots[old];
    }
    release(names->slots);
    names->slots = slots;
    names->mask = mask;
}

int32_t names_add(name_set *names, const char *text)
{
    uint32_t hash;
    slot *place = find_slot(names, text, &hash);
    if (place->number_plus_one != 0)
        return place->number_plus_one - 1;
    names->spellings =
        make_room(names->spellings, &names->room, (size_t)names->count + 1, sizeof(char *));
    names->spellings[names->count++] = text;
    *place = (slot){hash, names->count};
    if (2 * (size_t)names->count > names->mask)
        double_slots(names);
    return names->count - 1;
}

int32_t names_find(name_set *names, const char *text)
{
    uint32_t hash;
    return find_slot(names, text, &hash)->number_plus_one - 1;
}

int32_t names_count(const name_set *names)
{
    return names->count;
}

const char *const *names_all(const name_set *names)
{
    return names->spellings;
}
