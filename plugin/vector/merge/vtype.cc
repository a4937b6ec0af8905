#include "plugin/vector/merge/vtype.h"

#include "plugin/rtl/blocks.h"
#include "plugin/rtl/operands.h"

namespace snug::merge
{
namespace
{

// Is INSN one of the three forms of vsetvl?
bool
is_vsetvl (rtx_insn *insn)
{
  return NONJUMP_INSN_P (insn) && recog_memoized (insn) >= 0
         && get_attr_type (insn) == TYPE_VSETVL;
}

// May INSN leave another vtype than it found?
bool
changes_vtype (rtx_insn *insn)
{
  return NONDEBUG_INSN_P (insn)
         && (CALL_P (insn) || is_vsetvl (insn) || rtl::is_asm (insn));
}

// What is known where paths with A and B meet.
vtype
join (const vtype &a, const vtype &b)
{
  if (a == b)
    return a;
  return { 0, 0, a.tail_undisturbed || b.tail_undisturbed,
           a.mask_undisturbed || b.mask_undisturbed, false };
}

} // namespace

int
eighths_of (int vlmul)
{
  using namespace riscv_vector;
  if (vlmul <= LMUL_8)
    return 8 << vlmul;
  return vlmul >= LMUL_F8 && vlmul <= LMUL_F2 ? 1 << (vlmul - LMUL_F8) : 8;
}

bool
vtype::operator== (const vtype &other) const
{
  return sew == other.sew && lmul_eighths == other.lmul_eighths
         && tail_undisturbed == other.tail_undisturbed
         && mask_undisturbed == other.mask_undisturbed && exact == other.exact;
}

void
vtype::step (rtx_insn *insn)
{
  if (!changes_vtype (insn))
    return;
  *this = {};
  const_rtx set = set_of (gen_rtx_REG (SImode, VTYPE_REGNUM), insn);
  if (!is_vsetvl (insn) || !set || GET_CODE (set) != SET
      || GET_CODE (SET_SRC (set)) != UNSPEC || XVECLEN (SET_SRC (set), 0) != 4)
    return;
  auto field
      = [&] (int i) -> int { return INTVAL (XVECEXP (SET_SRC (set), 0, i)); };
  *this = { field (0), eighths_of (field (1)),
            field (2) == riscv_vector::TAIL_UNDISTURBED,
            field (3) == riscv_vector::MASK_UNDISTURBED, true };
}

std::vector<vtype>
vtypes_on_entry ()
{
  int count = last_basic_block_for_fn (cfun);
  std::vector<vtype> result (count);
  std::vector<std::optional<vtype>> set_by (count);
  basic_block bb;
  rtx_insn *insn;
  FOR_EACH_BB_FN (bb, cfun)
    FOR_BB_INSNS_REVERSE (bb, insn)
      if (changes_vtype (insn))
        {
          set_by[bb->index].emplace ().step (insn);
          break;
        }

  // Empty until a path from the entry has reached the block.
  std::vector<std::optional<vtype>> on_exit (count);
  on_exit[ENTRY_BLOCK].emplace ();
  rtl::block_worklist pending (DF_FORWARD);
  while ((bb = pending.next ()))
    {
      std::optional<vtype> in_force;
      for (edge e : bb->preds)
        if (std::optional<vtype> arriving = on_exit[e->src->index])
          {
            if (e->flags & EDGE_COMPLEX)
              arriving.emplace ();
            in_force = join (in_force.value_or (*arriving), *arriving);
          }
      // In reverse postorder, some predecessor comes first.
      gcc_assert (in_force);
      result[bb->index] = *in_force;
      vtype leaving = set_by[bb->index].value_or (*in_force);
      if (!(std::exchange (on_exit[bb->index], leaving) == leaving))
        for (edge e : bb->succs)
          pending.add (e->dest);
    }
  return result;
}

} // namespace snug::merge
