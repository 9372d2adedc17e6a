// inputs: [["f32",[3,12,12,1],1],["i32",[3],10],["f32",[3,3,1,8],0.3333],["f32",[8],0.1],["f32",[3,3,8,16],0.1179],["f32",[16],0.1],["f32",[144,20],0.0833],["f32",[20],0.1],["f32",[20,10],0.2236],["f32",[10],0.1]]
// tolerance: 0.002
// results: [[[],2.12,[3.182608]],[[3,3,1,8],0.319,[0.074210029,-0.14847074,-0.010238394,0.5712271,0.31066105,0.82290812,0.029483549,0.036266592,0.17404582,-0.25071158,0.055188291,0.53091481,-0.39094618,-0.24316741,-0.57205074,0.23953232,-0.6543408,0.19656475,0.20565696,0.0055898988,0.093672454,-0.52968525,-0.022447586,-0.63379258,-0.36036149,0.20870823,0.10950708,0.10445751,-0.35333017,0.23194467,0.32895699,0.34864124,0.092455963,1.014364,-0.010101984,-0.40472272,1.0530605,-0.065717138,-0.016774838,-0.35835189,-0.092630524,0.38935442,0.034072574,0.10793618,-0.46746486,-0.33258998,-0.1316515,-0.07158171,0.4442016,-0.04832049,0.099288113,-0.061658025,-0.056341439,0.092618949,-0.29499473,-0.13023029,-0.062500145,0.2716344,0.3821011,0.15773818,-0.39922375]],[[8],0.112,[0.068402756,0.12155691,0.10671259,0.036898873,0.29513361,0.031172194,-0.1513261,-0.027900212]],[[3,3,8,16],0.125,[1.0357293,-0.58836781,0.24861074,0.61366265,0.026509832,-0.1737457,0.31798104,0.78130977,-0.19171313,0.061028282,0.028108161,-0.074307629,0.50619021,-0.41441689,-0.23778904,-0.14084045,0.10357354,-0.48587803,0.84641125,-0.50016179,-0.45263095,-0.5574322,-0.10907674,0.06690169,-0.56500418,-0.22549402,0.71644196,-0.018022048,-1.2962182,-0.43573694,0.3404089,-0.38067639,-0.28409454,-0.88998779,-0.90655997,-0.15226142,0.014806241,-0.0021935749,-0.37033887,-1.0703871,-0.90142643,1.0184696,-0.2368252,0.22332143,-0.70893018,-0.24599665,-0.59411625,0.58097146,-0.6979677,1.1091032,-0.28040077,-1.2914605,-0.51732994,0.34528937,0.81784081,0.50142001,0.10129128,-0.0195811,0.56620187,0.32078313,0.24308024]],[[16],0.0967,[-0.055152431,0.13980746,-0.019901779,-0.10729404,0.12723231,-0.11797375,-0.020815227,0.0088936044,-0.10721756,-0.14415498,0.013707606,-0.09670205,-0.13766253,-0.038324162,0.10150691,0.21734698]],[[144,20],0.0979,[0.43731244,0.52063706,-0.22503723,1.4169068,-0.11052792,-0.090865173,-0.041330607,-0.64124706,-0.24583347,-0.9332251,0.19689889,-0.89345064,-0.066143868,0.13212421,0.10757564,0.38993388,1.197619,-1.3750106,0.041945478,-0.29460781,0.28199029,-1.0118287,-0.70711608,-0.5649203,-1.0961347,-0.4244654,-0.86470915,0.58475952,0.1770783,-0.09864334,-0.054138559,-0.036284718,-0.27787616,-0.21343918,0.1807048,0.6033402,0.44325482,-0.83106275,-0.46308015,-0.79375641,0.75880352,-1.4580026,-0.89272935,0.020788719,-0.10384962,0.36438454,0.28882237,-0.80605353,0.52393076,-0.91622193,-0.99680175,-0.11015455,1.1286931,0.7221507,-1.7649949,0.16994702,0.42568786,-1.0352941,0.049745442,-0.49194645,0.25093061]],[[20],0.0992,[0.042015022,0.0023682247,-0.14188289,0.039577042,-0.17358023,0.15633933,-0.066970155,-0.10329255,0.038075223,-0.12002857,-0.15206634,-0.13751193,-0.097421126,-0.10111024,0.080479467,-0.16035667,0.034761055,0.054217356,0.14041071,0.022654133]],[[20,10],0.237,[0.16260825,0.16932282,0.84297099,0.52701823,0.6107659,-0.063163768,-0.29309897,-0.062113425,0.26297121,-0.017891313,0.63218255,0.029429344,0.21838271,0.23500253,-0.43207373,1.0387751,0.27574485,0.27454102,-0.16581288,-0.2412916,-0.30773868,-0.54030835,0.39796117,-0.32017889,-0.027295113,-0.33280715,0.43921773,0.34575166,-0.96362286,0.56712871,0.3841817,-0.253482,-0.075835451,-0.20234341,-0.27097994,0.3654865,0.75381798,-0.10213488,-0.40565209,-0.4080411,0.14831968,-0.061073194,-0.75143152,-0.21434385,-0.063915253,-0.39385959,-0.82022394,0.10846267,0.62390389,-0.23419387,-0.4785029,-0.046808068,0.91250231,0.53352825,-1.2071002,-0.32649916,-0.063304929,0.517182,0.13681636,-0.51273229,-0.53344708]],[[10],0.108,[-0.28554069,0.055304445,0.11867495,0.15088599,-0.18802263,-0.075025422,-0.049664374,0.0026438851,0.0664167,-0.048641801]]]
// Made by export.py with JAX 0.10.2.
module @jit_step attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<3x12x12x1xf32>, %arg1: tensor<3xi32>, %arg2: tensor<3x3x1x8xf32>, %arg3: tensor<8xf32>, %arg4: tensor<3x3x8x16xf32>, %arg5: tensor<16xf32>, %arg6: tensor<144x20xf32>, %arg7: tensor<20xf32>, %arg8: tensor<20x10xf32>, %arg9: tensor<10xf32>) -> (tensor<f32> {jax.result_info = "result[0]"}, tensor<3x3x1x8xf32> {jax.result_info = "result[1]"}, tensor<8xf32> {jax.result_info = "result[2]"}, tensor<3x3x8x16xf32> {jax.result_info = "result[3]"}, tensor<16xf32> {jax.result_info = "result[4]"}, tensor<144x20xf32> {jax.result_info = "result[5]"}, tensor<20xf32> {jax.result_info = "result[6]"}, tensor<20x10xf32> {jax.result_info = "result[7]"}, tensor<10xf32> {jax.result_info = "result[8]"}) {
    %0 = stablehlo.convolution(%arg0, %arg2) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[1, 1], [1, 1]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<3x12x12x1xf32>, tensor<3x3x1x8xf32>) -> tensor<3x12x12x8xf32>
    %1 = stablehlo.broadcast_in_dim %arg3, dims = [3] : (tensor<8xf32>) -> tensor<1x1x1x8xf32>
    %2 = stablehlo.broadcast_in_dim %1, dims = [0, 1, 2, 3] : (tensor<1x1x1x8xf32>) -> tensor<3x12x12x8xf32>
    %3 = stablehlo.add %0, %2 : tensor<3x12x12x8xf32>
    %4 = call @relu(%3) : (tensor<3x12x12x8xf32>) -> tensor<3x12x12x8xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %5 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<3x12x12x8xf32>
    %6 = stablehlo.compare GT, %3, %5, FLOAT : (tensor<3x12x12x8xf32>, tensor<3x12x12x8xf32>) -> tensor<3x12x12x8xi1>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<3x12x12x8xf32>
    %cst_1 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %8 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<f32>
    %9 = "stablehlo.reduce_window"(%4, %8) <{base_dilations = array<i64: 1, 1, 1, 1>, padding = dense<0> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
    ^bb0(%arg10: tensor<f32>, %arg11: tensor<f32>):
      %105 = stablehlo.maximum %arg10, %arg11 : tensor<f32>
      stablehlo.return %105 : tensor<f32>
    }) : (tensor<3x12x12x8xf32>, tensor<f32>) -> tensor<3x6x6x8xf32>
    %10 = stablehlo.convolution(%9, %arg4) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[1, 1], [1, 1]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<3x6x6x8xf32>, tensor<3x3x8x16xf32>) -> tensor<3x6x6x16xf32>
    %11 = stablehlo.broadcast_in_dim %arg5, dims = [3] : (tensor<16xf32>) -> tensor<1x1x1x16xf32>
    %12 = stablehlo.broadcast_in_dim %11, dims = [0, 1, 2, 3] : (tensor<1x1x1x16xf32>) -> tensor<3x6x6x16xf32>
    %13 = stablehlo.add %10, %12 : tensor<3x6x6x16xf32>
    %14 = call @relu_0(%13) : (tensor<3x6x6x16xf32>) -> tensor<3x6x6x16xf32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %15 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<3x6x6x16xf32>
    %16 = stablehlo.compare GT, %13, %15, FLOAT : (tensor<3x6x6x16xf32>, tensor<3x6x6x16xf32>) -> tensor<3x6x6x16xi1>
    %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %17 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<3x6x6x16xf32>
    %cst_4 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %18 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<f32>
    %19 = "stablehlo.reduce_window"(%14, %18) <{base_dilations = array<i64: 1, 1, 1, 1>, padding = dense<0> : tensor<4x2xi64>, window_dilations = array<i64: 1, 1, 1, 1>, window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
    ^bb0(%arg10: tensor<f32>, %arg11: tensor<f32>):
      %105 = stablehlo.maximum %arg10, %arg11 : tensor<f32>
      stablehlo.return %105 : tensor<f32>
    }) : (tensor<3x6x6x16xf32>, tensor<f32>) -> tensor<3x3x3x16xf32>
    %20 = stablehlo.reshape %19 : (tensor<3x3x3x16xf32>) -> tensor<3x144xf32>
    %21 = stablehlo.dot_general %20, %arg6, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<3x144xf32>, tensor<144x20xf32>) -> tensor<3x20xf32>
    %22 = stablehlo.broadcast_in_dim %arg7, dims = [1] : (tensor<20xf32>) -> tensor<1x20xf32>
    %23 = stablehlo.broadcast_in_dim %22, dims = [0, 1] : (tensor<1x20xf32>) -> tensor<3x20xf32>
    %24 = stablehlo.add %21, %23 : tensor<3x20xf32>
    %25 = call @relu_1(%24) : (tensor<3x20xf32>) -> tensor<3x20xf32>
    %cst_5 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %26 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<3x20xf32>
    %27 = stablehlo.compare GT, %24, %26, FLOAT : (tensor<3x20xf32>, tensor<3x20xf32>) -> tensor<3x20xi1>
    %cst_6 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %28 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<3x20xf32>
    %29 = stablehlo.dot_general %25, %arg8, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<3x20xf32>, tensor<20x10xf32>) -> tensor<3x10xf32>
    %30 = stablehlo.broadcast_in_dim %arg9, dims = [1] : (tensor<10xf32>) -> tensor<1x10xf32>
    %31 = stablehlo.broadcast_in_dim %30, dims = [0, 1] : (tensor<1x10xf32>) -> tensor<3x10xf32>
    %32 = stablehlo.add %29, %31 : tensor<3x10xf32>
    %33:3 = call @log_softmax(%32) : (tensor<3x10xf32>) -> (tensor<3x10xf32>, tensor<3x10xf32>, tensor<3x1xf32>)
    %34 = call @_one_hot(%arg1) : (tensor<3xi32>) -> tensor<3x10xf32>
    %35 = stablehlo.multiply %33#0, %34 : tensor<3x10xf32>
    %cst_7 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %36 = stablehlo.reduce(%35 init: %cst_7) applies stablehlo.add across dimensions = [1] : (tensor<3x10xf32>, tensor<f32>) -> tensor<3xf32>
    %cst_8 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %37 = stablehlo.reduce(%36 init: %cst_8) applies stablehlo.add across dimensions = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<f32>
    %cst_9 = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %38 = stablehlo.divide %37, %cst_9 : tensor<f32>
    %39 = stablehlo.negate %38 : tensor<f32>
    %cst_10 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %40 = stablehlo.negate %cst_10 : tensor<f32>
    %cst_11 = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %41 = stablehlo.divide %40, %cst_11 : tensor<f32>
    %42 = stablehlo.broadcast_in_dim %41, dims = [] : (tensor<f32>) -> tensor<3xf32>
    %43 = stablehlo.broadcast_in_dim %42, dims = [0] : (tensor<3xf32>) -> tensor<3x10xf32>
    %44 = stablehlo.multiply %43, %34 : tensor<3x10xf32>
    %45 = call @log_softmax_2(%33#1, %33#2, %44) : (tensor<3x10xf32>, tensor<3x1xf32>, tensor<3x10xf32>) -> tensor<3x10xf32>
    %cst_12 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %46 = stablehlo.reduce(%45 init: %cst_12) applies stablehlo.add across dimensions = [0] : (tensor<3x10xf32>, tensor<f32>) -> tensor<10xf32>
    %47 = stablehlo.reshape %46 : (tensor<10xf32>) -> tensor<1x10xf32>
    %cst_13 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %48 = stablehlo.reduce(%47 init: %cst_13) applies stablehlo.add across dimensions = [0] : (tensor<1x10xf32>, tensor<f32>) -> tensor<10xf32>
    %49 = stablehlo.dot_general %45, %25, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<3x10xf32>, tensor<3x20xf32>) -> tensor<10x20xf32>
    %50 = stablehlo.transpose %49, dims = [1, 0] : (tensor<10x20xf32>) -> tensor<20x10xf32>
    %51 = stablehlo.dot_general %45, %arg8, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<3x10xf32>, tensor<20x10xf32>) -> tensor<3x20xf32>
    %cst_14 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %52 = stablehlo.broadcast_in_dim %cst_14, dims = [] : (tensor<f32>) -> tensor<3x20xf32>
    %53 = stablehlo.select %27, %51, %52 : tensor<3x20xi1>, tensor<3x20xf32>
    %cst_15 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %54 = stablehlo.reduce(%53 init: %cst_15) applies stablehlo.add across dimensions = [0] : (tensor<3x20xf32>, tensor<f32>) -> tensor<20xf32>
    %55 = stablehlo.reshape %54 : (tensor<20xf32>) -> tensor<1x20xf32>
    %cst_16 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %56 = stablehlo.reduce(%55 init: %cst_16) applies stablehlo.add across dimensions = [0] : (tensor<1x20xf32>, tensor<f32>) -> tensor<20xf32>
    %57 = stablehlo.dot_general %53, %20, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<3x20xf32>, tensor<3x144xf32>) -> tensor<20x144xf32>
    %58 = stablehlo.transpose %57, dims = [1, 0] : (tensor<20x144xf32>) -> tensor<144x20xf32>
    %59 = stablehlo.dot_general %53, %arg6, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<3x20xf32>, tensor<144x20xf32>) -> tensor<3x144xf32>
    %60 = stablehlo.reshape %59 : (tensor<3x144xf32>) -> tensor<3x3x3x16xf32>
    %cst_17 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %61 = stablehlo.pad %14, %cst_17, low = [0, 0, 0, 0], high = [0, 0, 0, 0], interior = [0, 0, 0, 0] : (tensor<3x6x6x16xf32>, tensor<f32>) -> tensor<3x6x6x16xf32>
    %cst_18 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %62 = "stablehlo.select_and_scatter"(%61, %60, %cst_18) <{padding = dense<0> : tensor<4x2xi64>, window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
    ^bb0(%arg10: tensor<f32>, %arg11: tensor<f32>):
      %105 = stablehlo.compare GE, %arg10, %arg11, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %105 : tensor<i1>
    }, {
    ^bb0(%arg10: tensor<f32>, %arg11: tensor<f32>):
      %105 = stablehlo.add %arg10, %arg11 : tensor<f32>
      stablehlo.return %105 : tensor<f32>
    }) : (tensor<3x6x6x16xf32>, tensor<3x3x3x16xf32>, tensor<f32>) -> tensor<3x6x6x16xf32>
    %63 = stablehlo.slice %62 [0:3, 0:6, 0:6, 0:16] : (tensor<3x6x6x16xf32>) -> tensor<3x6x6x16xf32>
    %cst_19 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %64 = stablehlo.broadcast_in_dim %cst_19, dims = [] : (tensor<f32>) -> tensor<3x6x6x16xf32>
    %65 = stablehlo.select %16, %63, %64 : tensor<3x6x6x16xi1>, tensor<3x6x6x16xf32>
    %cst_20 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %66 = stablehlo.reduce(%65 init: %cst_20) applies stablehlo.add across dimensions = [0, 1, 2] : (tensor<3x6x6x16xf32>, tensor<f32>) -> tensor<16xf32>
    %67 = stablehlo.reshape %66 : (tensor<16xf32>) -> tensor<1x1x1x16xf32>
    %cst_21 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %68 = stablehlo.reduce(%67 init: %cst_21) applies stablehlo.add across dimensions = [0, 1, 2] : (tensor<1x1x1x16xf32>, tensor<f32>) -> tensor<16xf32>
    %69 = stablehlo.convolution(%9, %65) dim_numbers = [f, 0, 1, b]x[i, 0, 1, o]->[0, 1, b, f], window = {stride = [1, 1], pad = [[1, 1], [1, 1]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<3x6x6x8xf32>, tensor<3x6x6x16xf32>) -> tensor<3x3x8x16xf32>
    %70 = stablehlo.reverse %arg4, dims = [0, 1] : tensor<3x3x8x16xf32>
    %71 = stablehlo.convolution(%65, %70) dim_numbers = [b, 0, 1, f]x[0, 1, o, i]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[1, 1], [1, 1]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<3x6x6x16xf32>, tensor<3x3x8x16xf32>) -> tensor<3x6x6x8xf32>
    %cst_22 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %72 = stablehlo.pad %4, %cst_22, low = [0, 0, 0, 0], high = [0, 0, 0, 0], interior = [0, 0, 0, 0] : (tensor<3x12x12x8xf32>, tensor<f32>) -> tensor<3x12x12x8xf32>
    %cst_23 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %73 = "stablehlo.select_and_scatter"(%72, %71, %cst_23) <{padding = dense<0> : tensor<4x2xi64>, window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
    ^bb0(%arg10: tensor<f32>, %arg11: tensor<f32>):
      %105 = stablehlo.compare GE, %arg10, %arg11, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %105 : tensor<i1>
    }, {
    ^bb0(%arg10: tensor<f32>, %arg11: tensor<f32>):
      %105 = stablehlo.add %arg10, %arg11 : tensor<f32>
      stablehlo.return %105 : tensor<f32>
    }) : (tensor<3x12x12x8xf32>, tensor<3x6x6x8xf32>, tensor<f32>) -> tensor<3x12x12x8xf32>
    %74 = stablehlo.slice %73 [0:3, 0:12, 0:12, 0:8] : (tensor<3x12x12x8xf32>) -> tensor<3x12x12x8xf32>
    %cst_24 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %75 = stablehlo.broadcast_in_dim %cst_24, dims = [] : (tensor<f32>) -> tensor<3x12x12x8xf32>
    %76 = stablehlo.select %6, %74, %75 : tensor<3x12x12x8xi1>, tensor<3x12x12x8xf32>
    %cst_25 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %77 = stablehlo.reduce(%76 init: %cst_25) applies stablehlo.add across dimensions = [0, 1, 2] : (tensor<3x12x12x8xf32>, tensor<f32>) -> tensor<8xf32>
    %78 = stablehlo.reshape %77 : (tensor<8xf32>) -> tensor<1x1x1x8xf32>
    %cst_26 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %79 = stablehlo.reduce(%78 init: %cst_26) applies stablehlo.add across dimensions = [0, 1, 2] : (tensor<1x1x1x8xf32>, tensor<f32>) -> tensor<8xf32>
    %80 = stablehlo.convolution(%arg0, %76) dim_numbers = [f, 0, 1, b]x[i, 0, 1, o]->[0, 1, b, f], window = {stride = [1, 1], pad = [[1, 1], [1, 1]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [false, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<3x12x12x1xf32>, tensor<3x12x12x8xf32>) -> tensor<3x3x1x8xf32>
    %cst_27 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %81 = stablehlo.broadcast_in_dim %cst_27, dims = [] : (tensor<f32>) -> tensor<3x3x1x8xf32>
    %82 = stablehlo.multiply %81, %80 : tensor<3x3x1x8xf32>
    %83 = stablehlo.subtract %arg2, %82 : tensor<3x3x1x8xf32>
    %cst_28 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %84 = stablehlo.broadcast_in_dim %cst_28, dims = [] : (tensor<f32>) -> tensor<8xf32>
    %85 = stablehlo.multiply %84, %79 : tensor<8xf32>
    %86 = stablehlo.subtract %arg3, %85 : tensor<8xf32>
    %cst_29 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %87 = stablehlo.broadcast_in_dim %cst_29, dims = [] : (tensor<f32>) -> tensor<3x3x8x16xf32>
    %88 = stablehlo.multiply %87, %69 : tensor<3x3x8x16xf32>
    %89 = stablehlo.subtract %arg4, %88 : tensor<3x3x8x16xf32>
    %cst_30 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %90 = stablehlo.broadcast_in_dim %cst_30, dims = [] : (tensor<f32>) -> tensor<16xf32>
    %91 = stablehlo.multiply %90, %68 : tensor<16xf32>
    %92 = stablehlo.subtract %arg5, %91 : tensor<16xf32>
    %cst_31 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %93 = stablehlo.broadcast_in_dim %cst_31, dims = [] : (tensor<f32>) -> tensor<144x20xf32>
    %94 = stablehlo.multiply %93, %58 : tensor<144x20xf32>
    %95 = stablehlo.subtract %arg6, %94 : tensor<144x20xf32>
    %cst_32 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %96 = stablehlo.broadcast_in_dim %cst_32, dims = [] : (tensor<f32>) -> tensor<20xf32>
    %97 = stablehlo.multiply %96, %56 : tensor<20xf32>
    %98 = stablehlo.subtract %arg7, %97 : tensor<20xf32>
    %cst_33 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %99 = stablehlo.broadcast_in_dim %cst_33, dims = [] : (tensor<f32>) -> tensor<20x10xf32>
    %100 = stablehlo.multiply %99, %50 : tensor<20x10xf32>
    %101 = stablehlo.subtract %arg8, %100 : tensor<20x10xf32>
    %cst_34 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %102 = stablehlo.broadcast_in_dim %cst_34, dims = [] : (tensor<f32>) -> tensor<10xf32>
    %103 = stablehlo.multiply %102, %48 : tensor<10xf32>
    %104 = stablehlo.subtract %arg9, %103 : tensor<10xf32>
    return %39, %83, %86, %89, %92, %95, %98, %101, %104 : tensor<f32>, tensor<3x3x1x8xf32>, tensor<8xf32>, tensor<3x3x8x16xf32>, tensor<16xf32>, tensor<144x20xf32>, tensor<20xf32>, tensor<20x10xf32>, tensor<10xf32>
  }
  func.func private @relu(%arg0: tensor<3x12x12x8xf32>) -> tensor<3x12x12x8xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<3x12x12x8xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<3x12x12x8xf32>
    return %1 : tensor<3x12x12x8xf32>
  }
  func.func private @relu_0(%arg0: tensor<3x6x6x16xf32>) -> tensor<3x6x6x16xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<3x6x6x16xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<3x6x6x16xf32>
    return %1 : tensor<3x6x6x16xf32>
  }
  func.func private @relu_1(%arg0: tensor<3x20xf32>) -> tensor<3x20xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<3x20xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<3x20xf32>
    return %1 : tensor<3x20xf32>
  }
  func.func private @log_softmax(%arg0: tensor<3x10xf32>) -> (tensor<3x10xf32>, tensor<3x10xf32>, tensor<3x1xf32>) {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.maximum across dimensions = [1] : (tensor<3x10xf32>, tensor<f32>) -> tensor<3xf32>
    %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<3xf32>
    %2 = stablehlo.maximum %1, %0 : tensor<3xf32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<3xf32>) -> tensor<3x1xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<3x1xf32>) -> tensor<3x10xf32>
    %5 = stablehlo.subtract %arg0, %4 : tensor<3x10xf32>
    %6 = stablehlo.exponential %5 : tensor<3x10xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = stablehlo.reduce(%6 init: %cst_1) applies stablehlo.add across dimensions = [1] : (tensor<3x10xf32>, tensor<f32>) -> tensor<3xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0] : (tensor<3xf32>) -> tensor<3x1xf32>
    %9 = stablehlo.log %8 : tensor<3x1xf32>
    %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<3x1xf32>) -> tensor<3x10xf32>
    %11 = stablehlo.subtract %5, %10 : tensor<3x10xf32>
    return %11, %6, %8 : tensor<3x10xf32>, tensor<3x10xf32>, tensor<3x1xf32>
  }
  func.func private @_one_hot(%arg0: tensor<3xi32>) -> tensor<3x10xf32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0] : (tensor<3xi32>) -> tensor<3x1xi32>
    %1 = stablehlo.iota dim = 1 : tensor<1x10xi32>
    %2 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<3x1xi32>) -> tensor<3x10xi32>
    %3 = stablehlo.broadcast_in_dim %1, dims = [0, 1] : (tensor<1x10xi32>) -> tensor<3x10xi32>
    %4 = stablehlo.compare EQ, %2, %3, SIGNED : (tensor<3x10xi32>, tensor<3x10xi32>) -> tensor<3x10xi1>
    %5 = stablehlo.convert %4 : (tensor<3x10xi1>) -> tensor<3x10xf32>
    return %5 : tensor<3x10xf32>
  }
  func.func private @log_softmax_2(%arg0: tensor<3x10xf32>, %arg1: tensor<3x1xf32>, %arg2: tensor<3x10xf32>) -> tensor<3x10xf32> {
    %0 = stablehlo.negate %arg2 : tensor<3x10xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<3x10xf32>, tensor<f32>) -> tensor<3xf32>
    %2 = stablehlo.reshape %1 : (tensor<3xf32>) -> tensor<3x1xf32>
    %3 = stablehlo.divide %2, %arg1 : tensor<3x1xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %4 = stablehlo.reduce(%3 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<3x1xf32>, tensor<f32>) -> tensor<3xf32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0] : (tensor<3xf32>) -> tensor<3x10xf32>
    %6 = stablehlo.multiply %5, %arg0 : tensor<3x10xf32>
    %7 = stablehlo.add %arg2, %6 : tensor<3x10xf32>
    return %7 : tensor<3x10xf32>
  }
}
