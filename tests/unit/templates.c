/* Templates that are instantiated after the load, and the variables that they share. */
#include "rig.h"

static const char source[] = "__device__ int total = 5;\n"
                             "template <int Step> __device__ int later[2] = {Step, 0};\n"
                             "typedef int number;\n"
                             "__global__ void get(int *out) { *out = total; }\n"
                             "template <class T, int Step = 1> __global__ void add(T *out)\n"
                             "{\n"
                             "    static_assert(Step > 0, \"too small\");\n"
                             "    *out = total += later<Step>[0];\n"
                             "}\n";

static int32_t result_of(rig r, const char *name)
{
    kp_buffer *out = zeros(r, sizeof(int32_t));

    MUST(launch(r, name, LINE(1, 1, KP_BUFFER(out))));
    int32_t result = element(r, out, 0);
    kp_buffer_release(out);
    return result;
}

static void test_instances(rig r)
{
    const kp_template_info *info = kp_module_template(r.module, 0);
    kp_kernel *first;
    kp_kernel *second;

    tap_ok(info && !strcmp(info->name, "add") && info->line == 5 &&
               !strcmp(info->parameters, "class T, int Step = 1") &&
               !kp_module_template(r.module, 1),
           "the template is listed");
    tap_ok(result_of(r, "get") == 5, "a variable has its initial value");
    tap_ok(result_of(r, "add<int, 10>") == 15 && result_of(r, "add<number>") == 16,
           "later instances share it, and bring variables of their own");
    tap_ok(result_of(r, "get") == 16, "the first kernel sees what they wrote");

    MUST(kp_kernel_find(r.module, "add<number>", &first, &problem));
    MUST(kp_kernel_find(r.module, "add<int,1>", &second, &problem));
    tap_ok(first == second, "two spellings give one kernel");
    kp_kernel_release(first);
    kp_kernel_release(second);
    tap_ok(failed(kp_kernel_find(r.module, "add<int, 0>", &first, &problem), KP_ERROR_INVALID,
                  "add.cu:7:"),
           "an instance's error has its line");
    tap_ok(failed(kp_kernel_find(r.module, "add", &first, &problem), KP_ERROR_INVALID,
                  "name it with its arguments"),
           "a template needs its arguments");
}

static void test_variables(rig r)
{
    int32_t value = 100;

    MUST(kp_queue_write_variable(r.queue, r.module, "later<10>", 0, &value, 4, &problem));
    tap_ok(result_of(r, "add<int, 10>") == 116, "the host sets an instance's variable");
    MUST(kp_queue_read_variable(r.queue, r.module, "total", 0, &value, 4, &problem));
    finish(r);
    tap_ok(value == 116, "the host reads a variable");
    tap_ok(failed(kp_queue_write_variable(r.queue, r.module, "total", 1, &value, 4, &problem),
                  KP_ERROR_INVALID, "do not fit in 'total'"),
           "a write past its end is refused");
}

int main(void)
{
    rig r = open_rig();

    kp_module_release(r.module);
    MUST(kp_module_load_memory(r.context, "add.cu", source, strlen(source), NULL, &r.module,
                               &problem));
    test_instances(r);
    test_variables(r);
    close_rig(r);
    return tap_done();
}
