/* A module's variables: their places in its state buffer, and their values on each device. */
#include "runtime/objects.h"

#include <endian.h>
#include <inttypes.h>
#include <stdlib.h>

/* Compiled code holds the buffer's address, so it cannot grow. This is kept free for the variables
 * that only later instances of templates use. */
enum { SPARE_BYTES = 128 << 10 };

static uint64_t offset_of(const kp_op *global)
{
    return (uint64_t)kp_attribute_int(&global->attributes, "state_offset", 0);
}

static bool is_internal(const kp_op *global)
{
    return kp_attribute_has(&global->attributes, "kp.internal");
}

static void add_variable(kp_module *owner, const kp_op *global)
{
    kp_variable_info *info = kp_arena_allocate(owner->arena, 1, sizeof *info);
    const char *type = kp_attribute_bytes(&global->attributes, "kp.type", NULL);

    *info = (kp_variable_info){
        .size = sizeof *info,
        .flags = kp_global_space(global) == KP_SPACE_CONSTANT ? KP_VARIABLE_CONSTANT : 0,
        .name = global->symbol,
        .type = type ? type : "",
        .bytes = kp_global_size(global),
    };
    KP_PUSH(owner->globals, global);
    if (!is_internal(global))
        KP_PUSH(owner->variables, info);
}

/* Each of the "addresses" is a place in the data, and has a variable among the "targets". */
static kp_status check_addresses(const kp_op *global, kp_error **error)
{
    size_t count = 0;
    size_t size = 0;
    const int64_t *places = kp_attribute_ints(&global->attributes, "addresses", &count);
    const char *names = kp_attribute_bytes(&global->attributes, "targets", &size);

    for (size_t i = 0, at = 0; places && i < count; i++, at += strlen(names + at) + 1) {
        const kp_op *target = names && at < size ? kp_ir_find(kp_op_ir(global), names + at) : NULL;
        if (!target || !kp_global_is_state(target) || !kp_global_is_state(global) ||
            places[i] < 0 || (uint64_t)places[i] + sizeof(uint64_t) > kp_global_size(global))
            return kp_op_fail(global, error, KP_ERROR_INVALID,
                              "address %zu of '%s' needs a place in its data, and a target; "
                              "neither variable may be read-only",
                              i, global->symbol);
    }
    return KP_OK;
}

kp_status kp_module_place_variables(kp_module *module, kp_error **error)
{
    kp_status status = KP_OK;

    module->state_used = kp_state_lay_out(module->ir);
    module->state_bytes = module->state_used + (kp_module_template(module, 0) ? SPARE_BYTES : 0);
    KP_EACH_OP (op, &module->ir->body) {
        if (kp_global_is_state(op))
            add_variable(module, op);
        if (!status)
            status = check_addresses(op, error);
    }
    return status;
}

static const kp_op *global_named(const kp_module *owner, const char *name)
{
    for (size_t i = 0; i < kp_array_count(owner->globals); i++) {
        if (!is_internal(owner->globals[i]) && strcmp(owner->globals[i]->symbol, name) == 0)
            return owner->globals[i];
    }
    return NULL;
}

kp_status kp_module_share_variables(kp_module *instance, kp_error **error)
{
    kp_module *owner = instance->owner;
    uint64_t end = owner->state_used;

    KP_EACH_OP (op, &instance->ir->body) {
        if (!kp_global_is_state(op))
            continue;
        const kp_op *known = is_internal(op) ? NULL : global_named(owner, op->symbol);
        if (known && kp_global_size(known) != kp_global_size(op))
            return kp_op_fail(op, error, KP_ERROR_INVALID,
                              "'%s' has changed its size since the module was loaded", op->symbol);
        uint64_t offset = known ? offset_of(known) : kp_round_up(end, kp_global_alignment(op));
        kp_hash parts[] = {instance->ir_hash, {.low = offset}};

        instance->ir_hash = kp_hash_of(parts, sizeof parts);
        kp_attribute_set_int(&op->attributes, "state_offset", (int64_t)offset);
        end = known ? end : kp_round_up(offset + kp_global_size(op), sizeof(uint32_t));
        if (end > owner->state_bytes)
            return kp_op_fail(op, error, KP_ERROR_UNSUPPORTED,
                              "there is no room to add '%s' to a loaded module: name the kernel "
                              "in kp_module_options.kernels",
                              op->symbol);
    }
    KP_EACH_OP (op, &instance->ir->body) {
        if (kp_global_is_state(op) && offset_of(op) >= owner->state_used)
            add_variable(owner, op);
    }
    owner->state_used = end;
    return KP_OK;
}

/* At each offset of `addresses`, the data is relative to the variable that `targets` names. */
static void write_initial_value(const kp_op *global, uint64_t state_address, char *bytes)
{
    size_t size = 0;
    size_t count = 0;
    size_t names_size = 0;
    const char *data = kp_attribute_bytes(&global->attributes, "data", &size);
    const int64_t *places = kp_attribute_ints(&global->attributes, "addresses", &count);
    const char *name = kp_attribute_bytes(&global->attributes, "targets", &names_size);

    if (data)
        memcpy(bytes, data, size);
    for (size_t i = 0; places && i < count; i++, name += strlen(name) + 1) {
        uint64_t address;
        memcpy(&address, bytes + places[i], sizeof address);
        address = le64toh(address) + state_address + offset_of(kp_ir_find(kp_op_ir(global), name));
        address = htole64(address);
        memcpy(bytes + places[i], &address, sizeof address);
    }
}

/* Gives their initial values to the variables that the device has not seen yet. */
static kp_status initialize(const kp_module *module, kp_state *state, kp_error **error)
{
    uint64_t size = module->state_used - state->initialized;
    char *bytes = calloc(size, 1);

    if (!bytes)
        return kp_fail_at(error, KP_ERROR_NO_MEMORY, module->name, 0, 0,
                          "no memory for the module's %" PRIu64 " bytes of variables", size);
    for (size_t i = 0; i < kp_array_count(module->globals); i++) {
        uint64_t offset = offset_of(module->globals[i]);
        if (offset >= state->initialized)
            write_initial_value(module->globals[i], state->memory.address,
                                bytes + (offset - state->initialized));
    }
    kp_status status = kp_upload_write(&state->memory, state->initialized, bytes, size, error);
    if (!status)
        state->initialized = module->state_used;
    free(bytes);
    return status;
}

static kp_status find_state(kp_module *module, kp_device *device, kp_upload *memory,
                            kp_error **error)
{
    size_t i = 0;

    *memory = (kp_upload){0};
    if (!module->state_used)
        return KP_OK;
    while (i < kp_array_count(module->states) && module->states[i].memory.buffer->device != device)
        i++;
    if (i == kp_array_count(module->states)) {
        kp_status status = kp_upload_reserve(device, module->state_bytes, memory, error);
        if (status)
            return status;
        KP_PUSH(module->states, (kp_state){.memory = *memory});
    }

    kp_state *state = &module->states[i];
    *memory = state->memory;
    return state->initialized < module->state_used ? initialize(module, state, error) : KP_OK;
}

kp_status kp_module_state(kp_module *module, kp_device *device, kp_upload *memory, kp_error **error)
{
    pthread_mutex_lock(&module->lock);
    kp_status status = find_state(module, device, memory, error);
    pthread_mutex_unlock(&module->lock);
    return status;
}

const kp_variable_info *kp_module_variable(kp_module *module, uint32_t index)
{
    pthread_mutex_lock(&module->lock);
    const kp_variable_info *info =
        index < kp_array_count(module->variables) ? module->variables[index] : NULL;
    pthread_mutex_unlock(&module->lock);
    return info;
}

static kp_status fail_to_find(const kp_module *module, const char *name, kp_error **error)
{
    size_t count = kp_array_count(module->variables);
    kp_text *names = kp_text_create();

    for (size_t i = 0; i < count; i++)
        kp_list_name(names, module->variables[i]->name, i, count);
    kp_fail_at(error, KP_ERROR_INVALID, module->name, 0, 0,
               "there is no variable named '%s': the module has %s", name,
               count ? kp_text_data(names) : "none");
    kp_text_free(names);
    return KP_ERROR_INVALID;
}

kp_status kp_variable_find(kp_module *module, const char *name, const kp_variable_info **variable,
                           kp_error **error)
{
    *variable = NULL;
    if (kp_is_inherited(module->context))
        return kp_refuse_inherited(error);
    if (!name)
        return kp_fail(error, KP_ERROR_INVALID, "the variable's name is NULL");
    pthread_mutex_lock(&module->lock);
    for (size_t i = 0; i < kp_array_count(module->variables); i++) {
        if (kp_match_name(name, module->variables[i]->name) >= KP_OTHER_SPACING)
            *variable = module->variables[i];
    }
    kp_status status = *variable ? KP_OK : fail_to_find(module, name, error);
    pthread_mutex_unlock(&module->lock);
    return status;
}

kp_status kp_variable_locate(kp_module *module, const char *name, kp_device *device,
                             kp_buffer **buffer, uint64_t *offset, kp_error **error)
{
    const kp_variable_info *variable;
    kp_upload memory;
    kp_status status = kp_variable_find(module, name, &variable, error);

    *buffer = NULL;
    *offset = 0;
    if (!variable)
        return status;
    if (module->context != device->context)
        return kp_fail(error, KP_ERROR_INVALID, "the module and the device are of two contexts");
    pthread_mutex_lock(&module->lock);
    status = find_state(module, device, &memory, error);
    if (!status && memory.buffer) {
        *buffer = memory.buffer;
        *offset = memory.address - memory.buffer->address +
                  offset_of(global_named(module, variable->name));
    }
    pthread_mutex_unlock(&module->lock);
    return status;
}

static kp_status locate_range(kp_queue *queue, kp_module *module, const char *name, uint64_t offset,
                              uint64_t size, kp_argument *place, kp_error **error)
{
    const kp_variable_info *variable;
    kp_status status = kp_variable_find(module, name, &variable, error);

    if (!variable)
        return status;
    if (offset > variable->bytes || size > variable->bytes - offset)
        return kp_fail_at(error, KP_ERROR_INVALID, module->name, 0, 0,
                          "%" PRIu64 " bytes at offset %" PRIu64 " do not fit in '%s', which has "
                          "%" PRIu64,
                          size, offset, variable->name, variable->bytes);
    status = kp_variable_locate(module, name, kp_queue_device(queue), &place->buffer,
                                &place->offset, error);
    place->offset += offset;
    return status;
}

kp_status kp_queue_write_variable(kp_queue *queue, kp_module *module, const char *name,
                                  uint64_t offset, const void *host, uint64_t size,
                                  kp_error **error)
{
    kp_argument place = {0};
    kp_status status = locate_range(queue, module, name, offset, size, &place, error);

    return status ? status : kp_queue_write(queue, place.buffer, place.offset, host, size, error);
}

kp_status kp_queue_read_variable(kp_queue *queue, kp_module *module, const char *name,
                                 uint64_t offset, void *host, uint64_t size, kp_error **error)
{
    kp_argument place = {0};
    kp_status status = locate_range(queue, module, name, offset, size, &place, error);

    return status ? status : kp_queue_read(queue, place.buffer, place.offset, host, size, error);
}
