#include "plugin/rtl/bindings.h"

#include "plugin/rtl/function-state.h"
#include "plugin/rtl/markers.h"

namespace snug::rtl
{
namespace
{

struct placed_insn
{
  rtx_insn *insn;
  int slot;
};

std::vector<placed_insn>
slots_in (basic_block bb)
{
  std::vector<placed_insn> result;
  int slot = 0;
  rtx_insn *insn;
  FOR_BB_INSNS (bb, insn)
    if (INSN_P (insn))
      result.push_back ({ insn, DEBUG_INSN_P (insn) ? slot : slot++ });
  return result;
}

// Temporaries have numbers of their own.
unsigned int
variable_of (const rtx_insn *binding)
{
  return DECL_UID (INSN_VAR_LOCATION_DECL (binding));
}

unsigned int
variable_in (const_rtx temporary)
{
  return DECL_UID (DEBUG_EXPR_TREE_DECL (temporary));
}

bool
binds_temporary (const rtx_insn *binding)
{
  return TREE_CODE (INSN_VAR_LOCATION_DECL (binding)) == DEBUG_EXPR_DECL;
}

// For each variable, the slots of its bindings.
std::map<unsigned int, std::deque<int>>
slots_of_variables (const std::vector<placed_insn> &all)
{
  std::map<unsigned int, std::deque<int>> result;
  for (auto [insn, slot] : all)
    if (DEBUG_BIND_INSN_P (insn))
      result[variable_of (insn)].push_back (slot);
  return result;
}

// The last slot that SLOTS has for any temporary in X.
int
last_temporary (const_rtx x, const std::map<unsigned int, int> &slots)
{
  int last = -1;
  has_part (x,
            [&] (const_rtx part)
              {
                if (GET_CODE (part) == DEBUG_EXPR)
                  if (auto found = slots.find (variable_in (part));
                      found != slots.end ())
                    last = std::max (last, found->second);
                return false;
              });
  return last;
}

// Makes BINDING mean the same in any later slot than its own, which is SLOT.
bool
detach (rtx_insn *binding, int slot, const std::map<unsigned int, int> &ready)
{
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (part, array, &INSN_VAR_LOCATION_LOC (binding), NONCONST)
    if (rtx x = **part;
        x && (REG_P (x) || MEM_P (x) || GET_CODE (x) == DEBUG_EXPR))
      {
        part.skip_subrtxes ();
        if (last_temporary (x, ready) <= slot)
          **part = remember (x, PREV_INSN (binding));
        else if (MEM_P (x))
          return false;
      }
  df_insn_rescan (binding);
  return true;
}

bool
is_reset (const rtx_insn *binding)
{
  return VAR_LOC_UNKNOWN_P (INSN_VAR_LOCATION_LOC (binding));
}

// For each scope, the location of its first marker.
using scope_starts = hash_map<tree, location_t>;

void
note_starts (scope_starts &starts, basic_block bb)
{
  for (auto [insn, slot] : slots_in (bb))
    if (DEBUG_MARKER_INSN_P (insn))
      for (tree scope = insn_scope (insn);
           scope && TREE_CODE (scope) == BLOCK && !starts.get (scope);
           scope = BLOCK_SUPERCONTEXT (scope))
        starts.put (scope, INSN_LOCATION (insn));
}

// The function's variables that have no value when their scope begins.
class local_variables
{
public:
  struct facts
  {
    tree scope;
    location_t start;
    bool is_assigned_once;
  };

  local_variables ();
  std::optional<facts> of (const rtx_insn *binding) const;

private:
  std::map<unsigned int, std::pair<tree, location_t>> m_scopes;
  std::map<unsigned int, int> m_assignments;
};

local_variables::local_variables ()
{
  scope_starts starts;
  for (basic_block bb : blocks_in_order ())
    {
      note_starts (starts, bb);
      for (auto [insn, slot] : slots_in (bb))
        if (DEBUG_BIND_INSN_P (insn) && !is_reset (insn))
          m_assignments[variable_of (insn)]++;
    }
  for (auto [scope, start] : starts)
    for (tree next = BLOCK_VARS (scope); next; next = DECL_CHAIN (next))
      if (TREE_CODE (DECL_ORIGIN (next)) == VAR_DECL)
        m_scopes[DECL_UID (next)] = { scope, start };
}

std::optional<local_variables::facts>
local_variables::of (const rtx_insn *binding) const
{
  tree variable = INSN_VAR_LOCATION_DECL (binding);
  // It may be one field of a structure.
  if (VAR_P (variable) && DECL_HAS_DEBUG_EXPR_P (variable))
    variable = get_base_address (DECL_DEBUG_EXPR (variable));
  auto found = variable && DECL_P (variable)
                   ? m_scopes.find (DECL_UID (variable))
                   : m_scopes.end ();
  if (found == m_scopes.end ())
    return {};
  auto count = m_assignments.find (variable_of (binding));
  return facts{ found->second.first, found->second.second,
                count != m_assignments.end () && count->second == 1 };
}

// How far up a binding can move and still mean the same.
class write_log
{
public:
  void add (rtx_insn *insn, int slot);
  int earliest_slot (const rtx_insn *binding) const;

  // For each variable or temporary, the slot of its latest binding.
  std::map<unsigned int, int> bound;

private:
  // By register, or MEM_REGNO.
  std::map<unsigned int, int> m_written;
  int m_after_call = 0;
};

void
write_log::add (rtx_insn *insn, int slot)
{
  vec_rtx_properties properties;
  properties.add_insn (insn, false);
  for (const rtx_obj_reference &use : properties.refs ())
    if (use.is_write ())
      m_written[use.regno] = slot + 1;
  if (CALL_P (insn))
    m_after_call = slot + 1;
}

int
write_log::earliest_slot (const rtx_insn *binding) const
{
  rtx location = INSN_VAR_LOCATION_LOC (binding);
  int slot = std::max (m_after_call, last_temporary (location, bound));
  vec_rtx_properties properties;
  properties.add_pattern (PATTERN (binding));
  for (const rtx_obj_reference &use : properties.refs ())
    if (auto found = m_written.find (use.regno); found != m_written.end ())
      slot = std::max (slot, found->second);
  return slot;
}

} // namespace

void
forget_location (rtx_insn *binding)
{
  INSN_VAR_LOCATION_LOC (binding) = gen_rtx_UNKNOWN_VAR_LOC ();
  df_insn_rescan_debug_internal (binding);
}

rtx
remember (rtx x, rtx_insn *previous)
{
  rtx temporary = make_debug_expr_from_rtl (x);
  emit_debug_insn_after (
      gen_rtx_VAR_LOCATION (GET_MODE (x), DEBUG_EXPR_TREE_DECL (temporary),
                            copy_rtx (x), VAR_INIT_STATUS_INITIALIZED),
      previous);
  return temporary;
}

void
delay_bindings (basic_block bb, const std::vector<rtx> &remembered)
{
  insn_list insns = insns_of (bb);
  std::vector<placed_insn> all = slots_in (bb);
  std::map<unsigned int, std::deque<int>> to_come = slots_of_variables (all);
  std::map<unsigned int, int> ready;
  for (rtx temporary : remembered)
    ready[variable_in (temporary)] = to_come[variable_in (temporary)].front ();
  for (auto [insn, slot] : all)
    {
      if (!DEBUG_BIND_INSN_P (insn))
        continue;
      std::deque<int> &later = to_come[variable_of (insn)];
      later.pop_front ();
      int wanted = last_temporary (PATTERN (insn), ready);
      if (wanted <= slot)
        continue;
      // Those that use a temporary may be delayed further still.
      if ((!later.empty ()
           && (binds_temporary (insn) || later.front () <= wanted))
          || !detach (insn, slot, ready))
        {
          forget_location (insn);
          continue;
        }
      if (binds_temporary (insn))
        ready[variable_of (insn)] = wanted;
      else
        forget_location (emit_debug_insn_after_setloc (
            copy_rtx (PATTERN (insn)), insn, INSN_LOCATION (insn)));
      move_to_slot (insn, bb, insns, wanted);
    }
}

void
hoist_bindings (basic_block bb)
{
  const local_variables &locals = hold<local_variables> (until::function_end);
  scope_starts here;
  note_starts (here, bb);
  insn_list insns = insns_of (bb);
  std::vector<placed_insn> all = slots_in (bb);
  write_log writes;
  // Where in ALL each marker and each variable was last seen.
  std::map<location_t, size_t> markers;
  std::map<unsigned int, size_t> seen;
  for (size_t index = 0; index < all.size (); index++)
    if (auto [insn, slot] = all[index]; NONDEBUG_INSN_P (insn))
      writes.add (insn, slot);
    else if (DEBUG_MARKER_INSN_P (insn))
      markers[INSN_LOCATION (insn)] = index;
    else
      {
        auto last = seen.find (variable_of (insn));
        int limit = slot;
        if (binds_temporary (insn))
          limit = last == seen.end () ? 0 : slot;
        else if (auto local = locals.of (insn);
                 local && !is_reset (insn) && markers.count (local->start))
          {
            size_t start = markers[local->start];
            // Above the start, an earlier iteration may be in the same scope.
            if (location_t *first = here.get (local->scope);
                last == seen.end () && local->is_assigned_once && first
                && *first == local->start)
              limit = 0;
            else if (last == seen.end () || last->second < start)
              limit = all[start].slot;
          }
        seen[variable_of (insn)] = index;
        has_part (PATTERN (insn),
                  [&] (const_rtx x)
                    {
                      if (GET_CODE (x) == DEBUG_EXPR)
                        seen[variable_in (x)] = index;
                      return false;
                    });
        limit = std::max (limit, writes.earliest_slot (insn));
        if (limit < slot)
          move_to_slot (insn, bb, insns, limit);
        writes.bound[variable_of (insn)] = std::min (limit, slot);
      }
}

} // namespace snug::rtl
