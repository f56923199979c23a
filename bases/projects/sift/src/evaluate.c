// SPDX-License-Identifier: Apache-2.0

#include <math.h>

#include "query.h"

#define TYPE_NAME(value) sift_type_name(sift_type_of(value))
#define BOTH_ARE(type, left, right) (sift_type_of(left) == (type) && sift_type_of(right) == (type))

bool evaluate_integer(const sift_value *value, int64_t *integer, sift_error *error)
{
    double number = sift_number_of(value);
    if (sift_type_of(value) != SIFT_NUMBER || number != floor(number)) {
        error_set(error, SIFT_ERROR_TYPE, "expected an integer");
        return false;
    }
    if (fabs(number) > MAX_EXACT_INTEGER) {
        error_set(error, SIFT_ERROR_RANGE, "the integer is too large");
        return false;
    }
    *integer = (int64_t)number;
    return true;
}

static sift_value *mismatch(const char *verb, const sift_value *left, const sift_value *right,
                            sift_error *error)
{
    return error_set(error, SIFT_ERROR_TYPE, "cannot %s %s and %s", verb, TYPE_NAME(left),
                     TYPE_NAME(right));
}

static sift_value *finite_number(double number, sift_error *error)
{
    if (!isfinite(number))
        return error_set(error, SIFT_ERROR_RANGE, "the result is too large");
    return sift_number(number);
}

static bool has_element(const sift_value *array, const sift_value *item)
{
    for (size_t i = 0; i < sift_size(array); i++) {
        if (sift_equal(sift_at(array, i), item))
            return true;
    }
    return false;
}

sift_value *evaluate_sum(sift_value *left, sift_value *right, sift_error *error)
{
    if (sift_type_of(left) == SIFT_NULL)
        return sift_retain(right);
    if (sift_type_of(right) == SIFT_NULL)
        return sift_retain(left);
    if (sift_type_of(left) != sift_type_of(right))
        return mismatch("add", left, right, error);

    sift_value *sum;
    buffer joined = {0};
    switch (sift_type_of(left)) {
    case SIFT_NUMBER:
        return finite_number(sift_number_of(left) + sift_number_of(right), error);
    case SIFT_STRING:
        buffer_add(&joined, sift_bytes_of(left), sift_size(left));
        buffer_add(&joined, sift_bytes_of(right), sift_size(right));
        return buffer_take_string(&joined);
    case SIFT_ARRAY:
        sum = sift_copy(left);
        for (size_t i = 0; i < sift_size(right); i++)
            sift_append(sum, sift_retain(sift_at(right, i)));
        return sum;
    case SIFT_OBJECT:
        sum = sift_copy(left);
        for (size_t i = 0; i < sift_size(right); i++)
            sift_set(sum, sift_key_at(right, i), sift_retain(sift_at(right, i)));
        return sum;
    default:
        return mismatch("add", left, right, error);
    }
}

static sift_value *subtract(const sift_value *left, const sift_value *right, sift_error *error)
{
    if (BOTH_ARE(SIFT_NUMBER, left, right))
        return finite_number(sift_number_of(left) - sift_number_of(right), error);
    if (!BOTH_ARE(SIFT_ARRAY, left, right))
        return mismatch("subtract", left, right, error);

    sift_value *rest = sift_array();
    for (size_t i = 0; i < sift_size(left); i++) {
        if (!has_element(right, sift_at(left, i)))
            sift_append(rest, sift_retain(sift_at(left, i)));
    }
    return rest;
}

static sift_value *scale(node_kind kind, const sift_value *left, const sift_value *right,
                         sift_error *error)
{
    if (!BOTH_ARE(SIFT_NUMBER, left, right))
        return mismatch(kind == NODE_MULTIPLY ? "multiply" : "divide", left, right, error);

    double a = sift_number_of(left);
    double b = sift_number_of(right);
    if (kind == NODE_MULTIPLY)
        return finite_number(a * b, error);
    if (b == 0)
        return error_set(error, SIFT_ERROR_RANGE, "division by zero");
    if (kind == NODE_DIVIDE)
        return finite_number(a / b, error);

    /* With the divisor's sign, `i % length` is always an index. */
    double remainder = fmod(a, b);
    if (remainder != 0 && (remainder < 0) != (b < 0))
        remainder += b;
    return sift_number(remainder);
}

static sift_value *membership(const sift_value *part, const sift_value *whole, sift_error *error)
{
    if (sift_type_of(whole) == SIFT_ARRAY)
        return sift_boolean(has_element(whole, part));
    if (sift_type_of(part) == SIFT_STRING && sift_type_of(whole) == SIFT_OBJECT)
        return sift_boolean(value_member(whole, part) != NULL);
    if (BOTH_ARE(SIFT_STRING, part, whole))
        return sift_boolean(utf8_find(sift_bytes_of(whole), sift_size(whole),
                                      sift_bytes_of(part), sift_size(part), 0) >= 0);
    return error_set(error, SIFT_ERROR_TYPE, "cannot look for %s in %s", TYPE_NAME(part),
                     TYPE_NAME(whole));
}

static sift_value *subscript(const sift_value *subject, const sift_value *key, sift_error *error)
{
    sift_value *found = NULL;
    if (sift_type_of(subject) == SIFT_OBJECT && sift_type_of(key) == SIFT_STRING) {
        found = value_member(subject, key);
    } else if (sift_type_of(subject) == SIFT_ARRAY && sift_type_of(key) == SIFT_NUMBER) {
        int64_t index;
        int64_t size = (int64_t)sift_size(subject);
        if (!evaluate_integer(key, &index, error))
            return NULL;
        if (index < 0)
            index += size;
        if (index >= 0 && index < size)
            found = sift_at(subject, (size_t)index);
    } else if (sift_type_of(subject) != SIFT_NULL) {
        return error_set(error, SIFT_ERROR_TYPE, "cannot index %s with %s", TYPE_NAME(subject),
                         TYPE_NAME(key));
    }
    return found ? sift_retain(found) : sift_null();
}

static bool clamp_bound(const sift_value *bound, size_t size, size_t *position, sift_error *error)
{
    int64_t index;
    if (sift_type_of(bound) == SIFT_NULL)
        return true;
    if (!evaluate_integer(bound, &index, error))
        return false;

    if (index < 0)
        index += (int64_t)size;
    *position = index < 0 ? 0 : (size_t)MIN(index, (int64_t)size);
    return true;
}

static sift_value *slice(const sift_value *subject, const sift_value *from, const sift_value *to,
                         sift_error *error)
{
    const char *bytes = sift_bytes_of(subject);
    if (sift_type_of(subject) == SIFT_NULL)
        return sift_null();
    if (!bytes && sift_type_of(subject) != SIFT_ARRAY)
        return error_set(error, SIFT_ERROR_TYPE, "cannot slice %s", TYPE_NAME(subject));

    size_t size = bytes ? utf8_count(bytes, sift_size(subject)) : sift_size(subject);
    size_t start = 0;
    size_t end = size;
    if (!clamp_bound(from, size, &start, error) || !clamp_bound(to, size, &end, error))
        return NULL;
    if (end < start)
        end = start;

    if (bytes) {
        start = utf8_offset(bytes, sift_size(subject), start);
        end = utf8_offset(bytes, sift_size(subject), end);
        return sift_string(bytes + start, end - start);
    }
    sift_value *part = sift_array();
    for (size_t i = start; i < end; i++)
        sift_append(part, sift_retain(sift_at(subject, i)));
    return part;
}

static sift_value *operate(node_kind kind, sift_value *const operands[], sift_error *error)
{
    sift_value *left = operands[0];
    sift_value *right = operands[1];

    switch (kind) {
    case NODE_NOT:
        return sift_boolean(!sift_is_true(left));
    case NODE_NEGATE:
        if (sift_type_of(left) != SIFT_NUMBER)
            return error_set(error, SIFT_ERROR_TYPE, "cannot negate %s", TYPE_NAME(left));
        return sift_number(-sift_number_of(left));
    case NODE_INDEX:
        return subscript(left, right, error);
    case NODE_SLICE:
        return slice(left, right, operands[2], error);
    case NODE_EQUAL:
        return sift_boolean(sift_equal(left, right));
    case NODE_UNEQUAL:
        return sift_boolean(!sift_equal(left, right));
    case NODE_LESS:
        return sift_boolean(sift_compare(left, right) < 0);
    case NODE_AT_MOST:
        return sift_boolean(sift_compare(left, right) <= 0);
    case NODE_GREATER:
        return sift_boolean(sift_compare(left, right) > 0);
    case NODE_AT_LEAST:
        return sift_boolean(sift_compare(left, right) >= 0);
    case NODE_IN:
        return membership(left, right, error);
    case NODE_ADD:
        return evaluate_sum(left, right, error);
    case NODE_SUBTRACT:
        return subtract(left, right, error);
    default:
        return scale(kind, left, right, error);
    }
}

static sift_value *evaluate_operator(machine *m, const node *n, sift_value *input)
{
    sift_value *operands[3] = {NULL};
    sift_value *result = NULL;
    size_t ready = 0;

    while (ready < n->count && (operands[ready] = evaluate(m, n->children[ready], input)))
        ready++;
    if (ready == n->count)
        result = operate(n->kind, operands, &m->error);
    while (ready > 0)
        sift_release(operands[--ready]);
    return result;
}

static sift_value *evaluate_array(machine *m, const node *n, sift_value *input)
{
    sift_value *array = sift_array();
    for (size_t i = 0; i < n->count; i++) {
        sift_value *item = evaluate(m, n->children[i], input);
        if (!item) {
            sift_release(array);
            return NULL;
        }
        sift_append(array, item);
    }
    return array;
}

static sift_value *evaluate_object(machine *m, const node *n, sift_value *input)
{
    sift_value *parts = evaluate_array(m, n, input);
    if (!parts)
        return NULL;

    sift_value *object = sift_object();
    for (size_t i = 0; i < n->count; i += 2) {
        sift_value *key = sift_at(parts, i);
        if (sift_type_of(key) != SIFT_STRING) {
            sift_release(object);
            object = error_set(&m->error, SIFT_ERROR_TYPE, "a key cannot be %s", TYPE_NAME(key));
            break;
        }
        sift_set(object, key, sift_retain(sift_at(parts, i + 1)));
    }
    sift_release(parts);
    return object;
}

static sift_value *evaluate_if(machine *m, const node *n, sift_value *input)
{
    for (size_t i = 0; i + 1 < n->count; i += 2) {
        sift_value *condition = evaluate(m, n->children[i], input);
        if (!condition)
            return NULL;
        bool taken = sift_is_true(condition);
        sift_release(condition);
        if (taken)
            return evaluate(m, n->children[i + 1], input);
    }
    return evaluate(m, n->children[n->count - 1], input);
}

static sift_value *evaluate_logic(machine *m, const node *n, sift_value *input)
{
    bool decisive = n->kind == NODE_OR;
    for (size_t i = 0; i < n->count; i++) {
        sift_value *operand = evaluate(m, n->children[i], input);
        if (!operand)
            return NULL;
        bool truth = sift_is_true(operand);
        sift_release(operand);
        if (truth == decisive)
            return sift_boolean(decisive);
    }
    return sift_boolean(!decisive);
}

static sift_value *evaluate_sequence(machine *m, const node *n, sift_value *input)
{
    sift_value *first = evaluate(m, n->children[0], input);
    if (!first)
        return NULL;
    if (n->kind == NODE_DEFAULT && sift_type_of(first) != SIFT_NULL)
        return first;

    if (n->kind == NODE_LET)
        m->variables[n->slot] = first;
    sift_value *result = evaluate(m, n->children[1], n->kind == NODE_PIPE ? first : input);
    sift_release(first);
    return result;
}

static sift_value *evaluate_call(machine *m, const node *n, sift_value *input)
{
    const function *callee = n->function;
    call c = {.machine = m, .error = &m->error, .node = n, .input = input};
    sift_value *result = NULL;

    if (!(callee->input_types & TYPE_BIT(sift_type_of(input))))
        return error_set(c.error, SIFT_ERROR_TYPE, "%s does not apply to %s", callee->name,
                         TYPE_NAME(input));

    for (size_t i = 0; i < n->count; i++) {
        if (callee->argument_types[i] == 0)
            continue;
        c.arguments[i] = evaluate(m, n->children[i], input);
        if (!c.arguments[i])
            goto done;
        if (!(callee->argument_types[i] & TYPE_BIT(sift_type_of(c.arguments[i])))) {
            error_set(c.error, SIFT_ERROR_TYPE, "argument %zu of %s cannot be %s", i + 1,
                      callee->name, TYPE_NAME(c.arguments[i]));
            goto done;
        }
    }
    result = callee->run(&c);

done:
    for (size_t i = 0; i < n->count; i++)
        sift_release(c.arguments[i]);
    return result;
}

sift_value *evaluate(machine *m, const node *n, sift_value *input)
{
    sift_value *result;
    switch (n->kind) {
    case NODE_LITERAL:
        return sift_retain(n->literal);
    case NODE_INPUT:
        return sift_retain(input);
    case NODE_ROOT:
        return sift_retain(m->root);
    case NODE_VARIABLE:
        return sift_retain(m->variables[n->slot]);
    case NODE_TRY:
        result = evaluate(m, n->children[0], input);
        error_clear(&m->error);
        return result ? result : sift_null();
    case NODE_ARRAY:
        result = evaluate_array(m, n, input);
        break;
    case NODE_OBJECT:
        result = evaluate_object(m, n, input);
        break;
    case NODE_IF:
        result = evaluate_if(m, n, input);
        break;
    case NODE_AND:
    case NODE_OR:
        result = evaluate_logic(m, n, input);
        break;
    case NODE_LET:
    case NODE_PIPE:
    case NODE_DEFAULT:
        result = evaluate_sequence(m, n, input);
        break;
    case NODE_CALL:
        result = evaluate_call(m, n, input);
        break;
    default:
        result = evaluate_operator(m, n, input);
    }
    if (!result)
        error_locate(&m->error, m->query->text, n->offset);
    return result;
}

sift_value *sift_query_run(const sift_query *query, sift_value *document, sift_error *error)
{
    machine m = {.query = query, .root = document};
    sift_value *result = evaluate(&m, query->root, document);
    if (error)
        *error = m.error;
    return result;
}
