/* What raising makes of the arguments that only the API can give. */
#include "../unit/rig.h"

#include <kernpipe/raise.h>

static const char source[] =
    "typedef struct { int shift; float scale; long spare; } settings;\n"
    "kernel void shift(global int *in, global int *out, float scale, int by)\n"
    "{ int i = get_global_id(0); out[i] = in[i + by] * scale + i; }\n"
    "kernel void gather(global int *in, global int *out)\n"
    "{ int i = get_global_id(0); out[i] = in[in[i]]; }\n"
    "kernel void with_struct(global int *out, settings s, local int *tile)\n"
    "{ int t = get_local_id(0); tile[t] = t + s.shift; barrier(CLK_LOCAL_MEM_FENCE);\n"
    "  out[t] = tile[7 - t] * s.scale; }\n"
    "kernel void square(global float *a, global float *c, int n)\n"
    "{ int i = get_global_id(0); float sum = 0;\n"
    "  for (int k = 0; k < n; k++) sum += a[i / n * n + k] * a[k * n + i % n];\n"
    "  c[i] = sum; }\n";

#define AT(b, bytes) (&(kp_argument){.size = sizeof(kp_argument), .buffer = (b), .offset = (bytes)})
#define SHIFT(in, out, scale, by) LINE(1, 8, in, out, KP_VALUE(float, scale), KP_VALUE(int, by))

static void use_policy(rig *r, const char *policy)
{
    kp_module_options options = {.size = sizeof options, .raise = policy};

    kp_module_release(r->module);
    MUST(kp_module_load_memory(r->context, "raised.cl", source, strlen(source), &options,
                               &r->module, &problem));
}

static bool says(rig r, const char *name, const kp_launch *shape, const char *words)
{
    kp_text *text = kp_text_create();
    kp_kernel *kernel;

    MUST(kp_kernel_find(r.module, name, &kernel, &problem));
    MUST(kp_queue_explain(r.queue, kernel, shape, text, &problem));
    bool has_words = strstr(kp_text_data(text), words) != NULL;
    printf("# %s\n", kp_text_data(text));
    kp_kernel_release(kernel);
    kp_text_free(text);
    return has_words;
}

static void test_arguments(rig r, kp_buffer *in, kp_buffer *out)
{
    for (int scale = 2; scale < 4; scale++) {
        MUST(launch(r, "shift", SHIFT(KP_BUFFER(in), KP_BUFFER(out), scale, 1)));
        tap_ok(element(r, out, 3) == 4 * scale + 3, "a float is read at each launch");
    }
    MUST(launch(r, "shift", SHIFT(KP_BUFFER(in), KP_BUFFER(out), 1, 5)));
    tap_ok(element(r, out, 3) == 11, "another integer is another program");
    MUST(launch(r, "shift", SHIFT(AT(in, 16), AT(out, 32), 1, 0)));
    tap_ok(element(r, out, 3) == 11 && element(r, out, 11) == 10 && element(r, out, 16) == 0,
           "buffers are taken from their offsets, and the rest stays");

    kp_launch moved = *SHIFT(KP_BUFFER(in), KP_BUFFER(out), 1, 0);
    moved.global_offset[0] = 20;
    MUST(launch(r, "shift", &moved));
    tap_ok(element(r, out, 19) == 0 && element(r, out, 27) == 54, "a global offset counts");

    typedef struct {
        int32_t shift;
        float scale;
        int64_t spare;
    } settings;
    for (int shift = 1; shift < 3; shift++) {
        const kp_argument given = {
            .size = sizeof given, .value = &(settings){shift, 3, 0}, .bytes = sizeof(settings)};
        MUST(launch(r, "with_struct", LINE(1, 8, KP_BUFFER(out), &given, KP_SHARED(32))));
        tap_ok(element(r, out, 2) == (5 + shift) * 3, "a struct and local memory are arguments");
    }
}

static bool is_refused(rig r, const char *name, const kp_launch *shape, const char *text)
{
    return failed(launch(r, name, shape), KP_ERROR_UNSUPPORTED, text);
}

static void test_refusals(rig r, kp_buffer *in, kp_buffer *out)
{
    static _Alignas(4096) char host[8192];
    uint64_t address = kp_buffer_address(in);
    kp_buffer *parts[2];

    tap_ok(is_refused(r, "shift", SHIFT(KP_BUFFER(in), KP_BUFFER(in), 1, 1),
                      "'in' and 'out' may overlap"),
           "one buffer twice is refused, though its sizes were raised before");
    tap_ok(is_refused(r, "shift", SHIFT(KP_BUFFER(in), AT(in, 16), 1, 1), "may overlap"),
           "so are two offsets in it");
    tap_ok(is_refused(r, "shift", SHIFT(AT(in, 16), KP_BUFFER(out), 1, -1), "may reach outside"),
           "a read before the offset is refused");
    tap_ok(is_refused(r, "gather", LINE(1, 8, AT(in, 16), KP_BUFFER(out)), "may reach outside"),
           "so is a gather that might go there");
    tap_ok(is_refused(r, "shift", SHIFT(AT(in, 4), KP_BUFFER(out), 1, 0), "no multiple of 16"),
           "an odd address is refused");
    tap_ok(is_refused(r, "shift", SHIFT(KP_VALUE(uint64_t, address), KP_BUFFER(out), 1, 0),
                      "bare address"),
           "a bare address is refused");
    if (!wraps_host_memory(r))
        return;
    MUST(kp_buffer_wrap(r.device, host, sizeof host, &parts[0], &problem));
    MUST(kp_buffer_wrap(r.device, host + 4096, 4096, &parts[1], &problem));
    tap_ok(is_refused(r, "shift", SHIFT(KP_BUFFER(parts[0]), KP_BUFFER(parts[1]), 1, 0),
                      "may overlap"),
           "two wrappings of one memory are refused");
    kp_buffer_release(parts[0]);
    kp_buffer_release(parts[1]);
}

#define SQUARE(a, c, n) LINE((n) * (n) / 64, 64, KP_BUFFER(a), KP_BUFFER(c), KP_VALUE(int, n))

static void test_auto(rig r, kp_buffer *in, kp_buffer *out)
{
    kp_buffer *a = zeros(r, UINT64_C(4) * 512 * 512);
    kp_buffer *c = zeros(r, UINT64_C(4) * 512 * 512);

    tap_ok(says(r, "shift", SHIFT(KP_BUFFER(in), KP_BUFFER(out), 1, 0), "holds no product"),
           "auto leaves an element-wise kernel");
    MUST(launch(r, "shift", SHIFT(KP_BUFFER(in), AT(in, 64), 2, 0)));
    tap_ok(element(r, in, 17) == 3, "and runs it");
    for (int n = 32; n > 0; n -= 8)
        tap_ok(says(r, "square", SQUARE(a, c, n), "of its speed"), "auto leaves a small product");
    tap_ok(says(r, "square", SQUARE(a, c, 40), "has looked at enough"), "then it stops looking");
    tap_ok(says(r, "square", SQUARE(a, c, 512), "is raised to 1 product"), "but at a large one");
    tap_ok(says(r, "square", SQUARE(a, a, 512), "may overlap"),
           "which it leaves if buffers overlap");
    kp_buffer_release(a);
    kp_buffer_release(c);
}

int main(void)
{
    rig r = open_rig();
    kp_buffer *in = zeros(r, 128);
    kp_buffer *out = zeros(r, 128);
    int32_t numbers[32];

    for (int i = 0; i < 32; i++)
        numbers[i] = i;
    MUST(kp_queue_write(r.queue, in, 0, numbers, sizeof numbers, &problem));
    use_policy(&r, "require");
    test_arguments(r, in, out);
    test_refusals(r, in, out);
    use_policy(&r, "auto");
    test_auto(r, in, out);
    kp_buffer_release(in);
    kp_buffer_release(out);
    close_rig(r);
    return tap_done();
}
