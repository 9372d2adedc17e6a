"kp.global"() {sym_name = "steps", alignment = 4, data = "\01\00\00\00\0A\00\00\00", read_only, size = 8, space = 1} : () -> ()
"kp.global"() {sym_name = "total", alignment = 4, data = "\64\00\00\00", size = 4, space = 1} : () -> ()

// data[i] += i * *step
func.func @add(%data: !llvm.ptr<1>, %step: !llvm.ptr<1> {kp.read_only}) attributes {kp.kernel} {
  %t = "kp.thread_id"() {dimension = 0} : () -> i32
  %b = "kp.block_id"() {dimension = 0} : () -> i32
  %size = "kp.block_size"() {dimension = 0} : () -> i32
  %first = arith.muli %b, %size : i32
  %i = arith.addi %first, %t : i32
  %p = llvm.getelementptr %data[%i] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, i32
  %x = llvm.load %p : !llvm.ptr<1> -> i32
  %s = llvm.load %step : !llvm.ptr<1> -> i32
  %more = arith.muli %i, %s : i32
  %y = arith.addi %x, %more : i32
  llvm.store %y, %p : i32, !llvm.ptr<1>
  return
}

func.func @speak() attributes {kp.kernel} {
  %0 = "kp.printf"() {format = "device\0A"} : () -> i1
  return
}

func.func @launch_add(%data: !llvm.ptr<1>, %step: !llvm.ptr<1>, %blocks: i64, %threads: i64) {
  %0 = arith.constant 0 : i64
  %1 = arith.constant 1 : i64
  "kp.launch"(%blocks, %1, %1, %threads, %1, %1, %0, %data, %step) {symbol = @add} : (i64, i64, i64, i64, i64, i64, i64, !llvm.ptr<1>, !llvm.ptr<1>) -> ()
  return
}

func.func @element(%data: !llvm.ptr<1>, %i: i64) -> i32 {
  %p = llvm.getelementptr %data[%i] : (!llvm.ptr<1>, i64) -> !llvm.ptr<1>, i32
  %x = llvm.load %p : !llvm.ptr<1> -> i32
  return %x : i32
}

// The host and the device take turns on one allocation.
func.func @turns() -> i32 attributes {kp.program} {
  %0 = arith.constant 0 : i64
  %1 = arith.constant 1 : i64
  %64 = arith.constant 64 : i64
  %count = arith.constant 4096 : i64
  %last = arith.constant 4095 : i64
  %bytes = arith.constant 16384 : i64
  %five = arith.constant 5 : i32
  %data = "kp.allocate"(%bytes) : (i64) -> !llvm.ptr<1>
  %steps = "kp.address_of"() {symbol = @steps} : () -> !llvm.ptr<1>
  %ten = llvm.getelementptr %steps[1] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  "kp.fill"(%data, %five, %count) : (!llvm.ptr<1>, i32, i64) -> ()
  call @launch_add(%data, %steps, %64, %64) : (!llvm.ptr<1>, !llvm.ptr<1>, i64, i64) -> ()
  %a = call @element(%data, %1) : (!llvm.ptr<1>, i64) -> i32
  %p = llvm.getelementptr %data[%last] : (!llvm.ptr<1>, i64) -> !llvm.ptr<1>, i32
  llvm.store %a, %p : i32, !llvm.ptr<1>
  call @launch_add(%data, %ten, %64, %64) : (!llvm.ptr<1>, !llvm.ptr<1>, i64, i64) -> ()
  %copy = "kp.allocate"(%bytes) : (i64) -> !llvm.ptr<1>
  "kp.copy"(%copy, %data, %bytes) : (!llvm.ptr<1>, !llvm.ptr<1>, i64) -> ()
  "kp.free"(%data) : (!llvm.ptr<1>) -> ()
  %total = "kp.address_of"() {symbol = @total} : () -> !llvm.ptr<1>
  %start = llvm.load %total : !llvm.ptr<1> -> i32
  %sum = scf.for %i = %0 to %count step %1 iter_args(%partial = %start) -> (i32) : i64 {
    %x = func.call @element(%copy, %i) : (!llvm.ptr<1>, i64) -> i32
    %next = arith.addi %partial, %x : i32
    scf.yield %next : i32
  }
  return %sum : i32
}

// Launches on the caller's array until its second element reaches the limit.
func.func @until(%data: !llvm.ptr<1> {kp.type = "i32"}, %limit: i32, %threads: i64) attributes {kp.program} {
  %1 = arith.constant 1 : i64
  %steps = "kp.address_of"() {symbol = @steps} : () -> !llvm.ptr<1>
  scf.while : () -> () {
    %x = func.call @element(%data, %1) : (!llvm.ptr<1>, i64) -> i32
    %more = arith.cmpi slt, %x, %limit : i32
    scf.condition(%more)
  } do {
    func.call @launch_add(%data, %steps, %1, %threads) : (!llvm.ptr<1>, !llvm.ptr<1>, i64, i64) -> ()
    scf.yield
  }
  llvm.store %limit, %data : i32, !llvm.ptr<1>
  return
}

func.func @order() attributes {kp.program} {
  %0 = arith.constant 0 : i64
  %1 = arith.constant 1 : i64
  %half = arith.constant 0.5 : f32
  %a = "kp.printf"(%1, %half) {format = "before %d %g\0A"} : (i64, f32) -> i1
  "kp.launch"(%1, %1, %1, %1, %1, %1, %0) {symbol = @speak} : (i64, i64, i64, i64, i64, i64, i64) -> ()
  %b = "kp.printf"() {format = "after\0A"} : () -> i1
  return
}

// Reads element `index` of an allocation, which it frees first if asked to.
func.func @misuse(%bytes: i64, %index: i64, %frees: i8) -> i32 attributes {kp.program} {
  %data = "kp.allocate"(%bytes) : (i64) -> !llvm.ptr<1>
  %flag = arith.trunci %frees : i8 to i1
  scf.if %flag {
    "kp.free"(%data) : (!llvm.ptr<1>) -> ()
  }
  %x = call @element(%data, %index) : (!llvm.ptr<1>, i64) -> i32
  return %x : i32
}
