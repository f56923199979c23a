// SPDX-License-Identifier: Apache-2.0

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "query.h"

typedef enum {
    TOKEN_END,
    TOKEN_INVALID,
    TOKEN_LITERAL,
    TOKEN_WORD,
    TOKEN_FIELD,
    TOKEN_VARIABLE,
    TOKEN_SYMBOL
} token_kind;

typedef struct {
    token_kind kind;
    size_t start;
    size_t length;
    sift_value *literal;
} token;

typedef struct {
    const char *text;
    size_t length;
    token token;
    token variables[MAX_VARIABLES];
    int variable_count;
    int depth;
    sift_error error;
} parser;

typedef enum {
    LEVEL_PIPE,
    LEVEL_DEFAULT,
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_COMPARISON,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_UNARY
} level;

static const struct {
    const char *text;
    node_kind kind;
    level level;
} operators[] = {
    {"|", NODE_PIPE, LEVEL_PIPE},
    {"??", NODE_DEFAULT, LEVEL_DEFAULT},
    {"or", NODE_OR, LEVEL_OR},
    {"and", NODE_AND, LEVEL_AND},
    {"==", NODE_EQUAL, LEVEL_COMPARISON},
    {"!=", NODE_UNEQUAL, LEVEL_COMPARISON},
    {"<", NODE_LESS, LEVEL_COMPARISON},
    {"<=", NODE_AT_MOST, LEVEL_COMPARISON},
    {">", NODE_GREATER, LEVEL_COMPARISON},
    {">=", NODE_AT_LEAST, LEVEL_COMPARISON},
    {"in", NODE_IN, LEVEL_COMPARISON},
    {"+", NODE_ADD, LEVEL_SUM},
    {"-", NODE_SUBTRACT, LEVEL_SUM},
    {"*", NODE_MULTIPLY, LEVEL_PRODUCT},
    {"/", NODE_DIVIDE, LEVEL_PRODUCT},
    {"%", NODE_MODULO, LEVEL_PRODUCT},
};

static node *parse_expression(parser *p, level lowest);

static bool failed(const parser *p)
{
    return p->error.status != SIFT_OK;
}

/* Later errors mostly follow from the first, so that is the one to keep. */
static void *complain(parser *p, sift_status status, const char *message)
{
    if (!failed(p)) {
        error_set(&p->error, status, "%s", message);
        error_locate(&p->error, p->text, p->token.start);
    }
    return NULL;
}

static size_t skip_word(const char *text, size_t at)
{
    while (IS_WORD(text[at]))
        at++;
    return at;
}

static size_t skip_space(const char *text, size_t at)
{
    while (IS_SPACE(text[at]) || text[at] == '#') {
        if (text[at] == '#')
            at += strcspn(text + at, "\n");
        else
            at++;
    }
    return at;
}

static void advance(parser *p)
{
    size_t start = skip_space(p->text, p->token.start + p->token.length);
    size_t end = start + 1;
    char c = p->text[start];

    sift_release(p->token.literal);
    p->token = (token){.kind = TOKEN_SYMBOL, .start = start};

    if (c == '\0' || failed(p)) {
        p->token.kind = TOKEN_END;
        end = start;
    } else if (c == '"' || IS_DIGIT(c)) {
        end = start;
        p->token.literal = c == '"' ? read_string_at(p->text, p->length, &end, &p->error)
                                    : read_number_at(p->text, p->length, &end, &p->error);
        p->token.kind = p->token.literal ? TOKEN_LITERAL : TOKEN_INVALID;
    } else if (IS_WORD(c)) {
        p->token.kind = TOKEN_WORD;
        end = skip_word(p->text, start);
    } else if ((c == '.' || c == '$') && IS_WORD(p->text[end]) && !IS_DIGIT(p->text[end])) {
        p->token.kind = c == '.' ? TOKEN_FIELD : TOKEN_VARIABLE;
        end = skip_word(p->text, end);
    } else if ((strchr("=!<>", c) && p->text[end] == '=') || (c == '?' && p->text[end] == '?')) {
        end++;
    } else if (!strchr(".$|?<>=+-*/%()[]{},:;", c)) {
        p->token.kind = TOKEN_INVALID;
        complain(p, SIFT_ERROR_SYNTAX, "unexpected character");
    }
    p->token.length = end - start;
}

static bool at(const parser *p, const char *text)
{
    if (p->token.kind != TOKEN_SYMBOL && p->token.kind != TOKEN_WORD)
        return false;
    return strlen(text) == p->token.length &&
           memcmp(p->text + p->token.start, text, p->token.length) == 0;
}

static bool accept(parser *p, const char *text)
{
    if (!at(p, text))
        return false;
    advance(p);
    return true;
}

static void expect(parser *p, const char *text)
{
    if (!accept(p, text)) {
        char message[32];
        snprintf(message, sizeof message, "expected '%s'", text);
        complain(p, SIFT_ERROR_SYNTAX, message);
    }
}

static node *new_node(const parser *p, node_kind kind)
{
    node *n = sift_allocate(1, sizeof *n);
    n->kind = kind;
    n->offset = p->token.start;
    return n;
}

/* Parsing goes on after an error, so a child may be missing. Such a tree is only ever freed. */
static node *adopt(parser *p, node *parent, node *child)
{
    parent->children = sift_reserve(parent->children, &parent->capacity, parent->count + 1,
                                    sizeof child);
    parent->children[parent->count++] = child;
    if (child && child->height >= parent->height)
        parent->height = child->height + 1;
    if (parent->height > SIFT_MAX_DEPTH)
        complain(p, SIFT_ERROR_LIMIT, "the query is nested too deeply");
    return parent;
}

static void free_node(node *n)
{
    if (!n)
        return;
    for (size_t i = 0; i < n->count; i++)
        free_node(n->children[i]);
    free(n->children);
    sift_release(n->literal);
    free(n);
}

static node *constant(const parser *p, sift_value *value)
{
    node *n = new_node(p, NODE_LITERAL);
    n->literal = value;
    return n;
}

static node *take_constant(parser *p, sift_value *value)
{
    node *n = constant(p, value);
    advance(p);
    return n;
}

static node *parse_array(parser *p)
{
    node *array = new_node(p, NODE_ARRAY);
    advance(p);
    if (accept(p, "]"))
        return array;
    do
        adopt(p, array, parse_expression(p, LEVEL_PIPE));
    while (accept(p, ","));
    expect(p, "]");
    return array;
}

static void parse_member(parser *p, node *object)
{
    if (p->token.kind != TOKEN_WORD) {
        adopt(p, object, parse_expression(p, LEVEL_UNARY));
        expect(p, ":");
        adopt(p, object, parse_expression(p, LEVEL_PIPE));
        return;
    }

    sift_value *name = sift_string(p->text + p->token.start, p->token.length);
    adopt(p, object, take_constant(p, name));
    if (accept(p, ":")) {
        adopt(p, object, parse_expression(p, LEVEL_PIPE));
    } else {
        node *field = adopt(p, new_node(p, NODE_INDEX), new_node(p, NODE_INPUT));
        adopt(p, object, adopt(p, field, constant(p, sift_retain(name))));
    }
}

static node *parse_object(parser *p)
{
    node *object = new_node(p, NODE_OBJECT);
    advance(p);
    if (accept(p, "}"))
        return object;
    do
        parse_member(p, object);
    while (accept(p, ","));
    expect(p, "}");
    return object;
}

static node *parse_if(parser *p)
{
    node *choice = new_node(p, NODE_IF);
    advance(p);
    do {
        adopt(p, choice, parse_expression(p, LEVEL_PIPE));
        expect(p, "then");
        adopt(p, choice, parse_expression(p, LEVEL_PIPE));
    } while (accept(p, "elif"));

    if (accept(p, "else"))
        adopt(p, choice, parse_expression(p, LEVEL_PIPE));
    else
        adopt(p, choice, new_node(p, NODE_INPUT));
    expect(p, "end");
    return choice;
}

static node *parse_let(parser *p)
{
    advance(p);
    if (p->token.kind != TOKEN_VARIABLE)
        return complain(p, SIFT_ERROR_SYNTAX, "expected a variable");
    if (p->variable_count == MAX_VARIABLES)
        return complain(p, SIFT_ERROR_LIMIT, "too many variables");

    token name = p->token;
    node *let = new_node(p, NODE_LET);
    let->slot = p->variable_count;
    advance(p);
    expect(p, "=");
    adopt(p, let, parse_expression(p, LEVEL_PIPE));
    expect(p, ";");

    p->variables[p->variable_count++] = name;
    adopt(p, let, parse_expression(p, LEVEL_PIPE));
    p->variable_count--;
    return let;
}

static node *parse_variable(parser *p)
{
    for (int slot = p->variable_count - 1; slot >= 0; slot--) {
        const token *name = &p->variables[slot];
        if (name->length == p->token.length &&
            memcmp(p->text + name->start, p->text + p->token.start, name->length) == 0) {
            node *variable = new_node(p, NODE_VARIABLE);
            variable->slot = slot;
            advance(p);
            return variable;
        }
    }
    return complain(p, SIFT_ERROR_NOT_FOUND, "unknown variable");
}

static node *parse_call(parser *p)
{
    const function *callee = function_find(p->text + p->token.start, p->token.length);
    if (!callee)
        return complain(p, SIFT_ERROR_NOT_FOUND, "unknown function");

    node *n = new_node(p, NODE_CALL);
    n->function = callee;
    advance(p);
    if (accept(p, "(") && !accept(p, ")")) {
        do
            adopt(p, n, parse_expression(p, LEVEL_PIPE));
        while (accept(p, ","));
        expect(p, ")");
    }

    if (!failed(p) && (n->count < callee->fewest_arguments || n->count > callee->most_arguments)) {
        error_set(&p->error, SIFT_ERROR_SYNTAX, "too %s arguments for %s",
                  n->count < callee->fewest_arguments ? "few" : "many", callee->name);
        error_locate(&p->error, p->text, n->offset);
    }
    return n;
}

static node *parse_word(parser *p)
{
    if (at(p, "null"))
        return take_constant(p, sift_null());
    if (at(p, "true") || at(p, "false"))
        return take_constant(p, sift_boolean(at(p, "true")));
    if (at(p, "if"))
        return parse_if(p);
    if (at(p, "let"))
        return parse_let(p);
    return parse_call(p);
}

static node *parse_primary(parser *p)
{
    switch (p->token.kind) {
    case TOKEN_LITERAL:
        return take_constant(p, sift_retain(p->token.literal));
    case TOKEN_WORD:
        return parse_word(p);
    case TOKEN_VARIABLE:
        return parse_variable(p);
    case TOKEN_FIELD:
        return new_node(p, NODE_INPUT);
    default:
        break;
    }

    if (at(p, "["))
        return parse_array(p);
    if (at(p, "{"))
        return parse_object(p);
    if (at(p, ".") || at(p, "$")) {
        node *n = new_node(p, at(p, ".") ? NODE_INPUT : NODE_ROOT);
        advance(p);
        return n;
    }
    if (accept(p, "(")) {
        node *inner = parse_expression(p, LEVEL_PIPE);
        expect(p, ")");
        return inner;
    }
    return complain(p, SIFT_ERROR_SYNTAX, "expected an expression");
}

static node *parse_subscript(parser *p, node *subject)
{
    node *n = adopt(p, new_node(p, NODE_INDEX), subject);
    advance(p);
    adopt(p, n, at(p, ":") ? constant(p, sift_null()) : parse_expression(p, LEVEL_PIPE));
    if (accept(p, ":")) {
        n->kind = NODE_SLICE;
        adopt(p, n, at(p, "]") ? constant(p, sift_null()) : parse_expression(p, LEVEL_PIPE));
    }
    expect(p, "]");
    return n;
}

static node *parse_postfix(parser *p)
{
    node *n = parse_primary(p);
    while (!failed(p)) {
        if (p->token.kind == TOKEN_FIELD) {
            sift_value *name = sift_string(p->text + p->token.start + 1, p->token.length - 1);
            n = adopt(p, new_node(p, NODE_INDEX), n);
            adopt(p, n, take_constant(p, name));
        } else if (at(p, "[")) {
            n = parse_subscript(p, n);
        } else if (at(p, "?")) {
            n = adopt(p, new_node(p, NODE_TRY), n);
            advance(p);
        } else {
            break;
        }
    }
    return n;
}

static node *parse_unary(parser *p)
{
    bool is_not = at(p, "not");
    if (!is_not && !at(p, "-"))
        return parse_postfix(p);

    node *n = new_node(p, is_not ? NODE_NOT : NODE_NEGATE);
    advance(p);
    return adopt(p, n, parse_expression(p, is_not ? LEVEL_COMPARISON : LEVEL_UNARY));
}

static node *parse_expression(parser *p, level lowest)
{
    if (p->depth == SIFT_MAX_DEPTH)
        return complain(p, SIFT_ERROR_LIMIT, "the query is nested too deeply");

    p->depth++;
    node *left = parse_unary(p);
    bool compared = false;
    while (!failed(p)) {
        size_t i = 0;
        while (i < COUNT_OF(operators) && !at(p, operators[i].text))
            i++;
        if (i == COUNT_OF(operators) || operators[i].level < lowest)
            break;
        if (compared && operators[i].level == LEVEL_COMPARISON)
            complain(p, SIFT_ERROR_SYNTAX, "comparisons cannot be chained");
        compared = operators[i].level == LEVEL_COMPARISON;

        left = adopt(p, new_node(p, operators[i].kind), left);
        advance(p);
        adopt(p, left, parse_expression(p, (level)(operators[i].level + 1)));
    }
    p->depth--;
    return left;
}

sift_query *sift_query_compile(const char *text, sift_error *error)
{
    parser p = {.text = text, .length = strlen(text)};
    advance(&p);
    node *root = parse_expression(&p, LEVEL_PIPE);
    if (p.token.kind != TOKEN_END)
        complain(&p, SIFT_ERROR_SYNTAX, "expected an operator");
    sift_release(p.token.literal);

    if (error)
        *error = p.error;
    if (failed(&p)) {
        free_node(root);
        return NULL;
    }

    sift_query *query = sift_allocate(1, sizeof *query);
    query->text = memcpy(sift_allocate(p.length + 1, 1), text, p.length);
    query->root = root;
    return query;
}

void sift_query_free(sift_query *query)
{
    if (!query)
        return;
    free_node(query->root);
    free(query->text);
    free(query);
}
