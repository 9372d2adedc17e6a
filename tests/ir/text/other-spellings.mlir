// What MLIR's tools and people write, but the printer does not.
// RUN: pipectl opt %s --locations | FileCheck %s
#early = loc("early.cu":1:2)
module @name attributes {ignored} {
  func.func public @f(%pointer: !llvm.ptr<1> loc("x":1:1), %an-index: i32, %x: f32) -> (i32, i32) {
    // CHECK: arith.constant -1 : i8 loc("early.cu":1:2)
    %unsigned = arith.constant 0xFF : i8 loc(#early)
    // CHECK: %[[HALF:.*]] = arith.constant 0.5 : f32 loc("late.cu":7:8)
    // CHECK: vector.broadcast %[[HALF]] : f32 to vector<4xf32> loc("late.cu":7:8)
    %splat = arith.constant dense<5.000000e-01> : vector<4xf32> loc(#late)
    // CHECK: %[[YES:.*]] = arith.constant true loc("inner.h":3:4)
    // CHECK: %[[NO:.*]] = arith.constant false
    // CHECK: vector.from_elements %[[YES]], %[[NO]] : vector<2xi1>
    %list = arith.constant dense<[true, false]> : vector<2xi1> loc(callsite("name"("inner.h":3:4 to :9) at #early))
    // CHECK: %[[THREE:.*]] = arith.constant -3 : i32 loc("early.cu":1:2)
    // CHECK: getelementptr %arg0[%[[THREE]]] : {{.*}}, !llvm.array<8 x i8>
    %a = llvm.getelementptr %pointer[-3] : (!llvm.ptr<1>) -> !llvm.ptr<1>, f64 loc(fused[unknown, #early])
    // CHECK: getelementptr inbounds %arg0[%arg1] : {{.*}}, !llvm.array<24 x i8> loc(unknown)
    %b = llvm.getelementptr inbounds|nuw %pointer[%an-index] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, !llvm.array<2 x array<3 x f32>> loc(unknown)
    // CHECK: getelementptr {{.*}}, !llvm.array<16 x i8> loc("{{.*}}other-spellings.mlir":[[@LINE+1]]:10)
    %c = llvm.getelementptr %pointer[%an-index] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, vector<3xf32>
    // CHECK: llvm.load %arg0 {alignment = 2} : !llvm.ptr<1> -> vector<4xf16>
    %d = llvm.load %pointer : !llvm.ptr<1> -> vector<4xf16>
    // CHECK: arith.addf %arg2, %arg2 fastmath<contract, reassoc, afn, arcp> : f32
    %e = arith.addf %x, %x fastmath<fast> : f32
    // CHECK: arith.subf %arg2, %arg2 : f32
    %f = "arith.subf"(%x, %x) : (f32, f32) -> f32
    // CHECK: %[[PAIR:.*]]:2 = func.call @f(
    // CHECK: func.return %[[PAIR]]#1, %[[PAIR]]#0 : i32, i32
    %first, %second = call @f(%pointer, %an-index, %x) : (!llvm.ptr<1>, i32, f32) -> (i32, i32)
    return %second, %first : i32, i32 // a comment
  }
}
#late = loc("late.cu":7:8)
