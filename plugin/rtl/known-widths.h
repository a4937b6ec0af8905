// Which values are the extensions of their low bits, before allocation.  What
// is known of a pseudo holds for all its definitions, and so wherever it is
// read.

#ifndef SNUG_PLUGIN_RTL_KNOWN_WIDTHS_H
#define SNUG_PLUGIN_RTL_KNOWN_WIDTHS_H

#include "plugin/rtl/operands.h"

namespace snug::rtl
{

// The bits of an integer MODE that fits a word, or else 0.
int width_of (machine_mode mode);

inline int
width_of (const_rtx x)
{
  return width_of (GET_MODE (x));
}

inline bool
is_extension (const_rtx x)
{
  return GET_CODE (x) == ZERO_EXTEND || GET_CODE (x) == SIGN_EXTEND;
}

inline bool
is_bitwise (const_rtx x)
{
  return GET_CODE (x) == AND || GET_CODE (x) == IOR || GET_CODE (x) == XOR;
}

// The SET by which DEF gives its whole register a value, or null.
rtx whole_set (df_ref def);

// Can the pseudo REGNO be read before it is set?  GCC's dataflow tells.
bool may_be_undefined (unsigned int regno);

class known_widths
{
public:
  // Is X, in its own mode, the extension by CODE of its low BITS?
  bool is_extended (const_rtx x, rtx_code code, int bits);

private:
  // The fewest low bits of which a value is each extension.
  struct widths
  {
    int zero = 0, sign = 0;
  };

  void solve (const_rtx x);
  widths of_definitions (unsigned int regno) const;
  widths of (const_rtx x, int width) const;
  widths of_operation (const_rtx x, int width) const;

  std::map<unsigned int, widths> m_pseudos;
};

} // namespace snug::rtl

#endif
