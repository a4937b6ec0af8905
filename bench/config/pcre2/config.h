/* PCRE2 ships its defaults under another name.  */
#define HAVE_MEMMOVE 1
#define HAVE_BUILTIN_MUL_OVERFLOW 1
#include "config.h.generic"
