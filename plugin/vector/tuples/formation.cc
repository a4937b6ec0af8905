#include "plugin/vector/tuples/formation.h"

namespace snug::tuples
{
namespace
{

// The pseudo that X is, or is a part of, or null.
rtx
inner_pseudo (rtx x)
{
  return rtl::is_pseudo (rtl::strip_subreg (x)) ? rtl::strip_subreg (x)
                                                : nullptr;
}

// The real insns of CHAIN, once each, by block and position.
std::vector<rtx_insn *>
insns_of (df_ref chain)
{
  std::vector<rtx_insn *> insns;
  for (; chain; chain = DF_REF_NEXT_REG (chain))
    if (!DF_REF_IS_ARTIFICIAL (chain) && NONDEBUG_INSN_P (DF_REF_INSN (chain)))
      insns.push_back (DF_REF_INSN (chain));
  auto position = [] (rtx_insn *insn)
    { return std::pair (BLOCK_FOR_INSN (insn)->index, DF_INSN_LUID (insn)); };
  std::sort (insns.begin (), insns.end (), [&] (rtx_insn *a, rtx_insn *b)
               { return position (a) < position (b); });
  insns.erase (std::unique (insns.begin (), insns.end ()), insns.end ());
  return insns;
}

// Records what the set INSN puts into the tuple.
bool
add_member (formation &result, rtx_insn *insn)
{
  rtx source = SET_SRC (PATTERN (insn));
  lanes::reference target = lanes::find_references (insn)[0];
  // Before the members comes the zero that GCC gives to undefined lanes.
  if (target.count > 1)
    return CONSTANT_P (source) && result.insns.empty ();
  if (rtx reg = inner_pseudo (source))
    {
      df_ref def = DF_REG_DEF_CHAIN (REGNO (reg));
      if (DF_REG_DEF_COUNT (REGNO (reg)) != 1 || DF_REF_IS_ARTIFICIAL (def)
          || !comes_before (DF_REF_INSN (def), insn))
        return false;
      result.sources.push_back (DF_REF_INSN (def));
    }
  return !std::exchange (result.members[target.first], source);
}

// How TUPLE is formed, if that makes it a formation.
std::optional<formation>
find_formation (rtx tuple)
{
  formation result = { tuple, {}, {}, {}, {} };
  result.members.resize (lanes::lane_count (GET_MODE (tuple)));
  for (rtx_insn *insn : insns_of (DF_REG_DEF_CHAIN (REGNO (tuple))))
    {
      if (formed_tuple (insn) != tuple)
        return {};
      if (GET_CODE (PATTERN (insn)) == CLOBBER)
        {
          // A clobber among the members would undo some of them.
          if (!result.insns.empty () && BLOCK_FOR_INSN (insn) == result.block ()
              && std::count (result.members.begin (), result.members.end (),
                             nullptr))
            return {};
          continue;
        }
      if (!add_member (result, insn)
          || (!result.insns.empty ()
              && BLOCK_FOR_INSN (insn) != result.block ()))
        return {};
      result.insns.push_back (insn);
    }
  if (std::count (result.members.begin (), result.members.end (), nullptr))
    return {};
  for (rtx_insn *insn : insns_of (DF_REG_USE_CHAIN (REGNO (tuple))))
    if (formed_tuple (insn) != tuple)
      {
        if (!comes_before (result.insns.back (), insn))
          return {};
        result.users.push_back (insn);
      }
  if (result.users.empty ())
    return {};
  return result;
}

} // namespace

rtx
formed_tuple (rtx_insn *insn)
{
  if (!NONJUMP_INSN_P (insn))
    return nullptr;
  rtx pattern = PATTERN (insn);
  if (GET_CODE (pattern) != SET && GET_CODE (pattern) != CLOBBER)
    return nullptr;
  rtx tuple = inner_pseudo (XEXP (pattern, 0));
  if (!tuple || !lanes::is_tuple_mode (GET_MODE (tuple)))
    return nullptr;
  if (GET_CODE (pattern) == SET && !CONSTANT_P (SET_SRC (pattern))
      && !inner_pseudo (SET_SRC (pattern)))
    return nullptr;
  return lanes::find_references (insn)[0].is_simple ? tuple : nullptr;
}

formation_finder::formation_finder ()
{
  df_analyze ();
  loop_optimizer_init (AVOID_CFG_MODIFICATIONS);
  calculate_dominance_info (CDI_DOMINATORS);
}

formation_finder::~formation_finder ()
{
  free_dominance_info (CDI_DOMINATORS);
  loop_optimizer_finalize ();
}

std::vector<formation>
formation_finder::find () const
{
  std::vector<formation> found;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (rtx tuple = formed_tuple (insn))
      {
        // A tuple with many sets is no formation, and would take long to scan.
        constexpr unsigned int max_defs = 12;
        if (DF_REG_DEF_COUNT (REGNO (tuple)) > max_defs
            || GET_CODE (PATTERN (insn)) != SET
            || lanes::find_references (insn)[0].first != 1)
          continue;
        if (std::optional<formation> one = find_formation (tuple))
          found.push_back (*one);
      }
  return found;
}

bool
comes_before (rtx_insn *a, rtx_insn *b)
{
  if (BLOCK_FOR_INSN (a) == BLOCK_FOR_INSN (b))
    return DF_INSN_LUID (a) < DF_INSN_LUID (b);
  return dominated_by_p (CDI_DOMINATORS, BLOCK_FOR_INSN (b),
                         BLOCK_FOR_INSN (a));
}

void
delete_clobbers (rtl::transaction &change, rtx tuple)
{
  for (rtx_insn *insn : insns_of (DF_REG_DEF_CHAIN (REGNO (tuple))))
    if (GET_CODE (PATTERN (insn)) == CLOBBER)
      change.remove (insn);
}

} // namespace snug::tuples
