// inputs: [["f32",[3,700],1],["f32",[40,3],1]]
// tolerance: 0.0001
// results: [[[3,700],16.2,[430.48495,400.48618,424.41087,418.06902,443.04254,376.23058,341.21416,374.39939,425.58558,413.84244,373.55212,356.86106,391.14671,416.78735,426.55809,393.74091,397.94563,445.42087,419.3045,393.31309,365.35018,411.26442,432.10662,346.65062,388.91849,365.54624,404.99437,431.15755,417.17841,414.33525,345.41881,353.43842,353.25032,388.45702,380.22478,365.06037,339.94435,368.43331,345.13279,441.38384,336.85445,408.59634,410.16716,421.16307,432.7819,394.35646,379.63201,371.18271,394.17275,461.72191,392.29642,364.2868,431.06169,350.00131,403.94013,396.91148,327.94422,406.92754,352.4224,343.03524,401.8966]],[[40,3],1.64,[4.6542662,2.7103329,3.6855201,2.6086328,4.2044864,4.7313885,2.6086328,2.8517324,4.6317586,3.1149751,1.9729056,3.0380731,4.2211813,3.5939844,4.2831522,2.8178098,3.84301,4.7313885,3.9184826,1.85563,3.9344968,3.5167288,3.2083841,3.9843117,3.5222622,2.8469076,2.2909963,2.3994558,3.2180336,2.9709671,3.01592,3.3497836,3.6622901,3.9073229,1.9777304,3.5745318,4.1265157,1.85563,4.2489298,3.2749735,3.8381852,2.3294038,1.8510802,1.9825552,2.5544809,3.3740285,3.2083841,2.3188526,2.8942364,4.0101893,3.6683974,3.587622,2.3805526,1.9469944,3.9683591,1.6773572,1.3331826,2.4851814,0.41217908,1.245128,1.9921069]]]
// Made by export.py with JAX 0.10.2.
module @jit_running_totals attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<3x700xf32>, %arg1: tensor<40x3xf32>) -> (tensor<3x700xf32> {jax.result_info = "result[0]"}, tensor<40x3xf32> {jax.result_info = "result[1]"}) {
    %0 = call @cumsum(%arg0) : (tensor<3x700xf32>) -> tensor<3x700xf32>
    %1 = call @cummax(%arg1) : (tensor<40x3xf32>) -> tensor<40x3xf32>
    return %0, %1 : tensor<3x700xf32>, tensor<40x3xf32>
  }
  func.func private @cumsum(%arg0: tensor<3x700xf32>) -> tensor<3x700xf32> {
    %0 = call @cumsum_0(%arg0) : (tensor<3x700xf32>) -> tensor<3x700xf32>
    return %0 : tensor<3x700xf32>
  }
  func.func private @cumsum_0(%arg0: tensor<3x700xf32>) -> tensor<3x700xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<f32>
    %1 = "stablehlo.reduce_window"(%arg0, %0) <{base_dilations = array<i64: 1, 1>, padding = dense<[[0, 0], [699, 0]]> : tensor<2x2xi64>, window_dilations = array<i64: 1, 1>, window_dimensions = array<i64: 1, 700>, window_strides = array<i64: 1, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %2 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<3x700xf32>, tensor<f32>) -> tensor<3x700xf32>
    return %1 : tensor<3x700xf32>
  }
  func.func private @cummax(%arg0: tensor<40x3xf32>) -> tensor<40x3xf32> {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<f32>
    %1 = "stablehlo.reduce_window"(%arg0, %0) <{base_dilations = array<i64: 1, 1>, padding = dense<[[0, 39], [0, 0]]> : tensor<2x2xi64>, window_dilations = array<i64: 1, 1>, window_dimensions = array<i64: 40, 1>, window_strides = array<i64: 1, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %2 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<40x3xf32>, tensor<f32>) -> tensor<40x3xf32>
    return %1 : tensor<40x3xf32>
  }
}
