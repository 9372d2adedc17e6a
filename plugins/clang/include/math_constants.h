/* CUDA's names for the commonest constants. */
#pragma once

#define CUDART_INF_F INFINITY
#define CUDART_INF HUGE_VAL
#define CUDART_NAN_F NAN
#define CUDART_NAN ((double)NAN)
#define CUDART_PI_F ((float)M_PI)
#define CUDART_PI M_PI
#define CUDART_MAX_NORMAL_F __FLT_MAX__
