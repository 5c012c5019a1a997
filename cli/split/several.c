#include "split/several.h"

#include "base/fail.h"

const option_group several_options = {
    "Several assignments, written as group1, group2 and so on",
    (const option[]){
        {"rounds", "R",
         "R rounds, planned so that as few pairs as possible meet again. The objective is then "
         "diversity by default.",
         ONCE},
        {"each", "R",
         "Send each row to R different groups. Sizes and capacities count places, and the "
         "objective is balance by default.",
         ONCE},
        {"draws", "N",
         "N independent good assignments, for a randomised allocation. The objective is then "
         "balance by default.",
         ONCE},
        {0}}};

const option_group scored_several_options = {
    "Several assignments",
    (const option[]){
        {"rounds", "R", "They are R rounds, as several columns of labels are by default.", ONCE},
        {"each", "R", "They are each row's R groups. Sizes and capacities count places.", ONCE},
        {0}}};

static const struct {
    const char *key;
    int32_t most;
} kinds[] = {[ONE_ASSIGNMENT] = {"", 0},
             [DRAWS] = {"draws", ANTICLUST_MAX_DRAWS},
             [ROUNDS] = {"rounds", ANTICLUST_MAX_ROUNDS},
             [EACH] = {"each", ANTICLUST_MAX_EACH}};

const char *several_key(several_kind kind)
{
    return kinds[kind].key;
}

multiplicity several_asked(const arguments *args)
{
    multiplicity asked = {ONE_ASSIGNMENT, 0};
    for (several_kind kind = DRAWS; kind <= EACH; kind++) {
        int32_t count = argument_integer(args, kinds[kind].key, 1, kinds[kind].most, 0);
        if (count > 0 && asked.count > 0)
            fail(EXIT_USAGE, "--%s and --%s both make several assignments; give one",
                 several_key(asked.kind), several_key(kind));
        asked = count > 0 ? (multiplicity){kind, count} : asked;
    }
    return asked;
}

void several_check_usage(const arguments *args)
{
    multiplicity asked = several_asked(args);
    const char *key = several_key(asked.kind);
    if (asked.count > 0 && argument(args, "pick"))
        fail(EXIT_USAGE, "--pick chooses a point of a front, and --%s makes none", key);
    if (is_schedule(asked) && argument(args, "plot"))
        fail(EXIT_USAGE, "--plot draws a front, and --%s makes none; --report shows the groups",
             key);
    if (asked.kind == EACH && argument(args, "subset"))
        fail(EXIT_USAGE, "--each gives every row its groups, so --subset has nobody to leave out");
}
