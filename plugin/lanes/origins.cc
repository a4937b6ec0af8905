// The origins of a lane are the operations and constants whose value it can
// hold, through any number of copies.  Moving copies about must not change the
// origins of anything that an operation reads.

#include "plugin/lanes/origins.h"

#include "plugin/lanes/references.h"
#include "plugin/pass.h"

namespace snug::lanes
{
namespace
{

enum class source
{
  undefined,
  entry,
  constant,
  insn
};

// A kind of source, which one of that kind, and which of its lanes.
using origin = std::tuple<source, int, int>;
using origins = std::set<origin>;
// For the UID of each operation, the origins of all that it reads.
using reads = std::map<int, std::vector<origins>>;

constexpr origin undefined = { source::undefined, 0, 0 };
// Sets take far more room than the allocator's bits.
constexpr int64_t max_sets = max_block_lanes / 8;

class tracer
{
public:
  // Returns nothing if the function is past the size limit.
  std::optional<reads> run ();

private:
  using state = std::vector<origins>;

  int number_of (rtx constant);
  void pass_insn (rtx_insn *insn, state &lanes);
  void note_other_registers (basic_block bb);

  lane_numbers m_numbers;
  std::vector<rtx> m_constants;
  reads m_reads;
};

int
tracer::number_of (rtx constant)
{
  auto found = std::find_if (m_constants.begin (), m_constants.end (),
                             [&] (rtx x) { return rtx_equal_p (x, constant); });
  if (found == m_constants.end ())
    found = m_constants.insert (found, constant);
  return found - m_constants.begin ();
}

void
tracer::pass_insn (rtx_insn *insn, state &lanes)
{
  std::vector<reference> references = find_references (insn);
  std::vector<origins> inputs;
  for (const reference &ref : references)
    for (int i = 0; i < ref.count && (!ref.is_def || !ref.is_simple); i++)
      inputs.push_back (lanes[m_numbers (ref) + i]);

  rtx pattern = PATTERN (insn);
  bool is_copy = copy_set (insn, references);
  bool is_clobber = GET_CODE (pattern) == CLOBBER;
  bool is_constant = GET_CODE (pattern) == SET && inputs.empty ()
                     && !references.empty () && CONSTANT_P (SET_SRC (pattern));
  int written = 0;
  for (const reference &ref : references)
    for (int i = 0; i < ref.count && ref.is_def; i++, written++)
      {
        origins &lane = lanes[m_numbers (ref) + i];
        if (is_copy)
          lane = inputs[i];
        else if (is_clobber)
          lane = { undefined };
        else if (is_constant)
          lane = { { source::constant, number_of (SET_SRC (pattern)), i } };
        else
          lane = { { source::insn, INSN_UID (insn), written } };
      }
  if (!is_copy && !is_clobber && !is_constant && !references.empty ())
    m_reads[INSN_UID (insn)] = inputs;
}

// Operations move only within their block, so for registers outside the bank
// it is enough to know the last writer there.
void
tracer::note_other_registers (basic_block bb)
{
  std::map<unsigned int, int> writers;
  rtx_insn *insn;
  df_ref ref;
  FOR_BB_INSNS (bb, insn)
    if (NONDEBUG_INSN_P (insn))
      {
        if (auto found = m_reads.find (INSN_UID (insn));
            found != m_reads.end ())
          {
            origins &others = found->second.emplace_back ();
            FOR_EACH_INSN_USE (ref, insn)
              if (find_references (&regno_reg_rtx[DF_REF_REGNO (ref)]).empty ())
                others.emplace (source::insn, writers[DF_REF_REGNO (ref)],
                                DF_REF_REGNO (ref));
          }
        FOR_EACH_INSN_DEF (ref, insn)
          writers[DF_REF_REGNO (ref)] = INSN_UID (insn);
      }
}

std::optional<reads>
tracer::run ()
{
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn))
      for (const reference &ref : find_references (insn))
        m_numbers (ref);
  int blocks = last_basic_block_for_fn (cfun);
  if (static_cast<int64_t> (blocks) * m_numbers.size () > max_sets)
    return {};

  std::vector<basic_block> order = blocks_in_order ();
  std::vector<state> entry (blocks, state (m_numbers.size ()));
  for (int lane = 0; lane < m_numbers.size (); lane++)
    entry[order[0]->index][lane]
        = { lane < bank_size ? origin (source::entry, 0, lane) : undefined };
  rtx_insn *insn;
  for (bool changed = true; std::exchange (changed, false);)
    for (basic_block bb : order)
      {
        state lanes = entry[bb->index];
        FOR_BB_INSNS (bb, insn)
          if (NONDEBUG_INSN_P (insn))
            pass_insn (insn, lanes);
        for (edge e : bb->succs)
          for (size_t lane = 0; lane < lanes.size (); lane++)
            for (const origin &one : lanes[lane])
              changed |= entry[e->dest->index][lane].insert (one).second;
      }
  for (basic_block bb : order)
    note_other_registers (bb);
  return std::exchange (m_reads, {});
}

// Where a lane was undefined, it may now hold anything.
bool
still_hold (origins before, const origins &after)
{
  if (!before.erase (undefined))
    return before == after;
  return std::includes (after.begin (), after.end (), before.begin (),
                        before.end ());
}

} // namespace

bool
checked (const std::function<bool ()> &rearrange)
{
  if (!get_options ().verify)
    return rearrange ();
  tracer function;
  std::optional<reads> before = function.run ();
  if (!rearrange ())
    return false;
  std::optional<reads> after = before ? function.run () : std::nullopt;
  if (!before || !after)
    {
      trace ("  not verified: the function is past the size limit");
      return true;
    }
  for (const auto &[uid, was] : *before)
    if (const std::vector<origins> &is = (*after)[uid]; !std::equal (
            was.begin (), was.end (), is.begin (), is.end (), still_hold))
      check_failed (("insn " + std::to_string (uid)
                     + " would read another value after insns have moved")
                        .c_str ());
  return true;
}

} // namespace snug::lanes
