#!/bin/bash
# Usage: generate.sh PIPECTL SOURCE OUTPUT
# Makes a kernel of the library: the source's manifest, then its IR.
set -euo pipefail

{
    grep '^//! ' "$2"
    "$1" opt "$2" --no-cache --passes=inline,promote,fold,cse,dce
} >"$3.new"
mv "$3.new" "$3"
