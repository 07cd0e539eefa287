/* Secret keys, and the conversions between scalars, field elements, words, bytes and hex. */
#include "fuzzer.h"

/* Conversions take any bits, even as a field element. The trial needs only the types' sizes. */
static void *any_number(size_t size, size_t alignment, bool is_big_endian)
{
    uint64_t limbs[6];
    byte bytes[48];

    draw_number(limbs, size == 32 ? MODULUS_R : MODULUS_P, size / 8);
    for (size_t i = 0; i < size; i++)
        bytes[is_big_endian ? size - 1 - i : i] = (byte)(limbs[i / 8] >> 8 * (i % 8));
    return input("a", bytes, size, alignment);
}

static bool reads_big_endian(const char *function)
{
    return strstr(function, "from_bendian") != NULL;
}

/* Checks a function that turns `size` bytes of one type into as many of another, perhaps in place.
 * An operand can only be the output if it is aligned for it. */
#define CHECK_CONVERSION(function, size, to, from)                                                 \
    TRIALS(#function, CHEAP) {                                                                     \
        from *const a = any_number(size, _Alignof(from), reads_big_endian(#function));             \
        const bool fits = (size_t)a % _Alignof(to) == 0;                                           \
        to *const out = output_or_operand(size, _Alignof(to), fits ? a : NULL, NULL);              \
                                                                                                   \
        TESTED(function)(out, a);                                                                  \
        note_output("out", out, size);                                                             \
    }

static void check_conversions(void)
{
    CHECK_CONVERSION(blst_scalar_from_uint32, 32, blst_scalar, uint32_t);
    CHECK_CONVERSION(blst_uint32_from_scalar, 32, uint32_t, blst_scalar);
    CHECK_CONVERSION(blst_scalar_from_uint64, 32, blst_scalar, uint64_t);
    CHECK_CONVERSION(blst_uint64_from_scalar, 32, uint64_t, blst_scalar);
    CHECK_CONVERSION(blst_scalar_from_bendian, 32, blst_scalar, byte);
    CHECK_CONVERSION(blst_bendian_from_scalar, 32, byte, blst_scalar);
    CHECK_CONVERSION(blst_scalar_from_lendian, 32, blst_scalar, byte);
    CHECK_CONVERSION(blst_lendian_from_scalar, 32, byte, blst_scalar);

    CHECK_CONVERSION(blst_fr_from_uint64, 32, blst_fr, uint64_t);
    CHECK_CONVERSION(blst_uint64_from_fr, 32, uint64_t, blst_fr);
    CHECK_CONVERSION(blst_fr_from_scalar, 32, blst_fr, blst_scalar);
    CHECK_CONVERSION(blst_scalar_from_fr, 32, blst_scalar, blst_fr);
    CHECK_CONVERSION(blst_fr_to, 32, blst_fr, blst_fr);
    CHECK_CONVERSION(blst_fr_from, 32, blst_fr, blst_fr);

    CHECK_CONVERSION(blst_fp_from_uint32, 48, blst_fp, uint32_t);
    CHECK_CONVERSION(blst_uint32_from_fp, 48, uint32_t, blst_fp);
    CHECK_CONVERSION(blst_fp_from_uint64, 48, blst_fp, uint64_t);
    CHECK_CONVERSION(blst_uint64_from_fp, 48, uint64_t, blst_fp);
    CHECK_CONVERSION(blst_fp_from_bendian, 48, blst_fp, byte);
    CHECK_CONVERSION(blst_bendian_from_fp, 48, byte, blst_fp);
    CHECK_CONVERSION(blst_fp_from_lendian, 48, blst_fp, byte);
    CHECK_CONVERSION(blst_lendian_from_fp, 48, byte, blst_fp);
    CHECK_CONVERSION(blst_fp_to, 48, blst_fp, blst_fp);
    CHECK_CONVERSION(blst_fp_from, 48, blst_fp, blst_fp);
}

/* A number of any length. Often it is an edge case of `size` bytes, or several of them in a row. */
static struct string long_number(size_t size, bool is_big_endian)
{
    const size_t parts = 1 + below(3);
    byte *const bytes = buffer(parts * size, 1);

    if (one_in(2))
        return any_string("in");
    for (size_t i = 0; i < parts; i++)
        memcpy(bytes + i * size, any_number(size, 1, is_big_endian), size);
    return (struct string){bytes, input_number("len", parts * size)};
}

static void scalar_from_bytes(bool function(blst_scalar *, const byte *, size_t),
                              bool is_big_endian)
{
    const struct string number = long_number(32, is_big_endian);
    blst_scalar *const out = NEW(blst_scalar);

    output_number("result", function(out, STRING(number)));
    note_output("out", out, sizeof *out);
}

static void fp_from_bytes(void function(blst_fp *, const byte *, size_t), bool is_big_endian)
{
    const struct string number = long_number(48, is_big_endian);
    blst_fp *const out = NEW(blst_fp);

    function(out, STRING(number));
    note_output("out", out, sizeof *out);
}

/* It may have a prefix, too few or too many digits, and a character that is no digit. */
static const byte *any_hex(size_t size)
{
    static const char *const prefixes[] = {"", "", "0x", "0x", "0X", "x", "00x", " ", "0x0x"};
    static const char strangers[] = "/:@G`gxX -\n\x80\xb0\xc1\x10\x19";
    const byte *const number = any_number(size, 1, true);
    const size_t digits = one_in(2) ? 2 * size : below(3 * size);
    char text[160];
    size_t length = strlen(strcpy(text, prefixes[below(COUNT(prefixes))]));

    for (size_t i = 0; i < digits; i++) {
        const char *const alphabet = one_in(2) ? "0123456789abcdef" : "0123456789ABCDEF";

        text[length++] = alphabet[number[i / 2 % size] >> (i % 2 == 0 ? 4 : 0) & 15];
    }
    if (length > 0 && one_in(4)) {
        const size_t place = below(length);

        text[place] = strangers[below(sizeof strangers - 1)];
    }
    text[length] = '\0';
    return input("hex", text, length + 1, 1);
}

#define CHECK_HEX(function, type)                                                                  \
    TRIALS(#function, CHEAP) {                                                                     \
        type *const out = NEW(type);                                                               \
                                                                                                   \
        TESTED(function)(out, any_hex(sizeof *out));                                               \
        note_output("out", out, sizeof *out);                                                      \
    }

static void scalar_test(bool function(const blst_scalar *))
{
    output_number("result", function(any_scalar("a")));
}

static void key_operation(bool function(blst_scalar *, const blst_scalar *, const blst_scalar *))
{
    blst_scalar *const a = reduced_scalar("a");
    blst_scalar *const b = one_in(8) ? INPUT("b", *a) : reduced_scalar("b");
    blst_scalar *const out = OUTPUT(blst_scalar, a, b);

    output_number("result", function(out, a, b));
    note_output("out", out, sizeof *out);
}

static void key_inverse(void function(blst_scalar *, const blst_scalar *))
{
    blst_scalar *const a = reduced_scalar("a");
    blst_scalar *const out = OUTPUT(blst_scalar, a, NULL);

    function(out, a);
    note_output("out", out, sizeof *out);
}

static void keygen(void function(blst_scalar *, const byte *, size_t, const byte *, size_t))
{
    const struct string material = any_string("IKM"), info = mostly_empty_string("info");
    blst_scalar *const out = NEW(blst_scalar);

    function(out, STRING(material), STRING(info));
    note_output("SK", out, sizeof *out);
}

static void salted_keygen(void function(blst_scalar *, const byte *, size_t, const byte *, size_t,
                                        const byte *, size_t))
{
    const struct string material = any_string("IKM"), info = mostly_empty_string("info");
    const struct string salt = one_in(4) ? string_of_length("salt", 0) : any_string("salt");
    blst_scalar *const out = NEW(blst_scalar);

    function(out, STRING(material), STRING(salt), STRING(info));
    note_output("SK", out, sizeof *out);
}

static void master_key(void function(blst_scalar *, const byte *, size_t))
{
    const struct string material = any_string("IKM");
    blst_scalar *const out = NEW(blst_scalar);

    function(out, STRING(material));
    note_output("SK", out, sizeof *out);
}

static void child_key(void function(blst_scalar *, const blst_scalar *, uint32_t))
{
    const size_t indices[] = {0, 1, 0x80000000, 0xffffffff, below(0xffffffff)};
    const size_t index = input_number("index", indices[below(COUNT(indices))]);
    blst_scalar *const parent = any_scalar("parent");
    blst_scalar *const out = OUTPUT(blst_scalar, parent, NULL);

    function(out, parent, (uint32_t)index);
    note_output("SK", out, sizeof *out);
}

void check_scalars(void)
{
    check_conversions();
    CHECK(blst_scalar_from_le_bytes, CHEAP, scalar_from_bytes, false);
    CHECK(blst_scalar_from_be_bytes, CHEAP, scalar_from_bytes, true);
    CHECK(blst_fp_from_le_bytes, CHEAP, fp_from_bytes, false);
    CHECK(blst_fp_from_be_bytes, CHEAP, fp_from_bytes, true);
    CHECK_HEX(blst_scalar_from_hexascii, blst_scalar);
    CHECK_HEX(blst_fr_from_hexascii, blst_fr);
    CHECK_HEX(blst_fp_from_hexascii, blst_fp);

    CHECK(blst_scalar_fr_check, CHEAP, scalar_test);
    CHECK(blst_sk_check, CHEAP, scalar_test);
    CHECK(blst_sk_add_n_check, CHEAP, key_operation);
    CHECK(blst_sk_sub_n_check, CHEAP, key_operation);
    CHECK(blst_sk_mul_n_check, CHEAP, key_operation);
    CHECK(blst_sk_inverse, CHEAP, key_inverse);

    CHECK(blst_keygen, CHEAP, keygen);
    CHECK(blst_keygen_v3, CHEAP, keygen);
    CHECK(blst_keygen_v4_5, CHEAP, salted_keygen);
    CHECK(blst_keygen_v5, CHEAP, salted_keygen);
    CHECK(blst_derive_master_eip2333, CHEAP, master_key);
    CHECK(blst_derive_child_eip2333, COSTLY, child_key);
}
