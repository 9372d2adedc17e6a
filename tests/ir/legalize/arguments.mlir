// RUN: pipectl opt %s --passes=lower-arguments | FileCheck %s

// The hidden arguments take 80 bytes, and each parameter is at its own alignment.
// CHECK: @k() {{.*}}kp.argument_bytes = 128
// CHECK: [[FLAG:%.*]] = "kp.argument"() {offset = 80} : () -> i8
// CHECK: [[OUT:%.*]] = "kp.argument"() {offset = 88, no_alias} : () -> !llvm.ptr<1>
// CHECK: [[START:%.*]] = "kp.dynamic_shared"
// CHECK: [[PIECE:%.*]] = "kp.argument"() {offset = 96} : () -> i32
// CHECK: [[LOCAL:%.*]] = llvm.getelementptr [[START]][[[PIECE]]]
// CHECK: [[PAIR:%.*]] = "kp.argument_address"() {offset = 112}
// CHECK: [[SECOND:%.*]] = "kp.argument"() {offset = 116} : () -> f32
// CHECK: llvm.store [[SECOND]], [[OUT]]
// CHECK: [[CHOSEN:%.*]] = llvm.getelementptr [[PAIR]]
// CHECK: llvm.load [[CHOSEN]]
// CHECK: llvm.store [[FLAG]], [[LOCAL]]
func.func @k(%flag: i8, %out: !llvm.ptr<1> {kp.no_alias}, %local: !llvm.ptr<3>,
             %pair: !llvm.ptr<4> {kp.by_value = 16, kp.alignment = 16}) attributes {kp.kernel} {
  %one = arith.constant 1 : i32
  %field = llvm.getelementptr %pair[%one] : (!llvm.ptr<4>, i32) -> !llvm.ptr<4>, f32
  %second = llvm.load %field : !llvm.ptr<4> -> f32
  llvm.store %second, %out : f32, !llvm.ptr<1>
  %t = "kp.thread_id"() {dimension = 0} : () -> i32
  %chosen = llvm.getelementptr %pair[%t] : (!llvm.ptr<4>, i32) -> !llvm.ptr<4>, f32
  %any = llvm.load %chosen : !llvm.ptr<4> -> f32
  llvm.store %flag, %local : i8, !llvm.ptr<3>
  return
}
