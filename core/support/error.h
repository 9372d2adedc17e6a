/* What only the core does to errors. */
#ifndef KP_SUPPORT_ERROR_H
#define KP_SUPPORT_ERROR_H

#include <kernpipe/support.h>

/* Sets what kp_error_plugin gives, if there is an error. */
void kp_error_set_plugin(kp_error **error, const char *name);

#endif
