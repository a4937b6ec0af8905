#include "plugin/vector/merge/insn-model.h"

#include "plugin/rtl/changes.h"

namespace snug::merge
{
namespace
{

struct type_row
{
  const char *name;
  work kind;
};

// INSN's row of insn-types.def, if it has one.
std::optional<type_row>
type_of (rtx_insn *insn)
{
  if (!NONDEBUG_INSN_P (insn) || recog_memoized (insn) < 0)
    return {};
  switch (get_attr_type (insn))
    {
#define SNUG_TYPE(type, kind)                                                  \
  case TYPE_##type:                                                            \
    return type_row{ #type, work::kind };
#include "plugin/vector/merge/insn-types.def"
#undef SNUG_TYPE
    default:
      return {};
    }
}

// Is X a register, or part of one, in a vector mode?
bool
is_vector_register (const_rtx x)
{
  return (REG_P (x) || (SUBREG_P (x) && REG_P (SUBREG_REG (x))))
         && VECTOR_MODE_P (GET_MODE (x));
}

// INSN's pattern, or the first part of it.
rtx
main_set (rtx_insn *insn)
{
  rtx body = PATTERN (insn);
  return GET_CODE (body) == PARALLEL ? XVECEXP (body, 0, 0) : body;
}

// The UNSPEC_VPREDICATE of BODY, which holds the mask, vl and vtype.
rtx
find_predicate (rtx body)
{
  subrtx_var_iterator::array_type array;
  FOR_EACH_SUBRTX_VAR (iter, array, body, NONCONST)
    if (GET_CODE (*iter) == UNSPEC && XINT (*iter, 1) == UNSPEC_VPREDICATE)
      return *iter;
  return NULL_RTX;
}

// A mask is an operand that could be all ones.  vcompress has a source in its
// place, and vcpop and vfirst have one beside it.
int
find_mask (rtx predicate)
{
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (iter, array, &XVECEXP (predicate, 0, 0), NONCONST)
    if (is_vector_register (**iter))
      if (int i = operand_at (*iter);
          i >= 0 && strstr (recog_data.constraints[i], "Wc1"))
        return i;
  return -1;
}

// The "merge_op_idx" attribute is missing for some types and points at a source
// in others, so this goes by the pattern.  Returns the operand's place.
rtx *
find_merge (rtx set)
{
  for (int i = 1; i < recog_data.n_operands; i++)
    if (strstr (recog_data.constraints[i], "vu"))
      return recog_data.operand_loc[i];
  // Multiply-adds and most ciphers merge into one of their sources.
  rtx source = SET_SRC (set);
  if (GET_CODE (source) == IF_THEN_ELSE)
    return &XEXP (source, 2);
  return nullptr;
}

// Does SET read the register at MERGE in another place too?
bool
reads_elsewhere (rtx set, rtx *merge)
{
  rtx reg = *merge;
  rtl::scoped_value<rtx> hidden (*merge, pc_rtx);
  return reg_overlap_mentioned_p (reg, SET_SRC (set));
}

// Has the extracted instruction such an input?
bool
has_scalar_float_operand ()
{
  for (int i = 1; i < recog_data.n_operands; i++)
    if (SCALAR_FLOAT_MODE_P (recog_data.operand_mode[i]))
      return true;
  return false;
}

} // namespace

const core &
current_core ()
{
  const char *tuning = riscv_tune_string ? riscv_tune_string : riscv_cpu_string;
  if (riscv_microarchitecture == sifive_7)
    tuning = "sifive-7-series";
  else if (riscv_microarchitecture == sifive_p600)
    tuning = "sifive-p600-series";
  return find_core (get_options ().core, tuning ? tuning : "");
}

bool
agnostic_reads ()
{
  const std::string &choice = get_options ().merge_read;
  return choice == "auto" ? current_core ().agnostic_reads : choice == "always";
}

std::optional<work>
kind_of (rtx_insn *insn)
{
  std::optional<type_row> type = type_of (insn);
  return type ? std::optional (type->kind) : std::nullopt;
}

bool
is_vector_insn (rtx_insn *insn)
{
  std::optional<type_row> type = type_of (insn);
  return type && workload{ type->kind }.is_vector ();
}

bool
is_group_copy (const rtx_insn *insn)
{
  const_rtx set = PATTERN (insn);
  return GET_CODE (set) == SET && REG_P (SET_DEST (set))
         && REG_P (SET_SRC (set)) && V_REG_P (REGNO (SET_DEST (set)))
         && V_REG_P (REGNO (SET_SRC (set)))
         && !riscv_v_ext_tuple_mode_p (GET_MODE (SET_DEST (set)));
}

void
expose_copy (rtl::transaction &change, rtx_insn *insn)
{
  std::optional<work> kind = kind_of (insn);
  if (kind != work::v_multiply && kind != work::v_fused)
    return;
  if (insn_data[INSN_CODE (insn)].output_format != INSN_OUTPUT_FORMAT_MULTI)
    return;
  extract_constrain_insn (insn);
  const char *text
      = insn_data[INSN_CODE (insn)].output.multi[which_alternative];
  char copied = 0;
  if (sscanf (text, "vmv%%m%*cr.v\t%%0,%%%c", &copied) != 1
      || !ISDIGIT (copied))
    return;
  int operand = copied - '0';
  rtx target = recog_data.operand[0], source = recog_data.operand[operand];
  if (!REG_P (target) || !REG_P (source))
    return;
  rtl::replacements reads;
  for (rtx *place : rtl::places_of_operand (operand))
    reads.push_back ({ place, target });
  rtx_insn *copy = change.insert_before (gen_rtx_SET (target, source), insn,
                                         INSN_LOCATION (insn));
  if (copy && !change.replace (insn, reads))
    change.remove (copy);
}

std::optional<insn_model>
describe (rtx_insn *insn, const vtype *in_force)
{
  std::optional<type_row> type = type_of (insn);
  if (!type)
    return {};
  insn_model model;
  model.kind = type->kind;
  rtx set = main_set (insn);
  if (!workload{ model.kind }.is_vector () || GET_CODE (set) != SET)
    {
      extract_insn_cached (insn);
      return model;
    }

  rtx predicate = find_predicate (set);
  model.uses_vtype = predicate || get_attr_has_vtype_op (insn);
  if (in_force)
    {
      model.tail_undisturbed = in_force->tail_undisturbed;
      model.mask_undisturbed = in_force->mask_undisturbed;
    }
  else if (predicate && is_vector_register (SET_DEST (set)))
    {
      model.tail_undisturbed
          = get_attr_ta (insn) == riscv_vector::TAIL_UNDISTURBED;
      model.mask_undisturbed
          = get_attr_ma (insn) == riscv_vector::MASK_UNDISTURBED;
    }
  extract_insn_cached (insn);
  if (predicate)
    model.mask_operand = find_mask (predicate);
  if (is_vector_register (SET_DEST (set)))
    model.destination = SET_DEST (set);

  // The tail of a mask is always agnostic.  Reductions write one element,
  // whatever the mask.
  bool merges = model.destination && model.uses_vtype;
  if (!merges || GET_MODE_CLASS (GET_MODE (SET_DEST (set))) == MODE_VECTOR_BOOL)
    model.tail_undisturbed = false;
  if (!merges || model.mask_operand < 0
      || (type->kind >= work::v_reduce && type->kind <= work::v_ordered_reduce))
    model.mask_undisturbed = false;
  if (!merges)
    return model;

  rtx *merge = find_merge (set);
  if (merge)
    model.merge_operand = operand_at (merge);
  if (merge && is_vector_register (*merge))
    model.merge_only = reads_elsewhere (set, merge) ? NULL_RTX : *merge;
  else if (model.tail_undisturbed || model.mask_undisturbed)
    model.old_destination = false_read::always;
  else
    model.old_destination = false_read::if_agnostic_reads;
  return model;
}

// The type attribute lumps together instructions whose times differ much.
workload
workload_of (rtx_insn *insn, const insn_model &model)
{
  work kind = model.kind;
  if (!workload{ kind }.is_vector ())
    return { kind };
  workload load = { kind, eighths_of (get_attr_vlmul (insn)) };
  if (int sew = get_attr_sew (insn); sew >= 8 && sew <= 64)
    load.sew = sew;
  attr_type type = get_attr_type (insn);
  extract_insn_cached (insn);
  for (int i = 0; i < recog_data.n_operands; i++)
    {
      rtx operand = recog_data.operand[i];
      if (riscv_v_ext_tuple_mode_p (GET_MODE (operand)))
        load.fields = riscv_vector::get_nf (GET_MODE (operand));
      if (!model.uses_vtype && is_vector_register (operand))
        load.lmul_eighths
            = 8 * hard_regno_nregs (V_REG_FIRST, GET_MODE (operand));
    }
  if (type == TYPE_VLSEGDE && load.fields == 2)
    load.kind = work::v_load_pairs;
  else if (type == TYPE_VSSEGTE && load.fields == 2)
    load.kind = work::v_store_pairs;
  else if (type == TYPE_VLDM || type == TYPE_VSTM)
    load.lmul_eighths = 8;
  else if (type == TYPE_VFSQRT
           && !rtl::has_part (PATTERN (insn), [] (const_rtx x)
                                { return GET_CODE (x) == SQRT; }))
    load.kind = work::v_convert;
  else if (type == TYPE_VICALU
           && GET_MODE_CLASS (recog_data.operand_mode[0]) == MODE_VECTOR_BOOL)
    load.kind = work::v_compare;
  else if (kind == work::v_float_divide && load.sew <= 32
           && (load.sew < 32 || has_scalar_float_operand ()))
    load.kind = work::v_divide_by_scalar;
  else if (type == TYPE_VGATHER && !VECTOR_MODE_P (recog_data.operand_mode[4]))
    load.kind = work::v_shift;
  return load;
}

void
trace_reads (rtx_insn *insn, const insn_model &model)
{
  auto name = [] (rtx reg) -> std::string
    {
      unsigned int number = reg_or_subregno (reg);
      return HARD_REGISTER_NUM_P (number) ? reg_names[number]
                                          : "r" + std::to_string (number);
    };
  const char *type = type_of (insn)->name;
  extract_insn_cached (insn);
  std::string text;
  if (model.destination)
    text += " writes=" + name (model.destination);
  for (int i = 0; i < recog_data.n_operands; i++)
    {
      rtx operand = recog_data.operand[i];
      if (!is_vector_register (operand) || recog_data.operand_type[i] == OP_OUT)
        continue;
      std::string read = "[" + std::to_string (i) + "]=" + name (operand);
      if (i == model.merge_operand)
        text += " merge" + read;
      if (i == model.mask_operand)
        text += " mask" + read;
      else if (i != model.merge_operand)
        text += " source" + read;
    }
  if (model.has_false_read ())
    text += " false=" + name (model.destination);
  if (model.destination && model.uses_vtype)
    text += std::string (model.tail_undisturbed ? " tu" : " ta")
            + (model.mask_undisturbed ? " mu" : " ma");
  trace ("insn %d, %s:%s", INSN_UID (insn), type, text.c_str ());
}

} // namespace snug::merge
