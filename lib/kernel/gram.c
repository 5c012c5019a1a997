#include "kernel/kernel.h"

#include <cblas.h>

/* OpenBLAS keeps a product of up to 64 x 64 x 64 on the calling thread. A larger one would use its
 * own threads, whose number changes the last bits and which a fork can hang. */
void ac_gram_tile(const double *left, int32_t rows, const double *right, int32_t columns,
                  int32_t depth, double *out)
{
    for (int32_t done = 0; done < depth; done += AC_GRAM_TILE)
        cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, rows, columns,
                    AC_MIN(AC_GRAM_TILE, depth - done), 1, left + done, depth, right + done, depth,
                    done > 0, out, AC_GRAM_TILE);
}
