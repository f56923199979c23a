// Parses a script and emits its bytecode in one pass.
#include <string.h>

#include "lexer.h"

enum {
  MAX_LOCALS = 200,
  MAX_GUARDS = 32,
  MAX_ARGUMENTS = 255,
  MAX_CONSTANTS = 1 << 16,
  MAX_TARGETS = 16,
  GUARD_TRY = -1,
};

// From the loosest binding to the tightest.
typedef enum {
  LEVEL_NONE, LEVEL_OR, LEVEL_AND, LEVEL_NOT, LEVEL_COMPARE,
  LEVEL_RANGE, LEVEL_SUM, LEVEL_PRODUCT, LEVEL_SIGN, LEVEL_POWER,
} Level;

#define BINARY_OPERATORS(X)                                                             \
  X(OR, OR, OR) X(AND, AND, AND)                                                        \
  X(EQUAL, COMPARE, EQUAL) X(NOT_EQUAL, COMPARE, NOT_EQUAL)                             \
  X(LESS, COMPARE, LESS) X(LESS_EQUAL, COMPARE, LESS_EQUAL)                             \
  X(GREATER, COMPARE, GREATER) X(GREATER_EQUAL, COMPARE, GREATER_EQUAL)                 \
  X(IN, COMPARE, IN) X(NOT, COMPARE, IN) X(DOTS, RANGE, RANGE)                          \
  X(PLUS, SUM, ADD) X(MINUS, SUM, SUBTRACT) X(STAR, PRODUCT, MULTIPLY)                  \
  X(SLASH, PRODUCT, DIVIDE) X(SLASHES, PRODUCT, FLOOR_DIVIDE)                           \
  X(PERCENT, PRODUCT, MODULO) X(STARS, POWER, POWER)

static const struct {
  Level level;
  Opcode opcode;
} binary_operators[TOKEN_COUNT] = {
#define X(token, level, opcode) [TOKEN_##token] = {LEVEL_##level, OP_##opcode},
  BINARY_OPERATORS(X)
#undef X
};

// Jumps whose common target is not known yet. They are chained through their operands, each of
// which holds the offset of the previous one plus 1, so the empty list is 0.
typedef int JumpList;

typedef struct {
  const char *name;
  size_t length;  // 0 for a slot that the compiler uses itself
  bool constant;
} Local;

typedef struct {
  Opcode load;
  int index;
  bool constant;
} Variable;

typedef struct {
  int local_count, guard_count;
} Scope;

typedef struct Loop {
  struct Loop *outer;
  Scope scope;
  int start;
  JumpList exits;
} Loop;

// The state of one function while it is compiled.
typedef struct Unit {
  struct Unit *outer;
  Proto *proto;
  Local locals[MAX_LOCALS];
  int local_count;
  // The handlers that are active here: GUARD_TRY, or the slot of a deferred function.
  int guards[MAX_GUARDS];
  int guard_count;
  int block_start;  // the first local of the innermost block; 0 at the top level of the script
  int last_target;
  Loop *loop;
  int open_brackets;
} Unit;

typedef struct {
  Vm *vm;
  Lexer lexer;
  Token token;  // the next one, which has not been consumed
  int line;     // of the token before it
  Unit *unit;
  int depth;
  Token last_name;
  bool last_is_constant;
} Compiler;

static void parse_expression(Compiler *c);
static void parse_statement(Compiler *c);
static void parse_statements(Compiler *c);

#define FAIL(c, ...) vm_syntax_error((c)->vm, (c)->token.position, __VA_ARGS__)

// Tokens

static Token token_take(Compiler *c) {
  Token taken = c->token;
  c->line = taken.position.line;
  c->token = lexer_next(&c->lexer);
  return taken;
}

static bool token_accept(Compiler *c, TokenKind kind) {
  if (c->token.kind != kind) return false;
  token_take(c);
  return true;
}

static _Noreturn void token_unexpected(Compiler *c, const char *wanted) {
  switch (c->token.kind) {
    case TOKEN_EOF:
      FAIL(c, "expected %s, found the end of the script", wanted);
    case TOKEN_STRING:
    case TOKEN_STRING_PART:
      FAIL(c, "expected %s, found a string", wanted);
    default:
      FAIL(c, "expected %s, found '%.*s'", wanted, (int)c->token.length, c->token.text);
  }
}

static void token_expect(Compiler *c, TokenKind kind) {
  if (token_accept(c, kind)) return;
  char quoted[16];
  snprintf(quoted, sizeof quoted, "'%s'", lexer_spelling(kind));
  token_unexpected(c, quoted);
}

static Token token_expect_name(Compiler *c) {
  if (c->token.kind != TOKEN_NAME) token_unexpected(c, "a name");
  return token_take(c);
}

static String *token_string(Compiler *c, Token token) {
  return string_new(c->vm, token.text, token.length);
}

// Outside brackets, a line break ends an expression that is complete.
static bool token_continues_line(const Compiler *c) {
  return !c->token.starts_line || c->unit->open_brackets > 0;
}

static bool token_ends_block(const Compiler *c) {
  switch (c->token.kind) {
    case TOKEN_EOF:
    case TOKEN_END:
    case TOKEN_ELIF:
    case TOKEN_ELSE:
    case TOKEN_CATCH:
      return true;
    default:
      return false;
  }
}

static bool token_ends_statement(const Compiler *c) {
  return c->token.starts_line || c->token.kind == TOKEN_SEMICOLON || token_ends_block(c);
}

// Code

static int emit_offset(const Compiler *c) {
  return (int)c->unit->proto->code_count;
}

static void emit_at(Compiler *c, int line, Opcode opcode, int operand) {
  Proto *proto = c->unit->proto;
  if (operand > MAX_OPERAND || proto->code_count >= MAX_OPERAND) FAIL(c, "function is too long");
  HEAP_RESERVE(c->vm, proto->code, proto->code_capacity, proto->code_count + 1);
  HEAP_RESERVE(c->vm, proto->lines, proto->line_capacity, proto->code_count + 1);
  proto->lines[proto->code_count] = line;
  proto->code[proto->code_count++] = INSTRUCTION(opcode, operand);
}

static void emit(Compiler *c, Opcode opcode, int operand) {
  emit_at(c, c->line, opcode, operand);
}

static JumpList emit_jump(Compiler *c, Opcode opcode, JumpList others) {
  emit(c, opcode, others);
  return emit_offset(c);
}

static void emit_target(Compiler *c, JumpList jumps) {
  while (jumps != 0) {
    Instruction *jump = &c->unit->proto->code[jumps - 1];
    jumps = OPERAND_OF(*jump);
    *jump = INSTRUCTION(OPCODE_OF(*jump), emit_offset(c));
  }
  c->unit->last_target = emit_offset(c);
}

static int constant_add(Compiler *c, Value value) {
  List *constants = c->unit->proto->constants;
  if (constants->count == MAX_CONSTANTS) FAIL(c, "function has too many constants");
  list_push(c->vm, constants, value);
  return (int)constants->count - 1;
}

static int constant_name(Compiler *c) {
  return constant_add(c, value_of(token_string(c, token_expect_name(c))));
}

static void emit_literal(Compiler *c, Value value) {
  if (value.type == TYPE_INT && value.integer <= MAX_OPERAND) {
    emit(c, OP_INT, (int)value.integer);
  } else {
    emit(c, OP_CONSTANT, constant_add(c, value));
  }
}

// Variables and scopes

static int local_find(const Unit *unit, Token name) {
  for (int slot = unit->local_count - 1; slot > 0; slot--) {
    const Local *local = &unit->locals[slot];
    if (local->length == name.length && memcmp(local->name, name.text, name.length) == 0) {
      return slot;
    }
  }
  return -1;
}

// Claims the value on top of the stack as a local that has no name.
static int local_reserve(Compiler *c) {
  if (c->unit->local_count == MAX_LOCALS) FAIL(c, "function has too many variables");
  c->unit->locals[c->unit->local_count] = (Local){0};
  return c->unit->local_count++;
}

static _Noreturn void variable_fail(Compiler *c, Token name, const char *problem) {
  vm_syntax_error(c->vm, name.position, "'%.*s' %s", (int)name.length, name.text, problem);
}

static int local_declare(Compiler *c, Token name, bool constant) {
  if (local_find(c->unit, name) >= c->unit->block_start) {
    variable_fail(c, name, "is already declared");
  }
  int slot = local_reserve(c);
  c->unit->locals[slot] = (Local){name.text, name.length, constant};
  return slot;
}

static void global_declare(Compiler *c, Token name, bool constant) {
  int index = vm_global(c->vm, token_string(c, name));
  Global *global = &c->vm->globals[index];
  if (global->declared) variable_fail(c, name, "is already declared");
  global->declared = true;
  global->constant = constant;
  emit(c, OP_INIT_GLOBAL, index);
}

// A function may mention a global that is declared further down, so these checks come last.
static void global_check_all(Vm *vm) {
  for (size_t i = 0; i < vm->global_count; i++) {
    const Global *global = &vm->globals[i];
    if (!global->declared && global->value.type == TYPE_UNSET) {
      vm_syntax_error(vm, global->first_use, "'%s' is not declared", global->name->bytes);
    }
    if (global->constant && global->first_assignment.line > 0) {
      vm_syntax_error(vm, global->first_assignment, "'%s' is a constant", global->name->bytes);
    }
  }
}

static Variable variable_resolve(Compiler *c, Unit *unit, Token name) {
  if (!unit) {
    int index = vm_global(c->vm, token_string(c, name));
    Global *global = &c->vm->globals[index];
    if (global->first_use.line == 0) global->first_use = name.position;
    return (Variable){OP_GET_GLOBAL, index, false};
  }
  int slot = local_find(unit, name);
  if (slot >= 0) return (Variable){OP_GET_LOCAL, slot, unit->locals[slot].constant};

  Variable outside = variable_resolve(c, unit->outer, name);
  if (outside.load == OP_GET_GLOBAL) return outside;
  Capture capture = {outside.load == OP_GET_LOCAL, outside.index};
  Proto *proto = unit->proto;
  size_t index = 0;
  while (index < proto->capture_count && (proto->captures[index].is_local != capture.is_local ||
                                          proto->captures[index].index != capture.index)) {
    index++;
  }
  if (index == proto->capture_count) {
    HEAP_RESERVE(c->vm, proto->captures, proto->capture_capacity, index + 1);
    proto->captures[proto->capture_count++] = capture;
  }
  return (Variable){OP_GET_CAPTURE, (int)index, outside.constant};
}

static Scope scope_here(const Compiler *c) {
  return (Scope){c->unit->local_count, c->unit->guard_count};
}

static JumpList guard_push(Compiler *c, int guard) {
  if (c->unit->guard_count == MAX_GUARDS) FAIL(c, "too many 'try' and 'defer' are active");
  c->unit->guards[c->unit->guard_count++] = guard;
  return emit_jump(c, OP_TRY, 0);
}

static void emit_deferred_call(Compiler *c, int slot) {
  emit(c, OP_GET_LOCAL, slot);
  emit(c, OP_CALL, 0);
  emit(c, OP_POP, 1);
}

static void emit_guard_exits(Compiler *c, int remaining) {
  for (int i = c->unit->guard_count - 1; i >= remaining; i--) {
    emit(c, OP_END_TRY, 0);
    if (c->unit->guards[i] != GUARD_TRY) emit_deferred_call(c, c->unit->guards[i]);
  }
}

// Emits the way out to a scope. The compiler stays where it is, as it must after a 'break'.
static void emit_scope_exit(Compiler *c, Scope scope) {
  emit_guard_exits(c, scope.guard_count);
  int surplus = c->unit->local_count - scope.local_count;
  if (surplus > 0) emit(c, OP_POP, surplus);
}

static void scope_close(Compiler *c, Scope scope) {
  emit_scope_exit(c, scope);
  c->unit->local_count = scope.local_count;
  c->unit->guard_count = scope.guard_count;
}

// Functions

static void unit_open(Compiler *c, Unit *unit, String *name) {
  *unit = (Unit){.outer = c->unit, .local_count = 1, .block_start = c->unit ? 1 : 0};
  unit->proto = heap_object(c->vm, TYPE_PROTO, sizeof(Proto));
  unit->proto->name = name;
  unit->proto->constants = list_new(c->vm, NULL, 0);
  c->unit = unit;
}

// Returns the value on top of the stack, and leaves a closure in the enclosing function.
static void unit_close(Compiler *c) {
  Proto *proto = c->unit->proto;
  emit_guard_exits(c, 0);
  emit(c, OP_RETURN, 0);
  c->unit = c->unit->outer;
  if (c->unit) emit(c, OP_CLOSURE, constant_add(c, value_of(proto)));
}

static void parse_parameters(Compiler *c, TokenKind closer) {
  Proto *proto = c->unit->proto;
  c->unit->open_brackets++;
  while (c->token.kind != closer) {
    proto->has_rest = token_accept(c, TOKEN_ELLIPSIS);
    local_declare(c, token_expect_name(c), false);
    if (proto->has_rest) break;
    proto->arity++;
    if (!token_accept(c, TOKEN_COMMA)) break;
  }
  c->unit->open_brackets--;
  token_expect(c, closer);
}

static void parse_function(Compiler *c, String *name) {
  Unit unit;
  unit_open(c, &unit, name);
  token_expect(c, TOKEN_OPEN_PAREN);
  parse_parameters(c, TOKEN_CLOSE_PAREN);
  parse_statements(c);
  token_expect(c, TOKEN_END);
  emit(c, OP_NIL, 0);
  unit_close(c);
}

static void parse_lambda(Compiler *c) {
  Unit unit;
  unit_open(c, &unit, string_from(c->vm, "lambda"));
  unit.open_brackets = unit.outer->open_brackets;
  parse_parameters(c, TOKEN_BAR);
  parse_expression(c);
  unit_close(c);
}

// Expressions

static void parse_descend(Compiler *c) {
  if (++c->depth > MAX_NESTING) FAIL(c, "code is nested too deeply");
}

static int parse_items(Compiler *c, void (*parse_item)(Compiler *), TokenKind closer) {
  int count = 0;
  c->unit->open_brackets++;
  while (c->token.kind != closer) {
    parse_item(c);
    count++;
    if (!token_accept(c, TOKEN_COMMA)) break;
  }
  c->unit->open_brackets--;
  token_expect(c, closer);
  return count;
}

static void parse_map_entry(Compiler *c) {
  if (c->token.kind == TOKEN_NAME) {
    emit(c, OP_CONSTANT, constant_name(c));
  } else {
    parse_expression(c);
  }
  token_expect(c, TOKEN_COLON);
  parse_expression(c);
}

static void parse_interpolation(Compiler *c) {
  int pieces = 0;
  for (;;) {
    Token text = token_take(c);
    if (text.value.string->length > 0) {
      emit_literal(c, text.value);
      pieces++;
    }
    if (text.kind == TOKEN_STRING) break;

    parse_expression(c);
    pieces++;
    // The token after this one is text, and must not be read as code.
    if (c->token.kind == TOKEN_COLON) {
      emit(c, OP_FORMAT, constant_add(c, value_of(lexer_format_spec(&c->lexer))));
    } else if (c->token.kind != TOKEN_CLOSE_BRACE) {
      token_unexpected(c, "'}'");
    }
    c->token = lexer_resume_string(&c->lexer);
  }
  emit(c, OP_JOIN, pieces);
}

// Compiles 'condition then', and returns the jump that is taken if the condition is false.
static JumpList parse_condition(Compiler *c) {
  parse_expression(c);
  token_expect(c, TOKEN_THEN);
  return emit_jump(c, OP_JUMP_IF_FALSE, 0);
}

static void parse_if_expression(Compiler *c) {
  JumpList done = 0;
  do {
    JumpList otherwise = parse_condition(c);
    parse_expression(c);
    done = emit_jump(c, OP_JUMP, done);
    emit_target(c, otherwise);
  } while (token_accept(c, TOKEN_ELIF));
  token_expect(c, TOKEN_ELSE);
  parse_expression(c);
  emit_target(c, done);
}

static void parse_primary(Compiler *c) {
  switch (c->token.kind) {
    case TOKEN_NIL:
      token_take(c);
      emit(c, OP_NIL, 0);
      break;
    case TOKEN_TRUE:
    case TOKEN_FALSE:
      emit(c, OP_BOOL, token_take(c).kind == TOKEN_TRUE);
      break;
    case TOKEN_NUMBER:
    case TOKEN_STRING:
      emit_literal(c, token_take(c).value);
      break;
    case TOKEN_STRING_PART:
      parse_interpolation(c);
      break;
    case TOKEN_NAME: {
      c->last_name = token_take(c);
      Variable variable = variable_resolve(c, c->unit, c->last_name);
      c->last_is_constant = variable.constant;
      emit(c, variable.load, variable.index);
      break;
    }
    case TOKEN_OPEN_PAREN:
      token_take(c);
      c->unit->open_brackets++;
      parse_expression(c);
      c->unit->open_brackets--;
      token_expect(c, TOKEN_CLOSE_PAREN);
      break;
    case TOKEN_OPEN_BRACKET:
      token_take(c);
      emit(c, OP_LIST, parse_items(c, parse_expression, TOKEN_CLOSE_BRACKET));
      break;
    case TOKEN_OPEN_BRACE:
      token_take(c);
      emit(c, OP_MAP, parse_items(c, parse_map_entry, TOKEN_CLOSE_BRACE));
      break;
    case TOKEN_FN:
      token_take(c);
      parse_function(c, string_from(c->vm, "lambda"));
      break;
    case TOKEN_BAR:
      token_take(c);
      parse_lambda(c);
      break;
    case TOKEN_IF:
      token_take(c);
      parse_if_expression(c);
      break;
    default:
      token_unexpected(c, "an expression");
  }
}

static int parse_arguments(Compiler *c) {
  Position start = token_take(c).position;
  int count = parse_items(c, parse_expression, TOKEN_CLOSE_PAREN);
  if (count > MAX_ARGUMENTS) vm_syntax_error(c->vm, start, "call has too many arguments");
  return count;
}

static void parse_bound(Compiler *c, TokenKind follower) {
  if (c->token.kind == follower) {
    emit(c, OP_NIL, 0);
  } else {
    parse_expression(c);
  }
}

static void parse_subscript(Compiler *c) {
  c->unit->open_brackets++;
  parse_bound(c, TOKEN_COLON);
  bool is_slice = token_accept(c, TOKEN_COLON);
  if (is_slice) parse_bound(c, TOKEN_CLOSE_BRACKET);
  emit(c, is_slice ? OP_SLICE : OP_GET_INDEX, 0);
  c->unit->open_brackets--;
  token_expect(c, TOKEN_CLOSE_BRACKET);
}

static void parse_postfix(Compiler *c) {
  parse_primary(c);
  for (;;) {
    int line = c->token.position.line;
    // No statement starts with a dot, so a chain of methods can go on in the next line.
    if (token_accept(c, TOKEN_DOT)) {
      int name = constant_name(c);
      if (c->token.kind == TOKEN_OPEN_PAREN && token_continues_line(c)) {
        int count = parse_arguments(c);
        emit_at(c, line, OP_CALL_METHOD, METHOD_OPERAND(name, count));
      } else {
        emit(c, OP_GET_FIELD, name);
      }
    } else if (!token_continues_line(c)) {
      return;
    } else if (c->token.kind == TOKEN_OPEN_PAREN) {
      emit_at(c, line, OP_CALL, parse_arguments(c));
    } else if (token_accept(c, TOKEN_OPEN_BRACKET)) {
      parse_subscript(c);
    } else {
      return;
    }
  }
}

static void parse_binary(Compiler *c, Level lowest) {
  parse_descend(c);
  if (lowest <= LEVEL_NOT && token_accept(c, TOKEN_NOT)) {
    parse_binary(c, LEVEL_NOT);
    emit(c, OP_NOT, 0);
  } else if (token_accept(c, TOKEN_MINUS)) {
    parse_binary(c, LEVEL_SIGN);
    emit(c, OP_NEGATE, 0);
  } else {
    parse_postfix(c);
  }

  Level previous = LEVEL_NONE;
  while (token_continues_line(c) && binary_operators[c->token.kind].level >= lowest) {
    Level level = binary_operators[c->token.kind].level;
    Opcode opcode = binary_operators[c->token.kind].opcode;
    if (level == LEVEL_COMPARE && previous == level) FAIL(c, "comparisons cannot be chained");
    previous = level;
    Token symbol = token_take(c);
    if (symbol.kind == TOKEN_NOT) token_expect(c, TOKEN_IN);

    if (opcode == OP_AND || opcode == OP_OR) {
      JumpList decided = emit_jump(c, opcode, 0);
      parse_binary(c, level + 1);
      emit_target(c, decided);
    } else {
      // Only ** groups to the right.
      parse_binary(c, level == LEVEL_POWER ? level : level + 1);
      emit_at(c, symbol.position.line, opcode, 0);
      if (symbol.kind == TOKEN_NOT) emit(c, OP_NOT, 0);
    }
  }
  c->depth--;
}

static void parse_expression(Compiler *c) {
  parse_binary(c, LEVEL_OR);
}

// Statements

static void parse_statements(Compiler *c) {
  while (!token_ends_block(c)) {
    if (token_accept(c, TOKEN_SEMICOLON)) continue;
    parse_statement(c);
    if (!token_ends_statement(c)) token_unexpected(c, "the end of the statement");
  }
}

// The values for the names must be on top of the stack.
static void parse_block_with(Compiler *c, const Token *names, int name_count) {
  Scope scope = scope_here(c);
  int outer_start = c->unit->block_start;
  c->unit->block_start = scope.local_count;
  for (int i = 0; i < name_count; i++) local_declare(c, names[i], false);
  parse_statements(c);
  scope_close(c, scope);
  c->unit->block_start = outer_start;
}

static void parse_block(Compiler *c) {
  parse_block_with(c, NULL, 0);
}

static int parse_names(Compiler *c, Token names[MAX_TARGETS]) {
  int count = 0;
  do {
    if (count == MAX_TARGETS) FAIL(c, "too many names");
    names[count++] = token_expect_name(c);
  } while (token_accept(c, TOKEN_COMMA));
  return count;
}

static void parse_let(Compiler *c) {
  bool constant = token_take(c).kind == TOKEN_CONST;
  Token names[MAX_TARGETS];
  int count = parse_names(c, names);
  if (constant || count > 1 || c->token.kind == TOKEN_ASSIGN) {
    token_expect(c, TOKEN_ASSIGN);
    parse_expression(c);
  } else {
    emit(c, OP_NIL, 0);
  }
  if (count > 1) emit(c, OP_UNPACK, count);

  if (c->unit->block_start == 0) {
    for (int i = count - 1; i >= 0; i--) global_declare(c, names[i], constant);
  } else {
    for (int i = 0; i < count; i++) local_declare(c, names[i], constant);
  }
}

static void parse_named_function(Compiler *c) {
  token_take(c);
  Token name = token_expect_name(c);
  if (c->unit->block_start == 0) {
    parse_function(c, token_string(c, name));
    global_declare(c, name, true);
    return;
  }
  // The variable has to exist before the closure does, or the function could not call itself.
  emit(c, OP_NIL, 0);
  int slot = local_declare(c, name, true);
  parse_function(c, token_string(c, name));
  emit(c, OP_SET_LOCAL, slot);
}

static void parse_if(Compiler *c) {
  JumpList done = 0;
  do {
    token_take(c);
    JumpList otherwise = parse_condition(c);
    parse_block(c);
    if (c->token.kind != TOKEN_END) done = emit_jump(c, OP_JUMP, done);
    emit_target(c, otherwise);
  } while (c->token.kind == TOKEN_ELIF);
  if (token_accept(c, TOKEN_ELSE)) parse_block(c);
  token_expect(c, TOKEN_END);
  emit_target(c, done);
}

static void parse_loop_body(Compiler *c, int start, JumpList exit, const Token *names, int count) {
  Loop loop = {c->unit->loop, scope_here(c), start, exit};
  token_expect(c, TOKEN_DO);
  c->unit->loop = &loop;
  parse_block_with(c, names, count);
  c->unit->loop = loop.outer;
  token_expect(c, TOKEN_END);
  emit(c, OP_JUMP, start);
  emit_target(c, loop.exits);
}

static void parse_while(Compiler *c) {
  token_take(c);
  int start = emit_offset(c);
  parse_expression(c);
  parse_loop_body(c, start, emit_jump(c, OP_JUMP_IF_FALSE, 0), NULL, 0);
}

static void parse_for(Compiler *c) {
  token_take(c);
  Token names[MAX_TARGETS];
  int count = parse_names(c, names);
  token_expect(c, TOKEN_IN);

  Scope scope = scope_here(c);
  parse_expression(c);
  emit(c, OP_ITERATE, 0);
  // The iterable, the cursor, and the version if the iterable is a map.
  for (int i = 0; i < 3; i++) local_reserve(c);
  int start = emit_offset(c);
  JumpList exhausted = emit_jump(c, OP_NEXT, 0);
  if (count > 1) emit(c, OP_UNPACK, count);
  parse_loop_body(c, start, exhausted, names, count);
  scope_close(c, scope);
}

static void parse_loop_exit(Compiler *c) {
  Loop *loop = c->unit->loop;
  if (!loop) FAIL(c, "'%s' is outside a loop", lexer_spelling(c->token.kind));
  bool is_break = token_take(c).kind == TOKEN_BREAK;
  emit_scope_exit(c, loop->scope);
  if (is_break) {
    loop->exits = emit_jump(c, OP_JUMP, loop->exits);
  } else {
    emit(c, OP_JUMP, loop->start);
  }
}

static void parse_return(Compiler *c) {
  token_take(c);
  if (token_ends_statement(c)) {
    emit(c, OP_NIL, 0);
  } else {
    parse_expression(c);
  }
  emit_guard_exits(c, 0);
  emit(c, OP_RETURN, 0);
}

static void parse_try(Compiler *c) {
  token_take(c);
  Scope scope = scope_here(c);
  JumpList handler = guard_push(c, GUARD_TRY);
  parse_block(c);
  scope_close(c, scope);
  JumpList done = emit_jump(c, OP_JUMP, 0);

  // The error is now on top of the stack. It becomes the variable of the clause that takes it.
  emit_target(c, handler);
  token_expect(c, TOKEN_CATCH);
  do {
    Token name = token_expect_name(c);
    JumpList otherwise = 0;
    if (token_accept(c, TOKEN_COLON)) {
      JumpList chosen = 0;
      do {
        emit(c, OP_IS_KIND, constant_name(c));
        chosen = emit_jump(c, OP_JUMP_IF_TRUE, chosen);
      } while (token_accept(c, TOKEN_COMMA));
      otherwise = emit_jump(c, OP_JUMP, 0);
      emit_target(c, chosen);
    }
    parse_block_with(c, &name, 1);
    done = emit_jump(c, OP_JUMP, done);
    emit_target(c, otherwise);
  } while (token_accept(c, TOKEN_CATCH));
  token_expect(c, TOKEN_END);
  emit(c, OP_THROW, 0);
  emit_target(c, done);
}

// The statement becomes a closure. Every ordinary way out of the block calls it, and so does a
// handler, which then passes the error on.
static void parse_defer(Compiler *c) {
  token_take(c);
  Unit unit;
  unit_open(c, &unit, string_from(c->vm, "defer"));
  parse_statement(c);
  emit(c, OP_NIL, 0);
  unit_close(c);

  int slot = local_reserve(c);
  JumpList handler = guard_push(c, slot);
  JumpList onward = emit_jump(c, OP_JUMP, 0);
  emit_target(c, handler);
  emit_deferred_call(c, slot);
  emit(c, OP_THROW, 0);
  emit_target(c, onward);
}

// The left side has been compiled as an expression. Its last instruction is the load that the
// assignment has to turn into a store, unless a jump skips that load, as in 'a or b'.
static void parse_assignment(Compiler *c, bool compound, Opcode arithmetic) {
  Proto *proto = c->unit->proto;
  Instruction load = proto->code[proto->code_count - 1];
  if (c->unit->last_target == emit_offset(c)) FAIL(c, "cannot assign to this expression");

  Opcode store;
  int inputs = 0;
  switch (OPCODE_OF(load)) {
    case OP_GET_LOCAL: store = OP_SET_LOCAL; break;
    case OP_GET_CAPTURE: store = OP_SET_CAPTURE; break;
    case OP_GET_GLOBAL: {
      Global *global = &c->vm->globals[OPERAND_OF(load)];
      if (global->first_assignment.line == 0) global->first_assignment = c->last_name.position;
      store = OP_SET_GLOBAL;
      break;
    }
    case OP_GET_FIELD: store = OP_SET_FIELD; inputs = 1; break;
    case OP_GET_INDEX: store = OP_SET_INDEX; inputs = 2; break;
    default: FAIL(c, "cannot assign to this expression");
  }
  if (inputs == 0 && c->last_is_constant) variable_fail(c, c->last_name, "is a constant");

  int line = token_take(c).position.line;
  proto->code_count--;
  if (compound) {
    if (inputs > 0) emit(c, OP_COPY, inputs);
    emit(c, OPCODE_OF(load), OPERAND_OF(load));
  }
  parse_expression(c);
  if (compound) emit_at(c, line, arithmetic, 0);
  emit_at(c, line, store, OPERAND_OF(load));
}

static void parse_expression_statement(Compiler *c) {
  parse_expression(c);
  switch (c->token.kind) {
    case TOKEN_ASSIGN: parse_assignment(c, false, OP_NIL); break;
    case TOKEN_PLUS_ASSIGN: parse_assignment(c, true, OP_ADD); break;
    case TOKEN_MINUS_ASSIGN: parse_assignment(c, true, OP_SUBTRACT); break;
    case TOKEN_STAR_ASSIGN: parse_assignment(c, true, OP_MULTIPLY); break;
    case TOKEN_SLASH_ASSIGN: parse_assignment(c, true, OP_DIVIDE); break;
    case TOKEN_SLASHES_ASSIGN: parse_assignment(c, true, OP_FLOOR_DIVIDE); break;
    case TOKEN_PERCENT_ASSIGN: parse_assignment(c, true, OP_MODULO); break;
    default: emit(c, OP_POP, 1);
  }
}

static void parse_statement(Compiler *c) {
  parse_descend(c);
  switch (c->token.kind) {
    case TOKEN_LET:
    case TOKEN_CONST: parse_let(c); break;
    case TOKEN_FN: parse_named_function(c); break;
    case TOKEN_IF: parse_if(c); break;
    case TOKEN_WHILE: parse_while(c); break;
    case TOKEN_FOR: parse_for(c); break;
    case TOKEN_BREAK:
    case TOKEN_CONTINUE: parse_loop_exit(c); break;
    case TOKEN_RETURN: parse_return(c); break;
    case TOKEN_TRY: parse_try(c); break;
    case TOKEN_DEFER: parse_defer(c); break;
    case TOKEN_THROW: {
      int line = token_take(c).position.line;
      parse_expression(c);
      emit_at(c, line, OP_THROW, 0);
      break;
    }
    case TOKEN_DO:
      token_take(c);
      parse_block(c);
      token_expect(c, TOKEN_END);
      break;
    default:
      parse_expression_statement(c);
  }
  c->depth--;
}

Proto *compile_script(Vm *vm, const String *source) {
  Compiler c = {.vm = vm, .line = 1};
  lexer_init(&c.lexer, vm, source);
  c.token = lexer_next(&c.lexer);

  Unit unit;
  unit_open(&c, &unit, string_from(vm, "script"));
  parse_statements(&c);
  if (c.token.kind != TOKEN_EOF) token_unexpected(&c, "a statement");
  emit(&c, OP_NIL, 0);
  unit_close(&c);
  global_check_all(vm);
  return unit.proto;
}
