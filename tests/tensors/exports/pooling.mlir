// inputs: [["f32",[2,9,8,3],1]]
// tolerance: 0.0001
// results: [[[],151.0,[226.83371]],[[2,9,8,3],1.41,[24.378081,-1.8352692,0.0,0.0,13.511834,0.0,2.6172177,8.3894933,0.71783799,8.334857,9.6576069,1.3133742,14.198627,0.86799607,3.2703113,0.0,1.5666631,0.0,6.7250354,0.0,2.8189459,1.5025686,4.2553784,0.24097712,2.2521399,5.3038799,3.8721113,3.8583979,2.5413389,10.362093,0.0,2.7337244,0.0,10.432766,0.0,6.8345828,0.0,0.0,0.88970026,2.2261325,0.10940269,0.0,6.2538966,4.7651271,0.076211633,0.080927104,12.048849,0.0,0.0,0.0,2.2401978,5.0491245,0.0,0.78477067,1.3314571,1.6112537,2.8741356,1.8622042,4.0786805,1.1064265,0.0]]]
// Made by export.py with JAX 0.10.2.
module @jit_pooling attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<2x9x8x3xf32>) -> (tensor<f32> {jax.result_info = "result[0]"}, tensor<2x9x8x3xf32> {jax.result_info = "result[1]"}) {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<f32>
    %1 = "stablehlo.reduce_window"(%arg0, %0) <{base_dilations = array<i64: 1, 1, 1, 1>, padding = dense<[[0, 0], [1, 1], [1, 0], [0, 0]]> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 3, 2, 1>, window_strides = array<i64: 1, 2, 3, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %11 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
      stablehlo.return %11 : tensor<f32>
    }) : (tensor<2x9x8x3xf32>, tensor<f32>) -> tensor<2x5x3x3xf32>
    %2 = chlo.square %1 : tensor<2x5x3x3xf32> -> tensor<2x5x3x3xf32>
    %cst_0 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2x5x3x3xf32>
    %4 = stablehlo.multiply %3, %1 : tensor<2x5x3x3xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %5 = stablehlo.reduce(%2 init: %cst_1) applies stablehlo.add across dimensions = [0, 1, 2, 3] : (tensor<2x5x3x3xf32>, tensor<f32>) -> tensor<f32>
    %cst_2 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %6 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<2x5x3x3xf32>
    %7 = stablehlo.multiply %6, %4 : tensor<2x5x3x3xf32>
    %cst_3 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %8 = stablehlo.pad %arg0, %cst_3, low = [0, 1, 1, 0], high = [0, 1, 0, 0], interior = [0, 0, 0, 0] : (tensor<2x9x8x3xf32>, tensor<f32>) -> tensor<2x11x9x3xf32>
    %cst_4 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %9 = "stablehlo.select_and_scatter"(%8, %7, %cst_4) <{padding = dense<0> : tensor<4x2xi64>, window_dimensions = array<i64: 1, 3, 2, 1>, window_strides = array<i64: 1, 2, 3, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %11 = stablehlo.compare GE, %arg1, %arg2, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %11 : tensor<i1>
    }, {
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %11 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %11 : tensor<f32>
    }) : (tensor<2x11x9x3xf32>, tensor<2x5x3x3xf32>, tensor<f32>) -> tensor<2x11x9x3xf32>
    %10 = stablehlo.slice %9 [0:2, 1:10, 1:9, 0:3] : (tensor<2x11x9x3xf32>) -> tensor<2x9x8x3xf32>
    return %5, %10 : tensor<f32>, tensor<2x9x8x3xf32>
  }
}
