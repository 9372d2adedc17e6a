// RUN: pipectl opt %s --passes=recover-loops,dce | FileCheck %s

// while (x > 1) x >>= 1;
// CHECK-LABEL: func.func @plain_while
// CHECK-NOT: scf.if
// CHECK: scf.condition
// CHECK-NOT: scf.if
// CHECK: arith.shrui
func.func @plain_while(%start: i32) -> i32 {
  %one = arith.constant 1 : i32
  %undefined = llvm.mlir.undef : i32
  %r:2 = scf.while (%x = %start) : (i32) -> (i32, i32) {
    %more = arith.cmpi ugt, %x, %one : i32
    %next = scf.if %more -> (i32) {
      %half = arith.shrui %x, %one : i32
      scf.yield %half : i32
    } else {
      scf.yield %undefined : i32
    }
    scf.condition(%more) %next, %x : i32, i32
  } do {
  ^bb0(%next: i32, %last: i32):
    scf.yield %next : i32
  }
  return %r#1 : i32
}

// for (int i = 0; i < n - 1; i++) *out = i;
// CHECK-LABEL: func.func @counted
// CHECK: [[BOUND:%.*]] = arith.subi
// CHECK: scf.for [[I:%.*]] = {{%.*}} to [[BOUND]] step {{%.*}} : i32 {
// CHECK-NEXT: llvm.store [[I]]
// CHECK-NEXT: {{^ *[}]}}
func.func @counted(%n: i32, %out: !llvm.ptr<1>) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %r = scf.while (%i = %zero) : (i32) -> i32 {
    %bound = arith.subi %n, %one : i32
    %done = arith.cmpi sge, %i, %bound : i32
    %more = arith.cmpi slt, %i, %bound : i32
    %next = scf.if %done -> (i32) {
      scf.yield %i : i32
    } else {
      llvm.store %i, %out : i32, !llvm.ptr<1>
      %sum = arith.addi %i, %one : i32
      scf.yield %sum : i32
    }
    scf.condition(%more) %next : i32
  } do {
  ^bb0(%next: i32):
    scf.yield %next : i32
  }
  return
}

// if (n > 0) do *out = i; while (++i != n); as LLVM leaves a loop
// CHECK-LABEL: func.func @rotated
// CHECK: [[BOUND:%.*]] = arith.extui
// CHECK: scf.for [[I:%.*]] = {{%.*}} to [[BOUND]] step {{%.*}} : i64 {
// CHECK-NEXT: llvm.store [[I]]
func.func @rotated(%n: i32, %out: !llvm.ptr<1>) {
  %none = arith.constant 0 : i32
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %any = arith.cmpi sgt, %n, %none : i32
  scf.if %any {
    %bound = arith.extui %n : i32 to i64
    %r = scf.while (%i = %zero) : (i64) -> i64 {
      llvm.store %i, %out : i64, !llvm.ptr<1>
      %next = arith.addi %i, %one : i64
      %more = arith.cmpi ne, %next, %bound : i64
      scf.condition(%more) %next : i64
    } do {
    ^bb0(%next: i64):
      scf.yield %next : i64
    }
  }
  return
}

// for (int i = n; i >= 0; i--) *out = i;
// CHECK-LABEL: func.func @down
// CHECK: scf.for [[K:%.*]] = {{.*}} : i32 {
// CHECK: [[I:%.*]] = arith.subi {{%.*}}, [[K]] overflow<nsw>
// CHECK: llvm.store [[I]]
func.func @down(%n: i32, %out: !llvm.ptr<1>) {
  %zero = arith.constant 0 : i32
  %step = arith.constant -1 : i32
  %r = scf.while (%i = %n) : (i32) -> i32 {
    %more = arith.cmpi sge, %i, %zero : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%i: i32):
    llvm.store %i, %out : i32, !llvm.ptr<1>
    %next = arith.addi %i, %step : i32
    scf.yield %next : i32
  }
  return
}

// A grid-stride loop in 64 bits cannot wrap. In 32 bits it can, and must stay as it is.
// CHECK-LABEL: func.func @grid_stride
// CHECK: scf.for {{.*}} : i64
// CHECK: scf.while
func.func @grid_stride(%n: i32, %out: !llvm.ptr<1>) {
  %first = "kp.thread_id"() {dimension = 0} : () -> i32
  %stride = "kp.grid_size"() {dimension = 0} : () -> i32
  %wide_first = arith.extui %first : i32 to i64
  %wide_stride = arith.extui %stride : i32 to i64
  %wide_n = arith.extui %n : i32 to i64
  %r = scf.while (%i = %wide_first) : (i64) -> i64 {
    %more = arith.cmpi ult, %i, %wide_n : i64
    scf.condition(%more) %i : i64
  } do {
  ^bb0(%i: i64):
    llvm.store %i, %out : i64, !llvm.ptr<1>
    %next = arith.addi %i, %wide_stride : i64
    scf.yield %next : i64
  }
  %s = scf.while (%i = %first) : (i32) -> i32 {
    %more = arith.cmpi ult, %i, %n : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%i: i32):
    llvm.store %i, %out : i32, !llvm.ptr<1>
    %next = arith.addi %i, %stride : i32
    scf.yield %next : i32
  }
  return
}

// for (i = 0; i < n; i++) if (!*in) break; return i;
// CHECK-LABEL: func.func @with_break
// CHECK: scf.while ([[I:%.*]] = {{%.*}})
// CHECK: scf.condition({{.*}}) {{.*}}, [[I]] :
// CHECK: ^bb0({{.*}}, [[SAME:%.*]]: i32)
// CHECK-NEXT: [[NEXT:%.*]] = arith.addi [[SAME]], {{%.*}} overflow<nsw>
// CHECK-NEXT: scf.yield [[NEXT]]
func.func @with_break(%n: i32, %in: !llvm.ptr<1>) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %false = arith.constant false
  %r = scf.while (%i = %zero) : (i32) -> i32 {
    %within = arith.cmpi slt, %i, %n : i32
    %next:2 = scf.if %within -> (i1, i32) {
      %x = llvm.load %in : !llvm.ptr<1> -> i32
      %more = arith.cmpi ne, %x, %zero : i32
      %sum = arith.addi %i, %one overflow<nsw> : i32
      %either = arith.select %more, %sum, %i : i32
      scf.yield %more, %either : i1, i32
    } else {
      scf.yield %false, %i : i1, i32
    }
    scf.condition(%next#0) %next#1 : i32
  } do {
  ^bb0(%next: i32):
    scf.yield %next : i32
  }
  return %r : i32
}
