// A variable's new value cannot share a register with its old one while that is
// still read.  This moves the operation below the last such reader:
//
//   next = p + 8                   *p = x
//   *p = x               =>        next = p + 8
//   ...                            ...
//   p = next                       p = next, which coalesces

#include "plugin/rtl/transaction.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/rematerializable.h"
#include "plugin/scalar/joins/motion.h"
#include "plugin/scalar/joins/steps.h"
#include "sched/colour/disjoint-sets.h"

namespace snug::joins
{
namespace
{

// The pseudos that would best share a register, because copies connect them
// with each other or with one hard register.
class relatives
{
public:
  relatives ();

  bool has_any (unsigned int regno) const { return m_is_copied[regno]; }
  bool are_related (unsigned int a, unsigned int b);

private:
  sched::colouring::disjoint_sets m_webs;
  std::vector<bool> m_is_copied;
  // Pairs of a web and a hard register.
  std::set<std::pair<int, unsigned int>> m_hard;
};

relatives::relatives () : m_webs (max_reg_num ()), m_is_copied (max_reg_num ())
{
  std::vector<std::pair<unsigned int, unsigned int>> hard;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (rtx set = NONJUMP_INSN_P (insn) ? PATTERN (insn) : nullptr;
        set && GET_CODE (set) == SET && REG_P (SET_DEST (set))
        && REG_P (rtl::strip_subreg (SET_SRC (set))))
      {
        unsigned int to = REGNO (SET_DEST (set)),
                     from = REGNO (rtl::strip_subreg (SET_SRC (set)));
        m_is_copied[to] = m_is_copied[from] = true;
        if (HARD_REGISTER_NUM_P (std::min (to, from)))
          hard.emplace_back (std::max (to, from), std::min (to, from));
        else
          m_webs.join (to, from);
      }
  for (auto [pseudo, regno] : hard)
    m_hard.emplace (m_webs.find (pseudo), regno);
}

bool
relatives::are_related (unsigned int a, unsigned int b)
{
  int web = m_webs.find (a), other = m_webs.find (b);
  for (auto next = m_hard.lower_bound ({ web, 0 });
       next != m_hard.end () && next->first == web; ++next)
    if (m_hard.count ({ other, next->second }))
      return true;
  return web == other;
}

// An instruction below the one that the scan has come to.
struct follower
{
  rtx_insn *insn;
  // The pseudos that it is the last to read.
  std::vector<unsigned int> dying;
  room after;
};

// The instruction among BELOW, which has the nearest last, that WRITER should
// follow, or null.  LIVE holds the registers that are live after WRITER.
rtx_insn *
last_old_reader (rtx_insn *writer, const std::vector<follower> &below,
                 const_bitmap live, relatives &copies)
{
  rtx set = single_set (writer);
  if (!set || !rtl::is_pseudo (SET_DEST (set))
      || !copies.has_any (REGNO (SET_DEST (set)))
      || !rtl::rematerializable_set (writer))
    return nullptr;
  unsigned int result = REGNO (SET_DEST (set));
  int extended = 0;
  df_ref use;
  FOR_EACH_INSN_USE (use, writer)
    extended += DF_REF_REGNO (use) == result
                || !bitmap_bit_p (live, DF_REF_REGNO (use));
  auto is_old_value = [&] (unsigned int regno)
    {
      return bitmap_bit_p (live, regno)
             && (stressing () || copies.are_related (regno, result));
    };
  rtx_insn *found = nullptr;
  for (auto next = below.rbegin (); extended <= 1 && next != below.rend ()
                                    && next - below.rbegin () < max_distance
                                    && can_pass (writer, next->insn);
       ++next)
    if (next->after.takes (writer)
        && std::any_of (next->dying.begin (), next->dying.end (), is_old_value))
      found = next->insn;
  return found && is_movable (writer) ? found : nullptr;
}

// Pairs of a writer in BB and the reader that it should follow, from the last
// writer up.
std::vector<std::pair<rtx_insn *, rtx_insn *>>
find_early_writers (basic_block bb, relatives &copies)
{
  std::vector<std::pair<rtx_insn *, rtx_insn *>> found;
  std::vector<follower> below;
  auto_bitmap live;
  bitmap_copy (live, DF_LR_OUT (bb));
  df_simulate_initialize_backwards (bb, live);
  rtx_insn *insn;
  FOR_BB_INSNS_REVERSE (bb, insn)
    if (NONDEBUG_INSN_P (insn))
      {
        if (rtx_insn *reader = last_old_reader (insn, below, live, copies))
          found.emplace_back (insn, reader);
        follower next = { insn, {}, room (live) };
        df_ref use;
        FOR_EACH_INSN_USE (use, insn)
          if (unsigned int regno = DF_REF_REGNO (use);
              !HARD_REGISTER_NUM_P (regno) && copies.has_any (regno)
              && !bitmap_bit_p (live, regno))
            next.dying.push_back (regno);
        below.push_back (std::move (next));
        df_simulate_one_insn_backwards (bb, insn, live);
      }
  return found;
}

} // namespace

void
sink_writers ()
{
  df_analyze ();
  relatives copies;
  int count = 0;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    if (auto found = find_early_writers (bb, copies); !found.empty ())
      {
        rtl::transaction change ({ bb });
        std::set<const rtx_insn *> moved;
        for (auto [writer, reader] : found)
          // Where a reader has moved to, the flags may be live.
          if (!moved.count (reader) && can_cross (writer, writer, reader))
            change.move_after (writer, reader), moved.insert (writer);
        if (change.commit ())
          count += moved.size ();
      }
  if (count > 0)
    report_change (nullptr,
                   "%d new values come after the last read of the old one",
                   count);
}

} // namespace snug::joins
