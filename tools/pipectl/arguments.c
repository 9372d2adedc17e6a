/* Reads the ARG forms of `run` and `bench`, and checks each against its parameter. */
#include "run.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* One word on its way to one parameter. */
typedef struct slot {
    const kp_parameter_info *parameter;
    const element_type *type; /* the parameter's, or NULL */
    argument *argument;
    kp_error **error;
} slot;

static const element_type *type_of(const kp_parameter_info *parameter)
{
    return element_type_named(parameter->type, strlen(parameter->type));
}

/* Sign aside, and an integer of its size may stand for a bool or hold a bfloat16's bits. */
static bool types_agree(const element_type *wanted, const element_type *given)
{
    bool takes_bits = !wanted->float_type && given && given->kind != 'f';
    return given == wanted || (takes_bits && given->bytes == wanted->bytes);
}

kp_status check_array_type(const element_type *wanted, const npy_array *array, bool is_memory,
                           const char *source, kp_error **error)
{
    const element_type *given = array->element;

    if (!wanted || types_agree(wanted, given))
        return KP_OK;
    if (is_memory && wanted->bytes == 1 && wanted->kind != 'b')
        return KP_OK;
    return kp_fail(error, KP_ERROR_INVALID, "it takes %s, but '%s' holds %s", wanted->name, source,
                   given ? given->name : "structs of mixed types");
}

static kp_status check_type(const slot *s, const char *source)
{
    const npy_array *array = &s->argument->array;
    bool is_memory = s->parameter->kind == KP_PARAMETER_BUFFER && !s->parameter->shape;
    kp_status status = check_array_type(s->type, array, is_memory, source, s->error);

    return status || !s->parameter->shape ? status
                                          : check_tensor(s->parameter, array, source, s->error);
}

static kp_status read_array(const slot *s, const char *path)
{
    kp_status status = npy_read(path, &s->argument->array, s->error);
    return status ? status : check_type(s, path);
}

static bool read_shape(const char *text, npy_shape *shape)
{
    for (shape->rank = 0; shape->rank < NPY_MOST_DIMENSIONS; text++) {
        char *end;
        errno = 0;
        shape->sizes[shape->rank++] = strtoull(text, &end, 10);
        if (*text < '0' || *text > '9' || errno || (*end && *end != 'x'))
            return false;
        if (!*end)
            return true;
        text = end;
    }
    return false;
}

/* TYPE:SHAPE */
static kp_status read_zeros(const slot *s, const char *text)
{
    size_t length = strcspn(text, ":");
    const element_type *element = element_type_named(text, length);
    npy_shape shape;

    if (!element)
        return kp_fail(s->error, KP_ERROR_INVALID,
                       "'%.*s' is no type: use i8 to i64, u8 to u64, bool, f16, bf16, f32 or f64",
                       (int)length, text);
    if (!text[length] || !read_shape(text + length + 1, &shape))
        return kp_fail(s->error, KP_ERROR_INVALID, "'%s' is not TYPE:SHAPE, such as f32:1024x768",
                       text);

    kp_status status = npy_describe(element, &shape, &s->argument->array, s->error);
    return status ? status : check_type(s, text);
}

/* A file's name may hold colons, so its ending decides where there is one. */
static const char *end_of_path(const char *text)
{
    for (const char *at = text; (at = strstr(at, ".npy")); at++) {
        if (at[4] == ':' || !at[4])
            return at + 4;
    }
    return strchrnul(text, ':');
}

static kp_status set_output(const slot *s, const char *path, size_t length)
{
    s->argument->output = kp_format("%.*s", (int)length, path);
    return length ? KP_OK : kp_fail(s->error, KP_ERROR_INVALID, "the output file needs a name");
}

static kp_status read_inout(const slot *s, const char *text)
{
    const char *end = end_of_path(text);

    if (!*end)
        return kp_fail(s->error, KP_ERROR_INVALID, "inout: needs two files, as IN.npy:OUT.npy");

    char *input = kp_format("%.*s", (int)(end - text), text);
    kp_status status = read_array(s, input);
    kp_free(input);
    return status ? status : set_output(s, end + 1, strlen(end + 1));
}

/* With no TYPE:SHAPE the array stays undescribed until all inputs are read. */
static kp_status read_out(const slot *s, const char *text)
{
    const char *end = end_of_path(text);
    kp_status status = set_output(s, text, (size_t)(end - text));
    return status || !*end ? status : read_zeros(s, end + 1);
}

static kp_status read_value(const slot *s, const char *path)
{
    npy_array *array = &s->argument->array;
    uint32_t bytes = s->parameter->bytes;
    kp_status status = read_array(s, path);

    if (status)
        return status;
    /* OpenCL's vectors of three take the room of four. */
    bool lacks_fourth =
        s->type && array->bytes == 3 * (uint64_t)s->type->bytes && bytes == 4 * s->type->bytes;
    if (array->bytes != bytes && !lacks_fourth)
        return kp_fail(s->error, KP_ERROR_INVALID,
                       "it takes %u bytes, but '%s' holds %" PRIu64 "%s", bytes, path, array->bytes,
                       s->type ? "" : "; a dtype with align=True is padded as a C struct is");

    char *padded = memcpy(kp_allocate(bytes, 1), array->data, array->bytes);
    s->argument->value = padded;
    s->argument->passed.value = padded;
    s->argument->passed.bytes = bytes;
    return KP_OK;
}

static kp_status read_local(const slot *s, const char *text)
{
    return read_scalar(text, element_type_of_kind('u', 8), &s->argument->passed.bytes, s->error);
}

static kp_status read_number(const slot *s, const char *word)
{
    const element_type *type = s->type ? s->type : element_type_of_kind('i', s->parameter->bytes);

    if (!type)
        return kp_fail(s->error, KP_ERROR_INVALID, "its type is unknown: use value:FILE.npy");
    s->argument->passed.value = &s->argument->number;
    s->argument->passed.bytes = type->bytes;
    return read_scalar(word, type, &s->argument->number, s->error);
}

static const struct {
    const char *prefix;
    uint32_t kind;
    kp_status (*read)(const slot *s, const char *rest);
} forms[] = {
    {"in:", KP_PARAMETER_BUFFER, read_array},    {"inout:", KP_PARAMETER_BUFFER, read_inout},
    {"out:", KP_PARAMETER_BUFFER, read_out},     {"zeros:", KP_PARAMETER_BUFFER, read_zeros},
    {"value:", KP_PARAMETER_VALUE, read_value},  {"value:", KP_PARAMETER_SCALAR, read_value},
    {"local:", KP_PARAMETER_SHARED, read_local}, {"", KP_PARAMETER_SCALAR, read_number},
};

static kp_status read_word(const slot *s, const char *word)
{
    uint32_t kind = s->parameter->kind;

    if (kind == KP_PARAMETER_BUFFER && strcmp(word, "null") == 0)
        return KP_OK;
    s->argument->is_buffer = kind == KP_PARAMETER_BUFFER;
    for (size_t i = 0; i < KP_COUNT_OF(forms); i++) {
        size_t length = strlen(forms[i].prefix);
        if (forms[i].kind == kind && strncmp(word, forms[i].prefix, length) == 0)
            return forms[i].read(s, word + length);
    }
    if (s->parameter->shape)
        return read_tensor_word(s->parameter, word, s->argument, s->error);
    if (kind == KP_PARAMETER_BUFFER)
        return kp_fail(s->error, KP_ERROR_INVALID,
                       "a pointer takes in:, inout:, out:, zeros: or null, not '%s'", word);
    return kp_fail(s->error, KP_ERROR_INVALID, "%s, not '%s'",
                   kind == KP_PARAMETER_SHARED ? "a local pointer takes local:BYTES"
                                               : "a struct or vector takes value:FILE.npy",
                   word);
}

static kp_status infer_output(const slot *s, const argument *first_input)
{
    const char *path = s->argument->output;

    if (s->parameter->shape)
        return describe_tensor(s->parameter, &s->argument->array, s->error);
    if (!s->type)
        return kp_fail(s->error, KP_ERROR_INVALID,
                       "it does not point to plain numbers, so write out:%s:TYPE:SHAPE", path);
    if (!first_input)
        return kp_fail(s->error, KP_ERROR_INVALID,
                       "there is no input array to take a shape from, so write out:%s:%s:SHAPE",
                       path, s->type->name);

    /* Items made of several such numbers, as complex ones are, keep their type. */
    const npy_array *model = &first_input->array;
    if (model->element != s->type || model->item_bytes == s->type->bytes)
        return npy_describe(s->type, &model->shape, &s->argument->array, s->error);
    s->argument->array = *model;
    s->argument->array.data = NULL;
    s->argument->array.description = kp_format("%s", model->description);
    return KP_OK;
}

/* Equal for two paths to one file, even if that is yet to be made. */
static char *identity_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    char *folder = slash ? kp_format("%.*s", (int)(slash + 1 - path), path) : kp_format(".");
    char *file = realpath(path, NULL);
    char *place = realpath(folder, NULL);
    char *identity = file ? kp_format("%s", file)
                          : kp_format("%s/%s", place ? place : folder, slash ? slash + 1 : path);

    free(file);
    free(place);
    kp_free(folder);
    return identity;
}

static kp_status claim_output(const slot *s, kp_map *claimed)
{
    char *identity = identity_of(s->argument->output);
    bool is_taken =
        kp_map_find(claimed, identity, strlen(identity)) && strcmp(identity, "/dev/null") != 0;

    kp_map_insert(claimed, identity, strlen(identity), s->argument);
    kp_free(identity);
    if (is_taken)
        return kp_fail(s->error, KP_ERROR_INVALID, "another output also goes to '%s'",
                       s->argument->output);
    return KP_OK;
}

static kp_status fail_count(const kp_kernel_info *kernel, size_t count, kp_error **error)
{
    static const char *const usages[] = {[KP_PARAMETER_SCALAR] = "a number",
                                         [KP_PARAMETER_BUFFER] = "an array",
                                         [KP_PARAMETER_SHARED] = "local:BYTES",
                                         [KP_PARAMETER_VALUE] = "value:FILE.npy"};

    kp_fail_at(error, KP_ERROR_INVALID, kernel->file, kernel->line, kernel->column,
               "%s '%s' takes %u argument%s, but %zu %s given", noun_of(kernel), kernel->name,
               kernel->parameter_count, kernel->parameter_count == 1 ? "" : "s", count,
               count == 1 ? "is" : "are");
    for (uint32_t i = 0; i < kernel->parameter_count; i++) {
        const kp_parameter_info *parameter = kernel->parameters[i];
        char *type = parameter_type_text(parameter);
        const char *usage = parameter->flags & KP_PARAMETER_RESULT
                                ? "a result, which may be left out"
                                : usages[parameter->kind % KP_COUNT_OF(usages)];
        kp_error_add_note(error, "note: argument %u%s%s is %s%s%s%s", i + 1,
                          *parameter->name ? ", " : "", parameter->name, usage, *type ? " (" : "",
                          type, *type ? ")" : "");
        kp_free(type);
    }
    return KP_ERROR_INVALID;
}

static kp_status blame(const kp_kernel_info *kernel, uint32_t index, kp_error *cause,
                       kp_error **error)
{
    const char *name = kernel->parameters[index]->name;
    kp_status status =
        kp_fail_at(error, kp_error_status(cause), kernel->file, kernel->line, kernel->column,
                   "argument %u%s%s%s of %s '%s': %s", index + 1, *name ? " ('" : "", name,
                   *name ? "')" : "", noun_of(kernel), kernel->name, kp_error_message(cause));

    kp_error_free(cause);
    return status;
}

kp_status read_kernel_arguments(const kp_kernel_info *kernel, const char *const *words,
                                size_t count, argument *arguments, kp_error **error)
{
    const argument *first_input = NULL;
    kp_error *cause = NULL;

    if (count > kernel->parameter_count ||
        (count < kernel->parameter_count &&
         !(kernel->parameters[count]->flags & KP_PARAMETER_RESULT)))
        return fail_count(kernel, count, error);
    for (uint32_t i = 0; i < kernel->parameter_count; i++) {
        slot s = {kernel->parameters[i], type_of(kernel->parameters[i]), &arguments[i], &cause};
        arguments[i].passed.size = sizeof(kp_argument);
        if (i < count ? read_word(&s, words[i]) : omit_result(s.parameter, s.argument, &cause))
            return blame(kernel, i, cause, error);
        if (!first_input && arguments[i].is_buffer && arguments[i].array.data)
            first_input = &arguments[i];
    }

    kp_map *claimed = kp_map_create();
    kp_status status = KP_OK;
    for (uint32_t i = 0; i < count && !status; i++) {
        slot s = {kernel->parameters[i], type_of(kernel->parameters[i]), &arguments[i], &cause};
        if (arguments[i].output && (claim_output(&s, claimed) || (!arguments[i].array.description &&
                                                                  infer_output(&s, first_input))))
            status = blame(kernel, i, cause, error);
    }
    kp_map_free(claimed);
    return status;
}
