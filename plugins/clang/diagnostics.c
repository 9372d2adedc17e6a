/* Turns what a failed clang printed into an error: its first error, with the rest as notes. */
#include "frontend.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum { MAX_NOTES = 20 };

/* Cuts ":123" from the end of `place`, and gives the number; 0 if there is none. */
static uint32_t take_number(char *place)
{
    char *colon = strrchr(place, ':');

    if (!colon || !colon[1] || colon[1 + strspn(colon + 1, "0123456789")])
        return 0;
    *colon = '\0';
    return (uint32_t)strtoul(colon + 1, NULL, 10);
}

/* Whether the line reads "[place: ][fatal ]error: message". It is taken apart if so. */
static bool report_line(const kp_source *source, char *line, kp_error **error)
{
    static const char *const markers[] = {": error: ", ": fatal error: "};

    if (starts_with(line, "error: ") || starts_with(line, "fatal error: ")) {
        kp_fail_at(error, KP_ERROR_INVALID, source->name, 0, 0, "%s", strchr(line, ':') + 2);
        return true;
    }
    for (size_t i = 0; i < KP_COUNT_OF(markers); i++) {
        char *marker = strstr(line, markers[i]);
        if (!marker)
            continue;

        *marker = '\0';
        uint32_t column = take_number(line);
        uint32_t number = take_number(line);
        bool is_source = !number || !strcmp(line, SOURCE_PATH) || !strcmp(line, source->name);
        kp_fail_at(error, KP_ERROR_INVALID, is_source ? source->name : line, number, column, "%s",
                   marker + strlen(markers[i]));
        if (is_source)
            kp_error_quote(error, source->data, source->data_size);
        return true;
    }
    return false;
}

kp_status report_failed_run(const kp_source *source, const process *run, kp_error **error)
{
    char *rest = kp_text_data(run->streams[STREAM_DIAGNOSTICS]);
    const char **notes = NULL;
    bool reported = false;

    if (error && *error)
        return KP_ERROR_INVALID;
    for (char *line; (line = strsep(&rest, "\n"));) {
        if (starts_with(line, "PLEASE submit a bug report"))
            break;
        if (!reported && report_line(source, line, error))
            reported = true;
        else if (*line && kp_array_count(notes) < MAX_NOTES)
            KP_PUSH(notes, line);
    }

    bool crashed = WIFSIGNALED(run->wait_status);
    if (!reported && crashed)
        kp_fail_at(error, KP_ERROR_INVALID, source->name, 0, 0,
                   "clang ended with signal %d while it read this file",
                   WTERMSIG(run->wait_status));
    else if (!reported)
        kp_fail_at(error, KP_ERROR_INVALID, source->name, 0, 0, "clang failed with status %d",
                   WEXITSTATUS(run->wait_status));
    for (size_t i = 0; i < kp_array_count(notes); i++)
        kp_error_add_note(error, "%s", notes[i]);
    kp_array_free(notes);
    return KP_ERROR_INVALID;
}
