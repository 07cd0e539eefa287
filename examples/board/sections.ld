ENTRY(reset)

SECTIONS
{
    .text :
    {
        KEEP(*(.vectors))
        *(.text .text.*)
        *(.rodata .rodata.*)
    } > FLASH

    .ARM.exidx : { *(.ARM.exidx*) } > FLASH

    /* The stack comes first in RAM, so that it cannot overflow into code or data. */
    .stack (NOLOAD) :
    {
        . += __stack_size;
        __stack_top = .;
    } > RAM

    /* The section that --ram-section named: stored in flash, and copied by reset(). */
    .ramfunc : ALIGN(4)
    {
        __ramfunc_start = .;
        *(.ramfunc)
        . = ALIGN(4);
        __ramfunc_end = .;
    } > RAM AT > FLASH
    __ramfunc_source = LOADADDR(.ramfunc);

    /* QEMU is very slow to write to a page that holds code. A real board needs no such gap. */
    .data ALIGN(1024) :
    {
        __data_start = .;
        *(.data .data.*)
        . = ALIGN(4);
        __data_end = .;
    } > RAM AT > FLASH
    __data_source = LOADADDR(.data);

    .bss (NOLOAD) :
    {
        __bss_start = .;
        *(.bss .bss.* COMMON)
        __bss_end = .;
    } > RAM
}
