/* CUDA's warp matrices. Their pointers and strides are multiples of 16 bytes. */
#pragma once
#include <kernpipe_wmma.h>

namespace nvcuda {
namespace wmma {
__KP_WMMA(16)
}
}
