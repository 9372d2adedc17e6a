/* Cases for printf and assert. */
#include "conformance.h"
#include "kernels/layout.h"

#include <string.h>

static const char *printed(struct trial *trial)
{
    kp_error *error = NULL;

    kp_queue_finish(trial->queue, KP_FOREVER, &error);
    trial_absorb(trial, &error);
    return kp_text_data(trial->session->printed);
}

static void expect_text(struct trial *trial, const char *expected)
{
    if (strcmp(printed(trial), expected) != 0)
        trial_fail(trial, "printed\n%.2000s\nand not\n%s", printed(trial), expected);
}

static void conversions(struct trial *trial, const struct test_case *self)
{
    (void)self;
    trial_launch(
        trial, "messages.cu", "print_kinds",
        LINEAR(1, 4, KP_VALUE(int, 7), KP_VALUE(double, 1.25), KP_VALUE(int64_t, -9876543210)));
    expect_text(trial, "-7     7|d9  |-01 -9876543210 H %\n"
                       "1.250000 1.25e+03 1.25      1.2\n"
                       "yes ok abcd [     ]\n"
                       "12seven\n");
}

static void vectors(struct trial *trial, const struct test_case *self)
{
    (void)self;
    trial_launch(trial, "messages.cl", "print_vectors", LINEAR(1, 1, KP_VALUE(float, 4.5f)));
    expect_text(trial, "1.00,2.00,3.00,4.50 0xfa,0xfb,0xfc,0xfd -1,0,1\n4.5 0 end\n");
}

static void many_threads(struct trial *trial, const struct test_case *self)
{
    size_t size = 0;

    (void)self;
    kp_text_add(trial->session->printed, "\n");
    trial_launch(trial, "messages.cu", "print_each", LINEAR(3, 50, KP_VALUE(int, 2)));
    const char *text = printed(trial);
    for (unsigned i = 0; i < 150; i++) {
        const char *previous = text;
        for (int round = 0; round < 2 && i % 50 % 3 != 1 && previous; round++) {
            char *line = kp_format("\n%u.%u.%d\n", i / 50, i % 50, round);
            previous = strstr(previous, line);
            if (!previous)
                trial_fail(trial, "this line is missing or out of order:%s", line);
            size += strlen(line) - 1;
            kp_free(line);
        }
    }
    if (strlen(text) != size + 1)
        trial_fail(trial, "%zu bytes were printed, not %zu", strlen(text) - 1, size);
}

/* More launches than a queue has buffers. */
static void launches_in_order(struct trial *trial, const struct test_case *self)
{
    kp_text *expected = kp_text_create();

    (void)self;
    for (int launch = 0; launch < 20; launch++) {
        trial_launch(trial, "messages.cu", "print_each", LINEAR(1, 1, KP_VALUE(int, launch % 3)));
        for (int i = 0; i < launch % 3; i++)
            kp_text_format(expected, "0.0.%d\n", i);
    }
    expect_text(trial, kp_text_data(expected));
    kp_text_free(expected);
}

/* A record of three values has 32 bytes, so 4 MiB hold 131,072. */
static void full_buffer(struct trial *trial, const struct test_case *self)
{
    size_t lines = 0;

    (void)self;
    trial_launch(trial, "messages.cu", "print_each", LINEAR(16, 192, KP_VALUE(int, 65)));
    const char *text = printed(trial);
    const char *notice = strstr(text, "\n[printf's buffer of 4 MiB was full");
    for (const char *at = text; notice && at < notice; at++)
        lines += *at == '\n';
    if (lines != 131072)
        trial_fail(trial, "%zu lines came before a notice, not 131072", lines);
}

static void failed_assertion(struct trial *trial, const struct test_case *self)
{
    uint32_t *expected = untouched_output(trial);
    kp_buffer *out = trial_buffer(trial, expected, WORDS * sizeof *expected);
    kp_error *error = NULL;

    (void)self;
    trial_launch(trial, "messages.cu", "assert_below",
                 LINEAR(3, 40, KP_BUFFER(out), KP_VALUE(uint32_t, 85)));
    if (kp_queue_finish(trial->queue, KP_FOREVER, &error) != KP_ERROR_KERNEL ||
        kp_error_line(error) != 30 ||
        !strstr(kp_error_message(error),
                "'assert_below' failed in block 2,0,0, thread 5,0,0: the assertion 'i != n'"))
        trial_fail(trial, "the wait gave: %s", error ? kp_error_text(error) : "no error");
    kp_error_free(error);
    for (uint32_t i = 0; i < 120; i++)
        expected[i] = i == 85 ? expected[i] : i;
    trial_expect_words(trial, out, expected, WORDS);

    trial_launch(trial, "messages.cu", "assert_below",
                 LINEAR(3, 40, KP_BUFFER(out), KP_VALUE(uint32_t, 120)));
    expected[85] = 85;
    trial_expect_words(trial, out, expected, WORDS);
}

void add_message_cases(struct test_case **cases)
{
    static const struct test_case all[] = {
        {"conversions", .run = conversions},   {"vectors", .run = vectors},
        {"many_threads", .run = many_threads}, {"launches_in_order", .run = launches_in_order},
        {"full_buffer", .run = full_buffer},   {"failed_assertion", .run = failed_assertion},
    };

    for (size_t i = 0; i < KP_COUNT_OF(all); i++)
        KP_PUSH(*cases, {.name = kp_format("messages/%s", all[i].name), .run = all[i].run});
}
