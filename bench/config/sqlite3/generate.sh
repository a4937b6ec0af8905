#!/bin/sh
# The parser and the keywords must leave out the same features as the library.
set -eu
omitted=$(sed -n 's/^#define \(SQLITE_OMIT_[A-Z0-9_]*\).*/-D\1/p' sqlite_cfg.h | xargs)
ln -s "$(command -v tclsh8.6)" tclsh
PATH=$PWD:$PATH make -f "$1/main.mk" TOP="$1" BCC=gcc OPTS="$omitted" sqlite3.h keywordhash.h opcodes.c
