/* --set and --get: a module's variables before and after the launch. */
#include "run.h"

#include <inttypes.h>
#include <string.h>

const option_spec option_set = {"set", 0, "NAME=VALUE",
                                "set a variable to a number, or from a .npy file"};
const option_spec option_get = {"get", 0, "NAME=FILE", "save a variable afterwards, as .npy"};

/* Takes NAME=REST apart, and gives REST. */
static const char *find_variable(const job *work, const option_spec *option, const char *word,
                                 const kp_variable_info **variable, kp_error **error)
{
    const char *sign = strchr(word, '=');

    if (!sign || !sign[1]) {
        kp_fail(error, KP_ERROR_INVALID, "--%s takes %s, not '%s'", option->name, option->argument,
                word);
        return NULL;
    }
    char *name = kp_format("%.*s", (int)(sign - word), word);
    kp_status status = kp_variable_find(work->module, name, variable, error);
    kp_free(name);
    return status ? NULL : sign + 1;
}

static const element_type *type_of(const kp_variable_info *variable)
{
    return element_type_named(variable->type, strlen(variable->type));
}

/* An array may be shorter than the variable, whose rest then keeps its value. */
static kp_status read_setting(const char *value, setting *out, kp_error **error)
{
    const element_type *type = type_of(out->variable);
    argument *source = &out->argument;
    bool is_scalar = type && type->bytes == out->variable->bytes;

    if (is_scalar && !read_scalar(value, type, &source->number, NULL)) {
        source->array.bytes = type->bytes;
        return KP_OK;
    }
    if (is_scalar && !strstr(value, ".npy"))
        return read_scalar(value, type, &source->number, error);

    kp_status status = npy_read(value, &source->array, error);
    if (!status)
        status = check_array_type(type, &source->array, false, value, error);
    if (!status && source->array.bytes > out->variable->bytes)
        return kp_fail(error, KP_ERROR_INVALID, "it has %" PRIu64 " bytes, but '%s' holds %" PRIu64,
                       out->variable->bytes, value, source->array.bytes);
    return status;
}

/* A variable that is not made of plain numbers is saved as its bytes. */
static kp_status read_saving(const char *path, setting *out, kp_error **error)
{
    const element_type *type = type_of(out->variable);

    if (!type || out->variable->bytes % type->bytes)
        type = element_type_of_kind('u', 1);
    npy_shape shape = {.rank = 1, .sizes = {out->variable->bytes / type->bytes}};
    out->argument.output = kp_format("%s", path);
    return npy_describe(type, &shape, &out->argument.array, error);
}

kp_status read_settings(const invocation *call, job *work, kp_error **error)
{
    const option_spec *const options[] = {&option_set, &option_get};

    for (size_t i = 0; i < KP_COUNT_OF(options); i++) {
        for (const char *const *word = option_values(call, options[i]); *word; word++) {
            setting *each = kp_array_extend((void *)&work->settings, sizeof *each);
            const char *value = find_variable(work, options[i], *word, &each->variable, error);
            kp_error *cause = NULL;

            if (!value)
                return KP_ERROR_INVALID;
            if (!(options[i] == &option_set ? read_setting : read_saving)(value, each, &cause))
                continue;
            kp_status status = kp_fail(error, kp_error_status(cause), "variable '%s': %s",
                                       each->variable->name, kp_error_message(cause));
            kp_error_free(cause);
            return status;
        }
    }
    return KP_OK;
}

kp_status write_settings(const job *work, kp_error **error)
{
    kp_status status = KP_OK;

    for (size_t i = 0; i < kp_array_count(work->settings) && !status; i++) {
        const argument *source = &work->settings[i].argument;
        const void *data = source->array.data ? (void *)source->array.data : &source->number;
        if (!source->output)
            status =
                kp_queue_write_variable(work->queue, work->module, work->settings[i].variable->name,
                                        0, data, source->array.bytes, error);
    }
    return status;
}
