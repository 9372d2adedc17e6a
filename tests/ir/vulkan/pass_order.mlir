// RUN: pipectl pipeline --backend vulkan --arch +gpu,+cuts-loops | FileCheck %s
// RUN: not pipectl compile %s --backend vulkan --block 1 -o none.kpb 2>&1 \
// RUN:   --passes=lower-globals,lower-arguments,flatten-block | FileCheck %s --check-prefix=LACKS

// After these five, shared and private memory have no pointers, so every other pass precedes them.
// CHECK: vulkan-resolve-spaces
// CHECK-NEXT: vulkan-lower-accesses
// CHECK-NEXT: vulkan-scope-barriers
// CHECK-NEXT: vulkan-fit-arrays
// CHECK-NEXT: vulkan-index-arrays
// CHECK-NOT: {{.}}

// A pointer that they have not seen is refused.
func.func @late(%x: i32) attributes {kp.kernel} {
  // LACKS: pass_order.mlir:[[@LINE+1]]:{{.*}} error: the pipeline left 'kp.private'
  %own = "kp.private"() {size = 4, alignment = 4} : () -> !llvm.ptr<5>
  llvm.store %x, %own : i32, !llvm.ptr<5>
  return
}
