// A PyTorch extension, in which only host code says which instances there are.
#include <torch/extension.h>

template <class scalar_t> __global__ void dispatched(int n, scalar_t *out)
{
    at::acc_type<at::Half, true> sum = at::Half(1.5f) * 2 + 0.25f;
    gpuAtomicAdd(out, sum);
}

template <class T> __global__ void indexed(torch::PackedTensorAccessor32<T, 2, torch::RestrictPtrTraits> a)
{
    a[1][2] = a.size(1);
}

__global__ void accessor(int *out)
{
    int numbers[] = {0, 1, 2, 3, 4, 5};
    at::PackedTensorAccessor64<int, 2> transposed = {{numbers, {3, 2}, {1, 3}}};
    *out = 10 * transposed[*out + 2][1] + transposed[0].size(0);
}

torch::Tensor forward(torch::Tensor x)
{
    TORCH_CHECK(x.is_cuda(), "x must be on a device");
    auto y = torch::zeros({x.size(0), 4}, x.options());
    AT_DISPATCH_FLOATING_TYPES_AND_HALF(x.scalar_type(), "forward", ([&] {
        x.not_declared();
        dispatched<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(x.not_declared(), y.data_ptr<scalar_t>());
        indexed<<<not_declared(x), 1>>>(y.packed_accessor32<scalar_t, 2, torch::RestrictPtrTraits>());
    }));
    return y;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m)
{
    m.def("forward", &forward);
}
