/* Drawing points of every kind, and noting a point whatever its Z. */
#include <stdio.h>

enum { SUBGROUP_POINTS = 2048, OUTSIDE_POINTS = 64, COFACTOR_BYTES = sizeof COFACTOR / 2 };

static affine subgroup_points[SUBGROUP_POINTS], outside_points[OUTSIDE_POINTS];
static point small_points[COUNT(SMALL_ORDERS)];

/* Doubles and adds, which is right for every point of the curve. */
static point true_multiple(const point *p, const byte *scalar, size_t nbits)
{
    point sum = {0};

    for (size_t i = nbits; i-- > 0;) {
        REAL(P(_double))(&sum, &sum);
        if (scalar[i / 8] >> i % 8 & 1)
            REAL(P(_add_or_double))(&sum, &sum, p);
    }
    return sum;
}

static affine affine_of(const point *p)
{
    affine result;

    REAL(P(_to_affine))(&result, p);
    return result;
}

static affine negative_of(affine p)
{
    REAL(F(_cneg))(&p.y, &p.y, true);
    return p;
}

/* The curve is y^2 = x^3 + b, and the generator gives away b. */
static point random_point_of_curve(void)
{
    const affine *const generator = REAL(P(_affine_generator))();
    element b, cube;
    point p = *REAL(P(_generator))();

    REAL(F(_sqr))(&cube, &generator->x);
    REAL(F(_mul))(&cube, &cube, &generator->x);
    REAL(F(_sqr))(&b, &generator->y);
    REAL(F(_sub))(&b, &b, &cube);
    do {
        p.x = one_in(2) ? draw_element() : random_element();
        REAL(F(_sqr))(&cube, &p.x);
        REAL(F(_mul))(&cube, &cube, &p.x);
        REAL(F(_add))(&cube, &cube, &b);
    } while (!REAL(F(_sqrt))(&p.y, &cube));
    return p;
}

/* Divides a little-endian number by the prime for as long as that leaves no remainder. */
static void remove_factor(byte number[COFACTOR_BYTES], unsigned prime)
{
    for (;;) {
        byte quotient[COFACTOR_BYTES];
        unsigned remainder = 0;

        for (size_t i = COFACTOR_BYTES; i-- > 0;) {
            remainder = remainder << 8 | number[i];
            quotient[i] = (byte)(remainder / prime);
            remainder %= prime;
        }
        if (remainder != 0)
            return;
        memcpy(number, quotient, COFACTOR_BYTES);
    }
}

/* Neither curve has a point whose order is the square of one of these primes. */
static point point_of_order(unsigned prime)
{
    byte cofactor[COFACTOR_BYTES];
    blst_scalar r;
    point p;

    for (size_t i = 0; i < COFACTOR_BYTES; i++)
        sscanf(COFACTOR + 2 * i, "%2hhx", &cofactor[COFACTOR_BYTES - 1 - i]);
    remove_factor(cofactor, prime);
    real_blst_scalar_from_uint64(&r, MODULUS_R);
    do {
        p = random_point_of_curve();
        p = true_multiple(&p, r.b, 255);
        p = true_multiple(&p, cofactor, 8 * COFACTOR_BYTES);
    } while (REAL(P(_is_inf))(&p));
    return p;
}

static point draw_small_point(bool may_have_order_3)
{
    const size_t drawn = below(COUNT(SMALL_ORDERS));
    const size_t which = SMALL_ORDERS[drawn] == 3 && !may_have_order_3 ? drawn + 1 : drawn;
    const byte factor = (byte)(1 + below(SMALL_ORDERS[which] - 1));

    return true_multiple(&small_points[which], &factor, 8);
}

/* Its order is a larger multiple of r, and often only by a small factor. */
static point draw_outside_point(void)
{
    point p = draw_small_point(true);

    if (one_in(2)) {
        byte message[8];
        point of_subgroup;

        random_bytes(message, sizeof message);
        REAL(G(encode_to))(&of_subgroup, message, sizeof message, NULL, 0, NULL, 0);
        REAL(P(_add))(&p, &p, &of_subgroup);
        return p;
    }
    do
        p = random_point_of_curve();
    while (memcmp(&p.x, &(element){0}, sizeof p.x) == 0);
    return p;
}

/* The first points of the subgroup are small multiples of the generator, so that their sums meet.
 */
void OWN(prepare)(void)
{
    static point points[SUBGROUP_POINTS];

    points[0] = *REAL(P(_generator))();
    for (size_t i = 1; i < SUBGROUP_POINTS; i++) {
        points[i] = points[i - 1];
        if (i >= 8)
            REAL(P(_double))(&points[i], &points[i]);
        REAL(P(_add_or_double))(&points[i], &points[i], &points[below(i)]);
    }
    REAL(P(s_to_affine))(subgroup_points, (const point *const[]){points, NULL}, SUBGROUP_POINTS);
    for (size_t i = 0; i < COUNT(SMALL_ORDERS); i++)
        small_points[i] = point_of_order(SMALL_ORDERS[i]);
    for (size_t i = 0; i < OUTSIDE_POINTS; i++) {
        const point p = draw_outside_point();

        outside_points[i] = affine_of(&p);
    }
}

affine draw_affine(enum points kind)
{
    affine p = subgroup_points[below(one_in(8) ? 4 : SUBGROUP_POINTS)];

    if (kind != OF_SUBGROUP && one_in(3))
        p = outside_points[below(OUTSIDE_POINTS)];
    if (kind >= OF_ORDER_OTHER_THAN_3 && one_in(3)) {
        const point small = one_in(2) ? draw_small_point(kind == OF_CURVE) : (point){0};

        p = affine_of(&small);
    }
    return one_in(2) ? negative_of(p) : p;
}

/* The same point with Z = 1, or with another Z. The identity has Z = 0, and often other X and Y. */
static point with_any_z(affine p)
{
    const element z = one_in(4) ? draw_element() : random_element();
    point result = {0};
    element power;

    if (REAL(P(_affine_is_inf))(&p)) {
        if (one_in(2)) {
            result.x = draw_element();
            result.y = draw_element();
        }
        return result;
    }
    REAL(P(_from_affine))(&result, &p);
    if (one_in(3) || memcmp(&z, &(element){0}, sizeof z) == 0)
        return result;
    REAL(F(_sqr))(&power, &z);
    REAL(F(_mul))(&result.x, &result.x, &power);
    REAL(F(_mul))(&power, &power, &z);
    REAL(F(_mul))(&result.y, &result.y, &power);
    result.z = z;
    return result;
}

/* It tells the reader of a mismatch what the bytes of a point cannot. */
static void note_kind(const affine *p)
{
    if (REAL(P(_affine_is_inf))(p))
        input_number("the next point is the identity", true);
    else if (!REAL(OWN(P(_affine_in)))(p))
        input_number("the next point is outside the subgroup", true);
}

static affine *affine_input(const char *label, affine p)
{
    note_kind(&p);
    return INPUT(label, p);
}

static point *point_input(const char *label, affine p)
{
    const point jacobian = with_any_z(p);

    note_kind(&p);
    return INPUT(label, jacobian);
}

/* A second operand, which is often the first or its negative. */
static affine draw_partner(affine first)
{
    if (one_in(2))
        return draw_affine(OF_CURVE);
    return any_flag("the operands are opposite, not equal") ? negative_of(first) : first;
}

static bool is_canonical(const point *p)
{
    blst_fp coefficients[sizeof *p / sizeof(blst_fp)];
    bool canonical = true;

    memcpy(coefficients, p, sizeof *p);
    for (size_t i = 0; i < COUNT(coefficients); i++)
        canonical &= is_below(coefficients[i].l, MODULUS_P, 6);
    return canonical;
}

/* Jacobian results need only be the same point, in canonical limbs. */
static void note_point(const point *p)
{
    const affine normalized = affine_of(p);

    output_number("the limbs are canonical", is_canonical(p));
    output_number("it is the identity", REAL(P(_is_inf))(p));
    note_output("out, made affine", &normalized, sizeof normalized);
}

/* For the functions to whose results blst always gives Z = 1, or Z = 0. */
static void note_normalized_point(const point *p)
{
    note_point(p);
    note_output("Z", &p->z, sizeof p->z);
}
