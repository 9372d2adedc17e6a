// Expansions give valid IR on vectors, and stay vectors.
// RUN: pipectl opt %s --passes=lower-small-floats,legalize,check-legal --check -o %t
// RUN: FileCheck %s --implicit-check-not=f16 --implicit-check-not=extractelement <%t
// RUN: dumps_hold cat %t

// CHECK: @integers
func.func @integers(%x: vector<4xi16>) -> vector<4xi16> {
  %0 = math.absi %x : vector<4xi16>
  %1 = math.ctlz %0 : vector<4xi16>
  %2 = math.cttz %1 : vector<4xi16>
  %3 = llvm.intr.bitreverse(%2) : (vector<4xi16>) -> vector<4xi16>
  %4 = arith.minsi %3, %x : vector<4xi16>
  return %4 : vector<4xi16>
}

// CHECK: @floats
func.func @floats(%x: vector<4xf32>, %y: vector<4xf64>) -> (vector<4xf32>, vector<4xf64>) {
  %0 = math.floor %x : vector<4xf32>
  %1 = math.round %0 : vector<4xf32>
  %2 = arith.minimumf %1, %x : vector<4xf32>
  %3 = arith.maxnumf %2, %x : vector<4xf32>
  %4 = math.exp %3 : vector<4xf32>
  %5 = math.log2 %4 : vector<4xf32>
  %6 = math.rsqrt %5 : vector<4xf32>
  %7 = math.roundeven %y : vector<4xf64>
  %8 = math.fma %7, %y, %y : vector<4xf64>
  return %6, %8 : vector<4xf32>, vector<4xf64>
}

// CHECK: @small({{.*}}vector<4xi16>, {{.*}}) -> vector<4xi16>
func.func @small(%x: vector<4xf16>, %n: vector<4xi64>) -> vector<4xbf16> {
  %0 = arith.negf %x : vector<4xf16>
  %1 = math.fma %0, %x, %x : vector<4xf16>
  %2 = math.exp %1 : vector<4xf16>
  %3 = arith.cmpf olt, %2, %x : vector<4xf16>
  %4 = arith.extf %2 : vector<4xf16> to vector<4xf64>
  %5 = arith.truncf %4 : vector<4xf64> to vector<4xbf16>
  %6 = arith.sitofp %n : vector<4xi64> to vector<4xbf16>
  %7 = arith.select %3, %5, %6 : vector<4xi1>, vector<4xbf16>
  return %7 : vector<4xbf16>
}
