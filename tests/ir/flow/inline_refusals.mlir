// RUN: refuses %s '--passes=inline{limit=12}'

func.func @even() {
  func.call @odd() : () -> ()
  return
}
func.func @odd() {
  // ERROR: @+1:3: error: recursion is not supported: even -> odd -> even
  func.call @even() : () -> ()
  return
}
func.func @kernel() attributes {kp.kernel} {
  func.call @even() : () -> ()
  return
}

// -----

func.func private @elsewhere()
func.func @kernel() attributes {kp.kernel} {
  // ERROR: @+1:3: error: call of 'elsewhere', which is declared but not defined
  func.call @elsewhere() : () -> ()
  return
}

// -----

func.func @once() {
  gpu.barrier
  return
}
func.func @twice() {
  func.call @once() : () -> ()
  func.call @once() : () -> ()
  return
}
func.func @kernel() attributes {kp.kernel} {
  func.call @twice() : () -> ()
  // ERROR: @+1:3: error: inlining 'twice' makes 'kernel' longer than 12 ops
  func.call @twice() : () -> ()
  return
}
