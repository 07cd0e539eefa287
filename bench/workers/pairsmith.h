/* A generated package's names, as P(name). PREFIX and HEADER come from the command line. */
#include HEADER

#define PASTE(prefix, name) prefix##_##name
#define EXPAND(prefix, name) PASTE(prefix, name)
#define P(name) EXPAND(PREFIX, name)
