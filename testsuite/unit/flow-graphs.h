// Small random functions for the solver in sched/ranges/.

#ifndef SNUG_TESTSUITE_UNIT_FLOW_GRAPHS_H
#define SNUG_TESTSUITE_UNIT_FLOW_GRAPHS_H

#include "sched/random.h"
#include "sched/ranges/program.h"

namespace snug::sched::ranges
{

class function_sketch
{
public:
  function_sketch (int values, int registers)
      : m_all ((register_set{ 1 } << registers) - 1)
  {
    code.values.resize (values);
    code.registers = registers;
  }

  void start_block (int64_t frequency)
  {
    block &next = code.blocks.emplace_back ();
    next.first = next.end = int (code.instructions.size ());
    next.frequency = frequency;
  }
  instruction &add (const std::vector<reference> &references)
  {
    code.blocks.back ().end++;
    return code.instructions.emplace_back (
        instruction{ int (code.blocks.size ()) - 1, references, {} });
  }
  // It leaves only the registers in KEPT.
  void call (register_set kept)
  {
    m_calls.emplace_back (code.instructions.size (), kept);
    add ({}).is_call = true;
  }
  program finish ()
  {
    code.available.assign (code.slots (), m_all);
    code.needs_flags.resize (code.slots ());
    for (auto [at, kept] : m_calls)
      code.available[code.read_slot (at) + 1] &= kept;
    // The entry stands in for the dominator of a join.
    for (int b = 0; b < int (code.blocks.size ()); b++)
      {
        block &here = code.blocks[b];
        code.order.push_back (b);
        here.dominator = b == 0                 ? none
                         : here.in.size () == 1 ? code.edges[here.in[0]].from
                                                : 0;
        here.entries = here.frequency;
      }
    code.frame.calls = code.frame.prologues = code.blocks[0].frequency;
    return code;
  }

  program code;

private:
  register_set m_all;
  std::vector<std::pair<int, register_set>> m_calls;
};

inline reference
read (int value)
{
  return { value, true, false };
}

inline reference
write (int value)
{
  return { value, false, true };
}

struct function_shape
{
  int values, registers, blocks, instructions;
  // Closed edges, results of jumps, and operands that need certain registers.
  bool is_awkward = false;
  // So many values are written only once, some from the one before.
  int fixed = 0;
};

// The first block writes every value.
inline program
random_function (random_source &random, const function_shape &shape)
{
  auto below = [&] (int limit) { return int (random.next () % limit); };
  auto frequency = [&] { return int64_t{ 1 } << below (8); };
  function_sketch draft (shape.values, shape.registers);
  draft.start_block (1);
  for (int value = 0; value < shape.values; value++)
    {
      draft.code.values[value].is_rematerializable = below (6) == 0;
      if (value > 0 && value <= shape.fixed
          && !draft.code.values[value].is_rematerializable)
        draft.add ({ write (value), read (value - 1) }).is_cheap = true;
      else
        draft.add ({ write (value) });
    }
  for (int b = 1; b < shape.blocks; b++)
    {
      draft.start_block (frequency ());
      for (int left = below (shape.instructions + 1); left > 0; left--)
        {
          int result = below (shape.values), input = below (shape.values);
          if (below (6) == 0)
            draft.call (random.next ());
          else if (draft.code.values[result].is_rematerializable
                   || result < shape.fixed || below (3) == 0)
            draft.add ({ read (input) }).references[0].memory_cost
                = below (2) ? none : 6;
          else if (result == input)
            draft.add ({ { result, true, true } });
          else if (instruction &insn
                   = draft.add ({ write (result), read (input) });
                   below (3) == 0)
            {
              insn.is_copy = true;
              insn.hints = { { result, input, none } };
            }
          else if (shape.is_awkward)
            {
              insn.references[below (2)].overlaps = below (3) == 0;
              if (below (3) == 0)
                insn.references[below (2)].allowed = 1
                                                     << below (shape.registers);
              draft.code.blocks.back ().ends_in_jump = left == 1;
            }
        }
    }
  for (int b = 1; b < shape.blocks; b++)
    {
      draft.code.add_edge ({ below (b), b, frequency () });
      if (below (3) > 0)
        draft.code.add_edge ({ b, 1 + below (shape.blocks - 1), frequency (),
                               !shape.is_awkward || below (5) > 0,
                               below (3) == 0 });
    }
  return draft.finish ();
}

} // namespace snug::sched::ranges

#endif
