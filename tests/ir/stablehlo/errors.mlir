// RUN: refuses %s --passes=decompose-tensors

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.add' needs operand 1 to be tensor<2x3xf32>, not tensor<3x2xf32>
  %r = stablehlo.add %a, %b : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.and' does not take floats
  %r = stablehlo.and %a, %a : tensor<2x3xf32>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.compare' needs result 0 to hold i1
  %r = stablehlo.compare LT, %a, %a : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.reshape' cannot make 5 elements of 6
  %r = stablehlo.reshape %a : (tensor<2x3xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.transpose' uses dimension 0 a second time in 'permutation'
  %r = stablehlo.transpose %a, dims = [0, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.transpose' needs the attribute 'permutation'
  %r = "stablehlo.transpose"(%a) : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.broadcast_in_dim' cannot stretch dimension 0 from 2 to 3
  %r = stablehlo.broadcast_in_dim %a, dims = [0, 1] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.slice' cannot take 1:4:1 of 3 in dimension 1
  %r = stablehlo.slice %a [0:2, 1:4] : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.dynamic_slice' needs operand 1 to hold integers
  %r = stablehlo.dynamic_slice %a, %s, %s, sizes = [1, 1] : (tensor<2x3xf32>, tensor<f32>, tensor<f32>) -> tensor<1x1xf32>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.pad' needs result 0 to be tensor<2x7xf32>, not tensor<2x3xf32>
  %r = stablehlo.pad %a, %s, low = [0, 1], high = [0, -1], interior = [0, 2] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.concatenate' needs operand 1 to be tensor<3x3xf32>, not tensor<3x2xf32>
  %r = stablehlo.concatenate %a, %b, dim = 0 : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.iota' has 2 in 'iota_dimension', where the rank is 2
  %r = stablehlo.iota dim = 2 : tensor<2x3xf32>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.bitcast_convert' needs its operand's last dimension to be 2
  %r = stablehlo.bitcast_convert %a : (tensor<2x3xf32>) -> tensor<2xf64>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.reduce' needs result 0 to be tensor<3xf32>, not tensor<2xf32>
  %r = stablehlo.reduce(%a init: %s) applies stablehlo.add across dimensions = [0] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.reduce_window' cannot have 0 in 'window_dimensions'
  %r = "stablehlo.reduce_window"(%a, %s) ({ ^bb0(%x: tensor<f32>, %y: tensor<f32>): stablehlo.return %x : tensor<f32> }) {window_dimensions = array<i64: 1, 0>} : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.sort' needs its comparison to return one i1
  %r = "stablehlo.sort"(%a) ({ ^bb0(%x: tensor<f32>, %y: tensor<f32>): stablehlo.return %x : tensor<f32> }) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.dot_general' pairs a size of 3 in 'lhs_contracting_dimensions' with one of 2
  %r = stablehlo.dot_general %a, %a, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.convolution' has 3 input features in a group, and a kernel for 2
  %r = stablehlo.convolution(%a, %b) dim_numbers = [b, f]x[o, i]->[b, f], window = {} : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.gather' needs result 0 to be tensor<2x2xf32>, not tensor<2x3xf32>
  %r = "stablehlo.gather"(%a, %i) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 2>} : (tensor<2x3xf32>, tensor<2x1xi32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.scatter' needs operand 2 to be tensor<2x2xf32>, not tensor<3x2xf32>
  %r = "stablehlo.scatter"(%a, %i, %b) ({ ^bb0(%x: tensor<f32>, %y: tensor<f32>): stablehlo.return %x : tensor<f32> }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>} : (tensor<2x3xf32>, tensor<2x1xi32>, tensor<3x2xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.while' needs its condition to return a tensor<i1>
  %r = stablehlo.while(%x = %s) : tensor<f32> cond { stablehlo.return %x : tensor<f32> } do { stablehlo.return %x : tensor<f32> }
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: unknown op 'stablehlo.frobnicate'
  %r = stablehlo.frobnicate %a : tensor<2x3xf32>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: cannot run 'stablehlo.fft': FFT is not supported
  %r = stablehlo.fft %a, type = RFFT, length = [3] : (tensor<2x3xf32>) -> tensor<2x2xcomplex<f32>>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: cannot run 'stablehlo.all_reduce': collectives are not supported
  %r = "stablehlo.all_reduce"(%a) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: cannot run 'stablehlo.complex': complex numbers are not supported
  %r = stablehlo.complex %s, %s : tensor<complex<f32>>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.convert' has the type tensor<complex<f32>>, which is not supported
  %r = stablehlo.convert %s : (tensor<f32>) -> tensor<complex<f32>>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.convert' has the type tensor<!quant.uniform<i8:f32, 0.5>>, which is not supported
  %r = stablehlo.convert %s : (tensor<f32>) -> tensor<!quant.uniform<i8:f32, 0.5>>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.convert' has the type tensor<?x3xf32>, which is not supported
  %r = stablehlo.convert %a : (tensor<2x3xf32>) -> tensor<?x3xf32>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: the custom call 'lapack_sgetrf' is not supported
  %r = stablehlo.custom_call @lapack_sgetrf(%a) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @main(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %i: tensor<2x1xi32>, %s: tensor<f32>) {
  // ERROR: @+1:8: error: 'stablehlo.reduce' uses a value in its region that is no constant or argument
  %r = "stablehlo.reduce"(%a, %s) ({ ^bb0(%x: tensor<f32>, %y: tensor<f32>): stablehlo.return %s : tensor<f32> }) {dimensions = array<i64: 0, 1>} : (tensor<2x3xf32>, tensor<f32>) -> tensor<f32>
  return
}
