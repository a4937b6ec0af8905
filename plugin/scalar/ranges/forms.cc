#include "plugin/scalar/ranges/forms.h"

#include "plugin/rtl/constraints.h"

namespace snug::ranges
{
namespace
{

// The penalty of "!" in a constraint.
constexpr unsigned int severe_reject = 600;

// Does a letter of RULE take the constant or memory X as it is?
bool
satisfies (const operand_alternative &rule, rtx x)
{
  for (const char *next = rule.constraint; *next && *next != ',';
       next += CONSTRAINT_LEN (*next, next))
    if (constraint_num kind = lookup_constraint (next);
        *next == 'g'
        || (kind != CONSTRAINT__UNKNOWN && constraint_satisfied_p (x, kind)))
      return true;
  return false;
}

class fitter
{
public:
  fitter (const bank &general, rtx home, form &result)
      : m_bank (general), m_home (home), m_form (result)
  {
  }
  bool fit (int i);

private:
  bool add_reload (int i, reg_class wanted, machine_mode mode, bool is_result);
  bool fit_register (int i, rtx reg);
  bool fit_match (int i, int result);

  const bank &m_bank;
  rtx m_home;
  form &m_form;
};

bool
fitter::add_reload (int i, reg_class wanted, machine_mode mode, bool is_result)
{
  m_form.additions++;
  if (register_set allowed = m_bank.of_class (wanted))
    m_form.reloads.push_back (
        { allowed, mode == VOIDmode ? word_mode : mode, is_result });
  return wanted != NO_REGS && m_form.operands[i] != m_home;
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
  return add_reload (i, rule.cl, GET_MODE (m_form.operands[i]),
                     recog_data.operand_type[i] != OP_IN);
}

// An input that is tied to a register is simply put there.  The solver counts
// the copy of a register.
bool
fitter::fit_match (int i, int result)
{
  rtx from = m_form.operands[i], to = m_form.operands[result];
  if (rtx_equal_p (from, to))
    return true;
  if (from == m_home || to == m_home)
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
  rtx x = m_form.operands[i];
  if (rule.reject >= severe_reject)
    return false;
  if (rule.anything_ok || rule.is_address || recog_data.is_operator[i])
    return true;
  if (rule.matches >= 0)
    return fit_match (i, rule.matches);
  if (rtx inner = rtl::strip_subreg (x); REG_P (inner))
    return fit_register (i, inner);
  if (x == m_home ? rule.memory_ok : satisfies (rule, x))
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
best_forms (rtx_insn *insn, const bank &general, rtx home)
{
  int count = static_cast<unsigned char> (recog_data.n_operands);
  alternative_mask preferred = get_preferred_alternatives (insn);
  preprocess_constraints (insn);
  std::vector<form> best;
  for (const std::vector<rtx> &operands : rtl::operand_orders ())
    for (int a = 0; a < recog_data.n_alternatives; a++)
      {
        if (!TEST_BIT (preferred, a))
          continue;
        form next = { &recog_op_alt[ptrdiff_t{ a } * count], operands, {} };
        fitter operand (general, home, next);
        bool fits = true;
        for (int i = 0; fits && i < count; i++)
          fits = operand.fit (i);
        if (!fits || (!best.empty () && next.additions > best[0].additions))
          continue;
        if (!best.empty () && next.additions < best[0].additions)
          best.clear ();
        best.push_back (std::move (next));
      }
  return best;
}

} // namespace snug::ranges
