/* A corner of the mps2-an505. The link fails if the loader outgrows it, and the stack lies at the
 * very start of RAM, so that an overflow faults. */

MEMORY
{
    FLASH (rx) : ORIGIN = 0x10000000, LENGTH = 24K
    RAM (rwx) : ORIGIN = 0x38000000, LENGTH = 8K
}

__stack_size = 6K;

INCLUDE sections.ld
