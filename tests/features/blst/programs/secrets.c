/* Calls functions on secrets that valgrind takes for undefined. For each call, this prints the name
 * and how many times a branch or an address depended on a secret. */
#include <blst.h>
#include <stdio.h>
#include <valgrind/memcheck.h>

static struct {
    byte bytes[64];
    uint32_t words[12];
    uint64_t limbs[6];
    bool flag;
    blst_scalar scalar[2];
    blst_fr fr[2];
    blst_fp fp[2];
    blst_fp2 fp2[2];
    blst_fp12 fp12[2];
    blst_p1 p1[2];
    blst_p2 p2[2];
    blst_p1_affine p1_affine;
    blst_p2_affine p2_affine;
} secret, out;

static const byte PUBLIC[] = "public bytes";

#define CALL(function, ...)                                                                        \
    do {                                                                                           \
        const unsigned before = VALGRIND_COUNT_ERRORS;                                             \
                                                                                                   \
        out = secret;                                                                              \
        function(__VA_ARGS__);                                                                     \
        printf("%s:%u\n", #function, VALGRIND_COUNT_ERRORS - before);                              \
    } while (0)

static void prepare_secrets(void)
{
    for (size_t i = 0; i < 2; i++) {
        blst_sha256(secret.bytes + 32 * i, PUBLIC, i);
        blst_keygen(&secret.scalar[i], secret.bytes, 32 + i, NULL, 0);
        blst_fr_from_scalar(&secret.fr[i], &secret.scalar[i]);
        blst_hash_to_g1(&secret.p1[i], PUBLIC, i, NULL, 0, NULL, 0);
        blst_hash_to_g2(&secret.p2[i], PUBLIC, i, NULL, 0, NULL, 0);
        blst_p1_to_affine(&secret.p1_affine, &secret.p1[i]);
        blst_p2_to_affine(&secret.p2_affine, &secret.p2[i]);
        blst_miller_loop(&secret.fp12[i], &secret.p2_affine, &secret.p1_affine);
        secret.fp[i] = secret.p1[i].x;
        secret.fp2[i] = secret.p2[i].x;
    }
    VALGRIND_MAKE_MEM_UNDEFINED(&secret, sizeof secret);
}

static void call_on_keys(void)
{
    const blst_scalar *const a = &secret.scalar[0], *const b = &secret.scalar[1];

    CALL(blst_scalar_from_uint32, out.scalar, secret.words);
    CALL(blst_uint32_from_scalar, out.words, a);
    CALL(blst_scalar_from_uint64, out.scalar, secret.limbs);
    CALL(blst_uint64_from_scalar, out.limbs, a);
    CALL(blst_scalar_from_bendian, out.scalar, secret.bytes);
    CALL(blst_bendian_from_scalar, out.bytes, a);
    CALL(blst_scalar_from_lendian, out.scalar, secret.bytes);
    CALL(blst_lendian_from_scalar, out.bytes, a);
    CALL(blst_scalar_from_le_bytes, out.scalar, secret.bytes, 48);
    CALL(blst_scalar_from_be_bytes, out.scalar, secret.bytes, 48);
    CALL(blst_scalar_fr_check, a);
    CALL(blst_sk_check, a);
    CALL(blst_sk_add_n_check, out.scalar, a, b);
    CALL(blst_sk_sub_n_check, out.scalar, a, b);
    CALL(blst_sk_mul_n_check, out.scalar, a, b);
    CALL(blst_sk_inverse, out.scalar, a);
    CALL(blst_keygen, out.scalar, secret.bytes, 32, PUBLIC, sizeof PUBLIC);
    CALL(blst_keygen_v3, out.scalar, secret.bytes, 32, PUBLIC, sizeof PUBLIC);
    CALL(blst_keygen_v4_5, out.scalar, secret.bytes, 32, PUBLIC, sizeof PUBLIC, NULL, 0);
    CALL(blst_keygen_v5, out.scalar, secret.bytes, 32, PUBLIC, sizeof PUBLIC, NULL, 0);
    CALL(blst_derive_master_eip2333, out.scalar, secret.bytes, 32);
    CALL(blst_derive_child_eip2333, out.scalar, a, 7);
    CALL(blst_sha256, out.bytes, secret.bytes, 64);
}

/* The functions that Fr, Fp and Fp2 share. */
#define CALL_IN_FIELD(field)                                                                       \
    do {                                                                                           \
        CALL(blst_##field##_add, out.field, &secret.field[0], &secret.field[1]);                   \
        CALL(blst_##field##_sub, out.field, &secret.field[0], &secret.field[1]);                   \
        CALL(blst_##field##_mul, out.field, &secret.field[0], &secret.field[1]);                   \
        CALL(blst_##field##_sqr, out.field, secret.field);                                         \
        CALL(blst_##field##_mul_by_3, out.field, secret.field);                                    \
        CALL(blst_##field##_lshift, out.field, secret.field, 5);                                   \
        CALL(blst_##field##_cneg, out.field, secret.field, secret.flag);                           \
        CALL(blst_##field##_inverse, out.field, secret.field);                                     \
        CALL(blst_##field##_eucl_inverse, out.field, secret.field);                                \
    } while (0)

static void call_in_fr(void)
{
    CALL_IN_FIELD(fr);
    CALL(blst_fr_rshift, out.fr, secret.fr, 5);
    CALL(blst_fr_ct_bfly, &out.fr[0], &out.fr[1], secret.fr);
    CALL(blst_fr_gs_bfly, &out.fr[0], &out.fr[1], secret.fr);
    CALL(blst_fr_pentaroot, out.fr, secret.fr);
    CALL(blst_fr_pentapow, out.fr, secret.fr);
    CALL(blst_fr_to, out.fr, secret.fr);
    CALL(blst_fr_from, out.fr, secret.fr);
    CALL(blst_fr_from_uint64, out.fr, secret.limbs);
    CALL(blst_uint64_from_fr, out.limbs, secret.fr);
    CALL(blst_fr_from_scalar, out.fr, secret.scalar);
    CALL(blst_scalar_from_fr, out.scalar, secret.fr);
}

static void call_in_fp(void)
{
    CALL_IN_FIELD(fp);
    CALL(blst_fp_mul_by_8, out.fp, secret.fp);
    CALL(blst_fp_sqrt, out.fp, secret.fp);
    CALL(blst_fp_is_square, secret.fp);
    CALL(blst_fp_to, out.fp, secret.fp);
    CALL(blst_fp_from, out.fp, secret.fp);
    CALL(blst_fp_from_uint32, out.fp, secret.words);
    CALL(blst_uint32_from_fp, out.words, secret.fp);
    CALL(blst_fp_from_uint64, out.fp, secret.limbs);
    CALL(blst_uint64_from_fp, out.limbs, secret.fp);
    CALL(blst_fp_from_bendian, out.fp, secret.bytes);
    CALL(blst_bendian_from_fp, out.bytes, secret.fp);
    CALL(blst_fp_from_lendian, out.fp, secret.bytes);
    CALL(blst_lendian_from_fp, out.bytes, secret.fp);
    CALL(blst_fp_from_le_bytes, out.fp, secret.bytes, 64);
    CALL(blst_fp_from_be_bytes, out.fp, secret.bytes, 64);
}

static void call_in_extensions(void)
{
    CALL_IN_FIELD(fp2);
    CALL(blst_fp2_mul_by_8, out.fp2, secret.fp2);
    CALL(blst_fp2_sqrt, out.fp2, secret.fp2);
    CALL(blst_fp2_is_square, secret.fp2);
    CALL(blst_fp12_mul, out.fp12, &secret.fp12[0], &secret.fp12[1]);
    CALL(blst_fp12_mul_by_xy00z0, out.fp12, &secret.fp12[0], secret.fp12[1].fp6);
    CALL(blst_fp12_sqr, out.fp12, secret.fp12);
    CALL(blst_fp12_cyclotomic_sqr, out.fp12, secret.fp12);
    CALL(blst_fp12_conjugate, out.fp12);
    CALL(blst_fp12_inverse, out.fp12, secret.fp12);
    CALL(blst_fp12_frobenius_map, out.fp12, secret.fp12, 1);
    CALL(blst_fp12_is_equal, &secret.fp12[0], &secret.fp12[1]);
    CALL(blst_fp12_is_one, secret.fp12);
}

/* `p` is p1 or p2, `g` is its group, and `other` is the other group. */
#define CALL_IN_GROUP(p, g, other)                                                                 \
    do {                                                                                           \
        byte bytes[192];                                                                           \
                                                                                                   \
        CALL(blst_##p##_add, out.p, &secret.p[0], &secret.p[1]);                                   \
        CALL(blst_##p##_add_or_double, out.p, &secret.p[0], &secret.p[1]);                         \
        CALL(blst_##p##_add_affine, out.p, secret.p, &secret.p##_affine);                          \
        CALL(blst_##p##_add_or_double_affine, out.p, secret.p, &secret.p##_affine);                \
        CALL(blst_##p##_double, out.p, secret.p);                                                  \
        CALL(blst_##p##_cneg, out.p, secret.flag);                                                 \
        CALL(blst_##p##_from_affine, out.p, &secret.p##_affine);                                   \
        CALL(blst_##p##_to_affine, &out.p##_affine, secret.p);                                     \
        CALL(blst_##p##_serialize, bytes, secret.p);                                               \
        CALL(blst_##p##_compress, bytes, secret.p);                                                \
        CALL(blst_##p##_unchecked_mult, out.p, secret.p, secret.scalar->b, 255);                   \
        CALL(blst_##p##_unchecked_mult, out.p, secret.p, secret.bytes, 64);                        \
        CALL(blst_##p##s_mult_pippenger, out.p,                                                    \
             (const blst_##p##_affine *[]){&secret.p##_affine}, 1, (const byte *[]){secret.bytes}, \
             255, NULL);                                                                           \
        CALL(blst_##p##_mult, out.p, secret.p, secret.scalar->b, 255);                             \
        CALL(blst_sk_to_pk_in_##g, out.p, secret.scalar);                                          \
        CALL(blst_sk_to_pk2_in_##g, bytes, &out.p##_affine, secret.scalar);                        \
        CALL(blst_sign_pk_in_##other, out.p, secret.p, secret.scalar);                             \
        CALL(blst_sign_pk2_in_##other, bytes, &out.p##_affine, secret.p, secret.scalar);           \
    } while (0)

/* This shows that the marks are there and that the count sees them. */
static void planted_branch(const blst_fr *a)
{
    blst_fr_sqr(out.fr, a);
    if (out.fr->l[0] == 0)
        puts("The square ends in zeros.");
}

int main(void)
{
    prepare_secrets();
    call_on_keys();
    call_in_fr();
    call_in_fp();
    call_in_extensions();
    CALL_IN_GROUP(p1, g1, g2);
    CALL_IN_GROUP(p2, g2, g1);
    CALL(planted_branch, secret.fr);
    return 0;
}
