#include "plugin/scalar/ranges/rewrite.h"

#include "plugin/rtl/changes.h"
#include "plugin/rtl/transaction.h"

namespace snug::ranges
{
namespace
{

// Where the moves of a patch go: before INSN, or else at one end of BB.
struct site
{
  basic_block bb;
  rtx_insn *insn;
  bool is_at_start;
};

class rewriter
{
public:
  rewriter (const bank &general, const function_model &model,
            const solver::allocation &chosen)
      : m_bank (general), m_model (model), m_plan (chosen),
        m_pseudos (chosen.places.size ())
  {
  }
  bool run ();

private:
  const member &member_of (int place) const
  {
    return m_bank.members[m_plan.places[place].value];
  }
  bool is_memory (int place) const { return m_plan.places[place].reg == none; }
  bool is_renamed (const_rtx x) const
  {
    int value = REG_P (x) ? m_bank.value_of (REGNO (x)) : none;
    return value != none && !m_is_whole[value];
  }
  void choose_pseudos ();
  std::optional<std::vector<site>> find_sites () const;
  rtx pattern_of (const solver::move &step) const;
  bool add_moves (rtl::transaction &change, const solver::patch &next,
                  const site &where);
  bool rename (rtl::transaction &change, int at);
  rtx location_at (const_rtx location, int slot);
  void rebind (rtl::transaction &change, int block);
  bool edit (const std::vector<site> &sites);
  void assign (rtl::transaction &change) const;
  void tell_lra () const;

  const bank &m_bank;
  const function_model &m_model;
  const solver::allocation &m_plan;
  std::vector<rtx> m_pseudos;
  // For each member, whether it stays one pseudo.
  std::vector<bool> m_is_whole;
};

void
rewriter::choose_pseudos ()
{
  size_t count = m_bank.members.size ();
  std::vector<bool> is_merged (count);
  for (size_t value = 0; value < count; value++)
    if (int name = m_plan.names[value]; name != int (value))
      is_merged[name] = true;
  std::vector<std::set<int>> used (m_plan.names.size ());
  for (const std::vector<int> &places : m_plan.operands)
    for (int place : places)
      used[m_plan.places[place].value].insert (place);
  for (const solver::patch &next : m_plan.patches)
    for (const solver::move &step : next.moves)
      for (int place : { step.to, step.from })
        used[m_plan.places[place].value].insert (place);
  for (size_t value = 0; value < count; value++)
    {
      const member &held = m_bank.members[value];
      m_is_whole.push_back (used[value].size () == 1 && !is_merged[value]);
      if (m_is_whole.back ())
        m_pseudos[*used[value].begin ()] = held.reg;
      else if (held.from != source::slot)
        m_pseudos[value] = held.reg;
      for (int place : used[value])
        if (!m_pseudos[place])
          m_pseudos[place] = rtl::new_part (held.reg, is_merged[value]);
    }
}

// One for each patch.
std::optional<std::vector<site>>
rewriter::find_sites () const
{
  std::vector<site> sites;
  std::vector<edge> critical;
  for (const solver::patch &next : m_plan.patches)
    if (next.edge == none)
      sites.push_back ({ m_model.blocks[next.block],
                         next.before < m_model.code.blocks[next.block].end
                             ? m_model.insns[next.before]
                             : nullptr,
                         false });
    else if (edge e = m_model.edges[next.edge]; fits_in_destination (e))
      sites.push_back ({ e->dest, nullptr, true });
    else if (fits_in_source (e))
      sites.push_back ({ e->src, nullptr, false });
    else
      {
        sites.push_back ({ nullptr, nullptr, false });
        critical.push_back (e);
      }
  std::optional<std::vector<basic_block>> blocks = rtl::split_edges (critical);
  if (!blocks)
    return {};
  auto added = blocks->begin ();
  for (site &where : sites)
    if (!where.bb)
      where.bb = *added++;
  return sites;
}

rtx
rewriter::pattern_of (const solver::move &step) const
{
  rtx to = m_pseudos[step.to], from = m_pseudos[step.from];
  if (step.remats == none)
    {
      const member &held = member_of (step.from);
      return gen_rtx_SET (to,
                          is_memory (step.from) && held.from == source::constant
                              ? copy_rtx (SET_SRC (PATTERN (held.definition)))
                              : from);
    }
  rtx pattern = copy_insn (PATTERN (m_model.insns[step.remats]));
  rtx set = GET_CODE (pattern) == SET ? pattern : XVECEXP (pattern, 0, 0);
  SET_DEST (set) = to;
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (part, array, &SET_SRC (set), NONCONST)
    if (REG_P (**part))
      **part = from;
  return pattern;
}

bool
rewriter::add_moves (rtl::transaction &change, const solver::patch &next,
                     const site &where)
{
  rtx_insn *last = where.insn          ? PREV_INSN (where.insn)
                   : where.is_at_start ? bb_note (where.bb)
                   : control_flow_insn_p (BB_END (where.bb))
                       ? PREV_INSN (BB_END (where.bb))
                       : BB_END (where.bb);
  location_t line = where.insn ? INSN_LOCATION (where.insn) : UNKNOWN_LOCATION;
  for (const solver::move &step : next.moves)
    {
      last = change.insert_after (pattern_of (step), last, line);
      if (!last)
        return false;
    }
  return true;
}

bool
rewriter::rename (rtl::transaction &change, int at)
{
  rtx_insn *insn = m_model.insns[at];
  const std::vector<int> &places = m_plan.operands[at];
  rtl::replacements changes;
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (part, array, &PATTERN (insn), NONCONST)
    if (rtx x = **part; x && REG_P (x) && m_bank.value_in (x) != none)
      {
        int value = m_plan.names[m_bank.value_in (x)];
        int place
            = *std::find_if (places.begin (), places.end (), [&] (int next)
                               { return m_plan.places[next].value == value; });
        const member &held = m_bank.members[value];
        if (m_pseudos[place] == x)
          continue;
        // LRA deletes the definition of an equivalent.
        if (held.from != source::equivalent || held.definition != insn)
          changes.push_back ({ *part, m_pseudos[place] });
        else if (!change.insert_after (gen_rtx_SET (m_pseudos[place], x), insn,
                                       INSN_LOCATION (insn)))
          return false;
      }
  return changes.empty () || change.replace (insn, changes);
}

// What a debug instruction's LOCATION becomes in SLOT.
rtx
rewriter::location_at (const_rtx location, int slot)
{
  bool is_lost = false;
  std::function<rtx (rtx)> replace = [&] (rtx x) -> rtx
    {
      int value = REG_P (x) ? m_bank.value_in (x) : none;
      if (value == none)
        return nullptr;
      int place = m_plan.place_of (value, slot);
      if (const member &held = m_bank.members[value];
          held.from == source::constant && !m_is_whole[value])
        return copy_rtx (SET_SRC (PATTERN (held.definition)));
      is_lost |= place == none || !m_pseudos[place];
      return is_lost ? x : m_pseudos[place];
    };
  rtx result = simplify_replace_fn_rtx (
      copy_rtx (const_cast<rtx> (location)), nullptr,
      [] (rtx x, const_rtx, void *data)
        { return (*static_cast<decltype (replace) *> (data)) (x); }, &replace);
  return is_lost ? gen_rtx_UNKNOWN_VAR_LOC () : result;
}

// New moves go below debug instructions, except those of an edge.
void
rewriter::rebind (rtl::transaction &change, int block)
{
  int slot = m_model.code.entry_slot (block);
  rtx_insn *insn;
  FOR_BB_INSNS (m_model.blocks[block], insn)
    if (NONDEBUG_INSN_P (insn))
      slot += 2;
    else if (DEBUG_BIND_INSN_P (insn)
             && rtl::has_part (PATTERN (insn),
                               [&] (const_rtx x) { return is_renamed (x); }))
      change.rebind (insn, location_at (INSN_VAR_LOCATION_LOC (insn), slot));
}

void
rewriter::assign (rtl::transaction &change) const
{
  for (const member &held : m_bank.members)
    change.assign (held.reg, -1);
  for (size_t place = 0; place < m_pseudos.size (); place++)
    if (rtx pseudo = m_pseudos[place])
      change.assign (pseudo,
                     is_memory (place)
                         ? -1
                         : int (m_bank.registers[m_plan.places[place].reg]));
}

bool
rewriter::edit (const std::vector<site> &sites)
{
  rtl::transaction change;
  assign (change);
  for (int b = 0; MAY_HAVE_DEBUG_BIND_INSNS && b < int (m_model.blocks.size ());
       b++)
    rebind (change, b);
  for (int at = 0; at < int (m_model.insns.size ()); at++)
    if (rtx_insn *insn = m_model.insns[at];
        !(m_model.code.instructions[at].is_copy && m_plan.operands[at].empty ())
        && !rename (change, at))
      {
        report_missed (
            insn, "live ranges stay whole: insn %d takes no other registers",
            INSN_UID (insn));
        return false;
      }
  // At one site, the moves of an edge come first or last, so they go in last.
  for (bool on_edges : { false, true })
    for (size_t i = 0; i < sites.size (); i++)
      if ((m_plan.patches[i].edge != none) == on_edges
          && !add_moves (change, m_plan.patches[i], sites[i]))
        {
          report_missed (nullptr,
                         "live ranges stay whole: a move matches no pattern");
          return false;
        }
  for (int at = 0; at < int (m_model.insns.size ()); at++)
    if (m_model.code.instructions[at].is_copy && m_plan.operands[at].empty ())
      change.remove (m_model.insns[at]);
  for (size_t value = 0; value < m_bank.members.size (); value++)
    if (const member &held = m_bank.members[value];
        held.from == source::constant
        && SET_DEST (PATTERN (held.definition)) == m_pseudos[value])
      change.remove (held.definition);
  return change.commit ();
}

void
rewriter::tell_lra () const
{
  for (int regno = FIRST_PSEUDO_REGISTER; regno < max_regno; regno++)
    {
      ira_reg_equiv_s &known = ira_reg_equiv[regno];
      int value = m_bank.value_of (regno);
      if (value != none && m_bank.members[value].from == source::equivalent)
        continue;
      if ((value != none && !m_is_whole[value])
          || (known.memory
              && rtl::has_part (known.memory,
                                [&] (const_rtx x) { return is_renamed (x); })))
        known = {};
    }
  for (size_t place = 0; place < m_pseudos.size (); place++)
    if (rtx pseudo = m_pseudos[place])
      {
        // LRA would hand out the saved registers that the plan does without.
        reg_class wanted = is_memory (place) ? NO_REGS : GENERAL_REGS;
        setup_reg_classes (REGNO (pseudo), wanted, NO_REGS, wanted);
        trace ("r%u holds r%u in %s", REGNO (pseudo),
               REGNO (member_of (place).reg),
               is_memory (place) ? "memory"
                                 : reg_names[reg_renumber[REGNO (pseudo)]]);
      }
}

// IRA takes them straight from instructions, which are about to be edited.
void
unshare_equivalences ()
{
  for (int regno = FIRST_PSEUDO_REGISTER; regno < ira_reg_equiv_len; regno++)
    if (rtx &memory = ira_reg_equiv[regno].memory)
      memory = copy_rtx (memory);
}

bool
rewriter::run ()
{
  unshare_equivalences ();
  choose_pseudos ();
  std::optional<std::vector<site>> sites = find_sites ();
  bool is_done = sites && edit (*sites);
  if (is_done)
    tell_lra ();
  df_analyze ();
  return is_done;
}

} // namespace

bool
rewrite (const bank &general, const function_model &model,
         const solver::allocation &chosen)
{
  return rewriter (general, model, chosen).run ();
}

} // namespace snug::ranges
