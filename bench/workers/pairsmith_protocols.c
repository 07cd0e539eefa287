/* A generated package with the feature bls. */
#include <stdlib.h>
#include <string.h>

#include "contest.h"
#include "pairsmith.h"
#include "protocols.h"

static P(scalar) scalars[TERMS], short_scalars[CASES], transformed[FFT_SIZE], fr_result;
static P(fp) elements[REPEATS], squares[CASES], fp_result;
static P(g1) g1[TERMS], g1_result;
static P(g2) g2[CASES], g2_result;
static P(g1_affine) terms[TERMS], decoded[KEYS], g1_affine_result;
static P(g2_affine) signatures[SETS], aggregate, g2_affine_result;
static P(g1_table) tables[FIXED_BASES];
static const P(g1_table) *bases[FIXED_BASES];
static const P(g1_affine) *keys[SIGNERS];
static const P(g2_affine) *signature_list[SETS];
static uint8_t secrets[SIGNERS][SCALAR_BYTES], messages[SETS + 1][MESSAGE_BYTES];
static uint8_t key_bytes[KEYS][KEY_BYTES], signature_bytes[SETS][SIGNATURE_BYTES];
static uint8_t long_message[LONG_MESSAGE_BYTES], written[SIGNATURE_BYTES], count;
static size_t lengths[SETS];
static void (*finish_digest)(void);
static void *scratch;

static void require(P(status) status)
{
    if (status != 0)
        fail("valid inputs were refused");
}

static void derive_terms(const uint8_t *seed)
{
    P(g2) generator;

    require(P(scalar_from_bytes)(scalars, seed, SCALAR_BYTES));
    P(g1_from_affine)(g1, P(g1_generator)());
    for (size_t i = 1; i < TERMS; i++) {
        P(scalar_sqr)(&scalars[i], &scalars[i - 1]);
        P(scalar_add)(&scalars[i], &scalars[i], scalars);
        P(g1_double)(&g1[i], &g1[i - 1]);
        P(g1_add)(&g1[i], &g1[i], g1);
    }
    P(g1_to_affine_batch)(terms, g1, TERMS);
    P(g2_from_affine)(&generator, P(g2_generator)());
    for (size_t k = 0; k < CASES; k++) {
        P(g2_double)(&g2[k], k ? &g2[k - 1] : &generator);
        P(g2_add)(&g2[k], &g2[k], &generator);
    }
}

static void derive_signatures(void)
{
    P(scalar) secret = {{0}}, one, sum = {{0}};

    P(scalar_from_u64)(&one, 1);
    for (size_t i = 0; i < SIGNERS; i++) {
        P(scalar_add)(&secret, &secret, &secret);
        P(scalar_add)(&secret, &secret, &one);
        P(scalar_add)(&sum, &sum, &secret);
        P(scalar_to_bytes)(secrets[i], &secret);
        keys[i] = &terms[i];
    }
    for (size_t i = 0; i < SETS; i++) {
        require(P(bls_minpk_sign)(signature_bytes[i], secrets[i], messages[i], MESSAGE_BYTES, TAG));
        require(P(g2_decompress)(&signatures[i], signature_bytes[i], SIGNATURE_BYTES));
        signature_list[i] = &signatures[i];
        lengths[i] = MESSAGE_BYTES;
    }
    require(P(hash_to_g2)(&g2_result, messages[0], MESSAGE_BYTES, TAG));
    P(g2_mul)(&g2_result, &g2_result, &sum);
    P(g2_to_affine)(&aggregate, &g2_result);
}

void entrant_derive(const uint8_t *seed)
{
    derive_terms(seed);
    for (size_t i = 0; i <= SETS; i++)
        P(scalar_to_bytes)(messages[i], &scalars[i]);
    for (size_t i = 0; i < KEYS; i++)
        P(g1_compress)(key_bytes[i], &terms[i]);
    for (size_t i = 0; i < REPEATS; i++)
        elements[i] = terms[i].x;
    for (size_t k = 0; k < CASES; k++) {
        P(fp_sqr)(&squares[k], &elements[k]);
        P(scalar_reduce)(&short_scalars[k], messages[k] + MESSAGE_BYTES - 8, 8);
    }
    for (size_t i = 0; i < FIXED_BASES; i++) {
        P(g1_table_init)(&tables[i], &terms[i]);
        bases[i] = &tables[i];
    }
    for (size_t i = 0; i < LONG_MESSAGE_BYTES; i++)
        long_message[i] = messages[0][i % MESSAGE_BYTES];
    derive_signatures();
    scratch = malloc(P(g1_msm_scratch_bytes)(TERMS));
    if (scratch == NULL)
        fail("there is no memory for the scratch space");
}

/* Each result is an operand of the next call. */
#define CHAIN(work, function, result, operands, ...)                                               \
    void run_##work(size_t k)                                                                      \
    {                                                                                              \
        result = operands[k];                                                                      \
        for (size_t i = 0; i < REPEATS; i++)                                                       \
            P(function)(&result, __VA_ARGS__);                                                     \
    }

CHAIN(fr_mul, scalar_mul, fr_result, scalars, &fr_result, &scalars[i])
CHAIN(fr_sqr, scalar_sqr, fr_result, scalars, &fr_result)
CHAIN(fr_add, scalar_add, fr_result, scalars, &fr_result, &scalars[i])
CHAIN(fr_sub, scalar_sub, fr_result, scalars, &fr_result, &scalars[i])
CHAIN(fp_mul, fp_mul, fp_result, elements, &fp_result, &elements[i])
CHAIN(fp_sqr, fp_sqr, fp_result, elements, &fp_result)
CHAIN(fp_add, fp_add, fp_result, elements, &fp_result, &elements[i])
CHAIN(fp_sub, fp_sub, fp_result, elements, &fp_result, &elements[i])

void run_fr_inv(size_t k)
{
    P(scalar_inv)(&fr_result, &scalars[k]);
}

void run_fp_inv(size_t k)
{
    P(fp_inv)(&fp_result, &elements[k]);
}

/* The libraries choose different roots, so the result is squared again. */
void run_fp_sqrt(size_t k)
{
    require(P(fp_sqrt)(&fp_result, &squares[k]));
    P(fp_sqr)(&fp_result, &fp_result);
}

void run_sha256(size_t k)
{
    long_message[0] = (uint8_t)k;
    P(sha256)(written, long_message, sizeof long_message);
    finish_digest = NULL;
}

static void digest_transform(void)
{
    static uint8_t bytes[FFT_SIZE][SCALAR_BYTES];

    for (size_t i = 0; i < FFT_SIZE; i++)
        P(scalar_to_bytes)(bytes[i], &transformed[i]);
    P(sha256)(written, *bytes, sizeof bytes);
}

void run_fft(size_t k)
{
    require(P(scalar_fft)(transformed, &scalars[k], FFT_SIZE));
    finish_digest = digest_transform;
}

void run_g1_decompress(size_t k)
{
    require(P(g1_decompress)(&g1_affine_result, key_bytes[k], KEY_BYTES));
}

void run_g2_decompress(size_t k)
{
    require(P(g2_decompress)(&g2_affine_result, signature_bytes[k], SIGNATURE_BYTES));
}

void run_g1_trusted(size_t k)
{
    require(P(g1_decompress_trusted)(&g1_affine_result, key_bytes[k], KEY_BYTES));
}

void run_g2_trusted(size_t k)
{
    require(P(g2_decompress_trusted)(&g2_affine_result, signature_bytes[k], SIGNATURE_BYTES));
}

static void digest_keys(void)
{
    static uint8_t bytes[KEYS][2 * KEY_BYTES];

    for (size_t i = 0; i < KEYS; i++)
        P(g1_to_uncompressed)(bytes[i], &decoded[i]);
    P(sha256)(written, *bytes, sizeof bytes);
}

void run_decode_keys(size_t k)
{
    (void)k;
    require(P(g1_decompress_batch)(decoded, NULL, *key_bytes, KEYS));
    finish_digest = digest_keys;
}

void run_g1_compress(size_t k)
{
    for (size_t i = 0; i < REPEATS; i++)
        P(g1_compress)(written, &terms[k + i]);
}

void run_g1_to_affine(size_t k)
{
    P(g1_to_affine)(&g1_affine_result, &g1[k + 1]);
}

void run_g1_is_identity(size_t k)
{
    uint8_t found = 0;

    for (size_t i = 0; i < REPEATS; i++)
        found += P(g1_is_identity)(&g1[k + i % CASES]);
    count = found;
}

void run_hash_to_g1(size_t k)
{
    require(P(hash_to_g1)(&g1_result, messages[k], MESSAGE_BYTES, TAG));
}

void run_hash_to_g2(size_t k)
{
    require(P(hash_to_g2)(&g2_result, messages[k], MESSAGE_BYTES, TAG));
}

void run_sign(size_t k)
{
    require(P(bls_minpk_sign)(written, messages[k], messages[k + 1], MESSAGE_BYTES, TAG));
}

void run_verify(size_t k)
{
    const uint8_t *const message = messages[k + k % 2];

    count = P(bls_minpk_verify)(key_bytes[k], signature_bytes[k], message, MESSAGE_BYTES, TAG) == 0;
}

void run_verify_aggregate(size_t k)
{
    count = P(bls_minpk_fast_aggregate_verify_points)(keys, SIGNERS, &aggregate, messages[k % 2],
                                                      MESSAGE_BYTES, TAG) == 0;
}

void run_verify_batch(size_t k)
{
    count = P(bls_minpk_batch_verify_points)(keys, SETS, signature_list, messages[k % 2], lengths,
                                             TAG, messages[k]) == 0;
}

void run_g1_mul(size_t k)
{
    P(g1_mul)(&g1_result, &g1[k + 1], &scalars[k]);
}

void run_g2_mul(size_t k)
{
    P(g2_mul)(&g2_result, &g2[k], &scalars[k]);
}

void run_g1_mul_short(size_t k)
{
    P(g1_mul_vartime)(&g1_result, &g1[k + 1], &short_scalars[k]);
}

void run_g2_mul_short(size_t k)
{
    P(g2_mul_vartime)(&g2_result, &g2[k], &short_scalars[k]);
}

void run_g1_sum(size_t k)
{
    (void)k;
    P(g1_sum_vartime)(&g1_result, keys, SIGNERS);
}

static void sum_multiples(size_t first, size_t n)
{
    P(g1_msm_vartime)(&g1_result, terms, &scalars[first], n, scratch, P(g1_msm_scratch_bytes)(n));
}

void run_g1_msm_64(size_t k)
{
    sum_multiples(64 * k, 64);
}

void run_g1_msm_4096(size_t k)
{
    sum_multiples(k, 4096);
}

void run_g1_msm(size_t k)
{
    (void)k;
    sum_multiples(0, TERMS);
}

void run_g1_msm_fixed(size_t k)
{
    P(g1_msm_tables_vartime)(&g1_result, bases, &scalars[FIXED_BASES * k], FIXED_BASES, scratch,
                             P(g1_msm_scratch_bytes)(FIXED_BASES));
}

void write_fr(uint8_t *out)
{
    P(scalar_to_bytes)(out, &fr_result);
}

void write_fp(uint8_t *out)
{
    P(fp_to_bytes)(out, &fp_result);
}

void write_digest(uint8_t *out)
{
    if (finish_digest != NULL)
        finish_digest();
    memcpy(out, written, 32);
}

void write_g1(uint8_t *out)
{
    P(g1_to_affine)(&g1_affine_result, &g1_result);
    write_g1_affine(out);
}

void write_g2(uint8_t *out)
{
    P(g2_to_affine)(&g2_affine_result, &g2_result);
    write_g2_affine(out);
}

void write_g1_affine(uint8_t *out)
{
    P(g1_compress)(out, &g1_affine_result);
}

void write_g2_affine(uint8_t *out)
{
    P(g2_compress)(out, &g2_affine_result);
}

void write_key(uint8_t *out)
{
    memcpy(out, written, KEY_BYTES);
}

void write_signature(uint8_t *out)
{
    memcpy(out, written, SIGNATURE_BYTES);
}

void write_count(uint8_t *out)
{
    *out = count;
}
