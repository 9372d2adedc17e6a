/* Variables that are read and written in structured flow, and then become SSA values. */
#ifndef KP_VARIABLES_H
#define KP_VARIABLES_H

#include "ir/ir.h"

typedef struct kp_variables kp_variables;
typedef struct kp_variable kp_variable;

kp_variables *kp_variables_create(kp_op *function);
/* A variable starts undefined; a flag is an i1 that starts false. */
kp_variable *kp_variable_create(kp_variables *variables, kp_type type);
kp_variable *kp_variable_create_flag(kp_variables *variables);

/* These build placeholder ops. Writing NULL gives the variable back its starting value. */
kp_value *kp_variable_read(kp_builder *b, kp_variable *variable);
void kp_variable_write(kp_builder *b, kp_variable *variable, kp_value *value);
void kp_variable_write_int(kp_builder *b, kp_variable *variable, uint64_t bits);

/* Unless a loop carries a variable, each iteration sees the value from before the loop. */
void kp_variable_carry(kp_variables *variables, kp_variable *variable, kp_op *loop);
/* Makes each loop carry all that is written in it. */
void kp_variables_carry_written(kp_variables *variables);

/* Replaces the placeholders, giving ifs and loops only those results that some op needs. The time
 * is linear in the function, plus the number of writes times their depth. */
void kp_variables_resolve(kp_variables *variables);
void kp_variables_free(kp_variables *variables);

#endif
