// Prints the inputs of the race, one pair a line. mcl hashes them, since it has every curve.
#include <cstdio>

#include "mcl_curve.hpp"

int main(int argc, char **argv)
{
    if (argc != 2 || !start_mcl(argv[1])) {
        std::fprintf(stderr, "expected the name of a curve that mcl has\n");
        return 1;
    }
    for (uint8_t k = 0; k < PAIRS; k++) {
        mcl::G1 p;
        mcl::G2 q;
        mcl::hashAndMapToG1(p, &k, 1);
        mcl::hashAndMapToG2(q, &k, 1);
        p.normalize();
        q.normalize();
        for (const mcl::Fp &coordinate : {p.x, p.y, q.x.a, q.x.b, q.y.a, q.y.b}) {
            uint8_t bytes[FP_BYTES];
            write_fp(bytes, coordinate);
            for (uint8_t byte : bytes)
                std::printf("%02x", byte);
        }
        std::printf("\n");
    }
    return 0;
}
