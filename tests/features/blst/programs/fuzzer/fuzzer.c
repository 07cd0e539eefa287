/* The fuzzer's command line, and the loop that runs each trial on both sides.
 *
 *     fuzzer [-s SEED] [-l LONGEST_LIST] ROUNDS [PART OF A NAME]
 *
 * Mismatches go to the standard error stream. The standard output lists the names that were used.
 */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fuzzer.h"

enum { MISMATCHES_SHOWN = 2, SECONDS_FOR_A_RUN = 120, MOST_NAMES = 64 };

bool on_our_side;
size_t trial_number, longest_list = 5000;

static uint64_t seed;
static size_t rounds, failed_checks;
static const char *filter = "";

/* The check that this process runs. The first process runs none, and waits for its children. */
static struct {
    const char *name;
    size_t trials, runs, mismatches;
} check;

void note_use(const char *name)
{
    static const char *used[MOST_NAMES];
    static size_t count;

    if (!on_our_side)
        return;
    for (size_t i = 0; i < count; i++) {
        if (used[i] == name)
            return;
    }
    if (count < MOST_NAMES)
        used[count++] = name;
    puts(name);
}

static void report(const char *what)
{
    fprintf(stderr, "%s, trial %zu: %s\n", check.name, trial_number, what);
    print_transcripts();
}

static void report_crash(int signal_number)
{
    if (signal_number == SIGALRM)
        report(on_our_side ? "ours hangs" : "blst hangs");
    else
        report(on_our_side ? "ours crashes" : "blst crashes");
    _exit(EXIT_FAILURE);
}

/* A name that ends in that of a family, such as "blst_pairing_", also answers to its members. */
static bool is_wanted(const char *name)
{
    const char *const last_word = strrchr(name, ' ') != NULL ? strrchr(name, ' ') + 1 : name;
    const bool is_family = name[strlen(name) - 1] == '_';

    return strstr(name, filter) != NULL || (is_family && strstr(filter, last_word) != NULL);
}

void start_check(const char *name, size_t trials_in_round)
{
    static const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGALRM};
    int status;

    if (!is_wanted(name))
        return;
    const pid_t child = fork();
    if (child == 0) {
        check.name = name;
        check.trials = rounds * trials_in_round;
        for (size_t i = 0; i < COUNT(signals); i++)
            signal(signals[i], report_crash);
    } else if (child < 0 || waitpid(child, &status, 0) != child || status != 0) {
        fprintf(stderr, "FAILED %s\n", name);
        failed_checks++;
    }
}

static void finish_run(void)
{
    const char *fault = NULL;

    if (!free_buffers())
        fault = on_our_side ? "ours writes outside a buffer" : "blst writes outside a buffer";
    else if (on_our_side && !transcripts_agree())
        fault = "the outputs differ";
    if (fault != NULL && ++check.mismatches <= MISMATCHES_SHOWN)
        report(fault);
}

static void finish_check(void)
{
    if (check.mismatches > 0)
        fprintf(stderr, "%s: %zu of %zu trials fail\n", check.name, check.mismatches, check.trials);
    exit(check.mismatches > 0 ? EXIT_FAILURE : EXIT_SUCCESS);
}

/* It does not depend on the other checks, so that a filter repeats the same trials. */
static uint64_t seed_of_trial(void)
{
    uint64_t mixed = seed;

    for (const char *letter = check.name; *letter != '\0'; letter++)
        mixed = 1000003 * mixed + (byte)*letter;
    return 1000003 * mixed + trial_number;
}

bool next_run(void)
{
    if (check.name == NULL)
        return false;
    if (check.runs > 0)
        finish_run();
    if (check.runs == 2 * check.trials)
        finish_check();
    trial_number = check.runs / 2;
    on_our_side = check.runs % 2 == 1;
    check.runs++;
    seed_random(seed_of_trial());
    clear_transcript();
    alarm(SECONDS_FOR_A_RUN);
    return true;
}

static bool read_command_line(int argc, char **argv)
{
    int option;

    while ((option = getopt(argc, argv, "s:l:")) != -1) {
        if (option == 's')
            seed = strtoull(optarg, NULL, 10);
        else if (option == 'l')
            longest_list = strtoul(optarg, NULL, 10);
        else
            return false;
    }
    if (optind < argc)
        rounds = strtoul(argv[optind], NULL, 10);
    if (optind + 1 < argc)
        filter = argv[optind + 1];
    return rounds > 0 && longest_list > 1;
}

int main(int argc, char **argv)
{
    if (!read_command_line(argc, argv)) {
        fprintf(stderr, "usage: %s [-s SEED] [-l LONGEST_LIST] ROUNDS [PART OF A NAME]\n", argv[0]);
        return 2;
    }
    seed_random(seed);
    prepare_g1();
    prepare_g2();

    check_scalars();
    check_fields();
    check_fp12();
    check_hashes();
    check_g1();
    check_g2();
    check_pairings();
    check_contexts();
    return failed_checks > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
