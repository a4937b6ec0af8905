#include "plugin/judge/alternatives.h"

#include "plugin/ranges/ranges.h"
#include "plugin/ranges/sink.h"
#include "plugin/ranges/starts.h"
#include "plugin/reloads/reloads.h"
#include "plugin/rtl/operands.h"
#include "plugin/target/byte-compares.h"
#include "plugin/target/spare-registers.h"

namespace snug::judge
{

const std::vector<alternative> &
alternatives ()
{
#define SNUG_ALTERNATIVE(name, when, least, condition, action)                 \
  { name, stage::when, effort::least, [] { return promise (condition); },      \
    [] { action; } },
  static const std::vector<alternative> table = {
#include "plugin/judge/alternatives.def"
  };
#undef SNUG_ALTERNATIVE
  return table;
}

} // namespace snug::judge
