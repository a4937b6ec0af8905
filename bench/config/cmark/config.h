/* What cmark's CMake script finds.  */
#include <stdbool.h>
#define HAVE___BUILTIN_EXPECT 1
#define CMARK_ATTRIBUTE(list) __attribute__ (list)
#define CMARK_INLINE inline
