/* A generated package with the feature eth. */
#include "pairsmith.h"
#include "precompiles.h"

bool entrant_add(uint8_t *out, const uint8_t *in)
{
    return P(eth_g1_add)(out, in, ADD_BYTES) == 0;
}

bool entrant_mul(uint8_t *out, const uint8_t *in)
{
    return P(eth_g1_mul)(out, in, MUL_BYTES) == 0;
}

bool entrant_check(uint8_t *out, const uint8_t *in)
{
    return P(eth_pairing)(out, in, CHECK_BYTES) == 0;
}
