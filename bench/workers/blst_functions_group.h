/* The races in one group. The file that includes this defines GROUP and OTHER_GROUP as 1 and 2. */
#include <stdlib.h>

#include "blst_functions.h"

/* In G1, P(_add) is blst_p1_add, G(hash_to) is blst_hash_to_g1, and OTHER_G(hash_to) is
 * blst_hash_to_g2. */
#define P(suffix) PASTE(blst_p, GROUP, suffix)
#define G(stem) PASTE(blst_##stem, _g, GROUP)
#define OTHER_G(stem) PASTE(blst_##stem, _g, OTHER_GROUP)
#define IN_GROUP(suffix) PASTE(P(suffix), _g, GROUP)

typedef P() point;
typedef P(_affine) affine;
typedef PASTE(blst_p, OTHER_GROUP, ) other_point;
typedef PASTE(blst_p, OTHER_GROUP, _affine) other_affine;

enum { COMPRESSED_BYTES = 48 * GROUP, WEIGHT_BITS = 64, TABLE_BITS = 8, TILE_BITS = 8 };

static point points[LONGEST_LIST];
static affine affines[LONGEST_LIST];
static const point *const point_list[] = {points, NULL};
static const affine *const affine_list[] = {affines, NULL};
static const byte *const scalar_list[] = {scalars[0].b, NULL};

static void prepare_points(void)
{
    REAL(G(hash_to))(&points[0], NULL, 0, TAG, NULL, 0);
    for (size_t i = 1; i < LONGEST_LIST; i++) {
        REAL(P(_double))(&points[i], &points[i - 1]);
        REAL(P(_add))(&points[i], &points[i], REAL(P(_generator))());
    }
    REAL(P(s_to_affine))(affines, point_list, LONGEST_LIST);
}

static void race_points(void)
{
    static const size_t widths[] = {64, 128, SCALAR_BITS};
    point out = points[0];
    affine affine_out;

    TIME(P(_add), &out, &points[k], &points[k + 1]);
    TIME(P(_add_or_double), &out, &points[k], &points[k + 1]);
    TIME(P(_add_affine), &out, &points[k], &affines[k + 1]);
    TIME(P(_add_or_double_affine), &out, &points[k], &affines[k + 1]);
    TIME(P(_double), &out, &points[k]);
    for (size_t i = 0; i < sizeof widths / sizeof *widths; i++) {
        TIME_AT(widths[i], "bits", P(_mult), &out, &points[k], scalars[k].b, widths[i]);
        TIME_AT(widths[i], "bits", P(_unchecked_mult), &out, &points[k], scalars[k].b, widths[i]);
    }
    TIME(P(_cneg), &out, true);
    TIME(P(_to_affine), &affine_out, &points[k]);
    TIME(P(_from_affine), &out, &affines[k]);
    TIME(P(_from_jacobian), &out, &points[k]);
    TIME(P(_on_curve), &points[k]);
    TIME(IN_GROUP(_in), &points[k]);
    TIME(P(_is_equal), &points[k], &points[k + 1]);
    TIME(P(_is_inf), &points[k]);
    TIME(P(_generator));
    TIME(P(_sizeof));
    TIME(P(_affine_on_curve), &affines[k]);
    TIME(IN_GROUP(_affine_in), &affines[k]);
    TIME(P(_affine_is_equal), &affines[k], &affines[k + 1]);
    TIME(P(_affine_is_inf), &affines[k]);
    TIME(P(_affine_generator));
    TIME(P(_affine_sizeof));
}

static void race_lists(size_t n)
{
    static affine affine_out[LONGEST_LIST];
    limb_t *const scratch = allocated(REAL(P(s_mult_pippenger_scratch_sizeof))(n));
    point out;

    TIME_AT(n, "points", P(s_to_affine), affine_out, point_list, n);
    TIME_AT(n, "points", P(s_add), &out, affine_list, n);
    TIME_AT(n, "points", P(s_mult_pippenger), &out, affine_list, n, scalar_list, SCALAR_BITS,
            scratch);
    TIME_AT(n, "points, 64 bits", P(s_mult_pippenger), &out, affine_list, n, scalar_list,
            WEIGHT_BITS, scratch);
    free(scratch);
}

static void race_tile(size_t n)
{
    const size_t bytes = REAL(P(s_mult_pippenger_scratch_sizeof))(0) << (TILE_BITS - 1);
    limb_t *scratch[SIDES] = {allocated(bytes), allocated(bytes)};
    point out;

    TIME_AT(n, "points", P(s_tile_pippenger), &out, affine_list, n, scalar_list, SCALAR_BITS,
            scratch[side], 2 * TILE_BITS, TILE_BITS);
    ON_EACH_SIDE
        free(scratch[side]);
}

static void race_tables(size_t n)
{
    affine *const table = allocated(REAL(P(s_mult_wbits_precompute_sizeof))(TABLE_BITS, n));
    limb_t *const scratch = allocated(REAL(P(s_mult_wbits_scratch_sizeof))(n));
    point out;

    TIME_AT(n, "points", P(s_mult_wbits_precompute), table, TABLE_BITS, affine_list, n);
    REAL(P(s_mult_wbits_precompute))(table, TABLE_BITS, affine_list, n);
    TIME_AT(n, "points", P(s_mult_wbits), &out, table, TABLE_BITS, n, scalar_list, SCALAR_BITS,
            scratch);
    free(table);
    free(scratch);
}

static void race_sums(void)
{
    static const size_t lengths[] = {2, 16, 64};

    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        race_lists(lengths[i]);
        race_tables(lengths[i]);
    }
    race_lists(LONGEST_LIST);
    race_tile(64);
    race_tile(LONGEST_LIST);
    TIME(P(s_mult_pippenger_scratch_sizeof), LONGEST_LIST);
    TIME(P(s_mult_wbits_precompute_sizeof), TABLE_BITS, LONGEST_LIST);
    TIME(P(s_mult_wbits_scratch_sizeof), LONGEST_LIST);
}

static void race_encodings(void)
{
    byte compressed[CASES][COMPRESSED_BYTES], serialized[CASES][2 * COMPRESSED_BYTES];
    point out;
    affine affine_out;

    for (size_t k = 0; k < CASES; k++) {
        REAL(P(_affine_compress))(compressed[k], &affines[k]);
        REAL(P(_affine_serialize))(serialized[k], &affines[k]);
    }
    TIME(P(_serialize), serialized[k], &points[k]);
    TIME(P(_compress), compressed[k], &points[k]);
    TIME(P(_affine_serialize), serialized[k], &affines[k]);
    TIME(P(_affine_compress), compressed[k], &affines[k]);
    TIME(P(_uncompress), &affine_out, compressed[k]);
    TIME(P(_deserialize), &affine_out, serialized[k]);
    TIME(G(aggregate_in), &out, &points[k + 1], compressed[k]);
}

static void race_hashing(void)
{
    point out;

    TIME_AT(1, "element", G(map_to), &out, &affines[k].x, NULL);
    TIME_AT(2, "elements", G(map_to), &out, &affines[k].x, &affines[k].y);
    TIME(G(encode_to), &out, messages[k], MESSAGE_BYTES, TAG, NULL, 0);
    TIME(G(hash_to), &out, messages[k], MESSAGE_BYTES, TAG, NULL, 0);
}

static void race_signing(void)
{
    byte bytes[2 * COMPRESSED_BYTES];
    point out;
    affine affine_out;
    blst_fp12 value;

    TIME(G(sk_to_pk_in), &out, &scalars[k]);
    TIME(G(sk_to_pk2_in), bytes, &affine_out, &scalars[k]);
    TIME(OTHER_G(sign_pk_in), &out, &points[k], &scalars[k]);
    TIME(OTHER_G(sign_pk2_in), bytes, &affine_out, &points[k], &scalars[k]);
    TIME(G(aggregated_in), &value, &affines[k]);
}

/* Times a new context that takes CASES signatures and is committed. The arguments use i. */
#define TIME_AGGREGATION(function, ...)                                                            \
    RACE(function, CASES, "signatures") {                                                          \
        CALL(blst_pairing_init, context, true, TAG);                                               \
        for (size_t i = 0; i < CASES; i++)                                                         \
            CALL(function, context, __VA_ARGS__, messages[i], MESSAGE_BYTES, NULL, 0);             \
        CALL(blst_pairing_commit, context);                                                        \
    }

/* The keys are in this group, and the signatures in the other. */
static void race_verifying(void)
{
    blst_pairing *const context = allocated(real_blst_pairing_sizeof());
    affine keys[CASES];
    other_affine signatures[CASES];
    other_point hash;

    for (size_t k = 0; k < CASES; k++) {
        REAL(G(sk_to_pk2_in))(NULL, &keys[k], &scalars[k]);
        REAL(OTHER_G(hash_to))(&hash, messages[k], MESSAGE_BYTES, TAG, NULL, 0);
        REAL(G(sign_pk2_in))(NULL, &signatures[k], &hash, &scalars[k]);
    }
    TIME(G(core_verify_pk_in), &keys[k], &signatures[k], true, messages[k], MESSAGE_BYTES, TAG,
         NULL, 0);
    TIME_AGGREGATION(G(pairing_aggregate_pk_in), &keys[i], &signatures[i]);
    TIME_AGGREGATION(G(pairing_chk_n_aggr_pk_in), &keys[i], true, &signatures[i], true);
    TIME_AGGREGATION(G(pairing_mul_n_aggregate_pk_in), &keys[i], &signatures[i], scalars[i].b,
                     WEIGHT_BITS);
    TIME_AGGREGATION(G(pairing_chk_n_mul_n_aggr_pk_in), &keys[i], true, &signatures[i], true,
                     scalars[i].b, WEIGHT_BITS);
    free(context);
}

void PASTE(race_g, GROUP, )(void)
{
    prepare_points();
    race_points();
    race_sums();
    race_encodings();
    race_hashing();
    race_signing();
    race_verifying();
}
