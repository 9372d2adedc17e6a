/* kp.printf and kp.trap, as writes to the queue's buffer of messages. */
#include "messages/messages.h"

#include "expand/formula.h"
#include "runtime/argument_block.h"

#include <string.h>

#define FIELD(name) kp_build_offset(b, buffer, offsetof(kp_message_header, name))

static kp_value *message_buffer(kp_builder *b)
{
    return kp_build_value(b, KP_OP_ARGUMENT, kp_type_pointer(KP_SPACE_GLOBAL),
                          offsetof(kp_hidden_arguments, messages), 0, NULL);
}

static const char *text_of(const kp_op *op, const char *name)
{
    const char *text = kp_attribute_bytes(&op->attributes, name, NULL);
    return text ? text : "";
}

/* The first thread to trap says who it was. */
kp_value *kp_expand_trap(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_value *buffer = message_buffer(b);
    uint64_t key = kp_catalog_add(op, "trap", "", text_of(op, "reason"));
    /* A backend's own trap comes after the passes that renumber threads. */
    bool is_late = kp_attribute_has(&kp_op_function(op)->attributes, "kp.argument_bytes");
    kp_value *earlier = kp_build_value(
        b, KP_OP_COMPARE_EXCHANGE, KP_I32, 0,
        KP_VALUES(FIELD(has_trap), kp_build_zero(b, KP_I32), kp_build_int(b, KP_I32, 1)));

    kp_build_when(b, IS_INT(earlier, EQ, 0));
    kp_build_store(b, kp_build_int(b, KP_I64, key), FIELD(trap_key), 0);
    for (uint32_t i = 0; i < 3; i++) {
        int64_t offset = (int64_t)(i * sizeof(uint32_t));
        kp_value *thread = is_late ? kp_build_int(b, KP_I32, UINT32_MAX)
                                   : kp_build_value(b, KP_OP_THREAD_ID, KP_I32, i, 0, NULL);
        kp_build_store(b, kp_build_value(b, KP_OP_BLOCK_ID, KP_I32, i, 0, NULL),
                       kp_build_offset(b, FIELD(block), offset), 0);
        kp_build_store(b, thread, kp_build_offset(b, FIELD(thread), offset), 0);
    }
    kp_op_erase(op);
    return NULL;
}

char *kp_printf_types(const kp_op *op)
{
    char *types = kp_allocate(op->operand_count + 1, 1);
    const char *format = text_of(op, "format");
    uint32_t taken = 0;

    for (uint32_t i = 0; i < op->operand_count; i++) {
        kp_type type = kp_operand(op, i)->type;
        types[i] = type == KP_F64 ? 'd' : kp_type_is_float(type) ? 'f' : 'i';
    }
    for (kp_conversion c; kp_conversion_find(format, &c); format = c.end) {
        taken += kp_conversion_values(&c);
        if (c.letter == 's' && taken <= op->operand_count &&
            kp_type_is_pointer(kp_operand(op, taken - 1)->type))
            types[taken - 1] = 's';
    }
    return types;
}

/* Where the format bounds a string, it need not have an end. */
static kp_value *length_limit(kp_builder *b, const kp_op *op, uint32_t index)
{
    const char *format = text_of(op, "format");
    kp_value *longest = kp_build_int(b, KP_I32, KP_LONGEST_PRINTED_STRING);
    uint32_t taken = 0;
    kp_conversion c;

    while (kp_conversion_find(format, &c) && (taken += kp_conversion_values(&c)) <= index)
        format = c.end;
    if (c.precision == KP_FROM_VALUE && kp_type_is_int(kp_operand(op, index - 1)->type))
        return BINARY(UMIN, longest, kp_build_resize(b, kp_operand(op, index - 1), KP_I32, true));
    return c.precision >= 0 ? WITH_INT(UMIN, longest, c.precision) : longest;
}

static kp_value *string_length(kp_builder *b, kp_value *string, kp_value *limit)
{
    kp_value *zero = kp_build_zero(b, KP_I32);
    kp_value *end = SELECT(IS_INT(CAST(POINTER_TO_INT, string, KP_I64), EQ, 0), zero, limit);
    kp_op *loop = kp_build_while(b, KP_VALUES(zero));
    kp_value *length = loop->regions[0]->arguments[0];

    kp_builder_at_end(b, loop->regions[0]);
    kp_op *look = kp_build_if(b, IS(length, ULT, end));
    kp_build_condition(b, kp_op_add_result(look, KP_I1), KP_VALUES(length));
    kp_builder_at_end(b, look->regions[0]);
    kp_value *byte = kp_build_load(b, KP_I8, kp_build_address(b, string, length, 1), 0);
    kp_build_yield(b, KP_VALUES(IS_INT(byte, NE, 0)));
    kp_builder_at_end(b, look->regions[1]);
    kp_build_yield(b, KP_VALUES(kp_build_zero(b, KP_I1)));
    kp_builder_at_end(b, loop->regions[1]);
    kp_build_yield(b, KP_VALUES(WITH_INT(ADD, loop->regions[1]->arguments[0], 1)));
    kp_builder_after(b, loop);
    return loop->results[0];
}

static void copy_string(kp_builder *b, kp_value *to, kp_value *from, kp_value *length)
{
    kp_op *loop =
        kp_build_for(b, kp_build_zero(b, KP_I32), length, kp_build_int(b, KP_I32, 1), 0, NULL);
    kp_value *i = loop->regions[0]->arguments[0];

    kp_builder_at_end(b, loop->regions[0]);
    kp_value *byte = kp_build_load(b, KP_I8, kp_build_address(b, from, i, 1), 0);
    kp_build_store(b, byte, kp_build_address(b, to, i, 1), 0);
    kp_build_yield(b, 0, NULL);
    kp_builder_after(b, loop);
}

static kp_value *as_slot(kp_builder *b, kp_value *x)
{
    if (kp_type_is_pointer(x->type))
        return CAST(POINTER_TO_INT, x, KP_I64);
    if (kp_type_is_float(x->type))
        x = bits_of(b, x);
    return kp_build_resize(b, x, KP_I64, false);
}

static void write_values(kp_builder *b, const kp_op *op, const char *types, kp_value **values,
                         kp_value *record)
{
    kp_value *strings = kp_build_offset(b, record, KP_MESSAGE_SLOT * (1 + op->operand_count));

    for (uint32_t i = 0; i < op->operand_count; i++) {
        kp_build_store(b, as_slot(b, values[i]),
                       kp_build_offset(b, record, KP_MESSAGE_SLOT * (1 + i)), 0);
        if (types[i] == 's') {
            copy_string(b, strings, kp_operand(op, i), values[i]);
            strings = kp_build_address(b, strings, values[i], 1);
        }
    }
}

/* Nothing is added to a full buffer's count, so that it cannot wrap. */
static kp_value *reserve(kp_builder *b, kp_value *buffer, kp_value *size)
{
    kp_value *used = kp_build_load(b, KP_I32, FIELD(used), 0);
    used->op->flags = KP_FLAG_VOLATILE;
    kp_value *added =
        SELECT(IS_INT(used, ULE, KP_MESSAGE_CAPACITY), size, kp_build_zero(b, KP_I32));

    return kp_build_value(b, KP_OP_ATOMIC, KP_I32, KP_ATOMIC_ADD, KP_VALUES(FIELD(used), added));
}

kp_value *kp_expand_printf(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    char *types = kp_printf_types(op);
    kp_value **values = kp_allocate(op->operand_count, sizeof(kp_value *));
    uint64_t key = kp_catalog_add(op, "printf", types, text_of(op, "format"));
    kp_value *size = kp_build_int(b, KP_I32, KP_MESSAGE_SLOT * (2 + op->operand_count) - 1);

    for (uint32_t i = 0; i < op->operand_count; i++) {
        values[i] = kp_operand(op, i);
        if (types[i] == 's') {
            values[i] = string_length(b, values[i], length_limit(b, op, i));
            size = BINARY(ADD, size, values[i]);
        }
    }
    size = WITH_INT(AND, size, -KP_MESSAGE_SLOT);

    kp_value *buffer = message_buffer(b);
    kp_value *start = reserve(b, buffer, size);
    kp_value *fits = IS_INT(BINARY(ADD, start, size), ULE, KP_MESSAGE_CAPACITY);
    kp_value *record =
        kp_build_address(b, kp_build_offset(b, buffer, sizeof(kp_message_header)), start, 1);
    kp_build_when(b, IS_INT(start, ULT, KP_MESSAGE_CAPACITY));
    kp_build_store(b, SELECT(fits, kp_build_int(b, KP_I64, key), kp_build_zero(b, KP_I64)), record,
                   0);
    kp_build_when(b, fits);
    write_values(b, op, types, values, record);
    kp_free((void *)values);
    kp_free(types);
    return fits;
}
