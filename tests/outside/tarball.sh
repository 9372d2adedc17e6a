# shellcheck shell=bash
# The tarball has every file that git tracks, and nothing that was built but what it means to carry.
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"

if [[ ! -e $KP_SOURCE/.git ]] || ! git -C "$KP_SOURCE" ls-files >tracked; then
    echo "1..0 # SKIP the source is no git checkout"
    exit
fi

export LC_ALL=C
unset MAKEFLAGS
tap_ok "make distdir" make -s -C "$KP_BUILD" distdir distdir="$PWD/dist"
find dist -type f -printf '%P\n' | sort >packed

lacks_nothing() {
    ! grep -vx .gitignore tracked | sort | comm -23 - packed | sed 's/$/ is missing: add it to a local.mk/' | grep .
}

has_no_products() {
    ! grep -E '\.(o|lo|la|so|Po|Plo|log|trs|dirstamp)$|/\.libs/' packed
}

tap_ok "every tracked file is in it" lacks_nothing
tap_ok "no object file or log is in it" has_no_products
tap_done
