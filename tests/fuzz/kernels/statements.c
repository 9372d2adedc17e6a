/* Random statements and kernels. The scope says which are safe: barriers need the whole block, warp
 * ops need the mask of the lanes that are there, and barriers divide the use of the shared array
 * into phases that cannot race. */
#include "generator.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_DEPTH = 4, MOST_LOOPS = 3 };

static void write_statements(fuzz_writer *w, fuzz_scope scope);

static void indent(fuzz_writer *w, const fuzz_scope *scope)
{
    kp_text_format(w->out, "%*s", 4 * (scope->depth + 1), "");
}

/* Formats first, and then fills in the template. */
KP_PRINTF(3, 4)
static void line(fuzz_writer *w, const fuzz_scope *scope, const char *format, ...)
{
    kp_text *template = kp_text_create();
    va_list list;

    va_start(list, format);
    kp_text_format_list(template, format, list);
    va_end(list);
    indent(w, scope);
    fuzz_write(w, scope, w->expression_depth, kp_text_data(template));
    kp_text_add(w->out, "\n");
    kp_text_free(template);
}

static void any_line(fuzz_writer *w, const fuzz_scope *scope, const char *const *list)
{
    indent(w, scope);
    fuzz_write_any(w, scope, w->expression_depth, list);
    kp_text_add(w->out, "\n");
}

static fuzz_scope inside(fuzz_scope scope, bool is_uniform)
{
    scope.depth++;
    if (!is_uniform) {
        scope.is_uniform = false;
        scope.mask = -1;
    }
    return scope;
}

/* Most or all fields of a record, in an order of their own. */
static void write_record(fuzz_writer *w, const fuzz_scope *scope)
{
    bool stores = fuzz_below(w, 2);
    bool has_gaps = fuzz_below(w, 2);
    uint32_t start = fuzz_below(w, w->fields);

    line(w, scope, "{ u32 x = @e;");
    for (uint32_t i = 0; i < w->fields; i++) {
        uint32_t field = (start + i) % w->fields;
        if (!has_gaps || fuzz_below(w, 4))
            line(w, scope, stores ? "  record[%u] = x += @h;" : "  x = mix(x, record[%u]);", field);
    }
    line(w, scope, "  @v ^= x; }");
}

/* What passes look for: neighbouring accesses, sums along a row, and pointers to either space. */
static void write_idiom(fuzz_writer *w, const fuzz_scope *scope)
{
    if (w->has_shared && scope->phase == READ_ANY && fuzz_below(w, 3) == 0)
        line(w, scope, "{ const u32 *p = @c ? s : in + @n; @v ^= p[t]; }");
    else if (fuzz_below(w, 5) == 0)
        write_record(w, scope);
    else
        any_line(w, scope,
                 LIST("{ const u32 *p = in + 4 * g + @i * 2; @v = p[0] + p[1] * 3 + p[2] * p[3]; }",
                      "{ u32 *p = out + 8 * SLOT_WORDS + 4 * g; p[1] = @e; p[0] = p[@n % 4] + 1; }",
                      "for (int k = 0; k < n % 23; k++) @v = mix(@v, in[k * @T + t]);",
                      "for (u32 k = @e & 3; k < n % 19u; k++) OUT(5) += in[g * 19 + k];",
                      "for (int k = 0; k < n % 37; k++) @v += in[(int)threadIdx.x * n + k];",
                      "for (int k = @e & 3; k < 9; k++) row[k] += in[t * (n % 99) + k];",
                      "for (int k = t; k < n % 700; k += @T) @v = mix(@v, ((const u8 *)in)[k]);",
                      "{ u32 k = g; do @v += in[k] & @e; while ((k += 64) < n % 900u); @v ^= k; }",
                      "if (@c) OUT(4) = @e; else if (@c) OUT(4) = @e; else OUT(4) = @h;",
                      "if (@c) ((u8 *)(out + 17 * SLOT_WORDS))[g] = @e;",
                      "out[14 * SLOT_WORDS + (g ^ n % 64)] ^= in[t ^ (@u & 63)];",
                      "{ u32 x = 1, *p = @c ? &x : &OUT(@n % 6); *p += (u32)@e; @v ^= x; }"));
}

static void write_assignment(fuzz_writer *w, const fuzz_scope *scope)
{
    uint32_t dice = fuzz_below(w, 13);

    if (scope->phase == UPDATE_ANY && dice < 6)
        line(w, scope, "%s(&s[(u32)@e %% @T], (u32)@e);", scope->update);
    else if (scope->phase == WRITE_OWN && dice < 6)
        any_line(w, scope,
                 LIST("s[own] = @e;", "s[own] += (u32)@e;", "((u8 *)&s[own])[@e & 3] = @e;",
                      "@v = s[own];"));
    else if (w->has_atomics && dice == 6)
        any_line(w, scope,
                 LIST("atomicAdd(&out[9 * SLOT_WORDS + (@e & 7)], (u32)@e);",
                      "atomicAdd(&out[9 * SLOT_WORDS], 1u);",
                      "atomicMax((int *)&out[9 * SLOT_WORDS + 8 + (@u & 3)], (int)@e);",
                      "atomicXor(&out[9 * SLOT_WORDS + 16 + t % 5], (u32)@e);",
                      "atomicAdd((u64 *)&out[9 * SLOT_WORDS + 32] + (@e & 1), (u64)@e);",
                      "@v = atomicMin(&OUT(5), (u32)@e);"));
    else if (w->has_private && dice == 7)
        any_line(w, scope, LIST("a[@n % 6] = @e;", "a[(u32)@e % 6] ^= @e;", "a[@i % 6] = @e;"));
    else if (scope->is_uniform && dice == 8)
        line(w, scope, "u = u * 3 + (u32)@u;");
    else if (dice == 9 || dice == 10)
        any_line(w, scope,
                 LIST("OUT(@n % 6) ^= @e;", "OUT(5) = @e;", "((u8 *)&OUT(5))[@e & 3] = @e;",
                      "out[6 * SLOT_WORDS + 4095 - g] = @e;",
                      "((u16 *)out)[14 * SLOT_WORDS + 3 * g + @i % 3] = @e;",
                      "out[8 * SLOT_WORDS + 4 * g + (@i & 3)] += (u32)@e;"));
    else if (dice >= 11)
        write_idiom(w, scope);
    else
        any_line(w, scope, LIST("@v = @e;", "@v ^= @e;", "@v = mix(@v, @e);"));
}

static void write_branch(fuzz_writer *w, const fuzz_scope *scope)
{
    bool is_uniform = fuzz_below(w, 3) == 0;
    fuzz_scope arms[2] = {inside(*scope, is_uniform), inside(*scope, is_uniform)};

    if (!is_uniform && scope->mask >= 0 && fuzz_below(w, 2)) {
        int name = w->names;
        w->names += 2;
        line(w, scope, "int c%d = @c;", name);
        for (int arm = 0; arm < 2; arm++) {
            arms[arm].mask = name + arm;
            line(w, scope, "u32 m%d = __ballot_sync(m%d, %sc%d);", name + arm, scope->mask,
                 arm ? "!" : "", name);
        }
        line(w, scope, "if (c%d) {", name);
    } else if (is_uniform && scope->is_uniform && scope->phase == READ_ANY && w->has_shared &&
               fuzz_below(w, 3) == 0) {
        any_line(w, scope,
                 LIST("if (__syncthreads_or(@c)) {", "if (__syncthreads_and(@c)) {",
                      "if (__syncthreads_count(@c) & 1) {"));
    } else {
        line(w, scope, is_uniform ? "if (@k) {" : "if (@c) {");
    }
    write_statements(w, arms[0]);
    if (fuzz_below(w, 2)) {
        line(w, scope, "} else {");
        write_statements(w, arms[1]);
    }
    line(w, scope, "}");
}

static void write_switch(fuzz_writer *w, const fuzz_scope *scope)
{
    fuzz_scope arm = inside(*scope, false);

    arm.may_leave_loop = false;
    line(w, scope, "switch ((u32)@e %% 5) {");
    for (int i = 0; i < 3; i++) {
        line(w, scope, i < 2 ? "case %d: {" : "case %d: default: {", 2 * i);
        write_statements(w, arm);
        line(w, scope, fuzz_below(w, 3) ? "} break;" : "}");
    }
    line(w, scope, "}");
}

/* In these, I is the counter, which stays from 0 to 20, and X and Y are an expression and a
 * condition. J is a counter of another kind, which may wrap. */
static const struct {
    const char *head, *tail;
} loops[] = {
    {"for (int I = 0; I < @n; I++) {", "}"},
    {"for (int I = X & 3; I >= 0; I--) {", "}"},
    {"for (int I = X & 7; I < 12; I += @n) {", "}"},
    {"for (int I = 1; I <= (int)(X & 15); I *= 2) {", "}"},
    {"for (int I = 0, end = (u32)X % 11; I < end; I++) {", "}"},
    {"{ int I = 0; do {", "} while (++I < 4 && Y); @v ^= I; }"},
    {"{ int I; for (I = 0; I < 5 && Y; I++) {", "} @v ^= I; }"},
    {"for (u8 J = 250 + (X & 7); J != 2; J++) { int I = J & 15;", "}"},
    {"for (i8 J = 120 + (X & 7); J > 0; J += 2) { int I = J & 15;", "}"},
    {"for (u32 J = X & 7; J < 8; J -= 2) { int I = J;", "}"},
    {"for (u32 J = -1u - (X & 7); J > 9; J += 3) { int I = J & 15;", "}"},
    {"{ i64 J = (i8)X % 4; for (; J <= 3; J += @n) { int I = J + 3;", "} @v ^= J; }"},
    {"for (int J = 0x7fffffff - (X & 3); J < 0x7fffffff; J++) { int I = J & 7;", "}"},
    {"for (u32 J = (u8)X; J; J >>= 2) { int I = J & 15;", "}"},
    {"for (const u32 *J = in + (X & 3); J < in + 4; J++) { int I = J[t + 8] & 15;", "}"},
    {"for (int J = t; J < 2 * @T + @n; J += @T + 2) { int I = in[J] & 7;", "}"},
};
/* The last of them differ between threads whatever X is. */
enum { VARYING_LOOPS = 2 };

static void loop_line(fuzz_writer *w, const fuzz_scope *scope, const char *form, bool is_uniform)
{
    kp_text *template = kp_text_create();

    for (const char *at = form; *at; at++) {
        if (*at == 'I' || *at == 'J')
            kp_text_format(template, "%c%d", *at == 'I' ? 'i' : 'j', scope->loops);
        else if (*at == 'X')
            kp_text_add(template, is_uniform ? "@u" : "@e");
        else if (*at == 'Y')
            kp_text_add(template, is_uniform ? "@k" : "@c");
        else
            kp_text_append(template, at, 1);
    }
    line(w, scope, "%s", kp_text_data(template));
    kp_text_free(template);
}

static void write_loop(fuzz_writer *w, const fuzz_scope *scope)
{
    bool is_uniform = fuzz_below(w, 2);
    bool is_together = is_uniform && scope->is_uniform && fuzz_below(w, 4);
    fuzz_scope body = inside(*scope, is_together);
    uint32_t form = fuzz_below(w, KP_COUNT_OF(loops) - (is_uniform ? VARYING_LOOPS : 0));

    body.may_leave_loop = true;
    body.must_leave_together = is_together;
    body.uniform_loops |= (uint32_t)is_together << body.loops++;
    loop_line(w, scope, loops[form].head, is_uniform);
    write_statements(w, body);
    loop_line(w, scope, loops[form].tail, is_uniform);
}

static void write_exit(fuzz_writer *w, const fuzz_scope *scope, bool returns)
{
    bool is_uniform = !returns && scope->must_leave_together;
    fuzz_scope arm = inside(*scope, is_uniform);

    line(w, scope,
         is_uniform ? "if (@k) {"
         : returns  ? (fuzz_below(w, 2) ? "if (@c && @c) {" : "if (@c && @c || t == @n) {")
                    : "if (@c) {");
    if (returns && scope->phase == WRITE_OWN)
        line(w, &arm, "s[own] = @e;");
    if (fuzz_below(w, 2))
        write_assignment(w, &arm);
    line(w, &arm, returns ? "return;" : fuzz_below(w, 3) ? "break;" : "continue;");
    line(w, scope, "}");
}

static void write_phase(fuzz_writer *w, const fuzz_scope *scope)
{
    static const char *const updates[] = {"atomicAdd", "atomicMax", "atomicXor", "atomicAnd"};
    fuzz_scope phase = inside(*scope, true);

    phase.may_leave_loop = false;
    phase.phase = w->has_atomics && fuzz_below(w, 2) ? UPDATE_ANY : WRITE_OWN;
    phase.update = updates[fuzz_below(w, KP_COUNT_OF(updates))];
    line(w, scope, "__syncthreads();");
    if (fuzz_below(w, 4) == 0) {
        any_line(w, &phase,
                 LIST("if (threadIdx.x < (u32)@u % 40)", "if ((int)threadIdx.y <= (i8)@u % 5)",
                      "if (threadIdx.x == (@u & 31) && @k)", "if (!(threadIdx.y > @n) || @k)"));
        line(w, scope, "    s[t] += g;");
        line(w, scope, "__syncthreads();");
    }
    line(w, scope, "{");
    if (phase.phase == WRITE_OWN) {
        any_line(w, &phase,
                 LIST("int own = t;", "int own = @T - 1 - t;", "int own = (t + @n) % @T;"));
        line(w, &phase, "s[own] = @e;");
    }
    write_statements(w, phase);
    line(w, scope, "}");
    line(w, scope, "__syncthreads();");
}

static void write_warp_op(fuzz_writer *w, const fuzz_scope *scope)
{
    bool is_whole = scope->mask == 0 && !w->has_returns && w->threads % 32 == 0;
    uint32_t dice = fuzz_below(w, 6);
    int m = scope->mask;

    if (is_whole && dice < 3) {
        any_line(w, scope,
                 LIST("@v = __shfl_xor_sync(m0, (u32)@e, @n);",
                      "@v ^= __shfl_down_sync(m0, (u32)@e, @n);",
                      "@v = __shfl_up_sync(m0, (u64)@e, @n);",
                      "@v = __shfl_sync(m0, (int)@e, @e & 7, 8);",
                      "@v ^= __shfl_xor_sync(m0, (u32)@e, 16);",
                      "@v = __shfl_sync(m0, (u32)@e, @u & 31);"));
    } else if (dice < 4) {
        /* Only a lane that is there may be read. */
        line(w, scope, "{ u32 live = __ballot_sync(m%d, 1), lane = @e & 31;", m);
        line(w, scope,
             "  @v = __shfl_sync(m%d, (u32)@e, live >> lane & 1 ? lane : __ffs(live) - 1); }", m);
    } else if (dice == 4) {
        line(w, scope, "@v ^= __ballot_sync(m%d, @c);", m);
    } else {
        line(w, scope, "@v ^= !!__%s_sync(m%d, @c);", fuzz_below(w, 2) ? "any" : "all", m);
    }
}

static void write_statement(fuzz_writer *w, const fuzz_scope *scope)
{
    uint32_t dice = fuzz_below(w, 20);
    bool may_nest = scope->depth < MOST_DEPTH && w->statements_left > 0;
    bool may_leave = scope->may_leave_loop && (scope->is_uniform || !scope->must_leave_together);

    w->statements_left--;
    if (dice < 3 && may_nest)
        write_branch(w, scope);
    else if (dice < 6 && may_nest && scope->loops < MOST_LOOPS)
        write_loop(w, scope);
    else if (dice == 6 && may_nest && fuzz_below(w, 2))
        write_switch(w, scope);
    else if (dice >= 7 && dice < 10 && may_leave)
        write_exit(w, scope, false);
    else if ((dice == 10 || dice == 19) && w->has_returns)
        write_exit(w, scope, true);
    else if (dice >= 11 && dice < 15 && w->has_shared && scope->is_uniform &&
             scope->phase == READ_ANY)
        write_phase(w, scope);
    else if (dice >= 14 && dice < 18 && scope->mask >= 0)
        write_warp_op(w, scope);
    else
        write_assignment(w, scope);
}

static void write_statements(fuzz_writer *w, fuzz_scope scope)
{
    uint32_t count = 1 + fuzz_below(w, 3);

    do
        write_statement(w, &scope);
    while (w->statements_left > 0 && (scope.depth == 0 || --count > 0));
}

static fuzz_launch choose_launch(fuzz_writer *w)
{
    static const struct shape usual[] = {{32, 1, 1}, {64, 1, 1}, {128, 1, 1}, {8, 8, 1},
                                         {16, 4, 1}, {32, 2, 1}, {4, 4, 4},   {96, 1, 1}};
    fuzz_launch launch = {.grid = {1 + fuzz_below(w, 3), 1, 1}};
    uint32_t dice = fuzz_below(w, 3);

    launch.grid.y += fuzz_below(w, 2);
    launch.block = usual[fuzz_below(w, KP_COUNT_OF(usual))];
    if (dice == 0) {
        launch.block = (struct shape){1 + fuzz_below(w, 100), 1, 1};
    } else if (dice == 1) {
        launch.block.x = 1 + fuzz_below(w, 12);
        launch.block.y = 1 + fuzz_below(w, 6);
        launch.block.z = 1 + fuzz_below(w, 2);
    }
    w->threads = shape_size(launch.block);
    launch.n = (int)(w->threads * shape_size(launch.grid) * 4 / 5 + 1);
    return launch;
}

static void write_declarations(fuzz_writer *w, const fuzz_scope *scope)
{
    for (int i = 0; i < FUZZ_VARIABLES; i++)
        line(w, scope, "@t v%d = %s;", i,
             (const char *[]){"IN(@n)", "EDGE(@n % 4)", "t", "@h", "g + n"}[fuzz_below(w, 5)]);
    const char *field = fuzz_type(w);
    w->fields = 2 + fuzz_below(w, strstr(field, "64") ? 7 : 15);
    line(w, scope, "%s *record = (%s *)(out + 10 * SLOT_WORDS) + %u * %sg;", field, field,
         w->fields, fuzz_below(w, 2) ? "(u32)" : "");
    line(w, scope, "u32 u = n, *row = out + 15 * SLOT_WORDS + g * (9 + in[AT_ZERO]);");
    if (w->has_private)
        line(w, scope, "@t a[6] = {1, 2, 3, 4, 5, 6};");
    if (w->has_warps)
        line(w, scope, "u32 m0 = ALL_LANES >> (32 - min(32, @T - (t & ~31)));");
    if (w->has_shared) {
        line(w, scope, "__shared__ u32 s[@T];");
        line(w, scope, "s[t] = IN(0);");
        line(w, scope, "__syncthreads();");
    }
    if (w->has_returns && fuzz_below(w, 2))
        line(w, scope, "if (g >= n) return;");
}

fuzz_launch fuzz_generate(uint64_t seed, kp_text *out)
{
    fuzz_writer w = {.out = out, .state = seed * UINT64_C(0x9e3779b97f4a7c15), .names = 1};
    fuzz_launch launch = choose_launch(&w);
    uint32_t features = fuzz_below(&w, 1 << 10);

    w.has_shared = features & 1;
    w.has_warps = (features >> 1 & 3) == 0;
    w.has_returns = (features >> 3 & 3) == 0;
    w.has_atomics = (features >> 5 & 3) == 0;
    w.has_private = (features >> 7 & 3) == 0;
    w.expression_depth = 1 + (features >> 9 & 1);
    w.statements_left = 4 + (int)fuzz_below(&w, w.expression_depth == 1 ? 22 : 11);

    fuzz_scope scope = {.is_uniform = true, .mask = w.has_warps ? 0 : -1};
    kp_text_format(out, "// --grid %u,%u,%u --block %u,%u,%u, with n = %d\n", launch.grid.x,
                   launch.grid.y, launch.grid.z, launch.block.x, launch.block.y, launch.block.z,
                   launch.n);
    kp_text_format(out, "KERNEL(k%" PRIu64 ", ANY_BLOCK)\n{\n", seed);
    write_declarations(&w, &scope);
    write_statements(&w, scope);
    for (int i = 0; i < FUZZ_VARIABLES; i++)
        line(&w, &scope, "OUT(%d) += fold64(v%d);", i, i);
    line(&w, &scope, w.has_private ? "OUT(5) += u + fold64(a[t %% 6]);" : "OUT(5) += u;");
    kp_text_add(out, "}\n");
    return launch;
}
