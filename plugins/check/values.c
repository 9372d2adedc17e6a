/* Ops that only compute. The core's evaluator does the arithmetic. */
#include "machine.h"

#include <string.h>

void check_copy(const check_machine *m, check_row *to, const check_row *from, check_crew crew)
{
    if (!from->spread) {
        check_fill(m, to, crew, from->cells[0]);
        return;
    }
    uint64_t *cells = check_spread(to);
    EACH_THREAD (thread, crew)
        cells[thread] = from->cells[thread];
}

bool check_run_constant(check_machine *m, const check_instruction *in, check_crew crew)
{
    for (uint32_t lane = 0; lane < check_row_count(in->results[0]); lane++)
        check_fill(m, check_row_of(m, in->results[0], lane), crew, in->immediate);
    return true;
}

bool check_run_argument(check_machine *m, const check_instruction *in, check_crew crew)
{
    const check_object *arguments = m->program->arguments;
    uint32_t bytes = kp_type_bytes(kp_value_type(kp_op_result(in->op, 0)));
    uint64_t value = 0;

    if (in->immediate > arguments->size || bytes > arguments->size - in->immediate)
        return check_fail(m, in, crew.threads[0], "it reads past the end of the arguments");
    memcpy(&value, arguments->bytes + in->immediate, bytes);
    check_fill(m, check_row_of(m, in->results[0], 0), crew, value);
    return true;
}

static void evaluate_lane(check_machine *m, const check_instruction *in, uint32_t lane,
                          check_crew crew)
{
    check_row *result = check_row_of(m, in->results[0], lane);
    check_row rows[CHECK_MOST_OPERANDS];
    uint64_t x[CHECK_MOST_OPERANDS];
    uint64_t value = 0;

    for (uint32_t i = 0; i < CHECK_MOST_OPERANDS; i++) {
        rows[i] = *check_row_of(m, in->operands[i < in->operand_count ? i : 0], lane);
        x[i] = check_read(&rows[i], crew.threads[0]);
    }
    kp_op_evaluate(in->op, x, &value);
    if (!(rows[0].spread | rows[1].spread | rows[2].spread)) {
        check_fill(m, result, crew, value);
        return;
    }

    /* Neighbours often agree, as a row of the block does on y. */
    uint64_t *cells = check_spread(result);
    EACH_THREAD (thread, crew) {
        uint64_t first = check_read(&rows[0], thread);
        uint64_t second = check_read(&rows[1], thread);
        uint64_t third = check_read(&rows[2], thread);
        if ((first ^ x[0]) | (second ^ x[1]) | (third ^ x[2])) {
            x[0] = first;
            x[1] = second;
            x[2] = third;
            kp_op_evaluate(in->op, x, &value);
        }
        cells[thread] = value;
    }
}

bool check_run_arithmetic(check_machine *m, const check_instruction *in, check_crew crew)
{
    for (uint32_t lane = 0; lane < check_row_count(in->results[0]); lane++)
        evaluate_lane(m, in, lane, crew);
    return true;
}

/* From one scalar, or one for each lane. */
bool check_run_assemble(check_machine *m, const check_instruction *in, check_crew crew)
{
    for (uint32_t lane = 0; lane < in->results[0].lanes; lane++)
        check_copy(m, check_row_of(m, in->results[0], lane),
                   check_row_of(m, in->operands[lane % in->operand_count], 0), crew);
    return true;
}

bool check_run_rearrange(check_machine *m, const check_instruction *in, check_crew crew)
{
    const int64_t *mask = kp_attribute_ints(kp_op_attributes(in->op), "mask", NULL);
    uint32_t lanes = in->operands[0].lanes;

    for (uint32_t lane = 0; lane < in->results[0].lanes; lane++)
        check_copy(m, check_row_of(m, in->results[0], lane),
                   check_row_of(m, in->operands[mask[lane] / lanes], (uint32_t)mask[lane] % lanes),
                   crew);
    return true;
}

/* The second operand names a lane of the first for each lane of the result. */
bool check_run_select_lanes(check_machine *m, const check_instruction *in, check_crew crew)
{
    check_place source = in->operands[0];

    for (uint32_t lane = 0; lane < check_row_count(in->results[0]); lane++) {
        const check_row *choice = check_row_of(m, in->operands[1], lane);
        uint64_t *cells = check_spread(check_row_of(m, in->results[0], lane));
        EACH_THREAD (thread, crew) {
            uint32_t chosen = (uint32_t)check_read(choice, thread) % source.lanes;
            cells[thread] = check_read(check_row_of(m, source, chosen), thread);
        }
    }
    return true;
}

bool check_run_insert(check_machine *m, const check_instruction *in, check_crew crew)
{
    const check_row *choice = check_row_of(m, in->operands[2], 0);

    for (uint32_t lane = 0; lane < in->results[0].lanes; lane++) {
        uint64_t *cells = check_spread(check_row_of(m, in->results[0], lane));
        EACH_THREAD (thread, crew) {
            check_place source = in->operands[check_read(choice, thread) == lane];
            cells[thread] = check_read(check_row_of(m, source, lane), thread);
        }
    }
    return true;
}

bool check_run_mask_bits(check_machine *m, const check_instruction *in, check_crew crew)
{
    uint64_t *cells = check_spread(check_row_of(m, in->results[0], 0));

    EACH_THREAD (thread, crew) {
        cells[thread] = 0;
        for (uint32_t lane = 0; lane < in->operands[0].lanes && lane < 64; lane++)
            cells[thread] |= check_read(check_row_of(m, in->operands[0], lane), thread) << lane;
    }
    return true;
}
