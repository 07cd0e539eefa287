// mcl, through its C++ interface.
#include "mcl_curve.hpp"

static mcl::G1 p[PAIRS];
static mcl::G2 q[PAIRS];
static mcl::Fp12 loops[PAIRS], result;

const char *entrant_start(const char *curve)
{
    if (!start_mcl(curve))
        return nullptr;
    return mcl::fp::isEnableJIT() ? "jit" : "no jit";
}

bool entrant_load(size_t k, const uint8_t *g1, const uint8_t *g2)
{
    const mcl::Fp2 x(read_fp(g2), read_fp(g2 + FP_BYTES));
    const mcl::Fp2 y(read_fp(g2 + 2 * FP_BYTES), read_fp(g2 + 3 * FP_BYTES));
    bool p_valid, q_valid;
    p[k].set(&p_valid, read_fp(g1), read_fp(g1 + FP_BYTES));
    q[k].set(&q_valid, x, y);
    return p_valid && q_valid;
}

void entrant_pairing(size_t k)
{
    mcl::pairing(result, p[k], q[k]);
}

void entrant_product(void)
{
    mcl::millerLoopVec(result, p, q, PAIRS);
    mcl::finalExp(result, result);
}

void entrant_miller_loop(size_t k)
{
    mcl::millerLoop(loops[k], p[k], q[k]);
}

void entrant_final_exponent(size_t k)
{
    mcl::finalExp(result, loops[k]);
}

void entrant_result(uint8_t *out)
{
    for (size_t i = 0; i < 12; i++)
        write_fp(out + i * FP_BYTES, result.getFp0()[i]);
}
