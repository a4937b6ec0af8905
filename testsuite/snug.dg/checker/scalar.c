/* For checker.exp.  */
typedef unsigned long word;
word here, there;
void opaque (void);

word use_before_set (word a, word b, word c) /* operand [12] \(r\d+\) holds bytes 0 to 7 of what r\d+ held on entry, not bytes 0 to 7 of a result of insn */
{
  return (a ^ b) * c;
}

word load_after_store (word *p, word *q, word c) /* operand 1 \(\[r\d+\]\) is loaded on the wrong side of insn */
{
  word a = *p;
  *q = c;
  return a;
}

word load_after_other_store (word *restrict p, word *restrict q, word c) /* committed */
{
  word a = *p;
  *q = c;
  return a;
}

word load_after_call (word *p) /* is loaded on the wrong side of insn */
{
  word a = *p;
  opaque ();
  return a;
}

word reread_after_store (word *p, word *q, word c) /* operand [12] \(r\d+\) is loaded on the wrong side of insn */
{
  word a = *p;
  *q = a;
  return a * c;
}

word load_new_address (word *p, word *q) /* it loads from a new address, and may trap */
{
  word a = *p;
  *q = 0;
  return a;
}

void compare_other_byte (unsigned char *p) /* operand \d .* holds .*the constant 0 */
{
  if (*p == 5)
    opaque ();
}

void swap_stores (word *p, word *q, word a, word b) /* it has changed places with insn \d+, which may access the same memory */
{
  *p = a;
  *q = b;
}

void lose_store (word *p, word a) /* it has gone, but does more than set registers */
{
  *p = a;
}

void add_store (word *p, word a) /* it is new, but does more than set registers */
{
  *p = a;
}

word follow_jump (word a, word b, word c) /* it no longer ends its block */
{
  word x = a ^ b;
  if (c)
    opaque ();
  return x;
}

word swap_difference (word a, word b) /* operand 1 \(r\d+\) holds bytes 0 to 7 of what \S+ held on entry, not */
{
  return a - b;
}

#if defined __aarch64__ || defined __s390x__
double swap_factor_and_addend (double a, double b, double c) /* operand \d \(r\d+\) holds */
{
  return __builtin_fma (a, b, c);
}
#endif

#ifdef __s390x__
double swap_factors (double a, double b, double c) /* committed */
{
  return __builtin_fma (a, b, c);
}
#endif

word change_operation (word a, word b) /* its operation has changed */
{
  return a ^ b;
}

word break_pattern (word a, word b) /* it matches no pattern */
{
  return a ^ b;
}

word lose_for_next_block (word a, word b, word c) /* holds no defined value */
{
  word x = a ^ b;
  if (c)
    opaque ();
  return x;
}

word half_for_whole (word a, word b, word c) /* holds bytes 0 to 3 of .*, not bytes 0 to 7 */
{
  word x = here = a ^ b;
  if (c)
    opaque ();
  return x * a;
}

unsigned half_for_half (word a, word b, word c) /* committed */
{
  word x = here = a ^ b;
  if (c)
    opaque ();
  return (unsigned) x * (unsigned) a;
}

word lose_result (word a, word b) /* holds .*, not bytes 0 to 7 of a result of insn */
{
  return a ^ b;
}

double divide_before_call (double a, double b) /* it has passed a call or a volatile instruction */
{
  __builtin_prefetch (&here);
  opaque ();
  return a / b;
}

word spill_one (word a, word b, word c) /* committed */
{
  return (a ^ b) * c;
}

word share_slot (word a, word b, word c) /* holds bytes 0 to 7 of a result of insn \d+, not bytes 0 to 7 of a result */
{
  return (a ^ b) * (a | c);
}

void spill_past_frame (void **buffer) /* its spill slot is not in the function's own frame */
{
  __builtin_longjmp (buffer, 1);
}

#ifdef __s390x__
void spill_upper_bits (unsigned short a, word *p) /* holds bytes 0 to 1 of a result of insn \d+, not bytes 0 to 3 */
{
  *p = __builtin_bswap16 (a) * 3;
}

word fold_bytewise (word *p, word *q) /* it now works on memory a byte at a time */
{
  word a = *p;
  *q ^= a;
  return a;
}
#endif

void *lose_label (void) /* holds .*, not bytes 0 to 7 of a result of insn */
{
  opaque ();
here:
  opaque ();
  return &&here;
}

#ifdef __aarch64__
void insert_in_copy (short a) /* committed */
{
  union { __int128 whole; short field; } u;
  asm volatile ("" : "=r" (u));
  u.field = a;
  asm volatile ("" : : "r" (u));
}
#endif
