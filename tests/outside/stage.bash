# shellcheck shell=bash disable=SC2034
# Installs the build under ./stage, and runs commands with nothing but that.

make_variable() {
    make -s --no-print-directory -C "$KP_BUILD" --eval "show: ; @echo \$($1)" show | tail -n 1
}

unset MAKEFLAGS
stage=$PWD/stage
libdir=$(make_variable libdir)
plugindir=$(make_variable plugindir)
datadir=$(make_variable pkgdatadir)
pipectl=$stage$(make_variable bindir)/$(echo pipectl | sed "$(make_variable transform)")

install_staged() {
    make -s -C "$KP_BUILD" install DESTDIR="$stage" >/dev/null
}

# The library looks under its real prefix, so the staged folders are named to it.
staged() {
    env -i PATH=/usr/bin:/bin LD_LIBRARY_PATH="$stage$libdir" KERNPIPE_CACHE_DIR="$PWD/cache" \
        KERNPIPE_PLUGIN_SYSTEM_PATH="$stage$plugindir" KERNPIPE_DATA_PATH="$stage$datadir" "$@"
}
