/* Returns from main whether all that was noted has the hash for this byte order.  */
static unsigned long hash;

__attribute__ ((noipa, optimize ("O1"))) static void
note (const void *bytes, unsigned long size)
{
  for (unsigned long i = 0; i < size; i++)
    hash = (hash ^ hash >> 29 ^ ((const unsigned char *) bytes)[i]) * 0x100000001b3;
}

#define NOTE(x) ({ __auto_type noted = (x); note (&noted, sizeof noted); })
#define RETURN_HASH(little, big) \
  __builtin_printf ("%#lx\n", hash); \
  return hash != (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? little : big)
