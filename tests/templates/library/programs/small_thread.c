/* Prints the path, and then makes each call of calls.h in a thread of THREAD_BYTES. */
#include <pthread.h>
#include <stdio.h>

#include "calls.h"
#include "package.h"

static void *make_calls(void *unused)
{
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++)
        calls[i]();
    return unused;
}

int main(void)
{
    pthread_attr_t attributes;
    pthread_t thread;

    puts(P(backend)());
    return !set_up_inputs() || pthread_attr_init(&attributes) ||
           pthread_attr_setstacksize(&attributes, THREAD_BYTES) ||
           pthread_attr_setguardsize(&attributes, 1 << 20) ||
           pthread_create(&thread, &attributes, make_calls, NULL) || pthread_join(thread, NULL);
}
