/* The ops of memref that make, free, copy and access memory. */
#include "mlir/import.h"

enum { ALIGNMENT = 16, LARGEST_GLOBAL = 1 << 30 };
enum { ON_HEAP, ON_STACK, ON_DEVICE };

/* Private memory ends with its region, but MLIR's lasts through a branch. */
static kp_value *build_private(mlir_importer *m, uint64_t size)
{
    kp_builder b = m->b;

    while (b.region->owner && b.region->owner->kind == KP_OP_IF)
        b = kp_before(b.region->owner);
    return kp_build_private(&b, size ? size : 1, ALIGNMENT);
}

mlir_values mlir_local_memory(mlir_importer *m, kp_type type, mlir_values open, uint32_t space)
{
    mlir_view view = mlir_fresh_view(m, type, open);
    uint64_t size;

    mlir_need(m, kp_value_as_uint(mlir_view_bytes(m, &view), &size), "a static size in a kernel");
    if (space == KP_SPACE_PRIVATE)
        view.base = build_private(m, size);
    else
        view.base = kp_build_address_of(
            &m->b, mlir_add_global(m, "workgroup", space, size ? size : 1, ALIGNMENT, NULL));
    return mlir_pack(m, type, &view);
}

/* As a GPU's allocator does, gpu.alloc gives whole multiples of its alignment. */
static kp_value *allocate(mlir_importer *m, const mlir_view *view)
{
    kp_value *bytes = mlir_view_bytes(m, view);

    if (m->variant == ON_DEVICE)
        bytes = mlir_binary_int(m, KP_OP_AND, mlir_binary_int(m, KP_OP_ADD, bytes, ALIGNMENT - 1),
                                -ALIGNMENT);
    return kp_build_value(&m->b, KP_OP_ALLOCATE, kp_type_pointer(KP_SPACE_GENERIC), 0, 1, &bytes);
}

static void lower_allocate(mlir_importer *m)
{
    kp_type type = mlir_result_type(m, 0);
    mlir_values open = mlir_rest(m, 0);
    bool is_shared = mlir_memref_space(m, type) == KP_SPACE_SHARED;

    mlir_need(m, mlir_memref(m, type)->rank != KP_UNRANKED, "a rank");
    if (m->scope->is_on_device || (m->variant == ON_STACK && !open.count && !is_shared)) {
        mlir_give(m,
                  mlir_local_memory(m, type, open, is_shared ? KP_SPACE_SHARED : KP_SPACE_PRIVATE));
        return;
    }

    mlir_view view = mlir_fresh_view(m, type, open);
    view.base = allocate(m, &view);
    mlir_give_view(m, &view);
}

/* gpu's ops have their tokens first. */
static uint32_t first_after_tokens(mlir_importer *m)
{
    uint32_t first = 0;

    while (kp_type_of_family(mlir_type(m, first), KP_FAMILY_FOREIGN))
        first++;
    return first;
}

static void lower_free(mlir_importer *m)
{
    mlir_view view = mlir_get_view(m, first_after_tokens(m));

    if (!m->scope->is_on_device)
        kp_build_op(&m->b, KP_OP_FREE, 1, &view.base);
}

static kp_value *first_address(mlir_importer *m, const mlir_view *view)
{
    return kp_build_address(&m->b, view->base, view->offset, mlir_element_bytes(m, view->element));
}

static kp_value *element_count(mlir_importer *m, const mlir_view *view)
{
    kp_value *count = mlir_index(m, 1);

    for (uint32_t i = 0; i < view->sizes.count; i++)
        count = mlir_multiply(m, count, view->sizes.at[i]);
    return count;
}

static void copy_at_once(mlir_importer *m, const mlir_view *to, const mlir_view *from,
                         kp_value *count)
{
    kp_value *bytes = mlir_binary_int(m, KP_OP_MUL, count, mlir_element_bytes(m, from->element));
    kp_value *target = first_address(m, to);

    kp_build_op(&m->b, KP_OP_COPY, KP_VALUES(target, first_address(m, from), bytes));
}

/* The variant is which of the two operands is the target. */
static void lower_copy(mlir_importer *m)
{
    uint32_t target = first_after_tokens(m) + m->variant;
    uint32_t source = first_after_tokens(m) + !m->variant;
    mlir_view to = mlir_get_view(m, target);
    mlir_view from = mlir_get_view(m, source);

    mlir_need(m, to.element == from.element, "memrefs of one element type");
    if (!m->scope->is_on_device && mlir_is_contiguous(m, mlir_type(m, target)) &&
        mlir_is_contiguous(m, mlir_type(m, source))) {
        copy_at_once(m, &to, &from, element_count(m, &from));
        return;
    }

    /* An unranked memref has more dimensions than the other, all of size 1. */
    uint32_t rank = to.sizes.count < from.sizes.count ? to.sizes.count : from.sizes.count;
    to.strides.count = from.strides.count = from.sizes.count = rank;
    mlir_nest nest = mlir_begin_nest(m, MLIR_NONE, from.sizes, MLIR_NONE, MLIR_NONE);
    mlir_values element = mlir_load(m, from.element, mlir_address(m, &from, nest.counters));
    mlir_store(m, to.element, element, mlir_address(m, &to, nest.counters));
    mlir_end_nest(m, &nest, MLIR_NONE);
}

void mlir_fill(mlir_importer *m, kp_type type, const mlir_view *view, mlir_values element)
{
    if (!m->scope->is_on_device && mlir_is_contiguous(m, type) && element.count == 1 &&
        element.at[0]->type == view->element && view->element != KP_I1) {
        kp_value *first = first_address(m, view);
        kp_build_op(&m->b, KP_OP_FILL, KP_VALUES(first, element.at[0], element_count(m, view)));
        return;
    }

    mlir_nest nest = mlir_begin_nest(m, MLIR_NONE, view->sizes, MLIR_NONE, MLIR_NONE);
    mlir_store(m, view->element, element, mlir_address(m, view, nest.counters));
    mlir_end_nest(m, &nest, MLIR_NONE);
}

static void lower_memset(mlir_importer *m)
{
    uint32_t first = first_after_tokens(m);
    mlir_view view = mlir_get_view(m, first);

    mlir_fill(m, mlir_type(m, first), &view, mlir_get(m, first + 1));
}

static void lower_reallocate(mlir_importer *m)
{
    mlir_view from = mlir_get_view(m, 0);
    mlir_view to = mlir_fresh_view(m, mlir_result_type(m, 0), mlir_rest(m, 1));
    kp_value *had = element_count(m, &from);

    to.base = allocate(m, &to);
    copy_at_once(m, &to, &from, mlir_binary(m, KP_OP_SMIN, had, element_count(m, &to)));
    kp_build_op(&m->b, KP_OP_FREE, 1, &from.base);
    mlir_give_view(m, &to);
}

static void lower_load(mlir_importer *m)
{
    mlir_view view = mlir_get_view(m, 0);
    mlir_give(m, mlir_read_memory(m, &view, mlir_rest(m, 1), m->variant));
}

static void lower_store(mlir_importer *m)
{
    mlir_view view = mlir_get_view(m, 1);
    mlir_write_memory(m, &view, mlir_rest(m, 2), m->variant);
}

static kp_value *updated(mlir_importer *m, kp_value *old)
{
    if (m->op->region_count) {
        mlir_values results =
            mlir_body(m, mlir_region(m, 0), MLIR_LIST(old), "memref.atomic_yield");
        mlir_need(m, results.count == 1 && results.at[0]->type == old->type, "to yield an element");
        return results.at[0];
    }

    const char *word = mlir_atomic_word(m, mlir_number(m, "kind"));
    return strcmp(word, "assign") == 0 ? mlir_scalar(m, 0)
                                       : mlir_combine(m, word, old, mlir_scalar(m, 0));
}

static kp_value *exchange_in_loop(mlir_importer *m, kp_type type, kp_value *pointer)
{
    kp_type bits = kp_type_int(kp_type_bits(type));
    kp_value *first = kp_build_load(&m->b, bits, pointer, 0);
    kp_op *loop = kp_build_while(&m->b, 1, &first);
    kp_value *expected = loop->regions[0]->arguments[0];

    first->op->flags |= KP_FLAG_VOLATILE;
    m->b = kp_at_end(loop->regions[0]);
    kp_value *wanted = mlir_bitcast(m, updated(m, mlir_bitcast(m, expected, type)), bits);
    kp_value *found = kp_build_value(&m->b, KP_OP_COMPARE_EXCHANGE, bits, 0,
                                     KP_VALUES(pointer, expected, wanted));
    kp_build_condition(&m->b, mlir_compare(m, KP_NE, found, expected), 1, &found);
    m->b = kp_at_end(loop->regions[1]);
    return mlir_bitcast(m, mlir_end(m, loop, mlir_arguments(loop->regions[1])).at[0], type);
}

static void lower_atomic(mlir_importer *m)
{
    /* By their KP_ATOMIC_* numbers. */
    static const char *const native[] = {"assign", "addi",    "",       "andi", "ori",
                                         "xori",   "maxs",    "mins",   "maxu", "minu",
                                         "addf",   "maxnumf", "minnumf"};
    mlir_view view = mlir_get_view(m, m->variant);
    kp_value *pointer = mlir_address(m, &view, mlir_rest(m, m->variant + 1));

    mlir_need(m, kp_scalar_name(view.element) && view.element != KP_I1, "a memref of numbers");
    if (!m->scope->is_on_device) {
        kp_value *old = mlir_load(m, view.element, pointer).at[0];
        mlir_store(m, view.element, MLIR_LIST(updated(m, old)), pointer);
        mlir_give_one(m, old);
        return;
    }
    for (size_t i = 0; m->variant && i < KP_COUNT_OF(native); i++) {
        if (strcmp(native[i], mlir_atomic_word(m, mlir_number(m, "kind"))) != 0)
            continue;
        mlir_give_one(m, kp_build_value(&m->b, KP_OP_ATOMIC, view.element, i,
                                        KP_VALUES(pointer, mlir_scalar(m, 0))));
        return;
    }
    mlir_give_one(m, exchange_in_loop(m, view.element, pointer));
}

static void read_atomic(mlir_reader *r)
{
    kp_attribute_set_int(&r->op->attributes, "kind", mlir_read_atomic_kind(r->p));
    mlir_read(r, "%0 , %1 [ *2 ] $a : ( $t0 , $t1 ) -> $r");
}

static void lower_scope(mlir_importer *m)
{
    mlir_give(m, mlir_body(m, mlir_region(m, 0), MLIR_NONE, "memref.alloca_scope.return"));
}

static kp_type global_type(mlir_importer *m, const kp_op *global)
{
    kp_cursor back;

    mlir_need(m, kp_parse_revisit(m->p, &global->attributes, "type", &back), "a memref global");
    kp_type type = kp_parse_type(m->p);
    mlir_return(m, back);
    return type;
}

/* A value that is given once is repeated. Zeros need no data. */
static void set_data(kp_op *global, const kp_dense *dense, uint64_t size)
{
    bool is_zero = true;

    for (size_t i = 0; i < dense->size && is_zero; i++)
        is_zero = !dense->data[i];
    if (is_zero)
        return;
    if (dense->size == size) {
        kp_attribute_set_bytes(&global->attributes, "data", dense->data, size);
        return;
    }

    char *all = kp_allocate(size, 1);
    for (uint64_t at = 0; at < size; at += dense->size)
        memcpy(all + at, dense->data, dense->size);
    kp_attribute_set_bytes(&global->attributes, "data", all, size);
    kp_free(all);
}

kp_op *mlir_lower_global(mlir_importer *m, const char *name)
{
    kp_type type = global_type(m, m->op);
    const kp_description *d = mlir_memref(m, type);
    bool is_shared = mlir_memref_space(m, type) == KP_SPACE_SHARED;
    uint64_t size = mlir_element_bytes(m, d->element);
    kp_cursor back;

    mlir_need(m, mlir_is_contiguous(m, type), "a static shape with no gaps");
    for (uint32_t i = 0; i < d->rank; i++)
        mlir_need(m,
                  d->shape[i] >= 0 && !__builtin_mul_overflow(size, d->shape[i], &size) &&
                      size <= LARGEST_GLOBAL,
                  "a static shape of at most 1 GiB");

    kp_op *global = mlir_add_global(m, name, is_shared ? KP_SPACE_SHARED : KP_SPACE_GLOBAL,
                                    size ? size : 1, ALIGNMENT, NULL);
    if (mlir_has(m, "constant"))
        kp_attribute_set_unit(&global->attributes, "read_only");
    if (!kp_parse_revisit(m->p, &m->op->attributes, "initial_value", &back))
        return global;
    if (!kp_parse_accept(m->p, "uninitialized")) {
        kp_dense dense;
        kp_parse_dense(m->p, kp_type_tensor(m->ir, d->element, false, d->rank, d->shape), &dense);
        if (!m->p->failed && size)
            set_data(global, &dense, size);
        kp_free(dense.data);
    }
    mlir_return(m, back);
    return global;
}

static void lower_get_global(mlir_importer *m)
{
    const mlir_symbol *symbol = mlir_find_symbol(m, mlir_word(m, "name"));
    kp_type type = mlir_result_type(m, 0);

    mlir_need(m, global_type(m, symbol->source) == type, "the type of its global");
    mlir_view view = mlir_fresh_view(m, type, MLIR_NONE);
    view.base = kp_build_address_of(&m->b, symbol->lowered);
    mlir_give_view(m, &view);
}

static void read_device_allocation(mlir_reader *r)
{
    kp_op *op = r->op;

    mlir_read(r, "{ host_shared } ( *1 ) { [ *2 ] } $a : $r");
    if (op->result_count != 2)
        return;
    /* The token comes second. */
    kp_type token = op->results[0]->type;
    op->results[0]->type = op->results[1]->type;
    op->results[1]->type = token;
}

static const char allocation[] = "$o0 $a : $r";

const mlir_op mlir_memref_ops[] = {
    {"memref.load", "%0 [ *1 ] $a : $t0 $e0", lower_load},
    {"memref.store", "%0 , %1 [ *2 ] $a : $t1", lower_store},
    {"memref.alloc", allocation, lower_allocate, ON_HEAP},
    {"memref.alloca", allocation, lower_allocate, ON_STACK},
    {"memref.realloc", "%0 { ( %1 ) } $a : $t0 to $r", lower_reallocate},
    {"memref.dealloc", "%0 $a : $t0", lower_free},
    {"memref.copy", "%0 , %1 $a : $t0 to $t1", lower_copy, 1},
    {"memref.atomic_rmw", "", lower_atomic, 1, read_atomic},
    {"memref.generic_atomic_rmw", "%0 [ *1 ] : $t0 $e0 $g $a", lower_atomic, 0},
    {"memref.atomic_yield", "%0 $a : $t0"},
    {"memref.alloca_scope", "{ -> $R } $g $a", lower_scope},
    {"memref.alloca_scope.return", "$a { *0 : $t0 }"},
    {"memref.get_global", "$s:name : $r $a", lower_get_global},
    {"memref.prefetch", "%0 [ *1 ] , $w:use , locality < $n:locality > , $w:cache $a : $t0",
     mlir_lower_nothing},
    {"vector.load", "%0 [ *1 ] $a : $t0 , $r", lower_load, true},
    {"vector.store", "%0 , %1 [ *2 ] $a : $t1 , $t0", lower_store, true},
    {"gpu.alloc", "$y", lower_allocate, ON_DEVICE, read_device_allocation},
    {"gpu.dealloc", "$y %1 $a : $t1", lower_free},
    {"gpu.memcpy", "$y %1 , %2 : $t1 , $t2 $a", lower_copy, 0},
    {"gpu.memset", "$y %1 , %2 : $t1 , $t2 $a", lower_memset},
    {0},
};
