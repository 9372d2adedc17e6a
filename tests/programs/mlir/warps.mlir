// Shuffles and reductions in a block of 45 threads, whose second warp has 13.
func.func @main() {
  %1 = arith.constant 1 : index
  %5 = arith.constant 5 : index
  %9 = arith.constant 9 : index
  %out = memref.alloc() : memref<45x10xi64>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %1, %gy = %1, %gz = %1)
             threads(%tx, %ty, %tz) in (%sx = %9, %sy = %5, %sz = %1) {
    %t = affine.linearize_index [%ty, %tx] by (5, 9) : index
    %x = arith.index_cast %t : index to i64
    %word = arith.index_cast %t : index to i32
    %float = arith.sitofp %x : i64 to f32
    %all = gpu.all_reduce add %float uniform {} : (f32) -> (f32)
    %a = arith.fptosi %all : f32 to i64
    %b = gpu.all_reduce %x uniform {
    ^bb0(%p: i64, %q: i64):
      %more = arith.maxsi %p, %q : i64
      gpu.yield %more : i64
    } : (i64) -> i64
    %c = gpu.subgroup_reduce add %x : (i64) -> i64
    %pairs = gpu.subgroup_reduce add %word cluster(size = 4, stride = 2) : (i32) -> i32
    %d = arith.extsi %pairs : i32 to i64
    %four = arith.constant 4 : i32
    %width = arith.constant 13 : i32
    %none = arith.constant -1 : i64
    %high = arith.constant 4294967296 : i64
    %large = arith.muli %x, %high : i64
    %read, %valid = gpu.shuffle xor %large, %four, %width : i64
    %lowered = arith.divsi %read, %high : i64
    %e = arith.select %valid, %lowered, %none : i64
    %f, %in_range = gpu.shuffle up %x, %four, %width : i64
    %g, %inside = gpu.rotate %x, 3, 8 : i64
    %odd = arith.trunci %x : i64 to i1
    %h = scf.if %odd -> i64 {
      %sum = gpu.subgroup_reduce add %x : (i64) -> i64
      scf.yield %sum : i64
    } else {
      %first = gpu.subgroup_broadcast %x, first_active_lane : i64
      scf.yield %first : i64
    }
    %lane = gpu.lane_id
    %warp = gpu.subgroup_id : index
    %warps = gpu.num_subgroups : index
    %size = gpu.subgroup_size : index
    %place = affine.linearize_index [%warp, %lane] by (100) : index
    %shape = affine.linearize_index [%warps, %size] by (100) : index
    %i = arith.index_cast %place : index to i64
    %j = arith.index_cast %shape : index to i64
    %row = vector.from_elements %a, %b, %c, %d, %e, %f, %g, %h, %i, %j : vector<10xi64>
    %0 = arith.constant 0 : index
    vector.store %row, %out[%t, %0] : memref<45x10xi64>, vector<10xi64>
    gpu.terminator
  }
  // CHECK: [990, 44, 496, 12, 4, 0, 3, 0, 0, 232]
  // CHECK: [990, 44, 496, 16, 3, 3, 2, 256, 7, 232]
  // CHECK: [990, 44, 494, 140, 36, 32, 35, 32, 100, 232]
  // CHECK: [990, 44, 494, 84, -1, 37, 41, 228, 109, 232]
  // CHECK: [990, 44, 494, 126, 40, 40, 44, 32, 112, 232]]
  %shown = memref.cast %out : memref<45x10xi64> to memref<*xi64>
  call @printMemrefI64(%shown) : (memref<*xi64>) -> ()
  return
}

func.func private @printMemrefI64(memref<*xi64>)
