/* What a library supplies, beside entrant_start, to enter the race of protocols on BLS12-381.
 * Scalars are big-endian and below r, points are compressed, and keys are in G1. */
#ifndef PROTOCOLS_H
#define PROTOCOLS_H

#include "entrant.h"

#define TERMS 4096
#define SCALAR_BYTES 32
#define MESSAGE_BYTES 32
#define KEY_BYTES FP_BYTES
#define SIGNATURE_BYTES (2 * FP_BYTES)

#define TAG_TEXT "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_"
#define TAG (const uint8_t *)TAG_TEXT, sizeof TAG_TEXT - 1

/* Keep scalar i, and the hash of the message to G1 as point i. */
bool entrant_load_term(size_t i, const uint8_t *scalar, const uint8_t *message);
/* Keep the hash of the message to G2 as point k, for k < PAIRS. */
bool entrant_load_g2(size_t k, const uint8_t *message);
bool entrant_public_key(uint8_t *key, const uint8_t *secret);

/* The timed work. Verification decodes both points, and checks both subgroups. */
bool entrant_verify(const uint8_t *key, const uint8_t *signature, const uint8_t *message);
bool entrant_sign(uint8_t *signature, const uint8_t *secret, const uint8_t *message);
bool entrant_hash_to_g2(const uint8_t *message);
/* Scalar k times point k, in constant time. */
void entrant_g1_mul(size_t k);
void entrant_g2_mul(size_t k);
/* The sum of all the terms, in any time. */
void entrant_g1_msm(void);

/* The last point that a hash or a multiplication made. */
void entrant_g1_result(uint8_t *out);
void entrant_g2_result(uint8_t *out);

#endif
