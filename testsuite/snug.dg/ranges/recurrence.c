/* The pointer has few references, but a spill of it would lengthen each iteration.  */
/* { dg-do compile { target x86_64-*-* } } */
/* { dg-options "-fno-tree-vectorize" } */
#define EACH(F) F (0) F (1) F (2) F (3) F (4) F (5) F (6) F (7) F (8) F (9) F (10) F (11) F (12) F (13)
#define LOAD(i) long k##i = key[i];
#define USE(i) out[i] = ((in[i] ^ k##i) + k##i) & k##i;

struct node { struct node *next; };

struct node *
walk (struct node *p, const long *key, const long *in, long *out, long n)
{
  EACH (LOAD)
  for (; n; n--)
    {
      p = p->next->next->next->next;
      EACH (USE)
    }
  return p;
}

/* { dg-final { before-gcc 15 {improves-to {# p, %sfp} 0} } } */
