/* early_ra keeps a value in a register across __builtin_longjmp, which restores none.  */
/* target: aarch64; since: 12; flags: ; cure: -mearly-ra=none */
static void *buffer[5];

__attribute__ ((noipa)) void
leave (void)
{
  asm volatile ("movi d8, 0; movi d9, 0; movi d10, 0; movi d11, 0; movi d12, 0; movi d13, 0;"
                "movi d14, 0; movi d15, 0" ::: "v8", "v9", "v10", "v11", "v12", "v13", "v14", "v15");
  __builtin_longjmp (buffer, 1);
}

__attribute__ ((noipa)) float
f (float x)
{
  if (__builtin_setjmp (buffer))
    return x + x;
  leave ();
  return 0;
}

int main (void) { return f (1) != 2; }
