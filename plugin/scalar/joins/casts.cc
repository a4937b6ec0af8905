// Gives one pseudo to a vector that GCC keeps in several, one for each type of
// element.  IRA takes two that are live together for a conflict, even if they
// hold the same bits.  Merging them adds to the pressure nowhere.

#include "plugin/scalar/joins/webs.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/register-rules.h"
#include "plugin/scalar/joins/steps.h"

namespace snug::joins
{
namespace
{

// For the pairs of pseudos that are looked at in one function.
constexpr long max_steps = 500000;

// One pseudo is set while another is live.
struct overlap
{
  unsigned int other;
  // Does the block show that they then hold the same bits?
  bool is_equal;
  // The pseudo that the instruction copies, or INVALID_REGNUM.
  unsigned int source;
};

// Pseudos that are to become one.
struct group
{
  web members;
  std::vector<overlap> overlaps;
  bool crosses_call = false;
};

// Numbers the values in one block.  Zero has one number in every mode.
class value_numbers
{
public:
  int of (unsigned int regno)
  {
    return m_values.try_emplace (regno, ++m_last).first->second;
  }
  void run (rtx_insn *insn);

private:
  std::map<unsigned int, int> m_values;
  int m_last = 0;
};

void
value_numbers::run (rtx_insn *insn)
{
  if (auto copy = vector_copy_of (insn))
    return void (m_values[REGNO (copy->to)] = of (REGNO (copy->from)));
  df_ref def;
  FOR_EACH_INSN_DEF (def, insn)
    m_values.erase (DF_REF_REGNO (def));
  if (rtx set = single_set (insn);
      set && REG_P (SET_DEST (set))
      && SET_SRC (set) == CONST0_RTX (GET_MODE (SET_DEST (set))))
    m_values[REGNO (SET_DEST (set))] = 0;
}

class coalescer
{
public:
  explicit coalescer (const std::vector<web> &webs);
  // The groups in which some pseudos overlap.  IRA can manage the others.
  std::vector<web> run ();

private:
  using regno_pairs = std::vector<std::pair<unsigned int, unsigned int>>;
  regno_pairs overlaps_at (rtx_insn *insn, const_bitmap live);
  void scan (basic_block bb);
  void try_merging (const vector_copy &copy);
  group &group_of (unsigned int regno) { return *m_group_of.at (regno); }

  auto_bitmap m_candidates;
  std::map<unsigned int, const web *> m_web_of;
  std::deque<group> m_groups;
  std::map<unsigned int, group *> m_group_of;
  std::vector<vector_copy> m_copies;
  long m_steps = 0;
};

coalescer::coalescer (const std::vector<web> &webs)
{
  for (const web &next : webs)
    for (unsigned int regno : next)
      {
        bitmap_set_bit (m_candidates, regno);
        m_web_of[regno] = &next;
        m_group_of[regno] = &m_groups.emplace_back (group{ { regno }, {} });
      }
}

// Pairs each result of INSN with the others of its web that are LIVE after it.
coalescer::regno_pairs
coalescer::overlaps_at (rtx_insn *insn, const_bitmap live)
{
  regno_pairs found;
  unsigned int other;
  bitmap_iterator iterator;
  if (CALL_P (insn))
    EXECUTE_IF_AND_IN_BITMAP (live, m_candidates, 0, other, iterator)
      group_of (other).crosses_call = true, m_steps++;
  df_ref def, second;
  FOR_EACH_INSN_DEF (def, insn)
    if (unsigned int regno = DF_REF_REGNO (def);
        bitmap_bit_p (m_candidates, regno))
      {
        auto add = [&] (unsigned int next)
          {
            m_steps++;
            if (next != regno && m_web_of.at (regno)->count (next))
              found.emplace_back (regno, next);
          };
        EXECUTE_IF_AND_IN_BITMAP (live, m_candidates, 0, other, iterator)
          add (other);
        FOR_EACH_INSN_DEF (second, insn)
          add (DF_REF_REGNO (second));
      }
  return found;
}

void
coalescer::scan (basic_block bb)
{
  rtl::insn_list insns = rtl::insns_of (bb);
  std::vector<regno_pairs> pairs (insns.size ());
  auto_bitmap live;
  bitmap_copy (live, DF_LR_OUT (bb));
  for (size_t i = insns.size (); i-- > 0 && m_steps <= max_steps;)
    {
      pairs[i] = overlaps_at (insns[i], live);
      df_simulate_one_insn_backwards (bb, insns[i], live);
    }
  value_numbers values;
  for (size_t i = 0; i < insns.size (); i++)
    {
      values.run (insns[i]);
      std::optional<vector_copy> copy = vector_copy_of (insns[i]);
      unsigned int source = copy ? REGNO (copy->from) : INVALID_REGNUM;
      if (copy && m_web_of.count (source) && m_web_of.count (REGNO (copy->to)))
        m_copies.push_back (*copy);
      for (auto [set, other] : pairs[i])
        {
          bool is_equal = values.of (set) == values.of (other);
          group_of (set).overlaps.push_back ({ other, is_equal, source });
          group_of (other).overlaps.push_back ({ set, is_equal, source });
        }
    }
}

void
coalescer::try_merging (const vector_copy &copy)
{
  group *small = &group_of (REGNO (copy.to));
  group *large = &group_of (REGNO (copy.from));
  if (small == large)
    return;
  if (small->overlaps.size () + small->members.size ()
      > large->overlaps.size () + large->members.size ())
    std::swap (small, large);
  m_steps += small->overlaps.size ();
  // A copy within the merged group changes nothing.
  auto conflicts = [&] (const overlap &next)
    {
      return large->members.count (next.other) && !next.is_equal
             && !small->members.count (next.source)
             && !large->members.count (next.source);
    };
  if (std::any_of (small->overlaps.begin (), small->overlaps.end (), conflicts))
    return trace ("insn %d stays: the values differ", INSN_UID (copy.insn));
  // Otherwise the one could follow the other into memory.
  if (small->crosses_call != large->crosses_call && !stressing ())
    return trace ("insn %d stays: one side crosses a call",
                  INSN_UID (copy.insn));
  for (unsigned int regno : small->members)
    m_group_of[regno] = large;
  large->members.merge (small->members);
  large->overlaps.insert (large->overlaps.end (), small->overlaps.begin (),
                          small->overlaps.end ());
}

std::vector<web>
coalescer::run ()
{
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    scan (bb);
  auto frequency = [] (const vector_copy &copy)
    { return rtl::frequency_of (BLOCK_FOR_INSN (copy.insn)); };
  std::stable_sort (m_copies.begin (), m_copies.end (),
                    [&] (const vector_copy &a, const vector_copy &b)
                      { return frequency (a) > frequency (b); });
  for (const vector_copy &copy : m_copies)
    if (m_steps <= max_steps)
      try_merging (copy);
  if (m_steps > max_steps)
    return report_missed (nullptr, "too many vectors are live together"),
           std::vector<web> ();
  std::vector<web> merged;
  for (const group &next : m_groups)
    if (next.members.size () > 1
        && (stressing ()
            || std::any_of (next.overlaps.begin (), next.overlaps.end (),
                            [&] (const overlap &one)
                              { return next.members.count (one.other); })))
      merged.push_back (next.members);
  return merged;
}

// Puts the first of PSEUDOS in the place of the others.
bool
merge (rtl::transaction &change, const web &pseudos)
{
  rtx whole = regno_reg_rtx[*pseudos.begin ()];
  for (rtx_insn *insn : insns_with (pseudos))
    {
      if (auto copy = vector_copy_of (insn);
          copy && is_in (pseudos, copy->to) && is_in (pseudos, copy->from))
        {
          change.remove (insn);
          continue;
        }
      rtl::replacements changes;
      subrtx_ptr_iterator::array_type array;
      FOR_EACH_SUBRTX_PTR (part, array, &PATTERN (insn), NONCONST)
        if (rtx x = **part; x && is_in (pseudos, x))
          {
            part.skip_subrtxes ();
            if (rtl::strip_subreg (x) == whole)
              continue;
            rtx same = simplify_gen_subreg (
                GET_MODE (x), whole, GET_MODE (whole),
                SUBREG_P (x) ? poly_uint64 (SUBREG_BYTE (x)) : poly_uint64 (0));
            if (!same)
              return false;
            changes.push_back ({ *part, same });
          }
      auto is_legal = [&] { return !rtl::broken_rules (insn, PATTERN (insn)); };
      if (!changes.empty () && !change.replace (insn, changes, is_legal))
        return false;
    }
  return true;
}

bool
can_share_register (const vector_copy &copy)
{
  return targetm.modes_tieable_p (GET_MODE (copy.to), GET_MODE (copy.from));
}

} // namespace

void
coalesce_casts ()
{
  std::vector<rtx> seeds;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (auto copy = vector_copy_of (insn);
        copy && GET_MODE (copy->to) != GET_MODE (copy->from))
      seeds.push_back (copy->to);
  if (seeds.empty ())
    return;
  df_analyze ();
  std::vector<web> webs = webs_of (seeds, can_share_register);
  for (const web &merged : rewrite_webs (coalescer (webs).run (), merge))
    {
      // It no longer stands for one variable.
      REG_ATTRS (regno_reg_rtx[*merged.begin ()]) = nullptr;
      report_change (nullptr, "%d vectors with the same bits become r%d",
                     int (merged.size ()), *merged.begin ());
    }
}

} // namespace snug::joins
