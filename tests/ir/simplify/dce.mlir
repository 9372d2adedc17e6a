// RUN: pipectl opt %s --passes=dce | FileCheck %s --implicit-check-not=unused

// CHECK: "for_the_host"
"kp.global"() {sym_name = "for_the_host", space = 1, size = 4, alignment = 4} : () -> ()
"kp.global"() {sym_name = "unused_tile", space = 3, size = 4, alignment = 4} : () -> ()
"kp.global"() {sym_name = "unused_table", space = 4, size = 4, alignment = 4, read_only} : () -> ()

func.func @unused_and_recursive() {
  func.call @unused_and_recursive() : () -> ()
  return
}

// CHECK-LABEL: func.func {{.*}}@called
func.func @called(%p: !llvm.ptr<5>) {
  return
}

// CHECK-LABEL: @memory
// CHECK-NEXT: llvm.load volatile
// CHECK-NEXT: "kp.private"() {{.*}}size = 8
// CHECK-NEXT: llvm.store
// CHECK-NEXT: call @called
// CHECK-NEXT: return
func.func @memory(%p: !llvm.ptr<1>, %x: i32) attributes {kp.kernel} {
  %tile = "kp.address_of"() {symbol = @unused_tile} : () -> !llvm.ptr<3>
  %plain = llvm.load %tile : !llvm.ptr<3> -> i32
  %watched = llvm.load volatile %p : !llvm.ptr<1> -> i32
  %unread = "kp.private"() {size = 64, alignment = 4} : () -> !llvm.ptr<5>
  %element = llvm.getelementptr %unread[%x] : (!llvm.ptr<5>, i32) -> !llvm.ptr<5>, i32
  llvm.store %plain, %element : i32, !llvm.ptr<5>
  %escapes = "kp.private"() {size = 8, alignment = 4} : () -> !llvm.ptr<5>
  llvm.store %x, %escapes : i32, !llvm.ptr<5>
  func.call @called(%escapes) : (!llvm.ptr<5>) -> ()
  return
}

// CHECK-LABEL: @loops
// CHECK-NEXT: scf.for {{.*}} -> (i32)
// CHECK-NEXT: arith.addi
// CHECK-NEXT: scf.yield
// CHECK: llvm.store
// CHECK-NEXT: scf.while : () -> ()
// CHECK-NOT: arith.addf
func.func @loops(%p: !llvm.ptr<1>, %n: i32, %x: f32, %y: f32) attributes {kp.kernel} {
  %r:2 = scf.for %i = %n to %n step %n iter_args(%dead = %x, %live = %n) -> (f32, i32) : i32 {
    %a = arith.addf %dead, %dead : f32
    %b = arith.addi %live, %i : i32
    scf.yield %a, %b : f32, i32
  }
  llvm.store %r#1, %p : i32, !llvm.ptr<1>
  %s = scf.while (%dead = %x) : (f32) -> f32 {
    %c = arith.cmpf olt, %x, %y : f32
    scf.condition(%c) %dead : f32
  } do {
  ^bb0(%again: f32):
    %a = arith.addf %again, %again : f32
    scf.yield %a : f32
  }
  return
}
