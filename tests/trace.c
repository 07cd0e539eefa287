/* Hooks for Unicorn that digest the addresses of blocks and of accesses. Hooks in Python would take
 * most of the time of the tests that compare traces. */
#include <stdint.h>

/* Each step is a bijection, so no single change of an address can leave the digest as it was. */
static void absorb(uint64_t *digest, uint64_t address)
{
    *digest = (*digest ^ *digest >> 32 ^ address) * 0x9e3779b97f4a7c15u;
}

void on_block(void *core, uint64_t address, uint32_t size, uint64_t *digest)
{
    absorb(digest, address);
}

void on_access(void *core, int kind, uint64_t address, int size, int64_t value, uint64_t *digest)
{
    absorb(digest, address);
}
