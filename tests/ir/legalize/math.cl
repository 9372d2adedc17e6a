// RUN: pipectl opt %s --kernel=k --passes=inline,promote,legalize,check-legal --locations -o %t
// RUN: FileCheck %s <%t && mlir-opt --allow-unregistered-dialect %t -o /dev/null
// RUN: mkdir empty cut && echo // >empty/math.mlir
// RUN: ! KERNPIPE_DATA_PATH=empty:$KERNPIPE_DATA_PATH pipectl opt %s --passes=legalize 2>%t
// RUN: grep "math.cl:.*has no function 'kp.math.hypot.f32'" %t
// RUN: grep -A3 -B1 -x '// @kp.math.hypot.f32' "$KP_BUILD/data/math.mlir" >cut/math.mlir
// RUN: ! KERNPIPE_DATA_PATH=cut:$KERNPIPE_DATA_PATH pipectl opt %s --passes=legalize 2>%t
// RUN: grep "math.cl:.*is damaged in the math library cut/math.mlir" %t

// Two calls share one copy of a table, and the copied code has the line of its call.
// CHECK: sym_name = "kp.math.PIBITS_TBL"
// CHECK-NOT: sym_name = "kp.math.PIBITS_TBL"
// CHECK-NOT: func.call
kernel void k(global double *wide, global float *narrow)
{
    // The table is read only for huge angles.
    // CHECK: scf.if
    // CHECK: llvm.load {{.*}}!llvm.ptr<4>{{.*}}math.cl":[[@LINE+1]]
    wide[0] = sin(wide[0]);
    wide[1] = sin(wide[1]);
    narrow[0] = hypot(narrow[0], narrow[1]);
    // CHECK: [[X:%.*]] = llvm.load {{.*}}math.cl":[[@LINE+3]]
    // CHECK: [[SQUARE:%.*]] = arith.mulf [[X]], [[X]]
    // CHECK: arith.mulf [[SQUARE]], [[X]]
    narrow[2] = pow(narrow[2], 3.0f);
}
