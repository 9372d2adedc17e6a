// RUN: pipectl opt %s --passes=dce --locations | FileCheck %s
// RUN: pipectl opt %s --fast-math | FileCheck %s --check-prefix=FAST

// CHECK-LABEL: func.func @facts(
__global__ void facts(volatile float *p, int i, int n)
{
    // CHECK: [[PRODUCT:%.*]] = arith.muli %arg1, %arg2 overflow<nsw> : i32
    // CHECK: llvm.getelementptr inbounds %arg0[[[PRODUCT]]] : (!llvm.ptr<1>, i32)
    // CHECK: llvm.load volatile
    float x = p[i * n];
    // CHECK: arith.mulf {{.*}} fastmath<contract>
    // CHECK: arith.addf {{%[0-9]+, %[0-9]+}} : f32
    // FAST: arith.mulf {{.*}} fastmath<{{.*}}reassoc
    // FAST: arith.addf {{%[0-9]+, %[0-9]+}} : f32
    x = __fadd_rn(x * x, x);
    // CHECK: math.sin {{.*}} fastmath<{{.*}}afn{{.*}}facts.cu":[[@LINE+2]]:5
    float sine, cosine;
    __sincosf(x, &sine, &cosine);
    // CHECK: func.call @kp.math.hypot.f32(
    p[0] = hypotf(sine, cosine);
}

// CHECK-LABEL: func.func @variables(
// CHECK: "kp.dynamic_shared"
// CHECK: "settable", alignment = 4, data = "\01\00\00\00\02\00\00\00", kp.type = "i32", size = 8, space = 4
// CHECK: fixed", alignment = 4, data = "\03\00\00\00\04\00\00\00\05\00\00\00", read_only
__constant__ int settable[2] = {1, 2};
__global__ void variables(int *p)
{
    const int fixed[3] = {3, 4, 5};
    extern __shared__ int dynamic[];
    *p = dynamic[0] + settable[*p] + fixed[*p];
}
