// Vectors of any rank, and their transfers.
#product = {
  indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>],
  iterator_types = ["parallel", "parallel", "reduction"]
}

func.func @main() {
  // KERNEL
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %2 = arith.constant 2 : index
  %pad = arith.constant -1.0 : f32
  %a = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : vector<2x3xf32>
  %m = memref.alloca() : memref<2x3xf32>
  vector.transfer_write %a, %m[%0, %0] {in_bounds = [true, true]} : vector<2x3xf32>, memref<2x3xf32>
  %edge = vector.transfer_read %m[%1, %1], %pad : memref<2x3xf32>, vector<2x3xf32>
  vector.print %edge : vector<2x3xf32>
  %corner = vector.create_mask %1, %2 : vector<2x3xi1>
  %turned = vector.transfer_read %m[%0, %0], %pad, %corner {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<2x3xf32>, vector<3x2xf32>
  vector.print %turned : vector<3x2xf32>
  %spread = vector.transfer_read %m[%0, %1], %pad {in_bounds = [false, true], permutation_map = affine_map<(i, j) -> (i, 0)>} : memref<2x3xf32>, vector<2x2xf32>
  %row = vector.extract %a[%1] : vector<3xf32> from vector<2x3xf32>
  %one = vector.extract %row[%2] : f32 from vector<3xf32>
  %changed = vector.insert %one, %spread[0, %1] : f32 into vector<2x2xf32>
  %product = vector.contract #product %a, %edge, %changed : vector<2x3xf32>, vector<2x3xf32> into vector<2x2xf32>
  vector.print %product : vector<2x2xf32>
  %pair = vector.from_elements %one, %pad : vector<2xf32>
  %outer = vector.outerproduct %pair, %row, %a : vector<2xf32>, vector<3xf32>
  %flipped = vector.transpose %outer, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %flat = vector.shape_cast %flipped : vector<3x2xf32> to vector<6xf32>
  vector.print %flat : vector<6xf32>
  %slice = vector.extract_strided_slice %a {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x3xf32> to vector<2x2xf32>
  %put = vector.insert_strided_slice %pair, %a {offsets = [1, 1], strides = [1]} : vector<2xf32> into vector<2x3xf32>
  %fused = vector.fma %slice, %slice, %changed : vector<2x2xf32>
  vector.print %fused : vector<2x2xf32>
  %sums = vector.multi_reduction <add>, %put, %row [0] : vector<2x3xf32> to vector<3xf32>
  %mixed = vector.shuffle %sums, %pair [4, 0, 2, 1] : vector<3xf32>, vector<2xf32>
  %even, %odd = vector.deinterleave %mixed : vector<4xf32> -> vector<2xf32>
  %woven = vector.interleave %odd, %even : vector<2xf32> -> vector<4xf32>
  vector.print %woven : vector<4xf32>
  %some = vector.constant_mask [2] : vector<3xi1>
  %most = vector.mask %some { vector.reduction <maxnumf>, %row : vector<3xf32> into f32 } : vector<3xi1> -> f32
  %all = vector.reduction <mul>, %row, %most : vector<3xf32> into f32
  vector.print %all : f32
  %wide = vector.broadcast %pair : vector<2xf32> to vector<2x2xf32>
  vector.print %wide : vector<2x2xf32>
  %halves = vector.bitcast %pair : vector<2xf32> to vector<4xi16>
  %whole = vector.bitcast %halves : vector<4xi16> to vector<1xi64>
  vector.print %halves : vector<4xi16>
  vector.print %whole : vector<1xi64>

  %line = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32> into memref<6xf32>
  %offsets = arith.constant dense<[4, 1, 1000]> : vector<3xi32>
  %gathered = vector.gather %line[%1][%offsets], %some, %sums : memref<6xf32>, vector<3xi32>, vector<3xi1>, vector<3xf32> into vector<3xf32>
  vector.scatter %line[%0][%offsets], %some, %gathered : memref<6xf32>, vector<3xi32>, vector<3xi1>, vector<3xf32>
  %gaps = arith.constant dense<[true, false, true]> : vector<3xi1>
  %loaded = vector.maskedload %line[%1], %gaps, %row : memref<6xf32>, vector<3xi1>, vector<3xf32> into vector<3xf32>
  %expanded = vector.expandload %line[%2], %gaps, %loaded : memref<6xf32>, vector<3xi1>, vector<3xf32> into vector<3xf32>
  vector.compressstore %line[%0], %gaps, %gathered : memref<6xf32>, vector<3xi1>, vector<3xf32>
  vector.maskedstore %line[%2], %some, %expanded : memref<6xf32>, vector<3xi1>, vector<3xf32>
  %end = vector.load %line[%0] : memref<6xf32>, vector<6xf32>
  vector.print %end : vector<6xf32>
  %vectors = memref.alloca() : memref<2xvector<3xf32>>
  memref.store %row, %vectors[%0] : memref<2xvector<3xf32>>
  memref.store %loaded, %vectors[%1] : memref<2xvector<3xf32>>
  %first = memref.load %vectors[%0] : memref<2xvector<3xf32>>
  %parts:3 = vector.to_elements %first : vector<3xf32>
  %alone = vector.broadcast %parts#2 : f32 to vector<f32>
  vector.print %alone : vector<f32>
  %steps = vector.step : vector<3xindex>
  vector.print %steps : vector<3xindex>
  // END
  return
}
