/* What stepper.c must know of each target.  KEPT lists the registers that calls preserve, with
   their DWARF numbers, and SCRATCH sets most of the others.  */

#if defined __x86_64__
#define KEPT(R, F) R (rbx, 3) R (rbp, 6) R (r12, 12) R (r13, 13) R (r14, 14) R (r15, 15)
#define SCRATCH                                                                \
  ".irp r,ax,cx,dx,si,di,8,9,10,11; mov $-77, %r\\r; .endr;"                   \
  ".irp r,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15; movq %rax, %xmm\\r; .endr"
#define PC gregs[REG_RIP]
#define SP gregs[REG_RSP]
static const unsigned char trap[] = { 0xcc };
/* At most.  The trap flag stops the processor after the first instruction.  */
#define LENGTH(byte) 15
#define TRAP_FLAG 0x100
#define RED_ZONE 128

#elif defined __aarch64__
#define KEPT(R, F)                                                             \
  R (x19, 19) R (x20, 20) R (x21, 21) R (x22, 22) R (x23, 23) R (x24, 24)      \
  R (x25, 25) R (x26, 26) R (x27, 27) R (x28, 28) R (x29, 29)                  \
  F (d8, 72) F (d9, 73) F (d10, 74) F (d11, 75) F (d12, 76) F (d13, 77)        \
  F (d14, 78) F (d15, 79)
#define SCRATCH                                                                \
  ".irp r,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17; mov x\\r, -77; .endr;"  \
  ".irp r,0,1,2,3,4,5,6,7,16,17,26,27,28,29,30,31; fmov d\\r, x0; .endr"
#define FLOAT_CONSTRAINT "+w"
#define PC pc
#define SP sp
static const unsigned char trap[] = { 0x00, 0x00, 0x20, 0xd4 };
#define LENGTH(byte) 4

#elif defined __riscv
#define KEPT(R, F)                                                             \
  R (s0, 8) R (s1, 9) R (s2, 18) R (s3, 19) R (s4, 20) R (s5, 21) R (s6, 22)   \
  R (s7, 23) R (s8, 24) R (s9, 25) R (s10, 26) R (s11, 27)                     \
  F (fs0, 40) F (fs1, 41) F (fs2, 50) F (fs3, 51) F (fs4, 52) F (fs5, 53)      \
  F (fs6, 54) F (fs7, 55) F (fs8, 56) F (fs9, 57) F (fs10, 58) F (fs11, 59)
#define SCRATCH                                                                \
  ".irp r,a0,a1,a2,a3,a4,a5,a6,a7,t0,t1,t2,t3,t4,t5,t6;"                       \
  "li \\r, -77; fmv.d.x f\\r, \\r; .endr"
#define FLOAT_CONSTRAINT "+f"
#define PC __gregs[REG_PC]
#define SP __gregs[REG_SP]
static const unsigned char trap[] = { 0x02, 0x90 };
#define LENGTH(byte) ((byte) % 4 == 3 ? 4 : 2)
/* GCC puts the nops of a patchable entry before the start of the unwind table.  */
#define LACKS_TABLE(code) ((code)[0] == 1 && (code)[1] == 0)

#elif defined __s390x__
#define KEPT(R, F)                                                             \
  R (r6, 6) R (r7, 7) R (r8, 8) R (r9, 9) R (r10, 10) R (r11, 11) R (r12, 12)  \
  R (r13, 13) F (f8, 24) F (f10, 25) F (f12, 26) F (f14, 27) F (f9, 28)        \
  F (f11, 29) F (f13, 30) F (f15, 31)
#define SCRATCH                                                                \
  ".irp r,0,1,2,3,4,5; lghi %r\\r, -77; .endr;"                                \
  ".irp r,0,1,2,3,4,5,6,7; ldgr %f\\r, %r0; .endr"
#define FLOAT_CONSTRAINT "+f"
#define PC psw.addr
#define SP gregs[15]
static const unsigned char trap[] = { 0x00, 0x00 };
#define TRAP_SIGNAL SIGILL
#define LENGTH(byte) ((byte) < 0x40 ? 2 : (byte) < 0xc0 ? 4 : 6)
/* A function saves registers in its caller's frame.  */
#define SAVE_AREA 160
/* With glibc's profiler, even stock GCC's code gets wrong floating-point results.  */
__asm__ (".text; .globl __fentry__; __fentry__: lgr %r1, %r0; br %r1;"
         ".globl _mcount; _mcount: br %r14");
/* As on RISC-V.  */
#define LACKS_TABLE(code) ((code)[0] == 7 && (code)[1] == 0)
#endif

#ifndef TRAP_SIGNAL
#define TRAP_SIGNAL SIGTRAP
#endif
#ifndef LACKS_TABLE
#define LACKS_TABLE(code) 0
#endif
#ifndef RED_ZONE
#define RED_ZONE 0
#endif
#ifndef SAVE_AREA
#define SAVE_AREA 0
#endif
