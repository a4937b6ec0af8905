/* Leaves no general register alone, so whatever lives across it is spilled.  */
#if defined __x86_64__
#define ALL "rax", "rbx", "rcx", "rdx", "rsi", "rdi", "rbp", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15"
#elif defined __s390x__
#ifdef __PIC__
#define R12
#else
#define R12 "r12",
#endif
#define ALL "r0", "r1", "r2", "r3", "r4", "r5", "r6", "r7", "r8", "r9", "r10", "r11", R12 "r13", "r14", \
  "f0", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12", "f13", "f14", "f15"
#else
#define TEN(p) p "0", p "1", p "2", p "3", p "4", p "5", p "6", p "7", p "8", p "9"
#ifdef __aarch64__
#define ALL TEN ("x"), TEN ("x1"), "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28", "x30", \
  TEN ("v"), TEN ("v1"), TEN ("v2"), "v30", "v31"
#else
#define ALL "x1", "x5", "x6", "x7", "x8", "x9", TEN ("x1"), TEN ("x2"), "x30", "x31", \
  TEN ("f"), TEN ("f1"), TEN ("f2"), "f30", "f31"
#endif
#endif
#define SPILL_ALL() asm volatile ("" : : : ALL)
