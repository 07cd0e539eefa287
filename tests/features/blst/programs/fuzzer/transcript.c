/* The inputs and outputs that the two runs of a trial note, and how a difference is shown. */
#include <stdio.h>
#include <stdlib.h>

#include "fuzzer.h"

enum { MOST_NOTES = 8192, NOTES_SHOWN = 16, BYTES_SHOWN = 48 };

struct note {
    const char *label;
    bool is_output, is_number;
    byte *bytes;
    size_t size;
};

static struct transcript {
    struct note notes[MOST_NOTES];
    size_t count;
} transcripts[2], *const real = &transcripts[0], *const ours = &transcripts[1];

static void add_note(struct note note, const void *bytes)
{
    struct transcript *const transcript = on_our_side ? ours : real;

    note.bytes = malloc(note.size + 1);
    if (note.bytes == NULL || transcript->count == MOST_NOTES)
        abort();
    memcpy(note.bytes, bytes, note.size);
    transcript->notes[transcript->count++] = note;
}

void note_input(const char *label, const void *bytes, size_t size)
{
    add_note((struct note){.label = label, .size = size}, bytes);
}

void note_output(const char *label, const void *bytes, size_t size)
{
    add_note((struct note){.label = label, .is_output = true, .size = size}, bytes);
}

static size_t add_number(const char *label, bool is_output, size_t number)
{
    add_note((struct note){label, is_output, .is_number = true, .size = sizeof number}, &number);
    return number;
}

size_t input_number(const char *label, size_t number)
{
    return add_number(label, false, number);
}

size_t output_number(const char *label, size_t number)
{
    return add_number(label, true, number);
}

void clear_transcript(void)
{
    struct transcript *const transcript = on_our_side ? ours : real;

    while (transcript->count > 0)
        free(transcript->notes[--transcript->count].bytes);
}

static size_t common_bytes(const struct note *a, const struct note *b)
{
    size_t count = 0;

    while (count < a->size && count < b->size && a->bytes[count] == b->bytes[count])
        count++;
    return count;
}

static size_t common_notes(void)
{
    size_t count = 0;

    for (; count < real->count && count < ours->count; count++) {
        const struct note *const a = &real->notes[count], *const b = &ours->notes[count];

        if (a->size != b->size || memcmp(a->bytes, b->bytes, a->size) != 0)
            break;
    }
    return count;
}

bool transcripts_agree(void)
{
    return real->count == ours->count && common_notes() == real->count;
}

/* Bytes are shown in the order of memory, so the digits of a limb run from low to high. */
static void print_note(const char *role, const struct note *note, size_t first)
{
    fprintf(stderr, "    %-4s %s = ", role, note->label);
    if (note->is_number) {
        size_t number;

        memcpy(&number, note->bytes, sizeof number);
        fprintf(stderr, "%zu\n", number);
        return;
    }
    if (first > 0)
        fprintf(stderr, "(from byte %zu) ", first);
    for (size_t i = first; i < note->size && i < first + BYTES_SHOWN; i++)
        fprintf(stderr, "%02x", note->bytes[i]);
    fprintf(stderr, "%s (%zu bytes)\n", note->size > first + BYTES_SHOWN ? "..." : "", note->size);
}

/* Shows the last notes that the runs have in common, and then the first that differs. */
void print_transcripts(void)
{
    const size_t common = on_our_side ? common_notes() : real->count;

    for (size_t i = common > NOTES_SHOWN ? common - NOTES_SHOWN : 0; i < common; i++)
        print_note(real->notes[i].is_output ? "out" : "in", &real->notes[i], 0);
    if (on_our_side && common < real->count && common < ours->count) {
        const struct note *const a = &real->notes[common], *const b = &ours->notes[common];
        const size_t first = common_bytes(a, b) / BYTES_SHOWN * BYTES_SHOWN;

        print_note("blst", a, first);
        print_note("ours", b, first);
    }
}
