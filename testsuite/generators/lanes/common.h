/* What the generated kernels, their references and the driver agree on.  */

#include <stdint.h>

enum { max_elements = 64, input_vectors = 32, output_vectors = 96, paths = 32 };

#ifndef STATE
#define STATE
#endif

struct entry
{
  const char *name;
  void (*run) (uint32_t *out, const uint32_t *in, unsigned path) STATE;
};

void opaque (void) STATE;

#define KERNEL(name) \
  static void name (uint32_t *out, const uint32_t *in, unsigned path) STATE
#define ENTRY(name) { #name, name },
/* Element I of each 128 bits of constant number N.  */
#define CONSTANT_ELEMENT(n, i) ((4u * (n) + (i) + 1) * 2654435761u)
#define CONSTANT_ELEMENTS(n) \
  CONSTANT_ELEMENT (n, 0), CONSTANT_ELEMENT (n, 1), CONSTANT_ELEMENT (n, 2), CONSTANT_ELEMENT (n, 3)
#define UNLIKELY(x) __builtin_expect (x, 0)
#define CALL() opaque ()
#define AT(base, vector) ((base) + (vector) * ELEMENTS)
#ifndef BEGIN
#define BEGIN
#endif
#ifndef TABLE
#define TABLE const struct entry kernels[]
#endif
