// inputs: [["bf16",[4099],1],["f16",[600,3],1]]
// tolerance: 0.01
// results: [[[],4100.0,[6144.0]],[[],4100.0,[6144.0]],[[3],478.0,[745.5,711.375,579.0625]]]
// Made by export.py with JAX 0.10.2.
module @jit_small_floats attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<4099xbf16>, %arg1: tensor<600x3xf16>) -> (tensor<bf16> {jax.result_info = "result[0]"}, tensor<bf16> {jax.result_info = "result[1]"}, tensor<3xf16> {jax.result_info = "result[2]"}) {
    %0 = stablehlo.abs %arg0 : tensor<4099xbf16>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
    %1 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<bf16>) -> tensor<4099xbf16>
    %2 = stablehlo.add %0, %1 : tensor<4099xbf16>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
    %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<bf16>) -> tensor<4099xbf16>
    %4 = stablehlo.minimum %2, %3 : tensor<4099xbf16>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
    %5 = stablehlo.reduce(%4 init: %cst_1) applies stablehlo.add across dimensions = [0] : (tensor<4099xbf16>, tensor<bf16>) -> tensor<bf16>
    %6 = stablehlo.dot_general %4, %4, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4099xbf16>, tensor<4099xbf16>) -> tensor<bf16>
    %7 = stablehlo.abs %arg1 : tensor<600x3xf16>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f16>
    %8 = stablehlo.reduce(%7 init: %cst_2) applies stablehlo.add across dimensions = [0] : (tensor<600x3xf16>, tensor<f16>) -> tensor<3xf16>
    return %5, %6, %8 : tensor<bf16>, tensor<bf16>, tensor<3xf16>
  }
}
