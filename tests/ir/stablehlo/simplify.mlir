// RUN: pipectl opt %s --passes=fold,cse,dce | FileCheck %s
// RUN: pipectl opt %s --passes=decompose-tensors,cse,licm,dce | FileCheck %s --check-prefix=PRIMITIVE

// Equal reductions and slices merge, and unused ones go. A barrier keeps equal work apart.
// CHECK-LABEL: @merges
// CHECK-COUNT-2: "stablehlo.slice"
// CHECK-NOT: "stablehlo.slice"
// CHECK: "stablehlo.reduce"
// CHECK: "stablehlo.optimization_barrier"
// CHECK: "stablehlo.reduce"
// CHECK-NOT: "stablehlo.reduce"
func.func @merges(%x: tensor<4xf32>, %zero: tensor<f32>)
    -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<f32>, tensor<f32>, tensor<f32>) {
  %a = stablehlo.slice %x [0:2] : (tensor<4xf32>) -> tensor<2xf32>
  %b = stablehlo.slice %x [2:4] : (tensor<4xf32>) -> tensor<2xf32>
  %c = stablehlo.slice %x [0:2] : (tensor<4xf32>) -> tensor<2xf32>
  %d = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
  %e = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
  %y:2 = stablehlo.optimization_barrier %a, %x : tensor<2xf32>, tensor<4xf32>
  %f = stablehlo.reduce(%y#1 init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
  %unused = stablehlo.reduce(%x init: %zero) applies stablehlo.maximum across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
  return %a, %b, %c, %d, %e, %f : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<f32>, tensor<f32>, tensor<f32>
}

// The bound is read once, the counter is the host's, and the map keeps its own constant.
// CHECK-LABEL: @counts
// PRIMITIVE-LABEL: @counts
// PRIMITIVE: "kp.tensor_read"(%arg1)
// PRIMITIVE: scf.while {{.*}} : (i32, tensor<4xi32>) ->
// PRIMITIVE-NOT: kp.tensor_read
// PRIMITIVE: "stablehlo.map"
// PRIMITIVE: arith.constant 1 : i32
// PRIMITIVE: "kp.yield"
// PRIMITIVE-NOT: kp.tensor_read
func.func @counts(%x: tensor<4xi32>, %n: tensor<i32>) -> tensor<4xi32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %r:3 = stablehlo.while(%i = %zero, %bound = %n, %y = %x) : tensor<i32>, tensor<i32>, tensor<4xi32>
   cond {
    %more = stablehlo.compare LT, %i, %bound, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %ones = stablehlo.broadcast_in_dim %one, dims = [] : (tensor<i32>) -> tensor<4xi32>
    %z = stablehlo.add %y, %ones : tensor<4xi32>
    stablehlo.return %next, %bound, %z : tensor<i32>, tensor<i32>, tensor<4xi32>
  }
  return %r#2 : tensor<4xi32>
}
