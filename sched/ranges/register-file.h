// Which piece has which register, and the steps that change that.  A web is a
// connected set of pieces that share a register, or that have none yet.

#ifndef SNUG_SCHED_RANGES_REGISTER_FILE_H
#define SNUG_SCHED_RANGES_REGISTER_FILE_H

#include "sched/ranges/saves.h"

#include <algorithm>
#include <optional>

namespace snug::sched::ranges
{

using web = std::vector<int>;
using register_scores = std::array<int64_t, max_registers>;

// A copy that is saved if a piece shares the register of OTHER, or else has
// REG.
struct copy_edge
{
  int other, reg;
  int64_t cost;
};

class register_file
{
public:
  register_file (layout &all, save_regions saves, budget &steps);

  web web_of (int seed, bool stop_at_open_links = false);
  // The registers that PART or PARTS could have, if BY_SLOT were all that is
  // free.
  register_set usable (const piece &part,
                       const std::vector<register_set> &by_slot) const;
  register_set usable (const web &parts,
                       const std::vector<register_set> &by_slot) const;
  const std::vector<register_set> &free () const { return m_free; }
  // The saved registers that are not free only because they are not saved
  // there.
  const std::vector<register_set> &spare () const { return m_saves.spare; }
  bool is_used (int reg) const { return m_users[reg] > 0; }
  // Would it have to be saved for its first user?
  bool has_price (int reg) const
  {
    return !is_used (reg) && m_saves.costs[reg] > 0;
  }
  // The registers that the fewest webs could use come first.
  const std::vector<int> &order () const { return m_order; }
  // The pieces that have REG where PARTS need it.  Returns nothing if they
  // belong to too many values.
  std::optional<web> owners_of (const web &parts, int reg) const;

  // For the copies of the program.
  template <typename Visit>
  void for_each_hint (int p, const Visit &visit) const
  {
    if (p < int (m_copy_edges.size ()))
      std::for_each (m_copy_edges[p].begin (), m_copy_edges[p].end (), visit);
  }
  // For those, and for the links of P.
  template <typename Visit>
  void for_each_copy_edge (int p, const Visit &visit) const
  {
    for_each_hint (p, visit);
    m_all.for_each_link (
        p, [&] (const link &joint, int other)
          { visit (copy_edge{ other, none, joint.cost_of (copy_cost) }); });
  }
  // The register that saves that copy, or none.
  int wanted_by (const copy_edge &copy) const
  {
    return copy.other == none ? copy.reg : m_pieces[copy.other].reg;
  }
  // What each register would save PARTS.  If it LOOKS_AHEAD, that includes the
  // wishes of the webs that have no register yet.
  register_scores scores_of (const web &parts, bool looks_ahead);
  std::vector<int> ranked (register_set among,
                           const register_scores &scores) const;

  void put (int p, int reg);
  void put (const web &parts, int reg);
  // Has the prologue save REG, so that it is free wherever it was spare.
  void save (int reg);
  // Gives PARTS, which have no register, the best that is free for them all.
  bool take_free (const web &parts);
  // Gives them REG, and other registers to the webs that had it.
  bool displace (const web &parts, int reg);
  // Moves PARTS from their register to REG, if that saves anything in all.
  bool try_move (const web &parts, int reg);

private:
  void add_copy_edges ();
  void mark_wanted (int seed, int reg);
  template <typename Test>
  web grow_web (int seed, bool stop_at_open_links, const Test &goes_on);
  int64_t gain_of (int p, int reg) const;

  layout &m_all;
  std::vector<piece> &m_pieces;
  save_regions m_saves;
  budget &m_steps;
  int m_registers;
  // What a reference gains from a short register.
  int64_t m_shortening;
  std::vector<register_set> m_free;
  // For each slot, the registers that would save some live value a copy.
  std::vector<register_set> m_wanted;
  // By register and slot, where the register is available but not free.
  std::vector<std::vector<int>> m_owners;
  std::vector<std::vector<copy_edge>> m_copy_edges;
  std::vector<int> m_order;
  std::array<int, max_registers> m_users{};
  std::vector<int> m_seen;
  int m_visit = 0;
  // During try_move: pieces with the registers that they had, and what the
  // changes have saved.
  bool m_is_trying = false;
  std::vector<std::pair<int, int>> m_journal;
  int64_t m_gain = 0;
};

} // namespace snug::sched::ranges

#endif
