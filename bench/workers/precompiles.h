/* What a library supplies, beside entrant_start, to enter the race of EIP-196 and EIP-197. Each
 * function reads a call's input, checks it, and writes its output. It gives false if it refuses. */
#ifndef PRECOMPILES_H
#define PRECOMPILES_H

#include "entrant.h"

#define ADD_BYTES (2 * G1_BYTES)
#define MUL_BYTES (G1_BYTES + 32)
#define CHECKED_PAIRS 4
#define CHECK_BYTES (CHECKED_PAIRS * (G1_BYTES + G2_BYTES))

#ifdef __cplusplus
extern "C" {
#endif

bool entrant_add(uint8_t *out, const uint8_t *in);
bool entrant_mul(uint8_t *out, const uint8_t *in);
bool entrant_check(uint8_t *out, const uint8_t *in);

#ifdef __cplusplus
}
#endif

#endif
