// Since glibc 2.38, C++ code that parses numbers gets new symbols, and so does
// the static C++ library.  An older system would then refuse to load the plugin
// before it could name the compiler that it was built for.  So these
// definitions forward to the old symbols, which lack only C23's "0b" prefix.
//
// <stdlib.h> and <stdio.h> would redirect the calls below to the new symbols.

#include <cstdarg>

extern "C"
{
  long strtol (const char *text, char **end, int base);
  unsigned long strtoul (const char *text, char **end, int base);
  int vsscanf (const char *text, const char *format, va_list arguments);

  long c23_strtol (const char *text, char **end,
                   int base) asm ("__isoc23_strtol");
  unsigned long c23_strtoul (const char *text, char **end,
                             int base) asm ("__isoc23_strtoul");
  int c23_sscanf (const char *text, const char *format,
                  ...) asm ("__isoc23_sscanf");
}

long
c23_strtol (const char *text, char **end, int base)
{
  return strtol (text, end, base);
}

unsigned long
c23_strtoul (const char *text, char **end, int base)
{
  return strtoul (text, end, base);
}

int
c23_sscanf (const char *text, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  int count = vsscanf (text, format, arguments);
  va_end (arguments);
  return count;
}
