// RUN: refuses %s --passes=lower-matrices

func.func @f(%a: !kp.matrix<16x16xf16, a>, %b: !kp.matrix<8x16xf16, b>, %c: !kp.matrix<16x16xf32, accumulator>) {
  // ERROR: @+1:8: error: 'kp.matrix_mul_add' needs an MxK a, a KxN b and an MxN accumulator
  %0 = "kp.matrix_mul_add"(%a, %b, %c) : (!kp.matrix<16x16xf16, a>, !kp.matrix<8x16xf16, b>, !kp.matrix<16x16xf32, accumulator>) -> !kp.matrix<16x16xf32, accumulator>
  return
}
// -----
func.func @f(%a: !kp.matrix<8x8xbf16, a>, %b: !kp.matrix<8x8xbf16, b>, %c: !kp.matrix<8x8xf16, accumulator>) {
  // ERROR: needs f16, bf16 or f32 into f32, f16 into f16, or i8 into i32
  %0 = "kp.matrix_mul_add"(%a, %b, %c) : (!kp.matrix<8x8xbf16, a>, !kp.matrix<8x8xbf16, b>, !kp.matrix<8x8xf16, accumulator>) -> !kp.matrix<8x8xf16, accumulator>
  return
}
// -----
// ERROR: has the type !kp.matrix<12x16xf16, a>, which is not supported
func.func @f(%a: !kp.matrix<12x16xf16, a>) {
  return
}
// -----
// ERROR: cannot be a matrix in a kernel
func.func @f(%a: !kp.matrix<16x16xf16, a>) attributes {kp.kernel} {
  return
}
// -----
func.func @f(%a: !kp.matrix<8x8xf32, a>) {
  // ERROR: an index below rows * columns / 32
  %0 = "kp.matrix_element"(%a) {index = 2} : (!kp.matrix<8x8xf32, a>) -> f32
  return
}
// -----
func.func @f(%a: !kp.matrix<8x8xf32, a>) {
  // ERROR: to be a float
  %0 = arith.addf %a, %a : !kp.matrix<8x8xf32, a>
  return
}
// -----
func.func @f(%x: f32) attributes {kp.kernel, kp.block = array<i64: 16, 1, 1>} {
  // ERROR: @+1:8: error: a matrix needs 32 threads, and the block has 16
  %0 = "kp.matrix_fill"(%x) : (f32) -> !kp.matrix<8x8xf32, a>
  return
}
