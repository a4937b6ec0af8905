// Turns a run of instructions into a region, and carries out a plan for it.

#ifndef SNUG_PLUGIN_VECTOR_MERGE_RTL_REGION_H
#define SNUG_PLUGIN_VECTOR_MERGE_RTL_REGION_H

#include "plugin/vector/merge/insn-model.h"

namespace snug::merge
{

// May INSN be part of a region?  Nothing moves past the others.
bool can_move (rtx_insn *insn);

// Neighbouring instructions that can all move, without the debug instructions.
struct insn_run
{
  std::vector<rtx_insn *> insns;
  HARD_REG_SET live_out;
  vtype on_entry;
};

// One mention of a register in an instruction.
struct reference
{
  int op;
  rtx *place;
  // The value in its first register.
  int value;
};

struct rtl_region
{
  explicit rtl_region (const insn_run &source);

  insn_run run;
  region code;
  std::vector<reference> references;
};

// Returns false, with the work half done, if an instruction rejects its
// registers.
bool carry_out (rtl::transaction &change, const rtl_region &where,
                const plan &chosen);

} // namespace snug::merge

#endif
