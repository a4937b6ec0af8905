// Most changes leave every live register as it was at the ends of each block,
// so each block can be compared on its own.  Otherwise the checker follows the
// registers that the edits mention through the whole function, in the manner of
// regalloc2's checker, until it knows at the start of each block which
// registers of the new code hold each value of the old.

#include "plugin/rtl/checker.h"

#include "plugin/pass.h"

namespace snug::rtl
{
namespace
{

// A register and the index of one of its cells.
using location = std::pair<unsigned int, int>;

// What is known of a cell of the old code.
struct fact
{
  int size;
  value constant;
  // The cells of the new code that hold its value, and how many of its first
  // bytes.  value::max_size stands for all that are defined.
  std::map<location, int> holders;
};

// What holds on every path to some point.
struct relation
{
  // Narrows this to what also holds in OTHER.  Returns whether it changed.
  bool meet (const relation &other);

  // A cell that is not here is dead or undefined, so anything stands for it.
  std::map<location, fact> old_cells;
  std::map<location, value> new_constants;
};

bool
relation::meet (const relation &other)
{
  bool changed = false;
  for (auto &[where, own] : old_cells)
    if (auto found = other.old_cells.find (where);
        found == other.old_cells.end ()
        || !(found->second.constant == own.constant))
      changed |= std::exchange (own.constant, {}).is_defined ();
  for (const auto &[where, theirs] : other.old_cells)
    {
      auto [entry, is_new] = old_cells.try_emplace (
          where, fact{ theirs.size, {}, theirs.holders });
      fact &own = entry->second;
      std::map<location, int> common;
      for (auto [holder, bytes] : own.holders)
        if (auto found = theirs.holders.find (holder);
            found != theirs.holders.end ())
          common.emplace (holder, std::min (bytes, found->second));
      changed |= is_new || common != own.holders || theirs.size > own.size;
      own.holders = std::move (common);
      own.size = std::max (own.size, theirs.size);
    }
  for (auto own = new_constants.begin (); own != new_constants.end ();)
    if (auto found = other.new_constants.find (own->first);
        found != other.new_constants.end () && found->second == own->second)
      ++own;
    else
      {
        own = new_constants.erase (own);
        changed = true;
      }
  return changed;
}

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
  for (const machine *side : { &both.old_code, &both.new_code })
    for (unsigned int regno : side->written ())
      if (is_live (regno) && !bitmap_bit_p (except, regno)
          && !both.ends_alike (regno))
        return false;
  return true;
}

class function_checker
{
public:
  function_checker (const std::deque<saved_block> &saved, alias_oracle &oracle);
  verdict run ();

private:
  void follow (const_rtx pattern, bool only_fixed);
  void enter (comparison &both, const relation &known);
  relation leave (comparison &both, const saved_block &block);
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
  // Instructions run, and cells carried from block to block.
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

function_checker::function_checker (const std::deque<saved_block> &saved,
                                    alias_oracle &oracle)
    : m_oracle (oracle), m_blocks (last_basic_block_for_fn (cfun)),
      m_on_entry (m_blocks.size ())
{
  for (const saved_block &block : saved)
    {
      m_blocks[block.bb->index] = &block;
      if (!block.is_edited ())
        continue;
      std::set<const rtx_insn *> unchanged;
      for (const saved_insn &old : block.insns)
        if (NONDEBUG_INSN_P (old.insn))
          {
            bool stays = !old.insn->deleted () && !old.is_edited ()
                         && BLOCK_FOR_INSN (old.insn) == block.bb;
            // An instruction that has only moved may rely on a mode register.
            follow (old.pattern, stays);
            if (stays)
              unchanged.insert (old.insn);
          }
      for (rtx_insn *insn : insns_of (block.bb))
        if (!unchanged.count (insn))
          follow (PATTERN (insn), false);
    }

  auto count_cells = [&] (const_rtx x)
    {
      if (REG_P (x))
        for (unsigned int regno = REGNO (x); regno < END_REGNO (x); regno++)
          if (bitmap_bit_p (m_followed, regno))
            m_cells[regno] = std::max (m_cells[regno], cells_in (x));
      return false;
    };
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    {
      if (!m_blocks[bb->index])
        m_blocks[bb->index] = &m_unchanged.emplace_back (bb);
      for (const saved_insn &old : m_blocks[bb->index]->insns)
        if (NONDEBUG_INSN_P (old.insn))
          has_part (old.pattern, count_cells);
      for (rtx_insn *insn : insns_of (bb))
        {
          has_part (PATTERN (insn), count_cells);
          if (CALL_P (insn) && CALL_INSN_FUNCTION_USAGE (insn))
            has_part (CALL_INSN_FUNCTION_USAGE (insn), count_cells);
        }
    }
  // A paradoxical subreg may set more cells than its register's mode has.
  for (auto &[regno, count] : m_cells)
    if (!HARD_REGISTER_NUM_P (regno))
      if (machine_mode mode = carried_mode (regno_reg_rtx[regno]);
          mode != PSEUDO_REGNO_MODE (regno))
        count = CEIL (size_in_bytes (mode), cell_size (mode));
}

void
function_checker::enter (comparison &both, const relation &known)
{
  std::map<location, std::vector<value>> old_cells, new_cells;
  for (const auto &[where, constant] : known.new_constants)
    new_cells[where].push_back (constant);
  for (const auto &[where, about] : known.old_cells)
    {
      value held = about.constant;
      if (!held.is_defined ())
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
      m_work += 1 + about.holders.size ();
    }

  auto fill = [&] (machine &side, std::map<location, std::vector<value>> &cells)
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
  // For a term and an offset, the cells of the new code that may hold it.
  std::map<std::pair<int, int>, std::vector<location>> index;
  auto for_each_cell = [&] (const machine &side, const auto &visit)
    {
      for (unsigned int regno : side.written ())
        if (auto found = m_cells.find (regno); found != m_cells.end ())
          for (int cell = 0; cell < found->second; cell++, m_work++)
            visit (location (regno, cell));
    };
  for_each_cell (
      both.new_code,
      [&] (location where)
        {
          value held = both.new_code.cell (where.first, where.second);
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
                  result.new_constants.emplace (where, one);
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
          fact &about = result.old_cells[where];
          about.size = wanted.size;
          if (m_table[wanted].is_constant)
            about.constant = wanted;
          for (auto [regno, cell] : candidates)
            for (int bytes = value::max_size; bytes > 0; bytes /= 2)
              if (both.holds (both.new_code.cell (regno, cell),
                              wanted.slice (0, bytes)))
                {
                  about.holders.emplace (location (regno, cell), bytes);
                  break;
                }
          m_work += candidates.size ();
        });
  return result;
}

// Returns whether that tells anything new about the destination of OUT.
bool
function_checker::pass_on (const relation &known, edge out)
{
  relation arriving = known;
  // An exception keeps no more than a call would, and a non-local goto nothing.
  if (out->flags & EDGE_COMPLEX)
    {
      auto is_lost = [] (location holder)
        {
          return HARD_REGISTER_NUM_P (holder.first)
                 && (holder.second > 0 || cfun->has_nonlocal_label
                     || eh_edge_abi.clobbers_reg_p (DFmode, holder.first));
        };
      arriving.new_constants.clear ();
      for (auto &entry : arriving.old_cells)
        {
          std::map<location, int> &holders = entry.second.holders;
          for (auto next = holders.begin (); next != holders.end ();)
            next = next->first != entry.first && is_lost (next->first)
                       ? holders.erase (next)
                       : std::next (next);
        }
    }
  std::optional<relation> &so_far = m_on_entry[out->dest->index];
  if (so_far)
    return so_far->meet (arriving);
  so_far = std::move (arriving);
  return true;
}

verdict
function_checker::run ()
{
  if (cfun->calls_setjmp)
    return { verdict::unknown, "no edge shows where setjmp returns from", {} };
  relation start;
  for (auto [regno, count] : m_cells)
    for (int cell = 0; cell < count && HARD_REGISTER_NUM_P (regno); cell++)
      start.old_cells[{ regno, cell }]
          = { UNITS_PER_WORD, {}, { { { regno, cell }, value::max_size } } };
  pass_on (start, single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun)));

  std::vector<basic_block> order = blocks_in_order ();
  std::vector<size_t> sizes (m_blocks.size ());
  for (basic_block bb : order)
    sizes[bb->index] = insns_of (bb).size ();
  std::vector<bool> is_pending (m_blocks.size (), true);
  std::vector<std::vector<repair>> repairs (m_blocks.size ());
  for (bool again = true; std::exchange (again, false);)
    for (basic_block bb : order)
      {
        if (!is_pending[bb->index])
          continue;
        is_pending[bb->index] = false;
        const saved_block &block = *m_blocks[bb->index];
        m_work += sizes[bb->index];
        if (m_work > get_options ().check_limit)
          return { verdict::unknown, "the function is too large to check", {} };
        comparison both (block, m_table, m_oracle, m_followed);
        enter (both, *m_on_entry[bb->index]);
        if (!both.run () || !others_end_alike (both, block, m_followed))
          return { verdict::wrong, both.problem, {} };
        if (find_edge (bb, EXIT_BLOCK_PTR_FOR_FN (cfun)))
          for (auto [regno, count] : m_cells)
            if (bitmap_bit_p (df->exit_block_uses, regno)
                && !both.ends_alike (regno))
              return { verdict::wrong, both.problem, {} };
        repairs[bb->index] = std::move (both.repairs);
        relation known = leave (both, block);
        for (edge out : bb->succs)
          if (out->dest->index != EXIT_BLOCK && pass_on (known, out))
            is_pending[out->dest->index] = again = true;
      }
  verdict result;
  for (const std::vector<repair> &some : repairs)
    result.repairs.insert (result.repairs.end (), some.begin (), some.end ());
  return result;
}

} // namespace

verdict
check (const std::deque<saved_block> &saved, alias_oracle &oracle)
{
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
