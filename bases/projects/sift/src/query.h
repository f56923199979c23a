// SPDX-License-Identifier: Apache-2.0

#ifndef SIFT_QUERY_H
#define SIFT_QUERY_H

#include "internal.h"

typedef enum {
    NODE_LITERAL,
    NODE_INPUT,
    NODE_ROOT,
    NODE_VARIABLE,
    NODE_LET,
    NODE_IF,
    NODE_ARRAY,
    NODE_OBJECT,
    NODE_CALL,
    NODE_INDEX,
    NODE_SLICE,
    NODE_TRY,
    NODE_NEGATE,
    NODE_NOT,
    NODE_PIPE,
    NODE_DEFAULT,
    NODE_OR,
    NODE_AND,
    NODE_EQUAL,
    NODE_UNEQUAL,
    NODE_LESS,
    NODE_AT_MOST,
    NODE_GREATER,
    NODE_AT_LEAST,
    NODE_IN,
    NODE_ADD,
    NODE_SUBTRACT,
    NODE_MULTIPLY,
    NODE_DIVIDE,
    NODE_MODULO
} node_kind;

typedef struct node node;
typedef struct function function;

struct node {
    node_kind kind;
    size_t offset;
    int height;
    sift_value *literal;
    const function *function;
    int slot;
    node **children;
    size_t count;
    size_t capacity;
};

struct sift_query {
    char *text;
    node *root;
};

#define MAX_VARIABLES 16
#define MAX_ARGUMENTS 2

typedef struct {
    const sift_query *query;
    sift_value *root;
    sift_value *variables[MAX_VARIABLES];
    sift_error error;
} machine;

typedef struct {
    machine *machine;
    sift_error *error;
    const node *node;
    sift_value *input;
    sift_value *arguments[MAX_ARGUMENTS];
} call;

#define TYPE_BIT(type) (1u << (type))

struct function {
    const char *name;
    sift_value *(*run)(call *);
    unsigned input_types;
    /* An argument without types is left for the function to evaluate, once for each element. */
    unsigned argument_types[MAX_ARGUMENTS];
    size_t fewest_arguments;
    size_t most_arguments;
};

const function *function_find(const char *name, size_t length);
sift_value *evaluate(machine *m, const node *n, sift_value *input);
sift_value *evaluate_sum(sift_value *left, sift_value *right, sift_error *error);
bool evaluate_integer(const sift_value *value, int64_t *integer, sift_error *error);

#endif
