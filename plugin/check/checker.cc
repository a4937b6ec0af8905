// The checker runs the old and the new code of each edited block on symbolic
// values (comparison.cc).  Most changes leave every live register as it was at
// the block's end, and that settles them.  For the others it solves a forward
// dataflow problem, in the manner of regalloc2's checker, over the registers
// that the edits mention.  It calls those "followed", and cuts each into cells
// of a word.
//
// The lattice.  At the start of a block, each followed cell X of the old code
// has one of these, from top to bottom:
//
//   - no fact: X is dead or undefined, so anything may stand for it;
//   - holders and a constant: X is that constant, and the holders have it too;
//   - holders and a remat: X is one operation on values with known holders;
//   - holders: these cells of the new code have the first N bytes of X;
//   - no holder: X is lost, and an instruction that reads it is wrong.
//
// A cell of the new code may also be known to hold a constant, or an operation
// on old cells that the old code has yet to do.  The meet at a
// join intersects the holders, takes the smaller N, and keeps a constant or a
// remat only if all paths agree on it (relation.cc).  Sets only shrink, so it
// ends.
//
// The transfer function of a block has three steps:
//
//   - enter gives each X a fresh name, and puts it in X and in X's holders.
//     A cell that holds several gets a list of them.
//   - run runs both codes.  Each instruction that stays must read the values
//     that it did, and then gives the same results.  Copies only move names.
//   - leave finds, for each live X, the new cells with an equal value.
//
// So after "p = slot" in the new code, p holds whatever the slot does:
//
//   old          new          holders of x
//   x = a + b    p = a + b    p
//                slot = p     p, slot
//   call         call         slot         (if the call clobbers p)
//                q = slot     slot, q
//   use x        use q        right, since q is a holder
//
// A fact about registers that a block does not name skips those steps.  On an
// exception's edge, the holders that it clobbers are dropped.  At the
// function's exit, each live hard register must hold itself.

#include "plugin/check/checker.h"

#include "plugin/rtl/changes.h"
#include "plugin/check/relation.h"
#include "plugin/rtl/slots.h"

namespace snug::rtl
{
namespace
{

// Do the live registers of BLOCK end alike, apart from those in EXCEPT?
bool
others_end_alike (comparison &both, const saved_block &block,
                  const_bitmap except)
{
  // Dataflow says nothing of a register that the prologue has not saved.
  auto is_live = [&] (unsigned int regno)
    {
      return bitmap_bit_p (block.live_out, regno)
             || (epilogue_completed && !crtl->abi->clobbers_full_reg_p (regno)
                 && both.old_code.cells_set_in (regno) == 0);
    };
  for (const evaluator *side : { &both.old_code, &both.new_code })
    for (unsigned int regno : side->written ())
      if (is_live (regno) && !bitmap_bit_p (except, regno)
          && !both.ends_alike (regno))
        return false;
  return true;
}

// The cells of the new code that may hold a value, by its term and offset.
using cell_index = std::map<std::pair<int, int>, std::vector<location>>;
// The same for rematerialized operations, whose operands have other names.
using remat_index
    = std::map<decltype (rematerialization::operation), std::vector<location>>;

class function_checker
{
public:
  function_checker (const std::deque<saved_block> &saved, alias_oracle &oracle);
  verdict run ();

private:
  void follow (const_rtx pattern, bool only_fixed);
  void note_operation (rtx_insn *added);
  void find_varying ();
  bool is_rematerialized (const term &whole) const;
  value rematerialize (location where, const rematerialization &again,
                       std::map<location, std::vector<value>> &new_cells);
  std::optional<rematerialization>
  rematerialization_of (value wanted, comparison &both, cell_index &index,
                        remat_index &remats) const;
  value by_names (value wanted, comparison &both, const saved_block &block,
                  std::map<int, value> &known);
  void note_names (basic_block bb);
  bool is_touched (const fact &about, basic_block bb) const;
  void enter (comparison &both, const relation &known);
  relation leave (comparison &both, const saved_block &block);
  std::optional<relation> transfer (const saved_block &block);
  bool pass_on (const relation &known, edge out);

  alias_oracle &m_oracle;
  value_table m_table;
  // By block index.
  std::vector<const saved_block *> m_blocks;
  std::deque<saved_block> m_unchanged;
  std::vector<std::optional<relation>> m_on_entry;
  auto_bitmap m_followed;
  // For each followed register, how many of its cells are in use.
  std::map<unsigned int, int> m_cells;
  // What the new instructions compute.  Only such values need
  // rematerializations.
  std::set<decltype (rematerialization::operation)> m_rematerialized;
  // If there are any, the registers that the old code sets to several values. A
  // loop's counter would be a constant at first, and then have no
  // rematerialization.
  std::set<unsigned int> m_varying;
  // The results of instructions that have moved to another block.
  std::set<unsigned int> m_hoisted;
  struct block_names
  {
    // The followed registers in either code, debug instructions included.
    std::vector<unsigned int> regnos;
    // A call and the exit concern every hard register.
    bool has_all_hard = false;
    bool is_edited = false;
    // Can its instructions change any fact?
    bool matters = false;
    int insns = 0;
  };
  std::vector<block_names> m_names;
  std::vector<std::vector<repair>> m_repairs;
  std::string m_problem;
  // Instructions run, and facts carried along edges.
  long m_work = 0;
};

void
function_checker::follow (const_rtx pattern, bool only_fixed)
{
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (part, array, pattern, NONCONST)
    if (const_rtx x = *part;
        x && REG_P (x) && x != frame_pointer_rtx
        && (!only_fixed || (HARD_REGISTER_P (x) && fixed_regs[REGNO (x)])))
      bitmap_set_range (m_followed, REGNO (x), REG_NREGS (x));
}

void
function_checker::note_operation (rtx_insn *added)
{
  rtx set = single_set (added);
  if (reload_completed || !set
      || !(UNARY_P (SET_SRC (set)) || ARITHMETIC_P (SET_SRC (set))))
    return;
  std::vector<timed_access> accesses;
  auto_bitmap none;
  evaluator alone (m_table, accesses, true, none);
  seen_insn seen (added, PATTERN (added));
  for (const step::operand &result : alone.evaluate (seen).writes)
    // Taking a vector apart or putting one together only copies.
    if (const term &made = m_table[m_table.at (result.values, 0)];
        made.code != REG && made.code != MEM)
      m_rematerialized.insert (made.operation ());
}

// IRA copies a value back and forth at the borders of loops, so several sets
// that all lead to one operation do not count.
void
function_checker::find_varying ()
{
  constexpr int several = -1;
  std::map<unsigned int, int> sets, origins;
  std::multimap<unsigned int, unsigned int> copies;
  std::vector<std::pair<unsigned int, int>> open;
  auto note = [&] (const_rtx x)
    {
      if (GET_CODE (x) == SET || GET_RTX_CLASS (GET_CODE (x)) == RTX_AUTOINC)
        if (rtx reg = strip_subreg (XEXP (x, 0)); REG_P (reg))
          {
            sets[REGNO (reg)]++;
            if (GET_CODE (x) == SET && is_pseudo (SET_SRC (x)))
              copies.emplace (REGNO (SET_SRC (x)), REGNO (reg));
            else
              open.emplace_back (REGNO (reg), int (open.size ()));
          }
      return false;
    };
  for (const saved_block *block : m_blocks)
    for (size_t i = 0; block && i < block->insns.size (); i++)
      if (NONDEBUG_INSN_P (block->insns[i].insn))
        has_part (block->insns[i].pattern, note);
  while (!open.empty ())
    {
      auto [regno, origin] = open.back ();
      open.pop_back ();
      auto [known, is_new] = origins.try_emplace (regno, origin);
      if (!is_new && (known->second == origin || known->second == several))
        continue;
      known->second = is_new ? origin : several;
      if (known->second == several && sets[regno] > 1)
        m_varying.insert (regno);
      for (auto [next, end] = copies.equal_range (regno); next != end; ++next)
        open.emplace_back (next->second, known->second);
    }
}

// A sum takes in the offset of a summand that is an address in the frame.
bool
function_checker::is_rematerialized (const term &whole) const
{
  int count = whole.arguments.count;
  bool has_frame
      = whole.code == PLUS && count > 1
        && m_table[m_table.at (whole.arguments, count - 1)].code == ADDRESS;
  return m_rematerialized.count (
      { whole.code, whole.mode, has_frame ? 0 : whole.detail });
}

function_checker::function_checker (const std::deque<saved_block> &saved,
                                    alias_oracle &oracle)
    : m_oracle (oracle), m_blocks (last_basic_block_for_fn (cfun)),
      m_on_entry (m_blocks.size ()), m_names (m_blocks.size ()),
      m_repairs (m_blocks.size ())
{
  insn_list added;
  auto_bitmap moved;
  for (const saved_block &block : saved)
    {
      m_blocks[block.bb->index] = &block;
      m_names[block.bb->index].is_edited = block.is_edited ();
      if (!m_names[block.bb->index].is_edited)
        continue;
      auto_bitmap unchanged, known;
      for (const saved_insn &old : block.insns)
        if (NONDEBUG_INSN_P (old.insn))
          {
            bool stays = !old.insn->deleted () && !old.is_edited ()
                         && BLOCK_FOR_INSN (old.insn) == block.bb;
            // An instruction that has only moved may rely on a mode register.
            follow (with_slots_named (old.insn, old.pattern), stays);
            bitmap_set_bit (known, INSN_UID (old.insn));
            bitmap_set_bit (stays ? unchanged : moved, INSN_UID (old.insn));
          }
      for (rtx_insn *insn : insns_of (block.bb))
        if (!bitmap_bit_p (unchanged, INSN_UID (insn)))
          {
            follow (with_slots_named (insn, PATTERN (insn)), false);
            if (!bitmap_bit_p (known, INSN_UID (insn)))
              added.push_back (insn);
          }
    }
  for (rtx_insn *insn : added)
    if (rtx set = single_set (insn); bitmap_bit_p (moved, INSN_UID (insn))
                                     && set && is_pseudo (SET_DEST (set)))
      m_hoisted.insert (REGNO (SET_DEST (set)));
    else
      note_operation (insn);

  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    {
      if (!m_blocks[bb->index])
        m_blocks[bb->index] = &m_unchanged.emplace_back (bb);
      note_names (bb);
    }
  if (!m_rematerialized.empty () || !m_hoisted.empty ())
    find_varying ();
  // A paradoxical subreg may set more cells than its register's mode has.
  for (auto &[regno, count] : m_cells)
    if (!HARD_REGISTER_NUM_P (regno) && !names_slot (regno))
      if (machine_mode mode = carried_mode (regno_reg_rtx[regno]);
          mode != PSEUDO_REGNO_MODE (regno))
        count = CEIL (size_in_bytes (mode), cell_size (mode));
}

void
function_checker::note_names (basic_block bb)
{
  block_names &names = m_names[bb->index];
  auto note = [&] (rtx whole, bool is_real)
    {
      subrtx_iterator::array_type array;
      FOR_EACH_SUBRTX (part, array, whole, NONCONST)
        if (const_rtx x = *part; x && REG_P (x))
          for (unsigned int regno = REGNO (x); regno < END_REGNO (x); regno++)
            if (bitmap_bit_p (m_followed, regno))
              {
                names.regnos.push_back (regno);
                names.matters |= is_real;
                if (is_real)
                  m_cells[regno] = std::max (m_cells[regno], cells_in (x));
              }
    };
  for (const saved_insn &old : m_blocks[bb->index]->insns)
    if (NONDEBUG_INSN_P (old.insn))
      note (with_slots_named (old.insn, old.pattern), true);
  rtx_insn *insn;
  FOR_BB_INSNS (bb, insn)
    if (INSN_P (insn))
      {
        if (NONDEBUG_INSN_P (insn) && names.is_edited)
          note (with_slots_named (insn, PATTERN (insn)), true);
        if (CALL_P (insn))
          note (CALL_INSN_FUNCTION_USAGE (insn), true);
        for (rtx *place : remarked_operands (insn))
          note (*place, false);
        names.has_all_hard |= CALL_P (insn);
        names.insns += NONDEBUG_INSN_P (insn);
      }
  names.has_all_hard |= find_edge (bb, EXIT_BLOCK_PTR_FOR_FN (cfun)) != nullptr;
  names.matters |= names.is_edited || names.has_all_hard;
  std::sort (names.regnos.begin (), names.regnos.end ());
  names.regnos.erase (std::unique (names.regnos.begin (), names.regnos.end ()),
                      names.regnos.end ());
}

// Could running BB change what is known ABOUT a cell, or need it?  Any edit may
// make a constant or rematerialize a value.
bool
function_checker::is_touched (const fact &about, basic_block bb) const
{
  const block_names &names = m_names[bb->index];
  auto is_named = [&] (location where)
    {
      return (names.has_all_hard && HARD_REGISTER_NUM_P (where.first))
             || std::binary_search (names.regnos.begin (), names.regnos.end (),
                                    where.first);
    };
  return is_named (about.where)
         || std::any_of (about.holders.begin (), about.holders.end (),
                         [&] (holder next) { return is_named (next.where); })
         || about.constant.is_defined () || about.remat;
}

// Makes the value of the old cell WHERE out of new names for its operands,
// which their holders then have too.
value
function_checker::rematerialize (
    location where, const rematerialization &again,
    std::map<location, std::vector<value>> &new_cells)
{
  std::vector<value> operands;
  for (const remat_operand &next : again.operands)
    {
      value name = next.constant;
      if (!name.is_defined ())
        name
            = m_table
                  .make (INSN,
                         digest (digest (~uint64_t (where.first), where.second),
                                 operands.size ()),
                         0)
                  .slice (0, next.size);
      for (location holder : next.holders)
        new_cells[holder].push_back (name);
      operands.push_back (name);
    }
  auto [code, mode, detail] = again.operation;
  return m_table.make (code, mode, detail, 0, operands, 0);
}

std::optional<rematerialization>
function_checker::rematerialization_of (value wanted, comparison &both,
                                        cell_index &index,
                                        remat_index &remats) const
{
  const term whole = m_table[wanted];
  if (wanted.offset != 0 || !is_rematerialized (whole))
    return {};
  rematerialization result = { whole.operation (), {} };
  for (int i = 0; i < whole.arguments.count; i++)
    {
      value operand = m_table.at (whole.arguments, i);
      remat_operand &next = result.operands.emplace_back (
          remat_operand{ {}, operand.size, {} });
      if (m_table[operand].is_constant)
        {
          next.constant = operand;
          continue;
        }
      for (const std::vector<location> *cells :
           { &index[{ operand.term, operand.offset }],
             &remats[m_table[operand].operation ()] })
        for (auto [regno, cell] : *cells)
          if (!HARD_REGISTER_NUM_P (regno)
              && both.holds (both.new_code.cell (regno, cell), operand))
            next.holders.emplace (regno, cell);
      if (next.holders.empty ())
        return {};
    }
  return result;
}

// WANTED in terms of the names that enter gives the old cells in the blocks
// after BLOCK, or undefined.  KNOWN has the answers so far for whole terms.
value
function_checker::by_names (value wanted, comparison &both,
                            const saved_block &block,
                            std::map<int, value> &known)
{
  const term whole = m_table[wanted];
  if (!wanted.is_defined () || whole.is_constant)
    return wanted;
  if (whole.code == REG && !HARD_REGISTER_NUM_P (whole.detail)
      && bitmap_bit_p (m_followed, whole.detail)
      && both.old_code.cells_set_in (whole.detail) == 0)
    return wanted;
  for (unsigned int regno : both.old_code.written ())
    if (value held = both.old_code.cell (regno, 0);
        bitmap_bit_p (m_followed, regno) && bitmap_bit_p (block.live_out, regno)
        && !HARD_REGISTER_NUM_P (regno)
        && held.slice (0, wanted.size) == wanted)
      return m_table.make (REG, regno, 0).slice (0, wanted.size);
  auto [found, is_new] = known.try_emplace (wanted.term);
  auto kind = GET_RTX_CLASS (whole.code);
  if (is_new && SCALAR_INT_MODE_P (whole.mode)
      && (kind == RTX_UNARY || kind == RTX_BIN_ARITH || kind == RTX_COMM_ARITH))
    {
      std::vector<value> operands;
      for (int i = 0; i < whole.arguments.count; i++)
        operands.push_back (
            by_names (m_table.at (whole.arguments, i), both, block, known));
      if (std::all_of (operands.begin (), operands.end (),
                       std::mem_fn (&value::is_defined)))
        found->second = m_table.make (whole.code, whole.mode, whole.detail, 0,
                                      operands, 0);
    }
  for (int i = 0; whole.code == EXPR_LIST && i < whole.arguments.count; i++)
    if (value name = by_names (
            m_table.at (whole.arguments, i).slice (wanted.offset, wanted.size),
            both, block, known);
        name.is_defined ())
      return name;
  return found->second.slice (wanted.offset, wanted.size);
}

void
function_checker::enter (comparison &both, const relation &known)
{
  std::map<location, std::vector<value>> old_cells, new_cells;
  for (const auto &[where, constant] : known.new_values)
    new_cells[where].push_back (constant);
  for (const shared_fact &next : known.old_cells)
    {
      const fact &about = *next;
      location where = about.where;
      value held = about.constant;
      if (about.remat)
        held = rematerialize (where, *about.remat, new_cells)
                   .slice (0, about.size);
      else if (!held.is_defined ())
        held = { m_table.make (REG, where.first, 0).term,
                 where.second * value::max_size, about.size };
      old_cells[where] = { held };
      for (auto [holder, bytes] : about.holders)
        {
          std::vector<value> &equals = new_cells[holder];
          value part = held.slice (0, bytes);
          if (std::find (equals.begin (), equals.end (), part) == equals.end ())
            equals.push_back (part);
        }
    }

  auto fill
      = [&] (evaluator &side, std::map<location, std::vector<value>> &cells)
    {
      std::vector<value> contents;
      for (auto next = cells.begin (); next != cells.end ();)
        {
          auto &[where, equals] = *next++;
          contents.resize (where.second);
          contents.push_back (
              equals.size () == 1
                  ? equals[0]
                  : m_table.make (EXPR_LIST, VOIDmode, 0, 0, equals, 0));
          if (next == cells.end () || next->first.first != where.first)
            side.set (where.first, m_table.store (contents, 0));
        }
    };
  fill (both.old_code, old_cells);
  fill (both.new_code, new_cells);
}

relation
function_checker::leave (comparison &both, const saved_block &block)
{
  relation result;
  cell_index index;
  std::map<int, value> named;
  remat_index remats;
  // A load that is done again has another name too.
  std::vector<location> new_loads;
  auto for_each_cell = [&] (const evaluator &side, const auto &visit)
    {
      for (unsigned int regno : side.written ())
        if (auto found = m_cells.find (regno); found != m_cells.end ())
          for (int cell = 0; cell < found->second; cell++)
            visit (location (regno, cell));
    };
  for_each_cell (
      both.new_code,
      [&] (location where)
        {
          value held = both.new_code.cell (where.first, where.second);
          if (m_hoisted.count (where.first))
            if (value name = by_names (held, both, block, named);
                name.is_defined () && m_table[name].code != REG)
              result.new_values.emplace_back (where, name);
          const term &whole = m_table[held];
          bool is_list = whole.code == EXPR_LIST;
          for (int i = 0; i < (is_list ? whole.arguments.count : 1); i++)
            if (value one = is_list ? m_table.at (whole.arguments, i)
                                          .slice (held.offset, held.size)
                                    : held;
                one.is_defined ())
              {
                index[{ one.term, one.offset }].push_back (where);
                if (m_table[one].is_constant)
                  result.new_values.emplace_back (where, one);
                else if (m_table[one].code == MEM
                         && both.accesses[m_table[one].detail].is_new)
                  new_loads.push_back (where);
                else if (is_rematerialized (m_table[one]))
                  remats[m_table[one].operation ()].push_back (where);
              }
        });
  for_each_cell (
      both.old_code,
      [&] (location where)
        {
          if (!bitmap_bit_p (block.live_out, where.first))
            return;
          value wanted = both.wanted_at_end (where.first, where.second);
          if (!wanted.is_defined ())
            return;
          std::set<location> candidates = { where };
          for (location other : index[{ wanted.term, wanted.offset }])
            candidates.insert (other);
          if (auto found = remats.find (m_table[wanted].operation ());
              found != remats.end ())
            candidates.insert (found->second.begin (), found->second.end ());
          bool is_load = m_table[wanted].code == MEM;
          m_work += is_load * new_loads.size ();
          if (is_load && m_work <= get_options ().check_limit)
            candidates.insert (new_loads.begin (), new_loads.end ());
          fact about = { where, wanted.size, {} };
          for (auto [regno, cell] : candidates)
            for (int bytes = value::max_size; bytes > 0; bytes /= 2)
              if (both.holds (both.new_code.cell (regno, cell),
                              wanted.slice (0, bytes)))
                {
                  about.holders.push_back ({ { regno, cell }, bytes });
                  break;
                }
          if (!m_table[wanted].is_constant)
            about.remat = rematerialization_of (wanted, both, index, remats);
          else if (!m_varying.count (where.first) || about.holders.empty ())
            about.constant = wanted;
          result.old_cells.push_back (
              std::make_shared<fact> (std::move (about)));
        });
  auto by_location
      = [] (const auto &a, const auto &b) { return a.first < b.first; };
  auto &constants = result.new_values;
  std::stable_sort (constants.begin (), constants.end (), by_location);
  constants.erase (std::unique (constants.begin (), constants.end (),
                                std::not_fn (by_location)),
                   constants.end ());
  return result;
}

// What holds at the end of BLOCK.  Returns nothing if it is wrong.
std::optional<relation>
function_checker::transfer (const saved_block &block)
{
  basic_block bb = block.bb;
  const relation &known = *m_on_entry[bb->index];
  const block_names &names = m_names[bb->index];
  relation touched = { {}, known.new_values }, result;
  result.new_values = known.new_values;
  for (const shared_fact &about : known.old_cells)
    {
      bool runs = is_touched (*about, bb);
      if (runs)
        touched.old_cells.push_back (about);
      if (!(runs && names.matters)
          && bitmap_bit_p (block.live_out, about->where.first))
        result.old_cells.push_back (about);
    }
  if (!names.matters && names.regnos.empty ())
    return result;

  comparison both (block, m_table, m_oracle, m_followed);
  enter (both, touched);
  bool is_right = both.run () && others_end_alike (both, block, m_followed);
  if (find_edge (bb, EXIT_BLOCK_PTR_FOR_FN (cfun)))
    for (auto [regno, count] : m_cells)
      is_right = is_right
                 && (!bitmap_bit_p (df->exit_block_uses, regno)
                     || both.ends_alike (regno));
  if (!is_right && names.matters)
    {
      m_problem = both.problem;
      return {};
    }
  // The run may have stopped early, so no binding of the block is known to
  // hold.
  if (rtx_insn *insn; !is_right)
    {
      both.repairs.clear ();
      FOR_BB_INSNS (bb, insn)
        if (DEBUG_BIND_INSN_P (insn))
          both.repairs.push_back ({ insn, nullptr, nullptr });
    }
  m_repairs[bb->index] = std::move (both.repairs);
  // It has run just for its debug instructions, which must decide nothing.
  if (!names.matters)
    return result;
  touched = leave (both, block);
  result.new_values = std::move (touched.new_values);
  result.old_cells.insert (result.old_cells.end (), touched.old_cells.begin (),
                           touched.old_cells.end ());
  std::sort (result.old_cells.begin (), result.old_cells.end (),
             [] (const shared_fact &a, const shared_fact &b)
               { return a->where < b->where; });
  return result;
}

// Returns whether that tells anything new about the destination of OUT.
bool
function_checker::pass_on (const relation &known, edge out)
{
  relation surviving;
  // An exception keeps no more than a call would, and a non-local goto nothing.
  if (out->flags & EDGE_COMPLEX)
    for (const shared_fact &about : known.old_cells)
      {
        auto is_lost = [&] (holder next)
          {
            auto [regno, cell] = next.where;
            return next.where != about->where && HARD_REGISTER_NUM_P (regno)
                   && (cell > 0 || cfun->has_nonlocal_label
                       || eh_edge_abi.clobbers_reg_p (DFmode, regno));
          };
        surviving.old_cells.push_back (about);
        if (std::none_of (about->holders.begin (), about->holders.end (),
                          is_lost))
          continue;
        auto rest = std::make_shared<fact> (*about);
        rest->holders.erase (std::remove_if (rest->holders.begin (),
                                             rest->holders.end (), is_lost),
                             rest->holders.end ());
        surviving.old_cells.back () = rest;
      }
  const relation &arriving = out->flags & EDGE_COMPLEX ? surviving : known;
  std::optional<relation> &so_far = m_on_entry[out->dest->index];
  if (so_far)
    return so_far->meet (arriving);
  so_far = arriving;
  return true;
}

verdict
function_checker::run ()
{
  // After allocation it restores the registers, and only changes slots.
  if (cfun->calls_setjmp && !held<slot_table>)
    return { verdict::unknown, "no edge shows where setjmp returns from", {} };
  relation start;
  for (auto [regno, count] : m_cells)
    for (int cell = 0; cell < count && HARD_REGISTER_NUM_P (regno); cell++)
      start.old_cells.push_back (std::make_shared<fact> (
          fact{ { regno, cell },
                UNITS_PER_WORD,
                { { { regno, cell }, value::max_size } } }));
  pass_on (start, single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun)));

  verdict too_large
      = { verdict::unknown, "the function is too large to check", {} };
  for (block_worklist work (DF_FORWARD); basic_block bb = work.next ();)
    {
      m_work += m_names[bb->index].insns
                + m_on_entry[bb->index]->new_values.size ()
                + m_on_entry[bb->index]->old_cells.size ()
                      * (1 + EDGE_COUNT (bb->succs));
      if (m_work > get_options ().check_limit)
        return too_large;
      std::optional<relation> known = transfer (*m_blocks[bb->index]);
      if (!known)
        // by_names picks one name for a value, and the old code may use
        // another.
        return { m_hoisted.empty () ? verdict::wrong : verdict::unknown,
                 m_problem,
                 {} };
      if (m_work > get_options ().check_limit)
        return too_large;
      for (edge out : bb->succs)
        if (out->dest->index != EXIT_BLOCK && pass_on (*known, out))
          work.add (out->dest);
    }
  verdict result;
  for (const std::vector<repair> &some : m_repairs)
    result.repairs.insert (result.repairs.end (), some.begin (), some.end ());
  return result;
}

// A longjmp can come between any store and any read.
const rtx_insn *
store_that_setjmp_may_need (const std::deque<saved_block> &saved,
                            const slot_table &slots)
{
  std::set<int> read;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn))
      for (int slot : slots.loads_of (PATTERN (insn)))
        {
          read.insert (slot);
          for (const slot_table::overlap &other : slots.overlaps (slot))
            read.insert (other.slot);
        }
  for (const saved_block &block : saved)
    for (const saved_insn &old : block.insns)
      if (NONDEBUG_INSN_P (old.insn) && old.insn->deleted ())
        for (int slot : slots.stores_of (old.pattern))
          if (read.count (slot))
            return old.insn;
  return nullptr;
}

} // namespace

verdict
check (const std::deque<saved_block> &saved, alias_oracle &oracle)
{
  if (cfun->calls_setjmp && held<slot_table>)
    if (const rtx_insn *store
        = store_that_setjmp_may_need (saved, *held<slot_table>))
      return { verdict::wrong,
               "insn " + std::to_string (INSN_UID (store))
                   + ": it has gone, but a longjmp may need its slot",
               {} };
  verdict result;
  auto_bitmap none;
  for (const saved_block &block : saved)
    if (block.is_edited ())
      {
        value_table table;
        comparison both (block, table, oracle, none);
        if (!both.run () || !others_end_alike (both, block, none))
          return function_checker (saved, oracle).run ();
        result.repairs.insert (result.repairs.end (), both.repairs.begin (),
                               both.repairs.end ());
      }
  return result;
}

} // namespace snug::rtl
