/* An asm may write a register that it clobbers before it reads its operands.  */
/* { dg-do run { target x86_64-*-* } } */
__attribute__ ((noipa)) long
f (long x)
{
  long out;
  asm ("xor %%edi,%%edi; mov %1,%0" : "=a" (out) : "rm" (x)
       : "rbx", "rcx", "rdx", "rsi", "rdi", "rbp", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15");
  return out + x;
}

int main (void) { return f (5) != 10; }

/* { dg-final { scan-dump snug_reload-once {no reader of a slot can take its register} } } */
