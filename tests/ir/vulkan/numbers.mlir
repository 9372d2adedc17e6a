// RUN: for kernel in integers floats; do pipectl compile %s --backend vulkan --block 1 --kernel $kernel --emit=spirv -o $kernel.spv --arch +f16,+f64,+storage16,+specials-f16,+specials-f32,+round-even-f16; done
// RUN: spirv-val --target-env vulkan1.2 integers.spv && spirv-val --target-env vulkan1.2 floats.spv
// RUN: spirv-dis integers.spv | FileCheck %s --check-prefix=INT
// RUN: spirv-dis floats.spv | FileCheck %s --check-prefix=FLOAT
// RUN: not pipectl compile %s --backend vulkan --arch baseline --kernel floats -o none.kpb 2>&1 | FileCheck %s --check-prefix=LACKS

// What lavapipe computes anyway, but Vulkan leaves undefined.
// INT-NOT: OpSRem
// INT: [[Y:%[0-9]+]] = OpExtInst %uint {{.*}} UMax {{.*}} %uint_1
// INT: [[X:%[0-9]+]] = OpExtInst %uint {{.*}} SMax
// INT-NEXT: OpSDiv %uint [[X]] [[Y]]
// INT: [[COUNT:%[0-9]+]] = OpBitwiseAnd %uint {{.*}} %uint_31
// INT-NEXT: OpShiftLeftLogical %uint {{.*}} [[COUNT]]
func.func @integers(%out: !llvm.ptr<1>, %x: i32, %y: i32) attributes {kp.kernel} {
  %rest = arith.remsi %x, %y : i32
  %shifted = arith.shli %rest, %y : i32
  llvm.store %shifted, %out : i32, !llvm.ptr<1>
  return
}

// FLOAT-DAG: SignedZeroInfNanPreserve 32
// FLOAT-DAG: RoundingModeRTE 16
// FLOAT: OpDecorate [[PRODUCT:%[0-9]+]] NoContraction
// FLOAT-NEXT: OpDecorate [[SUM:%[0-9]+]] NoContraction
// FLOAT: [[PRODUCT]] = OpFMul %float
// FLOAT-NEXT: [[SUM]] = OpFAdd %float
// FLOAT: OpExtInst %float {{.*}} Fma
// An f64 is rounded to f16 in integers, as drivers may round twice, by way of f32.
// FLOAT-NOT: OpFConvert
// FLOAT: OpReturn
// LACKS: needs double precision (f64)
func.func @floats(%out: !llvm.ptr<1>, %half: !llvm.ptr<1>, %x: f32, %y: f32, %wide: f64)
    attributes {kp.kernel} {
  %product = arith.mulf %x, %y : f32
  %sum = arith.addf %product, %x : f32
  %again = arith.mulf %sum, %y fastmath<contract> : f32
  %fused = arith.subf %again, %x fastmath<contract> : f32
  llvm.store %fused, %out : f32, !llvm.ptr<1>
  %narrow = arith.truncf %wide : f64 to f16
  llvm.store %narrow, %half : f16, !llvm.ptr<1>
  return
}
