#include "plugin/vector/lanes/constraints.h"

#include "plugin/rtl/register-rules.h"

namespace snug::lanes
{
namespace
{

// In the unit of the '?' constraint, which costs 6.
constexpr int leading_copy_cost = 8;
constexpr int memory_reload_cost = 20;
constexpr int foreign_operand_cost = 1;

// One alternative, with the commutative operands in one order.
struct option : demands
{
  int cost = 0;
  bool copies_first = false;
};

class demand_reader
{
public:
  demand_reader (rtx_insn *insn, const std::vector<reference> &references)
      : m_insn (insn), m_references (references)
  {
  }
  std::optional<demands> read ();
  std::optional<int> hidden_moves ();
  bool clobbers_input ();

private:
  bool match_operands ();
  std::vector<option> find_options ();
  bool fits (const option &choice) const;
  std::optional<option> try_alternative (const rtl::alternative &form);
  bool place_in_bank (const rtl::alternative &form, int slot, option &result);

  rtx_insn *m_insn;
  const std::vector<reference> &m_references;
  // For each operand its reference or -1, and the reverse, including dups.
  std::vector<int> m_reference_of, m_operand_of;
};

// Pairs references with operands.  Fails if a pseudo is none, or is marked "+".
bool
demand_reader::match_operands ()
{
  m_reference_of.assign (recog_data.n_operands, -1);
  m_operand_of.assign (m_references.size (), -1);
  for (size_t r = 0; r < m_references.size (); r++)
    {
      const reference &ref = m_references[r];
      int operand = m_operand_of[r] = rtl::operand_at (ref.place);
      if (operand >= 0 && recog_data.operand_loc[operand] == ref.place)
        m_reference_of[operand] = r;
      if (!ref.is_hard () && m_operand_of[r] < 0)
        return false;
      if (m_operand_of[r] >= 0
          && recog_data.operand_type[m_operand_of[r]] == OP_INOUT)
        return false;
    }
  return true;
}

// Applies the constraint of SLOT to the reference that is there.
bool
demand_reader::place_in_bank (const rtl::alternative &form, int slot,
                              option &result)
{
  const operand_alternative *wanted = form.rules;
  int index = m_reference_of[form.operand_in (slot)];
  const reference &ref = m_references[index];
  register_set &starts = result.starts[index];
  starts &= starts_in (form, slot, GET_MODE (*ref.place));
  if (!starts || (ref.is_hard () && !(starts >> ref.first & 1)))
    return false;

  int output = wanted[slot].earlyclobber ? index : -1;
  result.is_early_clobber |= wanted[slot].earlyclobber;
  if (wanted[slot].matches >= 0)
    {
      output = m_reference_of[wanted[slot].matches];
      if (output < 0 || !result.ties.empty ()
          || m_references[output].count != ref.count)
        return false;
      result.ties.push_back ({ index, form.swapped });
    }
  if (output < 0)
    return true;
  bool is_only = result.special_output < 0 || result.special_output == output;
  result.special_output = output;
  return is_only;
}

// What FORM demands, if it can keep all the references in the bank.
std::optional<option>
demand_reader::try_alternative (const rtl::alternative &form)
{
  const operand_alternative *wanted = form.rules;
  option result;
  for (const reference &ref : m_references)
    result.starts.push_back (starts_for (GET_MODE (*ref.place)));
  for (int slot = 0; slot < recog_data.n_operands; slot++)
    {
      rtx x = form.operand (slot);
      result.cost += wanted[slot].reject;
      if (recog_data.is_operator[slot])
        continue;
      if (m_reference_of[form.operand_in (slot)] >= 0)
        {
          if (!place_in_bank (form, slot, result))
            return {};
          continue;
        }
      if (form.accepts (slot, x))
        continue;
      if (wanted[slot].memory_ok && (MEM_P (x) || CONSTANT_P (x)))
        {
          // LRA will mend the address, or put the constant in memory.
          result.cost += memory_reload_cost;
          continue;
        }
      int matches = wanted[slot].matches;
      if (matches >= 0 && m_reference_of[matches] >= 0)
        return {};
      reg_class cl = form.class_of (slot);
      bool is_register = REG_P (x) || SUBREG_P (x) || GET_CODE (x) == SCRATCH;
      if (!is_register || cl == NO_REGS)
        return {};
      register_set members = class_members (cl);
      if (members && !reg_classes_intersect_p (cl, GENERAL_REGS))
        {
          if (VECTOR_MODE_P (GET_MODE (x)))
            return {};
          result.foreign_operands.push_back (rtl::strip_subreg (x));
          result.foreign_class &= members;
          result.cost += foreign_operand_cost;
        }
    }
  result.copies_first = bank::copies_first (m_insn, form.number);
  if (result.copies_first)
    result.cost += leading_copy_cost;
  return result;
}

// Grows with the number of registers that CHOICE leaves to choose from.
int
freedom (const option &choice)
{
  int total = choice.is_early_clobber ? 0 : 1;
  for (register_set starts : choice.starts)
    total += popcount_hwi (starts);
  return total;
}

// The preferred alternatives that are usable.  Extracts the insn.
std::vector<option>
demand_reader::find_options ()
{
  extract_insn (m_insn);
  if (!match_operands ())
    return {};
  std::vector<option> options;
  // As in a call: only hard registers can be named without constraint.
  if (recog_data.n_alternatives == 0
      && std::all_of (m_references.begin (), m_references.end (),
                      std::mem_fn (&reference::is_hard)))
    options.emplace_back ().starts.assign (m_references.size (), ~0U);
  for (const rtl::alternative &form :
       rtl::alternatives_of (m_insn, get_preferred_alternatives (m_insn)))
    if (form.swapped < 0
        || (m_reference_of[form.swapped] >= 0
            && m_reference_of[form.swapped + 1] >= 0))
      if (std::optional<option> found = try_alternative (form))
        if (form.swapped < 0 || !found->ties.empty ())
          options.push_back (*found);
  return options;
}

// Do the insn's hard registers respect the tie and the early output of CHOICE?
bool
demand_reader::fits (const option &choice) const
{
  if (choice.special_output < 0)
    return true;
  const reference &output = m_references[choice.special_output];
  int tied = choice.ties.empty () ? -1 : choice.ties[0].input;
  if (tied >= 0 && m_references[tied].first != output.first)
    return false;
  for (size_t r = 0; r < m_references.size () && choice.is_early_clobber; r++)
    if (const reference &input = m_references[r];
        !input.is_def && (tied < 0 || m_operand_of[r] != m_operand_of[tied])
        && input.first < output.first + output.count
        && output.first < input.first + input.count)
      return false;
  return true;
}

std::optional<int>
demand_reader::hidden_moves ()
{
  std::optional<int> least;
  for (const option &choice : find_options ())
    if (fits (choice) && (!least || !choice.copies_first))
      least = choice.copies_first;
  return least;
}

bool
demand_reader::clobbers_input ()
{
  std::vector<option> options = find_options ();
  return !options.empty ()
         && std::all_of (
             options.begin (), options.end (), [&] (const option &choice)
               { return choice.is_early_clobber && !fits (choice); });
}

// The demands of the cheapest option, with the ties of those that equal it.
std::optional<demands>
demand_reader::read ()
{
  std::vector<option> options = find_options ();
  if (options.empty ())
    return {};
  // An asm may rely on the very register that its operand names.
  for (size_t r = 0; r < m_references.size (); r++)
    if (recog_data.is_asm && m_references[r].is_hard () && m_operand_of[r] >= 0)
      return {};

  auto rank = [] (const option &choice)
    {
      return std::tuple (choice.cost, choice.ties.size (), -freedom (choice));
    };
  option best = *std::min_element (options.begin (), options.end (),
                                   [&] (const option &a, const option &b)
                                     { return rank (a) < rank (b); });
  // The other inputs that the output could overwrite just as well.
  const auto best_rank = rank (best);
  for (const option &other : options)
    if (!other.ties.empty () && rank (other) == best_rank
        && (!best.is_early_clobber || best.ties.size () == 1)
        && other.starts == best.starts
        && other.special_output == best.special_output
        && std::none_of (best.ties.begin (), best.ties.end (),
                         [&] (const tie &known)
                           { return known.input == other.ties[0].input; }))
      best.ties.push_back (other.ties[0]);

  // The moves around a tied or early output could disturb a second one.
  for (size_t r = 0; r < m_references.size (); r++)
    if (m_operand_of[r] >= 0 && best.special_output >= 0
        && m_references[r].is_def
        && static_cast<int> (r) != best.special_output)
      return {};
  return best;
}

} // namespace

register_set
class_members (reg_class cl)
{
  register_set members = 0;
  for (int i = 0; i < bank_size; i++)
    if (TEST_HARD_REG_BIT (reg_class_contents[cl], bank::first_regno () + i))
      members |= 1U << i;
  return members;
}

register_set
starts_for (machine_mode mode)
{
  register_set starts = 0;
  for (int i = 0; i + lane_count (mode) <= bank_size; i++)
    if (rtl::can_hold (bank::first_regno () + i, mode))
      starts |= 1U << i;
  return starts;
}

register_set
starts_in (const rtl::alternative &form, int slot, machine_mode mode)
{
  register_set starts = 0;
  for (int i = 0; i + lane_count (mode) <= bank_size; i++)
    if (form.allows (slot, bank::first_regno () + i, mode))
      starts |= 1U << i;
  return starts;
}

std::optional<demands>
read_demands (rtx_insn *insn, const std::vector<reference> &references)
{
  if (GET_CODE (PATTERN (insn)) != USE && GET_CODE (PATTERN (insn)) != CLOBBER)
    return demand_reader (insn, references).read ();
  demands result;
  for (const reference &ref : references)
    result.starts.push_back (starts_for (GET_MODE (*ref.place)));
  return result;
}

std::optional<int>
hidden_moves (rtx_insn *insn)
{
  return demand_reader (insn, find_references (insn)).hidden_moves ();
}

bool
clobbers_input (rtx_insn *insn)
{
  std::vector<reference> references = find_references (insn);
  rtx_code code = GET_CODE (PATTERN (insn));
  return NONJUMP_INSN_P (insn) && references.size () > 1 && code != USE
         && code != CLOBBER
         && std::all_of (references.begin (), references.end (),
                         [] (const reference &ref) { return ref.is_hard (); })
         && demand_reader (insn, references).clobbers_input ();
}

} // namespace snug::lanes
