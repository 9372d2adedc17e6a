/* Finds a kernel by its name, and has the frontend instantiate a template that is named. */
#include "runtime/objects.h"

#include <stdlib.h>

enum { MOST_NAMES_LISTED = 40 };

kp_name_match kp_match_name(const char *wanted, const char *symbol)
{
    if (strcmp(wanted, symbol) == 0)
        return KP_EXACT_NAME;
    for (;; wanted++, symbol++) {
        wanted += strspn(wanted, " \t");
        symbol += strspn(symbol, " \t");
        if (!*wanted && !*symbol)
            return KP_OTHER_SPACING;
        if (!*wanted && (*symbol == '<' || *symbol == '('))
            return KP_BARE_NAME;
        if (*wanted != *symbol)
            return KP_NO_MATCH;
    }
}

void kp_list_name(kp_text *list, const char *name, size_t index, size_t count)
{
    if (index < MOST_NAMES_LISTED)
        kp_text_format(list, "%s'%s'", index ? ", " : "", name);
    else if (index == MOST_NAMES_LISTED)
        kp_text_format(list, " and %zu more", count - index);
}

/* Also by the names that the frontend was asked for, and with no namespaces in front. */
static kp_name_match match_kernel(const char *wanted, const kp_op *function)
{
    size_t size = 0;
    const char *others = kp_attribute_bytes(&function->attributes, "kp.other_names", &size);
    const char *symbol = function->symbol;
    kp_name_match found = kp_match_name(wanted, symbol);

    for (size_t at = 0; at < size && found < KP_OTHER_SPACING; at += strlen(others + at) + 1) {
        if (kp_match_name(wanted, others + at) >= KP_OTHER_SPACING)
            found = KP_OTHER_SPACING;
    }
    for (size_t at = 0; at < strcspn(symbol, "<(") && !found; at++) {
        if (symbol[at] == ':' && kp_match_name(wanted, symbol + at + 1))
            found = KP_NO_NAMESPACE;
    }
    return found;
}

static int compare_slot(const void *function, const void *slot)
{
    uint32_t a = ((const kp_op *)function)->position;
    uint32_t b = ((const kp_kernel_slot *)slot)->function->position;

    return (a > b) - (a < b);
}

/* NULL if no kernel has just that name. */
static kp_kernel_slot *exact_match(const kp_module *module, const char *name)
{
    const kp_op *function = kp_ir_find(module->ir, name);

    if (!function || !module->kernels)
        return NULL;
    return bsearch(function, module->kernels, kp_module_kernel_count(module),
                   sizeof *module->kernels, compare_slot);
}

/* Gives one of the best matches, and returns how many there are. */
static uint32_t best_matches(const kp_module *module, const char *name, kp_kernel_slot **slot)
{
    kp_name_match best = KP_NO_NAMESPACE;
    kp_kernel_slot *exact = exact_match(module, name);
    uint32_t count = 0;

    if (exact) {
        *slot = exact;
        return 1;
    }
    for (uint32_t i = 0; i < kp_module_kernel_count(module); i++) {
        kp_name_match found = match_kernel(name, module->kernels[i].function);
        if (found < best)
            continue;
        count = found > best ? 1 : count + 1;
        best = found;
        *slot = &module->kernels[i];
    }
    return count;
}

static kp_status fail_to_choose(const kp_module *module, const char *name, bool is_ambiguous,
                                kp_error **error)
{
    uint32_t count = kp_module_kernel_count(module);
    kp_text *text = kp_text_create();

    if (name)
        kp_text_format(
            text, "there is %s kernel named '%s': ", is_ambiguous ? "more than one" : "no", name);
    else if (count)
        kp_text_add(text, "name a kernel: ");
    kp_text_add(text, count ? "the module has " : "the module has no kernels");
    for (uint32_t i = 0; i < count; i++)
        kp_list_name(text, kp_module_kernel_name(module, i), i, count);
    kp_fail_at(error, KP_ERROR_INVALID, module->name, 0, 0, "%s", kp_text_data(text));
    for (uint32_t i = 0; i < MOST_NAMES_LISTED && kp_module_template(module, i); i++) {
        const kp_template_info *info = kp_module_template(module, i);
        kp_error_add_note(error, "note: %s<%s> is a template: %s", info->name, info->parameters,
                          module->bundle.version
                              ? "a bundle has only the instances it was made with"
                              : "name it with its arguments");
    }
    kp_text_free(text);
    return KP_ERROR_INVALID;
}

static kp_status instantiate(kp_module *module, const char *name, kp_module **instance,
                             kp_error **error)
{
    kp_module_options options = module->options;
    kp_module *made = kp_instance_create(module);

    options.kernels = (const char *const[]){name, NULL};
    kp_status status = kp_module_import(made, options.language, &options, error);

    pthread_mutex_lock(&module->lock);
    if (!status)
        status = kp_module_share_variables(made, error);
    if (!status) {
        kp_module_list_kernels(made);
        KP_PUSH(module->instances, made);
    }
    pthread_mutex_unlock(&module->lock);
    if (status)
        kp_instance_destroy(made);
    *instance = status ? NULL : made;
    return status;
}

/* Gives the module itself if it has no template that the name could be of. */
static kp_status find_instance(kp_module *module, const char *name, kp_module **instance,
                               kp_error **error)
{
    kp_kernel_slot *slot;
    kp_status status = KP_OK;

    *instance = module;
    if (!strchr(name, '<') || !module->options.language || !kp_module_template(module, 0))
        return KP_OK;
    pthread_mutex_lock(&module->instantiating);
    for (size_t i = 0; i < kp_array_count(module->instances) && *instance == module; i++) {
        if (best_matches(module->instances[i], name, &slot))
            *instance = module->instances[i];
    }
    if (*instance == module)
        status = instantiate(module, name, instance, error);
    pthread_mutex_unlock(&module->instantiating);
    return status;
}

kp_status kp_kernel_look_up(kp_module *module, const char *name, kp_kernel **kernel,
                            kp_error **error)
{
    kp_module *holder = module;
    kp_kernel_slot *slot = module->kernels;
    uint32_t matches = !name && kp_module_kernel_count(module) == 1
                           ? 1
                           : best_matches(module, name ? name : "main", &slot);
    kp_status status = matches || !name ? KP_OK : find_instance(module, name, &holder, error);

    *kernel = NULL;
    if (!status && holder != module)
        matches = best_matches(holder, name, &slot);
    if (!status && matches != 1)
        return fail_to_choose(module, name, matches > 1, error);
    if (!status) {
        pthread_mutex_lock(&module->lock);
        status = slot->kernel ? KP_OK : kp_kernel_create(holder, slot, error);
        *kernel = slot->kernel;
        pthread_mutex_unlock(&module->lock);
    }
    if (status)
        kp_module_quote(module, error);
    return status;
}
