#include "plugin/vector/lanes/flow.h"

#include "plugin/rtl/blocks.h"
#include "plugin/rtl/register-rules.h"

namespace snug::lanes
{
namespace
{

// Is LANE a hard register?
bool
is_hard (int lane)
{
  return lane < bank_size;
}

// Takes LIVE from after NEXT to before it.  Returns false if NEXT is dead.
bool
step_back (step &next, sbitmap live)
{
  for (operand &op : next.operands)
    {
      op.live_after = 0;
      for (int i = 0; i < op.count; i++)
        if (bitmap_bit_p (live, op.lane + i))
          op.live_after |= 1U << i;
    }
  if ((next.kind == step::copy || next.kind == step::constant)
      && !next.operands[0].live_after && !is_hard (next.operands[0].lane))
    return false;
  for (const operand &op : next.operands)
    if (op.is_def)
      bitmap_clear_range (live, op.lane, op.count);
  for (const operand &op : next.operands)
    if (!op.is_def)
      bitmap_set_range (live, op.lane, op.count);
  return true;
}

// Takes DEFINED from before NEXT to after it.
void
step_forward (const step &next, sbitmap defined)
{
  for (const operand &op : next.operands)
    if (op.is_def && next.kind == step::undefine)
      bitmap_clear_range (defined, op.lane, op.count);
    else if (op.is_def)
      bitmap_set_range (defined, op.lane, op.count);
}

// The indexes of the REFERENCES that INSN must have in different registers.
std::vector<std::pair<int, int>>
separate_references (rtx_insn *insn, const std::vector<reference> &references)
{
  auto index_of = [&] (rtx *place)
    {
      return std::find_if (references.begin (), references.end (),
                           [&] (const reference &ref)
                             { return ref.place == place; })
             - references.begin ();
    };
  std::vector<std::pair<int, int>> pairs;
  for (const rtl::separation &pair : rtl::separations_in (insn))
    if (size_t a = index_of (pair.first), b = index_of (pair.second);
        std::max (a, b) < references.size ())
      pairs.emplace_back (a, b);
  return pairs;
}

} // namespace

// Gives LANE its VALUE, or ends its life if that is negative.
void
cursor::set (int lane, int value)
{
  if (m_value[lane] < 0 && value >= 0)
    m_live.push_back (lane);
  else if (m_value[lane] >= 0 && value < 0)
    m_live.erase (std::find (m_live.begin (), m_live.end (), lane));
  m_value[lane] = value;
}

void
cursor::start (const block &where)
{
  for (int lane : m_live)
    m_value[lane] = -1;
  gcc_assert (where.values_in.size () == where.live_in.size ());
  m_live = where.live_in;
  m_next_value = m_live.size ();
  for (size_t i = 0; i < m_live.size (); i++)
    m_value[m_live[i]] = where.values_in[i];
}

void
cursor::advance (const step &next)
{
  // Only a copy of all the bytes of a lane makes an equal value.
  std::array<int, bank_size> copied;
  copied.fill (-1);
  if (next.kind == step::copy)
    {
      const operand &to = next.operands[0], &from = next.operands[1];
      auto is_whole = [&] (const operand &op)
        {
          machine_mode mode = m_numbers.mode (op.lane);
          return mode != VOIDmode && lane_bytes (mode) == lane_bytes (op.mode);
        };
      if (is_whole (to) && is_whole (from))
        std::copy_n (&m_value[from.lane], from.count, copied.begin ());
    }
  for (const operand &op : next.operands)
    for (int i = 0; i < op.count; i++)
      if (!(op.live_after >> i & 1) || next.kind == step::undefine)
        set (op.lane + i, -1);
      else if (op.is_def)
        set (op.lane + i, copied[i] >= 0 ? copied[i] : m_next_value++);
}

// Fills in m_part_mode.
void
flow::find_parts ()
{
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn))
      for (const reference &ref : find_references (insn))
        if (ref.is_def && is_part_of_group (ref))
          {
            machine_mode mode = GET_MODE (*ref.place);
            machine_mode &least
                = m_part_mode.try_emplace (numbers ({ ref.regno, 0, 1 }), mode)
                      .first->second;
            if (ref.count < lane_count (least))
              least = mode;
          }
}

// The copy of a part that is about to be overwritten is dead, and must not keep
// its source live.  So a group is copied in the parts that it is set in.
machine_mode
flow::piece_of (const step &copy) const
{
  machine_mode piece = bank::member_mode (copy.operands[0].mode);
  for (const operand &op : copy.operands)
    if (auto found = m_part_mode.find (op.lane - numbers.index (op.lane));
        found != m_part_mode.end ()
        && lane_count (found->second) < lane_count (piece))
      piece = found->second;
  return piece;
}

// Splits the copy WHOLE into one step for each member or part.
void
flow::add_copies (block &where, const step &whole)
{
  machine_mode mode = piece_of (whole);
  int count = lane_count (mode), members = whole.operands[0].count / count;
  gcc_assert (members * count == whole.operands[0].count);
  bool downwards = whole.operands[0].lane > whole.operands[1].lane
                   && whole.operands[0].lane
                          < whole.operands[1].lane + whole.operands[1].count;
  for (int i = 0; i < members; i++)
    {
      step member = whole;
      for (operand &op : member.operands)
        {
          op.lane += count * (downwards ? members - 1 - i : i);
          op.count = count;
          op.mode = mode;
          op.starts = starts_for (mode);
        }
      where.steps.push_back (member);
    }
}

// Adds INSN to WHERE as a step that is left to IRA.  Returns whether it can be.
bool
flow::add_isolated (block &where, rtx_insn *insn,
                    const std::vector<reference> &references)
{
  std::optional<isolation> how = isolate (insn, references);
  if (!how)
    return false;
  step next = { step::isolated, insn, {} };
  for (const stand_in &one : how->stand_ins)
    next.operands.push_back ({ numbers (one), 1, one.is_def, one.mode,
                               one.place, starts_for (one.mode), 0,
                               one.is_partial });
  where.steps.push_back (next);
  where.reserve = std::max (where.reserve, how->reserve);
  if (how->reserve > 0)
    where.foreign_class &= how->reserve_class;
  return true;
}

// Adds the steps of INSN to WHERE, or an obstacle.
void
flow::add_steps (block &where, rtx_insn *insn)
{
  std::vector<reference> references = find_references (insn);
  step next = { step::operation, insn, {} };
  bool is_simple = true;
  for (const reference &ref : references)
    {
      is_simple &= ref.is_simple;
      if (ref.is_hard () && fixed_regs[bank::first_regno () + ref.first])
        where.refuse ("a fixed register is accessed", insn);
      else if (ref.is_def && !ref.is_hard () && control_flow_insn_p (insn))
        where.refuse ("an instruction that ends a block sets a vector", insn);
      next.operands.push_back ({ numbers (ref), ref.count, ref.is_def,
                                 GET_MODE (*ref.place), ref.place, ~0U });
      // What is written in part is also read.
      if (ref.is_def && !ref.is_simple)
        next.operands.back ().is_def = false;
    }
  if (!is_simple)
    {
      if (add_isolated (where, insn, references))
        return;
      where.refuse ("part of a vector register is accessed", insn);
    }
  if (copy_set (insn, references))
    {
      next.kind = step::copy;
      return add_copies (where, next);
    }
  rtx pattern = PATTERN (insn);
  if (GET_CODE (pattern) == CLOBBER && references.size () == 1
      && references[0].is_def && !references[0].is_hard ())
    {
      next.kind = step::undefine;
      return where.steps.push_back (next);
    }
  // An insn that mentions no vector may still need the bank for its operands.
  if (references.empty () && GET_CODE (pattern) == ASM_INPUT)
    return;
  std::optional<demands> wanted = read_demands (insn, references);
  if (!wanted && asm_noperands (pattern) > 0)
    where.refuse ("the operands of an asm need reloading", insn);
  else if (!wanted && (!references.empty () || CALL_P (insn)))
    {
      if (add_isolated (where, insn, references))
        return;
      where.refuse ("the operands of an instruction need reloading", insn);
    }
  if (wanted)
    {
      for (rtx foreign : wanted->foreign_operands)
        where.foreign_operands.push_back (foreign);
      where.foreign_class &= wanted->foreign_class;
      where.reserve
          = std::max<int> (where.reserve, wanted->foreign_operands.size ());
      for (size_t i = 0; i < references.size (); i++)
        next.operands[i].starts = wanted->starts[i];
      next.special_output = wanted->special_output;
      next.is_early_clobber = wanted->is_early_clobber;
      next.ties = wanted->ties;
    }
  if (references.empty () && !CALL_P (insn))
    return;
  next.apart = separate_references (insn, references);
  if (GET_CODE (pattern) == SET && CONSTANT_P (SET_SRC (pattern))
      && references.size () == 1 && next.operands[0].is_def)
    next.kind = step::constant;
  if (next.special_output < 0)
    return where.steps.push_back (next);

  operand &output = next.operands[next.special_output];
  step after = { step::copy, insn, { output, output } };
  after.operands[1].lane = output.lane = numbers.add (output.count);
  after.operands[1].is_def = false;
  where.steps.push_back (next);
  add_copies (where, after);
}

// A lane counts as live only where it is needed and may have been set.
void
flow::find_live_lanes ()
{
  int size = numbers.size ();
  sbitmap *needed = sbitmap_vector_alloc (blocks.size (), size);
  sbitmap *defined = sbitmap_vector_alloc (blocks.size (), size);
  bitmap_vector_clear (needed, blocks.size ());
  bitmap_vector_clear (defined, blocks.size ());
  for (int lane = 0; lane < bank_size; lane++)
    if (bitmap_bit_p (df->exit_block_uses, bank::first_regno () + lane))
      bitmap_set_bit (needed[EXIT_BLOCK], lane);
  bitmap_set_range (defined[m_order[0]->index], 0, bank_size);

  auto_sbitmap current (size);
  auto walk_back = [&] (basic_block bb, bool drop_dead_steps)
    {
      bitmap_clear (current);
      for (edge e : bb->succs)
        bitmap_ior (current, current, needed[e->dest->index]);
      std::vector<step> &steps = blocks[bb->index].steps;
      for (auto next = steps.rbegin (); next != steps.rend (); ++next)
        if (!step_back (*next, current) && drop_dead_steps)
          {
            next->kind = step::undefine;
            next->operands.resize (1);
          }
      return bitmap_ior (needed[bb->index], needed[bb->index], current);
    };
  rtl::block_worklist backwards (DF_BACKWARD), forwards (DF_FORWARD);
  while (basic_block bb = backwards.next ())
    if (walk_back (bb, false))
      for (edge e : bb->preds)
        backwards.add (e->src);
  for (basic_block bb : m_order)
    walk_back (bb, true);

  while (basic_block bb = forwards.next ())
    {
      bitmap_copy (current, defined[bb->index]);
      for (const step &next : blocks[bb->index].steps)
        step_forward (next, current);
      for (edge e : bb->succs)
        if (sbitmap target = defined[e->dest->index];
            bitmap_ior (target, target, current))
          forwards.add (e->dest);
    }

  for (basic_block bb : m_order)
    {
      bitmap_and (current, needed[bb->index], defined[bb->index]);
      unsigned int lane;
      sbitmap_iterator iterator;
      EXECUTE_IF_SET_IN_BITMAP (current, 0, lane, iterator)
        blocks[bb->index].live_in.push_back (lane);
    }
  sbitmap_vector_free (needed);
  sbitmap_vector_free (defined);
}

// Starts from "all lanes are equal", and splits the classes of a block until
// they hold on each edge into it.
void
flow::find_values ()
{
  for (block &where : blocks)
    where.values_in.assign (where.live_in.size (), 0);
  std::vector<int> &arguments = blocks[m_order[0]->index].values_in;
  std::iota (arguments.begin (), arguments.end (), 0);

  cursor point (numbers);
  rtl::block_worklist pending (DF_FORWARD);
  while (basic_block bb = pending.next ())
    {
      point.start (blocks[bb->index]);
      for (const step &next : blocks[bb->index].steps)
        point.advance (next);
      for (edge e : bb->succs)
        {
          block &target = blocks[e->dest->index];
          std::map<std::pair<int, int>, int> classes;
          for (size_t i = 0; i < target.live_in.size (); i++)
            {
              int lane = target.live_in[i];
              int value = point.value (lane) < 0 ? ~lane : point.value (lane);
              int refined = classes
                                .try_emplace ({ target.values_in[i], value },
                                              classes.size ())
                                .first->second;
              if (std::exchange (target.values_in[i], refined) != refined)
                pending.add (e->dest);
            }
        }
    }
}

// Fills in REGIONS, and refuses those that span a complex edge.
void
flow::find_regions ()
{
  // A dead copy must go together with the definition that it reads.
  auto_bitmap dead_reads;
  for (basic_block bb : m_order)
    for (const step &next : blocks[bb->index].steps)
      if (rtx set
          = next.kind == step::undefine ? single_set (next.insn) : nullptr;
          set && rtl::is_pseudo (rtl::strip_subreg (SET_SRC (set))))
        bitmap_set_bit (dead_reads, REGNO (rtl::strip_subreg (SET_SRC (set))));

  disjoint_sets sets (blocks.size ());
  for (basic_block bb : m_order)
    {
      block &where = blocks[bb->index];
      if ((where.live_in.empty () || is_hard (where.live_in.back ()))
          && !bitmap_intersect_p (dead_reads, df_get_live_in (bb)))
        continue;
      for (edge e : bb->preds)
        {
          sets.join (e->src->index, bb->index);
          if (e->flags & EDGE_COMPLEX)
            where.refuse ("a vector is live across an EH or abnormal edge",
                          BB_END (e->src));
        }
    }
  std::vector<int> region_of (blocks.size (), -1);
  for (basic_block bb : m_order)
    {
      int &region = region_of[sets.find (bb->index)];
      if (region < 0)
        {
          region = regions.size ();
          regions.emplace_back ();
        }
      regions[region].push_back (&blocks[bb->index]);
    }
}

bool
flow::analyze ()
{
  m_order = rtl::blocks_in_order ();
  blocks.resize (last_basic_block_for_fn (cfun));
  find_parts ();
  for (basic_block bb : m_order)
    {
      blocks[bb->index].bb = bb;
      for (rtx_insn *insn : rtl::insns_of (bb))
        add_steps (blocks[bb->index], insn);
    }
  if (m_order.empty ()
      || static_cast<int64_t> (blocks.size ()) * numbers.size ()
             > max_block_lanes)
    return false;
  find_live_lanes ();
  find_values ();
  find_regions ();
  return true;
}

} // namespace snug::lanes
