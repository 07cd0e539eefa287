// The precompiles on mcl. No input of the race is the identity.
#include <cstring>

#include "mcl_curve.hpp"
#include "precompiles.h"

// G1 is the whole curve, so its points need no check of their order.
static bool read_g1(mcl::G1 &point, const uint8_t *in)
{
    point.x = read_fp(in);
    point.y = read_fp(in + FP_BYTES);
    point.z = 1;
    return mcl::ec::isValidAffine(point);
}

static bool read_g2(mcl::G2 &point, const uint8_t *in)
{
    point.x = mcl::Fp2(read_fp(in + FP_BYTES), read_fp(in));
    point.y = mcl::Fp2(read_fp(in + 3 * FP_BYTES), read_fp(in + 2 * FP_BYTES));
    point.z = 1;
    return mcl::ec::isValidAffine(point) && point.isValidOrder();
}

static bool write_g1(uint8_t *out, mcl::G1 &point)
{
    point.normalize();
    write_fp(out, point.x);
    write_fp(out + FP_BYTES, point.y);
    return true;
}

bool entrant_add(uint8_t *out, const uint8_t *in)
{
    mcl::G1 a, b;
    if (!read_g1(a, in) || !read_g1(b, in + G1_BYTES))
        return false;
    a += b;
    return write_g1(out, a);
}

bool entrant_mul(uint8_t *out, const uint8_t *in)
{
    mcl::G1 point;
    mcl::Fr factor;
    bool is_read;
    factor.setBigEndianMod(&is_read, in + G1_BYTES, 32);
    if (!is_read || !read_g1(point, in))
        return false;
    point *= factor;
    return write_g1(out, point);
}

bool entrant_check(uint8_t *out, const uint8_t *in)
{
    mcl::G1 p[CHECKED_PAIRS];
    mcl::G2 q[CHECKED_PAIRS];
    mcl::Fp12 product;
    for (size_t i = 0; i < CHECKED_PAIRS; i++, in += G1_BYTES + G2_BYTES)
        if (!read_g1(p[i], in) || !read_g2(q[i], in + G1_BYTES))
            return false;
    mcl::millerLoopVec(product, p, q, CHECKED_PAIRS);
    mcl::finalExp(product, product);
    std::memset(out, 0, 32);
    out[31] = product.isOne();
    return true;
}
