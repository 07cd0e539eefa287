/* What a library supplies, beside entrant_start, to enter the race of protocols on BLS12-381.
 *
 * From one seed, every library derives the same terms. Scalar 0 is the seed, and each next one is
 * the square of the last plus the seed. Point 0 is the generator, and each next one is twice the
 * last plus the generator. The first points of G1 are also the keys, and message i is scalar i. */
#ifndef PROTOCOLS_H
#define PROTOCOLS_H

#include "entrant.h"

#define TERMS 65536
#define KEYS 1024
#define SIGNERS 512
#define SETS 64
#define FIXED_BASES 64
#define FFT_SIZE 8192
#define LONG_MESSAGE_BYTES (128 << 10)
/* A call that takes nanoseconds is made this many times in a row. */
#define REPEATS 1000

#define SCALAR_BYTES 32
#define MESSAGE_BYTES 32
#define KEY_BYTES FP_BYTES
#define SIGNATURE_BYTES (2 * FP_BYTES)

#define TAG_TEXT "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_"
#define TAG (const uint8_t *)TAG_TEXT, sizeof TAG_TEXT - 1

/* Each work, and the kind of its result. contests.py says what they are. */
#define WORKS(X)                                                                                   \
    X(fr_mul, fr) X(fr_sqr, fr) X(fr_add, fr) X(fr_sub, fr) X(fr_inv, fr)                          \
    X(fp_mul, fp) X(fp_sqr, fp) X(fp_add, fp) X(fp_sub, fp) X(fp_inv, fp) X(fp_sqrt, fp)           \
    X(sha256, digest) X(fft, digest)                                                               \
    X(g1_decompress, g1_affine) X(g2_decompress, g2_affine)                                        \
    X(g1_trusted, g1_affine) X(g2_trusted, g2_affine) X(decode_keys, digest)                       \
    X(g1_compress, key) X(g1_to_affine, g1_affine) X(g1_is_identity, count)                        \
    X(hash_to_g1, g1) X(hash_to_g2, g2)                                                            \
    X(sign, signature) X(verify, count) X(verify_aggregate, count) X(verify_batch, count)          \
    X(g1_mul, g1) X(g2_mul, g2) X(g1_mul_short, g1) X(g2_mul_short, g2) X(g1_sum, g1)              \
    X(g1_msm_64, g1) X(g1_msm_4096, g1) X(g1_msm, g1) X(g1_msm_fixed, g1)

/* Derive the terms from a big-endian seed below r, and sign with the first keys. */
void entrant_derive(const uint8_t *seed);

/* A verification of case k is given another message if k is odd, and counts 1 if it passes. */
#define DECLARE(work, result) void run_##work(size_t k);
WORKS(DECLARE)
#undef DECLARE

/* The last result of each kind. Numbers are big-endian, and points are compressed. A digest is the
 * SHA-256 of the long message, or of a whole list of results. */
void write_fr(uint8_t *out);
void write_fp(uint8_t *out);
void write_digest(uint8_t *out);
void write_g1(uint8_t *out);
void write_g2(uint8_t *out);
void write_g1_affine(uint8_t *out);
void write_g2_affine(uint8_t *out);
void write_key(uint8_t *out);
void write_signature(uint8_t *out);
void write_count(uint8_t *out);

#endif
