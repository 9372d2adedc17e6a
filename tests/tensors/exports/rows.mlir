// inputs: [["f32",[37,300],1],["f32",[3,2100],1],["f32",[50,10],1]]
// tolerance: 0.0001
// results: [[[37,300],0.0056,[0.7540795,0.7560534,0.5178893,0.67607098,0.54293784,0.64701856,0.46854868,0.60772863,0.83012605,0.59791003,0.65531846,0.5199726,0.66106403,0.59239866,0.66869746,0.54342037,0.80180606,0.56472882,0.60529222,0.58430391,0.60217573,0.60417043,0.58886767,0.57608245,0.56079947,0.52425059,0.60496743,0.57875533,0.56356791,0.5738539,0.54622872,0.53365195,0.61811449,0.65415451,0.59562634,0.62313703,0.56828953,0.62265327,0.58698901,0.63241842,0.60132533,0.64977011,0.56191433,0.65124508,0.47940174,0.61032579,0.64736218,0.65719823,0.64062631,0.6100917,0.5992556,0.64448922,0.662628,0.62311791,0.48324739,0.52186217,0.54661165,0.50207829,0.65201374,0.60232039,0.56754225]],[[37],175.0,[258.0,397.5,165.0,102.0,43.5,182.875,135.75,184.375,96.75,122.0,48.0,16.875,316.25,2.625,255.0,79.0,227.5,341.0,30.0,155.0,22.75,243.0,52.5,213.0,90.0,223.125,202.5,42.0,203.0,19.5,236.0,15.625,70.125,276.0,196.5,219.0,358.875]],[[3,2100],1.0,[-10.701615,13.680872,14.211331,-24.448815,3.0191548,-11.68424,-1.1197176,-0.11748892,-15.535171,-14.527635,2.9232948,-6.9029221,-5.8970563,12.623968,-2.2494254,19.268724,-12.541147,4.9876457,3.5526154,0.73858873,-9.302594,-0.185913,0.93573095,-7.3239448,3.4700376,2.548861,0.01341333,-3.911811,-3.149216,9.0270032,11.798317,32.263769,-7.4794178,-12.021274,-2.1737294,8.8383303,-6.9427065,0.81418434,-5.0163237,-16.603229,-8.2237557,-4.0684028,-9.7776345,7.8941839,4.1699979,4.9411392,-6.330313,11.188511,1.1640323,9.6741761,11.513735,-2.7484677,-1.0898096,2.1978723,-10.629258,2.3161089,-3.8343704,-7.8599007,-1.4241135,0.36612639,7.8219247]],[[50],2.77,[3.2242713,4.0743206,4.5544314,2.016749,4.5995865,4.0685543,2.4786957,1.5717801,3.62028,2.4339921,2.6561604,3.4267806,4.3167793,2.6500133,2.3975143,3.083318,2.1794449,3.0919184,3.4279674,1.7086607,2.6159373,2.8256299,3.7084701,2.4686046,3.7563837,2.1451974,1.9316162,1.3322041,2.2601571,2.4405802,2.730844,1.1609846,3.3628036,4.3463173,2.2088624,4.4742508,3.8536542,1.8111238,3.5841352,4.9403229,3.1209514,2.0942214,1.3045161,1.6487844,2.0113962,4.6400914,3.6159647,1.9028853,3.8979006,2.4281319]],[[50],0.938,[0.0,1.5,1.25,0.75,1.5,1.375,0.75,0.625,1.125,0.0,1.0,1.125,1.375,0.875,0.0,1.0,0.875,0.0,1.25,0.625,0.875,1.125,1.5,1.0,1.25,0.875,0.75,0.5,1.0,0.75,1.0,0.0,1.375,1.5,0.75,1.5,1.375,0.625,1.25,1.5,1.125,0.875,0.5,0.5,0.75,1.5,1.5,0.75,1.25,0.0]]]
// Made by export.py with JAX 0.10.2.
module @jit_rows attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<37x300xf32>, %arg1: tensor<3x2100xf32>, %arg2: tensor<50x10xf32>) -> (tensor<37x300xf32> {jax.result_info = "result[0]"}, tensor<37xi32> {jax.result_info = "result[1]"}, tensor<3x2100xf32> {jax.result_info = "result[2]"}, tensor<50xf32> {jax.result_info = "result[3]"}, tensor<50xi1> {jax.result_info = "result[4]"}) {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.reduce(%arg1 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<3x2100xf32>, tensor<f32>) -> tensor<3xf32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [0] : (tensor<3xf32>) -> tensor<3x1xf32>
    %cst_0 = stablehlo.constant dense<2.100000e+03> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<3x1xf32>
    %3 = stablehlo.divide %1, %2 : tensor<3x1xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<3x1xf32>) -> tensor<3x2100xf32>
    %5 = stablehlo.subtract %arg1, %4 : tensor<3x2100xf32>
    %cst_1 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %6 = stablehlo.reduce(%arg0 init: %cst_1) applies stablehlo.maximum across dimensions = [1] : (tensor<37x300xf32>, tensor<f32>) -> tensor<37xf32>
    %cst_2 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %7 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<37xf32>
    %8 = stablehlo.maximum %7, %6 : tensor<37xf32>
    %9 = stablehlo.broadcast_in_dim %8, dims = [0] : (tensor<37xf32>) -> tensor<37x1xf32>
    %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<37x1xf32>) -> tensor<37x300xf32>
    %11 = stablehlo.subtract %arg0, %10 : tensor<37x300xf32>
    %12 = stablehlo.exponential %11 : tensor<37x300xf32>
    %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %13 = stablehlo.reduce(%12 init: %cst_3) applies stablehlo.add across dimensions = [1] : (tensor<37x300xf32>, tensor<f32>) -> tensor<37xf32>
    %14 = stablehlo.broadcast_in_dim %13, dims = [0] : (tensor<37xf32>) -> tensor<37x1xf32>
    %15 = stablehlo.broadcast_in_dim %14, dims = [0, 1] : (tensor<37x1xf32>) -> tensor<37x300xf32>
    %16 = stablehlo.divide %12, %15 : tensor<37x300xf32>
    %17 = call @argmax(%arg0) : (tensor<37x300xf32>) -> tensor<37xi32>
    %18 = chlo.square %5 : tensor<3x2100xf32> -> tensor<3x2100xf32>
    %cst_4 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %19 = stablehlo.reduce(%18 init: %cst_4) applies stablehlo.add across dimensions = [1] : (tensor<3x2100xf32>, tensor<f32>) -> tensor<3xf32>
    %cst_5 = stablehlo.constant dense<2.100000e+03> : tensor<f32>
    %20 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<3xf32>
    %21 = stablehlo.divide %19, %20 : tensor<3xf32>
    %22 = stablehlo.rsqrt %21 : tensor<3xf32>
    %23 = stablehlo.broadcast_in_dim %22, dims = [0] : (tensor<3xf32>) -> tensor<3x1xf32>
    %24 = stablehlo.broadcast_in_dim %23, dims = [0, 1] : (tensor<3x1xf32>) -> tensor<3x2100xf32>
    %25 = stablehlo.multiply %5, %24 : tensor<3x2100xf32>
    %cst_6 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %26 = stablehlo.reduce(%arg2 init: %cst_6) applies stablehlo.maximum across dimensions = [1] : (tensor<50x10xf32>, tensor<f32>) -> tensor<50xf32>
    %cst_7 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %27 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<50xf32>
    %28 = stablehlo.maximum %27, %26 : tensor<50xf32>
    %29 = stablehlo.is_finite %28 : (tensor<50xf32>) -> tensor<50xi1>
    %cst_8 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %30 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<50xf32>
    %31 = stablehlo.select %29, %28, %30 : tensor<50xi1>, tensor<50xf32>
    %32 = stablehlo.broadcast_in_dim %31, dims = [0] : (tensor<50xf32>) -> tensor<50x1xf32>
    %33 = stablehlo.broadcast_in_dim %32, dims = [0, 1] : (tensor<50x1xf32>) -> tensor<50x10xf32>
    %34 = stablehlo.subtract %arg2, %33 : tensor<50x10xf32>
    %35 = stablehlo.exponential %34 : tensor<50x10xf32>
    %cst_9 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %36 = stablehlo.reduce(%35 init: %cst_9) applies stablehlo.add across dimensions = [1] : (tensor<50x10xf32>, tensor<f32>) -> tensor<50xf32>
    %37 = stablehlo.sign %36 : tensor<50xf32>
    %38 = stablehlo.abs %36 : tensor<50xf32>
    %39 = stablehlo.log %38 : tensor<50xf32>
    %40 = stablehlo.add %39, %31 : tensor<50xf32>
    %cst_10 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %41 = stablehlo.broadcast_in_dim %cst_10, dims = [] : (tensor<f32>) -> tensor<50x10xf32>
    %42 = stablehlo.compare GT, %arg2, %41, FLOAT : (tensor<50x10xf32>, tensor<50x10xf32>) -> tensor<50x10xi1>
    %c = stablehlo.constant dense<false> : tensor<i1>
    %43 = stablehlo.reduce(%42 init: %c) applies stablehlo.or across dimensions = [1] : (tensor<50x10xi1>, tensor<i1>) -> tensor<50xi1>
    return %16, %17, %25, %40, %43 : tensor<37x300xf32>, tensor<37xi32>, tensor<3x2100xf32>, tensor<50xf32>, tensor<50xi1>
  }
  func.func private @argmax(%arg0: tensor<37x300xf32>) -> tensor<37xi32> {
    %0 = stablehlo.iota dim = 1 : tensor<37x300xi32>
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1:2 = stablehlo.reduce(%arg0 init: %cst), (%0 init: %c) across dimensions = [1] : (tensor<37x300xf32>, tensor<37x300xi32>, tensor<f32>, tensor<i32>) -> (tensor<37xf32>, tensor<37xi32>)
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
    return %1#1 : tensor<37xi32>
  }
}
