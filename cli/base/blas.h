/* Keeps OpenBLAS from starting threads of its own as the command loads. */
#ifndef CLI_BLAS_H
#define CLI_BLAS_H

/* Call first in main: until then the process is held to one core. */
void blas_loaded(void);

#endif
