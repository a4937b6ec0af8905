// The one owner of what snug changes in GCC for a function: flags, hooks,
// hidden blocks, the order of edges, and whatever one pass leaves for another.
// It gives all of that back when the function ends, whichever passes ran.

#ifndef SNUG_PLUGIN_RTL_FUNCTION_STATE_H
#define SNUG_PLUGIN_RTL_FUNCTION_STATE_H

#include "plugin/compat.h"

namespace snug::rtl
{

// Gives one of GCC's flags or hooks a new value for as long as it lives.
template <typename T>
class scoped_value
{
public:
  scoped_value (T &place, const std::common_type_t<T> &value)
      : m_place (place), m_saved (std::exchange (place, value))
  {
  }
  ~scoped_value () { m_place = m_saved; }
  scoped_value (const scoped_value &) = delete;
  scoped_value &operator= (const scoped_value &) = delete;

  // The value from before, for chaining to a target's own hook.
  const T &saved () const { return m_saved; }

private:
  T &m_place;
  T m_saved;
};

// The points at which things are given back, in the order of the passes.
enum class until
{
  after_sched1,
  before_ira,
  function_end
};

// Undoes all that is due by NOW, the latest first.
void release (until now);
void on_release (until when, std::function<void ()> undo);

// The current function's object of type T, or null if it has none.
template <typename T>
inline T *held = nullptr;

// Returns that object.  If there is none, makes one that lasts until WHEN.
template <typename T>
T &
hold (until when)
{
  if (!held<T>)
    {
      held<T> = new T;
      on_release (when, [] { delete std::exchange (held<T>, nullptr); });
    }
  return *held<T>;
}

// Gives one of GCC's flags a new value until WHEN.
template <typename T>
void
set_flag (T &place, const std::common_type_t<T> &value, until when)
{
  on_release (when, [&place, saved = std::exchange (place, value)]
                { place = saved; });
}

// Adds the passes that call release ().  No option can disable them.
void register_release_passes ();

} // namespace snug::rtl

#endif
