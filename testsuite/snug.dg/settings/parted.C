// skip-functions= covers the part that GCC splits off, whose own name is mangled.
// { dg-options "-O2 -fplugin-arg-snug-skip-functions=parted,first,second -fplugin-arg-snug-stress=1" }
void use (long);

int
parted (long *p, int n)
{
  if (__builtin_expect (n == 0, 1))
    return 0;
  for (int i = 0; i < n; i++)
    use (p[i]), use (p[i] + p[1]), use (p[i] * 3), use (p[i] ^ 5), use (p[i] - 7), use (p[i] * 9), use (p[i] * 11);
  return 1;
}

int first (long *p, int n) { return parted (p, n) + 1; }
int second (long *p, int n) { return parted (p + 1, n) + 2; }

// { dg-final { scan-assembler {\.part\.0:} } }
// { dg-final { same-as-stock } }
