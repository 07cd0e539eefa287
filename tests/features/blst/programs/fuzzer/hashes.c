/* SHA-256, the expansion of messages, and the set that tells whether a message is new. */
#include "fuzzer.h"

static void digest(void function(byte *, const byte *, size_t))
{
    const struct string message = any_string("msg");
    byte *const out = buffer(32, 1);

    function(out, STRING(message));
    note_output("out", out, 32);
}

/* RFC 9380 allows at most 255 blocks, or 8160 bytes. A length of 0 crashes blst. */
static void expansion(void function(byte *, size_t, const byte *, size_t, const byte *, size_t))
{
    static const size_t edges[] = {1, 31, 32, 33, 255, 256, 257, 8159, 8160, 8161, 70000};
    const size_t length = one_in(4) ? edges[below(COUNT(edges))] : 1 + below(300);
    const struct string message = any_string("msg"), tag = any_string("DST");
    byte *const out = buffer(input_number("out_len", length), 1);

    function(out, length, STRING(message), STRING(tag));
    note_output("out", out, length);
}

/* Messages over two letters often repeat, or begin with one another. */
static struct string short_message(size_t longest)
{
    const size_t length = below(longest + 1);
    byte *const bytes = buffer(length, 1);

    for (size_t i = 0; i < length; i++)
        bytes[i] = one_in(2) ? 0x00 : 0x80;
    note_input("msg", bytes, length);
    return (struct string){bytes, length};
}

/* Messages that arrive in order make a tree that is not balanced as deep as it can be. */
static struct string numbered_message(size_t number)
{
    const byte bytes[] = {(byte)(number >> 8), (byte)number};

    return (struct string){INPUT("msg", bytes), sizeof bytes};
}

static void set_of_messages(void)
{
    const size_t count = input_number("n_nodes", one_in(4) ? below(1000) : below(20));
    const size_t style = below(4), longest = 1 + below(12);
    const size_t size = output_number("size", TESTED(blst_uniq_sizeof)(count));
    blst_uniq *const tree = buffer(size, sizeof(limb_t));

    TESTED(blst_uniq_init)(tree);
    for (size_t i = 0; i < count; i++) {
        const struct string message = style == 0   ? any_string("msg")
                                      : style == 1 ? numbered_message(one_in(8) ? below(i + 1) : i)
                                                   : short_message(longest);

        output_number("is new", TESTED(blst_uniq_test)(tree, STRING(message)));
    }
}

void check_hashes(void)
{
    CHECK(blst_sha256, CHEAP, digest);
    CHECK(blst_expand_message_xmd, CHEAP, expansion);
    TRIALS("blst_uniq_", MODERATE)
        set_of_messages();
}
