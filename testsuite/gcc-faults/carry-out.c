/* The carry out of "y + h + carry" is taken for the overflow of "y + t".  */
/* target: s390x; since: 12; flags: ; cure: -fdisable-rtl-combine */
typedef unsigned long u64;

__attribute__ ((noipa)) u64
f (u64 h, u64 l, u64 x, u64 y)
{
  u64 t = h + (l + x < l);
  return y + t < y;
}

int main (void) { return f (-1, -1, 1, 5); }
