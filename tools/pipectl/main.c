/* pipectl: finds the command, reads its options, and prints help. */
#include "observer.h"

#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <string.h>

static const command *const commands[] = {
    &command_backends, &command_devices, &command_passes, &command_pipeline, &command_opt,
    &command_compile,  &command_inspect, &command_run,    &command_bench,    &command_tune,
    &command_library,  &command_conform, &command_doctor,
};

enum { OPERAND_CODE = 1, FIRST_LONG_CODE = 256, HELP_COLUMN = 26, CARRY_ON = -1 };

static const option_spec option_help = {"help", 'h', NULL, "show this help"};
static const option_spec option_version = {"version", 0, NULL, "show the version"};

static void print_option(const option_spec *option)
{
    int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");

    width += printf("--%s", option->name);
    if (option->argument)
        width += printf("=%s", option->argument);
    printf("%*s  %s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "", option->help);
}

static int print_overview(void)
{
    const char *program = program_invocation_short_name;

    printf("Usage: %s COMMAND [OPTION]... [OPERAND]...\n", program);
    printf("Compiles, inspects and runs compute kernels.\n\nCommands:\n");
    for (size_t i = 0; i < KP_COUNT_OF(commands); i++)
        printf("  %-10s%s\n", commands[i]->name, commands[i]->summary);
    printf("\nOptions:\n");
    print_option(&option_help);
    print_option(&option_version);
    printf("\n'%s COMMAND --help' lists a command's options.\n", program);
    printf("Exit status: 0 done, 1 failed, 2 wrong usage, 77 no such device here.\n");
    return EXIT_DONE;
}

static int print_help(const command *about)
{
    printf("Usage: %s %s [OPTION]...%s%s\n", program_invocation_short_name, about->name,
           *about->operands ? " " : "", about->operands);
    printf("  %s\n\nOptions:\n", about->summary);
    for (const option_spec *const *option = about->options; *option; option++)
        print_option(*option);
    print_option(&option_help);
    if (about->details)
        printf("\n%s\n", about->details);
    return EXIT_DONE;
}

/* Each option's values are a growing array that is ended by NULL. */
static void add_value(invocation *call, const option_spec *option, const char *value)
{
    const option_spec *key = option == &option_entry ? &option_kernel : option;
    const char **values = (const char **)kp_map_get(call->values, key);

    if (!values)
        KP_PUSH(values, NULL);
    values[kp_array_count((void *)values) - 1] = value ? value : "";
    KP_PUSH(values, NULL);
    kp_map_set(call->values, key, (void *)values);
}

static bool is_negative_number(const char *word)
{
    return word[0] == '-' && (strspn(word + 1, "0123456789.") || strcmp(word, "-inf") == 0 ||
                              strcmp(word, "-nan") == 0);
}

/* These have one dash wherever users know them from. */
static bool is_frontend_option(const command *about, const char *word)
{
    const option_spec *const *option = about->options;

    while (*option && *option != &option_frontend)
        option++;
    return *option &&
           (!strncmp(word, "-std=", strlen("-std=")) ||
            !strncmp(word, "--std=", strlen("--std=")) || !strncmp(word, "-cl-", strlen("-cl-")));
}

static int code_of(const command *about, size_t index)
{
    char letter = about->options[index]->letter;
    return letter ? letter : FIRST_LONG_CODE + (int)index;
}

/* Returns CARRY_ON, or an exit status. */
static int take_option(invocation *call, int code, const char *word)
{
    const command *about = call->command;

    if (code == OPERAND_CODE) {
        KP_PUSH(call->operands, optarg);
        return CARRY_ON;
    }
    if (code == option_help.letter)
        return print_help(about);
    if (code == ':')
        return usage_error(about, "option '%s' needs a value", word);
    for (size_t i = 0; about->options[i]; i++) {
        if (code == code_of(about, i)) {
            add_value(call, about->options[i], optarg);
            return CARRY_ON;
        }
    }
    return usage_error(about, "'%s' has no option '%s'", about->name, word);
}

/* Returns CARRY_ON, or an exit status. */
static int read_arguments(invocation *call, int count, char **words)
{
    const command *about = call->command;
    struct option *long_options = NULL;
    kp_text *letters = kp_text_create();
    int status = CARRY_ON;

    kp_text_add(letters, "-:h");
    for (size_t i = 0; about->options[i]; i++) {
        const option_spec *option = about->options[i];
        KP_PUSH(long_options, {option->name, option->argument ? required_argument : no_argument,
                               NULL, code_of(about, i)});
        if (option->letter)
            kp_text_format(letters, "%c%s", option->letter, option->argument ? ":" : "");
    }
    KP_PUSH(long_options, {option_help.name, no_argument, NULL, option_help.letter});
    KP_PUSH(long_options, {0});

    while (status == CARRY_ON && optind < count) {
        const char *word = words[optind];
        if (is_negative_number(word)) {
            KP_PUSH(call->operands, words[optind++]);
            continue;
        }
        if (is_frontend_option(about, word)) {
            add_value(call, &option_frontend, words[optind++] + (word[1] == '-'));
            continue;
        }
        int code = getopt_long(count, words, kp_text_data(letters), long_options, NULL);
        if (code == -1)
            break;
        status = take_option(call, code, word);
    }
    while (optind < count)
        KP_PUSH(call->operands, words[optind++]);
    kp_array_free(long_options);
    kp_text_free(letters);
    return status;
}

static void print_for_kernel(void *data, const char *text, size_t size)
{
    const invocation *call = data;

    if (!call->observer || !call->observer->is_replaying)
        fwrite(text, 1, size, stdout);
}

static int start(invocation *call)
{
    const command *about = call->command;
    size_t count = kp_array_count((void *)call->operands);
    kp_context_options options = {
        .size = sizeof options, .print = print_for_kernel, .print_data = call};
    kp_error *error = NULL;

    if (count < about->least_operands)
        return usage_error(about, "'%s' needs a file", about->name);
    if (count > about->most_operands)
        return usage_error(about, "unexpected operand '%s'", call->operands[about->most_operands]);
    if (option_value(call, &option_no_cache))
        options.flags = KP_CONTEXT_NO_CACHE;
    observer_open(call, &options);
    if (kp_context_create(&options, &call->context, &error))
        return report_error(error);
    return about->run(call);
}

static int run_command(const command *about, int count, char **words)
{
    invocation call = {.command = about, .values = kp_map_create()};
    int status = read_arguments(&call, count, words);

    if (status == CARRY_ON)
        status = start(&call);
    kp_context_release(call.context);
    status = observer_close(&call, status);
    for (const option_spec *const *option = about->options; *option; option++)
        kp_array_free(kp_map_get(call.values, *option));
    kp_map_free(call.values);
    kp_array_free((void *)call.operands);
    return status;
}

static int dispatch(int count, char **words)
{
    if (count < 2)
        return usage_error(NULL, "no command given");
    if (strcmp(words[1], "--version") == 0) {
        printf("%s (kernpipe) %s\n", program_invocation_short_name, kp_version());
        return EXIT_DONE;
    }

    bool wants_help = strcmp(words[1], "--help") == 0 || strcmp(words[1], "-h") == 0 ||
                      strcmp(words[1], "help") == 0;
    if (wants_help && count == 2)
        return print_overview();
    const char *name = words[wants_help ? 2 : 1];
    for (size_t i = 0; i < KP_COUNT_OF(commands); i++)
        if (strcmp(commands[i]->name, name) == 0)
            return wants_help ? print_help(commands[i])
                              : run_command(commands[i], count - 1, words + 1);
    return usage_error(NULL, "unknown %s '%s'", name[0] == '-' ? "option" : "command", name);
}

int main(int count, char **words)
{
    int status = dispatch(count, words);
    kp_error *error = NULL;

    if (fflush(stdout) != 0)
        kp_fail(&error, KP_ERROR_SYSTEM, "cannot write to standard output: %s", strerror(errno));
    else if (ferror(stdout))
        kp_fail(&error, KP_ERROR_SYSTEM, "cannot write to standard output");
    return error ? report_error(error) : status;
}
