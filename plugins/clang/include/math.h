/* Every file has these already, from kernpipe_cuda_math.h. */
