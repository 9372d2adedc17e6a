// 2 * (A * transpose(A) + 1) for A[i][k] = (i + k) mod 5, over two tiles of k. The host checks it.
!a = !gpu.mma_matrix<16x16xf16, "AOp">
!b = !gpu.mma_matrix<16x16xf16, "BOp">
!c = !gpu.mma_matrix<16x16xf32, "COp">

func.func @main() {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %16 = arith.constant 16 : index
  %32 = arith.constant 32 : index
  %one = arith.constant 1.0 : f32
  %in = memref.alloc() : memref<16x32xf16>
  %out = memref.alloc() : memref<16x17xf32>
  affine.parallel (%i, %k) = (0, 0) to (16, 32) {
    %n = affine.apply affine_map<(i, k) -> ((i + k) mod 5)>(%i, %k)
    %word = arith.index_cast %n : index to i32
    %x = arith.sitofp %word : i32 to f16
    affine.store %x, %in[%i, %k] : memref<16x32xf16>
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %1, %gy = %1, %gz = %1)
             threads(%tx, %ty, %tz) in (%sx = %32, %sy = %1, %sz = %1) {
    %start = gpu.subgroup_mma_constant_matrix %one : !c
    %sum = scf.for %k = %0 to %32 step %16 iter_args(%c = %start) -> !c {
      %a = gpu.subgroup_mma_load_matrix %in[%0, %k] {leadDimension = 32 : index} : memref<16x32xf16> -> !a
      %b = gpu.subgroup_mma_load_matrix %in[%0, %k] {leadDimension = 32 : index, transpose} : memref<16x32xf16> -> !b
      %d = gpu.subgroup_mma_compute %a, %b, %c {b_transpose} : !a, !b -> !c
      scf.yield %d : !c
    }
    %own = gpu.subgroup_mma_extract_thread_local %sum[%1] : !c -> f32
    %same = gpu.subgroup_mma_insert_thread_local %own, %sum[%1] : f32, !c -> !c
    %twice = gpu.subgroup_mma_elementwise addf %sum, %same : (!c, !c) -> !c
    gpu.subgroup_mma_store_matrix %twice, %out[%0, %1] {leadDimension = 17 : index} : !c, memref<16x17xf32>
    gpu.terminator
  }
  %right = affine.parallel (%i, %j) = (0, 0) to (16, 16) reduce ("addi") -> i32 {
    %dot = affine.for %k = 0 to 32 iter_args(%sum = %one) -> f32 {
      %x = affine.load %in[%i, %k] : memref<16x32xf16>
      %y = affine.load %in[%j, %k] : memref<16x32xf16>
      %product = arith.mulf %x, %y : f16
      %wide = arith.extf %product : f16 to f32
      %next = arith.addf %sum, %wide : f32
      affine.yield %next : f32
    }
    %wanted = arith.addf %dot, %dot : f32
    %found = affine.load %out[%i, %j + 1] : memref<16x17xf32>
    %equal = arith.cmpf oeq, %wanted, %found : f32
    %count = arith.extui %equal : i1 to i32
    affine.yield %count : i32
  }
  // CHECK: {{^}}256{{$}}
  vector.print %right : i32
  return
}
