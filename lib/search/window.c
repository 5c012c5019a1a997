#include "search/window.h"

#include "search/tuning.h"

void ac_window_take(ac_window *window, ac_pool *pool, const ac_search *search,
                    const ac_partition *whole, int32_t units, int32_t slots)
{
    const ac_rules *rules = search->rules;
    int32_t blocks = units + slots + 1;
    *window =
        (ac_window){.search = search,
                    .whole = ac_partition_share(pool, whole),
                    .rules = {.units = units,
                              .groups = slots,
                              .slots = slots,
                              .unit_size = AC_TAKE(pool, int32_t, units),
                              .pin = AC_TAKE(pool, int32_t, units),
                              .required = AC_TAKE(pool, bool, units),
                              .allowed = AC_TAKE(pool, bool *, units),
                              .least = AC_TAKE(pool, int32_t, slots),
                              .greatest = AC_TAKE(pool, int32_t, slots),
                              .plain = rules->plain},
                    .units = AC_TAKE(pool, int32_t, units),
                    .slots = AC_TAKE(pool, int32_t, slots),
                    .local_slot = AC_TAKE(pool, int32_t, rules->slots),
                    .held = AC_TAKE(pool, int32_t, slots),
                    .unseen = AC_TAKE(pool, int32_t, slots),
                    .before = AC_TAKE(pool, int32_t, units),
                    .inside = AC_TAKE(pool, bool, rules->units),
                    .blocks = ac_roster_take(pool, rules->items + SAMPLE_BEYOND_REGION, blocks),
                    .held_total = AC_TAKE(pool, double, slots)};
    window->rules.held = window->held;
    window->partition = ac_partition_take(pool, &window->rules);
    window->partition.whole_unit = window->units;
    window->partition.whole_slot = window->slots;
    /* Rules, and terms that price moves, are asked in the whole partition. */
    if (!rules->plain || ac_prices_moves(search->objective))
        window->partition.whole = &window->whole;
    window->model = ac_model_take(search->run, pool, search->objective, &window->rules, blocks);
    ac_annealer_take(&window->annealer, pool, &window->model, &window->partition);
    for (int32_t u = 0; !pool->failed && u < units; u++)
        window->rules.pin[u] = AC_UNPINNED;
}

double ac_window_bytes(const ac_objective *objective, double units, double slots)
{
    return units * ((units + slots) * (ac_counts_dispersion(objective) ? 24 : 12) + 4 * slots);
}

/* The window has the slots of its units, and where few enough the region's others too. */
static void list_slots(ac_window *window, const ac_region *region, int32_t count)
{
    ac_rules *rules = &window->rules;
    for (int32_t u = 0; u < count; u++)
        window->local_slot[window->whole.label[window->units[u]]] = 1;
    bool all = region->slot_count <= count;
    rules->slots = 0;
    for (const int32_t *slot = region->slots; slot < region->slots + region->slot_count; slot++)
        if (all || window->local_slot[*slot]) {
            window->slots[rules->slots++] = *slot;
            window->local_slot[*slot] = rules->slots;
        }
    rules->groups =
        rules->slots - (window->slots[rules->slots - 1] == window->search->rules->groups);
}

static void list_units(ac_window *window, int32_t count)
{
    ac_rules *rules = &window->rules;
    rules->units = rules->movable = count;
    rules->items = 0;
    for (int32_t slot = 0; slot < rules->slots; slot++) {
        window->held[slot] = window->whole.size[window->slots[slot]];
        rules->items += window->held[slot];
    }
    for (int32_t u = 0; u < count; u++) {
        int32_t unit = window->units[u];
        window->inside[unit] = true;
        window->before[u] = window->local_slot[window->whole.label[unit]] - 1;
        rules->unit_size[u] = window->search->rules->unit_size[unit];
        window->held[window->before[u]] -= rules->unit_size[u];
    }
    ac_partition_load(&window->partition, window->before);
}

/* The block that a unit of the region is held in, or -1. Those left out count for nothing. */
static int32_t held_block(const ac_window *window, int32_t unit)
{
    int32_t slot = window->local_slot[window->whole.label[unit]] - 1;
    return window->inside[unit] || slot < 0 || slot == window->rules.groups
               ? -1
               : window->rules.units + slot;
}

static void add_items(ac_window *window, int32_t block, int32_t unit)
{
    const ac_rules *rules = window->search->rules;
    for (int32_t m = 0; m < rules->unit_size[unit]; m++)
        window->blocks.members[window->blocks.first[block + 1]++] =
            ac_roster_of(&rules->blocks, unit)[m];
}

/* A counting sort, as in ac_roster_fill. */
static void lay_out(ac_window *window, const ac_region *region, ac_random *random)
{
    const ac_rules *rules = window->search->rules;
    int32_t units = window->rules.units, slots = window->rules.slots, *first = window->blocks.first;
    window->blocks.groups = units + slots + region->partial;
    AC_CLEAR(first, units + slots + 2);
    AC_COPY(first + 2, window->rules.unit_size, units);
    for (const int32_t *unit = region->units; unit < region->units + region->count; unit++)
        if (held_block(window, *unit) >= 0)
            first[held_block(window, *unit) + 2] += rules->unit_size[*unit];
    for (int32_t slot = 0; slot < slots; slot++)
        window->unseen[slot] = window->held[slot] - first[units + slot + 2];
    for (int32_t block = 2; block <= units + slots + 1; block++)
        first[block] += first[block - 1];
    for (int32_t u = 0; u < units; u++)
        add_items(window, u, window->units[u]);
    for (const int32_t *unit = region->units; unit < region->units + region->count; unit++)
        if (held_block(window, *unit) >= 0)
            add_items(window, held_block(window, *unit), *unit);
    for (int32_t i = 0; region->partial && i < SAMPLE_BEYOND_REGION; i++)
        window->blocks.members[first[units + slots + 1]++] = ac_random_below(random, rules->items);
}

/* A change of size changes what an averaged total is divided by, so it can be priced only if the
 * total of the held items is known. */
static void limit_sizes(ac_window *window, const ac_region *region)
{
    const ac_rules *whole = window->search->rules;
    ac_rules *rules = &window->rules;
    bool averaged = window->search->objective->averaged;
    bool fixed = region->partial || (averaged && rules->items > LARGEST_HELD_TOTAL * rules->slots);
    for (int32_t slot = 0; slot < rules->slots; slot++) {
        int32_t size = window->partition.size[slot];
        rules->least[slot] = fixed ? size : whole->least[window->slots[slot]];
        rules->greatest[slot] = fixed ? size : whole->greatest[window->slots[slot]];
    }
    window->model.held_total = averaged && !ac_sizes_fixed(rules) ? window->held_total : NULL;
}

/* A group's members beyond the region count as typical rows would. */
static void add_unseen(ac_window *window)
{
    const ac_model *model = &window->model;
    for (int32_t u = 0; u < model->units; u++) {
        double *held = model->pairs + u * model->stride + model->units;
        double typical = held[window->rules.slots] / SAMPLE_BEYOND_REGION;
        for (int32_t slot = 0; slot < window->rules.groups; slot++)
            held[slot] += typical * window->unseen[slot];
    }
}

anticlust_status ac_window_open(ac_window *window, const ac_region *region, const int32_t *units,
                                int32_t count, ac_random *random, ac_budget *budget)
{
    AC_COPY(window->units, units, count);
    list_slots(window, region, count);
    list_units(window, count);
    lay_out(window, region, random);
    limit_sizes(window, region);
    const ac_roster *blocks = &window->blocks;
    double work = ac_compile_work(window->search->objective, count, blocks->groups,
                                  blocks->first[blocks->groups]);
    ac_layout layout = {.blocks = blocks,
                        .group_of = window->slots,
                        .workers = window->alone ? ac_workers_for(window->search->run, work) : 1};
    AC_TRY(ac_model_compile(&window->model, &layout));
    if (region->partial)
        add_unseen(window);
    ac_annealer_prepare(&window->annealer);
    ac_spend(budget, 10.0 * region->count + count * (150 + 0.8 * blocks->groups) + work);
    return ANTICLUST_OK;
}

void ac_window_close(ac_window *window, bool keep)
{
    ac_partition *partition = &window->partition;
    for (int32_t u = 0; u < window->rules.units; u++) {
        ac_move back = ac_relocation(u, window->before[u]);
        if (!keep && partition->label[u] != window->before[u])
            ac_partition_apply(partition, &back);
        window->whole.label[window->units[u]] = window->slots[partition->label[u]];
        window->inside[window->units[u]] = false;
    }
    for (int32_t slot = 0; slot < window->rules.slots; slot++) {
        int32_t *size = &window->whole.size[window->slots[slot]];
        /* Threads that share a group never change its size, and so must not write it. */
        if (*size != partition->size[slot])
            *size = partition->size[slot];
        window->local_slot[window->slots[slot]] = 0;
    }
}
