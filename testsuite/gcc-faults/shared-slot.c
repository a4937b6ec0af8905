/* B has escaped, A has not, and they share a stack slot.  The store to A passes the load from B.  */
/* target: aarch64; since: 12; flags: ; cure: -fstack-reuse=none */
int *published;

__attribute__ ((noipa)) int *
fill (void)
{
  *published = 100;
  return published;
}

__attribute__ ((noipa)) int
f (long i, long j, int x)
{
  int r;
  {
    int b[16];
    published = b;
    r = fill ()[j / x];
  }
  {
    int a[16], *p = a + i;
    *p = x;
    return r + a[j] * a[j] / x;
  }
}

int main (void) { return f (0, 0, 3) != 103; }
