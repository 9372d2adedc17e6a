// Launches, their memory, and the runners' helpers.
module attributes {gpu.container_module} {
  memref.global "private" @counts : memref<2xi32> = dense<[100, 1]>

  gpu.module @first [#nvvm.target<chip = "sm_80">] {
    func.func @twice(%x: f32) -> f32 {
      %y = arith.addf %x, %x : f32
      return %y : f32
    }
    gpu.func @reverse(%data: memref<8xf32>) workgroup(%tile: memref<8xf32, #gpu.address_space<workgroup>>)
        private(%own: memref<1xf32, #gpu.address_space<private>>) kernel
        attributes {known_block_size = array<i32: 8, 1, 1>} {
      %t = gpu.thread_id x
      %x = memref.load %data[%t] : memref<8xf32>
      affine.store %x, %own[0] : memref<1xf32, #gpu.address_space<private>>
      memref.store %x, %tile[%t] : memref<8xf32, #gpu.address_space<workgroup>>
      gpu.barrier
      %other = affine.apply affine_map<(t) -> (7 - t)>(%t)
      %y = memref.load %tile[%other] : memref<8xf32, #gpu.address_space<workgroup>>
      %z = func.call @twice(%y) : (f32) -> f32
      %kept = affine.load %own[0] : memref<1xf32, #gpu.address_space<private>>
      %sum = arith.addf %z, %kept : f32
      memref.store %sum, %data[%t] : memref<8xf32>
      gpu.return
    }
  }

  gpu.module @second {
    gpu.func @reverse(%data: memref<?xf32, strided<[?], offset: ?>>, %negates: i1) kernel {
      %i = gpu.global_id x
      %x = memref.load %data[%i] : memref<?xf32, strided<[?], offset: ?>>
      %y = arith.negf %x : f32
      %z = arith.select %negates, %y, %x : f32
      memref.store %z, %data[%i] : memref<?xf32, strided<[?], offset: ?>>
      gpu.return
    }
  }

  func.func @main() {
    %0 = arith.constant 0 : index
    %1 = arith.constant 1 : index
    %2 = arith.constant 2 : index
    %4 = arith.constant 4 : index
    %8 = arith.constant 8 : index
    %yes = arith.constant true
    %ten = arith.constant 10.0 : f32
    %host = memref.alloc(%8) : memref<?xf32>
    %shown = memref.cast %host : memref<?xf32> to memref<*xf32>
    gpu.host_register %shown : memref<*xf32>
    call @fillResource1DFloat(%host, %ten) : (memref<?xf32>, f32) -> ()
    %mapped = call @mgpuMemGetDeviceMemRef1dFloat(%host) : (memref<?xf32>) -> memref<?xf32>
    %room = arith.constant 32 : i32
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %1, %gy = %2, %gz = %1)
               threads(%tx, %ty, %tz) in (%sx = %4, %sy = %1, %sz = %1) dynamic_shared_memory_size %room {
      %bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      %shared = memref.view %bytes[%8][] : memref<?xi8, #gpu.address_space<workgroup>> to memref<4xf32, #gpu.address_space<workgroup>>
      %i = affine.apply affine_map<(b, t)[s] -> (b * s + t)>(%by, %tx)[%4]
      %k = arith.index_cast %i : index to i32
      %x = arith.sitofp %k : i32 to f32
      memref.store %x, %shared[%tx] : memref<4xf32, #gpu.address_space<workgroup>>
      gpu.barrier
      %neighbour = index.xor %tx, %1
      %y = memref.load %shared[%neighbour] : memref<4xf32, #gpu.address_space<workgroup>>
      %old = memref.atomic_rmw addf %y, %mapped[%i] : (f32, memref<?xf32>) -> f32
      %counts = memref.get_global @counts : memref<2xi32>
      %two = arith.constant 2 : i32
      %a = memref.atomic_rmw addi %k, %counts[%0] : (i32, memref<2xi32>) -> i32
      %b = memref.atomic_rmw muli %two, %counts[%1] : (i32, memref<2xi32>) -> i32
      gpu.terminator
    }
    // CHECK: Unranked Memref base@ = 0x{{[0-9a-f]+}} rank = 1 offset = 0 sizes = [8] strides = [1] data =
    // CHECK-NEXT: [11, 10, 13, 12, 15, 14, 17, 16]
    call @printMemrefF32(%shown) : (memref<*xf32>) -> ()
    %counts = memref.get_global @counts : memref<2xi32>
    %both = vector.load %counts[%0] : memref<2xi32>, vector<2xi32>
    // CHECK-NEXT: ( 128, 256 )
    vector.print %both : vector<2xi32>
    %rows = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
    %running, %total = vector.scan <add>, %rows, %both {inclusive = false, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
    // CHECK-NEXT: ( ( 128, 129, 131 ), ( 256, 260, 265 ) )
    vector.print %running : vector<2x3xi32>
    %kinds = arith.constant dense<[1.5, 0xFF800000, 0x7FC00000, 0x00000001]> : vector<4xf32>
    %infinite = math.isinf %kinds : vector<4xf32>
    %normal = math.isnormal %kinds : vector<4xf32>
    // CHECK-NEXT: ( 0, 1, 0, 0 )
    // CHECK-NEXT: ( 1, 0, 0, 0 )
    vector.print %infinite : vector<4xi1>
    vector.print %normal : vector<4xi1>

    %t0 = gpu.wait async
    %device, %t1 = gpu.alloc async [%t0] () : memref<8xf32>
    %t2 = gpu.memcpy async [%t1] %device, %host : memref<8xf32>, memref<?xf32>
    %t3 = gpu.launch_func async [%t2] @first::@reverse blocks in (%1, %1, %1) threads in (%8, %1, %1) args(%device : memref<8xf32>)
    %odd = memref.subview %device[%1] [%4] [%2] : memref<8xf32> to memref<?xf32, strided<[?], offset: ?>>
    gpu.wait [%t3]
    gpu.launch_func @second::@reverse blocks in (%2, %1, %1) threads in (%2, %1, %1)
        args(%odd : memref<?xf32, strided<[?], offset: ?>>, %yes : i1)
    %done, %future = async.execute -> !async.value<memref<8xf32>> {
      async.yield %device : memref<8xf32>
    }
    %copied = async.execute [%done] (%future as %ready: !async.value<memref<8xf32>>) {
      gpu.memcpy %host, %ready : memref<?xf32>, memref<8xf32>
      async.yield
    }
    async.await %copied : !async.token
    // CHECK: [43, -44, 41, -42, 39, -40, 37, -38]
    call @printMemrefF32(%shown) : (memref<*xf32>) -> ()

    gpu.memset %device, %ten : memref<8xf32>, f32
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %1, %gy = %1, %gz = %1)
               threads(%tx, %ty, %tz) in (%sx = %1, %sy = %1, %sz = %2) {
      %is_last = index.cmp eq(%tz, %1)
      cf.cond_br %is_last, ^speak, ^end
    ^speak:
      %seven = arith.constant 7 : i32
      %small = arith.constant -2 : i8
      %v = amdgpu.raw_buffer_load {boundsCheck = true} %device[%seven] : memref<8xf32>, i32 -> vector<2xf32>
      amdgpu.sched_barrier allow = <valu|salu>
      %x:2 = vector.to_elements %v : vector<2xf32>
      // CHECK-NEXT: thread 1 of 2: -2 10.0 0.0
      gpu.printf "thread %lld of %lld: %d %.1f %.1f\n", %tz, %sz, %small, %x#0, %x#1 : index, index, i8, f32, f32
      cf.br ^end
    ^end:
      gpu.terminator
    }
    gpu.dealloc %device : memref<8xf32>
    return
  }

  func.func private @fillResource1DFloat(memref<?xf32>, f32)
  func.func private @mgpuMemGetDeviceMemRef1dFloat(memref<?xf32>) -> memref<?xf32>
  func.func private @printMemrefF32(%any: memref<*xf32>)
}
