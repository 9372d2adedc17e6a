// inputs: [["f32",[5,48,48],1],["f32",[32,48],1]]
// tolerance: 0.0001
// results: [[[32,48],0.567,[0.24021667,-1.3294022,-1.5863317,-1.1638987,-2.4559659,1.7679411,-0.13740732,0.19657416,0.4967297,-0.27630779,1.9353984,-2.0279136,-1.9400397,6.5293128,3.3249412,-1.0523077,-4.8180635,-0.76605743,3.5236038,-1.4157616,0.65966508,0.12260389,-5.763653,-2.4675289,2.6416262,0.80669747,-2.2185187,-1.9841355,2.6115495,1.3186904,-0.18384503,-0.77152024,-5.1833187,-1.7684467,-0.23492858,-1.4802319,-4.24936,-3.5746953,-3.6504601,5.8019048,0.52928513,-0.61218777,1.0519606,-3.391859,-1.6801071,-5.4839582,-0.080525592,1.4816243,3.4061734,0.11256549,-1.1989975,-1.6877756,-1.4243039,-3.6390229,-1.8324087,0.24590738,-0.77006724,-4.4985825,-2.7963726,1.2150585,-0.91255205]],[[5,48],4.61,[-22.358684,9.127457,-18.83239,5.7728063,-11.203928,3.1125886,-18.401083,9.6003108,-7.4996773,6.2342624,-9.0957168,4.8628039,4.2952535,-6.3708268,3.3344885,8.7882748,-9.2164567,7.7189924,-2.7021791,-11.011155,5.0336596,6.7159715,2.5462624,-9.4988862,-0.13641031,-13.527399,-13.614129,-10.901304,-16.201892,-3.1759402,5.9539058,-1.2607668,-1.257114,11.363043,20.485866,-2.5411438,-17.625191,-6.9128062,16.78527,11.034184,2.0934559,-4.5992042,-3.2285861,4.8831345,13.502848,-7.0117165,-6.8559326,-10.079365,4.6707593,-0.56506769,-24.295938,16.478444,1.1311645,3.8171751,2.5673429,-6.0216523,7.0301187,6.6522088,-14.23727,0.93895252,-4.2549673]]]
// Made by export.py with JAX 0.10.2.
module @jit_scan_of_layers attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<5x48x48xf32>, %arg1: tensor<32x48xf32>) -> (tensor<32x48xf32> {jax.result_info = "result[0]"}, tensor<5x48xf32> {jax.result_info = "result[1]"}) {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<5x48xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1:4 = stablehlo.while(%iterArg = %arg0, %iterArg_0 = %c, %iterArg_1 = %arg1, %iterArg_2 = %0) : tensor<5x48x48xf32>, tensor<i32>, tensor<32x48xf32>, tensor<5x48xf32>
    cond {
      %c_3 = stablehlo.constant dense<5> : tensor<i32>
      %2 = stablehlo.compare LT, %iterArg_0, %c_3, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %2 : tensor<i1>
    } do {
      %2 = func.call @dynamic_index_in_dim(%iterArg, %iterArg_0) : (tensor<5x48x48xf32>, tensor<i32>) -> tensor<48x48xf32>
      %3:2 = func.call @closed_call(%iterArg_1, %2) : (tensor<32x48xf32>, tensor<48x48xf32>) -> (tensor<32x48xf32>, tensor<48xf32>)
      %4 = func.call @dynamic_update_index_in_dim(%iterArg_2, %3#1, %iterArg_0) : (tensor<5x48xf32>, tensor<48xf32>, tensor<i32>) -> tensor<5x48xf32>
      %c_3 = stablehlo.constant dense<1> : tensor<i32>
      %5 = stablehlo.add %iterArg_0, %c_3 : tensor<i32>
      stablehlo.return %iterArg, %5, %3#0, %4 : tensor<5x48x48xf32>, tensor<i32>, tensor<32x48xf32>, tensor<5x48xf32>
    }
    return %1#2, %1#3 : tensor<32x48xf32>, tensor<5x48xf32>
  }
  func.func private @dynamic_index_in_dim(%arg0: tensor<5x48x48xf32>, %arg1: tensor<i32>) -> tensor<48x48xf32> {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.dynamic_slice %arg0, %arg1, %c, %c_0, sizes = [1, 48, 48] : (tensor<5x48x48xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x48x48xf32>
    %1 = stablehlo.reshape %0 : (tensor<1x48x48xf32>) -> tensor<48x48xf32>
    return %1 : tensor<48x48xf32>
  }
  func.func private @closed_call(%arg0: tensor<32x48xf32>, %arg1: tensor<48x48xf32>) -> (tensor<32x48xf32>, tensor<48xf32>) {
    %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<32x48xf32>, tensor<48x48xf32>) -> tensor<32x48xf32>
    %cst = stablehlo.constant dense<2.000000e-01> : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<32x48xf32>
    %2 = stablehlo.multiply %0, %1 : tensor<32x48xf32>
    %3 = stablehlo.tanh %2 : tensor<32x48xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %4 = stablehlo.reduce(%3 init: %cst_0) applies stablehlo.add across dimensions = [0] : (tensor<32x48xf32>, tensor<f32>) -> tensor<48xf32>
    return %3, %4 : tensor<32x48xf32>, tensor<48xf32>
  }
  func.func private @dynamic_update_index_in_dim(%arg0: tensor<5x48xf32>, %arg1: tensor<48xf32>, %arg2: tensor<i32>) -> tensor<5x48xf32> {
    %0 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<48xf32>) -> tensor<1x48xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1 = stablehlo.dynamic_update_slice %arg0, %0, %arg2, %c : (tensor<5x48xf32>, tensor<1x48xf32>, tensor<i32>, tensor<i32>) -> tensor<5x48xf32>
    return %1 : tensor<5x48xf32>
  }
}
