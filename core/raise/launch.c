/* Raises at launch under the module's policy, keeps the outcome for each distinct launch, and calls
 * the raised program: through the tensor lowering, or on a backend that runs tensor ops itself. */
#include "raise/launch.h"

#include "program/program.h"

/* `auto` must not spend more on analyses and compilations than they can save. */
enum { MOST_AUTOMATIC_PROGRAMS = 16, FREE_REFUSALS = 4, MOST_AUTOMATIC_REFUSALS = 64 };

typedef struct binding {
    int64_t source; /* an argument, or -1 minus an offset among the module's variables */
    bool is_scalar;
    bool is_used;
    bool is_written;
} binding;

typedef struct raised_launch {
    char *remark;
    kp_program *program; /* it has this, or the next with a program, or was not raised */
    kp_variant offloaded;
    binding *bindings; /* one for each of the program's parameters; both arrays grow */
    uint32_t *targets; /* the parameter that each result replaces */
} raised_launch;

typedef struct kp_raised_launches {
    kp_map *by_request;
    raised_launch **each; /* a growing array */
    bool may_multiply;
    uint32_t programs;
    uint32_t refusals;
    double most_refused_threads;
} raised_launches;

static bool is_raised(const raised_launch *plan)
{
    return plan->program || plan->offloaded.device;
}

static void free_plan(raised_launch *plan)
{
    kp_device *device = plan->offloaded.device;

    if (device)
        device->launcher->program_destroy(device->handle, plan->offloaded.program);
    kp_device_release(device);
    kp_program_free(plan->program);
    kp_array_free(plan->bindings);
    kp_array_free(plan->targets);
    kp_free(plan->remark);
    kp_free(plan);
}

void kp_raised_launches_free(raised_launches *all)
{
    if (!all)
        return;
    for (size_t i = 0; i < kp_array_count((void *)all->each); i++)
        free_plan(all->each[i]);
    kp_array_free((void *)all->each);
    kp_map_free(all->by_request);
    kp_free(all);
}

static bool is_automatic(const kp_raise_request *request)
{
    return !kp_runs_only_tensors(kp_queue_device(request->queue)) &&
           strcmp(request->kernel->module->raise, "auto") == 0;
}

static bool is_loop(kp_op *op, void *data)
{
    (void)data;
    return op->kind == KP_OP_FOR || op->kind == KP_OP_WHILE;
}

static bool multiplies_floats(kp_op *op, void *data)
{
    (void)data;
    return op->kind == KP_OP_FMUL || op->kind == KP_OP_MUL_ADD || op->kind == KP_OP_FMA;
}

static bool may_hold_product(const kp_kernel *kernel)
{
    kp_op **symbols = kp_reached_symbols(kp_ir_find(kernel->module->ir, kernel->info.name));
    bool loops = false;
    bool multiplies = false;

    for (size_t i = 0; i < kp_array_count((void *)symbols); i++) {
        if (symbols[i]->kind != KP_OP_FUNCTION)
            continue;
        loops |= kp_region_walk(symbols[i]->regions[0], is_loop, NULL);
        multiplies |= kp_region_walk(symbols[i]->regions[0], multiplies_floats, NULL);
    }
    kp_array_free((void *)symbols);
    return loops && multiplies;
}

static kp_status read_bindings(const kp_kernel *kernel, kp_op *program, raised_launch *plan,
                               kp_error **error)
{
    const kp_region *body = program->regions[0];
    size_t count = 0;
    size_t results = 0;
    const int64_t *sources = kp_attribute_ints(&program->attributes, "kp.sources", &count);
    const int64_t *targets = kp_attribute_ints(&program->attributes, "kp.targets", &results);
    bool fits = count == body->argument_count && results == program->result_count;

    for (size_t i = 0; fits && i < count; i++) {
        fits = sources[i] < kernel->info.parameter_count;
        bool is_scalar = fits && sources[i] >= 0 &&
                         kernel->info.parameters[sources[i]]->kind == KP_PARAMETER_SCALAR;
        KP_PUSH(plan->bindings, (binding){.source = sources[i],
                                          .is_scalar = is_scalar,
                                          .is_used = body->arguments[i]->uses != NULL});
        if (is_scalar && kp_type_is_tensor(body->arguments[i]->type))
            kp_attribute_set_unit(&body->arguments[i]->attributes, "kp.in_block");
    }
    for (size_t i = 0; fits && i < results; i++) {
        fits = (uint64_t)targets[i] < count;
        if (fits)
            plan->bindings[targets[i]].is_used = plan->bindings[targets[i]].is_written = true;
        KP_PUSH(plan->targets, (uint32_t)targets[i]);
    }
    return fits ? KP_OK
                : kp_kernel_fail(kernel, error, KP_ERROR_INTERNAL,
                                 "became a program whose kp.sources or kp.targets is wrong");
}

static kp_status offload(const kp_kernel *kernel, kp_device *device, kp_op *program,
                         raised_launch *plan, kp_error **error)
{
    const kp_platform *platform = &device->platform;
    kp_text *code = kp_text_create();
    kp_status status = platform->backend->emit(&platform->target, program, "binary", code, error);

    if (!status)
        status =
            device->launcher->program_load(device->handle, kp_text_data(code), kp_text_size(code),
                                           &plan->offloaded.program, error);
    kp_text_free(code);
    if (status)
        return kp_kernel_fail(kernel, error, status, "was refused by backend '%s'",
                              platform->backend->name);
    kp_retain(&device->references);
    plan->offloaded.device = device;
    plan->offloaded.module = kernel->module->owner;
    return KP_OK;
}

/* Takes over `ir`. Its text stands for it in the cache, so equal programs share their code. */
static kp_status lower(const kp_kernel *kernel, kp_device *device, kp_ir *ir, raised_launch *plan,
                       kp_error **error)
{
    kp_text *text = kp_text_create();

    kp_ir_print(ir, 0, text);
    kp_status status =
        kp_program_lower(kernel->module, ir, kp_hash_of(kp_text_data(text), kp_text_size(text)),
                         kernel->info.name, &device->platform, &plan->program, error);
    kp_text_free(text);
    return status ? status : kp_program_load(plan->program, device, error);
}

static kp_status make_plan(const kp_raise_request *request, raised_launch *plan, kp_error **error)
{
    const kp_kernel *kernel = request->kernel;
    kp_device *device = kp_queue_device(request->queue);
    kp_ir *ir;
    kp_status status =
        kp_raise_request_run(request, &device->platform, kernel->module->raise, &ir, error);

    if (status)
        return status;

    kp_op *program = kp_ir_find(ir, kernel->info.name);
    if (!program || !kp_op_is_program(program)) {
        kp_ir_free(ir);
        plan->remark = kp_format("kernel '%s' is not raised by those passes", kernel->info.name);
        return kp_runs_only_tensors(device)
                   ? kp_fail(error, KP_ERROR_UNSUPPORTED, "%s", plan->remark)
                   : KP_OK;
    }
    kp_text *summary = kp_text_create();
    kp_summarize_tensor_ops(program, summary);
    plan->remark =
        kp_format("kernel '%s' is raised to %s", kernel->info.name, kp_text_data(summary));
    kp_text_free(summary);
    if (!(kernel->info.flags & KP_KERNEL_PROGRAM))
        status = read_bindings(kernel, program, plan, error);
    if (!status && !kp_runs_only_tensors(device))
        return lower(kernel, device, ir, plan, error);
    if (!status)
        status = offload(kernel, device, program, plan, error);
    kp_ir_free(ir);
    return status;
}

static char *remark_of(const kp_error *error)
{
    if (!kp_error_file(error))
        return kp_format("%s", kp_error_message(error));
    return kp_format("%s (%s:%u)", kp_error_message(error), kp_error_file(error),
                     kp_error_line(error));
}

static double thread_count(const kp_hidden_arguments *shape)
{
    double threads = 1;

    for (int i = 0; i < 3; i++)
        threads *= (double)shape->grid[i] * shape->block[i];
    return threads;
}

static kp_status add_plan(const kp_raise_request *request, raised_launches *all,
                          raised_launch **added, kp_error **error)
{
    raised_launch *plan = kp_allocate(1, sizeof *plan);
    kp_error *cause = NULL;

    if (make_plan(request, plan, &cause)) {
        free_plan(plan);
        if (!is_automatic(request))
            return kp_error_pass_on(cause, error);
        plan = kp_allocate(1, sizeof *plan);
        plan->remark = remark_of(cause);
        kp_error_free(cause);
    }
    all->programs += is_raised(plan);
    all->refusals += !is_raised(plan);
    if (!is_raised(plan) && thread_count(&request->shape) > all->most_refused_threads)
        all->most_refused_threads = thread_count(&request->shape);
    KP_PUSH(all->each, plan);
    *added = plan;
    return KP_OK;
}

/* After a few refusals, only a much larger launch is looked at. */
static bool is_worth_a_look(const kp_raise_request *request, const raised_launches *all)
{
    return all->programs < MOST_AUTOMATIC_PROGRAMS && all->refusals < MOST_AUTOMATIC_REFUSALS &&
           (all->refusals < FREE_REFUSALS ||
            thread_count(&request->shape) >= 2 * all->most_refused_threads);
}

/* Leaves `*plan` NULL where `auto` does not even look. Hold the kernel's lock. */
static kp_status find_plan(const kp_raise_request *request, raised_launch **plan, kp_error **error)
{
    raised_launches *all = request->kernel->raised;
    const kp_device *device = kp_queue_device(request->queue);
    kp_text *key = kp_text_create();
    kp_status status = KP_OK;

    kp_text_append(key, (const void *)&device, sizeof(kp_device *));
    kp_describe_request(request, key);
    *plan = kp_map_find(all->by_request, kp_text_data(key), kp_text_size(key));
    if (!*plan && (!is_automatic(request) || is_worth_a_look(request, all))) {
        status = add_plan(request, all, plan, error);
        if (!status)
            kp_map_insert(all->by_request, kp_text_data(key), kp_text_size(key), *plan);
    }
    kp_text_free(key);
    return status;
}

static bool overlap(const kp_buffer *x, const kp_buffer *y)
{
    return x == y || (x->host && y->host && (uintptr_t)x->host < (uintptr_t)y->host + y->size &&
                      (uintptr_t)y->host < (uintptr_t)x->host + x->size);
}

static const char *name_of(const kp_kernel *kernel, const binding *bound)
{
    return bound->source < 0 ? "a variable" : kernel->info.parameters[bound->source]->name;
}

/* What the analysis took for granted, and may change from one launch to the next. */
static kp_status check_buffers(const kp_raise_request *request, const raised_launch *plan,
                               const kp_argument *arguments, kp_error **error)
{
    const kp_kernel *kernel = request->kernel;
    const binding *bindings = plan->bindings;

    for (size_t i = 0; i < kp_array_count(plan->bindings); i++) {
        const kp_buffer *buffer = bindings[i].is_used ? arguments[i].buffer : NULL;
        if (buffer && plan->program &&
            (buffer->address + arguments[i].offset) % KP_TENSOR_ALIGNMENT)
            return kp_kernel_fail(kernel, error, KP_ERROR_UNSUPPORTED,
                                  "is not raised: the address of '%s' is no multiple of %u",
                                  name_of(kernel, &bindings[i]), KP_TENSOR_ALIGNMENT);
        for (size_t j = 0; buffer && j < i; j++) {
            if (bindings[j].is_used && arguments[j].buffer &&
                overlap(buffer, arguments[j].buffer) &&
                (bindings[i].is_written || bindings[j].is_written))
                return kp_kernel_fail(
                    kernel, error, KP_ERROR_UNSUPPORTED,
                    "is not raised: '%s' and '%s' may overlap, and one is written",
                    name_of(kernel, &bindings[j]), name_of(kernel, &bindings[i]));
        }
    }
    return KP_OK;
}

static kp_status check_pointers(const kp_raise_request *request, kp_error **error)
{
    const kp_kernel_info *info = &request->kernel->info;

    for (uint32_t i = 0; i < info->parameter_count; i++) {
        if (info->parameters[i]->kind == KP_PARAMETER_BUFFER && request->arguments[i].value)
            return kp_kernel_fail(request->kernel, error, KP_ERROR_UNSUPPORTED,
                                  "is not raised: '%s' is a bare address, of no known size",
                                  info->parameters[i]->name);
    }
    return KP_OK;
}

static kp_status find_argument(const kp_raise_request *request, int64_t source,
                               kp_argument *argument, kp_error **error)
{
    kp_upload state;

    if (source >= 0) {
        *argument = request->arguments[source];
        return KP_OK;
    }
    kp_status status = kp_module_state(request->kernel->module->owner,
                                       kp_queue_device(request->queue), &state, error);
    if (!status)
        *argument = (kp_argument){sizeof *argument, .buffer = state.buffer,
                                  .offset = state.address - state.buffer->address +
                                            (uint64_t)(-1 - source)};
    return status;
}

/* The program's parameters, then its results. */
static kp_status bind(const kp_raise_request *request, const raised_launch *plan,
                      kp_argument **arguments, kp_error **error)
{
    const kp_kernel *kernel = request->kernel;
    size_t count = kp_array_count(plan->bindings);
    kp_argument *bound = kp_allocate(count, sizeof *bound);
    kp_status status = KP_OK;

    for (size_t i = 0; i < count && !status; i++)
        status = find_argument(request, plan->bindings[i].source, &bound[i], error);
    if (!status)
        status = check_buffers(request, plan, bound, error);
    for (uint32_t i = 0; kernel->info.flags & KP_KERNEL_PROGRAM && i < kernel->info.parameter_count;
         i++)
        KP_PUSH(*arguments, request->arguments[i]);
    for (size_t i = 0; i < count; i++)
        KP_PUSH(*arguments, bound[i]);
    for (size_t i = 0; i < kp_array_count(plan->targets); i++)
        KP_PUSH(*arguments, bound[plan->targets[i]]);
    kp_free(bound);
    return status;
}

static kp_status dispatch(kp_queue *queue, const kp_variant *variant, kp_argument *arguments,
                          kp_error **error)
{
    size_t count = kp_array_count(arguments);
    uint64_t *words = kp_allocate(count, sizeof *words);
    kp_buffer **buffers = (kp_buffer **)kp_allocate(count, sizeof(kp_buffer *));
    uint32_t buffer_count = 0;

    for (size_t i = 0; i < count; i++) {
        if (arguments[i].buffer) {
            words[i] = arguments[i].buffer->address + arguments[i].offset;
            buffers[buffer_count++] = arguments[i].buffer;
        } else if (arguments[i].value) {
            memcpy(&words[i], arguments[i].value, arguments[i].bytes);
        }
    }
    kp_dispatch call = {.size = sizeof call,
                        .argument_bytes = (uint32_t)(count * sizeof *words),
                        .arguments = words,
                        .program = variant->program,
                        .grid = {1, 1, 1},
                        .block = {1, 1, 1}};
    kp_status status =
        kp_queue_dispatch(queue, variant, &call, (char *)words, buffers, buffer_count, error);
    kp_free((void *)buffers);
    kp_free(words);
    return status;
}

static kp_status call(const kp_raise_request *request, const raised_launch *plan,
                      kp_argument *arguments, kp_error **error)
{
    if (!plan->program)
        return dispatch(request->queue, &plan->offloaded, arguments, error);
    return kp_program_call(plan->program, request->kernel, request->queue, arguments, error);
}

static void remark(const kp_raise_request *request, const char *text)
{
    if (request->remark)
        kp_text_add(request->remark, text);
}

static kp_status submit(const kp_raise_request *request, bool *is_taken, kp_error **error)
{
    kp_kernel *kernel = request->kernel;
    kp_argument *arguments = NULL;
    raised_launch *plan = NULL;
    kp_error *cause = NULL;
    kp_status status = KP_OK;

    if (!check_pointers(request, &cause)) {
        pthread_mutex_lock(&kernel->compiling);
        status = find_plan(request, &plan, error);
        pthread_mutex_unlock(&kernel->compiling);
    }
    *is_taken = plan && is_raised(plan) && !bind(request, plan, &arguments, &cause);
    if (*is_taken && plan->program)
        *is_taken = !kp_program_reserve(plan->program, request->queue, &cause);
    if (*is_taken && request->runs)
        status = call(request, plan, arguments, error);
    kp_array_free(arguments);
    if (cause && !is_automatic(request))
        return kp_error_pass_on(cause, error);
    remark(request, cause ? kp_error_message(cause)
                    : plan
                        ? plan->remark
                        : "this launch is not raised: 'auto' has looked at enough of the kernel's");
    kp_error_free(cause);
    return status;
}

kp_status kp_raise_submit(kp_raise_request *request, bool *is_taken, kp_error **error)
{
    kp_kernel *kernel = request->kernel;

    *is_taken = false;
    if (!atomic_load(&kernel->raised)) {
        raised_launches *all = kp_allocate(1, sizeof *all);
        raised_launches *none = NULL;
        *all = (raised_launches){kp_map_create(), .may_multiply = may_hold_product(kernel)};
        if (!atomic_compare_exchange_strong(&kernel->raised, &none, all))
            kp_raised_launches_free(all);
    }
    if (is_automatic(request) && !atomic_load(&kernel->raised)->may_multiply) {
        if (request->remark)
            kp_text_format(
                request->remark,
                "kernel '%s' is not raised: it holds no product, so raising would gain nothing",
                kernel->info.name);
        return KP_OK;
    }
    request->arguments = kp_copy_arguments(kernel, request->launch);

    kp_status status = submit(request, is_taken, error);
    kp_free(request->arguments);
    return status;
}
