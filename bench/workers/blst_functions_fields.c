/* The races of the functions that belong to neither group: fields, keys, hashes and pairings. */
#include <stdlib.h>

#include "blst_functions.h"

enum { LINES = 68, MOST_PAIRS = 64 };

/* A call with two operands takes those at k and k + 1. */
static blst_fr fr[CASES + 1];
static blst_fp fp[CASES + 1];
static blst_fp2 fp2[CASES + 1];
static blst_fp12 miller[CASES + 1], gt[CASES + 1];
static blst_p1_affine p[MOST_PAIRS];
static blst_p2_affine q[MOST_PAIRS];

static const byte HEX_32[] = "0x263dbd792f5b1be47ed85f8938c0f29586af0d3ac7b977f21c278fe1462040e3";
static const byte HEX_48[] = "0x0491d1b0ecd9bb917989f0e74f0dea0422eac4a873e5e2644f368dffb9a6e20f"
                             "d6e10c1b77654d067c0618f6e5a7f79a";

/* The elements of Fp and Fp2 are squares, so that their roots exist. */
static void prepare_inputs(void)
{
    for (size_t i = 0; i < MOST_PAIRS; i++) {
        real_blst_sk_to_pk2_in_g1(NULL, &p[i], &scalars[i]);
        real_blst_sk_to_pk2_in_g2(NULL, &q[i], &scalars[i]);
    }
    for (size_t k = 0; k <= CASES; k++) {
        real_blst_fr_from_scalar(&fr[k], &scalars[k]);
        real_blst_fp_sqr(&fp[k], &p[k].x);
        real_blst_fp2_sqr(&fp2[k], &q[k].x);
        real_blst_miller_loop(&miller[k], &q[k], &p[k]);
        real_blst_final_exp(&gt[k], &miller[k]);
    }
}

static void race_scalars(void)
{
    blst_scalar out;
    uint32_t words[8] = {1};
    uint64_t limbs[4] = {1};
    byte bytes[32];

    TIME(blst_uint32_from_scalar, words, &scalars[k]);
    TIME(blst_scalar_from_uint32, &out, words);
    TIME(blst_uint64_from_scalar, limbs, &scalars[k]);
    TIME(blst_scalar_from_uint64, &out, limbs);
    TIME(blst_bendian_from_scalar, bytes, &scalars[k]);
    TIME(blst_scalar_from_bendian, &out, messages[k]);
    TIME(blst_lendian_from_scalar, bytes, &scalars[k]);
    TIME(blst_scalar_from_lendian, &out, messages[k]);
    for (size_t length = 32; length <= 64; length += 16) {
        TIME_AT(length, "bytes", blst_scalar_from_le_bytes, &out, messages[k], length);
        TIME_AT(length, "bytes", blst_scalar_from_be_bytes, &out, messages[k], length);
    }
    TIME(blst_scalar_from_hexascii, &out, HEX_32);
    TIME(blst_scalar_fr_check, &scalars[k]);
    TIME(blst_sk_check, &scalars[k]);
    TIME(blst_sk_add_n_check, &out, &scalars[k], &scalars[k + 1]);
    TIME(blst_sk_sub_n_check, &out, &scalars[k], &scalars[k + 1]);
    TIME(blst_sk_mul_n_check, &out, &scalars[k], &scalars[k + 1]);
    TIME(blst_sk_inverse, &out, &scalars[k]);
}

static void race_keys(void)
{
    blst_scalar out;

    TIME(blst_keygen, &out, messages[k], MESSAGE_BYTES, NULL, 0);
    TIME(blst_keygen_v3, &out, messages[k], MESSAGE_BYTES, NULL, 0);
    TIME(blst_keygen_v4_5, &out, messages[k], MESSAGE_BYTES, TAG, NULL, 0);
    TIME(blst_keygen_v5, &out, messages[k], MESSAGE_BYTES, TAG, NULL, 0);
    TIME(blst_derive_master_eip2333, &out, messages[k], MESSAGE_BYTES);
    TIME(blst_derive_child_eip2333, &out, &scalars[k], 7);
}

static void race_fr(void)
{
    blst_fr out = fr[0], other = fr[1];
    blst_scalar scalar;
    uint64_t limbs[4];

    TIME(blst_fr_add, &out, &fr[k], &fr[k + 1]);
    TIME(blst_fr_sub, &out, &fr[k], &fr[k + 1]);
    TIME(blst_fr_mul_by_3, &out, &fr[k]);
    TIME(blst_fr_lshift, &out, &fr[k], 3);
    TIME(blst_fr_rshift, &out, &fr[k], 3);
    TIME(blst_fr_mul, &out, &fr[k], &fr[k + 1]);
    TIME(blst_fr_sqr, &out, &fr[k]);
    TIME(blst_fr_cneg, &out, &fr[k], true);
    TIME(blst_fr_eucl_inverse, &out, &fr[k]);
    TIME(blst_fr_inverse, &out, &fr[k]);
    TIME(blst_fr_ct_bfly, &out, &other, &fr[k]);
    TIME(blst_fr_gs_bfly, &out, &other, &fr[k]);
    TIME(blst_fr_pentaroot, &out, &fr[k]);
    TIME(blst_fr_pentapow, &out, &fr[k]);
    TIME(blst_fr_to, &out, &fr[k]);
    TIME(blst_fr_from, &out, &fr[k]);
    TIME(blst_fr_from_uint64, &out, fr[k].l);
    TIME(blst_uint64_from_fr, limbs, &fr[k]);
    TIME(blst_fr_from_scalar, &out, &scalars[k]);
    TIME(blst_scalar_from_fr, &scalar, &fr[k]);
    TIME(blst_fr_from_hexascii, &out, HEX_32);
}

static void race_fp(void)
{
    blst_fp out;

    TIME(blst_fp_add, &out, &fp[k], &fp[k + 1]);
    TIME(blst_fp_sub, &out, &fp[k], &fp[k + 1]);
    TIME(blst_fp_mul_by_3, &out, &fp[k]);
    TIME(blst_fp_mul_by_8, &out, &fp[k]);
    TIME(blst_fp_lshift, &out, &fp[k], 3);
    TIME(blst_fp_mul, &out, &fp[k], &fp[k + 1]);
    TIME(blst_fp_sqr, &out, &fp[k]);
    TIME(blst_fp_cneg, &out, &fp[k], true);
    TIME(blst_fp_eucl_inverse, &out, &fp[k]);
    TIME(blst_fp_inverse, &out, &fp[k]);
    TIME(blst_fp_sqrt, &out, &fp[k]);
    TIME(blst_fp_is_square, &fp[k]);
}

static void race_fp_conversions(void)
{
    blst_fp out;
    uint32_t words[12] = {1};
    uint64_t limbs[6];
    byte bytes[48] = {1};

    TIME(blst_fp_to, &out, &fp[k]);
    TIME(blst_fp_from, &out, &fp[k]);
    TIME(blst_uint32_from_fp, words, &fp[k]);
    TIME(blst_fp_from_uint32, &out, words);
    TIME(blst_uint64_from_fp, limbs, &fp[k]);
    TIME(blst_fp_from_uint64, &out, fp[k].l);
    TIME(blst_bendian_from_fp, bytes, &fp[k]);
    TIME(blst_fp_from_bendian, &out, bytes);
    TIME(blst_lendian_from_fp, bytes, &fp[k]);
    TIME(blst_fp_from_lendian, &out, bytes);
    TIME(blst_fp_from_le_bytes, &out, messages[k], 64);
    TIME(blst_fp_from_be_bytes, &out, messages[k], 64);
    TIME(blst_fp_from_hexascii, &out, HEX_48);
}

static void race_fp2(void)
{
    blst_fp2 out;

    TIME(blst_fp2_add, &out, &fp2[k], &fp2[k + 1]);
    TIME(blst_fp2_sub, &out, &fp2[k], &fp2[k + 1]);
    TIME(blst_fp2_mul_by_3, &out, &fp2[k]);
    TIME(blst_fp2_mul_by_8, &out, &fp2[k]);
    TIME(blst_fp2_lshift, &out, &fp2[k], 3);
    TIME(blst_fp2_mul, &out, &fp2[k], &fp2[k + 1]);
    TIME(blst_fp2_sqr, &out, &fp2[k]);
    TIME(blst_fp2_cneg, &out, &fp2[k], true);
    TIME(blst_fp2_eucl_inverse, &out, &fp2[k]);
    TIME(blst_fp2_inverse, &out, &fp2[k]);
    TIME(blst_fp2_sqrt, &out, &fp2[k]);
    TIME(blst_fp2_is_square, &fp2[k]);
}

static void race_fp12(void)
{
    blst_fp12 out = gt[0];
    byte bytes[48 * 12];

    TIME(blst_fp12_sqr, &out, &miller[k]);
    TIME(blst_fp12_cyclotomic_sqr, &out, &gt[k]);
    TIME(blst_fp12_mul, &out, &miller[k], &miller[k + 1]);
    TIME(blst_fp12_mul_by_xy00z0, &out, &miller[k], &miller[k + 1].fp6[0]);
    TIME(blst_fp12_conjugate, &out);
    TIME(blst_fp12_inverse, &out, &miller[k]);
    for (size_t n = 1; n <= 3; n++)
        TIME_AT(n, "times", blst_fp12_frobenius_map, &out, &miller[k], n);
    TIME(blst_fp12_is_equal, &gt[k], &gt[k + 1]);
    TIME(blst_fp12_is_one, &gt[k]);
    TIME(blst_fp12_in_group, &gt[k]);
    TIME(blst_fp12_one);
    TIME(blst_fp12_sizeof);
    TIME(blst_bendian_from_fp12, bytes, &gt[k]);
}

static void race_hashes(void)
{
    blst_uniq *const tree = allocated(real_blst_uniq_sizeof(LONGEST_LIST));
    byte out[256];

    for (size_t length = 32; length <= sizeof messages; length *= 32)
        TIME_AT(length, "bytes", blst_sha256, out, (const byte *)messages, length);
    TIME(blst_expand_message_xmd, out, sizeof out, messages[k], MESSAGE_BYTES, TAG);
    TIME(blst_uniq_sizeof, LONGEST_LIST);
    TIME(blst_uniq_init, tree);
    for (size_t count = 16; count <= LONGEST_LIST; count *= 64) {
        RACE(blst_uniq_test, count, "messages") {
            CALL(blst_uniq_init, tree);
            for (size_t i = 0; i < count; i++)
                CALL(blst_uniq_test, tree, messages[i], MESSAGE_BYTES);
        }
    }
    free(tree);
}

static void race_pairings(void)
{
    static const size_t counts[] = {1, 2, 16, MOST_PAIRS};
    static blst_fp6 lines[SIDES][LINES];
    const blst_p1_affine *const p_list[] = {p, NULL};
    const blst_p2_affine *const q_list[] = {q, NULL};
    blst_fp12 out;

    TIME(blst_miller_loop, &out, &q[k], &p[k]);
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        TIME_AT(counts[i], "pairs", blst_miller_loop_n, &out, q_list, p_list, counts[i]);
    TIME(blst_final_exp, &out, &miller[k]);
    TIME(blst_fp12_finalverify, &miller[k], &miller[k + 1]);
    TIME(blst_precompute_lines, lines[side], &q[k]);
    ON_EACH_SIDE
        CALL(blst_precompute_lines, lines[side], q);
    TIME(blst_miller_loop_lines, &out, lines[side], &p[k]);
}

/* A context puts off work until it is committed, so the rows that add to one also commit it. */
static void race_contexts(void)
{
    blst_pairing *contexts[SIDES], *others[SIDES];

    ON_EACH_SIDE {
        contexts[side] = allocated(CALL(blst_pairing_sizeof));
        others[side] = allocated(CALL(blst_pairing_sizeof));
        CALL(blst_pairing_init, contexts[side], true, TAG);
        CALL(blst_pairing_init, others[side], true, TAG);
        CALL(blst_pairing_aggregate_pk_in_g1, others[side], p, q, NULL, 0, NULL, 0);
        CALL(blst_pairing_commit, others[side]);
    }
    TIME(blst_pairing_sizeof);
    TIME(blst_pairing_init, contexts[side], true, TAG);
    TIME(blst_pairing_get_dst, contexts[side]);
    TIME(blst_pairing_merge, contexts[side], others[side]);
    TIME(blst_pairing_finalverify, others[side], NULL);
    TIME(blst_pairing_as_fp12, others[side]);
    RACE(blst_pairing_commit, 1, "pair") {
        CALL(blst_pairing_init, contexts[side], true, TAG);
        CALL(blst_pairing_raw_aggregate, contexts[side], &q[k], &p[k]);
        CALL(blst_pairing_commit, contexts[side]);
    }
    RACE(blst_pairing_raw_aggregate, CASES, "pairs") {
        CALL(blst_pairing_init, contexts[side], true, TAG);
        for (size_t i = 0; i < CASES; i++)
            CALL(blst_pairing_raw_aggregate, contexts[side], &q[i], &p[i]);
        CALL(blst_pairing_commit, contexts[side]);
    }
    ON_EACH_SIDE {
        free(contexts[side]);
        free(others[side]);
    }
}

void race_fields(void)
{
    prepare_inputs();
    race_scalars();
    race_keys();
    race_fr();
    race_fp();
    race_fp_conversions();
    race_fp2();
    race_fp12();
    race_hashes();
    race_pairings();
    race_contexts();
}
