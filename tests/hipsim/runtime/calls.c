/* What every call goes through: the lock, the settings, injected errors and checks of handles. */
#include "runtime.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const architecture architectures[] = {
    {"gfx1100", "gfx1100", 0x41, 11, 32, 262136},
    {"gfx942", "gfx942:sramecc+:xnack-", 0x4c, 9, 64, 131056},
};

typedef struct injection {
    char *function;
    long calls_left;
    int status;
} injection;

runtime_state runtime;
_Thread_local int current_device;

static pthread_mutex_t lock = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
static const char *current_call;
static _Thread_local int last_error;
static injection *injections;
static kp_map *handles;
static kp_arena *objects;

static const char *setting(const char *name, const char *fallback)
{
    const char *value = secure_getenv(name);

    return value && *value ? value : fallback;
}

/* Reads a number and the separator after it. */
static long next_number(const char **text, const char *separators, const char *variable)
{
    char *end;
    long number = strtol(*text, &end, 10);

    if (end == *text || number < 0 || !strchr(separators, *end))
        fault("%s is malformed at '%s'", variable, *text);
    *text = end + (*end != 0);
    return number;
}

static long number_setting(const char *name, const char *fallback)
{
    const char *text = setting(name, fallback);

    return next_number(&text, "", name);
}

static int chosen_version(void)
{
    const char *text = setting("HIPSIM_VERSION", "6.3");
    long major = next_number(&text, ".", "HIPSIM_VERSION");
    long minor = next_number(&text, "", "HIPSIM_VERSION");

    if (major < 5 || major > 7 || minor > 99)
        fault("HIPSIM_VERSION must be from 5.0 to 7.99");
    return (int)(major * 10000000 + minor * 100000);
}

static void read_injections(const char *text)
{
    while (*text) {
        size_t length = strcspn(text, ":");
        injection added = {.function = kp_arena_copy(objects, text, length)};

        text += length + (text[length] != 0);
        added.calls_left = next_number(&text, ":", "HIPSIM_FAIL");
        added.status = (int)next_number(&text, ",", "HIPSIM_FAIL");
        KP_PUSH(injections, added);
    }
}

static void configure(void)
{
    const char *name = setting("HIPSIM_ARCH", architectures[0].name);
    const char *counts_file = setting("HIPSIM_COUNTS", NULL);
    long device_count = number_setting("HIPSIM_DEVICES", "1");

    for (size_t i = 0; i < KP_COUNT_OF(architectures); i++) {
        if (!strcmp(name, architectures[i].name))
            runtime.architecture = &architectures[i];
    }
    if (!runtime.architecture)
        fault("HIPSIM_ARCH is '%s', and must be gfx1100 or gfx942", name);
    if (device_count > MAX_DEVICES)
        fault("HIPSIM_DEVICES must be at most %d", MAX_DEVICES);
    handles = kp_map_create();
    objects = kp_arena_create();
    runtime.device_count = (int)device_count;
    runtime.version = chosen_version();
    runtime.stack_size = 1024;
    runtime.instruction_limit = number_setting("HIPSIM_INSTRUCTION_LIMIT", "0");
    runtime.counts_file = counts_file ? kp_format("%s", counts_file) : NULL;
    read_injections(setting("HIPSIM_FAIL", ""));
}

int call_begin(const char *function)
{
    int status = hipSuccess;

    if (pthread_mutex_lock(&lock))
        fault("%s: a stream's callback must not call HIP", function);
    current_call = function;
    if (!runtime.architecture)
        configure();
    for (size_t i = 0; i < kp_array_count(injections); i++) {
        if (!strcmp(injections[i].function, function) && --injections[i].calls_left == 0)
            status = last_error = injections[i].status;
    }
    return status;
}

void call_end(const int *injected)
{
    (void)injected;
    pthread_mutex_unlock(&lock);
}

void misuse(const char *format, ...)
{
    kp_text *message = kp_text_create();
    va_list list;

    va_start(list, format);
    kp_text_format_list(message, format, list);
    va_end(list);
    fault("%s: %s", current_call, kp_text_data(message));
}

int refuse(int status, const char *format, ...)
{
    va_list list;

    fprintf(stderr, "hipsim: %s: ", current_call);
    va_start(list, format);
    vfprintf(stderr, format, list);
    va_end(list);
    fputc('\n', stderr);
    return last_error = status;
}

void *handle_create(const char *kind, size_t size)
{
    void *handle = kp_arena_allocate(objects, 1, size);

    kp_map_set(handles, handle, (void *)kind);
    return handle;
}

void handle_check(const void *handle, const char *kind)
{
    const char *found = kp_map_get(handles, handle);

    if (!found || strcmp(found, kind) != 0)
        misuse("%p is not a live %s", handle, kind);
}

void handle_retire(const void *handle)
{
    kp_map_set(handles, handle, NULL);
}

int hipGetLastError(void)
{
    int status = last_error;

    last_error = hipSuccess;
    return status;
}

const char *hipGetErrorName(int status)
{
#define NAME_ERROR(name, number) \
    if (status == (name))        \
        return #name;
    HIP_ERRORS(NAME_ERROR)
    return "hipErrorUnknown";
}

const char *hipGetErrorString(int status)
{
    return hipGetErrorName(status);
}

typedef int properties_function(void *properties, int device);

/* HIP 5 lacks this symbol. When a resolver gives NULL, so does dlsym. */
__attribute__((used)) static properties_function *find_new_properties(void)
{
    return chosen_version() >= 60000000 ? get_new_properties : NULL;
}

int hipGetDevicePropertiesR0600(void *properties, int device)
    __attribute__((ifunc("find_new_properties")));
