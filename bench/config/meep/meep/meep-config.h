#define MEEP_SINGLE 0
