// Keeps the halves of a double-word integer in separate pseudos.

#ifndef SNUG_PLUGIN_SCALAR_HALVES_HALVES_H
#define SNUG_PLUGIN_SCALAR_HALVES_HALVES_H

#include "plugin/compat.h"

namespace snug::halves
{

// The low half of X for a WHICH of 0, or else its high half.
inline rtx
half_of (rtx x, int which)
{
  return simplify_gen_subreg (word_mode, x, TImode,
                              (which ^ WORDS_BIG_ENDIAN) * UNITS_PER_WORD);
}

void run ();
void shorten_products ();

} // namespace snug::halves

#endif
