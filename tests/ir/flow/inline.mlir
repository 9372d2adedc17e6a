// RUN: pipectl opt %s --passes=inline | FileCheck %s --implicit-check-not=func.func --implicit-check-not=call
// RUN: pipectl opt %s '--passes=inline{all=1}' | FileCheck %s --check-prefix=ALL --implicit-check-not=call

// ALL: func.func @square
// ALL: func.func @fourth
func.func @square(%x: i32) -> (i32, i32) {
  %y = arith.muli %x, %x : i32
  return %y, %x : i32, i32
}

func.func @fourth(%x: i32) -> i32 {
  %y:2 = func.call @square(%x) : (i32) -> (i32, i32)
  %z:2 = func.call @square(%y#0) : (i32) -> (i32, i32)
  %sum = arith.addi %z#0, %y#1 : i32
  return %sum : i32
}

func.func private @never_used()

// CHECK: func.func @kernel([[X:%.*]]: i32,
// CHECK: scf.if
// CHECK-NEXT: [[Y:%.*]] = arith.muli [[X]], [[X]]
// CHECK-NEXT: [[Z:%.*]] = arith.muli [[Y]], [[Y]]
// CHECK-NEXT: [[SUM:%.*]] = arith.addi [[Z]], [[X]]
// CHECK-NEXT: llvm.store [[SUM]]
func.func @kernel(%x: i32, %out: !llvm.ptr<1>) attributes {kp.kernel} {
  %zero = arith.constant 0 : i32
  %c = arith.cmpi ne, %x, %zero : i32
  scf.if %c {
    %y = func.call @fourth(%x) : (i32) -> i32
    llvm.store %y, %out : i32, !llvm.ptr<1>
  }
  return
}
