// Checks the changes of members.h by running the old and the new RTL on made-up
// contents.  It knows nothing of how they were derived.

#ifndef SNUG_PLUGIN_VECTOR_ARMS_INTERPRETER_H
#define SNUG_PLUGIN_VECTOR_ARMS_INTERPRETER_H

#include "plugin/compat.h"

namespace snug::arms
{

// A byte of a register, or of memory if the first number is MEMORY.
using byte_place = std::pair<unsigned int, uint64_t>;
constexpr unsigned int memory = INVALID_REGNUM;

// The new registers that stand for parts of old ones.
using stand_ins = std::map<unsigned int, byte_place>;

// A little-endian machine whose values have up to 64 bits.
class interpreter
{
public:
  // FILLER is what it reads for a byte that RTL leaves undefined.
  explicit interpreter (const stand_ins &parts, uint8_t filler = 0)
      : m_parts (parts), m_filler (filler)
  {
  }

  // Where the register, memory or part of one X starts.
  byte_place locate (const_rtx x) const;
  uint64_t value_of (const_rtx x) const;
  void run (const_rtx pattern);

  uint8_t byte_at (byte_place place) const;
  const std::map<byte_place, uint8_t> &written () const { return m_written; }

private:
  uint64_t read (const_rtx x) const;
  uint64_t compute (const_rtx x) const;
  void write (const_rtx x, uint64_t value);

  const stand_ins &m_parts;
  uint8_t m_filler;
  std::map<byte_place, uint8_t> m_written;
};

// Do the insns from FIRST on leave what the pattern OLD does, in every byte
// that MATTERS?
bool has_same_effect (const_rtx old, const rtx_insn *first,
                      const stand_ins &parts,
                      const std::function<bool (byte_place)> &matters);

// Does FRESH, after the insns from FIRST on, have the value that OLD had
// before?
bool has_same_value (const_rtx old, const rtx_insn *first, const_rtx fresh,
                     const stand_ins &parts);

} // namespace snug::arms

#endif
