#include "sched/rvv/simulator.h"

namespace snug::sched::rvv
{
namespace
{

// Does a result of WRITER reach READER early?
bool
bypasses (work writer, work reader)
{
  return (writer == work::integer || writer == work::multiply
          || writer == work::load)
         && (reader == work::integer || reader == work::branch
             || reader == work::vsetvl);
}

} // namespace

simulator::simulator (const region &code, const pipeline &pipe, int merge_stage,
                      issue_model view)
    : m_code (&code), m_pipe (&pipe), m_merge_stage (merge_stage),
      m_ordered_results (view != issue_model::scoreboard)
{
  // In a loop, a value that is live on entry comes from the previous pass.
  std::vector<int> carried (register_count, -1);
  if (code.is_loop)
    for (const value &held : code.values)
      if (held.live_out)
        carried[held.reg] = held.writer;

  // Steps point into m_inputs.
  size_t reads = 0;
  for (const op &next : code.ops)
    reads += next.reads.size ();
  m_inputs.reserve (reads);
  m_steps.reserve (code.ops.size ());
  std::array<int, size_t (unit::count)> busy = {};
  for (const op &next : code.ops)
    {
      step &added = m_steps.emplace_back (make_step (next, view));
      added.first_input = m_inputs.data () + m_inputs.size ();
      add_inputs (next, carried);
      added.last_input = m_inputs.data () + m_inputs.size ();
      busy[added.where] += added.occupancy;
    }
  busy[int (unit::any)] = code.ops.size () / pipe.width;
  m_busiest_unit = *std::max_element (busy.begin (), busy.end ());
}

// The timing of NEXT, without its inputs.
simulator::step
simulator::make_step (const op &next, issue_model view) const
{
  timing time = m_pipe->time (next.load);
  bool anywhere = time.where == unit::any;
  step result{ time.latency, int (time.where), anywhere ? 0 : time.occupancy };
  if (next.load.is_vector ())
    {
      result.waits_for = result.holds = vector_queue;
      result.held_for = m_pipe->vectors_per_cycle == 1;
    }
  else if (next.starts_config)
    result.holds = vector_queue, result.held_for = time.latency;
  if (view != issue_model::worst_case)
    return result;
  if (anywhere
      && (next.load.kind == work::integer || next.load.kind == work::multiply))
    result.holds = spare_pipe, result.held_for = 1;
  else if (time.where == unit::scalar_a || time.where == unit::scalar_b)
    result.waits_for = spare_pipe;
  return result;
}

// Appends what NEXT waits for.  CARRIED has the writer of each register in the
// previous pass.
void
simulator::add_inputs (const op &next, const std::vector<int> &carried)
{
  size_t first = m_inputs.size ();
  for (const op::read &read : next.reads)
    {
      const value &held = m_code->values[read.value];
      int writer = held.writer >= 0 ? held.writer : carried[held.reg];
      bool is_named = read.leads && held.leads && !read.is_merge;
      if (writer < 0 || (m_ordered_results && !is_named))
        continue;
      input added
          = { first_result + writer, read.is_merge ? m_merge_stage : 0 };
      if (bypasses (m_code->ops[writer].load.kind, next.load.kind))
        added.delay = m_pipe->bypass;
      if (m_inputs.size () > first && m_inputs.back ().clock == added.clock)
        m_inputs.back ().delay = std::min (m_inputs.back ().delay, added.delay);
      else
        m_inputs.push_back (added);
    }
}

// Issues one pass through ORDER, and returns the state after it.
simulator::state
simulator::run (state now, clocks &ready, const std::vector<int> &order) const
{
  for (int op : order)
    issue (now, ready, op, start (now, ready, op));
  return now;
}

int
simulator::estimate (const std::vector<int> &order) const
{
  clocks ready;
  auto end = std::fill_n (ready.begin (), first_result + m_steps.size (), 0);
  state first = run ({}, ready, order);
  if (!m_code->in_loop)
    return *std::max_element (ready.begin () + first_result, end);
  return run (first, ready, order).cycle - first.cycle;
}

// An out-of-order pipeline is taken to be limited by its longest chain of
// dependences, to which the time of its busiest unit is added.
simulator::cycle_counts
simulator::measure (const std::vector<int> &order, const plan &change,
                    bool agnostic_reads) const
{
  // Passes that fill the pipeline, and a long latency to wait behind.
  constexpr int warm_up = 2, still_running = 16;
  state now;
  clocks ready = {};
  std::array<int, register_count> written = {};
  cycle_counts result = {};
  int finish = 0;
  for (int pass = 1; pass <= (m_code->in_loop ? warm_up + passes : 1); pass++)
    {
      int total = 0;
      for (int index : order)
        {
          const op &next = m_code->ops[index];
          int cycle = m_pipe->in_order
                          ? start (now, ready, index)
                          : inputs_ready (ready, m_steps[index], 0);
          if (next.has_false_read (agnostic_reads))
            for (int held : next.writes)
              cycle
                  = std::max (cycle, written[change.reg (m_code->values[held])]
                                         - m_merge_stage);
          issue (now, ready, index, cycle);
          int done = ready[first_result + index];
          if (next.load.is_vector ())
            for (int held : next.writes)
              written[change.reg (m_code->values[held])] = done;
          finish = std::max (finish, done);
          total += done;
        }
      if (pass == 1)
        result.once = finish;
      if (pass == warm_up || pass == warm_up + passes)
        {
          result.repeated = finish - result.repeated;
          result.all_chains = total - result.all_chains;
        }
    }
  if (!m_pipe->in_order)
    result.repeated += passes * m_busiest_unit;
  else if (m_code->in_loop && !m_code->is_loop)
    {
      ready = {};
      result.behind_stall
          = run ({ 0, 0, still_running }, ready, order).last_result;
    }
  return result;
}

} // namespace snug::sched::rvv
