/* Reads dumps from standard input, with "// -----" between them, and fails unless printing each
 * gives its text again. It passes the different ones on to standard output. */
#include <kernpipe/ir.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool reads_back(const kp_text *dump)
{
    const char *text = kp_text_data(dump);
    kp_error *error = NULL;
    kp_ir *ir;

    if (kp_ir_parse("dump", text, kp_text_size(dump), &ir, &error)) {
        (void)fprintf(stderr, "%s\n", kp_error_text(error));
        kp_error_free(error);
        return false;
    }

    kp_text *again = kp_text_create();
    size_t line = 0;
    size_t at = 0;
    kp_ir_print(ir, strstr(text, " loc(") ? KP_PRINT_LOCATIONS : 0, again);
    for (; text[at] && text[at] == kp_text_data(again)[at]; at++)
        line = text[at] == '\n' ? at + 1 : line;

    bool is_same = text[at] == kp_text_data(again)[at];
    if (!is_same)
        (void)fprintf(stderr, "read:\n%.200s\nprinted:\n%.200s\n", text + line,
                      kp_text_data(again) + line);
    kp_text_free(again);
    kp_ir_free(ir);
    return is_same;
}

int main(void)
{
    kp_text *dump = kp_text_create();
    kp_map *seen = kp_map_create();
    char *line = NULL;
    size_t room = 0;
    size_t count = 0;
    bool holds = true;

    for (bool has_line = true; has_line && holds;) {
        has_line = getline(&line, &room, stdin) > 0;
        if (has_line && strncmp(line, "//", 2) != 0)
            kp_text_add(dump, line);
        if ((has_line && strcmp(line, "// -----\n") != 0) || !kp_text_size(dump))
            continue;
        if (!kp_map_find(seen, kp_text_data(dump), kp_text_size(dump))) {
            kp_map_insert(seen, kp_text_data(dump), kp_text_size(dump), dump);
            holds = reads_back(dump);
            printf("%s%s", count++ ? "// -----\n" : "", kp_text_data(dump));
        }
        kp_text_truncate(dump, 0);
    }
    if (!count)
        (void)fprintf(stderr, "there is no dump\n");
    free(line);
    kp_map_free(seen);
    kp_text_free(dump);
    return !holds || !count;
}
