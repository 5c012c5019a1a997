/* Reading the memory limit of control groups, from mock trees of /proc and /sys. */
#include "base/cgroup.h"
#include "support/harness.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

#define DISK "20 1 8:1 / / rw shared:1 - ext4 /dev/root rw\n"
#define V2 DISK "30 20 0:26 / /cg rw,nosuid shared:9 - cgroup2 cgroup2 rw,nsdelegate\n"
#define V1(top)                                                                                    \
    DISK "31 20 0:27 " top " /cg/cpu rw - cgroup cgroup rw,cpu\n"                                  \
         "32 20 0:28 " top " /cg/mem rw - cgroup cgroup rw,blkio,memory\n"
#define NO_V1_LIMIT "9223372036854771712\n"

enum { MOST_FILES = 3, LONG_LINE = 9000 };

static const struct {
    const char *name, *groups, *mounts;
    double limit;
    const char *files[MOST_FILES][2];
} TREES[] = {
    {"version 2",
     "0::/a/b\n",
     V2,
     500,
     {{"cg/a/b/memory.max", "500\n"}, {"cg/a/memory.max", "900\n"}, {"cg/a/c/memory.max", "1\n"}}},
    {"an ancestor's limit",
     "0::/a/b\n",
     V2,
     6e9,
     {{"cg/a/b/memory.max", "max\n"}, {"cg/a/memory.max", "6000000000\n"}, {"memory.max", "1\n"}}},
    {"throttling",
     "0::/a\n",
     V2,
     300,
     {{"cg/a/memory.max", "500\n"}, {"cg/a/memory.high", "300\n"}}},
    {"a namespace", "0::/\n", V2, 500, {{"cg/memory.max", "500\n"}}},
    {"outside the namespace", "0::/../a\n", V2, INFINITY, {{"cg/memory.max", "500\n"}}},
    {"no limit", "0::/a\n", V2, INFINITY, {{"cg/a/memory.max", "max\n"}, {"cg/memory.max", ""}}},
    {"version 1",
     "3:cpu:/x\n2:blkio,memory:/a/b\n",
     V1("/"),
     700,
     {{"cg/mem/a/b/memory.limit_in_bytes", NO_V1_LIMIT},
      {"cg/mem/a/memory.limit_in_bytes", "700\n"},
      {"cg/cpu/a/memory.limit_in_bytes", "1\n"}}},
    {"both versions",
     "2:memory:/a\n0::/b\n",
     V2 V1("/"),
     700,
     {{"cg/mem/a/memory.limit_in_bytes", "700\n"}, {"cg/b/memory.max", "1\n"}}},
    {"a container",
     "2:memory:/box/7\n",
     V1("/box/7"),
     700,
     {{"cg/mem/memory.limit_in_bytes", "700\n"}}},
    {"another's container",
     "2:memory:/box/70\n",
     V1("/box/7"),
     INFINITY,
     {{"cg/mem/memory.limit_in_bytes", "700\n"}}},
    {"odd names",
     "0::/a\\x2db/c:d\n",
     "30 20 0:26 /a\\134x2db /c\\040g rw - cgroup2 none rw\n",
     500,
     {{"c g/c:d/memory.max", "500\n"}}},
    {"broken lines",
     "\n0\n0:\n0::/a\n",
     "\n - \n1 2 - cgroup2\n1 2 3 / /x - cgroup\n" V2,
     500,
     {{"cg/a/memory.max", "500\n"}}},
    {"nothing mounted", "0::/a\n", DISK, INFINITY, {{"cg/a/memory.max", "500\n"}}},
};

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

static void remove_tree(void *root)
{
    nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static const char *new_tree(void)
{
    static const char pattern[] = "cgroup-XXXXXX";
    return own(mkdtemp(SCRATCH_COPY(char, pattern, sizeof pattern)), remove_tree);
}

static void append(const char *root, const char *name, const char *text)
{
    char path[200];
    snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    FILE *file = fopen(path, "a");
    REQUIRE(file, "cannot write %s", path);
    fputs(text, file);
    fclose(file);
}

START_TEST(the_least_limit_over_the_process_counts)
{
    const char *root = new_tree();
    append(root, "proc/self/cgroup", TREES[_i].groups);
    append(root, "proc/self/mountinfo", TREES[_i].mounts);
    for (int32_t f = 0; f < MOST_FILES && TREES[_i].files[f][0]; f++)
        append(root, TREES[_i].files[f][0], TREES[_i].files[f][1]);
    double limit = ac_cgroup_memory(root);
    REQUIRE(limit == TREES[_i].limit, "%s: the limit is %g", TREES[_i].name, limit);
}

START_TEST(a_very_long_line_is_passed_over)
{
    const char *root = new_tree();
    append(root, "proc/self/cgroup", "0::/\n");
    append(root, "proc/self/mountinfo", memset(SCRATCH(char, LONG_LINE + 1), '1', LONG_LINE));
    append(root, "proc/self/mountinfo", " 20 0:26 / /other rw - cgroup2 none rw\n" V2);
    append(root, "other/memory.max", "1\n");
    append(root, "cg/memory.max", "500\n");
    ck_assert_double_eq(ac_cgroup_memory(root), 500);
}

START_TEST(a_system_without_control_groups_sets_no_limit)
{
    ck_assert_double_infinite(ac_cgroup_memory(new_tree()));
}

int main(void)
{
    Suite *suite = suite_create("cgroup");
    TCase *tests = add_case(suite, "limits");
    tcase_add_loop_test(tests, the_least_limit_over_the_process_counts, 0, COUNT(TREES));
    tcase_add_test(tests, a_very_long_line_is_passed_over);
    tcase_add_test(tests, a_system_without_control_groups_sets_no_limit);
    return run_suites(&suite, 1);
}
