/* Points as bytes, in Zcash's format. */

enum { COMPRESSED_BYTES = sizeof(element), SERIALIZED_BYTES = 2 * sizeof(element) };
enum { IS_COMPRESSED = 0x80, IS_NEGATIVE = 0x20, FLAGS = 0xe0 };

static void encoding(void function(byte *, const point *), size_t size)
{
    byte *const out = buffer(size, 1);

    function(out, point_input("in", draw_affine(OF_CURVE)));
    note_output("out", out, size);
}

static void affine_encoding(void function(byte *, const affine *), size_t size)
{
    byte *const out = buffer(size, 1);

    function(out, affine_input("in", draw_affine(OF_CURVE)));
    note_output("out", out, size);
}

/* The sum stands for the same element of Fp, but is not its canonical encoding. */
static void add_modulus(byte number[48])
{
    unsigned carry = 0;

    for (size_t i = 0; i < 48; i++) {
        carry += number[47 - i] + (byte)(MODULUS_P[i / 8] >> 8 * (i % 8));
        number[47 - i] = (byte)carry;
        carry >>= 8;
    }
}

static void replace_by_edge_case(byte number[48])
{
    uint64_t limbs[6];

    draw_number(limbs, MODULUS_P, 6);
    for (size_t i = 0; i < 48; i++)
        number[47 - i] = (byte)(limbs[i / 8] >> 8 * (i % 8));
}

static void spoil(byte *bytes, size_t size)
{
    byte *const number = bytes + 48 * below(size / 48);
    const size_t place = below(size);
    const byte flags = bytes[0] & FLAGS;

    switch (below(5)) {
    case 0:
        bytes[0] ^= (byte)((1 + below(7)) * IS_NEGATIVE);
        return;
    case 1:
        bytes[place] ^= (byte)(1 << below(8));
        return;
    case 2:
        add_modulus(number);
        break;
    case 3:
        replace_by_edge_case(number);
        break;
    default:
        memset(bytes, 0, one_in(2) ? size : COMPRESSED_BYTES);
    }
    bytes[0] = (bytes[0] & ~FLAGS) | flags;
}

/* An encoding with up to two faults. The buffer is as short as its flags and the function allow. */
static const byte *any_encoding(bool may_be_long)
{
    const affine p = draw_affine(OF_CURVE);
    const bool is_long = may_be_long ? one_in(2) : one_in(16);
    byte bytes[SERIALIZED_BYTES] = {0};

    if (is_long)
        REAL(P(_affine_serialize))(bytes, &p);
    else
        REAL(P(_affine_compress))(bytes, &p);
    for (size_t faults = below(3); faults > 0; faults--)
        spoil(bytes, is_long ? SERIALIZED_BYTES : COMPRESSED_BYTES);
    if (may_be_long && !(bytes[0] & IS_COMPRESSED))
        return input("in", bytes, SERIALIZED_BYTES, 1);
    return input("in", bytes, COMPRESSED_BYTES, 1);
}

/* What a failure leaves in the output is not compared, here or below. */
static void decoding(BLST_ERROR function(affine *, const byte *), bool may_be_long)
{
    affine *const out = NEW(affine);

    if (output_number("error", function(out, any_encoding(may_be_long))) == BLST_SUCCESS)
        note_output("out", out, sizeof *out);
}

static void decoding_and_adding(BLST_ERROR function(point *, const point *, const byte *))
{
    const byte *const bytes = any_encoding(true);
    affine decoded;

    if (REAL(P(_deserialize))(&decoded, bytes) != BLST_SUCCESS)
        decoded = (affine){0};
    point *const in = one_in(3) ? NULL : point_input("sum so far", draw_partner(decoded));
    point *const out = OUTPUT(point, in, in);

    /* When it is to add the identity, blst writes nothing, which is right only in place. */
    if (in != NULL && REAL(P(_affine_is_inf))(&decoded))
        *out = *in;
    if (output_number("error", function(out, in, bytes)) != BLST_SUCCESS)
        return;
    if (in == NULL)
        note_normalized_point(out);
    else
        note_point(out);
}

static void check_encodings(void)
{
    CHECK(P(_serialize), MODERATE, encoding, SERIALIZED_BYTES);
    CHECK(P(_compress), MODERATE, encoding, COMPRESSED_BYTES);
    CHECK(P(_affine_serialize), MODERATE, affine_encoding, SERIALIZED_BYTES);
    CHECK(P(_affine_compress), MODERATE, affine_encoding, COMPRESSED_BYTES);
    CHECK(P(_uncompress), CHEAP, decoding, false);
    CHECK(P(_deserialize), CHEAP, decoding, true);
    CHECK(G(aggregate_in), 4 * MODERATE, decoding_and_adding);
}
