// The symbolic values on which the checker runs code.  A term is what a
// register held when the block began, a constant, a load, or an operation on
// values.  Equal terms have one number, so a rematerialized computation has the
// value of the original.

#ifndef SNUG_PLUGIN_CHECK_VALUES_H
#define SNUG_PLUGIN_CHECK_VALUES_H

#include "plugin/compat.h"

namespace snug::rtl
{

// Up to eight bytes of a term, counted from its least significant one.  A wider
// operand is a row of values.  Term 0 is undefined.
struct value
{
  static constexpr int max_size = 8;

  int term = 0;
  int offset = 0;
  int size = 0;

  bool is_defined () const { return term != 0; }
  // The part of it that starts at byte START and has at most COUNT bytes.
  value slice (int start, int count) const
  {
    return is_defined () && start < size
               ? value{ term, offset + start, std::min (count, size - start) }
               : value ();
  }
  bool operator== (const value &other) const
  {
    return term == other.term && offset == other.offset && size == other.size;
  }
};

// Some values in a row, in the table's store.
struct row
{
  int first = 0;
  int count = 0;
};

struct term
{
  // REG for a value on entry, MEM for a load, INSN for a result that cannot be
  // had again, and EXPR_LIST for a value that equals each of its arguments.
  rtx_code code;
  machine_mode mode;
  // The register, the load's number, or a digest of what else the RTL holds.
  uint64_t detail;
  row arguments;
  // The UID of the first instruction that computed it.
  int origin;
  // Is it the same wherever it is computed?
  bool is_constant;

  auto operation () const { return std::tuple (code, mode, detail); }
};

// Mixes the fields of some RTL into 64 bits.  The checker trusts that no two
// clash.
inline uint64_t
digest (uint64_t so_far, uint64_t next)
{
  uint64_t bits = (so_far * 0xbf58476d1ce4e5b9 + next + 1) * 0x9e3779b97f4a7c15;
  return bits ^ (bits >> 29);
}

class value_table
{
public:
  const term &operator[] (value x) const { return m_terms[x.term]; }
  value at (row where, int i) const { return m_store[where.first + i]; }

  // Both take the values of STACK from index FIRST on off it.
  row store (std::vector<value> &stack, size_t first);
  value make (rtx_code code, machine_mode mode, uint64_t detail, int origin,
              std::vector<value> &stack, size_t first);
  value make (rtx_code code, uint64_t detail, int origin);

  std::string describe (value x) const;

private:
  std::vector<term> m_terms = { term () };
  std::vector<value> m_store;
  hash_map<int_hash<uint64_t, 0>, int> m_numbers;
};

} // namespace snug::rtl

#endif
