/* PCRE2 ships this header under another name.  */
#include "pcre2.h.generic"
