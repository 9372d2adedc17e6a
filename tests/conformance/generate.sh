#!/bin/bash
# Usage: generate.sh PIPECTL SOURCE OUTPUT
# Makes a source of the suite into IR whose locations do not name the folder that it was built in.
set -euo pipefail

pipectl=$(realpath "$1")
text=$(cd "$(dirname "$2")" && "$pipectl" opt "${2##*/}" --no-cache --locations)
sed -E 's|loc\("[^"]*/([^"/]*")|loc("\1|' <<<"$text" >"$3.new"
mv "$3.new" "$3"
