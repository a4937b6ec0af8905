typedef unsigned long u64;
char outside[16] = "abcdefghij", other[16];
u64 callback (u64 h) { return h * 5 + 1; }
#define DIFFERS(f) ({ u64 f (u64), f##_reference (u64); f (3) != f##_reference (3); })
int
main (void)
{
  return DIFFERS (symbols) || DIFFERS (initial_exec) || DIFFERS (global_dynamic) || DIFFERS (jump)
         || DIFFERS (address_parts);
}
