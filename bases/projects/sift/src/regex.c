// SPDX-License-Identifier: Apache-2.0

/*
 * A pattern compiles to a program whose threads all advance together, one character at a time.
 * A search therefore takes linear time, whatever the pattern.
 */

#include <stdlib.h>
#include <string.h>

#include "internal.h"

#define MAX_INSTRUCTIONS 2000
#define MAX_REPEAT 255
#define UNBOUNDED (-1)

typedef enum {
    RE_CHARACTER,
    RE_ANY,
    RE_SET,
    RE_NOT_SET,
    RE_SPLIT,
    RE_JUMP,
    RE_SAVE,
    RE_START,
    RE_END,
    RE_BOUNDARY,
    RE_NOT_BOUNDARY,
    RE_MATCH
} opcode;

/* Jumps are relative, so that a piece of a program can be moved or repeated as it is. */
typedef struct {
    opcode op;
    int x;
    int y;
} instruction;

typedef struct {
    uint32_t first;
    uint32_t last;
} range;

struct sift_regex {
    instruction *code;
    int size;
    size_t code_capacity;
    range *ranges;
    int range_count;
    size_t range_capacity;
    int groups;
    bool ignore_case;
};

typedef struct {
    sift_regex *regex;
    const char *pattern;
    size_t length;
    size_t offset;
    int depth;
    sift_error *error;
} compiler;

static const struct {
    char letter;
    int count;
    range ranges[4];
} classes[] = {
    {'d', 1, {{'0', '9'}}},
    {'s', 2, {{'\t', '\r'}, {' ', ' '}}},
    {'w', 4, {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}}},
};

static bool compile_alternatives(compiler *c);

static bool reject(compiler *c, sift_status status, const char *message)
{
    error_set(c->error, status, "%s", message);
    error_locate(c->error, c->pattern, c->offset);
    return false;
}

static char look(const compiler *c, size_t ahead)
{
    return c->offset + ahead < c->length ? c->pattern[c->offset + ahead] : '\0';
}

static bool take(compiler *c, const char *text)
{
    size_t length = strlen(text);
    if (c->length - c->offset < length || memcmp(c->pattern + c->offset, text, length) != 0)
        return false;
    c->offset += length;
    return true;
}

static void emit_at(sift_regex *regex, int at, instruction added)
{
    regex->code = sift_reserve(regex->code, &regex->code_capacity, (size_t)regex->size + 1,
                               sizeof added);
    memmove(regex->code + at + 1, regex->code + at, (size_t)(regex->size - at) * sizeof added);
    regex->code[at] = added;
    regex->size++;
}

static void emit(sift_regex *regex, opcode op, int x, int y)
{
    emit_at(regex, regex->size, (instruction){op, x, y});
}

static void add_range(sift_regex *regex, uint32_t first, uint32_t last)
{
    regex->ranges = sift_reserve(regex->ranges, &regex->range_capacity,
                                 (size_t)regex->range_count + 1, sizeof(range));
    regex->ranges[regex->range_count++] = (range){first, last};
}

static bool take_class(compiler *c)
{
    if (look(c, 0) != '\\')
        return false;

    char letter = look(c, 1);
    bool negated = IS_UPPER(letter);
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        if (classes[i].letter != (negated ? letter - 'A' + 'a' : letter))
            continue;

        uint32_t gap = 0;
        for (int j = 0; j < classes[i].count; j++) {
            range part = classes[i].ranges[j];
            if (negated)
                add_range(c->regex, gap, part.first - 1);
            else
                add_range(c->regex, part.first, part.last);
            gap = part.last + 1;
        }
        if (negated)
            add_range(c->regex, gap, MAX_CODE_POINT);
        c->offset += 2;
        return true;
    }
    return false;
}

static bool take_literal(compiler *c, uint32_t *point)
{
    bool escaped = take(c, "\\");
    if (c->offset == c->length)
        return reject(c, SIFT_ERROR_SYNTAX, "the pattern ends too soon");
    size_t size = utf8_decode(c->pattern + c->offset, c->length - c->offset, point);
    if (size == 0)
        return reject(c, SIFT_ERROR_ENCODING, "invalid UTF-8");

    if (escaped) {
        switch (*point) {
        case 'n':
            *point = '\n';
            break;
        case 'r':
            *point = '\r';
            break;
        case 't':
            *point = '\t';
            break;
        default:
            if (IS_WORD(*point))
                return reject(c, SIFT_ERROR_SYNTAX, "unknown escape");
        }
    }
    c->offset += size;
    return true;
}

static bool compile_set(compiler *c)
{
    opcode op = take(c, "^") ? RE_NOT_SET : RE_SET;
    int start = c->regex->range_count;

    /* As in POSIX, a bracket that comes first is a member. */
    do {
        uint32_t first, last;
        if (take_class(c))
            continue;
        if (!take_literal(c, &first))
            return false;
        last = first;
        if (look(c, 1) != ']' && take(c, "-") && !take_literal(c, &last))
            return false;
        if (last < first)
            return reject(c, SIFT_ERROR_RANGE, "the range runs backwards");
        add_range(c->regex, first, last);
    } while (!take(c, "]"));

    emit(c->regex, op, start, c->regex->range_count);
    return true;
}

static bool compile_group(compiler *c)
{
    int group = take(c, "?:") ? 0 : c->regex->groups++;
    if (group >= SIFT_MAX_GROUPS)
        return reject(c, SIFT_ERROR_LIMIT, "too many groups");
    if (++c->depth > SIFT_MAX_DEPTH)
        return reject(c, SIFT_ERROR_LIMIT, "nested too deeply");

    if (group > 0)
        emit(c->regex, RE_SAVE, 2 * group, 0);
    if (!compile_alternatives(c))
        return false;
    if (!take(c, ")"))
        return reject(c, SIFT_ERROR_SYNTAX, "expected ')'");
    if (group > 0)
        emit(c->regex, RE_SAVE, 2 * group + 1, 0);
    c->depth--;
    return true;
}

static bool compile_atom(compiler *c)
{
    static const struct {
        const char *text;
        opcode op;
    } symbols[] = {
        {".", RE_ANY}, {"^", RE_START}, {"$", RE_END},
        {"\\b", RE_BOUNDARY}, {"\\B", RE_NOT_BOUNDARY},
    };

    if (take(c, "("))
        return compile_group(c);
    if (take(c, "["))
        return compile_set(c);
    for (size_t i = 0; i < COUNT_OF(symbols); i++) {
        if (take(c, symbols[i].text)) {
            emit(c->regex, symbols[i].op, 0, 0);
            return true;
        }
    }

    int start = c->regex->range_count;
    if (take_class(c)) {
        emit(c->regex, RE_SET, start, c->regex->range_count);
        return true;
    }
    if (memchr("*+?{", look(c, 0), 4))
        return reject(c, SIFT_ERROR_SYNTAX, "nothing to repeat");

    uint32_t point;
    if (!take_literal(c, &point))
        return false;
    emit(c->regex, RE_CHARACTER, (int)point, 0);
    return true;
}

static bool take_count(compiler *c, int *count)
{
    if (!IS_DIGIT(look(c, 0)))
        return reject(c, SIFT_ERROR_SYNTAX, "expected a count");
    for (*count = 0; IS_DIGIT(look(c, 0)); c->offset++) {
        *count = *count * 10 + (look(c, 0) - '0');
        if (*count > MAX_REPEAT)
            return reject(c, SIFT_ERROR_LIMIT, "the count is too large");
    }
    return true;
}

static bool take_bounds(compiler *c, int *fewest, int *most)
{
    if (!take_count(c, fewest))
        return false;
    *most = *fewest;
    if (take(c, ",")) {
        *most = UNBOUNDED;
        if (look(c, 0) != '}' && !take_count(c, most))
            return false;
    }
    if (!take(c, "}"))
        return reject(c, SIFT_ERROR_SYNTAX, "expected '}'");
    if (*most != UNBOUNDED && *most < *fewest)
        return reject(c, SIFT_ERROR_RANGE, "the range runs backwards");
    return true;
}

static void emit_choice(sift_regex *regex, int more, int done, bool greedy)
{
    emit(regex, RE_SPLIT, greedy ? more : done, greedy ? done : more);
}

static bool repeat(compiler *c, int start, int fewest, int most, bool greedy)
{
    sift_regex *regex = c->regex;
    int size = regex->size - start;
    int copies = most != UNBOUNDED ? most : fewest > 0 ? fewest : 1;
    if (start + copies * (size + 1) > MAX_INSTRUCTIONS)
        return reject(c, SIFT_ERROR_LIMIT, "the pattern is too large");

    instruction *piece = sift_allocate((size_t)size, sizeof *piece);
    memcpy(piece, regex->code + start, (size_t)size * sizeof *piece);
    regex->size = start;

    for (int copy = 0; copy < copies; copy++) {
        if (copy >= fewest) {
            int rest = (copies - copy) * (size + 1);
            emit_choice(regex, 1, most == UNBOUNDED ? rest + 1 : rest, greedy);
        }
        for (int i = 0; i < size; i++)
            emit_at(regex, regex->size, piece[i]);
    }
    if (most == UNBOUNDED)
        emit_choice(regex, -size, 1, greedy);
    free(piece);
    return true;
}

static bool compile_piece(compiler *c)
{
    int start = c->regex->size;
    int fewest = 0;
    int most = UNBOUNDED;

    if (start > MAX_INSTRUCTIONS)
        return reject(c, SIFT_ERROR_LIMIT, "the pattern is too large");
    if (!compile_atom(c))
        return false;

    if (take(c, "+")) {
        fewest = 1;
    } else if (take(c, "?")) {
        most = 1;
    } else if (take(c, "{")) {
        if (!take_bounds(c, &fewest, &most))
            return false;
    } else if (!take(c, "*")) {
        return true;
    }
    return repeat(c, start, fewest, most, !take(c, "?"));
}

static bool compile_alternatives(compiler *c)
{
    sift_regex *regex = c->regex;
    int start = regex->size;

    while (c->offset < c->length && look(c, 0) != '|' && look(c, 0) != ')') {
        if (!compile_piece(c))
            return false;
    }
    if (!take(c, "|"))
        return true;
    if (regex->size > MAX_INSTRUCTIONS)
        return reject(c, SIFT_ERROR_LIMIT, "the pattern is too large");

    emit_at(regex, start, (instruction){RE_SPLIT, 1, regex->size - start + 2});
    int jump = regex->size;
    emit(regex, RE_JUMP, 0, 0);
    if (!compile_alternatives(c))
        return false;
    regex->code[jump].x = regex->size - jump;
    return true;
}

sift_regex *sift_regex_compile(const char *pattern, size_t length, sift_error *error)
{
    sift_regex *regex = sift_allocate(1, sizeof *regex);
    compiler c = {.regex = regex, .pattern = pattern, .length = length, .error = error};
    error_clear(error);
    regex->groups = 1;
    regex->ignore_case = take(&c, "(?i)");

    emit(regex, RE_SAVE, 0, 0);
    if (compile_alternatives(&c)) {
        if (c.offset == length) {
            emit(regex, RE_SAVE, 1, 0);
            emit(regex, RE_MATCH, 0, 0);
            return regex;
        }
        reject(&c, SIFT_ERROR_SYNTAX, "unmatched ')'");
    }
    sift_regex_free(regex);
    return NULL;
}

int sift_regex_groups(const sift_regex *regex)
{
    return regex->groups;
}

void sift_regex_free(sift_regex *regex)
{
    if (!regex)
        return;
    free(regex->code);
    free(regex->ranges);
    free(regex);
}

typedef struct {
    int at;
    ptrdiff_t saved[2 * SIFT_MAX_GROUPS];
} thread;

/* Threads stand in the order in which a backtracking search would try them. */
typedef struct {
    thread *threads;
    int count;
} queue;

typedef struct {
    const sift_regex *regex;
    const char *text;
    size_t length;
    /* For each instruction, one more than the last offset at which a thread reached it. */
    size_t *reached;
} search;

static bool holds(const search *s, opcode op, size_t offset)
{
    if (op == RE_START)
        return offset == 0;
    if (op == RE_END)
        return offset == s->length;

    bool before = offset > 0 && IS_WORD(s->text[offset - 1]);
    bool after = offset < s->length && IS_WORD(s->text[offset]);
    return (before != after) == (op == RE_BOUNDARY);
}

static void schedule(search *s, queue *q, thread *t, int at, size_t offset)
{
    if (s->reached[at] == offset + 1)
        return;
    s->reached[at] = offset + 1;

    const instruction *step = &s->regex->code[at];
    switch (step->op) {
    case RE_JUMP:
        schedule(s, q, t, at + step->x, offset);
        break;
    case RE_SPLIT:
        schedule(s, q, t, at + step->x, offset);
        schedule(s, q, t, at + step->y, offset);
        break;
    case RE_SAVE: {
        ptrdiff_t earlier = t->saved[step->x];
        t->saved[step->x] = (ptrdiff_t)offset;
        schedule(s, q, t, at + 1, offset);
        t->saved[step->x] = earlier;
        break;
    }
    case RE_START:
    case RE_END:
    case RE_BOUNDARY:
    case RE_NOT_BOUNDARY:
        if (holds(s, step->op, offset))
            schedule(s, q, t, at + 1, offset);
        break;
    default:
        q->threads[q->count] = *t;
        q->threads[q->count].at = at;
        q->count++;
    }
}

static bool lists(const sift_regex *regex, const instruction *step, uint32_t point)
{
    if (step->op == RE_CHARACTER)
        return point == (uint32_t)step->x;
    for (int i = step->x; i < step->y; i++) {
        if (point >= regex->ranges[i].first && point <= regex->ranges[i].last)
            return true;
    }
    return false;
}

static bool consumes(const sift_regex *regex, const instruction *step, uint32_t point)
{
    if (step->op == RE_ANY)
        return point != '\n';

    bool listed = lists(regex, step, point);
    if (!listed && regex->ignore_case)
        listed = lists(regex, step, utf8_lower(point)) || lists(regex, step, utf8_upper(point));
    return step->op == RE_NOT_SET ? !listed : listed;
}

bool sift_regex_search(const sift_regex *regex, const char *text, size_t length, size_t from,
                       sift_span groups[SIFT_MAX_GROUPS])
{
    size_t size = (size_t)regex->size;
    search s = {regex, text, length, sift_allocate(size, sizeof(size_t))};
    queue current = {sift_allocate(size, sizeof(thread)), 0};
    queue next = {sift_allocate(size, sizeof(thread)), 0};
    thread fresh = {0};
    bool found = false;

    for (size_t i = 0; i < COUNT_OF(fresh.saved); i++)
        fresh.saved[i] = -1;

    for (size_t offset = from; offset <= length && (!found || current.count > 0);) {
        uint32_t point = REPLACEMENT_CHARACTER;
        size_t width = utf8_decode(text + offset, length - offset, &point);
        size_t following = offset + (width > 0 ? width : 1);

        if (!found)
            schedule(&s, &current, &fresh, 0, offset);
        for (int i = 0; i < current.count; i++) {
            thread *t = &current.threads[i];
            const instruction *step = &regex->code[t->at];
            if (step->op == RE_MATCH) {
                for (int g = 0; groups && g < SIFT_MAX_GROUPS; g++)
                    groups[g] = (sift_span){t->saved[2 * g], t->saved[2 * g + 1]};
                found = true;
                break;
            }
            if (offset < length && consumes(regex, step, point))
                schedule(&s, &next, t, t->at + 1, following);
        }

        queue spent = current;
        current = next;
        next = (queue){spent.threads, 0};
        offset = following;
    }

    free(s.reached);
    free(current.threads);
    free(next.threads);
    return found;
}
