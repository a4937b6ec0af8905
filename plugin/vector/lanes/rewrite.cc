#include "plugin/vector/lanes/rewrite.h"

#include "plugin/rtl/changes.h"

namespace snug::lanes
{
namespace
{

using visit = region_graph::visit;

// Register number REG of the bank, in MODE.
rtx
hard_register (machine_mode mode, int reg)
{
  gcc_assert (reg >= 0 && reg + lane_count (mode) <= bank_size);
  return gen_rtx_REG (mode, bank::first_regno () + reg);
}

// A move between two registers of the bank.
rtx_insn *
make_move (machine_mode mode, int to, int from)
{
  return gen_move_insn (hard_register (mode, to), hard_register (mode, from));
}

class rewriter
{
public:
  rewriter (rtl::transaction &change, region_graph &graph,
            const std::vector<int> &registers)
      : m_change (change), m_graph (graph), m_registers (registers)
  {
  }
  bool run ();

private:
  struct move
  {
    machine_mode mode;
    int to, from;
  };

  void join_moves ();
  void emit_moves ();
  void rewrite_copy (const visit &at);
  void rewrite_operation (const visit &at);
  rtx extract_element (const visit &at, const operand &op, rtx hard_reg);
  void rewrite_isolated (const visit &at);
  void enforce_tie (const visit &at, int old_code);

  rtl::transaction &m_change;
  region_graph &m_graph;
  const std::vector<int> &m_registers;
  std::vector<rtx_insn *> m_replaced;
  // The insn that the latest step belongs to, the moves that are to follow it,
  // and the mode of all that it copies.
  rtx_insn *m_insn = nullptr;
  std::vector<move> m_moves;
  machine_mode m_copied_mode = VOIDmode;
  bool m_ok = true;
};

// Queues a move for the copy AT, unless its target has the value already.
void
rewriter::rewrite_copy (const visit &at)
{
  int to = m_registers[at.variables[0]];
  m_copied_mode = GET_MODE (*at.next.operands[0].place);
  bool is_redundant = true;
  for (int i = 0; i < at.next.operands[0].count; i++)
    {
      std::vector<int> partners = m_graph.copy_partners (at, i);
      is_redundant
          &= std::any_of (partners.begin (), partners.end (), [&] (int partner)
                            { return m_registers[partner] == to + i; });
    }
  if (is_redundant)
    return;
  m_moves.push_back (
      { at.next.operands[0].mode, to, m_registers[at.variables[1]] });
}

// Makes one move of those that copy all the parts of a group.
void
rewriter::join_moves ()
{
  machine_mode whole = m_copied_mode;
  int step = lane_count (m_moves[0].mode);
  if (m_moves.size () < 2 || is_tuple_mode (whole)
      || step * static_cast<int> (m_moves.size ()) != lane_count (whole))
    return;
  int to = m_moves[0].to, from = m_moves[0].from;
  register_set starts = starts_for (whole);
  bool is_whole = starts >> to & starts >> from & 1;
  for (int i = 0; i < static_cast<int> (m_moves.size ()); i++)
    is_whole
        &= m_moves[i].to == to + i * step && m_moves[i].from == from + i * step;
  if (is_whole)
    m_moves = { { whole, to, from } };
}

// Puts the queued moves after their insn.
void
rewriter::emit_moves ()
{
  if (m_moves.empty ())
    return;
  join_moves ();
  rtx_insn *last = m_insn;
  for (const move &next : std::exchange (m_moves, {}))
    if (last)
      last = m_change.insert_after (make_move (next.mode, next.to, next.from),
                                    last, INSN_LOCATION (m_insn));
  m_ok &= last != nullptr;
}

// Orders the operands so that the output overwrites an input that shares its
// register.  If none does, copies one there, unless the insn can do so itself.
// The ties are those of the pattern OLD_CODE.
void
rewriter::enforce_tie (const visit &at, int old_code)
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
  // Operands that have become equal can make it match another pattern.
  if (index == recog_data.n_operands
      || (chosen.commutative >= 0 && INSN_CODE (next.insn) != old_code))
    {
      m_ok &= from == output && chosen.commutative < 0;
      return;
    }
  std::vector<rtx> operands (recog_data.operand,
                             recog_data.operand + recog_data.n_operands);
  operands[index] = hard_register (input.mode, output);
  if (int first = chosen.commutative; first >= 0)
    std::swap (operands[first], operands[first + 1]);
  rtl::replacements changes;
  for (int i = 0; i < recog_data.n_operands; i++)
    if (operands[i] != recog_data.operand[i] || i == index)
      for (rtx *place : rtl::places_of_operand (i))
        changes.push_back ({ place, operands[i] });
  m_ok &= m_change.replace (next.insn, changes);
  machine_mode mode = bank::member_mode (input.mode);
  for (int i = 0; i < input.count && from != output; i += lane_count (mode))
    m_ok &= m_change.insert_before (make_move (mode, output + i, from + i),
                                    next.insn, INSN_LOCATION (next.insn))
            != nullptr;
}

// Gives the operation AT its hard registers, and its strided form if need be.
void
rewriter::rewrite_operation (const visit &at)
{
  rtx_insn *insn = at.next.insn;
  rtl::replacements changes;
  for (size_t i = 0; i < at.variables.size (); i++)
    if (const operand &op = at.next.operands[i]; op.lane >= bank_size)
      {
        int reg = m_registers[at.variables[i]];
        // A strided access has no other vector operand, and no tie.
        if (op.count > 1 && m_registers[at.variables[i] + 1] != reg + 1)
          changes.push_back (
              { &PATTERN (insn),
                bank::strided_pattern (insn, bank::first_regno () + reg) });
        else
          changes.push_back ({ op.place, hard_register (op.mode, reg) });
      }
  if (changes.empty ())
    return;
  int old_code = INSN_CODE (insn);
  m_ok &= m_change.replace (insn, changes);
  if (m_ok && !at.next.ties.empty ())
    enforce_tie (at, old_code);
  m_ok &= GET_CODE (PATTERN (insn)) == USE || hidden_moves (insn);
}

// LRA would read a part of a vector through the stack.  Returns a pseudo that
// now holds the part OP of HARD_REG, or null.
rtx
rewriter::extract_element (const visit &at, const operand &op, rtx hard_reg)
{
  auto is_other_mention = [&] (const operand &other)
    { return &other != &op && rtx_equal_p (*other.place, *op.place); };
  rtx element = op.is_partial ? as_element_of (hard_reg, *op.place) : nullptr;
  if (!element
      || std::any_of (at.next.operands.begin (), at.next.operands.end (),
                      is_other_mention))
    return nullptr;
  rtx pseudo = gen_reg_rtx (GET_MODE (element));
  return m_change.insert_before (gen_rtx_SET (pseudo, element), at.next.insn,
                                 INSN_LOCATION (at.next.insn))
             ? pseudo
             : nullptr;
}

// Gives the insn of AT new pseudos, with moves from and to its hard registers.
void
rewriter::rewrite_isolated (const visit &at)
{
  rtx_insn *insn = at.next.insn;
  location_t location = INSN_LOCATION (insn);
  trace ("  insn %d is isolated, and left to IRA", INSN_UID (insn));
  // Operands that were equal stay equal, as the pattern may require.
  std::map<std::pair<int, machine_mode>, rtx> pseudos;
  std::set<rtx> filled;
  std::map<rtx *, rtx> changes;
  for (size_t i = 0; i < at.variables.size (); i++)
    {
      const operand &op = at.next.operands[i];
      rtx hard_reg = hard_register (op.mode, m_registers[at.variables[i]]);
      if (rtx element = extract_element (at, op, hard_reg))
        {
          changes[op.place] = element;
          continue;
        }
      rtx &pseudo = pseudos[{ op.lane, op.mode }];
      if (!pseudo)
        pseudo = gen_reg_rtx (op.mode);
      if (op.is_def && op.live_after)
        m_ok &= m_change.insert_after (gen_move_insn (hard_reg, pseudo), insn,
                                       location)
                != nullptr;
      else if (!op.is_def && filled.insert (pseudo).second)
        m_ok &= m_change.insert_before (gen_move_insn (pseudo, hard_reg), insn,
                                        location)
                != nullptr;
      rtx value = op.is_partial ? same_part_of (pseudo, *op.place) : pseudo;
      m_ok &= value != nullptr;
      changes[op.place] = value;
    }
  rtl::replacements list;
  for (const operand &op : at.next.operands)
    if (auto found = changes.extract (op.place))
      list.push_back ({ op.place, found.mapped () });
  m_ok = m_ok && m_change.replace (insn, list);
}

// Rewrites every step.  Returns whether all insns accept their registers.
bool
rewriter::run ()
{
  m_graph.walk (
      [&] (const visit &at)
        {
          const step &next = at.next;
          if (!m_ok)
            return;
          if (next.insn != m_insn)
            {
              emit_moves ();
              m_insn = next.insn;
              if (next.kind == step::copy || next.kind == step::undefine)
                m_replaced.push_back (next.insn);
            }
          if (next.kind == step::copy)
            rewrite_copy (at);
          else if (next.kind == step::isolated)
            rewrite_isolated (at);
          else if (next.kind != step::undefine)
            rewrite_operation (at);
        });
  emit_moves ();
  for (rtx_insn *insn : m_replaced)
    m_change.remove (insn);
  return m_ok;
}

} // namespace

bool
rewrite (rtl::transaction &change, region_graph &graph,
         const std::vector<int> &registers)
{
  return rewriter (change, graph, registers).run ();
}

} // namespace snug::lanes
