// Checks a change on the RTL itself, without the model that proposed it.

#ifndef SNUG_PLUGIN_MERGE_CHECKER_H
#define SNUG_PLUGIN_MERGE_CHECKER_H

#include "plugin/merge/vtype.h"

namespace snug::merge
{

// Where every input of every instruction in a sequence comes from.
class data_flow
{
public:
  data_flow (const std::vector<rtx_insn *> &insns, const HARD_REG_SET &live_out,
             const vtype &on_entry);

  // Says how this sequence can behave unlike ORIGINAL; null if it cannot.
  const char *difference_from (const data_flow &original) const;

private:
  // An instruction's UID and which of its registers; UID 0 is the entry.
  using origin = std::pair<int, int>;
  // The AVL's origin or constant, and SEW / LMUL.
  using length = std::pair<origin, int>;
  struct effect
  {
    rtx_insn *insn;
    int place;
    std::vector<origin> inputs;
    length vl;
    vtype type;
  };

  std::map<int, effect> m_effects;
  effect m_exit;
};

} // namespace snug::merge

#endif
