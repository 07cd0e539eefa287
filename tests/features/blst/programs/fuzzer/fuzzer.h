/* A differential fuzzer, for the real blst and an archive that replaces it.
 *
 * A trial draws inputs, calls a library, and notes the outputs. It runs twice with the same random
 * choices, first on the real blst and then on ours, and both runs must note the same. Inputs are
 * prepared, and outputs are normalised, by the real blst in both runs. */
#ifndef FUZZER_H
#define FUZZER_H

#include <real_blst.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define PASTE(a, b, c) PASTE_EXPANDED(a, b, c)
#define PASTE_EXPANDED(a, b, c) a##b##c
#define QUOTE(name) QUOTE_EXPANDED(name)
#define QUOTE_EXPANDED(name) #name

/* ---- Running trials: fuzzer.c ---- */

/* How many trials a function gets in one round. */
enum { CHEAP = 400, MODERATE = 40, COSTLY = 12 };

/* True in the second run of a trial. */
extern bool on_our_side;
extern size_t trial_number, longest_list;

void start_check(const char *name, size_t trials_in_round);
bool next_run(void);
void note_use(const char *name);

/* A function or constant of the real blst, and the same in the library whose run it is. */
#define REAL(name) PASTE(real_, name, )
#define TESTED(name) (note_use(QUOTE(name)), on_our_side ? &name : &REAL(name))

/* Runs the next statement as a trial, in a process of its own, if the filter admits the name. */
#define TRIALS(name, trials_in_round) for (start_check(name, trials_in_round); next_run();)

/* Checks a function by a trial that takes it as its first argument. */
#define CHECK(function, trials_in_round, trial, ...)                                               \
    TRIALS(QUOTE(function), trials_in_round)                                                       \
    trial(TESTED(function), ##__VA_ARGS__)

/* ---- What a run notes: transcript.c ---- */

void note_input(const char *label, const void *bytes, size_t size);
void note_output(const char *label, const void *bytes, size_t size);
size_t input_number(const char *label, size_t number);
size_t output_number(const char *label, size_t number);

void clear_transcript(void);
bool transcripts_agree(void);
void print_transcripts(void);

/* ---- Memory that lasts for one run: memory.c ---- */

/* It is filled with a pattern, has guard bytes, and is no better aligned than was asked. */
void *buffer(size_t size, size_t alignment);
#define NEW(type) ((type *)buffer(sizeof(type), _Alignof(type)))
#define NEW_ARRAY(type, count) ((type *)buffer((count) * sizeof(type), _Alignof(type)))

/* A noted copy of the bytes. */
void *input(const char *label, const void *bytes, size_t size, size_t alignment);
#define INPUT(label, value) input(label, &(value), sizeof(value), _Alignof(__typeof__(value)))

/* A new buffer, or now and then one of the operands, which may be NULL. Only our side gets an
 * operand, so a run of blst against itself shows that blst allows it. */
void *output_or_operand(size_t size, size_t alignment, void *a, void *b);
#define OUTPUT(type, a, b) ((type *)output_or_operand(sizeof(type), _Alignof(type), a, b))

/* A list of pointers to copies of the elements. It has one for each, or it ends early with NULL,
 * and then the other elements follow the last one in memory. Again, only our side gets the latter.
 */
void *pointer_list(const void *elements, size_t count, size_t size, size_t alignment);

/* Tells whether all guard bytes were intact. */
bool free_buffers(void);

/* ---- Random choices, with a liking for edge cases: inputs.c ---- */

extern const uint64_t MODULUS_P[6], MODULUS_R[4];

void seed_random(uint64_t seed);
size_t below(size_t bound);
bool one_in(size_t chances);
void random_bytes(void *out, size_t size);

bool is_below(const uint64_t *number, const uint64_t *modulus, size_t limbs);

/* Any number that fits the limbs, and often one near the modulus or near a carry. */
void draw_number(uint64_t *out, const uint64_t *modulus, size_t limbs);
blst_fr draw_fr(void);
blst_fp draw_fp(void);
blst_fp2 draw_fp2(void);
blst_fp random_fp(void);
blst_fp2 random_fp2(void);

/* A scalar of nbits bits, followed by junk up to the end of its last byte. */
void draw_scalar_bits(byte *out, size_t nbits);
size_t draw_nbits(void);
size_t bytes_for(size_t nbits);

/* These also note what they draw. The first is any 256 bits, and the second is below r. */
blst_scalar *any_scalar(const char *label);
blst_scalar *reduced_scalar(const char *label);
bool any_flag(const char *label);

/* A string that is empty may be NULL. */
struct string {
    const byte *bytes;
    size_t length;
};
#define STRING(string) (string).bytes, (string).length
struct string string_of_length(const char *label, size_t length);
struct string any_string(const char *label);
struct string mostly_empty_string(const char *label);

/* ---- The groups: g1.c and g2.c ---- */

enum points {
    /* Points of order r. */
    OF_SUBGROUP,
    /* Also points of the curve whose order is a larger multiple of r. */
    OF_LARGE_ORDER,
    /* Also the identity, and points of order 11, 13 and 23. */
    OF_ORDER_OTHER_THAN_3,
    /* Also the two points of order 3 on the curve of G1, whose x is 0. */
    OF_CURVE,
};

blst_p1_affine draw_affine_g1(enum points kind);
blst_p2_affine draw_affine_g2(enum points kind);

/* ---- The topics ---- */

void prepare_g1(void);
void prepare_g2(void);
void check_scalars(void);
void check_fields(void);
void check_fp12(void);
void check_hashes(void);
void check_g1(void);
void check_g2(void);
void check_pairings(void);
void check_contexts(void);

/* Notes a value of a Miller loop, which need agree only after the final exponent. */
void note_miller_value(const blst_fp12 *value);

#endif
