# shellcheck shell=bash disable=SC2154
# The part of install.sh that copies the two templates to empty folders, and uses them there.

# build_copy TEMPLATE FOLDER [SED SCRIPT]
build_copy() {
    cp -r "$examples/$1" "$2" && sed -i "${3:-}" "$2"/*.c &&
        staged "${finding[@]}" make -s -C "$2" CFLAGS='-Wall -Wextra -Werror'
}

# with FOLDER ARGUMENT...: pipectl with that plugin and no other, so with no clang.
with() {
    staged KERNPIPE_PLUGIN_SYSTEM_PATH="$PWD/$1" KERNPIPE_CACHE_DIR="$PWD/unused" "$pipectl" "${@:2}"
}

conform_with() {
    with "$1" conform --backend template "${@:2}"
}

conforms() {
    conform_with backend --strict --share "${KP_TEMPLATE_SHARE:-0/9}" >template.tap
    local status=$?
    grep -v '^ok' template.tap
    ((status == 0)) && grep -q '^# [1-9][0-9]* passed, 0 unsupported, 0 failed' template.tap
}

tap_ok "the template builds with pkg-config alone" build_copy backend backend
tap_ok "it is among the backends" expect 0 "$PWD/backend/template.so" with backend backends
tap_ok "inspect shows it" expect 0 "Writes C" with backend inspect backend/template.so
tap_ok "it passes pipectl conform" conforms
tap_ok "conform left the cache alone" test ! -e unused
tap_ok "the guide has its length" grep -q "$(wc -l <backend/template.c) lines" \
    "$KP_SOURCE/docs/writing-plugins.md"

tap_ok "a copy with faults builds" build_copy backend faulty \
    's/{"arith.shrsi", .*//; s/more_ops.. = {/&"math.floor", /
    s/KP_FEATURE_F64/0/; s/__builtin_sqrt(.0)/1/'
tap_ok "what its target lacks is unsupported" expect 0 "0 passed, 1 unsupported, 0 failed" \
    conform_with faulty "math/exp2 f64"
tap_ok "and fails under --strict" expect 1 "0 passed, 0 unsupported, 1 failed" \
    conform_with faulty --strict "math/exp2 f64"
tap_ok "refusing a base op fails" expect 1 "plugin 'template' refused" \
    conform_with faulty saturating_conversions
tap_ok "refusing a declared op fails" expect 1 "no rule for 'math.floor'" \
    conform_with faulty "math/floor f32"
tap_ok "a wrong result fails" expect 1 "0 passed, 0 unsupported, 1 failed" \
    conform_with faulty "math/sqrt f32"
tap_ok "no device is neither" expect 77 "1..0 # SKIP no device" conform_with backend --device 1
tap_ok "a bad share is wrong usage" expect 2 "--share takes I/N" conform_with backend --share 1/1

tap_ok "a copy with no run function builds" build_copy backend idle 's/.run = run/.run = 0 ? run : 0/'
tap_ok "it is rejected with its path and reason" \
    expect 0 "$PWD/idle/template.so: backend 'template' lacks the function run" with idle backends

cat >divide.cl <<'EOF'
__kernel void divide(int by)
{
    if (by >= 0)
        printf("%d\n", 84 / (by * by - by));
}
EOF
divide() {
    staged KERNPIPE_PLUGIN_PATH="$PWD/pass" "$pipectl" run divide.cl --backend cpu --grid 1 --block 1 -- "$1"
}

tap_ok "the pass's plugin builds" build_copy pass pass
tap_ok "a sound division is left alone" same 42 divide 2
tap_ok "a division by zero names its line" expect 1 "divide.cl:4:" divide 1
