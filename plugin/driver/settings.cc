// All that is known of a function is kept in its attributes, because GCC copies
// those to clones, streams them for LTO, and compares them before it folds two
// functions into one.  No event callback is used: annobin would turn itself
// off.

#include "plugin/driver/settings.h"

#include "plugin/driver/link-check.h"
#include "plugin/driver/passes.h"
#include "plugin/rtl/changes.h"

namespace snug
{
namespace
{

// No source can spell a name with a space.
const char source_attribute[] = "snug";
const char file_attribute[] = "snug file";
const char inlined_attribute[] = "snug inlined";

options command_line;
std::vector<std::string> command_line_words;

// Applies "KEY[=VALUE]" or "off" to RESULT.
std::optional<option_error>
apply_word (options &result, const std::string &word)
{
  size_t equals = word.find ('=');
  return parse_option (
      result, word == "off" ? "disable" : word.substr (0, equals),
      equals == std::string::npos ? nullptr : word.c_str () + equals + 1);
}

void
apply_attributes (options &result, const char *name, tree decl)
{
  for (tree found = DECL_ATTRIBUTES (decl);
       (found = lookup_attribute (name, found)); found = TREE_CHAIN (found))
    {
      bool was_disabled = result.disable;
      for (tree rest = TREE_VALUE (found); rest; rest = TREE_CHAIN (rest))
        {
          tree word = TREE_VALUE (rest);
          const char *text = TREE_CODE (word) == STRING_CST
                                 ? TREE_STRING_POINTER (word)
                                 : IDENTIFIER_POINTER (word);
          // Another version of snug may have made the object file.
          static std::set<std::string> refused;
          if (apply_word (result, text) && refused.insert (text).second)
            warning_at (DECL_SOURCE_LOCATION (decl), 0,
                        "snug: ignoring the unknown setting %qs", text);
        }
      result.disable |= was_disabled;
    }
}

// Clones such as "f.constprop.0" go with the function that they came from.
std::string_view
origin_of (std::string_view name)
{
  return name.substr (0, name.find ('.'));
}

// Is WORD the source or assembler name of the function DECL?
bool
names (std::string_view word, tree decl)
{
  for (tree identifier : { DECL_NAME (decl), DECL_NAME (DECL_ORIGIN (decl)),
                           DECL_ASSEMBLER_NAME (decl) })
    if (identifier)
      if (std::string_view name
          = targetm.strip_name_encoding (IDENTIFIER_POINTER (identifier));
          word == name || word == origin_of (name))
        return true;
  return false;
}

options
options_of (tree decl)
{
  options result = command_line;
  apply_attributes (result, file_attribute, decl);
  apply_attributes (result, source_attribute, decl);
  const std::vector<std::string> &skipped = result.skip_functions;
  if (lookup_attribute (inlined_attribute, DECL_ATTRIBUTES (decl))
      || std::any_of (skipped.begin (), skipped.end (),
                      [&] (const std::string &word)
                        { return names (word, decl); }))
    result.disable = true;
  return result;
}

void
add_attribute (tree decl, const char *name, tree arguments)
{
  DECL_ATTRIBUTES (decl)
      = tree_cons (get_identifier (name), arguments, DECL_ATTRIBUTES (decl));
}

bool
check_argument (tree argument)
{
  if (TREE_CODE (argument) != STRING_CST
      || strlen (TREE_STRING_POINTER (argument)) + 1
             != size_t (TREE_STRING_LENGTH (argument)))
    {
      if (argument != error_mark_node)
        error ("snug: the attribute takes plain strings, such as %<\"off\"%>");
      return false;
    }
  std::string word = TREE_STRING_POINTER (argument);
  std::string key = word.substr (0, word.find ('='));
  if (key == "max-changes" || key == "link-warning" || key == "on-mismatch"
      || key == "skip-functions")
    {
      error ("snug: %qs cannot be set for one function", key.c_str ());
      return false;
    }
  options scratch;
  std::optional<option_error> problem = apply_word (scratch, word);
  if (problem)
    {
      if (problem->misspelt == key)
        problem->candidates.emplace_back ("off");
      problem->message
          = "in attribute argument '" + word + "': " + problem->message;
      report_option_error (*problem);
    }
  return !problem;
}

tree
handle_attribute (tree *node, tree name, tree arguments, int, bool *is_dropped)
{
  if (TREE_CODE (*node) != FUNCTION_DECL)
    {
      warning (OPT_Wattributes, "%qE attribute only applies to functions",
               name);
      *is_dropped = true;
    }
  else
    for (tree rest = arguments; rest; rest = TREE_CHAIN (rest))
      *is_dropped |= !check_argument (TREE_VALUE (rest));
  return NULL_TREE;
}

// Every inliner removes the callee's node once it has copied its body.  The
// tree of scopes would tell as much, but it depends on -g.
void
note_inlining (cgraph_node *removed, void *)
{
  if (!removed->inlined_to || removed->inlined_to->decl != current_function_decl
      || !options_of (removed->decl).disable
      || options_of (current_function_decl).disable)
    return;
  add_attribute (current_function_decl, inlined_attribute, NULL_TREE);
  report_missed (nullptr, "left %s alone: it inlines %s, for which snug is off",
                 current_function_name (), removed->name ());
}

void
record_command_line ()
{
  tree words = NULL_TREE;
  for (const std::string &word : command_line_words)
    words = tree_cons (NULL_TREE, get_identifier (word.c_str ()), words);
  words = nreverse (words);
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
  add_attribute (node->decl, file_attribute, words);
}

// Says what WORD of skip-functions matches.  No clone has been made yet.
void
report_skipped (const std::string &word)
{
  bool has_match = false;
  cgraph_node *node;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node)
  if (names (origin_of (word), node->decl))
    {
      rtl::scoped_value place (current_function_decl, node->decl);
      if (names (word, node->decl))
        report_change (nullptr, "skip-functions: %s is left alone",
                       node->name ());
      else
        report_change (
            nullptr,
            "skip-functions: %s is left alone, if GCC makes that clone",
            word.c_str ());
      has_match = true;
    }
  if (!has_match)
    report_missed (nullptr, "skip-functions: no function of %s is named %s",
                   in_lto_p ? "this partition" : main_input_filename,
                   word.c_str ());
}

void
apply_command_line ()
{
  set_options (command_line);
  symtab->add_cgraph_removal_hook (note_inlining, nullptr);
  std::for_each (command_line.skip_functions.begin (),
                 command_line.skip_functions.end (), report_skipped);
}

// Runs after parsing, since a precompiled header replaces the symbol table with
// its hooks, and before anything is inlined.
void
start_file ()
{
  if (in_lto_p)
    return;
  apply_command_line ();
  if (flag_generate_lto && !command_line_words.empty ())
    record_command_line ();
  if (command_line.disable)
    return;
  if (!driver::has_passes)
    report_missed (nullptr, "off: it does not support this compiler's target");
  else if (flag_generate_lto && optimize >= 2 && command_line.link_warning)
    driver::add_link_warning ();
}

void
start_partition ()
{
  if (in_lto_p)
    apply_command_line ();
}

class file_pass : public simple_ipa_opt_pass
{
public:
  file_pass (const char *name, void (*run) ())
      : simple_ipa_opt_pass ({ SIMPLE_IPA_PASS, name, OPTGROUP_OTHER,
                               TV_PLUGIN_RUN, 0, 0, 0, 0, 0 },
                             g),
        m_run (run)
  {
  }

  opt_pass *clone () final { return new file_pass (name, m_run); }
  unsigned int execute (function *) final { return m_run (), 0; }

private:
  void (*m_run) ();
};

} // namespace

void
register_settings (const plugin_name_args &plugin, const options &parsed)
{
  command_line = parsed;
  for (int i = 0; i < plugin.argc; i++)
    {
      std::string &word = command_line_words.emplace_back (plugin.argv[i].key);
      if (plugin.argv[i].value)
        word.append ("=").append (plugin.argv[i].value);
    }

  static const attribute_spec attribute
      = { source_attribute, 1,      -1, true, false, false, false,
          handle_attribute, nullptr };
  register_gnu_attribute (attribute);
  register_pass (new file_pass ("snug_settings", start_file),
                 PASS_POS_INSERT_BEFORE, "visibility", 1);
  // 0 means every instance: the first is for OpenACC only.
  register_pass (new file_pass ("snug_link_settings", start_partition),
                 PASS_POS_INSERT_BEFORE, "pta", 0);
  driver::register_link_check ();
}

void
select_options ()
{
  // Inlining can add an attribute.
  static std::pair<unsigned int, tree> chosen_for (-1U, nullptr);
  tree decl = current_function_decl;
  std::pair<unsigned int, tree> now (DECL_UID (decl), DECL_ATTRIBUTES (decl));
  if (std::exchange (chosen_for, now) != now)
    set_options (options_of (decl));
}

void
report_option_error (const option_error &problem)
{
  auto_vec<const char *> candidates;
  for (const std::string &word : problem.candidates)
    candidates.safe_push (word.c_str ());
  if (const char *nearest
      = find_closest_string (problem.misspelt.c_str (), &candidates))
    error ("snug: %s; did you mean %qs?", problem.message.c_str (), nearest);
  else
    error ("snug: %s", problem.message.c_str ());
}

} // namespace snug
