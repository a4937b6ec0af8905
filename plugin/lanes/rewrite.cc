#include "plugin/lanes/rewrite.h"

namespace snug::lanes
{
namespace
{

using visit = region_graph::visit;

rtx
hard_register (machine_mode mode, int reg)
{
  return gen_rtx_REG (mode, bank::first_regno () + reg);
}

rtx_insn *
make_move (machine_mode mode, int to, int from)
{
  return gen_move_insn (hard_register (mode, to), hard_register (mode, from));
}

void
drop_register_notes (rtx_insn *insn)
{
  for (rtx note = REG_NOTES (insn), next; note; note = next)
    {
      next = XEXP (note, 1);
      reg_note kind = REG_NOTE_KIND (note);
      if (kind == REG_EQUAL || kind == REG_EQUIV || kind == REG_DEAD
          || kind == REG_UNUSED)
        remove_note (insn, note);
    }
}

void
reset_debug_insn (rtx_insn *insn)
{
  INSN_VAR_LOCATION_LOC (insn) = gen_rtx_UNKNOWN_VAR_LOC ();
  df_insn_rescan_debug_internal (insn);
}

// Sets operand INDEX of the extracted insn, and its dups.
void
set_operand (int index, rtx value)
{
  *recog_data.operand_loc[index] = recog_data.operand[index] = value;
  for (int i = 0; i < recog_data.n_dups; i++)
    if (recog_data.dup_num[i] == index)
      *recog_data.dup_loc[i] = value;
}

bool
accepts_operands (rtx_insn *insn)
{
  if (asm_noperands (PATTERN (insn)) < 0)
    {
      int code = recog (PATTERN (insn), insn, nullptr);
      if (code < 0)
        return false;
      INSN_CODE (insn) = code;
    }
  return hidden_moves (insn).has_value ();
}

class rewriter
{
public:
  rewriter (flow &function, region_graph &graph,
            const std::vector<int> &registers)
      : m_flow (function), m_graph (graph), m_registers (registers)
  {
  }
  bool run ();

private:
  void rewrite_copy (const visit &at);
  void rewrite_debug (const visit &at);
  void rewrite_operation (const visit &at);
  void enforce_tie (const visit &at);

  flow &m_flow;
  region_graph &m_graph;
  const std::vector<int> &m_registers;
  std::vector<rtx_insn *> m_replaced;
  // The insn that the latest step belongs to, and the last move made for it.
  rtx_insn *m_insn = nullptr, *m_last = nullptr;
  bool m_ok = true;
};

void
rewriter::rewrite_copy (const visit &at)
{
  int to = m_registers[at.variables[0]];
  bool is_redundant = true;
  for (int i = 0; i < at.next.operands[0].count; i++)
    {
      std::vector<int> partners = m_graph.copy_partners (at, i);
      is_redundant
          &= std::any_of (partners.begin (), partners.end (), [&] (int partner)
                            { return m_registers[partner] == to + i; });
    }
  if (!is_redundant)
    m_last = emit_insn_after_setloc (
        make_move (at.next.operands[0].mode, to, m_registers[at.variables[1]]),
        m_last, INSN_LOCATION (m_insn));
}

void
rewriter::rewrite_debug (const visit &at)
{
  rtx_insn *insn = at.next.insn;
  for (const reference &ref : find_references (insn))
    {
      int lane = m_flow.numbers.known (ref);
      bool is_in_a_row = ref.is_simple && lane >= 0;
      int start = 0;
      for (int i = 0; i < ref.count && is_in_a_row; i++)
        {
          is_in_a_row = at.point.value (lane + i) >= 0;
          if (is_in_a_row && i == 0)
            start = m_registers[m_graph.variable_of (lane)];
          is_in_a_row
              = is_in_a_row
                && m_registers[m_graph.variable_of (lane + i)] == start + i;
        }
      if (!is_in_a_row)
        return reset_debug_insn (insn);
      *ref.place = hard_register (GET_MODE (*ref.place), start);
    }
  df_insn_rescan (insn);
}

// Orders the operands so that the output overwrites an input that shares its
// register.  If none does, copies one there, unless the insn can do so itself.
void
rewriter::enforce_tie (const visit &at)
{
  const step &next = at.next;
  int output = m_registers[at.variables[next.special_output]];
  auto in_place = std::find_if (
      next.ties.begin (), next.ties.end (), [&] (const tie &option)
        { return m_registers[at.variables[option.input]] == output; });
  const tie &chosen = in_place == next.ties.end () ? next.ties[0] : *in_place;
  if (in_place == next.ties.end () && hidden_moves (next.insn))
    return;

  extract_insn (next.insn);
  const operand &input = next.operands[chosen.input];
  int from = m_registers[at.variables[chosen.input]];
  int index
      = std::find (recog_data.operand_loc,
                   recog_data.operand_loc + recog_data.n_operands, input.place)
        - recog_data.operand_loc;
  set_operand (index, hard_register (input.mode, output));
  if (int first = chosen.commutative; first >= 0)
    {
      rtx other = recog_data.operand[first];
      set_operand (first, recog_data.operand[first + 1]);
      set_operand (first + 1, other);
    }
  machine_mode mode = bank::member_mode (input.mode);
  for (int i = 0; i < input.count && from != output; i += lane_count (mode))
    emit_insn_before_setloc (make_move (mode, output + i, from + i), next.insn,
                             INSN_LOCATION (next.insn));
}

void
rewriter::rewrite_operation (const visit &at)
{
  rtx_insn *insn = at.next.insn;
  bool changed = false;
  int strided_start = -1;
  for (size_t i = 0; i < at.variables.size (); i++)
    if (const operand &op = at.next.operands[i]; op.lane >= bank_size)
      {
        int reg = m_registers[at.variables[i]];
        changed = true;
        if (op.count > 1 && m_registers[at.variables[i] + 1] != reg + 1)
          strided_start = reg;
        else
          *op.place = hard_register (op.mode, reg);
      }
  if (!changed)
    return;
  if (strided_start >= 0)
    bank::make_strided (insn, bank::first_regno () + strided_start);
  else if (!at.next.ties.empty ())
    enforce_tie (at);
  m_ok &= GET_CODE (PATTERN (insn)) == USE || accepts_operands (insn);
  drop_register_notes (insn);
  df_insn_rescan (insn);
}

bool
rewriter::run ()
{
  m_graph.walk (
      [&] (const visit &at)
        {
          const step &next = at.next;
          if (next.insn != m_insn)
            {
              m_insn = m_last = next.insn;
              if (next.kind == step::copy || next.kind == step::undefine)
                m_replaced.push_back (next.insn);
            }
          if (next.kind == step::copy)
            rewrite_copy (at);
          else if (next.kind == step::debug)
            rewrite_debug (at);
          else if (next.kind != step::undefine)
            rewrite_operation (at);
        });
  for (rtx_insn *insn : m_replaced)
    delete_insn (insn);
  return m_ok;
}

} // namespace

bool
rewrite (flow &function, region_graph &graph, const std::vector<int> &registers)
{
  return rewriter (function, graph, registers).run ();
}

void
forget_pseudos (const_bitmap pseudos)
{
  auto mentions_one = [&] (const_rtx x)
    {
      subrtx_iterator::array_type array;
      FOR_EACH_SUBRTX (part, array, x, NONCONST)
        if (REG_P (*part) && bitmap_bit_p (pseudos, REGNO (*part)))
          return true;
      return false;
    };
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (DEBUG_BIND_INSN_P (insn) && mentions_one (INSN_VAR_LOCATION_LOC (insn)))
      reset_debug_insn (insn);
    else if (NONDEBUG_INSN_P (insn))
      for (reg_note kind : { REG_EQUAL, REG_EQUIV })
        if (rtx note = find_reg_note (insn, kind, nullptr))
          if (mentions_one (XEXP (note, 0)))
            remove_note (insn, note);
}

} // namespace snug::lanes
