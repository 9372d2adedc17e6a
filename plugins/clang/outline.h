/* A rough reading of C++: its tokens, and where its declarations start and end. It knows no names
 * or types, so it also reads code that has errors. */
#ifndef KP_CLANG_OUTLINE_H
#define KP_CLANG_OUTLINE_H

#include "frontend.h"

/* Tokens are known by their index. The first and the last are empty, so 0 can mean none. */
typedef struct token {
    const char *text;
    uint32_t size;
    uint32_t partner; /* of a bracket */
    const char *file; /* this and the next two follow the line markers */
    uint32_t line;
    bool is_system;
} token;

typedef struct declaration {
    uint32_t first, last;
    uint32_t name;
    uint32_t template_parameters, template_end; /* < and > */
    uint32_t parameters;                        /* ( */
    uint32_t body;                              /* the { of a function or class */
    size_t parent;                              /* one more than its class's index, or 0 */
    const char *scope;                          /* such as "ns::" */
    bool is_class, is_kernel, is_device;
    bool is_template;       /* or a member of one */
    bool is_specialization; /* it has template arguments after its name */
    bool is_needed_whole;   /* constexpr, or with a deduced type */
} declaration;

typedef struct outline {
    kp_arena *arena;
    token *tokens;             /* both are growing arrays */
    declaration *declarations; /* in order, each class before its members */
    bool is_balanced;
} outline;

/* tokens.c. The text must end with a zero byte, and outlive the tokens. */
void read_tokens(outline *o, const char *file, const char *text, size_t size);
bool is_word_character(char c);
bool is_line_end(const char *at);
bool token_is(const outline *o, uint32_t index, const char *text);
/* `words` has a space before and after each. */
bool token_is_one_of(const outline *o, uint32_t index, const char *words);
/* The last token that starts no later than `place`. */
uint32_t token_at(const outline *o, const char *place);
/* The tokens from `first` up to `end`, with one space for each gap. */
char *spell_tokens(const outline *o, uint32_t first, uint32_t end);

/* outline.c. Strings go to the arena, and stay when the outline is cleared. */
outline read_outline(kp_arena *arena, const char *file, const char *text, size_t size);
void clear_outline(outline *o);
/* The innermost one, or NULL. */
const declaration *declaration_at(const outline *o, uint32_t index);
char *qualified_name(const outline *o, const declaration *d);
/* The next token that is not inside brackets that open at this one. */
uint32_t skip_token(const outline *o, uint32_t index);
/* The > that closes a <, or the < itself if it seems to be a comparison. */
uint32_t closing_angle(const outline *o, uint32_t open, uint32_t end);

#endif
