/* Output and exit, through the debugger or emulator that runs the firmware. */

#ifndef SEMIHOSTING_H
#define SEMIHOSTING_H

#include <stdbool.h>

void host_write(const char *text);
_Noreturn void host_exit(bool success);

#endif
