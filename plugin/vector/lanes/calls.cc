#include "plugin/vector/lanes/calls.h"

#include "plugin/rtl/changes.h"
#include "plugin/vector/lanes/references.h"

namespace snug::lanes
{
namespace
{

// Such calls together run at most once for so many runs of the hottest block.
constexpr int least_ratio = 4;
// Each is two instructions, however cold.
constexpr size_t max_crossings = 32;

struct crossing
{
  rtx_insn *call;
  rtx reg;
};

std::vector<crossing>
find_crossings ()
{
  df_analyze ();
  std::vector<crossing> found;
  auto_bitmap live;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    {
      bitmap_copy (live, df_get_live_out (bb));
      df_simulate_initialize_backwards (bb, live);
      rtx_insn *insn;
      FOR_BB_INSNS_REVERSE (bb, insn)
        {
          auto add = [&] (rtx reg)
            {
              machine_mode mode = GET_MODE (reg);
              if (bank::holds (mode)
                  && preserved_by (insn, bank::member_mode (mode)) == 0)
                found.push_back ({ insn, reg });
            };
          if (CALL_P (insn))
            rtl::for_each_pseudo (live, add);
          df_simulate_one_insn_backwards (bb, insn, live);
        }
    }
  return found;
}

// IRA would store a vector once for all of its calls.
bool
are_cold (const std::vector<crossing> &crossings)
{
  std::map<unsigned int, profile_count> runs;
  for (auto [call, reg] : crossings)
    {
      profile_count &total
          = runs.try_emplace (REGNO (reg), profile_count::zero ())
                .first->second;
      total += BLOCK_FOR_INSN (call)->count;
      if (!(total.apply_scale (least_ratio, 1) <= cfun->cfg->count_max))
        return false;
    }
  return true;
}

} // namespace

bool
spill_around_calls (rtl::transaction &change)
{
  std::vector<crossing> crossings = find_crossings ();
  if (crossings.empty () || crossings.size () > max_crossings
      || optimize_function_for_size_p (cfun)
      || !(are_cold (crossings) || stressing ()))
    return false;
  std::map<unsigned int, rtx> slots;
  for (auto [call, reg] : crossings)
    {
      machine_mode mode = GET_MODE (reg);
      if (control_flow_insn_p (call) || rtl::carried_mode (reg) != mode
          || !GET_MODE_SIZE (mode).is_constant ())
        return false;
      rtx &slot = slots[REGNO (reg)];
      if (!slot)
        slot = change.new_slot (mode);
      location_t where = INSN_LOCATION (call);
      if (!change.insert_before (gen_rtx_SET (copy_rtx (slot), reg), call,
                                 where)
          || !change.insert_after (gen_rtx_SET (reg, copy_rtx (slot)), call,
                                   where))
        return false;
      trace ("  r%d is in memory during insn %d", REGNO (reg), INSN_UID (call));
    }
  return true;
}

} // namespace snug::lanes
