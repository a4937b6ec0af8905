// Writes the manuals' lists of options from the table of options.
//
//   snug-list-options                        prints docs/options.md
//   snug-list-options --man TEMPLATE PAGE    fills in a manual page

#include "plugin/driver/option-parser.h"

#include <fstream>
#include <iostream>

namespace
{

struct pass_description
{
  const char *name, *least_effort, *summary;
};

#define SNUG_PASS(name, targets, least, place, function, summary)              \
  { name, #least, summary },
#define SNUG_STEP(...)
#define SNUG_SUPPORT(...)
constexpr pass_description passes[] = {
#include "plugin/driver/passes.def"
};

void
write_markdown (std::ostream &out)
{
  out << "# Options\n\n"
         "Give each as `-fplugin-arg-snug-KEY[=VALUE]`, after `-fplugin`.\n"
         "`make docs` writes this page from `plugin/options.def` and "
         "`plugin/driver/passes.def`.\n\n"
         "| Option | Default | Meaning |\n|---|---|---|\n";
  for (const snug::option_description &option : snug::describe_options ())
    {
      out << "| `";
      for (char letter : option.usage)
        out << (letter == '|' ? "\\" : "") << letter;
      out << "` | " << option.initial << " | " << option.help << " |\n";
    }
  out << "\n## Passes\n\n"
         "These are the names for `only=` and `skip=`, in the order in which "
         "the passes run.\n"
         "Each also starts its pass's remarks, and `-fdump-rtl-snug_NAME` "
         "gives its dump.\n\n"
         "| Pass | Least effort | What it does |\n|---|---|---|\n";
  for (const pass_description &pass : passes)
    out << "| `" << pass.name << "` | " << pass.least_effort << " | "
        << pass.summary << " |\n";
}

// TEXT as a line of roff, which may break after each '|'.
std::string
roff (const std::string &text)
{
  std::string line = "\\&";
  for (char letter : text)
    if (letter == '-')
      line += "\\-";
    else if (letter == '\\')
      line += "\\e";
    else if (letter == '|')
      line += "|\\:";
    else
      line += letter;
  return line;
}

void
write_roff (std::ostream &out)
{
  for (const snug::option_description &option : snug::describe_options ())
    {
      out << ".TP\n\\fB" << roff (option.usage) << "\\fR\n"
          << roff (option.help) << '\n';
      if (!option.initial.empty ())
        out << "Default: " << roff (option.initial) << ".\n";
    }
  out << ".SH PASSES\n";
  for (const pass_description &pass : passes)
    out << ".TP\n\\fB" << roff (pass.name) << "\\fR\n"
        << roff (pass.summary) << "\nLeast effort: " << pass.least_effort
        << ".\n";
}

// Copies the template, with the options in place of its line ".OPTIONS".
bool
write_manual_page (const char *template_name, const char *page_name)
{
  std::ifstream in (template_name);
  if (!in)
    return false;
  std::ofstream out (page_name);
  for (std::string line; std::getline (in, line);)
    if (line == ".OPTIONS")
      write_roff (out);
    else
      out << line << '\n';
  return out.flush ().good ();
}

} // namespace

int
main (int argc, char **argv)
{
  if (argc == 1)
    {
      write_markdown (std::cout);
      return 0;
    }
  if (argc != 4 || std::string (argv[1]) != "--man")
    std::cerr << "usage: snug-list-options [--man TEMPLATE PAGE]\n";
  else if (write_manual_page (argv[2], argv[3]))
    return 0;
  else
    std::cerr << "snug-list-options: cannot make " << argv[3] << " from "
              << argv[2] << '\n';
  return 1;
}
