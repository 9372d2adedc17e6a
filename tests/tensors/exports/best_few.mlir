// inputs: [["i32",[2,33000],99]]
// tolerance: 0.0001
// results: [[[2,7],98.0,[147.0,147.0,122.5,73.5,147.0,134.75,73.5,61.25,110.25,98.0,98.0,110.25,134.75,85.75]],[[2,7],378.0,[99.0,217.5,342.5,260.25,550.5,580.25,467.25,99.375,193.5,332.0,410.0,465.75,616.0,538.125]]]
// Made by export.py with JAX 0.10.2.
module @jit_best_few attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<2x33000xi32>) -> (tensor<2x7xi32> {jax.result_info = "result[0]"}, tensor<2x7xi32> {jax.result_info = "result[1]"}) {
    %values, %indices = chlo.top_k(%arg0, k = 7) : tensor<2x33000xi32> -> (tensor<2x7xi32>, tensor<2x7xi32>)
    return %values, %indices : tensor<2x7xi32>, tensor<2x7xi32>
  }
}
