/* What both libraries of regular expressions search the text for.  */
static const char *const patterns[] = {
  "(?i)\\b(copy|modif|distribut)(y|ied|ing|ies|e|ion)?\\b",
  "\\b(\\w+)\\s+(?:of|to)\\s+(?:the\\s+)?(\\w+)",
  "[A-Z][^.]{10,80}?(?=[,.])",
  "(?m)^\\s*(\\d+)\\.\\s+(.*)$",
  "\\b(\\w)\\w*\\1\\b",
};
