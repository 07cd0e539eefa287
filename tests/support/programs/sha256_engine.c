/* Stands in for a chip's own engine of SHA-256. It hands the blocks to a function of the test. */
#include "package.h"

typedef void compression(uint32_t chain[8], const uint8_t *blocks, size_t count);

static compression *engine;

void P(set_engine)(compression *function)
{
    engine = function;
}

void MACRO(SHA256_BLOCKS)(uint32_t chain[8], const uint8_t *blocks, size_t count)
{
    engine(chain, blocks, count);
}
