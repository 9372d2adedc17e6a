/* cuRAND's device functions. */
#pragma once
#include <kernpipe_random.h>

typedef curandStateXORWOW curandState, curandState_t, curandStateXORWOW_t;
typedef curandStatePhilox4_32_10 curandStatePhilox4_32_10_t;
