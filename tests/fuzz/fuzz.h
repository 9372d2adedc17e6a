/* One function for each parser. It takes any bytes, and aborts if a promise about them is broken.
 */
#ifndef KP_TESTS_FUZZ_H
#define KP_TESTS_FUZZ_H

#include <kernpipe/support.h>

void fuzz_bundle(const char *data, size_t size);
void fuzz_cache(const char *data, size_t size);
void fuzz_ir(const char *data, size_t size);
void fuzz_npy(const char *data, size_t size);
void fuzz_pipeline(const char *data, size_t size);

#define REQUIRE(condition, detail) ((condition) ? (void)0 : fuzz_fail(#condition, (detail)))
_Noreturn void fuzz_fail(const char *condition, const char *detail);

/* Whether the call succeeded. If not, it must have blamed its input and said why. Clears `error`.
 */
bool accepted(kp_status status, kp_error **error);
/* Aborts with the error's text unless the call succeeded. */
void require_success(kp_status status, kp_error **error);

/* It has no plugin and no cache. */
kp_context *fuzz_context(void);
/* An empty folder that lasts as long as the process. */
const char *fuzz_folder(void);
void write_file(const char *path, const char *data, size_t size);

#endif
