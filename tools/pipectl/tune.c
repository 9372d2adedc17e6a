/* pipectl tune: searches a kernel's tunables, and keeps the fastest that give the right results. */
#include "run.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const option_spec option_seconds = {"seconds", 0, "N",
                                           "start no trial after N seconds; 60 by default"};
static const option_spec option_tolerance = {
    "tolerance", 0, "X", "allowed difference, as a share of an output's largest number"};

enum { EXHAUSTIVE_TRIALS = 64, TRIAL_NS = 50000000, FINAL_NS = 250000000 };
/* Less than this may be noise. */
#define LEAST_GAIN 1.03

typedef struct search {
    const invocation *call;
    job work;
    outputs expected;
    const kp_setting_info **tunables; /* a growing array */
    /* For each tunable, its value; NULL leaves it to its default, which may follow the others. */
    const char **best;
    double best_us;
    kp_map *tried; /* by kp.tunables */
    json_t *trials;
    int64_t deadline;
    bool is_cut_short;
} search;

/* What the kernel's tunables came to. */
static const char *tunables_of(const job *work)
{
    const kp_op *kernel =
        kp_ir_find(kp_module_ir(work->module), kp_kernel_describe(work->kernel)->name);
    return kp_attribute_bytes(kp_op_attributes(kernel), "kp.tunables", NULL);
}

static const char **spell(const search *s, const char *const *choice, kp_arena *arena)
{
    size_t count = kp_array_count((void *)s->tunables);
    const char **words = (const char **)kp_arena_allocate(arena, count + 2, sizeof(char *));
    const char **end = words;

    *end++ = KP_LIBRARY_UNTUNED;
    for (size_t i = 0; choice && i < count; i++) {
        if (!choice[i])
            continue;
        char *word = kp_format("%s=%s", s->tunables[i]->name, choice[i]);
        *end++ = kp_arena_copy(arena, word, strlen(word));
        kp_free(word);
    }
    return words;
}

static kp_status load_choice(search *s, const char *const *choice, kp_error **error)
{
    kp_arena *arena = kp_arena_create();
    kp_status status = job_reload(s->call, &s->work, spell(s, choice, arena), error);

    kp_arena_free(arena);
    return status;
}

static double time_kernel(search *s, int64_t budget_ns, kp_error **error)
{
    return job_prepare(&s->work, error) ? INFINITY : job_median_us(&s->work, budget_ns, error);
}

static void show_trial(search *s, const char *settings, double us, const kp_error *error)
{
    json_array_append_new(s->trials,
                          json_pack("{so so}", "settings", json_text(settings),
                                    error ? "error" : "median_us",
                                    error ? json_text(kp_error_message(error)) : json_real(us)));
    if (error)
        (void)fprintf(stderr, "%4zu %15s  %s: %s\n", json_array_size(s->trials), "left out",
                      settings, kp_error_message(error));
    else
        (void)fprintf(stderr, "%4zu %12.2f us  %s%s\n", json_array_size(s->trials), us, settings,
                      us * LEAST_GAIN < s->best_us ? "  (best so far)" : "");
}

static void show_refusal(search *s, const char *const *choice, const kp_error *error)
{
    kp_text *text = kp_text_create();

    for (size_t i = 0; i < kp_array_count((void *)s->tunables); i++) {
        if (choice[i])
            kp_text_format(text, "%s%s=%s", kp_text_size(text) ? " " : "", s->tunables[i]->name,
                           choice[i]);
    }
    show_trial(s, kp_text_data(text), 0, error);
    kp_text_free(text);
}

static bool is_new(search *s, const void *key, size_t size)
{
    if (kp_map_find(s->tried, key, size))
        return false;
    kp_map_insert(s->tried, key, size, s);
    return true;
}

/* Whether the choice became the best. */
static bool try_choice(search *s, const char *const *choice)
{
    size_t bytes = kp_array_count((void *)s->tunables) * sizeof *choice;
    kp_error *error = NULL;
    double us = INFINITY;

    if (!is_new(s, (const void *)choice, bytes) || (s->is_cut_short = now_ns() > s->deadline))
        return false;
    if (load_choice(s, choice, &error)) {
        show_refusal(s, choice, error);
    } else if (is_new(s, tunables_of(&s->work), strlen(tunables_of(&s->work)))) {
        us = time_kernel(s, TRIAL_NS, &error);
        if (!error)
            check_outputs(&s->work, &s->expected, &error);
        show_trial(s, tunables_of(&s->work), us, error);
    }

    bool is_better = !error && us * LEAST_GAIN < s->best_us;
    if (is_better) {
        s->best_us = us;
        memcpy((void *)s->best, (const void *)choice, bytes);
    }
    kp_error_free(error);
    return is_better;
}

static void try_all(search *s, const char **choice, size_t index)
{
    if (index == kp_array_count((void *)s->tunables)) {
        try_choice(s, choice);
        return;
    }
    for (const char *const *value = s->tunables[index]->values; *value; value++) {
        choice[index] = *value;
        try_all(s, choice, index + 1);
    }
}

/* Changes one tunable at a time, until none of them gains. */
static void descend(search *s, const char **choice)
{
    size_t count = kp_array_count((void *)s->tunables);

    for (bool has_gained = true; has_gained;) {
        has_gained = false;
        for (size_t i = 0; i < count; i++) {
            for (const char *const *value = s->tunables[i]->values; *value; value++) {
                memcpy((void *)choice, (const void *)s->best, count * sizeof *choice);
                choice[i] = *value;
                has_gained |= try_choice(s, choice);
            }
        }
    }
}

static void explore(search *s)
{
    size_t count = kp_array_count((void *)s->tunables);
    const char **choice = (const char **)kp_allocate(count, sizeof *choice);
    size_t choices = 1;

    for (size_t i = 0; i < count && choices <= EXHAUSTIVE_TRIALS; i++) {
        size_t values = 0;
        while (s->tunables[i]->values[values])
            values++;
        choices *= values;
    }
    if (choices <= EXHAUSTIVE_TRIALS)
        try_all(s, choice, 0);
    else
        descend(s, choice);
    kp_free((void *)choice);
}

/* The first trial has the defaults, whose results the others must match. */
static kp_status start(search *s, kp_error **error)
{
    if (load_choice(s, NULL, error))
        return kp_error_status(*error);

    double us = time_kernel(s, TRIAL_NS, error);
    if (*error || read_outputs(&s->work, &s->expected, error))
        return kp_error_status(*error);
    is_new(s, tunables_of(&s->work), strlen(tunables_of(&s->work)));
    show_trial(s, tunables_of(&s->work), us, NULL);
    s->best_us = us;
    return KP_OK;
}

/* The best of many short timings is partly luck, so it must beat the defaults once more. This
 * leaves the winner loaded, and its results in the buffers. */
static double confirm(search *s, kp_error **error)
{
    double default_us = load_choice(s, NULL, error) ? 0 : time_kernel(s, FINAL_NS, error);

    if (*error || load_choice(s, s->best, error))
        return 0;
    s->best_us = time_kernel(s, FINAL_NS, error);

    bool is_default = true;
    for (size_t i = 0; i < kp_array_count((void *)s->tunables); i++) {
        s->best[i] = s->best_us < default_us ? s->best[i] : NULL;
        is_default &= !s->best[i];
    }
    if (is_default && !*error && !load_choice(s, NULL, error)) {
        s->best_us = default_us;
        time_kernel(s, 0, error);
    }
    return default_us;
}

static void print_outcome(const search *s, double default_us)
{
    const char *kernel = kp_kernel_describe(s->work.kernel)->name;
    const char *device = kp_device_describe(s->work.device)->name;

    if (option_value(s->call, &option_json)) {
        print_json(json_pack("{so so so sf sf sb sO}", "kernel", json_text(kernel), "device",
                             json_text(device), "best", json_text(tunables_of(&s->work)),
                             "median_us", s->best_us, "default_us", default_us, "complete",
                             !s->is_cut_short, "trials", s->trials));
        return;
    }
    printf("%s on %s, after %zu trials%s\n", kernel, device, json_array_size(s->trials),
           s->is_cut_short ? ", when time ran out" : "");
    printf("defaults %12.2f us\nkept     %12.2f us  %s\n", default_us, s->best_us,
           tunables_of(&s->work));
}

/* A tunable that -D gives stays as it is. */
static kp_status list_tunables(search *s, kp_arena *arena, kp_error **error)
{
    const kp_library_entry *entry;

    if (kp_library_describe(arena, library_name(s->call), &entry, error))
        return kp_error_status(*error);
    for (const kp_setting_info *const *each = entry->settings; *each; each++) {
        bool is_open = (*each)->kind == KP_SETTING_TUNABLE && *(*each)->values;
        size_t length = strlen((*each)->name);
        for (const char *const *given = option_values(s->call, &option_define); *given; given++)
            is_open &=
                strcspn(*given, "=") != length || strncmp(*given, (*each)->name, length) != 0;
        if (is_open)
            KP_PUSH(s->tunables, *each);
    }
    s->best = (const char **)kp_arena_allocate(arena, kp_array_count((void *)s->tunables) + 1,
                                               sizeof(char *));
    return s->tunables
               ? KP_OK
               : kp_fail(error, KP_ERROR_INVALID, "no tunable with values is left to search");
}

static int tune(search *s, uint64_t seconds)
{
    kp_arena *arena = kp_arena_create();
    kp_error *error = NULL;
    double default_us = 0;

    s->deadline = now_ns() + (int64_t)seconds * 1000000000;
    if (!list_tunables(s, arena, &error) && !start(s, &error)) {
        explore(s);
        default_us = confirm(s, &error);
    }
    int status = job_finish(&s->work, error);
    if (!status) {
        print_outcome(s, default_us);
        status = job_keep_tuned(s->call, &s->work, spell(s, s->best, arena));
    }
    kp_arena_free(arena);
    return status;
}

static int read_tolerance(const invocation *call, double *tolerance)
{
    const char *text = option_value(call, &option_tolerance);
    char *end = NULL;

    *tolerance = text ? strtod(text, &end) : NAN;
    if (text && (end == text || *end || !(*tolerance >= 0)))
        return usage_error(call->command, "--tolerance takes a number from 0 up, not '%s'", text);
    return EXIT_DONE;
}

static int run_tune(const invocation *call)
{
    search s = {.call = call};
    uint64_t seconds = 60;

    if (option_number(call, &option_seconds, UINT32_MAX, &seconds) ||
        read_tolerance(call, &s.expected.tolerance))
        return EXIT_USAGE;

    /* The library says what is wrong with any other file. */
    if (!library_name(call)) {
        kp_arena *arena = kp_arena_create();
        const kp_library_entry *entry;
        kp_error *error = NULL;
        if (!kp_library_describe(arena, call->operands[0], &entry, &error))
            kp_fail(&error, KP_ERROR_INVALID, "write library:%s", call->operands[0]);
        kp_arena_free(arena);
        return report_error(error);
    }
    s.tried = kp_map_create();
    s.trials = json_array();
    int status = job_open(call, &s.work);
    if (!status)
        status = tune(&s, seconds);
    free_outputs(&s.expected);
    job_close(&s.work);
    kp_array_free((void *)s.tunables);
    kp_map_free(s.tried);
    json_decref(s.trials);
    return status;
}

const command command_tune = {
    .name = "tune",
    .operands = RUN_OPERANDS,
    .summary = "find the fastest settings of a kernel, and keep them in the cache",
    .details =
        "FILE is library:NAME, or a source with lines such as\n"
        "  //! tunable TILE = 16 in 8 16 32\n"
        "It takes the ARGs of 'run'. A trial counts only if its out: and inout: arrays match\n"
        "those of the defaults. Later loads with the same options and like sizes get the best\n"
        "settings, unless they give a tunable or -Duntuned.",
    .options = (const option_spec *const[]){RUN_OPTIONS, &option_seconds, &option_tolerance,
                                            &option_json, NULL},
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = run_tune,
};
