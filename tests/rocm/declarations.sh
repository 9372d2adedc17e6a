# shellcheck shell=bash
# The launcher's declarations of HIP, compiled against AMD's header. HIP_INCLUDE names its folder.
# shellcheck source=tests/rocm/common.bash
. "$KP_SOURCE/tests/rocm/common.bash"

include=${HIP_INCLUDE:-/usr/include}
if [[ ! -f $include/hip/hip_runtime_api.h ]]; then
    echo "1..0 # SKIP no HIP header: install libamdhip64-dev"
    exit
fi

cat >check.c <<'END'
#define __HIP_PLATFORM_AMD__
#include <hip/hip_runtime_api.h>
#include <stddef.h>

#define SAME(x, type) _Static_assert(__builtin_types_compatible_p(__typeof__(x), type), #x);
#define HIP_FUNCTION(name, parameters) SAME(name, hipError_t parameters)
#define HIP_CONSTANT(name, value) _Static_assert((size_t)name == value, #name);
#define HIP_LAYOUT(name, value) enum { name = value };
#include "hip.def"

SAME(hipError_t, unsigned)
SAME(hipDeviceAttribute_t, unsigned)
SAME(hipMemcpyKind, unsigned)
SAME(hipStreamCallback_t, void (*)(struct ihipStream_t *, unsigned, void *))
SAME(hipGetErrorName, const char *(unsigned))
SAME(hipGetDeviceProperties, unsigned(hipDeviceProp_t *, int))
SAME((hipDeviceProp_t){0}.name, char[HIP_NAME_BYTES])
SAME((hipDeviceProp_t){0}.gcnArchName, char[HIP_NAME_BYTES])
_Static_assert(offsetof(hipDeviceProp_t, name) == 0, "name");
#if HIP_VERSION_MAJOR < 6
_Static_assert(sizeof(hipDeviceProp_t) == HIP_5_PROPERTIES_BYTES, "size");
_Static_assert(offsetof(hipDeviceProp_t, gcnArchName) == HIP_5_ARCH_OFFSET, "arch");
#else
_Static_assert(sizeof(hipDeviceProp_t) == HIP_6_PROPERTIES_BYTES, "size");
_Static_assert(offsetof(hipDeviceProp_t, gcnArchName) == HIP_6_ARCH_OFFSET, "arch");
#endif
END

# check EDIT: compiles against the list as a sed command leaves it.
check() {
    sed "$1" "$KP_SOURCE/plugins/rocm/hip.def" >hip.def &&
        cc -fsyntax-only -w -I"$include" check.c
}
tap_ok "functions, constants and layouts are as the header has them" check ''
tap_ok "a wrong parameter is noticed" expect 1 hipMalloc check 's/memory, size_t size/memory, int size/'
tap_ok "a wrong constant is noticed" expect 1 hipErrorNotReady check 's/600)/601)/'
tap_ok "a wrong offset is noticed" expect 1 '"arch"' check 's/OFFSET, /OFFSET, 4 + /'
tap_done
