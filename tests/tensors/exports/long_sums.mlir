// inputs: [["f32",[1031,20],1],["f32",[70001],1],["f32",[6,5,70],1]]
// tolerance: 0.0001
// results: [[[20],43.6,[-3.2972957,-52.097157,-36.85771,87.250746,128.27776,-73.170069,43.998253,17.37842,13.995114,-29.233086,-1.7343607,11.898433,23.716419,11.665936,-29.542897,-59.167294,1.4393153,-17.508806,46.474142,18.674508]],[[20],663.0,[444.0,984.0,878.75,438.75,1126.5,886.875,601.5,543.125,416.25,400.0,477.0,1134.0,60.5,363.125,1263.75,986.0,669.375,805.75,453.75,343.125]],[[],415.0,[621.9044]],[[],67600.0,[101449.5]],[[5],407.0,[594.19945,604.6501,530.15087,264.63023,679.4599]]]
// Made by export.py with JAX 0.10.2.
module @jit_long_sums attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<1031x20xf32>, %arg1: tensor<70001xf32>, %arg2: tensor<6x5x70xf32>) -> (tensor<20xf32> {jax.result_info = "result[0]"}, tensor<20xi32> {jax.result_info = "result[1]"}, tensor<f32> {jax.result_info = "result[2]"}, tensor<i32> {jax.result_info = "result[3]"}, tensor<5xf32> {jax.result_info = "result[4]"}) {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [0] : (tensor<1031x20xf32>, tensor<f32>) -> tensor<20xf32>
    %1 = call @argmin(%arg0) : (tensor<1031x20xf32>) -> tensor<20xi32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %2 = stablehlo.reduce(%arg1 init: %cst_0) applies stablehlo.add across dimensions = [0] : (tensor<70001xf32>, tensor<f32>) -> tensor<f32>
    %cst_1 = stablehlo.constant dense<3.000000e+02> : tensor<f32>
    %3 = stablehlo.add %2, %cst_1 : tensor<f32>
    %4 = call @argmax(%arg1) : (tensor<70001xf32>) -> tensor<i32>
    %5 = chlo.square %arg2 : tensor<6x5x70xf32> -> tensor<6x5x70xf32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %6 = stablehlo.reduce(%5 init: %cst_2) applies stablehlo.add across dimensions = [0, 2] : (tensor<6x5x70xf32>, tensor<f32>) -> tensor<5xf32>
    return %0, %1, %3, %4, %6 : tensor<20xf32>, tensor<20xi32>, tensor<f32>, tensor<i32>, tensor<5xf32>
  }
  func.func private @argmin(%arg0: tensor<1031x20xf32>) -> tensor<20xi32> {
    %0 = stablehlo.iota dim = 0 : tensor<1031x20xi32>
    %cst = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1:2 = stablehlo.reduce(%arg0 init: %cst), (%0 init: %c) across dimensions = [0] : (tensor<1031x20xf32>, tensor<1031x20xi32>, tensor<f32>, tensor<i32>) -> (tensor<20xf32>, tensor<20xi32>)
     reducer(%arg1: tensor<f32>, %arg3: tensor<f32>) (%arg2: tensor<i32>, %arg4: tensor<i32>)  {
      %2 = stablehlo.compare LT, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %3 = stablehlo.compare NE, %arg1, %arg1, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %4 = stablehlo.or %2, %3 : tensor<i1>
      %5 = stablehlo.compare EQ, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %6 = stablehlo.compare LT, %arg2, %arg4, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %7 = stablehlo.and %5, %6 : tensor<i1>
      %8 = stablehlo.or %4, %7 : tensor<i1>
      %9 = stablehlo.select %4, %arg1, %arg3 : tensor<i1>, tensor<f32>
      %10 = stablehlo.select %8, %arg2, %arg4 : tensor<i1>, tensor<i32>
      stablehlo.return %9, %10 : tensor<f32>, tensor<i32>
    }
    return %1#1 : tensor<20xi32>
  }
  func.func private @argmax(%arg0: tensor<70001xf32>) -> tensor<i32> {
    %0 = stablehlo.iota dim = 0 : tensor<70001xi32>
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1:2 = stablehlo.reduce(%arg0 init: %cst), (%0 init: %c) across dimensions = [0] : (tensor<70001xf32>, tensor<70001xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
     reducer(%arg1: tensor<f32>, %arg3: tensor<f32>) (%arg2: tensor<i32>, %arg4: tensor<i32>)  {
      %2 = stablehlo.compare GT, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %3 = stablehlo.compare NE, %arg1, %arg1, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %4 = stablehlo.or %2, %3 : tensor<i1>
      %5 = stablehlo.compare EQ, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %6 = stablehlo.compare LT, %arg2, %arg4, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %7 = stablehlo.and %5, %6 : tensor<i1>
      %8 = stablehlo.or %4, %7 : tensor<i1>
      %9 = stablehlo.select %4, %arg1, %arg3 : tensor<i1>, tensor<f32>
      %10 = stablehlo.select %8, %arg2, %arg4 : tensor<i1>, tensor<i32>
      stablehlo.return %9, %10 : tensor<f32>, tensor<i32>
    }
    return %1#1 : tensor<i32>
  }
}
