/* Output, files and exit, through the debugger or emulator that runs the firmware. */

#ifndef SEMIHOSTING_H
#define SEMIHOSTING_H

#include <stdbool.h>
#include <stddef.h>

void host_write(const char *text);

/* A file of the host's, for reading; -1 if there is none. */
int host_open(const char *name);
/* How many bytes were read: 0 at the end. */
size_t host_read(int file, void *out, size_t len);

_Noreturn void host_exit(bool success);

#endif
