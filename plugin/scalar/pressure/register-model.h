// The current function's registers, in the scheduler's terms.

#ifndef SNUG_PLUGIN_SCALAR_PRESSURE_REGISTER_MODEL_H
#define SNUG_PLUGIN_SCALAR_PRESSURE_REGISTER_MODEL_H

#include "plugin/compat.h"

#include "plugin/target/description.h"
#include "plugin/rtl/operands.h"
#include "sched/pressure.h"

namespace snug
{

using rtl::frequency_of;
using rtl::insn_list;
using rtl::insns_of;

// What a quick scan of a block's present order shows.
struct block_summary
{
  int insns = 0;
  // Calls and volatile instructions.
  int barriers = 0;
  // So many values live through it that it was not scanned.
  bool is_over_size_limit = false;
  // Somewhere more values are live than there are registers...
  bool exceeds_registers = false;
  // ...or than the allocator is likely to fit into them...
  bool has_high_pressure = false;
  // ...or than a call preserves.
  bool saves_around_calls = false;
  bool has_tuples = false;
  // The most registers that it lacks at any point.
  int shortage = 0;
  // The most that are live at once.
  sched::pressure most = {};
};

// Needs up-to-date dataflow.
class register_model
{
public:
  explicit register_model (const std::vector<target::register_bank> &banks);

  const std::vector<sched::bank> &banks () const { return m_banks; }

  // The same, with what more registers would cost BB.  That is known only once
  // every block is summarized.
  std::vector<sched::bank> banks_for (basic_block bb) const;

  // The registers that one pseudo or hard register takes.  The width is 0 if it
  // competes for none, like the stack pointer or the condition code.
  struct footprint
  {
    int bank = 0;
    int width = 0;
  };
  footprint footprint_of (unsigned regno);

  block_summary summarize (basic_block bb);

  bool is_constant (unsigned regno);
  // The sum of the frequencies of the instructions that refer to REGNO.
  long reference_weight (unsigned regno);

private:
  footprint footprint_of_mode (machine_mode mode) const;

  std::vector<sched::bank> m_banks;
  std::vector<HARD_REG_SET> m_members;
  std::array<std::optional<footprint>, NUM_MACHINE_MODES> m_by_mode;
  std::vector<long> m_weights;

  // For each bank, the two largest demands of any blocks.
  struct demand
  {
    basic_block greatest = nullptr;
    int first = 0, second = 0;
  };
  std::array<demand, sched::max_banks> m_demands;
};

// Is the current function likely to spill, so that PASS should look at it? Says
// so in the dump if not.
bool has_high_pressure (std::string_view pass);

// Does DEF write its register, rather than stand for what a call destroys?
inline bool
is_real_def (df_ref def)
{
  return !DF_REF_FLAGS_IS_SET (def, DF_REF_MAY_CLOBBER);
}

// Does DEF keep some of its register's old contents?
inline bool
is_partial_def (df_ref def)
{
  return DF_REF_FLAGS_IS_SET (def, DF_REF_PARTIAL | DF_REF_CONDITIONAL);
}

} // namespace snug

#endif
