// The steps of the joins pass.  Each looks for its input in a quick scan,
// before it asks for dataflow.

#ifndef SNUG_PLUGIN_SCALAR_JOINS_STEPS_H
#define SNUG_PLUGIN_SCALAR_JOINS_STEPS_H

namespace snug::joins
{

void bypass_frame ();
void coalesce_casts ();
void split_pairs ();
void shift_exit_tests ();
void hoist_readers ();
void sink_writers ();

} // namespace snug::joins

#endif
