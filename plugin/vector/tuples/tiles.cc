// IRA colours one pseudo at a time.  When nearly all registers are in use, it
// breaks the chains of multiply-adds that overwrite their accumulators, and
// spills although the code fits.  It also gives up on a vector that changes its
// size in place.  This pass gives such regions to the lane allocator, once the
// order of their instructions is settled.

#include "plugin/vector/lanes/allocate.h"

#include "plugin/rtl/changes.h"
#include "plugin/vector/lanes/calls.h"
#include "plugin/vector/tuples/tuples.h"

namespace snug::tuples
{
namespace
{

// Does BB set a vector pseudo?
bool
has_vectors (basic_block bb)
{
  rtl::insn_list insns = rtl::insns_of (bb);
  return std::any_of (insns.begin (), insns.end (), lanes::sets_vector_pseudo);
}

// Is NEXT a copy between pseudos of two sizes, or does it overwrite a smaller
// input, as xtn2 does and SVE instructions on Advanced SIMD vectors do?
bool
resizes (const lanes::step &next)
{
  auto bytes = [&] (int index)
    {
      rtx reg = rtl::strip_subreg (*next.operands[index].place);
      return lanes::lane_bytes (GET_MODE (reg));
    };
  if (next.kind == lanes::step::copy)
    return VECTOR_MODE_P (next.operands[0].mode) && bytes (0) != bytes (1);
  return !next.ties.empty ()
         && bytes (next.ties[0].input) < bytes (next.special_output);
}

// Does IRA tend to add moves or spills to the region BLOCKS?
bool
is_hard_for_ira (const std::vector<lanes::block *> &blocks, int pressure)
{
  constexpr int high_pressure = 20;
  profile_count entry = ENTRY_BLOCK_PTR_FOR_FN (cfun)->count;
  auto resizes_in_loop = [&] (const lanes::block *where)
    {
      return (where->bb->count > entry || stressing ())
             && std::any_of (where->steps.begin (), where->steps.end (),
                             resizes);
    };
  return pressure >= high_pressure
         || std::any_of (blocks.begin (), blocks.end (), resizes_in_loop);
}

// To pair two loads is to make one of them early, which takes a register.
bool
has_no_room_for_pairs (const std::vector<lanes::block *> &, int pressure)
{
  // One pair from each factor of a product.
  constexpr int room = 2;
  return pressure + room > lanes::bank_size;
}

// Returns whether it has allocated a region.  If it SPILLS around calls, it
// takes all or none, as IRA would keep those spills beside its own.
bool
allocate (const lanes::region_filter &filter, bool spills,
          lanes::refusals &refused)
{
  rtl::transaction change;
  if (spills && !lanes::spill_around_calls (change))
    return false;
  // On such code IRA is often close to the best, so the margin is thin.
  constexpr int insns_per_move = 256;
  std::optional<lanes::tally> result = lanes::allocate_instead_of_ira (
      change, has_vectors, filter, insns_per_move, refused);
  if (!result || (spills && !refused.is_empty ()) || !change.commit ())
    return false;
  result->report ("vectors");
  return true;
}

// Returns the regions that it has had to decline.
lanes::refusals
allocate_regions (const lanes::region_filter &filter)
{
  if (!get_options ().tuple_registers
      || !rtl::has_insn (lanes::sets_vector_pseudo)
      || lanes::function_obstacle ())
    return {};
  lanes::refusals refused, still;
  allocate (filter, false, refused);
  return refused.has (lanes::live_across_call) && allocate (filter, true, still)
             ? still
             : refused;
}

} // namespace

void
allocate_tiles ()
{
  allocate_regions (is_hard_for_ira).report ("vectors");
}

void
allocate_full_tiles ()
{
  allocate_regions (has_no_room_for_pairs);
}

} // namespace snug::tuples
