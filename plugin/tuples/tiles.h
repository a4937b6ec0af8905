// Chooses the registers of vector code that nearly fills the bank.

#ifndef SNUG_PLUGIN_TUPLES_TILES_H
#define SNUG_PLUGIN_TUPLES_TILES_H

namespace snug::tuples
{

// The pass runs just before IRA.
void register_tiles ();
// For the fullest regions, it also runs before GCC's pass that pairs loads.
void register_full_tiles (const char *pairing_pass);

} // namespace snug::tuples

#endif
