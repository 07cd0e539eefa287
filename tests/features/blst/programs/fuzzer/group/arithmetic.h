/* Sums, multiples, conversions and tests of single points. */

static void sum(void function(point *, const point *, const point *))
{
    const affine first = draw_affine(OF_CURVE);
    point *const a = point_input("a", first);
    point *const b = one_in(16) ? a : point_input("b", draw_partner(first));
    point *const out = OUTPUT(point, a, b);

    function(out, a, b);
    note_point(out);
}

static void mixed_sum(void function(point *, const point *, const affine *))
{
    const affine first = draw_affine(OF_CURVE);
    point *const a = point_input("a", first);
    const affine *const b = affine_input("b", draw_partner(first));
    point *const out = OUTPUT(point, a, NULL);

    function(out, a, b);
    note_point(out);
}

static void unary(void function(point *, const point *), void note(const point *))
{
    point *const a = point_input("a", draw_affine(OF_CURVE));
    point *const out = OUTPUT(point, a, NULL);

    function(out, a);
    note(out);
}

/* Z stays as it was. */
static void negation(void function(point *, bool))
{
    point *const p = point_input("p", draw_affine(OF_CURVE));

    function(p, any_flag("cbit"));
    note_normalized_point(p);
}

/* The points of order 3 are left out, since blst goes wrong on them. With a long scalar it
 * sometimes does on the others of small order too. */
static void multiple(void function(point *, const point *, const byte *, size_t))
{
    const size_t nbits = input_number("nbits", draw_nbits());
    const enum points kind = nbits >= 144 ? OF_LARGE_ORDER : OF_ORDER_OTHER_THAN_3;
    byte *const scalar = buffer(bytes_for(nbits), 1);
    point *const p = point_input("p", one_in(16) ? (affine){0} : draw_affine(kind));
    point *const out = OUTPUT(point, p, NULL);

    draw_scalar_bits(scalar, nbits);
    note_input("scalar", scalar, bytes_for(nbits));
    function(out, p, scalar, nbits);
    note_point(out);
}

static void to_affine(void function(affine *, const point *))
{
    point *const p = point_input("in", draw_affine(OF_CURVE));
    affine *const out = OUTPUT(affine, p, NULL);

    function(out, p);
    note_output("out", out, sizeof *out);
}

static void from_affine(void function(point *, const affine *))
{
    point *const out = NEW(point);

    function(out, affine_input("in", draw_affine(OF_CURVE)));
    note_output("out", out, sizeof *out);
}

/* Only the tests of the curve's equation and the decoders get points that are not on the curve. */
static affine perhaps_off_curve(void)
{
    affine p = draw_affine(OF_CURVE);

    if (one_in(4))
        p.x = one_in(4) ? (element){0} : draw_element();
    if (one_in(4))
        p.y = one_in(4) ? (element){0} : draw_element();
    return p;
}

static void test(bool function(const point *), bool takes_any_point)
{
    const affine p = takes_any_point ? perhaps_off_curve() : draw_affine(OF_CURVE);

    output_number("result", function(point_input("p", p)));
}

static void affine_test(bool function(const affine *), bool takes_any_point)
{
    const affine p = takes_any_point ? perhaps_off_curve() : draw_affine(OF_CURVE);

    output_number("result", function(affine_input("p", p)));
}

static void comparison(bool function(const point *, const point *))
{
    const affine first = draw_affine(OF_CURVE);
    const point *const a = point_input("a", first);

    output_number("result", function(a, point_input("b", draw_partner(first))));
}

static void affine_comparison(bool function(const affine *, const affine *))
{
    const affine *const a = affine_input("a", draw_affine(OF_CURVE));

    output_number("result", function(a, affine_input("b", draw_partner(*a))));
}

#define CHECK_CONSTANT(name)                                                                       \
    TRIALS(QUOTE(name), 1)                                                                         \
    note_output("value", TESTED(name), sizeof(affine))

static void check_constants(void)
{
    CHECK_CONSTANT(PASTE(BLS12_381_G, GROUP, ));
    CHECK_CONSTANT(PASTE(BLS12_381_NEG_G, GROUP, ));
    TRIALS(QUOTE(P(_generator)), 1)
        note_output("generator", TESTED(P(_generator))(), sizeof(point));
    TRIALS(QUOTE(P(_affine_generator)), 1)
        note_output("generator", TESTED(P(_affine_generator))(), sizeof(affine));
    TRIALS(QUOTE(P(_sizeof)), 1)
        output_number("size", TESTED(P(_sizeof))());
    TRIALS(QUOTE(P(_affine_sizeof)), 1)
        output_number("size", TESTED(P(_affine_sizeof))());
}

static void check_arithmetic(void)
{
    check_constants();
    CHECK(P(_add), 4 * MODERATE, sum);
    CHECK(P(_add_or_double), 4 * MODERATE, sum);
    CHECK(P(_add_affine), 4 * MODERATE, mixed_sum);
    CHECK(P(_add_or_double_affine), 4 * MODERATE, mixed_sum);
    CHECK(P(_double), MODERATE, unary, note_point);
    CHECK(P(_cneg), MODERATE, negation);
    CHECK(P(_mult), 4 * MODERATE, multiple);
    CHECK(P(_unchecked_mult), 2 * MODERATE, multiple);
    CHECK(P(_to_affine), MODERATE, to_affine);
    CHECK(P(_from_affine), MODERATE, from_affine);
    CHECK(P(_from_jacobian), MODERATE, unary, note_normalized_point);
    CHECK(P(_on_curve), MODERATE, test, true);
    CHECK(OWN(P(_in)), MODERATE, test, false);
    CHECK(P(_is_inf), MODERATE, test, false);
    CHECK(P(_is_equal), 2 * MODERATE, comparison);
    CHECK(P(_affine_on_curve), MODERATE, affine_test, true);
    CHECK(OWN(P(_affine_in)), MODERATE, affine_test, false);
    CHECK(P(_affine_is_inf), MODERATE, affine_test, false);
    CHECK(P(_affine_is_equal), MODERATE, affine_comparison);
}
