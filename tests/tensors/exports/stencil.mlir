// inputs: [["f32",[19,37],1]]
// tolerance: 0.0001
// results: [[[19,37],0.394,[4.1781735,-0.22461671,-0.33852587,-1.3609328,2.0134799,-2.6179137,2.2843475,0.52146635,1.4354151,0.49623678,1.2763646,-2.4434928,4.8894366,2.1052111,-0.47050866,-0.69012465,0.88873666,-0.36009782,1.1083097,-1.4100935,-0.8532979,1.052413,2.415032,0.86935979,1.5805401,1.1481014,2.0923702,-2.1133584,-0.41750994,0.49931265,0.07713664,-0.22226722,-0.44934146,-0.35005557,-0.024203711,0.43466041,0.38869019,0.99941745,0.092584591,1.5247244,-2.2416722,-0.54075741,-0.29702297,0.48678606,0.032973132,0.94498619,0.65534673,0.95556548,-0.035510917,-1.3875262,0.73935992,0.27793615,0.42277399,0.0060394192,-0.90230283,-0.59160387,-0.043566495,1.0939952,0.17621699,1.4353541,0.68639712]]]
// Made by export.py with JAX 0.10.2.
module @jit__lambda attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<19x37xf32>) -> (tensor<19x37xf32> {jax.result_info = "result"}) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %0:3 = stablehlo.while(%iterArg = %c_0, %iterArg_1 = %c, %iterArg_2 = %arg0) : tensor<i32>, tensor<i32>, tensor<19x37xf32>
    cond {
      %c_3 = stablehlo.constant dense<7> : tensor<i32>
      %1 = stablehlo.compare LT, %iterArg, %c_3, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %1 : tensor<i1>
    } do {
      %1:2 = func.call @closed_call(%iterArg_1, %iterArg_2) : (tensor<i32>, tensor<19x37xf32>) -> (tensor<i32>, tensor<19x37xf32>)
      %c_3 = stablehlo.constant dense<1> : tensor<i32>
      %2 = stablehlo.add %iterArg, %c_3 : tensor<i32>
      stablehlo.return %2, %1#0, %1#1 : tensor<i32>, tensor<i32>, tensor<19x37xf32>
    }
    return %0#2 : tensor<19x37xf32>
  }
  func.func private @closed_call(%arg0: tensor<i32>, %arg1: tensor<19x37xf32>) -> (tensor<i32>, tensor<19x37xf32>) {
    %c = stablehlo.constant dense<1> : tensor<i32>
    %0 = stablehlo.add %arg0, %c : tensor<i32>
    %1 = stablehlo.slice %arg1 [0:17, 1:36] : (tensor<19x37xf32>) -> tensor<17x35xf32>
    %2 = stablehlo.slice %arg1 [2:19, 1:36] : (tensor<19x37xf32>) -> tensor<17x35xf32>
    %3 = stablehlo.add %1, %2 : tensor<17x35xf32>
    %4 = stablehlo.slice %arg1 [1:18, 0:35] : (tensor<19x37xf32>) -> tensor<17x35xf32>
    %5 = stablehlo.add %3, %4 : tensor<17x35xf32>
    %6 = stablehlo.slice %arg1 [1:18, 2:37] : (tensor<19x37xf32>) -> tensor<17x35xf32>
    %7 = stablehlo.add %5, %6 : tensor<17x35xf32>
    %8 = stablehlo.slice %arg1 [1:18, 1:36] : (tensor<19x37xf32>) -> tensor<17x35xf32>
    %9 = stablehlo.add %8, %7 : tensor<17x35xf32>
    %cst = stablehlo.constant dense<2.000000e-01> : tensor<f32>
    %10 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<17x35xf32>
    %11 = stablehlo.multiply %10, %9 : tensor<17x35xf32>
    %c_0 = stablehlo.constant dense<1> : tensor<i32>
    %12 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %c_1 = stablehlo.constant dense<1> : tensor<i32>
    %13 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %14 = stablehlo.concatenate %12, %13, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %15 = "stablehlo.scatter"(%arg1, %14, %11) <{indices_are_sorted = true, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0, 1], scatter_dims_to_operand_dims = [0, 1]>, unique_indices = true}> ({
    ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
      stablehlo.return %arg3 : tensor<f32>
    }) : (tensor<19x37xf32>, tensor<2xi32>, tensor<17x35xf32>) -> tensor<19x37xf32>
    return %0, %15 : tensor<i32>, tensor<19x37xf32>
  }
}
