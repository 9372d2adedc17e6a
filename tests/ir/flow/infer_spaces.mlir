// RUN: pipectl opt %s --passes=infer-spaces,dce | FileCheck %s

// CHECK-LABEL: func.func @one_space
// CHECK-NOT: llvm.addrspacecast
// CHECK: scf.while {{.*}} : (!llvm.ptr<3>) -> !llvm.ptr<3>
// CHECK-NOT: llvm.addrspacecast
// CHECK: llvm.load {{.*}} : !llvm.ptr<1> -> !llvm.ptr<1>
// CHECK-NEXT: llvm.load {{.*}} : !llvm.ptr<1> -> i32
// CHECK-NEXT: llvm.store {{.*}} : i32, !llvm.ptr<3>
// CHECK-NOT: llvm.addrspacecast
// CHECK: return
func.func @one_space(%table: !llvm.ptr<1>, %shared: !llvm.ptr<3>, %n: i32) attributes {kp.kernel} {
  %one = arith.constant 1 : i32
  %bits = llvm.ptrtoint %table : !llvm.ptr<1> to i64
  %generic_table = llvm.inttoptr %bits : i64 to !llvm.ptr
  %generic = llvm.addrspacecast %shared : !llvm.ptr<3> to !llvm.ptr
  %undefined = llvm.mlir.undef : !llvm.ptr
  %c = arith.cmpi sgt, %n, %one : i32
  %start = arith.select %c, %generic, %undefined : !llvm.ptr
  %end = llvm.getelementptr %generic[%n] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %r = scf.while (%p = %start) : (!llvm.ptr) -> !llvm.ptr {
    %x = llvm.ptrtoint %p : !llvm.ptr to i64
    %y = llvm.ptrtoint %end : !llvm.ptr to i64
    %more = arith.cmpi ult, %x, %y : i64
    scf.condition(%more) %p : !llvm.ptr
  } do {
  ^bb0(%p: !llvm.ptr):
    %chased = llvm.load %generic_table : !llvm.ptr -> !llvm.ptr
    %value = llvm.load %chased : !llvm.ptr -> i32
    llvm.store %value, %p : i32, !llvm.ptr
    %next = llvm.getelementptr %p[%one] : (!llvm.ptr, i32) -> !llvm.ptr, i32
    scf.yield %next : !llvm.ptr
  }
  return
}

// CHECK-LABEL: func.func @mixed
// CHECK-COUNT-2: llvm.addrspacecast
// CHECK: arith.select {{.*}} : !llvm.ptr{{$}}
// CHECK: llvm.store {{.*}} : i32, !llvm.ptr{{$}}
// CHECK: llvm.store {{.*}} : i32, !llvm.ptr<3>
func.func @mixed(%global: !llvm.ptr<1>, %shared: !llvm.ptr<3>, %n: i32) attributes {kp.kernel} {
  %c = arith.trunci %n : i32 to i1
  %x = llvm.addrspacecast %global : !llvm.ptr<1> to !llvm.ptr
  %y = llvm.addrspacecast %shared : !llvm.ptr<3> to !llvm.ptr
  %either = arith.select %c, %x, %y : !llvm.ptr
  llvm.store %n, %either : i32, !llvm.ptr
  llvm.store %n, %y : i32, !llvm.ptr
  return
}

// Once a shared pointer is stored, a loaded one may be shared.
// CHECK-LABEL: func.func @stored
// CHECK: [[CAST:%.*]] = llvm.addrspacecast
// CHECK: llvm.store [[CAST]], {{.*}} : !llvm.ptr, !llvm.ptr<1>
// CHECK: llvm.store {{.*}} : i32, !llvm.ptr{{$}}
func.func @stored(%table: !llvm.ptr<1>, %shared: !llvm.ptr<3>, %n: i32) attributes {kp.kernel} {
  %generic = llvm.addrspacecast %shared : !llvm.ptr<3> to !llvm.ptr
  llvm.store %generic, %table : !llvm.ptr, !llvm.ptr<1>
  %again = llvm.load %table : !llvm.ptr<1> -> !llvm.ptr
  llvm.store %n, %again : i32, !llvm.ptr
  return
}

// Constant memory is global memory, and so is what is left.
// CHECK-LABEL: func.func @device_memory
// CHECK: llvm.addrspacecast {{.*}} : !llvm.ptr<4> to !llvm.ptr<1>
// CHECK: arith.select {{.*}} : !llvm.ptr<1>
// CHECK: llvm.mlir.zero : !llvm.ptr<1>
// CHECK: arith.select {{.*}} : !llvm.ptr<1>
func.func @device_memory(%global: !llvm.ptr<1>, %constant: !llvm.ptr<4>, %n: i32) attributes {kp.kernel} {
  %c = arith.trunci %n : i32 to i1
  %x = llvm.addrspacecast %global : !llvm.ptr<1> to !llvm.ptr
  %y = llvm.addrspacecast %constant : !llvm.ptr<4> to !llvm.ptr
  %either = arith.select %c, %x, %y : !llvm.ptr
  %null = llvm.mlir.zero : !llvm.ptr
  %maybe = arith.select %c, %either, %null : !llvm.ptr
  %value = llvm.load %maybe : !llvm.ptr -> i32
  llvm.store %value, %global : i32, !llvm.ptr<1>
  return
}
