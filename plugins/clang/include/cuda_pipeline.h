/* Asynchronous copies to shared memory. Each is done at once, so there is nothing to wait for. */
#pragma once

__KP_DEVICE void __pipeline_memcpy_async(void *to, const void *from, size_t size, size_t zeros = 0)
{
    /* The size is 4, 8 or 16, and both addresses are multiples of it. */
    if (zeros == 0) {
        for (size_t i = 0; i < size / 4; i++)
            ((unsigned *)to)[i] = ((const unsigned *)from)[i];
        return;
    }
    for (size_t i = 0; i < size; i++)
        ((char *)to)[i] = i < size - zeros ? ((const char *)from)[i] : 0;
}
__KP_DEVICE void __pipeline_commit() {}
__KP_DEVICE void __pipeline_wait_prior(size_t) {}
