#!/bin/bash
# Usage: generate.sh PIPECTL SOURCE OUTPUT
# Makes a kernel of the library: the manifest of the source and of its own headers, then its IR.
set -euo pipefail

folder=$(dirname "$2")

manifest_of() {
    local line
    while IFS= read -r line; do
        if [[ $line == '//! '* ]]; then
            printf '%s\n' "$line"
        elif [[ $line =~ ^#include\ \"(.*)\" ]]; then
            manifest_of "$folder/${BASH_REMATCH[1]}"
        fi
    done <"$1"
}

{
    manifest_of "$2"
    # Given as a file, it would be fitted to a device by its manifest.
    "$1" opt - --language=cu -I "$folder" --no-cache --passes=inline,promote,fold,cse,dce <"$2"
} >"$3.new"
mv "$3.new" "$3"
