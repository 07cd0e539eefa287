/* Every call beside the pairing. The input is the seed of the terms. */
#include "contest.h"
#include "protocols.h"

enum {
    fr_bytes = SCALAR_BYTES,
    fp_bytes = FP_BYTES,
    digest_bytes = 32,
    g1_bytes = KEY_BYTES,
    g2_bytes = SIGNATURE_BYTES,
    g1_affine_bytes = KEY_BYTES,
    g2_affine_bytes = SIGNATURE_BYTES,
    key_bytes = KEY_BYTES,
    signature_bytes = SIGNATURE_BYTES,
    count_bytes = 1
};

#define ROW(work, result) {#work, run_##work, write_##result, result##_bytes},
const work contest_works[] = {WORKS(ROW){NULL, NULL, NULL, 0}};

void contest_read_inputs(void)
{
    uint8_t seed[SCALAR_BYTES];

    read_bytes(seed, sizeof seed);
    entrant_derive(seed);
}
