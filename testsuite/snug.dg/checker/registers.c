/* For checker.exp: hard registers, in instructions and in what LRA is handed.  */
typedef unsigned long word;
void opaque (void);

#if defined __s390x__
register word reserved asm ("r10");
#elif defined __aarch64__
register word reserved asm ("x28");
#elif defined __riscv
register word reserved asm ("s11");
#else
register word reserved asm ("r15");
#endif

#if defined __aarch64__ || defined __riscv
void store_incremented (word *p, word *end, word a) /* the register that it increments is another operand too */
{
  while (p != end)
    *p++ = a;
}

void increment_copy (word *p, word *end, word a) /* committed */
{
  while (p != end)
    *p++ = a;
}
#endif

void overlap_outputs__address (word *p) /* one of its outputs is in the address of another */
{
  word out;
  asm volatile ("" : "=r" (out), "=m" (*p));
  asm volatile ("" : : "r" (out), "r" (p));
}

word overlap_outputs__unused (void) /* two of its outputs overlap */
{
  word unused, out;
  asm volatile ("" : "=r" (unused), "=r" (out));
  return out;
}

#ifdef __x86_64__
word read_own_clobber (word a) /* it reads a register that it clobbers */
{
  word out;
  asm ("xor %%ecx,%%ecx; mov %1,%0" : "=a" (out) : "r" (a) : "rcx");
  return out;
}
#endif

void write_global (void) /* it has a register that is reserved */
{
  word unused;
  asm volatile ("" : "=r" (unused));
}

word copy_to_global (word a, word b) /* it has a register that is reserved */
{
  return a ^ b;
}

void assign_unused (word a, word b, word *p) /* committed */
{
  *p = a ^ b;
}

void assign_unused__call (word a, word b, word *p) /* r\d+ is in a register that a call clobbers */
{
  word x = a ^ b;
  asm volatile ("" : : "r" (x));
  opaque ();
  *p = x;
}

word assign_taken (word a, word b) /* r\d+ shares \S+ with r\d+ */
{
  word out;
  asm ("" : "=r" (out) : "r" (a), "r" (b));
  return out;
}

word assign_address (word *p) /* one of its outputs is in the address of another */
{
  word out;
  asm volatile ("" : "=r" (out), "=m" (*p));
  return out;
}

void assign_global (word a, word b, word *p) /* r\d+ has a register that is reserved */
{
  *p = a ^ b;
}

__attribute__ ((stack_protect))
void store_after_canary_test (int *p) /* is loaded on the wrong side of insn|it has changed places with insn */
{
  *p = 0;
}

/* x86-64 has the guard at a fixed place in a segment.  */
#ifndef __x86_64__
__attribute__ ((stack_protect))
void spill_guard_address (void) /* the address of the stack protector's guard is spilled */
{
  opaque ();
}
#endif

/* Elsewhere the address is a constant, which LRA would load again.  */
#ifdef __s390x__
__attribute__ ((stack_protect))
void assign_slot_to_guard_address (void) /* the address of the stack protector's guard is spilled */
{
  opaque ();
}
#endif
