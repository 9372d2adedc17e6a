#!/bin/bash
# pipectl's usage, exit statuses and output files; compile and inspect; the manual page.
# shellcheck source=tests/cli/expect.sh
. "$KP_SOURCE/tests/cli/expect.sh"
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"

export KERNPIPE_CACHE_DIR=$PWD/cache KERNPIPE_PLUGIN_PATH=$PWD/plugins
add_fixtures plugins plain tools
write_kernels

while IFS='|' read -r status text words; do
    read -ra arguments <<<"$words"
    tap_ok "'$words' exits with $status" expect "$status" "$text" pipectl "${arguments[@]}"
done <<'END'
0|(kernpipe) |--version
0|--print-after=PASS|opt --help
0|plain: |devices
0|options: text=none count=1|passes
2|no command given|
2|unknown command 'walk'|walk
2|has no option '--nope'|opt two.mlir --nope
2|option '--passes' needs a value|opt two.mlir --passes
2|needs a file|opt
2|unexpected operand 'more'|opt two.mlir more
2|needs --backend|pipeline
2|needs -o|compile two.mlir
2|--emit=asm needs --backend|compile two.mlir --emit=asm -o out
2|--block takes X[,Y[,Z]]|opt two.mlir --block 1,2,3,4
2|--block takes X[,Y[,Z]]|opt two.mlir --block 4294967296
2|at least one thread|opt two.mlir --block 4,0
1|absent.mlir|opt absent.mlir -o out
1|third|opt two.mlir --kernel third -o out
1|unknown architecture 'odd'|compile two.mlir --backend plain --arch odd -o out
1|spirv|compile two.mlir --backend plain --emit=spirv -o out
1|cannot write 'no/out'|opt two.mlir -o no/out
1|cannot write '/dev/full'|opt two.mlir -o /dev/full
77|backend 'absent' is missing|compile two.mlir --backend absent -o out
77|plain: |devices --backend plain
END
tap_ok "no failure left a file" test -z "$(find . -name out -o -name '.kernpipe-*')"
tap_ok "a full standard output is an error" expect 1 "cannot write to standard output" bash -c 'pipectl passes >/dev/full'

keeps_old_file() {
    echo old >kept
    ! (trap '' XFSZ && ulimit -f 1 && pipectl opt two.mlir --locations -p "stamp{text=$(printf %01000d 0)}" -o kept) &&
        same old cat kept && test -z "$(find . -name '.kernpipe-*')"
}
tap_ok "a write that fails midway keeps the old file" keeps_old_file
follows_link() {
    echo old >target && chmod 600 target && ln -s target link && pipectl opt two.mlir -o link &&
        test -L link && grep second target && same 600 stat -c %a target
}
tap_ok "a link and a mode survive" follows_link
tap_ok "- is standard input" expect 0 "@second" bash -c 'pipectl opt - <two.mlir'
ln -s "$KP_BUILD/.libs/pipectl" kp-tool
tap_ok "it calls itself by the name that it was given" expect 2 "Try 'kp-tool --help'" \
    env LD_LIBRARY_PATH="$KP_BUILD/.libs" ./kp-tool

tap_ok "inspect lists a source's arguments" json \
    "[(p['name'], p['kind'], p['type']) for p in j['kernels'][0]['parameters']] == [('out', 'buffer', 'i32'), ('n', 'scalar', 'i32')]" \
    pipectl inspect two.mlir --json
tap_ok "inspect --backend shows the emitter's figures" expect 0 "registers: 42" pipectl inspect two.mlir --backend plain
tap_ok "compile makes a bundle" pipectl compile two.mlir --backend plain --kernel second --block 8,2 -o two.kpb
tap_ok "inspect lists its binaries" json \
    "j['kind'] == 'bundle' and [(b['kernel'], b['backend'], b['block']) for b in j['binaries']] == [('second', 'plain', [8, 2, 1])]" \
    pipectl inspect two.kpb --json
tap_ok "opt prints its IR" same "$(pipectl opt two.mlir)" pipectl opt two.kpb
tap_ok "--emit=ir is the pipeline's result" same "$(pipectl opt two.mlir --backend plain -k second)" \
    pipectl compile two.mlir --backend plain -k second --emit=ir -o -

manual=$(sed 's/\\-/-/g' "$KP_SOURCE/tools/pipectl/pipectl.1.in")
commands=$(pipectl --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')
# Prints the long options that the named part of the manual, or a help text, introduces.
manual_options() {
    sed -n "/^\\.S[SH] $1\$/,/^\\.S[SH] /p" <<<"$manual" | grep -A1 '^\.TP' | grep -o -- '--[a-z][a-z-]*' | sort -u
}
help_options() {
    pipectl "$@" --help | sed -n 's/^  \(-.,\|   \) \(--[a-z-]*\).*/\2/p' | sort -u
}
all_help_options() {
    help_options
    for command in $commands; do
        help_options "$command"
    done
}
tap_ok "the manual has the same commands as --help" same "$commands" sed -n 's/^\.SS \([a-z]*\)$/\1/p' <<<"$manual"
tap_ok "the manual has the same options as --help" same "$(all_help_options | sort -u)" manual_options OPTIONS
tap_ok "the manual has every environment variable" same \
    "$(grep -rhoE --include='*.[ch]' '"KERNPIPE_[A-Z_]+"' "$KP_SOURCE"/{core,plugins,tools} | tr -d '"' | sort -u)" \
    bash -c "grep -oE 'KERNPIPE_[A-Z_]+' | sort -u" <<<"$manual"
tap_done
