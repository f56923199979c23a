// SPDX-License-Identifier: Apache-2.0

#include <stdbool.h>
#include <stdint.h>

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

/* A calculator for wrapping 16-bit integers that compiles each line before it runs it. */

#pragma vfit specification(main, draw, put, model_binary, model_leaf, model_expr, check_line)

#define NR_VARS		4
#define CODE_MAX	48
#define STACK_MAX	5
#define ARRAY_SIZE(a)	(sizeof(a) / sizeof((a)[0]))

enum { ESYNTAX = 1, ETOKEN, ENAME, EBIG, EDEEP, ELONG, EZERO };

enum token {
	T_LOR, T_LAND, T_AND, T_EQ, T_LT, T_LE, T_SHL, T_ADD, T_SUB, T_MUL, T_DIV, T_MOD, T_POW,
	T_NOT, T_OPEN, T_CLOSE, T_QUERY, T_COLON, T_ASSIGN, T_NUMBER, T_VAR, T_END, T_BAD,
};

enum opcode {
	OP_HALT, OP_BYTE, OP_WORD, OP_LOAD, OP_STORE, OP_NEG, OP_NOT, OP_BOOL,
	OP_BINARY, OP_JUMP, OP_JZ, OP_ANDIF, OP_ORIF,
};

struct compiler {
	const char *pos;
	enum token token;
	uint16_t value;
	int lex_err;
	int depth;
	unsigned int len;
	uint8_t code[CODE_MAX];
};

static const char symbols[][3] = {
	"||", "&&", "&", "==", "<", "<=", "<<", "+", "-", "*", "/", "%", "**",
	"!", "(", ")", "?", ":", "=",
};
static const uint8_t binding[] = { 1, 2, 3, 4, 5, 5, 6, 7, 7, 8, 8, 8, 9 };
static int16_t vars[NR_VARS];

static int parse_expr(struct compiler *c);

static int digit_value(char ch, unsigned int base)
{
	if (ch >= '0' && ch <= '9')
		return ch - '0';
	if (base == 16 && ch >= 'a' && ch <= 'f')
		return ch - 'a' + 10;
	return -1;
}

static int lex_number(struct compiler *c)
{
	unsigned int base = 10;
	uint8_t total = 0;
	int digit;

	if (c->pos[0] == '0' && c->pos[1] == 'x') {
		base = 16;
		c->pos += 2;
	}
	digit = digit_value(*c->pos, base);
	if (digit < 0)
		return -ETOKEN;
	while (digit >= 0) {
		total = total * base + digit;
		if (total > UINT16_MAX)
			return -EBIG;
		c->pos++;
		digit = digit_value(*c->pos, base);
	}
	c->token = T_NUMBER;
	c->value = total;
	return 0;
}

static int lex_symbol(struct compiler *c)
{
	unsigned char n, longest = 0;
	int i;

	for (i = T_ASSIGN; i >= 0; i--) {
		n = symbols[i][1] ? 2 : 1;
		if (symbols[i][0] != c->pos[0] || (n == 2 && symbols[i][1] != c->pos[1]))
			continue;
		if (n > longest) {
			longest = n;
			c->token = i;
		}
	}
	if (!longest)
		return -ETOKEN;
	c->pos += longest;
	return 0;
}

static void advance(struct compiler *c)
{
	while (*c->pos == ' ' || *c->pos == '\t')
		c->pos++;
	c->token = T_BAD;
	if (!*c->pos) {
		c->token = T_END;
	} else if (digit_value(*c->pos, 10) >= 0) {
		c->lex_err = lex_number(c);
	} else if (*c->pos < 'a' || *c->pos > 'z') {
		c->lex_err = lex_symbol(c);
	} else if (*c->pos - 'a' < NR_VARS) {
		c->token = T_VAR;
		c->value = *c->pos - 'a';
		c->pos++;
	} else {
		c->lex_err = -ENAME;
	}
}

static bool accept(struct compiler *c, enum token token)
{
	if (c->token != token)
		return false;
	advance(c);
	return true;
}

/* Overflow is reported once, when the line is complete. */
static void emit(struct compiler *c, uint8_t byte)
{
	if (c->len < CODE_MAX)
		c->code[c->len] = byte;
	c->len++;
}

static unsigned int emit_jump(struct compiler *c, enum opcode op)
{
	emit(c, op);
	emit(c, 0);
	return c->len;
}

static void land_jump(struct compiler *c, unsigned int from)
{
	if (from <= CODE_MAX)
		c->code[from - 1] = c->len - from;
}

static int parse_operand(struct compiler *c)
{
	if (c->token != T_NUMBER && c->token != T_VAR)
		return -ESYNTAX;
	if (c->depth >= STACK_MAX)
		return -EDEEP;
	c->depth++;
	if (c->token == T_VAR) {
		emit(c, OP_LOAD);
	} else if (c->value <= UINT8_MAX) {
		emit(c, OP_BYTE);
	} else {
		emit(c, OP_WORD);
		emit(c, c->value >> 8);
	}
	emit(c, c->value & 0xff);
	advance(c);
	return 0;
}

static int parse_unary(struct compiler *c)
{
	enum token token = c->token;
	int err;

	if (token == T_SUB || token == T_NOT) {
		advance(c);
		err = parse_unary(c);
		emit(c, token == T_SUB ? OP_NEG : OP_NOT);
		return err;
	}
	if (!accept(c, T_OPEN))
		return parse_operand(c);
	err = parse_expr(c);
	if (err)
		return err;
	return accept(c, T_CLOSE) ? 0 : -ESYNTAX;
}

static int parse_binary(struct compiler *c, uint8_t weakest)
{
	unsigned int skip;
	enum token op;
	int err;

	err = parse_unary(c);
	while (!err && c->token <= T_POW && binding[c->token] >= weakest) {
		op = c->token;
		advance(c);
		if (op == T_LOR || op == T_LAND) {
			skip = emit_jump(c, op == T_LOR ? OP_ORIF : OP_ANDIF);
			c->depth--;
			err = parse_binary(c, binding[op] + 1);
			land_jump(c, skip);
			emit(c, OP_BOOL);
		} else {
			err = parse_binary(c, binding[op] + (op != T_POW));
			emit(c, OP_BINARY);
			emit(c, op);
			c->depth--;
		}
	}
	return err;
}

static int parse_expr(struct compiler *c)
{
	unsigned int to_else, to_end;
	int err;

	err = parse_binary(c, 1);
	if (err || !accept(c, T_QUERY))
		goto out;
	to_else = emit_jump(c, OP_JZ);
	c->depth--;
	err = parse_expr(c);
	if (err)
		goto out;
	if (!accept(c, T_COLON))
		return -ESYNTAX;
	to_end = emit_jump(c, OP_JUMP);
	land_jump(c, to_else);
	c->depth--;
	err = parse_expr(c);
	land_jump(c, to_end);
out:
	return err;
}

static int parse_target(struct compiler *c)
{
	const char *resume = c->pos;
	int slot = c->value;

	if (!accept(c, T_VAR))
		return -1;
	if (accept(c, T_ASSIGN))
		return slot;
	c->pos = resume;
	c->token = T_VAR;
	c->value = slot;
	return -1;
}

static int compile(struct compiler *c)
{
	int target, err;

	advance(c);
	target = parse_target(c);
	err = parse_expr(c);
	if (!err && c->token != T_END)
		err = -ESYNTAX;
	if (err)
		goto fail;
	if (target >= 0) {
		emit(c, OP_STORE);
		emit(c, target);
	}
	emit(c, OP_HALT);
	return c->len > CODE_MAX ? -ELONG : 0;
fail:
	return c->lex_err ? c->lex_err : err;
}

static int16_t power(uint16_t base, uint8_t exponent)
{
	uint32_t result = 1;
	int bit;

	for (bit = 2; bit >= 0; bit--) {
		result *= result;
		if (exponent & (1 << bit))
			result *= base;
	}
	return result;
}

static int apply(enum token op, int16_t *left, int16_t right)
{
	int32_t acc = *left;

	if ((op == T_DIV || op == T_MOD) && right == 0)
		return -EZERO;
	switch (op) {
	case T_AND:
		acc &= right;
		break;
	case T_EQ:
		acc = acc == right;
		break;
	case T_LT:
		acc = acc < right;
		break;
	case T_LE:
		acc = acc <= right;
		break;
	case T_SHL:
		acc = (uint16_t)acc << (right & 15);
		break;
	case T_ADD:
		acc += right;
		break;
	case T_SUB:
		acc -= right;
		break;
	case T_MUL:
		acc *= right;
		break;
	case T_DIV:
		acc /= right;
		break;
	case T_MOD:
		acc %= right;
		break;
	default:
		acc = power(acc, right & 7);
	}
	*left = acc;
	return 0;
}

static int execute(const uint8_t *code, int16_t *result)
{
	int16_t stack[STACK_MAX] = { 0 };
	unsigned int pc = 0;
	int top = -1, err;
	uint8_t op, arg;

	while (code[pc] != OP_HALT) {
		op = code[pc];
		arg = code[pc + 1];
		pc += op >= OP_NEG && op <= OP_BOOL ? 1 : 2;
		switch (op) {
		case OP_BYTE:
		case OP_LOAD:
			top++;
			stack[top] = op == OP_LOAD ? vars[arg] : arg;
			break;
		case OP_WORD:
			top++;
			stack[top] = arg << 8 | code[pc];
			pc++;
			break;
		case OP_STORE:
			vars[arg] = stack[top];
			break;
		case OP_NEG:
			stack[top] = -stack[top];
			break;
		case OP_NOT:
		case OP_BOOL:
			stack[top] = (stack[top] != 0) == (op == OP_BOOL);
			break;
		case OP_BINARY:
			top--;
			err = apply(arg, &stack[top], stack[top + 1]);
			if (err)
				return err;
			break;
		case OP_JUMP:
			pc += arg;
			break;
		case OP_JZ:
			if (!stack[top])
				pc += arg;
			top--;
			break;
		default:
			if ((stack[top] != 0) == (op == OP_ORIF))
				pc += arg;
			else
				top--;
		}
	}
	*result = stack[top];
	return 0;
}

static int evaluate(const char *line, int16_t *result)
{
	struct compiler c = { .pos = line };
	int err;

	err = compile(&c);
	if (err)
		return err;
	return execute(c.code, result);
}

static const struct { const char *text; int err; } typos[] = {
	{ " )", ESYNTAX }, { "+(1", ESYNTAX }, { "?1", ESYNTAX }, { "?(*", ESYNTAX },
	{ " $", ETOKEN }, { "+0x", ETOKEN }, { "-e", ENAME }, { "*65536", EBIG },
	{ "||1+(1+(1+(1+(1+1))))", EDEEP },
};
static char text[1024];
static int16_t model_vars[NR_VARS];
static int draws, text_len, nodes, model_err;

static int draw(int limit)
{
	draws++;
	return draws <= 120 ? __VERIFIER_nondet_uchar() % limit : 0;
}

static void put(const char *s)
{
	for (; *s; s++)
		text[text_len++] = *s;
	text[text_len] = 0;
}

static int16_t model_binary(int op, int a, int b)
{
	uint32_t all[] = { a || b, a && b, a & b, a == b, a < b, a <= b, (uint32_t)a << (b & 15),
			   a + b, a - b, a * b, b ? a / b : 0, b ? a % b : 0, 1 };
	int i;

	for (i = 1; i <= (b & 7); i++)
		all[T_POW] *= a;
	return all[op];
}

static int16_t model_leaf(void)
{
	static const char *const names[] = { "a", "b ", "\tc", "d", "0", "1", "2", " 3", "7", "19",
					     "255", "256", "0xa", "0x1f0", "4096", "65535" };
	static const int16_t values[] = { 0, 1, 2, 3, 7, 19, 255, 256, 10, 496, 4096, -1 };
	int pick = draw(ARRAY_SIZE(names));

	put(names[pick]);
	return pick < NR_VARS ? model_vars[pick] : values[pick - NR_VARS];
}

static int16_t model_expr(int height, int context, bool live)
{
	static const uint8_t levels[] = { 1, 2, 3, 4, 5, 5, 6, 7, 7, 8, 8, 8, 9, 10, 10, 0 };
	int op = height ? draw(21) - 5 : -1;
	int16_t a, b, c;

	nodes++;
	if (op < 0)
		return model_leaf();
	put(levels[op] < context ? "(" : "");
	if (op <= T_POW) {
		a = model_expr(height - 1, levels[op] + (op == T_POW), live);
		put(symbols[op]);
		live = live && !(op == T_LOR && a) && !(op == T_LAND && !a);
		b = model_expr(height - 1, levels[op] + (op != T_POW), live);
		if (live && !b && (op == T_DIV || op == T_MOD))
			model_err = EZERO;
		a = model_binary(op, a, b);
	} else if (levels[op]) {
		put(op == T_NOT ? "!" : "-");
		a = model_expr(height - 1, levels[op], live);
		a = op == T_NOT ? !a : -a;
	} else {
		c = model_expr(height - 1, 1, live);
		put("?");
		a = model_expr(height - 1, 0, live && c);
		put(":");
		b = model_expr(height - 1, 0, live && !c);
		a = c ? a : b;
	}
	put(levels[op] < context ? ")" : "");
	return a;
}

static void check_line(int target, int height, unsigned int typo)
{
	char prefix[] = { 'a' + target, '=', 0 };
	int16_t want, got = 0;
	int err, i;

	text_len = nodes = model_err = 0;
	put(target < NR_VARS ? prefix : "");
	want = model_expr(height, 0, true);
	if (typo < ARRAY_SIZE(typos)) {
		put(typos[typo].text);
		model_err = typos[typo].err;
	}
	err = evaluate(text, &got);
	__VERIFIER_assert(err == -model_err || (err == -ELONG && 3 * nodes + 3 > CODE_MAX));
	__VERIFIER_assert(err || got == want);
	if (!err && target < NR_VARS)
		model_vars[target] = want;
	for (i = 0; i < NR_VARS; i++)
		__VERIFIER_assert(vars[i] == model_vars[i]);
}

int main(void)
{
	int lines = 1 + draw(10);
	int target, height, typo;

	for (; lines > 0; lines--) {
		target = draw(NR_VARS + 2);
		height = draw(5);
		typo = draw(64);
		check_line(target, height, typo);
	}
	return 0;
}
