#include "plugin/vector/merge/rtl-region.h"

#include "plugin/vector/merge/alias.h"
#include "plugin/rtl/changes.h"
#include "plugin/rtl/constraints.h"
#include "plugin/rtl/register-rules.h"
#include "sched/colour/disjoint-sets.h"

namespace snug::merge
{
namespace
{

static_assert (FIRST_PSEUDO_REGISTER == register_count
               && V_REG_FIRST == first_vector_register);

// A register in the instruction that recog_data holds.
struct mention
{
  rtx *place;
  // -1 if the pattern itself names the register.
  int operand;
  bool is_write;
};

// Adds the registers under PLACE to RESULT, other than the fixed ones.
void
find_mentions (rtx *place, bool is_write, std::vector<mention> &result)
{
  rtx x = *place;
  // Only vsetvls change a fixed register within a region.
  if (CONSTANT_P (x) || (REG_P (x) && fixed_regs[REGNO (x)]))
    return;
  if (REG_P (x))
    return result.push_back ({ place, operand_at (place), is_write });
  bool sets = GET_CODE (x) == SET || GET_CODE (x) == CLOBBER;
  const char *format = GET_RTX_FORMAT (GET_CODE (x));
  for (int i = 0; format[i]; i++)
    if (format[i] == 'e')
      find_mentions (&XEXP (x, i), sets && i == 0, result);
    else if (format[i] == 'E')
      for (int j = 0; j < XVECLEN (x, i); j++)
        find_mentions (&XVECEXP (x, i, j), false, result);
}

// What a vsetvl sets, with a number for each distinct value of vl.
struct configuration
{
  vtype type;
  int vl;
  int ratio;
  // The value or constant that vl comes from.
  std::pair<bool, int> avl;
  int op;
  bool keeps_vl;
};

class builder
{
public:
  explicit builder (rtl_region &result);

private:
  // What one mention demands of the registers of its web.
  struct demand
  {
    rtx reg;
    reg_class allowed;
  };

  void add_op (rtx_insn *insn);
  int add_value (int regno, int writer);
  int current_value (int regno);
  void add_configuration (rtx_insn *insn);
  void find_equal_configurations ();
  void order_accesses ();
  HARD_REG_SET usable_registers () const;
  void make_webs ();

  rtl_region &m_result;
  region &m_code;
  std::array<int, register_count> m_current;
  // The values that must be renamed together.
  sched::colouring::disjoint_sets m_webs;
  // For each reference.
  std::vector<demand> m_demands;
  std::vector<configuration> m_configs;
  std::vector<mention> m_mentions;
};

builder::builder (rtl_region &result) : m_result (result), m_code (result.code)
{
  m_current.fill (-1);
  m_configs.push_back ({ result.run.on_entry, 0, 0, {}, -1, false });
  m_code.ops.reserve (result.run.insns.size ());
  for (rtx_insn *insn : result.run.insns)
    add_op (insn);
  for (int regno = 0; regno < register_count; regno++)
    if (TEST_HARD_REG_BIT (result.run.live_out, regno) && !fixed_regs[regno])
      {
        int held = current_value (regno);
        m_code.values[held].live_out = true;
      }
  find_equal_configurations ();
  order_accesses ();
  make_webs ();
}

// Starts a new value in REGNO, from operation WRITER, and returns it.
int
builder::add_value (int regno, int writer)
{
  m_code.values.push_back ({ regno, writer });
  return m_current[regno] = m_webs.add ();
}

// The value in REGNO.  If there is none yet, it is live on entry.
int
builder::current_value (int regno)
{
  return m_current[regno] >= 0 ? m_current[regno] : add_value (regno, -1);
}

// Appends INSN as an operation, and joins the values that its operands tie.
void
builder::add_op (rtx_insn *insn)
{
  int index = m_code.ops.size ();
  insn_model model = *describe (insn, &m_configs.back ().type);
  op &next = m_code.ops.emplace_back ();
  next.load = workload_of (insn, model);
  next.destination = model.old_destination;
  next.is_copy = is_group_copy (insn);
  if (next.load.is_vector ())
    next.configs = uint64_t (1) << (m_configs.size () - 1);
  if (model.kind == work::vsetvl)
    add_configuration (insn);

  rtl::alternative form = rtl::matched_alternative (insn);
  m_mentions.clear ();
  find_mentions (&PATTERN (insn), false, m_mentions);
  std::stable_partition (m_mentions.begin (), m_mentions.end (),
                         [] (const mention &use) { return !use.is_write; });

  // The first value of each operand, or of the one that it must match.
  std::array<int, MAX_RECOG_OPERANDS> tied;
  tied.fill (-1);
  for (const mention &use : m_mentions)
    {
      rtx reg = *use.place;
      int first = -1;
      for (unsigned int regno = REGNO (reg); regno < END_REGNO (reg); regno++)
        {
          int held
              = use.is_write ? add_value (regno, index) : current_value (regno);
          if (use.is_write)
            {
              next.writes.push_back (held);
              m_code.values[held].leads = first < 0;
            }
          else
            next.reads.push_back ({ held, reg == model.merge_only, first < 0 });
          if (first < 0)
            first = held;
          m_webs.join (held, first);
        }
      reg_class allowed = NO_REGS;
      if (use.operand >= 0 && V_REG_P (REGNO (reg)))
        {
          allowed = form.class_of (use.operand);
          int matched = form.rules[use.operand].matches;
          int &partner = tied[matched >= 0 ? matched : use.operand];
          if (partner >= 0)
            m_webs.join (first, partner);
          partner = first;
        }
      m_result.references.push_back ({ index, use.place, first });
      m_demands.push_back ({ reg, allowed });
    }
}

// Records what the vsetvl INSN, the latest operation, sets.
void
builder::add_configuration (rtx_insn *insn)
{
  int number = m_configs.size ();
  configuration next = m_configs.back ();
  next.type.step (insn);
  next.op = m_code.ops.size () - 1;
  const_rtx set = set_of (gen_rtx_REG (SImode, VL_REGNUM), insn);
  next.keeps_vl = !set;
  bool has_result = set && XVECLEN (PATTERN (insn), 0) > 2;
  if (set)
    {
      rtx avl = XVECEXP (SET_SRC (set), 0, 0);
      next.vl = number;
      next.ratio = next.type.ratio ();
      next.avl = { REG_P (avl),
                   REG_P (avl) ? current_value (REGNO (avl)) : INTVAL (avl) };
      // Asking for the vl that an earlier vsetvl gave gives it again.
      int giver = REG_P (avl) ? m_code.values[next.avl.second].writer : -1;
      for (const configuration &earlier : m_configs)
        if (earlier.ratio == next.ratio
            && (earlier.avl == next.avl || (giver >= 0 && earlier.op == giver)))
          next.vl = earlier.vl;
    }
  if (m_configs.back ().op >= 0 && next.keeps_vl && !m_configs.back ().keeps_vl)
    m_code.ops[m_configs.back ().op].removable = false;
  m_code.ops.back ().starts_config = number;
  m_code.ops.back ().removable = !has_result;
  m_configs.push_back (next);
}

// Lets each operation run under every configuration that has the same effect.
void
builder::find_equal_configurations ()
{
  for (size_t index = 0; index < m_code.ops.size (); index++)
    {
      op &next = m_code.ops[index];
      if (!next.load.is_vector ())
        continue;
      rtx_insn *insn = m_result.run.insns[index];
      const configuration &own = m_configs[__builtin_ctzll (next.configs)];
      attr_type type = get_attr_type (insn);
      bool is_load = type == TYPE_VLDE || type == TYPE_VLDS;
      bool is_store = type == TYPE_VSTE || type == TYPE_VSTS;
      bool whole_register
          = !refers_to_regno_p (VTYPE_REGNUM, PATTERN (insn))
            && (type == TYPE_VMOV || type == TYPE_VLDR || type == TYPE_VSTR);
      auto suits = [&] (const configuration &other)
        {
          const vtype &a = own.type, &b = other.type;
          if (whole_register)
            return b.exact;
          if (!a.exact || !b.exact || own.vl != other.vl
              || a.ratio () != b.ratio ())
            return false;
          return a == b || is_store
                 || (is_load && a.tail_undisturbed == b.tail_undisturbed
                     && a.mask_undisturbed == b.mask_undisturbed);
        };
      for (size_t number = 0; number < m_configs.size (); number++)
        next.configs |= uint64_t (suits (m_configs[number])) << number;
    }
}

// Keeps the accesses in order that may touch the same memory.
void
builder::order_accesses ()
{
  std::vector<std::pair<int, access>> earlier;
  for (size_t index = 0; index < m_code.ops.size (); index++)
    if (access next (m_result.run.insns[index]); next.exists ())
      {
        for (const auto &[other, what] : earlier)
          m_code.ops[index].after[other] = next.conflicts_with (what);
        earlier.emplace_back (index, next);
      }
}

// Those that need no save: the ABI lets the function clobber them, or the
// region writes them already.
HARD_REG_SET
builder::usable_registers () const
{
  HARD_REG_SET result = {};
  if (!lookup_attribute ("interrupt",
                         TYPE_ATTRIBUTES (TREE_TYPE (current_function_decl))))
    result = crtl->abi->full_reg_clobbers ();
  for (const value &held : m_code.values)
    if (held.writer >= 0)
      SET_HARD_REG_BIT (result, held.reg);
  return result;
}

// Makes the webs, each with the shifts that all its mentions allow.
void
builder::make_webs ()
{
  std::vector<int> web_of (m_code.values.size (), -1);
  std::vector<bool> pinned;
  for (size_t index = 0; index < m_code.values.size (); index++)
    {
      value &held = m_code.values[index];
      int &number = web_of[m_webs.find (index)];
      if (number < 0)
        {
          number = m_code.webs.size ();
          m_code.webs.emplace_back ();
          pinned.push_back (false);
        }
      held.web = number;
      m_code.webs[number].values.push_back (index);
      if (held.writer < 0 || held.live_out || !V_REG_P (held.reg))
        pinned[number] = true;
    }

  HARD_REG_SET usable = usable_registers ();
  std::vector<demand> last_demand (m_code.webs.size ());
  for (size_t i = 0; i < m_demands.size (); i++)
    {
      int number = m_code.values[m_result.references[i].value].web;
      if (pinned[number])
        continue;
      auto [reg, allowed] = m_demands[i];
      demand last = std::exchange (last_demand[number], m_demands[i]);
      std::vector<int> &shifts = m_code.webs[number].shifts;
      if (!last.reg)
        {
          shifts.resize (V_REG_NUM - REG_NREGS (reg) + 1);
          std::iota (shifts.begin (), shifts.end (),
                     V_REG_FIRST - int (REGNO (reg)));
        }
      else if (last.allowed == allowed && rtx_equal_p (last.reg, reg))
        continue;
      HARD_REG_SET fitting = usable & reg_class_contents[allowed];
      int regno = REGNO (reg), count = REG_NREGS (reg);
      machine_mode mode = GET_MODE (reg);
      auto unfit = [&] (int shift)
        {
          int first = regno + shift;
          if (shift == 0 || !V_REG_P (first) || !V_REG_P (first + count - 1))
            return true;
          for (int j = 0; j < count; j++)
            if (!TEST_HARD_REG_BIT (fitting, first + j)
                || !rtl::can_rename (regno + j, first + j))
              return true;
          return !rtl::can_hold (first, mode);
        };
      shifts.erase (std::remove_if (shifts.begin (), shifts.end (), unfit),
                    shifts.end ());
    }
}

// Does INSN write only memory and whole registers that a region may change?
bool
writes_plainly (rtx_insn *insn, bool is_vsetvl)
{
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iter, array, PATTERN (insn), NONCONST)
    {
      rtx_code code = GET_CODE (*iter);
      if (code == SUBREG || code == COND_EXEC || code == TRAP_IF
          || GET_RTX_CLASS (code) == RTX_AUTOINC)
        return false;
      if (code != SET && code != CLOBBER)
        continue;
      const_rtx target = XEXP (*iter, 0);
      if (!REG_P (target))
        {
          if (!MEM_P (target) && target != pc_rtx
              && GET_CODE (target) != SCRATCH)
            return false;
        }
      else if (unsigned int regno = REGNO (target);
               regno == VL_REGNUM || regno == VTYPE_REGNUM
                   ? !is_vsetvl
                   : fixed_regs[regno] || global_regs[regno]
                         || (frame_pointer_needed
                             && regno == HARD_FRAME_POINTER_REGNUM))
        return false;
    }
  return true;
}

// With x0 as its AVL and no result, a vsetvl would keep vl unlike its RTL says.
bool
is_understood_vsetvl (rtx_insn *insn)
{
  vtype type;
  type.step (insn);
  const_rtx set = set_of (gen_rtx_REG (SImode, VL_REGNUM), insn);
  if (!type.exact || !set)
    return type.exact;
  rtx avl = XVECEXP (SET_SRC (set), 0, 0);
  return CONST_INT_P (avl)
         || (REG_P (avl)
             && (REGNO (avl) != 0 || XVECLEN (PATTERN (insn), 0) > 2));
}

// An operand marked "+" is read even if the pattern only sets it.
bool
has_hidden_input ()
{
  for (int i = 0; i < recog_data.n_operands; i++)
    if (recog_data.operand_type[i] == OP_INOUT && REG_P (recog_data.operand[i]))
      return true;
  return false;
}

// REG, moved by SHIFT, with what GCC knows about its contents.
rtx
shifted (rtx reg, int shift)
{
  rtx result = gen_raw_REG (GET_MODE (reg), REGNO (reg) + shift);
  if (!HARD_REGISTER_NUM_P (ORIGINAL_REGNO (reg)))
    ORIGINAL_REGNO (result) = ORIGINAL_REGNO (reg);
  REG_ATTRS (result) = REG_ATTRS (reg);
  REG_POINTER (result) = REG_POINTER (reg);
  return result;
}

} // namespace

bool
can_move (rtx_insn *insn)
{
  if (CALL_P (insn) || RTX_FRAME_RELATED_P (insn) || SCHED_GROUP_P (insn)
      || (JUMP_P (insn) && !any_condjump_p (insn) && !simplejump_p (insn)))
    return false;
  std::optional<work> kind = kind_of (insn);
  rtl::effects hidden = rtl::effects_of (insn);
  if (!kind || volatile_refs_p (PATTERN (insn)) || hidden.orders_memory
      || std::count (hidden.states.begin (), hidden.states.end (),
                     rtl::contact::writes))
    return false;
  // Keep both halves of a pair that the core fuses where they are.
  rtx_insn *next = next_nonnote_nondebug_insn (insn);
  if (next && INSN_P (next) && SCHED_GROUP_P (next))
    return false;
  bool is_vsetvl = kind == work::vsetvl;
  extract_insn_cached (insn);
  return !has_hidden_input () && writes_plainly (insn, is_vsetvl)
         && (!is_vsetvl || is_understood_vsetvl (insn));
}

rtl_region::rtl_region (const insn_run &source) : run (source)
{
  builder fills_in (*this);
}

bool
carry_out (rtl::transaction &change, const rtl_region &where,
           const plan &chosen)
{
  std::map<int, rtl::replacements> by_op;
  for (const reference &use : where.references)
    if (int shift = chosen.shifts[where.code.values[use.value].web])
      by_op[use.op].push_back ({ use.place, shifted (*use.place, shift) });
  for (const auto &[op, registers] : by_op)
    {
      rtx_insn *insn = where.run.insns[op];
      unsigned int tolerated = rtl::broken_rules (insn, PATTERN (insn));
      if (!change.replace (insn, registers,
                           [&]
                             {
                               return !(rtl::broken_rules (insn, PATTERN (insn))
                                        & ~tolerated);
                             }))
        return false;
    }
  for (const value &held : where.code.values)
    if (held.writer >= 0)
      df_set_regs_ever_live (chosen.reg (held), true);
  change.reorder (where.run.insns, chosen.order);
  return true;
}

} // namespace snug::merge
