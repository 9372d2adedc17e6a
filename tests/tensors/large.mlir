func.func @ones() -> tensor<f32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %ones = stablehlo.constant dense<1.0> : tensor<33554432xf32>
  %sum = stablehlo.reduce(%ones init: %zero) applies stablehlo.add across dimensions = [0]
    : (tensor<33554432xf32>, tensor<f32>) -> tensor<f32>
  return %sum : tensor<f32>
}

// Stores 2^31 + 2^17 bytes, each its row's number, and changes one near the end in place.
func.func @long(%at: tensor<i64>) -> tensor<5xi8> {
  %rows = stablehlo.iota dim = 0 : tensor<32770x65536xi8>
  %flat = stablehlo.reshape %rows : (tensor<32770x65536xi8>) -> tensor<2147614720xi8>
  %mark = stablehlo.constant dense<77> : tensor<1xi8>
  %marked = stablehlo.dynamic_update_slice %flat, %mark, %at
    : (tensor<2147614720xi8>, tensor<1xi8>, tensor<i64>) -> tensor<2147614720xi8>
  %last = stablehlo.slice %marked [2147352576:2147614720:65535]
    : (tensor<2147614720xi8>) -> tensor<5xi8>
  return %last : tensor<5xi8>
}

func.func @endless(%x: tensor<f32>) -> tensor<f32> {
  %all = stablehlo.broadcast_in_dim %x, dims = [] : (tensor<f32>) -> tensor<1073741824xf32>
  %sums = "stablehlo.reduce_window"(%all, %x) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %sum = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) {window_dimensions = array<i64: 536870912>} : (tensor<1073741824xf32>, tensor<f32>) -> tensor<536870913xf32>
  %first = stablehlo.reduce(%sums init: %x) applies stablehlo.add across dimensions = [0]
    : (tensor<536870913xf32>, tensor<f32>) -> tensor<f32>
  return %first : tensor<f32>
}
