/* Reads piglit's files: sections of "key: value" lines, in a comment of the source or alone. */
#include "piglit.h"

#include <ctype.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct reader {
    kp_arena *arena;
    const char *path;
    struct program *program;
    struct test defaults;
    struct test *current;
};

char *read_file(kp_arena *arena, const char *path)
{
    FILE *file = fopen(path, "r");
    char *text = NULL;
    size_t room = 0;
    ssize_t size = file ? getdelim(&text, &room, '\0', file) : -1;

    if (!file || ferror(file))
        err(2, "%s", path);
    fclose(file);

    char *copy = kp_arena_copy(arena, size > 0 ? text : "", size > 0 ? size : 0);
    free(text);
    return copy;
}

char *trim(char *text)
{
    size_t length = strlen(text);

    while (length && isspace((unsigned char)text[length - 1]))
        text[--length] = '\0';
    return text + strspn(text, " \t");
}

static char *join(kp_arena *arena, const char *folder, size_t length, const char *name)
{
    char *path = kp_format("%.*s/%s", (int)length, folder, name);
    char *copy = kp_arena_copy(arena, path, strlen(path));

    kp_free(path);
    return copy;
}

/* The next line without its comment. One that ends in a backslash goes on in the next. */
static char *next_line(kp_arena *arena, char **rest)
{
    kp_text *whole = kp_text_create();

    for (bool goes_on = true; goes_on && *rest;) {
        char *line = strsep(rest, "\n");

        line = trim(strsep(&line, "#"));
        goes_on = *line && line[strlen(line) - 1] == '\\';
        kp_text_format(whole, "%.*s ", (int)strlen(line) - goes_on, line);
    }

    char *copy = kp_arena_copy(arena, kp_text_data(whole), kp_text_size(whole));
    kp_text_free(whole);
    return trim(copy);
}

static bool is_true(const char *value)
{
    return strcmp(value, "true") == 0 || strcmp(value, "1") == 0;
}

static void read_sizes(char *value, uint64_t sizes[3])
{
    for (int i = 0; i < 3; i++)
        sizes[i] = strtoull(value, &value, 0);
}

static bool set_program_key(struct reader *r, const char *key, const char *value)
{
    struct program *program = r->program;

    if (strcmp(key, "build_options") == 0) {
        program->build_options = value;
    } else if (strcmp(key, "expect_build_fail") == 0) {
        program->must_not_build = is_true(value);
    } else if (strcmp(key, "need_image_support") == 0) {
        program->needs_images = is_true(value);
    } else if (strcmp(key, "program_source_file") == 0) {
        program->source_path = join(r->arena, r->path, strrchr(r->path, '/') - r->path, value);
        program->source = read_file(r->arena, program->source_path);
    } else {
        /* These would make piglit skip a test. Here every test runs. */
        return strstr(key, "clc_version_") || strstr(key, "require_") || strstr(key, "_regex");
    }
    return true;
}

static bool set_test_key(struct test *test, const char *key, char *value)
{
    if (strcmp(key, "arg_in") == 0 || strcmp(key, "arg_out") == 0) {
        unsigned long index = strtoul(value, &value, 10);

        if (index >= MAX_ARGUMENTS)
            return false;
        (strcmp(key, "arg_in") == 0 ? test->inputs : test->outputs)[index] = value;
    } else if (strcmp(key, "name") == 0) {
        test->name = value;
    } else if (strcmp(key, "kernel_name") == 0) {
        test->kernel = value;
    } else if (strcmp(key, "expect_test_fail") == 0) {
        test->must_differ = is_true(value);
    } else if (strcmp(key, "dimensions") == 0) {
        test->dimensions = strtoul(value, NULL, 10);
        return test->dimensions >= 1 && test->dimensions <= 3;
    } else if (strcmp(key, "global_size") == 0) {
        read_sizes(value, test->global);
    } else if (strcmp(key, "local_size") == 0) {
        read_sizes(value, test->local);
    } else if (strcmp(key, "global_offset") == 0) {
        read_sizes(value, test->offset);
    } else {
        return false;
    }
    return true;
}

static void read_sections(struct reader *r, char *rest, struct test **tests)
{
    while (rest) {
        char *line = next_line(r->arena, &rest);

        if (strcmp(line, "[program source]") == 0) {
            r->program->source = rest ? rest : "";
            return;
        }
        if (strcmp(line, "[test]") == 0) {
            KP_PUSH(*tests, r->defaults);
            r->current = &(*tests)[kp_array_count(*tests) - 1];
        } else if (*line && strcmp(line, "[config]") != 0) {
            const char *key = trim(strsep(&line, ":"));

            if (!line ||
                !(set_test_key(r->current, key, trim(line)) || set_program_key(r, key, trim(line))))
                errx(2, "%s: cannot understand '%s'", r->path, key);
        }
    }
}

void read_tests(kp_arena *arena, const char *folder, const char *name, struct test **tests)
{
    struct program *program = kp_arena_allocate(arena, 1, sizeof *program);
    struct reader r = {
        .arena = arena,
        .path = join(arena, folder, strlen(folder), name),
        .program = program,
        .defaults = {.program = program, .name = "build", .dimensions = 1, .global = {1, 1, 1}},
    };
    char *text = read_file(arena, r.path);

    *program = (struct program){name, r.path, text, .build_options = ""};
    r.current = &r.defaults;
    if (strcmp(strrchr(name, '.'), ".cl") == 0) {
        const char *start = strstr(text, "/*!");
        const char *end = start ? strstr(start, "!*/") : NULL;

        text = end ? kp_arena_copy(arena, start + 3, end - start - 3) : NULL;
    }
    read_sections(&r, text, tests);
    if (r.current == &r.defaults) {
        r.defaults.only_builds = true;
        KP_PUSH(*tests, r.defaults);
    }
}
