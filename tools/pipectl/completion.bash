# shellcheck shell=bash
# Completion for pipectl, under whatever name it is installed. The words come from its own help.

_kernpipe_words() {
    local program=$1 previous=$2 command=${COMP_WORDS[1]}
    if ((COMP_CWORD == 1)); then
        "$program" --help | sed -n 's/^  \([a-z][a-z-]*\) .*/\1/p'
    elif [[ $previous == --backend || $previous == -b ]]; then
        "$program" backends | sed -n '/^$/q; s/^\([^ ]\+\)  .*/\1/p'
    elif [[ $previous == --print-after || $previous == --passes ]]; then
        "$program" passes | sed -n 's/^\([a-z][^ ]*\) .*/\1/p'
    elif [[ ${COMP_WORDS[COMP_CWORD]} == -* ]]; then
        "$program" "$command" --help | sed -n 's/^  ....\(--[a-z-]*\).*/\1/p'
    fi
}

_kernpipe_complete() {
    local word=$2 previous=$3
    # bash cuts --option=value into three words.
    [[ $word != = ]] || word=
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    mapfile -t COMPREPLY < <(_kernpipe_words "$1" "$previous" 2>/dev/null |
        while read -r choice; do [[ $choice != "$word"* ]] || echo "$choice"; done)
}

complete -o default -F _kernpipe_complete "${BASH_SOURCE[0]##*/}"
