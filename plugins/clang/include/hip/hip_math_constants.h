/* HIP's names for the commonest constants. */
#pragma once

#define HIP_PI M_PI
#define HIP_PI_F ((float)HIP_PI)
#define HIP_PIO2 M_PI_2
#define HIP_PIO2_F ((float)HIP_PIO2)
#define HIP_PIO4 M_PI_4
#define HIP_PIO4_F ((float)HIP_PIO4)
#define HIP_SQRT_TWO M_SQRT2
#define HIP_SQRT_TWO_F ((float)HIP_SQRT_TWO)
#define HIP_SQRT_HALF M_SQRT1_2
#define HIP_SQRT_HALF_F ((float)HIP_SQRT_HALF)
#define HIP_L2E M_LOG2E
#define HIP_L2E_F ((float)HIP_L2E)
#define HIP_LN2 M_LN2
#define HIP_LN2_F ((float)HIP_LN2)
#define HIP_INF HUGE_VAL
#define HIP_INF_F ((float)HIP_INF)
#define HIP_NAN ((double)NAN)
#define HIP_NAN_F ((float)HIP_NAN)
#define HIP_MAX_NORMAL_F __FLT_MAX__
