/* A program on tensors through the C API: its signature, repeated calls, and refused arguments. */
#include "../unit/rig.h"

enum { COUNT = 8, BYTES = COUNT * sizeof(int32_t) };

#define CALL(...) (&(kp_launch){.size = sizeof(kp_launch), .arguments = ARGUMENTS(__VA_ARGS__)})
#define AT(b, bytes) (&(kp_argument){.size = sizeof(kp_argument), .buffer = (b), .offset = (bytes)})

/* Gives the sorted elements, and their sum added to each of the unsorted ones. */
static const char source[] =
    "func.func @main(%x: tensor<2x4xi32>) -> (tensor<8xi32>, tensor<8xi32>) {\n"
    "  %flat = stablehlo.reshape %x : (tensor<2x4xi32>) -> tensor<8xi32>\n"
    "  %sorted = \"stablehlo.sort\"(%flat) ({\n"
    "  ^bb0(%a: tensor<i32>, %b: tensor<i32>):\n"
    "    %less = stablehlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>\n"
    "    stablehlo.return %less : tensor<i1>\n"
    "  }) : (tensor<8xi32>) -> tensor<8xi32>\n"
    "  %zero = stablehlo.constant dense<0> : tensor<i32>\n"
    "  %sum = stablehlo.reduce(%flat init: %zero) applies stablehlo.add across dimensions = [0]\n"
    "    : (tensor<8xi32>, tensor<i32>) -> tensor<i32>\n"
    "  %sums = stablehlo.broadcast_in_dim %sum, dims = [] : (tensor<i32>) -> tensor<8xi32>\n"
    "  %raised = stablehlo.add %flat, %sums : tensor<8xi32>\n"
    "  return %sorted, %raised : tensor<8xi32>, tensor<8xi32>\n"
    "}\n";

static void test_signature(const kp_kernel *program)
{
    const kp_kernel_info *info = kp_kernel_describe(program);
    const kp_parameter_info *const *parameters = info->parameters;

    tap_ok(info->flags & KP_KERNEL_PROGRAM && info->parameter_count == 3 &&
               parameters[0]->rank == 2 && parameters[0]->shape[1] == 4 &&
               !(parameters[0]->flags & KP_PARAMETER_RESULT) &&
               parameters[2]->flags & KP_PARAMETER_RESULT,
           "the results follow the parameters, with their shapes");
}

static void test_calls(rig r, kp_kernel *program)
{
    static const int32_t inputs[2][COUNT] = {{5, 3, 8, 1, 7, 2, 6, 4}, {0, -1, 0, 9, 0, 0, 2, 0}};
    static const int32_t expected[2][3][COUNT] = {
        {{5, 3, 8, 1, 7, 2, 6, 4}, {1, 2, 3, 4, 5, 6, 7, 8}, {41, 39, 44, 37, 43, 38, 42, 40}},
        {{0, -1, 0, 9, 0, 0, 2, 0}, {-1, 0, 0, 0, 0, 0, 2, 9}, {10, 9, 10, 19, 10, 10, 12, 10}}};
    int32_t found[2][3][COUNT];
    kp_buffer *all = zeros(r, sizeof found);

    /* Both are queued before either is waited for, so they share the temporaries in turn. */
    for (uint64_t i = 0; i < 2; i++) {
        uint64_t start = i * sizeof found[0];
        MUST(kp_queue_write(r.queue, all, start, inputs[i], BYTES, &problem));
        MUST(kp_queue_launch(
            r.queue, program,
            CALL(AT(all, start), AT(all, start + BYTES), AT(all, start + BYTES + BYTES)),
            &problem));
    }
    MUST(kp_queue_read(r.queue, all, 0, found, sizeof found, &problem));
    finish(r);
    tap_ok(memcmp(found, expected, sizeof found) == 0,
           "two calls give their own results, and leave their inputs alone");
    kp_buffer_release(all);
}

static bool refuses(rig r, kp_kernel *program, const kp_launch *call, const char *text)
{
    return failed(kp_queue_launch(r.queue, program, call, &problem), KP_ERROR_INVALID, text);
}

static void test_refusals(rig r, kp_kernel *program)
{
    kp_buffer *all = zeros(r, 128);
    const kp_argument *first = AT(all, 0);
    const kp_argument *second = AT(all, 32);

    tap_ok(refuses(r, program, CALL(first, second), "3 arguments"), "a missing result is refused");
    tap_ok(refuses(r, program, CALL(first, second, AT(all, 112)), "needs 32 bytes, and has 16") &&
               refuses(r, program, CALL(KP_BUFFER(NULL), second, AT(all, 64)), "needs 32 bytes"),
           "a short or null buffer is refused");
    tap_ok(refuses(r, program, CALL(first, second, AT(all, 68)), "multiple of 16"),
           "an unaligned tensor is refused");
    tap_ok(refuses(r, program, CALL(first, AT(all, 16), AT(all, 64)), "overlaps argument 1") &&
               refuses(r, program, CALL(first, second, AT(all, 48)), "overlaps argument 2"),
           "a result that overlaps a tensor is refused");
    tap_ok(refuses(r, program, LINE(2, 1, first, second, AT(all, 64)), "takes no grid"),
           "a grid is refused");
    kp_buffer_release(all);
}

int main(void)
{
    rig r = {.context = create_context()};
    kp_kernel *program;

    if (kp_device_open(r.context, rig_backend(), 0, &r.device, &problem) == KP_ERROR_NO_DEVICE) {
        printf("1..0 # SKIP %s\n", kp_error_message(problem));
        return 0;
    }
    MUST(kp_queue_create(r.device, &r.queue, &problem));
    MUST(kp_module_load_memory(r.context, "sort.mlir", source, sizeof source - 1, NULL, &r.module,
                               &problem));
    MUST(kp_kernel_find(r.module, "main", &program, &problem));
    test_signature(program);
    test_refusals(r, program);
    test_calls(r, program);
    kp_kernel_release(program);
    close_rig(r);
    return tap_done();
}
