// None of snug's code runs in such a link, so the assembler has to speak.  GCC
// streams top-level asm statements.  Before GCC 16 they all go to one
// partition.

#include "plugin/compat.h"

#include "plugin/driver/link-check.h"

namespace snug::driver
{
namespace
{

constexpr char directive[]
    = ".ifndef .Lsnug_warned\n"
      ".set .Lsnug_warned, 1\n"
      ".warning \"snug: loaded for compiling but not for this link, so it has "
      "changed nothing; with -flto, give its flag to the link too\"\n"
      ".endif";

// Runs once the bytecode is written, and at a link before partitioning.
class link_check : public ipa_opt_pass_d
{
public:
  link_check ()
      : ipa_opt_pass_d ({ IPA_PASS, "*snug_link_check", OPTGROUP_NONE,
                          TV_PLUGIN_RUN, 0, 0, 0, 0, 0 },
                        g, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr,
                        0, nullptr, nullptr)
  {
  }

  bool gate (function *) final
  {
    return flag_incremental_link != INCREMENTAL_LINK_LTO;
  }
  unsigned int execute (function *) final;
};

unsigned int
link_check::execute (function *)
{
  bool has_others = false;
  // From GCC 16 on, the link between two nodes has their base's type.
  for (asm_node *node = symtab->first_asm_symbol (); node;
       node = static_cast<asm_node *> (node->next))
    if (TREE_CODE (node->asm_str) == STRING_CST
        && strcmp (TREE_STRING_POINTER (node->asm_str), directive) == 0)
      node->asm_str = build_string (1, "");
    else
      has_others = true;
  // GCC can drop only all of them, and may give an empty one a partition.
  if (!has_others)
    symtab->clear_asm_symbols ();
  return 0;
}

} // namespace

void
add_link_warning ()
{
  if (!takes_asm_words_for_symbols ())
    symtab->finalize_toplevel_asm (build_string (sizeof directive, directive));
}

void
register_link_check ()
{
  register_pass (new link_check, PASS_POS_INSERT_BEFORE, "whole-program", 1);
}

} // namespace snug::driver
