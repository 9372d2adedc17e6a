#!/bin/bash
# Pipeline strings, the places of plugins' passes, and the runner's checks, dumps and diffs.
# shellcheck source=tests/cli/expect.sh
. "$KP_SOURCE/tests/cli/expect.sh"
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"

export KERNPIPE_CACHE_DIR=$PWD/cache KERNPIPE_PLUGIN_PATH=$PWD/plugins
add_fixtures plugins plain tools placed
write_kernels

# prints GIVEN CANONICAL
prints() {
    same "$2" pipectl pipeline --string --passes "$1" && same "$2" pipectl pipeline --string --passes "$2"
}
tap_ok "spaces and defaults go" prints $' cse ,\n stamp { count = 1 text=x } , dce{}' 'cse,stamp{text=x},dce'
tap_ok "options keep the pass's order" prints 'stamp{count=8,text="a"}' 'stamp{text=a,count=8}'
tap_ok "odd values are quoted" prints 'stamp{text="f<a, \"b\\\">{}"}' 'stamp{text="f<a, \"b\\\">{}"}'
tap_ok "an empty value stays" prints 'stamp{text=}' 'stamp{text=""}'
tap_ok "a pass gets its options" expect 0 'test.count = 8, test.text = "a, b"' \
    pipectl opt two.mlir --passes='stamp{text="a, b",count=8}'

while IFS='|' read -r string message; do
    tap_ok "'$string' is refused" expect 1 "<pipeline>:1:$message" pipectl opt two.mlir --passes="$string"
done <<'END'
cse,nope|5: error: unknown pass 'nope'
cse,|5: error: expected the name of a pass
cse dce|5: error: expected ',' between passes
stamp{size=1}|7: error: pass 'stamp' has no option 'size'; it takes text, count
stamp{count=-1}|13: error: option 'count' of pass 'stamp' takes a whole number
stamp{count=18446744073709551616}|13: error: option 'count'
stamp{count}|12: error: expected '='
stamp{count=1,count=2}|15: error: option 'count' is given twice
stamp{text="a\"}|12: error: this quotation is not closed
stamp{text=a|13: error: expected the name of an option, or '}'
END

round_trips() {
    local backend=$1 string
    local launch=(--backend "$backend" --kernel 'f<float, 4>' --block '8,2')
    string=$(pipectl pipeline --string "${launch[@]}") &&
        [[ $string == 'specialize{kernel="f<float, 4>",block=8x2x1},'* ]] &&
        pipectl opt two.mlir "${launch[@]}" -o default.mlir && ! grep second default.mlir &&
        pipectl opt two.mlir --backend "$backend" --passes "$string" --check | diff default.mlir -
}
tap_ok "a printed pipeline gives the same code" round_trips plain
if [[ -f $KERNPIPE_PLUGIN_SYSTEM_PATH/cpu.so ]]; then
    tap_ok "so does that of cpu" round_trips cpu
else
    tap_skip "so does that of cpu" "needs the cpu plugin"
fi

tap_ok "passes go before and after their neighbours" expect 0 "specialize,early,chained,inline,late,later," \
    pipectl pipeline --backend plain --string
tap_ok "a pass with no neighbour goes at the end of its phase" json \
    "[(p['phase'], p['name']) for p in j['passes'] if p['owner'] == 'placed'][4:] == [('tensor', 'lonely'), ('lower', 'lowering')]" \
    pipectl pipeline --backend plain --json
tap_ok "the phases keep their order" json \
    "list(dict.fromkeys(p['phase'] for p in j['passes'])) == ['simplify', 'tensor', 'optimize', 'legalize', 'lower']" \
    pipectl pipeline --backend plain --json
add_fixtures circular plain cycle
tap_ok "passes that wait for each other are named" expect 1 "pass 'hen' of" \
    env KERNPIPE_PLUGIN_PATH="$PWD/circular" pipectl pipeline --backend plain

for text in "pass 'break-types' broke the IR" "step 2 of the pipeline" "plugins/tools.so"; do
    tap_ok "broken IR gives \"$text\"" expect 1 "$text" pipectl opt two.mlir --passes=cse,break-types,dce
done
tap_ok "--check catches a change that is denied" expect 1 "pass 'lie' changed the IR" \
    pipectl opt two.mlir --passes=dce,lie --check
tap_ok "a pass that fails mutely is named" expect 1 "pass 'fail-mutely' failed" pipectl opt two.mlir --passes=fail-mutely
tap_ok "a refusal shows the source line" expect 1 $'error: this device has no arith.addi\n  %a = arith.addi %n, %n : i32' \
    pipectl opt two.mlir --passes=refuse

headings() {
    pipectl opt two.mlir --passes=cse,dce,stamp "$@" | grep '^//'
}
tap_ok "--print-after=all dumps each step" same \
    $'// after cse (step 1)\n// -----\n// after dce (step 2, no change)\n// -----\n// after stamp (step 3)\n// -----' \
    headings --print-after=all
tap_ok "--print-after picks a pass" same $'// after stamp (step 3)\n// -----' headings --print-after=stamp
tap_ok "--print-after needs a pass that runs" expect 2 "has no pass 'fold'" pipectl opt two.mlir -p cse --print-after=fold
tap_ok "--time-passes lists each step" expect 0 $'  cse\n' pipectl opt two.mlir -p cse --time-passes -o /dev/null

# patch(1) is the judge: the diffs must lead from the first IR to the last.
diffs_apply() {
    local file=$1
    shift
    pipectl opt "$file" -o patched.mlir && pipectl opt "$file" "$@" --diff -o last.mlir >steps.diff &&
        ! cmp -s patched.mlir last.mlir && patch --fuzz=0 patched.mlir steps.diff >patch.log &&
        ! grep offset patch.log && diff patched.mlir last.mlir
}
{
    echo 'func.func @long(%p: !llvm.ptr<1>) attributes {kp.kernel} {'
    for i in {1..900}; do
        echo "  %c$i = arith.constant $((i % 3 ? i : 7)) : i32"
        ((i % 5 == 0)) || echo "  llvm.store volatile %c$i, %p : i32, !llvm.ptr<1>"
    done
    echo '  func.return }'
} >long.mlir
tap_ok "diffs apply" diffs_apply two.mlir --backend plain -k second
tap_ok "a diff of many changes applies" diffs_apply long.mlir --passes=cse,dce,stamp
tap_done
