#include "semihosting.h"

#include <stdint.h>

enum { SYS_WRITE0 = 0x04, SYS_EXIT = 0x18 };
enum { APPLICATION_EXIT = 0x20026, RUN_TIME_ERROR = 0x20023 };

static void request(uintptr_t operation, uintptr_t argument)
{
    register uintptr_t r0 __asm__("r0") = operation;
    register uintptr_t r1 __asm__("r1") = argument;

    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

void host_write(const char *text)
{
    request(SYS_WRITE0, (uintptr_t)text);
}

void host_exit(bool success)
{
    for (;;) {
        request(SYS_EXIT, success ? APPLICATION_EXIT : RUN_TIME_ERROR);
    }
}
