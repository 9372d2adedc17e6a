// inputs: [["f32",[3,12,12,1],1],["f32",[3,3,1,8],0.3333],["f32",[8],0.1],["f32",[3,3,8,16],0.1179],["f32",[16],0.1],["f32",[144,20],0.0833],["f32",[20],0.1],["f32",[20,10],0.2236],["f32",[10],0.1]]
// tolerance: 0.0001
// results: [[[3,10],0.546,[0.20926344,-1.1728764,0.92062548,-0.12788459,0.017663017,0.038694642,0.47349755,0.2989337,0.72898391,0.080656648,-0.088733926,-0.69212915,0.71042681,0.14779925,0.60168058,-0.2383481,0.95324236,0.49880784,0.75530566,0.29776327,-0.1477097,-0.85048107,1.337168,-0.17793021,-0.33941291,-0.43685629,0.77051586,-0.12590741,0.60773963,0.56347181]]]
// Made by export.py with JAX 0.10.2.
module @jit_forward attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<3x12x12x1xf32>, %arg1: tensor<3x3x1x8xf32>, %arg2: tensor<8xf32>, %arg3: tensor<3x3x8x16xf32>, %arg4: tensor<16xf32>, %arg5: tensor<144x20xf32>, %arg6: tensor<20xf32>, %arg7: tensor<20x10xf32>, %arg8: tensor<10xf32>) -> (tensor<3x10xf32> {jax.result_info = "result"}) {
    %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[1, 1], [1, 1]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<3x12x12x1xf32>, tensor<3x3x1x8xf32>) -> tensor<3x12x12x8xf32>
    %1 = stablehlo.broadcast_in_dim %arg2, dims = [3] : (tensor<8xf32>) -> tensor<1x1x1x8xf32>
    %2 = stablehlo.broadcast_in_dim %1, dims = [0, 1, 2, 3] : (tensor<1x1x1x8xf32>) -> tensor<3x12x12x8xf32>
    %3 = stablehlo.add %0, %2 : tensor<3x12x12x8xf32>
    %4 = call @relu(%3) : (tensor<3x12x12x8xf32>) -> tensor<3x12x12x8xf32>
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %5 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<f32>
    %6 = "stablehlo.reduce_window"(%4, %5) <{base_dilations = array<i64: 1, 1, 1, 1>, padding = dense<0> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
    ^bb0(%arg9: tensor<f32>, %arg10: tensor<f32>):
      %24 = stablehlo.maximum %arg9, %arg10 : tensor<f32>
      stablehlo.return %24 : tensor<f32>
    }) : (tensor<3x12x12x8xf32>, tensor<f32>) -> tensor<3x6x6x8xf32>
    %7 = stablehlo.convolution(%6, %arg3) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[1, 1], [1, 1]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<3x6x6x8xf32>, tensor<3x3x8x16xf32>) -> tensor<3x6x6x16xf32>
    %8 = stablehlo.broadcast_in_dim %arg4, dims = [3] : (tensor<16xf32>) -> tensor<1x1x1x16xf32>
    %9 = stablehlo.broadcast_in_dim %8, dims = [0, 1, 2, 3] : (tensor<1x1x1x16xf32>) -> tensor<3x6x6x16xf32>
    %10 = stablehlo.add %7, %9 : tensor<3x6x6x16xf32>
    %11 = call @relu_0(%10) : (tensor<3x6x6x16xf32>) -> tensor<3x6x6x16xf32>
    %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %12 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<f32>
    %13 = "stablehlo.reduce_window"(%11, %12) <{base_dilations = array<i64: 1, 1, 1, 1>, padding = dense<0> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
    ^bb0(%arg9: tensor<f32>, %arg10: tensor<f32>):
      %24 = stablehlo.maximum %arg9, %arg10 : tensor<f32>
      stablehlo.return %24 : tensor<f32>
    }) : (tensor<3x6x6x16xf32>, tensor<f32>) -> tensor<3x3x3x16xf32>
    %14 = stablehlo.reshape %13 : (tensor<3x3x3x16xf32>) -> tensor<3x144xf32>
    %15 = stablehlo.dot_general %14, %arg5, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<3x144xf32>, tensor<144x20xf32>) -> tensor<3x20xf32>
    %16 = stablehlo.broadcast_in_dim %arg6, dims = [1] : (tensor<20xf32>) -> tensor<1x20xf32>
    %17 = stablehlo.broadcast_in_dim %16, dims = [0, 1] : (tensor<1x20xf32>) -> tensor<3x20xf32>
    %18 = stablehlo.add %15, %17 : tensor<3x20xf32>
    %19 = call @relu_1(%18) : (tensor<3x20xf32>) -> tensor<3x20xf32>
    %20 = stablehlo.dot_general %19, %arg7, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<3x20xf32>, tensor<20x10xf32>) -> tensor<3x10xf32>
    %21 = stablehlo.broadcast_in_dim %arg8, dims = [1] : (tensor<10xf32>) -> tensor<1x10xf32>
    %22 = stablehlo.broadcast_in_dim %21, dims = [0, 1] : (tensor<1x10xf32>) -> tensor<3x10xf32>
    %23 = stablehlo.add %20, %22 : tensor<3x10xf32>
    return %23 : tensor<3x10xf32>
  }
  func.func private @relu(%arg0: tensor<3x12x12x8xf32>) -> tensor<3x12x12x8xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<3x12x12x8xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<3x12x12x8xf32>
    return %1 : tensor<3x12x12x8xf32>
  }
  func.func private @relu_0(%arg0: tensor<3x6x6x16xf32>) -> tensor<3x6x6x16xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<3x6x6x16xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<3x6x6x16xf32>
    return %1 : tensor<3x6x6x16xf32>
  }
  func.func private @relu_1(%arg0: tensor<3x20xf32>) -> tensor<3x20xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<3x20xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<3x20xf32>
    return %1 : tensor<3x20xf32>
  }
}
