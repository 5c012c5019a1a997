/* Why there is no assignment, in a few lines, and what to try. */
#include "split/summary.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"

#include <string.h>

/* Of one option's rules. A file's may be of several kinds, so it gets more. */
enum { LISTED_ALIKE = 1, LISTED_OF_A_FILE = 6, LISTED_WITHOUT_OPTIONS = 12 };

/* So few further rules are listed too, since counting them would save little. */
enum { FEW_MORE = 4 };

static bool is_of_set(const finding *said, const rule_set *set)
{
    return said->rule >= set->first && said->rule < set->first + set->count;
}

static const rule_set *set_of(const grouping *plan, const finding *said)
{
    for (int32_t i = 0; plan && i < plan->rule_set_count; i++)
        if (is_of_set(said, &plan->rule_sets[i]))
            return &plan->rule_sets[i];
    return NULL;
}

static void list_set(const outcome *found, const rule_set *set)
{
    int32_t count = 0,
            most = strcmp(set->given->option->name, "rules") == 0 ? LISTED_OF_A_FILE : LISTED_ALIKE;
    for (int32_t i = 0; i < found->finding_count; i++)
        count += is_of_set(&found->findings[i], set);
    most = count <= most + FEW_MORE ? count : most;
    for (int32_t i = 0, listed = 0; listed < most; i++)
        if (is_of_set(&found->findings[i], set)) {
            say_always("  ", "%s", found->findings[i].text);
            listed++;
        }
    if (most < count)
        say_always("  ", "%s: and %d more such rules.", set->text, count - most);
}

static void list_conflict(const grouping *plan, const outcome *found)
{
    const rule_set *last = NULL;
    for (int32_t i = 0, others = 0; i < found->finding_count; i++) {
        const rule_set *set = set_of(plan, &found->findings[i]);
        if (set && set != last)
            list_set(found, set);
        else if (!set && others++ <= LISTED_WITHOUT_OPTIONS)
            say_always("  ", "%s",
                       others > LISTED_WITHOUT_OPTIONS ? "and so on." : found->findings[i].text);
        last = set;
    }
}

static const rule_set *set_in_conflict(const grouping *plan, const outcome *found,
                                       const char *options)
{
    for (int32_t i = 0; i < found->finding_count; i++) {
        const rule_set *set = set_of(plan, &found->findings[i]);
        if (set && text_among(set->given->option->name, options))
            return set;
    }
    return NULL;
}

static void say_if_lists_were_meant(const grouping *plan)
{
    for (const rule_set *set = plan->rule_sets; set < plan->rule_sets + plan->rule_set_count;
         set++) {
        const column *read = set->shared ? set->shared : set->counted;
        bool lists = false;
        for (int32_t level = 0; read && !read->starts && level < read->levels; level++)
            lists |= strpbrk(read->level_names[level], ",;") != NULL;
        if (lists && text_among(set->given->option->name, "same|cover"))
            say_always("", "If the cells of %s list several values, add --sets %s.",
                       SHOWN(read->name), SHOWN(read->name));
    }
}

static void say_ways_out(const arguments *args, const grouping *plan, const outcome *found)
{
    const rule_set *fixed = set_in_conflict(plan, found, "fixed");
    bool capacities = argument(args, "capacities") != NULL;
    bool counts = found->kind != ANTICLUST_IMPOSSIBLE ||
                  set_in_conflict(plan, found, "balance|quota|no-lone|cover");
    bool contradicts = fixed && set_in_conflict(plan, found, "allow|forbid|match");
    bool may_relax = !argument(args, "relax") && (counts || !(capacities || contradicts));
    say_if_lists_were_meant(plan);
    if (argument(args, "size") && !contradicts)
        say_always("", "This is for the %d groups that --size gave; --groups sets another number.",
                   plan->groups);
    if (fixed)
        say_always("", "--keep %s in place of --fixed moves as few rows as possible.",
                   SHOWN(fixed->given->value));
    if (may_relax)
        say_always(
            "", "%s",
            "--relax lets the sizes and the rules that count rows bend as little as possible.");
    if (!fixed && !may_relax)
        say_always("", "Drop one of those rules, or change the %s.",
                   capacities ? "capacities" : "number of groups");
}

void summary_fail(const arguments *args, const grouping *plan, const outcome *found)
{
    int code = EXIT_NOT_FOUND;
    const char *reason = "no assignment that keeps the rules was found, though one may exist; give "
                         "the search more --time, or relax a rule";
    if (found->kind == ANTICLUST_IMPOSSIBLE) {
        code = EXIT_IMPOSSIBLE;
        reason = "the rules are impossible to keep, as these conflict:";
    } else if (found->stop == ANTICLUST_STOP_CANCELLED) {
        code = EXIT_INTERRUPTED;
        reason = "interrupted before any valid assignment was found";
    }
    say_always("anticlust: ", "%s", reason);
    list_conflict(plan, found);
    if (plan && code != EXIT_INTERRUPTED)
        say_ways_out(args, plan, found);
    finish(code);
}
