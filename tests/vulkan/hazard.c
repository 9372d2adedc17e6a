/* Writes a buffer twice with no barrier between. The validation layer must report that, or its
 * silence in the other tests means nothing. The environment turns it on, as for kernpipe. */
#include <err.h>
#include <vulkan/vulkan.h>

static void check(VkResult result)
{
    if (result < 0)
        errx(1, "a Vulkan call gave %d", result);
}

static void fill_twice(VkDevice device, VkBuffer buffer)
{
    VkCommandPoolCreateInfo pool_info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
    VkCommandBufferAllocateInfo commands_info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandBufferCount = 1};
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VkCommandBuffer commands;

    check(vkCreateCommandPool(device, &pool_info, NULL, &commands_info.commandPool));
    check(vkAllocateCommandBuffers(device, &commands_info, &commands));
    check(vkBeginCommandBuffer(commands, &begin));
    vkCmdFillBuffer(commands, buffer, 0, VK_WHOLE_SIZE, 1);
    vkCmdFillBuffer(commands, buffer, 0, VK_WHOLE_SIZE, 2);
    check(vkEndCommandBuffer(commands));
    vkDestroyCommandPool(device, commands_info.commandPool, NULL);
}

static void use_device(VkDevice device)
{
    VkBufferCreateInfo buffer_info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                      .size = 256,
                                      .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkMemoryAllocateInfo memory_info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO};
    VkMemoryRequirements needs;
    VkDeviceMemory memory;
    VkBuffer buffer;

    check(vkCreateBuffer(device, &buffer_info, NULL, &buffer));
    vkGetBufferMemoryRequirements(device, buffer, &needs);
    memory_info.allocationSize = needs.size;
    memory_info.memoryTypeIndex = (uint32_t)__builtin_ctz(needs.memoryTypeBits);
    check(vkAllocateMemory(device, &memory_info, NULL, &memory));
    check(vkBindBufferMemory(device, buffer, memory, 0));
    fill_twice(device, buffer);
    vkDestroyBuffer(device, buffer, NULL);
    vkFreeMemory(device, memory, NULL);
}

int main(void)
{
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = VK_API_VERSION_1_2};
    VkInstanceCreateInfo instance_info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                          .pApplicationInfo = &application};
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueCount = 1,
                                     .pQueuePriorities = (const float[]){1}};
    VkDeviceCreateInfo device_info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                      .queueCreateInfoCount = 1,
                                      .pQueueCreateInfos = &queue};
    VkInstance instance;
    VkPhysicalDevice physical;
    VkDevice device;
    uint32_t count = 1;

    check(vkCreateInstance(&instance_info, NULL, &instance));
    check(vkEnumeratePhysicalDevices(instance, &count, &physical));
    if (count == 0)
        errx(1, "the driver has no device");
    check(vkCreateDevice(physical, &device_info, NULL, &device));
    use_device(device);
    vkDestroyDevice(device, NULL);
    vkDestroyInstance(instance, NULL);
    return 0;
}
