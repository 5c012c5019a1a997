#include "rules/kind.h"

static const ac_rule_kind TOGETHER = {
    .name = "together", .form = AC_JOINS, .words = "must stay together", .names_rows = true};
static const ac_rule_kind REQUIRED = {
    .name = "required", .form = AC_REQUIRES, .words = "must not be left out", .names_rows = true};
static const ac_rule_kind FIXED = {.name = "fixed", .form = AC_PINS, .words = "is fixed to"};
static const ac_rule_kind ALLOW = {.name = "allow", .form = AC_ALLOWS, .words = "may only be in"};
static const ac_rule_kind FORBID = {.name = "forbid", .form = AC_FORBIDS, .words = "may not be in"};

static const ac_rule_kind *const KINDS[] = {
    [ANTICLUST_TOGETHER] = &TOGETHER,
    [ANTICLUST_APART] = &ac_apart_kind,
    [ANTICLUST_BALANCE] = &ac_balance_kind,
    [ANTICLUST_NO_LONE] = &ac_no_lone_kind,
    [ANTICLUST_REQUIRED] = &REQUIRED,
    [ANTICLUST_AVOID] = &ac_avoid_kind,
    [ANTICLUST_FIXED] = &FIXED,
    [ANTICLUST_ALLOW] = &ALLOW,
    [ANTICLUST_FORBID] = &FORBID,
    [ANTICLUST_QUOTA] = &ac_quota_kind,
    [ANTICLUST_SUM] = &ac_sum_kind,
    [ANTICLUST_COVER] = &ac_cover_kind,
    [ANTICLUST_SAME] = &ac_same_kind,
    [ANTICLUST_FRIENDS] = &ac_friends_kind,
};

const ac_rule_kind *ac_kind_of(int32_t kind)
{
    return kind >= 0 && (size_t)kind < sizeof KINDS / sizeof(ac_rule_kind *) ? KINDS[kind] : NULL;
}

static int32_t times(int32_t amount, int32_t rows)
{
    return (int32_t)AC_MAX(-AC_LARGEST_SUM, AC_MIN(AC_LARGEST_SUM, (int64_t)amount * rows));
}

ac_range ac_range_at(const ac_counter *counter, int32_t size)
{
    ac_range reach = {times(counter->amounts.least, size), times(counter->amounts.greatest, size)};
    if (ac_is_wish(counter))
        return reach;
    ac_range range = ac_aim_at(counter, size);
    return (ac_range){AC_MAX(range.least, reach.least), AC_MIN(range.greatest, reach.greatest)};
}
