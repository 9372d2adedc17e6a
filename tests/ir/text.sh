#!/bin/bash
# The printer and the parser against mlir-opt, on more cases than a file can list.
set -o pipefail
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"
# shellcheck source=tests/ir/dumps.bash
. "$KP_SOURCE/tests/ir/dumps.bash"
require_llvm_tools

every_op=$KP_BUILD/tests/ir/every_op
forms=$KP_SOURCE/tests/ir/text/forms.mlir

# What mlir-opt prints back means the same to us.
survives_mlir() {
    [[ -s $1 ]] && mlir-opt --allow-unregistered-dialect "$1" | pipectl opt - | diff "$1" -
}

covers_the_table() {
    [[ -s kinds ]] || return
    grep -ohE '[a-z]+\.[a-z0-9_.]+' ops.mlir "$forms" "$KP_SOURCE/tests/ir/matrix/forms.mlir" | sort -u | comm -13 - kinds | diff - /dev/null
}

documents_the_table() {
    # shellcheck disable=SC2016 # The backticks are Markdown's.
    sed -n '/^## Ops/,/^## Text/p' "$KP_SOURCE/docs/ir.md" | cut -s -d '|' -f 2 |
        grep -oE '`[a-z]+\.[a-z0-9_.]+`\**' | tr -d '`' | sort >documented
    tr -d '*' <documented | sort | diff - kinds || return
    sed -nE 's/^OP\(\w+, "([^"]+)", \w+, BASE.*/\1*/p' "$KP_SOURCE/core/ir/ops.def" | sort |
        diff - <(grep -F '*' documented)
}

# nested DEPTH: a function whose regions nest that deep.
nested() {
    echo 'func.func @f(%c: i1) {'
    seq 2 "$1" | sed 's/.*/scf.if %c {/'
    seq 2 "$1" | sed 's/.*/}/'
    echo 'return }'
}

limits_nesting() {
    nested 256 | pipectl opt - >/dev/null || return
    for depth in 257 200000; do
        nested $depth >deep.mlir
        not pipectl opt deep.mlir 2>&1 | grep '^deep.mlir:257:11: .* nested more than 256' || return
    done
}

reads_as_saved() {
    pipectl opt --locations - <"$forms" >clean
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' "$forms"; } | pipectl opt --locations - | cmp clean - &&
        tr '\n' '\r' <"$forms" | pipectl opt --locations - | cmp clean - &&
        printf %s "$(<"$forms")" | pipectl opt --locations - | cmp clean -
}

"$every_op" names | sort >kinds
tap_ok "ops are built for each mix of types" bash -c "'$every_op' ops >ops.mlir"
tap_ok "the tests reach each op of the table" covers_the_table
tap_ok "those ops read back" dumps_hold cat ops.mlir
with_recent_mlir "those ops survive mlir-opt" survives_mlir ops.mlir
tap_ok "float constants keep their bits" bash -c "'$every_op' constants >constants.mlir"
with_recent_mlir "mlir-opt reads the same bits" survives_mlir constants.mlir
tap_ok "docs/ir.md lists the table's ops and its base set" documents_the_table
tap_ok "nesting is limited" limits_nesting
tap_ok "a BOM, CRLF, CR and no final newline change nothing" reads_as_saved
tap_done
