// IR that the verifier refuses.
// RUN: refuses %s
func.func @f(%i: i32, %l: i64) {
  // ERROR: @+1:8: error: 'arith.addi' needs operand 1 to be i32, not i64
  %0 = arith.addi %i, %l : i32
  return
}
// -----
func.func @f(%f: f32) {
  // ERROR: @+1:8: error: 'arith.addi' needs operand 0 to be an integer, not f32
  %0 = arith.addi %f, %f : f32
  return
}
// -----
func.func @f(%i: i32, %v: vector<4xi32>) {
  // ERROR: @+1:8: error: 'arith.addi' needs operand 1 to be vector<4xi32>, not i32
  %0 = arith.addi %v, %i : vector<4xi32>
  return
}
// -----
func.func @f(%i: i32) {
  // ERROR: @+1:8: error: 'arith.addi' needs 2 operands, not 1
  %0 = arith.addi %i : i32
  return
}
// -----
func.func @f(%p: !llvm.ptr<1>) {
  // ERROR: @+1:8: error: 'arith.cmpi' needs operand 0 to be an integer
  %0 = arith.cmpi eq, %p, %p : !llvm.ptr<1>
  return
}
// -----
func.func @f(%i: i32) {
  // ERROR: @+1:8: error: 'arith.extsi' needs result 0 to be wider than the operand
  %0 = arith.extsi %i : i32 to i32
  return
}
// -----
func.func @f(%i: i32) {
  // ERROR: @+1:8: error: 'arith.trunci' needs result 0 to be narrower
  %0 = arith.trunci %i : i32 to i64
  return
}
// -----
func.func @f(%i: i32) {
  // ERROR: @+1:8: error: 'arith.bitcast' needs result 0 to be as wide
  %0 = arith.bitcast %i : i32 to f64
  return
}
// -----
func.func @f(%p: !llvm.ptr<1>) {
  // ERROR: @+1:8: error: 'llvm.ptrtoint' needs result 0 to be i64
  %0 = llvm.ptrtoint %p : !llvm.ptr<1> to i32
  return
}
// -----
func.func @f(%p: !llvm.ptr<1>) {
  // ERROR: @+1:8: error: 'llvm.load' needs result 0 to be a type that memory can hold
  %0 = llvm.load %p : !llvm.ptr<1> -> i1
  return
}
// -----
func.func @f(%p: !llvm.ptr<1>) {
  // ERROR: @+1:8: error: 'llvm.load' cannot have 3 as its alignment
  %0 = llvm.load %p {alignment = 3} : !llvm.ptr<1> -> i32
  return
}
// -----
func.func @f(%p: !llvm.ptr<1>, %v: vector<4xi32>) {
  // ERROR: @+1:8: error: 'llvm.getelementptr' needs operand 1 to be i32, not vector<4xi32>
  %0 = llvm.getelementptr %p[%v] : (!llvm.ptr<1>, vector<4xi32>) -> !llvm.ptr<1>, i8
  return
}
// -----
func.func @f(%i: i32, %p: !llvm.ptr<1>) {
  // ERROR: @+1:8: error: 'llvm.getelementptr' cannot make a vector from scalars
  %0 = llvm.getelementptr %p[%i] : (!llvm.ptr<1>, i32) -> vector<4x!llvm.ptr<1>>, i8
  return
}
// -----
func.func @f(%i: i32, %p: !llvm.ptr<1>) {
  // ERROR: @+1:8: error: 'llvm.atomicrmw' needs a float
  %0 = llvm.atomicrmw fadd %p, %i monotonic : !llvm.ptr<1>, i32
  return
}
// -----
func.func @f(%v: vector<4xi32>) {
  // ERROR: @+1:8: error: 'vector.shuffle' has no lane 8
  %0 = vector.shuffle %v, %v [0, 8] : vector<4xi32>, vector<4xi32>
  return
}
// -----
func.func @f(%i: i32) {
  // ERROR: @+1:8: error: 'vector.from_elements' needs one result, with a lane for each
  %0 = vector.from_elements %i : vector<2xi32>
  return
}
// -----
func.func @f() {
  // ERROR: @+1:8: error: 'kp.thread_id' cannot have 3 as its dimension
  %0 = "kp.thread_id"() {dimension = 3} : () -> i32
  return
}
// -----
func.func @f(%i: i32, %l: i64) {
  // ERROR: @+1:8: error: 'kp.shuffle' needs operand 0 to be i32 or f32
  %0 = "kp.shuffle"(%l, %i) : (i64, i32) -> i64
  return
}
// -----
func.func @f(%c: i1, %p: !llvm.ptr<1>) {
  // ERROR: @+1:8: error: 'kp.masked_load' needs operand 1 to be a vector
  %0 = "kp.masked_load"(%p, %c) {alignment = 4} : (!llvm.ptr<1>, i1) -> vector<4xi32>
  return
}
// -----
func.func @f() {
  // ERROR: @+1:8: error: 'kp.private' needs an 'alignment'
  %0 = "kp.private"() {size = 4} : () -> !llvm.ptr<5>
  return
}
// -----
func.func @f() {
  // ERROR: @+1:8: error: 'kp.thread' is not a known op
  %0 = "kp.thread"() : () -> i32
  return
}
// -----
func.func @f() {
  // ERROR: @+1:3: error: 'kp.each_thread' needs 1 region, not 0
  "kp.each_thread"() : () -> ()
  return
}
// -----
func.func @f() {
  // ERROR: @+1:8: error: 'kp.address_of' names 'f', which is not a global
  %0 = "kp.address_of"() {symbol = @f} : () -> !llvm.ptr<1>
  return
}
// -----
func.func @f() {
  // ERROR: @+1:8: error: 'kp.address_of' needs a symbol
  %0 = "kp.address_of"() : () -> !llvm.ptr<1>
  return
}
// -----
func.func @f() {
  // ERROR: @+1:3: error: 'func.call' names 'g', which is not a function
  call @g() : () -> ()
  return
}
// -----
func.func @f(%i: i32, %l: i64, %f: f32, %c: i1, %p: !llvm.ptr<1>, %v: vector<4xi32>) {
  // ERROR: @+1:3: error: 'func.call' needs to pass 6 values, not 1
  call @f(%i) : (i32) -> ()
  return
}
// -----
func.func @f() {
  // ERROR: @+1:3: error: 'func.return' must be the last op
  return
  return
}
// -----
func.func @f(%c: i1) {
  // ERROR: @+1:15: error: 'func.return' cannot end this region of 'scf.if'
  scf.if %c { return }
  return
}
// -----
func.func @f(%i: i32) {
  // ERROR: @+1:3: error: 'scf.if' needs one operand, an i1
  scf.if %i {}
  return
}
// -----
func.func @f(%i: i32, %c: i1) {
  // ERROR: @+1:8: error: 'scf.yield' needs to pass 1 value, not 0
  %0 = scf.if %c -> i32 { scf.yield %i : i32 }
  return
}
// -----
func.func @f(%i: i32, %l: i64) {
  // ERROR: @+1:3: error: 'scf.for' needs operand 1 to be i32, not i64
  scf.for %k = %i to %l step %i : i32 {}
  return
}
// -----
func.func @f() {
  // ERROR: @+1:26: error: 'scf.yield' cannot end this region of 'scf.while'
  scf.while : () -> () { scf.yield } do { scf.yield }
  return
}
// -----
func.func @f(%i: i32, %c: i1) {
  // ERROR: @+1:8: error: 'scf.while' needs its second region's arguments to match
  %0 = scf.while : () -> i32 { scf.condition(%c) %i : i32 } do { scf.yield }
  return
}
// -----
func.func @f() {
  // ERROR: @+1:3: error: 'func.func' belongs at the top of the module
  func.func private @g()
  return
}
// -----
// ERROR: @+1:1: error: 'gpu.barrier' belongs inside a function
gpu.barrier
// -----
// ERROR: @+1:1: error: 'func.func' defines 'f', as does another op
func.func private @f() func.func private @f()
// -----
// ERROR: @+1:1: error: 'func.func' has a region that does not end in 'func.return'
func.func @f() { gpu.barrier }
// -----
// ERROR: @+1:1: error: 'func.func' is a kernel, so it needs a body
func.func private @f() attributes {kp.kernel}
// -----
// ERROR: @+1:1: error: 'func.func' parameter 0 cannot be a vector, an i1
func.func @f(%c: i1) attributes {kp.kernel} { return }
// -----
// ERROR: @+1:1: error: 'func.func' parameter 0 needs a 'kp.alignment'
func.func @f(%p: !llvm.ptr<4> {kp.by_value = 8}) attributes {kp.kernel} { return }
// -----
// ERROR: @+1:1: error: 'func.func' needs 'kp.block' to be 3 positive sizes
func.func @f() attributes {kp.kernel, kp.block = array<i64: 8, 0, 1>} { return }
// -----
// ERROR: @+1:1: error: 'kp.global' needs 'data' to be a string of 'size' bytes
"kp.global"() {sym_name = "g", space = 1, size = 4, alignment = 4, data = "abc"} : () -> ()
// -----
// ERROR: @+1:1: error: 'kp.global' needs a 'space' of 1, 3 or 4
"kp.global"() {sym_name = "g", size = 4, alignment = 4} : () -> ()
