/* The vector table, and all that happens between reset and main. */

#include <stdint.h>
#include <string.h>

#include "semihosting.h"

/* Defined in sections.ld. */
extern char __ramfunc_start[], __ramfunc_end[], __ramfunc_source[];
extern char __data_start[], __data_end[], __data_source[];
extern char __bss_start[], __bss_end[], __stack_top[];

int main(void);

/* A program that starts SysTick defines its own. */
__attribute__((weak)) void on_tick(void)
{
}

void reset(void)
{
#ifdef __ARM_FP
    /* Under a hard float ABI the compiler may use the floating-point unit, which starts off. */
    *(volatile uint32_t *)0xe000ed88 |= 0xfu << 20;
#endif
    memcpy(__ramfunc_start, __ramfunc_source, (size_t)(__ramfunc_end - __ramfunc_start));
    memcpy(__data_start, __data_source, (size_t)(__data_end - __data_start));
    memset(__bss_start, 0, (size_t)(__bss_end - __bss_start));
    /* The copy must be complete before an instruction is fetched from it. */
    __asm__ volatile("dsb\n\tisb" : : : "memory");

    host_exit(main() == 0);
}

static void on_fault(void)
{
    host_write("fault\n");
    host_exit(false);
}

enum { INITIAL_STACK, RESET, NMI, HARD_FAULT, SYSTICK = 15 };

__attribute__((section(".vectors"), used)) static const uintptr_t vectors[] = {
    [INITIAL_STACK] = (uintptr_t)__stack_top,
    [RESET] = (uintptr_t)reset,
    [NMI] = (uintptr_t)on_fault,
    [HARD_FAULT] = (uintptr_t)on_fault,
    [SYSTICK] = (uintptr_t)on_tick,
};
