/* The races in G2. */
#define GROUP 2
#define OTHER_GROUP 1
#include "blst_functions_group.h"
