// Carries the debug bindings of a changed function through sched2.

#ifndef SNUG_PLUGIN_RTL_LAST_SCHEDULE_H
#define SNUG_PLUGIN_RTL_LAST_SCHEDULE_H

namespace snug::rtl
{

void carry_bindings_through_sched2 ();

} // namespace snug::rtl

#endif
