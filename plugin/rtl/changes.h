// Counts and reports what snug does to the current function.

#ifndef SNUG_PLUGIN_RTL_CHANGES_H
#define SNUG_PLUGIN_RTL_CHANGES_H

#include "plugin/compat.h"

#include "plugin/options.h"
#include "plugin/rtl/function-state.h"

namespace snug
{

// A transaction calls this before it commits, and so must a pass before it
// changes how GCC treats the function.  It counts for max-changes=N.  The
// change is to be dropped if it returns false.
bool may_commit ();

// Would may_commit () refuse from now on?
bool out_of_changes ();

// How many changes may_commit () has allowed to the current function.
int changes_to_function ();

inline bool
function_is_changed ()
{
  return changes_to_function () > 0;
}

// The name that starts each remark, or null.
inline const char *reporting_pass = nullptr;

// Reports to -fopt-info, -fopt-info-missed and the dump file, at the place of
// INSN, or of the function, if any, if INSN is null.  Report a change only once
// it has been committed.
void report_change (const rtx_insn *insn, const char *format,
                    ...) ATTRIBUTE_PRINTF_2;
void report_missed (const rtx_insn *insn, const char *format,
                    ...) ATTRIBUTE_PRINTF_2;

// Could anyone see such a report?
bool wants_reports ();

// Writes a line to the dump file, if there is one.
void trace (const char *format, ...) ATTRIBUTE_PRINTF_1;

} // namespace snug

#endif
