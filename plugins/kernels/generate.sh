#!/bin/bash
# Usage: generate.sh PIPECTL SOURCE OUTPUT
# Makes a kernel of the library: the source's manifest, with the lines of rows.cuh where it
# includes that, then its IR.
set -euo pipefail

{
    sed "/^#include \"rows.cuh\"/r $(dirname "$2")/rows.cuh" "$2" | grep '^//! '
    "$1" opt "$2" --no-cache --passes=inline,promote,fold,cse,dce
} >"$3.new"
mv "$3.new" "$3"
