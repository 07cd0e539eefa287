/* The trials that Fr, Fp and Fp2 share. fields.c includes this once for each value of FIELD.
 *
 * In Fp, F(_add) is blst_fp_add, and OWN(binary) is binary_fp. */
#define F(suffix) PASTE(blst_, FIELD, suffix)
#define OWN(name) PASTE(name, _, FIELD)
#define ELEMENT F()

static ELEMENT *OWN(any)(const char *label)
{
    const ELEMENT element = OWN(draw)();

    return INPUT(label, element);
}

static void OWN(unary)(void function(ELEMENT *, const ELEMENT *))
{
    ELEMENT *const a = OWN(any)("a");
    ELEMENT *const out = OUTPUT(ELEMENT, a, NULL);

    function(out, a);
    note_output("out", out, sizeof *out);
}

/* The second operand may be the first, or its negative. */
static void OWN(binary)(void function(ELEMENT *, const ELEMENT *, const ELEMENT *))
{
    ELEMENT *const a = OWN(any)("a");
    ELEMENT second = OWN(draw)();

    if (one_in(8))
        REAL(F(_cneg))(&second, a, true);
    ELEMENT *const b = one_in(8) ? a : INPUT("b", second);
    ELEMENT *const out = OUTPUT(ELEMENT, a, b);

    function(out, a, b);
    note_output("out", out, sizeof *out);
}

/* The count is never 0, which hangs blst. */
static void OWN(shift)(void function(ELEMENT *, const ELEMENT *, size_t))
{
    const size_t count = input_number("count", 1 + below(one_in(2) ? 8 : 600));
    ELEMENT *const a = OWN(any)("a");
    ELEMENT *const out = OUTPUT(ELEMENT, a, NULL);

    function(out, a, count);
    note_output("out", out, sizeof *out);
}

static void OWN(negation)(void function(ELEMENT *, const ELEMENT *, bool))
{
    ELEMENT *const a = OWN(any)("a");
    ELEMENT *const out = OUTPUT(ELEMENT, a, NULL);

    function(out, a, any_flag("flag"));
    note_output("out", out, sizeof *out);
}

#ifdef HAS_ROOTS
static void OWN(square_test)(bool function(const ELEMENT *))
{
    output_number("result", function(OWN(any)("a")));
}

/* A root must be the same one as blst's. What a failure leaves in the output is not compared. */
static void OWN(root)(bool function(ELEMENT *, const ELEMENT *))
{
    ELEMENT element = OWN(draw)();

    if (one_in(3))
        REAL(F(_sqr))(&element, &element);
    ELEMENT *const a = INPUT("a", element);
    ELEMENT *const out = OUTPUT(ELEMENT, a, NULL);

    if (output_number("result", function(out, a)))
        note_output("out", out, sizeof *out);
}
#endif

static void OWN(check)(void)
{
    CHECK(F(_add), CHEAP, OWN(binary));
    CHECK(F(_sub), CHEAP, OWN(binary));
    CHECK(F(_mul), CHEAP, OWN(binary));
    CHECK(F(_sqr), CHEAP, OWN(unary));
    CHECK(F(_mul_by_3), CHEAP, OWN(unary));
    CHECK(F(_lshift), CHEAP, OWN(shift));
    CHECK(F(_cneg), CHEAP, OWN(negation));
    CHECK(F(_inverse), CHEAP, OWN(unary));
    CHECK(F(_eucl_inverse), CHEAP, OWN(unary));
#ifdef HAS_ROOTS
    CHECK(F(_is_square), CHEAP, OWN(square_test));
    CHECK(F(_sqrt), CHEAP, OWN(root));
#endif
}

#undef FIELD
