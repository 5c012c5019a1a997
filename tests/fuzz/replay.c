/* replay READER FILE...: runs a reader on each file without libFuzzer, and prints the exit codes.
 */
#include "readers.h"

#include <stdio.h>

enum { LARGEST_INPUT = 1 << 16 };

int main(int count, char **words)
{
    static uint8_t bytes[LARGEST_INPUT];
    for (int i = 2; i < count; i++) {
        FILE *file = fopen(words[i], "rb");
        if (!file) {
            perror(words[i]);
            return 1;
        }
        size_t size = fread(bytes, 1, sizeof bytes, file);
        fclose(file);
        printf("%d\n", run_reader(words[1], bytes, size));
    }
    return 0;
}
