/* Loops over a package's private product and reduction, which only its own assembly can reach. */

#include KERNELS

/* void name(void *buffer, long count). The routines may destroy any register. */
.macro LOOP name, routine
    .text
    .globl \name
\name:
    .irp saved, rbx, rbp, r12, r13, r14, r15, rdi, rsi
    pushq %\saved
    .endr
1:
    /* No call waits for the result of the one before it. */
    .irp word, r8d, r9d, r10d, r11d, r12d, r13d, r14d, r15d, ebp, ebx
    xorl %\word, %\word
    .endr
    movq 8(%rsp), %rsi
    movq %rsi, %rcx
    leaq 256(%rsi), %rdi
    call \routine
    decq (%rsp)
    jnz 1b
    .irp saved, rsi, rdi, r15, r14, r13, r12, rbp, rbx
    popq %\saved
    .endr
    ret
.endm

LOOP repeat_product, fp_mul_wide
LOOP repeat_reduction, montgomery_rounds
