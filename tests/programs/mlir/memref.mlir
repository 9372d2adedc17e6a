// Views, globals, copies and the runner's printed forms.
memref.global "private" constant @table : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, -6]]>
memref.global "private" @halves : memref<3xf64> = dense<0.5> {alignment = 64 : i64}
memref.global @unset : memref<i64> = uninitialized
func.func private @printMemrefF32(memref<*xf32>)
func.func private @printMemrefF64(memref<*xf64>)
func.func private @printMemrefI32(memref<*xi32>)
func.func private @printMemrefI64(memref<*xi64>)
func.func private @printMemrefF16(memref<*xf16>) attributes {llvm.emit_c_interface}
func.func private @printMemrefI8(memref<*xi8>) attributes {llvm.emit_c_interface}
func.func private @printMemrefShapeF32(memref<*xf32>) attributes {llvm.emit_c_interface}
func.func private @printMemref1dF32(memref<?xf32>) attributes {llvm.emit_c_interface}
func.func private @printF32(f32)
func.func private @printI64(i64)
func.func private @printOpen()
func.func private @printComma()
func.func private @printClose()
func.func private @printNewline()

func.func private @show_index(%n: index) {
  %wide = arith.index_cast %n : index to i64
  call @printI64(%wide) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func private @show(%any: memref<*xf32>) {
  %rank = memref.rank %any : memref<*xf32>
  call @show_index(%rank) : (index) -> ()
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  return
}

func.func private @counting(%n: index) -> memref<?xf32> attributes {unknown = [1.5, "x", {a = @show}]} {
  %m = memref.alloc(%n) {alignment = 64} : memref<?xf32>
  affine.for %i = 0 to %n {
    %k = arith.index_cast %i : index to i32
    %x = arith.sitofp %k : i32 to f32
    affine.store %x, %m[%i] : memref<?xf32>
  }
  return %m : memref<?xf32>
}

func.func @main() {
  %0 = index.constant 0
  %1 = index.constant 1
  %2 = index.constant 2
  %24 = index.constant 24
  %flat = call @counting(%24) : (index) -> memref<?xf32>
  %cube = memref.expand_shape %flat [[0, 1, 2]] output_shape [%2, 3, 4] : memref<?xf32> into memref<?x3x4xf32>
  %a = memref.cast %cube : memref<?x3x4xf32> to memref<*xf32>
  call @show(%a) : (memref<*xf32>) -> ()
  call @printMemrefShapeF32(%a) : (memref<*xf32>) -> ()
  %back = memref.cast %a : memref<*xf32> to memref<2x3x4xf32>
  %plane = memref.subview %back[%1, 0, 1] [1, %2, 2] [1, 2, %2] : memref<2x3x4xf32> to memref<?x2xf32, strided<[8,?], offset: ?>>
  %b = memref.cast %plane : memref<?x2xf32, strided<[8, ?], offset: ?>> to memref<*xf32>
  call @show(%b) : (memref<*xf32>) -> ()
  %turned = memref.transpose %back (i, j, k) -> (k, i, j) : memref<2x3x4xf32> to memref<4x2x3xf32, strided<[1, 12, 4]>>
  %dense = memref.alloca() : memref<4x2x3xf32>
  memref.copy %turned, %dense : memref<4x2x3xf32, strided<[1, 12, 4]>> to memref<4x2x3xf32>
  %wide = memref.collapse_shape %dense [[0], [1, 2]] : memref<4x2x3xf32> into memref<4x6xf32>
  %c = memref.cast %wide : memref<4x6xf32> to memref<*xf32>
  call @show(%c) : (memref<*xf32>) -> ()
  %column = memref.reinterpret_cast %flat to offset: [%2], sizes: [3, 1], strides: [%2, 1] : memref<?xf32> to memref<3x1xf32, strided<[?, 1], offset: ?>>
  %d = memref.cast %column : memref<3x1xf32, strided<[?, 1], offset: ?>> to memref<*xf32>
  call @show(%d) : (memref<*xf32>) -> ()
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %plane : memref<?x2xf32, strided<[8, ?], offset: ?>> -> memref<f32>, index, index, index, index, index
  call @show_index(%offset) : (index) -> ()
  call @show_index(%strides#1) : (index) -> ()
  %e = memref.cast %base : memref<f32> to memref<*xf32>
  call @show(%e) : (memref<*xf32>) -> ()
  %mapped = memref.cast %flat : memref<?xf32> to memref<?xf32, affine_map<(i)[s] -> (i + s)>>
  %seen = memref.load %mapped[%2] : memref<?xf32, affine_map<(i)[s] -> (i + s)>>
  %size = memref.dim %cube, %0 : memref<?x3x4xf32>
  %wide_size = arith.index_cast %size : index to i64
  call @printOpen() : () -> ()
  call @printF32(%seen) : (f32) -> ()
  call @printComma() : () -> ()
  call @printI64(%wide_size) : (i64) -> ()
  call @printClose() : () -> ()
  call @printNewline() : () -> ()

  %bytes = memref.alloc() : memref<8xi8>
  %words = memref.view %bytes[%0][%2] : memref<8xi8> to memref<?xi32>
  %text = arith.constant dense<[0x6c6c6568, 0x2121216f]> : vector<2xi32>
  vector.store %text, %words[%0] : memref<?xi32>, vector<2xi32>
  %f = memref.cast %bytes : memref<8xi8> to memref<*xi8>
  call @printMemrefI8(%f) : (memref<*xi8>) -> ()
  %small = memref.view %bytes[%2][] : memref<8xi8> to memref<2xf16>
  %g = memref.cast %small : memref<2xf16> to memref<*xf16>
  call @printMemrefF16(%g) : (memref<*xf16>) -> ()

  %table = memref.get_global @table : memref<2x3xi32>
  %h = memref.cast %table : memref<2x3xi32> to memref<*xi32>
  call @printMemrefI32(%h) : (memref<*xi32>) -> ()
  %halves = memref.get_global @halves : memref<3xf64>
  %third = arith.constant 0.333333333 : f64
  %old = memref.atomic_rmw addf %third, %halves[%1] : (f64, memref<3xf64>) -> f64
  %i = memref.cast %halves : memref<3xf64> to memref<*xf64>
  call @printMemrefF64(%i) : (memref<*xf64>) -> ()
  %unset = memref.get_global @unset : memref<i64>
  memref.store %wide_size, %unset[] : memref<i64>
  %before = memref.generic_atomic_rmw %unset[] : memref<i64> {
  ^bb0(%x: i64):
    %y = arith.shli %x, %x : i64
    memref.atomic_yield %y : i64
  }
  %j = memref.cast %unset : memref<i64> to memref<*xi64>
  call @printMemrefI64(%j) : (memref<*xi64>) -> ()
  %short = memref.realloc %flat(%2) : memref<?xf32> to memref<?xf32>
  call @printMemref1dF32(%short) : (memref<?xf32>) -> ()
  memref.dealloc %short : memref<?xf32>
  return
}
