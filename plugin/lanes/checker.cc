// Runs the old and the new code side by side, in the manner of regalloc2's
// checker, until it knows at each block where every old value is.

#include "plugin/lanes/checker.h"

namespace snug::lanes
{
namespace
{

constexpr uint64_t in_pseudo = uint64_t (1) << bank_size;
// An undefined value is in every register.
constexpr uint64_t anywhere = ~uint64_t (0);

bool
is_commutative (rtx_insn *insn)
{
  if (GET_CODE (PATTERN (insn)) == USE)
    return false;
  extract_insn (insn);
  return std::any_of (recog_data.constraints,
                      recog_data.constraints + recog_data.n_operands,
                      [] (const char *text) { return *text == '%'; });
}

} // namespace

checker::checker () : m_old (record_function ()) {}

std::vector<std::vector<checker::record>>
checker::record_function ()
{
  std::vector<std::vector<record>> blocks (last_basic_block_for_fn (cfun));
  basic_block bb;
  rtx_insn *insn;
  FOR_EACH_BB_FN (bb, cfun)
    FOR_BB_INSNS (bb, insn)
      {
        if (!NONDEBUG_INSN_P (insn))
          continue;
        std::vector<reference> references = find_references (insn);
        if (references.empty () && !CALL_P (insn))
          continue;
        record &next = blocks[bb->index].emplace_back ();
        next.uid = INSN_UID (insn);
        next.insn = insn;
        next.is_copy = copy_set (insn, references);
        next.is_clobber = GET_CODE (PATTERN (insn)) == CLOBBER;
        for (const reference &ref : references)
          for (int i = 0; i < ref.count; i++)
            (ref.is_def ? next.defs : next.uses)
                .push_back ({ m_numbers (ref) + i, ref.is_hard (),
                              lane_bytes (GET_MODE (*ref.place)) });
      }
  return blocks;
}

// An insn that only the old code has: a copy, a clobber or a dead insn.
void
checker::run_old (const record &old, locations &state)
{
  std::array<uint64_t, bank_size> moved{};
  for (size_t i = 0; old.is_copy && i < old.uses.size (); i++)
    {
      uint64_t source = state[old.uses[i].lane];
      moved[i] = source == anywhere ? anywhere : source & ~in_pseudo;
    }
  for (size_t i = 0; i < old.defs.size (); i++)
    {
      int known = old.is_copy ? m_bytes[old.uses[i].lane] : 0;
      m_bytes[old.defs[i].lane] = std::min (known, old.defs[i].bytes);
      state[old.defs[i].lane] = old.is_clobber ? anywhere
                                : old.is_copy  ? moved[i]
                                               : 0;
    }
}

// A move between hard registers, in the new code.
void
checker::run_new (const record &move, locations &state)
{
  for (size_t lane = 0; lane < state.size (); lane++)
    if (uint64_t before = state[lane]; before != anywhere)
      for (size_t i = 0; i < move.defs.size (); i++)
        {
          const access &to = move.defs[i];
          bool arrives
              = (before >> move.uses[i].lane & 1)
                && (m_bytes[lane] <= to.bytes || to.lane == move.uses[i].lane);
          state[lane] &= ~(uint64_t (1) << to.lane);
          state[lane] |= uint64_t (arrives) << to.lane;
        }
}

verdict
checker::run_both (const record &old, const record &now, locations &state)
{
  if (old.defs.size () != now.defs.size ()
      || old.uses.size () != now.uses.size ())
    return verdict::unknown;
  auto location = [] (const access &was, const access &is)
    {
      return is.is_hard            ? uint64_t (1) << is.lane
             : is.lane == was.lane ? in_pseudo
                                   : 0;
    };
  auto reads = [&] (const access &was, const access &is)
    { return state[was.lane] & location (was, is); };
  if (!std::equal (old.uses.begin (), old.uses.end (), now.uses.begin (),
                   reads))
    {
      auto is_read = [&] (const access &was)
        {
          return std::any_of (now.uses.begin (), now.uses.end (),
                              [&] (const access &is)
                                { return reads (was, is); });
        };
      if (!is_commutative (now.insn)
          || !std::all_of (old.uses.begin (), old.uses.end (), is_read))
        return verdict::wrong;
    }

  uint64_t overwritten = 0;
  for (const access &def : now.defs)
    if (def.is_hard)
      overwritten |= uint64_t (1) << def.lane;
  std::optional<function_abi> abi;
  if (CALL_P (now.insn))
    abi = insn_callee_abi (now.insn);
  for (size_t lane = 0; (overwritten || abi) && lane < state.size (); lane++)
    {
      if (state[lane] == anywhere)
        continue;
      state[lane] &= ~overwritten;
      machine_mode mode = m_numbers.mode (lane);
      if (abi && mode != VOIDmode && (state[lane] & ~in_pseudo))
        for (int reg = 0; reg < bank_size; reg++)
          if (TEST_HARD_REG_BIT (abi->mode_clobbers (bank::member_mode (mode)),
                                 bank::first_regno () + reg))
            state[lane] &= ~(uint64_t (1) << reg);
    }
  for (size_t i = 0; i < old.defs.size (); i++)
    {
      state[old.defs[i].lane] = location (old.defs[i], now.defs[i]);
      m_bytes[old.defs[i].lane] = old.defs[i].bytes;
    }
  return verdict::right;
}

verdict
checker::run_block (int index, const std::vector<record> &now, locations &state)
{
  m_bytes.assign (state.size (), 0);
  auto old = m_old[index].begin (), old_end = m_old[index].end ();
  auto catch_up = [&]
    {
      for (; old != old_end && !m_is_kept[old->uid]; ++old)
        run_old (*old, state);
    };
  for (const record &next : now)
    {
      catch_up ();
      if (next.uid < m_first_new_uid && m_is_kept[next.uid])
        {
          if (old == old_end || old->uid != next.uid)
            return verdict::unknown;
          if (verdict result = run_both (*old++, next, state);
              result != verdict::right)
            return result;
        }
      else if (next.is_copy && next.defs[0].is_hard && next.uses[0].is_hard)
        run_new (next, state);
      else
        return verdict::unknown;
    }
  catch_up ();
  return verdict::right;
}

verdict
checker::check ()
{
  std::vector<std::vector<record>> now = record_function ();
  if (static_cast<int64_t> (now.size ()) * m_numbers.size () > max_block_lanes)
    return verdict::unknown;
  // A copy between hard registers counts as gone, and as made anew.
  m_is_kept.assign (m_first_new_uid, false);
  for (const std::vector<record> &records : now)
    for (const record &next : records)
      if (next.uid < m_first_new_uid)
        m_is_kept[next.uid]
            = !next.is_copy || !next.defs[0].is_hard || !next.uses[0].is_hard;

  std::vector<basic_block> order = blocks_in_order ();
  std::vector<locations> entry (now.size (),
                                locations (m_numbers.size (), anywhere));
  for (int reg = 0; reg < bank_size; reg++)
    entry[order[0]->index][reg] = uint64_t (1) << reg;
  std::vector<bool> is_pending (now.size (), true);
  for (bool again = true; std::exchange (again, false);)
    for (basic_block bb : order)
      {
        if (!is_pending[bb->index])
          continue;
        is_pending[bb->index] = false;
        locations state = entry[bb->index];
        if (verdict result = run_block (bb->index, now[bb->index], state);
            result != verdict::right)
          return result;
        for (edge e : bb->succs)
          for (size_t lane = 0; lane < state.size (); lane++)
            if (uint64_t &known = entry[e->dest->index][lane];
                known & ~state[lane])
              {
                known &= state[lane];
                is_pending[e->dest->index] = again = true;
              }
      }
  return verdict::right;
}

} // namespace snug::lanes
