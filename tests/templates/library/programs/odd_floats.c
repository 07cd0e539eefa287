/* Linked into a program, this sets the floating-point modes against it before main. It ends the
 * program with a failure unless they, and the flags, are still the same afterwards. */
#include <stdint.h>
#include <unistd.h>

#if defined(__x86_64__)
/* MXCSR: every exception traps, subnormals are flushed, and the flag of overflow is set. */
static const uint64_t wanted = 0x8048 | ROUNDING << 13;

static void set_state(void)
{
    __asm__ volatile("ldmxcsr %0" : : "m"(wanted));
}

static uint64_t state(void)
{
    uint32_t mxcsr;

    __asm__ volatile("stmxcsr %0" : "=m"(mxcsr));
    return mxcsr;
}
#else
/* FPCR in the high half: subnormals are flushed. FPSR in the low half: the flag of overflow. */
static const uint64_t wanted = (uint64_t)(1 << 24 | ROUNDING << 22) << 32 | 4;

static void set_state(void)
{
    __asm__ volatile("msr fpcr, %0; msr fpsr, %1" : : "r"(wanted >> 32), "r"(wanted & 0xff));
}

static uint64_t state(void)
{
    uint64_t control, status;

    __asm__ volatile("mrs %0, fpcr; mrs %1, fpsr" : "=r"(control), "=r"(status));
    return control << 32 | status;
}
#endif

__attribute__((constructor)) static void before(void)
{
    set_state();
}

__attribute__((destructor)) static void after(void)
{
    if (state() != wanted)
        _exit(3);
}
