// inputs: [["i32",[2,333],50],["f32",[2,333],1],["f32",[9,4],1]]
// tolerance: 0.0001
// results: [[[2,333],28.1,[256.75,259.875,276.5,255.25,302.625,224.625,237.375,237.0,314.75,288.625,260.25,273.25,271.125,332.75,291.5,270.125,289.875,298.625,324.125,279.5,253.75,290.0,297.875,238.375,228.625,285.625,237.25,312.375,254.625,251.125,178.5,187.125,227.625,261.125,278.875,274.75,226.375,208.5,205.125,302.75,180.0,283.125,278.125,278.875,299.125,291.5,254.5,242.625,254.25,332.375,265.375,237.375,266.875,251.125,300.25,296.25,190.5,291.125,210.75,224.625,278.0]],[[2,333],0.999,[-0.7088509,-1.5616836,3.4341512,7.9920024,-0.95063531,-1.7922722,-3.9747293,-2.2208739,-7.4530776,-2.9303552,0.95112418,2.9368244,2.4648879,8.1336768,-0.10753639,-0.51942381,-4.5084964,-4.4037746,1.8203856,5.1311777,-0.19383313,4.8400668,5.6064539,-3.8588139,2.2376076,-1.9802525,-3.5140721,4.1556371,0.860665,2.6014819,2.4032951,0.67753987,-1.9224505,1.3784061,-1.6074163,-7.6757911,0.51179841,-0.84334658,1.6317861,3.7919906,-0.12844952,-2.4729775,1.6506176,4.7949064,1.5285205,-6.4307456,2.8871896,-0.35326952,0.56980624,-1.5390255,2.0973362,-0.89527068,-1.0143884,-2.081727,-2.7940074,1.658197,0.1797126,0.36170298,-4.6221186,0.95728374,-1.2179659]],[[2,5],2.39,[4.0164646,3.9270487,3.0628613,1.6904182,3.2990026,3.8699304,1.8354152,1.3869002,2.3842446,1.94163]],[[2,5],234.0,[424.5,447.0,407.5,26.25,172.5,449.625,170.25,117.5,264.375,103.0]],[[9,4],1.17,[-2.0789666,-2.7232073,-1.9389085,-0.57801908,-1.8938847,-2.2601313,-0.16615734,-0.31608403,-0.73135746,-1.2244347,-0.16666545,-0.299342,-0.85268728,-0.76038456,-0.15966238,-0.090194687,-0.38194427,-1.0784025,0.48263341,0.09139155,0.72245426,-0.78389972,0.93383789,0.44634208,1.6657141,-0.2586615,1.1455965,0.38415256,1.4155087,0.18848245,1.5323002,0.79615712,2.1516507,1.1618585,2.246626,4.1155289]]]
// Made by export.py with JAX 0.10.2.
module @jit_sorts attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<2x333xi32>, %arg1: tensor<2x333xf32>, %arg2: tensor<9x4xf32>) -> (tensor<2x333xi32> {jax.result_info = "result[0]"}, tensor<2x333xf32> {jax.result_info = "result[1]"}, tensor<2x5xf32> {jax.result_info = "result[2]"}, tensor<2x5xi32> {jax.result_info = "result[3]"}, tensor<9x4xf32> {jax.result_info = "result[4]"}) {
    %0:2 = "stablehlo.sort"(%arg0, %arg1) <{dimension = 1 : i64, is_stable = true}> ({
    ^bb0(%arg3: tensor<i32>, %arg4: tensor<i32>, %arg5: tensor<f32>, %arg6: tensor<f32>):
      %2 = stablehlo.compare LT, %arg3, %arg4, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %2 : tensor<i1>
    }) : (tensor<2x333xi32>, tensor<2x333xf32>) -> (tensor<2x333xi32>, tensor<2x333xf32>)
    %values, %indices = chlo.top_k(%arg1, k = 5) : tensor<2x333xf32> -> (tensor<2x5xf32>, tensor<2x5xi32>)
    %1 = call @sort(%arg2) : (tensor<9x4xf32>) -> tensor<9x4xf32>
    return %0#0, %0#1, %values, %indices, %1 : tensor<2x333xi32>, tensor<2x333xf32>, tensor<2x5xf32>, tensor<2x5xi32>, tensor<9x4xf32>
  }
  func.func private @sort(%arg0: tensor<9x4xf32>) -> tensor<9x4xf32> {
    %0 = "stablehlo.sort"(%arg0) <{dimension = 0 : i64, is_stable = true}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %1 = stablehlo.compare EQ, %arg1, %cst, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %2 = stablehlo.select %1, %cst_0, %arg1 : tensor<i1>, tensor<f32>
      %3 = stablehlo.compare NE, %arg1, %arg1, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %cst_1 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
      %4 = stablehlo.select %3, %cst_1, %2 : tensor<i1>, tensor<f32>
      %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %5 = stablehlo.compare EQ, %arg2, %cst_2, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %6 = stablehlo.select %5, %cst_3, %arg2 : tensor<i1>, tensor<f32>
      %7 = stablehlo.compare NE, %arg2, %arg2, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %cst_4 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
      %8 = stablehlo.select %7, %cst_4, %6 : tensor<i1>, tensor<f32>
      %9 = stablehlo.compare LT, %4, %8, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %9 : tensor<i1>
    }) : (tensor<9x4xf32>) -> tensor<9x4xf32>
    return %0 : tensor<9x4xf32>
  }
}
