/* What libjpeg-turbo's CMake script finds on 64-bit Linux.  */
#define BUILD ""
#define PACKAGE_NAME "libjpeg-turbo"
#define VERSION ""
#define INLINE inline __attribute__ ((always_inline))
#define FALLTHROUGH __attribute__ ((fallthrough));
#define SIZEOF_SIZE_T 8
#define HAVE_BUILTIN_CTZL
