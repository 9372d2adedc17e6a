# shellcheck shell=bash
# What was built for version 1 keeps working, and the guards notice when it would not.
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"
# shellcheck source=tests/cli/expect.sh
. "$KP_SOURCE/tests/cli/expect.sh"
# shellcheck source=tests/abi/common.bash
. "$KP_SOURCE/tests/abi/common.bash"

unset MAKEFLAGS
library=$KP_BUILD/.libs/libkernpipe.so

exports_are_listed() {
    diff <(awk '/^ kp_/ { print $1 }' "$symbols" | LC_ALL=C sort) <(exports_of "$library") ||
        ! echo "A new export needs its line in $symbols."
}

exports_are_declared() {
    diff <(exports_of stub.so | grep -vx kp_plugin_entry) <(exports_of "$library" | cut -d@ -f1 | LC_ALL=C sort)
}

plugins_export_one_function() {
    local plugin
    for plugin in "$KERNPIPE_PLUGIN_SYSTEM_PATH"/*.so; do
        same kp_plugin_entry exports_of "$plugin" || return
    done
}

compatible() {
    abidiff --no-architecture --no-added-syms --suppressions "$abi/growth.abignore" \
        "$abi/v1/libabigail.xml" "$1"
}

# changed SED COMMAND...: runs a guard on headers with that change.
changed() {
    rm -rf changed && cp -r --no-preserve=mode "$abi/v1/include" changed &&
        sed -i "$1" changed/*.h changed/kernpipe/*.h &&
        ! diff -rq changed "$abi/v1/include" && build_stub changed.so changed && "${@:2}"
}

pins=(layout check "$abi/v1/layout.txt")
grow='s/^} kp_backend;/    void *more;\n&\nKP_API void kp_more(void);/'

tap_ok "offsets and constants hold, and structs keep the rules" "${pins[@]}" "${headers[@]}"
tap_ok "the headers make a library" build_stub stub.so "${headers[@]}"
tap_ok "the exports are those of the list" exports_are_listed
tap_ok "the exports are those of the headers" exports_are_declared
tap_ok "each plugin exports one function" plugins_export_one_function
tap_ok "the pins allow growth" changed "$grow" "${pins[@]}" changed
while IFS='|' read -r name complaint change; do
    tap_ok "the pins notice $name" expect 1 "$complaint" changed "$change" "${pins[@]}" changed
done <<'EOF'
a moved field|no longer so: field kp_backend|s/^    const char \*summary;/    void *more;\n&/
a changed constant|no longer so: constant KP_ULT|s/KP_ULT 6u/KP_ULT 16u/
a field in a hole|not at its end|s/^    const kp_figure \*const \*figures;/    uint32_t more;\n&/
padding at the end|multiple of 8|s/^} kp_pass;/    uint32_t more;\n&/
a field of no fixed width|no fixed-width|s/^} kp_pass;/    long more;\n&/
EOF
if command -v abidiff >/dev/null; then
    tap_ok "libabigail finds no break" compatible stub.so
    tap_ok "libabigail allows growth" changed "$grow" compatible changed.so
    tap_ok "libabigail notices a changed parameter" expect 4 kp_type_int \
        changed 's/kp_type_int(uint32_t/kp_type_int(uint64_t/' compatible changed.so
else
    tap_skip libabigail "abidiff is not installed"
fi

mkdir old
tap_ok "the template builds with the frozen headers" cc -shared -fPIC -fvisibility=hidden -Wl,-z,defs \
    -Werror -I"$abi/v1/include" "$KP_SOURCE/plugin-api/template/backend/template.c" "$library" -ldl \
    -o old/template.so
export KERNPIPE_PLUGIN_PATH=$PWD/old KERNPIPE_CACHE_DIR=$PWD/cache
tap_ok "it passes a share of the suite" pipectl conform --backend template --strict --share 3/40

# The sum of (70 - t) * 10^(t % 4) over 64 threads, and the sine of a half.
for backend in template cpu; do
    [[ $backend == template || -e $KERNPIPE_PLUGIN_SYSTEM_PATH/$backend.so ]] || continue
    tap_ok "the frozen bundle runs on $backend" same "659680 0.48" \
        pipectl run "$abi/v1/frozen.kpb" --backend "$backend" --grid 1 --block 64 7 0.5
done

# The new rows come early in the table, and so change the number of nearly every op.
build_later_core() {
    local sources flags
    # shellcheck disable=SC2016
    { read -ra sources && read -ra flags; } < <(make -s --no-print-directory -C "$KP_BUILD" --eval \
        'show: ; @printf "%s\n" "$(filter %.c,$(libkernpipe_la_SOURCES))" "$(XXHASH_CFLAGS) $(XXHASH_LIBS)"' show)
    mkdir later && cp -r "$KP_SOURCE/core" later && chmod -R u+w later && cd later || return
    sed -i "/^OP(FOREIGN,/r $abi/new_ops.def" core/ir/ops.def
    sed -i 's/^kp_expander kp_expand_for;/& kp_expander kp_expand_new_least;/' core/expand/expand.h
    cat >>core/expand/integers.c <<'EOF'
kp_value *kp_expand_new_least(kp_expansion *e, kp_op *op)
{
    return kp_build_binary(e->b, KP_OP_SMIN, kp_operand(op, 0), kp_operand(op, 1));
}
EOF
    cc -pipe -w -shared -fPIC -D_GNU_SOURCE -Icore "${headers[@]/#/-I}" -DKP_PLUGIN_FOLDER='""' \
        -DKP_DATA_FOLDER='""' -DPACKAGE_VERSION='"later"' "${sources[@]}" "${flags[@]}" -ldl -lm \
        -Wl,--build-id,--version-script=core/kernpipe.map,-soname,libkernpipe.so.0 -o libkernpipe.so.0
}

run_new_ops=(pipectl run "$abi/new_ops.mlir" --backend template --grid 1 --block 8 -- -2 9)
tap_ok "this core does not know the new ops" expect 1 kp.new_hint "${run_new_ops[@]}"
tap_ok "a core with a new hint and a new expandable op builds" build_later_core
tap_ok "with that core, the old plugin runs a kernel that uses them" same "-2 5" \
    env LD_PRELOAD="$PWD/later/libkernpipe.so.0" "${run_new_ops[@]}"
tap_done
