// inputs: [["f32",[30,20],1],["i32",[100],34],["f32",[100,20],1]]
// tolerance: 0.0001
// results: [[[100,20],1.01,[-2.7552592,7.312266,2.2710728,3.9714132,4.9212797,5.7772457,-3.4149507,-1.4809195,6.1601356,4.0359857,-2.927085,-0.058921063,4.1635447,11.302441,6.2852848,-2.1090749,16.801246,4.6329357,4.4284837,-1.0745064,5.1143139,0.10159755,7.4653923,3.0842231,-8.0740623,2.2167997,5.5994315,8.821886,9.119095,17.19061,1.7639113,0.51433103,3.7219542,9.1644045,3.0649056,0.25272564,0.72832835,3.7052986,6.4586795,-0.45042523,-1.5059194,7.9518146,2.8776637,2.1654131,-1.937982,-0.95591552,0.7129095,3.6877977,8.2748763,5.9388334,-11.695626,-2.186566,16.511898,7.6150052,3.7390727,16.836136,6.3564511,7.442546,9.1959998,4.2179063,3.4804729]],[[30,20],1.89,[12.205678,-3.5090339,-5.4468275,7.142486,11.839772,-1.9245287,9.9157333,-0.95383001,-6.9316812,-4.4743049,6.2793266,-9.7594483,-11.722496,6.0351386,-1.1988247,-16.067013,7.0880107,3.9758509,5.7348399,-4.009627,2.7731424,-5.3292855,15.224771,-1.7478511,2.9578972,0.91751126,8.420014,4.3581897,-8.3356924,13.430512,7.1118182,9.5995276,-3.8558986,-0.5104375,-1.0070395,-2.5477774,6.4741333,9.7184813,4.1561521,-7.4423675,1.0035384,-9.6280678,1.4106325,-0.93830728,-0.65606485,-8.3852855,4.838908,-6.1492755,6.2477222,-10.31921,0.0057946518,2.572134,-6.0338482,-0.91668272,-3.282227,-0.48075391,4.2024299,-1.2228102,2.8970943,-3.9640631,0.5879752]],[[30],1.42,[4.3194981,0.28271902,0.0084743818,0.71055691,1.9161787,-0.61480178,-0.018462718,1.4821397,1.9751687,-1.0795174,1.3659254,1.8190683,0.7228877,1.7092243,2.2537075,2.0657833,-0.11898016,0.094448845,2.0266916,0.53294003,0.59970211,0.97993615,0.67692603,0.13187428,0.74218124,-1.5044701,2.5561911,0.3101778,0.85328221,1.2788662]],[[30,20],0.994,[-2.7436315,-0.45465775,1.5309228,3.2318059,3.629506,1.0401944,4.3391586,0.34415532,-3.5985408,-5.4739822,3.6437546,-3.7797521,-9.761972,1.4045929,-1.2949333,-10.398151,-0.49973821,2.8723953,-2.0764887,-2.0663769,2.483667,-1.2979323,0.69086846,0.60044458,-3.6388259,0.9623837,4.5141526,-0.67419745,-4.3597452,3.946282,-0.7270441,3.9574337,1.2945511,0.4395179,1.1919337,-6.8164049,0.57982978,2.1451298,-2.8312485,-1.1724542,1.0922411,-1.9075124,-2.6708748,-3.0315514,4.176777,-0.97315672,2.7746506,1.7812022,1.7165831,-0.9152391,0.06692569,0.98681026,1.9916957,4.7618043,-0.020382577,-1.8212666,1.6762932,6.0980668,-2.7937991,-4.6635362,-1.3926658]],[[20],1.53,[2.8591295,1.0411828,1.7099464,1.3559546,2.9468161,-0.20730786,1.4760761,1.1960702,2.1909037,1.4376574,1.9327635,-0.033829093,1.1533381,1.684811,1.9586059,0.45005435,1.2747813,0.77147235,2.461762,1.1392824]]]
// Made by export.py with JAX 0.10.2.
module @jit_scatters attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<30x20xf32>, %arg1: tensor<100xi32>, %arg2: tensor<100x20xf32>) -> (tensor<100x20xf32> {jax.result_info = "result[0]"}, tensor<30x20xf32> {jax.result_info = "result[1]"}, tensor<30xf32> {jax.result_info = "result[2]"}, tensor<30x20xf32> {jax.result_info = "result[3]"}, tensor<20xf32> {jax.result_info = "result[4]"}) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<100xi32>
    %1 = stablehlo.compare LT, %arg1, %0, SIGNED : (tensor<100xi32>, tensor<100xi32>) -> tensor<100xi1>
    %c_0 = stablehlo.constant dense<30> : tensor<i32>
    %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<100xi32>
    %3 = stablehlo.add %arg1, %2 : tensor<100xi32>
    %4 = stablehlo.select %1, %3, %arg1 : tensor<100xi1>, tensor<100xi32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0] : (tensor<100xi32>) -> tensor<100x1xi32>
    %6 = "stablehlo.gather"(%arg0, %5) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 20>}> : (tensor<30x20xf32>, tensor<100x1xi32>) -> tensor<100x20xf32>
    %c_1 = stablehlo.constant dense<0> : tensor<i32>
    %7 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i32>) -> tensor<100xi32>
    %8 = stablehlo.compare LT, %arg1, %7, SIGNED : (tensor<100xi32>, tensor<100xi32>) -> tensor<100xi1>
    %c_2 = stablehlo.constant dense<30> : tensor<i32>
    %9 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<i32>) -> tensor<100xi32>
    %10 = stablehlo.add %arg1, %9 : tensor<100xi32>
    %11 = stablehlo.select %8, %10, %arg1 : tensor<100xi1>, tensor<100xi32>
    %12 = stablehlo.broadcast_in_dim %11, dims = [0] : (tensor<100xi32>) -> tensor<100x1xi32>
    %13 = "stablehlo.scatter"(%arg0, %12, %arg2) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
      %43 = stablehlo.add %arg3, %arg4 : tensor<f32>
      stablehlo.return %43 : tensor<f32>
    }) : (tensor<30x20xf32>, tensor<100x1xi32>, tensor<100x20xf32>) -> tensor<30x20xf32>
    %14 = stablehlo.slice %arg0 [0:30, 0:1] : (tensor<30x20xf32>) -> tensor<30x1xf32>
    %15 = stablehlo.reshape %14 : (tensor<30x1xf32>) -> tensor<30xf32>
    %16 = stablehlo.slice %arg2 [0:100, 0:1] : (tensor<100x20xf32>) -> tensor<100x1xf32>
    %17 = stablehlo.reshape %16 : (tensor<100x1xf32>) -> tensor<100xf32>
    %c_3 = stablehlo.constant dense<0> : tensor<i32>
    %18 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<i32>) -> tensor<100xi32>
    %19 = stablehlo.compare LT, %arg1, %18, SIGNED : (tensor<100xi32>, tensor<100xi32>) -> tensor<100xi1>
    %c_4 = stablehlo.constant dense<30> : tensor<i32>
    %20 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<i32>) -> tensor<100xi32>
    %21 = stablehlo.add %arg1, %20 : tensor<100xi32>
    %22 = stablehlo.select %19, %21, %arg1 : tensor<100xi1>, tensor<100xi32>
    %23 = stablehlo.broadcast_in_dim %22, dims = [0] : (tensor<100xi32>) -> tensor<100x1xi32>
    %24 = "stablehlo.scatter"(%15, %23, %17) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
      %43 = stablehlo.maximum %arg3, %arg4 : tensor<f32>
      stablehlo.return %43 : tensor<f32>
    }) : (tensor<30xf32>, tensor<100x1xi32>, tensor<100xf32>) -> tensor<30xf32>
    %c_5 = stablehlo.constant dense<0> : tensor<i32>
    %25 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<i32>) -> tensor<100xi32>
    %26 = stablehlo.compare LT, %arg1, %25, SIGNED : (tensor<100xi32>, tensor<100xi32>) -> tensor<100xi1>
    %c_6 = stablehlo.constant dense<30> : tensor<i32>
    %27 = stablehlo.broadcast_in_dim %c_6, dims = [] : (tensor<i32>) -> tensor<100xi32>
    %28 = stablehlo.add %arg1, %27 : tensor<100xi32>
    %29 = stablehlo.select %26, %28, %arg1 : tensor<100xi1>, tensor<100xi32>
    %30 = stablehlo.broadcast_in_dim %29, dims = [0] : (tensor<100xi32>) -> tensor<100x1xi32>
    %31 = "stablehlo.scatter"(%arg0, %30, %arg2) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
      stablehlo.return %arg4 : tensor<f32>
    }) : (tensor<30x20xf32>, tensor<100x1xi32>, tensor<100x20xf32>) -> tensor<30x20xf32>
    %32 = stablehlo.slice %arg0 [0:1, 0:20] : (tensor<30x20xf32>) -> tensor<1x20xf32>
    %33 = stablehlo.reshape %32 : (tensor<1x20xf32>) -> tensor<20xf32>
    %c_7 = stablehlo.constant dense<0> : tensor<i32>
    %34 = stablehlo.broadcast_in_dim %c_7, dims = [] : (tensor<i32>) -> tensor<100xi32>
    %35 = stablehlo.compare LT, %arg1, %34, SIGNED : (tensor<100xi32>, tensor<100xi32>) -> tensor<100xi1>
    %c_8 = stablehlo.constant dense<20> : tensor<i32>
    %36 = stablehlo.broadcast_in_dim %c_8, dims = [] : (tensor<i32>) -> tensor<100xi32>
    %37 = stablehlo.add %arg1, %36 : tensor<100xi32>
    %38 = stablehlo.select %35, %37, %arg1 : tensor<100xi1>, tensor<100xi32>
    %39 = stablehlo.broadcast_in_dim %38, dims = [0] : (tensor<100xi32>) -> tensor<100x1xi32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %40 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<100xf32>
    %cst_9 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %41 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<100xf32>
    %42 = "stablehlo.scatter"(%33, %39, %41) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
      %cst_10 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
      %43 = stablehlo.multiply %arg3, %cst_10 : tensor<f32>
      %cst_11 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
      %44 = stablehlo.add %43, %cst_11 : tensor<f32>
      stablehlo.return %44 : tensor<f32>
    }) : (tensor<20xf32>, tensor<100x1xi32>, tensor<100xf32>) -> tensor<20xf32>
    return %6, %13, %24, %31, %42 : tensor<100x20xf32>, tensor<30x20xf32>, tensor<30xf32>, tensor<30x20xf32>, tensor<20xf32>
  }
}
