// What the passes know of a target's registers and cores.

#ifndef SNUG_PLUGIN_TARGET_DESCRIPTION_H
#define SNUG_PLUGIN_TARGET_DESCRIPTION_H

#include "plugin/compat.h"

#include "sched/region.h"

namespace snug::target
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
struct description
{
  // The general registers come first.
  std::vector<register_bank> banks;
  sched::core core;
  // The core that a trial's code is timed on, if that is another.
  std::optional<sched::core> usual_core = {};
  // True if blocks with FP or vector tuples belong to another pass.
  bool leave_tuples = false;
  // The cycles that GCC's LATENCY for an instruction lacks, or null.
  int (*missing_latency) (rtx_insn *, int latency) = nullptr;
  // How much of GCC's latency for an operation on memory is that of the load.
  int folded_load_cycles = 0;
  // The register that a function loses if it has a literal pool.
  unsigned int pool_register = INVALID_REGNUM;
  // The instructions that form the address of a scalable vector's spill slot.
  int scalable_slot_insns = 0;
  bool gains_from_splits = true;
  // Is a loop's 128-bit sum better off in two words?
  bool splits_loop_sums = true;
  // Would a vector of a word go in a register of the x87, as MMX has it?
  bool has_mmx_vectors = false;
  // Can a scalar float keep more precision than its mode has?
  bool has_excess_precision = false;
  // The save of a general register with its restore, in tenths of a load.
  int save_cost = 20;
  // How many registers share that.
  int save_width = 1;
  // The registers that have shorter instructions.
  HARD_REG_SET short_registers = {};
  // Do its saves move the stack pointer, so that a slot takes another move?
  bool pushes = false;
  // A jump over more bytes than this clobbers the return address.
  std::optional<int> near_jump_bytes = {};
};

description describe ();

// A function holds this once its literal pool's register is set aside for a
// constant that is still to come.
struct foreseen_pool
{
};

} // namespace snug::target

#endif
