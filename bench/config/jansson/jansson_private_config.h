/* The workload sets the hash seed itself, so no source of entropy is named.  */
#define HAVE_ATOMIC_BUILTINS 1
#define HAVE_ENDIAN_H 1
#define HAVE_STDINT_H 1
#define HAVE_UNISTD_H 1
