#!/bin/sh
# The tables of instructions and macros, and the scanner. The makefile works only among the sources.
set -eu
cp -R "$1" tree
cp config.h libyasm-stdint.h tree/Mkfiles/dj/YASM-VERSION.h tree
made='x86insn_nasm.c x86insn_gas.c x86regtmod.c nasm-token.c nasm-macros.c nasm-version.c'
cd tree
# shellcheck disable=SC2086 # a list
make -f Mkfiles/Makefile.flat -o YASM-VERSION.h -o x86insn_nasm.gperf -o x86insn_gas.gperf \
  BUILDCC='gcc -DHAVE_CONFIG_H' $made
# shellcheck disable=SC2086
mv $made ..
rm -rf ../tree
