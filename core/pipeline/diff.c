/* Unified diffs, by the greedy algorithm of Myers, "An O(ND) Difference Algorithm" (1986). */
#include "pipeline/stage.h"

#include <string.h>

/* Past MOST_EDITS the search keeps its best path and starts again from there, which bounds time and
 * memory. The diff is then still right, and only longer than it need be. */
enum { CONTEXT = 3, MOST_EDITS = 256 };

typedef struct line {
    const char *text;
    size_t length; /* with the newline */
    bool differs;
} line;

typedef struct side {
    line *lines; /* with an empty one at the end, which is not counted */
    long count;
    long at;
} side;

static side split_lines(const char *text)
{
    side result = {0};

    for (; *text; result.count++) {
        size_t length = strcspn(text, "\n");
        length += text[length] == '\n';
        KP_PUSH(result.lines, {text, length, false});
        text += length;
    }
    KP_PUSH(result.lines, {text, 0, false});
    return result;
}

static bool match(const side *old, long x, const side *new, long y)
{
    if (old->at + x >= old->count || new->at + y >= new->count)
        return false;

    const line *left = &old->lines[old->at + x];
    const line *right = &new->lines[new->at + y];
    return left->length == right->length && memcmp(left->text, right->text, left->length) == 0;
}

/* How far into the old text `edits` edits get on the diagonal x - y. */
static long *reach(long *table, long edits, long diagonal)
{
    return &table[edits * (edits + 1) / 2 + (diagonal + edits) / 2];
}

static bool ends_by_insertion(long *table, long edits, long diagonal)
{
    return diagonal == -edits || (diagonal != edits && *reach(table, edits - 1, diagonal - 1) <
                                                           *reach(table, edits - 1, diagonal + 1));
}

/* A path may run past the end of a text; such steps stand for nothing. */
static void mark(side *text, long offset)
{
    if (text->at + offset < text->count)
        text->lines[text->at + offset].differs = true;
}

static void accept_path(side *old, side *new, long *table, long edits, long diagonal)
{
    long end = *reach(table, edits, diagonal);
    long new_end = end - diagonal;

    for (; edits > 0; edits--) {
        bool inserts = ends_by_insertion(table, edits, diagonal);
        diagonal += inserts ? 1 : -1;
        long x = *reach(table, edits - 1, diagonal);
        mark(inserts ? new : old, inserts ? x - diagonal : x);
    }
    old->at += end;
    new->at += new_end;
}

static void advance(side *old, side *new, long *table)
{
    long best_diagonal = 0;
    long best_progress = -1;

    for (long edits = 0; edits <= MOST_EDITS; edits++) {
        for (long diagonal = -edits; diagonal <= edits; diagonal += 2) {
            long x = 0;
            if (edits)
                x = ends_by_insertion(table, edits, diagonal)
                        ? *reach(table, edits - 1, diagonal + 1)
                        : *reach(table, edits - 1, diagonal - 1) + 1;
            while (match(old, x, new, x - diagonal))
                x++;
            *reach(table, edits, diagonal) = x;
            if (old->at + x >= old->count && new->at + x - diagonal >= new->count) {
                accept_path(old, new, table, edits, diagonal);
                return;
            }
            bool is_inside = old->at + x <= old->count && new->at + x - diagonal <= new->count;
            if (edits == MOST_EDITS && is_inside && 2 * x - diagonal > best_progress) {
                best_progress = 2 * x - diagonal;
                best_diagonal = diagonal;
            }
        }
    }
    accept_path(old, new, table, MOST_EDITS, best_diagonal);
}

static bool differs_at(const side *text, long offset)
{
    return text->at + offset < text->count && text->lines[text->at + offset].differs;
}

/* The number of shared lines from here to the next change, or to the end. */
static long shared_run(const side *old, const side *new)
{
    long length = 0;
    while (old->at + length < old->count && !differs_at(old, length) && !differs_at(new, length))
        length++;
    return length;
}

static void print_line(side *text, const char *prefix, kp_text *out)
{
    const line *printed = &text->lines[text->at++];
    kp_text_add(out, prefix);
    kp_text_append(out, printed->text, printed->length);
}

static bool at_change(const side *old, const side *new, long offset)
{
    return differs_at(old, offset) || differs_at(new, offset);
}

static void print_hunk(side *old, side *new, kp_text *out)
{
    kp_text *body = kp_text_create();
    long old_start = old->at;
    long new_start = new->at;

    for (bool more = true; more;) {
        long shared = shared_run(old, new);
        more = shared <= 2L * CONTEXT && at_change(old, new, shared);
        for (long i = 0; i < shared && (more || i < CONTEXT); i++, new->at++)
            print_line(old, " ", body);
        while (more && differs_at(old, 0))
            print_line(old, "-", body);
        while (more && differs_at(new, 0))
            print_line(new, "+", body);
    }
    kp_text_format(out, "@@ -%ld,%ld +%ld,%ld @@\n%s", old_start + (old->at > old_start),
                   old->at - old_start, new_start + (new->at > new_start), new->at - new_start,
                   kp_text_data(body));
    kp_text_free(body);
}

void kp_diff(const char *before, const char *after, kp_text *out)
{
    side old = split_lines(before);
    side new = split_lines(after);
    long *table = kp_allocate((size_t)(MOST_EDITS + 1) * (MOST_EDITS + 2) / 2, sizeof *table);

    while (old.at < old.count || new.at < new.count)
        advance(&old, &new, table);
    old.at = 0;
    new.at = 0;
    for (long shared; shared = shared_run(&old, &new), at_change(&old, &new, shared);) {
        long skipped = shared > CONTEXT ? shared - CONTEXT : 0;
        old.at += skipped;
        new.at += skipped;
        print_hunk(&old, &new, out);
    }
    kp_free(table);
    kp_array_free(old.lines);
    kp_array_free(new.lines);
}
