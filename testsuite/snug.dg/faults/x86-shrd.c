/* SHLD and SHRD name their result again as an input (match_dup 0), so a repeat with a new result
   register is no instruction.  */
/* { dg-do run { target x86_64-*-* } } */
/* { dg-options "-fdump-rtl-snug_liveness" } */
typedef unsigned long u64;
#define R(F) F(1) F(2) F(3) F(4) F(5) F(6) F(7) F(8) F(9) F(10) F(11) F(12) F(13) F(14) F(15) F(16) F(17) F(18) F(19) F(20)
#define KEY(i) u64 k##i = a >> i | b << (64 - i);
#define MIX1(i) h = (h ^ k##i) * 31;
#define MIX2(i) h = (h + k##i) * 33;
#define BODY R (KEY) R (MIX1) R (MIX2) return h + a + b;
__attribute__ ((noipa)) u64 f (u64 a, u64 b, u64 h) { BODY }
__attribute__ ((noipa, optimize ("O0"))) u64 reference (u64 a, u64 b, u64 h) { BODY }
int main (void) { return f (-12345, 987654321, 1) != reference (-12345, 987654321, 1); }

/* { dg-final { scan-dump snug_liveness {is not rematerialized before insn \d+: the copy matches no pattern} } } */
/* { dg-final { differs-from-stock } } */
