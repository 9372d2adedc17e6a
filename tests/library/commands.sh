#!/bin/bash
# The kernel library in pipectl: listings, bundles, manifests and bad settings.
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"
# shellcheck source=tests/cli/expect.sh
. "$KP_SOURCE/tests/cli/expect.sh"

mkdir plugins
cp "$KERNPIPE_PLUGIN_SYSTEM_PATH/cpu.so" plugins
export KERNPIPE_CACHE_DIR=$PWD/cache KERNPIPE_PLUGIN_SYSTEM_PATH=$PWD/plugins
arrays=(zeros:f32:6 zeros:f32:6 zeros:f32:4)

tap_ok "the list has generated kernels and sources" \
    json '{"gemm", "softmax"} <= {k["name"] for k in j["kernels"]}' pipectl library --json
tap_ok "a kernel lists its settings" expect 0 'values: none relu gelu' pipectl library gemm
tap_ok "a source runs with no frontend" pipectl run library:softmax zeros:f32:6 zeros:f32:6 2 3
tap_ok "a bundle is made" pipectl compile library:gemm -Dtile_m=1 -Dpart_m=1 -b cpu -o gemm.kpb
tap_ok "it knows its shape" json 'j["grid"] == [2, 1, 1]' \
    pipectl bench --json --runs 1 gemm.kpb "${arrays[@]}" 2 2 3
tap_ok "and checks sizes" expect 1 'more elements in a' pipectl run gemm.kpb "${arrays[@]}" 2 2 4
tap_ok "a grid is refused" expect 2 'its own grid' pipectl run library:gemm --grid 1 "${arrays[@]}" 2 2 3

while IFS='|' read -r words message; do
    # shellcheck disable=SC2086 # several words
    tap_ok "$words is refused" expect 1 "$message" pipectl opt library:$words
done <<'END'
gem|it has:
../math|has no kernel
gemm -Dsize=3|has no setting 'size'
gemm -Ddevice_units=3|has no setting
gemm -Dtype=f8|takes f32, f16, bf16 or f64 for 'type'
gemm -Dm=3x|a whole number for 'm'
gemm -Dm=99999999999999999999|a whole number for 'm'
gemm -Dm=3000000000|cannot hold 3000000000
gemm -Dm=any:-1|sizes are from 0
gemm -Dalpha=|a number for 'alpha'
gemm -Dm=2 -Dk=8 -Dlda=7|needs lda to be 0
gemm -Dtile_m=-1|at most 4096
gemm -Dtile_m=7 -Dpart_m=2|a part divides the tile
gemm -Dtile_m=1 -Dpart_m=2|a part divides the tile
gemm -Dstrategy=threads -Dtile_m=4096|than a block has
gemm_q8 -Dk=33|a multiple of 32
softmax -Dthreads=2048|cannot have a block
END

mkdir -p data/library
cat >data/library/own.mlir <<'END'
//! integer n
//! option side = 3
//! let rest = side > 2 && !(side == 4) ? 20 - 2 * side - 7 % 4 : 0
//! block power_of_two(side)
//! grid divide_up(n, side), max(rest, -1), min(n / 0 + 2, 9)
func.func @own(%n: i32 {kp.name = "n", kp.type = "i32"}) attributes {kp.kernel} {
  func.return
}
END
export KERNPIPE_DATA_PATH=$PWD/data
tap_ok "formulas are C's" json '(j["grid"], j["block"]) == ([4, 11, 2], [4, 1, 1])' \
    pipectl bench --json --runs 1 library:own 10
sed -i 's/side), max/side) max/' data/library/own.mlir
tap_ok "a bad formula is refused" expect 1 'bad formula' pipectl run library:own 10
sed -i 's/! option/! choice/' data/library/own.mlir
tap_ok "so is a bad line" expect 1 'bad line in its manifest: choice' pipectl library own
tap_done
