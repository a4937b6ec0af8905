#include "plugin/scalar/liveness/region-builder.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/constraints.h"

namespace snug::liveness
{
namespace
{

constexpr int max_latency = 1000;

// In a smaller block, most spills are of values from other blocks.
constexpr int min_nodes_to_split = 64;

// Spilling a variable that is hot elsewhere costs a small block no more than
// this many instructions: any order of it is unlikely to decide the matter.
constexpr int small_block_outside_references = 8;
constexpr int max_outside_references = 64;

// A constant needs no store, and its reloads no memory.
constexpr int constant_discount = 4;

// A large block borrows the register of a variable that costs more than this
// many instructions elsewhere.  If IRA spills that one all the same, the store
// and the load are wasted, which only so large a block can risk.
constexpr int min_outside_references_to_borrow = 4;
constexpr int min_nodes_to_borrow = 256;
// In thousands of tiny blocks, the new code would slow the compiler.
constexpr int min_nodes_to_borrow_in_stress = 8;

bool
is_marker (rtx_insn *insn)
{
  return GET_CODE (PATTERN (insn)) == USE
         || GET_CODE (PATTERN (insn)) == CLOBBER;
}

// haifa chains both of these to PREVIOUS and moves their other dependences onto
// it, so the edges are right only while they stay together.
bool
must_follow (rtx_insn *previous, rtx_insn *insn)
{
  return SCHED_GROUP_P (insn)
         || (GET_CODE (PATTERN (previous)) == CLOBBER
             && set_of (XEXP (PATTERN (previous), 0), insn));
}

bool
is_hard_register (rtx x)
{
  return REG_P (x) && HARD_REGISTER_P (x) && !fixed_regs[REGNO (x)];
}

sched::node::kind_type
kind_of (rtx_insn *insn)
{
  if (CALL_P (insn))
    return sched::node::call;
  rtx set = single_set (insn);
  if (!set)
    return sched::node::plain;
  rtx from = SET_SRC (set), to = SET_DEST (set);
  if (MEM_P (to))
    return sched::node::store;
  if (is_hard_register (to))
    return sched::node::to_hard_register;
  if (is_hard_register (from))
    return sched::node::from_hard_register;
  if (MEM_P (from) || (UNARY_P (from) && MEM_P (XEXP (from, 0))))
    return sched::node::load;
  return REG_P (to) && REG_P (from) ? sched::node::copy : sched::node::plain;
}

class builder
{
public:
  builder (basic_block bb, register_model &registers)
      : m_bb (bb), m_registers (registers)
  {
  }
  void add_nodes (const target::description &target);
  void add_edges (const target::description &target,
                  const std::vector<int> &input_rank);
  block_region finish ();

private:
  struct tracked
  {
    int variable;
    // The value that the register holds now, or -1 before the first.
    int value = -1;
    int references = 0;
  };

  void group_insns ();
  tracked *track (unsigned regno);
  int add_value (tracked &reg);
  void add_operands (int n, rtx_insn *insn);
  void add_node (int n);
  void add_edge (int from, int to, int latency, bool data);
  void add_dependences (int n);
  void note_overwritten_operands (int n);
  void pin_scarce_hard_registers ();
  bool is_worth_borrowing (const sched::variable &item, unsigned regno) const;
  void finish_variables (const target::description &);
  void limit_borrowing ();

  basic_block m_bb;
  register_model &m_registers;
  block_region m_result;
  sched::region &m_graph = m_result.graph;
  // Both are only looked up, never walked.
  std::unordered_map<int, int> m_node_of_uid;
  std::unordered_map<unsigned, tracked> m_tracked;

  std::vector<int> m_def_of_value;
  std::vector<int> m_missing_latency;
  // For each node, those whose results it overwrites.
  std::vector<std::vector<int>> m_earlier_writers;
  // For each node, where it last stood in a list of predecessors.
  std::vector<size_t> m_edge_slot;
};

void
builder::group_insns ()
{
  std::vector<insn_list> &members = m_result.members;
  rtx_insn *insn;
  FOR_BB_INSNS (m_bb, insn)
    if (NONDEBUG_INSN_P (insn))
      {
        if (members.empty () || !must_follow (members.back ().back (), insn))
          members.emplace_back ();
        members.back ().push_back (insn);
        m_node_of_uid[INSN_UID (insn)] = members.size () - 1;
      }
  m_graph.nodes.resize (members.size ());
  m_edge_slot.resize (members.size ());
  m_earlier_writers.resize (members.size ());
}

builder::tracked *
builder::track (unsigned regno)
{
  register_model::footprint taken = m_registers.footprint_of (regno);
  if (taken.width == 0)
    return nullptr;
  auto [entry, is_new] = m_tracked.try_emplace (
      regno, tracked{ static_cast<int> (m_graph.variables.size ()) });
  if (is_new)
    {
      m_graph.variables.push_back ({ taken.bank, taken.width });
      m_result.regnos.push_back (regno);
    }
  return &entry->second;
}

int
builder::add_value (tracked &reg)
{
  m_graph.values.emplace_back ().variable = reg.variable;
  m_def_of_value.push_back (-1);
  return reg.value = m_graph.values.size () - 1;
}

void
builder::add_operands (int n, rtx_insn *insn)
{
  sched::node &item = m_graph.nodes[n];
  auto read = [&] (tracked &reg)
    {
      int v = reg.value >= 0 ? reg.value : add_value (reg);
      if (m_def_of_value[v] == n
          || std::count (item.uses.begin (), item.uses.end (), v))
        return;
      item.uses.push_back (v);
    };
  df_ref ref;
  FOR_EACH_INSN_USE (ref, insn)
    if (tracked *reg = track (DF_REF_REGNO (ref)))
      {
        reg->references++;
        read (*reg);
      }
  FOR_EACH_INSN_DEF (ref, insn)
    {
      // Nothing reads a clobbered hard register, and haifa lets such clobbers
      // pass each other.
      bool clobbers_hard = HARD_REGISTER_NUM_P (DF_REF_REGNO (ref))
                           && DF_REF_FLAGS_IS_SET (ref, DF_REF_MUST_CLOBBER);
      tracked *reg = is_real_def (ref) && !clobbers_hard
                         ? track (DF_REF_REGNO (ref))
                         : nullptr;
      if (!reg)
        continue;
      reg->references++;
      if (reg->value >= 0 && m_def_of_value[reg->value] == n)
        continue;
      if (is_partial_def (ref) && reg->value >= 0)
        read (*reg);
      // haifa lets two clobbers of a pseudo swap, but the later one starts a
      // value.
      if (reg->value >= 0 && m_def_of_value[reg->value] >= 0)
        m_earlier_writers[n].push_back (m_def_of_value[reg->value]);
      item.defs.push_back (add_value (*reg));
      m_def_of_value.back () = n;
    }
}

void
builder::add_edge (int from, int to, int latency, bool data)
{
  std::vector<sched::edge> &preds = m_graph.nodes[to].preds;
  size_t &slot = m_edge_slot[from];
  if (slot >= preds.size () || preds[slot].node != from)
    {
      slot = preds.size ();
      preds.push_back ({ from, 0, false });
    }
  preds[slot].latency
      = std::max (preds[slot].latency, std::min (latency, max_latency));
  preds[slot].data |= data;
}

void
builder::add_dependences (int n)
{
  for (int v : m_graph.nodes[n].uses)
    if (m_def_of_value[v] >= 0)
      add_edge (m_def_of_value[v], n, 0, true);
  for (int writer : m_earlier_writers[n])
    add_edge (writer, n, 0, false);
  sd_iterator_def iterator;
  dep_t dep;
  for (rtx_insn *insn : m_result.members[n])
    FOR_EACH_DEP (insn, SD_LIST_BACK, iterator, dep)
      {
        auto producer = m_node_of_uid.find (INSN_UID (DEP_PRO (dep)));
        if (producer == m_node_of_uid.end () || producer->second == n)
          continue;
        // A load that merely might read an earlier store seldom waits for it.
        bool data
            = DEP_TYPE (dep) == REG_DEP_TRUE
              && m_graph.nodes[producer->second].kind != sched::node::store;
        add_edge (producer->second, n,
                  data ? dep_cost (dep) + m_missing_latency[producer->second]
                       : 0,
                  data);
      }
  // haifa lists them in an order that debug instructions can disturb.
  std::vector<sched::edge> &preds = m_graph.nodes[n].preds;
  std::sort (preds.begin (), preds.end (),
             [] (const sched::edge &a, const sched::edge &b)
               { return a.node < b.node; });
}

void
builder::note_overwritten_operands (int n)
{
  if (m_result.members[n].size () > 1)
    return;
  std::vector<unsigned> regnos
      = rtl::overwritten_registers (m_result.members[n][0]);
  sched::node &item = m_graph.nodes[n];
  for (int v : item.uses)
    if (std::count (regnos.begin (), regnos.end (),
                    m_result.regnos[m_graph.values[v].variable]))
      item.overwrites.push_back (v);
}

void
builder::add_node (int n)
{
  sched::node &item = m_graph.nodes[n];
  item.id = INSN_UID (m_result.members[n].front ());

  item.size = item.latency = 0;
  for (rtx_insn *insn : m_result.members[n])
    {
      add_operands (n, insn);
      if (is_marker (insn))
        continue;
      item.size = std::min (item.size + 1, max_latency);

      if (item.kind != sched::node::call)
        item.kind = kind_of (insn);
    }
  if (item.kind == sched::node::load || item.kind == sched::node::store)
    item.unit = sched::memory_pipe;
  else if (!item.defs.empty ()
           && m_graph
                  .banks[m_graph
                             .variables[m_graph.values[item.defs[0]].variable]
                             .bank]
                  .floating)
    item.unit = sched::floating_pipe;
}

// LRA fails if an instruction needs one particular register while that register
// is live.  So nothing may move into, or within, the life of such a register.
// An asm may need any.  Nothing passes a call, which may change the rounding
// mode.
void
builder::pin_scarce_hard_registers ()
{
  int count = m_graph.size ();
  std::vector<int> pinned_until (count, -1);
  bool has_asm = false;
  for (int n = 0; n < count; n++)
    {
      has_asm |= rtl::is_asm (m_result.members[n].back ());
      if (!calls_are_scheduling_barriers
          && m_graph.nodes[n].kind == sched::node::call)
        pinned_until[n] = n;
    }
  auto pin = [&] (int v, int last)
    {
      unsigned regno = m_result.regnos[m_graph.values[v].variable];
      int first = std::max (m_def_of_value[v], 0);
      if (HARD_REGISTER_NUM_P (regno)
          && (has_asm
              || targetm.class_likely_spilled_p (REGNO_REG_CLASS (regno))))
        pinned_until[first] = std::max (pinned_until[first], last);
    };
  for (int n = 0; n < count; n++)
    for (const std::vector<int> *operands :
         { &m_graph.nodes[n].defs, &m_graph.nodes[n].uses })
      for (int v : *operands)
        pin (v, m_graph.values[v].live_out ? count - 1 : n);

  for (int n = 0, until = -1, barrier = -1; n < count; n++)
    {
      until = std::max (until, pinned_until[n]);
      std::vector<sched::edge> &preds = m_graph.nodes[n].preds;
      for (size_t slot = 0; slot < preds.size (); slot++)
        m_edge_slot[preds[slot].node] = slot;
      if (barrier >= 0)
        add_edge (barrier, n, 0, false);
      if (n > until)
        continue;
      for (int earlier = barrier + 1; earlier < n; earlier++)
        add_edge (earlier, n, 0, false);
      barrier = n;
    }
}

// Around a loop, IRA frees registers by itself, and only once.
bool
builder::is_worth_borrowing (const sched::variable &item, unsigned regno) const
{
  if (stressing ())
    return m_graph.size () >= min_nodes_to_borrow_in_stress
           && (regno + get_options ().stress) % 2;
  return !m_graph.loops && m_graph.size () >= min_nodes_to_borrow
         && item.outside_cost
                > min_outside_references_to_borrow * sched::cost_unit;
}

void
builder::finish_variables (const target::description &target)
{
  unsigned regno;
  bitmap_iterator iterator;
  EXECUTE_IF_SET_IN_BITMAP (df_get_live_out (m_bb), 0, regno, iterator)
    if (tracked *reg = track (regno))
      {
        int v = reg->value >= 0 ? reg->value : add_value (*reg);
        m_graph.values[v].live_out = true;
      }

  int most = m_graph.size () < min_nodes_to_split
                 ? small_block_outside_references
                 : max_outside_references;
  for (size_t v = 0; v < m_graph.variables.size (); v++)
    {
      sched::variable &item = m_graph.variables[v];
      regno = m_result.regnos[v];
      if (HARD_REGISTER_NUM_P (regno))
        {
          item.kind = sched::variable::fixed;
          continue;
        }
      long outside
          = m_registers.reference_weight (regno)
            - long{ m_tracked.at (regno).references } * m_graph.frequency;
      if (outside > 0)
        item.outside_cost
            = item.width
              * std::clamp<long> (
                  outside * sched::cost_unit / m_graph.frequency,
                  sched::cost_unit / 2, long{ most } * sched::cost_unit);
      if (m_registers.is_constant (regno))
        {
          item.kind = sched::variable::constant;
          item.outside_cost /= constant_discount;
        }
      else if (item.width == 1 && regno_reg_rtx[regno] != pic_offset_table_rtx)
        item.borrowable = is_worth_borrowing (item, regno);
      if (item.kind == sched::variable::ordinary
          && !is_a<fixed_size_mode> (PSEUDO_REGNO_MODE (regno)))
        item.outside_cost += m_tracked.at (regno).references
                             * target.scalable_slot_insns * sched::cost_unit;
    }
}

// No more variables than a bank has registers can hold one elsewhere.  The
// cheaper ones are in memory anyway, and have nothing to lend.
void
builder::limit_borrowing ()
{
  std::vector<sched::variable *> lenders;
  for (sched::variable &item : m_graph.variables)
    if (item.borrowable)
      lenders.push_back (&item);
  std::stable_sort (lenders.begin (), lenders.end (),
                    [] (const sched::variable *a, const sched::variable *b)
                      { return a->outside_cost > b->outside_cost; });
  sched::pressure count{};
  for (sched::variable *item : lenders)
    item->borrowable
        = ++count[item->bank] <= m_graph.banks[item->bank].registers;
}

void
builder::add_nodes (const target::description &target)
{
  m_graph.name = std::string (targetm.strip_name_encoding (
                     IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (cfun->decl))))
                 + ":bb" + std::to_string (m_bb->index);
  std::replace (m_graph.name.begin (), m_graph.name.end (), ' ', '_');
  m_graph.frequency = frequency_of (m_bb);
  m_graph.loops = find_edge (m_bb, m_bb);
  m_graph.cpu = target.core;
  m_graph.banks = m_registers.banks_for (m_bb);
  group_insns ();
  m_graph.splits = will_split (m_graph.size (), target);
  for (int n = 0; n < m_graph.size (); n++)
    add_node (n);
  finish_variables (target);
  limit_borrowing ();
}

void
builder::add_edges (const target::description &target,
                    const std::vector<int> &input_rank)
{
  int rank = 0;
  for (int n = 0; n < m_graph.size (); n++)
    {
      sched::node &item = m_graph.nodes[n];
      // An instruction that is new since then stays with the one before it.
      if (item.id < static_cast<int> (input_rank.size ()))
        rank = input_rank[item.id];
      item.input_rank = rank;
      m_missing_latency.push_back (
          target.missing_latency && item.size > 0
              ? target.missing_latency (
                    m_result.members[n].back (),
                    insn_sched_cost (m_result.members[n].back ()))
              : 0);
      for (rtx_insn *insn : m_result.members[n])
        item.latency
            = std::clamp (insn_sched_cost (insn) + m_missing_latency[n],
                          item.latency, max_latency);
      add_dependences (n);
      note_overwritten_operands (n);
    }
  pin_scarce_hard_registers ();
}

block_region
builder::finish ()
{
  m_graph.link ();
  return std::move (m_result);
}

} // namespace

bool
will_split (int nodes, const target::description &target)
{
  return nodes >= min_nodes_to_split && target.gains_from_splits
         && get_options ().split_ranges && !cfun->calls_setjmp;
}

insn_list
block_region::insns_in (const sched::order &sequence) const
{
  insn_list result;
  for (int n : sequence)
    result.insert (result.end (), members[n].begin (), members[n].end ());
  return result;
}

block_region
build_region (basic_block bb, register_model &registers,
              const target::description &target,
              const std::vector<int> &input_rank)
{
  builder result (bb, registers);
  result.add_nodes (target);
  result.add_edges (target, input_rank);
  return result.finish ();
}

block_region
build_region_without_edges (basic_block bb, register_model &registers,
                            const target::description &target)
{
  builder result (bb, registers);
  result.add_nodes (target);
  return result.finish ();
}

} // namespace snug::liveness
