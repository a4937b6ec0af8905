/* Turns Markdown into HTML.  */
#include "cmark.h"
#include "workload.h"

void workload (const unsigned char *input, size_t size)
{
  char *html = cmark_markdown_to_html ((const char *) input, size,
                                       CMARK_OPT_SMART | CMARK_OPT_VALIDATE_UTF8);
  checksum_bytes (html, strlen (html));
  free (html);
}
