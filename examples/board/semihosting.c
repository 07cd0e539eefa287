#include "semihosting.h"

#include <stdint.h>
#include <string.h>

enum { SYS_OPEN = 0x01, SYS_WRITE0 = 0x04, SYS_READ = 0x06, SYS_EXIT = 0x18 };
enum { APPLICATION_EXIT = 0x20026, RUN_TIME_ERROR = 0x20023 };
enum { READ_BINARY = 1 };

static uintptr_t request(uintptr_t operation, uintptr_t argument)
{
    register uintptr_t r0 __asm__("r0") = operation;
    register uintptr_t r1 __asm__("r1") = argument;

    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

void host_write(const char *text)
{
    request(SYS_WRITE0, (uintptr_t)text);
}

int host_open(const char *name)
{
    const uintptr_t arguments[] = {(uintptr_t)name, READ_BINARY, strlen(name)};

    return (int)request(SYS_OPEN, (uintptr_t)arguments);
}

size_t host_read(int file, void *out, size_t len)
{
    const uintptr_t arguments[] = {(uintptr_t)file, (uintptr_t)out, len};
    const size_t unread = request(SYS_READ, (uintptr_t)arguments);

    return unread < len ? len - unread : 0;
}

void host_exit(bool success)
{
    for (;;) {
        request(SYS_EXIT, success ? APPLICATION_EXIT : RUN_TIME_ERROR);
    }
}
