// INVALID as one module.
// RUN: KERNPIPE_PLUGIN_PATH=$KP_BUILD/tests/expand/.libs refuses %s --backend=base --arch=single \
// RUN:     --passes=lower-globals,lower-arguments,legalize,check-legal

func.func @k(%out: !llvm.ptr<1>, %x: f64) attributes {kp.kernel} {
  // ERROR: @+1:8: error: 'arith.mulf' needs double precision (f64), which target 'single' lacks
  %y = arith.mulf %x, %x : f64
  return
}

// -----

func.func @k(%x: i32) attributes {kp.kernel} {
  // ERROR: @+1:8: error: 'vector.broadcast' needs vector types
  %y = vector.broadcast %x : i32 to vector<4xi32>
  return
}

// -----

func.func @k() attributes {kp.kernel} {
  // ERROR: @+1:3: error: target 'single' does not accept 'vendor.nap'
  "vendor.nap"() : () -> ()
  return
}

// -----

// ERROR: @+1:1: error: kernel 'k' needs 32769 bytes of shared memory, and the device has 32768
"kp.global"() {sym_name = "tile", space = 3, size = 32769, alignment = 4} : () -> ()
func.func @k() attributes {kp.kernel} {
  %tile = "kp.address_of"() {symbol = @tile} : () -> !llvm.ptr<3>
  return
}

// -----

// The variable alone fits, but not with the one that the vote needs.
"kp.global"() {sym_name = "tile", space = 3, size = 32768, alignment = 4} : () -> ()
// ERROR: @+1:1: error: kernel 'k' needs 32772 bytes of shared memory
func.func @k() attributes {kp.kernel} {
  %vote = arith.constant true
  %tile = "kp.address_of"() {symbol = @tile} : () -> !llvm.ptr<3>
  %any = "kp.barrier_any"(%vote) : (i1) -> i1
  return
}

// -----

func.func @k() attributes {kp.kernel} {
  %small = "kp.private"() {size = 4, alignment = 4} : () -> !llvm.ptr<5>
  // ERROR: @+1:12: error: kernel 'k' needs 16388 bytes of private memory for each thread
  %large = "kp.private"() {size = 16384, alignment = 4} : () -> !llvm.ptr<5>
  return
}

// -----

// ERROR: @+1:1: error: the parameters of kernel 'k' take more than 65456 bytes
func.func @k(%p: !llvm.ptr<4> {kp.by_value = 65457, kp.alignment = 1}) attributes {kp.kernel} {
  return
}
