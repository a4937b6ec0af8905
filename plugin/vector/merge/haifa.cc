#include "plugin/vector/merge/haifa.h"

#include "plugin/vector/merge/insn-model.h"
#include "plugin/rtl/changes.h"
#include "plugin/rtl/effects.h"

namespace snug::merge
{
namespace
{

void init_global (FILE *file, int verbose, int max_uid);
void evaluate_dependences (rtx_insn *head, rtx_insn *tail);
int adjust_cost (rtx_insn *insn, int type, rtx_insn *writer_insn, int cost,
                 unsigned int weakness);

struct scheduler_feed
{
  rtl::scoped_value<decltype (&init_global)> init{ targetm.sched.init_global,
                                                   init_global };
  rtl::scoped_value<decltype (&evaluate_dependences)> evaluate{
    targetm.sched.dependencies_evaluation_hook, evaluate_dependences
  };
  rtl::scoped_value<decltype (&adjust_cost)> adjust{ targetm.sched.adjust_cost,
                                                     adjust_cost };
  // By UID, for the vector instructions of the current run.
  std::unordered_map<int, insn_model> models;
  bool is_committed = false;
};

// The hooks and models of the current function.
scheduler_feed &
feed ()
{
  return *rtl::held<scheduler_feed>;
}

// Null if INSN is no vector instruction.
const insn_model *
model_of (const rtx_insn *insn)
{
  auto found = feed ().models.find (INSN_UID (insn));
  return found == feed ().models.end () ? nullptr : &found->second;
}

// Does WRITER, which can be null, write some of REG?
bool
writes (const insn_model *writer, rtx reg)
{
  return writer && writer->destination
         && reg_overlap_mentioned_p (reg, writer->destination);
}

// The scheduler's hook: describes the vector instructions for this run.
void
init_global (FILE *file, int verbose, int max_uid)
{
  if (auto own = feed ().init.saved ())
    own (file, verbose, max_uid);
  feed ().models.clear ();
  if (!rtl::has_insn (is_vector_insn) || rtl::allocation_hazard ()
      || !(feed ().is_committed || may_commit ()))
    return;
  feed ().is_committed = true;
  std::vector<vtype> on_entry;
  basic_block bb;
  rtx_insn *insn;
  FOR_EACH_BB_FN (bb, cfun)
    {
      // The vsetvl pass runs between the epilogue and sched2.
      if (epilogue_completed && on_entry.empty ())
        on_entry = vtypes_on_entry ();
      vtype in_force = epilogue_completed ? on_entry[bb->index] : vtype ();
      FOR_BB_INSNS (bb, insn)
        if (is_vector_insn (insn))
          feed ().models[INSN_UID (insn)]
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

// The scheduler's hook: adds the false reads from HEAD to TAIL.
void
evaluate_dependences (rtx_insn *head, rtx_insn *tail)
{
  if (!feed ().models.empty ())
    add_false_reads (head, tail);
  if (auto own = feed ().evaluate.saved ())
    own (head, tail);
}

// The scheduler's hook: a merge operand is read later than the sources.
int
adjust_cost (rtx_insn *insn, int type, rtx_insn *writer_insn, int cost,
             unsigned int weakness)
{
  if (auto own = feed ().adjust.saved ())
    cost = own (insn, type, writer_insn, cost, weakness);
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

  // The core's own latencies are not used here.  Beside GCC's for all other
  // dependences, they would lead sched1 to cause copies.
  int wait = std::clamp (cost - current_core ().merge_stage, 0,
                         max_insn_queue_index);
  trace ("snug: insn %d merges into the result of insn %d after %d cycles",
         INSN_UID (insn), INSN_UID (writer_insn), wait);
  return wait;
}

} // namespace

void
feed_scheduler ()
{
  rtl::hold<scheduler_feed> (rtl::until::function_end);
}

} // namespace snug::merge
