/* Verify the Groth16 proof on standard input: A, B and C as coordinates, then the public inputs.
 *
 * With L = inputs[0] + the sum of x[i] inputs[i + 1], it is valid if
 * e(A, B) e(L, -gamma) e(C, -delta) = e(alpha, beta). */

#include <stdio.h>

#include "curve.h"

#define TRY(call)                           \
    do {                                    \
        const curve_status status = (call); \
        if (status != CURVE_OK) {           \
            return status;                  \
        }                                   \
    } while (0)

enum {
    TERMS = sizeof curve_key_inputs / sizeof *curve_key_inputs,
    A_OFFSET = 0,
    B_OFFSET = A_OFFSET + CURVE_G1_XY_BYTES,
    C_OFFSET = B_OFFSET + CURVE_G2_XY_BYTES,
    INPUTS_OFFSET = C_OFFSET + CURVE_G1_XY_BYTES,
    PROOF_BYTES = INPUTS_OFFSET + (TERMS - 1) * CURVE_SCALAR_BYTES,
};

static curve_status combine_inputs(curve_g1_affine *out, const uint8_t *inputs)
{
    curve_scalar x[TERMS];
    curve_g1 sum;

    TRY(curve_scalar_from_bytes(&x[0], (const uint8_t[]){1}, 1));
    for (size_t i = 1; i < TERMS; i++, inputs += CURVE_SCALAR_BYTES) {
        /* If this reduced instead of refusing, a proof for x would pass for x + r too. */
        TRY(curve_scalar_from_bytes(&x[i], inputs, CURVE_SCALAR_BYTES));
    }
    curve_g1_msm_vartime(&sum, curve_key_inputs, x, TERMS, NULL, 0);
    curve_g1_to_affine(out, &sum);
    return CURVE_OK;
}

static curve_status groth16_verify(const uint8_t *proof, size_t len)
{
    static const curve_g2_prepared *const fixed[] = {&curve_key_minus_gamma,
                                                     &curve_key_minus_delta};
    curve_g1_affine a, l_and_c[2];
    curve_g2_affine b;
    curve_miller loop;
    curve_gt product;

    if (len != PROOF_BYTES) {
        return CURVE_BAD_LENGTH;
    }
    TRY(curve_g1_from_xy(&a, proof + A_OFFSET, CURVE_G1_XY_BYTES));
    TRY(curve_g2_from_xy(&b, proof + B_OFFSET, CURVE_G2_XY_BYTES));
    TRY(curve_g1_from_xy(&l_and_c[1], proof + C_OFFSET, CURVE_G1_XY_BYTES));
    TRY(combine_inputs(&l_and_c[0], proof + INPUTS_OFFSET));

    curve_miller_loop_vartime(&loop, &a, &b, 1, l_and_c, fixed, 2);
    curve_final_exponent_vartime(&product, &loop);
    return curve_gt_equal(&product, &curve_key_alpha_beta) ? CURVE_OK : CURVE_INVALID;
}

int main(void)
{
    static const char *const verdicts[] = {
        [CURVE_OK] = "accepted",
        [CURVE_INVALID] = "rejected: the equation fails",
        [CURVE_BAD_LENGTH] = "rejected: wrong length",
        [CURVE_OUT_OF_RANGE] = "rejected: a number is out of range",
        [CURVE_NOT_ON_CURVE] = "rejected: a point is not on its curve",
        [CURVE_NOT_IN_SUBGROUP] = "rejected: a point is not in its subgroup",
    };
    uint8_t proof[PROOF_BYTES + 1];
    const curve_status status = groth16_verify(proof, fread(proof, 1, sizeof proof, stdin));

    puts(verdicts[status]);
    return status == CURVE_OK ? 0 : 1;
}
