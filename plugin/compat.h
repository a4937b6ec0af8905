// GCC's headers, in an order that works, and the differences between its
// versions.  Every plugin source that touches GCC includes this file first.

#ifndef SNUG_PLUGIN_COMPAT_H
#define SNUG_PLUGIN_COMPAT_H

// GCC's system.h poisons names that the standard headers use.
#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <deque>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <random>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

// Lets the target's headers declare what only its own code normally sees.
#define IN_TARGET_CODE 1

#include "gcc-plugin.h"
#include "bversion.h"
#include "backend.h"
#include "target.h"
#include "rtl.h"
#include "tree.h"
#include "stringpool.h"
#include "attribs.h"
#include "cfghooks.h"
#include "df.h"
#include "memmodel.h"
#include "tm_p.h"
#include "insn-config.h"
#include "regs.h"
#include "ira.h"
#include "emit-rtl.h"
#include "recog.h"
#include "insn-attr.h"
#include "alias.h"
#include "cfganal.h"
#include "cfgloop.h"
#include "cfgrtl.h"
#include "cgraph.h"
#include "context.h"
#include "diagnostic.h"
#include "explow.h"
#include "expr.h"
#include "function-abi.h"
#include "output.h"
#include "predict.h"
#include "print-rtl.h"
#include "regrename.h"
#include "rtl-iter.h"
#include "rtlanal.h"
#include "sched-int.h"
#include "spellcheck.h"
#include "tree-pass.h"
#include "valtrack.h"

// Before GCC 13, RISC-V has no vector registers.
#if BUILDING_GCC_MAJOR < 13
#define V_REGS NO_REGS
#endif

// Before GCC 14, RISC-V has no FRM, XTheadVector or segments.  optabs.h needs a
// header that is not installed for plugins.
#if BUILDING_GCC_MAJOR < 14
#define FRM_REGNUM INVALID_REGNUM
#define TARGET_XTHEADVECTOR false
#define TYPE_VLSEGDFF TYPE_VLDFF
extern int have_insn_for (rtx_code, machine_mode);
extern rtx_insn *gen_add2_insn (rtx, rtx);
#else
#include "optabs.h"
#endif

// GCC 14 lets a constraint refuse some registers of its class.
inline bool
passes_register_filters ([[maybe_unused]] const operand_alternative *rules,
                         [[maybe_unused]] int slot,
                         [[maybe_unused]] unsigned int regno)
{
#if BUILDING_GCC_MAJOR < 14
  return true;
#else
  return test_register_filters (alternative_register_filters (rules, slot),
                                regno);
#endif
}

#define HAVE_RISCV_VECTOR_CRYPTO (BUILDING_GCC_MAJOR >= 14)

// Does haifa keep instructions from passing a call before allocation?
constexpr bool calls_are_scheduling_barriers = BUILDING_GCC_MAJOR >= 14;

constexpr bool masked_loads_name_their_else_value = BUILDING_GCC_MAJOR >= 15;

// Does the prologue change the processor's mode, as for SME's streaming?
inline bool
prologue_changes_mode ()
{
#if BUILDING_GCC_MAJOR < 14
  return false;
#else
  return targetm.use_late_prologue_epilogue ();
#endif
}

inline void
silence_warnings ()
{
#if BUILDING_GCC_MAJOR < 14
  global_dc->dc_inhibit_warnings = true;
#else
  global_dc->m_inhibit_warnings = true;
#endif
}

inline bool
takes_asm_words_for_symbols ()
{
#if BUILDING_GCC_MAJOR < 16
  return false;
#else
  return flag_toplevel_asm_heuristics;
#endif
}

// Unlike register_attribute, this works before GCC has made its own table.
inline void
register_gnu_attribute (const attribute_spec &attribute)
{
  // GCC keeps pointers into the array.  Before GCC 14, an empty row ends it.
  static const attribute_spec table[] = { attribute, {} };
#if BUILDING_GCC_MAJOR < 14
  register_scoped_attributes (table, "gnu");
#else
  register_scoped_attributes ({ "gnu", { table, 1 } });
#endif
}

// GCC 16 renamed these RISC-V functions.
#if BUILDING_GCC_MAJOR >= 16
#define riscv_v_ext_tuple_mode_p riscv_tuple_mode_p
#define riscv_v_ext_vector_mode_p riscv_vla_mode_p
#endif

#endif
