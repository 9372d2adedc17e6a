// Spellings and ops that today's JAX does not print. The expected values are worked out from the
// specification of StableHLO.

func.func @older_attributes() {
  %x = "stablehlo.constant"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %t = "stablehlo.transpose"(%x) {permutation = dense<[1, 0]> : tensor<2xi64>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %s = "stablehlo.slice"(%t) {start_indices = dense<0> : tensor<2xi64>, limit_indices = dense<[3, 2]> : tensor<2xi64>,
    strides = dense<[2, 1]> : tensor<2xi64>} : (tensor<3x2xi32>) -> tensor<2x2xi32>
  %w = "stablehlo.reduce_window"(%s, %zero) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %sum = stablehlo.add %a, %b : tensor<i32>
    "stablehlo.return"(%sum) : (tensor<i32>) -> ()
  }) {window_dimensions = dense<[2, 1]> : tensor<2xi64>, padding = dense<[[1, 0], [0, 0]]> : tensor<2x2xi64>}
    : (tensor<2x2xi32>, tensor<i32>) -> tensor<2x2xi32>
  "check.expect_eq_const"(%w) {value = dense<[[1, 4], [4, 10]]> : tensor<2x2xi32>} : (tensor<2x2xi32>) -> ()
  return
}

func.func @older_ops() {
  %v = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %m = stablehlo.broadcast %v, sizes = [3] : (tensor<2xf32>) -> tensor<3x2xf32>
  %d = stablehlo.dot %m, %v, precision = [DEFAULT, HIGHEST] : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3xf32>
  %i = stablehlo.iota dim = 0 : tensor<3xui8>
  %ten = stablehlo.constant dense<10.0> : tensor<f32>
  %r = "stablehlo.map"(%d, %i) ({
  ^bb0(%a: tensor<f32>, %b: tensor<ui8>):
    %c = stablehlo.convert %b : (tensor<ui8>) -> tensor<f32>
    %e = stablehlo.fma %c, %ten, %a : tensor<f32>
    stablehlo.return %e : tensor<f32>
  }) {dimensions = array<i64: 0>} : (tensor<3xf32>, tensor<3xui8>) -> tensor<3xf32>
  check.expect_almost_eq_const %r, dense<[5.0, 15.0, 25.05]> : tensor<3xf32> {tolerance = 0.1 : f64}
  %n = stablehlo.get_dimension_size %m, dim = 0 : (tensor<3x2xf32>) -> tensor<i32>
  check.expect_eq_const %n, dense<3> : tensor<i32>
  return
}

// -----

func.func private @swap(%t: tuple<tensor<2xi32>, tuple<tensor<i1>>>) -> tuple<tensor<i1>, tensor<2xi32>> {
  %a = stablehlo.get_tuple_element %t[0] : (tuple<tensor<2xi32>, tuple<tensor<i1>>>) -> tensor<2xi32>
  %b = stablehlo.get_tuple_element %t[1] : (tuple<tensor<2xi32>, tuple<tensor<i1>>>) -> tuple<tensor<i1>>
  %c = "stablehlo.get_tuple_element"(%b) {index = 0 : i32} : (tuple<tensor<i1>>) -> tensor<i1>
  %r = stablehlo.tuple %c, %a : tuple<tensor<i1>, tensor<2xi32>>
  return %r : tuple<tensor<i1>, tensor<2xi32>>
}

func.func @tuples_and_branches() {
  %x = stablehlo.constant dense<[3, -4]> : tensor<2xi32>
  %no = stablehlo.constant dense<false> : tensor<i1>
  %inner = stablehlo.tuple %no : tuple<tensor<i1>>
  %t = stablehlo.tuple %x, %inner : tuple<tensor<2xi32>, tuple<tensor<i1>>>
  %s = call @swap(%t) : (tuple<tensor<2xi32>, tuple<tensor<i1>>>) -> tuple<tensor<i1>, tensor<2xi32>>
  %c = stablehlo.get_tuple_element %s[0] : (tuple<tensor<i1>, tensor<2xi32>>) -> tensor<i1>
  %y = stablehlo.get_tuple_element %s[1] : (tuple<tensor<i1>, tensor<2xi32>>) -> tensor<2xi32>
  %r = "stablehlo.if"(%c) ({
    stablehlo.return %y : tensor<2xi32>
  }, {
    %sign = stablehlo.sign %y : tensor<2xi32>
    stablehlo.return %sign : tensor<2xi32>
  }) : (tensor<i1>) -> tensor<2xi32>
  %which = stablehlo.constant dense<-1> : tensor<i32>
  %last = "stablehlo.case"(%which) ({
    stablehlo.return %x : tensor<2xi32>
  }, {
    stablehlo.return %r : tensor<2xi32>
  }) : (tensor<i32>) -> tensor<2xi32>
  check.expect_eq_const %last, dense<[1, -1]> : tensor<2xi32>
  return
}

// -----

// The region is wider than its input, and has control flow: it gives the greatest common divisor.
func.func @loop_in_a_region() {
  %x = stablehlo.constant dense<[[12, 18, 30], [7, 21, 0]]> : tensor<2x3xi8>
  %start = stablehlo.constant dense<0> : tensor<i8>
  %r = stablehlo.reduce(%x init: %start) across dimensions = [1] : (tensor<2x3xi8>, tensor<i8>) -> tensor<2xi32>
   reducer(%p: tensor<i32>, %q: tensor<i32>) {
    %zero = stablehlo.constant dense<0> : tensor<i32>
    %g:2 = stablehlo.while(%a = %p, %b = %q) : tensor<i32>, tensor<i32>
     cond {
      %more = stablehlo.compare NE, %b, %zero : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %more : tensor<i1>
    } do {
      %rest = stablehlo.remainder %a, %b : tensor<i32>
      stablehlo.return %b, %rest : tensor<i32>, tensor<i32>
    }
    stablehlo.return %g#0 : tensor<i32>
  }
  check.expect_eq_const %r, dense<[6, 7]> : tensor<2xi32>
  return
}

func.func @integer_edges() {
  %x = stablehlo.constant dense<[-2, -1, -1, 1, 3, 0]> : tensor<6xi64>
  %y = stablehlo.constant dense<[-1, -3, -2, -5, 4, 0]> : tensor<6xi64>
  %p = stablehlo.power %x, %y : tensor<6xi64>
  check.expect_eq_const %p, dense<[0, -1, 1, 1, 81, 1]> : tensor<6xi64>
  %a = stablehlo.constant dense<[-4611686018427387904, -1]> : tensor<2xi64>
  %b = stablehlo.constant dense<[12, -1]> : tensor<2xi64>
  %h = "chlo.mulhi"(%a, %b) : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  check.expect_eq_const %h, dense<[-3, 0]> : tensor<2xi64>
  %bits = stablehlo.constant dense<[true, false, true, false, false, false, false, true]> : tensor<8xi1>
  %byte = stablehlo.bitcast_convert %bits : (tensor<8xi1>) -> tensor<ui8>
  check.expect_eq_const %byte, dense<133> : tensor<ui8>
  return
}

func.func @total_order() {
  %x = stablehlo.constant dense<[-0.0, 0xFFC00000, 0x7F800000, 1.0]> : tensor<4xf32>
  %y = stablehlo.constant dense<[0.0, 0xFF800000, 0x7FC00000, 1.0]> : tensor<4xf32>
  %r = "stablehlo.compare"(%x, %y) {comparison_direction = #stablehlo<comparison_direction LT>,
    compare_type = #stablehlo<comparison_type TOTALORDER>} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  check.expect_eq_const %r, dense<[true, true, true, false]> : tensor<4xi1>
  return
}

func.func @reversed_window() {
  %x = stablehlo.constant dense<[[[1.0, 2.0, 4.0]]]> : tensor<1x1x3xf32>
  %k = stablehlo.constant dense<[[[1.0, 10.0]]]> : tensor<1x1x2xf32>
  %r = stablehlo.convolution(%x, %k) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {reverse = [1]}
    {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x3xf32>, tensor<1x1x2xf32>) -> tensor<1x1x2xf32>
  check.expect_eq_const %r, dense<[[[12.0, 24.0]]]> : tensor<1x1x2xf32>
  return
}

// -----

// Each feature has the mean 2 or 20, and with epsilon the deviation 2 or 4.
func.func @batch_norms() {
  %x = stablehlo.constant dense<[[1.0, 16.394449], [3.0, 23.605551]]> : tensor<2x2xf32>
  %scale = stablehlo.constant dense<[2.0, 4.0]> : tensor<2xf32>
  %offset = stablehlo.constant dense<[0.0, 1.0]> : tensor<2xf32>
  %y, %mean, %variance = "stablehlo.batch_norm_training"(%x, %scale, %offset) {epsilon = 3.0 : f32, feature_index = 1 : i64}
    : (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>)
  check.expect_almost_eq_const %y, dense<[[-1.0, -2.605551], [1.0, 4.605551]]> : tensor<2x2xf32>
  %z = "stablehlo.batch_norm_inference"(%x, %scale, %offset, %mean, %variance) <{epsilon = 3.000000e+00 : f32, feature_index = 1 : i64}>
    : (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  check.expect_almost_eq %y, %z : tensor<2x2xf32>
  %dy = stablehlo.constant dense<[[1.0, 0.0], [0.0, 0.0]]> : tensor<2x2xf32>
  %g:3 = "stablehlo.batch_norm_grad"(%x, %scale, %mean, %variance, %dy) {epsilon = 3.0 : f32, feature_index = 1 : i64}
    : (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>)
  check.expect_almost_eq_const %g#0, dense<[[0.375, 0.0], [-0.375, 0.0]]> : tensor<2x2xf32>
  check.expect_almost_eq_const %g#1, dense<[-0.5, 0.0]> : tensor<2xf32>
  check.expect_eq_const %g#2, dense<[1.0, 0.0]> : tensor<2xf32>
  return
}

// -----

func.func @narrow_integers() {
  %x = stablehlo.constant dense<[7, -8, -3, 0xF]> : tensor<4xi4>
  %y = stablehlo.constant dense<[2, 1, 5, 3]> : tensor<4xi4>
  %sum = stablehlo.add %x, %y : tensor<4xi4>
  %wide = stablehlo.convert %sum : (tensor<4xi4>) -> tensor<4xi32>
  %shifted = stablehlo.shift_right_logical %x, %y : tensor<4xi4>
  %zeros = stablehlo.count_leading_zeros %y : tensor<4xi4>
  %ones = stablehlo.popcnt %x : tensor<4xi4>
  %real = stablehlo.constant dense<[9.5, -100.0, -2.9, 0.0]> : tensor<4xf32>
  %nearest = stablehlo.convert %real : (tensor<4xf32>) -> tensor<4xi4>
  %all = stablehlo.concatenate %shifted, %zeros, %ones, %nearest, dim = 0
    : (tensor<4xi4>, tensor<4xi4>, tensor<4xi4>, tensor<4xi4>) -> tensor<16xi4>
  %word = stablehlo.bitcast_convert %x : (tensor<4xi4>) -> tensor<ui16>
  %pairs = stablehlo.bitcast_convert %word : (tensor<ui16>) -> tensor<8xui2>
  check.expect_eq_const %wide, dense<[-7, -7, 2, 2]> : tensor<4xi32>
  check.expect_eq_const %all, dense<[1, 4, 0, 1, 2, 3, 1, 2, 3, 1, 3, 4, 7, -8, -2, 0]> : tensor<16xi4>
  check.expect_eq_const %pairs, dense<[3, 1, 0, 2, 1, 3, 3, 3]> : tensor<8xui2>
  return
}

func.func @sizes_as_operands() {
  %shape = stablehlo.constant dense<[2, 3]> : tensor<2xi32>
  %columns = stablehlo.dynamic_iota %shape, dim = 1 : (tensor<2xi32>) -> tensor<2x3xi32>
  %six = stablehlo.constant dense<6> : tensor<1xi64>
  %flat = "stablehlo.dynamic_reshape"(%columns, %six) : (tensor<2x3xi32>, tensor<1xi64>) -> tensor<6xi32>
  %one = stablehlo.constant dense<1> : tensor<1xi64>
  %two = stablehlo.constant dense<2> : tensor<1xi64>
  %less = stablehlo.constant dense<-1> : tensor<1xi64>
  %odd = stablehlo.real_dynamic_slice %flat, %one, %six, %two
    : (tensor<6xi32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xi32>
  %nine = stablehlo.constant dense<9> : tensor<i32>
  %padded = stablehlo.dynamic_pad %odd, %nine, %less, %two, %one
    : (tensor<3xi32>, tensor<i32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<6xi32>
  check.expect_eq_const %padded, dense<[9, 0, 9, 2, 9, 9]> : tensor<6xi32>
  return
}

// A running total, and then one that must go in order: each step doubles what it carries.
func.func @scans() {
  %x = stablehlo.constant dense<[[5, 9, 2], [4, 1, 6]]> : tensor<2x3xi32>
  %first = stablehlo.constant dense<[7, 3]> : tensor<2xi32>
  %least:2 = chlo.scan(%x) inits (%first) dimension=1 attributes {is_associative = true} {
  ^bb0(%input: tensor<2xi32>, %carry: tensor<2xi32>):
    %next = stablehlo.minimum %input, %carry : tensor<2xi32>
    stablehlo.return %next, %next : tensor<2xi32>, tensor<2xi32>
  } : (tensor<2x3xi32>, tensor<2xi32>) -> (tensor<2x3xi32>, tensor<2xi32>)
  %doubled:2 = chlo.scan(%least#0) inits (%least#1) dimension=1 attributes {is_reverse = true} {
  ^bb0(%input: tensor<2xi32>, %carry: tensor<2xi32>):
    %twice = stablehlo.add %carry, %carry : tensor<2xi32>
    %next = stablehlo.add %twice, %input : tensor<2xi32>
    stablehlo.return %twice, %next : tensor<2xi32>, tensor<2xi32>
  } : (tensor<2x3xi32>, tensor<2xi32>) -> (tensor<2x3xi32>, tensor<2xi32>)
  check.expect_eq_const %doubled#0, dense<[[34, 12, 4], [14, 6, 2]]> : tensor<2x3xi32>
  check.expect_eq_const %doubled#1, dense<[39, 17]> : tensor<2xi32>
  return
}

// Each 1 is half a unit of the 256, and is lost by itself.
func.func @short_sums_round_each_step() {
  %x = stablehlo.constant dense<[256.0, 1.0, 1.0, 1.0, 1.0]> : tensor<5xbf16>
  %zero = stablehlo.constant dense<0.0> : tensor<bf16>
  %sum = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [0]
    : (tensor<5xbf16>, tensor<bf16>) -> tensor<bf16>
  check.expect_eq_const %sum, dense<256.0> : tensor<bf16>
  return
}

// zeta(2, 1/2) is pi^2 / 2, and each step down by 1 adds a term.
func.func @float_edges() {
  %x = stablehlo.constant dense<[-0.0, 0xFFC00000, 0xFFC00001, -3.0]> : tensor<4xf32>
  %y = stablehlo.constant dense<[0.0, 0x7F800000, 0x7FC00000, -2.0]> : tensor<4xf32>
  %weak = stablehlo.compare GE, %x, %y, WEAKORDER : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  check.expect_eq_const %weak, dense<[true, true, true, false]> : tensor<4xi1>
  %nan = stablehlo.constant dense<0x7FC00000> : tensor<f32>
  %no_fraction = stablehlo.reduce_precision %nan, format = e8m0 : tensor<f32>
  %minus_zero = stablehlo.constant dense<-0.0> : tensor<f32>
  %pole = chlo.digamma %minus_zero : tensor<f32> -> tensor<f32>
  check.expect_eq %no_fraction, %pole : tensor<f32>
  check.expect_close %pole, %nan, max_ulp_difference = 18446744073709551615 : tensor<f32>, tensor<f32>
  check.expect_eq_const %pole, dense<0x7F800000> : tensor<f32>
  %two = stablehlo.constant dense<2.0> : tensor<f32>
  %q = stablehlo.constant dense<-11.5> : tensor<f32>
  %zeta = chlo.zeta %two, %q : tensor<f32>, tensor<f32> -> tensor<f32>
  check.expect_almost_eq_const %zeta, dense<9.786319> : tensor<f32>
  return
}

// -----

module @jit_main attributes {mhlo.num_partitions = 1 : i32} {
  func.func public @main() -> (tensor<i1> {jax.result_info = ""}) {
    %x = stablehlo.constant dense_resource<weights> : tensor<3xf32>
    %same = stablehlo.custom_call @Sharding(%x) {mhlo.sharding = "{replicated}"} : (tensor<3xf32>) -> tensor<3xf32>
    %top:2 = stablehlo.custom_call @mhlo.topk(%same) {mhlo.attributes = {k = 2 : i64}, mhlo.version = 1 : i64}
      : (tensor<3xf32>) -> (tensor<2xf32>, tensor<2xi32>)
    %erf = stablehlo.custom_call @mhlo.erf(%top#0) {mhlo.attributes = {}} : (tensor<2xf32>) -> tensor<2xf32>
    %values = stablehlo.constant dense<[0.995322265, 0.842700793]> : tensor<2xf32>
    %places = stablehlo.constant dense<[2, 0]> : tensor<2xi32>
    stablehlo.custom_call @check.expect_close(%erf, %values) {has_side_effect = true} : (tensor<2xf32>, tensor<2xf32>) -> ()
    "stablehlo.custom_call"(%top#1, %places) <{call_target_name = "check.expect_eq"}> : (tensor<2xi32>, tensor<2xi32>) -> ()
    %ok = stablehlo.custom_call @check.eq(%erf, %values) : (tensor<2xf32>, tensor<2xf32>) -> tensor<i1>
    return %ok : tensor<i1>
  }
}

{-#
  dialect_resources: {
    builtin: {
      weights: "0x040000000000803F000000BF00000040"
    }
  }
#-}
