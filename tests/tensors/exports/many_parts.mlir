// inputs: [["f32",[3,40],1]]
// tolerance: 0.0001
// results: [[[3,60],0.955,[1.6244969,-1.1514068,-0.86178825,1.4202631,-1.2421427,1.3873299,-0.74243501,-1.8943441,2.0825404,1.3009133,0.87939383,-0.87551851,-1.3229229,2.2750264,0.86025023,-0.89880392,-0.094129255,-4.9668537,-2.0957978,2.1530477,-1.0553037,1.1030008,-1.4081569,-1.1033245,0.54629418,-0.64016512,0.80834434,-1.2772848,-2.5897555,1.2494052,1.3499875,-0.33074774,-1.1860516,-1.2729775,1.1229634,-0.56492589,-1.2269582,0.24689005,-4.7545775,-2.9320911,4.6284361,-0.98782666,-0.04648884,-0.63304517,-1.0316561,0.48861363,-1.292334,0.76789292,-0.15469059,-3.2250185,2.308495,1.7677876,1.3250951,-1.347308,-1.7399514,0.96266301,0.63505339,-0.83729691,0.82036471,-1.5496258,-0.34017348]]]
// Made by export.py with JAX 0.10.2.
module @jit_many_parts attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<3x40xf32>) -> (tensor<3x60xf32> {jax.result_info = "result"}) {
    %0 = stablehlo.slice %arg0 [0:3, 0:1] : (tensor<3x40xf32>) -> tensor<3x1xf32>
    %1 = stablehlo.slice %arg0 [0:3, 1:3] : (tensor<3x40xf32>) -> tensor<3x2xf32>
    %2 = stablehlo.slice %arg0 [0:3, 2:3] : (tensor<3x40xf32>) -> tensor<3x1xf32>
    %3 = stablehlo.slice %arg0 [0:3, 3:5] : (tensor<3x40xf32>) -> tensor<3x2xf32>
    %4 = stablehlo.slice %arg0 [0:3, 4:5] : (tensor<3x40xf32>) -> tensor<3x1xf32>
    %5 = stablehlo.slice %arg0 [0:3, 5:7] : (tensor<3x40xf32>) -> tensor<3x2xf32>
    %6 = stablehlo.slice %arg0 [0:3, 6:7] : (tensor<3x40xf32>) -> tensor<3x1xf32>
    %7 = stablehlo.slice %arg0 [0:3, 0:2] : (tensor<3x40xf32>) -> tensor<3x2xf32>
    %8 = stablehlo.slice %arg0 [0:3, 1:2] : (tensor<3x40xf32>) -> tensor<3x1xf32>
    %9 = stablehlo.slice %arg0 [0:3, 2:4] : (tensor<3x40xf32>) -> tensor<3x2xf32>
    %10 = stablehlo.slice %arg0 [0:3, 3:4] : (tensor<3x40xf32>) -> tensor<3x1xf32>
    %11 = stablehlo.slice %arg0 [0:3, 4:6] : (tensor<3x40xf32>) -> tensor<3x2xf32>
    %12 = stablehlo.slice %arg0 [0:3, 5:6] : (tensor<3x40xf32>) -> tensor<3x1xf32>
    %13 = stablehlo.slice %arg0 [0:3, 6:8] : (tensor<3x40xf32>) -> tensor<3x2xf32>
    %14 = stablehlo.slice %arg0 [0:3, 0:1] : (tensor<3x40xf32>) -> tensor<3x1xf32>
    %15 = stablehlo.slice %arg0 [0:3, 1:3] : (tensor<3x40xf32>) -> tensor<3x2xf32>
    %16 = stablehlo.slice %arg0 [0:3, 2:3] : (tensor<3x40xf32>) -> tensor<3x1xf32>
    %17 = stablehlo.slice %arg0 [0:3, 3:5] : (tensor<3x40xf32>) -> tensor<3x2xf32>
    %18 = stablehlo.slice %arg0 [0:3, 4:5] : (tensor<3x40xf32>) -> tensor<3x1xf32>
    %19 = stablehlo.slice %arg0 [0:3, 5:7] : (tensor<3x40xf32>) -> tensor<3x2xf32>
    %20 = stablehlo.slice %arg0 [0:3, 6:7] : (tensor<3x40xf32>) -> tensor<3x1xf32>
    %21 = stablehlo.slice %arg0 [0:3, 0:2] : (tensor<3x40xf32>) -> tensor<3x2xf32>
    %22 = stablehlo.slice %arg0 [0:3, 1:2] : (tensor<3x40xf32>) -> tensor<3x1xf32>
    %23 = stablehlo.slice %arg0 [0:3, 2:4] : (tensor<3x40xf32>) -> tensor<3x2xf32>
    %24 = stablehlo.slice %arg0 [0:3, 3:4] : (tensor<3x40xf32>) -> tensor<3x1xf32>
    %25 = stablehlo.slice %arg0 [0:3, 4:6] : (tensor<3x40xf32>) -> tensor<3x2xf32>
    %26 = stablehlo.slice %arg0 [0:3, 5:6] : (tensor<3x40xf32>) -> tensor<3x1xf32>
    %27 = stablehlo.slice %arg0 [0:3, 6:8] : (tensor<3x40xf32>) -> tensor<3x2xf32>
    %28 = stablehlo.slice %arg0 [0:3, 0:1] : (tensor<3x40xf32>) -> tensor<3x1xf32>
    %29 = stablehlo.slice %arg0 [0:3, 1:3] : (tensor<3x40xf32>) -> tensor<3x2xf32>
    %30 = stablehlo.slice %arg0 [0:3, 2:3] : (tensor<3x40xf32>) -> tensor<3x1xf32>
    %31 = stablehlo.slice %arg0 [0:3, 3:5] : (tensor<3x40xf32>) -> tensor<3x2xf32>
    %32 = stablehlo.slice %arg0 [0:3, 4:5] : (tensor<3x40xf32>) -> tensor<3x1xf32>
    %33 = stablehlo.slice %arg0 [0:3, 5:7] : (tensor<3x40xf32>) -> tensor<3x2xf32>
    %34 = stablehlo.slice %arg0 [0:3, 6:7] : (tensor<3x40xf32>) -> tensor<3x1xf32>
    %35 = stablehlo.slice %arg0 [0:3, 0:2] : (tensor<3x40xf32>) -> tensor<3x2xf32>
    %36 = stablehlo.slice %arg0 [0:3, 1:2] : (tensor<3x40xf32>) -> tensor<3x1xf32>
    %37 = stablehlo.slice %arg0 [0:3, 2:4] : (tensor<3x40xf32>) -> tensor<3x2xf32>
    %38 = stablehlo.slice %arg0 [0:3, 3:4] : (tensor<3x40xf32>) -> tensor<3x1xf32>
    %39 = stablehlo.slice %arg0 [0:3, 4:6] : (tensor<3x40xf32>) -> tensor<3x2xf32>
    %40 = stablehlo.concatenate %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, dim = 1 : (tensor<3x1xf32>, tensor<3x2xf32>, tensor<3x1xf32>, tensor<3x2xf32>, tensor<3x1xf32>, tensor<3x2xf32>, tensor<3x1xf32>, tensor<3x2xf32>, tensor<3x1xf32>, tensor<3x2xf32>, tensor<3x1xf32>, tensor<3x2xf32>, tensor<3x1xf32>, tensor<3x2xf32>, tensor<3x1xf32>, tensor<3x2xf32>) -> tensor<3x24xf32>
    %41 = stablehlo.concatenate %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, dim = 1 : (tensor<3x1xf32>, tensor<3x2xf32>, tensor<3x1xf32>, tensor<3x2xf32>, tensor<3x1xf32>, tensor<3x2xf32>, tensor<3x1xf32>, tensor<3x2xf32>, tensor<3x1xf32>, tensor<3x2xf32>, tensor<3x1xf32>, tensor<3x2xf32>, tensor<3x1xf32>, tensor<3x2xf32>, tensor<3x1xf32>, tensor<3x2xf32>) -> tensor<3x24xf32>
    %42 = stablehlo.concatenate %32, %33, %34, %35, %36, %37, %38, %39, dim = 1 : (tensor<3x1xf32>, tensor<3x2xf32>, tensor<3x1xf32>, tensor<3x2xf32>, tensor<3x1xf32>, tensor<3x2xf32>, tensor<3x1xf32>, tensor<3x2xf32>) -> tensor<3x12xf32>
    %43 = stablehlo.concatenate %40, %41, %42, dim = 1 : (tensor<3x24xf32>, tensor<3x24xf32>, tensor<3x12xf32>) -> tensor<3x60xf32>
    return %43 : tensor<3x60xf32>
  }
}
