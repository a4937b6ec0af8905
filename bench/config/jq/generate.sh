#!/bin/sh
# jq's library of functions, as a C string. To compile all of them would take most of the workload.
set -eu
mkdir src
sed 's/[\\"]/\\&/g; s/.*/"&\\n"/; /^"def with_entries/q' "$1/src/builtin.jq" >src/builtin.inc
