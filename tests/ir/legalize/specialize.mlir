// RUN: pipectl opt %s --passes='specialize{kernel=wanted,block=64x1x2,constants=1:ffffffff+2:3fc00000}' | FileCheck %s
// RUN: pipectl opt %s --passes=specialize | diff - <(pipectl opt %s --passes=)
// RUN: ! pipectl opt %s --passes='specialize{kernel=helper}' 2>%t && grep "no kernel named 'helper'" %t
// RUN: ! pipectl opt %s --passes='specialize{block=8}' 2>%t && grep "has 2 kernels" %t
// RUN: ! pipectl opt %s --passes='specialize{kernel=wanted,block=8x0}' 2>%t && grep "not of the form" %t
// RUN: ! pipectl opt %s --passes='specialize{kernel=wanted,constants=1:}' 2>%t && grep "not of the form" %t
// RUN: ! pipectl opt %s --passes='specialize{kernel=wanted,constants=0:1}' 2>%t && grep "no scalar parameter" %t
// RUN: ! pipectl opt %s --passes='specialize{kernel=other,block=8}' 2>%t && grep "requires a block of 4x4x1" %t

// A variable keeps the place that it has in the whole module.
// CHECK-NOT: dropped
// CHECK: sym_name = "kept"{{.*}}state_offset = 8
"kp.global"() {sym_name = "dropped", space = 1, size = 5, alignment = 1} : () -> ()
"kp.global"() {sym_name = "kept", space = 1, size = 4, alignment = 4} : () -> ()

// CHECK: @helper
// CHECK-NEXT: arith.constant 64 : i32
func.func @helper() -> i32 {
  %size = "kp.block_size"() {dimension = 0} : () -> i32
  return %size : i32
}

// CHECK: @wanted({{.*}}!llvm.ptr<1>, {{.*}}i32, {{.*}}f32) {{.*}}kp.block = array<i64: 64, 1, 2>
// CHECK-DAG: [[N:%.*]] = arith.constant -1 : i32
// CHECK-DAG: [[F:%.*]] = arith.constant 1.5{{.*}} : f32
// CHECK: [[Y:%.*]] = arith.constant 0 : i32
// CHECK: [[Z:%.*]] = "kp.thread_id"() {dimension = 2
// CHECK: arith.addi [[Y]], [[Z]]
// CHECK: llvm.store [[N]]
// CHECK: llvm.store [[F]]
// CHECK-NOT: @other
func.func @wanted(%out: !llvm.ptr<1>, %n: i32, %f: f32) attributes {kp.kernel} {
  %y = "kp.thread_id"() {dimension = 1} : () -> i32
  %z = "kp.thread_id"() {dimension = 2} : () -> i32
  %sum = arith.addi %y, %z : i32
  %size = func.call @helper() : () -> i32
  %kept = "kp.address_of"() {symbol = @kept} : () -> !llvm.ptr<1>
  llvm.store %n, %kept : i32, !llvm.ptr<1>
  llvm.store %f, %out : f32, !llvm.ptr<1>
  return
}

func.func @other() attributes {kp.kernel, kp.block = array<i64: 4, 4, 1>} {
  return
}
