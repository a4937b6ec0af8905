// Where two pointers are known to be equal, GCC uses either for the other.  An
// access that was based on a restrict parameter then no longer looks it:
//
//     if (p == table) p[1] = 0;      ->     if (p == table) table[1] = 0;
//     in = src == dst ? dst : src;   ->     in = src;
//
// The front ends fold the second before any pass sees it.  So a function is
// trusted only if the front end built no operation on two of its pointers and
// made no integer of one, and if its parameters reach only such functions.

#include "plugin/merge/restrict.h"

#include "plugin/pass.h"

#include "gimple.h"
#include "gimple-iterator.h"
#include "ssa.h"
#include "tree-dfa.h"

namespace snug::merge
{
namespace
{

// It also keeps GCC from merging such a function with one that has no mark.
constexpr char mark[] = "snug restrict";

// By DECL_UID, the functions that the front end was seen to parse.
std::map<int, bool> may_equate_pointers;
// Their DECL_UIDs, with the index of each pointer parameter that has only plain
// uses.
std::set<std::pair<int, unsigned int>> plain_parameters;
decltype (targetm.invalid_binary_op) target_binary_op;
decltype (targetm.invalid_conversion) target_conversion;

void
note (bool is_suspect)
{
  if (current_function_decl)
    may_equate_pointers[DECL_UID (current_function_decl)] |= is_suspect;
}

const char *
watch_binary_op (int code, const_tree a, const_tree b)
{
  note (POINTER_TYPE_P (a) && POINTER_TYPE_P (b));
  return target_binary_op (code, a, b);
}

const char *
watch_conversion (const_tree from, const_tree to)
{
  note (POINTER_TYPE_P (from) && TREE_CODE (to) == INTEGER_TYPE);
  return target_conversion (from, to);
}

bool
is_plain_argument (gimple *call, tree pointer)
{
  tree callee = gimple_call_fndecl (call);
  for (unsigned int i = 0; callee && i < gimple_call_num_args (call); i++)
    if (gimple_call_arg (call, i) == pointer
        && !plain_parameters.count ({ DECL_UID (callee), i }))
      return false;
  return callee && gimple_call_chain (call) != pointer;
}

// Does USER access memory through POINTER, test it for null, or derive another
// pointer from it?  It adds such a one to DERIVED.
bool
is_plain_use (gimple *user, tree pointer, std::vector<tree> &derived)
{
  if (auto *test = dyn_cast<gcond *> (user))
    return integer_zerop (gimple_cond_rhs (test));
  if (is_gimple_call (user))
    return gimple_call_builtin_p (user, BUILT_IN_MD)
           || is_plain_argument (user, pointer);
  if (auto *phi = dyn_cast<gphi *> (user))
    derived.push_back (gimple_phi_result (phi));
  else if (auto *assign = dyn_cast<gassign *> (user))
    {
      tree target = gimple_assign_lhs (assign),
           from = gimple_assign_rhs1 (assign);
      bool passes_it_on = from == pointer || TREE_CODE (from) == ADDR_EXPR
                          || !gimple_assign_single_p (assign);
      if (passes_it_on)
        derived.push_back (target);
      return !passes_it_on
             || (TREE_CODE (target) == SSA_NAME
                 && POINTER_TYPE_P (TREE_TYPE (target)));
    }
  else
    return is_gimple_debug (user);
  return true;
}

bool
is_plain_parameter (function *fn, tree parameter)
{
  if (!is_gimple_reg (parameter))
    return false;
  std::vector<tree> derived;
  if (tree name = ssa_default_def (fn, parameter))
    derived.push_back (name);
  auto_bitmap seen;
  for (size_t i = 0; i < derived.size (); i++)
    if (tree pointer = derived[i];
        bitmap_set_bit (seen, SSA_NAME_VERSION (pointer)))
      {
        imm_use_iterator iterator;
        use_operand_p use;
        FOR_EACH_IMM_USE_FAST (use, iterator, pointer)
        if (!is_plain_use (USE_STMT (use), pointer, derived))
          return false;
      }
  return true;
}

// Callees come first, unless they are recursive.
bool
parameters_stay_apart (function *fn)
{
  auto seen = may_equate_pointers.find (DECL_UID (fn->decl));
  if (seen == may_equate_pointers.end () || seen->second)
    return false;
  bool has_restrict = false, are_plain = true;
  unsigned int index = 0;
  for (tree next = DECL_ARGUMENTS (fn->decl); next;
       next = DECL_CHAIN (next), index++)
    if (POINTER_TYPE_P (TREE_TYPE (next)))
      {
        bool is_plain = is_plain_parameter (fn, next),
             is_restrict = TYPE_RESTRICT (TREE_TYPE (next));
        if (is_plain)
          plain_parameters.emplace (DECL_UID (fn->decl), index);
        has_restrict |= is_restrict;
        are_plain &= is_plain || !is_restrict;
      }
  return has_restrict && are_plain;
}

class marking_pass : public gimple_opt_pass
{
public:
  explicit marking_pass (opt_pass *user)
      : gimple_opt_pass ({ GIMPLE_PASS, "*snug_restrict", OPTGROUP_NONE,
                           TV_PLUGIN_RUN, 0, 0, 0, 0, 0 },
                         g),
        m_user (user)
  {
  }

  bool gate (function *fn) final
  {
    return m_user->gate (fn) && !out_of_changes ();
  }

  unsigned int execute (function *fn) final
  {
    if (parameters_stay_apart (fn))
      DECL_ATTRIBUTES (fn->decl) = tree_cons (get_identifier (mark), nullptr,
                                              DECL_ATTRIBUTES (fn->decl));
    return 0;
  }

private:
  opt_pass *m_user;
};

} // namespace

void
watch_restrict_parameters (opt_pass *user)
{
  target_binary_op = std::exchange (targetm.invalid_binary_op, watch_binary_op);
  target_conversion
      = std::exchange (targetm.invalid_conversion, watch_conversion);
  register_pass (new marking_pass (user), PASS_POS_INSERT_AFTER, "ssa", 1);
}

bool
can_trust_restrict ()
{
  return lookup_attribute (mark, DECL_ATTRIBUTES (current_function_decl));
}

} // namespace snug::merge
