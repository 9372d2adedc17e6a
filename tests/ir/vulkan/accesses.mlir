// RUN: pipectl opt %s --backend vulkan --passes=vulkan-lower-accesses | FileCheck %s --check-prefixes=CHECK,BARE
// RUN: pipectl opt %s --backend vulkan --passes=vulkan-lower-accesses \
// RUN:   --arch +storage8,+storage16,+scalar-layout,+atomic-add-f32,+fragile-exchange \
// RUN:   | FileCheck %s --check-prefixes=CHECK,RICH

// CHECK-LABEL: @byte
// BARE: kp.compare_exchange{{.*}} -> i32
// RICH-NEXT: llvm.store {{.*}} : i8
func.func @byte(%p: !llvm.ptr<1>, %x: i8) {
  llvm.store %x, %p : i8, !llvm.ptr<1>
  return
}

// CHECK-LABEL: @misaligned
// BARE-COUNT-2: llvm.load {{.*}} -> i32
// RICH-COUNT-2: llvm.load {{.*}} -> i16
func.func @misaligned(%p: !llvm.ptr<1>) -> f32 {
  %x = llvm.load %p {alignment = 2} : !llvm.ptr<1> -> f32
  return %x : f32
}

// CHECK-LABEL: @vectors
// CHECK-NEXT: llvm.load {{.*}} -> vector<4xf32>
// BARE-COUNT-4: llvm.store {{.*}} : f32, !llvm.ptr<1>
// RICH-NEXT: llvm.store {{.*}} : vector<4xf32>, !llvm.ptr<1>
// CHECK-COUNT-4: llvm.store {{.*}} : f32, !llvm.ptr<3>
func.func @vectors(%p: !llvm.ptr<1>, %s: !llvm.ptr<3>) {
  %x = llvm.load %p {alignment = 16} : !llvm.ptr<1> -> vector<4xf32>
  llvm.store %x, %p {alignment = 4} : vector<4xf32>, !llvm.ptr<1>
  llvm.store %x, %s {alignment = 4} : vector<4xf32>, !llvm.ptr<3>
  return
}

// CHECK-LABEL: @small_lanes
// CHECK-NEXT: llvm.load {{.*}} -> i32
// CHECK-NOT: {{llvm.load|kp.compare_exchange}}
// CHECK: llvm.store {{.*}} : i32
// CHECK-NEXT: return
func.func @small_lanes(%p: !llvm.ptr<1>, %q: !llvm.ptr<1>) {
  %x = llvm.load %p {alignment = 4} : !llvm.ptr<1> -> vector<4xi8>
  llvm.store %x, %q {alignment = 4} : vector<4xi8>, !llvm.ptr<1>
  return
}

// CHECK-LABEL: @sums
// BARE: kp.compare_exchange{{.*}}ptr<1>
// RICH-NEXT: llvm.atomicrmw fadd {{.*}}ptr<1>
// CHECK: kp.compare_exchange{{.*}}ptr<3>
// CHECK: llvm.load {{.*}}ptr<5>
// CHECK-NEXT: arith.addf
// CHECK-NEXT: llvm.store {{.*}}ptr<5>
func.func @sums(%p: !llvm.ptr<1>, %s: !llvm.ptr<3>, %own: !llvm.ptr<5>, %x: f32) {
  %a = llvm.atomicrmw fadd %p, %x monotonic : !llvm.ptr<1>, f32
  %b = llvm.atomicrmw fadd %s, %x monotonic : !llvm.ptr<3>, f32
  %c = llvm.atomicrmw fadd %own, %x monotonic : !llvm.ptr<5>, f32
  return
}

// CHECK-LABEL: @exchanges
// CHECK-NEXT: llvm.atomicrmw xchg {{.*}}ptr<1>
// BARE-NEXT: llvm.atomicrmw xchg {{.*}}ptr<3>
// RICH-NOT: xchg
// RICH: kp.compare_exchange{{.*}}ptr<3>
func.func @exchanges(%p: !llvm.ptr<1>, %s: !llvm.ptr<3>, %x: i32) {
  %a = llvm.atomicrmw xchg %p, %x monotonic : !llvm.ptr<1>, i32
  %b = llvm.atomicrmw xchg %s, %x monotonic : !llvm.ptr<3>, i32
  return
}
