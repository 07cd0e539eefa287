/* The first BBC micro:bit: an nRF51822, with a Cortex-M0. */

MEMORY
{
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 256K
    RAM (rwx) : ORIGIN = 0x20000000, LENGTH = 16K
}

__stack_size = 8K;

INCLUDE sections.ld
