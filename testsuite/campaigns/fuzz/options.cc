// Fuzzes the option parser.  Each line of the input is KEY or KEY=VALUE.

#include "plugin/driver/option-parser.h"

#include <cassert>
#include <cstdint>
#include <sstream>

extern "C" int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  std::istringstream lines (std::string (data, data + size));
  snug::options parsed;
  for (std::string line; std::getline (lines, line);)
    {
      size_t sign = line.find ('=');
      auto problem = snug::parse_option (
          parsed, line.substr (0, sign),
          sign == std::string::npos ? nullptr : line.c_str () + sign + 1);
      assert (!problem || !problem->message.empty ());
      // Not even a rejected value may leave a number out of its range.
#define SNUG_NUMBER(member, key, initial, low, high, help)                     \
  assert (parsed.member >= (low) && parsed.member <= (high));
#define SNUG_FLAG(...)
#define SNUG_CHOICE(...)
#define SNUG_LIST(...)
#include "plugin/options.def"
    }
  return 0;
}
