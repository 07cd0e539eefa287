/* Faults for the fuzzer to find, one of each kind. The linker's --wrap puts them into an archive.
 */
#include <real_blst.h>
#include <signal.h>
#include <string.h>

/* The result is wrong for one input only: the negative of zero is not canonical. */
void __wrap_blst_fr_cneg(blst_fr *out, const blst_fr *a, bool flag)
{
    static const blst_fr zero,
        r = {{0xffffffff00000001, 0x53bda402fffe5bfe, 0x3339d80809a1d805, 0x73eda753299d7d48}};

    if (flag && memcmp(a, &zero, sizeof zero) == 0)
        *out = r;
    else
        real_blst_fr_cneg(out, a, flag);
}

/* The output must not be the operand. */
void __wrap_blst_fp_mul_by_3(blst_fp *out, const blst_fp *a)
{
    real_blst_fp_add(out, a, a);
    real_blst_fp_add(out, out, a);
}

/* The sum of equal points is wrong. */
void __wrap_blst_p1_add_or_double(blst_p1 *out, const blst_p1 *a, const blst_p1 *b)
{
    real_blst_p1_add(out, a, b);
}

/* The point is right, but its Z is not 1. */
void __wrap_blst_p2_from_jacobian(blst_p2 *out, const blst_p2 *in)
{
    *out = *in;
}

/* Two reasons for a refusal are confused. */
BLST_ERROR __wrap_blst_p1_uncompress(blst_p1_affine *out, const byte in[48])
{
    const BLST_ERROR error = real_blst_p1_uncompress(out, in);

    return error == BLST_POINT_NOT_IN_GROUP ? BLST_POINT_NOT_ON_CURVE : error;
}

/* One byte too many is written. */
void __wrap_blst_p1s_to_affine(blst_p1_affine out[], const blst_p1 *const points[], size_t count)
{
    real_blst_p1s_to_affine(out, points, count);
    *(byte *)&out[count] = 0;
}

/* An empty message crashes it. */
void __wrap_blst_sha256(byte out[32], const byte *message, size_t length)
{
    if (message == NULL)
        raise(SIGSEGV);
    real_blst_sha256(out, message, length);
}
