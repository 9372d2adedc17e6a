// RUN: refuses %s
// INVALID
func.func @f(%m: memref<4xf32>) {
  // ERROR: @+1:3: error: unknown op 'linalg.fill'
  linalg.fill ins(%m : memref<4xf32>)
}
// -----
func.func @f(%m: memref<4xf32>) {
  // ERROR: @+1:3: error: 'memref.dma_wait' is an unknown op
  "memref.dma_wait"(%m) : (memref<4xf32>) -> ()
  return
}
// -----
func.func @f(%m: memref<4xf32>, %i: index) {
  // ERROR: @+1:29: error: operand 0 has the type memref<4xf32>, not this one
  %x = memref.load %m[%i] : memref<8xf32>
}
// -----
func.func @f(%m: memref<4xf32>, %i: index) {
  // ERROR: @+1:8: error: 'memref.load' needs an index for each dimension
  %x = memref.load %m[%i, %i] : memref<4xf32>
  return
}
// -----
func.func @f(%m: memref<4xf32>, %i: index) {
  // ERROR: @+1:3: error: 'memref.store' needs a value of the memref's element type
  memref.store %i, %m[%i] : memref<4xf32>
  return
}
// -----
func.func @f(%m: memref<4xf32>, %i: index) {
  // ERROR: @+1:8: error: 'memref.load' has the wrong type for result 0
  %x = "memref.load"(%m, %i) : (memref<4xf32>, index) -> f64
  return
}
// -----
func.func @f(%m: memref<4xf32>) {
  // ERROR: @+1:8: error: 'memref.cast' needs shapes that agree
  %x = memref.cast %m : memref<4xf32> to memref<5xf32>
  return
}
// -----
// ERROR: @+1:1: error: 'func.func' uses the type complex<f32>, which is not supported
func.func private @f(memref<4xcomplex<f32>>)
// -----
// ERROR: @+1:1: error: 'func.func' needs memrefs whose layouts have strides
func.func private @f(memref<4xf32, affine_map<(i) -> (i floordiv 2, i mod 2)>>)
// -----
func.func @f() {
  // ERROR: @+1:3: error: 'cf.br' names '^nowhere', which is no block of its region
  cf.br ^nowhere
^here:
  return
}
// -----
func.func @f(%x: f32) {
  // ERROR: @+1:3: error: 'cf.br' needs to pass values of other types
  cf.br ^next(%x : f32)
^next(%y: i32):
  return
}
// -----
func.func @f(%n: index) {
  affine.for %i = 0 to %n {
    // ERROR: @+1:5: error: 'func.return' cannot end this region, which needs 'affine.yield'
    func.return
  }
  return
}
// -----
gpu.module @kernels {
  gpu.func @k(%m: memref<4xf32>) kernel {
    gpu.return
  }
}
func.func @f(%m: memref<8xf32>, %n: index) {
  // ERROR: @+1:3: error: 'gpu.launch_func' passes the wrong type for parameter 0
  gpu.launch_func @kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%m : memref<8xf32>)
  return
}
// -----
gpu.module @kernels {
  gpu.func @k(%n: index) kernel {
    // ERROR: @+1:10: error: 'memref.alloca' needs a static size in a kernel
    %m = memref.alloca(%n) : memref<?xf32>
    gpu.return
  }
}
// -----
func.func @f(%v: vector<4xf32>) {
  // ERROR: @+1:8: error: 'vector.extract' needs positions within its vectors
  %x = vector.extract %v[4] : f32 from vector<4xf32>
  return
}
// -----
func.func @f(%v: vector<256x256xf32>) {
  // ERROR: @+1:8: error: 'vector.contract' makes the module too large
  %x = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]}
      %v, %v, %v : vector<256x256xf32>, vector<256x256xf32> into vector<256x256xf32>
  return
}
