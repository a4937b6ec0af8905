// What the liveness pass and the judge know of a target's registers and cores.

#ifndef SNUG_PLUGIN_PRESSURE_MACHINE_H
#define SNUG_PLUGIN_PRESSURE_MACHINE_H

#include "plugin/compat.h"

#include "sched/region.h"

namespace snug
{

struct register_bank
{
  const char *name;
  reg_class members;
  bool floating;
  // See sched::bank.  Two is what a reload of two operands takes.
  int reserved = 2;
};

// The machine that the current function is compiled and tuned for.
struct machine
{
  // The general registers come first.
  std::vector<register_bank> banks;
  sched::core core;
  // True if blocks with FP or vector tuples belong to another pass.
  bool leave_tuples = false;
  // The cycles that GCC's LATENCY for an instruction lacks, or null.
  int (*missing_latency) (rtx_insn *, int latency) = nullptr;
  // How much of GCC's latency for an operation on memory is that of the load.
  int folded_load_cycles = 0;
  // True if a function that has a literal pool loses a register to it.
  bool pool_takes_register = false;
  // True if an asm or a variable names that register.  IRA rejects those once a
  // pool, or a frame too large for a displacement, has taken it.
  bool pool_register_is_named = false;
  bool gains_from_splits = true;
  bool gains_from_loop_pressure = true;
};

// A function holds this once its literal pool's register is set aside for a
// constant that is still to come.
struct foreseen_pool
{
};

} // namespace snug

#endif
