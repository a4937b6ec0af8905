#!/bin/sh
# The input: some of tcc's test programs as one file. It is preprocessed, because on a big-endian
# machine tcc takes every number in a macro or an #if for 0.
set -eu
{
  cat "$1/include/stddef.h" "$1/include/stdarg.h" "$1/tcclib.h"
  echo 'extern FILE *stdin, *stderr;'
  for name in 30_hanoi 46_grep 73_arm64 89_nocode_wanted; do
    sed "s/\<\(main\|match\)\>/&_$name/" "$1/tests/tests2/$name.c"
  done
} | grep -v '^#include' | gcc -E -P -undef -w -D__LP64__ -xc - >input.txt
