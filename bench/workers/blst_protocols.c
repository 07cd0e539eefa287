/* blst, through its fastest calls on one thread. A list that ends after one pointer stands for an
 * array. */
#include <blst.h>
#include <stdlib.h>
#include <string.h>

#include "contest.h"
#include "protocols.h"

enum { SCALAR_BITS = 255, SHORT_BITS = 64, TABLE_BITS = 8 };

static blst_fr fr[TERMS], roots[FFT_SIZE / 2], transformed[FFT_SIZE], fr_result;
static blst_scalar scalars[TERMS];
static blst_fp elements[REPEATS], squares[CASES], fp_result;
static blst_p1 g1[TERMS], g1_result;
static blst_p2 g2[CASES], g2_result;
static blst_p1_affine terms[TERMS], decoded[KEYS], g1_affine_result, *tables;
static blst_p2_affine signatures[SETS], aggregate, g2_affine_result;
static const blst_p1_affine *keys[SIGNERS], *const term_list[] = {terms, NULL};
static uint8_t messages[SETS + 1][MESSAGE_BYTES];
static uint8_t key_bytes[KEYS][KEY_BYTES], signature_bytes[SETS][SIGNATURE_BYTES];
static uint8_t long_message[LONG_MESSAGE_BYTES], written[SIGNATURE_BYTES], count;
static void (*finish_digest)(void);
static blst_pairing *context;
static limb_t *scratch;

static void require(bool succeeded)
{
    if (!succeeded)
        fail("valid inputs were refused");
}

static void *allocated(size_t size)
{
    void *const memory = malloc(size);

    if (memory == NULL)
        fail("there is no memory for the scratch space");
    return memory;
}

static void derive_terms(const uint8_t *seed)
{
    blst_scalar_from_bendian(scalars, seed);
    blst_fr_from_scalar(fr, scalars);
    g1[0] = *blst_p1_generator();
    for (size_t i = 1; i < TERMS; i++) {
        blst_fr_sqr(&fr[i], &fr[i - 1]);
        blst_fr_add(&fr[i], &fr[i], fr);
        blst_scalar_from_fr(&scalars[i], &fr[i]);
        blst_p1_double(&g1[i], &g1[i - 1]);
        blst_p1_add_or_double(&g1[i], &g1[i], g1);
    }
    blst_p1s_to_affine(terms, (const blst_p1 *const[]){g1, NULL}, TERMS);
    for (size_t k = 0; k < CASES; k++) {
        blst_p2_double(&g2[k], k ? &g2[k - 1] : blst_p2_generator());
        blst_p2_add_or_double(&g2[k], &g2[k], blst_p2_generator());
    }
}

static void sign(blst_p2 *out, const blst_scalar *secret, const uint8_t *message)
{
    blst_hash_to_g2(out, message, MESSAGE_BYTES, TAG, NULL, 0);
    blst_sign_pk_in_g1(out, out, secret);
}

static void derive_signatures(void)
{
    blst_fr secret = {{0}}, one, sum = {{0}};
    blst_scalar plain;

    blst_fr_from_uint64(&one, (const uint64_t[4]){1});
    for (size_t i = 0; i < SIGNERS; i++) {
        blst_fr_add(&secret, &secret, &secret);
        blst_fr_add(&secret, &secret, &one);
        blst_fr_add(&sum, &sum, &secret);
        keys[i] = &terms[i];
        if (i < SETS) {
            blst_scalar_from_fr(&plain, &secret);
            sign(&g2_result, &plain, messages[i]);
            blst_p2_to_affine(&signatures[i], &g2_result);
            blst_p2_affine_compress(signature_bytes[i], &signatures[i]);
        }
    }
    blst_scalar_from_fr(&plain, &sum);
    sign(&g2_result, &plain, messages[0]);
    blst_p2_to_affine(&aggregate, &g2_result);
}

/* The powers of 7^((r - 1) / FFT_SIZE). */
static void derive_roots(void)
{
    blst_fr seven, root, exponent;
    blst_scalar bits;

    blst_fr_from_uint64(&seven, (const uint64_t[4]){7});
    blst_fr_from_uint64(roots, (const uint64_t[4]){1});
    blst_fr_cneg(&exponent, roots, true);
    blst_scalar_from_fr(&bits, &exponent);
    root = roots[0];
    for (int bit = SCALAR_BITS; bit-- > __builtin_ctz(FFT_SIZE);) {
        blst_fr_sqr(&root, &root);
        if (bits.b[bit / 8] >> bit % 8 & 1)
            blst_fr_mul(&root, &root, &seven);
    }
    for (size_t i = 1; i < FFT_SIZE / 2; i++)
        blst_fr_mul(&roots[i], &roots[i - 1], &root);
}

void entrant_derive(const uint8_t *seed)
{
    derive_terms(seed);
    for (size_t i = 0; i <= SETS; i++)
        blst_bendian_from_scalar(messages[i], &scalars[i]);
    for (size_t i = 0; i < KEYS; i++)
        blst_p1_affine_compress(key_bytes[i], &terms[i]);
    for (size_t i = 0; i < REPEATS; i++)
        elements[i] = terms[i].x;
    for (size_t k = 0; k < CASES; k++)
        blst_fp_sqr(&squares[k], &elements[k]);
    tables = allocated(blst_p1s_mult_wbits_precompute_sizeof(TABLE_BITS, FIXED_BASES));
    blst_p1s_mult_wbits_precompute(tables, TABLE_BITS, term_list, FIXED_BASES);
    for (size_t i = 0; i < LONG_MESSAGE_BYTES; i++)
        long_message[i] = messages[0][i % MESSAGE_BYTES];
    derive_signatures();
    derive_roots();
    context = allocated(blst_pairing_sizeof());
    scratch = allocated(blst_p1s_mult_pippenger_scratch_sizeof(TERMS) +
                        blst_p1s_mult_wbits_scratch_sizeof(FIXED_BASES));
}

/* Each result is an operand of the next call. */
#define CHAIN(work, result, operands, ...)                                                         \
    void run_##work(size_t k)                                                                      \
    {                                                                                              \
        result = operands[k];                                                                      \
        for (size_t i = 0; i < REPEATS; i++)                                                       \
            blst_##work(&result, __VA_ARGS__);                                                     \
    }

CHAIN(fr_mul, fr_result, fr, &fr_result, &fr[i])
CHAIN(fr_sqr, fr_result, fr, &fr_result)
CHAIN(fr_add, fr_result, fr, &fr_result, &fr[i])
CHAIN(fr_sub, fr_result, fr, &fr_result, &fr[i])
CHAIN(fp_mul, fp_result, elements, &fp_result, &elements[i])
CHAIN(fp_sqr, fp_result, elements, &fp_result)
CHAIN(fp_add, fp_result, elements, &fp_result, &elements[i])
CHAIN(fp_sub, fp_result, elements, &fp_result, &elements[i])

void run_fr_inv(size_t k)
{
    blst_fr_inverse(&fr_result, &fr[k]);
}

void run_fp_inv(size_t k)
{
    blst_fp_inverse(&fp_result, &elements[k]);
}

void run_fp_sqrt(size_t k)
{
    require(blst_fp_sqrt(&fp_result, &squares[k]));
    blst_fp_sqr(&fp_result, &fp_result);
}

void run_sha256(size_t k)
{
    long_message[0] = (uint8_t)k;
    blst_sha256(written, long_message, sizeof long_message);
    finish_digest = NULL;
}

static void write_scalar(uint8_t *out, const blst_fr *value)
{
    blst_scalar plain;

    blst_scalar_from_fr(&plain, value);
    blst_bendian_from_scalar(out, &plain);
}

static void digest_transform(void)
{
    static uint8_t bytes[FFT_SIZE][SCALAR_BYTES];

    for (size_t i = 0; i < FFT_SIZE; i++)
        write_scalar(bytes[i], &transformed[i]);
    blst_sha256(written, *bytes, sizeof bytes);
}

/* Cooley and Tukey's transform of radix 2, with a table of the roots. */
static void transform(blst_fr *out, const blst_fr *in, size_t stride)
{
    const size_t half = FFT_SIZE / 2 / stride;

    if (half == 0) {
        *out = *in;
        return;
    }
    transform(out, in, 2 * stride);
    transform(out + half, in + stride, 2 * stride);
    for (size_t i = 0; i < half; i++) {
        blst_fr product;

        blst_fr_mul(&product, &out[half + i], &roots[i * stride]);
        blst_fr_sub(&out[half + i], &out[i], &product);
        blst_fr_add(&out[i], &out[i], &product);
    }
}

void run_fft(size_t k)
{
    transform(transformed, &fr[k], 1);
    finish_digest = digest_transform;
}

void run_g1_trusted(size_t k)
{
    require(blst_p1_uncompress(&g1_affine_result, key_bytes[k]) == BLST_SUCCESS);
}

void run_g2_trusted(size_t k)
{
    require(blst_p2_uncompress(&g2_affine_result, signature_bytes[k]) == BLST_SUCCESS);
}

void run_g1_decompress(size_t k)
{
    run_g1_trusted(k);
    require(blst_p1_affine_in_g1(&g1_affine_result));
}

void run_g2_decompress(size_t k)
{
    run_g2_trusted(k);
    require(blst_p2_affine_in_g2(&g2_affine_result));
}

static void digest_keys(void)
{
    static uint8_t bytes[KEYS][2 * KEY_BYTES];

    for (size_t i = 0; i < KEYS; i++)
        blst_p1_affine_serialize(bytes[i], &decoded[i]);
    blst_sha256(written, *bytes, sizeof bytes);
}

void run_decode_keys(size_t k)
{
    (void)k;
    for (size_t i = 0; i < KEYS; i++)
        require(blst_p1_uncompress(&decoded[i], key_bytes[i]) == BLST_SUCCESS &&
                blst_p1_affine_in_g1(&decoded[i]));
    finish_digest = digest_keys;
}

void run_g1_compress(size_t k)
{
    for (size_t i = 0; i < REPEATS; i++)
        blst_p1_affine_compress(written, &terms[k + i]);
}

void run_g1_to_affine(size_t k)
{
    blst_p1_to_affine(&g1_affine_result, &g1[k + 1]);
}

void run_g1_is_identity(size_t k)
{
    uint8_t found = 0;

    for (size_t i = 0; i < REPEATS; i++)
        found += blst_p1_is_inf(&g1[k + i % CASES]);
    count = found;
}

void run_hash_to_g1(size_t k)
{
    blst_hash_to_g1(&g1_result, messages[k], MESSAGE_BYTES, TAG, NULL, 0);
}

void run_hash_to_g2(size_t k)
{
    blst_hash_to_g2(&g2_result, messages[k], MESSAGE_BYTES, TAG, NULL, 0);
}

void run_sign(size_t k)
{
    blst_scalar secret;

    blst_scalar_from_bendian(&secret, messages[k]);
    require(blst_sk_check(&secret));
    sign(&g2_result, &secret, messages[k + 1]);
    blst_p2_compress(written, &g2_result);
}

/* core_verify checks both subgroups. */
void run_verify(size_t k)
{
    run_g1_trusted(k);
    run_g2_trusted(k);
    count = blst_core_verify_pk_in_g1(&g1_affine_result, &g2_affine_result, true,
                                      messages[k + k % 2], MESSAGE_BYTES, TAG, NULL,
                                      0) == BLST_SUCCESS;
}

static void conclude(void)
{
    blst_pairing_commit(context);
    count = blst_pairing_finalverify(context, NULL);
}

/* Neither this nor the batch checks a subgroup. */
void run_verify_aggregate(size_t k)
{
    run_g1_sum(k);
    blst_p1_to_affine(&g1_affine_result, &g1_result);
    blst_pairing_init(context, true, TAG);
    require(blst_pairing_chk_n_aggr_pk_in_g1(context, &g1_affine_result, false, &aggregate, false,
                                             messages[k % 2], MESSAGE_BYTES, NULL,
                                             0) == BLST_SUCCESS);
    conclude();
}

void run_verify_batch(size_t k)
{
    blst_pairing_init(context, true, TAG);
    for (size_t i = 0; i < SETS; i++)
        require(blst_pairing_chk_n_mul_n_aggr_pk_in_g1(
                    context, keys[i], false, &signatures[i], false, scalars[k + i].b, SHORT_BITS,
                    messages[i + k % 2], MESSAGE_BYTES, NULL, 0) == BLST_SUCCESS);
    conclude();
}

void run_g1_mul(size_t k)
{
    blst_p1_mult(&g1_result, &g1[k + 1], scalars[k].b, SCALAR_BITS);
}

void run_g2_mul(size_t k)
{
    blst_p2_mult(&g2_result, &g2[k], scalars[k].b, SCALAR_BITS);
}

void run_g1_mul_short(size_t k)
{
    blst_p1_mult(&g1_result, &g1[k + 1], scalars[k].b, SHORT_BITS);
}

void run_g2_mul_short(size_t k)
{
    blst_p2_mult(&g2_result, &g2[k], scalars[k].b, SHORT_BITS);
}

void run_g1_sum(size_t k)
{
    (void)k;
    blst_p1s_add(&g1_result, keys, SIGNERS);
}

static void sum_multiples(size_t first, size_t n)
{
    const byte *const factors[] = {scalars[first].b, NULL};

    blst_p1s_mult_pippenger(&g1_result, term_list, n, factors, SCALAR_BITS, scratch);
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
    const byte *const factors[] = {scalars[FIXED_BASES * k].b, NULL};

    blst_p1s_mult_wbits(&g1_result, tables, TABLE_BITS, FIXED_BASES, factors, SCALAR_BITS, scratch);
}

void write_fr(uint8_t *out)
{
    write_scalar(out, &fr_result);
}

void write_fp(uint8_t *out)
{
    blst_bendian_from_fp(out, &fp_result);
}

void write_digest(uint8_t *out)
{
    if (finish_digest != NULL)
        finish_digest();
    memcpy(out, written, 32);
}

void write_g1(uint8_t *out)
{
    blst_p1_compress(out, &g1_result);
}

void write_g2(uint8_t *out)
{
    blst_p2_compress(out, &g2_result);
}

void write_g1_affine(uint8_t *out)
{
    blst_p1_affine_compress(out, &g1_affine_result);
}

void write_g2_affine(uint8_t *out)
{
    blst_p2_affine_compress(out, &g2_affine_result);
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
