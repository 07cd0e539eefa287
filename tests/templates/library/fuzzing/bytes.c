/* A target for libFuzzer: every function of a package that reads bytes.
 *
 * The first byte of the input chooses the function. Each further argument is either the fuzzer's
 * own bytes or a valid value with those bytes XORed in, so that checks deep in a decoder are
 * reached. Every buffer has exactly its length, so the sanitizer sees any access beyond it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../../support/programs/package.h"
#include "stream.h"

#define UNTOUCHED 0xa5

static const uint8_t good_tag[] = "tag", good_message[] = "message";

static bool is_untouched(const void *object, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (((const uint8_t *)object)[i] != UNTOUCHED)
            return false;
    return true;
}

static uint8_t *output(size_t size)
{
    return memset(owned(size), UNTOUCHED, size);
}

/* A failure must leave the output as it was. */
static bool succeeded(P(status) status, const void *out, size_t size)
{
    REQUIRE(status == MACRO(OK) || is_untouched(out, size));
    return status == MACRO(OK);
}

static struct {
    P(fp) fp;
    P(fp2) fp2;
    P(fp6) fp6;
    P(fp12) fp12;
    P(gt) gt;
    P(scalar) scalar;
    P(g1_affine) g1_affine;
    P(g2_affine) g2_affine;
    uint8_t key[MACRO(BLS_SECRET_KEY_BYTES)], noise[MACRO(RANDOM_BYTES) + MACRO(BLS_SEED_BYTES)];
} valid;

/* What a decoder accepts encodes back to the same bytes. */
#define DECODER(type, decode, encode, LENGTH)                                                      \
    static void fuzz_##decode(void)                                                                \
    {                                                                                              \
        uint8_t good[MACRO(LENGTH)], again[MACRO(LENGTH)];                                         \
        P(type) *out = (void *)output(sizeof *out);                                                \
        P(encode)(good, &valid.type);                                                              \
        const bytes in = any_length(good, sizeof good);                                            \
        if (succeeded(P(decode)(out, in.at, in.length), out, sizeof *out)) {                       \
            P(encode)(again, out);                                                                 \
            REQUIRE(in.length == sizeof again && !memcmp(in.at, again, sizeof again));             \
        }                                                                                          \
    }

DECODER(fp, fp_from_bytes, fp_to_bytes, FP_BYTES)
DECODER(fp2, fp2_from_bytes, fp2_to_bytes, FP2_BYTES)
DECODER(fp6, fp6_from_bytes, fp6_to_bytes, FP6_BYTES)
DECODER(fp12, fp12_from_bytes, fp12_to_bytes, FP12_BYTES)
DECODER(gt, gt_from_bytes, gt_to_bytes, GT_BYTES)
DECODER(gt, gt_decompress, gt_compress, GT_COMPRESSED_BYTES)

static void fuzz_scalars(void)
{
    const bytes in = any_length(valid.key, sizeof valid.key);
    P(scalar) reduced, *read = (void *)output(sizeof *read);

    P(scalar_reduce)(&reduced, in.at, in.length);
    if (succeeded(P(scalar_from_bytes)(read, in.at, in.length), read, sizeof *read))
        REQUIRE(P(scalar_equal)(read, &reduced));
}

/* A power is the power by the first byte, squared for each later bit, times that by the rest. */
static void fuzz_exponents(void)
{
    const bytes in = any_length(valid.key, sizeof valid.key);
    P(scalar) whole, high, low;

    P(scalar_pow)(&whole, &valid.scalar, in.at, in.length);
    if (in.length == 0)
        return;
    P(scalar_pow)(&high, &valid.scalar, in.at, 1);
    P(scalar_pow)(&low, &valid.scalar, in.at + 1, in.length - 1);
    for (size_t bit = 8; bit < 8 * in.length; bit++)
        P(scalar_sqr)(&high, &high);
    P(scalar_mul)(&low, &low, &high);
    REQUIRE(P(scalar_equal)(&whole, &low));
}

static void fuzz_randomized_pairing(void)
{
    P(gt) value;

    P(pairing_randomized)(&value, &valid.g1_affine, &valid.g2_affine,
                          near(valid.noise, MACRO(RANDOM_BYTES)));
    REQUIRE(P(gt_equal)(&value, &valid.gt));
}

/* The message, fed in two pieces. */
static P(message) in_pieces(bytes whole)
{
    const size_t cut = next_byte() % (whole.length + 1);
    P(message) message;

    P(message_init)(&message);
    P(message_update)(&message, whole.at, cut);
    P(message_update)(&message, whole.at + cut, whole.length - cut);
    return message;
}

#define MESSAGE_AND_TAG                                                                            \
    const bytes msg = any_length(good_message, sizeof good_message);                               \
    const bytes dst = any_length(good_tag, sizeof good_tag)
#define MSG msg.at, msg.length
#define DST dst.at, dst.length

static void fuzz_digests(void)
{
    MESSAGE_AND_TAG;
    const P(message) message = in_pieces(msg);
    const size_t length = next_byte() * 33u + next_byte() % 33;
    uint8_t whole[MACRO(SHA256_BYTES)], pieces[sizeof whole], *one = output(length),
                                                              *other = output(length);
    P(sha256_state) state;

    P(sha256)(whole, MSG);
    P(sha256_init)(&state);
    for (size_t i = 0; i < msg.length; i++)
        P(sha256_update)(&state, msg.at + i, 1);
    P(sha256_final)(pieces, &state);
    REQUIRE(!memcmp(whole, pieces, sizeof whole));
    succeeded(P(expand_message_xmd)(one, length, MSG, DST), one, length);
    succeeded(P(expand_message_xmd_final)(other, length, &message, DST), other, length);
    REQUIRE(!memcmp(one, other, length));
}

static void fuzz_hash_to_scalar(void)
{
    MESSAGE_AND_TAG;
    const P(message) message = in_pieces(msg);
    P(scalar) *out = (void *)output(2 * sizeof *out);
    const bool whole = succeeded(P(hash_to_scalar)(out, MSG, DST), out, sizeof *out);
    const P(status) status = P(hash_to_scalar_final)(out + 1, &message, DST);

    REQUIRE(whole == succeeded(status, out + 1, sizeof *out));
    REQUIRE(!whole || P(scalar_equal)(out, out + 1));
}

enum { MOST_SHARES = 4, SECRET_BYTES = MACRO(BLS_SECRET_KEY_BYTES) };

/* 1, 2, 3 and so on, unless the input makes some 0 or equal. */
static const P(scalar) *any_ids(size_t n)
{
    P(scalar) *ids = (void *)owned(n * sizeof *ids);

    for (size_t i = 0; i < n; i++)
        P(scalar_from_u64)(ids + i, (i + 1) ^ next_byte() % 8);
    return ids;
}

/* Near n copies of a good value. */
static uint8_t *near_copies(const uint8_t *good, size_t length, size_t n)
{
    uint8_t *copies = owned(n * length);

    for (size_t i = 0; i < n; i++)
        memcpy(copies + i * length, good, length);
    return near(copies, n * length);
}

/* Whatever key is made is a valid one. */
static void fuzz_derived_keys(void)
{
    const unsigned choice = next_byte() % 4;
    const size_t n = 1 + next_byte() % MOST_SHARES;
    const bytes seed = any_length(valid.noise, MACRO(BLS_SEED_BYTES));
    const uint8_t *keys = near_copies(valid.key, SECRET_BYTES, choice == 1 ? 1 : n);
    uint8_t *out = output(SECRET_BYTES);
    P(scalar) key;
    const P(status) status = choice == 0   ? P(bls_derive_master)(out, seed.at, seed.length)
                             : choice == 1 ? P(bls_derive_child)(out, keys, next_byte())
                             : choice == 2 ? P(bls_share_key)(out, keys, n, any_ids(1))
                                           : P(bls_recover_key)(out, keys, any_ids(n), n);

    if (succeeded(status, out, SECRET_BYTES)) {
        REQUIRE(P(scalar_from_bytes)(&key, out, SECRET_BYTES) == MACRO(OK));
        REQUIRE(!P(scalar_is_zero)(&key));
    }
}

/* The trusted decoder and then the check say what the plain decoder says. */
#define TRUSTED(group, decode, encode, LENGTH)                                                     \
    static void fuzz_##group##_##decode##_trusted(void)                                            \
    {                                                                                              \
        uint8_t good[MACRO(LENGTH)];                                                               \
        P(group##_affine) plain, *out = (void *)output(sizeof *out);                               \
        P(group##_##encode)(good, &valid.group##_affine);                                          \
        const bytes in = any_length(good, sizeof good);                                            \
        P(status) status = P(group##_##decode##_trusted)(out, in.at, in.length);                   \
        if (succeeded(status, out, sizeof *out))                                                   \
            status = P(group##_check_subgroup)(out);                                               \
        REQUIRE(status == P(group##_##decode)(&plain, in.at, in.length));                          \
        REQUIRE(status != MACRO(OK) || P(group##_affine_equal)(out, &plain));                      \
    }

/* Each point of a batch fares as it does alone. */
#define BATCH(group, LENGTH)                                                                       \
    static void fuzz_##group##_decompress_batch(void)                                              \
    {                                                                                              \
        const size_t n = (next_byte() + 7u) % 14, size = MACRO(LENGTH);                            \
        uint8_t good[MACRO(LENGTH)];                                                               \
        P(group##_affine) alone, *out = (void *)output(n * sizeof *out);                           \
        P(status) first = MACRO(OK), *statuses = (void *)owned(n * sizeof *statuses);              \
        P(group##_compress)(good, &valid.group##_affine);                                          \
        const uint8_t *in = near_copies(good, size, n);                                            \
        const P(status) status = P(group##_decompress_batch)(out, statuses, in, n);                \
        for (size_t i = n; i-- > 0;) {                                                             \
            REQUIRE(statuses[i] == P(group##_decompress)(&alone, in + i * size, size));            \
            if (succeeded(statuses[i], out + i, sizeof *out))                                      \
                REQUIRE(P(group##_affine_equal)(out + i, &alone));                                 \
            else                                                                                   \
                first = statuses[i];                                                               \
        }                                                                                          \
        REQUIRE(status == first);                                                                  \
    }

#define HASHING(group, GROUP, verb, share)                                                         \
    static void fuzz_##verb##_to_##group(void)                                                     \
    {                                                                                              \
        static const uint8_t zeros[MACRO(GROUP##_UNIFORM_BYTES) / share];                          \
        MESSAGE_AND_TAG;                                                                           \
        const P(message) message = in_pieces(msg);                                                 \
        const bytes uniform = any_length(zeros, sizeof zeros);                                     \
        P(group) *out = (void *)output(3 * sizeof *out);                                           \
        const bool whole = succeeded(P(verb##_to_##group)(out, MSG, DST), out, sizeof *out);       \
        REQUIRE(whole == succeeded(P(verb##_to_##group##_final)(out + 1, &message, DST), out + 1,  \
                                   sizeof *out));                                                  \
        REQUIRE(!whole || (P(group##_equal)(out, out + 1) && is_in_##group(out)));                 \
        if (succeeded(P(verb##_to_##group##_from_uniform)(out + 2, uniform.at, uniform.length),    \
                      out + 2, sizeof *out))                                                       \
            REQUIRE(is_in_##group(out + 2));                                                       \
    }

#define POINTS(group, GROUP)                                                                       \
    DECODER(group##_affine, group##_from_xy, group##_to_xy, GROUP##_XY_BYTES)                      \
    DECODER(group##_affine, group##_decompress, group##_compress, GROUP##_COMPRESSED_BYTES)        \
    DECODER(group##_affine, group##_from_uncompressed, group##_to_uncompressed,                    \
            GROUP##_UNCOMPRESSED_BYTES)                                                            \
    TRUSTED(group, from_xy, to_xy, GROUP##_XY_BYTES)                                               \
    TRUSTED(group, decompress, compress, GROUP##_COMPRESSED_BYTES)                                 \
    TRUSTED(group, from_uncompressed, to_uncompressed, GROUP##_UNCOMPRESSED_BYTES)                 \
    BATCH(group, GROUP##_COMPRESSED_BYTES)                                                         \
    static bool is_in_##group(const P(group) * point)                                              \
    {                                                                                              \
        uint8_t xy[MACRO(GROUP##_XY_BYTES)];                                                       \
        P(group##_affine) affine;                                                                  \
        P(group##_to_affine)(&affine, point);                                                      \
        P(group##_to_xy)(xy, &affine);                                                             \
        return P(group##_from_xy)(&affine, xy, sizeof xy) == MACRO(OK);                            \
    }                                                                                              \
    static void fuzz_multiples_in_##group(void)                                                    \
    {                                                                                              \
        uint8_t good[MACRO(GROUP##_XY_BYTES)];                                                     \
        P(group) plain, blinded, *out = (void *)output(sizeof *out);                               \
        P(group##_to_xy)(good, &valid.group##_affine);                                             \
        const bytes in = any_length(good, sizeof good);                                            \
        if (succeeded(P(group##_clear_cofactor)(out, in.at, in.length), out, sizeof *out)) {       \
            P(group##_mul)(&plain, out, &valid.scalar);                                            \
            P(group##_mul_randomized)(&blinded, out, &valid.scalar,                                \
                                      near(valid.noise, MACRO(RANDOM_BYTES)));                     \
            REQUIRE(is_in_##group(out) && P(group##_equal)(&plain, &blinded));                     \
        }                                                                                          \
    }                                                                                              \
    HASHING(group, GROUP, hash, 1)                                                                 \
    HASHING(group, GROUP, encode, 2)

POINTS(g1, G1)
POINTS(g2, G2)

#define VARIANT minpk
#define KEYS g1
#define SIGNATURES g2
#define KEY_BYTES MACRO(BLS_MINPK_PUBLIC_KEY_BYTES)
#define SIGNATURE_BYTES MACRO(BLS_MINPK_SIGNATURE_BYTES)
#include "signatures.h"

#define VARIANT minsig
#define KEYS g2
#define SIGNATURES g1
#define KEY_BYTES MACRO(BLS_MINSIG_PUBLIC_KEY_BYTES)
#define SIGNATURE_BYTES MACRO(BLS_MINSIG_SIGNATURE_BYTES)
#include "signatures.h"

#ifdef PRECOMPILES
/* PRECOMPILES lists X(name, the macro of its output's size, a valid input in hex). */
#define X(name, LENGTH, hex)                                                                       \
    static void fuzz_eth_##name(void)                                                              \
    {                                                                                              \
        uint8_t good[sizeof hex / 2], *out = output(MACRO(LENGTH));                                \
        for (size_t i = 0; i < sizeof good; i++)                                                   \
            REQUIRE(sscanf(&hex[2 * i], "%2hhx", &good[i]) == 1);                                  \
        const bytes in = any_length(good, sizeof good);                                            \
        succeeded(P(eth_##name)(out, in.at, in.length), out, MACRO(LENGTH));                       \
    }
PRECOMPILES
#undef X
#endif

#define OF_GROUP(group)                                                                            \
    fuzz_##group##_from_xy, fuzz_##group##_decompress, fuzz_##group##_from_uncompressed,           \
        fuzz_##group##_from_xy_trusted, fuzz_##group##_decompress_trusted,                         \
        fuzz_##group##_from_uncompressed_trusted, fuzz_##group##_decompress_batch,                 \
        fuzz_multiples_in_##group, fuzz_hash_to_##group, fuzz_encode_to_##group

static void (*const targets[])(void) = {
    fuzz_fp_from_bytes,  fuzz_fp2_from_bytes, fuzz_fp6_from_bytes, fuzz_fp12_from_bytes,
    fuzz_gt_from_bytes,  fuzz_gt_decompress,  fuzz_scalars,        fuzz_randomized_pairing,
    fuzz_digests,        OF_GROUP(g1),        OF_GROUP(g2),        fuzz_signing_minpk,
    fuzz_signing_minsig, fuzz_lists_minpk,    fuzz_lists_minsig,   fuzz_sets_minpk,
    fuzz_sets_minsig,    fuzz_shares_minpk,   fuzz_shares_minsig,  fuzz_derived_keys,
    fuzz_exponents,      fuzz_hash_to_scalar,
#ifdef PRECOMPILES
#define X(name, LENGTH, hex) fuzz_eth_##name,
    PRECOMPILES
#endif
};

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    const uint8_t seed[32] = {7};

    (void)argc, (void)argv;
    REQUIRE(P(bls_minpk_key_gen)(valid.key, seed, sizeof seed, NULL, 0) == MACRO(OK));
    REQUIRE(P(scalar_from_bytes)(&valid.scalar, valid.key, sizeof valid.key) == MACRO(OK));
    valid.g1_affine = *P(g1_generator)();
    valid.g2_affine = *P(g2_generator)();
    P(pairing)(&valid.gt, &valid.g1_affine, &valid.g2_affine);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    open_stream(data, size);
    targets[next_byte() % (sizeof targets / sizeof *targets)]();
    close_stream();
    return 0;
}
