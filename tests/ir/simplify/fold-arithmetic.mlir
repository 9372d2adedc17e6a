// RUN: pipectl opt %s --passes=fold | FileCheck %s --check-prefixes=CHECK,BASE
// RUN: pipectl opt %s --passes='fold{min_max=1}' | FileCheck %s --check-prefixes=CHECK,MIN

// CHECK-LABEL: @constants
// CHECK-NEXT: arith.constant 42 : i32
// CHECK-NEXT: return
func.func @constants() -> i32 {
  %a = arith.constant 6.5 : f32
  %b = arith.mulf %a, %a : f32
  %c = arith.fptosi %b : f32 to i32
  %d = "kp.thread_invariant"(%c) : (i32) -> i32
  return %d : i32
}

// The sum of the constants overflows, so the promise goes.
// CHECK-LABEL: @merged(
// CHECK-SAME: [[X:%[^:]+]]: i8
// CHECK-NEXT: [[C:%.+]] = arith.constant -56 : i8
// CHECK-NEXT: arith.addi [[X]], [[C]] : i8
func.func @merged(%x: i8) -> i8 {
  %c = arith.constant 100 : i8
  %a = arith.addi %c, %x overflow<nsw> : i8
  %b = arith.addi %a, %c overflow<nsw> : i8
  return %b : i8
}

// CHECK-LABEL: @floats(
// CHECK-SAME: [[X:%[^:]+]]: f32
// CHECK: [[SUM:%.+]] = arith.addf [[X]],
// CHECK: [[THIRD:%.+]] = arith.divf [[SUM]],
// CHECK: [[QUARTER:%.+]] = arith.mulf [[THIRD]],
// CHECK-NEXT: arith.mulf [[QUARTER]],
// CHECK-NEXT: return
func.func @floats(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %three = arith.constant 3.0 : f32
  %four = arith.constant 4.0 : f32
  %a = arith.subf %x, %zero : f32
  %b = arith.mulf %one, %a : f32
  %c = arith.addf %b, %zero : f32
  %d = arith.divf %c, %three : f32
  %e = arith.divf %d, %four : f32
  %f = arith.mulf %e, %zero : f32
  return %f : f32
}

// CHECK-LABEL: @global_id
// CHECK-SAME: kp.kernel
// CHECK-NOT: i64
// CHECK: [[FIRST:%.+]] = arith.muli {{.*}} : i32
// CHECK-NEXT: [[ID:%.+]] = arith.addi [[FIRST]], {{.*}} : i32
// CHECK-NEXT: llvm.getelementptr {{.*}}[[[ID]]] : (!llvm.ptr<1>, i32)
func.func @global_id(%p: !llvm.ptr<1>) attributes {kp.kernel, kp.block = array<i64: 64, 1, 1>} {
  %block = "kp.block_id"() {dimension = 0} : () -> i32
  %size = "kp.block_size"() {dimension = 0} : () -> i32
  %thread = "kp.thread_id"() {dimension = 0} : () -> i32
  %b = arith.extui %block : i32 to i64
  %s = arith.extui %size : i32 to i64
  %t = arith.extui %thread : i32 to i64
  %first = arith.muli %b, %s : i64
  %id = arith.addi %first, %t : i64
  %32 = arith.constant 32 : i64
  %up = arith.shli %id, %32 : i64
  %down = arith.shrsi %up, %32 : i64
  %q = llvm.getelementptr %p[%down] : (!llvm.ptr<1>, i64) -> !llvm.ptr<1>, i32
  llvm.store %thread, %q : i32, !llvm.ptr<1>
  return
}

// CHECK-LABEL: @by_ranges
// CHECK: [[T:%.+]] = "kp.thread_id"() {dimension = 0
// CHECK-NOT: {{thread_id|cmpi|scf.if|andi}}
// CHECK: arith.shrui [[T]]
// CHECK-NEXT: llvm.store
func.func @by_ranges(%p: !llvm.ptr<1>) attributes {kp.kernel, kp.block = array<i64: 64, 1, 1>} {
  %x = "kp.thread_id"() {dimension = 0} : () -> i32
  %y = "kp.thread_id"() {dimension = 1} : () -> i32
  %8 = arith.constant 8 : i32
  %64 = arith.constant 64 : i32
  %sum = arith.addi %x, %y : i32
  %inside = arith.cmpi slt, %sum, %64 : i32
  scf.if %inside {
    %same = arith.remsi %sum, %64 : i32
    %row = arith.divsi %same, %8 : i32
    llvm.store %row, %p : i32, !llvm.ptr<1>
  }
  return
}

// A counter that starts at 0 and steps by 8 without wrapping is a multiple of 8, and not negative.
// CHECK-LABEL: @counter
// CHECK: scf.while
// CHECK: arith.shrui
// CHECK-NOT: arith.andi
// CHECK: return
func.func @counter(%p: !llvm.ptr<1>, %n: i32) {
  %0 = arith.constant 0 : i32
  %7 = arith.constant 7 : i32
  %8 = arith.constant 8 : i32
  %end = scf.while (%i = %0) : (i32) -> i32 {
    %high = arith.divsi %i, %8 : i32
    %low = arith.andi %i, %7 : i32
    %both = arith.addi %high, %low : i32
    llvm.store %both, %p : i32, !llvm.ptr<1>
    %more = arith.cmpi ne, %i, %n : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %next = arith.addi %j, %8 overflow<nsw> : i32
    scf.yield %next : i32
  }
  return
}

// The quotient is any value when the divisor is 0, so the mask is needed.
// CHECK-LABEL: @any_value
// CHECK: arith.andi
func.func @any_value(%d: i32) -> i32 {
  %7 = arith.constant 7 : i32
  %q = arith.divui %7, %d : i32
  %r = arith.andi %q, %7 : i32
  return %r : i32
}

// CHECK-LABEL: @neighbours(
// CHECK-SAME: [[P:%[^:]+]]: !llvm.ptr<1>, [[ROW:%[^:]+]]: i32, [[X:%[^:]+]]: i32
// CHECK: [[A:%.+]] = llvm.getelementptr [[P]][[[ROW]]]
// CHECK-NEXT: [[B:%.+]] = llvm.getelementptr [[A]][[[X]]]
// CHECK-NEXT: [[BYTES:%.+]] = arith.constant 12 : i64
// CHECK-NEXT: llvm.getelementptr [[B]][[[BYTES]]]
// CHECK-NEXT: [[WRAPS:%.+]] = arith.addi [[X]]
// CHECK-NEXT: llvm.getelementptr [[P]][[[WRAPS]]]
func.func @neighbours(%p: !llvm.ptr<1>, %row: i32, %x: i32) -> (!llvm.ptr<1>, !llvm.ptr<1>) {
  %3 = arith.constant 3 : i32
  %column = arith.addi %x, %3 overflow<nsw> : i32
  %index = arith.addi %row, %column overflow<nsw> : i32
  %wide = arith.extsi %index : i32 to i64
  %q = llvm.getelementptr %p[%wide] : (!llvm.ptr<1>, i64) -> !llvm.ptr<1>, f32
  %wraps = arith.addi %x, %3 : i32
  %r = llvm.getelementptr %p[%wraps] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, f32
  return %q, %r : !llvm.ptr<1>, !llvm.ptr<1>
}

// CHECK-LABEL: @pointer_casts(
// CHECK-SAME: [[P:%[^:]+]]: !llvm.ptr<1>
// CHECK-NEXT: return [[P]]
func.func @pointer_casts(%p: !llvm.ptr<1>) -> !llvm.ptr<1> {
  %bits = llvm.ptrtoint %p : !llvm.ptr<1> to i64
  %generic = llvm.inttoptr %bits : i64 to !llvm.ptr
  %global = llvm.addrspacecast %generic : !llvm.ptr to !llvm.ptr<1>
  return %global : !llvm.ptr<1>
}

"kp.global"() {sym_name = "fixed", space = 4, size = 4, alignment = 2, data = "abcd", read_only} : () -> ()
"kp.global"() {sym_name = "set_by_host", space = 4, size = 4, alignment = 2, data = "abcd"} : () -> ()

// CHECK-LABEL: @tables
// CHECK-NEXT: arith.constant 25699 : i16
// CHECK-NEXT: @set_by_host
// CHECK-NEXT: llvm.load
func.func @tables() -> (i16, i16) {
  %1 = arith.constant 1 : i32
  %fixed = "kp.address_of"() {symbol = @fixed} : () -> !llvm.ptr<4>
  %second = llvm.getelementptr %fixed[%1] : (!llvm.ptr<4>, i32) -> !llvm.ptr<4>, i16
  %a = llvm.load %second : !llvm.ptr<4> -> i16
  %set = "kp.address_of"() {symbol = @set_by_host} : () -> !llvm.ptr<4>
  %b = llvm.load %set : !llvm.ptr<4> -> i16
  return %a, %b : i16, i16
}

// CHECK-LABEL: @least
// BASE: arith.select
// MIN: arith.minui
func.func @least(%x: i32, %y: i32) -> i32 {
  %greater = arith.cmpi ugt, %x, %y : i32
  %r = arith.select %greater, %y, %x : i32
  return %r : i32
}
