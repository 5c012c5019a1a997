/* Built against an installed library with nothing but pkg-config's flags. */
#include <anticlust.h>

#include <stdio.h>

int main(void)
{
    const double values[] = {1, 2, 10, 11};
    int32_t labels[4];
    if (anticlust_split(NULL, 4, 1, values, 2, labels) != ANTICLUST_OK)
        return 1;
    printf("%s %d %d\n", anticlust_version(), labels[0] == labels[2], labels[1] == labels[3]);
    return 0;
}
