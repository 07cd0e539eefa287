/* Cha and Cheon's identity-based signature, with identities and signatures in G1. */

#ifndef IBS_H
#define IBS_H

#include "curve.h"

enum { IBS_SEED_BYTES = 32, IBS_SIGNATURE_BYTES = 2 * CURVE_G1_COMPRESSED_BYTES };

/* The authority's secret s, and its public point s G. */
typedef struct {
    curve_scalar secret;
    curve_g2_affine public_point;
} ibs_authority;

/* Q, the hash of an identity, and the secret s Q. */
typedef struct {
    curve_g1 identity, secret;
} ibs_key;

/* The seed is secret and uniformly random. */
curve_status ibs_set_up(ibs_authority *out, const uint8_t seed[IBS_SEED_BYTES]);

curve_status ibs_extract(ibs_key *out, const ibs_authority *authority, const uint8_t *id,
                         size_t id_len);

curve_status ibs_sign(uint8_t out[IBS_SIGNATURE_BYTES], const ibs_key *key, const uint8_t *msg,
                      size_t msg_len);

curve_status ibs_verify(const curve_g2_affine *public_point, const uint8_t *id, size_t id_len,
                        const uint8_t signature[IBS_SIGNATURE_BYTES], const uint8_t *msg,
                        size_t msg_len);

#endif
