/* Faults that only a pass can make, as no text spells them, and text that is cut anywhere. */
#include "../tap.h"

#include <kernpipe/builder.h>
#include <string.h>

static const char sample[] =
    "\"kp.global\"() {sym_name = \"g\", space = 1, size = 1, alignment = 1, data = \"\\01\"} : () "
    "-> ()\n"
    "func.func @f(%c: i1 {kp.name = \"c\"}, %n: i32) -> i32 {\n"
    "  %first = arith.addi %n, %n overflow<nsw> : i32 loc(callsite(\"a\":1:2 at unknown))\n"
    "  %r = scf.if %c -> i32 {\n"
    "    %inner = arith.muli %first, %n : i32\n"
    "    scf.yield %inner : i32\n"
    "  } else {\n"
    "    %v = arith.constant dense<[1.5, 2.0]> : vector<2xf32>\n"
    "    %p = \"kp.address_of\"() {symbol = @g} : () -> !llvm.ptr<1>\n"
    "    %q = llvm.getelementptr %p[1] : (!llvm.ptr<1>) -> !llvm.ptr<1>, !llvm.array<2 x i8>\n"
    "    %w:1 = scf.while (%a = %n) : (i32) -> i32 { scf.condition(%c) %a : i32 }\n"
    "      do { ^bb0(%b: i32): scf.yield %b : i32 }\n"
    "    scf.for %i = %n to %n step %n : i32 {}\n"
    "    scf.yield %w#0 : i32\n"
    "  }\n"
    "  return %r : i32\n"
    "}";

typedef struct parts {
    kp_ir *ir;
    kp_ir *other;
    kp_op *first;
    kp_op *branch;
    kp_op *inner;
    kp_op *end;
} parts;

static kp_ir *parse_sample(void)
{
    kp_ir *ir = NULL;
    kp_ir_parse("sample", sample, strlen(sample), &ir, NULL);
    return ir;
}

static kp_region *body_of(const kp_ir *ir)
{
    return kp_op_region(kp_ir_find(ir, "f"), 0);
}

static void use_before_definition(const parts *p)
{
    kp_op_set_operand(p->first, 0, kp_op_result(p->branch, 0));
}

static void use_outside_region(const parts *p)
{
    kp_op_set_operand(p->end, 0, kp_op_result(p->inner, 0));
}

static void use_in_other_branch(const parts *p)
{
    kp_op_set_operand(kp_region_last(kp_op_region(p->branch, 1)), 0, kp_op_result(p->inner, 0));
}

static void use_own_result(const parts *p)
{
    kp_op_set_operand(p->inner, 0, kp_op_result(p->branch, 0));
}

static void use_erased(const parts *p)
{
    kp_op_erase(p->first);
}

static void use_other_module(const parts *p)
{
    kp_op_set_operand(p->first, 0, kp_region_argument(body_of(p->other), 1));
}

static void drop_operand(const parts *p)
{
    kp_op_set_operand(p->first, 1, NULL);
}

static void drop_type(const parts *p)
{
    kp_value_set_type(kp_op_result(p->first, 0), 0);
}

static void drop_terminator(const parts *p)
{
    kp_op_erase(kp_op_next(p->inner));
}

static void set_stray_immediate(const parts *p)
{
    kp_op_set_immediate(p->first, 1);
}

static void nest_deeply(const parts *p)
{
    kp_builder *b = kp_builder_create(p->ir);

    kp_builder_before(b, p->first);
    for (int i = 0; i < 256; i++)
        kp_build_when(b, kp_op_operand(p->branch, 0));
}

static void check(const char *name, void (*spoil)(const parts *), const char *message)
{
    parts p = {.ir = parse_sample(), .other = parse_sample()};
    kp_text *text = kp_text_create();
    kp_error *error = NULL;

    p.first = kp_region_first(body_of(p.ir));
    p.branch = kp_op_next(p.first);
    p.inner = kp_region_first(kp_op_region(p.branch, 0));
    p.end = kp_op_next(p.branch);
    spoil(&p);
    /* Broken IR must still print, for whoever debugs the pass. */
    kp_ir_print(p.ir, KP_PRINT_LOCATIONS, text);
    tap_ok(kp_ir_verify(p.ir, &error) && strstr(kp_error_message(error), message), "%s", name);
    kp_error_free(error);
    kp_text_free(text);
    kp_ir_free(p.ir);
    kp_ir_free(p.other);
}

static bool refuses_every_cut(void)
{
    for (size_t size = (size_t)(strstr(sample, "func") - sample) + 1; size < strlen(sample);
         size++) {
        kp_error *error = NULL;
        kp_ir *ir;
        /* Cut before its body, the function is a declaration. */
        bool is_refused = kp_ir_parse("cut", sample, size, &ir, &error)
                              ? kp_error_line(error) > 0
                              : !kp_region_first(body_of(ir));
        kp_error_free(error);
        kp_ir_free(ir);
        if (!is_refused)
            return false;
    }
    return true;
}

#define CHECK(spoil, message) check(#spoil, spoil, message)

int main(void)
{
    CHECK(use_before_definition, "'arith.addi' uses operand 0 where it is not defined");
    CHECK(use_outside_region, "'func.return' uses operand 0");
    CHECK(use_in_other_branch, "'scf.yield' uses operand 0");
    CHECK(use_own_result, "'arith.muli' uses operand 0");
    CHECK(use_erased, "'arith.muli' uses operand 0");
    CHECK(use_other_module, "'arith.addi' uses operand 0");
    CHECK(drop_operand, "has no value for operand 1");
    CHECK(drop_type, "has the type none");
    CHECK(drop_terminator, "does not end in 'scf.yield'");
    CHECK(set_stray_immediate, "cannot have 1 as its immediate");
    CHECK(nest_deeply, "nested more than 256 deep");
    tap_ok(refuses_every_cut(), "text that is cut anywhere is refused at a line");
    return tap_done();
}
