// --fast-math reaches IR text and bundles, and the cache tells the two kinds of code apart.
// RUN: pipectl opt %s | FileCheck %s --check-prefix=STRICT
// RUN: pipectl opt %s --fast-math | FileCheck %s
// RUN: pipectl compile %s --backend cpu -o strict.kpb
// RUN: pipectl opt strict.kpb --fast-math | FileCheck %s
// RUN: pipectl inspect strict.kpb | grep 'binary of k'
// RUN: pipectl inspect strict.kpb --fast-math | not grep 'binary of k'
// RUN: pipectl compile %s --backend cpu --fast-math -o fast.kpb
// RUN: pipectl inspect fast.kpb --fast-math | grep 'binary of k'
// RUN: KERNPIPE_CACHE_LIMIT=0 pipectl compile %s --backend cpu --fast-math -o - | cmp - fast.kpb

// STRICT-NOT: fastmath
// CHECK: arith.divf {{.*}} fastmath<{{.*}}arcp
// CHECK: math.exp {{.*}} fastmath<{{.*}}afn
func.func @k(%out: !llvm.ptr<1>, %x: f32) attributes {kp.kernel} {
  %three = arith.constant 3.0 : f32
  %third = arith.divf %x, %three : f32
  %y = math.exp %third : f32
  llvm.store %y, %out : f32, !llvm.ptr<1>
  func.return
}
