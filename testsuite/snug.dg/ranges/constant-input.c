/* The checker follows an operation on a constant, also into a register that is set again.  */
/* { dg-do compile { target x86_64-*-* } } */
/* { dg-options "-fno-tree-sink -fplugin-arg-snug-only=sink,ranges" } */
char table[100];
void use (long);

void
repeated (int n)
{
  long y = (long) table, x = y * 8;
  for (int i = 0; i < n; i++)
    use (x), use (y);
  for (int i = 0; i < n; i++)
    asm volatile ("" : : "r" (y) : "rax", "rbx", "rcx", "rdx", "rsi", "rdi", "rbp", "r8", "r9", "r10", "r11", "r12",
                  "r13", "r14");
  for (int i = 0; i < n; i++)
    use (x), use (y);
}

void
sunk (int rare, int n)
{
  long x = (long) table ^ 5;
  if (__builtin_expect (rare, 0))
    for (use (0); n > 0; n--)
      use (x), x += n;
}

/* LAST is unset in the first iteration, so its operation stays.  */
void
unset (long (*next) (void), int n)
{
  long last;
  for (int i = 0; i < n; i++)
    {
      long x = last ^ 5;
      if (__builtin_expect (i > 100, 0))
        use (x);
      last = next ();
    }
}

/* { dg-final { scan-dump snug_ranges {[1-9]\d* remats} } } */
/* { dg-final { scan-dump-times snug_sink {operations of \w+ move} 1 } } */
