// Hands a value straight from a store into the frame to a load of another kind,
// as of a float that came as part of an integer.  GCC's DSE, which runs next,
// does so only within one bank.  It then deletes the store.

#include "plugin/rtl/transaction.h"

#include "plugin/rtl/changes.h"
#include "plugin/scalar/joins/steps.h"
#include "plugin/scalar/joins/webs.h"

namespace snug::joins
{
namespace
{

// Each load is compared with each store.
constexpr size_t max_accesses = 128;
// The instructions for which a value may have to stay in a register.
constexpr int max_distance = 48;

struct frame_access
{
  rtx_insn *insn;
  rtx *place;
  rtl::frame_bytes bytes;
  machine_mode mode;
  // For a load, the store of its block that it gets all its bytes from.
  const frame_access *source = nullptr;
};

// All accesses to the frame, if its address goes nowhere else.
class frame_accesses
{
public:
  bool collect ();

  std::deque<frame_access> loads, stores;

private:
  bool note (rtx_insn *insn);
  const frame_access *source_of (const frame_access &load) const;
};

bool
frame_accesses::note (rtx_insn *insn)
{
  rtx pattern = PATTERN (insn);
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (part, array, &PATTERN (insn), NONCONST)
    if (rtx x = **part; x == frame_pointer_rtx)
      return false;
    else if (auto bytes = x ? rtl::bytes_in_frame (x) : std::nullopt)
      {
        bool is_store
            = GET_CODE (pattern) == SET && *part == &SET_DEST (pattern);
        (is_store ? stores : loads)
            .push_back ({ insn, *part, *bytes, GET_MODE (x) });
        part.skip_subrtxes ();
      }
  return loads.size () + stores.size () <= max_accesses;
}

const frame_access *
frame_accesses::source_of (const frame_access &load) const
{
  int distance = 0;
  for (rtx_insn *insn = PREV_INSN (load.insn); !NOTE_INSN_BASIC_BLOCK_P (insn);
       insn = PREV_INSN (insn))
    {
      if (!NONDEBUG_INSN_P (insn))
        continue;
      auto store = std::find_if (stores.begin (), stores.end (),
                                 [&] (const frame_access &next)
                                   { return next.insn == insn; });
      rtl::effects hidden = rtl::effects_of (insn);
      if (++distance > max_distance || rtl::is_barrier (insn)
          || hidden.orders_memory || hidden.replaces_frame
          || volatile_refs_p (PATTERN (insn))
          || (store == stores.end () && rtl::writes_memory (insn)))
        return nullptr;
      if (store != stores.end () && store->bytes.overlaps (load.bytes))
        return store->bytes.covers (load.bytes) ? &*store : nullptr;
    }
  return nullptr;
}

bool
frame_accesses::collect ()
{
  if (rtl::has_insn ([&] (rtx_insn *insn) { return !note (insn); }))
    return false;
  for (frame_access &load : loads)
    load.source = source_of (load);
  return true;
}

// Do the bytes of MODE mean the same in a register as in memory?
bool
is_plain (machine_mode mode)
{
  return VECTOR_MODE_P (mode)
             ? is_plain_vector (mode)
             : (SCALAR_INT_MODE_P (mode) || SCALAR_FLOAT_MODE_P (mode))
                   && known_le (GET_MODE_SIZE (mode), UNITS_PER_WORD)
                   && known_eq (GET_MODE_PRECISION (mode),
                                GET_MODE_BITSIZE (mode));
}

bool
is_left_to_dse (const frame_access &load)
{
  machine_mode from = load.source->mode, to = load.mode;
  return (SCALAR_INT_MODE_P (from) && SCALAR_INT_MODE_P (to))
         || (load.bytes.size == load.source->bytes.size
             && targetm.modes_tieable_p (from, to)
             && (from == to || VECTOR_MODE_P (from) || VECTOR_MODE_P (to)));
}

// The part of the register WHOLE that LOAD reads, or null.
rtx
part_for (const frame_access &load, rtx whole)
{
  const rtl::frame_bytes &part = load.bytes, &all = load.source->bytes;
  if (part.size == all.size)
    return lowpart_subreg (load.mode, whole, GET_MODE (whole));
  scalar_mode element;
  machine_mode vector;
  int start = part.start - all.start;
  if (!is_a<scalar_mode> (load.mode, &element) || start % part.size
      || all.size % part.size
      || !mode_for_vector (element, all.size / part.size).exists (&vector)
      || !is_plain_vector (vector))
    return nullptr;
  rtx elements = lowpart_subreg (vector, whole, GET_MODE (whole));
  rtvec index = gen_rtvec (1, GEN_INT (start / part.size));
  return elements ? gen_rtx_VEC_SELECT (element, elements,
                                        gen_rtx_PARALLEL (VOIDmode, index))
                  : nullptr;
}

bool
forward (rtl::transaction &change, const frame_access &load)
{
  rtx_insn *store = load.source->insn;
  rtx stored = SET_SRC (PATTERN (store));
  if (!rtl::is_pseudo (rtl::strip_subreg (stored))
      || paradoxical_subreg_p (stored) || !is_plain (load.source->mode)
      || !is_plain (load.mode) || rtl::fills_word (load.mode)
      || (flag_float_store && FLOAT_MODE_P (load.source->mode))
      || rtl::is_asm (load.insn) || rtl::writes_memory (load.insn)
      || volatile_refs_p (PATTERN (load.insn)))
    return false;
  rtx whole = gen_reg_rtx (GET_MODE (stored)), part = part_for (load, whole);
  rtx result = gen_reg_rtx (load.mode);
  return part
         && change.insert_before (gen_rtx_SET (whole, copy_rtx (stored)), store,
                                  INSN_LOCATION (store))
         && change.insert_before (gen_rtx_SET (result, part), load.insn,
                                  INSN_LOCATION (load.insn))
         && change.replace (load.insn, { { load.place, result } });
}

// Forwards STORE to its loads, if it is then of no more use.
bool
bypass (const frame_access &store, const std::deque<frame_access> &loads)
{
  std::vector<const frame_access *> wanted;
  for (const frame_access &load : loads)
    if (load.source == &store && !is_left_to_dse (load))
      wanted.push_back (&load);
    else if (!load.source && load.bytes.overlaps (store.bytes) && !stressing ())
      return false;
  if (wanted.empty ())
    return false;
  rtl::transaction change ({ BLOCK_FOR_INSN (store.insn) });
  for (const frame_access *load : wanted)
    if (!forward (change, *load))
      return report_missed (load->insn,
                            "no instruction can stand for the load"),
             false;
  return change.commit ();
}

} // namespace

void
bypass_frame ()
{
  frame_accesses frame;
  if (BYTES_BIG_ENDIAN || !flag_dse || known_eq (get_frame_size (), 0)
      || !frame.collect ())
    return;
  auto is_ours = [] (const frame_access &load)
    { return load.source && !is_left_to_dse (load); };
  if (std::none_of (frame.loads.begin (), frame.loads.end (), is_ours))
    return;
  df_analyze ();
  for (const frame_access &store : frame.stores)
    if (bypass (store, frame.loads))
      report_change (store.insn, "a value does not go through the frame");
}

} // namespace snug::joins
