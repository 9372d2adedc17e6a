// Each line of IR here is as the printer writes it.
// RUN: grep -v '^//' %s > plain.mlir
// RUN: pipectl opt %s | diff plain.mlir -
// RUN: mlir-opt --allow-unregistered-dialect %s | pipectl opt - | diff plain.mlir -
// RUN: pipectl opt %s --locations > placed.mlir
// RUN: pipectl opt placed.mlir --locations | diff placed.mlir -
// RUN: mlir-opt --allow-unregistered-dialect --mlir-print-debuginfo placed.mlir \
// RUN:   | pipectl opt - --locations | diff placed.mlir -
"kp.global"() {sym_name = "table", alignment = 4, data = "\00\01\22\5C\0A~\7F\FF", read_only, size = 8, space = 4} : () -> ()
"kp.global"() {sym_name = "tile<int, 2>::\C3\A9", alignment = 16, size = 0, space = 3} : () -> ()
func.func private @declared(i32 {kp.name = "n"}, !llvm.ptr) -> (i32, vector<4xf16>) attributes {"odd name" = array<i64>}
func.func private @"0 \22"() -> f64
func.func @kernel(%arg0: !llvm.ptr<1> {kp.name = "out", kp.no_alias, kp.type = "f32"}, %arg1: !llvm.ptr<4> {kp.alignment = 8, kp.by_value = 24}, %arg2: i32) attributes {kp.block = array<i64: 8, 4, 1>, kp.kernel} {
  %0 = "kp.address_of"() {symbol = @table} : () -> !llvm.ptr<4>
  %1 = "kp.address_of"() {symbol = @"tile<int, 2>::\C3\A9"} : () -> !llvm.ptr<3>
  %2 = llvm.mlir.zero : !llvm.ptr
  %3:2 = func.call @declared(%arg2, %2) : (i32, !llvm.ptr) -> (i32, vector<4xf16>)
  "kp.each_thread"() ({
    %4 = "kp.call"() {symbol = @"0 \22"} : () -> f64
    %5 = llvm.getelementptr inbounds %arg0[%3#0] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, !llvm.array<8 x i8>
    llvm.store volatile %4, %5 {alignment = 1} : f64, !llvm.ptr<1>
    "kp.yield"() : () -> ()
  }) : () -> ()
  %6 = "test.own"(%arg2) ({
  ^bb0(%arg3: i1):
    "kp.yield"(%arg3) : (i1) -> ()
  }, {
  }) {kp.immediate = -1, kp.volatile, lowest = -9223372036854775808} : (i32) -> i8
  func.return
}
func.func @flow(%arg0: i1, %arg1: i64, %arg2: f32) -> (i64, f32) {
  scf.if %arg0 {
    gpu.barrier
  }
  scf.if %arg0 {
  } else {
    gpu.barrier
  } {note = "kept"}
  %0:2 = scf.if %arg0 -> (i64, f32) {
    scf.yield %arg1, %arg2 : i64, f32
  } else {
    %1 = arith.addi %arg1, %arg1 overflow<nsw, nuw> : i64
    %2 = arith.mulf %arg2, %arg2 fastmath<contract, afn> : f32
    scf.yield %1, %2 : i64, f32
  }
  scf.for %arg3 = %arg1 to %0#0 step %arg1 : i64 {
  }
  %3 = scf.for %arg4 = %arg1 to %arg1 step %arg1 iter_args(%arg5 = %0#1) -> (f32) : i64 {
    scf.yield %arg5 : f32
  } {unroll = 4}
  %4 = scf.while (%arg6 = %arg1, %arg7 = %3) : (i64, f32) -> i64 {
    %5 = arith.cmpf une, %arg7, %arg2 : f32
    scf.condition(%5) %arg6 : i64
  } do {
  ^bb0(%arg8: i64):
    scf.yield %arg8, %arg2 : i64, f32
  } attributes {note}
  scf.while : () -> () {
    scf.condition(%arg0)
  } do {
    scf.yield
  }
  func.return %4, %3 : i64, f32
}
func.func @constants() {
  %0 = arith.constant true
  %1 = arith.constant false
  %2 = arith.constant -128 : i8
  %3 = arith.constant -9223372036854775808 : i64
  %4 = arith.constant -0.0 : f32
  %5 = arith.constant 0.1 : f32
  %6 = arith.constant 0.1 : f64
  %7 = arith.constant 1.0e+20 : f32
  %8 = arith.constant 0xFF800000 : f32
  %9 = arith.constant 0x7C01 : f16
  %10 = arith.constant 1.5 : bf16
  func.return
}
func.func @launched(%arg0: !llvm.ptr<1>) attributes {kp.kernel} {
  func.return
}
func.func @host(%arg0: !llvm.ptr<1>, %arg1: !llvm.ptr<1>, %arg2: i64, %arg3: tensor<2x0xui8>) attributes {kp.program} {
  "kp.copy"(%arg0, %arg1, %arg2) : (!llvm.ptr<1>, !llvm.ptr<1>, i64) -> ()
  "kp.launch"(%arg2, %arg2, %arg2, %arg2, %arg2, %arg2, %arg2, %arg0) {symbol = @launched} : (i64, i64, i64, i64, i64, i64, i64, !llvm.ptr<1>) -> ()
  func.return
}
