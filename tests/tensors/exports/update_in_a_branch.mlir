// inputs: [["f32",[2000],1],["f32",[6],1]]
// tolerance: 0.0001
// results: [[[2000],1.01,[3.9114697,7.975285,-0.66909564,-0.78687439,3.8047708,-1.2609093,-9.0698549,4.9920732,-2.4281455,3.2541619,0.23544939,-1.5973186,2.9410211,2.3996837,7.610662,-2.2281102,7.5303076,-4.5356177,-0.34457003,0.70002802,3.6335506,7.2971166,11.039413,6.416368,1.1786473,-5.961834,6.4872683,11.799839,0.66582403,1.8415414,0.3689817,-5.4061538,7.3292877,-2.0761312,-3.920664,5.7836425,3.1380983,-0.78305824,-4.3401025,11.513019,-6.3767486,1.4078174,8.3063868,-4.2448305,-0.034395765,-1.8436337,9.3860385,8.6567575,-0.52860749,-5.7371248,-0.48928218,-3.9914614,1.396853,-12.901607,-11.845741,0.68709172,0.92377433,1.2542826,-2.0694686,4.8950624,4.4560984]]]
// Made by export.py with JAX 0.10.2.
module @jit_update_in_a_branch attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<2000xf32>, %arg1: tensor<6xf32>) -> (tensor<2000xf32> {jax.result_info = "result"}) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %0:4 = stablehlo.while(%iterArg = %arg1, %iterArg_1 = %c_0, %iterArg_2 = %c, %iterArg_3 = %arg0) : tensor<6xf32>, tensor<i32>, tensor<i32>, tensor<2000xf32>
    cond {
      %c_4 = stablehlo.constant dense<6> : tensor<i32>
      %1 = stablehlo.compare LT, %iterArg_1, %c_4, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %1 : tensor<i1>
    } do {
      %1:2 = func.call @closed_call(%iterArg, %iterArg_2, %iterArg_3) : (tensor<6xf32>, tensor<i32>, tensor<2000xf32>) -> (tensor<i32>, tensor<2000xf32>)
      %c_4 = stablehlo.constant dense<1> : tensor<i32>
      %2 = stablehlo.add %iterArg_1, %c_4 : tensor<i32>
      stablehlo.return %iterArg, %2, %1#0, %1#1 : tensor<6xf32>, tensor<i32>, tensor<i32>, tensor<2000xf32>
    }
    return %0#3 : tensor<2000xf32>
  }
  func.func private @closed_call(%arg0: tensor<6xf32>, %arg1: tensor<i32>, %arg2: tensor<2000xf32>) -> (tensor<i32>, tensor<2000xf32>) {
    %c = stablehlo.constant dense<1> : tensor<i32>
    %0 = stablehlo.add %arg1, %c : tensor<i32>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %1 = stablehlo.compare LT, %arg1, %c_0, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %2 = stablehlo.convert %arg1 : tensor<i32>
    %c_1 = stablehlo.constant dense<6> : tensor<i32>
    %3 = stablehlo.add %2, %c_1 : tensor<i32>
    %4 = stablehlo.select %1, %3, %arg1 : tensor<i1>, tensor<i32>
    %5 = stablehlo.dynamic_slice %arg0, %4, sizes = [1] : (tensor<6xf32>, tensor<i32>) -> tensor<1xf32>
    %6 = stablehlo.reshape %5 : (tensor<1xf32>) -> tensor<f32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = stablehlo.compare GT, %6, %cst, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %8 = stablehlo.convert %7 : (tensor<i1>) -> tensor<i32>
    %9 = "stablehlo.case"(%8) ({
      stablehlo.return %arg2 : tensor<2000xf32>
    }, {
      %c_2 = stablehlo.constant dense<1> : tensor<i32>
      %10 = stablehlo.add %arg1, %c_2 : tensor<i32>
      %c_3 = stablehlo.constant dense<0> : tensor<i32>
      %11 = stablehlo.compare LT, %10, %c_3, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %12 = stablehlo.convert %10 : tensor<i32>
      %c_4 = stablehlo.constant dense<2000> : tensor<i32>
      %13 = stablehlo.add %12, %c_4 : tensor<i32>
      %14 = stablehlo.select %11, %13, %10 : tensor<i1>, tensor<i32>
      %15 = stablehlo.dynamic_slice %arg2, %14, sizes = [1] : (tensor<2000xf32>, tensor<i32>) -> tensor<1xf32>
      %16 = stablehlo.reshape %15 : (tensor<1xf32>) -> tensor<f32>
      %c_5 = stablehlo.constant dense<0> : tensor<i32>
      %17 = stablehlo.compare LT, %arg1, %c_5, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %18 = stablehlo.convert %arg1 : tensor<i32>
      %c_6 = stablehlo.constant dense<6> : tensor<i32>
      %19 = stablehlo.add %18, %c_6 : tensor<i32>
      %20 = stablehlo.select %17, %19, %arg1 : tensor<i1>, tensor<i32>
      %21 = stablehlo.dynamic_slice %arg0, %20, sizes = [1] : (tensor<6xf32>, tensor<i32>) -> tensor<1xf32>
      %22 = stablehlo.reshape %21 : (tensor<1xf32>) -> tensor<f32>
      %23 = stablehlo.add %16, %22 : tensor<f32>
      %c_7 = stablehlo.constant dense<0> : tensor<i32>
      %24 = stablehlo.compare LT, %arg1, %c_7, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %c_8 = stablehlo.constant dense<2000> : tensor<i32>
      %25 = stablehlo.add %arg1, %c_8 : tensor<i32>
      %26 = stablehlo.select %24, %25, %arg1 : tensor<i1>, tensor<i32>
      %27 = stablehlo.convert %26 : tensor<i32>
      %28 = stablehlo.broadcast_in_dim %27, dims = [] : (tensor<i32>) -> tensor<1xi32>
      %29 = "stablehlo.scatter"(%arg2, %28, %23) <{indices_are_sorted = true, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>, unique_indices = true}> ({
      ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
        stablehlo.return %arg4 : tensor<f32>
      }) : (tensor<2000xf32>, tensor<1xi32>, tensor<f32>) -> tensor<2000xf32>
      stablehlo.return %29 : tensor<2000xf32>
    }) : (tensor<i32>) -> tensor<2000xf32>
    return %0, %9 : tensor<i32>, tensor<2000xf32>
  }
}
