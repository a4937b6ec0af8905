/* For a static library.  */
#define CMARK_EXPORT
