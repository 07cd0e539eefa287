/* The race of single functions, between the real blst and an archive that replaces it. */
#ifndef BLST_FUNCTIONS_H
#define BLST_FUNCTIONS_H

#include <real_blst.h>

enum side { REAL, OURS, SIDES };

/* Repeated calls go through this many inputs. */
enum { CASES = 16 };
enum { LONGEST_LIST = 1024, SCALAR_BITS = 255, MESSAGE_BYTES = 32 };

extern enum side side;
extern size_t repeats;

extern blst_scalar scalars[LONGEST_LIST];
extern byte messages[LONGEST_LIST][MESSAGE_BYTES];

/* The two arguments that name a domain. */
#define TAG (const byte *)"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_", 43

bool start_race(const char *function, const char *unit, size_t size);
bool next_turn(void);
void *allocated(size_t size);

void race_fields(void);
void race_g1(void);
void race_g2(void);

#define PASTE(a, b, c) PASTE_EXPANDED(a, b, c)
#define PASTE_EXPANDED(a, b, c) a##b##c
#define QUOTE(name) QUOTE_EXPANDED(name)
#define QUOTE_EXPANDED(name) #name

/* The function of the real blst, for preparing inputs. */
#define REAL(function) PASTE(real_, function, )

/* Calls the function in the library whose turn it is. */
#define CALL(function, ...) (side == OURS ? function(__VA_ARGS__) : REAL(function)(__VA_ARGS__))

/* Runs the next statement once for each library, untimed. */
#define ON_EACH_SIDE for (side = REAL; side < SIDES; side++)

#define EACH_TURN(function, size, unit)                                                            \
    for (bool wanted = start_race(QUOTE(function), unit, size); wanted && next_turn();)
#define EACH_REPEAT for (size_t left = repeats, k = 0; left > 0; left--, k = (k + 1) % CASES)

/* Times the next statement, in which k is below CASES. The row is named "function, size unit". */
#define RACE(function, size, unit)                                                                 \
    EACH_TURN(function, size, unit)                                                                \
        EACH_REPEAT

/* Times one call. Each library has its own loop, since a branch would count in the shortest. */
#define TIME_AT(size, unit, function, ...)                                                         \
    EACH_TURN(function, size, unit) {                                                              \
        if (side == OURS)                                                                          \
            EACH_REPEAT                                                                            \
                function(__VA_ARGS__);                                                             \
        else                                                                                       \
            EACH_REPEAT                                                                            \
                REAL(function)(__VA_ARGS__);                                                       \
    }
#define TIME(function, ...) TIME_AT(0, NULL, function, __VA_ARGS__)

#endif
