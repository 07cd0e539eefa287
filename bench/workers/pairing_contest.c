/* Pairings. Each case is a pair of points. */
#include "contest.h"
#include "entrant.h"

_Static_assert(PAIRS == CASES, "a pair for each case");

static void product(size_t k)
{
    (void)k;
    entrant_product();
}

static void batch(size_t k)
{
    if (entrant_batch) {
        entrant_batch(k);
        return;
    }
    for (size_t i = 0; i < BATCH; i++)
        entrant_pairing((k + i) % PAIRS);
}

const work contest_works[] = {
    {"pairing", entrant_pairing, entrant_result, GT_BYTES},
    {"product", product, entrant_result, GT_BYTES},
    {"batch", batch, entrant_result, GT_BYTES},
    {"miller_loop", entrant_miller_loop, entrant_result, GT_BYTES},
    {"final_exponent", entrant_final_exponent, entrant_result, GT_BYTES},
    {NULL, NULL, NULL, 0},
};

void contest_read_inputs(void)
{
    for (size_t k = 0; k < PAIRS; k++) {
        uint8_t pair[G1_BYTES + G2_BYTES];
        read_bytes(pair, sizeof pair);
        if (!entrant_load(k, pair, pair + G1_BYTES))
            fail("a pair was refused");
        entrant_miller_loop(k);
    }
}
