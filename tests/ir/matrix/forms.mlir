// Each line of IR here is as the printer writes it.
// RUN: grep -v '^//' %s > plain.mlir
// RUN: pipectl opt %s | diff plain.mlir -
func.func @matrices(%arg0: !llvm.ptr<1>, %arg1: i32, %arg2: f32) {
  %0 = "kp.native_subgroup"() : () -> i32
  %1 = "kp.matrix_load"(%arg0, %arg1) {alignment = 16, column_major} : (!llvm.ptr<1>, i32) -> !kp.matrix<8x8xf16, b>
  %2 = "kp.matrix_fill"(%arg2) : (f32) -> !kp.matrix<8x8xf32, accumulator>
  %3 = "kp.matrix_convert"(%2) : (!kp.matrix<8x8xf32, accumulator>) -> !kp.matrix<8x8xf16, a>
  %4 = "kp.matrix_mul_add"(%3, %1, %2) : (!kp.matrix<8x8xf16, a>, !kp.matrix<8x8xf16, b>, !kp.matrix<8x8xf32, accumulator>) -> !kp.matrix<8x8xf32, accumulator>
  %5 = "kp.matrix_element"(%4) {index = 1} : (!kp.matrix<8x8xf32, accumulator>) -> f32
  %6 = "kp.matrix_from_elements"(%5, %arg2) : (f32, f32) -> !kp.matrix<8x8xf32, accumulator>
  "kp.matrix_store"(%arg0, %arg1, %6) {alignment = 4} : (!llvm.ptr<1>, i32, !kp.matrix<8x8xf32, accumulator>) -> ()
  func.return
}
func.func @fragments(%arg0: !llvm.ptr<1>, %arg1: i32) {
  %0:2 = "kp.fragment_load"(%arg0, %arg1) {alignment = 16, a = "8x8xf32"} : (!llvm.ptr<1>, i32) -> (f32, f32)
  %1:2 = "kp.fragment_mul_add"(%0#0, %0#1, %0#0, %0#1, %0#0, %0#1) {a = "8x8xf32", accumulator = "8x8xf32", b = "8x8xf32"} : (f32, f32, f32, f32, f32, f32) -> (f32, f32)
  "kp.fragment_store"(%arg0, %arg1, %1#0, %1#1) {alignment = 16, accumulator = "8x8xf32"} : (!llvm.ptr<1>, i32, f32, f32) -> ()
  func.return
}
