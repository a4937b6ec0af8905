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

} // namespace

void
add_link_warning ()
{
  symtab->finalize_toplevel_asm (build_string (sizeof directive, directive));
}

void
remove_link_warnings ()
{
  // From GCC 16 on, the link between two nodes has their base's type.
  for (asm_node *node = symtab->first_asm_symbol (); node;
       node = static_cast<asm_node *> (node->next))
    if (TREE_CODE (node->asm_str) == STRING_CST
        && strcmp (TREE_STRING_POINTER (node->asm_str), directive) == 0)
      node->asm_str = build_string (1, "");
}

} // namespace snug::driver
