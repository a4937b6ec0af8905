#include "plugin/check/relation.h"

namespace snug::rtl
{

bool
recipe::meet (const recipe &other, bool &changed)
{
  if (operation != other.operation
      || operands.size () != other.operands.size ())
    return false;
  for (size_t i = 0; i < operands.size (); i++)
    {
      ingredient &own = operands[i];
      const ingredient &theirs = other.operands[i];
      std::set<location> common;
      std::set_intersection (own.holders.begin (), own.holders.end (),
                             theirs.holders.begin (), theirs.holders.end (),
                             std::inserter (common, common.end ()));
      if (!(own.constant == theirs.constant) || own.size != theirs.size
          || (common.empty () && !own.constant.is_defined ()))
        return false;
      changed |= common != own.holders;
      own.holders = std::move (common);
    }
  return true;
}

bool
relation::meet (const relation &other)
{
  bool changed = false;
  for (auto &[where, own] : old_cells)
    if (auto found = other.old_cells.find (where);
        found == other.old_cells.end ()
        || !(found->second.constant == own.constant))
      changed |= std::exchange (own.constant, {}).is_defined ();
  for (auto &[where, own] : old_cells)
    if (own.again)
      if (auto found = other.old_cells.find (where);
          found == other.old_cells.end () || !found->second.again
          || !own.again->meet (*found->second.again, changed))
        {
          own.again.reset ();
          changed = true;
        }
  for (const auto &[where, theirs] : other.old_cells)
    {
      auto [entry, is_new] = old_cells.try_emplace (
          where, fact{ theirs.size, {}, theirs.holders });
      fact &own = entry->second;
      std::map<location, int> common;
      for (auto [holder, bytes] : own.holders)
        if (auto found = theirs.holders.find (holder);
            found != theirs.holders.end ())
          common.emplace (holder, std::min (bytes, found->second));
      changed |= is_new || common != own.holders || theirs.size > own.size;
      own.holders = std::move (common);
      own.size = std::max (own.size, theirs.size);
    }
  for (auto own = new_constants.begin (); own != new_constants.end ();)
    if (auto found = other.new_constants.find (own->first);
        found != other.new_constants.end () && found->second == own->second)
      ++own;
    else
      {
        own = new_constants.erase (own);
        changed = true;
      }
  return changed;
}

} // namespace snug::rtl
