// RUN: pipectl opt %s --passes=uniform-barriers | FileCheck %s

// Flow that all threads agree on stays as it is.
// CHECK-LABEL: @uniform(
// CHECK: scf.if
// CHECK-NEXT: gpu.barrier
func.func @uniform(%n: i32) attributes {kp.kernel} {
  %zero = arith.constant 0 : i32
  %positive = arith.cmpi sgt, %n, %zero : i32
  scf.if %positive {
    gpu.barrier
  }
  return
}

// The barrier leaves the branch, and the accesses on each side keep its condition.
// CHECK-LABEL: @returned(
// CHECK: [[INSIDE:%.*]] = arith.cmpi slt
// CHECK: llvm.getelementptr
// CHECK: [[LOADED:%.*]] = scf.if [[INSIDE]]
// CHECK-NEXT: llvm.load
// CHECK: {{^    }}gpu.barrier
// CHECK-NEXT: scf.if [[INSIDE]]
// CHECK-NEXT: llvm.store [[LOADED]]
func.func @returned(%p: !llvm.ptr<1>, %n: i32) attributes {kp.kernel} {
  %t = "kp.thread_id"() {dimension = 0} : () -> i32
  %inside = arith.cmpi slt, %t, %n : i32
  scf.if %inside {
    %mine = llvm.getelementptr %p[%t] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, i32
    %x = llvm.load %mine : !llvm.ptr<1> -> i32
    gpu.barrier
    llvm.store %x, %mine : i32, !llvm.ptr<1>
  }
  return
}

// A loop of uneven length votes each time round.
// CHECK-LABEL: @uneven(
// CHECK: scf.while
// CHECK: [[ANY:%.*]] = "kp.barrier_any"
// CHECK: scf.condition([[ANY]])
func.func @uneven() attributes {kp.kernel} {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %t = "kp.thread_id"() {dimension = 0} : () -> i32
  scf.for %i = %zero to %t step %one : i32 {
    gpu.barrier
  }
  return
}

// One of even length that some threads skip votes once.
// CHECK-LABEL: @even(
// CHECK: "kp.barrier_any"
// CHECK: scf.while
// CHECK-NOT: "kp.barrier_any"
func.func @even(%n: i32) attributes {kp.kernel} {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %t = "kp.thread_id"() {dimension = 0} : () -> i32
  %inside = arith.cmpi slt, %t, %n : i32
  scf.if %inside {
    scf.for %i = %zero to %n step %one : i32 {
      gpu.barrier
    }
  }
  return
}
