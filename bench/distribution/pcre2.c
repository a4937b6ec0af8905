/* Compiles regular expressions, and interprets them to find every match in text.  */
#include "pcre2.h"
#include "patterns.h"
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  enum { LENGTH = 2500 };
  pcre2_match_data *match = pcre2_match_data_create (4, NULL);
  for (size_t i = 0; i < COUNT (patterns); i++)
    {
      int error;
      PCRE2_SIZE offset, *found = pcre2_get_ovector_pointer (match);
      pcre2_code *code
        = pcre2_compile ((PCRE2_SPTR) patterns[i], PCRE2_ZERO_TERMINATED, 0, &error, &offset, NULL);
      REQUIRE (code);
      for (offset = 0; (error = pcre2_match (code, input, LENGTH, offset, 0, match, NULL)) > 0;)
        checksum_number (offset = found[1]);
      REQUIRE (error == PCRE2_ERROR_NOMATCH);
      pcre2_code_free (code);
    }
  pcre2_match_data_free (match);
}
