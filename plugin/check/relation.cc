#include "plugin/check/relation.h"

namespace snug::rtl
{

bool
rematerialization::meet (const rematerialization &other, bool &changed)
{
  if (operation != other.operation
      || operands.size () != other.operands.size ())
    return false;
  for (size_t i = 0; i < operands.size (); i++)
    {
      remat_operand &own = operands[i];
      const remat_operand &theirs = other.operands[i];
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

namespace
{

// What holds of a cell that is undefined on another path: any holder will do
// there, but nothing makes its value again.
shared_fact
with_undefined (const shared_fact &known)
{
  return known->constant.is_defined () || known->remat
             ? std::make_shared<fact> (
                   fact{ known->where, known->size, known->holders })
             : known;
}

// Returns OWN itself if nothing changes.
shared_fact
meet_facts (const shared_fact &own, const fact &other)
{
  fact both = { own->where, std::max (own->size, other.size), {} };
  bool changed = both.size != own->size;
  for (holder next : own->holders)
    {
      auto found = std::find_if (other.holders.begin (), other.holders.end (),
                                 [&] (holder theirs)
                                   { return theirs.where == next.where; });
      changed |= found == other.holders.end () || found->bytes < next.bytes;
      if (found != other.holders.end ())
        both.holders.push_back (
            { next.where, std::min (next.bytes, found->bytes) });
    }
  if (own->constant == other.constant)
    both.constant = own->constant;
  both.remat = own->remat;
  if (both.remat && !(other.remat && both.remat->meet (*other.remat, changed)))
    both.remat.reset ();
  changed |= !(both.constant == own->constant) || !both.remat != !own->remat;
  return changed ? std::make_shared<fact> (std::move (both)) : own;
}

} // namespace

bool
relation::meet (const relation &other)
{
  std::vector<shared_fact> both;
  both.reserve (old_cells.size ());
  auto own = old_cells.cbegin (), theirs = other.old_cells.begin ();
  while (own != old_cells.end () || theirs != other.old_cells.end ())
    if (theirs == other.old_cells.end ()
        || (own != old_cells.end () && (*own)->where < (*theirs)->where))
      both.push_back (with_undefined (*own++));
    else if (own == old_cells.end () || (*theirs)->where < (*own)->where)
      both.push_back (with_undefined (*theirs++));
    else
      {
        both.push_back (*own == *theirs ? *own : meet_facts (*own, **theirs));
        ++own, ++theirs;
      }
  bool changed = both != old_cells;
  old_cells = std::move (both);

  auto is_lost = [&] (const std::pair<location, value> &known)
    {
      auto found = std::partition_point (
          other.new_values.begin (), other.new_values.end (),
          [&] (const auto &next) { return next.first < known.first; });
      return found == other.new_values.end () || !(*found == known);
    };
  auto end = std::remove_if (new_values.begin (), new_values.end (), is_lost);
  changed |= end != new_values.end ();
  new_values.erase (end, new_values.end ());
  return changed;
}

} // namespace snug::rtl
