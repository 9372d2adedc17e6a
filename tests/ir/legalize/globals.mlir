// RUN: pipectl opt %s --passes=lower-globals | FileCheck %s --implicit-check-not=kp.global

"kp.global"() {sym_name = "unused", space = 1, size = 3, alignment = 1} : () -> ()
"kp.global"() {sym_name = "counter", space = 1, size = 8, alignment = 8} : () -> ()
"kp.global"() {sym_name = "first", space = 4, size = 3, alignment = 1, read_only, data = "abc"} : () -> ()
"kp.global"() {sym_name = "second", space = 4, size = 4, alignment = 4, read_only, data = "wxyz"} : () -> ()
// CHECK: "kp.global"() {sym_name = "flag"
// CHECK: "kp.global"() {sym_name = "tile"
"kp.global"() {sym_name = "flag", space = 3, size = 1, alignment = 1} : () -> ()
"kp.global"() {sym_name = "tile", space = 3, size = 64, alignment = 16} : () -> ()

// CHECK: @k({{.*}}kp.shared_bytes = 80, kp.tables = "abc\00wxyz"
// CHECK: "kp.argument"() {offset = 56} : () -> !llvm.ptr<1>
// CHECK-NEXT: arith.constant 8 : i64
// CHECK: "kp.argument"() {offset = 64, read_only} : () -> !llvm.ptr<4>
// CHECK: "kp.argument"() {offset = 64, read_only} : () -> !llvm.ptr<4>
// CHECK-NEXT: arith.constant 4 : i64
// CHECK: @flag
// CHECK: @tile
func.func @k() attributes {kp.kernel} {
  %counter = "kp.address_of"() {symbol = @counter} : () -> !llvm.ptr<1>
  %first = "kp.address_of"() {symbol = @first} : () -> !llvm.ptr<4>
  %second = "kp.address_of"() {symbol = @second} : () -> !llvm.ptr<4>
  %flag = "kp.address_of"() {symbol = @flag} : () -> !llvm.ptr<3>
  %tile = "kp.address_of"() {symbol = @tile} : () -> !llvm.ptr<3>
  return
}
