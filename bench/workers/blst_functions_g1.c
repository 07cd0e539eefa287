/* The races in G1. */
#define GROUP 1
#define OTHER_GROUP 2
#include "blst_functions_group.h"
