/* Contexts. */
#include "runtime/context.h"

#include "store/cache.h"

uint32_t kp_process_generation;

static void count_fork(void)
{
    kp_process_generation++;
}

static void watch_forks(void)
{
    pthread_atfork(NULL, NULL, count_fork);
}

kp_status kp_context_create(const kp_context_options *options, kp_context **context,
                            kp_error **error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    kp_context_options given;
    kp_cache *cache = NULL;

    *context = NULL;
    kp_read_sized(&given, sizeof given, options);
    if (options && !options->size)
        return kp_fail(error, KP_ERROR_INVALID, "kp_context_options.size is not set");
    if (!(given.flags & KP_CONTEXT_NO_CACHE)) {
        kp_status status = kp_cache_open(given.cache_folder, given.cache_limit, &cache, error);
        if (status)
            return status;
    }

    pthread_once(&once, watch_forks);
    kp_context *made = kp_allocate(1, sizeof *made);
    made->generation = kp_process_generation;
    made->references = 1;
    made->loader = kp_loader_create(given.plugin_path);
    made->cache = cache;
    made->print = given.print;
    made->print_data = given.print_data;
    made->trace = given.trace;
    made->trace_data = given.trace_data;
    pthread_mutex_init(&made->lock, NULL);
    *context = made;
    return KP_OK;
}

void kp_context_release(kp_context *context)
{
    if (!context || kp_is_inherited(context) || !kp_drop(&context->references))
        return;
    kp_array_free(context->drivers);
    pthread_mutex_destroy(&context->lock);
    kp_cache_close(context->cache);
    kp_loader_free(context->loader);
    kp_free(context);
}

const char *kp_version(void)
{
    return PACKAGE_VERSION;
}
