// What the two programs that use mcl share: its curves, and its field elements as bytes.
#pragma once

#include <algorithm>
#include <map>
#include <mcl/bn.hpp>
#include <string>

#include "entrant.h"

inline bool start_mcl(const std::string &curve)
{
    static const std::map<std::string, mcl::CurveParam> curves = {
        {"bn254_nogami", mcl::BN254},
        {"alt_bn128", mcl::BN_SNARK1},
        {"bls12_381", mcl::BLS12_381},
        {"bls12_377", mcl::BLS12_377},
    };
    bool started = false;
    if (curves.count(curve))
        mcl::initPairing(&started, curves.at(curve));
    return started;
}

inline void write_fp(uint8_t *out, const mcl::Fp &value)
{
    value.serialize(out, FP_BYTES);
    std::reverse(out, out + FP_BYTES);
}

inline mcl::Fp read_fp(const uint8_t *in)
{
    mcl::Fp value;
    bool read;
    value.setBigEndianMod(&read, in, FP_BYTES);
    return value;
}
