/* The arithmetic of Fr, Fp and Fp2, whose results must agree limb for limb. */
#include "fuzzer.h"

#define FIELD fr
#include "field_trials.h"

#define HAS_ROOTS
#define FIELD fp
#include "field_trials.h"
#define FIELD fp2
#include "field_trials.h"

static void butterfly(void function(blst_fr *, blst_fr *, const blst_fr *))
{
    blst_fr *const x0 = any_fr("x0"), *const x1 = any_fr("x1");

    function(x0, x1, any_fr("twiddle"));
    note_output("x0", x0, sizeof *x0);
    note_output("x1", x1, sizeof *x1);
}

void check_fields(void)
{
    check_fr();
    CHECK(blst_fr_rshift, CHEAP, shift_fr);
    CHECK(blst_fr_pentaroot, CHEAP, unary_fr);
    CHECK(blst_fr_pentapow, CHEAP, unary_fr);
    CHECK(blst_fr_ct_bfly, CHEAP, butterfly);
    CHECK(blst_fr_gs_bfly, CHEAP, butterfly);

    check_fp();
    CHECK(blst_fp_mul_by_8, CHEAP, unary_fp);

    check_fp2();
    CHECK(blst_fp2_mul_by_8, CHEAP, unary_fp2);
}
