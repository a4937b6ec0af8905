// Removes the copies that GCC leaves at joins and in loops.

#ifndef SNUG_PLUGIN_SCALAR_JOINS_JOINS_H
#define SNUG_PLUGIN_SCALAR_JOINS_JOINS_H

namespace snug::joins
{

// Before DSE.
void run_early ();
// Before scheduling.
void run ();
// Before a pass that gives vectors their registers ahead of scheduling.
void order_readers ();
// After scheduling: the steps that depend on the order of instructions.
void run_late ();

} // namespace snug::joins

#endif
