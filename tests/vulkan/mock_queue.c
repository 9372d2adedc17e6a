/* The mock driver's commands and queues. */
#include "mock.h"

#include <err.h>
#include <pthread.h>
#include <string.h>

typedef enum kind { COPY, FILL, LAUNCH, STAMP, COPY_STAMPS } kind;

typedef struct mock_command {
    kind kind;
    mock_object *to;
    uint64_t to_offset;
    mock_object *from;
    uint64_t from_offset;
    uint64_t size;
    uint32_t word;
    shader_launch launch;
} mock_command;

typedef struct submission {
    mock_object *commands;
    mock_object *awaited;
    uint64_t awaited_value;
    mock_object *signalled;
    uint64_t value;
} submission;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static submission *pending; /* a growing array */

/* Recording */

static VkResult check_memory(void)
{
    return mock_fails(VK_ERROR_OUT_OF_DEVICE_MEMORY) ? VK_ERROR_OUT_OF_DEVICE_MEMORY : VK_SUCCESS;
}

static VkResult begin(VkCommandBuffer commands, const VkCommandBufferBeginInfo *info)
{
    kp_array_truncate(MOCK(commands)->commands, 0);
    return check_memory();
}

static VkResult end(VkCommandBuffer commands)
{
    return check_memory();
}

static void record(VkCommandBuffer commands, mock_command command)
{
    KP_PUSH(MOCK(commands)->commands, command);
}

static void copy(VkCommandBuffer commands, VkBuffer from, VkBuffer to, uint32_t count,
                 const VkBufferCopy *region)
{
    record(commands, (mock_command){COPY, MOCK(to), region->dstOffset, MOCK(from),
                                    region->srcOffset, .size = region->size});
}

static void fill(VkCommandBuffer commands, VkBuffer to, VkDeviceSize offset, VkDeviceSize size,
                 uint32_t word)
{
    record(commands, (mock_command){FILL, MOCK(to), offset, .size = size, .word = word});
}

static void update(VkCommandBuffer commands, VkBuffer to, VkDeviceSize offset, VkDeviceSize size,
                   const void *data)
{
    for (uint64_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)data + at, sizeof word);
        fill(commands, to, offset + at, sizeof word, word);
    }
}

static void bind(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipeline pipeline)
{
    shader_launch bound = MOCK(pipeline)->launch;

    memcpy(bound.push, MOCK(commands)->launch.push, sizeof bound.push);
    MOCK(commands)->launch = bound;
}

static void push(VkCommandBuffer commands, VkPipelineLayout layout, VkShaderStageFlags stages,
                 uint32_t offset, uint32_t size, const void *data)
{
    memcpy(MOCK(commands)->launch.push + offset, data, size);
}

static void launch(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z)
{
    mock_command command = {.kind = LAUNCH, .launch = MOCK(commands)->launch};

    memcpy(command.launch.grid, (uint32_t[]){x, y, z}, sizeof command.launch.grid);
    record(commands, command);
}

static void stamp(VkCommandBuffer commands, VkPipelineStageFlagBits stage, VkQueryPool pool,
                  uint32_t query)
{
    record(commands, (mock_command){STAMP, MOCK(pool), .to_offset = query * sizeof(uint64_t)});
}

static void copy_stamps(VkCommandBuffer commands, VkQueryPool pool, uint32_t first, uint32_t count,
                        VkBuffer to, VkDeviceSize offset, VkDeviceSize stride,
                        VkQueryResultFlags flags)
{
    record(commands, (mock_command){COPY_STAMPS, MOCK(to), offset, MOCK(pool),
                                    first * sizeof(uint64_t), .size = count * sizeof(uint64_t)});
}

/* For the commands that only the validation layer looks at. */
static void ignore(void)
{
}

/* Running */

/* Lowers `size` to the bytes that lie together there. */
static char *locate(const mock_object *buffer, uint64_t offset, uint64_t *size)
{
    for (size_t i = 0; i < kp_array_count(buffer->binds); i++) {
        const VkSparseMemoryBind *bind = &buffer->binds[i];
        uint64_t inside = offset - bind->resourceOffset;
        if (inside >= bind->size)
            continue;
        if (*size > bind->size - inside)
            *size = bind->size - inside;
        return MOCK(bind->memory)->bytes + bind->memoryOffset + inside;
    }
    errx(1, "a transfer touches bytes that have no memory");
}

static void transfer(const mock_command *command)
{
    for (uint64_t at = 0, size; at < command->size; at += size) {
        size = command->size - at;
        char *to = locate(command->to, command->to_offset + at, &size);
        if (command->kind == FILL) {
            for (uint64_t i = 0; i < size; i += sizeof command->word)
                memcpy(to + i, &command->word, sizeof command->word);
            continue;
        }
        const char *from = command->kind == COPY
                               ? locate(command->from, command->from_offset + at, &size)
                               : command->from->data + command->from_offset + at;
        memcpy(to, from, size);
    }
}

static char *locate_address(uint64_t address, uint64_t size)
{
    const mock_object *buffer = mock_buffer_at(address);

    if (!buffer || mock_buffer_at(address + size - 1) != buffer)
        shader_fault("address %#llx is in no buffer", (unsigned long long)address);
    return locate(buffer, address - buffer->number, &size);
}

static void interpret(shader_launch launch)
{
    launch.lanes = mock.lanes;
    launch.locate = locate_address;
    shader_run(&launch);
}

static void run(const mock_object *commands)
{
    uint64_t ns = 0;

    for (size_t i = 0; i < kp_array_count(commands->commands); i++) {
        const mock_command *command = &commands->commands[i];
        uint64_t ticks = mock.clock & ((UINT64_C(1) << MOCK_CLOCK_BITS) - 1);
        if (command->kind == STAMP) {
            memcpy(command->to->data + command->to_offset, &ticks, sizeof ticks);
        } else if (command->kind == LAUNCH) {
            ns += mock.launch_ns;
            mock.clock += mock.launch_ns / MOCK_TICK_NS;
            mock.launches++;
            if (mock.lanes)
                interpret(command->launch);
        } else {
            transfer(command);
        }
    }
    if (ns > mock.longest_submission_ns)
        mock.longest_submission_ns = ns;
    if (ns > MOCK_WATCHDOG_NS)
        mock.is_lost = true;
}

/* Runs only what that value depends on. */
static void reach(mock_object *semaphore, uint64_t value)
{
    while (semaphore->number < value && !mock.is_lost) {
        size_t count = kp_array_count(pending);
        size_t at = 0;
        while (at < count && pending[at].signalled != semaphore)
            at++;
        if (at == count)
            errx(1, "a wait for work that was never submitted");

        submission next = pending[at];
        memmove(&pending[at], &pending[at + 1], (count - at - 1) * sizeof next);
        kp_array_truncate(pending, count - 1);
        if (next.awaited)
            reach(next.awaited, next.awaited_value);
        run(next.commands);
        if (!mock.is_lost)
            semaphore->number = next.value;
    }
}

static void enter(void)
{
    pthread_mutex_lock(&lock);
    if (mock_fails(VK_ERROR_DEVICE_LOST))
        mock.is_lost = true;
}

static VkResult leave(void)
{
    if (mock.is_lost || !kp_array_count(pending)) {
        kp_array_free(pending);
        pending = NULL;
    }
    pthread_mutex_unlock(&lock);
    return mock.is_lost ? VK_ERROR_DEVICE_LOST : VK_SUCCESS;
}

static VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo *info, VkFence fence)
{
    const VkTimelineSemaphoreSubmitInfo *values =
        mock_find(info, VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO);
    submission made = {.commands = MOCK(info->pCommandBuffers[0]),
                       .signalled = MOCK(info->pSignalSemaphores[0]),
                       .value = values->pSignalSemaphoreValues[0]};
    VkResult result = check_memory();

    if (result != VK_SUCCESS)
        return result;
    if (info->waitSemaphoreCount) {
        made.awaited = MOCK(info->pWaitSemaphores[0]);
        made.awaited_value = values->pWaitSemaphoreValues[0];
    }
    enter();
    KP_PUSH(pending, made);
    mock.submissions++;
    return leave();
}

static VkResult wait_for_semaphore(VkDevice device, const VkSemaphoreWaitInfo *info,
                                   uint64_t timeout)
{
    if (timeout < mock.launch_ns)
        return VK_TIMEOUT;
    enter();
    reach(MOCK(info->pSemaphores[0]), info->pValues[0]);
    return leave();
}

static VkResult get_value(VkDevice device, VkSemaphore semaphore, uint64_t *value)
{
    pthread_mutex_lock(&lock);
    *value = MOCK(semaphore)->number;
    return leave();
}

static VkResult wait_until_idle(VkQueue queue)
{
    enter();
    while (kp_array_count(pending) && !mock.is_lost)
        reach(pending[0].signalled, pending[0].value);
    return leave();
}

static VkResult bind_sparse(VkQueue queue, uint32_t count, const VkBindSparseInfo *info,
                            VkFence fence)
{
    enter();
    for (uint32_t i = 0; i < info->pBufferBinds->bindCount; i++)
        KP_PUSH(MOCK(info->pBufferBinds->buffer)->binds, info->pBufferBinds->pBinds[i]);
    return leave();
}

static VkResult wait_for_fence(VkDevice device, uint32_t count, const VkFence *fences, VkBool32 all,
                               uint64_t timeout)
{
    enter();
    return leave();
}

const mock_function mock_queue_functions[] = {
    MOCK_FUNCTION(BeginCommandBuffer, begin),
    MOCK_FUNCTION(EndCommandBuffer, end),
    MOCK_FUNCTION(CmdCopyBuffer, copy),
    MOCK_FUNCTION(CmdFillBuffer, fill),
    MOCK_FUNCTION(CmdDispatch, launch),
    MOCK_FUNCTION(CmdWriteTimestamp, stamp),
    MOCK_FUNCTION(CmdCopyQueryPoolResults, copy_stamps),
    MOCK_FUNCTION(QueueSubmit, submit),
    MOCK_FUNCTION(QueueWaitIdle, wait_until_idle),
    MOCK_FUNCTION(QueueBindSparse, bind_sparse),
    MOCK_FUNCTION(WaitSemaphores, wait_for_semaphore),
    MOCK_FUNCTION(GetSemaphoreCounterValue, get_value),
    MOCK_FUNCTION(WaitForFences, wait_for_fence),
    MOCK_FUNCTION(CmdUpdateBuffer, update),
    MOCK_FUNCTION(CmdBindPipeline, bind),
    MOCK_FUNCTION(CmdPushConstants, push),
    {"vkCmdPipelineBarrier", ignore},
    {"vkCmdResetQueryPool", ignore},
    {0},
};
