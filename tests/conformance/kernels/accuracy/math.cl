// The kernels of --accuracy. They are many, so they stay out of the folder that becomes bundles.
#define RARE MATH
#include "../math.cl"
