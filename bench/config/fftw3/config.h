/* What FFTW's configure script finds on 64-bit Linux, as far as the benchmarks need it.  */
#define HAVE_ALLOCA 1
#define HAVE_ALLOCA_H 1
#define FFTW_ENABLE_ALLOCA 1
#define HAVE_STDINT_H 1
#define HAVE_STRING_H 1
#define HAVE_SYS_TYPES_H 1
#define HAVE_UINTPTR_T 1
#define SIZEOF_UNSIGNED_INT 4
#define SIZEOF_VOID_P 8
#define TIME_WITH_SYS_TIME 1
