/* The firmware of an emulated PC: from reset to a C function in long mode, with AVX-512 on. It is
 * linked at 1 MB, where the emulator loads it, and its first 64 KB are also the ROM below 1 MB. */

#define ROM(label) (label - start)

    .section .rom, "ax"
    .code16
start:
    cli
    lgdtl %cs:ROM(descriptors_at)
    movl %cr0, %eax
    orl $1, %eax
    movl %eax, %cr0
    ljmpl $8, $protected

    .code32
protected:
    movl $16, %eax
    movl %eax, %ds
    movl %eax, %ss
    movl %eax, %es
    /* Bochs 2.7 loads the program into one run of its own memory, but hands that memory out in the
     * order of first use. So the program's pages are the first to be read. */
    movl $start, %esi
1:  movb (%esi), %al
    addl $0x1000, %esi
    cmpl $0x1000000, %esi
    jb 1b
    /* The first gigabyte maps to itself, in pages of 2 MB. */
    xorl %eax, %eax
    movl $0x1000, %edi
    movl $0x3000, %ecx
    rep stosb
    movl $0x2003, 0x1000
    movl $0x3003, 0x2000
    movl $0x3000, %edi
    movl $0x83, %eax
1:  movl %eax, (%edi)
    addl $0x200000, %eax
    addl $8, %edi
    cmpl $0x4000, %edi
    jne 1b
    movl $0x1000, %eax
    movl %eax, %cr3
    movl $0x40620, %eax /* PAE, OSFXSR, OSXMMEXCPT and OSXSAVE */
    movl %eax, %cr4
    movl $0xc0000080, %ecx /* EFER.LME */
    rdmsr
    orl $0x100, %eax
    wrmsr
    movl $0x80000023, %eax /* paging, native errors of the FPU, and protection */
    movl %eax, %cr0
    ljmp $24, $long_mode

    .code64
long_mode:
    movl $0x2000000, %esp
    xorl %ecx, %ecx
    xorl %edx, %edx
    movl $0xe7, %eax /* the state of x87, SSE, AVX and AVX-512 */
    xsetbv
    call run_known_answers
    /* There is no table of interrupts, so this is a triple fault, at which the emulator ends. */
    ud2

    .globl print_text
print_text:
    movb (%rdi), %al
    incq %rdi
    testb %al, %al
    jz 1f
    outb %al, $0xe9
    jmp print_text
1:  ret

    .globl memcpy, memset
memcpy:
    movq %rdi, %rax
    movq %rdx, %rcx
    rep movsb
    ret
memset:
    movq %rdi, %r8
    movl %esi, %eax
    movq %rdx, %rcx
    rep stosb
    movq %r8, %rax
    ret

    .p2align 3
descriptors:
    .quad 0, 0x00cf9b000000ffff, 0x00cf93000000ffff, 0x00af9b000000ffff
descriptors_at:
    .word 31
    .long descriptors

    .org 0xfff0
    .code16
    ljmp $0xf000, $0
    .org 0x10000

    .section .note.GNU-stack, "", @progbits
