// Loops, branches and blocks.
#tile = affine_map<(i)[n] -> (i + 3, n)>
#odd = affine_set<(i)[n] : (i mod 2 - 1 == 0, n - i >= 0)>

func.func private @collatz(%start: i32) -> (i32, i32) {
  %0 = arith.constant 0 : i32
  %1 = arith.constant 1 : i32
  %3 = arith.constant 3 : i32
  cf.br ^head(%start, %0 : i32, i32)
^head(%n: i32, %steps: i32):
  %next = arith.addi %steps, %1 : i32
  %done = arith.cmpi eq, %n, %1 : i32
  cf.cond_br %done, ^exit, ^step
^step:
  %parity = arith.andi %n, %1 : i32
  %half = arith.shrui %n, %1 : i32
  cf.switch %parity : i32, [
    default: ^odd,
    0: ^head(%half, %next : i32, i32),
    7: ^exit
  ]
^odd:
  %triple = arith.muli %n, %3 overflow<nsw> : i32
  %more = arith.addi %triple, %1 : i32
  cf.br ^head(%more, %next : i32, i32)
^exit:
  return %steps, %start : i32, i32
}

func.func @main() {
  // KERNEL
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %7 = arith.constant 7 : index
  %27 = arith.constant 27 : i32
  %steps:2 = func.call @collatz(%27) : (i32) -> (i32, i32)
  vector.print %steps#0 : i32
  %ok = arith.cmpi eq, %steps#1, %27 : i32
  cf.assert %ok, "the start is kept"

  %sum, %most = scf.parallel (%i, %j) = (%0, %1) to (%7, %7) step (%2, %1) init (%0, %1) -> (index, index) {
    %x = index.mul %i, %j
    scf.reduce(%x, %x : index, index) {
    ^bb0(%a: index, %b: index):
      %c = index.add %a, %b
      scf.reduce.return %c : index
    }, {
    ^bb0(%a: index, %b: index):
      %c = index.maxs %a, %b
      scf.reduce.return %c : index
    }
  }
  vector.print %sum : index
  vector.print %most : index

  %m = memref.alloca() : memref<4x8xindex>
  scf.forall (%i, %j) in (4, 8) {
    %x = affine.linearize_index [%i, %j] by (4, 10) : index
    memref.store %x, %m[%i, %j] : memref<4x8xindex>
  }
  scf.forall (%i) = (1) to (%7) step (2) {
    memref.store %0, %m[%1, %i] : memref<4x8xindex>
  }
  affine.for %i = 0 to 8 step 3 {
    %part = affine.for %j = affine_map<(i) -> (i)>(%i) to min #tile(%i)[%7] iter_args(%s = %0) -> index {
      %x = affine.load %m[%j floordiv 3, symbol(%7) - %j] : memref<4x8xindex>
      %y = affine.if #odd(%j)[%7] -> index {
        affine.yield %x : index
      } else {
        %z = affine.apply affine_map<(j)[n] -> ((j - n) mod 5 + (-j) ceildiv 4 + (j - 9) floordiv 7 + 100)>(%j)[%7]
        affine.yield %z : index
      }
      %t = arith.addi %s, %y : index
      affine.yield %t : index
    }
    vector.print %part : index
  }
  %product = affine.parallel (%i, %j) = (1, max(0, symbol(%2))) to (4, min(symbol(%7), 5)) step (1, 2) reduce ("muli") -> i64 {
    %x = affine.max affine_map<(i, j) -> (i, j - 1)>(%i, %j)
    %y = index.casts %x : index to i64
    affine.yield %y : i64
  }
  vector.print %product : i64
  %place:3 = affine.delinearize_index %sum into (%7, 5) : index, index, index
  vector.print %place#0 : index
  vector.print %place#1 : index
  vector.print %place#2 : index

  scf.for %i = %0 to %7 step %2 {
    %picked = scf.index_switch %i -> index
    case 2 {
      scf.yield %sum : index
    }
    case 6 {
      scf.yield %most : index
    }
    default {
      %inner = scf.execute_region -> index {
        %small = index.cmp ult(%i, %2)
        cf.cond_br %small, ^early, ^late(%i : index)
      ^early:
        scf.yield %7 : index
      ^late(%x: index):
        %y = index.shl %x, %2
        scf.yield %y : index
      }
      scf.yield %inner : index
    }
    vector.print %picked : index
  }

  %row = memref.subview %m[3, 0] [1, %7] [1, 1] : memref<4x8xindex> to memref<?xindex, strided<[1], offset: 24>>
  %all = memref.cast %row : memref<?xindex, strided<[1], offset: 24>> to memref<?xindex, strided<[1], offset: ?>>
  %last = scf.while (%rest = %all) : (memref<?xindex, strided<[1], offset: ?>>) -> memref<?xindex, strided<[1], offset: ?>> {
    %n = memref.dim %rest, %0 : memref<?xindex, strided<[1], offset: ?>>
    %more = arith.cmpi ugt, %n, %2 : index
    scf.condition(%more) %rest : memref<?xindex, strided<[1], offset: ?>>
  } do {
  ^bb0(%rest: memref<?xindex, strided<[1], offset: ?>>):
    %n = memref.dim %rest, %0 : memref<?xindex, strided<[1], offset: ?>>
    %fewer = index.sub %n, %2
    %tail = memref.subview %rest[2] [%fewer] [1] : memref<?xindex, strided<[1], offset: ?>> to memref<?xindex, strided<[1], offset: ?>>
    scf.yield %tail : memref<?xindex, strided<[1], offset: ?>>
  }
  %x = memref.load %last[%0] : memref<?xindex, strided<[1], offset: ?>>
  vector.print %x : index

  %from = arith.constant 126 : i8
  %to = arith.constant 130 : i8
  %by = arith.constant 3 : i8
  scf.for unsigned %i = %from to %to step %by : i8 {
    vector.print %i : i8
  }
  // END
  return
}
