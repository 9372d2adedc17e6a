/* MLIR files as StableHLO's tests are written: in parts between `// -----` lines, each with a
 * `main` or with functions that stand alone. A part that fails does not stop the others. */
#include "run.h"

#include <fcntl.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct source {
    const char *data;
    size_t size;
    size_t mark;  /* the bytes of a byte order mark */
    size_t width; /* of a character: 2 in UTF-16 */
    size_t low;   /* which of its bytes holds ASCII */
} source;

typedef struct tally {
    const invocation *call;
    kp_device *device; /* opened once, by the first job */
    uint32_t ran;
    uint32_t failed;
    int status;
} tally;

static void note(tally *t, int status)
{
    t->ran++;
    t->failed += status != EXIT_DONE;
    if (status > t->status)
        t->status = status;
}

static bool goes_on(const tally *t)
{
    return t->status == EXIT_DONE || t->status == EXIT_FAILED;
}

static void run_entry(tally *t, kp_module *module, const char *entry)
{
    job work = {.module = module, .entry = entry, .device = t->device, .prints_results = true};

    note(t, job_run(t->call, &work));
    t->device = work.device;
    work.device = NULL;
    work.module = NULL;
    job_close(&work);
}

static bool stands_alone(kp_module *module, const char *name)
{
    kp_kernel *kernel;

    if (kp_kernel_find(module, name, &kernel, NULL))
        return false;

    const kp_kernel_info *info = kp_kernel_describe(kernel);
    bool result = info->flags & KP_KERNEL_PROGRAM &&
                  (!info->parameter_count || info->parameters[0]->flags & KP_PARAMETER_RESULT);
    kp_kernel_release(kernel);
    return result;
}

static bool has_entry(const kp_module *module, const char *name)
{
    for (uint32_t i = 0; i < kp_module_kernel_count(module); i++) {
        if (strcmp(kp_module_kernel_name(module, i), name) == 0)
            return true;
    }
    return false;
}

/* With `is_one_of_several`, a part that has nothing to run is passed over. */
static void run_part(tally *t, const char *text, size_t size, bool is_one_of_several)
{
    const char *wanted = option_value(t->call, &option_kernel);
    invocation call = *t->call;
    uint32_t before = t->ran;
    kp_module *module;

    call.text = text;
    call.text_size = size;
    int status = load_module(&call, &module);
    if (status) {
        note(t, status);
        return;
    }

    bool runs_all =
        !wanted && kp_array_count((void *)call.operands) == 1 && !has_entry(module, "main");
    for (uint32_t i = 0; runs_all && goes_on(t) && i < kp_module_kernel_count(module); i++) {
        if (stands_alone(module, kp_module_kernel_name(module, i)))
            run_entry(t, module, kp_module_kernel_name(module, i));
    }

    bool has_work = wanted ? has_entry(module, wanted) : kp_module_kernel_count(module) > 0;
    if (t->ran == before && (has_work || !is_one_of_several))
        run_entry(t, module, wanted);
    kp_module_release(module);
}

static char character(const source *s, size_t at)
{
    return at + s->width <= s->size ? s->data[at + s->low] : '\n';
}

static bool ends_line(const source *s, size_t at)
{
    return character(s, at) == '\n' || character(s, at) == '\r';
}

static bool is_divider(const source *s, size_t at)
{
    size_t start = at;

    while (start > s->mark && strchr(" \t", character(s, start - s->width)))
        start -= s->width;
    for (const char *wanted = "// -----"; *wanted; wanted++, at += s->width) {
        if (character(s, at) != *wanted)
            return false;
    }
    while (character(s, at) == ' ' || character(s, at) == '\t')
        at += s->width;
    return ends_line(s, at) && (start == s->mark || ends_line(s, start - s->width));
}

/* Where the next divider starts, or the size. */
static size_t find_divider(const source *s, size_t from)
{
    for (const char *at = s->data + from; (at = memchr(at, '/', s->size - (size_t)(at - s->data)));
         at++) {
        size_t place = (size_t)(at - s->data) / s->width * s->width;
        if (is_divider(s, place))
            return place;
    }
    return s->size;
}

/* Each part follows the line ends of those before it, so that errors have the file's lines. */
static void run_each_part(tally *t, const source *s)
{
    kp_text *text = kp_text_create();

    kp_text_append(text, s->data, s->mark);
    for (size_t start = s->mark, end; start < s->size && goes_on(t); start = end) {
        size_t kept = kp_text_size(text);
        end = find_divider(s, start + s->width < s->size ? start + s->width : s->size);
        kp_text_append(text, s->data + start, end - start);
        run_part(t, kp_text_data(text), kp_text_size(text), true);
        kp_text_truncate(text, kept);
        for (size_t at = start; at + s->width <= end; at += s->width) {
            if (ends_line(s, at))
                kp_text_append(text, s->data + at, s->width);
        }
    }
    kp_text_free(text);
    if (!t->ran)
        note(t, usage_error(t->call->command, "no part has anything to run"));
    else if (t->failed && goes_on(t))
        (void)fprintf(stderr, "%u of %u failed\n", t->failed, t->ran);
}

static source describe(const char *data, size_t size)
{
    bool is_big = size >= 2 && (memcmp(data, "\xfe\xff", 2) == 0 || !data[0]);
    bool has_wide_mark = size >= 2 && (unsigned char)data[0] >= 0xfe;

    if (is_big || has_wide_mark || (size >= 2 && !data[1]))
        return (source){data, size, has_wide_mark ? 2 : 0, 2, is_big};
    return (source){data, size, size >= 3 && memcmp(data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0, 1, 0};
}

/* False, with nothing done, unless the file is regular and has a divider. */
static bool run_divided_file(tally *t, const char *path)
{
    struct stat facts;

    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode))
        return false;

    size_t size = (size_t)facts.st_size;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    void *data = file < 0 ? MAP_FAILED : mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    if (file >= 0)
        close(file);
    if (data == MAP_FAILED)
        return false;

    source s = describe(data, size);
    bool is_divided = find_divider(&s, 0) < size;
    if (is_divided)
        run_each_part(t, &s);
    munmap(data, size);
    return is_divided;
}

static void run_standard_input(tally *t)
{
    kp_text *text = kp_text_create();
    kp_error *error = NULL;

    read_standard_input(text, &error);
    source s = describe(kp_text_data(text), kp_text_size(text));
    if (error)
        note(t, report_error(error));
    else if (find_divider(&s, 0) < s.size)
        run_each_part(t, &s);
    else
        run_part(t, s.data, s.size, false);
    kp_text_free(text);
}

bool names_mlir(const invocation *call)
{
    const char *language = option_value(call, &option_language);
    const char *extension = strrchr(call->operands[0], '.');

    if (language)
        return strcasecmp(language + (*language == '.'), "mlir") == 0;
    return strcmp(call->operands[0], "-") == 0 ||
           (extension && strcasecmp(extension, ".mlir") == 0);
}

int run_parts(const invocation *call)
{
    tally t = {.call = call};

    if (strcmp(call->operands[0], "-") == 0)
        run_standard_input(&t);
    else if (!run_divided_file(&t, call->operands[0]))
        run_part(&t, NULL, 0, false);
    kp_device_release(t.device);
    return t.status;
}
