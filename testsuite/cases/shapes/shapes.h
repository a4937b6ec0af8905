/* -DSWAPPED writes the computing arm first. */
#ifdef SWAPPED
#define ARMS(condition, copy, compute) if (!(condition)) { compute; } else { copy; }
#else
#define ARMS(condition, copy, compute) if (condition) { copy; } else { compute; }
#endif
