/* The arithmetic of Fp12, and the final exponent. */
#include "fuzzer.h"

/* Each coefficient is drawn with one chance in `sparseness`, and is otherwise zero. */
static blst_fp6 draw_fp6(size_t sparseness)
{
    blst_fp6 element = {0};

    for (size_t i = 0; i < 3; i++) {
        if (one_in(sparseness))
            element.fp2[i] = draw_fp2();
    }
    return element;
}

static blst_fp12 draw_fp12(size_t sparseness)
{
    const blst_fp6 low = draw_fp6(sparseness);

    return (blst_fp12){{low, draw_fp6(sparseness)}};
}

/* Raises to the power p^6 - 1, which gives an element of norm 1 over Fp6. */
static void make_unitary(blst_fp12 *a)
{
    blst_fp12 inverse;

    real_blst_fp12_inverse(&inverse, a);
    real_blst_fp12_conjugate(a);
    real_blst_fp12_mul(a, a, &inverse);
}

/* Raises to the power (p^6 - 1)(p^2 + 1), which gives an element of the cyclotomic subgroup. */
static void make_cyclotomic(blst_fp12 *a)
{
    blst_fp12 image;

    make_unitary(a);
    real_blst_fp12_frobenius_map(&image, a, 2);
    real_blst_fp12_mul(a, a, &image);
}

static void change_one_coefficient(blst_fp12 *a)
{
    const size_t place = below(12);

    a->fp6[place / 6].fp2[place / 2 % 3].fp[place % 2] = draw_fp();
}

static blst_fp12 *any_fp12(const char *label)
{
    enum { ZERO, ONE, NEARLY_ONE, MINUS_ONE, SPARSE, UNITARY, CYCLOTOMIC, OF_GT, SHAPES = 12 };
    const size_t shape = below(SHAPES);
    blst_fp12 a = draw_fp12(shape == SPARSE ? 4 : 1);

    if (shape == ZERO)
        a = (blst_fp12){0};
    if (shape == ONE || shape == NEARLY_ONE || shape == MINUS_ONE)
        a = *real_blst_fp12_one();
    if (shape == NEARLY_ONE)
        change_one_coefficient(&a);
    if (shape == MINUS_ONE)
        real_blst_fp2_cneg(a.fp6[0].fp2, a.fp6[0].fp2, true);
    if (shape == UNITARY)
        make_unitary(&a);
    if (shape == CYCLOTOMIC)
        make_cyclotomic(&a);
    if (shape == OF_GT)
        real_blst_final_exp(&a, &a);
    input_number("shape", shape);
    return INPUT(label, a);
}

static void unary(void function(blst_fp12 *, const blst_fp12 *))
{
    blst_fp12 *const a = any_fp12("a");
    blst_fp12 *const out = OUTPUT(blst_fp12, a, NULL);

    function(out, a);
    note_output("out", out, sizeof *out);
}

static void product(void function(blst_fp12 *, const blst_fp12 *, const blst_fp12 *))
{
    blst_fp12 *const a = any_fp12("a"), *const b = one_in(8) ? a : any_fp12("b");
    blst_fp12 *const out = OUTPUT(blst_fp12, a, b);

    function(out, a, b);
    note_output("out", out, sizeof *out);
}

static void sparse_product(void function(blst_fp12 *, const blst_fp12 *, const blst_fp6 *))
{
    const blst_fp6 line = draw_fp6(1);
    blst_fp12 *const a = any_fp12("a");
    blst_fp12 *const out = OUTPUT(blst_fp12, a, NULL);

    function(out, a, INPUT("xy00z0", line));
    note_output("out", out, sizeof *out);
}

static void conjugation(void function(blst_fp12 *))
{
    blst_fp12 *const a = any_fp12("a");

    function(a);
    note_output("a", a, sizeof *a);
}

static void frobenius(void function(blst_fp12 *, const blst_fp12 *, size_t))
{
    blst_fp12 *const a = any_fp12("a");
    blst_fp12 *const out = OUTPUT(blst_fp12, a, NULL);

    function(out, a, input_number("n", 1 + below(3)));
    note_output("out", out, sizeof *out);
}

static void test(bool function(const blst_fp12 *))
{
    output_number("result", function(any_fp12("a")));
}

/* The second operand is the first, or differs from it in a coefficient, or by a factor in Fp6,
 * which the final exponent removes. */
static void comparison(bool function(const blst_fp12 *, const blst_fp12 *))
{
    const blst_fp12 *const a = any_fp12("a");
    const blst_fp12 factor = {.fp6[0] = draw_fp6(1)};
    blst_fp12 b = *a;

    if (one_in(3))
        change_one_coefficient(&b);
    else if (one_in(2))
        real_blst_fp12_mul(&b, &b, &factor);
    output_number("result", function(a, INPUT("b", b)));
}

static void encoding(void function(byte *, const blst_fp12 *))
{
    byte *const out = buffer(48 * 12, 1);

    function(out, any_fp12("a"));
    note_output("out", out, 48 * 12);
}

void check_fp12(void)
{
    CHECK(blst_fp12_sqr, MODERATE, unary);
    CHECK(blst_fp12_cyclotomic_sqr, MODERATE, unary);
    CHECK(blst_fp12_mul, MODERATE, product);
    CHECK(blst_fp12_mul_by_xy00z0, MODERATE, sparse_product);
    CHECK(blst_fp12_conjugate, MODERATE, conjugation);
    CHECK(blst_fp12_inverse, MODERATE, unary);
    CHECK(blst_fp12_frobenius_map, MODERATE, frobenius);
    CHECK(blst_fp12_is_equal, MODERATE, comparison);
    CHECK(blst_fp12_is_one, MODERATE, test);
    CHECK(blst_fp12_in_group, MODERATE, test);
    CHECK(blst_bendian_from_fp12, MODERATE, encoding);
    CHECK(blst_final_exp, MODERATE, unary);
    CHECK(blst_fp12_finalverify, MODERATE, comparison);
    TRIALS("blst_fp12_one", 1)
        note_output("one", TESTED(blst_fp12_one)(), sizeof(blst_fp12));
    TRIALS("blst_fp12_sizeof", 1)
        output_number("size", TESTED(blst_fp12_sizeof)());
}
