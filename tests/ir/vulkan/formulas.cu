// The sequences for a GPU, with denormals. f64 division and roots must equal the host's.
// RUN: %S/inputs/judge.sh +fused-fma,-flushes-denormals f32 'arith.divf %x, %y' 'x / y' 1.5
// RUN: %S/inputs/judge.sh +fused-fma,-flushes-denormals f32 'math.sqrt %x' 'sqrt(x)' 0.51
// RUN: %S/inputs/judge.sh -flushes-denormals f32 'math.sqrt %x' 'sqrt(x)' 1.5
// RUN: %S/inputs/judge.sh +fused-fma,+native-math,-flushes-denormals f32 'math.exp %x' 'exp(x)' 2.5
// RUN: %S/inputs/judge.sh +fused-fma f32 'math.sin %x' 'sin(x)' 2.5
// RUN: %S/inputs/judge.sh +fused-fma f32 'math.cos %x' 'cos(x)' 2.5
// RUN: %S/inputs/judge.sh +fused-fma f32 'math.erf %x' 'erf(x)' 2
// RUN: %S/inputs/judge.sh +fused-fma,+native-math f32 'math.tanh %x' 'tanh(x)' 3
// RUN: %S/inputs/judge.sh +fused-fma,+native-math f32 'math.powf %x, %y' 'pow(x, y)' 8
// RUN: %S/inputs/judge.sh +fused-fma f64 'arith.divf %x, %y' 'x / y' 0
// RUN: %S/inputs/judge.sh +fused-fma f64 'math.sqrt %x' 'sqrt(x)' 0
// RUN: %S/inputs/judge.sh +fused-fma f64 'math.rsqrt %x' '1 / sqrt(x)' 2
// RUN: %S/inputs/judge.sh +fused-fma f64 'math.log %x' 'log(x)' 2
