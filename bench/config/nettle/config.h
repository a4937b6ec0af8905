/* What Nettle's configure script finds on 64-bit Linux, as far as the benchmarks need it.  */
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define WORDS_BIGENDIAN 1
#endif
#define HAVE_ALLOCA 1
#define HAVE_BUILTIN_BSWAP64 1
#define HAVE_NATIVE_64_BIT 1
#define SIZEOF_LONG 8
#define SIZEOF_SIZE_T 8
#define UNUSED __attribute__ ((__unused__))
