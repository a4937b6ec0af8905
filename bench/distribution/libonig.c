/* Compiles regular expressions, and interprets them to find every match in text.  */
#include "oniguruma.h"
#include "patterns.h"
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  const UChar *end = input + 3000;
  OnigEncoding encoding = ONIG_ENCODING_ASCII;
  REQUIRE (onig_initialize (&encoding, 1) == ONIG_NORMAL);
  OnigRegion *match = onig_region_new ();
  for (size_t i = 0; i < COUNT (patterns); i++)
    {
      OnigRegex code;
      const UChar *pattern = (const UChar *) patterns[i];
      int at = 0, found;
      REQUIRE (onig_new (&code, pattern, pattern + strlen (patterns[i]), ONIG_OPTION_NONE, encoding,
                         ONIG_SYNTAX_PERL, NULL) == ONIG_NORMAL);
      while ((found = onig_search (code, input, end, input + at, end, match, 0)) >= 0)
        checksum_number (at = match->end[0]);
      REQUIRE (found == ONIG_MISMATCH);
      onig_free (code);
    }
  onig_region_free (match, 1);
}
