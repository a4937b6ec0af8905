#define _GNU_SOURCE 1
#define HAVE_ALLOCA_H 1
#define HAVE_GETENTROPY 1
#define HAVE_MEMMEM 1
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define IEEE_MC68k 1
#else
#define IEEE_8087 1
#endif
