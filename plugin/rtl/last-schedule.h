// Carries the debug bindings of a changed function through sched2.

#ifndef SNUG_PLUGIN_RTL_LAST_SCHEDULE_H
#define SNUG_PLUGIN_RTL_LAST_SCHEDULE_H

namespace snug::rtl
{

void register_last_schedule ();

} // namespace snug::rtl

#endif
