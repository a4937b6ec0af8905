#include "plugin/driver/measure.h"

#include "plugin/rtl/operands.h"
#include "plugin/target/description.h"
#include "sched/trials/timing.h"

#include "tree-dfa.h"
#include "varasm.h"

namespace snug::driver
{
namespace
{

using sched::trials::operation;

// After the hard registers come the result of a folded load, the spill
// slots and the local variables.  Slots that are far apart share a number.
constexpr int folded_value = FIRST_PSEUDO_REGISTER,
              first_slot = folded_value + 1;
constexpr int slots = 128, slot_bytes = 4;

constexpr int load_cycles = 4;
// Some descriptions give huge latencies to what they do not model.
constexpr int max_latency = 64;
// Instructions that move many registers take them in pairs.
constexpr int accesses_per_operation = 2;

// Pairing two accesses can lose their attributes.
bool
is_slot (const_rtx mem, rtx_insn *insn)
{
  if (MEM_EXPR (mem))
    return rtl::is_spill_slot (mem);
  poly_int64 offset;
  rtx base = strip_offset (XEXP (mem, 0), &offset);
  return VECTOR_MODE_P (GET_MODE (mem))
         && (base == stack_pointer_rtx
             || (frame_pointer_needed && base == hard_frame_pointer_rtx))
         && !prologue_epilogue_contains (insn);
}

int64_t
displacement_of (const_rtx mem)
{
  poly_int64 offset;
  strip_offset (XEXP (mem, 0), &offset);
  return offset.coeffs[0];
}

// Where MEM lies among the spill slots, or else among the local variables.
std::optional<int64_t>
frame_offset_of (const_rtx mem, rtx_insn *insn)
{
  if (is_slot (mem, insn))
    return displacement_of (mem);
  if (!MEM_EXPR (mem) || !MEM_OFFSET_KNOWN_P (mem))
    return {};
  poly_int64 offset;
  tree variable = get_addr_base_and_unit_offset (MEM_EXPR (mem), &offset);
  if (!variable || !auto_var_p (variable) || !DECL_RTL_SET_P (variable)
      || !MEM_P (DECL_RTL (variable)))
    return {};
  return displacement_of (DECL_RTL (variable))
         + (offset + MEM_OFFSET (mem)).coeffs[0];
}

void
add_slots (std::vector<int> &locations, const_rtx mem, rtx_insn *insn)
{
  if (std::optional<int64_t> start = frame_offset_of (mem, insn))
    {
      int first = is_slot (mem, insn) ? first_slot : first_slot + slots;
      int size = poly_int64 (GET_MODE_SIZE (GET_MODE (mem))).coeffs[0];
      for (int done = 0; done < size; done += slot_bytes)
        locations.push_back (first
                             + uint64_t (*start + done) / slot_bytes % slots);
    }
}

struct accesses
{
  std::vector<const_rtx> loads, stores;
};

accesses
accesses_of (rtx_insn *insn)
{
  accesses result;
  if (CALL_P (insn))
    return result;
  subrtx_iterator::array_type array;
  std::set<const_rtx> targets;
  FOR_EACH_SUBRTX (part, array, PATTERN (insn), NONCONST)
    if (const_rtx x = *part; x && GET_CODE (x) == CLOBBER)
      part.skip_subrtxes ();
    else if (x && GET_CODE (x) == SET)
      targets.insert (SET_DEST (x));
    else if (x && MEM_P (x))
      (targets.erase (x) ? result.stores : result.loads).push_back (x);
  return result;
}

bool
is_general (unsigned int regno)
{
  return TEST_HARD_REG_BIT (reg_class_contents[GENERAL_REGS], regno);
}

// Is the hard register REG a part of what was a vector or a float?
bool
is_lane (const_rtx reg)
{
  unsigned int pseudo = ORIGINAL_REGNO (reg);
  return !HARD_REGISTER_NUM_P (pseudo) && regno_reg_rtx[pseudo]
         && !SCALAR_INT_MODE_P (PSEUDO_REGNO_MODE (pseudo));
}

// Does INSN only move data, perhaps with an extension or a step of its address?
bool
only_moves (rtx_insn *insn)
{
  rtx set = PATTERN (insn);
  if (GET_CODE (set) == PARALLEL)
    set = XVECEXP (set, 0, 0);
  if (GET_CODE (set) != SET)
    return false;
  rtx from = SET_SRC (set);
  if (GET_CODE (from) == ZERO_EXTEND || GET_CODE (from) == SIGN_EXTEND)
    from = XEXP (from, 0);
  return OBJECT_P (from) || GET_CODE (from) == UNSPEC;
}

// A store of a pair has one MEM for both registers.
int
registers_stored (rtx_insn *insn)
{
  rtx set = single_set (insn);
  return set && GET_CODE (SET_SRC (set)) == UNSPEC
                 && XVECLEN (SET_SRC (set), 0) == 2
                 && GET_MODE (XVECEXP (SET_SRC (set), 0, 0))
                        == GET_MODE (XVECEXP (SET_SRC (set), 0, 1))
             ? 2
             : 1;
}

class block_reader
{
public:
  explicit block_reader (const target::description &target) : m_target (target)
  {
  }
  void add (rtx_insn *insn);

  std::vector<operation> operations;
  sched::trials::tally counts;
  int64_t bytes = 0;

private:
  void count (rtx_insn *insn, const accesses &memory);
  void count_moves (rtx_insn *insn);
  int latency_of (rtx_insn *insn) const;
  std::optional<sched::pipe> unit_for (const operation &next) const;

  const target::description &m_target;
  std::array<bool, FIRST_PSEUDO_REGISTER> m_parked{}, m_computed{};
};

void
block_reader::count (rtx_insn *insn, const accesses &memory)
{
  counts.instructions++;
  bytes += get_attr_min_length (insn);
  auto slots_in = [&] (const std::vector<const_rtx> &list)
    {
      return int (std::count_if (list.begin (), list.end (), [&] (const_rtx mem)
                                   { return is_slot (mem, insn); }));
    };
  int spills = std::max (slots_in (memory.loads),
                         slots_in (memory.stores) * registers_stored (insn));
  counts.spills += spills;
  count_moves (insn);
}

// An integer in an FP register has been spilled there, unless an FP or vector
// instruction of the block makes or reads it.
void
block_reader::count_moves (rtx_insn *insn)
{
  rtx set = single_set (insn);
  if (set && REG_P (SET_DEST (set)) && REG_P (SET_SRC (set))
      && !prologue_epilogue_contains (insn))
    {
      unsigned int to = REGNO (SET_DEST (set)), from = REGNO (SET_SRC (set));
      if (is_general (to) == is_general (from))
        counts.copies++;
      else if (SCALAR_INT_MODE_P (GET_MODE (SET_DEST (set))))
        {
          counts.spills += is_general (from)
                           || (!m_computed[from] && !is_lane (SET_SRC (set)));
          m_parked[to] = is_general (from);
          m_computed[to] = false;
          return;
        }
    }
  df_ref ref;
  FOR_EACH_INSN_USE (ref, insn)
    if (m_parked[DF_REF_REGNO (ref)])
      {
        m_parked[DF_REF_REGNO (ref)] = false;
        counts.spills--;
      }
  FOR_EACH_INSN_DEF (ref, insn)
    {
      m_parked[DF_REF_REGNO (ref)] = false;
      m_computed[DF_REF_REGNO (ref)] = !CALL_P (insn);
    }
}

int
block_reader::latency_of (rtx_insn *insn) const
{
  if (recog_memoized (insn) < 0)
    return 1;
  int latency = insn_default_latency (insn);
  if (m_target.missing_latency)
    latency += m_target.missing_latency (insn, latency);
  return std::clamp (latency, 1, max_latency);
}

std::optional<sched::pipe>
block_reader::unit_for (const operation &next) const
{
  for (int regno : next.writes)
    for (const target::register_bank &bank : m_target.banks)
      if (TEST_HARD_REG_BIT (reg_class_contents[bank.members], regno))
        return bank.floating ? sched::floating_pipe : sched::integer_pipe;
  return {};
}

void
block_reader::add (rtx_insn *insn)
{
  rtx_code code = GET_CODE (PATTERN (insn));
  if (code == USE || code == CLOBBER)
    return;
  accesses memory = accesses_of (insn);
  count (insn, memory);

  operation main, load = { sched::memory_pipe, false, false,
                           load_cycles,        {},    { folded_value } };
  main.is_call = CALL_P (insn);
  main.latency = latency_of (insn);
  bool moves = only_moves (insn), folds = !memory.loads.empty () && !moves;
  operation &loader = folds ? load : main;
  df_ref ref;
  FOR_EACH_INSN_USE (ref, insn)
    if (DF_REF_REGNO (ref) != STACK_POINTER_REGNUM)
      (DF_REF_REG_MEM_LOAD_P (ref) ? loader : main)
          .reads.push_back (DF_REF_REGNO (ref));
  // The step of an address does not wait for memory.
  FOR_EACH_INSN_DEF (ref, insn)
    if (!DF_REF_FLAGS_IS_SET (ref, DF_REF_MAY_CLOBBER | DF_REF_MUST_CLOBBER
                                       | DF_REF_PRE_POST_MODIFY))
      main.writes.push_back (DF_REF_REGNO (ref));
  int count = memory.loads.size () + memory.stores.size ();
  main.unit = count > 0 && moves ? sched::memory_pipe : unit_for (main);
  for (const_rtx mem : memory.loads)
    add_slots (loader.reads, mem, insn);
  for (const_rtx mem : memory.stores)
    add_slots (main.writes, mem, insn);

  if (folds)
    {
      main.reads.push_back (folded_value);
      main.latency = std::max (1, main.latency - m_target.folded_load_cycles);
      operations.push_back (std::move (load));
    }
  else if (moves && !memory.stores.empty ())
    main.latency = 1;
  for (; count > accesses_per_operation; count -= accesses_per_operation)
    operations.push_back ({ sched::memory_pipe, true, false, 1, {}, {} });
  operations.push_back (std::move (main));
}

basic_block
likeliest_predecessor (basic_block bb)
{
  edge best = nullptr;
  for (edge e : bb->preds)
    if (!best || e->count () > best->count ())
      best = e;
  return best->src;
}

void
add_times (sched::trials::tally &total, const sched::trials::tally &part,
           int64_t times)
{
  total.instructions += part.instructions * times;
  total.spills += part.spills * times;
  total.copies += part.copies * times;
}

} // namespace

sched::trials::measurement
measure (profile_count hottest)
{
  target::description target = target::describe ();
  // Later passes may raise a block's count.
  auto weight_of = [&] (basic_block bb)
    { return rtl::weight_of (bb->count, hottest, 1 << 20, 2); };
  sched::trials::measurement result;
  result.is_for_size = optimize_function_for_size_p (cfun) != OPTIMIZE_SIZE_NO;
  result.calls = weight_of (ENTRY_BLOCK_PTR_FOR_FN (cfun));
  result.frame_bytes = constant_lower_bound (get_frame_size ());

  std::vector<basic_block> order = rtl::blocks_in_order ();
  std::vector<int> place (last_basic_block_for_fn (cfun), -1);
  for (size_t b = 0; b < order.size (); b++)
    place[order[b]->index] = b;
  std::vector<sched::trials::timed_block> blocks;
  for (basic_block bb : order)
    {
      block_reader reader (target);
      for (rtx_insn *insn : rtl::insns_of (bb))
        reader.add (insn);
      add_times (result.written, reader.counts, 1);
      add_times (result.executed, reader.counts, weight_of (bb));
      result.code_bytes += reader.bytes;
      blocks.push_back ({ std::move (reader.operations),
                          place[likeliest_predecessor (bb)->index] });
    }
  std::vector<int64_t> ticks = sched::trials::time_blocks (
      blocks, target.usual_core.value_or (target.core), first_slot + 2 * slots);
  for (size_t b = 0; b < order.size (); b++)
    result.ticks += ticks[b] * weight_of (order[b]);
  return result;
}

} // namespace snug::driver
