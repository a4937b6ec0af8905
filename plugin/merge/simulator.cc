#include "plugin/merge/simulator.h"

namespace snug::merge
{
namespace
{

bool
bypasses (work writer, work reader)
{
  return (writer == work::integer || writer == work::multiply
          || writer == work::load)
         && (reader == work::integer || reader == work::branch);
}

} // namespace

simulator::simulator (const region &code, const pipeline &pipe, int merge_stage, outlook view)
    : m_code (&code), m_pipe (&pipe), m_merge_stage (merge_stage),
      m_ordered_results (view != outlook::scoreboard)
{
  // In a loop, a value that is live on entry comes from the previous pass.
  std::array<int, register_count> carried;
  carried.fill (-1);
  if (code.is_loop)
    for (const value &held : code.values)
      if (held.live_out)
        carried[held.reg] = held.writer;

  std::array<int, size_t (unit::count)> busy = {};
  m_steps.reserve (code.ops.size ());
  m_inputs.reserve (2 * code.ops.size ());
  for (const op &next : code.ops)
    {
      int first = m_inputs.size ();
      for (const op::read &read : next.reads)
        {
          const value &held = code.values[read.value];
          int writer = held.writer >= 0 ? held.writer : carried[held.reg];
          if (writer < 0 || (m_ordered_results && !(read.leads && held.leads)))
            continue;
          int delay = read.is_merge ? merge_stage : 0;
          if (bypasses (code.ops[writer].load.kind, next.load.kind))
            delay = pipe.bypass;
          if (int (m_inputs.size ()) > first
              && m_inputs.back ().writer == writer)
            m_inputs.back ().delay = std::min (m_inputs.back ().delay, delay);
          else
            m_inputs.push_back ({ writer, delay });
        }
      timing time = pipe.time (next.load);
      // On a pipeline without a bypass, the second pipe is the FPU.
      bool needs_one_pipe
          = view == outlook::unlucky
            && (time.where == unit::scalar_a
                || (time.where == unit::scalar_b && pipe.bypass));
      m_steps.push_back ({ time.latency, time.occupancy, int (time.where),
                           first, int (m_inputs.size ()),
                           next.load.is_vector (), next.starts_config != 0,
 next.load.kind == work::integer || (next.load.kind == work::multiply && time.where == unit::any), needs_one_pipe });
      busy[int (time.where)] += time.occupancy;
    }
  busy[int (unit::any)] = code.ops.size () / pipe.width;
  m_lower_bound = *std::max_element (busy.begin (), busy.end ());
}

int
simulator::estimate (const std::vector<int> &order) const
{
  state now;
  for (int op : order)
    issue (now, op, start (now, op));
  if (!m_code->in_loop)
    return *std::max_element (now.done.begin (), now.done.begin () + m_steps.size ());
  int first_pass = now.cycle;
  for (int op : order)
    issue (now, op, start (now, op));
  return now.cycle - first_pass;
}

// An out-of-order pipeline is taken to be limited by its longest chain of
// dependences, to which the time of its busiest unit is added.
simulator::verdict
simulator::measure (const std::vector<int> &order, const plan &names,
                    bool agnostic_reads) const
{
  constexpr int warm_up = 2;
  state now;
  std::array<int, register_count> written = {};
  verdict result = {};
  int finish = 0;
  for (int pass = 1; pass <= warm_up + passes; pass++)
    {
      int total = 0;
      for (int index : order)
        {
          const op &next = m_code->ops[index];
          int cycle = m_pipe->in_order ? start (now, index)
                                       : inputs_ready (now, m_steps[index]);
          if (next.destination == false_read::always
              || (next.destination != false_read::never && agnostic_reads))
            for (int held : next.writes)
              cycle = std::max (cycle, written[names.reg (m_code->values[held])]
                                           - m_merge_stage);
          issue (now, index, cycle);
          for (int held : next.writes)
            written[names.reg (m_code->values[held])] = now.done[index];
          finish = std::max (finish, now.done[index]);
          total += now.done[index];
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
    result.repeated += passes * m_lower_bound;
  else if (m_code->in_loop && !m_code->is_loop)
    {
      constexpr int still_running = 16;
      now = {};
      now.last_result = still_running;
      for (int op : order)
        issue (now, op, start (now, op));
      result.crowded = now.last_result;
    }
  return result;
}

} // namespace snug::merge
