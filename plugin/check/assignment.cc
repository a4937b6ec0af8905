// LRA would spill a pseudo that conflicts with another, but it takes the rules
// of register-rules.h on trust.  IRA knows of equal values and of the parts of
// a pair, so only conflicts of the pseudos that snug has assigned count.

#include "plugin/check/assignment.h"

#include "plugin/rtl/register-rules.h"

namespace snug::rtl
{
namespace
{

// Follows the hard registers that are in use, from a block's end upwards.
class occupancy
{
public:
  explicit occupancy (const_bitmap assigned) : m_assigned (assigned) {}
  bool check (basic_block bb);

  std::string problem;

private:
  std::pair<int, int> registers_of (unsigned int regno) const;
  bool fail (unsigned int regno, const std::string &why);
  bool add (unsigned int regno);
  void remove (unsigned int regno);
  bool survives (rtx_insn *call);

  const_bitmap m_assigned;
  basic_block m_bb = nullptr;
  // For each hard register, the live registers that are in it.
  std::array<std::vector<unsigned int>, FIRST_PSEUDO_REGISTER> m_users;
};

std::pair<int, int>
occupancy::registers_of (unsigned int regno) const
{
  // Dataflow calls a register live that may yet be the frame pointer.
  if (HARD_REGISTER_NUM_P (regno))
    return { regno, regno + !TEST_HARD_REG_BIT (eliminable_regset, regno) };
  int first = reg_renumber[regno];
  return { first, first < 0
                      ? first
                      : end_hard_regno (PSEUDO_REGNO_MODE (regno), first) };
}

bool
occupancy::fail (unsigned int regno, const std::string &why)
{
  problem = "block " + std::to_string (m_bb->index) + ": r"
            + std::to_string (regno) + " " + why;
  return false;
}

bool
occupancy::add (unsigned int regno)
{
  for (auto [hard, end] = registers_of (regno); hard < end; hard++)
    {
      std::vector<unsigned int> &users = m_users[hard];
      if (std::count (users.begin (), users.end (), regno))
        continue;
      for (unsigned int other : users)
        if (bitmap_bit_p (m_assigned, regno)
            || bitmap_bit_p (m_assigned, other))
          return fail (regno, "shares " + std::string (reg_names[hard])
                                  + " with r" + std::to_string (other));
      users.push_back (regno);
    }
  return true;
}

void
occupancy::remove (unsigned int regno)
{
  for (auto [hard, end] = registers_of (regno); hard < end; hard++)
    {
      std::vector<unsigned int> &users = m_users[hard];
      users.erase (std::remove (users.begin (), users.end (), regno),
                   users.end ());
    }
}

bool
occupancy::survives (rtx_insn *call)
{
  HARD_REG_SET clobbered = insn_callee_abi (call).full_reg_clobbers ();
  unsigned int hard;
  hard_reg_set_iterator iterator;
  EXECUTE_IF_SET_IN_HARD_REG_SET (clobbered, 0, hard, iterator)
    for (unsigned int regno : m_users[hard])
      if (bitmap_bit_p (m_assigned, regno))
        return fail (regno, "is in a register that a call clobbers");
  return true;
}

bool
occupancy::check (basic_block bb)
{
  m_bb = bb;
  for (std::vector<unsigned int> &users : m_users)
    users.clear ();
  unsigned int regno;
  bitmap_iterator iterator;
  EXECUTE_IF_SET_IN_BITMAP (df_get_live_out (bb), 0, regno, iterator)
    if (!add (regno))
      return false;
  rtx_insn *insn;
  FOR_BB_INSNS_REVERSE (bb, insn)
    if (NONDEBUG_INSN_P (insn))
      {
        df_ref ref;
        FOR_EACH_INSN_DEF (ref, insn)
          if (!DF_REF_FLAGS_IS_SET (ref, DF_REF_MAY_CLOBBER)
              && !add (DF_REF_REGNO (ref)))
            return false;
        FOR_EACH_INSN_DEF (ref, insn)
          if (!DF_REF_FLAGS_IS_SET (ref, DF_REF_PARTIAL | DF_REF_CONDITIONAL))
            remove (DF_REF_REGNO (ref));
        if (CALL_P (insn) && !survives (insn))
          return false;
        FOR_EACH_INSN_USE (ref, insn)
          if (!add (DF_REF_REGNO (ref)))
            return false;
      }
  return true;
}

} // namespace

std::string
check_assignment (const std::deque<saved_block> &saved,
                  const std::vector<short> &before, const_bitmap assigned)
{
  unsigned int regno;
  bitmap_iterator iterator;
  EXECUTE_IF_SET_IN_BITMAP (assigned, 0, regno, iterator)
    if (int hard = reg_renumber[regno];
        hard >= 0
        && (!can_hold (hard, PSEUDO_REGNO_MODE (regno))
            || TEST_HARD_REG_BIT (ira_no_alloc_regs, hard)))
      return "r" + std::to_string (regno)
             + " has a register that is reserved, or cannot hold its mode";

  for (const saved_block &block : saved)
    for (const saved_insn &old : block.insns)
      if (NONDEBUG_INSN_P (old.insn) && !old.insn->deleted ())
        {
          unsigned int broken
              = broken_rules (old.insn, PATTERN (old.insn), reg_renumber);
          if (broken)
            broken &= ~broken_rules (old.insn, old.pattern, before.data ());
          if (broken)
            return "insn " + std::to_string (INSN_UID (old.insn)) + ": "
                   + describe_rules (broken);
        }

  df_analyze ();
  occupancy registers (assigned);
  for (const saved_block &block : saved)
    if (!registers.check (block.bb))
      break;
  return registers.problem;
}

} // namespace snug::rtl
