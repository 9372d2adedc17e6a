# shellcheck shell=bash
# Odd input compiles or gets a clear error, and none makes LLVM end the process.
# shellcheck source=tests/rocm/common.bash
. "$KP_SOURCE/tests/rocm/common.bash"

write_kernels
compile() {
    pipectl compile --backend rocm -o out.kpb "$@"
}

while read -r arch message; do
    tap_ok "--arch $arch is refused" expect 1 "$message" compile two.mlir --arch "$arch"
done <<'END'
gxf1032 unknown rocm architecture 'gxf1032'; choose from gfx900, 
gfx803 unknown rocm architecture 'gfx803'
:xnack+ unknown rocm architecture ''
gfx1100:xnack+ gfx1100 has no setting 'xnack'
gfx900:sramecc- gfx900 has no setting 'sramecc'
gfx90a:xnack unknown setting 'xnack'
gfx90a: unknown setting ''
gfx90a:xnack+:xnack- sets 'xnack' twice
END

cat >large.cu <<'END'
struct Table { char bytes[BYTES]; };
__global__ void shared(int *p) { __shared__ Table s; s.bytes[p[0]] = 1; __syncthreads(); p[1] = s.bytes[p[2]]; }
__global__ void own(int *p) { Table s; s.bytes[p[0]] = 1; s.bytes[p[3]] = 2; p[1] = s.bytes[p[2]]; }
__global__ void by_value(int *p, Table s) { p[1] = s.bytes[p[2]]; }
END
tap_ok "all 64 KiB of LDS can be used" compile large.cu --arch gfx1100 --kernel shared -DBYTES=65536
tap_ok "more is refused at its line" \
    expect 1 "large.cu:2:" compile large.cu --arch gfx1100 --kernel shared -DBYTES=65537
tap_ok "the largest private array compiles for 64 lanes" \
    compile large.cu --arch gfx906 --kernel own -DBYTES=65000
sed -i '/by_value/d' large.cu
tap_ok "too much private memory is refused" \
    expect 1 "bytes of private memory" compile large.cu --arch gfx942 --kernel own -DBYTES=200000
echo 'struct T { int x[1100]; }; __global__ void f(int *p, T t) { *p = t.x[*p]; }' >wide.cu
tap_ok "arguments past HIP's limit are refused" \
    expect 1 "has an argument block of 4488 bytes" compile wide.cu --arch gfx942

cat >foreign.mlir <<'END'
func.func @f(%p: !llvm.ptr<1>) attributes {kp.kernel} {
  %x = llvm.load %p : !llvm.ptr<1> -> f64
  %y = "vendor.op"(%x) : (f64) -> f64
  llvm.store %y, %p : f64, !llvm.ptr<1>
  func.return
}
END
tap_ok "an unknown op is refused at its line" \
    expect 1 "foreign.mlir:3:" compile foreign.mlir --arch gfx1100
for op in dpp dpp_shift other_row swizzle read_lane; do
    sed "s/vendor.op/rocm.$op/" foreign.mlir >own.mlir
    tap_ok "rocm.$op with the wrong types is refused" \
        expect 1 "own.mlir:3:8: error: 'rocm.$op' has" compile own.mlir --arch gfx1100
done
sed 's/"vendor.op".*/math.sin %x : f64/' foreign.mlir >sine.mlir
tap_ok "a pipeline that leaves an op on which LLVM gives up is an error" \
    expect 1 "sine.mlir:1:1: error: LLVM cannot compile kernel 'f'" \
    compile sine.mlir --arch gfx1100 --passes=lower-arguments
tap_ok "also where assembly is asked for" expect 1 "LLVM cannot compile kernel 'f'" \
    compile sine.mlir --arch gfx1100 --passes=lower-arguments --emit=asm

for name in llvm.trap 'a@b' 'two words' exec .text; do
    sed "s/@second/@\"$name\"/" two.mlir >named.mlir
    tap_ok "a kernel may be called '$name'" compile named.mlir --arch gfx1100 --kernel "$name"
done

/usr/bin/python3 "$KP_SOURCE/tests/rocm/every_op.py" >every_op.mlir
for arch in gfx900 gfx942 gfx1201; do
    tap_ok "each op on each type, in each space, compiles for $arch" compile every_op.mlir --arch $arch
done
tap_done
