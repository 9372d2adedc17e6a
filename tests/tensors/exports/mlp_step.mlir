// inputs: [["f32",[40,70],1],["i32",[40],10],["f32",[70,48],0.1195],["f32",[48],0.1],["f32",[48,64],0.1443],["f32",[64],0.1],["f32",[64,10],0.125],["f32",[10],0.1]]
// tolerance: 0.002
// results: [[[],2.32,[3.4806007]],[[70,48],0.12,[-1.0303218,0.11071972,0.061758835,-0.32133713,-1.5611208,-1.0258139,-0.48103719,0.22697548,-0.18773113,0.50194924,1.331458,1.571021,0.43900535,-0.82990339,1.1552707,-0.36806832,0.21459674,0.43705822,-1.0966286,-1.0343328,0.081018592,0.5506464,0.062963283,-0.28273022,1.2252713,0.66070291,-0.043363667,-0.34440487,0.10049082,-0.26543963,0.83413521,-0.48816107,0.12124951,0.88452126,1.2165909,0.75145684,-2.0886407,0.33231217,-0.19403756,0.99414339,1.2832485,0.82906487,-0.73356618,0.23096224,-1.2020519,0.23898342,1.5692807,-1.2183428,-0.22065131,0.06759193,0.74422978,0.18912124,0.35868956,1.2474052,1.2448151,-0.47553137,1.0565016,1.3017681,0.22958799,0.59672423,-0.43085473]],[[48],0.098,[0.070597842,-0.13990603,-0.016767108,-0.10642348,0.12538963,0.053538051,0.068387266,-0.048130457,-0.057814412,-0.026417099,0.023170266,-0.11434617,0.15156143,-0.0061734366,0.13500113,-0.1788495,-0.085746171,-0.041218203,-0.10856643,0.049185511,0.071441504,0.061621552,0.012043206,-0.17282021,-0.074650692,-0.0047919513,0.060284989,0.03060174,0.16686256,0.019311873,0.18784221,0.065904711,0.074781781,0.18289466,0.15123215,0.1045756,-0.056419074,-0.021581792,0.046656416,-0.049893145,0.17419124,0.11139113,-0.052817516,-0.044363711,-0.10614412,0.061083868,-0.27887231,-0.005714111]],[[48,64],0.145,[1.0884749,0.051994325,0.79830545,0.020957469,-1.9236217,1.2729756,0.32934232,-0.80101023,-0.559832,0.35525199,0.38081652,-1.4359213,1.0994555,1.6429846,1.0685267,0.34637991,-1.0110666,-0.64116041,1.0461497,0.52662574,-0.15104034,-3.2000818,-0.80958058,-0.78876975,0.32064634,0.22020306,1.8157845,-1.1085738,0.6388631,-0.83909324,-0.14975707,0.7041513,-0.89419007,-2.6917165,1.8524299,1.9771788,0.52741151,-0.39038324,-1.6372831,0.023433329,0.3310611,0.60638067,1.1002776,-0.0054486154,0.97561967,0.39836517,0.12250352,-0.053159207,1.773314,-1.0332387,0.65970942,0.28414957,0.59811602,-1.3865537,0.23131758,1.8052995,-0.065295412,-0.98088847,-0.56324627,0.79425249,0.61349072]],[[64],0.0997,[0.12584302,-0.10304053,0.23392928,4.4431072e-05,0.066732869,0.12419246,0.069591209,-0.013491987,-0.049634479,-0.10485552,0.16368051,0.11623706,0.018194699,-0.072984489,0.016909679,0.10344817,-0.051371662,-0.14572819,0.19351074,0.11243108,-0.16870967,-0.31011402,0.087372031,0.096185043,0.025914335,-0.026628134,-0.073851094,-0.042404957,0.022253796,-0.052991789,0.074928492,-0.055858078,-0.18915118,0.2826703,0.030334169,-0.042020498,-0.017667003,-0.057380861,0.056669088,0.027175804,0.17845722,0.050681393,-0.075945668,-0.028761785,0.069935488,0.11896186,-0.015530902,0.12705461,0.05816007,0.15445754,-0.023740432,0.087134503,0.15812788,-0.027013075,0.19682249,0.027915311,-0.012651298,-0.0097256918,0.01688152,0.019548039,-0.17838221]],[[64,10],0.12,[0.20713502,-0.47848842,0.43648093,0.60931641,-0.21616906,0.2850915,0.13372323,0.48563629,0.61567181,0.51434451,-0.62748091,-1.0583766,0.13830064,-0.39582367,-0.71207363,-0.03160222,0.90169246,0.10426584,-0.3028937,-0.19504766,-0.0607976,0.30020218,0.076028309,-0.40938604,0.16555723,0.34475246,0.56804602,-0.48150152,-0.52012016,0.81743316,0.85269432,-0.26439803,0.020216961,0.23422544,0.23890139,0.25200682,-0.30273404,0.47167762,-0.42029995,-0.072540098,0.1692875,0.25502068,0.11035904,0.14151055,0.07725165,0.40309816,0.070089501,0.049890852,0.015916391,0.20576342,-0.016163526,-0.44374401,-0.0072623463,0.24483007,1.0285462,-0.15447942,0.44488083,0.17134703,-0.6490269,-0.45389795,0.31223878]],[[10],0.0501,[0.11145255,0.0027934816,0.084504634,-0.015113125,0.0045681987,-0.09336616,0.049456637,-0.040028337,-0.039916584,0.017747052]]]
// Made by export.py with JAX 0.10.2.
module @jit_step attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<40x70xf32>, %arg1: tensor<40xi32>, %arg2: tensor<70x48xf32>, %arg3: tensor<48xf32>, %arg4: tensor<48x64xf32>, %arg5: tensor<64xf32>, %arg6: tensor<64x10xf32>, %arg7: tensor<10xf32>) -> (tensor<f32> {jax.result_info = "result[0]"}, tensor<70x48xf32> {jax.result_info = "result[1]"}, tensor<48xf32> {jax.result_info = "result[2]"}, tensor<48x64xf32> {jax.result_info = "result[3]"}, tensor<64xf32> {jax.result_info = "result[4]"}, tensor<64x10xf32> {jax.result_info = "result[5]"}, tensor<10xf32> {jax.result_info = "result[6]"}) {
    %0 = stablehlo.dot_general %arg0, %arg2, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<40x70xf32>, tensor<70x48xf32>) -> tensor<40x48xf32>
    %1 = stablehlo.broadcast_in_dim %arg3, dims = [1] : (tensor<48xf32>) -> tensor<1x48xf32>
    %2 = stablehlo.broadcast_in_dim %1, dims = [0, 1] : (tensor<1x48xf32>) -> tensor<40x48xf32>
    %3 = stablehlo.add %0, %2 : tensor<40x48xf32>
    %4 = call @relu(%3) : (tensor<40x48xf32>) -> tensor<40x48xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %5 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<40x48xf32>
    %6 = stablehlo.compare GT, %3, %5, FLOAT : (tensor<40x48xf32>, tensor<40x48xf32>) -> tensor<40x48xi1>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<40x48xf32>
    %8 = stablehlo.dot_general %4, %arg4, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<40x48xf32>, tensor<48x64xf32>) -> tensor<40x64xf32>
    %9 = stablehlo.broadcast_in_dim %arg5, dims = [1] : (tensor<64xf32>) -> tensor<1x64xf32>
    %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<1x64xf32>) -> tensor<40x64xf32>
    %11 = stablehlo.add %8, %10 : tensor<40x64xf32>
    %12 = call @relu_0(%11) : (tensor<40x64xf32>) -> tensor<40x64xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %13 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<40x64xf32>
    %14 = stablehlo.compare GT, %11, %13, FLOAT : (tensor<40x64xf32>, tensor<40x64xf32>) -> tensor<40x64xi1>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %15 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<40x64xf32>
    %16 = stablehlo.dot_general %12, %arg6, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<40x64xf32>, tensor<64x10xf32>) -> tensor<40x10xf32>
    %17 = stablehlo.broadcast_in_dim %arg7, dims = [1] : (tensor<10xf32>) -> tensor<1x10xf32>
    %18 = stablehlo.broadcast_in_dim %17, dims = [0, 1] : (tensor<1x10xf32>) -> tensor<40x10xf32>
    %19 = stablehlo.add %16, %18 : tensor<40x10xf32>
    %20:3 = call @log_softmax(%19) : (tensor<40x10xf32>) -> (tensor<40x10xf32>, tensor<40x10xf32>, tensor<40x1xf32>)
    %21 = call @_one_hot(%arg1) : (tensor<40xi32>) -> tensor<40x10xf32>
    %22 = stablehlo.multiply %20#0, %21 : tensor<40x10xf32>
    %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %23 = stablehlo.reduce(%22 init: %cst_3) applies stablehlo.add across dimensions = [1] : (tensor<40x10xf32>, tensor<f32>) -> tensor<40xf32>
    %cst_4 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %24 = stablehlo.reduce(%23 init: %cst_4) applies stablehlo.add across dimensions = [0] : (tensor<40xf32>, tensor<f32>) -> tensor<f32>
    %cst_5 = stablehlo.constant dense<4.000000e+01> : tensor<f32>
    %25 = stablehlo.divide %24, %cst_5 : tensor<f32>
    %26 = stablehlo.negate %25 : tensor<f32>
    %cst_6 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %27 = stablehlo.negate %cst_6 : tensor<f32>
    %cst_7 = stablehlo.constant dense<4.000000e+01> : tensor<f32>
    %28 = stablehlo.divide %27, %cst_7 : tensor<f32>
    %29 = stablehlo.broadcast_in_dim %28, dims = [] : (tensor<f32>) -> tensor<40xf32>
    %30 = stablehlo.broadcast_in_dim %29, dims = [0] : (tensor<40xf32>) -> tensor<40x10xf32>
    %31 = stablehlo.multiply %30, %21 : tensor<40x10xf32>
    %32 = call @log_softmax_1(%20#1, %20#2, %31) : (tensor<40x10xf32>, tensor<40x1xf32>, tensor<40x10xf32>) -> tensor<40x10xf32>
    %cst_8 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %33 = stablehlo.reduce(%32 init: %cst_8) applies stablehlo.add across dimensions = [0] : (tensor<40x10xf32>, tensor<f32>) -> tensor<10xf32>
    %34 = stablehlo.reshape %33 : (tensor<10xf32>) -> tensor<1x10xf32>
    %cst_9 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %35 = stablehlo.reduce(%34 init: %cst_9) applies stablehlo.add across dimensions = [0] : (tensor<1x10xf32>, tensor<f32>) -> tensor<10xf32>
    %36 = stablehlo.dot_general %32, %12, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<40x10xf32>, tensor<40x64xf32>) -> tensor<10x64xf32>
    %37 = stablehlo.transpose %36, dims = [1, 0] : (tensor<10x64xf32>) -> tensor<64x10xf32>
    %38 = stablehlo.dot_general %32, %arg6, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<40x10xf32>, tensor<64x10xf32>) -> tensor<40x64xf32>
    %cst_10 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %39 = stablehlo.broadcast_in_dim %cst_10, dims = [] : (tensor<f32>) -> tensor<40x64xf32>
    %40 = stablehlo.select %14, %38, %39 : tensor<40x64xi1>, tensor<40x64xf32>
    %cst_11 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %41 = stablehlo.reduce(%40 init: %cst_11) applies stablehlo.add across dimensions = [0] : (tensor<40x64xf32>, tensor<f32>) -> tensor<64xf32>
    %42 = stablehlo.reshape %41 : (tensor<64xf32>) -> tensor<1x64xf32>
    %cst_12 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %43 = stablehlo.reduce(%42 init: %cst_12) applies stablehlo.add across dimensions = [0] : (tensor<1x64xf32>, tensor<f32>) -> tensor<64xf32>
    %44 = stablehlo.dot_general %40, %4, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<40x64xf32>, tensor<40x48xf32>) -> tensor<64x48xf32>
    %45 = stablehlo.transpose %44, dims = [1, 0] : (tensor<64x48xf32>) -> tensor<48x64xf32>
    %46 = stablehlo.dot_general %40, %arg4, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<40x64xf32>, tensor<48x64xf32>) -> tensor<40x48xf32>
    %cst_13 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %47 = stablehlo.broadcast_in_dim %cst_13, dims = [] : (tensor<f32>) -> tensor<40x48xf32>
    %48 = stablehlo.select %6, %46, %47 : tensor<40x48xi1>, tensor<40x48xf32>
    %cst_14 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %49 = stablehlo.reduce(%48 init: %cst_14) applies stablehlo.add across dimensions = [0] : (tensor<40x48xf32>, tensor<f32>) -> tensor<48xf32>
    %50 = stablehlo.reshape %49 : (tensor<48xf32>) -> tensor<1x48xf32>
    %cst_15 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %51 = stablehlo.reduce(%50 init: %cst_15) applies stablehlo.add across dimensions = [0] : (tensor<1x48xf32>, tensor<f32>) -> tensor<48xf32>
    %52 = stablehlo.dot_general %48, %arg0, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<40x48xf32>, tensor<40x70xf32>) -> tensor<48x70xf32>
    %53 = stablehlo.transpose %52, dims = [1, 0] : (tensor<48x70xf32>) -> tensor<70x48xf32>
    %cst_16 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %54 = stablehlo.broadcast_in_dim %cst_16, dims = [] : (tensor<f32>) -> tensor<70x48xf32>
    %55 = stablehlo.multiply %54, %53 : tensor<70x48xf32>
    %56 = stablehlo.subtract %arg2, %55 : tensor<70x48xf32>
    %cst_17 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %57 = stablehlo.broadcast_in_dim %cst_17, dims = [] : (tensor<f32>) -> tensor<48xf32>
    %58 = stablehlo.multiply %57, %51 : tensor<48xf32>
    %59 = stablehlo.subtract %arg3, %58 : tensor<48xf32>
    %cst_18 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %60 = stablehlo.broadcast_in_dim %cst_18, dims = [] : (tensor<f32>) -> tensor<48x64xf32>
    %61 = stablehlo.multiply %60, %45 : tensor<48x64xf32>
    %62 = stablehlo.subtract %arg4, %61 : tensor<48x64xf32>
    %cst_19 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %63 = stablehlo.broadcast_in_dim %cst_19, dims = [] : (tensor<f32>) -> tensor<64xf32>
    %64 = stablehlo.multiply %63, %43 : tensor<64xf32>
    %65 = stablehlo.subtract %arg5, %64 : tensor<64xf32>
    %cst_20 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %66 = stablehlo.broadcast_in_dim %cst_20, dims = [] : (tensor<f32>) -> tensor<64x10xf32>
    %67 = stablehlo.multiply %66, %37 : tensor<64x10xf32>
    %68 = stablehlo.subtract %arg6, %67 : tensor<64x10xf32>
    %cst_21 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %69 = stablehlo.broadcast_in_dim %cst_21, dims = [] : (tensor<f32>) -> tensor<10xf32>
    %70 = stablehlo.multiply %69, %35 : tensor<10xf32>
    %71 = stablehlo.subtract %arg7, %70 : tensor<10xf32>
    return %26, %56, %59, %62, %65, %68, %71 : tensor<f32>, tensor<70x48xf32>, tensor<48xf32>, tensor<48x64xf32>, tensor<64xf32>, tensor<64x10xf32>, tensor<10xf32>
  }
  func.func private @relu(%arg0: tensor<40x48xf32>) -> tensor<40x48xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<40x48xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<40x48xf32>
    return %1 : tensor<40x48xf32>
  }
  func.func private @relu_0(%arg0: tensor<40x64xf32>) -> tensor<40x64xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<40x64xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<40x64xf32>
    return %1 : tensor<40x64xf32>
  }
  func.func private @log_softmax(%arg0: tensor<40x10xf32>) -> (tensor<40x10xf32>, tensor<40x10xf32>, tensor<40x1xf32>) {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.maximum across dimensions = [1] : (tensor<40x10xf32>, tensor<f32>) -> tensor<40xf32>
    %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<40xf32>
    %2 = stablehlo.maximum %1, %0 : tensor<40xf32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<40xf32>) -> tensor<40x1xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<40x1xf32>) -> tensor<40x10xf32>
    %5 = stablehlo.subtract %arg0, %4 : tensor<40x10xf32>
    %6 = stablehlo.exponential %5 : tensor<40x10xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = stablehlo.reduce(%6 init: %cst_1) applies stablehlo.add across dimensions = [1] : (tensor<40x10xf32>, tensor<f32>) -> tensor<40xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0] : (tensor<40xf32>) -> tensor<40x1xf32>
    %9 = stablehlo.log %8 : tensor<40x1xf32>
    %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<40x1xf32>) -> tensor<40x10xf32>
    %11 = stablehlo.subtract %5, %10 : tensor<40x10xf32>
    return %11, %6, %8 : tensor<40x10xf32>, tensor<40x10xf32>, tensor<40x1xf32>
  }
  func.func private @_one_hot(%arg0: tensor<40xi32>) -> tensor<40x10xf32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0] : (tensor<40xi32>) -> tensor<40x1xi32>
    %1 = stablehlo.iota dim = 1 : tensor<1x10xi32>
    %2 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<40x1xi32>) -> tensor<40x10xi32>
    %3 = stablehlo.broadcast_in_dim %1, dims = [0, 1] : (tensor<1x10xi32>) -> tensor<40x10xi32>
    %4 = stablehlo.compare EQ, %2, %3, SIGNED : (tensor<40x10xi32>, tensor<40x10xi32>) -> tensor<40x10xi1>
    %5 = stablehlo.convert %4 : (tensor<40x10xi1>) -> tensor<40x10xf32>
    return %5 : tensor<40x10xf32>
  }
  func.func private @log_softmax_1(%arg0: tensor<40x10xf32>, %arg1: tensor<40x1xf32>, %arg2: tensor<40x10xf32>) -> tensor<40x10xf32> {
    %0 = stablehlo.negate %arg2 : tensor<40x10xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<40x10xf32>, tensor<f32>) -> tensor<40xf32>
    %2 = stablehlo.reshape %1 : (tensor<40xf32>) -> tensor<40x1xf32>
    %3 = stablehlo.divide %2, %arg1 : tensor<40x1xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %4 = stablehlo.reduce(%3 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<40x1xf32>, tensor<f32>) -> tensor<40xf32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0] : (tensor<40xf32>) -> tensor<40x10xf32>
    %6 = stablehlo.multiply %5, %arg0 : tensor<40x10xf32>
    %7 = stablehlo.add %arg2, %6 : tensor<40x10xf32>
    return %7 : tensor<40x10xf32>
  }
}
