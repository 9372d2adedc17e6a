/* The functions that MLIR's runners lend to a program. A declaration of one gets a body. */
#include "mlir/import.h"

void mlir_print(mlir_importer *m, const char *format, mlir_values values)
{
    mlir_values promoted = {0};

    for (uint32_t i = 0; i < values.count; i++) {
        kp_type type = values.at[i]->type;
        bool is_narrow = kp_scalar_name(type) && kp_type_bits(type) < 32;
        kp_type wide = !is_narrow ? type : kp_type_is_float(type) ? KP_F32 : KP_I32;
        mlir_push(m, &promoted, mlir_convert(m, values.at[i], wide, type != KP_I1));
    }

    kp_value *fits = kp_build_value(&m->b, KP_OP_PRINTF, KP_I1, 0, promoted.count, promoted.at);
    kp_attribute_set_string(&fits->op->attributes, "format", format);
}

void mlir_print_number(mlir_importer *m, kp_value *x, bool is_unsigned)
{
    if (kp_type_is_float(x->type))
        mlir_print(m, "%g", MLIR_LIST(x));
    else
        mlir_print(m, is_unsigned ? "%llu" : "%lld",
                   MLIR_LIST(mlir_convert(m, x, KP_I64, !is_unsigned && x->type != KP_I1)));
}

/* One call of a helper. The suffix is what follows the start of its name in the table. */
typedef struct call {
    const char *suffix;
    const char *text;
    mlir_values arguments;
    mlir_values results;
} call;

static kp_type parameter_type(mlir_importer *m, uint32_t index)
{
    const kp_region *body = mlir_region(m, 0);

    mlir_need(m, index < body->argument_count, "more parameters, as the runner's function has");
    return body->arguments[index]->type;
}

static mlir_view first_view(mlir_importer *m, const call *c)
{
    kp_type type = parameter_type(m, 0);
    return mlir_unpack(m, type, mlir_slice(m, c->arguments, 0, mlir_parts(m, type).count));
}

static void print_if(mlir_importer *m, kp_value *condition, const char *format, mlir_values values)
{
    kp_op *branch = mlir_begin_if(m, condition);

    mlir_print(m, format, values);
    mlir_end(m, branch, MLIR_NONE);
}

static void print_repeated(mlir_importer *m, const char *text, kp_value *count)
{
    mlir_nest nest = mlir_begin_nest(m, MLIR_NONE, MLIR_LIST(count), MLIR_NONE, MLIR_NONE);

    mlir_print(m, text, MLIR_NONE);
    mlir_end_nest(m, &nest, MLIR_NONE);
}

static void print_shape(mlir_importer *m, call *c)
{
    mlir_view view = first_view(m, c);
    bool is_ranked = mlir_memref(m, parameter_type(m, 0))->rank != KP_UNRANKED;
    kp_value *address = kp_build_cast(&m->b, KP_OP_POINTER_TO_INT, view.base, KP_I64);

    mlir_print(m, is_ranked ? "Memref " : "Unranked Memref ", MLIR_NONE);
    mlir_print(m, "base@ = %#llx rank = %lld offset = %lld",
               MLIR_LIST(address, view.rank, view.offset));
    for (int list = 0; list < 2; list++) {
        mlir_print(m, list ? "] strides = [" : " sizes = [", MLIR_NONE);
        for (uint32_t i = 0; i < view.sizes.count; i++)
            print_if(m, mlir_compare_int(m, KP_SGT, view.rank, i), i ? ", %lld" : "%lld",
                     MLIR_LIST((list ? view.strides : view.sizes).at[i]));
    }
    mlir_print(m, c->text, MLIR_NONE);
}

/* How many of the last dimensions have their index at the start, or at the end. */
static kp_value *count_edges(mlir_importer *m, const mlir_view *view, mlir_values indices,
                             bool at_end)
{
    kp_value *count = mlir_index(m, 0);

    for (uint32_t i = 0; i < indices.count; i++) {
        kp_value *edge =
            at_end ? mlir_binary_int(m, KP_OP_SUB, view->sizes.at[i], 1) : mlir_index(m, 0);
        kp_value *is_real =
            mlir_convert(m, mlir_compare_int(m, KP_SGT, view->rank, i), KP_I64, false);
        count = mlir_select(m, mlir_compare(m, KP_EQ, indices.at[i], edge),
                            mlir_add(m, count, is_real), mlir_index(m, 0));
    }
    return count;
}

static void print_element(mlir_importer *m, const call *c, const mlir_view *view,
                          mlir_values indices)
{
    kp_value *x = mlir_load(m, view->element, mlir_address(m, view, indices)).at[0];

    /* The runner's C++ streams take a byte for a character. */
    if (x->type == KP_I8)
        mlir_print(m, "%c", MLIR_LIST(x));
    else
        mlir_print_number(m, x, strstr(c->suffix, "Ind") != NULL);
}

static void print_memref(mlir_importer *m, call *c)
{
    mlir_view view = first_view(m, c);
    kp_value *is_scalar = mlir_compare_int(m, KP_EQ, view.rank, 0);

    mlir_need(m, kp_scalar_name(view.element), "a memref of numbers");
    print_shape(m, c);

    kp_value *is_bare = mlir_binary(m, KP_OP_OR, is_scalar,
                                    mlir_compare_int(m, KP_EQ, mlir_view_bytes(m, &view), 0));
    print_if(m, is_bare, "[", MLIR_NONE);
    mlir_nest nest = mlir_begin_nest(m, MLIR_NONE, view.sizes, MLIR_NONE, MLIR_NONE);
    kp_value *opened = count_edges(m, &view, nest.counters, false);
    kp_value *indent = mlir_binary(m, KP_OP_SUB, view.rank, opened);
    kp_op *later = mlir_begin_if(m, mlir_compare_int(m, KP_SGT, indent, 0));
    mlir_print(m, ", ", MLIR_NONE);
    print_if(m, mlir_compare_int(m, KP_SGT, opened, 0), "\n", MLIR_NONE);
    print_repeated(m, " ", indent);
    mlir_end(m, later, MLIR_NONE);
    print_repeated(m, "[", opened);
    print_element(m, c, &view, nest.counters);
    print_repeated(m, "]", count_edges(m, &view, nest.counters, true));
    mlir_end_nest(m, &nest, MLIR_NONE);
    print_if(m, is_bare, "]", MLIR_NONE);
    mlir_print(m, "\n", MLIR_NONE);
}

static void print_arguments(mlir_importer *m, call *c)
{
    mlir_print(m, c->text, c->arguments);
}

/* These two take a float's bits, or the float. */
static void print_small_float(mlir_importer *m, call *c)
{
    kp_value *x = mlir_slice(m, c->arguments, 0, 1).at[0];
    mlir_print_number(m, mlir_bitcast(m, x, *c->text == 'b' ? KP_BF16 : KP_F16), false);
}

static void fill(mlir_importer *m, call *c)
{
    mlir_view view = first_view(m, c);
    mlir_fill(m, parameter_type(m, 0), &view, mlir_tail(m, c->arguments, c->arguments.count - 1));
}

/* A kernel can be given any memory, so the device's memref is the host's. */
static void same_memory(mlir_importer *m, call *c)
{
    mlir_view view = first_view(m, c);
    c->results = mlir_pack(m, mlir_result_type(m, 0), &view);
}

static const struct helper {
    const char *start;
    bool has_suffix;
    void (*build)(mlir_importer *m, call *c);
    const char *text;
} helpers[] = {
    {"printMemrefShape", true, print_shape, "]\n"},
    {"printMemref", true, print_memref, "] data = \n"},
    {"fillResource", true, fill},
    {"fillF32Buffer", false, fill},
    {"fillF32Buffer", true, fill},
    {"fillI32Buffer", false, fill},
    {"mgpuMemGetDeviceMemRef", true, same_memory},
    {"printF32", false, print_arguments, "%g"},
    {"printF64", false, print_arguments, "%g"},
    {"printF16", false, print_small_float, "f16"},
    {"printBF16", false, print_small_float, "bf16"},
    {"printI32", false, print_arguments, "%d"},
    {"printI64", false, print_arguments, "%lld"},
    {"printU64", false, print_arguments, "%llu"},
    {"printOpen", false, print_arguments, "( "},
    {"printClose", false, print_arguments, " )"},
    {"printComma", false, print_arguments, ", "},
    {"printNewline", false, print_arguments, "\n"},
};

static const struct helper *find_helper(const char *name)
{
    for (size_t i = 0; i < KP_COUNT_OF(helpers); i++) {
        size_t length = strlen(helpers[i].start);
        if (strncmp(name, helpers[i].start, length) == 0 && helpers[i].has_suffix == !!name[length])
            return &helpers[i];
    }
    return NULL;
}

bool mlir_is_helper(const char *name)
{
    return find_helper(name) != NULL;
}

mlir_values mlir_build_helper(mlir_importer *m, const char *name, mlir_values arguments)
{
    const struct helper *helper = find_helper(name);
    call c = {name + strlen(helper->start), helper->text, arguments};

    helper->build(m, &c);
    return c.results;
}
