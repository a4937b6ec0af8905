// An expression pushes its values on a stack, the least significant first.

#include "plugin/check/evaluator.h"

#include "plugin/rtl/slots.h"
#include "plugin/target/target.h"

namespace snug::rtl
{
namespace
{

// No register has more bytes, so each gets its own part of a call's result.
constexpr int register_spacing = 1 << 15;

int
concrete (poly_int64 bytes)
{
  return std::accumulate (std::begin (bytes.coeffs), std::end (bytes.coeffs),
                          int64_t (0));
}

int
bytes_in_each_register (const_rtx reg)
{
  return CEIL (size_in_bytes (GET_MODE (reg)), int (REG_NREGS (reg)));
}

unsigned int
nth_least_significant (const_rtx reg, int n)
{
  return REG_WORDS_BIG_ENDIAN ? END_REGNO (reg) - 1 - n : REGNO (reg) + n;
}

int
start_of_subreg (const_rtx x)
{
  return concrete (subreg_lsb (x)) / BITS_PER_UNIT;
}

bool
is_unpacked (machine_mode mode)
{
  return VECTOR_MODE_P (mode) && maybe_ne (target::unpacked_size (mode), 0);
}

// Does a subreg from byte START on mean other bytes than the register has
// there?  The target knows when it does not, as for the first element.
bool
changes_packing (machine_mode inner, int start, machine_mode outer)
{
  return inner != outer && (is_unpacked (inner) || is_unpacked (outer))
         && (start > 0
             || !targetm.can_change_mode_class (inner, outer, ALL_REGS));
}

bool
changes_packing (const_rtx x)
{
  return changes_packing (GET_MODE (SUBREG_REG (x)), start_of_subreg (x),
                          GET_MODE (x));
}

// Is X a SUBREG whose writing leaves the other cells of its register alone?
bool
is_one_cell (const_rtx x)
{
  if (!read_modify_subreg_p (x) || !REG_P (SUBREG_REG (x))
      || changes_packing (x))
    return false;
  int cell = cell_size (GET_MODE (SUBREG_REG (x)));
  return start_of_subreg (x) % cell == 0
         && size_in_bytes (GET_MODE (x)) == cell;
}

// Are the cells of the vector X its elements?  A big-endian hard register has
// its scalar in the other half.
bool
is_pair_of_cells (const_rtx x)
{
  return is_word_pair (x) && !(BYTES_BIG_ENDIAN && reload_completed);
}

// Does the VEC_SELECT X take one element that the vector has at any length?
bool
selects_fixed_element (const_rtx x)
{
  rtx index = XVECEXP (XEXP (x, 1), 0, 0);
  return (!BYTES_BIG_ENDIAN || is_pair_of_cells (XEXP (x, 0)))
         && !VECTOR_MODE_P (GET_MODE (x)) && CONST_INT_P (index)
         && known_lt (UINTVAL (index),
                      poly_uint64 (GET_MODE_NUNITS (GET_MODE (XEXP (x, 0)))));
}

// The least significant byte of the element that the VEC_SELECT X takes.
int
start_of_element (const_rtx x)
{
  int index = INTVAL (XVECEXP (XEXP (x, 1), 0, 0));
  return (BYTES_BIG_ENDIAN ? 1 - index : index) * size_in_bytes (GET_MODE (x));
}

// Is X a vector in which every bit of the register is zero?
bool
is_zero_vector (const_rtx x)
{
  machine_mode mode = GET_MODE (x);
  return GET_CODE (x) == CONST_VECTOR && x == CONST0_RTX (mode)
         && GET_MODE_CLASS (mode) != MODE_VECTOR_BOOL && !is_unpacked (mode);
}

// How many of its low bytes does the partly clobbered register REGNO keep?
int
bytes_preserved (const function_abi &abi, unsigned int regno)
{
  machine_mode quad = mode_for_vector (QImode, 16).else_void ();
  for (machine_mode mode : { quad, machine_mode (DFmode) })
    if (mode != VOIDmode && targetm.hard_regno_mode_ok (regno, mode)
        && !abi.clobbers_reg_p (mode, regno))
      return size_in_bytes (mode);
  return 0;
}

} // namespace

int
size_in_bytes (machine_mode mode)
{
  int size = concrete (GET_MODE_SIZE (mode));
  if (VECTOR_MODE_P (mode))
    size = std::max (size, concrete (target::unpacked_size (mode)));
  return size > 0 ? size : value::max_size;
}

int
cell_size (machine_mode mode)
{
  // Some tuples have members that are smaller than a word.
  return VECTOR_MODE_P (mode)
             ? std::min<int> (UNITS_PER_WORD,
                              concrete (REGMODE_NATURAL_SIZE (mode)))
             : UNITS_PER_WORD;
}

int
cells_in (const_rtx x)
{
  return CEIL (bytes_in_each_register (x), cell_size (GET_MODE (x)));
}

seen_insn::seen_insn (rtx_insn *of, rtx pattern) : insn (of), meaning (pattern)
{
  if (!NONDEBUG_INSN_P (insn))
    return;
  hidden = effects_of (insn);
  is_barrier = rtl::is_barrier (insn);
  // It may share parts with INSN, whose edits must not reach a saved pattern.
  if (rtx plainer = target::plain_form (insn))
    meaning = pattern == PATTERN (insn) ? plainer : copy_rtx (plainer);
  meaning = with_slots_named (insn, meaning);
}

evaluator::evaluator (value_table &table, std::vector<timed_access> &accesses,
                      bool runs_new_code, const_bitmap undefined)
    : m_table (table), m_accesses (accesses), m_runs_new_code (runs_new_code),
      m_undefined (undefined), m_frame (table.make (ADDRESS, 0, 0))
{
  m_states.fill (table.make (INSN, 0, 0));
}

value
evaluator::make (rtx_code code, machine_mode mode, uint64_t detail,
                 size_t first)
{
  return m_table.make (code, mode, detail, m_insn ? INSN_UID (m_insn) : 0,
                       m_stack, first);
}

// A result that only the current instruction can give.
value
evaluator::unique (int which)
{
  return make (INSN, VOIDmode, digest (INSN_UID (m_insn), which),
               m_stack.size ());
}

evaluator::contents &
evaluator::contents_of (unsigned int regno)
{
  bool is_known;
  contents &result = m_registers.get_or_insert (regno, &is_known);
  if (is_known)
    return result;
  result = {};
  if (regno == FRAME_POINTER_REGNUM && !reload_completed)
    result.rest = m_frame;
  else if (!bitmap_bit_p (m_undefined, regno))
    result.rest = m_table.make (REG, regno, 0);
  return result;
}

value
evaluator::cell (unsigned int regno, int index)
{
  const contents &now = contents_of (regno);
  if (index < now.cells.count)
    return m_table.at (now.cells, index);
  value result = now.rest;
  result.offset += result.is_defined () ? index * value::max_size : 0;
  return result;
}

int
evaluator::cells_set_in (unsigned int regno)
{
  return contents_of (regno).cells.count;
}

void
evaluator::set (unsigned int regno, contents now)
{
  bool is_known;
  contents &place = m_registers.get_or_insert (regno, &is_known);
  if (!is_known || !place.is_written)
    m_written.push_back (regno);
  place = now;
  place.is_written = true;
}

void
evaluator::push_parts (value whole, machine_mode mode)
{
  int size = size_in_bytes (mode), cell = cell_size (mode);
  for (int start = 0; start < size; start += cell)
    m_stack.push_back ({ whole.term, start, std::min (cell, size - start) });
  if (fills_word (mode))
    m_stack.back ().size = cell;
}

// Pushes BYTES of each register in REG.
void
evaluator::push_register (rtx reg, int bytes)
{
  int size = cell_size (GET_MODE (reg));
  for (unsigned int n = 0; n < REG_NREGS (reg); n++)
    for (int start = 0; start < bytes; start += size)
      m_stack.push_back (cell (nth_least_significant (reg, n), start / size)
                             .slice (0, std::min (size, bytes - start)));
}

// Replaces the values from FIRST on, which have mode INNER, by their part of
// mode OUTER at byte START.
void
evaluator::push_slice (size_t first, machine_mode inner, int start,
                       machine_mode outer)
{
  int from = cell_size (inner), to = cell_size (outer),
      size = size_in_bytes (outer);
  if ((size > to ? from != to || start % from : start % from + size > from)
      || changes_packing (inner, start, outer))
    return push_parts (make (SUBREG, outer, digest (inner, start), first),
                       outer);
  size_t end = m_stack.size (), next = first;
  m_stack.resize (std::max<size_t> (end, first + CEIL (size, to)));
  for (int done = 0; done < size; done += to)
    {
      size_t index = first + (start + done) / from;
      m_stack[next++] = index < end
                            ? m_stack[index].slice (start % from,
                                                    std::min (to, size - done))
                            : value ();
    }
  m_stack.resize (next);
}

void
evaluator::push_subreg (rtx x)
{
  size_t first = m_stack.size ();
  rtx inner = SUBREG_REG (x);
  machine_mode mode = GET_MODE (inner);
  if (paradoxical_subreg_p (x) && is_pseudo (inner))
    push_register (inner, fills_word (mode)
                              ? UNITS_PER_WORD
                              : size_in_bytes (carried_mode (inner)));
  else if (REG_P (inner))
    push_register (inner, bytes_in_each_register (inner));
  else
    push (inner);
  push_slice (first, mode, start_of_subreg (x), GET_MODE (x));
}

// Before allocation every spill slot is snug's.
std::optional<int>
evaluator::slot_offset (rtx mem)
{
  if (reload_completed || !is_spill_slot (mem))
    return {};
  poly_int64 offset;
  if (strip_offset (XEXP (mem, 0), &offset) != frame_pointer_rtx
      || cell (FRAME_POINTER_REGNUM, 0).term != m_frame.term)
    m_step.problem = "its spill slot is not in the function's own frame";
  return concrete (offset);
}

// Each load has a term of its own.  Whether two are equal depends on the events
// between them, which the checker looks into.
void
evaluator::push_memory (rtx mem, bool writes)
{
  size_t first = m_stack.size ();
  push (XEXP (mem, 0));
  value place = make (ADDRESS, GET_MODE (mem), MEM_ADDR_SPACE (mem), first);
  m_stack.push_back (place);
  if (!writes)
    push_parts (make (MEM, GET_MODE (mem), m_accesses.size (), first),
                GET_MODE (mem));
  m_accesses.push_back ({ { m_insn, mem, writes },
                          m_time,
                          place.term,
                          m_runs_new_code,
                          m_seen->hidden.exceeds_mem });
  m_step.computes = true;
  m_step.is_event |= writes || MEM_VOLATILE_P (mem);
}

// Pushes the summands of X, apart from numbers.
void
evaluator::add_summands (rtx x, uint64_t &constant)
{
  poly_int64 number;
  if (poly_int_rtx_p (x, &number))
    for (int i = 0; i < NUM_POLY_INT_COEFFS; i++)
      constant += number.coeffs[i] * (i == 0 ? 1 : digest (0, i));
  else if (GET_CODE (x) == PLUS)
    for (int i : { 0, 1 })
      add_summands (XEXP (x, i), constant);
  else
    push (x);
}

bool
evaluator::is_in_frame (value x) const
{
  const term &whole = m_table[x];
  bool is_offset = whole.code == PLUS && whole.arguments.count == 1
                   && m_table.at (whole.arguments, 0) == m_frame;
  return (is_offset || x.term == m_frame.term) && x.offset == 0
         && x.size >= size_in_bytes (Pmode);
}

// GCC regroups a sum into which it substitutes an address in the frame.  This
// replaces the values from FIRST on.
value
evaluator::make_sum (size_t first, uint64_t constant)
{
  auto frames
      = std::stable_partition (m_stack.begin () + first, m_stack.end (),
                               [&] (value x) { return !is_in_frame (x); });
  for (; frames != m_stack.end (); ++frames)
    constant += m_table[std::exchange (*frames, m_frame)].detail;
  value sum = m_frame;
  if (m_stack.size () != first + 1 || constant != 0
      || !(m_stack.back () == m_frame))
    sum = make (PLUS, Pmode, constant, first);
  m_stack.resize (first);
  return sum.slice (0, size_in_bytes (Pmode));
}

// A summand that has several names may be an address in the frame by one of
// them.  The sum then has two.
void
evaluator::push_sum (rtx x)
{
  size_t first = m_stack.size ();
  uint64_t constant = 0;
  add_summands (x, constant);
  std::vector<value> renamed;
  for (size_t i = first; i < m_stack.size (); i++)
    if (const term &list = m_table[m_stack[i]]; list.code == EXPR_LIST)
      for (int j = 0; j < list.arguments.count; j++)
        if (value name = m_table.at (list.arguments, j)
                             .slice (m_stack[i].offset, m_stack[i].size);
            is_in_frame (name))
          {
            if (renamed.empty ())
              renamed.assign (m_stack.begin () + first, m_stack.end ());
            renamed[i - first] = name;
          }
  m_stack.push_back (make_sum (first, constant));
  if (renamed.empty ())
    return;
  m_stack.insert (m_stack.end (), renamed.begin (), renamed.end ());
  m_stack.push_back (make_sum (first + 1, constant));
  m_stack.push_back (
      make (EXPR_LIST, VOIDmode, 0, first).slice (0, size_in_bytes (Pmode)));
}

void
evaluator::push_operation (rtx x, machine_mode mode)
{
  size_t first = m_stack.size ();
  rtx_code code = GET_CODE (x);
  uint64_t detail = 0;
  bool is_floating = FLOAT_MODE_P (mode);
  auto add_operand = [&] (rtx operand)
    {
      // A comparison's number may come from a register instead.
      machine_mode own = code == COMPARE && CONST_INT_P (operand)
                             ? GET_MODE (XEXP (x, 0))
                             : GET_MODE (operand);
      push (operand, code == UMIN ? mode : own);
      detail = digest (detail, own);
      is_floating |= FLOAT_MODE_P (GET_MODE (operand));
    };
  const char *format = GET_RTX_FORMAT (code);
  for (int i = 0; format[i]; i++)
    if (format[i] == 'e' && XEXP (x, i))
      add_operand (XEXP (x, i));
    else if (format[i] == 'E' && XVEC (x, i))
      for (int j = 0; j < XVECLEN (x, i); j++)
        add_operand (XVECEXP (x, i, j));
    else if (format[i] == 'i')
      detail = digest (detail, XINT (x, i));
    else if (format[i] == 's' || format[i] == 'u')
      detail = digest (detail, uintptr_t (x->u.fld[i].rt_str));

  if (code == CONST_INT)
    detail = UINTVAL (x);
  else if (code == CONST_VECTOR)
    detail = digest (detail, CONST_VECTOR_NPATTERNS (x));
  else if (CONST_SCALAR_INT_P (x) || CONST_DOUBLE_P (x) || CONST_POLY_INT_P (x)
           || CONST_FIXED_P (x))
    // GCC has one object for each of these.
    detail = uintptr_t (x);
  else if (code == SET || code == CLOBBER || code == COND_EXEC)
    m_step.problem = "its pattern has a form that the checker does not know";
  m_step.is_sensitive
      |= !CONSTANT_P (x) && code != BSWAP && (is_floating || is_division (x));
  m_step.computes = true;

  if (code == UMIN && m_stack.size () == first + 2)
    if (const term &inner = m_table[m_stack[first]];
        inner.code == UMIN && inner.mode == mode && inner.arguments.count == 2
        && m_stack[first].offset == 0
        && m_stack[first].size >= size_in_bytes (mode)
        && m_table.at (inner.arguments, 1) == m_stack.back ())
      return m_stack.pop_back ();
  value result = make (code, GET_MODE (x), detail, first);
  if (GET_RTX_CLASS (code) == RTX_AUTOINC)
    {
      m_stack.push_back (unique (REGNO (XEXP (x, 0))));
      m_step.writes.push_back ({ XEXP (x, 0), m_table.store (m_stack, first) });
    }
  push_parts (result, mode);
}

// MODE is for a constant that has none of its own.
void
evaluator::push (rtx x, machine_mode mode)
{
  size_t first = m_stack.size ();
  if (GET_MODE (x) != VOIDmode)
    mode = GET_MODE (x);
  rtx_code code = GET_CODE (x);
  if (code == REG)
    push_register (x, bytes_in_each_register (x));
  else if (code == SUBREG)
    push_subreg (x);
  else if (code == MEM)
    {
      if (std::optional<int> offset = slot_offset (x))
        {
          auto slot = m_slots.find (*offset);
          bool is_filled = slot != m_slots.end ()
                           && slot->second.first == size_in_bytes (mode);
          for (int i = 0; i * cell_size (mode) < size_in_bytes (mode); i++)
            m_stack.push_back (is_filled ? m_table.at (slot->second.second, i)
                                         : value ());
        }
      else
        push_memory (x, false);
    }
  else if (code == CONCATN)
    for (int i = 0; i < XVECLEN (x, 0); i++)
      push (XVECEXP (x, 0, i));
  else if (code == VEC_SELECT && selects_fixed_element (x))
    {
      push (XEXP (x, 0));
      push_slice (first, GET_MODE (XEXP (x, 0)), start_of_element (x), mode);
    }
  else if (code == VEC_CONCAT && is_pair_of_cells (x))
    for (int i : { 0, 1 })
      push (XEXP (x, BYTES_BIG_ENDIAN ? 1 - i : i), GET_MODE_INNER (mode));
  else if (is_zero_vector (x))
    {
      push_parts (make (CONST_VECTOR, VOIDmode, 0, first), mode);
      m_step.computes = true;
    }
  else if (code == PLUS && mode == Pmode)
    {
      push_sum (x);
      m_step.computes = true;
    }
  else
    push_operation (x, mode);

  if (code == REG || code == SUBREG || code == MEM)
    {
      row values = m_table.store (m_stack, first);
      m_step.reads.push_back ({ x, values });
      for (int i = 0; i < values.count; i++)
        m_stack.push_back (m_table.at (values, i));
    }
}

row
evaluator::read (rtx x)
{
  push (x);
  m_stack.clear ();
  return m_step.reads.back ().values;
}

void
evaluator::evaluate_set (rtx target, rtx source)
{
  size_t first = m_stack.size ();
  if (is_pseudo (source) && REG_P (target) && fills_word (GET_MODE (source)))
    // A move between registers takes the rest of the word along.
    push_register (source, UNITS_PER_WORD);
  else
    push (source, GET_MODE (target));
  size_t end = m_stack.size ();

  bool is_partial
      = GET_CODE (target) == STRICT_LOW_PART
        || GET_CODE (target) == ZERO_EXTRACT
        || (SUBREG_P (target)
            && (MEM_P (SUBREG_REG (target)) || changes_packing (target)
                || start_of_subreg (target)
                       % cell_size (GET_MODE (SUBREG_REG (target)))));
  if (is_partial)
    {
      push (target);
      while (!REG_P (target) && !MEM_P (target) && !is_one_cell (target))
        target = XEXP (target, 0);
      push (target);
      push_parts (make (SET, GET_MODE (target), 0, first), GET_MODE (target));
      end = m_stack.size ();
    }
  if (MEM_P (target) && !slot_offset (target))
    return push_memory (target, true);

  // The values stay on the stack too, as inputs.
  for (size_t i = first; i < end; i++)
    m_stack.push_back (value (m_stack[i]));
  if (m_seen->is_barrier)
    {
      m_stack.resize (end);
      push_parts (unique (-int (m_step.writes.size ())), GET_MODE (target));
    }
  m_step.writes.push_back ({ target, m_table.store (m_stack, end) });
}

void
evaluator::evaluate_effect (rtx x)
{
  switch (GET_CODE (x))
    {
    case PARALLEL:
      for (int i = 0; i < XVECLEN (x, 0); i++)
        evaluate_effect (XVECEXP (x, 0, i));
      return;
    case SET:
      return evaluate_set (SET_DEST (x), SET_SRC (x));
    case CLOBBER:
      if (MEM_P (XEXP (x, 0)))
        push_memory (XEXP (x, 0), true);
      else if (REG_P (strip_subreg (XEXP (x, 0))))
        m_step.clobbers.push_back (XEXP (x, 0));
      return;
    case USE:
      return push (XEXP (x, 0));
    default:
      return push (x);
    }
}

step &
evaluator::evaluate (const seen_insn &seen)
{
  rtx_insn *insn = m_insn = seen.insn;
  rtx pattern = seen.meaning;
  m_seen = &seen;
  m_step.reads.clear ();
  m_step.writes.clear ();
  m_step.clobbers.clear ();
  m_step.problem = nullptr;
  m_step.is_sensitive = false;
  m_step.first_access = m_accesses.size ();
  m_step.is_event = m_seen->is_barrier || m_seen->hidden.orders_memory;
  m_step.computes
      = m_step.is_event || JUMP_P (insn) || GET_CODE (pattern) == USE;

  // GCC deletes such a move, so it keeps even the rest of its register.
  if (GET_CODE (pattern) != SET || !REG_P (SET_DEST (pattern))
      || !rtx_equal_p (SET_DEST (pattern), SET_SRC (pattern)))
    evaluate_effect (pattern);
  if (CALL_P (insn))
    for (rtx link = CALL_INSN_FUNCTION_USAGE (insn); link;
         link = XEXP (link, 1))
      // The other entries tell what a function returns, and only when it is
      // set.
      if (GET_CODE (XEXP (link, 0)) != SET)
        evaluate_effect (XEXP (link, 0));
  for (unsigned int regno = 0; CALL_P (insn) && regno < FIRST_PSEUDO_REGISTER;
       regno++)
    if (regno == STACK_POINTER_REGNUM || global_regs[regno])
      m_stack.push_back (cell (regno, 0));
  for (int state = 0; state < hidden_state_count; state++)
    if (m_seen->hidden.states[state] == contact::reads)
      {
        m_stack.push_back (m_states[state]);
        m_step.computes = true;
      }
  m_step.end_access = m_accesses.size ();
  m_step.inputs = make (SEQUENCE, VOIDmode, 0, 0);
  return m_step;
}

void
evaluator::write_register (rtx reg, row values)
{
  int each = HARD_REGISTER_P (reg) ? cells_in (reg) : values.count;
  for (int n = 0; n < int (REG_NREGS (reg)); n++)
    set (nth_least_significant (reg, n),
         row{ values.first + n * each,
              std::clamp (values.count - n * each, 0, each) });
}

void
evaluator::write (rtx target, row values)
{
  machine_mode mode = GET_MODE (target);
  if (REG_P (target))
    write_register (target, values);
  else if (SUBREG_P (target))
    {
      rtx reg = SUBREG_REG (target);
      if (read_modify_subreg_p (target))
        push_register (reg, bytes_in_each_register (reg));
      size_t start = start_of_subreg (target) / cell_size (GET_MODE (reg));
      size_t count = CEIL (size_in_bytes (mode), cell_size (mode));
      m_stack.resize (std::max (m_stack.size (), start + count));
      for (size_t i = 0; i < count; i++)
        m_stack[start + i]
            = int (i) < values.count ? m_table.at (values, i) : value ();
      write_register (reg, m_table.store (m_stack, 0));
    }
  else if (MEM_P (target))
    {
      int offset = *slot_offset (target), size = size_in_bytes (mode);
      auto other = m_slots.lower_bound (offset + size);
      while (other != m_slots.begin ()
             && std::prev (other)->first + std::prev (other)->second.first
                    > offset)
        m_slots.erase (std::prev (other));
      for (int i = 0; i < values.count; i++)
        m_stack.push_back (m_table.at (values, i).slice (0, size));
      m_slots[offset] = { size, m_table.store (m_stack, 0) };
    }
  else if (GET_CODE (target) == CONCATN)
    for (int n = XVECLEN (target, 0), i = 0; i < n; i++)
      write (XVECEXP (target, 0, i),
             { values.first + i * values.count / n, values.count / n });
  else if (GET_CODE (target) == PARALLEL)
    // A function's value that comes in several registers.
    for (int i = 0; i < XVECLEN (target, 0); i++)
      if (rtx reg = XEXP (XVECEXP (target, 0, i), 0))
        {
          push_parts (unique (REGNO (reg)), GET_MODE (reg));
          write (reg, m_table.store (m_stack, 0));
        }
}

void
evaluator::clobber_by_abi (rtx_insn *call)
{
  function_abi abi = insn_callee_abi (call);
  HARD_REG_SET clobbered
      = abi.full_and_partial_reg_clobbers () | global_reg_set;
  value garbage = unique (FIRST_PSEUDO_REGISTER);
  unsigned int regno;
  hard_reg_set_iterator iterator;
  EXECUTE_IF_SET_IN_HARD_REG_SET (clobbered, 0, regno, iterator)
    {
      if (!abi.clobbers_full_reg_p (regno) && !global_regs[regno])
        for (int i = 0; i < bytes_preserved (abi, regno) / UNITS_PER_WORD; i++)
          m_stack.push_back (cell (regno, i));
      garbage.offset = regno * register_spacing;
      set (regno, { m_table.store (m_stack, 0), garbage });
    }
}

const step &
evaluator::apply ()
{
  const step &next = m_step;
  if (CALL_P (m_insn))
    clobber_by_abi (m_insn);
  for (rtx reg : next.clobbers)
    write (reg, {});
  for (const step::operand &result : next.writes)
    write (result.x, result.values);
  if (m_seen->hidden.replaces_frame)
    set (FRAME_POINTER_REGNUM, { {}, unique (FRAME_POINTER_REGNUM) });
  for (int state = 0; state < hidden_state_count; state++)
    if (m_seen->hidden.states[state] == contact::writes)
      m_states[state] = unique (0);
    else if (m_seen->hidden.states[state] == contact::clobbers)
      m_states[state] = {};
  m_time += next.is_event;
  m_barriers += m_seen->is_barrier;
  return next;
}

} // namespace snug::rtl
