// inputs: [["bf16",[2,24,32],1],["bf16",[32],0.1],["bf16",[32,96],0.1768],["bf16",[32,32],0.1768],["bf16",[32],0.1],["bf16",[32,128],0.1768],["bf16",[128,32],0.0884]]
// tolerance: 0.1
// results: [[[],1.66,[2.4862974]],[[32],0.0347,[0.092651367,0.011672974,0.054016113,0.019317627,0.048706055,0.012336731,0.037536621,0.024414062,0.027740479,0.016601562,0.033935547,0.023208618,0.03894043,0.022216797,0.051879883,0.047119141,0.034179688,0.0809021,-0.012130737,0.015487671,0.026596069,0.04119873,0.057495117,0.0065002441,0.055236816,-0.0032444,0.014190674,0.018066406,0.072753906,0.0090179443,0.017456055,-0.0094223022]],[[32,96],0.00936,[0.074311256,-0.055589557,-0.0156703,-0.03238976,-0.026517153,-0.089137971,0.080058202,0.036084414,-0.080201149,-0.031968117,0.053639174,0.061573863,-0.086234808,0.030631065,-0.052757502,-0.010405838,0.06131947,0.011227965,0.041008353,0.026344538,0.014668107,-0.047443748,0.066825747,-0.088096142,-0.065658569,-0.050512791,-0.071152508,0.0031807423,0.025109529,0.058812618,0.099962711,-0.042005181,0.0952456,0.090469122,0.052711725,-0.028911829,-0.021024257,-0.0040359795,0.026568413,-0.056475043,-0.087486625,-0.0082401037,-0.032948494,0.029058695,0.060276628,-0.0065224245,-0.025829077,0.081360579,-0.085458755,0.036291003,-0.099433422,-0.025850058,-0.042674661,0.11946201,0.024379671,-0.010199875,-0.0080088377,0.00094747543,0.056497216,-0.054269791,0.028944969]],[[32,32],0.00951,[-0.0067981333,-0.035099506,-0.019474268,-0.06890738,0.056131124,-0.022908211,0.039862633,0.0051931143,0.019916534,-0.065639853,0.040675879,0.040107489,0.00050592422,-0.023493052,0.041470528,0.021550179,-0.02022934,-0.080757141,-0.0055480003,0.023113012,0.0054149628,-0.088836908,0.030527502,-0.013705134,0.013324738,-0.057153702,0.010062099,0.061262369,0.01509285,-0.056209385,0.040115356,0.0014352798,-0.0038852692,-0.0268507,-0.0033404529,0.015651703,0.039967537,0.034984589,0.026535749,0.026804447,0.00090062618,-0.0059566498,-0.016270638,0.04190731,-0.0052928925,0.01064682,-0.025650024,0.040128708,-0.021965981,0.0041230917,0.053387642,-0.044063568,0.04954052,0.022758007,0.03151989,0.0062317848,0.041995764,-0.063304603,0.022302628,-0.055035353,0.052245945]],[[32],0.0328,[0.02746582,0.030212402,0.025177002,0.016937256,0.050170898,0.034408569,0.01574707,0.011138916,0.037353516,0.018798828,0.0234375,0.036804199,0.13562012,0.051269531,0.027313232,-0.0031433105,0.029693604,0.076873779,0.034179688,0.01411438,0.033752441,0.018814087,0.056396484,0.036865234,0.013885498,0.0087585449,0.0076446533,0.0059509277,0.045898438,0.0087432861,-0.0011138916,0.017776489]],[[32,128],0.00637,[-0.055547059,0.049065709,-0.030604094,0.084784865,0.028021827,-0.0066885948,0.059372678,0.06683898,0.0073896646,0.012066126,-0.033539176,-0.0080902576,0.084751546,-0.042760253,-0.05981037,0.074335575,-0.017018959,-0.011188984,0.026376724,-0.014156908,0.11268854,-0.095542073,-0.063842297,-0.097749114,0.050379753,-0.0020505488,0.0036314726,-0.0012335777,0.029997408,-0.073548675,0.066295244,-0.019787312,0.0067304373,0.060216844,0.00061643124,-0.014633894,0.063092411,-0.062624931,-0.038573921,0.065543175,-0.031980336,0.0091468692,0.0034588277,0.018773139,-0.010581017,-0.1189878,0.015032768,0.00232777,0.05597204,-0.076800346,0.005830545,-0.052247763,0.092980921,-0.024849892,0.0016331673,-0.017876863,-0.076800004,0.031708241,-0.1045146,0.026347041,0.045474321]],[[128,32],0.0117,[-0.073138833,-0.062943727,-0.044173881,-0.14550877,0.22494745,0.19141662,-0.016232252,0.14766347,0.057891071,-0.01368922,0.15868378,0.1020453,-0.051710606,0.065593004,0.03971076,0.14943528,0.11903322,0.11784887,0.05651474,-0.0016313791,-0.030314922,-0.0082771778,0.065465927,-0.017561913,0.11023152,-0.0051369667,0.018021584,0.16493618,-0.01499486,0.05830121,-0.079516888,0.056827083,0.15506268,-0.009037137,0.051055074,0.05187273,0.12373066,0.10650587,-0.10183215,-0.059858667,0.016833588,-0.092854381,0.051566831,0.038210273,0.04125315,-0.13229668,0.0974617,0.074741483,0.017000198,-0.020949721,0.13659281,0.034804997,-0.065793514,0.10723305,0.0012949705,0.18277431,0.055647373,-0.17723155,0.13898659,0.10707116,0.023316622]]]
// Made by export.py with JAX 0.10.2.
module @jit_step attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<2x24x32xbf16>, %arg1: tensor<32xbf16>, %arg2: tensor<32x96xbf16>, %arg3: tensor<32x32xbf16>, %arg4: tensor<32xbf16>, %arg5: tensor<32x128xbf16>, %arg6: tensor<128x32xbf16>) -> (tensor<f32> {jax.result_info = "result[0]"}, tensor<32xbf16> {jax.result_info = "result[1]"}, tensor<32x96xbf16> {jax.result_info = "result[2]"}, tensor<32x32xbf16> {jax.result_info = "result[3]"}, tensor<32xbf16> {jax.result_info = "result[4]"}, tensor<32x128xbf16> {jax.result_info = "result[5]"}, tensor<128x32xbf16> {jax.result_info = "result[6]"}) {
    %0 = stablehlo.convert %arg0 : (tensor<2x24x32xbf16>) -> tensor<2x24x32xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<2x24x32xf32>, tensor<f32>) -> tensor<2x24xf32>
    %2 = stablehlo.broadcast_in_dim %1, dims = [0, 1] : (tensor<2x24xf32>) -> tensor<2x24x1xf32>
    %cst_0 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
    %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %4 = stablehlo.divide %2, %3 : tensor<2x24x1xf32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0, 1, 2] : (tensor<2x24x1xf32>) -> tensor<2x24x32xf32>
    %6 = stablehlo.subtract %0, %5 : tensor<2x24x32xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %7 = call @_var(%0, %c) : (tensor<2x24x32xf32>, tensor<i32>) -> tensor<2x24x1xf32>
    %cst_1 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %8 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %9 = stablehlo.add %7, %8 : tensor<2x24x1xf32>
    %10 = stablehlo.rsqrt %9 : tensor<2x24x1xf32>
    %11 = stablehlo.broadcast_in_dim %10, dims = [0, 1, 2] : (tensor<2x24x1xf32>) -> tensor<2x24x32xf32>
    %12 = stablehlo.multiply %6, %11 : tensor<2x24x32xf32>
    %13 = stablehlo.convert %12 : (tensor<2x24x32xf32>) -> tensor<2x24x32xbf16>
    %cst_2 = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
    %14 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<bf16>) -> tensor<32xbf16>
    %15 = stablehlo.add %14, %arg1 : tensor<32xbf16>
    %16 = stablehlo.broadcast_in_dim %15, dims = [2] : (tensor<32xbf16>) -> tensor<1x1x32xbf16>
    %17 = stablehlo.broadcast_in_dim %16, dims = [0, 1, 2] : (tensor<1x1x32xbf16>) -> tensor<2x24x32xbf16>
    %18 = stablehlo.multiply %13, %17 : tensor<2x24x32xbf16>
    %19 = stablehlo.dot_general %18, %arg2, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x24x32xbf16>, tensor<32x96xbf16>) -> tensor<2x24x96xbf16>
    %20 = stablehlo.reshape %19 : (tensor<2x24x96xbf16>) -> tensor<2x24x6x16xbf16>
    %21 = stablehlo.slice %20 [0:2, 0:24, 0:2, 0:16] : (tensor<2x24x6x16xbf16>) -> tensor<2x24x2x16xbf16>
    %22 = stablehlo.slice %20 [0:2, 0:24, 2:4, 0:16] : (tensor<2x24x6x16xbf16>) -> tensor<2x24x2x16xbf16>
    %23 = stablehlo.slice %20 [0:2, 0:24, 4:6, 0:16] : (tensor<2x24x6x16xbf16>) -> tensor<2x24x2x16xbf16>
    %24 = stablehlo.dot_general %21, %22, batching_dims = [0, 2] x [0, 2], contracting_dims = [3] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x24x2x16xbf16>, tensor<2x24x2x16xbf16>) -> tensor<2x2x24x24xbf16>
    %25 = stablehlo.convert %24 : (tensor<2x2x24x24xbf16>) -> tensor<2x2x24x24xf32>
    %cst_3 = stablehlo.constant dense<2.500000e-01> : tensor<f32>
    %26 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<2x2x24x24xf32>
    %27 = stablehlo.multiply %25, %26 : tensor<2x2x24x24xf32>
    %28 = stablehlo.iota dim = 0 : tensor<24x24xi32>
    %c_4 = stablehlo.constant dense<0> : tensor<i32>
    %29 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<i32>) -> tensor<24x24xi32>
    %30 = stablehlo.add %28, %29 : tensor<24x24xi32>
    %31 = stablehlo.iota dim = 1 : tensor<24x24xi32>
    %32 = stablehlo.compare GE, %30, %31, SIGNED : (tensor<24x24xi32>, tensor<24x24xi32>) -> tensor<24x24xi1>
    %cst_5 = stablehlo.constant dense<-1.000000e+30> : tensor<f32>
    %33 = call @_where_0(%32, %27, %cst_5) : (tensor<24x24xi1>, tensor<2x2x24x24xf32>, tensor<f32>) -> tensor<2x2x24x24xf32>
    %cst_6 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %34 = stablehlo.reduce(%33 init: %cst_6) applies stablehlo.maximum across dimensions = [3] : (tensor<2x2x24x24xf32>, tensor<f32>) -> tensor<2x2x24xf32>
    %cst_7 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %35 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<2x2x24xf32>
    %36 = stablehlo.maximum %35, %34 : tensor<2x2x24xf32>
    %37 = stablehlo.broadcast_in_dim %36, dims = [0, 1, 2] : (tensor<2x2x24xf32>) -> tensor<2x2x24x1xf32>
    %38 = stablehlo.broadcast_in_dim %37, dims = [0, 1, 2, 3] : (tensor<2x2x24x1xf32>) -> tensor<2x2x24x24xf32>
    %39 = stablehlo.subtract %33, %38 : tensor<2x2x24x24xf32>
    %40 = stablehlo.exponential %39 : tensor<2x2x24x24xf32>
    %cst_8 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %41 = stablehlo.reduce(%40 init: %cst_8) applies stablehlo.add across dimensions = [3] : (tensor<2x2x24x24xf32>, tensor<f32>) -> tensor<2x2x24xf32>
    %42 = stablehlo.broadcast_in_dim %41, dims = [0, 1, 2] : (tensor<2x2x24xf32>) -> tensor<2x2x24x1xf32>
    %43 = stablehlo.broadcast_in_dim %42, dims = [0, 1, 2, 3] : (tensor<2x2x24x1xf32>) -> tensor<2x2x24x24xf32>
    %44 = stablehlo.divide %40, %43 : tensor<2x2x24x24xf32>
    %45 = stablehlo.convert %44 : (tensor<2x2x24x24xf32>) -> tensor<2x2x24x24xbf16>
    %46 = stablehlo.dot_general %23, %45, batching_dims = [0, 2] x [0, 1], contracting_dims = [1] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x24x2x16xbf16>, tensor<2x2x24x24xbf16>) -> tensor<2x2x16x24xbf16>
    %47 = stablehlo.transpose %46, dims = [0, 3, 1, 2] : (tensor<2x2x16x24xbf16>) -> tensor<2x24x2x16xbf16>
    %48 = stablehlo.reshape %47 : (tensor<2x24x2x16xbf16>) -> tensor<2x24x32xbf16>
    %49 = stablehlo.dot_general %48, %arg3, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x24x32xbf16>, tensor<32x32xbf16>) -> tensor<2x24x32xbf16>
    %50 = stablehlo.add %arg0, %49 : tensor<2x24x32xbf16>
    %51 = stablehlo.convert %50 : (tensor<2x24x32xbf16>) -> tensor<2x24x32xf32>
    %cst_9 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %52 = stablehlo.reduce(%51 init: %cst_9) applies stablehlo.add across dimensions = [2] : (tensor<2x24x32xf32>, tensor<f32>) -> tensor<2x24xf32>
    %53 = stablehlo.broadcast_in_dim %52, dims = [0, 1] : (tensor<2x24xf32>) -> tensor<2x24x1xf32>
    %cst_10 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
    %54 = stablehlo.broadcast_in_dim %cst_10, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %55 = stablehlo.divide %53, %54 : tensor<2x24x1xf32>
    %56 = stablehlo.broadcast_in_dim %55, dims = [0, 1, 2] : (tensor<2x24x1xf32>) -> tensor<2x24x32xf32>
    %57 = stablehlo.subtract %51, %56 : tensor<2x24x32xf32>
    %c_11 = stablehlo.constant dense<0> : tensor<i32>
    %58 = call @_var_1(%51, %c_11) : (tensor<2x24x32xf32>, tensor<i32>) -> tensor<2x24x1xf32>
    %cst_12 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %59 = stablehlo.broadcast_in_dim %cst_12, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %60 = stablehlo.add %58, %59 : tensor<2x24x1xf32>
    %61 = stablehlo.rsqrt %60 : tensor<2x24x1xf32>
    %62 = stablehlo.broadcast_in_dim %61, dims = [0, 1, 2] : (tensor<2x24x1xf32>) -> tensor<2x24x32xf32>
    %63 = stablehlo.multiply %57, %62 : tensor<2x24x32xf32>
    %64 = stablehlo.convert %63 : (tensor<2x24x32xf32>) -> tensor<2x24x32xbf16>
    %cst_13 = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
    %65 = stablehlo.broadcast_in_dim %cst_13, dims = [] : (tensor<bf16>) -> tensor<32xbf16>
    %66 = stablehlo.add %65, %arg4 : tensor<32xbf16>
    %67 = stablehlo.broadcast_in_dim %66, dims = [2] : (tensor<32xbf16>) -> tensor<1x1x32xbf16>
    %68 = stablehlo.broadcast_in_dim %67, dims = [0, 1, 2] : (tensor<1x1x32xbf16>) -> tensor<2x24x32xbf16>
    %69 = stablehlo.multiply %64, %68 : tensor<2x24x32xbf16>
    %70 = stablehlo.dot_general %69, %arg5, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x24x32xbf16>, tensor<32x128xbf16>) -> tensor<2x24x128xbf16>
    %71 = stablehlo.multiply %70, %70 : tensor<2x24x128xbf16>
    %72 = stablehlo.multiply %71, %70 : tensor<2x24x128xbf16>
    %cst_14 = stablehlo.constant dense<4.467770e-02> : tensor<bf16>
    %73 = stablehlo.broadcast_in_dim %cst_14, dims = [] : (tensor<bf16>) -> tensor<2x24x128xbf16>
    %74 = stablehlo.multiply %73, %72 : tensor<2x24x128xbf16>
    %75 = stablehlo.add %70, %74 : tensor<2x24x128xbf16>
    %cst_15 = stablehlo.constant dense<7.968750e-01> : tensor<bf16>
    %76 = stablehlo.broadcast_in_dim %cst_15, dims = [] : (tensor<bf16>) -> tensor<2x24x128xbf16>
    %77 = stablehlo.multiply %76, %75 : tensor<2x24x128xbf16>
    %78 = stablehlo.tanh %77 : tensor<2x24x128xbf16>
    %cst_16 = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
    %79 = stablehlo.broadcast_in_dim %cst_16, dims = [] : (tensor<bf16>) -> tensor<2x24x128xbf16>
    %80 = stablehlo.add %79, %78 : tensor<2x24x128xbf16>
    %cst_17 = stablehlo.constant dense<5.000000e-01> : tensor<bf16>
    %81 = stablehlo.broadcast_in_dim %cst_17, dims = [] : (tensor<bf16>) -> tensor<2x24x128xbf16>
    %82 = stablehlo.multiply %81, %80 : tensor<2x24x128xbf16>
    %83 = stablehlo.multiply %70, %82 : tensor<2x24x128xbf16>
    %84 = stablehlo.dot_general %83, %arg6, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x24x128xbf16>, tensor<128x32xbf16>) -> tensor<2x24x32xbf16>
    %85 = stablehlo.add %50, %84 : tensor<2x24x32xbf16>
    %86 = stablehlo.convert %85 : (tensor<2x24x32xbf16>) -> tensor<2x24x32xf32>
    %87 = chlo.square %86 : tensor<2x24x32xf32> -> tensor<2x24x32xf32>
    %cst_18 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %88 = stablehlo.broadcast_in_dim %cst_18, dims = [] : (tensor<f32>) -> tensor<2x24x32xf32>
    %89 = stablehlo.multiply %88, %86 : tensor<2x24x32xf32>
    %cst_19 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %90 = stablehlo.reduce(%87 init: %cst_19) applies stablehlo.add across dimensions = [0, 1, 2] : (tensor<2x24x32xf32>, tensor<f32>) -> tensor<f32>
    %cst_20 = stablehlo.constant dense<1.536000e+03> : tensor<f32>
    %91 = stablehlo.divide %90, %cst_20 : tensor<f32>
    %cst_21 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %cst_22 = stablehlo.constant dense<1.536000e+03> : tensor<f32>
    %92 = stablehlo.divide %cst_21, %cst_22 : tensor<f32>
    %93 = stablehlo.broadcast_in_dim %92, dims = [] : (tensor<f32>) -> tensor<2x24x32xf32>
    %94 = stablehlo.multiply %93, %89 : tensor<2x24x32xf32>
    %95 = stablehlo.convert %94 : (tensor<2x24x32xf32>) -> tensor<2x24x32xbf16>
    %96:8 = stablehlo.optimization_barrier %arg1, %arg2, %arg3, %arg4, %arg5, %arg6, %arg0, %95 : tensor<32xbf16>, tensor<32x96xbf16>, tensor<32x32xbf16>, tensor<32xbf16>, tensor<32x128xbf16>, tensor<128x32xbf16>, tensor<2x24x32xbf16>, tensor<2x24x32xbf16>
    %97 = stablehlo.convert %96#6 : (tensor<2x24x32xbf16>) -> tensor<2x24x32xf32>
    %cst_23 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %98 = stablehlo.reduce(%97 init: %cst_23) applies stablehlo.add across dimensions = [2] : (tensor<2x24x32xf32>, tensor<f32>) -> tensor<2x24xf32>
    %99 = stablehlo.broadcast_in_dim %98, dims = [0, 1] : (tensor<2x24xf32>) -> tensor<2x24x1xf32>
    %cst_24 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
    %100 = stablehlo.broadcast_in_dim %cst_24, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %101 = stablehlo.divide %99, %100 : tensor<2x24x1xf32>
    %102 = stablehlo.broadcast_in_dim %101, dims = [0, 1, 2] : (tensor<2x24x1xf32>) -> tensor<2x24x32xf32>
    %103 = stablehlo.subtract %97, %102 : tensor<2x24x32xf32>
    %c_25 = stablehlo.constant dense<0> : tensor<i32>
    %104 = call @_var_3(%97, %c_25) : (tensor<2x24x32xf32>, tensor<i32>) -> tensor<2x24x1xf32>
    %cst_26 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %105 = stablehlo.broadcast_in_dim %cst_26, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %106 = stablehlo.add %104, %105 : tensor<2x24x1xf32>
    %107 = stablehlo.rsqrt %106 : tensor<2x24x1xf32>
    %108 = stablehlo.broadcast_in_dim %107, dims = [0, 1, 2] : (tensor<2x24x1xf32>) -> tensor<2x24x32xf32>
    %109 = stablehlo.multiply %103, %108 : tensor<2x24x32xf32>
    %110 = stablehlo.convert %109 : (tensor<2x24x32xf32>) -> tensor<2x24x32xbf16>
    %cst_27 = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
    %111 = stablehlo.broadcast_in_dim %cst_27, dims = [] : (tensor<bf16>) -> tensor<32xbf16>
    %112 = stablehlo.add %111, %96#0 : tensor<32xbf16>
    %113 = stablehlo.broadcast_in_dim %112, dims = [2] : (tensor<32xbf16>) -> tensor<1x1x32xbf16>
    %114 = stablehlo.broadcast_in_dim %113, dims = [0, 1, 2] : (tensor<1x1x32xbf16>) -> tensor<2x24x32xbf16>
    %115 = stablehlo.multiply %110, %114 : tensor<2x24x32xbf16>
    %116 = stablehlo.dot_general %115, %96#1, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x24x32xbf16>, tensor<32x96xbf16>) -> tensor<2x24x96xbf16>
    %117 = stablehlo.reshape %116 : (tensor<2x24x96xbf16>) -> tensor<2x24x6x16xbf16>
    %118 = stablehlo.slice %117 [0:2, 0:24, 0:2, 0:16] : (tensor<2x24x6x16xbf16>) -> tensor<2x24x2x16xbf16>
    %119 = stablehlo.slice %117 [0:2, 0:24, 2:4, 0:16] : (tensor<2x24x6x16xbf16>) -> tensor<2x24x2x16xbf16>
    %120 = stablehlo.slice %117 [0:2, 0:24, 4:6, 0:16] : (tensor<2x24x6x16xbf16>) -> tensor<2x24x2x16xbf16>
    %121 = stablehlo.dot_general %118, %119, batching_dims = [0, 2] x [0, 2], contracting_dims = [3] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x24x2x16xbf16>, tensor<2x24x2x16xbf16>) -> tensor<2x2x24x24xbf16>
    %122 = stablehlo.convert %121 : (tensor<2x2x24x24xbf16>) -> tensor<2x2x24x24xf32>
    %cst_28 = stablehlo.constant dense<2.500000e-01> : tensor<f32>
    %123 = stablehlo.broadcast_in_dim %cst_28, dims = [] : (tensor<f32>) -> tensor<2x2x24x24xf32>
    %124 = stablehlo.multiply %122, %123 : tensor<2x2x24x24xf32>
    %125 = stablehlo.iota dim = 0 : tensor<24x24xi32>
    %c_29 = stablehlo.constant dense<0> : tensor<i32>
    %126 = stablehlo.broadcast_in_dim %c_29, dims = [] : (tensor<i32>) -> tensor<24x24xi32>
    %127 = stablehlo.add %125, %126 : tensor<24x24xi32>
    %128 = stablehlo.iota dim = 1 : tensor<24x24xi32>
    %129 = stablehlo.compare GE, %127, %128, SIGNED : (tensor<24x24xi32>, tensor<24x24xi32>) -> tensor<24x24xi1>
    %cst_30 = stablehlo.constant dense<-1.000000e+30> : tensor<f32>
    %130:3 = call @_where_5(%129, %124, %cst_30) : (tensor<24x24xi1>, tensor<2x2x24x24xf32>, tensor<f32>) -> (tensor<2x2x24x24xf32>, tensor<2x2x24x24xi1>, tensor<2x2x24x24xf32>)
    %cst_31 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %131 = stablehlo.reduce(%130#0 init: %cst_31) applies stablehlo.maximum across dimensions = [3] : (tensor<2x2x24x24xf32>, tensor<f32>) -> tensor<2x2x24xf32>
    %cst_32 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %132 = stablehlo.broadcast_in_dim %cst_32, dims = [] : (tensor<f32>) -> tensor<2x2x24xf32>
    %133 = stablehlo.maximum %132, %131 : tensor<2x2x24xf32>
    %134 = stablehlo.broadcast_in_dim %133, dims = [0, 1, 2] : (tensor<2x2x24xf32>) -> tensor<2x2x24x1xf32>
    %135 = stablehlo.broadcast_in_dim %134, dims = [0, 1, 2, 3] : (tensor<2x2x24x1xf32>) -> tensor<2x2x24x24xf32>
    %136 = stablehlo.subtract %130#0, %135 : tensor<2x2x24x24xf32>
    %137 = stablehlo.exponential %136 : tensor<2x2x24x24xf32>
    %cst_33 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %138 = stablehlo.reduce(%137 init: %cst_33) applies stablehlo.add across dimensions = [3] : (tensor<2x2x24x24xf32>, tensor<f32>) -> tensor<2x2x24xf32>
    %139 = stablehlo.broadcast_in_dim %138, dims = [0, 1, 2] : (tensor<2x2x24xf32>) -> tensor<2x2x24x1xf32>
    %140 = stablehlo.broadcast_in_dim %139, dims = [0, 1, 2, 3] : (tensor<2x2x24x1xf32>) -> tensor<2x2x24x24xf32>
    %141 = stablehlo.divide %137, %140 : tensor<2x2x24x24xf32>
    %142 = stablehlo.multiply %139, %139 : tensor<2x2x24x1xf32>
    %cst_34 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %143 = stablehlo.broadcast_in_dim %cst_34, dims = [] : (tensor<f32>) -> tensor<2x2x24x1xf32>
    %144 = stablehlo.divide %143, %142 : tensor<2x2x24x1xf32>
    %145 = stablehlo.convert %141 : (tensor<2x2x24x24xf32>) -> tensor<2x2x24x24xbf16>
    %146 = stablehlo.dot_general %120, %145, batching_dims = [0, 2] x [0, 1], contracting_dims = [1] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x24x2x16xbf16>, tensor<2x2x24x24xbf16>) -> tensor<2x2x16x24xbf16>
    %147 = stablehlo.transpose %146, dims = [0, 3, 1, 2] : (tensor<2x2x16x24xbf16>) -> tensor<2x24x2x16xbf16>
    %148 = stablehlo.reshape %147 : (tensor<2x24x2x16xbf16>) -> tensor<2x24x32xbf16>
    %149 = stablehlo.dot_general %148, %96#2, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x24x32xbf16>, tensor<32x32xbf16>) -> tensor<2x24x32xbf16>
    %150 = stablehlo.add %96#6, %149 : tensor<2x24x32xbf16>
    %151 = stablehlo.convert %150 : (tensor<2x24x32xbf16>) -> tensor<2x24x32xf32>
    %cst_35 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %152 = stablehlo.reduce(%151 init: %cst_35) applies stablehlo.add across dimensions = [2] : (tensor<2x24x32xf32>, tensor<f32>) -> tensor<2x24xf32>
    %153 = stablehlo.broadcast_in_dim %152, dims = [0, 1] : (tensor<2x24xf32>) -> tensor<2x24x1xf32>
    %cst_36 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
    %154 = stablehlo.broadcast_in_dim %cst_36, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %155 = stablehlo.divide %153, %154 : tensor<2x24x1xf32>
    %156 = stablehlo.broadcast_in_dim %155, dims = [0, 1, 2] : (tensor<2x24x1xf32>) -> tensor<2x24x32xf32>
    %157 = stablehlo.subtract %151, %156 : tensor<2x24x32xf32>
    %c_37 = stablehlo.constant dense<0> : tensor<i32>
    %158:5 = call @_var_6(%151, %c_37) : (tensor<2x24x32xf32>, tensor<i32>) -> (tensor<2x24x1xf32>, tensor<2x24x32xf32>, tensor<f32>, tensor<i1>, tensor<2x24x1xf32>)
    %cst_38 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %159 = stablehlo.broadcast_in_dim %cst_38, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %160 = stablehlo.add %158#0, %159 : tensor<2x24x1xf32>
    %161 = stablehlo.rsqrt %160 : tensor<2x24x1xf32>
    %162 = stablehlo.divide %161, %160 : tensor<2x24x1xf32>
    %cst_39 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %163 = stablehlo.broadcast_in_dim %cst_39, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %164 = stablehlo.multiply %163, %162 : tensor<2x24x1xf32>
    %165 = stablehlo.broadcast_in_dim %161, dims = [0, 1, 2] : (tensor<2x24x1xf32>) -> tensor<2x24x32xf32>
    %166 = stablehlo.multiply %157, %165 : tensor<2x24x32xf32>
    %167 = stablehlo.convert %166 : (tensor<2x24x32xf32>) -> tensor<2x24x32xbf16>
    %cst_40 = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
    %168 = stablehlo.broadcast_in_dim %cst_40, dims = [] : (tensor<bf16>) -> tensor<32xbf16>
    %169 = stablehlo.add %168, %96#3 : tensor<32xbf16>
    %170 = stablehlo.broadcast_in_dim %169, dims = [2] : (tensor<32xbf16>) -> tensor<1x1x32xbf16>
    %171 = stablehlo.broadcast_in_dim %170, dims = [0, 1, 2] : (tensor<1x1x32xbf16>) -> tensor<2x24x32xbf16>
    %172 = stablehlo.multiply %167, %171 : tensor<2x24x32xbf16>
    %173 = stablehlo.dot_general %172, %96#4, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x24x32xbf16>, tensor<32x128xbf16>) -> tensor<2x24x128xbf16>
    %174 = stablehlo.multiply %173, %173 : tensor<2x24x128xbf16>
    %175 = stablehlo.multiply %174, %173 : tensor<2x24x128xbf16>
    %176 = stablehlo.multiply %173, %173 : tensor<2x24x128xbf16>
    %cst_41 = stablehlo.constant dense<3.000000e+00> : tensor<bf16>
    %177 = stablehlo.broadcast_in_dim %cst_41, dims = [] : (tensor<bf16>) -> tensor<2x24x128xbf16>
    %178 = stablehlo.multiply %177, %176 : tensor<2x24x128xbf16>
    %cst_42 = stablehlo.constant dense<4.467770e-02> : tensor<bf16>
    %179 = stablehlo.broadcast_in_dim %cst_42, dims = [] : (tensor<bf16>) -> tensor<2x24x128xbf16>
    %180 = stablehlo.multiply %179, %175 : tensor<2x24x128xbf16>
    %181 = stablehlo.add %173, %180 : tensor<2x24x128xbf16>
    %cst_43 = stablehlo.constant dense<7.968750e-01> : tensor<bf16>
    %182 = stablehlo.broadcast_in_dim %cst_43, dims = [] : (tensor<bf16>) -> tensor<2x24x128xbf16>
    %183 = stablehlo.multiply %182, %181 : tensor<2x24x128xbf16>
    %184 = stablehlo.tanh %183 : tensor<2x24x128xbf16>
    %cst_44 = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
    %185 = stablehlo.broadcast_in_dim %cst_44, dims = [] : (tensor<bf16>) -> tensor<2x24x128xbf16>
    %186 = stablehlo.subtract %185, %184 : tensor<2x24x128xbf16>
    %cst_45 = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
    %187 = stablehlo.broadcast_in_dim %cst_45, dims = [] : (tensor<bf16>) -> tensor<2x24x128xbf16>
    %188 = stablehlo.add %187, %184 : tensor<2x24x128xbf16>
    %cst_46 = stablehlo.constant dense<5.000000e-01> : tensor<bf16>
    %189 = stablehlo.broadcast_in_dim %cst_46, dims = [] : (tensor<bf16>) -> tensor<2x24x128xbf16>
    %190 = stablehlo.multiply %189, %188 : tensor<2x24x128xbf16>
    %191 = stablehlo.multiply %173, %190 : tensor<2x24x128xbf16>
    %192 = stablehlo.dot_general %96#7, %191, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<2x24x32xbf16>, tensor<2x24x128xbf16>) -> tensor<32x128xbf16>
    %193 = stablehlo.transpose %192, dims = [1, 0] : (tensor<32x128xbf16>) -> tensor<128x32xbf16>
    %194 = stablehlo.dot_general %96#7, %96#5, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<2x24x32xbf16>, tensor<128x32xbf16>) -> tensor<2x24x128xbf16>
    %195 = stablehlo.multiply %173, %194 : tensor<2x24x128xbf16>
    %196 = stablehlo.multiply %194, %190 : tensor<2x24x128xbf16>
    %cst_47 = stablehlo.constant dense<5.000000e-01> : tensor<bf16>
    %197 = stablehlo.broadcast_in_dim %cst_47, dims = [] : (tensor<bf16>) -> tensor<2x24x128xbf16>
    %198 = stablehlo.multiply %197, %195 : tensor<2x24x128xbf16>
    %199 = stablehlo.multiply %198, %186 : tensor<2x24x128xbf16>
    %200 = stablehlo.multiply %199, %184 : tensor<2x24x128xbf16>
    %201 = stablehlo.add %199, %200 : tensor<2x24x128xbf16>
    %cst_48 = stablehlo.constant dense<7.968750e-01> : tensor<bf16>
    %202 = stablehlo.broadcast_in_dim %cst_48, dims = [] : (tensor<bf16>) -> tensor<2x24x128xbf16>
    %203 = stablehlo.multiply %202, %201 : tensor<2x24x128xbf16>
    %204 = stablehlo.add %196, %203 : tensor<2x24x128xbf16>
    %cst_49 = stablehlo.constant dense<4.467770e-02> : tensor<bf16>
    %205 = stablehlo.broadcast_in_dim %cst_49, dims = [] : (tensor<bf16>) -> tensor<2x24x128xbf16>
    %206 = stablehlo.multiply %205, %203 : tensor<2x24x128xbf16>
    %207 = stablehlo.multiply %206, %178 : tensor<2x24x128xbf16>
    %208 = stablehlo.add %204, %207 : tensor<2x24x128xbf16>
    %209 = stablehlo.dot_general %208, %172, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<2x24x128xbf16>, tensor<2x24x32xbf16>) -> tensor<128x32xbf16>
    %210 = stablehlo.transpose %209, dims = [1, 0] : (tensor<128x32xbf16>) -> tensor<32x128xbf16>
    %211 = stablehlo.dot_general %208, %96#4, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<2x24x128xbf16>, tensor<32x128xbf16>) -> tensor<2x24x32xbf16>
    %212 = stablehlo.multiply %167, %211 : tensor<2x24x32xbf16>
    %cst_50 = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
    %213 = stablehlo.reduce(%212 init: %cst_50) applies stablehlo.add across dimensions = [0, 1] : (tensor<2x24x32xbf16>, tensor<bf16>) -> tensor<32xbf16>
    %214 = stablehlo.reshape %213 : (tensor<32xbf16>) -> tensor<1x1x32xbf16>
    %215 = stablehlo.broadcast_in_dim %170, dims = [0, 1, 2] : (tensor<1x1x32xbf16>) -> tensor<2x24x32xbf16>
    %216 = stablehlo.multiply %211, %215 : tensor<2x24x32xbf16>
    %cst_51 = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
    %217 = stablehlo.reduce(%214 init: %cst_51) applies stablehlo.add across dimensions = [0, 1] : (tensor<1x1x32xbf16>, tensor<bf16>) -> tensor<32xbf16>
    %218 = stablehlo.convert %216 : (tensor<2x24x32xbf16>) -> tensor<2x24x32xf32>
    %219 = stablehlo.multiply %157, %218 : tensor<2x24x32xf32>
    %cst_52 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %220 = stablehlo.reduce(%219 init: %cst_52) applies stablehlo.add across dimensions = [2] : (tensor<2x24x32xf32>, tensor<f32>) -> tensor<2x24xf32>
    %221 = stablehlo.reshape %220 : (tensor<2x24xf32>) -> tensor<2x24x1xf32>
    %222 = stablehlo.broadcast_in_dim %161, dims = [0, 1, 2] : (tensor<2x24x1xf32>) -> tensor<2x24x32xf32>
    %223 = stablehlo.multiply %218, %222 : tensor<2x24x32xf32>
    %224 = stablehlo.multiply %221, %164 : tensor<2x24x1xf32>
    %225 = call @_var_8(%158#1, %158#2, %158#3, %158#4, %224) : (tensor<2x24x32xf32>, tensor<f32>, tensor<i1>, tensor<2x24x1xf32>, tensor<2x24x1xf32>) -> tensor<2x24x32xf32>
    %226 = stablehlo.negate %223 : tensor<2x24x32xf32>
    %cst_53 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %227 = stablehlo.reduce(%226 init: %cst_53) applies stablehlo.add across dimensions = [2] : (tensor<2x24x32xf32>, tensor<f32>) -> tensor<2x24xf32>
    %228 = stablehlo.reshape %227 : (tensor<2x24xf32>) -> tensor<2x24x1xf32>
    %229 = stablehlo.add %225, %223 : tensor<2x24x32xf32>
    %cst_54 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
    %230 = stablehlo.broadcast_in_dim %cst_54, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %231 = stablehlo.divide %228, %230 : tensor<2x24x1xf32>
    %cst_55 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %232 = stablehlo.reduce(%231 init: %cst_55) applies stablehlo.add across dimensions = [2] : (tensor<2x24x1xf32>, tensor<f32>) -> tensor<2x24xf32>
    %233 = stablehlo.broadcast_in_dim %232, dims = [0, 1] : (tensor<2x24xf32>) -> tensor<2x24x32xf32>
    %234 = stablehlo.add %229, %233 : tensor<2x24x32xf32>
    %235 = stablehlo.convert %234 : (tensor<2x24x32xf32>) -> tensor<2x24x32xbf16>
    %236 = stablehlo.add %96#7, %235 : tensor<2x24x32xbf16>
    %237 = stablehlo.dot_general %236, %148, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<2x24x32xbf16>, tensor<2x24x32xbf16>) -> tensor<32x32xbf16>
    %238 = stablehlo.transpose %237, dims = [1, 0] : (tensor<32x32xbf16>) -> tensor<32x32xbf16>
    %239 = stablehlo.dot_general %236, %96#2, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<2x24x32xbf16>, tensor<32x32xbf16>) -> tensor<2x24x32xbf16>
    %240 = stablehlo.reshape %239 : (tensor<2x24x32xbf16>) -> tensor<2x24x2x16xbf16>
    %241 = stablehlo.transpose %240, dims = [0, 2, 3, 1] : (tensor<2x24x2x16xbf16>) -> tensor<2x2x16x24xbf16>
    %242 = stablehlo.dot_general %241, %120, batching_dims = [0, 1] x [0, 2], contracting_dims = [2] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x2x16x24xbf16>, tensor<2x24x2x16xbf16>) -> tensor<2x2x24x24xbf16>
    %243 = stablehlo.dot_general %241, %145, batching_dims = [0, 1] x [0, 1], contracting_dims = [3] x [2], precision = [DEFAULT, DEFAULT] : (tensor<2x2x16x24xbf16>, tensor<2x2x24x24xbf16>) -> tensor<2x2x16x24xbf16>
    %244 = stablehlo.transpose %243, dims = [0, 3, 1, 2] : (tensor<2x2x16x24xbf16>) -> tensor<2x24x2x16xbf16>
    %245 = stablehlo.convert %242 : (tensor<2x2x24x24xbf16>) -> tensor<2x2x24x24xf32>
    %246 = stablehlo.broadcast_in_dim %144, dims = [0, 1, 2, 3] : (tensor<2x2x24x1xf32>) -> tensor<2x2x24x24xf32>
    %247 = stablehlo.multiply %245, %246 : tensor<2x2x24x24xf32>
    %248 = stablehlo.multiply %247, %137 : tensor<2x2x24x24xf32>
    %cst_56 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %249 = stablehlo.reduce(%248 init: %cst_56) applies stablehlo.add across dimensions = [3] : (tensor<2x2x24x24xf32>, tensor<f32>) -> tensor<2x2x24xf32>
    %250 = stablehlo.reshape %249 : (tensor<2x2x24xf32>) -> tensor<2x2x24x1xf32>
    %251 = stablehlo.negate %250 : tensor<2x2x24x1xf32>
    %252 = stablehlo.broadcast_in_dim %139, dims = [0, 1, 2, 3] : (tensor<2x2x24x1xf32>) -> tensor<2x2x24x24xf32>
    %253 = stablehlo.divide %245, %252 : tensor<2x2x24x24xf32>
    %cst_57 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %254 = stablehlo.reduce(%251 init: %cst_57) applies stablehlo.add across dimensions = [3] : (tensor<2x2x24x1xf32>, tensor<f32>) -> tensor<2x2x24xf32>
    %255 = stablehlo.broadcast_in_dim %254, dims = [0, 1, 2] : (tensor<2x2x24xf32>) -> tensor<2x2x24x24xf32>
    %256 = stablehlo.add %253, %255 : tensor<2x2x24x24xf32>
    %257 = stablehlo.multiply %256, %137 : tensor<2x2x24x24xf32>
    %258 = call @_where_10(%130#1, %130#2, %257) : (tensor<2x2x24x24xi1>, tensor<2x2x24x24xf32>, tensor<2x2x24x24xf32>) -> tensor<2x2x24x24xf32>
    %cst_58 = stablehlo.constant dense<2.500000e-01> : tensor<f32>
    %259 = stablehlo.broadcast_in_dim %cst_58, dims = [] : (tensor<f32>) -> tensor<2x2x24x24xf32>
    %260 = stablehlo.multiply %258, %259 : tensor<2x2x24x24xf32>
    %261 = stablehlo.convert %260 : (tensor<2x2x24x24xf32>) -> tensor<2x2x24x24xbf16>
    %262 = stablehlo.dot_general %261, %118, batching_dims = [0, 1] x [0, 2], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<2x2x24x24xbf16>, tensor<2x24x2x16xbf16>) -> tensor<2x2x24x16xbf16>
    %263 = stablehlo.transpose %262, dims = [0, 2, 1, 3] : (tensor<2x2x24x16xbf16>) -> tensor<2x24x2x16xbf16>
    %264 = stablehlo.dot_general %261, %119, batching_dims = [0, 1] x [0, 2], contracting_dims = [3] x [1], precision = [DEFAULT, DEFAULT] : (tensor<2x2x24x24xbf16>, tensor<2x24x2x16xbf16>) -> tensor<2x2x24x16xbf16>
    %265 = stablehlo.transpose %264, dims = [0, 2, 1, 3] : (tensor<2x2x24x16xbf16>) -> tensor<2x24x2x16xbf16>
    %266 = stablehlo.concatenate %265, %263, %244, dim = 2 : (tensor<2x24x2x16xbf16>, tensor<2x24x2x16xbf16>, tensor<2x24x2x16xbf16>) -> tensor<2x24x6x16xbf16>
    %267 = stablehlo.reshape %266 : (tensor<2x24x6x16xbf16>) -> tensor<2x24x96xbf16>
    %268 = stablehlo.dot_general %267, %115, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<2x24x96xbf16>, tensor<2x24x32xbf16>) -> tensor<96x32xbf16>
    %269 = stablehlo.transpose %268, dims = [1, 0] : (tensor<96x32xbf16>) -> tensor<32x96xbf16>
    %270 = stablehlo.dot_general %267, %96#1, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<2x24x96xbf16>, tensor<32x96xbf16>) -> tensor<2x24x32xbf16>
    %271 = stablehlo.multiply %110, %270 : tensor<2x24x32xbf16>
    %cst_59 = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
    %272 = stablehlo.reduce(%271 init: %cst_59) applies stablehlo.add across dimensions = [0, 1] : (tensor<2x24x32xbf16>, tensor<bf16>) -> tensor<32xbf16>
    %273 = stablehlo.reshape %272 : (tensor<32xbf16>) -> tensor<1x1x32xbf16>
    %cst_60 = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
    %274 = stablehlo.reduce(%273 init: %cst_60) applies stablehlo.add across dimensions = [0, 1] : (tensor<1x1x32xbf16>, tensor<bf16>) -> tensor<32xbf16>
    return %91, %274, %269, %238, %217, %210, %193 : tensor<f32>, tensor<32xbf16>, tensor<32x96xbf16>, tensor<32x32xbf16>, tensor<32xbf16>, tensor<32x128xbf16>, tensor<128x32xbf16>
  }
  func.func private @_var(%arg0: tensor<2x24x32xf32>, %arg1: tensor<i32>) -> tensor<2x24x1xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<2x24x32xf32>, tensor<f32>) -> tensor<2x24xf32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<2x24xf32>) -> tensor<2x24x1xf32>
    %cst_0 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %3 = stablehlo.divide %1, %2 : tensor<2x24x1xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1, 2] : (tensor<2x24x1xf32>) -> tensor<2x24x32xf32>
    %5 = stablehlo.subtract %arg0, %4 : tensor<2x24x32xf32>
    %6 = chlo.square %5 : tensor<2x24x32xf32> -> tensor<2x24x32xf32>
    %7 = stablehlo.convert %arg1 : (tensor<i32>) -> tensor<f32>
    %cst_1 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
    %8 = stablehlo.subtract %cst_1, %7 : tensor<f32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %9 = stablehlo.reduce(%6 init: %cst_2) applies stablehlo.add across dimensions = [2] : (tensor<2x24x32xf32>, tensor<f32>) -> tensor<2x24xf32>
    %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<2x24xf32>) -> tensor<2x24x1xf32>
    %11 = stablehlo.broadcast_in_dim %8, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %12 = stablehlo.divide %10, %11 : tensor<2x24x1xf32>
    %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %13 = stablehlo.compare GT, %8, %cst_3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %cst_4 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %14 = call @_where(%13, %12, %cst_4) : (tensor<i1>, tensor<2x24x1xf32>, tensor<f32>) -> tensor<2x24x1xf32>
    return %14 : tensor<2x24x1xf32>
  }
  func.func private @_where(%arg0: tensor<i1>, %arg1: tensor<2x24x1xf32>, %arg2: tensor<f32>) -> tensor<2x24x1xf32> {
    %0 = stablehlo.convert %arg2 : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %2 = stablehlo.select %arg0, %arg1, %1 : tensor<i1>, tensor<2x24x1xf32>
    return %2 : tensor<2x24x1xf32>
  }
  func.func private @_where_0(%arg0: tensor<24x24xi1>, %arg1: tensor<2x2x24x24xf32>, %arg2: tensor<f32>) -> tensor<2x2x24x24xf32> {
    %0 = stablehlo.convert %arg2 : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %arg0, dims = [2, 3] : (tensor<24x24xi1>) -> tensor<2x2x24x24xi1>
    %2 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<2x2x24x24xf32>
    %3 = stablehlo.select %1, %arg1, %2 : tensor<2x2x24x24xi1>, tensor<2x2x24x24xf32>
    return %3 : tensor<2x2x24x24xf32>
  }
  func.func private @_var_1(%arg0: tensor<2x24x32xf32>, %arg1: tensor<i32>) -> tensor<2x24x1xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<2x24x32xf32>, tensor<f32>) -> tensor<2x24xf32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<2x24xf32>) -> tensor<2x24x1xf32>
    %cst_0 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %3 = stablehlo.divide %1, %2 : tensor<2x24x1xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1, 2] : (tensor<2x24x1xf32>) -> tensor<2x24x32xf32>
    %5 = stablehlo.subtract %arg0, %4 : tensor<2x24x32xf32>
    %6 = chlo.square %5 : tensor<2x24x32xf32> -> tensor<2x24x32xf32>
    %7 = stablehlo.convert %arg1 : (tensor<i32>) -> tensor<f32>
    %cst_1 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
    %8 = stablehlo.subtract %cst_1, %7 : tensor<f32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %9 = stablehlo.reduce(%6 init: %cst_2) applies stablehlo.add across dimensions = [2] : (tensor<2x24x32xf32>, tensor<f32>) -> tensor<2x24xf32>
    %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<2x24xf32>) -> tensor<2x24x1xf32>
    %11 = stablehlo.broadcast_in_dim %8, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %12 = stablehlo.divide %10, %11 : tensor<2x24x1xf32>
    %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %13 = stablehlo.compare GT, %8, %cst_3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %cst_4 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %14 = call @_where_2(%13, %12, %cst_4) : (tensor<i1>, tensor<2x24x1xf32>, tensor<f32>) -> tensor<2x24x1xf32>
    return %14 : tensor<2x24x1xf32>
  }
  func.func private @_where_2(%arg0: tensor<i1>, %arg1: tensor<2x24x1xf32>, %arg2: tensor<f32>) -> tensor<2x24x1xf32> {
    %0 = stablehlo.convert %arg2 : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %2 = stablehlo.select %arg0, %arg1, %1 : tensor<i1>, tensor<2x24x1xf32>
    return %2 : tensor<2x24x1xf32>
  }
  func.func private @_var_3(%arg0: tensor<2x24x32xf32>, %arg1: tensor<i32>) -> tensor<2x24x1xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<2x24x32xf32>, tensor<f32>) -> tensor<2x24xf32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<2x24xf32>) -> tensor<2x24x1xf32>
    %cst_0 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %3 = stablehlo.divide %1, %2 : tensor<2x24x1xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1, 2] : (tensor<2x24x1xf32>) -> tensor<2x24x32xf32>
    %5 = stablehlo.subtract %arg0, %4 : tensor<2x24x32xf32>
    %6 = chlo.square %5 : tensor<2x24x32xf32> -> tensor<2x24x32xf32>
    %7 = stablehlo.convert %arg1 : (tensor<i32>) -> tensor<f32>
    %cst_1 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
    %8 = stablehlo.subtract %cst_1, %7 : tensor<f32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %9 = stablehlo.reduce(%6 init: %cst_2) applies stablehlo.add across dimensions = [2] : (tensor<2x24x32xf32>, tensor<f32>) -> tensor<2x24xf32>
    %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<2x24xf32>) -> tensor<2x24x1xf32>
    %11 = stablehlo.broadcast_in_dim %8, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %12 = stablehlo.divide %10, %11 : tensor<2x24x1xf32>
    %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %13 = stablehlo.compare GT, %8, %cst_3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %cst_4 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %14 = call @_where_4(%13, %12, %cst_4) : (tensor<i1>, tensor<2x24x1xf32>, tensor<f32>) -> tensor<2x24x1xf32>
    return %14 : tensor<2x24x1xf32>
  }
  func.func private @_where_4(%arg0: tensor<i1>, %arg1: tensor<2x24x1xf32>, %arg2: tensor<f32>) -> tensor<2x24x1xf32> {
    %0 = stablehlo.convert %arg2 : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %2 = stablehlo.select %arg0, %arg1, %1 : tensor<i1>, tensor<2x24x1xf32>
    return %2 : tensor<2x24x1xf32>
  }
  func.func private @_where_5(%arg0: tensor<24x24xi1>, %arg1: tensor<2x2x24x24xf32>, %arg2: tensor<f32>) -> (tensor<2x2x24x24xf32>, tensor<2x2x24x24xi1>, tensor<2x2x24x24xf32>) {
    %0 = stablehlo.convert %arg2 : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %arg0, dims = [2, 3] : (tensor<24x24xi1>) -> tensor<2x2x24x24xi1>
    %2 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<2x2x24x24xf32>
    %3 = stablehlo.select %1, %arg1, %2 : tensor<2x2x24x24xi1>, tensor<2x2x24x24xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %4 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x2x24x24xf32>
    return %3, %1, %4 : tensor<2x2x24x24xf32>, tensor<2x2x24x24xi1>, tensor<2x2x24x24xf32>
  }
  func.func private @_var_6(%arg0: tensor<2x24x32xf32>, %arg1: tensor<i32>) -> (tensor<2x24x1xf32>, tensor<2x24x32xf32>, tensor<f32>, tensor<i1>, tensor<2x24x1xf32>) {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<2x24x32xf32>, tensor<f32>) -> tensor<2x24xf32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<2x24xf32>) -> tensor<2x24x1xf32>
    %cst_0 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %3 = stablehlo.divide %1, %2 : tensor<2x24x1xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1, 2] : (tensor<2x24x1xf32>) -> tensor<2x24x32xf32>
    %5 = stablehlo.subtract %arg0, %4 : tensor<2x24x32xf32>
    %6 = chlo.square %5 : tensor<2x24x32xf32> -> tensor<2x24x32xf32>
    %cst_1 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %7 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<2x24x32xf32>
    %8 = stablehlo.multiply %7, %5 : tensor<2x24x32xf32>
    %9 = stablehlo.convert %arg1 : (tensor<i32>) -> tensor<f32>
    %cst_2 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
    %10 = stablehlo.subtract %cst_2, %9 : tensor<f32>
    %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %11 = stablehlo.reduce(%6 init: %cst_3) applies stablehlo.add across dimensions = [2] : (tensor<2x24x32xf32>, tensor<f32>) -> tensor<2x24xf32>
    %12 = stablehlo.broadcast_in_dim %11, dims = [0, 1] : (tensor<2x24xf32>) -> tensor<2x24x1xf32>
    %13 = stablehlo.broadcast_in_dim %10, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %14 = stablehlo.divide %12, %13 : tensor<2x24x1xf32>
    %cst_4 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %15 = stablehlo.compare GT, %10, %cst_4, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %cst_5 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %16:2 = call @_where_7(%15, %14, %cst_5) : (tensor<i1>, tensor<2x24x1xf32>, tensor<f32>) -> (tensor<2x24x1xf32>, tensor<2x24x1xf32>)
    return %16#0, %8, %10, %15, %16#1 : tensor<2x24x1xf32>, tensor<2x24x32xf32>, tensor<f32>, tensor<i1>, tensor<2x24x1xf32>
  }
  func.func private @_where_7(%arg0: tensor<i1>, %arg1: tensor<2x24x1xf32>, %arg2: tensor<f32>) -> (tensor<2x24x1xf32>, tensor<2x24x1xf32>) {
    %0 = stablehlo.convert %arg2 : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %2 = stablehlo.select %arg0, %arg1, %1 : tensor<i1>, tensor<2x24x1xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %3 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    return %2, %3 : tensor<2x24x1xf32>, tensor<2x24x1xf32>
  }
  func.func private @_var_8(%arg0: tensor<2x24x32xf32>, %arg1: tensor<f32>, %arg2: tensor<i1>, %arg3: tensor<2x24x1xf32>, %arg4: tensor<2x24x1xf32>) -> tensor<2x24x32xf32> {
    %0 = call @_where_9(%arg2, %arg3, %arg4) : (tensor<i1>, tensor<2x24x1xf32>, tensor<2x24x1xf32>) -> tensor<2x24x1xf32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %2 = stablehlo.divide %0, %1 : tensor<2x24x1xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %3 = stablehlo.reduce(%2 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<2x24x1xf32>, tensor<f32>) -> tensor<2x24xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<2x24xf32>) -> tensor<2x24x32xf32>
    %5 = stablehlo.multiply %4, %arg0 : tensor<2x24x32xf32>
    %6 = stablehlo.negate %5 : tensor<2x24x32xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = stablehlo.reduce(%6 init: %cst_0) applies stablehlo.add across dimensions = [2] : (tensor<2x24x32xf32>, tensor<f32>) -> tensor<2x24xf32>
    %8 = stablehlo.reshape %7 : (tensor<2x24xf32>) -> tensor<2x24x1xf32>
    %cst_1 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
    %9 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %10 = stablehlo.divide %8, %9 : tensor<2x24x1xf32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %11 = stablehlo.reduce(%10 init: %cst_2) applies stablehlo.add across dimensions = [2] : (tensor<2x24x1xf32>, tensor<f32>) -> tensor<2x24xf32>
    %12 = stablehlo.broadcast_in_dim %11, dims = [0, 1] : (tensor<2x24xf32>) -> tensor<2x24x32xf32>
    %13 = stablehlo.add %5, %12 : tensor<2x24x32xf32>
    return %13 : tensor<2x24x32xf32>
  }
  func.func private @_where_9(%arg0: tensor<i1>, %arg1: tensor<2x24x1xf32>, %arg2: tensor<2x24x1xf32>) -> tensor<2x24x1xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x24x1xf32>
    %1 = stablehlo.select %arg0, %arg2, %0 : tensor<i1>, tensor<2x24x1xf32>
    return %1 : tensor<2x24x1xf32>
  }
  func.func private @_where_10(%arg0: tensor<2x2x24x24xi1>, %arg1: tensor<2x2x24x24xf32>, %arg2: tensor<2x2x24x24xf32>) -> tensor<2x2x24x24xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x2x24x24xf32>
    %1 = stablehlo.select %arg0, %arg2, %0 : tensor<2x2x24x24xi1>, tensor<2x2x24x24xf32>
    return %1 : tensor<2x2x24x24xf32>
  }
}
