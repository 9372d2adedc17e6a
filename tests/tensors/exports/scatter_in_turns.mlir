// inputs: [["i32",[4200],7]]
// tolerance: 0.0001
// results: [[[7],2390000000.0,[2778240661.5,3294259170.0,1952720371.25,942325518.75,5653953114.0,4763375519.375,870174585.75]]]
// Made by export.py with JAX 0.10.2.
module @jit_scatter_in_turns attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<4200xi32>) -> (tensor<7xui32> {jax.result_info = "result"}) {
    %c = stablehlo.constant dense<1> : tensor<ui32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<ui32>) -> tensor<7xui32>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %1 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<4200xi32>
    %2 = stablehlo.compare LT, %arg0, %1, SIGNED : (tensor<4200xi32>, tensor<4200xi32>) -> tensor<4200xi1>
    %c_1 = stablehlo.constant dense<7> : tensor<i32>
    %3 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i32>) -> tensor<4200xi32>
    %4 = stablehlo.add %arg0, %3 : tensor<4200xi32>
    %5 = stablehlo.select %2, %4, %arg0 : tensor<4200xi1>, tensor<4200xi32>
    %6 = stablehlo.broadcast_in_dim %5, dims = [0] : (tensor<4200xi32>) -> tensor<4200x1xi32>
    %c_2 = stablehlo.constant dense<0> : tensor<ui32>
    %7 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<ui32>) -> tensor<4200xui32>
    %c_3 = stablehlo.constant dense<0> : tensor<ui32>
    %8 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<ui32>) -> tensor<4200xui32>
    %9 = "stablehlo.scatter"(%0, %6, %8) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = false}> ({
    ^bb0(%arg1: tensor<ui32>, %arg2: tensor<ui32>):
      %c_4 = stablehlo.constant dense<3> : tensor<ui32>
      %10 = stablehlo.multiply %arg1, %c_4 : tensor<ui32>
      %c_5 = stablehlo.constant dense<1> : tensor<ui32>
      %11 = stablehlo.add %10, %c_5 : tensor<ui32>
      stablehlo.return %11 : tensor<ui32>
    }) : (tensor<7xui32>, tensor<4200x1xi32>, tensor<4200xui32>) -> tensor<7xui32>
    return %9 : tensor<7xui32>
  }
}
