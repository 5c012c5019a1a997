/* How much memory the system lets this process have. All amounts are in bytes. */
#ifndef AC_MEMORY_H
#define AC_MEMORY_H

/* The machine's memory; infinite if unknown. */
double ac_physical_memory(void);

/* What RLIMIT_AS and RLIMIT_DATA leave to be mapped; infinite, and quickly so, without them. */
double ac_address_space_left(void);

/* The address space that one more thread takes, however little of it the thread uses. */
double ac_thread_address_space(void);

#endif
