/* The last two layers of the known answers, for a board that cannot hold a prepared point or a
 * long product. The linker's --wrap puts them in the place of the package's own. */

#include "test-runner.h"

#include "pairing-vectors.h"

enum { FEW_PAIRS = 3 };

static uint8_t bytes[CURVE_GT_BYTES];
static curve_g1_affine p[FEW_PAIRS];
static curve_g2_affine q[FEW_PAIRS];
static curve_gt result;

static void load_pair(size_t index, const pair_case *known)
{
    parse_hex(bytes, known->p);
    expect("g1_from_xy", curve_g1_from_xy(&p[index], bytes, CURVE_G1_XY_BYTES) == CURVE_OK);
    parse_hex(bytes, known->q);
    expect("g2_from_xy", curve_g2_from_xy(&q[index], bytes, CURVE_G2_XY_BYTES) == CURVE_OK);
}

static void expect_result(const char *function, hex expected)
{
    curve_gt_to_bytes(bytes, &result);
    expect_encoding(function, bytes, sizeof bytes, expected);
}

void __wrap_run_pairing_cases(void)
{
    for (size_t i = 0; i < COUNT_OF(pair_cases); i++) {
        begin_case(pair_cases[i].label);
        load_pair(0, &pair_cases[i]);
        curve_pairing(&result, p, q);
        expect_result("pairing", pair_cases[i].value);
    }
}

void __wrap_run_product_cases(void)
{
    for (size_t i = 0; i < COUNT_OF(product_cases); i++) {
        const product_case *known = &product_cases[i];

        if (known->n > FEW_PAIRS) {
            continue;
        }
        begin_case(known->label);
        for (size_t k = 0; k < known->n; k++) {
            load_pair(k, &pair_cases[known->pairs[k]]);
        }
        curve_pairing_product(&result, p, q, known->n);
        expect_result("pairing_product", product_values[known->value]);
    }
}
