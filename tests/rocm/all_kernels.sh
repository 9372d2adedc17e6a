# shellcheck shell=bash
# all_kernels.sh [ARCH]...: every kernel of the conformance suite compiles, and llvm-readobj confirms
# each code object's target and wave size. By default, for one processor of each kind.
# shellcheck source=tests/rocm/common.bash
. "$KP_SOURCE/tests/rocm/common.bash"

(($#)) || set -- gfx900 gfx906 gfx908 gfx90a gfx950 gfx1010 gfx1030 gfx1151 gfx1201

# compiles FILE ARCH. The code objects in a bundle are strings, which start with their length.
compiles() {
    local lanes=32 objects
    [[ $2 == gfx9* ]] && lanes=64
    rm -f ./*.hsaco
    pipectl compile "$1" --backend rocm --arch "$2" -o out.kpb && /usr/bin/python3 -c '
import re
bundle = open("out.kpb", "rb").read()
for found in re.finditer(b"\x7fELF\x02", bundle):
    at = found.start()
    open(f"{at}.hsaco", "wb").write(bundle[at:][: int.from_bytes(bundle[at - 8 : at], "little")])
' || return
    objects=(./*.hsaco)
    llvm-readobj --notes "${objects[@]}" >out.txt &&
        same ${#objects[@]} grep -c "amdgcn-amd-amdhsa--$2\$" out.txt &&
        same ${#objects[@]} grep -c "wavefront_size: *$lanes\$" out.txt
}

for arch; do
    for file in "$KP_SOURCE"/tests/conformance/kernels/*.{cu,cl}; do
        tap_ok "${file##*/} for $arch" compiles "$file" "$arch"
    done
done
tap_done
