// A load that writes part of a register waits for the rest of it.  Where that
// rest is dead, a load that writes all of it does not:
//
//   ic   %r1,0(%r2)         =>      llc    %r1,0(%r2)
//   vleh %v16,0(%r2),0      =>      vlreph %v16,0(%r2)
//
// The halves of a general register are separate, so the upper one stays.

#include "plugin/target/s390-passes.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/live-bits.h"
#include "plugin/rtl/transaction.h"

namespace snug::target
{
namespace
{

// If INSN is a load that merges, a pattern that does not.  Otherwise null.
rtx
whole_load (rtx_insn *insn)
{
  std::optional<rtl::register_load> load
      = rtl::as_register_load (PATTERN (insn));
  scalar_mode mode;
  if (!load || !is_a<scalar_mode> (GET_MODE (load->reg), &mode)
      || RTX_FRAME_RELATED_P (insn))
    return nullptr;
  unsigned int regno = REGNO (load->reg), size = GET_MODE_SIZE (mode);
  // A plain load of a halfword is LH, which extends it.
  bool is_insert = GET_CODE (PATTERN (insn)) == PARALLEL;
  if (GENERAL_REGNO_P (regno)
      && (mode == QImode || (mode == HImode && is_insert)))
    return gen_rtx_SET (gen_rtx_REG (SImode, regno),
                        gen_rtx_ZERO_EXTEND (SImode, load->mem));
  // The first sixteen have loads of their own for words and doublewords.
  machine_mode vector;
  if (TARGET_VX && VECTOR_REGNO_P (regno)
      && size <= (FP_REGNO_P (regno) ? 2 : 8)
      && mode_for_vector (mode, 16 / size).exists (&vector)
      && VECTOR_MODE_P (vector))
    return gen_rtx_SET (gen_rtx_REG (vector, regno),
                        gen_rtx_VEC_DUPLICATE (vector, load->mem));
  return nullptr;
}

bool
remove_false_read (rtl::transaction &change, rtx_insn *insn, rtx whole,
                   uint64_t live)
{
  rtx part = rtl::as_register_load (PATTERN (insn))->reg;
  const char *outcome = nullptr;
  if (live & rtl::bits_of (SET_DEST (whole)) & ~rtl::bits_of (part))
    outcome = "kept: the other bits may be live";
  else if (!change.replace (insn, { { &PATTERN (insn), whole } }))
    outcome = "kept: no other load takes its operands";
  trace ("insn %d merges into %s: %s", INSN_UID (insn), reg_names[REGNO (part)],
         outcome ? outcome : "a false read, removed");
  return !outcome;
}

} // namespace

void
remove_false_reads ()
{
  // Earlier cores run in order.
  if (!TARGET_EXTIMM || s390_tune < PROCESSOR_2817_Z196)
    return;
  std::vector<std::pair<rtx_insn *, rtx>> loads;
  std::map<int, unsigned int> regnos;
  std::vector<basic_block> blocks;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    // LLC is two bytes longer.
    if (optimize_bb_for_speed_p (bb) || stressing ())
      for (rtx_insn *insn : rtl::insns_of (bb))
        if (rtx whole = whole_load (insn))
          {
            loads.emplace_back (insn, whole);
            regnos[INSN_UID (insn)] = REGNO (SET_DEST (whole));
            blocks.push_back (bb);
          }
  if (loads.empty ())
    return;
  std::map<int, uint64_t> live = rtl::live_bits_after (regnos);
  rtl::transaction change (blocks);
  int count = 0;
  for (auto [insn, whole] : loads)
    count += remove_false_read (change, insn, whole, live.at (INSN_UID (insn)));
  if (count > 0 && change.commit (change.check_in_place ()))
    report_change (nullptr, "%d loads of %s no longer wait for their register",
                   count, current_function_name ());
}

} // namespace snug::target
