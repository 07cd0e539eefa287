/* The functions on lists of points: sums, tables, and sums of multiples. */

/* A round has one trial for each number of bits that a length can have, and as many short lists. */
enum { LENGTH_BITS = 13, LIST_TRIALS = 2 * LENGTH_BITS };

/* blst's sums go wrong on a point of order 3, and its tables on any point of small order. */
static const enum points IN_SUMS = OF_ORDER_OTHER_THAN_3, IN_TABLES = OF_LARGE_ORDER;

/* Lengths are often next to a power of two, where algorithms change. None is 0, which crashes blst.
 */
static size_t any_length(size_t shortest, size_t longest)
{
    const size_t step = trial_number % LIST_TRIALS;
    const size_t power = (size_t)1 << (step < LENGTH_BITS ? step : below(6));
    size_t length = one_in(2) ? power + below(3) - 1 : power + below(power);

    if (longest > longest_list)
        longest = longest_list;
    if (length < shortest || length > longest)
        length = shortest + below(longest - shortest + 1);
    return input_number("npoints", length);
}

/* Some lists are ordinary, some have a few odd points, and some have nothing else. An odd point is
 * the identity, or repeats or cancels another, or is of the kind `oddest`. */
static affine *any_points(size_t count, enum points oddest)
{
    enum { ORDINARY, ONE_ODD, A_FEW_ODD, ALL_ODD, ONE_POINT, CANCELLING, STYLES };
    const size_t style = input_number("style of the points", below(STYLES)), odd = below(count);
    const enum points kind = any_flag("some are outside the subgroup") ? oddest : OF_SUBGROUP;
    affine *const points = NEW_ARRAY(affine, count);

    for (size_t i = 0; i < count; i++) {
        const bool is_odd =
            style == ALL_ODD || (style == A_FEW_ODD && one_in(8)) || (style == ONE_ODD && i == odd);

        if (style == ONE_POINT && i > 0)
            points[i] = points[0];
        else if (style == CANCELLING && i % 2 == 1)
            points[i] = negative_of(points[i - 1]);
        else if (is_odd && i > 0 && one_in(2))
            points[i] = one_in(2) ? points[below(i)] : negative_of(points[i - 1]);
        else if (is_odd && one_in(3))
            points[i] = (affine){0};
        else if (is_odd || style == ONE_POINT || style == CANCELLING)
            points[i] = draw_affine(kind);
        else
            points[i] = subgroup_points[below(SUBGROUP_POINTS)];
    }
    note_input("points", points, count * sizeof *points);
    return points;
}

static const affine *const *list_of(const affine *points, size_t count)
{
    return pointer_list(points, count, sizeof *points, _Alignof(affine));
}

/* Equal scalars send equal and opposite points to the same bucket. */
static const byte *const *any_scalars(size_t count, size_t nbits)
{
    enum { RANDOM, EDGES, IN_PAIRS, ALL_EQUAL, MOSTLY_ZERO, STYLES };
    const size_t style = input_number("style of the scalars", below(STYLES));
    const size_t size = bytes_for(nbits);
    byte *const scalars = buffer(count * size, 1);

    for (size_t i = 0; i < count; i++) {
        byte *const scalar = scalars + i * size;

        if ((style == ALL_EQUAL && i > 0) || (style == IN_PAIRS && i % 2 == 1))
            memcpy(scalar, scalar - size, size);
        else if (style == MOSTLY_ZERO && !one_in(8))
            memset(scalar, 0, size);
        else if (style == RANDOM)
            random_bytes(scalar, size);
        else
            draw_scalar_bits(scalar, nbits);
    }
    note_input("scalars", scalars, count * size);
    return pointer_list(scalars, count, size, 1);
}

static limb_t *scratch_of(size_t size)
{
    return buffer(size, _Alignof(limb_t));
}

static void list_to_affine(void function(affine *, const point *const *, size_t))
{
    const size_t count = any_length(1, longest_list);
    const affine *const affines = any_points(count, OF_CURVE);
    point *const points = NEW_ARRAY(point, count);
    affine *const out = NEW_ARRAY(affine, count);

    for (size_t i = 0; i < count; i++)
        points[i] = with_any_z(affines[i]);
    function(out, pointer_list(points, count, sizeof *points, _Alignof(point)), count);
    note_output("dst", out, count * sizeof *out);
}

static void list_sum(void function(point *, const affine *const *, size_t))
{
    const size_t count = any_length(1, longest_list);
    point *const out = NEW(point);

    function(out, list_of(any_points(count, IN_SUMS), count), count);
    note_point(out);
}

/* A table has 2^(wbits - 1) entries for each point, so wide windows go with short lists. */
static size_t any_wbits(size_t count)
{
    size_t wbits = 2 + below(13);

    while (wbits > 2 && count << (wbits - 1) > 2 * longest_list)
        wbits--;
    return input_number("wbits", wbits);
}

static void table_of_multiples(void function(affine *, size_t, const affine *const *, size_t))
{
    const size_t count = any_length(1, longest_list / 4 + 1), wbits = any_wbits(count);
    const size_t size = REAL(P(s_mult_wbits_precompute_sizeof))(wbits, count);
    affine *const table = buffer(size, _Alignof(affine));

    function(table, wbits, list_of(any_points(count, IN_TABLES), count), count);
    note_output("table", table, size);
}

static void sum_from_table(void function(point *, const affine *, size_t, size_t,
                                         const byte *const *, size_t, limb_t *))
{
    const size_t count = any_length(1, longest_list / 4 + 1), wbits = any_wbits(count);
    const size_t nbits = input_number("nbits", draw_nbits());
    const size_t size = REAL(P(s_mult_wbits_precompute_sizeof))(wbits, count);
    const affine *const points[] = {any_points(count, IN_TABLES), NULL};
    const byte *const *const scalars = any_scalars(count, nbits);
    affine *const table = buffer(size, _Alignof(affine));
    limb_t *const scratch = scratch_of(REAL(P(s_mult_wbits_scratch_sizeof))(count));
    point *const out = NEW(point);

    REAL(P(s_mult_wbits_precompute))(table, wbits, points, count);
    function(out, table, wbits, count, scalars, nbits, any_flag("has scratch") ? scratch : NULL);
    note_point(out);
}

static void sum_of_multiples(void function(point *, const affine *const *, size_t,
                                           const byte *const *, size_t, limb_t *))
{
    const size_t count = any_length(1, longest_list), nbits = input_number("nbits", draw_nbits());
    const affine *const *const points = list_of(any_points(count, IN_SUMS), count);
    const byte *const *const scalars = any_scalars(count, nbits);
    limb_t *const scratch = scratch_of(REAL(P(s_mult_pippenger_scratch_sizeof))(count));
    point *const out = NEW(point);

    function(out, points, count, scalars, nbits, scratch);
    note_point(out);
}

/* As blst's bindings do, this sizes the scratch space by the window, clears it once, and uses it
 * for several tiles. The highest tile may start at nbits, where it holds only a carry. A tile of
 * one point crashes blst. */
static void tiles(void function(point *, const affine *const *, size_t, const byte *const *, size_t,
                                limb_t *, size_t, size_t))
{
    const size_t count = any_length(2, longest_list), nbits = input_number("nbits", draw_nbits());
    const size_t window = input_number("window", 1 + below(one_in(4) ? 14 : 8));
    const size_t size = REAL(P(s_mult_pippenger_scratch_sizeof))(0) << (window - 1);
    const size_t starts[] = {nbits / window * window, below(nbits + 1), 0};
    const affine *const *const points = list_of(any_points(count, IN_SUMS), count);
    const byte *const *const scalars = any_scalars(count, nbits);
    limb_t *const scratch = memset(scratch_of(size), 0, size);
    point *const out = NEW(point);

    for (size_t i = 0; i < COUNT(starts); i++) {
        const size_t bit0 = input_number("bit0", starts[i]);

        function(out, points, count, scalars, nbits, scratch, bit0, window);
        note_point(out);
    }
}

/* Every short length comes up in turn, and then lengths around each power of two. */
static size_t any_length_to_size(size_t most_bits)
{
    const size_t power = (size_t)1 << below(most_bits);

    if (trial_number < CHEAP / 2)
        return input_number("npoints", trial_number);
    return input_number("npoints", one_in(2) ? power + below(3) - 1 : power + below(power));
}

static void scratch_size(size_t function(size_t))
{
    output_number("size", function(any_length_to_size(28)));
}

static void table_size(size_t function(size_t, size_t))
{
    const size_t wbits = input_number("wbits", 1 + below(16));

    output_number("size", function(wbits, any_length_to_size(20)));
}

static void check_lists(void)
{
    CHECK(P(s_to_affine), LIST_TRIALS, list_to_affine);
    CHECK(P(s_add), LIST_TRIALS, list_sum);
    CHECK(P(s_mult_wbits_precompute), LIST_TRIALS, table_of_multiples);
    CHECK(P(s_mult_wbits), LIST_TRIALS, sum_from_table);
    CHECK(P(s_mult_pippenger), LIST_TRIALS, sum_of_multiples);
    CHECK(P(s_tile_pippenger), LIST_TRIALS, tiles);
    CHECK(P(s_mult_wbits_precompute_sizeof), CHEAP, table_size);
    CHECK(P(s_mult_wbits_scratch_sizeof), CHEAP, scratch_size);
    CHECK(P(s_mult_pippenger_scratch_sizeof), CHEAP, scratch_size);
}
