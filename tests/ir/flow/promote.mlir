// RUN: pipectl opt %s --passes=promote | FileCheck %s

// CHECK-LABEL: func.func @through_flow
// CHECK-NOT: kp.private
// CHECK: [[SUM:%.*]] = scf.for {{.*}} iter_args([[OLD:%.*]] = {{%.*}}) -> (f32)
// CHECK: [[MERGED:%.*]] = scf.if
// CHECK: [[NEW:%.*]] = arith.addf [[OLD]]
// CHECK: scf.yield [[NEW]]
// CHECK: scf.yield [[OLD]]
// CHECK: scf.yield [[MERGED]]
// CHECK: return [[SUM]]
func.func @through_flow(%n: i32, %c: i1, %x: f32) -> f32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %memory = "kp.private"() {size = 8, alignment = 4} : () -> !llvm.ptr<5>
  %generic = llvm.addrspacecast %memory : !llvm.ptr<5> to !llvm.ptr
  %sum = llvm.getelementptr %generic[%one] : (!llvm.ptr, i32) -> !llvm.ptr, f32
  llvm.store %x, %sum : f32, !llvm.ptr
  scf.for %i = %zero to %n step %one : i32 {
    // Never read, so never carried.
    llvm.store %i, %memory : i32, !llvm.ptr<5>
    scf.if %c {
      %old = llvm.load %sum : !llvm.ptr -> f32
      %new = arith.addf %old, %x : f32
      llvm.store %new, %sum : f32, !llvm.ptr
    }
  }
  %result = llvm.load %sum : !llvm.ptr -> f32
  return %result : f32
}

// CHECK-LABEL: func.func @both_regions
// CHECK: [[LOOP:%.*]] = scf.while ([[HEAD:%.*]] = {{%.*}}) : (i32) -> i32
// CHECK: [[DOUBLE:%.*]] = arith.addi [[HEAD]], [[HEAD]]
// CHECK: scf.condition({{.*}}) [[DOUBLE]]
// CHECK: ^bb0([[BODY:%.*]]: i32)
// CHECK: [[SQUARE:%.*]] = arith.muli [[BODY]], [[BODY]]
// CHECK: scf.yield [[SQUARE]]
// CHECK: return [[LOOP]]
func.func @both_regions(%x: i32, %c: i1) -> i32 {
  %memory = "kp.private"() {size = 4, alignment = 4} : () -> !llvm.ptr<5>
  llvm.store %x, %memory : i32, !llvm.ptr<5>
  scf.while : () -> () {
    %old = llvm.load %memory : !llvm.ptr<5> -> i32
    %new = arith.addi %old, %old : i32
    llvm.store %new, %memory : i32, !llvm.ptr<5>
    scf.condition(%c)
  } do {
    %old = llvm.load %memory : !llvm.ptr<5> -> i32
    %new = arith.muli %old, %old : i32
    llvm.store %new, %memory : i32, !llvm.ptr<5>
    scf.yield
  }
  %result = llvm.load %memory : !llvm.ptr<5> -> i32
  return %result : i32
}

// CHECK-LABEL: func.func @puns
// CHECK-NOT: llvm.load
// CHECK: llvm.ptrtoint
// CHECK: arith.shrui
// CHECK: arith.bitcast {{.*}} : i32 to f32
// CHECK: vector.from_elements
// CHECK-NOT: llvm.load
func.func @puns(%pointer: !llvm.ptr<1>) -> vector<2xf32> {
  %memory = "kp.private"() {size = 8, alignment = 8} : () -> !llvm.ptr<5>
  llvm.store %pointer, %memory : !llvm.ptr<1>, !llvm.ptr<5>
  %result = llvm.load %memory : !llvm.ptr<5> -> vector<2xf32>
  return %result : vector<2xf32>
}

// CHECK-LABEL: func.func @by_reference
// CHECK-SAME: ([[X:%.*]]: i32)
// CHECK-NEXT: return [[X]]
func.func @by_reference(%x: i32) -> i32 {
  %memory = "kp.private"() {size = 4, alignment = 4} : () -> !llvm.ptr<5>
  %reference = "kp.private"() {size = 8, alignment = 8} : () -> !llvm.ptr<5>
  llvm.store %memory, %reference : !llvm.ptr<5>, !llvm.ptr<5>
  %again = llvm.load %reference : !llvm.ptr<5> -> !llvm.ptr<5>
  llvm.store %x, %again : i32, !llvm.ptr<5>
  %result = llvm.load %memory : !llvm.ptr<5> -> i32
  return %result : i32
}

// CHECK-LABEL: func.func @kept
// CHECK-COUNT-4: kp.private
func.func @kept(%i: i32, %out: !llvm.ptr<1>) {
  %indexed = "kp.private"() {size = 16, alignment = 4} : () -> !llvm.ptr<5>
  %escaped = "kp.private"() {size = 4, alignment = 4} : () -> !llvm.ptr<5>
  %volatile = "kp.private"() {size = 4, alignment = 4} : () -> !llvm.ptr<5>
  %overrun = "kp.private"() {size = 2, alignment = 4} : () -> !llvm.ptr<5>
  %element = llvm.getelementptr %indexed[%i] : (!llvm.ptr<5>, i32) -> !llvm.ptr<5>, i32
  llvm.store %i, %element : i32, !llvm.ptr<5>
  llvm.store %escaped, %out : !llvm.ptr<5>, !llvm.ptr<1>
  llvm.store volatile %i, %volatile : i32, !llvm.ptr<5>
  llvm.store %i, %overrun : i32, !llvm.ptr<5>
  return
}
