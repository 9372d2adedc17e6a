/* IR text. What is accepted can be cloned, and prints as text that reads back to the same. */
#include "fuzz.h"

#include <kernpipe/ir.h>
#include <string.h>

static void require_prints_as(const kp_ir *ir, uint32_t flags, const kp_text *text)
{
    kp_text *again = kp_text_create();

    kp_ir_print(ir, flags, again);
    REQUIRE(strcmp(kp_text_data(text), kp_text_data(again)) == 0,
            kp_format("%s// -----\n%s", kp_text_data(text), kp_text_data(again)));
    kp_text_free(again);
}

void fuzz_ir(const char *data, size_t size)
{
    uint32_t flags = size % 2 ? KP_PRINT_LOCATIONS : 0;
    kp_error *error = NULL;
    kp_ir *ir;

    if (!accepted(kp_ir_parse("input", data, size, &ir, &error), &error))
        return;

    kp_text *text = kp_text_create();
    kp_ir *copy = kp_ir_clone(ir);
    kp_ir_print(ir, flags, text);
    kp_ir_free(ir);
    require_success(kp_ir_verify(copy, &error), &error);
    require_prints_as(copy, flags, text);
    kp_ir_free(copy);

    /* Ops with no location take their place in the text, so they need one reading to settle. */
    require_success(kp_ir_parse("dump", kp_text_data(text), kp_text_size(text), &ir, &error),
                    &error);
    if (!flags)
        require_prints_as(ir, flags, text);
    kp_ir_free(ir);
    kp_text_free(text);
}
