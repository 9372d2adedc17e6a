// RUN: refuses %s --backend vulkan --arch +f64,+shared-atomic-add-f64

func.func @wide(%p: !llvm.ptr<1>, %x: i64) attributes {kp.kernel} {
  // ERROR: @+1:10: error: a 64-bit atomic in global memory needs the Vulkan feature shaderBufferInt64Atomics
  %old = llvm.atomicrmw add %p, %x monotonic : !llvm.ptr<1>, i64
  return
}

// -----

func.func @sum(%p: !llvm.ptr<1>, %x: f64) attributes {kp.kernel} {
  // ERROR: @+1:10: error: a 64-bit atomic in global memory needs the Vulkan feature shaderBufferInt64Atomics
  %old = llvm.atomicrmw fadd %p, %x monotonic : !llvm.ptr<1>, f64
  return
}

// -----

func.func @wide(%s: !llvm.ptr<3>, %x: i64) attributes {kp.kernel} {
  // ERROR: @+1:10: error: a 64-bit atomic in shared memory needs the Vulkan feature shaderSharedInt64Atomics
  %old = llvm.atomicrmw umax %s, %x monotonic : !llvm.ptr<3>, i64
  return
}

// -----

func.func @mixed(%s: !llvm.ptr<3>, %x: f64, %y: i32) attributes {kp.kernel} {
  llvm.store %y, %s : i32, !llvm.ptr<3>
  // ERROR: @+1:10: error: a 64-bit atomic on shared memory that is also used as another type needs
  %old = llvm.atomicrmw fadd %s, %x monotonic : !llvm.ptr<3>, f64
  return
}
