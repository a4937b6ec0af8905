/* Unwinds from each instruction that the functions named stepped_* execute.  Compile those with
   -ffunction-sections, and link them with stepper.c and -T stepped.ld.  */

#ifdef __cplusplus
extern "C" {
#endif

struct stepped_call
{
  long result;
  int steps;
  /* The steps at which the stack pointer had moved.  */
  int framed;
  /* The caller's registers that were seen on the stack.  */
  int saves;
  /* The steps from which the unwinder did not find the caller and its registers.  Leaving the
     function counts as one more step.  */
  int lost;
  /* The address of the last such step.  */
  unsigned long lost_at;
};

/* Without this, step only calls.  */
void start_stepping (void);
/* FUNCTION gets A, B and C, and the doubles 1.5 and 2.5.  */
struct stepped_call step (void *function, long a, long b, long c);
/* Runs the cleanups, and has step give the result -1.  */
void escape (void) __attribute__ ((noreturn));
/* Overwrites the registers that a call may change.  */
void scramble (void);

#ifdef __cplusplus
}
#endif
