/* Enough of PyTorch's host side that an extension's launches make their instances of templates.
 * Nothing defines it, and a statement that uses more of it is left out. */
#pragma once
#include <kernpipe_torch_device.h>

#include <algorithm>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace c10 {
using std::nullopt, std::optional;
typedef std::vector<int64_t> IntArrayRef;
enum class ScalarType { Byte, Char, Short, Int, Long, Half, Float, Double, Bool, BFloat16 };
extern const ScalarType kByte, kUInt8, kChar, kInt8, kShort, kInt16, kInt, kInt32, kLong, kInt64, kHalf, kFloat16,
    kFloat, kFloat32, kDouble, kFloat64, kBool, kBFloat16;
enum DeviceType { kCPU, kCUDA };

#define __KP_ANY_CALL(Result, name) template <class... Any> Result name(const Any &...)
struct Device {
    __KP_ANY_CALL(, Device);
    bool is_cuda() const;
    int index() const;
};
struct TensorOptions {
    __KP_ANY_CALL(, TensorOptions);
    __KP_ANY_CALL(TensorOptions, dtype) const;
    __KP_ANY_CALL(TensorOptions, device) const;
    __KP_ANY_CALL(TensorOptions, requires_grad) const;
};
__KP_ANY_CALL(TensorOptions, dtype);
__KP_ANY_CALL(TensorOptions, device);

namespace cuda {
struct CUDAStream {
    template <class Stream> operator Stream *() const;
    cudaStream_t stream() const;
};
struct CUDAGuard { __KP_ANY_CALL(, CUDAGuard); };
typedef CUDAGuard OptionalCUDAGuard;
__KP_ANY_CALL(CUDAStream, getCurrentCUDAStream);
__KP_ANY_CALL(CUDAStream, getDefaultCUDAStream);
}
}

namespace at {
namespace cuda {
using namespace c10::cuda;
cudaDeviceProp *getCurrentDeviceProperties();
}

struct Tensor {
    int64_t size(int64_t) const, stride(int64_t) const, numel() const, dim() const, ndimension() const,
        element_size() const, get_device() const;
    IntArrayRef sizes() const, strides() const;
    bool defined() const, is_cuda() const, is_contiguous() const;
    ScalarType scalar_type() const, dtype() const, type() const;
    Device device() const;
    TensorOptions options() const;
    Tensor operator[](int64_t) const, view(IntArrayRef) const, reshape(IntArrayRef) const, permute(IntArrayRef) const;
#define __KP_TENSOR_METHOD(name) __KP_ANY_CALL(Tensor, name) const;
    __KP_TENSOR_METHOD(contiguous) __KP_TENSOR_METHOD(clone) __KP_TENSOR_METHOD(to) __KP_TENSOR_METHOD(cuda)
    __KP_TENSOR_METHOD(transpose) __KP_TENSOR_METHOD(squeeze) __KP_TENSOR_METHOD(unsqueeze) __KP_TENSOR_METHOD(select)
    __KP_TENSOR_METHOD(flatten) __KP_TENSOR_METHOD(zero_) __KP_TENSOR_METHOD(fill_)
    Tensor new_empty(IntArrayRef, TensorOptions = {}) const, new_zeros(IntArrayRef, TensorOptions = {}) const;
    template <class T> T item() const;
    template <class T = void> T *data() const;
    template <class T = void> T *data_ptr() const;
    template <class T = void> T *mutable_data_ptr() const;
    template <class T = void> const T *const_data_ptr() const;
    __KP_ACCESSOR, class Index = int64_t> PackedTensorAccessor<T, Rank, Traits, Index> packed_accessor() const;
    __KP_ACCESSOR> PackedTensorAccessor32<T, Rank, Traits> packed_accessor32() const;
    __KP_ACCESSOR> PackedTensorAccessor64<T, Rank, Traits> packed_accessor64() const;
};
#define __KP_TENSOR_FACTORY(name)                                       \
    template <class... Any> Tensor name(IntArrayRef, const Any &...);   \
    __KP_ANY_CALL(Tensor, name##_like);
__KP_TENSOR_FACTORY(empty) __KP_TENSOR_FACTORY(zeros) __KP_TENSOR_FACTORY(ones) __KP_TENSOR_FACTORY(full)
Device device_of(const Tensor &);
}
namespace torch {
using namespace at;
}

#define __KP_UNCHECKED(...) ((void)0)
#define TORCH_CHECK __KP_UNCHECKED
#define TORCH_INTERNAL_ASSERT __KP_UNCHECKED
#define AT_ASSERT __KP_UNCHECKED
#define AT_ASSERTM __KP_UNCHECKED
#define AT_ERROR __KP_UNCHECKED
#define AT_CUDA_CHECK(call) ((void)(call))
#define C10_CUDA_CHECK(call) ((void)(call))
#define C10_CUDA_KERNEL_LAUNCH_CHECK __KP_UNCHECKED
/* A template that is never used, so its body is hardly checked. */
#define PYBIND11_MODULE(name, module) template <class Module> void __kp_bindings(Module &module)

/* Each makes one instance. Those for its other types can be asked for by name. */
#define __KP_DISPATCH(alias, Type, ...) [&] { using alias = Type; return __VA_ARGS__(); }()
#define AT_DISPATCH_FLOATING_TYPES(type, name, ...) __KP_DISPATCH(scalar_t, float, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND_HALF AT_DISPATCH_FLOATING_TYPES
#define AT_DISPATCH_FLOATING_TYPES_AND(first, ...) AT_DISPATCH_FLOATING_TYPES(__VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND2(first, ...) AT_DISPATCH_FLOATING_TYPES_AND(__VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND3(first, ...) AT_DISPATCH_FLOATING_TYPES_AND2(__VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES AT_DISPATCH_FLOATING_TYPES
#define AT_DISPATCH_ALL_TYPES_AND AT_DISPATCH_FLOATING_TYPES_AND
#define AT_DISPATCH_ALL_TYPES_AND2 AT_DISPATCH_FLOATING_TYPES_AND2
#define AT_DISPATCH_ALL_TYPES_AND3 AT_DISPATCH_FLOATING_TYPES_AND3
#define AT_DISPATCH_REDUCED_FLOATING_TYPES(type, name, ...) __KP_DISPATCH(scalar_t, at::Half, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES(type, name, ...) __KP_DISPATCH(scalar_t, int64_t, __VA_ARGS__)
#define AT_DISPATCH_INDEX_TYPES(type, name, ...) __KP_DISPATCH(index_t, int64_t, __VA_ARGS__)
