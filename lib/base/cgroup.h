/* The memory limit that Linux's control groups put on this process. */
#ifndef AC_CGROUP_H
#define AC_CGROUP_H

/* The least limit, in bytes, of the process's group and its ancestors, under version 1 or 2;
 * infinite if none can be read. `root` goes before every path: "" outside tests. */
double ac_cgroup_memory(const char *root);

#endif
