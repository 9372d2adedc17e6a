// inputs: [["f32",[3,16,11,13],1],["f32",[24,8,3,2],1],["f32",[16,1,3,3],1]]
// tolerance: 0.0001
// results: [[[3,16,11,13],0.157,[0.018597254,4.2495925,-1.1112858,3.1932538,0.44702768,-0.52532243,-1.6564215,-0.92512898,0.86099793,-1.0219145,-2.2096451,1.3983815,-1.3697026,-0.78043076,-0.51392993,-0.051989415,2.7314652,0.89388089,-0.6630135,-0.71122279,2.281623,-0.39428691,2.0694936,1.3008814,0.19538634,-1.7185672,-0.34914772,0.10379497,1.010544,-0.65471429,-4.6522418,-3.7572626,-0.37722191,1.9520787,-0.63195477,-0.32257156,0.61963947,-0.08026716,-3.1875121,-0.32469109,0.93704738,3.1893253,0.21768511,-1.5296689,0.41431139,-0.013600162,2.722199,-1.1761085,3.3362147,-0.35984332,-0.79053862,2.9366982,-0.59144086,-0.63953776,-2.7111897,-1.5842776,0.38589196,-0.58477868,1.939187,-0.090797292,-3.3090078]],[[24,8,3,2],0.62,[-5.3493615,-0.52480677,5.3387844,1.8282005,-0.40170814,0.022892193,-0.45877192,-0.66247845,-3.2760919,-1.9876191,-4.2712408,2.5555174,-3.8527166,7.3167325,0.90664873,-0.63772737,0.43007146,-2.6862728,-5.8479525,-0.14632466,4.0135279,2.3975079,0.36144863,3.2995611,-0.11661275,0.28542482,2.9749145,-0.35440759,2.3397793,0.80816377,1.0758889,-0.62266393,-0.28065834,1.4869819,-0.082656595,2.4758813,-3.1503516,2.2638995,-4.5646356,2.3900087,-0.35064091,1.4962966,0.051756954,-0.0037883036,-3.7700357,-0.92472091,-1.8514509,-1.8487739,1.3293195,-2.8746845,0.18116363,2.6266049,-5.3735539,1.0324726,-1.0425507,-0.77192311,-0.87656645,1.374421,-0.39160884,-5.5886587,1.9314715]],[[16,1,3,3],4.38,[-9.4759307,6.0972531,-2.6898752,6.2460884,-1.7244585,8.8212152,-3.4772758,1.5213794,2.1617262,-8.0147595,-3.7662517,7.1857493,13.526437,1.8432799,-1.5869308,-5.0232836,20.300345,-10.079994,-18.606529,-1.6365951,-1.5779241,4.7718303,-10.15895,5.6593661,0.92114806,-9.0136314,1.6333737,3.9364269,-2.6431205,5.3268422,6.1438313,-0.89147097,-1.7476235,7.6768885,-0.52203715,1.4588231,-2.7726878,-1.4589594,4.9862529,8.3657857,-6.7234086,9.7731614,1.4365011,1.2960675,-7.3101654,5.3738259,-3.6779133,3.1655656,16.352344,4.8654318,10.886046,-17.013554,-8.6430645,4.7289008,11.395862,-3.9098209,-7.6548764,-4.2591148,-0.15426224,-0.28634775,3.4591047]]]
// Made by export.py with JAX 0.10.2.
module @jit_convolutions attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<3x16x11x13xf32>, %arg1: tensor<24x8x3x2xf32>, %arg2: tensor<16x1x3x3xf32>) -> (tensor<3x16x11x13xf32> {jax.result_info = "result[0]"}, tensor<24x8x3x2xf32> {jax.result_info = "result[1]"}, tensor<16x1x3x3xf32> {jax.result_info = "result[2]"}) {
    %0 = stablehlo.convolution(%arg0, %arg2) dim_numbers = [b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1], window = {stride = [1, 1], pad = [[1, 1], [1, 1]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 16 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<3x16x11x13xf32>, tensor<16x1x3x3xf32>) -> tensor<3x16x11x13xf32>
    %1 = stablehlo.convolution(%0, %arg1) dim_numbers = [b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1], window = {stride = [2, 1], pad = [[2, 0], [1, 1]], lhs_dilate = [1, 1], rhs_dilate = [1, 2], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<3x16x11x13xf32>, tensor<24x8x3x2xf32>) -> tensor<3x24x6x13xf32>
    %2 = chlo.square %1 : tensor<3x24x6x13xf32> -> tensor<3x24x6x13xf32>
    %cst = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %3 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<3x24x6x13xf32>
    %4 = stablehlo.multiply %3, %1 : tensor<3x24x6x13xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %5 = stablehlo.reduce(%2 init: %cst_0) applies stablehlo.add across dimensions = [0, 1, 2, 3] : (tensor<3x24x6x13xf32>, tensor<f32>) -> tensor<f32>
    %cst_1 = stablehlo.constant dense<5.616000e+03> : tensor<f32>
    %6 = stablehlo.divide %5, %cst_1 : tensor<f32>
    %cst_2 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %cst_3 = stablehlo.constant dense<5.616000e+03> : tensor<f32>
    %7 = stablehlo.divide %cst_2, %cst_3 : tensor<f32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [] : (tensor<f32>) -> tensor<3x24x6x13xf32>
    %9 = stablehlo.multiply %8, %4 : tensor<3x24x6x13xf32>
    %10 = stablehlo.convolution(%0, %9) dim_numbers = [f, b, 0, 1]x[i, o, 0, 1]->[f, b, 0, 1], window = {stride = [1, 2], pad = [[2, 0], [1, 1]], lhs_dilate = [1, 1], rhs_dilate = [2, 1], reverse = [false, false]} {batch_group_count = 2 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<3x16x11x13xf32>, tensor<3x24x6x13xf32>) -> tensor<24x8x3x2xf32>
    %11 = stablehlo.reshape %arg1 : (tensor<24x8x3x2xf32>) -> tensor<2x12x8x3x2xf32>
    %12 = stablehlo.transpose %11, dims = [1, 0, 2, 3, 4] : (tensor<2x12x8x3x2xf32>) -> tensor<12x2x8x3x2xf32>
    %13 = stablehlo.reshape %12 : (tensor<12x2x8x3x2xf32>) -> tensor<12x16x3x2xf32>
    %14 = stablehlo.reverse %13, dims = [2, 3] : tensor<12x16x3x2xf32>
    %15 = stablehlo.convolution(%9, %14) dim_numbers = [b, f, 0, 1]x[i, o, 0, 1]->[b, f, 0, 1], window = {stride = [1, 1], pad = [[0, 2], [1, 1]], lhs_dilate = [2, 1], rhs_dilate = [1, 2], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<3x24x6x13xf32>, tensor<12x16x3x2xf32>) -> tensor<3x16x11x13xf32>
    %16 = stablehlo.convolution(%arg0, %15) dim_numbers = [f, b, 0, 1]x[i, o, 0, 1]->[f, b, 0, 1], window = {stride = [1, 1], pad = [[1, 1], [1, 1]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 16 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<3x16x11x13xf32>, tensor<3x16x11x13xf32>) -> tensor<16x1x3x3xf32>
    %17 = stablehlo.reshape %arg2 : (tensor<16x1x3x3xf32>) -> tensor<16x1x1x3x3xf32>
    %18 = stablehlo.transpose %17, dims = [1, 0, 2, 3, 4] : (tensor<16x1x1x3x3xf32>) -> tensor<1x16x1x3x3xf32>
    %19 = stablehlo.reshape %18 : (tensor<1x16x1x3x3xf32>) -> tensor<1x16x3x3xf32>
    %20 = stablehlo.reverse %19, dims = [2, 3] : tensor<1x16x3x3xf32>
    %21 = stablehlo.convolution(%15, %20) dim_numbers = [b, f, 0, 1]x[i, o, 0, 1]->[b, f, 0, 1], window = {stride = [1, 1], pad = [[1, 1], [1, 1]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 16 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<3x16x11x13xf32>, tensor<1x16x3x3xf32>) -> tensor<3x16x11x13xf32>
    return %21, %10, %16 : tensor<3x16x11x13xf32>, tensor<24x8x3x2xf32>, tensor<16x1x3x3xf32>
  }
}
