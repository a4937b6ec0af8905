// Only whole objects are told apart, never offsets into one object: how many
// bytes an access covers depends on vl.

#include "plugin/vector/merge/alias.h"

#include "plugin/vector/merge/insn-model.h"
#include "plugin/rtl/effects.h"
#include "plugin/rtl/function-state.h"

#include "fold-const.h"
#include "gimple.h"
#include "ssa.h"
#include "tree-dfa.h"

namespace snug::merge
{
namespace
{

rtx expand_builtin (tree call, rtx target, rtx subtarget, machine_mode mode,
                    int ignore);

struct recorder
{
  rtl::scoped_value<decltype (&expand_builtin)> hook{ targetm.expand_builtin,
                                                      expand_builtin };
};

// What GCC knows POINTER to point to, or null.
const pt_solution *
targets_of (tree pointer)
{
  if (TREE_CODE (pointer) != SSA_NAME || !POINTER_TYPE_P (TREE_TYPE (pointer))
      || !SSA_NAME_PTR_INFO (pointer))
    return nullptr;
  return &SSA_NAME_PTR_INFO (pointer)->pt;
}

// Pointers that were made after the points-to analysis have no information of
// their own.
tree
informative_base (tree pointer)
{
  constexpr int max_steps = 16;
  for (int step = 0; step < max_steps && TREE_CODE (pointer) == SSA_NAME
                     && !targets_of (pointer);
       step++)
    {
      auto *def = safe_dyn_cast<gassign *> (SSA_NAME_DEF_STMT (pointer));
      if (!def || gimple_assign_rhs_code (def) != POINTER_PLUS_EXPR)
        break;
      pointer = gimple_assign_rhs1 (def);
    }
  return pointer;
}

// A pointer that GCC's oracle can use, into the object that REFERENCE is in.
tree
pointer_into (tree reference)
{
  tree base = get_base_address (reference);
  if (!base)
    return NULL_TREE;
  if (TREE_CODE (base) == MEM_REF || TREE_CODE (base) == TARGET_MEM_REF)
    {
      tree pointer = TREE_OPERAND (base, 0);
      if (TREE_CODE (pointer) == NOP_EXPR)
        pointer = TREE_OPERAND (pointer, 0);
      if (TREE_CODE (pointer) == ADDR_EXPR)
        return pointer_into (TREE_OPERAND (pointer, 0));
      return TREE_CODE (pointer) == SSA_NAME ? pointer : NULL_TREE;
    }
  if (!VAR_P (base))
    return NULL_TREE;
  // Variables that share a stack slot have one pointer that stands for all.
  if (auto *shared = cfun->gimple_df->decls_to_pointers)
    if (tree *pointer = shared->get (base))
      return *pointer;
  return build1 (ADDR_EXPR, ptr_type_node, base);
}

// The argument of CALL that is a pointer, if just one is.
tree
only_pointer_argument (tree call)
{
  tree result = NULL_TREE;
  for (int i = 0; i < call_expr_nargs (call); i++)
    if (tree argument = CALL_EXPR_ARG (call, i);
        POINTER_TYPE_P (TREE_TYPE (argument)))
      {
        if (result)
          return NULL_TREE;
        result = argument;
      }
  return result;
}

// The pointer goes into MEM_EXPR, which GCC keeps right when it copies or
// merges instructions.  The NOP_EXPR hides it from GCC's own oracle: sched1
// would use it to hoist loads with no regard for vsetvls or register groups.
rtx
expand_builtin (tree call, rtx target, rtx subtarget, machine_mode mode,
                int ignore)
{
  tree pointer = NULL_TREE;
  if ((DECL_MD_FUNCTION_CODE (get_callee_fndecl (call)) & RISCV_BUILTIN_CLASS)
      == RISCV_BUILTIN_VECTOR)
    pointer = only_pointer_argument (call);
  if (pointer)
    pointer = informative_base (pointer);
  rtx_insn *before = get_last_insn ();
  rtx result = rtl::held<recorder>->hook.saved () (call, target, subtarget,
                                                   mode, ignore);
  rtx_insn *insn = get_last_insn ();
  if (!pointer || insn == before || !NONJUMP_INSN_P (insn)
      || (TREE_CODE (pointer) != SSA_NAME && TREE_CODE (pointer) != ADDR_EXPR))
    return result;

  tree reference = build2 (MEM_REF, char_type_node,
                           build1 (NOP_EXPR, ptr_type_node, pointer),
                           build_int_cst (ptr_type_node, 0));
  subrtx_var_iterator::array_type array;
  FOR_EACH_SUBRTX_VAR (iter, array, PATTERN (insn), NONCONST)
    if (MEM_P (*iter) && !MEM_EXPR (*iter) && MEM_ALIAS_SET (*iter) == 0)
      set_mem_expr (*iter, reference);
  return result;
}

// Strides and indexes can lead from one object into another.
bool
stays_in_one_object (rtx_insn *insn)
{
  switch (get_attr_type (insn))
    {
    case TYPE_VLDE:
    case TYPE_VSTE:
    case TYPE_VLDM:
    case TYPE_VSTM:
    case TYPE_VLDR:
    case TYPE_VSTR:
    case TYPE_VLSEGDE:
    case TYPE_VSSEGTE:
      return true;
    default:
      return !is_vector_insn (insn);
    }
}

} // namespace

void
record_pointers ()
{
  rtl::hold<recorder> (rtl::until::function_end);
}

access::access (rtx_insn *insn)
{
  rtl::mend_points_to_sets ();
  const_rtx mem = NULL_RTX;
  bool agree = true;
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iter, array, PATTERN (insn), NONCONST)
    if (MEM_P (*iter))
      {
        agree &= !mem || MEM_EXPR (mem) == MEM_EXPR (*iter);
        mem = *iter;
      }
    else if (GET_CODE (*iter) == SET || GET_CODE (*iter) == CLOBBER)
      m_writes |= MEM_P (XEXP (*iter, 0));
  m_exists = mem;
  if (!mem || !agree || !stays_in_one_object (insn)
      || rtl::effects_of (insn).exceeds_mem)
    return;
  m_is_constant = MEM_READONLY_P (mem) && !m_writes;
  if (!MEM_EXPR (mem) || !rtl::held<recorder>)
    return;
  m_is_spill = rtl::is_spill_slot (mem);
  if (!m_is_spill)
    m_pointer = pointer_into (MEM_EXPR (mem));
}

bool
access::conflicts_with (const access &other) const
{
  if (!m_exists || !other.m_exists || !(m_writes || other.m_writes)
      || m_is_constant || other.m_is_constant)
    return false;
  if ((m_is_spill && other.m_pointer) || (other.m_is_spill && m_pointer))
    return false;
  if (!m_pointer || !other.m_pointer)
    return true;
  // Where two pointers are equal, GCC and its front ends use either for the
  // other.  So what its sets conclude from restrict may no longer hold.
  for (tree pointer : { m_pointer, other.m_pointer })
    if (const pt_solution *targets = targets_of (pointer);
        targets && targets->vars_contains_restrict)
      return true;
  // This also knows when two names stand for one variable.
  if (TREE_CODE (m_pointer) == ADDR_EXPR
      && TREE_CODE (other.m_pointer) == ADDR_EXPR)
    return compare_base_decls (TREE_OPERAND (m_pointer, 0),
                               TREE_OPERAND (other.m_pointer, 0))
           != 0;
  return ptr_derefs_may_alias_p (m_pointer, other.m_pointer);
}

bool
object_oracle::may_overlap (const rtl::access &earlier,
                            const rtl::access &later)
{
  auto of = [&] (rtx_insn *insn) -> const access &
    { return m_known.try_emplace (INSN_UID (insn), insn).first->second; };
  return of (earlier.insn).conflicts_with (of (later.insn));
}

} // namespace snug::merge
