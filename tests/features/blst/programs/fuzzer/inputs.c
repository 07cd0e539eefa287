/* Random numbers, field elements, scalars and strings, with a liking for edge cases. */
#include "fuzzer.h"

const uint64_t MODULUS_P[6] = {0xb9feffffffffaaab, 0x1eabfffeb153ffff, 0x6730d2a0f6b0f624,
                               0x64774b84f38512bf, 0x4b1ba7b6434bacd7, 0x1a0111ea397fe69a};
const uint64_t MODULUS_R[4] = {0xffffffff00000001, 0x53bda402fffe5bfe, 0x3339d80809a1d805,
                               0x73eda753299d7d48};

/* The absolute value of the curve's parameter u. Scalars are split by its powers. */
static const uint64_t PARAMETER[4] = {0xd201000000010000};

static uint64_t state;

void seed_random(uint64_t seed)
{
    state = seed;
}

/* SplitMix64, by Steele, Lea and Flood. */
static uint64_t random_limb(void)
{
    uint64_t mixed = state += 0x9e3779b97f4a7c15;

    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return mixed ^ mixed >> 31;
}

size_t below(size_t bound)
{
    return (size_t)(random_limb() % bound);
}

bool one_in(size_t chances)
{
    return below(chances) == 0;
}

void random_bytes(void *out, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((byte *)out)[i] = (byte)random_limb();
}

bool is_below(const uint64_t *number, const uint64_t *modulus, size_t limbs)
{
    while (limbs > 1 && number[limbs - 1] == modulus[limbs - 1])
        limbs--;
    return number[limbs - 1] < modulus[limbs - 1];
}

/* Adds a number from -2 to 2, and wraps around at either end. */
static void nudge(uint64_t *number, size_t limbs)
{
    const bool up = one_in(2);

    for (size_t steps = below(3); steps > 0; steps--) {
        bool carry = true;

        for (size_t i = 0; i < limbs && carry; i++)
            carry = up ? ++number[i] == 0 : number[i]-- == 0;
    }
}

static uint64_t limb_near_a_carry(uint64_t limb_of_modulus)
{
    const uint64_t limbs[] = {0,
                              1,
                              ~0ull,
                              ~0ull,
                              1ull << 63,
                              ~0ull >> 1,
                              ~0ull >> 32,
                              ~0ull << 32,
                              limb_of_modulus,
                              ~limb_of_modulus,
                              random_limb()};

    return limbs[below(COUNT(limbs))];
}

void draw_number(uint64_t *out, const uint64_t *modulus, size_t limbs)
{
    enum { ZERO, MODULUS, HALF_MODULUS, TWICE_MODULUS, POWER_OF_TWO, CARRIES, SHAPES = 10 };
    const size_t shape = below(SHAPES), bit = below(64 * limbs);

    for (size_t i = 0; i < limbs; i++) {
        if (shape == ZERO)
            out[i] = 0;
        else if (shape == MODULUS)
            out[i] = modulus[i];
        else if (shape == HALF_MODULUS)
            out[i] = modulus[i] >> 1 | (i + 1 < limbs ? modulus[i + 1] << 63 : 0);
        else if (shape == TWICE_MODULUS)
            out[i] = modulus[i] << 1 | (i > 0 ? modulus[i - 1] >> 63 : 0);
        else if (shape == POWER_OF_TWO)
            out[i] = i == bit / 64 ? 1ull << bit % 64 : 0;
        else if (shape == CARRIES)
            out[i] = limb_near_a_carry(modulus[i]);
        else
            out[i] = random_limb();
    }
    nudge(out, limbs);
}

static void draw_residue(uint64_t *out, const uint64_t *modulus, size_t limbs)
{
    do {
        draw_number(out, modulus, limbs);
        if (out[limbs - 1] > modulus[limbs - 1])
            out[limbs - 1] %= modulus[limbs - 1];
    } while (!is_below(out, modulus, limbs));
}

/* Field elements are canonical, since blst's arithmetic defines no result for larger limbs. An edge
 * case is one either in its limbs or in the value that they stand for. */
blst_fr draw_fr(void)
{
    blst_fr element;

    draw_residue(element.l, MODULUS_R, 4);
    if (one_in(3))
        real_blst_fr_to(&element, &element);
    return element;
}

blst_fp draw_fp(void)
{
    blst_fp element;

    draw_residue(element.l, MODULUS_P, 6);
    if (one_in(3))
        real_blst_fp_to(&element, &element);
    return element;
}

blst_fp2 draw_fp2(void)
{
    blst_fp2 element = {0};

    for (size_t i = 0; i < 2; i++) {
        if (!one_in(6))
            element.fp[i] = draw_fp();
    }
    if (one_in(10))
        real_blst_fp_cneg(&element.fp[1], &element.fp[0], one_in(2));
    return element;
}

blst_fp random_fp(void)
{
    blst_fp element;

    for (size_t i = 0; i < 6; i++)
        element.l[i] = random_limb();
    element.l[5] %= MODULUS_P[5];
    return element;
}

blst_fp2 random_fp2(void)
{
    const blst_fp real_part = random_fp();

    return (blst_fp2){{real_part, random_fp()}};
}

/* A number near a multiple of a power of |u|, where a part of the split scalar is at its limit. */
static void draw_near_a_split(uint64_t out[4])
{
    const uint64_t factor[4] = {one_in(2) ? 1 + below(3) : random_limb()};
    blst_fr product, parameter;

    real_blst_fr_from_uint64(&product, factor);
    real_blst_fr_from_uint64(&parameter, PARAMETER);
    for (size_t power = 1 + below(3); power > 0; power--)
        real_blst_fr_mul(&product, &product, &parameter);
    real_blst_fr_rshift(&product, &product, 1);
    if (!one_in(4))
        real_blst_fr_add(&product, &product, &product);
    real_blst_uint64_from_fr(out, &product);
    nudge(out, 4);
}

static blst_scalar draw_scalar(void)
{
    uint64_t limbs[4];
    blst_scalar scalar;

    if (one_in(8))
        draw_near_a_split(limbs);
    else
        draw_number(limbs, MODULUS_R, 4);
    real_blst_scalar_from_uint64(&scalar, limbs);
    return scalar;
}

size_t bytes_for(size_t nbits)
{
    return (nbits + 7) / 8;
}

void draw_scalar_bits(byte *out, size_t nbits)
{
    const size_t size = bytes_for(nbits);

    for (size_t done = 0; done < size; done += sizeof(blst_scalar)) {
        const blst_scalar part = done > 0 && one_in(3) ? (blst_scalar){0} : draw_scalar();

        memcpy(out + done, part.b, size - done < sizeof part ? size - done : sizeof part);
    }
    if (nbits % 8 != 0)
        out[size - 1] ^= (byte)(random_limb() << nbits % 8);
}

/* From 144 bits in G2 and 176 in G1, blst splits a scalar, which shows outside the subgroup. */
size_t draw_nbits(void)
{
    static const size_t usual[] = {64, 128, 255, 255, 255, 256, 256};
    static const size_t edges[] = {0,   1,   2,   5,   8,   63,  65,  127, 129,
                                   143, 144, 175, 176, 254, 257, 512, 600};

    switch (below(4)) {
    case 0:
        return edges[below(COUNT(edges))];
    case 1:
        return below(one_in(3) ? 601 : 257);
    default:
        return usual[below(COUNT(usual))];
    }
}

blst_scalar *any_scalar(const char *label)
{
    const blst_scalar scalar = draw_scalar();

    return INPUT(label, scalar);
}

blst_scalar *reduced_scalar(const char *label)
{
    blst_scalar scalar;

    do
        scalar = draw_scalar();
    while (!real_blst_scalar_fr_check(&scalar));
    return INPUT(label, scalar);
}

bool any_flag(const char *label)
{
    return input_number(label, below(2));
}

struct string string_of_length(const char *label, size_t length)
{
    byte *const bytes = buffer(length, 1);

    random_bytes(bytes, length);
    if (one_in(8))
        memset(bytes, one_in(2) ? 0x00 : 0xff, length);
    note_input(label, bytes, length);
    if (length == 0 && any_flag("it is NULL"))
        return (struct string){NULL, 0};
    return (struct string){bytes, length};
}

/* The edges are those of SHA-256's blocks and padding, and of the longest plain DST. */
struct string any_string(const char *label)
{
    static const size_t edges[] = {0, 0, 0, 1, 31, 32, 33, 55, 56, 63, 64, 65, 255, 256, 257, 1100};

    return string_of_length(label, one_in(2) ? edges[below(COUNT(edges))] : below(200));
}

struct string mostly_empty_string(const char *label)
{
    return one_in(3) ? any_string(label) : string_of_length(label, 0);
}
