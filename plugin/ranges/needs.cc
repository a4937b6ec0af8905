#include "plugin/ranges/needs.h"

#include "plugin/rtl/constraints.h"

namespace snug::ranges
{
namespace
{

// An operand in memory saves the instruction that would load it.  A move is that
// instruction.
constexpr int folded_cost = 6, moved_cost = 9, updated_cost = 12;
// A form that overwrites an operand is often shorter.
constexpr int shorter_form_cost = 1;
// The penalty of "!" in a constraint.
constexpr unsigned int severe_reject = 600;

// What the forms of an instruction allow one member.
struct freedom
{
  register_set allowed = 0;
  bool takes_memory = false;
  // For a result: the members that it can overwrite, and whether it need not.
  std::vector<int> tied;
  bool is_untied = false;
  bool is_early = false;
};

class analysis
{
public:
  analysis (rtx_insn *insn, const bank &general)
      : m_insn (insn), m_bank (general)
  {
  }
  solver::instruction run ();

private:
  int index_of (int value) const;
  void add_reference (df_ref ref, bool writes);
  bool suits_registers (const operand_alternative *form,
                        const std::vector<rtx> &operands) const;
  void add_form (const operand_alternative *form,
                 const std::vector<rtx> &operands);
  void read_constraints ();
  void add_ties (solver::reference &result, const freedom &forms);
  void add_copy (rtx to, rtx from);

  rtx_insn *m_insn;
  const bank &m_bank;
  solver::instruction m_result = {};
  std::vector<freedom> m_freedoms;
  bool m_is_move = false;
};

int
analysis::index_of (int value) const
{
  const solver::reference *found = m_result.find (value);
  return found ? found - m_result.references.data () : none;
}

void
analysis::add_reference (df_ref ref, bool writes)
{
  int value = m_bank.value_of (DF_REF_REGNO (ref));
  if (value == none)
    return;
  if (!m_result.find (value))
    m_result.references.push_back ({ value });
  solver::reference &use = m_result.references[index_of (value)];
  use.writes |= writes;
  use.reads |= !writes
               || DF_REF_FLAGS_IS_SET (ref, DF_REF_PARTIAL | DF_REF_CONDITIONAL);
  if (DF_REF_REG_MEM_P (ref))
    use.allowed &= m_bank.of_class (BASE_REG_CLASS);
}

bool
analysis::suits_registers (const operand_alternative *form,
                           const std::vector<rtx> &operands) const
{
  for (int i = 0; i < int (operands.size ()); i++)
    {
      rtx x = rtl::strip_subreg (operands[i]);
      if (form[i].reject >= severe_reject)
        return false;
      if (!REG_P (x) || form[i].anything_ok)
        continue;
      reg_class wanted = alternative_class (form, i);
      int hard = HARD_REGISTER_P (x) ? int (REGNO (x)) : reg_renumber[REGNO (x)];
      if (m_bank.value_in (x) != none
              ? m_bank.of_class (wanted) == 0
              : hard >= 0 && !fixed_regs[hard]
                    && !TEST_HARD_REG_BIT (reg_class_contents[wanted], hard))
        return false;
    }
  return true;
}

void
analysis::add_form (const operand_alternative *form,
                    const std::vector<rtx> &operands)
{
  if (!suits_registers (form, operands))
    return;
  std::vector<register_set> allowed (m_freedoms.size (), solver::any_register);
  for (int i = 0; i < int (operands.size ()); i++)
    if (int index = index_of (m_bank.value_in (operands[i])); index != none)
      {
        freedom &forms = m_freedoms[index];
        if (!form[i].anything_ok)
          allowed[index] &= m_bank.of_class (alternative_class (form, i));
        if (recog_data.operand_type[i] == OP_IN)
          continue;
        forms.is_early |= form[i].earlyclobber;
        if (form[i].matched < 0)
          forms.is_untied = true;
        else
          forms.tied.push_back (m_bank.value_in (operands[form[i].matched]));
      }
    else if (form[i].is_address)
      for (size_t other = 0; other < allowed.size (); other++)
        if (reg_mentioned_p (
                m_bank.members[m_result.references[other].value].reg,
                operands[i]))
          allowed[other] &= m_bank.of_class (BASE_REG_CLASS);
  for (size_t index = 0; index < allowed.size (); index++)
    m_freedoms[index].allowed |= allowed[index];
}

void
analysis::read_constraints ()
{
  bool has_memory = rtl::has_part (PATTERN (m_insn),
                                   [] (const_rtx x) { return MEM_P (x); });
  rtl::for_each_form (
      m_insn,
      [&] (const operand_alternative *form, const std::vector<rtx> &operands)
        { add_form (form, operands); });
  if (has_memory || !NONJUMP_INSN_P (m_insn))
    return;

  // Tries each member's home in its place.
  std::vector<rtx> originals (recog_data.operand,
                              recog_data.operand + recog_data.n_operands);
  for (size_t index = 0; index < m_freedoms.size (); index++)
    {
      int value = m_result.references[index].value;
      rtx reg = m_bank.members[value].reg;
      rtx slot = gen_rtx_MEM (GET_MODE (reg), stack_pointer_rtx);
      bool is_plain = true;
      for (int i = 0; i < int (originals.size ()); i++)
        if (m_bank.value_in (originals[i]) == value
            && !paradoxical_subreg_p (originals[i]))
          recog_data.operand[i] = slot;
        else if (!recog_data.is_operator[i] && reg_mentioned_p (reg, originals[i]))
          is_plain = false;
      if (is_plain)
        rtl::for_each_form (
            m_insn,
            [&] (const operand_alternative *form, const std::vector<rtx> &operands)
              {
                bool fits = suits_registers (form, operands);
                for (int i = 0; i < int (operands.size ()); i++)
                  if (form[i].matches >= 0)
                    fits &= (operands[i] == slot)
                            == (operands[form[i].matches] == slot);
                  else if (operands[i] == slot)
                    fits &= form[i].memory_ok;
                m_freedoms[index].takes_memory |= fits;
              });
      std::copy (originals.begin (), originals.end (), recog_data.operand);
    }
}

// If the result overwrites one operand, a copy may have to come first.  That
// must not destroy the other operands.
void
analysis::add_ties (solver::reference &result, const freedom &forms)
{
  std::set<int> tied (forms.tied.begin (), forms.tied.end ());
  if (!tied.count (result.value))
    for (int other : tied)
      if (other != none)
        m_result.wishes.push_back (
            { result.value, other, none,
              forms.is_untied ? shorter_form_cost : solver::copy_cost });
  if (forms.is_untied || tied.empty ())
    result.overlaps |= forms.is_early;
  else
    for (solver::reference &input : m_result.references)
      input.overlaps |= !input.writes && !tied.count (input.value);
}

void
analysis::add_copy (rtx to, rtx from)
{
  if (!REG_P (rtl::strip_subreg (to)) || !REG_P (rtl::strip_subreg (from)))
    return;
  m_is_move = true;
  int value = m_bank.value_in (to), other = m_bank.value_in (from);
  if (value != none && other != none)
    {
      m_result.wishes.push_back ({ value, other, none });
      m_result.is_copy = REG_P (to) && REG_P (from);
    }
  else if (int reg = exact_log2 (m_bank.held_by (
               REGNO (rtl::strip_subreg (value == none ? to : from))));
           reg >= 0)
    m_result.wishes.push_back ({ std::max (value, other), none, reg });
}

solver::instruction
analysis::run ()
{
  df_ref ref;
  FOR_EACH_INSN_DEF (ref, m_insn)
    add_reference (ref, true);
  FOR_EACH_INSN_USE (ref, m_insn)
    add_reference (ref, false);
  if (m_result.references.empty ())
    return m_result;
  m_freedoms.resize (m_result.references.size ());
  if (rtl::extract_operands (m_insn))
    read_constraints ();
  if (rtx set = PATTERN (m_insn); GET_CODE (set) == SET)
    add_copy (SET_DEST (set), SET_SRC (set));

  for (size_t index = 0; index < m_freedoms.size (); index++)
    {
      solver::reference &use = m_result.references[index];
      const freedom &forms = m_freedoms[index];
      if ((use.allowed & forms.allowed) != 0)
        use.allowed &= forms.allowed;
      if (forms.takes_memory)
        use.home_cost = use.reads && use.writes ? updated_cost
                        : m_is_move             ? moved_cost
                                                : folded_cost;
      if (use.writes && !m_is_move)
        add_ties (use, forms);
    }
  return m_result;
}

} // namespace

solver::instruction
needs_of (rtx_insn *insn, const bank &general)
{
  return analysis (insn, general).run ();
}

} // namespace snug::ranges
