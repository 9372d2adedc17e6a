// RUN: pipectl opt %s --passes=fold | FileCheck %s

// CHECK-LABEL: @uniform
// CHECK-NEXT: [[ROOT:%.+]] = math.sqrt {{.*}} : f32
// CHECK-NEXT: return [[ROOT]]
func.func @uniform(%x: f32, %lane: i32) -> f32 {
  %all = vector.broadcast %x : f32 to vector<4xf32>
  %roots = math.sqrt %all : vector<4xf32>
  %one = llvm.extractelement %roots[%lane : i32] : vector<4xf32>
  return %one : f32
}

// CHECK-LABEL: @butterfly(
// CHECK-SAME: [[X:%[^:]+]]: vector
// CHECK-NEXT: [[ONCE:%.+]] = vector.shuffle [[X]], [[X]] [1, 0, 3, 2]
// CHECK-NEXT: [[BITS:%.+]] = arith.constant 11 : i64
// CHECK-NEXT: return [[ONCE]], [[X]], [[BITS]]
func.func @butterfly(%x: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>, i64) {
  %0 = arith.constant 0 : i32
  %1 = arith.constant 1 : i32
  %2 = arith.constant 2 : i32
  %3 = arith.constant 3 : i32
  %lanes = vector.from_elements %0, %1, %2, %3 : vector<4xi32>
  %ones = vector.broadcast %1 : i32 to vector<4xi32>
  %partners = arith.xori %lanes, %ones : vector<4xi32>
  %once = "kp.permute"(%x, %partners) : (vector<4xf32>, vector<4xi32>) -> vector<4xf32>
  %twice = "kp.permute"(%once, %partners) : (vector<4xf32>, vector<4xi32>) -> vector<4xf32>
  %threes = vector.broadcast %3 : i32 to vector<4xi32>
  %mask = arith.cmpi ne, %partners, %threes : vector<4xi32>
  %bits = "kp.mask_bits"(%mask) : (vector<4xi1>) -> i64
  return %once, %twice, %bits : vector<4xf32>, vector<4xf32>, i64
}

// CHECK-LABEL: @masks
// CHECK-NEXT: llvm.load
// CHECK-NEXT: llvm.store
// CHECK-NEXT: return
func.func @masks(%p: !llvm.ptr<1>, %q: !llvm.ptr<1>) {
  %true = arith.constant true
  %on = vector.broadcast %true : i1 to vector<4xi1>
  %off = arith.xori %on, %on : vector<4xi1>
  %x = "kp.masked_load"(%p, %on) {alignment = 4} : (!llvm.ptr<1>, vector<4xi1>) -> vector<4xf32>
  "kp.masked_store"(%x, %q, %on) {alignment = 4} : (vector<4xf32>, !llvm.ptr<1>, vector<4xi1>) -> ()
  "kp.masked_store"(%x, %p, %off) {alignment = 4} : (vector<4xf32>, !llvm.ptr<1>, vector<4xi1>) -> ()
  return
}

// A gather is left with one base and a vector of indices.
// CHECK-LABEL: @gather_base
// CHECK-NEXT: llvm.getelementptr {{.*}} -> !llvm.ptr<1>,
// CHECK-NEXT: llvm.getelementptr {{.*}} : (!llvm.ptr<1>, vector<4xi32>)
func.func @gather_base(%p: !llvm.ptr<1>, %i: vector<4xi32>, %k: i32) -> vector<4x!llvm.ptr<1>> {
  %each = llvm.getelementptr %p[%i] : (!llvm.ptr<1>, vector<4xi32>) -> vector<4x!llvm.ptr<1>>, f32
  %all = vector.broadcast %k : i32 to vector<4xi32>
  %r = llvm.getelementptr %each[%all] : (vector<4x!llvm.ptr<1>>, vector<4xi32>) -> vector<4x!llvm.ptr<1>>, f32
  return %r : vector<4x!llvm.ptr<1>>
}
