/* A generated package. */
#include "pairsmith.h"
#include "entrant.h"

static P(g1_affine) p[PAIRS];
static P(g2_affine) q[PAIRS];
static P(miller) loops[PAIRS];
static P(gt) result;

const char *entrant_start(const char *curve)
{
    (void)curve;
    return P(backend)();
}

bool entrant_load(size_t k, const uint8_t *g1, const uint8_t *g2)
{
    return P(g1_from_xy)(&p[k], g1, G1_BYTES) == 0 && P(g2_from_xy)(&q[k], g2, G2_BYTES) == 0;
}

void entrant_pairing(size_t k)
{
    P(pairing)(&result, &p[k], &q[k]);
}

void entrant_product(void)
{
    P(pairing_product)(&result, p, q, PAIRS);
}

void entrant_miller_loop(size_t k)
{
    P(miller_loop)(&loops[k], &p[k], &q[k], 1, NULL, NULL, 0);
}

void entrant_final_exponent(size_t k)
{
    P(final_exponent)(&result, &loops[k]);
}

void entrant_result(uint8_t *out)
{
    P(gt_to_bytes)(out, &result);
}
