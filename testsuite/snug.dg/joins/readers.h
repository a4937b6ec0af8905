/* A value is read once more after an instruction that could overwrite it.  */
typedef float floats __attribute__ ((vector_size (16)));
typedef unsigned words __attribute__ ((vector_size (16)));
#define KERNEL(name, type) \
  __attribute__ ((noipa)) void name (type *restrict x, type *restrict y, const type *c, long n)
#define EACH for (long i = 0; i < n; i++)

KERNEL (butterfly, floats)
{
  EACH { floats a = x[i], b = y[i], s = a + b; x[i] = a + b * c[i]; y[i] = s; }
}

KERNEL (subtracting, floats)
{
  EACH { floats a = x[i], b = y[i], s = b - a; x[i] = a - b * c[i]; y[i] = s; }
}

KERNEL (integers, words)
{
  EACH { words a = x[i], b = y[i], s = b - a; x[i] = a + b * c[i]; y[i] = s; }
}

KERNEL (shifted, words)
{
  EACH { words a = x[i], b = y[i]; x[i] = a >> 3; y[i] = b - a; }
}

KERNEL (scalars, unsigned long)
{
  EACH { unsigned long a = x[i], b = y[i] * 9; x[i] = (a >> 7) * c[i]; y[i] = b ^ a; }
}

KERNEL (doubles, double)
{
  EACH { double a = x[i], b = y[i]; x[i] = a + c[i] * c[i + 1]; y[i] = b / a; }
}
