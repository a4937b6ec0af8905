#include "plugin/merge/haifa.h"

#include "plugin/merge/insn-model.h"
#include "plugin/pass.h"

namespace snug::merge
{
namespace
{

std::optional<decltype (targetm.sched)> back_end;
// The funcdef_no of the function that merge is enabled for.
int fed_function = -1;
// By UID, for the vector instructions of the current run.
std::unordered_map<int, insn_model> models;

const insn_model *
model_of (const rtx_insn *insn)
{
  auto found = models.find (INSN_UID (insn));
  return found == models.end () ? nullptr : &found->second;
}

bool
writes (const insn_model *writer, rtx reg)
{
  return writer && writer->destination
         && reg_overlap_mentioned_p (reg, writer->destination);
}

void
init_global (FILE *file, int verbose, int max_uid)
{
  if (back_end->init_global)
    back_end->init_global (file, verbose, max_uid);
  models.clear ();
  if (cfun->funcdef_no != fed_function)
    return;
  std::vector<vtype> on_entry;
  basic_block bb;
  rtx_insn *insn;
  FOR_EACH_BB_FN (bb, cfun)
    {
      // The vsetvl pass runs between the epilogue and sched2.
      if (epilogue_completed && on_entry.empty ())
        on_entry = vtypes_on_entry (cfun);
      vtype in_force = epilogue_completed ? on_entry[bb->index] : vtype ();
      FOR_BB_INSNS (bb, insn)
        if (is_vector_insn (insn))
          models[INSN_UID (insn)]
              = *describe (insn, epilogue_completed ? &in_force : nullptr);
        else if (epilogue_completed)
          in_force.step (insn);
    }
}

// GCC sees a false read as an output dependence at most.
void
add_false_reads (rtx_insn *head, rtx_insn *tail)
{
  std::unordered_map<unsigned int, rtx_insn *> last_writer;
  for (rtx_insn *insn = head; insn != NEXT_INSN (tail); insn = NEXT_INSN (insn))
    {
      const insn_model *model = model_of (insn);
      if (!model || !model->destination || !REG_P (model->destination))
        continue;
      rtx_insn *previous = nullptr;
      for (unsigned int reg = REGNO (model->destination);
           reg < END_REGNO (model->destination); reg++)
        {
          rtx_insn *writer = std::exchange (last_writer[reg], insn);
          if (writer && writer != previous && model->has_false_read ())
            {
              add_dependence (insn, writer, REG_DEP_TRUE);
              trace ("snug: insn %d reads the old destination from insn %d",
                     INSN_UID (insn), INSN_UID (writer));
            }
          previous = writer;
        }
    }
}

void
evaluate_dependences (rtx_insn *head, rtx_insn *tail)
{
  if (!models.empty ())
    add_false_reads (head, tail);
  if (back_end->dependencies_evaluation_hook)
    back_end->dependencies_evaluation_hook (head, tail);
}

int
adjust_cost (rtx_insn *insn, int type, rtx_insn *writer_insn, int cost,
             unsigned int weakness)
{
  if (back_end->adjust_cost)
    cost = back_end->adjust_cost (insn, type, writer_insn, cost, weakness);
  const insn_model *reader = type == REG_DEP_TRUE ? model_of (insn) : nullptr;
  if (!reader)
    return cost;
  rtx merged = reader->merge_only;
  if (reader->has_false_read ()
      && !reg_referenced_p (reader->destination, PATTERN (insn)))
    merged = reader->destination;
  const insn_model *writer = model_of (writer_insn);
  if (!merged || !writes (writer, merged))
    return cost;

  // The core's own latencies are not used here.  Mixed with GCC's for all other
  // dependences, they made sched1 cause copies.
  int wait = std::clamp (cost - current_core ().merge_stage, 0,
                         max_insn_queue_index);
  trace ("snug: insn %d merges into the result of insn %d after %d cycles",
         INSN_UID (insn), INSN_UID (writer_insn), wait);
  return wait;
}

} // namespace

void
feed_scheduler (function *fn)
{
  fed_function = fn->funcdef_no;
  if (back_end)
    return;
  back_end = targetm.sched;
  targetm.sched.init_global = init_global;
  targetm.sched.dependencies_evaluation_hook = evaluate_dependences;
  targetm.sched.adjust_cost = adjust_cost;
}

} // namespace snug::merge
