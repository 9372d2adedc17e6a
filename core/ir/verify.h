/* The part of the verifier that looks at one op alone. */
#ifndef KP_VERIFY_H
#define KP_VERIFY_H

#include "ir/ir.h"

#define KP_MAX_LANES 65536
/* Of one global, private array or by-value parameter, so that sums of sizes cannot overflow. */
#define KP_MAX_OBJECT_BYTES (INT64_C(1) << 44)
#define KP_HIGHEST_ALIGNMENT (INT64_C(1) << 30)

/* Checks the counts and types of an op's operands, results and region arguments, its immediate
 * and its attributes, but nothing that depends on another op. */
bool kp_op_verify_alone(const kp_op *op, kp_error **error);
bool kp_type_is_valid(kp_type type);
/* Checks the op's types against its signature in the table. */
bool kp_op_verify_signature(const kp_op *op, kp_error **error);

/* Reports "'name' ..." at the op, and returns false. */
bool kp_op_reject(const kp_op *op, kp_error **error, const char *format, ...) KP_PRINTF(3, 4);
/* Reports "'name' needs `what` to be `wanted`, not `found`", and returns false. */
bool kp_op_reject_type(const kp_op *op, kp_error **error, const char *what, uint32_t index,
                       kp_type wanted, kp_type found);

#endif
