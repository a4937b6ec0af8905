// Prints docs/options.md from the table of options.

#include "plugin/options.h"

#include <iostream>

int
main ()
{
  std::cout
      << "# Options\n\n"
         "Give each as `-fplugin-arg-snug-KEY[=VALUE]`, after `-fplugin`.\n"
         "`make docs` writes this page from `plugin/options.def`.\n\n"
         "| Option | Default | Meaning |\n|---|---|---|\n";
  for (const snug::option_description &option : snug::describe_options ())
    {
      std::cout << "| `";
      for (char letter : option.usage)
        std::cout << (letter == '|' ? "\\" : "") << letter;
      std::cout << "` | " << option.initial << " | " << option.help << " |\n";
    }
}
