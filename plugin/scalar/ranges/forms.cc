#include "plugin/scalar/ranges/forms.h"

namespace snug::ranges
{
namespace
{

// The penalty of "!" in a constraint.
constexpr unsigned int severe_reject = 600;

class fitter
{
public:
  fitter (const bank &general, rtx memory, form &result)
      : m_bank (general), m_slot (memory), m_form (result)
  {
  }
  bool fit (int i);

private:
  bool add_reload (int i, reg_class wanted, machine_mode mode, bool is_result);
  bool fit_register (int i, rtx reg);
  bool fit_match (int i, int result);

  const bank &m_bank;
  rtx m_slot;
  form &m_form;
};

bool
fitter::add_reload (int i, reg_class wanted, machine_mode mode, bool is_result)
{
  m_form.additions++;
  if (register_set allowed = m_bank.of_class (wanted))
    m_form.reloads.push_back (
        { allowed, mode == VOIDmode ? word_mode : mode, is_result });
  return wanted != NO_REGS && m_form.operand (i) != m_slot;
}

bool
fitter::fit_register (int i, rtx reg)
{
  const operand_alternative &rule = m_form.rules[i];
  int hard
      = HARD_REGISTER_P (reg) ? int (REGNO (reg)) : reg_renumber[REGNO (reg)];
  // LRA spills what is in a register that it takes for itself.
  if (!HARD_REGISTER_P (reg) && hard >= 0 && m_bank.held_by (REGNO (reg)) == 0
      && TEST_HARD_REG_BIT (reg_class_contents[GENERAL_REGS], hard))
    hard = -1;
  bool is_member = m_bank.value_in (reg) != none;
  if (is_member  ? m_bank.of_class (rule.cl) != 0
      : hard < 0 ? rule.memory_ok
                 : (fixed_regs[hard] && rule.cl != NO_REGS)
                       || TEST_HARD_REG_BIT (reg_class_contents[rule.cl], hard))
    return true;
  if (rule.cl == NO_REGS)
    {
      m_form.additions += 2;
      return rule.memory_ok;
    }
  return add_reload (i, rule.cl, GET_MODE (m_form.operand (i)),
                     recog_data.operand_type[i] != OP_IN);
}

// An input that is tied to a register is simply put there.  The solver counts
// the copy of a register.
bool
fitter::fit_match (int i, int result)
{
  rtx from = m_form.operand (i), to = m_form.operand (result);
  if (rtx_equal_p (from, to))
    return true;
  if (from == m_slot || to == m_slot)
    return false;
  m_form.additions += !REG_P (rtl::strip_subreg (from));
  return !MEM_P (to) || !m_form.rules[result].memory_ok
         || add_reload (i, m_form.rules[result].cl, GET_MODE (to), true);
}

// Returns false if no reload would make operand I fit.
bool
fitter::fit (int i)
{
  const operand_alternative &rule = m_form.rules[i];
  rtx x = m_form.operand (i);
  if (rule.reject >= severe_reject)
    return false;
  if (rule.anything_ok || rule.is_address || recog_data.is_operator[i])
    return true;
  if (rule.matches >= 0)
    return fit_match (i, rule.matches);
  if (rtx inner = rtl::strip_subreg (x); REG_P (inner))
    return fit_register (i, inner);
  if (x == m_slot ? rule.memory_ok : m_form.accepts (i, x))
    return true;
  if (MEM_P (x) && rule.memory_ok)
    return add_reload (i, BASE_REG_CLASS, Pmode, false);
  // A constant can come from the pool.
  if (rule.cl == NO_REGS)
    {
      m_form.additions++;
      return rule.memory_ok && CONSTANT_P (x);
    }
  return add_reload (i, rule.cl, recog_data.operand_mode[i],
                     recog_data.operand_type[i] != OP_IN);
}

} // namespace

std::vector<form>
best_forms (const std::vector<rtl::alternative> &alternatives,
            const bank &general, rtx memory)
{
  std::vector<form> best;
  for (const rtl::alternative &candidate : alternatives)
    {
      form next = { candidate };
      fitter operand (general, memory, next);
      bool fits = true;
      for (int i = 0; fits && i < recog_data.n_operands; i++)
        fits = operand.fit (i)
               && (best.empty () || next.additions <= best[0].additions);
      if (!fits)
        continue;
      if (!best.empty () && next.additions < best[0].additions)
        best.clear ();
      best.push_back (std::move (next));
    }
  return best;
}

} // namespace snug::ranges
