/* A generated package with the feature bls. */
#include <stdlib.h>

#include "pairsmith.h"
#include "protocols.h"

static P(scalar) scalars[TERMS];
static P(g1_affine) terms[TERMS];
static P(g1) g1[TERMS], g1_result;
static P(g2) g2[PAIRS], g2_result;
static void *scratch;
static size_t scratch_bytes;

bool entrant_load_term(size_t i, const uint8_t *scalar, const uint8_t *message)
{
    if (scratch == NULL) {
        scratch_bytes = P(g1_msm_scratch_bytes)(TERMS);
        scratch = malloc(scratch_bytes);
    }
    if (scratch == NULL || P(hash_to_g1)(&g1[i], message, MESSAGE_BYTES, TAG) != 0)
        return false;
    P(g1_to_affine)(&terms[i], &g1[i]);
    return P(scalar_from_bytes)(&scalars[i], scalar, SCALAR_BYTES) == 0;
}

bool entrant_load_g2(size_t k, const uint8_t *message)
{
    return P(hash_to_g2)(&g2[k], message, MESSAGE_BYTES, TAG) == 0;
}

bool entrant_public_key(uint8_t *key, const uint8_t *secret)
{
    return P(bls_minpk_sk_to_pk)(key, secret) == 0;
}

bool entrant_verify(const uint8_t *key, const uint8_t *signature, const uint8_t *message)
{
    return P(bls_minpk_verify)(key, signature, message, MESSAGE_BYTES, TAG) == 0;
}

bool entrant_sign(uint8_t *signature, const uint8_t *secret, const uint8_t *message)
{
    return P(bls_minpk_sign)(signature, secret, message, MESSAGE_BYTES, TAG) == 0;
}

bool entrant_hash_to_g2(const uint8_t *message)
{
    return P(hash_to_g2)(&g2_result, message, MESSAGE_BYTES, TAG) == 0;
}

void entrant_g1_mul(size_t k)
{
    P(g1_mul)(&g1_result, &g1[k], &scalars[k]);
}

void entrant_g2_mul(size_t k)
{
    P(g2_mul)(&g2_result, &g2[k], &scalars[k]);
}

void entrant_g1_msm(void)
{
    P(g1_msm_vartime)(&g1_result, terms, scalars, TERMS, scratch, scratch_bytes);
}

void entrant_g1_result(uint8_t *out)
{
    P(g1_affine) affine;
    P(g1_to_affine)(&affine, &g1_result);
    P(g1_compress)(out, &affine);
}

void entrant_g2_result(uint8_t *out)
{
    P(g2_affine) affine;
    P(g2_to_affine)(&affine, &g2_result);
    P(g2_compress)(out, &affine);
}
