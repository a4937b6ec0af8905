/* The checker keeps sums of addresses in the frame in a form of their own, and must follow them too.  */
/* { dg-do compile { target s390x-*-* } } */
/* { dg-options "-march=z196 -fno-tree-sink -fno-tree-ter -fno-schedule-insns -fplugin-arg-snug-only=sink" } */
void use (void *);

void
offset (long size, int rare)
{
  char buffer[88];
  use (buffer);
  char *rest = buffer + size;
  if (__builtin_expect (rare, 0))
    use (rest), use (rest);
  use (buffer);
}

/* { dg-final { scan-dump snug_sink {operations of \w+ move} } } */
