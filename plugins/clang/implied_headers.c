/* Files count on headers that others bring in, as cublas_v2.h does cuda_fp16.h. With those others
 * missing, the names that clang did not know tell which of ours to include. */
#include "repair.h"

#include <string.h>

/* A name that ends in a quote is whole, and any other is a prefix. */
static const struct {
    const char *header;
    const char *names;
} providers[] = {
    {"cuda_fp16.h", "half' half2' nv_half __half __float2half __floats2half"},
    {"hip/hip_bf16.h", "nv_bfloat16 __nv_bfloat16 hip_bfloat16 __hip_bfloat16 __float2bfloat16"},
    {"cuda_fp8.h", "__nv_fp8"},
    {"cuComplex.h",
     "cuComplex' cuFloatComplex' cuDoubleComplex' make_cu cuC cufftComplex' cufftReal' "
     "cufftDouble"},
    {"kernpipe_fft_types.h", "cufftComplex' cufftReal' cufftDouble hipfftComplex' hipfftReal' "
                             "hipfftDouble"},
    {"hip/hip_complex.h", "hipComplex' hipFloatComplex' hipDoubleComplex' make_hip hipfftComplex' "
                          "hipfftDouble"},
    {"math_constants.h", "CUDART_INF CUDART_NAN CUDART_PI"},
    {"kernpipe_torch.h", "at' c10' torch'"},
};

static bool lacks_one_of(const char *errors, const char *names)
{
    static const char *const messages[] = {"unknown type name", "use of undeclared identifier"};
    bool lacks = false;

    for (; *names && !lacks; names += strspn(names, " ")) {
        int length = (int)strcspn(names, " ");
        for (size_t i = 0; i < KP_COUNT_OF(messages); i++) {
            char *message = kp_format("%s '%.*s", messages[i], length, names);
            lacks |= strstr(errors, message) != NULL;
            kp_free(message);
        }
        names += length;
    }
    return lacks;
}

void write_implied_headers(const char *errors, kp_text *out)
{
    for (size_t i = 0; i < KP_COUNT_OF(providers); i++) {
        if (lacks_one_of(errors, providers[i].names))
            kp_text_format(out, "#include <%s>\n", providers[i].header);
    }
}
