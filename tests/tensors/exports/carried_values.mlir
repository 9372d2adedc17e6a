// inputs: [["f32",[20],1],["f32",[20],1],["i32",[],5]]
// tolerance: 0.0001
// results: [[[20],1.34,[0.78558934,0.7994509,0.46677366,-0.4278557,2.6493954,-4.1047417,1.2164412,-1.0606103,0.057544917,0.28098506,0.77044713,-2.7640059,-1.3881861,-1.0756025,0.5781541,-1.1125559,-1.1285213,-0.8847337,2.12752,0.82803711]],[[20],1.49,[0.1376313,2.4241158,1.7265765,0.62892853,0.58114368,1.2456253,-2.1072226,0.32747492,-2.0195627,0.5763914,-0.43877423,0.33373,-3.985269,-1.5346071,-2.221975,0.40360636,-1.8537843,-1.27373,1.3508797,1.4211616]],[[9],0.738,[0.7994509,3.2235668,0.0,0.0,0.0,0.0,0.0,0.0,0.0]],[[20],1.11,[2.4365181,-0.91763458,-0.66021472,-0.80472645,1.2981115,-3.1646157,1.3086088,-0.47575433,0.35891899,-0.24937038,1.4621079,-2.3176582,-0.44332365,-0.33604757,1.4172117,-1.0998913,-0.15087468,-1.2070553,0.052767182,0.36425952]],[[20],0.00292,[0.00026881113,0.0047346011,0.0033722198,0.001228376,0.0011350462,0.0024328619,-0.0041156692,0.00063959946,-0.0039444584,0.0011257645,-0.00085698091,0.00065181641,-0.0077837284,-0.0029972794,-0.004339795,0.00078829366,-0.0036206724,-0.0024877539,0.0026384369,0.0027757062]],[[20],1.49,[0.1376313,2.4241158,1.7265765,0.62892853,0.58114368,1.2456253,-2.1072226,0.32747492,-2.0195627,0.5763914,-0.43877423,0.33373,-3.985269,-1.5346071,-2.221975,0.40360636,-1.8537843,-1.27373,1.3508797,1.4211616]]]
// Made by export.py with JAX 0.10.2.
module @jit_carried_values attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<20xf32>, %arg1: tensor<20xf32>, %arg2: tensor<i32>) -> (tensor<20xf32> {jax.result_info = "result[0]"}, tensor<20xf32> {jax.result_info = "result[1]"}, tensor<9xf32> {jax.result_info = "result[2]"}, tensor<20xf32> {jax.result_info = "result[3]"}, tensor<20xf32> {jax.result_info = "result[4]"}, tensor<20xf32> {jax.result_info = "result[5]"}) {
    %c = stablehlo.constant dense<2> : tensor<i32>
    %0 = stablehlo.add %arg2, %c : tensor<i32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<9xf32>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %2:7 = stablehlo.while(%iterArg = %arg0, %iterArg_1 = %c_0, %iterArg_2 = %0, %iterArg_3 = %arg0, %iterArg_4 = %arg1, %iterArg_5 = %1, %iterArg_6 = %arg1) : tensor<20xf32>, tensor<i32>, tensor<i32>, tensor<20xf32>, tensor<20xf32>, tensor<9xf32>, tensor<20xf32>
    cond {
      %4 = stablehlo.compare LT, %iterArg_1, %iterArg_2, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %4 : tensor<i1>
    } do {
      %c_7 = stablehlo.constant dense<1> : tensor<i32>
      %4 = stablehlo.add %iterArg_1, %c_7 : tensor<i32>
      %c_8 = stablehlo.constant dense<0> : tensor<i32>
      %5:3 = stablehlo.while(%iterArg_10 = %c_8, %iterArg_11 = %iterArg_1, %iterArg_12 = %iterArg_4) : tensor<i32>, tensor<i32>, tensor<20xf32>
      cond {
        %12 = stablehlo.compare LT, %iterArg_10, %iterArg_11, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
        stablehlo.return %12 : tensor<i1>
      } do {
        %c_13 = stablehlo.constant dense<1> : tensor<i32>
        %12 = stablehlo.add %iterArg_10, %c_13 : tensor<i32>
        %13 = func.call @_roll_static(%iterArg_12) : (tensor<20xf32>) -> tensor<20xf32>
        %cst_14 = stablehlo.constant dense<0.899999976> : tensor<f32>
        %14 = stablehlo.broadcast_in_dim %cst_14, dims = [] : (tensor<f32>) -> tensor<20xf32>
        %15 = stablehlo.multiply %13, %14 : tensor<20xf32>
        stablehlo.return %12, %iterArg_11, %15 : tensor<i32>, tensor<i32>, tensor<20xf32>
      }
      %6 = stablehlo.add %5#2, %iterArg_3 : tensor<20xf32>
      %7 = stablehlo.slice %6 [0:1] : (tensor<20xf32>) -> tensor<1xf32>
      %8 = stablehlo.reshape %7 : (tensor<1xf32>) -> tensor<f32>
      %cst_9 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %9 = stablehlo.compare GT, %8, %cst_9, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %10 = stablehlo.convert %9 : (tensor<i1>) -> tensor<i32>
      %11 = "stablehlo.case"(%10) ({
        stablehlo.return %iterArg_5 : tensor<9xf32>
      }, {
        %c_10 = stablehlo.constant dense<1> : tensor<i32>
        %12 = stablehlo.subtract %iterArg_1, %c_10 : tensor<i32>
        %c_11 = stablehlo.constant dense<0> : tensor<i32>
        %13 = stablehlo.compare LT, %12, %c_11, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
        %14 = stablehlo.convert %12 : tensor<i32>
        %c_12 = stablehlo.constant dense<9> : tensor<i32>
        %15 = stablehlo.add %14, %c_12 : tensor<i32>
        %16 = stablehlo.select %13, %15, %12 : tensor<i1>, tensor<i32>
        %17 = stablehlo.dynamic_slice %iterArg_5, %16, sizes = [1] : (tensor<9xf32>, tensor<i32>) -> tensor<1xf32>
        %18 = stablehlo.reshape %17 : (tensor<1xf32>) -> tensor<f32>
        %19 = stablehlo.slice %6 [1:2] : (tensor<20xf32>) -> tensor<1xf32>
        %20 = stablehlo.reshape %19 : (tensor<1xf32>) -> tensor<f32>
        %21 = stablehlo.add %18, %20 : tensor<f32>
        %c_13 = stablehlo.constant dense<0> : tensor<i32>
        %22 = stablehlo.compare LT, %iterArg_1, %c_13, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
        %c_14 = stablehlo.constant dense<9> : tensor<i32>
        %23 = stablehlo.add %iterArg_1, %c_14 : tensor<i32>
        %24 = stablehlo.select %22, %23, %iterArg_1 : tensor<i1>, tensor<i32>
        %25 = stablehlo.convert %24 : tensor<i32>
        %26 = stablehlo.broadcast_in_dim %25, dims = [] : (tensor<i32>) -> tensor<1xi32>
        %27 = "stablehlo.scatter"(%iterArg_5, %26, %21) <{indices_are_sorted = true, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>, unique_indices = true}> ({
        ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
          stablehlo.return %arg4 : tensor<f32>
        }) : (tensor<9xf32>, tensor<1xi32>, tensor<f32>) -> tensor<9xf32>
        stablehlo.return %27 : tensor<9xf32>
      }) : (tensor<i32>) -> tensor<9xf32>
      stablehlo.return %iterArg, %4, %iterArg_2, %iterArg_4, %6, %11, %iterArg : tensor<20xf32>, tensor<i32>, tensor<i32>, tensor<20xf32>, tensor<20xf32>, tensor<9xf32>, tensor<20xf32>
    }
    %3 = stablehlo.while(%iterArg = %2#4) : tensor<20xf32>
    cond {
      %4 = stablehlo.abs %iterArg : tensor<20xf32>
      %cst_1 = stablehlo.constant dense<0xFF800000> : tensor<f32>
      %5 = stablehlo.reduce(%4 init: %cst_1) applies stablehlo.maximum across dimensions = [0] : (tensor<20xf32>, tensor<f32>) -> tensor<f32>
      %cst_2 = stablehlo.constant dense<0.00999999977> : tensor<f32>
      %6 = stablehlo.compare GT, %5, %cst_2, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %6 : tensor<i1>
    } do {
      %cst_1 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
      %4 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<20xf32>
      %5 = stablehlo.multiply %iterArg, %4 : tensor<20xf32>
      stablehlo.return %5 : tensor<20xf32>
    }
    return %2#3, %2#4, %2#5, %2#6, %3, %2#4 : tensor<20xf32>, tensor<20xf32>, tensor<9xf32>, tensor<20xf32>, tensor<20xf32>, tensor<20xf32>
  }
  func.func private @_roll_static(%arg0: tensor<20xf32>) -> tensor<20xf32> {
    %0 = stablehlo.slice %arg0 [19:20] : (tensor<20xf32>) -> tensor<1xf32>
    %1 = stablehlo.slice %arg0 [0:19] : (tensor<20xf32>) -> tensor<19xf32>
    %2 = stablehlo.concatenate %0, %1, dim = 0 : (tensor<1xf32>, tensor<19xf32>) -> tensor<20xf32>
    return %2 : tensor<20xf32>
  }
}
