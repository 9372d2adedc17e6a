/* hipRAND's device functions, which on NVIDIA's platform are cuRAND's. */
#pragma once
#include <kernpipe_random.h>

typedef curandStateXORWOW hiprandState, hiprandState_t, hiprandStateXORWOW, hiprandStateXORWOW_t;
typedef curandStatePhilox4_32_10 hiprandStatePhilox4_32_10, hiprandStatePhilox4_32_10_t;

#define __KP_HIPRAND(rest) \
    template <class... Arguments> __KP_BOTH auto hiprand##rest(Arguments... arguments) { return curand##rest(arguments...); }
__KP_HIPRAND() __KP_HIPRAND(4) __KP_HIPRAND(_init)
__KP_HIPRAND(_uniform) __KP_HIPRAND(_uniform4) __KP_HIPRAND(_uniform_double) __KP_HIPRAND(_uniform2_double)
__KP_HIPRAND(_normal) __KP_HIPRAND(_normal2) __KP_HIPRAND(_normal4) __KP_HIPRAND(_log_normal)
__KP_HIPRAND(_normal_double) __KP_HIPRAND(_normal2_double) __KP_HIPRAND(_normal4_double) __KP_HIPRAND(_log_normal_double)
