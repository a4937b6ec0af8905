// GCC keeps a struct of two floats in one 64-bit integer, and a struct of four
// in two.  Each member then crosses to the integer registers and back:
//
//   fmov x1, d0                          cbnz w0, .L1
//   fmov w2, s1                    =>    fadd s0, s0, s30
//   bfi  x1, x2, 32, 32                .L1:
//   cbnz w0, .L1                         ret
//   sbfx x0, x1, 0, 32
//   ...
//
// A web is a set of integer pseudos that insns connect.  If those insns only
// shuffle 32-bit halves, each half becomes a float pseudo, and each shuffle
// becomes copies, which coalesce.

#include "plugin/vector/arms/members.h"

#include "plugin/vector/arms/interpreter.h"
#include "plugin/vector/lanes/graph.h"
#include "plugin/rtl/changes.h"
#include "plugin/rtl/transaction.h"

namespace snug::arms
{
namespace
{

constexpr int half_bits = 32, half_bytes = 4;

// Where 32 bits of a value come from.
struct half
{
  enum
  {
    unknown,
    undefined,
    zero,
    part // Half number INDEX of the register or memory ORIGIN.
  } kind = unknown;
  rtx origin = nullptr;
  int index = 0;
};

using halves = std::array<half, 2>;

// Is X a pseudo that could hold one float or two?
bool
is_integer_pseudo (const_rtx x)
{
  return REG_P (x) && !HARD_REGISTER_P (x)
         && (GET_MODE (x) == DImode || GET_MODE (x) == SImode);
}

// Is X a register of one float, or a fixed-size vector of them?
bool
holds_floats (const_rtx x)
{
  return REG_P (x) && GET_MODE_INNER (GET_MODE (x)) == SFmode
         && GET_MODE_SIZE (GET_MODE (x)).is_constant ()
         && !lanes::is_tuple_mode (GET_MODE (x));
}

// The two halves of ORIGIN that start at byte OFFSET.
halves
parts_of (rtx origin, poly_int64 offset)
{
  halves result;
  bool is_plain_memory = MEM_P (origin) && !side_effects_p (origin);
  HOST_WIDE_INT start, size;
  if ((is_integer_pseudo (origin) || holds_floats (origin) || is_plain_memory)
      && offset.is_constant (&start) && start % half_bytes == 0
      && GET_MODE_SIZE (GET_MODE (origin)).is_constant (&size)
      && size % half_bytes == 0)
    for (int i = 0; i < 2; i++)
      {
        int index = start / half_bytes + i;
        result[i] = { index < size / half_bytes ? half::part : half::undefined,
                      origin, index };
      }
  return result;
}

// Is X the integer VALUE?
bool
is_constant (const_rtx x, HOST_WIDE_INT value)
{
  return CONST_INT_P (x) && INTVAL (x) == value;
}

// For an extraction of exactly one half, which one, or else -1.
int
extracted_half (const_rtx x)
{
  if (!is_constant (XEXP (x, 1), half_bits))
    return -1;
  return is_constant (XEXP (x, 2), 0)           ? 0
         : is_constant (XEXP (x, 2), half_bits) ? 1
                                                : -1;
}

// The halves of X.  The second of a 32-bit value means nothing.
halves
evaluate (rtx x)
{
  const half zero = { half::zero }, unknown = {};
  rtx_code code = GET_CODE (x);
  if (x == const0_rtx)
    return { zero, zero };
  if (maybe_ne (GET_MODE_SIZE (GET_MODE (x)), half_bytes)
      && maybe_ne (GET_MODE_SIZE (GET_MODE (x)), 2 * half_bytes))
    return {};
  if (code == REG || code == MEM)
    return parts_of (x, 0);
  if (code == SUBREG)
    return parts_of (SUBREG_REG (x), SUBREG_BYTE (x));
  if ((code == LSHIFTRT || code == ASHIFT) && XEXP (x, 1) == const0_rtx)
    return evaluate (XEXP (x, 0));
  if (GET_MODE (x) != DImode)
    return {};

  switch (code)
    {
    case ZERO_EXTEND:
    case SIGN_EXTEND:
      return { evaluate (XEXP (x, 0))[0],
               code == ZERO_EXTEND ? zero : unknown };
    case ZERO_EXTRACT:
    case SIGN_EXTRACT:
      if (int index = extracted_half (x); index >= 0)
        return { evaluate (XEXP (x, 0))[index],
                 code == ZERO_EXTRACT ? zero : unknown };
      return {};
    case LSHIFTRT:
    case ASHIFTRT:
      if (is_constant (XEXP (x, 1), half_bits))
        return { evaluate (XEXP (x, 0))[1], code == LSHIFTRT ? zero : unknown };
      return {};
    case ASHIFT:
      if (is_constant (XEXP (x, 1), half_bits))
        return { zero, evaluate (XEXP (x, 0))[0] };
      return {};
    case AND:
      if (is_constant (XEXP (x, 1), GET_MODE_MASK (SImode)))
        return { evaluate (XEXP (x, 0))[0], zero };
      if (is_constant (XEXP (x, 1), ~GET_MODE_MASK (SImode)))
        return { zero, evaluate (XEXP (x, 0))[1] };
      return {};
    case IOR:
      {
        halves a = evaluate (XEXP (x, 0)), b = evaluate (XEXP (x, 1));
        for (int i = 0; i < 2; i++)
          a[i] = a[i].kind == half::zero   ? b[i]
                 : b[i].kind == half::zero ? a[i]
                                           : unknown;
        return a;
      }
    default:
      return {};
    }
}

// What an insn does to a web: it copies halves, or it is some other operation
// that treats the web's pseudos as floats.
struct shuffle
{
  rtx_insn *insn;
  std::vector<std::pair<half, half>> copies; // Target and source.
  std::vector<rtx *> float_operands;
};

// INSN as copies of halves, if it does nothing else.
std::optional<shuffle>
read_copies (rtx_insn *insn)
{
  rtx pattern = PATTERN (insn);
  shuffle result = { insn, {}, {} };
  if (GET_CODE (pattern) == CLOBBER && is_integer_pseudo (XEXP (pattern, 0)))
    return result;
  if (!NONJUMP_INSN_P (insn) || GET_CODE (pattern) != SET
      || side_effects_p (pattern) || insn_could_throw_p (insn))
    return {};
  rtx target = SET_DEST (pattern);
  halves to, from = evaluate (SET_SRC (pattern));
  if (from[0].kind == half::unknown)
    return {};
  if (GET_CODE (target) == ZERO_EXTRACT && extracted_half (target) >= 0)
    to = { evaluate (XEXP (target, 0)) [extracted_half (target)],
           half { half::undefined } };
  else if (OBJECT_P (target) || SUBREG_P (target))
    {
      to = evaluate (target);
      if (known_eq (GET_MODE_SIZE (GET_MODE (target)), half_bytes))
        to[1].kind = half::undefined;
    }
  for (int i = 0; i < 2; i++)
    if (to[i].kind == half::part)
      result.copies.emplace_back (to[i], from[i]);
    else if (to[i].kind != half::undefined)
      return {};
  return result;
}

// The integer pseudos that X mentions, other than in addresses and, if there is
// a list for those, in subregs that make floats of them.
void
find_integers (rtx *place, std::vector<rtx> &values, std::vector<rtx> &others,
               std::vector<rtx *> *float_operands)
{
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (part, array, place, NONCONST)
    if (rtx x = **part; x && MEM_P (x))
      {
        find_integers (&XEXP (x, 0), others, others, nullptr);
        part.skip_subrtxes ();
      }
    else if (x && is_integer_pseudo (x))
      (float_operands ? others : values).push_back (x);
    else if (x && float_operands && SUBREG_P (x)
             && is_integer_pseudo (SUBREG_REG (x))
             && GET_MODE_INNER (GET_MODE (x)) == SFmode
             && evaluate (x)[0].kind == half::part)
      {
        values.push_back (SUBREG_REG (x));
        float_operands->push_back (*part);
        part.skip_subrtxes ();
      }
}

// The insns that go before a shuffle, and its new float operands.
struct replacement
{
  rtx_insn *insns = nullptr;
  rtl::replacements operands;
};

// Rewrites one web.
class web
{
public:
  explicit web (const std::vector<shuffle> &shuffles) : m_shuffles (shuffles) {}
  bool split (std::optional<rtl::transaction> &change, rtl::verdict &result);

private:
  using key = std::pair<unsigned int, int>;

  static key key_of (const half &h) { return { REGNO (h.origin), h.index }; }
  static bool is_inside (const half &h)
  {
    return h.kind == half::part && is_integer_pseudo (h.origin);
  }
  bool is_needed (const half &target) const
  {
    return !is_inside (target) || m_needed.count (key_of (target));
  }
  bool find_needed_halves ();
  bool is_worthwhile () const;
  rtx place_of (const half &h);
  rtx emit_read (const half &source);
  rtx emit_vector (machine_mode mode, rtx low, rtx high);
  void emit_copies (const shuffle &one);
  void emit (rtx target, rtx source);
  replacement replace (const shuffle &one);
  rtl::verdict check (const std::vector<replacement> &steps,
                      unsigned int first_new_regno) const;

  const std::vector<shuffle> &m_shuffles;
  std::set<key> m_needed;
  std::map<key, rtx> m_floats;
  bool m_is_valid = true;
};

// Returns false if bits are needed that are no float's.
bool
web::find_needed_halves ()
{
  for (const shuffle &one : m_shuffles)
    for (rtx *place : one.float_operands)
      for (int i = 0; i < GET_MODE_NUNITS (GET_MODE (*place)).to_constant ();
           i++)
        if (half source = evaluate (*place)[i]; is_inside (source))
          m_needed.insert (key_of (source));
  for (bool changed = true; std::exchange (changed, false);)
    for (auto one = m_shuffles.rbegin (); one != m_shuffles.rend (); ++one)
      for (const auto &[target, source] : one->copies)
        if (is_needed (target))
          {
            if (source.kind == half::unknown)
              return false;
            if (is_inside (source))
              changed |= m_needed.insert (key_of (source)).second;
          }
  return true;
}

// Compares the insns that are more than a copy within one bank, before and
// after, by their number and by their frequency.
bool
web::is_worthwhile () const
{
  int saved = 0, bit_operations = 0;
  int64_t saved_weight = 0;
  for (const shuffle &one : m_shuffles)
    {
      int before = one.float_operands.size (), after = 0;
      for (rtx *place : one.float_operands)
        after += VECTOR_MODE_P (GET_MODE (*place)) ? 2 : 0;
      bool is_memory = false, crosses = false;
      for (const auto &[target, source] : one.copies)
        for (const half &end : { target, source })
          if (end.kind == half::part && !is_inside (end) && is_needed (target))
            {
              is_memory |= MEM_P (end.origin);
              crosses |= !MEM_P (end.origin);
              after += MEM_P (end.origin) || end.index > 0;
            }
      if (!one.copies.empty ())
        {
          rtx set = PATTERN (one.insn);
          bool has_bit_operation
              = GET_CODE (SET_DEST (set)) == ZERO_EXTRACT
                || !(OBJECT_P (SET_SRC (set)) || SUBREG_P (SET_SRC (set)));
          bit_operations += has_bit_operation;
          before += has_bit_operation + is_memory + crosses;
        }
      saved += before - after;
      saved_weight
          += (before - after) * lanes::move_weight (BLOCK_FOR_INSN (one.insn));
    }
  // Some of the new copies may not coalesce.
  constexpr int min_saved = 2;
  return bit_operations > 0 && saved >= min_saved && saved_weight > 0;
}

// Emits TARGET = SOURCE, or gives the web up if the target has no such insn.
void
web::emit (rtx target, rtx source)
{
  rtx_insn *insn = target && source
                       ? rtl::recognized (gen_rtx_SET (target, source))
                       : nullptr;
  m_is_valid &= insn && emit_insn (insn);
}

// The float that stands for H, which is no element of a vector.
rtx
web::place_of (const half &h)
{
  if (MEM_P (h.origin))
    return adjust_address (h.origin, SFmode, h.index * half_bytes);
  if (!is_inside (h))
    return h.origin;
  rtx &reg = m_floats[key_of (h)];
  if (!reg)
    reg = gen_reg_rtx (SFmode);
  return reg;
}

// Reads SOURCE into a new pseudo, because a shuffle's copies happen at once.
rtx
web::emit_read (const half &source)
{
  rtx reg = gen_reg_rtx (SFmode);
  if (source.kind != half::part)
    emit (reg, CONST0_RTX (SFmode));
  else if (!VECTOR_MODE_P (GET_MODE (source.origin)) || MEM_P (source.origin))
    emit (reg, place_of (source));
  else if (source.index == 0)
    emit (reg,
          lowpart_subreg (SFmode, source.origin, GET_MODE (source.origin)));
  else
    emit (reg,
          select_element (source.origin, SFmode, source.index * half_bytes));
  return reg;
}

// Returns a new pseudo of MODE that holds the floats LOW and HIGH.
rtx
web::emit_vector (machine_mode mode, rtx low, rtx high)
{
  rtx vector = gen_reg_rtx (mode);
  emit (vector, gen_rtx_VEC_CONCAT (mode, low, high));
  return vector;
}

// Emits those copies of ONE whose targets are needed.
void
web::emit_copies (const shuffle &one)
{
  std::vector<std::pair<half, rtx>> values;
  for (const auto &[target, source] : one.copies)
    if (is_needed (target)
        && (source.kind != half::undefined || !is_inside (target)))
      values.emplace_back (target, emit_read (source));
  for (const auto &[target, value] : values)
    if (machine_mode mode = GET_MODE (target.origin);
        MEM_P (target.origin) || !VECTOR_MODE_P (mode))
      emit (place_of (target), value);
    else if (values.size () != 2 || maybe_ne (GET_MODE_NUNITS (mode), 2))
      m_is_valid = false;
    else if (target.index == 1)
      emit (target.origin, emit_vector (mode, values[0].second, value));
}

// What takes the place of ONE.  It is not in the function yet.
replacement
web::replace (const shuffle &one)
{
  replacement result;
  start_sequence ();
  emit_copies (one);
  for (rtx *place : one.float_operands)
    {
      halves parts = evaluate (*place);
      rtx value = place_of (parts[0]);
      if (machine_mode mode = GET_MODE (*place); VECTOR_MODE_P (mode))
        value = emit_vector (mode, value, emit_read (parts[1]));
      result.operands.push_back ({ place, value });
    }
  result.insns = get_insns ();
  end_sequence ();
  return result;
}

// Does each of STEPS do what its shuffle does?  Pseudos from FIRST_NEW_REGNO on
// are their own.
rtl::verdict
web::check (const std::vector<replacement> &steps,
            unsigned int first_new_regno) const
{
  stand_ins parts;
  for (const auto &[whose, reg] : m_floats)
    parts[REGNO (reg)] = { whose.first, whose.second * half_bytes };
  // No new insn reads a half that has no float.
  auto matters = [&] (byte_place place)
    {
      auto [regno, offset] = place;
      return regno == memory
             || (regno < first_new_regno
                 && (HARD_REGISTER_NUM_P (regno)
                     || !is_integer_pseudo (regno_reg_rtx[regno])
                     || m_floats.count ({ regno, offset / half_bytes })));
    };
  for (size_t i = 0; i < steps.size (); i++)
    {
      bool is_right = true;
      if (steps[i].operands.empty ())
        is_right &= has_same_effect (PATTERN (m_shuffles[i].insn),
                                     steps[i].insns, parts, matters);
      for (auto [place, fresh] : steps[i].operands)
        is_right &= has_same_value (*place, steps[i].insns, fresh, parts);
      if (!is_right)
        return { rtl::verdict::wrong,
                 "insn " + std::to_string (INSN_UID (m_shuffles[i].insn))
                     + ": a float of a struct would get other bits",
                 {} };
    }
  return {};
}

// Returns whether it changed the web.  Sets RESULT if the change is wrong.
bool
web::split (std::optional<rtl::transaction> &change, rtl::verdict &result)
{
  int first = INSN_UID (m_shuffles[0].insn);
  if (!find_needed_halves () || (!stressing () && !is_worthwhile ()))
    {
      trace ("floats stay packed at insn %d: nothing to gain", first);
      return false;
    }
  unsigned int first_new_regno = max_reg_num ();
  std::vector<replacement> steps;
  for (const shuffle &one : m_shuffles)
    steps.push_back (replace (one));
  if (!change)
    change.emplace ();
  for (size_t i = 0; i < steps.size (); i++)
    m_is_valid
        = m_is_valid
          && (steps[i].operands.empty ()
              || change->accepts (m_shuffles[i].insn, steps[i].operands));
  if (!m_is_valid)
    {
      trace ("floats stay packed at insn %d: an insn is missing", first);
      return false;
    }
  if (result.kind == rtl::verdict::right)
    result = check (steps, first_new_regno);
  for (size_t i = 0; i < steps.size (); i++)
    {
      rtx_insn *insn = m_shuffles[i].insn;
      bool is_made = (!steps[i].insns
                      || change->insert_before (steps[i].insns, insn,
                                                INSN_LOCATION (insn)))
                     && (steps[i].operands.empty ()
                         || change->replace (insn, steps[i].operands));
      gcc_assert (is_made);
      if (steps[i].operands.empty ())
        change->remove (insn);
    }
  return true;
}

// A quick look for a float that is treated as an integer, or the reverse.
bool
has_punned_float ()
{
  auto is_pun = [] (rtx x)
    {
      return SUBREG_P (x)
             && (GET_MODE_INNER (GET_MODE (x)) == SFmode)
                    != (GET_MODE_INNER (GET_MODE (SUBREG_REG (x))) == SFmode)
             && (SCALAR_INT_MODE_P (GET_MODE (x))
                 || is_integer_pseudo (SUBREG_REG (x)));
    };
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONJUMP_INSN_P (insn) && GET_CODE (PATTERN (insn)) == SET
        && (is_pun (SET_DEST (PATTERN (insn)))
            || is_pun (SET_SRC (PATTERN (insn)))))
      return true;
  return false;
}

} // namespace

bool
split_float_pairs ()
{
  if (!has_punned_float ())
    return false;
  // The web of register 0 has all the pseudos that must stay integers.
  lanes::disjoint_sets webs (max_reg_num ());
  std::vector<std::pair<unsigned int, shuffle>> shuffles;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    {
      if (!NONDEBUG_INSN_P (insn))
        continue;
      std::vector<rtx> values, others;
      std::optional<shuffle> copies = read_copies (insn);
      shuffle one = copies.value_or (shuffle{ insn, {}, {} });
      find_integers (&PATTERN (insn), values, others,
                     copies ? nullptr : &one.float_operands);
      if (CALL_P (insn))
        find_integers (&CALL_INSN_FUNCTION_USAGE (insn), others, others,
                       nullptr);
      // An operation can set a half, but not a vector of them.
      rtx set = single_set (insn);
      bool sets_one_float = set && GET_MODE (SET_DEST (set)) == SFmode;
      for (rtx reg : values)
        {
          bool is_fine = copies || sets_one_float || !reg_set_p (reg, insn);
          webs.join (REGNO (reg), is_fine ? REGNO (values[0]) : 0);
        }
      for (rtx reg : others)
        webs.join (REGNO (reg), 0);
      if (!values.empty ())
        shuffles.emplace_back (REGNO (values[0]), one);
    }

  std::map<int, std::vector<shuffle>> by_web;
  for (const auto &[regno, one] : shuffles)
    if (webs.find (regno) != webs.find (0))
      by_web[webs.find (regno)].push_back (one);
  // One for each web would copy a long block many times.
  std::optional<rtl::transaction> change;
  rtl::verdict result;
  rtl::insn_list places;
  for (const auto &[root, list] : by_web)
    if (web (list).split (change, result))
      places.push_back (list[0].insn);
  if (places.empty () || !change->commit (result))
    return false;
  for (rtx_insn *insn : places)
    report_change (insn, "the floats of a struct get registers of their own");
  rtl::remove_dead_code ();
  return true;
}

} // namespace snug::arms
