/* Times each function of blst's headers in the real blst and in an archive that replaces it.
 *
 *     blst_functions [PART OF A NAME]
 *
 * The libraries take short turns, and each keeps its fastest. A line of the output has the name,
 * blst's nanoseconds, the archive's nanoseconds and their ratio, with tabs between them. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "blst_functions.h"

/* The whole list runs several times, so that a busy moment of the machine spoils no row. */
enum { PASSES = 4, FEWEST_TURNS = 2 * SIDES, MOST_ROWS = 512 };
static const double SHORTEST_TURN_NS = 5e4, RACE_NS = 1e7;

struct row {
    char name[80];
    double fastest[SIDES];
};

enum side side;
size_t repeats;
blst_scalar scalars[LONGEST_LIST];
byte messages[LONGEST_LIST][MESSAGE_BYTES];

static const char *filter = "";
static struct row rows[MOST_ROWS], *row;
static size_t row_count, turns;
static double race_start, turn_start;

static double now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return 1e9 * (double)time.tv_sec + (double)time.tv_nsec;
}

void *allocated(size_t size)
{
    void *const memory = calloc(size + 1, 1);

    if (memory == NULL)
        abort();
    return memory;
}

static struct row *row_named(const char *name)
{
    for (size_t i = 0; i < row_count; i++) {
        if (strcmp(rows[i].name, name) == 0)
            return &rows[i];
    }
    if (row_count == MOST_ROWS)
        abort();
    rows[row_count] = (struct row){.fastest = {INFINITY, INFINITY}};
    strcpy(rows[row_count].name, name);
    return &rows[row_count++];
}

bool start_race(const char *function, const char *unit, size_t size)
{
    char name[sizeof row->name];

    if (unit == NULL)
        snprintf(name, sizeof name, "%s", function);
    else
        snprintf(name, sizeof name, "%s, %zu %s", function, size, unit);
    if (strstr(name, filter) == NULL)
        return false;
    row = row_named(name);
    repeats = 1;
    turns = 0;
    race_start = now();
    turn_start = 0;
    return true;
}

/* Ends the turn that was running, if any, and tells whether another follows. */
bool next_turn(void)
{
    if (turn_start != 0) {
        const double end = now(), elapsed = end - turn_start;

        if (elapsed < SHORTEST_TURN_NS) {
            repeats *= 2;
        } else {
            row->fastest[side] = fmin(row->fastest[side], elapsed / (double)repeats);
            turns++;
        }
        if (turns >= FEWEST_TURNS && end - race_start > RACE_NS)
            return false;
    }
    side = turns % SIDES;
    turn_start = now();
    return true;
}

int main(int argc, char **argv)
{
    if (argc > 1)
        filter = argv[1];
    for (size_t i = 0; i < LONGEST_LIST; i++) {
        real_blst_sha256(messages[i], (const byte *)&i, sizeof i);
        real_blst_keygen(&scalars[i], messages[i], MESSAGE_BYTES, NULL, 0);
    }
    for (int pass = 0; pass < PASSES; pass++) {
        race_fields();
        race_g1();
        race_g2();
    }
    for (row = rows; row < rows + row_count; row++) {
        const double real = row->fastest[REAL], ours = row->fastest[OURS];

        printf("%-56s\t%12.2f\t%12.2f\t%.3f\n", row->name, real, ours, ours / real);
    }
    return 0;
}
