/* Words the faults that a launch can have. */
#include "machine.h"

#include <inttypes.h>

static void add_position(kp_text *out, const char *noun, uint64_t index, const uint32_t shape[3])
{
    kp_text_format(out, "%s %" PRIu64 ",%" PRIu64 ",%" PRIu64, noun, index % shape[0],
                   index / shape[0] % shape[1], index / shape[0] / shape[1]);
}

static void add_thread(kp_text *out, const check_machine *m, uint64_t block, uint32_t thread)
{
    add_position(out, "block", block, m->grid);
    add_position(out, ", thread", thread, m->shape);
}

uint64_t check_block_index(const check_machine *m)
{
    return m->block_id[0] + m->grid[0] * (m->block_id[1] + (uint64_t)m->grid[1] * m->block_id[2]);
}

bool check_fail(check_machine *m, const check_instruction *in, uint32_t thread, const char *format,
                ...)
{
    kp_text *message = kp_text_create();
    va_list list;

    kp_text_format(message, "kernel '%s' failed in ", kp_op_symbol(m->program->kernel));
    add_thread(message, m, check_block_index(m), thread);
    kp_text_add(message, ": ");
    va_start(list, format);
    kp_text_format_list(message, format, list);
    va_end(list);
    kp_op_fail(in->op, &m->error, KP_ERROR_KERNEL, "%s", kp_text_data(message));
    kp_text_free(message);
    return false;
}

void check_add_note(check_machine *m, const check_instruction *in, uint64_t block, uint32_t thread,
                    const char *deed)
{
    kp_location location = kp_op_location(in->op);
    kp_text *note = kp_text_create();

    if (location)
        kp_text_format(note, "%s:%u:%u: ", kp_location_file(m->program->ir, location),
                       kp_location_line(location), kp_location_column(location));
    kp_text_add(note, "note: ");
    add_thread(note, m, block, thread);
    kp_error_add_note(&m->error, "%s %s", kp_text_data(note), deed);
    kp_text_free(note);
}

const char *check_verb(const check_instruction *in)
{
    if (in->run == check_run_atomic && in->access->kind == CHECK_ATOMIC_WRITE)
        return "atomically updates";
    return in->run == check_run_store ? "writes" : "reads";
}

static void add_object(kp_text *out, const check_touch *touch, uint64_t size)
{
    const check_object *object = touch->object;
    const char *name = kp_attribute_bytes(kp_op_attributes(touch->in->op), "check.name", NULL);

    if (!name)
        name = object->name;
    if (object->space == KP_SPACE_PRIVATE)
        kp_text_add(out, "a private array");
    else if (name)
        kp_text_format(out, "%s'%s'", object->space == KP_SPACE_SHARED ? "shared " : "", name);
    else
        kp_text_add(out, object->space == KP_SPACE_SHARED ? "dynamic shared memory" : "a buffer");
    kp_text_format(out, ", which has %" PRIu64 " bytes", size);
}

bool check_fail_access(check_machine *m, const check_touch *touch, const char *fault)
{
    const check_access *access = touch->in->access;
    kp_text *place = kp_text_create();

    if (touch->object) {
        bool is_variable = access->variable_offset >= 0;
        kp_text_format(place, "offset %" PRId64 " of ",
                       touch->offset - (is_variable ? access->variable_offset : 0));
        add_object(place, touch, is_variable ? access->variable_bytes : touch->object->size);
    } else {
        kp_text_format(place, "address 0x%" PRIx64, (uint64_t)touch->offset);
    }
    check_fail(m, touch->in, touch->thread, "%s: it %s %u byte%s at %s", fault,
               check_verb(touch->in), access->bytes, access->bytes == 1 ? "" : "s",
               kp_text_data(place));
    kp_text_free(place);
    return false;
}
