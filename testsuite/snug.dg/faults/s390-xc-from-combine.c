/* Once the load also extends, combine can put it into an XC, whose operands overlap in part.  */
/* { dg-do run { target s390x-*-* } } */
/* { dg-options "-march=z13" } */
typedef unsigned __attribute__ ((aligned (1), may_alias)) word;

__attribute__ ((noipa)) unsigned long
mix (const word *from, word *to, unsigned long sum)
{
  unsigned x = *from;
  sum += x;
  sum += to[sum & 1];
  *to ^= x;
  return sum;
}

int
main (void)
{
  unsigned char bytes[9] = { 1, 2, 4, 8, 16 };
  mix ((word *) bytes, (word *) (bytes + 1), 0);
  return *(word *) (bytes + 1) != 0x03060c18;
}
