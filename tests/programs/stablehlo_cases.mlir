// Made by stablehlo_cases.py with JAX 0.10.2, from seed 0.
// add 0
module @jit_add attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf16>, %arg1: tensor<12xf16>) -> (tensor<12xf16> {jax.result_info = "result"}) {
    %0 = stablehlo.add %arg0, %arg1 : tensor<12xf16>
    return %0 : tensor<12xf16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x00bc007ea4c2000000800e11c3c2e84340da2fc300383b40"> : tensor<12xf16>
  %in1 = stablehlo.constant dense<"0x008000bcb05c18bb4b42d33a03b73ac12e4150bf6c3f0038"> : tensor<12xf16>
  %out:1 = call @case(%in0, %in1) : (tensor<12xf16>, tensor<12xf16>) -> (tensor<12xf16>)
  check.expect_eq_const %out#0, dense<"0x00bc007ea35c18bb4b42d43aa3c35c3d2bda6cc5b6403b41"> : tensor<12xf16>
  return
}
// -----
// sub 0
module @jit_sub attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf16>, %arg1: tensor<12xf16>) -> (tensor<12xf16> {jax.result_info = "result"}) {
    %0 = stablehlo.subtract %arg0, %arg1 : tensor<12xf16>
    return %0 : tensor<12xf16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x40dadf34f6bd323440da007c00c1007e6243000040da5e3f"> : tensor<12xf16>
  %in1 = stablehlo.constant dense<"0xd040007c0000b05c443d2240007e007e537bf9c2007cb83c"> : tensor<12xf16>
  %out:1 = call @case(%in0, %in1) : (tensor<12xf16>, tensor<12xf16>) -> (tensor<12xf16>)
  check.expect_eq_const %out#0, dense<"0x53da00fcf6bdafdc4bda007c007e007e53fbf94200fc4c39"> : tensor<12xf16>
  return
}
// -----
// mul 0
module @jit_mul attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xbf16>, %arg1: tensor<12xbf16>) -> (tensor<12xbf16> {jax.result_info = "result"}) {
    %0 = stablehlo.multiply %arg0, %arg1 : tensor<12xbf16>
    return %0 : tensor<12xbf16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x78c0807fc07f807f56c06c3f6a476040c07f80bf807f6040"> : tensor<12xbf16>
  %in1 = stablehlo.constant dense<"0x80ff6a470080ddbd364078bf2a3fdd3f2f40604020c01e40"> : tensor<12xbf16>
  %out:1 = call @case(%in0, %in1) : (tensor<12xbf16>, tensor<12xbf16>) -> (tensor<12xbf16>)
  check.expect_eq_const %out#0, dense<"0x807f807fc07f80ff18c165bf1b47c140c07f60c080ff0a41"> : tensor<12xbf16>
  return
}
// -----
// max 0
module @jit_max attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf64>, %arg1: tensor<12xf64>) -> (tensor<12xf64> {jax.result_info = "result"}) {
    %0 = stablehlo.maximum %arg0, %arg1 : tensor<12xf64>
    return %0 : tensor<12xf64>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0xdc8038fbb931fdbf000000000000000000000000004ced40b6d62414f4b003c068830d10cb80e9bfb07d4a3b55e7f9bf7c2b4454314505c0b0b0368adeb9e8bf48c15bcf50950a40000000000000008000000000000069c01684af63703e0c40"> : tensor<12xf64>
  %in1 = stablehlo.constant dense<"0x8a02dffd7b1b0cc0cad587a232eb0fc0609669ef82d3f53f00000000000000801c916e1f2675f93fc8b4ed9d3355e43f0000000000c07240581aa02e7ef0edbf0000000000000000000000000000f0ff0000000000000c409c1705c53ce30d40"> : tensor<12xf64>
  %out:1 = call @case(%in0, %in1) : (tensor<12xf64>, tensor<12xf64>) -> (tensor<12xf64>)
  check.expect_eq_const %out#0, dense<"0xdc8038fbb931fdbf000000000000000000000000004ced4000000000000000801c916e1f2675f93fc8b4ed9d3355e43f0000000000c07240b0b0368adeb9e8bf48c15bcf50950a4000000000000000800000000000000c409c1705c53ce30d40"> : tensor<12xf64>
  return
}
// -----
// min 0
module @jit_min attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf32>, %arg1: tensor<12xf32>) -> (tensor<12xf32> {jax.result_info = "result"}) {
    %0 = stablehlo.minimum %arg0, %arg1 : tensor<12xf32>
    return %0 : tensor<12xf32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x3e7b8f3d0000807f000020c000000080d3a03c4000000000000080ff00606a47000080ff88796fc0000048c305072240"> : tensor<12xf32>
  %in1 = stablehlo.constant dense<"0xd2281a40d560953f0000c07fb325e43fdda37a3f0000803f00006040000080ff7e02d3beae2a5b3f0a943dc0c6ba4040"> : tensor<12xf32>
  %out:1 = call @case(%in0, %in1) : (tensor<12xf32>, tensor<12xf32>) -> (tensor<12xf32>)
  check.expect_eq_const %out#0, dense<"0x3e7b8f3dd560953f0000c0ff00000080dda37a3f00000000000080ff000080ff000080ff88796fc0000048c305072240"> : tensor<12xf32>
  return
}
// -----
// rem 0
module @jit_rem attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf64>, %arg1: tensor<12xf64>) -> (tensor<12xf64> {jax.result_info = "result"}) {
    %0 = stablehlo.remainder %arg0, %arg1 : tensor<12xf64>
    return %0 : tensor<12xf64>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x00000000000004c0000000000000f0bfdcc1fc4c85f30cc094117d2baed90fc0000000000000f03f00000000000000808406cf53218bfd3f00000000004ced4096d3423500eb04c00000000000c072401044e7e95bd3dbbf00000000000069c0"> : tensor<12xf64>
  %in1 = stablehlo.constant dense<"0x0000000000c07240000000000000f0ff743b8f62e9e90440000000000000f03f3871cf1f5fff0f40000000000000f03f64a8a725ae7e08c0000000000000f87fc2f6b124f82500c01472bcd2f4e4f2bf00000000000004c000000000000004c0"> : tensor<12xf64>
  %out:1 = call @case(%in0, %in1) : (tensor<12xf64>, tensor<12xf64>) -> (tensor<12xf64>)
  check.expect_eq_const %out#0, dense<"0x00000000000004c0000000000000f0bfd00cdbd43713f0bf5046f4adb866efbf000000000000f03f00000000000000808406cf53218bfd3f000000000000f87f507343422014e3bf0005da20dda2aa3f1044e7e95bd3dbbf0000000000000080"> : tensor<12xf64>
  return
}
// -----
// div 0
module @jit_div attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf32>, %arg1: tensor<12xf32>) -> (tensor<12xf32> {jax.result_info = "result"}) {
    %0 = stablehlo.divide %arg0, %arg1 : tensor<12xf32>
    return %0 : tensor<12xf32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x6f5010c0087478c0a5a40dc02ec2e2bf47100ec000606a470000c07f00006040c12dde3f0000807fa4ca32bfdc54d63f"> : tensor<12xf32>
  %in1 = stablehlo.constant dense<"0x890d8d3f000000006fe20b40000080bf32d5d3bf000096435784e0bf00606a476e2b3dbf67204bc0000080ff000080ff"> : tensor<12xf32>
  %out:1 = call @case(%in0, %in1) : (tensor<12xf32>, tensor<12xf32>) -> (tensor<12xf32>)
  %out_0_by = stablehlo.constant dense<"0x0000803e0000003f0000003f0000003f0000003f0000803b0000003f0000803f0000803e0000003f0000803f0000803f"> : tensor<12xf32>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<12xf32>
  check.expect_almost_eq_const %out_0_to, dense<"0xa3f502bf000080fff69b01bf2ec2623f13af2b3f0000483f0000c07ff1aa7438d75516bf000080ff0000000000000080"> : tensor<12xf32>, tolerance = 9.537e-07
  return
}
// -----
// atan2 0
module @jit_atan2 attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf32>, %arg1: tensor<12xf32>) -> (tensor<12xf32> {jax.result_info = "result"}) {
    %0 = stablehlo.atan2 %arg0, %arg1 : tensor<12xf32>
    return %0 : tensor<12xf32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x0d8922bf00000000d93832401da353c000606a47000020c0d81bbdbfb7362240000060404972583eb6a5a6bf6105e73f"> : tensor<12xf32>
  %in1 = stablehlo.constant dense<"0x000048c3000048c32d051e3f00009643000080bf0530043fca922340d98f7d40000080bf5b847cc0e55a71400000003f"> : tensor<12xf32>
  %out:1 = call @case(%in0, %in1) : (tensor<12xf32>, tensor<12xf32>) -> (tensor<12xf32>)
  %out_0_by = stablehlo.constant dense<"0x0000803e0000803e0000003f0000803f0000003f0000003f0000803f0000803f0000003f0000803e0000803f0000003f"> : tensor<12xf32>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<12xf32>
  check.expect_almost_eq_const %out_0_to, dense<"0xd8db48bfdb0f493f02242d3ff99634bc6610493fb3fd2ebf302d06bf6db2113f2daf6c3ff7a2453f2633aabe3078263f"> : tensor<12xf32>, tolerance = 9.537e-07
  return
}
// -----
// pow 0
module @jit_pow attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xbf16>, %arg1: tensor<12xbf16>) -> (tensor<12xbf16> {jax.result_info = "result"}) {
    %0 = stablehlo.power %arg0, %arg1 : tensor<12xbf16>
    return %0 : tensor<12xbf16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x2ebfa6bf803f003f807f1b3f44c080ff00001f3fabbf1340"> : tensor<12xbf16>
  %in1 = stablehlo.constant dense<"0x0080008074c048c334407fc048c360405fc09643c07f5740"> : tensor<12xbf16>
  %out:1 = call @case(%in0, %in1) : (tensor<12xbf16>, tensor<12xbf16>) -> (tensor<12xbf16>)
  %out_0_by = stablehlo.constant dense<"0x803f803f803f003f003f003e803f003f003f803f003f003d"> : tensor<12xbf16>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<12xbf16>
  check.expect_almost_eq_const %out_0_to, dense<"0x803f803f803f807f807f6c3f0000807f807f0000c07f033f"> : tensor<12xbf16>, tolerance = 1.562e-02
  return
}
// -----
// add_int 0
module @jit_add attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xi8>, %arg1: tensor<12xi8>) -> (tensor<12xi8> {jax.result_info = "result"}) {
    %0 = stablehlo.add %arg0, %arg1 : tensor<12xi8>
    return %0 : tensor<12xi8>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x0aff0e417f3001d7800bff19"> : tensor<12xi8>
  %in1 = stablehlo.constant dense<"0xe5018008088000d4f5300008"> : tensor<12xi8>
  %out:1 = call @case(%in0, %in1) : (tensor<12xi8>, tensor<12xi8>) -> (tensor<12xi8>)
  check.expect_eq_const %out#0, dense<"0xef008e4987b001ab753bff21"> : tensor<12xi8>
  return
}
// -----
// sub_int 0
module @jit_sub attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xui32>, %arg1: tensor<12xui32>) -> (tensor<12xui32> {jax.result_info = "result"}) {
    %0 = stablehlo.subtract %arg0, %arg1 : tensor<12xui32>
    return %0 : tensor<12xui32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x15000000200000000b00000020000000460000002d0000003700000000000000020000000e000000450000001e000000"> : tensor<12xui32>
  %in1 = stablehlo.constant dense<"0x0100000000000000010000000b0000003c000000090000001900000000000000200000000000000006000000ffffffff"> : tensor<12xui32>
  %out:1 = call @case(%in0, %in1) : (tensor<12xui32>, tensor<12xui32>) -> (tensor<12xui32>)
  check.expect_eq_const %out#0, dense<"0x14000000200000000a000000150000000a000000240000001e00000000000000e2ffffff0e0000003f0000001f000000"> : tensor<12xui32>
  return
}
// -----
// mul_int 0
module @jit_mul attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xui64>, %arg1: tensor<12xui64>) -> (tensor<12xui64> {jax.result_info = "result"}) {
    %0 = stablehlo.multiply %arg0, %arg1 : tensor<12xui64>
    return %0 : tensor<12xui64>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0xffffffffffffffff02000000000000001400000000000000ffffffffffffffff1a0000000000000000000000000000001100000000000000130000000000000000000000000000001900000000000000ffffffffffffffff1800000000000000"> : tensor<12xui64>
  %in1 = stablehlo.constant dense<"0x1200000000000000ffffffffffffffff000000000000000046000000000000001d000000000000004000000000000000000000000000000035000000000000003700000000000000310000000000000000000000000000004300000000000000"> : tensor<12xui64>
  %out:1 = call @case(%in0, %in1) : (tensor<12xui64>, tensor<12xui64>) -> (tensor<12xui64>)
  check.expect_eq_const %out#0, dense<"0xeefffffffffffffffeffffffffffffff0000000000000000bafffffffffffffff20200000000000000000000000000000000000000000000ef030000000000000000000000000000c90400000000000000000000000000004806000000000000"> : tensor<12xui64>
  return
}
// -----
// max_int 0
module @jit_max attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xi8>, %arg1: tensor<12xi8>) -> (tensor<12xi8> {jax.result_info = "result"}) {
    %0 = stablehlo.maximum %arg0, %arg1 : tensor<12xi8>
    return %0 : tensor<12xi8>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0xe500c60008c308c100c4ffff"> : tensor<12xi8>
  %in1 = stablehlo.constant dense<"0x37110880c11200ff0832f200"> : tensor<12xi8>
  %out:1 = call @case(%in0, %in1) : (tensor<12xi8>, tensor<12xi8>) -> (tensor<12xi8>)
  check.expect_eq_const %out#0, dense<"0x37110800081208ff0832ff00"> : tensor<12xi8>
  return
}
// -----
// min_int 0
module @jit_min attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xi8>, %arg1: tensor<12xi8>) -> (tensor<12xi8> {jax.result_info = "result"}) {
    %0 = stablehlo.minimum %arg0, %arg1 : tensor<12xi8>
    return %0 : tensor<12xi8>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x140017302b0808020080ff46"> : tensor<12xi8>
  %in1 = stablehlo.constant dense<"0x013d7f1920f3f9ceffffe401"> : tensor<12xi8>
  %out:1 = call @case(%in0, %in1) : (tensor<12xi8>, tensor<12xi8>) -> (tensor<12xi8>)
  check.expect_eq_const %out#0, dense<"0x0100171920f3f9ceff80e401"> : tensor<12xi8>
  return
}
// -----
// rem_int 0
module @jit_rem attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xui16>, %arg1: tensor<12xui16>) -> (tensor<12xui16> {jax.result_info = "result"}) {
    %0 = stablehlo.remainder %arg0, %arg1 : tensor<12xui16>
    return %0 : tensor<12xui16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x0200160002000500ffff01003e001f000100000000000200"> : tensor<12xui16>
  %in1 = stablehlo.constant dense<"0x00002c00000002001a003d00000000000100360044000000"> : tensor<12xui16>
  %out:1 = call @case(%in0, %in1) : (tensor<12xui16>, tensor<12xui16>) -> (tensor<12xui16>)
  check.expect_eq_const %out#0, dense<"0x02001600020001000f0001003e001f000000000000000200"> : tensor<12xui16>
  return
}
// -----
// div_int 0
module @jit_div attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xui8>, %arg1: tensor<12xui8>) -> (tensor<12xui8> {jax.result_info = "result"}) {
    %0 = stablehlo.divide %arg0, %arg1 : tensor<12xui8>
    return %0 : tensor<12xui8>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x000a0808004300003e000044"> : tensor<12xui8>
  %in1 = stablehlo.constant dense<"0x040024ffff03020041201338"> : tensor<12xui8>
  %out:1 = call @case(%in0, %in1) : (tensor<12xui8>, tensor<12xui8>) -> (tensor<12xui8>)
  check.expect_eq_const %out#0, dense<"0x00ff0000001600ff00000001"> : tensor<12xui8>
  return
}
// -----
// eq 0
module @jit_eq attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xui64>, %arg1: tensor<12xui64>) -> (tensor<12xi1> {jax.result_info = "result"}) {
    %0 = stablehlo.compare EQ, %arg0, %arg1, UNSIGNED : (tensor<12xui64>, tensor<12xui64>) -> tensor<12xi1>
    return %0 : tensor<12xi1>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x42000000000000002c00000000000000000000000000000002000000000000000100000000000000010000000000000000000000000000004300000000000000000000000000000001000000000000002d000000000000002700000000000000"> : tensor<12xui64>
  %in1 = stablehlo.constant dense<"0x02000000000000003e00000000000000140000000000000001000000000000000f0000000000000002000000000000003500000000000000020000000000000040000000000000001d0000000000000040000000000000004000000000000000"> : tensor<12xui64>
  %out:1 = call @case(%in0, %in1) : (tensor<12xui64>, tensor<12xui64>) -> (tensor<12xi1>)
  check.expect_eq_const %out#0, dense<[false, false, false, false, false, false, false, false, false, false, false, false]> : tensor<12xi1>
  return
}
// -----
// ne 0
module @jit_ne attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf32>, %arg1: tensor<12xf32>) -> (tensor<12xi1> {jax.result_info = "result"}) {
    %0 = stablehlo.compare NE, %arg0, %arg1, FLOAT : (tensor<12xf32>, tensor<12xf32>) -> tensor<12xi1>
    return %0 : tensor<12xi1>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0xd9a67b406d9b73bf000080ff0000003f0000c07fffc40ac0946b024060a81e3d0000003f01292ec08ca75abe23fcfc3f"> : tensor<12xf32>
  %in1 = stablehlo.constant dense<"0x0000803f0000000060727440000080ff0d05bbbfaf63823f000020c036d36e4000009643886533c03f2ea33f000020c0"> : tensor<12xf32>
  %out:1 = call @case(%in0, %in1) : (tensor<12xf32>, tensor<12xf32>) -> (tensor<12xi1>)
  check.expect_eq_const %out#0, dense<[true, true, true, true, true, true, true, true, true, true, true, true]> : tensor<12xi1>
  return
}
// -----
// lt 0
module @jit_lt attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf64>, %arg1: tensor<12xf64>) -> (tensor<12xi1> {jax.result_info = "result"}) {
    %0 = stablehlo.compare LT, %arg0, %arg1, FLOAT : (tensor<12xf64>, tensor<12xf64>) -> tensor<12xi1>
    return %0 : tensor<12xi1>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x4081282617c4f1bfacb8a919a05605c07038890ba7aa05c0f053d13d553bf6bf54b9ecdf4c1efa3ff01d9e6aca30df3f000000000000f0ff0000000000000c405662fd405a12024000000000004ced40000000000000f0ffa4ab4301946af7bf"> : tensor<12xf64>
  %in1 = stablehlo.constant dense<"0x60e8624eb2f3f33f0000000000000c40000000000000f03facbb898f754800c06405339b0275fabff854cdf11566e0bf00000000000000809c2aaaceece5ff3f20df3da1055d08c000000000000069c068f528a87ab2eabfa4eeff47c6daf2bf"> : tensor<12xf64>
  %out:1 = call @case(%in0, %in1) : (tensor<12xf64>, tensor<12xf64>) -> (tensor<12xi1>)
  check.expect_eq_const %out#0, dense<[true, true, true, false, false, false, true, false, false, false, true, true]> : tensor<12xi1>
  return
}
// -----
// le 0
module @jit_le attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf64>, %arg1: tensor<12xf64>) -> (tensor<12xi1> {jax.result_info = "result"}) {
    %0 = stablehlo.compare LE, %arg0, %arg1, FLOAT : (tensor<12xf64>, tensor<12xf64>) -> tensor<12xi1>
    return %0 : tensor<12xi1>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x00000000004ced405c9f2339d2fd004000000000000069c0000000000000f07f487f6d537359f7bfc0d8c131d4ef004000000000000004c0000000000000f87ff6b86f2266ba0cc05498130b315d0cc01cf46371d7fb0a4000000000000069c0"> : tensor<12xf64>
  %in1 = stablehlo.constant dense<"0x00000000000069c0000000000000f07f000000000000f0bf58b7a0abb84303c058b166494891e43f00000000004ced403e74502dd3ad0f4058d19848dcc0f5bf000000000000e03f1885dfea683fecbfbef336b2b3040b40cec854a68cd402c0"> : tensor<12xf64>
  %out:1 = call @case(%in0, %in1) : (tensor<12xf64>, tensor<12xf64>) -> (tensor<12xi1>)
  check.expect_eq_const %out#0, dense<[false, true, true, false, true, true, true, false, true, true, true, true]> : tensor<12xi1>
  return
}
// -----
// gt 0
module @jit_gt attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xi1>, %arg1: tensor<12xi1>) -> (tensor<12xi1> {jax.result_info = "result"}) {
    %0 = stablehlo.compare GT, %arg0, %arg1, UNSIGNED : (tensor<12xi1>, tensor<12xi1>) -> tensor<12xi1>
    return %0 : tensor<12xi1>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<[false, true, false, true, true, false, true, true, false, false, false, false]> : tensor<12xi1>
  %in1 = stablehlo.constant dense<[true, true, false, true, false, false, false, true, true, true, false, true]> : tensor<12xi1>
  %out:1 = call @case(%in0, %in1) : (tensor<12xi1>, tensor<12xi1>) -> (tensor<12xi1>)
  check.expect_eq_const %out#0, dense<[false, false, false, false, true, false, true, false, false, false, false, false]> : tensor<12xi1>
  return
}
// -----
// ge 0
module @jit_ge attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xui32>, %arg1: tensor<12xui32>) -> (tensor<12xi1> {jax.result_info = "result"}) {
    %0 = stablehlo.compare GE, %arg0, %arg1, UNSIGNED : (tensor<12xui32>, tensor<12xui32>) -> tensor<12xi1>
    return %0 : tensor<12xi1>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x180000000100000021000000390000001a000000000000002f0000000200000036000000000000004200000028000000"> : tensor<12xui32>
  %in1 = stablehlo.constant dense<"0x0200000039000000ffffffff24000000ffffffff01000000240000000b00000020000000000000003800000001000000"> : tensor<12xui32>
  %out:1 = call @case(%in0, %in1) : (tensor<12xui32>, tensor<12xui32>) -> (tensor<12xi1>)
  check.expect_eq_const %out#0, dense<[true, false, false, true, false, false, true, false, true, true, true, true]> : tensor<12xi1>
  return
}
// -----
// bitwise_and 0
module @jit_bitwise_and attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xui8>, %arg1: tensor<12xui8>) -> (tensor<12xui8> {jax.result_info = "result"}) {
    %0 = stablehlo.and %arg0, %arg1 : tensor<12xui8>
    return %0 : tensor<12xui8>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x3023ff1608393419150e0d2f"> : tensor<12xui8>
  %in1 = stablehlo.constant dense<"0x152302204208ff0201172b12"> : tensor<12xui8>
  %out:1 = call @case(%in0, %in1) : (tensor<12xui8>, tensor<12xui8>) -> (tensor<12xui8>)
  check.expect_eq_const %out#0, dense<"0x102302000008340001060902"> : tensor<12xui8>
  return
}
// -----
// bitwise_or 0
module @jit_bitwise_or attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xi16>, %arg1: tensor<12xi16>) -> (tensor<12xi16> {jax.result_info = "result"}) {
    %0 = stablehlo.or %arg0, %arg1 : tensor<12xi16>
    return %0 : tensor<12xi16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0xf6ff3400008010000100caff2b000100dcffc2ff10000080"> : tensor<12xi16>
  %in1 = stablehlo.constant dense<"0xffffff7f3a001000ff7fe2ff21000400100023000a001000"> : tensor<12xi16>
  %out:1 = call @case(%in0, %in1) : (tensor<12xi16>, tensor<12xi16>) -> (tensor<12xi16>)
  check.expect_eq_const %out#0, dense<"0xffffff7f3a801000ff7feaff2b000500dcffe3ff1a001080"> : tensor<12xi16>
  return
}
// -----
// bitwise_xor 0
module @jit_bitwise_xor attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xi16>, %arg1: tensor<12xi16>) -> (tensor<12xi16> {jax.result_info = "result"}) {
    %0 = stablehlo.xor %arg0, %arg1 : tensor<12xi16>
    return %0 : tensor<12xi16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0xd8ffbeffff7f22001000eaffffffcaff1700ff7f01001000"> : tensor<12xi16>
  %in1 = stablehlo.constant dense<"0x0080e9ff1a00ff7f0100ff7f00000080010032000000ffff"> : tensor<12xi16>
  %out:1 = call @case(%in0, %in1) : (tensor<12xi16>, tensor<12xi16>) -> (tensor<12xi16>)
  check.expect_eq_const %out#0, dense<"0xd87f5700e57fdd7f11001580ffffca7f1600cd7f0100efff"> : tensor<12xi16>
  return
}
// -----
// shift_left 0
module @jit_shift_left attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xui64>, %arg1: tensor<12xui64>) -> (tensor<12xui64> {jax.result_info = "result"}) {
    %0 = stablehlo.shift_left %arg0, %arg1 : tensor<12xui64>
    return %0 : tensor<12xui64>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x3300000000000000390000000000000000000000000000000000000000000000220000000000000002000000000000001e0000000000000002000000000000004000000000000000370000000000000026000000000000004000000000000000"> : tensor<12xui64>
  %in1 = stablehlo.constant dense<"0x000000000000000002000000000000000000000000000000020000000000000001000000000000003900000000000000020000000000000000000000000000000000000000000000160000000000000041000000000000001600000000000000"> : tensor<12xui64>
  %out:1 = call @case(%in0, %in1) : (tensor<12xui64>, tensor<12xui64>) -> (tensor<12xui64>)
  check.expect_eq_const %out#0, dense<"0x3300000000000000e40000000000000000000000000000000000000000000000440000000000000000000000000000047800000000000000020000000000000040000000000000000000c00d0000000000000000000000000000001000000000"> : tensor<12xui64>
  return
}
// -----
// shift_right_logical 0
module @jit_shift_right_logical attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xui32>, %arg1: tensor<12xui32>) -> (tensor<12xui32> {jax.result_info = "result"}) {
    %0 = stablehlo.shift_right_logical %arg0, %arg1 : tensor<12xui32>
    return %0 : tensor<12xui32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x020000000100000000000000200000002000000020000000000000000000000005000000140000002000000000000000"> : tensor<12xui32>
  %in1 = stablehlo.constant dense<"0x0200000001000000010000000600000032000000000000004200000005000000460000001a0000000100000001000000"> : tensor<12xui32>
  %out:1 = call @case(%in0, %in1) : (tensor<12xui32>, tensor<12xui32>) -> (tensor<12xui32>)
  check.expect_eq_const %out#0, dense<"0x000000000000000000000000000000000000000020000000000000000000000000000000000000001000000000000000"> : tensor<12xui32>
  return
}
// -----
// shift_right_arithmetic 0
module @jit_shift_right_arithmetic attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xui32>, %arg1: tensor<12xui32>) -> (tensor<12xui32> {jax.result_info = "result"}) {
    %0 = stablehlo.shift_right_arithmetic %arg0, %arg1 : tensor<12xui32>
    return %0 : tensor<12xui32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x01000000ffffffff0200000000000000000000003d000000ffffffff140000000200000029000000ffffffff00000000"> : tensor<12xui32>
  %in1 = stablehlo.constant dense<"0x140000000000000000000000ffffffff0e0000002a0000000100000011000000000000003700000000000000ffffffff"> : tensor<12xui32>
  %out:1 = call @case(%in0, %in1) : (tensor<12xui32>, tensor<12xui32>) -> (tensor<12xui32>)
  check.expect_eq_const %out#0, dense<"0x00000000ffffffff02000000000000000000000000000000ffffffff000000000200000000000000ffffffff00000000"> : tensor<12xui32>
  return
}
// -----
// bitwise_not 0
module @jit_bitwise_not attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xi64>) -> (tensor<12xi64> {jax.result_info = "result"}) {
    %0 = stablehlo.not %arg0 : tensor<12xi64>
    return %0 : tensor<12xi64>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x2b000000000000000000000000000000c4ffffffffffffff3200000000000000ffffffffffffff7ff8ffffffffffffff010000000000000037000000000000001c000000000000004000000000000000cafffffffffffffff6ffffffffffffff"> : tensor<12xi64>
  %out:1 = call @case(%in0) : (tensor<12xi64>) -> (tensor<12xi64>)
  check.expect_eq_const %out#0, dense<"0xd4ffffffffffffffffffffffffffffff3b00000000000000cdffffffffffffff00000000000000800700000000000000feffffffffffffffc8ffffffffffffffe3ffffffffffffffbfffffffffffffff35000000000000000900000000000000"> : tensor<12xi64>
  return
}
// -----
// clz 0
module @jit_clz attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xi64>) -> (tensor<12xi64> {jax.result_info = "result"}) {
    %0 = stablehlo.count_leading_zeros %arg0 : tensor<12xi64>
    return %0 : tensor<12xi64>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x000000000000008000000000000000000100000000000000dfffffffffffffff2400000000000000fbffffffffffffff01000000000000000000000000000080ffffffffffffff7fc7ffffffffffffffffffffffffffffffffffffffffffffff"> : tensor<12xi64>
  %out:1 = call @case(%in0) : (tensor<12xi64>) -> (tensor<12xi64>)
  check.expect_eq_const %out#0, dense<"0x000000000000000040000000000000003f0000000000000000000000000000003a0000000000000000000000000000003f0000000000000000000000000000000100000000000000000000000000000000000000000000000000000000000000"> : tensor<12xi64>
  return
}
// -----
// population_count 0
module @jit_population_count attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xi8>) -> (tensor<12xi8> {jax.result_info = "result"}) {
    %0 = stablehlo.popcnt %arg0 : tensor<12xi8>
    return %0 : tensor<12xi8>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x3e1fff01007f0034f0dd7fcc"> : tensor<12xi8>
  %out:1 = call @case(%in0) : (tensor<12xi8>) -> (tensor<12xi8>)
  check.expect_eq_const %out#0, dense<"0x050508010007000304060704"> : tensor<12xi8>
  return
}
// -----
// neg 0
module @jit_neg attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xi64>) -> (tensor<12xi64> {jax.result_info = "result"}) {
    %0 = stablehlo.negate %arg0 : tensor<12xi64>
    return %0 : tensor<12xi64>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0xffffffffffffff7f01000000000000003900000000000000400000000000000000000000000000000100000000000000280000000000000001000000000000000000000000000000dbffffffffffffff0000000000000000ffffffffffffff7f"> : tensor<12xi64>
  %out:1 = call @case(%in0) : (tensor<12xi64>) -> (tensor<12xi64>)
  check.expect_eq_const %out#0, dense<"0x0100000000000080ffffffffffffffffc7ffffffffffffffc0ffffffffffffff0000000000000000ffffffffffffffffd8ffffffffffffffffffffffffffffff0000000000000000250000000000000000000000000000000100000000000080"> : tensor<12xi64>
  return
}
// -----
// abs 0
module @jit_abs attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xi32>) -> (tensor<12xi32> {jax.result_info = "result"}) {
    %0 = stablehlo.abs %arg0 : tensor<12xi32>
    return %0 : tensor<12xi32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0xbeffffff0000000001000000ffffff7f010000002d000000d0ffffff01000000ffffffffcaffffff0000008001000000"> : tensor<12xi32>
  %out:1 = call @case(%in0) : (tensor<12xi32>) -> (tensor<12xi32>)
  check.expect_eq_const %out#0, dense<"0x420000000000000001000000ffffff7f010000002d000000300000000100000001000000360000000000008001000000"> : tensor<12xi32>
  return
}
// -----
// sign 0
module @jit_sign attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xi32>) -> (tensor<12xi32> {jax.result_info = "result"}) {
    %0 = stablehlo.sign %arg0 : tensor<12xi32>
    return %0 : tensor<12xi32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0xbbffffff36000000f1ffffffffffff7f0000000039000000c7ffffffffffffff20000000050000000100000020000000"> : tensor<12xi32>
  %out:1 = call @case(%in0) : (tensor<12xi32>) -> (tensor<12xi32>)
  check.expect_eq_const %out#0, dense<"0xffffffff01000000ffffffff010000000000000001000000ffffffffffffffff01000000010000000100000001000000"> : tensor<12xi32>
  return
}
// -----
// floor 0
module @jit_floor attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf16>) -> (tensor<12xf16> {jax.result_info = "result"}) {
    %0 = stablehlo.floor %arg0 : tensor<12xf16>
    return %0 : tensor<12xf16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x00431c43b4c080ba007eb05c134200c14cba00bc023d0043"> : tensor<12xf16>
  %out:1 = call @case(%in0) : (tensor<12xf16>) -> (tensor<12xf16>)
  check.expect_eq_const %out#0, dense<"0x0042004200c200bc007eb05c004200c200bc00bc003c0042"> : tensor<12xf16>
  return
}
// -----
// ceil 0
module @jit_ceil attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf16>) -> (tensor<12xf16> {jax.result_info = "result"}) {
    %0 = stablehlo.ceil %arg0 : tensor<12xf16>
    return %0 : tensor<12xf16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x537ba6c10080003c007cbfc303b7537b17af40daaa430743"> : tensor<12xf16>
  %out:1 = call @case(%in0) : (tensor<12xf16>) -> (tensor<12xf16>)
  check.expect_eq_const %out#0, dense<"0x537b00c00080003c007c00c20080537b008040da00440044"> : tensor<12xf16>
  return
}
// -----
// round 0
module @jit_round attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xbf16>) -> (tensor<12xbf16> {jax.result_info = "result"}) {
    %0 = stablehlo.round_nearest_afz %arg0 : tensor<12xbf16>
    return %0 : tensor<12xbf16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x81bf20c0dabf8c3f008058be48c3964397be003f803f5e40"> : tensor<12xbf16>
  %out:1 = call @case(%in0) : (tensor<12xbf16>) -> (tensor<12xbf16>)
  check.expect_eq_const %out#0, dense<"0x80bf40c000c0803f0080008048c396430080803f803f4040"> : tensor<12xbf16>
  return
}
// -----
// is_finite 0
module @jit_is_finite attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf16>) -> (tensor<12xi1> {jax.result_info = "result"}) {
    %0 = stablehlo.is_finite %arg0 : (tensor<12xf16>) -> tensor<12xi1>
    return %0 : tensor<12xi1>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x537b00bc00c10043537b0000f4bab05c537b00fc007cb05c"> : tensor<12xf16>
  %out:1 = call @case(%in0) : (tensor<12xf16>) -> (tensor<12xi1>)
  check.expect_eq_const %out#0, dense<[true, true, true, true, true, true, true, true, true, false, false, true]> : tensor<12xi1>
  return
}
// -----
// square 0
module @jit_square attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf32>) -> (tensor<12xf32> {jax.result_info = "result"}) {
    %0 = chlo.square %arg0 : tensor<12xf32> -> tensor<12xf32>
    return %0 : tensor<12xf32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x000020c00dd22c400c13183e0000807f0000964300606a47000000800c34d33f0000008000009643a32803bf0000803f"> : tensor<12xf32>
  %out:1 = call @case(%in0) : (tensor<12xf32>) -> (tensor<12xf32>)
  check.expect_eq_const %out#0, dense<"0x0000c840dc55e9403fadb43c0000807f00c8af47a493564f00000000d63e2e400000000000c8af473b65863e0000803f"> : tensor<12xf32>
  return
}
// -----
// sqrt 0
module @jit_sqrt attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf64>) -> (tensor<12xf64> {jax.result_info = "result"}) {
    %0 = stablehlo.sqrt %arg0 : tensor<12xf64>
    return %0 : tensor<12xf64>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x184a89f6020b0fc00000000000c072400000000000000c40000000000000e03fd082a6ec01ac02c00000000000000c40000000000000f03ffa516cbaaf0202c00000000000000c4082a9f1eada2d0b40000000000000f03f0000000000000080"> : tensor<12xf64>
  %out:1 = call @case(%in0) : (tensor<12xf64>) -> (tensor<12xf64>)
  %out_0_by = stablehlo.constant dense<"0x000000000000e03f000000000000a03f000000000000e03f000000000000f03f000000000000e03f000000000000e03f000000000000f03f000000000000e03f000000000000e03f000000000000e03f000000000000f03f000000000000f03f"> : tensor<12xf64>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<12xf64>
  check.expect_almost_eq_const %out_0_to, dense<"0x000000000000f8ffeb2f37d10c52e13f493f6811eaeeed3fcd3b7f669ea0e63f000000000000f8ff493f6811eaeeed3f000000000000f03f000000000000f8ff493f6811eaeeed3fe3187e69c07ded3f000000000000f03f0000000000000080"> : tensor<12xf64>, tolerance = 1.776e-15
  return
}
// -----
// rsqrt 0
module @jit_rsqrt attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf32>) -> (tensor<12xf32> {jax.result_info = "result"}) {
    %0 = stablehlo.rsqrt %arg0 : tensor<12xf32>
    return %0 : tensor<12xf32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x059bb9bf00606a47000000800000003f00006040a4436c3f1aacb73e000048c3000080ff1d31a53f000020c00a8d3b40"> : tensor<12xf32>
  %out:1 = call @case(%in0) : (tensor<12xf32>) -> (tensor<12xf32>)
  %out_0_by = stablehlo.constant dense<"0x0000003f0000803f0000003f0000003f0000803f0000003f0000003f0000003f0000003f0000803f0000003f0000803f"> : tensor<12xf32>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<12xf32>
  check.expect_almost_eq_const %out_0_to, dense<"0x0000c0ff59c6853b000080fff304353f77d6083f273d053f8cb5553f0000c0ff0000c0ffaf58613f0000c0ff628b153f"> : tensor<12xf32>, tolerance = 9.537e-07
  return
}
// -----
// cbrt 0
module @jit_cbrt attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf32>) -> (tensor<12xf32> {jax.result_info = "result"}) {
    %0 = stablehlo.cbrt %arg0 : tensor<12xf32>
    return %0 : tensor<12xf32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x39f023c00000003f000048c307c687bd000080bf000020c0f573cdbf54c7d7bfda25f93f0000008039ff3ac00000807f"> : tensor<12xf32>
  %out:1 = call @case(%in0) : (tensor<12xf32>) -> (tensor<12xf32>)
  %out_0_by = stablehlo.constant dense<"0x0000003f0000803f0000003e0000803f0000803f0000003f0000003f0000003f0000003f0000803f0000003f0000003f"> : tensor<12xf32>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<12xf32>
  check.expect_almost_eq_const %out_0_to, dense<"0xf6222fbff52f4b3f1b233bbf5338cfbe000080bf05b92dbf60de15bfa35618bf69d11f3f0000008087fd36bf0000807f"> : tensor<12xf32>, tolerance = 9.537e-07
  return
}
// -----
// log 0
module @jit_log attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf32>) -> (tensor<12xf32> {jax.result_info = "result"}) {
    %0 = stablehlo.log %arg0 : tensor<12xf32>
    return %0 : tensor<12xf32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x1813313f9552424026956c40000020c0000020c080b37cc0000048c324c6d9bf3234b6bedf5968bfd92db03e00000000"> : tensor<12xf32>
  %out:1 = call @case(%in0) : (tensor<12xf32>) -> (tensor<12xf32>)
  %out_0_by = stablehlo.constant dense<"0x0000803f0000003f0000003f0000003f0000003f0000003f0000003f0000003f0000003f0000003f0000003f0000003f"> : tensor<12xf32>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<12xf32>
  check.expect_almost_eq_const %out_0_to, dense<"0xfbb9bcbe56290e3f5b59273fffffffffffffffffffffffffffffffffffffffffffffffffffffffffad8d08bf000080ff"> : tensor<12xf32>, tolerance = 9.537e-07
  return
}
// -----
// log1p 0
module @jit_log1p attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf32>) -> (tensor<12xf32> {jax.result_info = "result"}) {
    %0 = stablehlo.log_plus_one %arg0 : tensor<12xf32>
    return %0 : tensor<12xf32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0xeef6c0bf000060400000c07f374a8e3f5064ba3f000080bf00000000158952bf000000800000c07ff4295c3ff6d5debf"> : tensor<12xf32>
  %out:1 = call @case(%in0) : (tensor<12xf32>) -> (tensor<12xf32>)
  %out_0_by = stablehlo.constant dense<"0x0000003f0000003f0000003f0000803f0000803f0000003f0000803f0000003f0000803f0000003f0000803f0000003f"> : tensor<12xf32>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<12xf32>
  check.expect_almost_eq_const %out_0_to, dense<"0xffffffff9c85403fffffffffdc593f3f4c0b663f000080ff0000000023375dbf00000080ffffffffa2de1e3fffffffff"> : tensor<12xf32>, tolerance = 9.537e-07
  return
}
// -----
// tanh 0
module @jit_tanh attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xbf16>) -> (tensor<12xbf16> {jax.result_info = "result"}) {
    %0 = stablehlo.tanh %arg0 : tensor<12xbf16>
    return %0 : tensor<12xbf16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x20c0ad3f4ac0604048c360406ac036c068bf003f20c0803f"> : tensor<12xbf16>
  %out:1 = call @case(%in0) : (tensor<12xbf16>) -> (tensor<12xbf16>)
  %out_0_by = stablehlo.constant dense<"0x803f803f803f803f803f803f803f803f803f803f803f803f"> : tensor<12xbf16>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<12xbf16>
  check.expect_almost_eq_const %out_0_to, dense<"0x7dbf603f7fbf803f80bf803f80bf7ebf38bfed3e7dbf433f"> : tensor<12xbf16>, tolerance = 1.562e-02
  return
}
// -----
// logistic 0
module @jit_logistic attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf16>) -> (tensor<12xf16> {jax.result_info = "result"}) {
    %0 = stablehlo.negate %arg0 : tensor<12xf16>
    %1 = stablehlo.exponential %0 : tensor<12xf16>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f16>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f16>) -> tensor<12xf16>
    %3 = stablehlo.add %2, %1 : tensor<12xf16>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f16>
    %4 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f16>) -> tensor<12xf16>
    %5 = stablehlo.divide %4, %3 : tensor<12xf16>
    return %5 : tensor<12xf16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x3a40007c00fc00bcadbd3bbdb05caeb80038000000430080"> : tensor<12xf16>
  %out:1 = call @case(%in0) : (tensor<12xf16>) -> (tensor<12xf16>)
  %out_0_by = stablehlo.constant dense<"0x003c003c003c003c003c003c003c003c003c003c003c003c"> : tensor<12xf16>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<12xf16>
  check.expect_almost_eq_const %out_0_to, dense<"0x233b003c00004d343c32d132003cba35fb380038c43b0038"> : tensor<12xf16>, tolerance = 1.953e-03
  return
}
// -----
// erf 0
module @jit_erf attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf32>) -> (tensor<12xf32> {jax.result_info = "result"}) {
    %0 = chlo.erf %arg0 : tensor<12xf32> -> tensor<12xf32>
    return %0 : tensor<12xf32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x0000003fa65f6b3c7d9f7bbf00006040000080ff000020c0055fefbf000080ff14099fbfd075cebf9ad7d8be5f3fcabf"> : tensor<12xf32>
  %out:1 = call @case(%in0) : (tensor<12xf32>) -> (tensor<12xf32>)
  %out_0_by = stablehlo.constant dense<"0x0000803f0000803f0000803f0000803f0000803f0000803f0000803f0000803f0000803f0000803f0000803f0000803f"> : tensor<12xf32>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<12xf32>
  check.expect_almost_eq_const %out_0_to, dense<"0x7b3f053f46c9843c1ce255bff3ff7f3f000080bf54e57fbf29e87dbf000080bf46cd6bbf963a7abf3bcee6be447c79bf"> : tensor<12xf32>, tolerance = 9.537e-07
  return
}
// -----
// erfc 0
module @jit_erfc attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf32>) -> (tensor<12xf32> {jax.result_info = "result"}) {
    %0 = chlo.erfc %arg0 : tensor<12xf32> -> tensor<12xf32>
    return %0 : tensor<12xf32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x9ea6c03f7d7fc63e0000803f0000964300006040000020c00000c07f0000807ff3a65fc0000080ff00000000000048c3"> : tensor<12xf32>
  %out:1 = call @case(%in0) : (tensor<12xf32>) -> (tensor<12xf32>)
  %out_0_by = stablehlo.constant dense<"0x0000803f0000803f0000803f0000803f0000803f0000003f0000003f0000803f0000003f0000003f0000803f0000003f"> : tensor<12xf32>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<12xf32>
  check.expect_almost_eq_const %out_0_to, dense<"0x0c60083d4e60153f0d13213e0000000055794735aaf27f3f0000c0ff00000000faff7f3f0000803f0000803f0000803f"> : tensor<12xf32>, tolerance = 9.537e-07
  return
}
// -----
// atan 0
module @jit_atan attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf64>) -> (tensor<12xf64> {jax.result_info = "result"}) {
    %0 = chlo.atan %arg0 : tensor<12xf64> -> tensor<12xf64>
    return %0 : tensor<12xf64>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x62554a6aef9e02c0000000000000f87f00000000000069c086b57282ce660940000000000000e03f000000000000e03f000000000000f0ff5c8a633911bdfe3f02318379494b09c0000000000000f0ff78e21ab8786d0cc000000000000004c0"> : tensor<12xf64>
  %out:1 = call @case(%in0) : (tensor<12xf64>) -> (tensor<12xf64>)
  %out_0_by = stablehlo.constant dense<"0x000000000000e03f000000000000e03f000000000000e03f000000000000e03f000000000000f03f000000000000f03f000000000000e03f000000000000e03f000000000000e03f000000000000e03f000000000000e03f000000000000e03f"> : tensor<12xf64>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<12xf64>
  check.expect_almost_eq_const %out_0_to, dense<"0x21f4ff89e5a3e2bf000000000000f87fc5c32b7e800de9bff7cee65b4340e43f4fbb610567acdd3f4fbb610567acdd3f182d4454fb21e9bf4fb51d853274e13fa2c7b6fe463be4bf182d4454fb21e9bfb1b4b3365cbee4bfa84d6a796d0be3bf"> : tensor<12xf64>, tolerance = 1.776e-15
  return
}
// -----
// asinh 0
module @jit_asinh attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf32>) -> (tensor<12xf32> {jax.result_info = "result"}) {
    %0 = chlo.asinh %arg0 : tensor<12xf32> -> tensor<12xf32>
    return %0 : tensor<12xf32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x0000c07f3a3d0bc00000807f405b9abf0000003f00000000a4d75340b2d56e40000080ffc4ca48c0e86b42bf0000803f"> : tensor<12xf32>
  %out:1 = call @case(%in0) : (tensor<12xf32>) -> (tensor<12xf32>)
  %out_0_by = stablehlo.constant dense<"0x0000003f0000003f0000003f0000003f0000803f0000803f0000003f0000803e0000003f0000003f0000803f0000803f"> : tensor<12xf32>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<12xf32>
  check.expect_almost_eq_const %out_0_to, dense<"0x0000c07fb27f42bf0000807f348702bf6661f63e0000000056c2743fefc2013f000080ffc5356ebfe56033bfb4a1613f"> : tensor<12xf32>, tolerance = 9.537e-07
  return
}
// -----
// sin 0
module @jit_sin attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xbf16>) -> (tensor<12xbf16> {jax.result_info = "result"}) {
    %0 = stablehlo.sine %arg0 : tensor<12xbf16>
    return %0 : tensor<12xbf16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x48c3d83e96430abf3fc0008033bf9643ee3f20c04740c07f"> : tensor<12xbf16>
  %out:1 = call @case(%in0) : (tensor<12xbf16>) -> (tensor<12xbf16>)
  %out_0_by = stablehlo.constant dense<"0x803f803f803f803f803f803f803f803f803f803f803f003f"> : tensor<12xbf16>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<12xbf16>
  check.expect_almost_eq_const %out_0_to, dense<"0x603fd23e80bf03bf20be008025bf80bf753f19bf043dc07f"> : tensor<12xbf16>, tolerance = 1.562e-02
  return
}
// -----
// cos 0
module @jit_cos attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xf64>) -> (tensor<12xf64> {jax.result_info = "result"}) {
    %0 = stablehlo.cosine %arg0 : tensor<12xf64>
    return %0 : tensor<12xf64>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x0000000000c07240000000000000f0bf000000000000f0bf00000000000069c0183470993f57e23fb40677bd45b3f63f606596239a85ff3f58d5a8c5137207c0000000000000f03f000000000000008000000000004ced405876d73de9aff6bf"> : tensor<12xf64>
  %out:1 = call @case(%in0) : (tensor<12xf64>) -> (tensor<12xf64>)
  %out_0_by = stablehlo.constant dense<"0x000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f"> : tensor<12xf64>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<12xf64>
  check.expect_almost_eq_const %out_0_to, dense<"0x2ecf9d047fa096bf8c06b50f284ae13f8c06b50f284ae13fe8d6ca36152edf3f68da103be4e2ea3ff9f12bbf8162c33fcddaf9dcfce1d8bfb63e2835814aefbf8c06b50f284ae13f000000000000f03f1fbe35ac7f77d2bf76a2dfe7157dc33f"> : tensor<12xf64>, tolerance = 1.776e-15
  return
}
// -----
// clamp 0
module @jit_clamp attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<12xui8>, %arg1: tensor<12xui8>, %arg2: tensor<12xui8>) -> (tensor<12xui8> {jax.result_info = "result"}) {
    %0 = stablehlo.clamp %arg0, %arg1, %arg2 : tensor<12xui8>
    return %0 : tensor<12xui8>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x0b320e000e2a0b0001003bff"> : tensor<12xui8>
  %in1 = stablehlo.constant dense<"0x02252a0001ff3f4302363d33"> : tensor<12xui8>
  %in2 = stablehlo.constant dense<"0x16351f08220041ff0000ff2d"> : tensor<12xui8>
  %out:1 = call @case(%in0, %in1, %in2) : (tensor<12xui8>, tensor<12xui8>, tensor<12xui8>) -> (tensor<12xui8>)
  check.expect_eq_const %out#0, dense<"0x0b321f000e003f4300003d2d"> : tensor<12xui8>
  return
}
// -----
// exp 0
module @jit_exp attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<8xf16>) -> (tensor<8xf16> {jax.result_info = "result"}) {
    %0 = stablehlo.exponential %arg0 : tensor<8xf16>
    return %0 : tensor<8xf16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0xa6b444c04138dc3d583d0a4311c378c3"> : tensor<8xf16>
  %out:1 = call @case(%in0) : (tensor<8xf16>) -> (tensor<8xf16>)
  %out_0_by = stablehlo.constant dense<"0x003c003c0038003000340024003c003c"> : tensor<8xf16>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<8xf16>
  check.expect_almost_eq_const %out_0_to, dense<"0xfc39962fcf3a54389b3b39387a271e26"> : tensor<8xf16>, tolerance = 1.953e-03
  return
}
// -----
// exp2 0
module @jit_exp2 attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<8xf64>) -> (tensor<8xf64> {jax.result_info = "result"}) {
    %cst = stablehlo.constant dense<0.69314718055994529> : tensor<f64>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f64>) -> tensor<8xf64>
    %1 = stablehlo.multiply %0, %arg0 : tensor<8xf64>
    %2 = stablehlo.exponential %1 : tensor<8xf64>
    return %2 : tensor<8xf64>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0xc814f0017532e2bfdae12309d52b0d40aa4f508016590f40f8c3fac582b405c0680684f1b4790a40d0dd87af1062e7bf00c0f3ac4c9a0cc0e8e0a3c8da82f73f"> : tensor<8xf64>
  %out:1 = call @case(%in0) : (tensor<8xf64>) -> (tensor<8xf64>)
  %out_0_by = stablehlo.constant dense<"0x000000000000f03f000000000000b03f000000000000b03f000000000000f03f000000000000b03f000000000000f03f000000000000f03f000000000000d03f"> : tensor<8xf64>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<8xf64>
  check.expect_almost_eq_const %out_0_to, dense<"0xd2c043336693e53fca8e92314e0be93fa3d5a2da0c3eee3fa5213eeb0b85c33f047f6cafd3d3e33f37d3fc8d8548e33f67ec6a0ce079b53f6e1a4add3b27e63f"> : tensor<8xf64>, tolerance = 3.553e-15
  return
}
// -----
// expm1 0
module @jit_expm1 attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<8xf32>) -> (tensor<8xf32> {jax.result_info = "result"}) {
    %0 = stablehlo.exponential_minus_one %arg0 : tensor<8xf32>
    return %0 : tensor<8xf32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0xbe50a83e14adee3fae9bcdbf3fc964c094770b3edaa6c1bfcf221540d09504bd"> : tensor<8xf32>
  %out:1 = call @case(%in0) : (tensor<8xf32>) -> (tensor<8xf32>)
  %out_0_by = stablehlo.constant dense<"0x0000803f0000003e0000803f0000803f0000803f0000803f0000803d0000803f"> : tensor<8xf32>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<8xf32>
  check.expect_almost_eq_const %out_0_to, dense<"0x9547c73ee3842e3fc8a34cbf95d378bf3469153e6e9c47bff47c143f597602bd"> : tensor<8xf32>, tolerance = 1.907e-06
  return
}
// -----
// sinh 0
module @jit_sinh attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<8xbf16>) -> (tensor<8xbf16> {jax.result_info = "result"}) {
    %0 = chlo.sinh %arg0 : tensor<8xbf16> -> tensor<8xbf16>
    return %0 : tensor<8xbf16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x5940294047402b4009c007c0213f5bc0"> : tensor<8xbf16>
  %out:1 = call @case(%in0) : (tensor<8xbf16>) -> (tensor<8xbf16>)
  %out_0_by = stablehlo.constant dense<"0x803d003e803d003e003e003e803f803d"> : tensor<8xbf16>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<8xbf16>
  check.expect_almost_eq_const %out_0_to, dense<"0x6d3f5f3f333f663f06bf02bf2c3f75bf"> : tensor<8xbf16>, tolerance = 1.562e-02
  return
}
// -----
// cosh 0
module @jit_cosh attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<8xf16>) -> (tensor<8xf16> {jax.result_info = "result"}) {
    %0 = chlo.cosh %arg0 : tensor<8xf16> -> tensor<8xf16>
    return %0 : tensor<8xf16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0xe0400638053c0bb4a0bbac3ff63207c3"> : tensor<8xf16>
  %out:1 = call @case(%in0) : (tensor<8xf16>) -> (tensor<8xf16>)
  %out_0_by = stablehlo.constant dense<"0x00300038003800380038003400380028"> : tensor<8xf16>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<8xf16>
  check.expect_almost_eq_const %out_0_to, dense<"0xc4398438323a2138f539f43a18383338"> : tensor<8xf16>, tolerance = 1.953e-03
  return
}
// -----
// tan 0
module @jit_tan attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<8xbf16>) -> (tensor<8xbf16> {jax.result_info = "result"}) {
    %0 = stablehlo.tan %arg0 : tensor<8xbf16>
    return %0 : tensor<8xbf16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0xd4be5e3f2cbf7abf6d3e6abe7fbf9e3e"> : tensor<8xbf16>
  %out:1 = call @case(%in0) : (tensor<8xbf16>) -> (tensor<8xbf16>)
  %out_0_by = stablehlo.constant dense<"0x803f003f803f003f803f803f003f803f"> : tensor<8xbf16>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<8xbf16>
  check.expect_almost_eq_const %out_0_to, dense<"0xe1be173f4cbf3dbf713e6ebe46bfa33e"> : tensor<8xbf16>, tolerance = 1.562e-02
  return
}
// -----
// asin 0
module @jit_asin attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<8xf16>) -> (tensor<8xf16> {jax.result_info = "result"}) {
    %0 = chlo.asin %arg0 : tensor<8xf16> -> tensor<8xf16>
    return %0 : tensor<8xf16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0xc9ac97b8bb38c3bac6b1b5a6f1b130b8"> : tensor<8xf16>
  %out:1 = call @case(%in0) : (tensor<8xf16>) -> (tensor<8xf16>)
  %out_0_by = stablehlo.constant dense<"0x003c003c003c0038003c003c003c003c"> : tensor<8xf16>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<8xf16>
  check.expect_almost_eq_const %out_0_to, dense<"0xcaace4b8103907b8ceb1b5a6fab168b8"> : tensor<8xf16>, tolerance = 1.953e-03
  return
}
// -----
// acos 0
module @jit_acos attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<8xf64>) -> (tensor<8xf64> {jax.result_info = "result"}) {
    %0 = chlo.acos %arg0 : tensor<8xf64> -> tensor<8xf64>
    return %0 : tensor<8xf64>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x9d2a43cc03e9ee3fc62f3e8a913fd43f1f1b5a1e3afde93fbb018489953fef3f5fa29b290111e23f200059ec1ee5debfcc66838e245acebfe0dd4024a6db963f"> : tensor<8xf64>
  %out:1 = call @case(%in0) : (tensor<8xf64>) -> (tensor<8xf64>)
  %out_0_by = stablehlo.constant dense<"0x000000000000f03f000000000000e03f000000000000f03f000000000000f03f000000000000f03f000000000000d03f000000000000e03f000000000000e03f"> : tensor<8xf64>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<8xf64>
  check.expect_almost_eq_const %out_0_to, dense<"0x90bd4b8628c0d03fe605173f6ffbe33ffe5e718b32efe33f29b75f7a22cccb3f66a220ff6c11ef3f49986783b898e03f0e20461297f6ec3f3328f6c98ac6e83f"> : tensor<8xf64>, tolerance = 3.553e-15
  return
}
// -----
// atanh 0
module @jit_atanh attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<8xbf16>) -> (tensor<8xbf16> {jax.result_info = "result"}) {
    %0 = chlo.atanh %arg0 : tensor<8xbf16> -> tensor<8xbf16>
    return %0 : tensor<8xbf16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x12bf6fbf713fc9bb603f8b3ecdbe543f"> : tensor<8xbf16>
  %out:1 = call @case(%in0) : (tensor<8xbf16>) -> (tensor<8xbf16>)
  %out_0_by = stablehlo.constant dense<"0x803f003f003f803f003f803f803f003f"> : tensor<8xbf16>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<8xbf16>
  check.expect_almost_eq_const %out_0_to, dense<"0x26bf58bf603fc9bb2d3f8e3ed9be173f"> : tensor<8xbf16>, tolerance = 1.562e-02
  return
}
// -----
// erf_inv 0
module @jit_erf_inv attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<8xbf16>) -> (tensor<8xbf16> {jax.result_info = "result"}) {
    %0 = chlo.erf_inv %arg0 : tensor<8xbf16> -> tensor<8xbf16>
    return %0 : tensor<8xbf16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0xc1bc45bd3cbe74bf1a3f713e1a3f13be"> : tensor<8xbf16>
  %out:1 = call @case(%in0) : (tensor<8xbf16>) -> (tensor<8xbf16>)
  %out_0_by = stablehlo.constant dense<"0x803f803f803f003f803f803f803f803f"> : tensor<8xbf16>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<8xbf16>
  check.expect_almost_eq_const %out_0_to, dense<"0xabbc2fbd28be34bf193f593e193f03be"> : tensor<8xbf16>, tolerance = 1.562e-02
  return
}
// -----
// acosh 0
module @jit_acosh attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<8xf64>) -> (tensor<8xf64> {jax.result_info = "result"}) {
    %0 = chlo.acosh %arg0 : tensor<8xf64> -> tensor<8xf64>
    return %0 : tensor<8xf64>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x78f05ac2e39e1b404c226386731212401096295d1aab0840b2300dfaf4091040c86bfd37644c09405c8e3911af332140f84879ce3ad21340ad2c7383128e1640"> : tensor<8xf64>
  %out:1 = call @case(%in0) : (tensor<8xf64>) -> (tensor<8xf64>)
  %out_0_by = stablehlo.constant dense<"0x000000000000d03f000000000000d03f000000000000e03f000000000000d03f000000000000e03f000000000000d03f000000000000d03f000000000000d03f"> : tensor<8xf64>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<8xf64>
  check.expect_almost_eq_const %out_0_to, dense<"0x58ab45d107f6e43f7ba0562f8b82e13f98d20f9158abec3f330d5de00d87e03fac21944e6318ed3fa0745c99a4bbe63facae127a2044e23fde7067749d51e33f"> : tensor<8xf64>, tolerance = 3.553e-15
  return
}
// -----
// lgamma 0
module @jit_lgamma attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<8xf32>) -> (tensor<8xf32> {jax.result_info = "result"}) {
    %0 = chlo.lgamma %arg0 : tensor<8xf32> -> tensor<8xf32>
    return %0 : tensor<8xf32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x55ca11bf27400541650e1041e7405ebf5095563f546b15412d89b73fb0699940"> : tensor<8xf32>
  %out:1 = call @case(%in0) : (tensor<8xf32>) -> (tensor<8xf32>)
  %out_0_by = stablehlo.constant dense<"0x0000003f0000803d0000803d0000803e0000803f0000803d0000803f0000803e"> : tensor<8xf32>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<8xf32>
  check.expect_almost_eq_const %out_0_to, dense<"0xe773243f5719133f48cb293fa0b8063fc03fef3d7d61353f4008f8bdb0db373f"> : tensor<8xf32>, tolerance = 2.384e-05
  return
}
// -----
// digamma 0
module @jit_digamma attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<8xbf16>) -> (tensor<8xbf16> {jax.result_info = "result"}) {
    %0 = chlo.digamma %arg0 : tensor<8xbf16> -> tensor<8xbf16>
    return %0 : tensor<8xbf16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x29c00141c840d2409b40b74003417540"> : tensor<8xbf16>
  %out:1 = call @case(%in0) : (tensor<8xbf16>) -> (tensor<8xbf16>)
  %out_0_by = stablehlo.constant dense<"0x803f803e003f003f003f003f803e003f"> : tensor<8xbf16>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<8xbf16>
  check.expect_almost_eq_const %out_0_to, dense<"0xadbe023f603f673f3c3f543f033f1a3f"> : tensor<8xbf16>, tolerance = 1.562e-02
  return
}
// -----
// bessel_i1e 0
module @jit_bessel_i1e attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<8xbf16>) -> (tensor<8xbf16> {jax.result_info = "result"}) {
    %0 = chlo.bessel_i1e %arg0 : tensor<8xbf16> -> tensor<8xbf16>
    return %0 : tensor<8xbf16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0xbf41adc1e6c119c16c412341d94198c1"> : tensor<8xbf16>
  %out:1 = call @case(%in0) : (tensor<8xbf16>) -> (tensor<8xbf16>)
  %out_0_by = stablehlo.constant dense<"0x803f803f803f803f803f803f803f803f"> : tensor<8xbf16>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<8xbf16>
  check.expect_almost_eq_const %out_0_to, dense<"0xa53dadbd96bdfdbdcf3df63d9b3db8bd"> : tensor<8xbf16>, tolerance = 1.562e-02
  return
}
// -----
// zeta 0
module @jit_zeta attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<6xf64>, %arg1: tensor<6xf64>) -> (tensor<6xf64> {jax.result_info = "result"}) {
    %0 = chlo.zeta %arg0, %arg1 : tensor<6xf64>, tensor<6xf64> -> tensor<6xf64>
    return %0 : tensor<6xf64>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x88a5e376131900404cb8629473bd1740741152fd95390a409b7c328bbbf4fd3f4bb1fbaedfc410403132999c0b18f63f"> : tensor<6xf64>
  %in1 = stablehlo.constant dense<"0x80a0ab5e7e20154065c8cb0b21492040d88a79474dd02140d29f88e107beed3fd8cc244fe3151e409a2183e3d88e0a40"> : tensor<6xf64>
  %out:1 = call @case(%in0, %in1) : (tensor<6xf64>, tensor<6xf64>) -> (tensor<6xf64>)
  %out_0_by = stablehlo.constant dense<"0x000000000000f03f000000000000f03f000000000000f03f000000000000e03f000000000000f03f000000000000e03f"> : tensor<6xf64>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<6xf64>
  check.expect_almost_eq_const %out_0_to, dense<"0x5201c92919d9c93fb3ec98d14f38e23e75eb1c2485056c3f137f37853d63ef3fd63e11b91e29443fbbb6fa1bc93aec3f"> : tensor<6xf64>, tolerance = 4.441e-14
  return
}
// -----
// polygamma 0
module @jit_polygamma attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<6xf32>, %arg1: tensor<6xf32>) -> (tensor<6xf32> {jax.result_info = "result"}) {
    %0 = chlo.polygamma %arg0, %arg1 : tensor<6xf32>, tensor<6xf32> -> tensor<6xf32>
    return %0 : tensor<6xf32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x000040400000803f00000040000000000000803f00004040"> : tensor<6xf32>
  %in1 = stablehlo.constant dense<"0xaa979a40a9b6c2403d6fbf40cd8d9740314ee13f99000b41"> : tensor<6xf32>
  %out:1 = call @case(%in0, %in1) : (tensor<6xf32>, tensor<6xf32>) -> (tensor<6xf32>)
  %out_0_by = stablehlo.constant dense<"0x0000803f0000803f0000803f0000003f0000803f0000803f"> : tensor<6xf32>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<6xf32>
  check.expect_almost_eq_const %out_0_to, dense<"0x3988c43cd1de363ec02a07bd5a14393f5727423f7f0a6d3b"> : tensor<6xf32>, tolerance = 2.384e-05
  return
}
// -----
// nextafter 0
module @jit_nextafter attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<8xf64>, %arg1: tensor<8xf64>) -> (tensor<8xf64> {jax.result_info = "result"}) {
    %0 = chlo.next_after %arg0, %arg1 : tensor<8xf64>, tensor<8xf64> -> tensor<8xf64>
    return %0 : tensor<8xf64>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0xf89c74dd6004ebbf386b1b8b976ef93f90349ce18c97debfcc72a099d19d0140086a1c9284b4e5bf70b0109f5002e9bfd857036ae0bbf13f88ed138c2192f13f"> : tensor<8xf64>
  %in1 = stablehlo.constant dense<"0x8087e8574fdfbbbf00000000004ced400000000000c07240000000000000f07fe0422212d4ecc5bfd6397eb45a690540000000000000f03f000000000000f87f"> : tensor<8xf64>
  %out:1 = call @case(%in0, %in1) : (tensor<8xf64>, tensor<8xf64>) -> (tensor<8xf64>)
  check.expect_eq_const %out#0, dense<"0xf79c74dd6004ebbf396b1b8b976ef93f8f349ce18c97debfcd72a099d19d0140076a1c9284b4e5bf6fb0109f5002e9bfd757036ae0bbf13f000000000000f87f"> : tensor<8xf64>
  return
}
// -----
// integer_power 0
module @jit_power attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<8xui32>, %arg1: tensor<8xui32>) -> (tensor<8xui32> {jax.result_info = "result"}) {
    %c = stablehlo.constant dense<0> : tensor<ui32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<ui32>) -> tensor<8xui32>
    %1 = stablehlo.compare EQ, %arg0, %0, UNSIGNED : (tensor<8xui32>, tensor<8xui32>) -> tensor<8xi1>
    %c_0 = stablehlo.constant dense<0> : tensor<ui32>
    %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<ui32>) -> tensor<8xui32>
    %3 = stablehlo.compare NE, %arg1, %2, UNSIGNED : (tensor<8xui32>, tensor<8xui32>) -> tensor<8xi1>
    %4 = stablehlo.and %1, %3 : tensor<8xi1>
    %c_1 = stablehlo.constant dense<0> : tensor<ui32>
    %c_2 = stablehlo.constant dense<1> : tensor<ui32>
    %5 = call @_where(%4, %c_1, %c_2) : (tensor<8xi1>, tensor<ui32>, tensor<ui32>) -> tensor<8xui32>
    %c_3 = stablehlo.constant dense<1> : tensor<ui32>
    %6 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<ui32>) -> tensor<8xui32>
    %7 = stablehlo.and %arg1, %6 : tensor<8xui32>
    %8 = stablehlo.multiply %5, %arg0 : tensor<8xui32>
    %9 = call @_where_0(%7, %8, %5) : (tensor<8xui32>, tensor<8xui32>, tensor<8xui32>) -> tensor<8xui32>
    %10 = stablehlo.multiply %arg0, %arg0 : tensor<8xui32>
    %c_4 = stablehlo.constant dense<1> : tensor<ui32>
    %11 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<ui32>) -> tensor<8xui32>
    %12 = stablehlo.shift_right_logical %arg1, %11 : tensor<8xui32>
    %c_5 = stablehlo.constant dense<1> : tensor<ui32>
    %13 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<ui32>) -> tensor<8xui32>
    %14 = stablehlo.and %12, %13 : tensor<8xui32>
    %15 = stablehlo.multiply %9, %10 : tensor<8xui32>
    %16 = call @_where_0(%14, %15, %9) : (tensor<8xui32>, tensor<8xui32>, tensor<8xui32>) -> tensor<8xui32>
    %17 = stablehlo.multiply %10, %10 : tensor<8xui32>
    %c_6 = stablehlo.constant dense<1> : tensor<ui32>
    %18 = stablehlo.broadcast_in_dim %c_6, dims = [] : (tensor<ui32>) -> tensor<8xui32>
    %19 = stablehlo.shift_right_logical %12, %18 : tensor<8xui32>
    %c_7 = stablehlo.constant dense<1> : tensor<ui32>
    %20 = stablehlo.broadcast_in_dim %c_7, dims = [] : (tensor<ui32>) -> tensor<8xui32>
    %21 = stablehlo.and %19, %20 : tensor<8xui32>
    %22 = stablehlo.multiply %16, %17 : tensor<8xui32>
    %23 = call @_where_0(%21, %22, %16) : (tensor<8xui32>, tensor<8xui32>, tensor<8xui32>) -> tensor<8xui32>
    %24 = stablehlo.multiply %17, %17 : tensor<8xui32>
    %c_8 = stablehlo.constant dense<1> : tensor<ui32>
    %25 = stablehlo.broadcast_in_dim %c_8, dims = [] : (tensor<ui32>) -> tensor<8xui32>
    %26 = stablehlo.shift_right_logical %19, %25 : tensor<8xui32>
    %c_9 = stablehlo.constant dense<1> : tensor<ui32>
    %27 = stablehlo.broadcast_in_dim %c_9, dims = [] : (tensor<ui32>) -> tensor<8xui32>
    %28 = stablehlo.and %26, %27 : tensor<8xui32>
    %29 = stablehlo.multiply %23, %24 : tensor<8xui32>
    %30 = call @_where_0(%28, %29, %23) : (tensor<8xui32>, tensor<8xui32>, tensor<8xui32>) -> tensor<8xui32>
    %31 = stablehlo.multiply %24, %24 : tensor<8xui32>
    %c_10 = stablehlo.constant dense<1> : tensor<ui32>
    %32 = stablehlo.broadcast_in_dim %c_10, dims = [] : (tensor<ui32>) -> tensor<8xui32>
    %33 = stablehlo.shift_right_logical %26, %32 : tensor<8xui32>
    %c_11 = stablehlo.constant dense<1> : tensor<ui32>
    %34 = stablehlo.broadcast_in_dim %c_11, dims = [] : (tensor<ui32>) -> tensor<8xui32>
    %35 = stablehlo.and %33, %34 : tensor<8xui32>
    %36 = stablehlo.multiply %30, %31 : tensor<8xui32>
    %37 = call @_where_0(%35, %36, %30) : (tensor<8xui32>, tensor<8xui32>, tensor<8xui32>) -> tensor<8xui32>
    %38 = stablehlo.multiply %31, %31 : tensor<8xui32>
    %c_12 = stablehlo.constant dense<1> : tensor<ui32>
    %39 = stablehlo.broadcast_in_dim %c_12, dims = [] : (tensor<ui32>) -> tensor<8xui32>
    %40 = stablehlo.shift_right_logical %33, %39 : tensor<8xui32>
    %c_13 = stablehlo.constant dense<1> : tensor<ui32>
    %41 = stablehlo.broadcast_in_dim %c_13, dims = [] : (tensor<ui32>) -> tensor<8xui32>
    %42 = stablehlo.and %40, %41 : tensor<8xui32>
    %43 = stablehlo.multiply %37, %38 : tensor<8xui32>
    %44 = call @_where_0(%42, %43, %37) : (tensor<8xui32>, tensor<8xui32>, tensor<8xui32>) -> tensor<8xui32>
    %45 = stablehlo.multiply %38, %38 : tensor<8xui32>
    %c_14 = stablehlo.constant dense<1> : tensor<ui32>
    %46 = stablehlo.broadcast_in_dim %c_14, dims = [] : (tensor<ui32>) -> tensor<8xui32>
    %47 = stablehlo.shift_right_logical %40, %46 : tensor<8xui32>
    return %44 : tensor<8xui32>
  }
  func.func private @_where(%arg0: tensor<8xi1>, %arg1: tensor<ui32>, %arg2: tensor<ui32>) -> tensor<8xui32> {
    %0 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<ui32>) -> tensor<8xui32>
    %1 = stablehlo.broadcast_in_dim %arg2, dims = [] : (tensor<ui32>) -> tensor<8xui32>
    %2 = stablehlo.select %arg0, %0, %1 : tensor<8xi1>, tensor<8xui32>
    return %2 : tensor<8xui32>
  }
  func.func private @_where_0(%arg0: tensor<8xui32>, %arg1: tensor<8xui32>, %arg2: tensor<8xui32>) -> tensor<8xui32> {
    %c = stablehlo.constant dense<0> : tensor<ui32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<ui32>) -> tensor<8xui32>
    %1 = stablehlo.compare NE, %arg0, %0, UNSIGNED : (tensor<8xui32>, tensor<8xui32>) -> tensor<8xi1>
    %2 = stablehlo.select %1, %arg1, %arg2 : tensor<8xi1>, tensor<8xui32>
    return %2 : tensor<8xui32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x2e0000003d0000000000000020000000ffffffff0f0000002800000020000000"> : tensor<8xui32>
  %in1 = stablehlo.constant dense<"0x0f00000024000000130000000400000019000000280000000200000022000000"> : tensor<8xui32>
  %out:1 = call @case(%in0, %in1) : (tensor<8xui32>, tensor<8xui32>) -> (tensor<8xui32>)
  check.expect_eq_const %out#0, dense<"0x0080939fd1b35fee0000000000001000ffffffff818917e94006000000000000"> : tensor<8xui32>
  return
}
// -----
// convert 0
module @jit__lambda attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<16xf64>) -> (tensor<16xi1> {jax.result_info = "result"}) {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f64>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f64>) -> tensor<16xf64>
    %1 = stablehlo.compare NE, %arg0, %0, FLOAT : (tensor<16xf64>, tensor<16xf64>) -> tensor<16xi1>
    %2 = stablehlo.convert %1 : tensor<16xi1>
    return %2 : tensor<16xi1>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0xe87dd5c25b40e0bff6997cfe7ed20a4000000000000004c01c1d73b4ebfb0ec0000000000000f0ff82756e59401a024080c920d3313cfd3f205a3928b999dbbf0000000000c07240403f9a111c4ec83f000000000000e03f883ff10789b1fe3fdee755d8a9bc0dc0000000000000f0bf00000000000069c0000000000000f87f"> : tensor<16xf64>
  %out:1 = call @case(%in0) : (tensor<16xf64>) -> (tensor<16xi1>)
  check.expect_eq_const %out#0, dense<[true, true, true, true, true, true, true, true, true, true, true, true, true, true, true, true]> : tensor<16xi1>
  return
}
// -----
// bitcast 0
module @jit__lambda attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<2x4xui32>) -> (tensor<2x4x4xi8> {jax.result_info = "result"}) {
    %0 = stablehlo.bitcast_convert %arg0 : (tensor<2x4xui32>) -> tensor<2x4x4xi8>
    return %0 : tensor<2x4x4xi8>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x110000001d000000ffffffffffffffff27000000000000000100000020000000"> : tensor<2x4xui32>
  %out:1 = call @case(%in0) : (tensor<2x4xui32>) -> (tensor<2x4x4xi8>)
  check.expect_eq_const %out#0, dense<"0x110000001d000000ffffffffffffffff27000000000000000100000020000000"> : tensor<2x4x4xi8>
  return
}
// -----
// reduce_precision 0
module @jit__lambda attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<16xf16>) -> (tensor<16xf16> {jax.result_info = "result"}) {
    %0 = stablehlo.reduce_precision %arg0, format = e8m5 : tensor<16xf16>
    return %0 : tensor<16xf16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x003840da00008e3c62c000389db8003864c0007ea3c0008090c23a43007e6542"> : tensor<16xf16>
  %out:1 = call @case(%in0) : (tensor<16xf16>) -> (tensor<16xf16>)
  check.expect_eq_const %out#0, dense<"0x003840da0000803c60c00038a0b8003860c0007ea0c0008080c24043007e6042"> : tensor<16xf16>
  return
}
// -----
// select 0
module @jit_select attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<i1>, %arg1: tensor<4xi1>, %arg2: tensor<4xi1>) -> (tensor<4xi1> {jax.result_info = "result"}) {
    %0 = stablehlo.select %arg0, %arg1, %arg2 : tensor<i1>, tensor<4xi1>
    return %0 : tensor<4xi1>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<true> : tensor<i1>
  %in1 = stablehlo.constant dense<[true, false, false, false]> : tensor<4xi1>
  %in2 = stablehlo.constant dense<[false, false, false, false]> : tensor<4xi1>
  %out:1 = call @case(%in0, %in1, %in2) : (tensor<i1>, tensor<4xi1>, tensor<4xi1>) -> (tensor<4xi1>)
  check.expect_eq_const %out#0, dense<[true, false, false, false]> : tensor<4xi1>
  return
}
// -----
// layout 0
module @jit_f attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<2x1xf16>) -> (tensor<2x2xf16> {jax.result_info = "result"}) {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [1, 2] : (tensor<2x1xf16>) -> tensor<1x2x1xf16>
    %1 = stablehlo.broadcast_in_dim %0, dims = [0, 2, 3] : (tensor<1x2x1xf16>) -> tensor<1x2x2x1xf16>
    %2 = stablehlo.reshape %1 : (tensor<1x2x2x1xf16>) -> tensor<2x2x1xf16>
    %3 = stablehlo.iota dim = 1 : tensor<2x2x1xf16>
    %4 = stablehlo.add %2, %3 : tensor<2x2x1xf16>
    %5 = stablehlo.transpose %4, dims = [1, 2, 0] : (tensor<2x2x1xf16>) -> tensor<2x1x2xf16>
    %6 = stablehlo.reverse %5, dims = [0, 1, 2] : tensor<2x1x2xf16>
    %7 = stablehlo.reshape %6 : (tensor<2x1x2xf16>) -> tensor<2x2xf16>
    return %7 : tensor<2x2xf16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x000000c4"> : tensor<2x1xf16>
  %out:1 = call @case(%in0) : (tensor<2x1xf16>) -> (tensor<2x2xf16>)
  check.expect_eq_const %out#0, dense<"0x00c200c200000000"> : tensor<2x2xf16>
  return
}
// -----
// slice_and_join 0
module @jit_f attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<1xf32>) -> (tensor<1xf32> {jax.result_info = "result[0]"}, tensor<3xf32> {jax.result_info = "result[1]"}) {
    %0 = stablehlo.slice %arg0 [0:1] : (tensor<1xf32>) -> tensor<1xf32>
    %1 = stablehlo.slice %arg0 [0:1:3] : (tensor<1xf32>) -> tensor<1xf32>
    %2 = stablehlo.concatenate %0, %arg0, %0, dim = 0 : (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<3xf32>
    return %1, %2 : tensor<1xf32>, tensor<3xf32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x00009643"> : tensor<1xf32>
  %out:2 = call @case(%in0) : (tensor<1xf32>) -> (tensor<1xf32>, tensor<3xf32>)
  check.expect_eq_const %out#0, dense<"0x00009643"> : tensor<1xf32>
  check.expect_eq_const %out#1, dense<"0x000096430000964300009643"> : tensor<3xf32>
  return
}
// -----
// pad 0
module @jit__lambda attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<3xf32>, %arg1: tensor<f32>) -> (tensor<6xf32> {jax.result_info = "result"}) {
    %0 = stablehlo.pad %arg0, %arg1, low = [2], high = [-1], interior = [1] : (tensor<3xf32>, tensor<f32>) -> tensor<6xf32>
    return %0 : tensor<6xf32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x000080bf000080bf000048c3"> : tensor<3xf32>
  %in1 = stablehlo.constant dense<"0x648c3ec0"> : tensor<f32>
  %out:1 = call @case(%in0, %in1) : (tensor<3xf32>, tensor<f32>) -> (tensor<6xf32>)
  check.expect_eq_const %out#0, dense<"0x648c3ec0648c3ec0000080bf648c3ec0000080bf648c3ec0"> : tensor<6xf32>
  return
}
// -----
// dynamic_slices 0
module @jit_f attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<1xi64>, %arg1: tensor<1xi64>, %arg2: tensor<1xi16>) -> (tensor<1xi64> {jax.result_info = "result[0]"}, tensor<1xi64> {jax.result_info = "result[1]"}) {
    %0 = stablehlo.slice %arg2 [0:1] : (tensor<1xi16>) -> tensor<1xi16>
    %1 = stablehlo.reshape %0 : (tensor<1xi16>) -> tensor<i16>
    %c = stablehlo.constant dense<0> : tensor<i16>
    %2 = stablehlo.compare LT, %1, %c, SIGNED : (tensor<i16>, tensor<i16>) -> tensor<i1>
    %c_0 = stablehlo.constant dense<1> : tensor<i16>
    %3 = stablehlo.add %1, %c_0 : tensor<i16>
    %4 = stablehlo.select %2, %3, %1 : tensor<i1>, tensor<i16>
    %5 = stablehlo.dynamic_slice %arg0, %4, sizes = [1] : (tensor<1xi64>, tensor<i16>) -> tensor<1xi64>
    %c_1 = stablehlo.constant dense<0> : tensor<i16>
    %6 = stablehlo.compare LT, %1, %c_1, SIGNED : (tensor<i16>, tensor<i16>) -> tensor<i1>
    %c_2 = stablehlo.constant dense<1> : tensor<i16>
    %7 = stablehlo.add %1, %c_2 : tensor<i16>
    %8 = stablehlo.select %6, %7, %1 : tensor<i1>, tensor<i16>
    %9 = stablehlo.dynamic_update_slice %arg0, %arg1, %8 : (tensor<1xi64>, tensor<1xi64>, tensor<i16>) -> tensor<1xi64>
    return %5, %9 : tensor<1xi64>, tensor<1xi64>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0xffffffffffffffff"> : tensor<1xi64>
  %in1 = stablehlo.constant dense<"0x1c00000000000000"> : tensor<1xi64>
  %in2 = stablehlo.constant dense<"0xfaff"> : tensor<1xi16>
  %out:2 = call @case(%in0, %in1, %in2) : (tensor<1xi64>, tensor<1xi64>, tensor<1xi16>) -> (tensor<1xi64>, tensor<1xi64>)
  check.expect_eq_const %out#0, dense<"0xffffffffffffffff"> : tensor<1xi64>
  check.expect_eq_const %out#1, dense<"0x1c00000000000000"> : tensor<1xi64>
  return
}
// -----
// reduce 0
module @jit__lambda attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<1x3x2x2xi8>) -> (tensor<1x3x2x2xi1> {jax.result_info = "result"}) {
    %c = stablehlo.constant dense<0> : tensor<i8>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i8>) -> tensor<1x3x2x2xi8>
    %1 = stablehlo.compare NE, %arg0, %0, SIGNED : (tensor<1x3x2x2xi8>, tensor<1x3x2x2xi8>) -> tensor<1x3x2x2xi1>
    %2 = stablehlo.convert %1 : tensor<1x3x2x2xi1>
    %c_0 = stablehlo.constant dense<true> : tensor<i1>
    %3 = stablehlo.reduce(%2 init: %c_0) applies stablehlo.and across dimensions = [] : (tensor<1x3x2x2xi1>, tensor<i1>) -> tensor<1x3x2x2xi1>
    return %3 : tensor<1x3x2x2xi1>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x0000dc807f7f22080832ec00"> : tensor<1x3x2x2xi8>
  %out:1 = call @case(%in0) : (tensor<1x3x2x2xi8>) -> (tensor<1x3x2x2xi1>)
  check.expect_eq_const %out#0, dense<[[[[false, false], [true, true]], [[true, true], [true, true]], [[true, true], [true, false]]]]> : tensor<1x3x2x2xi1>
  return
}
// -----
// arg_extreme 0
module @jit__lambda attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<2x2xui16>) -> (tensor<2xi64> {jax.result_info = "result"}) {
    %0 = call @argmax(%arg0) : (tensor<2x2xui16>) -> tensor<2xi64>
    return %0 : tensor<2xi64>
  }
  func.func private @argmax(%arg0: tensor<2x2xui16>) -> tensor<2xi64> {
    %0 = stablehlo.iota dim = 1 : tensor<2x2xi64>
    %c = stablehlo.constant dense<0> : tensor<ui16>
    %c_0 = stablehlo.constant dense<0> : tensor<i64>
    %1:2 = stablehlo.reduce(%arg0 init: %c), (%0 init: %c_0) across dimensions = [1] : (tensor<2x2xui16>, tensor<2x2xi64>, tensor<ui16>, tensor<i64>) -> (tensor<2xui16>, tensor<2xi64>)
     reducer(%arg1: tensor<ui16>, %arg3: tensor<ui16>) (%arg2: tensor<i64>, %arg4: tensor<i64>)  {
      %2 = stablehlo.compare GT, %arg1, %arg3, UNSIGNED : (tensor<ui16>, tensor<ui16>) -> tensor<i1>
      %3 = stablehlo.compare NE, %arg1, %arg1, UNSIGNED : (tensor<ui16>, tensor<ui16>) -> tensor<i1>
      %4 = stablehlo.or %2, %3 : tensor<i1>
      %5 = stablehlo.compare EQ, %arg1, %arg3, UNSIGNED : (tensor<ui16>, tensor<ui16>) -> tensor<i1>
      %6 = stablehlo.compare LT, %arg2, %arg4, SIGNED : (tensor<i64>, tensor<i64>) -> tensor<i1>
      %7 = stablehlo.and %5, %6 : tensor<i1>
      %8 = stablehlo.or %4, %7 : tensor<i1>
      %9 = stablehlo.select %4, %arg1, %arg3 : tensor<i1>, tensor<ui16>
      %10 = stablehlo.select %8, %arg2, %arg4 : tensor<i1>, tensor<i64>
      stablehlo.return %9, %10 : tensor<ui16>, tensor<i64>
    }
    return %1#1 : tensor<2xi64>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x3a0000001f002800"> : tensor<2x2xui16>
  %out:1 = call @case(%in0) : (tensor<2x2xui16>) -> (tensor<2xi64>)
  check.expect_eq_const %out#0, dense<"0x00000000000000000100000000000000"> : tensor<2xi64>
  return
}
// -----
// reduce_window 0
module @jit__lambda attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<4x5xf32>) -> (tensor<4x8xf32> {jax.result_info = "result"}) {
    %cst = stablehlo.constant dense<-9.000000e+00> : tensor<f32>
    %0 = "stablehlo.reduce_window"(%arg0, %cst) <{base_dilations = array<i64: 2, 2>, padding = dense<[[2, 1], [0, 1]]> : tensor<2x2xi64>, window_dilations = array<i64: 1, 2>, window_dimensions = array<i64: 3, 2>, window_strides = array<i64: 2, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %1 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
      stablehlo.return %1 : tensor<f32>
    }) : (tensor<4x5xf32>, tensor<f32>) -> tensor<4x8xf32>
    return %0 : tensor<4x8xf32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x000080bf0000000000000040000080c0000000c0000000400000000000004040000080400000004000004040000080bf00004040000080c00000803f000040c00000004000008040000000c0000000c0"> : tensor<4x5xf32>
  %out:1 = call @case(%in0) : (tensor<4x5xf32>) -> (tensor<4x8xf32>)
  check.expect_eq_const %out#0, dense<"0x00000000000010c100000040000010c100000040000010c1000000c0000010c100000040000010c100004040000010c100008040000010c100008040000010c100004040000010c100004040000010c100008040000010c100008040000010c100004040000010c100008040000010c100008040000010c10000803f000010c1"> : tensor<4x8xf32>
  return
}
// -----
// cumulative 0
module @jit__lambda attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<2xi8>) -> (tensor<2xi8> {jax.result_info = "result"}) {
    %0 = call @cumsum(%arg0) : (tensor<2xi8>) -> tensor<2xi8>
    return %0 : tensor<2xi8>
  }
  func.func private @cumsum(%arg0: tensor<2xi8>) -> tensor<2xi8> {
    %c = stablehlo.constant dense<0> : tensor<i8>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i8>) -> tensor<i8>
    %1 = "stablehlo.reduce_window"(%arg0, %0) <{base_dilations = array<i64: 1>, padding = dense<[[1, 0]]> : tensor<1x2xi64>, window_dilations = array<i64: 1>, window_dimensions = array<i64: 2>, window_strides = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<i8>, %arg2: tensor<i8>):
      %2 = stablehlo.add %arg1, %arg2 : tensor<i8>
      stablehlo.return %2 : tensor<i8>
    }) : (tensor<2xi8>, tensor<i8>) -> tensor<2xi8>
    return %1 : tensor<2xi8>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x01fc"> : tensor<2xi8>
  %out:1 = call @case(%in0) : (tensor<2xi8>) -> (tensor<2xi8>)
  check.expect_eq_const %out#0, dense<"0x01fd"> : tensor<2xi8>
  return
}
// -----
// long_cumulative 0
module @jit__lambda attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<82x2xi8>) -> (tensor<82x2xi8> {jax.result_info = "result"}) {
    %0 = call @cumsum(%arg0) : (tensor<82x2xi8>) -> tensor<82x2xi8>
    return %0 : tensor<82x2xi8>
  }
  func.func private @cumsum(%arg0: tensor<82x2xi8>) -> tensor<82x2xi8> {
    %c = stablehlo.constant dense<0> : tensor<i8>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i8>) -> tensor<i8>
    %1 = "stablehlo.reduce_window"(%arg0, %0) <{base_dilations = array<i64: 1, 1>, padding = dense<[[81, 0], [0, 0]]> : tensor<2x2xi64>, window_dilations = array<i64: 1, 1>, window_dimensions = array<i64: 82, 1>, window_strides = array<i64: 1, 1>}> ({
    ^bb0(%arg1: tensor<i8>, %arg2: tensor<i8>):
      %2 = stablehlo.add %arg1, %arg2 : tensor<i8>
      stablehlo.return %2 : tensor<i8>
    }) : (tensor<82x2xi8>, tensor<i8>) -> tensor<82x2xi8>
    return %1 : tensor<82x2xi8>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0xfdfffeff020303fefd04fd010101fefefe00fefffcfefe0102fe0300fd03fffffc000202fe02fc04fc0303030302fffc04000000fe0403fefdfc01fe020403fdfffffefefd03ff020402fefcfefe01fc01fcfefffefc01fd0101fcff040101fe000304ff04fe02fdfdfe03fdfffefefffefc0301010101000201fdfe0204fe01010300fc04fdfffcff03ff010301ff03fc00fffd04ff04fc0103fd0300fdff0101fffc01"> : tensor<82x2xi8>
  %out:1 = call @case(%in0) : (tensor<82x2xi8>) -> (tensor<82x2xi8>)
  check.expect_eq_const %out#0, dense<"0xfdfffbfefd0100fffd03fa04fb05f903f703f502f100ef01f1fff4fff102f001ec01ee03ec05e809e40ce70fea11e90ded0ded0deb11ee0feb0bec09ee0df10af009ee07eb0aea0cee0eec0aea08eb04ec00eaffe8fbe9f8eaf9e6f8eaf9ebf7ebfaeff9f3f7f5f4f2f2f5eff4edf2ecf0e8f3e9f4eaf5eaf7ebf4e9f6edf4eef5f1f5edf9eaf8e6f7e9f6eaf9ebf8eef4eef3ebf7eafbe6fce9f9ecf9e9f8eaf9e9f5ea"> : tensor<82x2xi8>
  return
}
// -----
// select_and_scatter 0
module @jit_loss attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<3x5xf32>) -> (tensor<3x5xf32> {jax.result_info = "result"}) {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<f32>
    %1 = "stablehlo.reduce_window"(%arg0, %0) <{base_dilations = array<i64: 1, 1>, padding = dense<0> : tensor<2x2xi64>, window_dilations = array<i64: 1, 1>, window_dimensions = array<i64: 1, 3>, window_strides = array<i64: 1, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %11 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
      stablehlo.return %11 : tensor<f32>
    }) : (tensor<3x5xf32>, tensor<f32>) -> tensor<3x3xf32>
    %2 = stablehlo.multiply %1, %1 : tensor<3x3xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %3 = stablehlo.reduce(%2 init: %cst_0) applies stablehlo.add across dimensions = [0, 1] : (tensor<3x3xf32>, tensor<f32>) -> tensor<f32>
    %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %4 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %5 = stablehlo.multiply %1, %4 : tensor<3x3xf32>
    %6 = stablehlo.multiply %4, %1 : tensor<3x3xf32>
    %7 = stablehlo.add %5, %6 : tensor<3x3xf32>
    %cst_2 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %8 = stablehlo.pad %arg0, %cst_2, low = [0, 0], high = [0, 0], interior = [0, 0] : (tensor<3x5xf32>, tensor<f32>) -> tensor<3x5xf32>
    %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %9 = "stablehlo.select_and_scatter"(%8, %7, %cst_3) <{padding = dense<0> : tensor<2x2xi64>, window_dimensions = array<i64: 1, 3>, window_strides = array<i64: 1, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %11 = stablehlo.compare GE, %arg1, %arg2, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %11 : tensor<i1>
    }, {
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %11 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %11 : tensor<f32>
    }) : (tensor<3x5xf32>, tensor<3x3xf32>, tensor<f32>) -> tensor<3x5xf32>
    %10 = stablehlo.slice %9 [0:3, 0:5] : (tensor<3x5xf32>) -> tensor<3x5xf32>
    return %10 : tensor<3x5xf32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x00000040000000000000000000008040000040c0000080c00000004000000000000000400000803f000080bf000000000000804000004040000000c0"> : tensor<3x5xf32>
  %out:1 = call @case(%in0) : (tensor<3x5xf32>) -> (tensor<3x5xf32>)
  check.expect_eq_const %out#0, dense<"0x0000804000000000000000000000804100000000000000000000004100000000000080400000000000000000000000000000c0410000000000000000"> : tensor<3x5xf32>
  return
}
// -----
// sort 0
module @jit__lambda attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<3x4xf16>, %arg1: tensor<3x4xbf16>, %arg2: tensor<3x4xf64>) -> (tensor<3x4xf16> {jax.result_info = "result[0]"}, tensor<3x4xbf16> {jax.result_info = "result[1]"}, tensor<3x4xf64> {jax.result_info = "result[2]"}) {
    %0:3 = "stablehlo.sort"(%arg0, %arg1, %arg2) <{dimension = 0 : i64, is_stable = true}> ({
    ^bb0(%arg3: tensor<f16>, %arg4: tensor<f16>, %arg5: tensor<bf16>, %arg6: tensor<bf16>, %arg7: tensor<f64>, %arg8: tensor<f64>):
      %cst = stablehlo.constant dense<0.000000e+00> : tensor<f16>
      %1 = stablehlo.compare EQ, %arg3, %cst, FLOAT : (tensor<f16>, tensor<f16>) -> tensor<i1>
      %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f16>
      %2 = stablehlo.select %1, %cst_0, %arg3 : tensor<i1>, tensor<f16>
      %3 = stablehlo.compare NE, %arg3, %arg3, FLOAT : (tensor<f16>, tensor<f16>) -> tensor<i1>
      %cst_1 = stablehlo.constant dense<0x7E00> : tensor<f16>
      %4 = stablehlo.select %3, %cst_1, %2 : tensor<i1>, tensor<f16>
      %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f16>
      %5 = stablehlo.compare EQ, %arg4, %cst_2, FLOAT : (tensor<f16>, tensor<f16>) -> tensor<i1>
      %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f16>
      %6 = stablehlo.select %5, %cst_3, %arg4 : tensor<i1>, tensor<f16>
      %7 = stablehlo.compare NE, %arg4, %arg4, FLOAT : (tensor<f16>, tensor<f16>) -> tensor<i1>
      %cst_4 = stablehlo.constant dense<0x7E00> : tensor<f16>
      %8 = stablehlo.select %7, %cst_4, %6 : tensor<i1>, tensor<f16>
      %cst_5 = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
      %9 = stablehlo.compare EQ, %arg5, %cst_5, FLOAT : (tensor<bf16>, tensor<bf16>) -> tensor<i1>
      %cst_6 = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
      %10 = stablehlo.select %9, %cst_6, %arg5 : tensor<i1>, tensor<bf16>
      %11 = stablehlo.compare NE, %arg5, %arg5, FLOAT : (tensor<bf16>, tensor<bf16>) -> tensor<i1>
      %cst_7 = stablehlo.constant dense<0x7FC0> : tensor<bf16>
      %12 = stablehlo.select %11, %cst_7, %10 : tensor<i1>, tensor<bf16>
      %cst_8 = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
      %13 = stablehlo.compare EQ, %arg6, %cst_8, FLOAT : (tensor<bf16>, tensor<bf16>) -> tensor<i1>
      %cst_9 = stablehlo.constant dense<0.000000e+00> : tensor<bf16>
      %14 = stablehlo.select %13, %cst_9, %arg6 : tensor<i1>, tensor<bf16>
      %15 = stablehlo.compare NE, %arg6, %arg6, FLOAT : (tensor<bf16>, tensor<bf16>) -> tensor<i1>
      %cst_10 = stablehlo.constant dense<0x7FC0> : tensor<bf16>
      %16 = stablehlo.select %15, %cst_10, %14 : tensor<i1>, tensor<bf16>
      %17 = stablehlo.compare LT, %12, %16, TOTALORDER : (tensor<bf16>, tensor<bf16>) -> tensor<i1>
      %18 = stablehlo.compare LT, %4, %8, TOTALORDER : (tensor<f16>, tensor<f16>) -> tensor<i1>
      %19 = stablehlo.compare EQ, %4, %8, TOTALORDER : (tensor<f16>, tensor<f16>) -> tensor<i1>
      %20 = stablehlo.and %19, %17 : tensor<i1>
      %21 = stablehlo.or %18, %20 : tensor<i1>
      stablehlo.return %21 : tensor<i1>
    }) : (tensor<3x4xf16>, tensor<3x4xbf16>, tensor<3x4xf64>) -> (tensor<3x4xf16>, tensor<3x4xbf16>, tensor<3x4xf64>)
    return %0#0, %0#1, %0#2 : tensor<3x4xf16>, tensor<3x4xbf16>, tensor<3x4xf64>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x004300fc00fc007eb05c537b003c1ea3d84140dac43e0000"> : tensor<3x4xf16>
  %in1 = stablehlo.constant dense<"0x6a4709c0a4bfc07f84be807f80bf9643563e003fbcbf807f"> : tensor<3x4xbf16>
  %in2 = stablehlo.constant dense<"0x000000000000f03fe0b7dc8072aae23f78374e6c30bce9bf000000000000f87f4aa85fb7172b00c000000000000000800000000000000c40000000000000f07f0067663d0f359b3f0000000000000080000000000000f07f601b43d353f102c0"> : tensor<3x4xf64>
  %out:3 = call @case(%in0, %in1, %in2) : (tensor<3x4xf16>, tensor<3x4xbf16>, tensor<3x4xf64>) -> (tensor<3x4xf16>, tensor<3x4xbf16>, tensor<3x4xf64>)
  check.expect_eq_const %out#0, dense<"0xd84100fc00fc1ea3004340da003c0000b05c537bc43e007e"> : tensor<3x4xf16>
  check.expect_eq_const %out#1, dense<"0x563e09c0a4bf96436a47003f80bf807f84be807fbcbfc07f"> : tensor<3x4xbf16>
  check.expect_eq_const %out#2, dense<"0x0067663d0f359b3fe0b7dc8072aae23f78374e6c30bce9bf000000000000f07f000000000000f03f00000000000000800000000000000c40601b43d353f102c04aa85fb7172b00c00000000000000080000000000000f07f000000000000f87f"> : tensor<3x4xf64>
  return
}
// -----
// top_k 0
module @jit__lambda attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<9xf16>) -> (tensor<5xf16> {jax.result_info = "result[0]"}, tensor<5xi32> {jax.result_info = "result[1]"}) {
    %values, %indices = chlo.top_k(%arg0, k = 5) : tensor<9xf16> -> (tensor<5xf16>, tensor<5xi32>)
    return %values, %indices : tensor<5xf16>, tensor<5xi32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x00440042003c00c400c2003c003c00c20000"> : tensor<9xf16>
  %out:2 = call @case(%in0) : (tensor<9xf16>) -> (tensor<5xf16>, tensor<5xi32>)
  check.expect_eq_const %out#0, dense<"0x00440042003c003c003c"> : tensor<5xf16>
  check.expect_eq_const %out#1, dense<"0x0000000001000000020000000500000006000000"> : tensor<5xi32>
  return
}
// -----
// gather 0
module @jit_f attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<3x2xi32>, %arg1: tensor<2xui32>) -> (tensor<1xi32> {jax.result_info = "result"}) {
    %0 = "stablehlo.gather"(%arg0, %arg1) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [1], start_index_map = [1, 0]>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1>}> : (tensor<3x2xi32>, tensor<2xui32>) -> tensor<1xi32>
    return %0 : tensor<1xi32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x000000000100000001000000d4ffffffcfffffffc9ffffff"> : tensor<3x2xi32>
  %in1 = stablehlo.constant dense<"0x0300000002000000"> : tensor<2xui32>
  %out:1 = call @case(%in0, %in1) : (tensor<3x2xi32>, tensor<2xui32>) -> (tensor<1xi32>)
  check.expect_eq_const %out#0, dense<"0xc9ffffff"> : tensor<1xi32>
  return
}
// -----
// scatter 0
module @jit__lambda attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<4x3xf32>, %arg1: tensor<2xi64>, %arg2: tensor<3xf32>) -> (tensor<4x3xf32> {jax.result_info = "result"}) {
    %0 = "stablehlo.scatter"(%arg0, %arg1, %arg2) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], inserted_window_dims = [0], scatter_dims_to_operand_dims = [1, 0]>, unique_indices = false}> ({
    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
      %1 = stablehlo.minimum %arg3, %arg4 : tensor<f32>
      stablehlo.return %1 : tensor<f32>
    }) : (tensor<4x3xf32>, tensor<2xi64>, tensor<3xf32>) -> tensor<4x3xf32>
    return %0 : tensor<4x3xf32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x0000404000004040000000000000803f000000c0000040400000004000004040000080c000004040000040c000000000"> : tensor<4x3xf32>
  %in1 = stablehlo.constant dense<"0xffffffffffffffffffffffffffffffff"> : tensor<2xi64>
  %in2 = stablehlo.constant dense<"0x000040400000803f000080c0"> : tensor<3xf32>
  %out:1 = call @case(%in0, %in1, %in2) : (tensor<4x3xf32>, tensor<2xi64>, tensor<3xf32>) -> (tensor<4x3xf32>)
  check.expect_eq_const %out#0, dense<"0x0000404000004040000000000000803f000000c0000040400000004000004040000080c000004040000040c000000000"> : tensor<4x3xf32>
  return
}
// -----
// dot_general 0
module @jit__lambda attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<3xi1>, %arg1: tensor<3x1xi1>) -> (tensor<1xi1> {jax.result_info = "result"}) {
    %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [0] x [0], precision = [HIGH, HIGH] : (tensor<3xi1>, tensor<3x1xi1>) -> tensor<1xi1>
    return %0 : tensor<1xi1>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<[true, true, false]> : tensor<3xi1>
  %in1 = stablehlo.constant dense<[[true], [true], [false]]> : tensor<3x1xi1>
  %out:1 = call @case(%in0, %in1) : (tensor<3xi1>, tensor<3x1xi1>) -> (tensor<1xi1>)
  check.expect_eq_const %out#0, dense<[true]> : tensor<1xi1>
  return
}
// -----
// convolution 0
module @jit__lambda attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<3x2x1xbf16>, %arg1: tensor<2x1x1xbf16>) -> (tensor<4x2x2xbf16> {jax.result_info = "result"}) {
    %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [0, b, f]x[o, i, 0]->[0, b, f], window = {stride = [1], pad = [[-1, 2]], lhs_dilate = [1], rhs_dilate = [2], reverse = [false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<3x2x1xbf16>, tensor<2x1x1xbf16>) -> tensor<4x2x2xbf16>
    return %0 : tensor<4x2x2xbf16>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x803f00c000c0803f803f00c0"> : tensor<3x2x1xbf16>
  %in1 = stablehlo.constant dense<"0x00000040"> : tensor<2x1x1xbf16>
  %out:1 = call @case(%in0, %in1) : (tensor<3x2x1xbf16>, tensor<2x1x1xbf16>) -> (tensor<4x2x2xbf16>)
  check.expect_eq_const %out#0, dense<"0x000080c00000004000000040000080c000000000000000000000000000000000"> : tensor<4x2x2xbf16>
  return
}
// -----
// loops 0
module @jit_f attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<3x1xf32>, %arg1: tensor<i64>) -> (tensor<3x1xf32> {jax.result_info = "result"}) {
    %c = stablehlo.constant dense<0> : tensor<i64>
    %c_0 = stablehlo.constant dense<0> : tensor<i64>
    %0:3 = stablehlo.while(%iterArg = %c_0, %iterArg_2 = %c, %iterArg_3 = %arg0) : tensor<i64>, tensor<i64>, tensor<3x1xf32>
    cond {
      %c_4 = stablehlo.constant dense<2> : tensor<i64>
      %3 = stablehlo.compare LT, %iterArg, %c_4, SIGNED : (tensor<i64>, tensor<i64>) -> tensor<i1>
      stablehlo.return %3 : tensor<i1>
    } do {
      %3:2 = func.call @closed_call(%iterArg_2, %iterArg_3) : (tensor<i64>, tensor<3x1xf32>) -> (tensor<i64>, tensor<3x1xf32>)
      %c_4 = stablehlo.constant dense<1> : tensor<i64>
      %4 = stablehlo.add %iterArg, %c_4 : tensor<i64>
      stablehlo.return %4, %3#0, %3#1 : tensor<i64>, tensor<i64>, tensor<3x1xf32>
    }
    %c_1 = stablehlo.constant dense<0> : tensor<i64>
    %1:3 = stablehlo.while(%iterArg = %c_1, %iterArg_2 = %arg1, %iterArg_3 = %0#2) : tensor<i64>, tensor<i64>, tensor<3x1xf32>
    cond {
      %3 = stablehlo.compare LT, %iterArg, %iterArg_2, SIGNED : (tensor<i64>, tensor<i64>) -> tensor<i1>
      stablehlo.return %3 : tensor<i1>
    } do {
      %c_4 = stablehlo.constant dense<1> : tensor<i64>
      %3 = stablehlo.add %iterArg, %c_4 : tensor<i64>
      %4 = stablehlo.reverse %iterArg_3, dims = [0] : tensor<3x1xf32>
      %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
      %5 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<3x1xf32>
      %6 = stablehlo.add %4, %5 : tensor<3x1xf32>
      stablehlo.return %3, %iterArg_2, %6 : tensor<i64>, tensor<i64>, tensor<3x1xf32>
    }
    %2 = stablehlo.while(%iterArg = %1#2) : tensor<3x1xf32>
    cond {
      %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %3 = stablehlo.reduce(%iterArg init: %cst) applies stablehlo.add across dimensions = [0, 1] : (tensor<3x1xf32>, tensor<f32>) -> tensor<f32>
      %cst_2 = stablehlo.constant dense<6.000000e+01> : tensor<f32>
      %4 = stablehlo.compare LT, %3, %cst_2, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %4 : tensor<i1>
    } do {
      %cst = stablehlo.constant dense<3.000000e+00> : tensor<f32>
      %3 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<3x1xf32>
      %4 = stablehlo.add %iterArg, %3 : tensor<3x1xf32>
      stablehlo.return %4 : tensor<3x1xf32>
    }
    return %2 : tensor<3x1xf32>
  }
  func.func private @closed_call(%arg0: tensor<i64>, %arg1: tensor<3x1xf32>) -> (tensor<i64>, tensor<3x1xf32>) {
    %c = stablehlo.constant dense<1> : tensor<i64>
    %0 = stablehlo.add %arg0, %c : tensor<i64>
    %1 = stablehlo.convert %arg0 : (tensor<i64>) -> tensor<f32>
    %2 = stablehlo.broadcast_in_dim %1, dims = [] : (tensor<f32>) -> tensor<3x1xf32>
    %3 = stablehlo.add %arg1, %2 : tensor<3x1xf32>
    return %0, %3 : tensor<i64>, tensor<3x1xf32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x000080c0000080bf00004040"> : tensor<3x1xf32>
  %in1 = stablehlo.constant dense<"0x0200000000000000"> : tensor<i64>
  %out:1 = call @case(%in0, %in1) : (tensor<3x1xf32>, tensor<i64>) -> (tensor<3x1xf32>)
  check.expect_eq_const %out#0, dense<"0x000088410000a0410000c041"> : tensor<3x1xf32>
  return
}
// -----
// scan 0
module @jit_f attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<1x4x2xf32>) -> (tensor<4x2xf32> {jax.result_info = "result[0]"}, tensor<1x4x2xf32> {jax.result_info = "result[1]"}) {
    %0 = stablehlo.reshape %arg0 : (tensor<1x4x2xf32>) -> tensor<4x2xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<1x4x2xf32>
    %c = stablehlo.constant dense<0> : tensor<i64>
    %2:4 = stablehlo.while(%iterArg = %arg0, %iterArg_0 = %c, %iterArg_1 = %0, %iterArg_2 = %1) : tensor<1x4x2xf32>, tensor<i64>, tensor<4x2xf32>, tensor<1x4x2xf32>
    cond {
      %c_3 = stablehlo.constant dense<1> : tensor<i64>
      %3 = stablehlo.compare LT, %iterArg_0, %c_3, SIGNED : (tensor<i64>, tensor<i64>) -> tensor<i1>
      stablehlo.return %3 : tensor<i1>
    } do {
      %c_3 = stablehlo.constant dense<1> : tensor<i64>
      %3 = stablehlo.subtract %c_3, %iterArg_0 : tensor<i64>
      %c_4 = stablehlo.constant dense<1> : tensor<i64>
      %4 = stablehlo.subtract %3, %c_4 : tensor<i64>
      %5 = func.call @dynamic_index_in_dim(%iterArg, %4) : (tensor<1x4x2xf32>, tensor<i64>) -> tensor<4x2xf32>
      %6:2 = func.call @closed_call(%iterArg_1, %5) : (tensor<4x2xf32>, tensor<4x2xf32>) -> (tensor<4x2xf32>, tensor<4x2xf32>)
      %7 = func.call @dynamic_update_index_in_dim(%iterArg_2, %6#1, %4) : (tensor<1x4x2xf32>, tensor<4x2xf32>, tensor<i64>) -> tensor<1x4x2xf32>
      %c_5 = stablehlo.constant dense<1> : tensor<i64>
      %8 = stablehlo.add %iterArg_0, %c_5 : tensor<i64>
      stablehlo.return %iterArg, %8, %6#0, %7 : tensor<1x4x2xf32>, tensor<i64>, tensor<4x2xf32>, tensor<1x4x2xf32>
    }
    return %2#2, %2#3 : tensor<4x2xf32>, tensor<1x4x2xf32>
  }
  func.func private @dynamic_index_in_dim(%arg0: tensor<1x4x2xf32>, %arg1: tensor<i64>) -> tensor<4x2xf32> {
    %c = stablehlo.constant dense<0> : tensor<i64>
    %c_0 = stablehlo.constant dense<0> : tensor<i64>
    %0 = stablehlo.dynamic_slice %arg0, %arg1, %c, %c_0, sizes = [1, 4, 2] : (tensor<1x4x2xf32>, tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<1x4x2xf32>
    %1 = stablehlo.reshape %0 : (tensor<1x4x2xf32>) -> tensor<4x2xf32>
    return %1 : tensor<4x2xf32>
  }
  func.func private @closed_call(%arg0: tensor<4x2xf32>, %arg1: tensor<4x2xf32>) -> (tensor<4x2xf32>, tensor<4x2xf32>) {
    %0 = stablehlo.add %arg0, %arg1 : tensor<4x2xf32>
    %1 = stablehlo.multiply %arg0, %arg1 : tensor<4x2xf32>
    return %0, %1 : tensor<4x2xf32>, tensor<4x2xf32>
  }
  func.func private @dynamic_update_index_in_dim(%arg0: tensor<1x4x2xf32>, %arg1: tensor<4x2xf32>, %arg2: tensor<i64>) -> tensor<1x4x2xf32> {
    %0 = stablehlo.broadcast_in_dim %arg1, dims = [1, 2] : (tensor<4x2xf32>) -> tensor<1x4x2xf32>
    %c = stablehlo.constant dense<0> : tensor<i64>
    %c_0 = stablehlo.constant dense<0> : tensor<i64>
    %1 = stablehlo.dynamic_update_slice %arg0, %0, %arg2, %c, %c_0 : (tensor<1x4x2xf32>, tensor<1x4x2xf32>, tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<1x4x2xf32>
    return %1 : tensor<1x4x2xf32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x000080bf0000404000000040000080bf00000000000040c0000080c0000080c0"> : tensor<1x4x2xf32>
  %out:2 = call @case(%in0) : (tensor<1x4x2xf32>) -> (tensor<4x2xf32>, tensor<1x4x2xf32>)
  check.expect_eq_const %out#0, dense<"0x000000c00000c04000008040000000c0000000000000c0c0000000c1000000c1"> : tensor<4x2xf32>
  check.expect_eq_const %out#1, dense<"0x0000803f00001041000080400000803f00000000000010410000804100008041"> : tensor<1x4x2xf32>
  return
}
// -----
// branches 0
module @jit_f attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<4xf32>, %arg1: tensor<i32>) -> (tensor<4xf32> {jax.result_info = "result"}) {
    %0 = stablehlo.slice %arg0 [0:1] : (tensor<4xf32>) -> tensor<1xf32>
    %1 = stablehlo.reshape %0 : (tensor<1xf32>) -> tensor<f32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %2 = stablehlo.compare GT, %1, %cst, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %3 = stablehlo.convert %2 : (tensor<i1>) -> tensor<i32>
    %4 = "stablehlo.case"(%3) ({
      %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
      %7 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<4xf32>
      %8 = stablehlo.subtract %arg0, %7 : tensor<4xf32>
      stablehlo.return %8 : tensor<4xf32>
    }, {
      %cst_1 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
      %7 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<4xf32>
      %8 = stablehlo.multiply %arg0, %7 : tensor<4xf32>
      stablehlo.return %8 : tensor<4xf32>
    }) : (tensor<i32>) -> tensor<4xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %c_0 = stablehlo.constant dense<2> : tensor<i32>
    %5 = stablehlo.clamp %c, %arg1, %c_0 : tensor<i32>
    %6 = "stablehlo.case"(%5) ({
      %7 = stablehlo.negate %4 : tensor<4xf32>
      stablehlo.return %7 : tensor<4xf32>
    }, {
      stablehlo.return %4 : tensor<4xf32>
    }, {
      %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %7 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<4xf32>
      stablehlo.return %7 : tensor<4xf32>
    }) : (tensor<i32>) -> tensor<4xf32>
    return %6 : tensor<4xf32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x000040c0000040c000000040000040c0"> : tensor<4xf32>
  %in1 = stablehlo.constant dense<"0x01000000"> : tensor<i32>
  %out:1 = call @case(%in0, %in1) : (tensor<4xf32>, tensor<i32>) -> (tensor<4xf32>)
  check.expect_eq_const %out#0, dense<"0x000080c0000080c00000803f000080c0"> : tensor<4xf32>
  return
}
// -----
// wrappers 0
module @jit_f attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["x"=1]> {stablehlo.mesh = {axes = [{name = "x", size = 1 : i64}]}}
  func.func private @case(%arg0: tensor<1x4xf32>) -> (tensor<1x4xf32> {jax.result_info = "result"}) {
    %0 = stablehlo.composite "test.twice" %arg0 {decomposition = @test.twice} : (tensor<1x4xf32>) -> tensor<1x4xf32>
    %1:2 = stablehlo.optimization_barrier %0, %arg0 : tensor<1x4xf32>, tensor<1x4xf32>
    %2 = stablehlo.multiply %1#0, %1#1 : tensor<1x4xf32>
    %3 = sdy.sharding_constraint %2 <@mesh, [{"x"}, {}]> : tensor<1x4xf32>
    return %3 : tensor<1x4xf32>
  }
  func.func private @test.twice(%arg0: tensor<1x4xf32>) -> tensor<1x4xf32> {
    %0 = stablehlo.add %arg0, %arg0 : tensor<1x4xf32>
    return %0 : tensor<1x4xf32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x0000803f0000803f000080c000000000"> : tensor<1x4xf32>
  %out:1 = call @case(%in0) : (tensor<1x4xf32>) -> (tensor<1x4xf32>)
  check.expect_eq_const %out#0, dense<"0x00000040000000400000004200000000"> : tensor<1x4xf32>
  return
}
// -----
// random_bits 0
module @jit__lambda attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<4xui32>) -> (tensor<4xui32> {jax.result_info = "result[0]"}, tensor<3xui32> {jax.result_info = "result[1]"}) {
    %0 = stablehlo.reshape %arg0 : (tensor<4xui32>) -> tensor<2x2xui32>
    %1 = stablehlo.bitcast_convert %0 : (tensor<2x2xui32>) -> tensor<2xui64>
    %output_state, %output = stablehlo.rng_bit_generator %1, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3xui32>)
    %2 = stablehlo.bitcast_convert %output_state : (tensor<2xui64>) -> tensor<2x2xui32>
    %3 = stablehlo.reshape %2 : (tensor<2x2xui32>) -> tensor<4xui32>
    return %3, %output : tensor<4xui32>, tensor<3xui32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x01000000200000000f00000020000000"> : tensor<4xui32>
  %out:2 = call @case(%in0) : (tensor<4xui32>) -> (tensor<4xui32>, tensor<3xui32>)
  check.expect_eq_const %out#0, dense<"0x01000000200000001100000020000000"> : tensor<4xui32>
  check.expect_eq_const %out#1, dense<"0xf395088396f0620871550d67"> : tensor<3xui32>
  return
}
// -----
// random_numbers 0
module @jit__lambda attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func private @case(%arg0: tensor<2xui32>) -> (tensor<5xf32> {jax.result_info = "result"}) {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f64>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f64>
    %0 = call @_uniform(%arg0, %cst, %cst_0) : (tensor<2xui32>, tensor<f64>, tensor<f64>) -> tensor<5xf32>
    return %0 : tensor<5xf32>
  }
  func.func private @_uniform(%arg0: tensor<2xui32>, %arg1: tensor<f64>, %arg2: tensor<f64>) -> tensor<5xf32> {
    %0 = stablehlo.convert %arg1 : (tensor<f64>) -> tensor<f32>
    %1 = stablehlo.convert %arg2 : (tensor<f64>) -> tensor<f32>
    %2 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<1xf32>
    %3 = stablehlo.broadcast_in_dim %1, dims = [] : (tensor<f32>) -> tensor<1xf32>
    %4 = stablehlo.slice %arg0 [0:1] : (tensor<2xui32>) -> tensor<1xui32>
    %5 = stablehlo.reshape %4 : (tensor<1xui32>) -> tensor<ui32>
    %6 = stablehlo.slice %arg0 [1:2] : (tensor<2xui32>) -> tensor<1xui32>
    %7 = stablehlo.reshape %6 : (tensor<1xui32>) -> tensor<ui32>
    %8 = stablehlo.iota dim = 0 : tensor<5xui64>
    %c = stablehlo.constant dense<1> : tensor<ui64>
    %9 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<ui64>) -> tensor<5xui64>
    %10 = stablehlo.multiply %9, %8 : tensor<5xui64>
    %c_0 = stablehlo.constant dense<32> : tensor<ui64>
    %11 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<ui64>) -> tensor<5xui64>
    %12 = stablehlo.shift_right_logical %10, %11 : tensor<5xui64>
    %13 = stablehlo.convert %10 : (tensor<5xui64>) -> tensor<5xui32>
    %14 = stablehlo.convert %12 : (tensor<5xui64>) -> tensor<5xui32>
    %15:2 = call @threefry2x32(%5, %7, %14, %13) : (tensor<ui32>, tensor<ui32>, tensor<5xui32>, tensor<5xui32>) -> (tensor<5xui32>, tensor<5xui32>)
    %16 = stablehlo.xor %15#0, %15#1 : tensor<5xui32>
    %c_1 = stablehlo.constant dense<9> : tensor<ui32>
    %17 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<ui32>) -> tensor<5xui32>
    %18 = stablehlo.shift_right_logical %16, %17 : tensor<5xui32>
    %c_2 = stablehlo.constant dense<1065353216> : tensor<ui32>
    %19 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<ui32>) -> tensor<5xui32>
    %20 = stablehlo.or %18, %19 : tensor<5xui32>
    %21 = stablehlo.bitcast_convert %20 : (tensor<5xui32>) -> tensor<5xf32>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %22 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<5xf32>
    %23 = stablehlo.subtract %21, %22 : tensor<5xf32>
    %24 = stablehlo.subtract %3, %2 : tensor<1xf32>
    %25 = stablehlo.broadcast_in_dim %24, dims = [0] : (tensor<1xf32>) -> tensor<5xf32>
    %26 = stablehlo.multiply %23, %25 : tensor<5xf32>
    %27 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<1xf32>) -> tensor<5xf32>
    %28 = stablehlo.add %26, %27 : tensor<5xf32>
    %29 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<1xf32>) -> tensor<5xf32>
    %30 = stablehlo.maximum %29, %28 : tensor<5xf32>
    return %30 : tensor<5xf32>
  }
  func.func private @threefry2x32(%arg0: tensor<ui32>, %arg1: tensor<ui32>, %arg2: tensor<5xui32>, %arg3: tensor<5xui32>) -> (tensor<5xui32>, tensor<5xui32>) {
    %c = stablehlo.constant dense<[13, 15, 26, 6]> : tensor<4xui32>
    %c_0 = stablehlo.constant dense<[17, 29, 16, 24]> : tensor<4xui32>
    %0 = stablehlo.xor %arg0, %arg1 : tensor<ui32>
    %c_1 = stablehlo.constant dense<466688986> : tensor<ui32>
    %1 = stablehlo.xor %0, %c_1 : tensor<ui32>
    %2 = stablehlo.broadcast_in_dim %arg0, dims = [] : (tensor<ui32>) -> tensor<5xui32>
    %3 = stablehlo.add %arg2, %2 : tensor<5xui32>
    %4 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<ui32>) -> tensor<5xui32>
    %5 = stablehlo.add %arg3, %4 : tensor<5xui32>
    %c_2 = stablehlo.constant dense<0> : tensor<i64>
    %c_3 = stablehlo.constant dense<0> : tensor<i64>
    %6:9 = stablehlo.while(%iterArg = %c_3, %iterArg_4 = %c_2, %iterArg_5 = %3, %iterArg_6 = %5, %iterArg_7 = %arg1, %iterArg_8 = %1, %iterArg_9 = %arg0, %iterArg_10 = %c, %iterArg_11 = %c_0) : tensor<i64>, tensor<i64>, tensor<5xui32>, tensor<5xui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<4xui32>, tensor<4xui32>
    cond {
      %c_12 = stablehlo.constant dense<5> : tensor<i64>
      %7 = stablehlo.compare LT, %iterArg, %c_12, SIGNED : (tensor<i64>, tensor<i64>) -> tensor<i1>
      stablehlo.return %7 : tensor<i1>
    } do {
      %7:8 = func.call @closed_call(%iterArg_4, %iterArg_5, %iterArg_6, %iterArg_7, %iterArg_8, %iterArg_9, %iterArg_10, %iterArg_11) : (tensor<i64>, tensor<5xui32>, tensor<5xui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<4xui32>, tensor<4xui32>) -> (tensor<i64>, tensor<5xui32>, tensor<5xui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<4xui32>, tensor<4xui32>)
      %c_12 = stablehlo.constant dense<1> : tensor<i64>
      %8 = stablehlo.add %iterArg, %c_12 : tensor<i64>
      stablehlo.return %8, %7#0, %7#1, %7#2, %7#3, %7#4, %7#5, %7#6, %7#7 : tensor<i64>, tensor<i64>, tensor<5xui32>, tensor<5xui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<4xui32>, tensor<4xui32>
    }
    return %6#2, %6#3 : tensor<5xui32>, tensor<5xui32>
  }
  func.func private @closed_call(%arg0: tensor<i64>, %arg1: tensor<5xui32>, %arg2: tensor<5xui32>, %arg3: tensor<ui32>, %arg4: tensor<ui32>, %arg5: tensor<ui32>, %arg6: tensor<4xui32>, %arg7: tensor<4xui32>) -> (tensor<i64>, tensor<5xui32>, tensor<5xui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<4xui32>, tensor<4xui32>) {
    %c = stablehlo.constant dense<1> : tensor<i64>
    %0 = stablehlo.add %arg0, %c : tensor<i64>
    %1 = stablehlo.slice %arg6 [0:1] : (tensor<4xui32>) -> tensor<1xui32>
    %2 = stablehlo.reshape %1 : (tensor<1xui32>) -> tensor<ui32>
    %3 = stablehlo.add %arg1, %arg2 : tensor<5xui32>
    %4 = stablehlo.broadcast_in_dim %2, dims = [] : (tensor<ui32>) -> tensor<5xui32>
    %5 = stablehlo.shift_left %arg2, %4 : tensor<5xui32>
    %c_0 = stablehlo.constant dense<32> : tensor<ui32>
    %6 = stablehlo.subtract %c_0, %2 : tensor<ui32>
    %7 = stablehlo.broadcast_in_dim %6, dims = [] : (tensor<ui32>) -> tensor<5xui32>
    %8 = stablehlo.shift_right_logical %arg2, %7 : tensor<5xui32>
    %9 = stablehlo.or %5, %8 : tensor<5xui32>
    %10 = stablehlo.xor %3, %9 : tensor<5xui32>
    %11 = stablehlo.slice %arg6 [1:2] : (tensor<4xui32>) -> tensor<1xui32>
    %12 = stablehlo.reshape %11 : (tensor<1xui32>) -> tensor<ui32>
    %13 = stablehlo.add %3, %10 : tensor<5xui32>
    %14 = stablehlo.broadcast_in_dim %12, dims = [] : (tensor<ui32>) -> tensor<5xui32>
    %15 = stablehlo.shift_left %10, %14 : tensor<5xui32>
    %c_1 = stablehlo.constant dense<32> : tensor<ui32>
    %16 = stablehlo.subtract %c_1, %12 : tensor<ui32>
    %17 = stablehlo.broadcast_in_dim %16, dims = [] : (tensor<ui32>) -> tensor<5xui32>
    %18 = stablehlo.shift_right_logical %10, %17 : tensor<5xui32>
    %19 = stablehlo.or %15, %18 : tensor<5xui32>
    %20 = stablehlo.xor %13, %19 : tensor<5xui32>
    %21 = stablehlo.slice %arg6 [2:3] : (tensor<4xui32>) -> tensor<1xui32>
    %22 = stablehlo.reshape %21 : (tensor<1xui32>) -> tensor<ui32>
    %23 = stablehlo.add %13, %20 : tensor<5xui32>
    %24 = stablehlo.broadcast_in_dim %22, dims = [] : (tensor<ui32>) -> tensor<5xui32>
    %25 = stablehlo.shift_left %20, %24 : tensor<5xui32>
    %c_2 = stablehlo.constant dense<32> : tensor<ui32>
    %26 = stablehlo.subtract %c_2, %22 : tensor<ui32>
    %27 = stablehlo.broadcast_in_dim %26, dims = [] : (tensor<ui32>) -> tensor<5xui32>
    %28 = stablehlo.shift_right_logical %20, %27 : tensor<5xui32>
    %29 = stablehlo.or %25, %28 : tensor<5xui32>
    %30 = stablehlo.xor %23, %29 : tensor<5xui32>
    %31 = stablehlo.slice %arg6 [3:4] : (tensor<4xui32>) -> tensor<1xui32>
    %32 = stablehlo.reshape %31 : (tensor<1xui32>) -> tensor<ui32>
    %33 = stablehlo.add %23, %30 : tensor<5xui32>
    %34 = stablehlo.broadcast_in_dim %32, dims = [] : (tensor<ui32>) -> tensor<5xui32>
    %35 = stablehlo.shift_left %30, %34 : tensor<5xui32>
    %c_3 = stablehlo.constant dense<32> : tensor<ui32>
    %36 = stablehlo.subtract %c_3, %32 : tensor<ui32>
    %37 = stablehlo.broadcast_in_dim %36, dims = [] : (tensor<ui32>) -> tensor<5xui32>
    %38 = stablehlo.shift_right_logical %30, %37 : tensor<5xui32>
    %39 = stablehlo.or %35, %38 : tensor<5xui32>
    %40 = stablehlo.xor %33, %39 : tensor<5xui32>
    %41 = stablehlo.broadcast_in_dim %arg3, dims = [] : (tensor<ui32>) -> tensor<5xui32>
    %42 = stablehlo.add %33, %41 : tensor<5xui32>
    %43 = stablehlo.broadcast_in_dim %arg4, dims = [] : (tensor<ui32>) -> tensor<5xui32>
    %44 = stablehlo.add %40, %43 : tensor<5xui32>
    %c_4 = stablehlo.constant dense<1> : tensor<i64>
    %45 = stablehlo.add %arg0, %c_4 : tensor<i64>
    %46 = stablehlo.convert %45 : (tensor<i64>) -> tensor<ui32>
    %47 = stablehlo.broadcast_in_dim %46, dims = [] : (tensor<ui32>) -> tensor<5xui32>
    %48 = stablehlo.add %44, %47 : tensor<5xui32>
    return %0, %42, %48, %arg4, %arg5, %arg3, %arg7, %arg6 : tensor<i64>, tensor<5xui32>, tensor<5xui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<4xui32>, tensor<4xui32>
  }
}
func.func @main() {
  %in0 = stablehlo.constant dense<"0x0200000031000000"> : tensor<2xui32>
  %out:1 = call @case(%in0) : (tensor<2xui32>) -> (tensor<5xf32>)
  %out_0_by = stablehlo.constant dense<"0x0000803f0000803f0000803f0000803f0000803f"> : tensor<5xf32>
  %out_0_to = stablehlo.multiply %out#0, %out_0_by : tensor<5xf32>
  check.expect_almost_eq_const %out_0_to, dense<"0x2e0b493f885d523e8050663cac0e8c3e1091633e"> : tensor<5xf32>, tolerance = 1.907e-06
  return
}
