/* Run a package's known answers, with its kernels in RAM and a timer interrupting them. */

#include <stdint.h>
#include <stdlib.h>

#include "semihosting.h"
#include "test-runner.h"

typedef struct {
    uint32_t control, reload, current;
} systick;

#define SYSTICK ((volatile systick *)0xe000e010)

enum { ENABLE = 1, INTERRUPT = 2, CORE_CLOCK = 4, CYCLES_PER_TICK = 10000 };

extern char __ramfunc_start[], __ramfunc_end[];

static volatile unsigned ticks;

void on_tick(void)
{
    ticks++;
}

/* The known answers print through this. */
void print_text(const char *text)
{
    host_write(text);
}

static void print_figure(const char *label, unsigned value)
{
    char digits[11];

    host_write(label);
    host_write(utoa(value, digits, 10));
    host_write("\n");
}

int main(void)
{
    print_figure("bytes of kernels in RAM: ", (unsigned)(__ramfunc_end - __ramfunc_start));

    SYSTICK->reload = CYCLES_PER_TICK - 1;
    SYSTICK->current = 0;
    SYSTICK->control = ENABLE | INTERRUPT | CORE_CLOCK;
    const bool passed = run_known_answers();
    SYSTICK->control = 0;

    print_figure("interrupts taken: ", ticks);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
