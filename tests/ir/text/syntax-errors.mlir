// Text that the parser refuses.
// RUN: refuses %s
func.func @f(%i: i32) {
  // ERROR: @+1:8: error: unknown op 'arith.bogus'
  %0 = arith.bogus %i : i32
  return
}
// -----
func.func @f(%i: i32) {
  // ERROR: @+1:23: error: '%x' is not defined here
  %0 = arith.addi %i, %x : i32
  return
}
// -----
func.func @f(%i: i32) {
  // ERROR: @+1:23: error: '%0' is not defined here
  %0 = arith.addi %i, %0 : i32
  return
}
// -----
func.func @f(%i: i32, %c: i1) {
  // ERROR: @+1:57: error: '%0' is not defined here
  scf.if %c { %0 = math.absi %i : i32 } %1 = arith.addi %0, %i : i32
  return
}
// -----
func.func @f(%i: i32) {
  // ERROR: @+1:3: error: '%i' is defined twice
  %i = arith.constant 1 : i32
  return
}
// -----
func.func @f(%i: i32) {
  // ERROR: @+1:3: error: 'math.absi' has 1 result here, but 2 are named
  %a, %b = math.absi %i : i32
  return
}
// -----
func.func @f(%i: i32) {
  // ERROR: @+1:21: error: this number is out of range
  %0 = math.absi %i#1 : i32
  return
}
// -----
func.func @f() {
  // ERROR: @+1:23: error: this number is out of range; the limit is 255
  %0 = arith.constant 256 : i8
  return
}
// -----
func.func @f() {
  // ERROR: @+1:24: error: this number is out of range
  %0 = arith.constant -129 : i8
  return
}
// -----
func.func @f() {
  // ERROR: @+1:23: error: this number is out of range
  %0 = arith.constant 18446744073709551616 : i64
  return
}
// -----
func.func @f() {
  // ERROR: @+1:23: error: expected an integer, found a float
  %0 = arith.constant 1.5 : i32
  return
}
// -----
func.func @f() {
  // ERROR: @+1:23: error: expected a float with a decimal point
  %0 = arith.constant 1 : f32
  return
}
// -----
func.func @f() {
  // ERROR: @+1:27: error: expected a type
  %0 = arith.constant 1 : integer
  return
}
// -----
func.func @f() {
  // ERROR: @+1:8: error: 'llvm.mlir.undef' has the type i7, which is not supported
  %0 = llvm.mlir.undef : i7
  return
}
// -----
func.func @f() {
  // ERROR: @+1:35: error: there is no address space 2
  %0 = llvm.mlir.zero : !llvm.ptr<2>
  return
}
// -----
func.func @f() {
  // ERROR: @+1:33: error: a vector needs at least one lane
  %0 = llvm.mlir.undef : vector<0xf32>
  return
}
// -----
func.func @f(%i: i32) {
  // ERROR: @+1:25: error: operand 0 has the type i32, not this one
  %0 = arith.extsi %i : i16 to i64
  return
}
// -----
func.func @f(%i: i32) {
  // ERROR: @+1:19: error: expected a predicate, found 'less'
  %0 = arith.cmpi less, %i, %i : i32
  return
}
// -----
func.func @f(%i: i32) {
  // ERROR: @+1:35: error: expected a flag
  %0 = arith.addi %i, %i overflow<contract> : i32
  return
}
// -----
func.func @f(%i: i32, %p: !llvm.ptr<1>) {
  // ERROR: @+1:34: error: expected 'monotonic'
  %0 = llvm.atomicrmw add %p, %i seq_cst : !llvm.ptr<1>, i32
  return
}
// -----
func.func @f() {
  // ERROR: @+1:19: error: the attribute 'a' is given twice
  gpu.barrier {a, a}
  return
}
// -----
func.func @f() {
  // ERROR: @+1:20: error: this string does not end on its line
  gpu.barrier {a = "x}
  return
}
// -----
func.func @f() {
  // ERROR: @+1:21: error: unknown escape
  gpu.barrier {a = "\q"}
  return
}
// -----
func.func @f() {
  // ERROR: @+1:20: error: expected
  gpu.barrier {a = }
  return
}
// -----
func.func @f() {
  // ERROR: @+1:19: error: '#nowhere' is not defined
  gpu.barrier loc(#nowhere)
  return
}
// -----
func.func @f() {
  // ERROR: @+1:8: error: 'kp.thread_index' must be written in generic form
  %0 = kp.thread_index : i32
  return
}
// -----
func.func @f() {
  // ERROR: @+1:8: error: 'kp.thread_id' needs the attribute 'dimension'
  %0 = "kp.thread_id"() : () -> i32
  return
}
// -----
func.func @f(%i: i32) {
  // ERROR: @+1:8: error: 'arith.cmpi' needs the attribute 'predicate'
  %0 = "arith.cmpi"(%i, %i) : (i32, i32) -> i1
  return
}
// -----
// ERROR: @+1:17: error: expected '}', found the end of the text
func.func @f() {
// -----
// ERROR: @+1:1: error: expected an op, found '}'
}
// -----
// ERROR: @+1:20: error: a name cannot be empty
func.func private @""()
// -----
// ERROR: @+1:16: error: a function's body must end in 'func.return'
func.func @f() {}
// -----
// ERROR: @+1:10: error: this location is nested more than 256 deep
#a = loc(#a)
