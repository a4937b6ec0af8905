#include "plugin/scalar/ranges/needs.h"

#include "plugin/rtl/rematerializable.h"
#include "plugin/rtl/function-state.h"
#include "plugin/rtl/register-rules.h"

namespace snug::ranges
{
namespace
{

// An operand in memory saves the instruction that would load it.  A move is
// that instruction.
constexpr int folded_cost = 6, moved_cost = 9, updated_cost = 12;
// A form that overwrites an operand is often shorter.
constexpr int shorter_form_cost = 1;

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
  needs run ();

private:
  int index_of (int value) const;
  void add_reference (df_ref ref, bool writes);
  void add_form (const form &next);
  bool takes_memory (int value, const form &usual) const;
  void read_constraints ();
  void add_ties (solver::reference &result, const freedom &forms);
  void add_separations ();
  int latency () const;
  bool is_cheap () const;
  bool may_be_rematerialized (const solver::reference &use) const;
  void add_copy (rtx to, rtx from);

  rtx_insn *m_insn;
  const bank &m_bank;
  solver::instruction m_result = {};
  std::vector<rtl::alternative> m_alternatives;
  std::vector<freedom> m_freedoms;
  std::vector<reload> m_reloads;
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
  use.reads
      |= !writes
         || DF_REF_FLAGS_IS_SET (ref, DF_REF_PARTIAL | DF_REF_CONDITIONAL);
  if (DF_REF_REG_MEM_P (ref))
    use.allowed &= m_bank.of_class (BASE_REG_CLASS);
}

void
analysis::add_form (const form &next)
{
  const operand_alternative *form = next.rules;
  std::vector<register_set> allowed (m_freedoms.size (), solver::any_register);
  for (int i = 0; i < recog_data.n_operands; i++)
    if (int index = index_of (m_bank.value_in (next.operand (i)));
        index != none)
      {
        freedom &forms = m_freedoms[index];
        allowed[index] &= m_bank.of_class (next.class_of (i));
        if (recog_data.operand_type[i] == OP_IN)
          continue;
        forms.is_early |= form[i].earlyclobber;
        if (form[i].matched < 0)
          forms.is_untied = true;
        else
          forms.tied.push_back (
              m_bank.value_in (next.operand (form[i].matched)));
      }
    else if (form[i].is_address)
      for (size_t other = 0; other < allowed.size (); other++)
        if (reg_mentioned_p (
                m_bank.members[m_result.references[other].value].reg,
                next.operand (i)))
          allowed[other] &= m_bank.of_class (BASE_REG_CLASS);
  for (size_t index = 0; index < allowed.size (); index++)
    m_freedoms[index].allowed |= allowed[index];
}

// Would VALUE's slot do in its place, with no more reloads than USUAL has?
bool
analysis::takes_memory (int value, const form &usual) const
{
  rtx reg = m_bank.members[value].reg;
  rtx slot = gen_rtx_MEM (GET_MODE (reg), stack_pointer_rtx);
  std::deque<rtl::scoped_value<rtx>> swapped;
  for (int i = 0; i < recog_data.n_operands; i++)
    if (rtx &x = recog_data.operand[i];
        m_bank.value_in (x) == value && !paradoxical_subreg_p (x))
      swapped.emplace_back (x, slot);
    else if (!recog_data.is_operator[i] && reg_mentioned_p (reg, x))
      return false;
  std::vector<form> forms = best_forms (m_alternatives, m_bank, slot);
  return !forms.empty () && forms[0].additions <= usual.additions;
}

void
analysis::read_constraints ()
{
  m_alternatives
      = rtl::alternatives_of (m_insn, get_preferred_alternatives (m_insn));
  std::vector<form> forms = best_forms (m_alternatives, m_bank);
  if (forms.empty ())
    return;
  m_reloads = forms[0].reloads;
  for (const form &next : forms)
    add_form (next);
  if (NONJUMP_INSN_P (m_insn)
      && !rtl::has_part (PATTERN (m_insn),
                         [] (const_rtx x) { return MEM_P (x); }))
    for (size_t index = 0; index < m_freedoms.size (); index++)
      m_freedoms[index].takes_memory
          = takes_memory (m_result.references[index].value, forms[0]);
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
        m_result.hints.push_back (
            { result.value, other, none,
              forms.is_untied ? shorter_form_cost : solver::copy_cost });
  auto is_tied = [&] (int value)
    {
      return std::any_of (m_freedoms.begin (), m_freedoms.end (),
                          [&] (const freedom &other)
                            {
                              return std::count (other.tied.begin (),
                                                 other.tied.end (), value);
                            });
    };
  if (forms.is_untied || tied.empty ())
    result.overlaps |= forms.is_early;
  else
    for (solver::reference &input : m_result.references)
      input.overlaps |= !input.writes && !is_tied (input.value);
}

void
analysis::add_copy (rtx to, rtx from)
{
  if (!REG_P (rtl::strip_subreg (to)) || !REG_P (rtl::strip_subreg (from)))
    return;
  m_is_move = true;
  int value = m_bank.value_in (to), other = m_bank.value_in (from);
  if (value == none && other == none)
    return;
  if (value != none && other != none)
    {
      m_result.hints.push_back ({ value, other, none });
      m_result.is_copy = REG_P (to) && REG_P (from);
    }
  else if (int reg = exact_log2 (m_bank.held_by (
               REGNO (rtl::strip_subreg (value == none ? to : from))));
           reg >= 0)
    m_result.hints.push_back ({ std::max (value, other), none, reg });
}

// The solver keeps outputs apart anyway, and a clobbered register is not
// available.
void
analysis::add_separations ()
{
  for (const rtl::separation &pair : rtl::separations_in (m_insn))
    if (pair.why == rtl::rule::named_clobber || pair.why == rtl::rule::outputs)
      continue;
    else if (int input = index_of (m_bank.value_in (*pair.second));
             input != none)
      m_result.references[input].overlaps |= !m_result.references[input].writes;
    else if (int output = index_of (m_bank.value_in (*pair.first));
             output != none)
      m_result.references[output].overlaps = true;
}

// Roughly, and alike for all cores.
int
analysis::latency () const
{
  constexpr int load_cycles = 4, product_cycles = 3;
  rtx set = single_set (m_insn);
  if (m_result.is_copy || !set)
    return !m_result.is_copy;
  return contains_mem_rtx_p (SET_SRC (set)) ? load_cycles
         : GET_CODE (SET_SRC (set)) == MULT ? product_cycles
                                            : 1;
}

bool
analysis::is_cheap () const
{
  auto is_stranger = [&] (const_rtx x)
    { return REG_P (x) && m_bank.value_of (REGNO (x)) == none; };
  rtx set = rtl::single_operation (m_insn);
  // The result comes first.
  return set && m_freedoms.size () == 2 && m_freedoms[0].is_untied
         && m_reloads.empty () && !rtl::has_part (set, is_stranger)
         && insn_cost (m_insn, true) <= COSTS_N_INSNS (1) + 1;
}

// Only a load that the solver adds can become a remat.
bool
analysis::may_be_rematerialized (const solver::reference &use) const
{
  rtx_insn *definition = m_bank.members[use.value].definition;
  return !use.writes && definition && rtl::single_operation (definition);
}

needs
analysis::run ()
{
  df_ref ref;
  FOR_EACH_INSN_DEF (ref, m_insn)
    add_reference (ref, true);
  FOR_EACH_INSN_USE (ref, m_insn)
    add_reference (ref, false);
  m_freedoms.resize (m_result.references.size ());
  if (rtl::extract_operands (m_insn))
    read_constraints ();
  if (rtx set = PATTERN (m_insn); GET_CODE (set) == SET)
    {
      add_copy (SET_DEST (set), SET_SRC (set));
      m_result.is_memory_move
          = (MEM_P (SET_DEST (set)) && REG_P (SET_SRC (set)))
            || (REG_P (SET_DEST (set)) && MEM_P (SET_SRC (set)));
    }

  for (size_t index = 0; index < m_freedoms.size (); index++)
    {
      solver::reference &use = m_result.references[index];
      const freedom &forms = m_freedoms[index];
      if ((use.allowed & forms.allowed) != 0)
        use.allowed &= forms.allowed;
      if (forms.takes_memory && !(m_is_move && may_be_rematerialized (use)))
        use.memory_cost = use.reads && use.writes ? updated_cost
                          : m_is_move             ? moved_cost
                                                  : folded_cost;
      if (use.writes && !m_is_move)
        add_ties (use, forms);
    }
  add_separations ();
  m_result.is_call = CALL_P (m_insn);
  m_result.latency = latency ();
  m_result.is_cheap = is_cheap ();
  m_result.clobbers_flags = m_result.is_cheap && rtl::clobbers_flags (m_insn);
  return { m_result, m_reloads };
}

} // namespace

needs
needs_of (rtx_insn *insn, const bank &general)
{
  return analysis (insn, general).run ();
}

} // namespace snug::ranges
