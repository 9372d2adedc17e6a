// The arithmetic that the IR lacks, and numbers as the runner prints them.
func.func @main() {
  // KERNEL
  %a = arith.constant dense<[7, -7, 7, -7]> : vector<4xi32>
  %b = arith.constant dense<[2, 2, -2, -2]> : vector<4xi32>
  %up = arith.ceildivsi %a, %b : vector<4xi32>
  %down = arith.floordivsi %a, %b : vector<4xi32>
  %unsigned = arith.ceildivui %a, %b : vector<4xi32>
  vector.print %up : vector<4xi32>
  vector.print %down : vector<4xi32>
  vector.print %unsigned : vector<4xi32>
  %sum, %carry = arith.addui_extended %a, %b : vector<4xi32>, vector<4xi1>
  vector.print %carry : vector<4xi1>
  %low, %high = arith.mului_extended %a, %b : vector<4xi32>
  vector.print %high : vector<4xi32>
  %x = arith.constant dense<[-81985529216486895, 9223372036854775807]> : vector<2xi64>
  %y = arith.constant dense<[1311768467463790320, -3]> : vector<2xi64>
  %signed:2 = arith.mulsi_extended %x, %y : vector<2xi64>
  %plain:2 = arith.mului_extended %x, %y : vector<2xi64>
  vector.print %signed#0 : vector<2xi64>
  vector.print %signed#1 : vector<2xi64>
  vector.print %plain#1 : vector<2xi64>
  %minus = arith.constant -1 : i32
  %wide = arith.index_cast %minus : i32 to index
  %zero_extended = arith.index_castui %minus : i32 to index
  vector.print %wide : index
  vector.print %zero_extended : index
  %two = arith.constant 2 : i32
  %six = arith.constant 6 : i32
  %exact = arith.divsi %six, %two exact : i32
  %power = math.ipowi %six, %exact : i32
  %inverse = math.ipowi %minus, %minus : i32
  vector.print %power : i32
  vector.print %inverse : i32

  %f = arith.constant dense<[1.5, 0x7F800000, 0x7FC00000, 0.0]> : vector<4xf32>
  %nan = math.isnan %f : vector<4xf32>
  %finite = math.isfinite %f : vector<4xf32>
  vector.print %nan : vector<4xi1>
  %ones = arith.constant dense<1.0> : vector<4xf32>
  %tame = arith.select %finite, %f, %ones : vector<4xi1>, vector<4xf32>
  %square = vector.shape_cast %tame : vector<4xf32> to vector<2x2xf32>
  %limits = arith.constant dense<[[2.0, 1.0], [0.5, 0.5]]> : vector<2x2xf32>
  %less = arith.cmpf olt, %square, %limits fastmath<nnan> : vector<2x2xf32>
  vector.print %less : vector<2x2xi1>
  %half = arith.constant 0.5 : f32
  %three = arith.constant 3.0 : f32
  %ten = arith.constant 1.0e10 : f32
  %raised = math.fpowi %half, %minus : f32, i32
  %clamped = math.clampf %ten to [%half, %three] : f32
  %root = math.sqrt %ten fastmath<contract> : f32
  %narrow = arith.truncf %half : f32 to f16
  vector.print %raised : f32 punctuation <comma>
  vector.print %clamped : f32 punctuation <no_punctuation>
  vector.print punctuation <close>
  vector.print str " 100% of a line\n"
  vector.print %root : f32
  vector.print %ten : f32
  vector.print %narrow : f16
  %unused = ub.poison : vector<2xf32>
  %yes = index.bool.constant true
  %bits = index.sizeof
  %chosen = arith.select %yes, %bits, %wide : index
  vector.print %chosen : index
  // END
  return
}
