#include "plugin/rtl/register-rules.h"

#include "plugin/rtl/constraints.h"
#include "plugin/target/target.h"

namespace snug::rtl
{
namespace
{

// A register in a pattern.
struct mention
{
  rtx *place;
  enum
  {
    input,
    // In the address of an output.
    address,
    incremented,
    output,
    clobbered
  } role;
};

void
add_mentions (rtx *place, decltype (mention::role) role,
              std::vector<mention> &found)
{
  rtx x = *place;
  if (!x || CONSTANT_P (x))
    return;
  rtx_code code = GET_CODE (x);
  if (REG_P (strip_subreg (x)))
    return found.push_back ({ place, role });
  if (code == SET || code == CLOBBER)
    {
      add_mentions (&XEXP (x, 0),
                    code == SET ? mention::output : mention::clobbered, found);
      if (code == SET)
        add_mentions (&SET_SRC (x), mention::input, found);
      return;
    }
  if (GET_RTX_CLASS (code) == RTX_AUTOINC)
    {
      found.push_back ({ &XEXP (x, 0), mention::incremented });
      if (code == PRE_MODIFY || code == POST_MODIFY)
        add_mentions (&XEXP (XEXP (x, 1), 1), role, found);
      return;
    }
  if (code == MEM && role >= mention::output)
    role = mention::address;
  const char *format = GET_RTX_FORMAT (code);
  for (int i = 0; format[i]; i++)
    if (format[i] == 'e')
      add_mentions (&XEXP (x, i),
                    i > 0 && role >= mention::output ? mention::input : role,
                    found);
    else if (format[i] == 'E')
      for (int j = 0; j < XVECLEN (x, i); j++)
        add_mentions (&XVECEXP (x, i, j), role, found);
}

// Does INSN clobber REG by name?  A scratch is an operand, and says by its
// constraint whether it is written early.
bool
is_named_clobber (rtx_insn *insn, rtx reg)
{
  if (!REG_P (reg) || !HARD_REGISTER_P (reg) || fixed_regs[REGNO (reg)]
      || !extract_operands (insn))
    return false;
  for (int i = 0; i < recog_data.n_operands; i++)
    if (recog_data.operand_type[i] != OP_IN
        && rtx_equal_p (recog_data.operand[i], reg))
      return false;
  return true;
}

// Must the operand at PLACE be in the register of one of INSN's outputs, like
// the pointer of a string instruction?  The pattern then expects to lose it.
bool
is_tied (rtx_insn *insn, rtx *place)
{
  int operand = extract_operands (insn) ? operand_at (place) : -1;
  return operand >= 0 && ISDIGIT (*recog_data.constraints[operand]);
}

// Why the register that is WRITTEN must differ from OTHER.
std::optional<rule>
rule_between (rtx_insn *insn, const mention &written, const mention &other)
{
  if (written.role == mention::incremented)
    return rule::auto_increment;
  if (other.role >= mention::output)
    return &written < &other ? std::nullopt : std::optional (rule::outputs);
  if (written.role == mention::output && other.role == mention::address
      && !is_tied (insn, other.place))
    return rule::output_address;
  if (written.role == mention::clobbered && other.role < mention::incremented
      && is_named_clobber (insn, *written.place))
    return rule::named_clobber;
  return {};
}

// The registers of the REG or SUBREG X: hard ones, or else the pseudo itself.
std::pair<unsigned int, unsigned int>
registers_of (rtx x, const short *assignment)
{
  rtx reg = strip_subreg (x);
  int first = HARD_REGISTER_P (reg) ? int (REGNO (reg))
              : assignment          ? assignment[REGNO (reg)]
                                    : -1;
  if (first < 0)
    return { REGNO (reg), REGNO (reg) + 1 };
  if (int part = SUBREG_P (x)
                     ? simplify_subreg_regno (first, GET_MODE (reg),
                                              SUBREG_BYTE (x), GET_MODE (x))
                     : -1;
      part >= 0)
    return { part, end_hard_regno (GET_MODE (x), part) };
  return { first, end_hard_regno (GET_MODE (reg), first) };
}

} // namespace

std::vector<separation>
separations_in (rtx_insn *insn)
{
  rtx *pattern = &PATTERN (insn);
  std::vector<separation> found;
  target::add_separations (insn, pattern, found);
  // Most instructions have one output, and so nothing to keep apart.
  auto is_increment = [] (const_rtx x)
    { return GET_RTX_CLASS (GET_CODE (x)) == RTX_AUTOINC; };
  if (GET_CODE (*pattern) != PARALLEL && !has_part (*pattern, is_increment))
    return found;
  std::vector<mention> mentions;
  add_mentions (pattern, mention::input, mentions);
  for (const mention &written : mentions)
    if (written.role >= mention::incremented)
      for (const mention &other : mentions)
        if (&other != &written)
          if (std::optional<rule> why = rule_between (insn, written, other))
            found.push_back ({ written.place, other.place, *why });
  return found;
}

unsigned int
broken_rules (rtx_insn *insn, rtx pattern, const short *assignment)
{
  // The rules ask about the operands of INSN, so it gets PATTERN for a moment.
  auto scratches = accept_former_scratches ();
  scoped_value code (INSN_CODE (insn),
                     pattern == PATTERN (insn) ? INSN_CODE (insn) : -1);
  scoped_value judged (PATTERN (insn), pattern);
  recog_data.insn = nullptr;
  unsigned int broken = 0;
  for (const separation &pair : separations_in (insn))
    {
      auto [a, a_end] = registers_of (*pair.first, assignment);
      auto [b, b_end] = registers_of (*pair.second, assignment);
      if (a < b_end && b < a_end)
        broken |= 1U << int (pair.why);
    }
  recog_data.insn = nullptr;
  return broken;
}

bool
reload_may_break_rules (rtx_insn *insn)
{
  if (!is_asm (insn) || !extract_operands (insn))
    return false;
  auto is_output = [] (int slot)
    {
      rtx x = recog_data.operand[slot];
      return recog_data.operand_type[slot] != OP_IN
             && !(REG_P (x) && HARD_REGISTER_P (x) && fixed_regs[REGNO (x)]);
    };
  for (const alternative &form : alternatives_of (insn, ALL_ALTERNATIVES))
    for (int reg = 0; reg < recog_data.n_operands; reg++)
      if (const operand_alternative &rules = form.rules[reg];
          is_output (reg) && rules.cl != NO_REGS && !rules.earlyclobber
          && rules.matched < 0)
        for (int other = 0; other < recog_data.n_operands; other++)
          if (other != reg && is_output (other)
              && (form.rules[other].memory_ok
                  || MEM_P (recog_data.operand[other])))
            return true;
  return false;
}

const char *
describe_rules (unsigned int rules)
{
  switch (rule (ctz_hwi (rules)))
    {
    case rule::auto_increment:
      return "the register that it increments is another operand too";
    case rule::output_address:
      return "one of its outputs is in the address of another";
    case rule::outputs:
      return "two of its outputs overlap";
    case rule::named_clobber:
      return "it reads a register that it clobbers";
    case rule::reserved_source:
      return "its result overlaps a source, which the ISA reserves";
    case rule::masked_result:
      return "its result overlaps its mask";
    case rule::element_width:
      return "it reads a register with two element widths";
    }
  gcc_unreachable ();
}

bool
can_hold (unsigned int regno, machine_mode mode)
{
  return targetm.hard_regno_mode_ok (regno, mode)
         && end_hard_regno (mode, regno) <= FIRST_PSEUDO_REGISTER
         && !overlaps_hard_reg_set_p (fixed_reg_set | global_reg_set, mode,
                                      regno);
}

bool
can_change_mode (unsigned int regno, machine_mode from, machine_mode to)
{
  return can_hold (regno, to) && REG_CAN_CHANGE_MODE_P (regno, from, to);
}

bool
can_rename ([[maybe_unused]] unsigned int from,
            [[maybe_unused]] unsigned int to)
{
  return HARD_REGNO_RENAME_OK (from, to);
}

bool
can_read (rtx_insn *insn, unsigned int regno)
{
  std::vector<mention> mentions;
  add_mentions (&PATTERN (insn), mention::input, mentions);
  rtx set = single_set (insn);
  return std::none_of (mentions.begin (), mentions.end (),
                       [&] (const mention &next)
                         {
                           return next.role >= mention::incremented
                                  && !(set && next.place == &SET_DEST (set))
                                  && refers_to_regno_p (regno, *next.place);
                         });
}

} // namespace snug::rtl
