/* The same offset in another segment is not the frame.  */
/* { dg-do compile { target x86_64-*-* } } */
struct rgb { float c[3]; };
float green (struct rgb a) { return *(__seg_gs float *) (unsigned long) &a.c[1]; }
/* { dg-final { scan-assembler {%gs:} } } */
