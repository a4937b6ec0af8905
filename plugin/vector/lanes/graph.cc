#include "plugin/vector/lanes/graph.h"

namespace snug::lanes
{
namespace
{

// Only lanes with equal values can be so many at once.
constexpr size_t max_live_lanes = 256;

// Is LANE, which is live before NEXT, live after it with the same value?
bool
survives (const step &next, int lane)
{
  for (const operand &op : next.operands)
    if (IN_RANGE (lane, op.lane, op.lane + op.count - 1)
        && (op.is_def || !(op.live_after >> (lane - op.lane) & 1)))
      return false;
  return true;
}

// Must operands FIRST and SECOND of NEXT have different registers?
bool
must_stay_apart (const step &next, int first, int second)
{
  return std::any_of (next.apart.begin (), next.apart.end (),
                      [&] (auto pair)
                        {
                          return std::minmax (pair.first, pair.second)
                                 == std::minmax (first, second);
                        });
}

// The registers left free for the integers that pass through the bank, and for
// isolated insns.  If IS_FRUGAL, only as many as LRA needs to reload one insn.
register_set
kept_for_ira (const std::vector<block *> &region, bool is_frugal)
{
  constexpr int max_kept = 7;
  std::set<rtx> operands;
  register_set candidates = ~0U;
  int reserve = 0;
  for (block *where : region)
    {
      operands.insert (where->foreign_operands.begin (),
                       where->foreign_operands.end ());
      candidates &= where->foreign_class;
      reserve = std::max (reserve, where->reserve);
    }
  int wanted
      = operands.empty () ? 0 : std::min<int> (operands.size () + 1, max_kept);
  wanted = is_frugal ? reserve : std::max (wanted, reserve);
  register_set kept = 0;
  for (register_set part : { ~callee_saved (), callee_saved () })
    for (int reg = bank_size - 1; reg >= 0; reg--)
      if (((candidates & part) >> reg & 1)
          && !fixed_regs[bank::first_regno () + reg] && wanted-- > 0)
        kept |= 1U << reg;
  return kept;
}

} // namespace

int64_t
move_weight (basic_block bb)
{
  constexpr int size_weight = 32, entry_weight = 16, max_runs = 100000;
  return size_weight
         + rtl::weight_of (bb->count, ENTRY_BLOCK_PTR_FOR_FN (cfun)->count,
                           entry_weight, max_runs);
}

region_graph::region_graph (flow &function, const std::vector<block *> &region)
    : m_flow (function), m_region (region), m_point (function.numbers),
      m_node (function.numbers.size ())
{
}

// Numbers the nodes in the same way each time.  The first time, joins them.
void
region_graph::walk_nodes (
    const std::function<void (block &, const step &, const std::vector<int> &)>
        &visitor)
{
  bool is_first_walk = m_first_node_of_block.empty ();
  int next_node = 0;
  m_first_node_of_block.resize (m_flow.blocks.size (), -1);
  for (block *where : m_region)
    {
      m_first_node_of_block[where->bb->index] = next_node;
      next_node += where->live_in.size ();
    }
  if (is_first_walk)
    m_nodes = disjoint_sets (next_node);

  std::vector<int> nodes;
  for (block *where : m_region)
    {
      m_point.start (*where);
      for (size_t i = 0; i < where->live_in.size (); i++)
        m_node[where->live_in[i]] = m_first_node_of_block[where->bb->index] + i;
      for (const step &next : where->steps)
        {
          nodes.clear ();
          for (const operand &op : next.operands)
            {
              nodes.push_back (next_node++);
              if (is_first_walk)
                m_nodes.add ();
              for (int lane = op.lane; lane < op.lane + op.count; lane++)
                if (is_first_walk && !op.is_def && m_point.value (lane) >= 0)
                  m_nodes.join (nodes.back (), m_node[lane]);
            }
          visitor (*where, next, nodes);
          for (size_t i = 0; i < nodes.size (); i++)
            if (const operand &op = next.operands[i]; op.is_def)
              std::fill_n (&m_node[op.lane], op.count, nodes[i]);
          m_point.advance (next);
        }
      for (edge e : where->bb->succs)
        if (int first = m_first_node_of_block[e->dest->index];
            is_first_walk && first >= 0)
          for (int lane : m_flow.blocks[e->dest->index].live_in)
            {
              if (m_point.value (lane) >= 0)
                m_nodes.join (m_node[lane], first);
              first++;
            }
    }
}

void
region_graph::walk (const std::function<void (const visit &)> &visitor)
{
  std::vector<int> variables;
  walk_nodes (
      [&] (block &where, const step &next, const std::vector<int> &nodes)
        {
          variables.clear ();
          for (size_t i = 0; i < nodes.size (); i++)
            {
              int lane = next.operands[i].lane;
              variables.push_back (lane < bank_size
                                       ? lane
                                       : m_variable_base[nodes[i]]
                                             + m_flow.numbers.index (lane));
            }
          visitor ({ where, next, variables, m_point });
        });
}

// Makes a group for each hard register, and then for each set of nodes.
void
region_graph::make_groups ()
{
  struct extent
  {
    int node, low, high;
  };
  std::vector<extent> mentions;
  auto mention = [&] (int node, int lane, int count)
    {
      int index = m_flow.numbers.index (lane);
      if (lane >= bank_size)
        mentions.push_back ({ node, index, index + count });
    };
  walk_nodes (
      [&] (block &, const step &next, const std::vector<int> &nodes)
        {
          for (size_t i = 0; i < nodes.size () && next.kind != step::undefine;
               i++)
            mention (nodes[i], next.operands[i].lane, next.operands[i].count);
        });
  for (block *where : m_region)
    for (size_t i = 0; i < where->live_in.size (); i++)
      mention (m_first_node_of_block[where->bb->index] + i, where->live_in[i],
               1);
  std::vector<extent> extents (m_nodes.size (), { -1, bank_size, 0 });
  for (const extent &one : mentions)
    {
      extent &all = extents[m_nodes.find (one.node)];
      all.low = std::min (all.low, one.low);
      all.high = std::max (all.high, one.high);
    }

  auto add_group = [&] (int size) -> colouring_problem::group &
    {
      gcc_assert (IN_RANGE (size, 1, bank_size));
      colouring_problem::group &group = problem.groups.emplace_back ();
      group.first_variable = problem.variables.size ();
      group.size = size;
      int index = problem.groups.size () - 1;
      problem.variables.resize (group.first_variable + size,
                                { index, ~0U, {} });
      return group;
    };
  for (int reg = 0; reg < bank_size; reg++)
    {
      colouring_problem::group &group = add_group (1);
      group.starts = 1U << reg;
      group.is_fixed = true;
    }
  m_variable_base.assign (m_nodes.size (), 0);
  for (int node = 0; node < m_nodes.size (); node++)
    if (int size = extents[node].high - extents[node].low; size > 0)
      {
        colouring_problem::group &group = add_group (size);
        if (size == 2 || size == 4)
          {
            group.strided_starts = bank::strided_starts (size);
            group.stride = bank::stride (size);
          }
        group.begin = INT_MAX;
        m_variable_base[node] = group.first_variable - extents[node].low;
      }
  for (int node = 0; node < m_nodes.size (); node++)
    m_variable_base[node] = m_variable_base[m_nodes.find (node)];
}

// Keeps the variables A and B in different registers.
void
region_graph::conflict (int a, int b)
{
  gcc_checking_assert (std::max<size_t> (a, b) < problem.variables.size ());
  // The members of a group differ anyway, and so do hard registers.
  if (problem.variables[a].group == problem.variables[b].group
      || (a < bank_size && b < bank_size))
    return;
  problem.variables[a].conflicts.push_back (b);
  problem.variables[b].conflicts.push_back (a);
}

std::vector<int>
region_graph::copy_partners (const visit &at, int offset) const
{
  int source = at.next.operands[1].lane + offset;
  std::vector<int> partners = { at.variables[1] + offset };
  if (int value = at.point.value (source); value >= 0)
    for (int lane : at.point.live ())
      if (at.point.value (lane) == value && lane != source
          && survives (at.next, lane))
        partners.push_back (variable_of (lane));
  return partners;
}

// What a step writes conflicts with all that stays live, unless that holds the
// very value that is being copied.
void
region_graph::add_conflicts (const visit &at)
{
  const step &next = at.next;
  for (int lane : at.point.live ())
    {
      if (!survives (next, lane))
        continue;
      int survivor = variable_of (lane);
      for (size_t i = 0; i < next.operands.size (); i++)
        for (int j = 0; next.operands[i].is_def && j < next.operands[i].count;
             j++)
          if (next.kind != step::copy
              || at.point.value (next.operands[1].lane + j)
                     != at.point.value (lane))
            conflict (at.variables[i] + j, survivor);
      if (CALL_P (next.insn) && lane >= bank_size)
        {
          register_set preserved = preserved_by (
              next.insn, bank::member_mode (m_flow.numbers.mode (lane)));
          problem.variables[survivor].allowed &= preserved;
          if (preserved == 0)
            m_obstacle = { live_across_call, next.insn };
        }
    }
}

// Applies the rules for registers that the step's constraints leave out.
void
region_graph::add_separations (const visit &at)
{
  const std::vector<operand> &operands = at.next.operands;
  for (auto [i, j] : at.next.apart)
    for (int a = 0; a < operands[i].count; a++)
      for (int b = 0; b < operands[j].count; b++)
        if (at.variables[i] + a != at.variables[j] + b)
          conflict (at.variables[i] + a, at.variables[j] + b);
        else if (at.variables[i] >= bank_size)
          m_obstacle = { "an instruction needs one vector in two registers",
                         at.next.insn };
}

// A tied output either lies exactly on one of its inputs, or is clear of all
// inputs, so that a move before the insn can set it.
void
region_graph::add_tie (const visit &at)
{
  const step &next = at.next;
  gcc_assert (next.operands[next.special_output].is_def
              && (next.is_early_clobber || !next.ties.empty ()));
  int output = at.variables[next.special_output];
  int count = next.operands[next.special_output].count;
  auto value_of = [&] (int input, int offset)
    { return at.point.value (next.operands[input].lane + offset); };
  colouring_problem::hint hint = { output, {}, move_weight (at.where.bb) };
  hint.weight *= member_count (next.operands[next.special_output].mode);
  for (const tie &option : next.ties)
    hint.partners.push_back (at.variables[option.input]);
  if (!hint.partners.empty ())
    problem.hints.push_back (hint);

  for (int input = 0; input < static_cast<int> (next.operands.size ()); input++)
    {
      const operand &op = next.operands[input];
      if (op.is_def)
        continue;
      // A dup of a tied input is the same operand, even if it is read late.
      auto can_share = [&] (const tie &option)
        {
          if (option.input == input)
            return true;
          bool is_equal = op.count == count
                          && !must_stay_apart (next, input, option.input);
          for (int i = 0; i < count && is_equal; i++)
            is_equal = value_of (input, i) == value_of (option.input, i);
          // A move before the insn would come from the first tie.
          return is_equal && !next.is_early_clobber
                 && (next.ties.size () == 1
                     || at.variables[input] == at.variables[option.input]);
        };
      bool may_coincide
          = std::any_of (next.ties.begin (), next.ties.end (), can_share)
            && (!next.is_early_clobber || next.ties.size () == 1
                || value_of (next.ties[0].input, 0)
                       != value_of (next.ties[1].input, 0));
      for (int a = 0; a < count; a++)
        for (int b = 0; b < op.count; b++)
          if (a != b || !may_coincide)
            conflict (output + a, at.variables[input] + b);
    }
}

// Narrows the operands of step number POSITION to the registers that it allows.
void
region_graph::add_demands (const visit &at, int position)
{
  for (size_t i = 0; i < at.variables.size (); i++)
    {
      const operand &op = at.next.operands[i];
      int variable = at.variables[i];
      if (variable < bank_size)
        continue;
      auto &group = problem.groups[problem.variables[variable].group];
      group.begin = std::min (group.begin, position);
      group.end = position;
      if (op.count == 1)
        problem.variables[variable].allowed &= op.starts;
      else
        {
          group.starts &= op.starts >> (variable - group.first_variable);
          if (op.count != group.size || !bank::can_stride (at.next.insn))
            group.strided_starts = 0;
        }
    }
}

std::optional<obstacle>
region_graph::build ()
{
  for (block *where : m_region)
    if (where->first_obstacle)
      return where->first_obstacle;
  make_groups ();

  int position = 0;
  walk (
      [&] (const visit &at)
        {
          if (m_obstacle || at.next.kind == step::undefine)
            return;
          const std::vector<int> &live = at.point.live ();
          if (static_cast<int> (live.size ()) > pressure)
            {
              std::set<int> values;
              for (int lane : live)
                values.insert (at.point.value (lane));
              pressure = std::max<int> (pressure, values.size ());
              if (pressure > bank_size || live.size () > max_live_lanes)
                m_obstacle = { "more vectors are live than there are registers",
                               at.next.insn };
            }
          add_demands (at, position);
          position += at.next.kind != step::copy;
          add_conflicts (at);
          add_separations (at);
          if (at.next.special_output >= 0)
            add_tie (at);
          if (at.next.kind == step::copy)
            problem.hints.push_back ({ at.variables[0], copy_partners (at, 0),
                                       move_weight (at.where.bb) });
        });

  for (colouring_problem::variable &variable : problem.variables)
    {
      std::vector<int> &list = variable.conflicts;
      std::sort (list.begin (), list.end ());
      list.erase (std::unique (list.begin (), list.end ()), list.end ());
    }
  for (colouring_problem::group &group : problem.groups)
    group.begin = std::min (group.begin, group.end);
  return m_obstacle;
}

std::optional<std::vector<int>>
region_graph::solve (uint64_t seed) const
{
  gcc_assert (!m_obstacle && pressure <= bank_size);
  auto without = [&] (register_set kept)
    {
      colouring_problem narrowed = problem;
      for (size_t i = bank_size; i < narrowed.variables.size (); i++)
        narrowed.variables[i].allowed &= ~kept;
      return pressure + popcount_hwi (kept) > bank_size
                 ? std::nullopt
                 : colour (narrowed, seed);
    };
  register_set ample = kept_for_ira (m_region, false);
  register_set least = kept_for_ira (m_region, true);
  std::optional<std::vector<int>> registers = without (ample);
  return registers || least == ample ? registers : without (least);
}

} // namespace snug::lanes
