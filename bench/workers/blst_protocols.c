/* blst, through the calls that its own bindings make on one thread. */
#include <blst.h>
#include <stdlib.h>

#include "protocols.h"

enum { SCALAR_BITS = 255 };

static blst_scalar scalars[TERMS];
static blst_p1_affine terms[TERMS];
static blst_p1 g1[TERMS], g1_result;
static blst_p2 g2[PAIRS], g2_result;
static limb_t *scratch;

bool entrant_load_term(size_t i, const uint8_t *scalar, const uint8_t *message)
{
    if (scratch == NULL)
        scratch = malloc(blst_p1s_mult_pippenger_scratch_sizeof(TERMS));
    blst_scalar_from_bendian(&scalars[i], scalar);
    blst_hash_to_g1(&g1[i], message, MESSAGE_BYTES, TAG, NULL, 0);
    blst_p1_to_affine(&terms[i], &g1[i]);
    return scratch != NULL && blst_scalar_fr_check(&scalars[i]);
}

bool entrant_load_g2(size_t k, const uint8_t *message)
{
    blst_hash_to_g2(&g2[k], message, MESSAGE_BYTES, TAG, NULL, 0);
    return true;
}

bool entrant_public_key(uint8_t *key, const uint8_t *secret)
{
    blst_scalar scalar;
    blst_p1 point;
    blst_scalar_from_bendian(&scalar, secret);
    blst_sk_to_pk_in_g1(&point, &scalar);
    blst_p1_compress(key, &point);
    return true;
}

bool entrant_verify(const uint8_t *key, const uint8_t *signature, const uint8_t *message)
{
    blst_p1_affine p;
    blst_p2_affine q;
    /* core_verify checks both subgroups. */
    return blst_p1_uncompress(&p, key) == BLST_SUCCESS &&
           blst_p2_uncompress(&q, signature) == BLST_SUCCESS &&
           blst_core_verify_pk_in_g1(&p, &q, true, message, MESSAGE_BYTES, TAG, NULL, 0) ==
               BLST_SUCCESS;
}

bool entrant_sign(uint8_t *signature, const uint8_t *secret, const uint8_t *message)
{
    blst_scalar scalar;
    blst_p2 point;
    blst_scalar_from_bendian(&scalar, secret);
    blst_hash_to_g2(&point, message, MESSAGE_BYTES, TAG, NULL, 0);
    blst_sign_pk_in_g1(&point, &point, &scalar);
    blst_p2_compress(signature, &point);
    return blst_sk_check(&scalar);
}

bool entrant_hash_to_g2(const uint8_t *message)
{
    blst_hash_to_g2(&g2_result, message, MESSAGE_BYTES, TAG, NULL, 0);
    return true;
}

void entrant_g1_mul(size_t k)
{
    blst_p1_mult(&g1_result, &g1[k], scalars[k].b, SCALAR_BITS);
}

void entrant_g2_mul(size_t k)
{
    blst_p2_mult(&g2_result, &g2[k], scalars[k].b, SCALAR_BITS);
}

void entrant_g1_msm(void)
{
    /* A list that ends after one pointer stands for an array. */
    const blst_p1_affine *const points[] = {terms, NULL};
    const byte *const factors[] = {(const byte *)scalars, NULL};
    blst_p1s_mult_pippenger(&g1_result, points, TERMS, factors, SCALAR_BITS, scratch);
}

void entrant_g1_result(uint8_t *out)
{
    blst_p1_compress(out, &g1_result);
}

void entrant_g2_result(uint8_t *out)
{
    blst_p2_compress(out, &g2_result);
}
