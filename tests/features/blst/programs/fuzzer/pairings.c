/* Miller loops. No point of the twist here has a small order, since blst's loop degenerates there.
 */
#include "fuzzer.h"

enum { LINES = 68 };

void note_miller_value(const blst_fp12 *value)
{
    blst_fp coefficients[12];
    blst_fp12 power;
    bool canonical = true;

    memcpy(coefficients, value, sizeof *value);
    for (size_t i = 0; i < COUNT(coefficients); i++)
        canonical &= is_below(coefficients[i].l, MODULUS_P, 6);
    output_number("the limbs are canonical", canonical);
    real_blst_final_exp(&power, value);
    note_output("out, after the final exponent", &power, sizeof power);
}

static const blst_p1_affine *any_p(void)
{
    const blst_p1_affine p = draw_affine_g1(OF_CURVE);

    return INPUT("P", p);
}

static const blst_p2_affine *any_q(void)
{
    const blst_p2_affine q = one_in(8) ? (blst_p2_affine){0} : draw_affine_g2(OF_LARGE_ORDER);

    return INPUT("Q", q);
}

static void one_loop(void function(blst_fp12 *, const blst_p2_affine *, const blst_p1_affine *))
{
    const blst_p2_affine *const q = any_q();
    blst_fp12 *const out = NEW(blst_fp12);

    function(out, q, any_p());
    note_miller_value(out);
}

/* The lists hold no identity, on which blst's shared loop degenerates, and are never empty. */
static void shared_loop(void function(blst_fp12 *, const blst_p2_affine *const *,
                                      const blst_p1_affine *const *, size_t))
{
    const size_t longest = one_in(4) ? longest_list / 32 + 20 : 20;
    const size_t count = input_number("n", 1 + below(one_in(3) ? 3 : longest));
    const enum points kind =
        any_flag("some are outside the subgroup") ? OF_LARGE_ORDER : OF_SUBGROUP;
    blst_p1_affine *const p = NEW_ARRAY(blst_p1_affine, count);
    blst_p2_affine *const q = NEW_ARRAY(blst_p2_affine, count);
    blst_fp12 *const out = NEW(blst_fp12);

    for (size_t i = 0; i < count; i++) {
        p[i] = i > 0 && one_in(8) ? p[below(i)] : draw_affine_g1(kind);
        q[i] = i > 0 && one_in(8) ? q[below(i)] : draw_affine_g2(kind);
    }
    note_input("Ps", p, count * sizeof *p);
    note_input("Qs", q, count * sizeof *q);
    const void *const p_list = pointer_list(p, count, sizeof *p, _Alignof(blst_p1_affine));
    const void *const q_list = pointer_list(q, count, sizeof *q, _Alignof(blst_p2_affine));

    function(out, q_list, p_list, count);
    note_miller_value(out);
}

/* Each library has lines of its own, which must still work after they have been moved. */
static void loop_on_lines(void)
{
    blst_fp6 *const lines = NEW_ARRAY(blst_fp6, LINES), *const moved = NEW_ARRAY(blst_fp6, LINES);
    blst_fp12 *const out = NEW(blst_fp12);

    TESTED(blst_precompute_lines)(lines, any_q());
    memcpy(moved, lines, LINES * sizeof *lines);
    memset(lines, 0, LINES * sizeof *lines);
    TESTED(blst_miller_loop_lines)(out, moved, any_p());
    note_miller_value(out);
}

void check_pairings(void)
{
    CHECK(blst_miller_loop, MODERATE, one_loop);
    CHECK(blst_miller_loop_n, COSTLY, shared_loop);
    TRIALS("blst_precompute_lines and blst_miller_loop_lines", MODERATE)
        loop_on_lines();
}
