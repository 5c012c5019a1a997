/* A set of names, numbered from 0 as they are added, that are compared by text_key. */
#ifndef CLI_BASE_NAMES_H
#define CLI_BASE_NAMES_H

#include <stdbool.h>
#include <stdint.h>

typedef struct name_set name_set;

name_set *names_new(bool keep_case);
name_set *names_new_exact(void); /* compared as they are typed */
void names_free(name_set *names);

/* The number of a name, which is added if it is new. The text is not copied. */
int32_t names_add(name_set *names, const char *text);

/* -1 if it is not there. */
int32_t names_find(name_set *names, const char *text);

int32_t names_count(const name_set *names);

/* Each name as it was first spelled. Adding a name may move the array. */
const char *const *names_all(const name_set *names);

#endif
