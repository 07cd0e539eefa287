/* Buffers of exactly the size that a function may use, between guard bytes. */
#include <stdlib.h>

#include "fuzzer.h"

#ifdef __SANITIZE_ADDRESS__
/* The sanitizer has its own guards, which also catch reading. */
#define GUARD_BYTES 0
#else
#define GUARD_BYTES 256
#endif

enum { MOST_BUFFERS = 4096, PATTERN = 0xa5, VECTOR_BYTES = 64 };

static struct block {
    byte *memory;
    size_t offset, size;
} blocks[MOST_BUFFERS];
static size_t block_count;

void *buffer(size_t size, size_t alignment)
{
    const size_t offset = GUARD_BYTES + alignment * below(VECTOR_BYTES / alignment);
    byte *const memory = malloc(offset + size + GUARD_BYTES);

    if (memory == NULL || block_count == MOST_BUFFERS)
        abort();
    memset(memory, PATTERN, offset + size + GUARD_BYTES);
    blocks[block_count++] = (struct block){memory, offset, size};
    return memory + offset;
}

static bool has_pattern(const byte *bytes, size_t size)
{
    return size == 0 || (bytes[0] == PATTERN && memcmp(bytes, bytes + 1, size - 1) == 0);
}

bool free_buffers(void)
{
    bool intact = true;

    while (block_count > 0) {
        const struct block block = blocks[--block_count];

        intact &= has_pattern(block.memory, block.offset);
        intact &= has_pattern(block.memory + block.offset + block.size, GUARD_BYTES);
        free(block.memory);
    }
    return intact;
}

void *input(const char *label, const void *bytes, size_t size, size_t alignment)
{
    note_input(label, bytes, size);
    return memcpy(buffer(size, alignment), bytes, size);
}

void *output_or_operand(size_t size, size_t alignment, void *a, void *b)
{
    void *const fresh = buffer(size, alignment);
    const size_t choice = below(4);
    void *const operand = choice == 0 ? a : choice == 1 ? b : NULL;

    if (operand == NULL)
        return fresh;
    input_number("the output is in place of operand", choice + 1);
    return on_our_side ? operand : fresh;
}

void *pointer_list(const void *elements, size_t count, size_t size, size_t alignment)
{
    const size_t choices[] = {count, 1, 1 + below(count)};
    const size_t drawn = input_number("pointers", choices[below(COUNT(choices))]);
    const size_t pointers = on_our_side ? drawn : count;
    byte *const copies = buffer(count * size, alignment);
    byte **const list = NEW_ARRAY(byte *, pointers < count ? pointers + 1 : count);

    /* The elements before the last pointer lie in reverse order, behind the others. */
    for (size_t i = 0; i < count; i++) {
        const size_t place = i + 1 < pointers ? count - 1 - i : i + 1 - pointers;

        memcpy(copies + place * size, (const byte *)elements + i * size, size);
        if (i < pointers)
            list[i] = copies + place * size;
    }
    if (pointers < count)
        list[pointers] = NULL;
    return list;
}
