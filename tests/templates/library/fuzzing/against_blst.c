/* A target for libFuzzer: a bls12_381 package and blst must agree on every input. */
#include <blst.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../../support/programs/package.h"
#include "stream.h"

#define OK MACRO(OK)
#define SAME(a, b) (sizeof a == sizeof b && !memcmp(a, b, sizeof a))

static const uint8_t good_text[] = "some text", good_key[32] = {1, 2, 3};

static P(scalar) any_scalar(blst_scalar *theirs)
{
    const bytes in = any_length(good_key, sizeof good_key);
    uint8_t ours[32], other[32];
    P(scalar) k;

    P(scalar_reduce)(&k, in.at, in.length);
    memset(theirs, 0, sizeof *theirs);
    if (in.length > 0)
        blst_scalar_from_be_bytes(theirs, in.at, in.length);
    P(scalar_to_bytes)(ours, &k);
    blst_bendian_from_scalar(other, theirs);
    REQUIRE(SAME(ours, other));
    return k;
}

#define GROUP(n, SIZE)                                                                             \
    static void require_same_g##n(const P(g##n) * ours, const blst_p##n *theirs)                   \
    {                                                                                              \
        uint8_t one[SIZE], other[SIZE];                                                            \
        P(g##n##_affine) affine;                                                                   \
        P(g##n##_to_affine)(&affine, ours);                                                        \
        P(g##n##_compress)(one, &affine);                                                          \
        blst_p##n##_compress(other, theirs);                                                       \
        REQUIRE(SAME(one, other));                                                                 \
    }                                                                                              \
    /* It returns a point of the group, which is the identity if the bytes are refused. */         \
    static P(g##n) decode_g##n(blst_p##n *theirs)                                                  \
    {                                                                                              \
        const bool is_compressed = next_byte() % 2;                                                \
        const size_t length = is_compressed ? SIZE : 2 * SIZE;                                     \
        uint8_t good[2 * SIZE];                                                                    \
        P(g##n##_affine) affine = {0};                                                             \
        blst_p##n##_affine other = {0};                                                            \
        P(g##n) ours;                                                                              \
        (is_compressed ? P(g##n##_compress) : P(g##n##_to_uncompressed))(good,                     \
                                                                         P(g##n##_generator)());   \
        const uint8_t *in = near(good, length);                                                    \
        const bool is_ours = (is_compressed ? P(g##n##_decompress) : P(g##n##_from_uncompressed))( \
                                 &affine, in, length) == OK;                                       \
        /* blst takes the form from the first bit, and leaves the subgroup to its caller. */       \
        const bool is_theirs = in[0] >> 7 == is_compressed &&                                      \
                               blst_p##n##_deserialize(&other, in) == BLST_SUCCESS &&              \
                               blst_p##n##_affine_in_g##n(&other);                                 \
        REQUIRE(is_ours == is_theirs);                                                             \
        if (!is_theirs)                                                                            \
            memset(&other, 0, sizeof other);                                                       \
        P(g##n##_from_affine)(&ours, &affine);                                                     \
        blst_p##n##_from_affine(theirs, &other);                                                   \
        require_same_g##n(&ours, theirs);                                                          \
        return ours;                                                                               \
    }                                                                                              \
    static P(g##n) multiply_g##n(blst_p##n *theirs)                                                \
    {                                                                                              \
        blst_scalar factor;                                                                        \
        P(g##n) ours = decode_g##n(theirs);                                                        \
        const P(scalar) k = any_scalar(&factor);                                                   \
        P(g##n##_mul)(&ours, &ours, &k);                                                           \
        blst_p##n##_mult(theirs, theirs, factor.b, 255);                                           \
        require_same_g##n(&ours, theirs);                                                          \
        return ours;                                                                               \
    }                                                                                              \
    static void add_in_g##n(void)                                                                  \
    {                                                                                              \
        blst_p##n x, y;                                                                            \
        P(g##n) a = multiply_g##n(&x), b = decode_g##n(&y);                                        \
        P(g##n##_add)(&a, &a, &b);                                                                 \
        blst_p##n##_add_or_double(&x, &x, &y);                                                     \
        require_same_g##n(&a, &x);                                                                 \
    }                                                                                              \
    /* blst's decoder makes exactly the checks of the trusted one, but for refusing x = 0. */      \
    static void trust_in_g##n(void)                                                                \
    {                                                                                              \
        uint8_t good[SIZE], one[2 * SIZE], other[2 * SIZE];                                        \
        P(g##n##_affine) ours;                                                                     \
        blst_p##n##_affine theirs;                                                                 \
        P(g##n##_compress)(good, P(g##n##_generator)());                                           \
        const uint8_t *in = near(good, SIZE);                                                      \
        const BLST_ERROR error = blst_p##n##_uncompress(&theirs, in);                              \
        const bool is_ours = P(g##n##_decompress_trusted)(&ours, in, SIZE) == OK;                  \
        REQUIRE(is_ours == (error == BLST_SUCCESS || error == BLST_POINT_NOT_IN_GROUP));           \
        if (error == BLST_SUCCESS) {                                                               \
            P(g##n##_to_uncompressed)(one, &ours);                                                 \
            blst_p##n##_affine_serialize(other, &theirs);                                          \
            REQUIRE(SAME(one, other));                                                             \
            const bool is_inside = P(g##n##_check_subgroup)(&ours) == OK;                          \
            REQUIRE(is_inside == blst_p##n##_affine_in_g##n(&theirs));                             \
        }                                                                                          \
    }                                                                                              \
    static void sum_in_g##n(void)                                                                  \
    {                                                                                              \
        enum { TERMS = 2 };                                                                        \
        P(g##n##_affine) points[TERMS];                                                            \
        P(scalar) k[TERMS];                                                                        \
        P(g##n) ours;                                                                              \
        blst_p##n term, theirs = {0};                                                              \
        blst_scalar factor;                                                                        \
        for (int i = 0; i < TERMS; i++) {                                                          \
            ours = decode_g##n(&term);                                                             \
            k[i] = any_scalar(&factor);                                                            \
            P(g##n##_to_affine)(&points[i], &ours);                                                \
            P(g##n##_mul_vartime)(&ours, &ours, &k[i]);                                            \
            blst_p##n##_mult(&term, &term, factor.b, 255);                                         \
            require_same_g##n(&ours, &term);                                                       \
            blst_p##n##_add_or_double(&theirs, &theirs, &term);                                    \
        }                                                                                          \
        P(g##n##_msm)(&ours, points, k, TERMS);                                                    \
        require_same_g##n(&ours, &theirs);                                                         \
        P(g##n##_msm_vartime)(&ours, points, k, TERMS, NULL, 0);                                   \
        require_same_g##n(&ours, &theirs);                                                         \
    }                                                                                              \
    /* A long list of few points, so that equal and opposite ones meet in the buckets. */          \
    static void long_sum_in_g##n(void)                                                             \
    {                                                                                              \
        enum { KINDS = 5, MOST = 96 };                                                             \
        static P(g##n##_affine) points[MOST];                                                      \
        static const P(g##n##_affine) * pointers[MOST];                                            \
        static P(scalar) k[MOST];                                                                  \
        static uint8_t scratch[1 << 16];                                                           \
        P(g##n##_affine) kinds[KINDS] = {0};                                                       \
        P(scalar) factors[KINDS] = {0};                                                            \
        blst_p##n plain[KINDS] = {0}, times[KINDS] = {0}, sum = {0}, weighted = {0};               \
        P(g##n) ours, part;                                                                        \
        for (int i = 1; i < KINDS; i += 2) {                                                       \
            blst_scalar factor;                                                                    \
            ours = decode_g##n(&plain[i]);                                                         \
            factors[i] = factors[i + 1] = any_scalar(&factor);                                     \
            P(g##n##_to_affine)(&kinds[i], &ours);                                                 \
            P(g##n##_affine_neg)(&kinds[i + 1], &kinds[i]);                                        \
            blst_p##n##_mult(&times[i], &plain[i], factor.b, 255);                                 \
            plain[i + 1] = plain[i];                                                               \
            times[i + 1] = times[i];                                                               \
            blst_p##n##_cneg(&plain[i + 1], true);                                                 \
            blst_p##n##_cneg(&times[i + 1], true);                                                 \
        }                                                                                          \
        const size_t count = next_byte() % (MOST + 1), room = (size_t)next_byte() << 8;            \
        for (size_t i = 0; i < count; i++) {                                                       \
            const size_t kind = (next_byte() + i) % KINDS;                                         \
            points[i] = kinds[kind];                                                               \
            pointers[i] = &points[i];                                                              \
            k[i] = factors[kind];                                                                  \
            blst_p##n##_add_or_double(&sum, &sum, &plain[kind]);                                   \
            blst_p##n##_add_or_double(&weighted, &weighted, &times[kind]);                         \
        }                                                                                          \
        P(g##n##_sum_vartime)(&ours, pointers, count);                                             \
        require_same_g##n(&ours, &sum);                                                            \
        const uint32_t parts = 1 + next_byte() % 3u;                                               \
        P(g##n##_identity)(&ours);                                                                 \
        for (uint32_t i = 0; i < parts; i++) {                                                     \
            REQUIRE(P(g##n##_msm_part_vartime)(&part, points, k, count, i, parts,                  \
                                               scratch + sizeof scratch - room, room) == OK);      \
            P(g##n##_add)(&ours, &ours, &part);                                                    \
        }                                                                                          \
        require_same_g##n(&ours, &weighted);                                                       \
    }                                                                                              \
    static void hash_to_g##n(void)                                                                 \
    {                                                                                              \
        const bytes msg = any_length(good_text, sizeof good_text),                                 \
                    dst = any_length(good_text, sizeof good_text);                                 \
        const bool is_uniform = next_byte() % 2;                                                   \
        blst_p##n theirs;                                                                          \
        P(g##n) ours;                                                                              \
        const P(status) status = (is_uniform ? P(hash_to_g##n) : P(encode_to_g##n))(               \
            &ours, msg.at, msg.length, dst.at, dst.length);                                        \
        /* RFC 9380 forbids an empty tag, which blst takes. */                                     \
        REQUIRE((status == OK) == (dst.length > 0));                                               \
        if (status == OK) {                                                                        \
            (is_uniform ? blst_hash_to_g##n : blst_encode_to_g##n)(&theirs, msg.at, msg.length,    \
                                                                   dst.at, dst.length, NULL, 0);   \
            require_same_g##n(&ours, &theirs);                                                     \
        }                                                                                          \
    }

GROUP(1, 48)
GROUP(2, 96)

static void pair(void)
{
    blst_p1 x;
    blst_p2 y;
    blst_p1_affine x_affine;
    blst_p2_affine y_affine;
    blst_fp12 theirs = *blst_fp12_one();
    const P(g1) a = multiply_g1(&x);
    const P(g2) b = multiply_g2(&y);
    P(g1_affine) p;
    P(g2_affine) q;
    P(gt) ours;
    uint8_t one[MACRO(GT_BYTES)], other[MACRO(GT_BYTES)];

    P(g1_to_affine)(&p, &a);
    P(g2_to_affine)(&q, &b);
    P(pairing)(&ours, &p, &q);
    P(gt_to_bytes)(one, &ours);
    if (!blst_p1_is_inf(&x) && !blst_p2_is_inf(&y)) {
        blst_p1_to_affine(&x_affine, &x);
        blst_p2_to_affine(&y_affine, &y);
        blst_miller_loop(&theirs, &y_affine, &x_affine);
        blst_final_exp(&theirs, &theirs);
    }
    for (size_t i = 0; i < 12; i++)
        blst_bendian_from_fp(other + 48 * i, &theirs.fp6[i / 6].fp2[i / 2 % 3].fp[i % 2]);
    REQUIRE(SAME(one, other));
}

static void sign_and_verify(void)
{
    const bytes ikm = any_length(good_key, sizeof good_key),
                msg = any_length(good_text, sizeof good_text);
    uint8_t sk[32], pk[48], sig[96], their_sk[32];
    blst_scalar secret;
    blst_p1_affine key;
    blst_p2_affine signature;

    if (P(bls_minpk_key_gen)(sk, ikm.at, ikm.length, msg.at, msg.length) != OK) {
        REQUIRE(ikm.length < 32);
        return;
    }
    blst_keygen(&secret, ikm.at, ikm.length, msg.at, msg.length);
    blst_bendian_from_scalar(their_sk, &secret);
    REQUIRE(SAME(sk, their_sk));
    REQUIRE(P(bls_minpk_sk_to_pk)(pk, sk) == OK);
    REQUIRE(P(bls_minpk_sign)(sig, sk, msg.at, msg.length, good_text, sizeof good_text) == OK);

    const uint8_t *any_pk = near(pk, sizeof pk), *any_sig = near(sig, sizeof sig);
    const bool theirs =
        blst_p1_uncompress(&key, any_pk) == BLST_SUCCESS &&
        blst_p2_uncompress(&signature, any_sig) == BLST_SUCCESS &&
        blst_core_verify_pk_in_g1(&key, &signature, true, msg.at, msg.length, good_text,
                                  sizeof good_text, NULL, 0) == BLST_SUCCESS;
    REQUIRE(theirs == (P(bls_minpk_verify)(any_pk, any_sig, msg.at, msg.length, good_text,
                                           sizeof good_text) == OK));
}

static void derive_keys(void)
{
    const bytes seed = any_length(good_key, sizeof good_key);
    const uint32_t index = next_byte() * 0x01020305u;
    uint8_t ours[32], theirs[32];
    blst_scalar master, child;

    if (P(bls_derive_master)(ours, seed.at, seed.length) != OK) {
        REQUIRE(seed.length < 32);
        return;
    }
    REQUIRE(P(bls_derive_child)(ours, ours, index) == OK);
    blst_derive_master_eip2333(&master, seed.at, seed.length);
    blst_derive_child_eip2333(&child, &master, index);
    blst_bendian_from_scalar(theirs, &child);
    REQUIRE(SAME(ours, theirs));
}

/* One value of a transform, against Horner's rule in blst's field. The inverse undoes it. */
static void transform(void)
{
    enum { KINDS = 5 };
    static P(scalar) given[128], values[128];
    const uint32_t log_n = next_byte() % 8u;
    const size_t n = (size_t)1 << log_n, index = next_byte() % n;
    uint8_t ours[32], other[32];
    blst_fr root, x, value = {{0}}, their_kinds[KINDS];
    blst_scalar theirs;
    P(scalar) our_root, kinds[KINDS];

    REQUIRE(P(scalar_root_of_unity)(&our_root, log_n) == OK);
    P(scalar_to_bytes)(ours, &our_root);
    blst_scalar_from_bendian(&theirs, ours);
    blst_fr_from_scalar(&root, &theirs);
    blst_fr_from_uint64(&x, (const uint64_t[4]){1});
    for (size_t i = 0; i < index; i++)
        blst_fr_mul(&x, &x, &root);
    for (size_t i = 0; i < KINDS; i++) {
        kinds[i] = any_scalar(&theirs);
        blst_fr_from_scalar(&their_kinds[i], &theirs);
    }
    for (size_t i = n; i-- > 0;) {
        const size_t kind = (next_byte() + i) % KINDS;

        given[i] = kinds[kind];
        blst_fr_mul(&value, &value, &x);
        blst_fr_add(&value, &value, &their_kinds[kind]);
    }
    REQUIRE(P(scalar_fft)(values, given, n) == OK);
    P(scalar_to_bytes)(ours, &values[index]);
    blst_scalar_from_fr(&theirs, &value);
    blst_bendian_from_scalar(other, &theirs);
    REQUIRE(SAME(ours, other));
    REQUIRE(P(scalar_ifft)(values, values, n) == OK);
    for (size_t i = 0; i < n; i++)
        REQUIRE(P(scalar_equal)(&values[i], &given[i]));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static void (*const targets[])(void) = {
        add_in_g1,   add_in_g2,   hash_to_g1, hash_to_g2, pair,       sign_and_verify,
        trust_in_g1, trust_in_g2, sum_in_g1,  sum_in_g2,  derive_keys, transform,
        long_sum_in_g1, long_sum_in_g2};

    open_stream(data, size);
    targets[next_byte() % (sizeof targets / sizeof *targets)]();
    close_stream();
    return 0;
}
