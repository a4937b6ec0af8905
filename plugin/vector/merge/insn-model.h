// What an RVV instruction reads, and under which policies.

#ifndef SNUG_PLUGIN_VECTOR_MERGE_INSN_MODEL_H
#define SNUG_PLUGIN_VECTOR_MERGE_INSN_MODEL_H

#include "plugin/vector/merge/vtype.h"

#include "plugin/rtl/transaction.h"
#include "sched/rvv/region.h"

namespace snug::merge
{

using namespace sched::rvv;
using rtl::operand_at;

// The row of cores.def for the current function.
const core &current_core ();
// Its answer to whether agnostic instructions read, after merge-read=.
bool agnostic_reads ();

// Nothing for a type that is not in insn-types.def.
std::optional<work> kind_of (rtx_insn *insn);
bool is_vector_insn (rtx_insn *insn);
// Is INSN a single whole-register move?
bool is_group_copy (const rtx_insn *insn);

// Some multiply-adds print a copy of their accumulator first.  Makes that copy
// an instruction of its own, which leaves the assembly as it is.
void expose_copy (rtl::transaction &change, rtx_insn *insn);

struct insn_model
{
  // Of the operands as recog_data numbers them; -1 if there is none.
  int merge_operand = -1;
  int mask_operand = -1;
  // The register that the instruction writes, if it is a vector register.
  rtx destination = NULL_RTX;
  // The register in the merge operand, unless a source is in it too.
  rtx merge_only = NULL_RTX;
  bool uses_vtype = false;
  bool tail_undisturbed = false;
  bool mask_undisturbed = false;
  false_read old_destination = false_read::never;
  work kind = work::integer;

  bool has_false_read () const
  {
    return happens (old_destination, agnostic_reads ());
  }
};

// Describes INSN, or returns nothing if its type is not in insn-types.def.
// IN_FORCE is null before the vsetvl pass.  Leaves INSN in recog_data.
std::optional<insn_model> describe (rtx_insn *insn, const vtype *in_force);

// The work that INSN gives a pipeline.
workload workload_of (rtx_insn *insn, const insn_model &model);

// Writes each read of the vector instruction INSN to the dump file.
void trace_reads (rtx_insn *insn, const insn_model &model);

} // namespace snug::merge

#endif
