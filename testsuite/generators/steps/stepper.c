/* Fills the stepped functions with traps, and puts back only the instruction that is to run next.
   That needs no debugger, and works under qemu.  Compile it with -O2 -fomit-frame-pointer
   -fno-pie, so that the compiler keeps no register for itself.  */

#define _GNU_SOURCE
#include "stepper.h"

#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unwind.h>

#include "machine.h"

typedef unsigned long word;

extern unsigned char stepped_start[], stepped_end[];
static unsigned char *original;
/* The instruction that is no trap.  */
static word open_offset, open_length;

#define NUMBER(name, number) number,
static const int kept[] = { KEPT (NUMBER, NUMBER) };
enum { kept_count = sizeof kept / sizeof *kept };

static struct
{
  struct stepped_call counts;
  word entry_sp, return_address, cfa, saved;
} call;
/* It differs for each call, so that a stale save does not pass for a right one.  */
static word first_mark = 0x3141592600000000;
static jmp_buf escaped, crashed;
static volatile int is_unwinding;

static int
is_stepped (word pc)
{
  return pc >= (word) stepped_start && pc < (word) stepped_end;
}

static int
is_caller (struct _Unwind_Context *frame)
{
  if (_Unwind_GetIP (frame) != call.return_address || _Unwind_GetCFA (frame) != call.cfa)
    return 0;
  for (int i = 0; i < kept_count; i++)
    if (_Unwind_GetGR (frame, kept[i]) != first_mark + kept[i])
      return 0;
  return 1;
}

enum progress { in_handler, in_stepped, found, lost };

static _Unwind_Reason_Code
visit (struct _Unwind_Context *frame, void *data)
{
  enum progress *progress = data;
  if (is_stepped (_Unwind_GetIP (frame)))
    *progress = in_stepped;
  else if (*progress == in_stepped)
    {
      if (!call.return_address)
        call.return_address = _Unwind_GetIP (frame), call.cfa = _Unwind_GetCFA (frame);
      *progress = is_caller (frame) ? found : lost;
      return _URC_END_OF_STACK;
    }
  return _URC_NO_REASON;
}

static int
finds_caller (void)
{
  enum progress progress = in_handler;
  if (setjmp (crashed))
    return is_unwinding = 0;
  is_unwinding = 1;
  _Unwind_Backtrace (visit, &progress);
  is_unwinding = 0;
  return progress == found;
}

static void
on_crash (int number)
{
  if (is_unwinding)
    longjmp (crashed, 1);
  signal (number, SIG_DFL);
}

static void
note_saves (word sp)
{
  /* The middle of a large frame holds none.  */
  for (word *slot = (word *) sp; (word) slot < call.entry_sp + SAVE_AREA; slot++)
    if ((word) slot == sp + 512 && call.entry_sp > sp + 1024)
      slot = (word *) (call.entry_sp - 512);
    else if (*slot - first_mark < 128)
      for (int i = 0; i < kept_count; i++)
        call.saved |= (word) (*slot == first_mark + kept[i]) << i;
}

static void
examine (mcontext_t *state, word pc)
{
  if (call.counts.steps++ == 0)
    call.entry_sp = state->SP;
  call.counts.framed += (word) state->SP != call.entry_sp;
  note_saves (state->SP);
  /* As a signal would, if its handler had no stack of its own.  */
  memset ((char *) state->SP - RED_ZONE - 512, 0x55, 512);
  state->PC = pc;
#ifdef __s390x__
  /* Whether or not the unwinder takes one off for a trap, it is then within the instruction.  */
  state->PC++;
#endif
  if (!finds_caller ())
    call.counts.lost++, call.counts.lost_at = pc;
  state->PC = pc;
}

/* Has traps replace the bytes that were open, and opens these.  */
static void
open_only (word offset, word length)
{
  unsigned char *old = stepped_start + open_offset, *now = stepped_start + offset;
  for (word i = 0; i < open_length; i++)
    old[i] = trap[i % sizeof trap];
  __builtin___clear_cache (old, old + open_length);
  memcpy (now, original + offset, length);
  __builtin___clear_cache (now, now + length);
  open_offset = offset, open_length = length;
}

static void
on_trap (int number, siginfo_t *info, void *context)
{
  mcontext_t *state = &((ucontext_t *) context)->uc_mcontext;
  word pc = state->PC;
#if defined __x86_64__
  if (!(state->gregs[REG_EFL] & TRAP_FLAG))
    pc -= sizeof trap;
  state->gregs[REG_EFL] &= ~TRAP_FLAG;
  if (!is_stepped (pc))
    return open_only (0, 0);
  state->gregs[REG_EFL] |= TRAP_FLAG;
#elif defined __s390x__
  pc -= sizeof trap;
#endif
  if (!is_stepped (pc))
    abort ();
  word offset = pc - (word) stepped_start;
  if (!LACKS_TABLE (original + offset))
    examine (state, pc);
  open_only (offset, LENGTH (original[offset]));
}

void
start_stepping (void)
{
  word size = stepped_end - stepped_start;
  original = memcpy (malloc (size), stepped_start, size);
  stack_t stack = { .ss_sp = malloc (1 << 18), .ss_size = 1 << 18 };
  struct sigaction stepping = { .sa_sigaction = on_trap, .sa_flags = SA_SIGINFO | SA_ONSTACK };
  struct sigaction crashing = { .sa_handler = on_crash, .sa_flags = SA_NODEFER };
  if (mprotect (stepped_start, size, PROT_READ | PROT_WRITE | PROT_EXEC)
      || sigaltstack (&stack, 0)
      || sigaction (TRAP_SIGNAL, &stepping, 0) || sigaction (SIGSEGV, &crashing, 0)
      || sigaction (SIGBUS, &crashing, 0))
    abort ();
  open_length = size;
  open_only (0, 0);
}

static _Unwind_Reason_Code
stop_at_caller (int version, _Unwind_Action actions, _Unwind_Exception_Class class,
                struct _Unwind_Exception *exception, struct _Unwind_Context *frame, void *data)
{
  if (actions & _UA_END_OF_STACK || _Unwind_GetIP (frame) == call.return_address)
    {
      call.counts.lost += original && !is_caller (frame);
      longjmp (escaped, 1);
    }
  return _URC_NO_REASON;
}

void
escape (void)
{
  static struct _Unwind_Exception exception;
  _Unwind_ForcedUnwind (&exception, stop_at_caller, 0);
  abort ();
}

void
scramble (void)
{
  __asm__ (SCRATCH);
}

union bits
{
  word integer;
  double real;
};

#define SET(name, number) register word name __asm__ (#name) = first_mark + number;
#define SET_FLOAT(name, number)                                                \
  register double name __asm__ (#name) = (union bits){ first_mark + number }.real;
#define PIN(name, number) __asm__ volatile ("" : "+r"(name) : : "memory");
#define PIN_FLOAT(name, number) __asm__ volatile ("" : FLOAT_CONSTRAINT (name) : : "memory");
#define DIFFERS(name, number) || name != first_mark + number
#define FLOAT_DIFFERS(name, number) || (union bits){ .real = name }.integer != first_mark + number

/* Returns whether a register has changed.  It has no constant, for which s390 would
   need a register.  */
__attribute__ ((noipa)) static int
call_with_marks (long (*function) (long, long, long, double, double), long a, long b, long c,
                 double x, double y)
{
  KEPT (SET, SET_FLOAT)
  KEPT (PIN, PIN_FLOAT)
  call.counts.result = function (a, b, c, x, y);
  KEPT (PIN, PIN_FLOAT)
  return 0 KEPT (DIFFERS, FLOAT_DIFFERS);
}

struct stepped_call
step (void *function, long a, long b, long c)
{
  memset (&call, 0, sizeof call);
  call.counts.result = -1;
  first_mark += 128;
  if (!setjmp (escaped) && call_with_marks (function, a, b, c, 1.5, 2.5))
    call.counts.lost++;
  if (original && !call.counts.steps)
    abort ();
  if (original)
    open_only (0, 0);
  call.counts.saves = __builtin_popcountl (call.saved);
  return call.counts;
}
