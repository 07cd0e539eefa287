/* blst, which has BLS12-381 only. */
#include <blst.h>
#include <string.h>

#include "entrant.h"

static blst_p1_affine p[PAIRS];
static blst_p2_affine q[PAIRS];
static blst_fp12 loops[PAIRS], result;

const char *entrant_start(const char *curve)
{
    if (strcmp(curve, "bls12_381") != 0)
        return NULL;
#ifdef __ADX__
    return "adx";
#else
    return "baseline";
#endif
}

bool entrant_load(size_t k, const uint8_t *g1, const uint8_t *g2)
{
    blst_fp_from_bendian(&p[k].x, g1);
    blst_fp_from_bendian(&p[k].y, g1 + FP_BYTES);
    for (size_t c = 0; c < 2; c++) {
        blst_fp_from_bendian(&q[k].x.fp[c], g2 + c * FP_BYTES);
        blst_fp_from_bendian(&q[k].y.fp[c], g2 + (2 + c) * FP_BYTES);
    }
    return blst_p1_affine_on_curve(&p[k]) && blst_p2_affine_on_curve(&q[k]);
}

void entrant_pairing(size_t k)
{
    blst_miller_loop(&result, &q[k], &p[k]);
    blst_final_exp(&result, &result);
}

void entrant_product(void)
{
    /* A list that ends after one pointer stands for an array. */
    const blst_p1_affine *const ps[] = {p, NULL};
    const blst_p2_affine *const qs[] = {q, NULL};
    blst_miller_loop_n(&result, qs, ps, PAIRS);
    blst_final_exp(&result, &result);
}

void entrant_miller_loop(size_t k)
{
    blst_miller_loop(&loops[k], &q[k], &p[k]);
}

void entrant_final_exponent(size_t k)
{
    blst_final_exp(&result, &loops[k]);
}

void entrant_result(uint8_t *out)
{
    for (size_t i = 0; i < 12; i++)
        blst_bendian_from_fp(out + i * FP_BYTES, &result.fp6[i / 6].fp2[i / 2 % 3].fp[i % 2]);
}
