/* Checks a binary against the device, and makes its pipelines through the persistent cache. */
#include "device.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <spirv/unified1/spirv.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NEWEST_SPIRV 0x00010500u /* of Vulkan 1.2 */

enum { SPIRV_HEADER_WORDS = 5 };

/* Loading */

static bool is_sound_header(const vulkan_binary *header, uint64_t size)
{
    bool needs_address = header->flags & VULKAN_BINARY_ARGUMENTS_IN_MEMORY;
    uint64_t code_at = sizeof *header + (uint64_t)header->piece_count * sizeof(vulkan_piece);

    return header->magic == VULKAN_BINARY_MAGIC && !(header->features >> VULKAN_FEATURE_COUNT) &&
           memchr(header->name, 0, sizeof header->name) && header->push_bytes % 4 == 0 &&
           header->push_bytes <= VULKAN_PUSH_LIMIT &&
           (!needs_address || header->push_bytes >= VULKAN_PUSH_ADDRESS + sizeof(uint64_t)) &&
           code_at + SPIRV_HEADER_WORDS * sizeof(uint32_t) <= size && (size - code_at) % 4 == 0;
}

/* Drivers trust a module. This is no validation, but it catches one that is cut short. */
static bool is_sound_body(const kp_driver_program *program)
{
    size_t count = program->code_bytes / sizeof(uint32_t);
    size_t at = SPIRV_HEADER_WORDS;

    for (uint32_t i = 0; i < program->header.piece_count; i++)
        if (program->pieces[i].push_offset < VULKAN_PUSH_FIRST_PIECE ||
            (uint32_t)program->pieces[i].push_offset + program->pieces[i].bytes >
                program->header.push_bytes)
            return false;
    while (at < count && program->code[at] >> 16)
        at += program->code[at] >> 16;
    return at == count && program->code[0] == SpvMagicNumber && program->code[1] <= NEWEST_SPIRV &&
           program->code[count - 1] == (1U << 16 | SpvOpFunctionEnd);
}

static kp_status check_limit(const kp_driver_device *device, const char *kernel, uint64_t needed,
                             uint32_t limit, const char *what, kp_error **error)
{
    if (needed <= limit)
        return KP_OK;
    return kp_fail(error, KP_ERROR_UNSUPPORTED, "kernel '%s' needs %" PRIu64 " %s, and %s has %u",
                   kernel, needed, what, device->adapter->info.name, limit);
}

static kp_status check_fit(const kp_driver_device *device, const vulkan_binary *header,
                           kp_error **error)
{
    const vulkan_traits *traits = &device->adapter->traits;
    const char *name = device->adapter->info.name;
    uint64_t missing = header->features & ~traits->features & ~VULKAN_QUIRKS;

    if (missing)
        return kp_fail(error, KP_ERROR_UNSUPPORTED, "kernel '%s' needs '%s', which %s lacks",
                       header->name, vulkan_feature_name(missing), name);
    if (header->subgroup_size && header->subgroup_size != traits->subgroup_size)
        return kp_fail(error, KP_ERROR_UNSUPPORTED,
                       "kernel '%s' needs subgroups of %u lanes, and %s has %u", header->name,
                       header->subgroup_size, name, traits->subgroup_size);
    kp_status status = check_limit(device, header->name, header->push_bytes, traits->max_push_bytes,
                                   "bytes of push constants", error);
    if (status)
        return status;
    return check_limit(device, header->name, header->shared_bytes, traits->max_shared_bytes,
                       "bytes of shared memory", error);
}

static void *copy_of(const char *data, size_t size)
{
    return memcpy(kp_allocate(size, 1), data, size);
}

static kp_status refuse_damaged(kp_error **error)
{
    return kp_fail(error, KP_ERROR_INVALID,
                   "the kernel's Vulkan binary is damaged, or from another release");
}

/* Comes before the driver sees the module, in case that crashes. */
static kp_status dump(const kp_driver_program *program, kp_error **error)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    const char *folder = secure_getenv("KERNPIPE_VULKAN_DUMP");
    kp_status status = KP_OK;

    if (!folder || !*folder)
        return KP_OK;
    char *path =
        kp_format("%s/%.*s_XXXXXX.spv", folder, (int)strspn(program->name, plain), program->name);
    int file = mkostemps(path, strlen(".spv"), O_CLOEXEC);
    if (file < 0 || write(file, program->code, program->code_bytes) != (ssize_t)program->code_bytes)
        status = kp_fail(error, KP_ERROR_SYSTEM, "cannot write to KERNPIPE_VULKAN_DUMP, '%s': %s",
                         folder, strerror(errno));
    if (file >= 0)
        close(file);
    kp_free(path);
    return status;
}

static bool depends_on_launch(const vulkan_binary *header)
{
    return !header->workgroup_size || header->flags & VULKAN_BINARY_DYNAMIC_SHARED;
}

kp_status vulkan_program_load(kp_driver_device *device, const void *binary, uint64_t size,
                              kp_driver_program **program, kp_error **error)
{
    const char *bytes = binary;
    vulkan_binary header = {0};
    vulkan_pipeline *pipeline;

    memcpy(&header, binary, vulkan_least(size, sizeof header));
    if (!is_sound_header(&header, size))
        return refuse_damaged(error);

    size_t piece_bytes = header.piece_count * sizeof(vulkan_piece);
    kp_driver_program *made = kp_allocate(1, sizeof *made);
    made->header = header;
    made->name = vulkan_intern(device, header.name);
    made->pieces = copy_of(bytes + sizeof header, piece_bytes);
    made->code_bytes = size - sizeof header - piece_bytes;
    made->code = copy_of(bytes + sizeof header + piece_bytes, made->code_bytes);
    pthread_mutex_init(&made->lock, NULL);

    kp_status status =
        is_sound_body(made) ? check_fit(device, &header, error) : refuse_damaged(error);
    if (!status)
        status = dump(made, error);
    if (!status && !depends_on_launch(&header))
        status = vulkan_pipeline_for(device, &(kp_dispatch){.program = made}, &pipeline, error);
    if (status)
        vulkan_program_destroy(device, made);
    else
        *program = made;
    return status;
}

void vulkan_program_destroy(kp_driver_device *device, kp_driver_program *program)
{
    for (vulkan_pipeline *pipeline = program->pipelines, *next; pipeline; pipeline = next) {
        next = pipeline->next;
        vkDestroyPipeline(device->handle, pipeline->handle, NULL);
        kp_free(pipeline);
    }
    pthread_mutex_destroy(&program->lock);
    kp_free(program->pieces);
    kp_free(program->code);
    kp_free(program);
}

/* The cache. Each pipeline has an entry of its own, so that processes never have to merge theirs,
 * and the unused ones are evicted. */

static kp_text *cache_key(const kp_driver_device *device, const kp_driver_program *program,
                          const vulkan_pipeline *pipeline)
{
    const VkPhysicalDeviceProperties *p = &device->adapter->properties;
    uint32_t identity[] = {p->vendorID, p->deviceID, p->driverVersion};
    kp_text *key = kp_text_create();

    kp_text_format(key, "vulkan pipeline\n%s\n", device->adapter->info.target->arch);
    kp_text_append(key, identity, sizeof identity);
    kp_text_append(key, p->pipelineCacheUUID, VK_UUID_SIZE);
    kp_text_append(key, pipeline->constants, sizeof pipeline->constants);
    kp_text_append(key, program->code, program->code_bytes);
    return key;
}

/* Returns how many bytes the store had. Without a cache, a pipeline only takes longer. */
static size_t open_cache(kp_driver_device *device, const kp_text *key, VkPipelineCache *cache)
{
    kp_text *data = kp_text_create();

    kp_store_find(device->store, kp_text_data(key), kp_text_size(key), data);
    VkPipelineCacheCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
        .initialDataSize = kp_text_size(data),
        .pInitialData = kp_text_data(data),
    };
    if (!device->store || vkCreatePipelineCache(device->handle, &info, NULL, cache) != VK_SUCCESS)
        *cache = VK_NULL_HANDLE;
    kp_text_free(data);
    return info.initialDataSize;
}

static void save_cache(kp_driver_device *device, const kp_text *key, VkPipelineCache cache,
                       size_t stored_bytes)
{
    size_t size = 0;

    if (!cache || vkGetPipelineCacheData(device->handle, cache, &size, NULL) != VK_SUCCESS ||
        size <= stored_bytes || size <= sizeof(VkPipelineCacheHeaderVersionOne))
        return;
    void *data = kp_allocate(size, 1);
    if (vkGetPipelineCacheData(device->handle, cache, &size, data) == VK_SUCCESS)
        kp_store_keep(device->store, kp_text_data(key), kp_text_size(key), data, size);
    kp_free(data);
}

/* Pipelines */

static VkResult compile(kp_driver_device *device, const vulkan_binary *header,
                        VkShaderModule module, VkPipelineCache cache, vulkan_pipeline *pipeline)
{
    static const VkSpecializationMapEntry entries[] = {{0, 0, 4}, {1, 4, 4}};
    const vulkan_traits *traits = &device->adapter->traits;
    uint32_t lanes = header->subgroup_size;
    bool is_full = lanes && VULKAN_HAS(traits, FULL_SUBGROUPS) &&
                   pipeline->constants[VULKAN_CONSTANT_WORKGROUP_SIZE] % lanes == 0;
    VkSpecializationInfo constants = {KP_COUNT_OF(entries), entries, sizeof pipeline->constants,
                                      pipeline->constants};
    VkPipelineShaderStageRequiredSubgroupSizeCreateInfo required = {
        VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO, NULL, lanes};
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage =
            {
                .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .pNext = lanes && VULKAN_HAS(traits, SIZE_CONTROL) ? &required : NULL,
                .flags = is_full ? VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT : 0,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = module,
                .pName = "main",
                .pSpecializationInfo = &constants,
            },
        .layout = device->layout,
    };

    return device->vk.CreateComputePipelines(device->handle, cache, 1, &info, NULL,
                                             &pipeline->handle);
}

static VkResult build(kp_driver_device *device, const kp_driver_program *program,
                      vulkan_pipeline *pipeline)
{
    VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = program->code_bytes,
        .pCode = program->code,
    };
    VkShaderModule module;
    VkPipelineCache cache;
    VkResult result = vkCreateShaderModule(device->handle, &info, NULL, &module);

    if (result != VK_SUCCESS)
        return result;
    kp_text *key = cache_key(device, program, pipeline);
    size_t stored_bytes = open_cache(device, key, &cache);
    result = compile(device, &program->header, module, cache, pipeline);
    if (result == VK_SUCCESS)
        save_cache(device, key, cache, stored_bytes);
    vkDestroyPipelineCache(device->handle, cache, NULL);
    vkDestroyShaderModule(device->handle, module, NULL);
    kp_text_free(key);
    return result;
}

static vulkan_pipeline *find_pipeline(kp_driver_program *program, const uint32_t constants[2])
{
    vulkan_pipeline *pipeline = program->pipelines;

    while (pipeline && memcmp(pipeline->constants, constants, sizeof pipeline->constants) != 0)
        pipeline = pipeline->next;
    return pipeline;
}

static kp_status add_pipeline(kp_driver_device *device, kp_driver_program *program,
                              const uint32_t constants[2], vulkan_pipeline **pipeline,
                              kp_error **error)
{
    kp_status status = vulkan_check_alive(device, error);

    if (!status)
        status = check_limit(device, program->name, constants[VULKAN_CONSTANT_WORKGROUP_SIZE],
                             device->adapter->traits.max_threads, "threads in a block", error);
    if (status)
        return status;

    vulkan_pipeline *made = kp_allocate(1, sizeof *made);
    memcpy(made->constants, constants, sizeof made->constants);
    VkResult result = build(device, program, made);
    if (result != VK_SUCCESS) {
        kp_free(made);
        return vulkan_fail(device, result, error, "compile kernel '%s' for %s", program->name,
                           device->adapter->info.name);
    }
    made->next = program->pipelines;
    program->pipelines = *pipeline = made;
    return KP_OK;
}

static uint32_t workgroup_size(const vulkan_binary *header, const uint32_t block[3])
{
    if (header->workgroup_size)
        return header->workgroup_size;

    uint64_t items = header->items_per_thread ? header->items_per_thread : 1;
    uint64_t threads = ((uint64_t)block[0] * block[1] * block[2] + items - 1) / items;
    return (uint32_t)vulkan_round_up(threads,
                                     header->workgroup_multiple ? header->workgroup_multiple : 1);
}

/* Near sizes share a pipeline, as each costs a run of the driver's compiler. */
static uint32_t dynamic_shared_bytes(const vulkan_traits *traits, const vulkan_binary *header,
                                     uint64_t asked)
{
    if (!(header->flags & VULKAN_BINARY_DYNAMIC_SHARED))
        return 16;

    uint64_t least = vulkan_round_up(asked ? asked : 1, 16);
    uint64_t roomy = vulkan_round_up(least, least <= 4096 ? 256 : 1024);
    return (uint32_t)(header->shared_bytes + roomy < traits->max_shared_bytes ? roomy : least);
}

kp_status vulkan_pipeline_for(kp_driver_device *device, const kp_dispatch *dispatch,
                              vulkan_pipeline **pipeline, kp_error **error)
{
    kp_driver_program *program = dispatch->program;
    uint32_t constants[] = {
        [VULKAN_CONSTANT_WORKGROUP_SIZE] = workgroup_size(&program->header, dispatch->block),
        [VULKAN_CONSTANT_DYNAMIC_SHARED_BYTES] = dynamic_shared_bytes(
            &device->adapter->traits, &program->header, dispatch->dynamic_shared_bytes),
    };

    *pipeline = find_pipeline(program, constants);
    if (*pipeline)
        return KP_OK;
    pthread_mutex_lock(&program->lock);
    *pipeline = find_pipeline(program, constants);
    kp_status status =
        *pipeline ? KP_OK : add_pipeline(device, program, constants, pipeline, error);
    pthread_mutex_unlock(&program->lock);
    return status;
}
