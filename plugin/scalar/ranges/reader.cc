#include "plugin/scalar/ranges/reader.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/register-rules.h"
#include "plugin/scalar/ranges/needs.h"
#include "plugin/scalar/ranges/frame.h"
#include "plugin/target/description.h"
#include "plugin/rtl/rematerializable.h"

namespace snug::ranges
{
namespace
{

void
add_reload (solver::instruction &insn, const reload &next,
            std::vector<solver::value> &values)
{
  insn.references.push_back (
      { int (values.size ()), false, next.is_result, next.allowed });
  values.emplace_back ();
}

// The solver knows nothing of registers that must be neighbours.
void
set_aside (solver::program &code, int slot, const reload &wide,
           const bank &general)
{
  register_set free = code.available[slot] & code.available[slot + 1];
  for (unsigned int regno : general.registers)
    if (int count = hard_regno_nregs (regno, wide.mode);
        rtl::can_hold (regno, wide.mode))
      if (register_set group = general.covered (regno, wide.mode);
          popcount_hwi (group & free & wide.allowed) == count)
        {
          code.available[slot] &= ~group;
          if (wide.is_result)
            code.available[slot + 1] &= ~group;
          return;
        }
}

// A rematerializable value needs no register where it is defined, and is no
// operand in memory unless it is a load.
void
mind_sources (solver::instruction &insn, const bank &general)
{
  for (solver::reference &use : insn.references)
    if (const member &held = general.members[use.value];
        held.from == source::slot)
      continue;
    else if (use.writes)
      use.memory_cost = 0;
    else if (held.from == source::constant
             || !ira_reg_equiv[REGNO (held.reg)].memory)
      use.memory_cost = none;
}

// Follows the registers that are not the members', from a block's end upwards.
class occupancy
{
public:
  occupancy (const bank &general, basic_block bb) : m_bank (general)
  {
    unsigned int regno;
    bitmap_iterator iterator;
    EXECUTE_IF_SET_IN_BITMAP (DF_LR_OUT (bb), 0, regno, iterator)
      add (regno);
  }

  register_set taken () const
  {
    register_set set = 0;
    for (unsigned int regno : m_live)
      set |= m_bank.held_by (regno);
    return set;
  }

  bool needs_flags () const
  {
    return std::any_of (m_live.begin (), m_live.end (), rtl::is_flags_register);
  }

  // Returns what is taken while INSN reads and while it writes.
  std::pair<register_set, register_set> pass (rtx_insn *insn);

private:
  void add (unsigned int regno)
  {
    if (m_bank.held_by (regno) != 0 || rtl::is_flags_register (regno))
      m_live.insert (regno);
  }

  const bank &m_bank;
  std::set<unsigned int> m_live;
};

std::pair<register_set, register_set>
occupancy::pass (rtx_insn *insn)
{
  register_set early = 0, late = taken ();
  if (CALL_P (insn))
    late |= m_bank.subset (
        insn_callee_abi (insn).full_and_partial_reg_clobbers ());
  rtx set = single_set (insn);
  bool is_move = set && REG_P (rtl::strip_subreg (SET_SRC (set)));
  df_ref ref;
  FOR_EACH_INSN_DEF (ref, insn)
    if (unsigned int regno = DF_REF_REGNO (ref);
        !DF_REF_FLAGS_IS_SET (ref, DF_REF_MAY_CLOBBER))
      {
        late |= m_bank.held_by (regno);
        // Either may be written before the inputs are read.
        if (DF_REF_FLAGS_IS_SET (ref, DF_REF_MUST_CLOBBER)
            || (!HARD_REGISTER_NUM_P (regno) && !is_move))
          early |= m_bank.held_by (regno);
        if (!DF_REF_FLAGS_IS_SET (ref, DF_REF_PARTIAL | DF_REF_CONDITIONAL))
          m_live.erase (regno);
      }
  FOR_EACH_INSN_USE (ref, insn)
    add (DF_REF_REGNO (ref));
  return { early | taken (), late };
}

register_set
taken_by_arrival (basic_block bb, const bank &general)
{
  register_set set = 0;
  df_ref ref;
  FOR_EACH_ARTIFICIAL_DEF (ref, bb->index)
    set |= general.held_by (DF_REF_REGNO (ref));
  if (has_abnormal_call_or_eh_pred_edge_p (bb))
    set |= general.subset (eh_edge_abi.full_and_partial_reg_clobbers ());
  return set;
}

void
find_available (function_model &model, const bank &general)
{
  solver::program &code = model.code;
  register_set all = general.of_class (ALL_REGS);
  code.available.resize (code.slots ());
  code.needs_flags.resize (code.slots ());
  for (int b = 0; b < int (model.blocks.size ()); b++)
    {
      occupancy others (general, model.blocks[b]);
      code.available[code.exit_slot (b)] = all & ~others.taken ();
      code.needs_flags[code.exit_slot (b)] = others.needs_flags ();
      for (int at = code.blocks[b].end; at-- > code.blocks[b].first;)
        {
          auto [early, late] = others.pass (model.insns[at]);
          code.available[code.read_slot (at)] = all & ~early;
          code.available[code.read_slot (at) + 1] = all & ~late;
          code.needs_flags[code.read_slot (at)] = others.needs_flags ();
        }
      code.needs_flags[code.entry_slot (b)] = others.needs_flags ();
      code.available[code.entry_slot (b)]
          = all
            & ~(others.taken () | taken_by_arrival (model.blocks[b], general));
    }
}

// Makes registers scarce and counts arbitrary, so that moves land everywhere.
void
distort (solver::program &code)
{
  constexpr int kept_at_least = 5;
  std::minstd_rand random (get_options ().stress);
  auto frequency = [&] { return int64_t{ 1 } << random () % 12; };
  for (solver::block &next : code.blocks)
    next.frequency = frequency ();
  for (solver::edge &next : code.edges)
    next.frequency = frequency ();
  register_set wanted = 0;
  for (const solver::instruction &insn : code.instructions)
    for (const solver::reference &use : insn.references)
      wanted |= popcount_hwi (use.allowed) <= kept_at_least ? use.allowed : 0;
  for (int i = kept_at_least + random () % 4; i > 0; i--)
    wanted |= register_set{ 1 } << random () % code.registers;
  for (register_set &free : code.available)
    if (popcount_hwi (free & wanted) >= kept_at_least - 1)
      free &= wanted;
}

// LRA copes if an operand's only register is taken.
void
drop_impossible_demands (solver::program &code)
{
  for (int at = 0; at < int (code.instructions.size ()); at++)
    for (solver::reference &use : code.instructions[at].references)
      {
        int slot = code.read_slot (at);
        if ((use.allowed & code.available[slot + use.is_plain_write ()]
             & code.available[slot + (use.writes || use.overlaps)])
            == 0)
          use.allowed = solver::any_register;
      }
}

solver::edge
describe_edge (edge e, int from, int to)
{
  solver::edge result = { from, to, weight_of (e->count ()) };
  bool is_split = !fits_in_destination (e) && !fits_in_source (e);
  rtx_insn *jump = BB_END (e->src);
  result.is_open = !(e->flags & EDGE_COMPLEX)
                   && !(is_split && JUMP_P (jump) && rtl::is_asm (jump));
  result.needs_jump = is_split && !(e->flags & EDGE_FALLTHRU);
  return result;
}

} // namespace

bool
fits_in_destination (edge e)
{
  return single_pred_p (e->dest);
}

bool
fits_in_source (edge e)
{
  rtx_insn *last = BB_END (e->src);
  return single_succ_p (e->src)
         && (!control_flow_insn_p (last) || simplejump_p (last));
}

int64_t
weight_of (profile_count count)
{
  // Code that seems cold still takes room, and the counts may be wrong.
  constexpr int share_of_hottest = 1000, share_of_entry = 16;
  int64_t least
      = std::max (solver::max_frequency / share_of_hottest,
                  rtl::weight_of (ENTRY_BLOCK_PTR_FOR_FN (cfun)->count,
                                  cfun->cfg->count_max,
                                  solver::max_frequency / share_of_entry));
  if (optimize_function_for_size_p (cfun))
    return solver::max_frequency;
  return least
         + rtl::weight_of (count, cfun->cfg->count_max,
                           solver::max_frequency - least);
}

function_model::function_model (const bank &general)
{
  for (const member &next : general.members)
    code.values.push_back ({ next.load_cost, next.from != source::slot });

  std::vector<int> numbers (last_basic_block_for_fn (cfun), none);
  std::vector<std::pair<int, reload>> wide;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    {
      numbers[bb->index] = blocks.size ();
      solver::block &added = code.blocks.emplace_back ();
      added.first = insns.size ();
      for (rtx_insn *insn : rtl::insns_of (bb))
        {
          insns.push_back (insn);
          needs found = needs_of (insn, general);
          found.members.block = blocks.size ();
          mind_sources (found.members, general);
          for (const reload &next : found.reloads)
            if (maybe_gt (GET_MODE_SIZE (next.mode), UNITS_PER_WORD))
              wide.emplace_back (code.instructions.size (), next);
            else
              add_reload (found.members, next, code.values);
          code.instructions.push_back (std::move (found.members));
          added.ends_in_jump = control_flow_insn_p (insn);
        }
      added.end = insns.size ();
      added.frequency = weight_of (bb->count);
      blocks.push_back (bb);
    }
  FOR_EACH_BB_FN (bb, cfun)
    for (edge e : bb->succs)
      if (int to = numbers[e->dest->index]; to != none)
        {
          code.add_edge (describe_edge (e, numbers[bb->index], to));
          edges.push_back (e);
        }
  find_available (*this, general);
  for (const auto &[at, next] : wide)
    set_aside (code, code.read_slot (at), next, general);

  code.registers = general.registers.size ();
  code.short_registers = general.subset (target::describe ().short_registers);
  code.issue_width = target::describe ().core.issue_width;
  code.room = weight_of (profile_count::zero ());
  describe_frame (*this, general, numbers);
  if (stressing ())
    distort (code);
  drop_impossible_demands (code);
}

} // namespace snug::ranges
