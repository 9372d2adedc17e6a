// RUN: pipectl opt %s | FileCheck %s

// CHECK-LABEL: func.func @k(
// CHECK-SAME: !llvm.ptr<1> {kp.name = "out", kp.no_alias, kp.type = "u16"}
// CHECK-SAME: !llvm.ptr<3> {kp.name = "scratch", kp.type = "f64"}
// CHECK-SAME: !llvm.ptr<4> {kp.name = "table", kp.read_only, kp.type = "i8"}
// CHECK-SAME: !llvm.ptr<4> {kp.alignment = 16, kp.by_value = 16, kp.name = "v", kp.type = "u32"}
// CHECK-SAME: kp.block = array<i64: 8, 4, 1>
// CHECK-NOT: func.func
__attribute__((reqd_work_group_size(8, 4, 1))) kernel void k(global ushort4 *restrict out,
                                                             local double *scratch,
                                                             constant char *table, uint3 v)
{
    out[0].y = scratch[0] + table[v.z];
}
