// A matrix passes through a call, a loop with a barrier and a select: 8 * 2 * 3 is added thrice to 1.
// RUN: pipectl run %s --backend cpu --grid 1 --block 32 out:c.npy:i32:64 3
// RUN: tail -c 256 c.npy | od -An -v -tu4 -w4 | sort -u | xargs | grep -x 145
func.func @step(%c: !kp.matrix<8x8xi32, accumulator>) -> !kp.matrix<8x8xi32, accumulator> {
  %two = arith.constant 2 : i8
  %three = arith.constant 3.0 : f32
  %a = "kp.matrix_fill"(%two) : (i8) -> !kp.matrix<8x8xi8, a>
  %wide = "kp.matrix_fill"(%three) : (f32) -> !kp.matrix<8x8xf32, accumulator>
  %b = "kp.matrix_convert"(%wide) : (!kp.matrix<8x8xf32, accumulator>) -> !kp.matrix<8x8xi8, b>
  %d = "kp.matrix_mul_add"(%a, %b, %c) : (!kp.matrix<8x8xi8, a>, !kp.matrix<8x8xi8, b>, !kp.matrix<8x8xi32, accumulator>) -> !kp.matrix<8x8xi32, accumulator>
  return %d : !kp.matrix<8x8xi32, accumulator>
}
func.func @carried(%out: !llvm.ptr<1>, %n: i32) attributes {kp.kernel} {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %eight = arith.constant 8 : i32
  %first = "kp.matrix_fill"(%one) : (i32) -> !kp.matrix<8x8xi32, accumulator>
  %last = scf.for %i = %zero to %n step %one iter_args(%c = %first) -> (!kp.matrix<8x8xi32, accumulator>) : i32 {
    %d = func.call @step(%c) : (!kp.matrix<8x8xi32, accumulator>) -> !kp.matrix<8x8xi32, accumulator>
    gpu.barrier
    scf.yield %d : !kp.matrix<8x8xi32, accumulator>
  }
  %many = arith.cmpi sgt, %n, %one : i32
  %chosen = arith.select %many, %last, %first : !kp.matrix<8x8xi32, accumulator>
  "kp.matrix_store"(%out, %eight, %chosen) {alignment = 4} : (!llvm.ptr<1>, i32, !kp.matrix<8x8xi32, accumulator>) -> ()
  return
}
