// RUN: pipectl opt %s --passes=unroll,fold,promote | FileCheck %s
// RUN: pipectl opt %s '--passes=unroll{barriers=1}' | FileCheck %s --check-prefix=BARRIERS

// CHECK-LABEL: func.func @halving
// CHECK: scf.while
// BARRIERS-LABEL: func.func @halving
// BARRIERS-NOT: scf.while
// BARRIERS-COUNT-8: gpu.barrier
// BARRIERS-NOT: gpu.barrier
// BARRIERS: return
func.func @halving() {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %start = arith.constant 128 : i32
  %r = scf.while (%s = %start) : (i32) -> i32 {
    %more = arith.cmpi ugt, %s, %zero : i32
    scf.condition(%more) %s : i32
  } do {
  ^bb0(%s: i32):
    gpu.barrier
    %half = arith.shrui %s, %one : i32
    scf.yield %half : i32
  }
  return
}

// CHECK-LABEL: func.func @triangle
// CHECK-NOT: scf.for
// CHECK-COUNT-6: llvm.store volatile
// CHECK-NOT: llvm.store
// CHECK: return
func.func @triangle(%out: !llvm.ptr<1>) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %four = arith.constant 4 : i32
  scf.for %i = %zero to %four step %one : i32 {
    scf.for %j = %zero to %i step %one : i32 {
      llvm.store volatile %j, %out : i32, !llvm.ptr<1>
    }
  }
  return
}

// Too long, and too costly.
// CHECK-LABEL: func.func @kept
// CHECK-COUNT-2: scf.for
func.func @kept(%x: f32, %out: !llvm.ptr<1>) -> f32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %many = arith.constant 250 : i32
  scf.for %i = %zero to %many step %one : i32 {
    llvm.store %i, %out : i32, !llvm.ptr<1>
  }
  %r = scf.for %i = %zero to %two step %one iter_args(%y = %x) -> (f32) : i32 {
    %z = math.sin %y : f32
    scf.yield %z : f32
  }
  return %r : f32
}

// The loops over the tile go, though they are far past the limit. The loop around them stays.
// CHECK-LABEL: func.func @tile
// CHECK-NOT: kp.private
// CHECK: scf.for
// CHECK-NOT: scf.for
// CHECK: return
func.func @tile(%n: i32, %data: !llvm.ptr<1>) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %eight = arith.constant 8 : i32
  %tile = "kp.private"() {size = 256, alignment = 4} : () -> !llvm.ptr<5>
  scf.for %k = %zero to %n step %one : i32 {
    scf.for %i = %zero to %eight step %one : i32 {
      %start = arith.muli %i, %eight : i32
      scf.for %j = %zero to %eight step %one : i32 {
        %index = arith.addi %start, %j : i32
        %element = llvm.getelementptr %tile[%index] : (!llvm.ptr<5>, i32) -> !llvm.ptr<5>, f32
        %old = llvm.load %element : !llvm.ptr<5> -> f32
        %term = llvm.load %data : !llvm.ptr<1> -> f32
        %new = arith.addf %old, %term : f32
        llvm.store %new, %element : f32, !llvm.ptr<5>
        llvm.store %new, %data : f32, !llvm.ptr<1>
      }
    }
  }
  return
}
