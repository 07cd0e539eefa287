/* The functions of blst's interface that take or make a key, for support/programs/dead_stack.c. */
#include "blst.h"

static blst_scalar key_out;
static blst_fr element_out;
static blst_p1 p1_out;
static blst_p2 p2_out;
static blst_p1_affine affine_out;

/* Lowest byte first, and below r, since the secret begins with 0. */
static blst_scalar key;

static void spread_further(void)
{
    for (size_t i = 0; i < sizeof key; i++)
        key.b[i] = secret[sizeof key - 1 - i];
}

#define EACH_FURTHER(DO)                                                                           \
    DO(keygen, &key_out, secret, sizeof secret, TEXT)                                              \
    DO(keygen_v3, &key_out, secret, sizeof secret, TEXT)                                           \
    DO(derive_child_eip2333, &key_out, &key, 7)                                                    \
    DO(scalar_from_bendian, &key_out, secret)                                                      \
    DO(bendian_from_scalar, out, &key)                                                             \
    DO(scalar_from_lendian, &key_out, key.b)                                                       \
    DO(scalar_from_be_bytes, &key_out, secret, sizeof secret)                                      \
    DO(scalar_from_le_bytes, &key_out, secret, sizeof secret)                                      \
    DO(fr_from_scalar, &element_out, &key)                                                         \
    DO(sk_check, &key)                                                                             \
    DO(sk_add_n_check, &key_out, &key, &key)                                                       \
    DO(sk_mul_n_check, &key_out, &key, &key)                                                       \
    DO(sk_inverse, &key_out, &key)                                                                 \
    DO(sk_to_pk_in_g1, &p1_out, &key)                                                              \
    DO(sk_to_pk_in_g2, &p2_out, &key)                                                              \
    DO(sign_pk_in_g1, &p2_out, blst_p2_generator(), &key)                                          \
    DO(sign_pk_in_g2, &p1_out, blst_p1_generator(), &key)                                          \
    DO(sk_to_pk2_in_g1, NULL, &affine_out, &key)                                                   \
    DO(sign_pk2_in_g2, NULL, &affine_out, blst_p1_generator(), &key)                               \
    DO(p2_unchecked_mult, &p2_out, blst_p2_generator(), key.b, 255)                                \
    DO(p1_mult, &p1_out, blst_p1_generator(), key.b, 255)                                          \
    DO(p2_mult, &p2_out, blst_p2_generator(), key.b, 255)                                          \
    DO(p1_unchecked_mult, &p1_out, blst_p1_generator(), key.b, 255)

#define CALL_FURTHER(function, ...) static void call_##function(void) { blst_##function(__VA_ARGS__); }
#define REPORT_FURTHER(function, ...) report("blst_" #function, call_##function);

EACH_FURTHER(CALL_FURTHER)
