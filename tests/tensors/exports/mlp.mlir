// inputs: [["f32",[40,70],1],["f32",[70,48],0.1195],["f32",[48],0.1],["f32",[48,64],0.1443],["f32",[64],0.1],["f32",[64,10],0.125],["f32",[10],0.1]]
// tolerance: 0.0001
// results: [[[40,10],0.506,[0.71289135,-0.58341549,0.38063947,2.6233505,-0.56390575,1.5952495,1.7644888,0.74741545,1.7537621,2.2318529,2.2655374,2.7825121,1.8439917,1.3193687,1.6940831,-0.78870701,0.50068728,0.97380422,2.4631453,-0.64711708,-0.1455134,-0.078441922,2.4748418,1.3080886,1.1759578,0.075082012,0.8354616,2.7832313,1.3156619,1.0537484,2.4965743,2.2980638,2.0170801,1.645144,2.4217127,0.11206008,-0.033896632,2.1926682,1.937485,1.7130888,1.3501656,0.047490086,0.91755134,0.44296213,1.6915408,0.67783547,0.27248288,0.8243267,2.3903675,0.22873203,0.19365507,1.221587,3.0613595,1.216273,2.1917404,-0.23354356,0.57343174,-0.52521002,2.6225442,1.7712668,0.52039655]]]
// Made by export.py with JAX 0.10.2.
module @jit_forward attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<40x70xf32>, %arg1: tensor<70x48xf32>, %arg2: tensor<48xf32>, %arg3: tensor<48x64xf32>, %arg4: tensor<64xf32>, %arg5: tensor<64x10xf32>, %arg6: tensor<10xf32>) -> (tensor<40x10xf32> {jax.result_info = "result"}) {
    %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<40x70xf32>, tensor<70x48xf32>) -> tensor<40x48xf32>
    %1 = stablehlo.broadcast_in_dim %arg2, dims = [1] : (tensor<48xf32>) -> tensor<1x48xf32>
    %2 = stablehlo.broadcast_in_dim %1, dims = [0, 1] : (tensor<1x48xf32>) -> tensor<40x48xf32>
    %3 = stablehlo.add %0, %2 : tensor<40x48xf32>
    %4 = call @relu(%3) : (tensor<40x48xf32>) -> tensor<40x48xf32>
    %5 = stablehlo.dot_general %4, %arg3, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<40x48xf32>, tensor<48x64xf32>) -> tensor<40x64xf32>
    %6 = stablehlo.broadcast_in_dim %arg4, dims = [1] : (tensor<64xf32>) -> tensor<1x64xf32>
    %7 = stablehlo.broadcast_in_dim %6, dims = [0, 1] : (tensor<1x64xf32>) -> tensor<40x64xf32>
    %8 = stablehlo.add %5, %7 : tensor<40x64xf32>
    %9 = call @relu_0(%8) : (tensor<40x64xf32>) -> tensor<40x64xf32>
    %10 = stablehlo.dot_general %9, %arg5, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<40x64xf32>, tensor<64x10xf32>) -> tensor<40x10xf32>
    %11 = stablehlo.broadcast_in_dim %arg6, dims = [1] : (tensor<10xf32>) -> tensor<1x10xf32>
    %12 = stablehlo.broadcast_in_dim %11, dims = [0, 1] : (tensor<1x10xf32>) -> tensor<40x10xf32>
    %13 = stablehlo.add %10, %12 : tensor<40x10xf32>
    return %13 : tensor<40x10xf32>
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
}
