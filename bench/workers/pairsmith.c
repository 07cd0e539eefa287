/* A generated package. */
#include "pairsmith.h"
#include "entrant.h"

/* The pairs repeat, so that a batch may begin at any of them. */
static P(g1_affine) p[PAIRS + BATCH];
static P(g2_affine) q[PAIRS + BATCH];
static P(miller) loops[PAIRS];
static P(gt) result;

const char *entrant_start(const char *curve)
{
    (void)curve;
    return P(backend)();
}

bool entrant_load(size_t k, const uint8_t *g1, const uint8_t *g2)
{
    for (; k < PAIRS + BATCH; k += PAIRS) {
        if (P(g1_from_xy)(&p[k], g1, G1_BYTES) != 0 || P(g2_from_xy)(&q[k], g2, G2_BYTES) != 0)
            return false;
    }
    return true;
}

void entrant_pairing(size_t k)
{
    P(pairing)(&result, &p[k], &q[k]);
}

void entrant_product(void)
{
    P(pairing_product)(&result, p, q, PAIRS);
}

void entrant_batch(size_t k)
{
    static P(gt) results[BATCH];

    P(pairing_batch)(results, &p[k], &q[k], BATCH);
    result = results[BATCH - 1];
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
