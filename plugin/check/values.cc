#include "plugin/check/values.h"

namespace snug::rtl
{

row
value_table::store (std::vector<value> &stack, size_t first)
{
  row result = { int (m_store.size ()), int (stack.size () - first) };
  m_store.insert (m_store.end (), stack.begin () + first, stack.end ());
  stack.resize (first);
  return result;
}

value
value_table::make (rtx_code code, machine_mode mode, uint64_t detail,
                   int origin, std::vector<value> &stack, size_t first)
{
  uint64_t key = digest (digest (0, code << 16 | mode), detail);
  bool is_constant
      = code != REG && code != MEM && code != INSN && code != EXPR_LIST;
  for (size_t i = first; i < stack.size (); i++)
    {
      value x = stack[i];
      key = digest (key, uint64_t (x.term) << 32 | x.offset << 4 | x.size);
      is_constant &= m_terms[x.term].is_constant;
    }
  auto is_same = [&] (const term &known)
    {
      auto arguments = m_store.begin () + known.arguments.first;
      return known.code == code && known.mode == mode && known.detail == detail
             && std::equal (stack.begin () + first, stack.end (), arguments,
                            arguments + known.arguments.count);
    };
  for (;; key++)
    {
      bool is_known;
      int &number = m_numbers.get_or_insert (key | !key, &is_known);
      if (!is_known)
        {
          number = m_terms.size ();
          m_terms.push_back ({ code, mode, detail, store (stack, first), origin,
                               is_constant });
        }
      if (!is_known || is_same (m_terms[number]))
        {
          stack.resize (first);
          return { number, 0, value::max_size };
        }
    }
}

value
value_table::make (rtx_code code, uint64_t detail, int origin)
{
  std::vector<value> none;
  return make (code, VOIDmode, detail, origin, none, 0);
}

std::string
value_table::describe (value x) const
{
  const term &whole = m_terms[x.term];
  if (!x.is_defined ())
    return "no defined value";
  if (whole.code == EXPR_LIST)
    return describe (at (whole.arguments, 0).slice (x.offset, x.size));
  std::string name = "a result of insn " + std::to_string (whole.origin);
  if (whole.code == CONST_INT)
    name = "the constant " + std::to_string (int64_t (whole.detail));
  else if (whole.code == REG)
    name = "what "
           + (HARD_REGISTER_NUM_P (whole.detail)
                  ? reg_names[whole.detail]
                  : "r" + std::to_string (whole.detail))
           + " held on entry";
  return "bytes " + std::to_string (x.offset) + " to "
         + std::to_string (x.offset + x.size - 1) + " of " + name;
}

} // namespace snug::rtl
