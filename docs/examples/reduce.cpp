// Instantiates a CUDA kernel template for two types, from C++:
// c++ -std=c++17 reduce.cpp $(pkg-config --cflags --libs kernpipe)
#include <kernpipe.h>

#include <iostream>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

static const std::string source = R"(
template <typename T> __global__ void sum(const T *in, unsigned count, T *total)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    T value = i < count ? in[i] : 0;
    for (int distance = 16; distance; distance /= 2)
        value += __shfl_down_sync(~0u, value, distance);
    if (threadIdx.x % 32 == 0)
        atomicAdd(total, value);
})";

// Calls a function whose last parameter is the error, and throws that.
template <typename Function, typename... Arguments> void call(Function function, Arguments... all)
{
    kp_error *raw = nullptr;
    function(all..., &raw);
    std::unique_ptr<kp_error, void (*)(kp_error *)> error(raw, kp_error_free);
    if (error)
        throw std::runtime_error(kp_error_text(raw));
}

// The same for a function that makes an object.
template <typename T, typename Function, typename... Arguments>
std::shared_ptr<T> make(void (*release)(T *), Function function, Arguments... all)
{
    T *object = nullptr;
    call(function, all..., &object);
    return {object, release};
}

static kp_argument argument(kp_buffer *buffer, const void *value = nullptr, uint64_t bytes = 0)
{
    kp_argument result{};
    result.size = sizeof result;
    result.buffer = buffer;
    result.value = value;
    result.bytes = bytes;
    return result;
}

template <typename T>
T sum(kp_device *device, kp_module *module, const char *name, const std::vector<T> &numbers)
{
    T total = 0;
    const unsigned count = numbers.size(), threads = 128;
    auto queue = make(kp_queue_release, kp_queue_create, device);
    auto kernel = make(kp_kernel_release, kp_kernel_find, module, name);
    auto in = make(kp_buffer_release, kp_buffer_create, device, count * sizeof(T));
    auto out = make(kp_buffer_release, kp_buffer_create, device, sizeof total);

    const kp_argument given[] = {argument(in.get()), argument(nullptr, &count, sizeof count),
                                 argument(out.get())};
    const kp_argument *list[] = {&given[0], &given[1], &given[2], nullptr};
    kp_launch launch{};
    launch.size = sizeof launch;
    launch.dimensions = 1;
    launch.grid[0] = (count + threads - 1) / threads;
    launch.block[0] = threads;
    launch.arguments = list;

    call(kp_queue_write, queue.get(), in.get(), 0, numbers.data(), count * sizeof(T));
    call(kp_queue_write, queue.get(), out.get(), 0, &total, sizeof total);
    call(kp_queue_launch, queue.get(), kernel.get(), &launch);
    call(kp_queue_read, queue.get(), out.get(), 0, &total, sizeof total);
    call(kp_queue_finish, queue.get(), KP_FOREVER);
    return total;
}

int main()
try {
    auto context = make(kp_context_release, kp_context_create, nullptr);
    auto device = make(kp_device_release, kp_device_open, context.get(), nullptr, 0);
    auto module = make(kp_module_release, kp_module_load_memory, context.get(), "sum.cu",
                       source.data(), source.size(), nullptr);
    std::vector<int> integers(1000);
    std::iota(integers.begin(), integers.end(), 1);

    std::cout << sum(device.get(), module.get(), "sum<int>", integers) << ' '
              << sum(device.get(), module.get(), "sum<float>", std::vector<float>(999, 0.5f))
              << '\n';
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
