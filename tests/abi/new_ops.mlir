// Uses the ops that guards.sh adds to a copy of the core. Thread 5 prints the lesser of 5 and -2,
// then of 5 and 9.
func.func @new_ops(%low: i32, %high: i32) attributes {kp.kernel} {
  %t = "kp.thread_id"() {dimension = 0} : () -> i32
  %hinted = "kp.new_hint"(%t) : (i32) -> i32
  %first = "kp.new_least"(%hinted, %low) : (i32, i32) -> i32
  %second = "kp.new_least"(%hinted, %high) : (i32, i32) -> i32
  %five = arith.constant 5 : i32
  %is_five = arith.cmpi eq, %t, %five : i32
  scf.if %is_five {
    %done = "kp.printf"(%first, %second) {format = "%d %d\0A"} : (i32, i32) -> i1
  }
  return
}
