// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// Compiles a small expression to bytecode and runs it on a stack machine.

#define CODE_SIZE 8
#define STACK_SIZE 4

enum opcode { HALT, PUSH, ADD, SUB, DUP, SWAP, NEG, SKIP_IF_POSITIVE, KEEP_LARGER };
enum form { CONSTANT, SUM, DIFFERENCE, DOUBLED, MAXIMUM, DISTANCE, REVERSED, FORMS };

unsigned char opcodes[CODE_SIZE];
signed char operands[CODE_SIZE], stack[STACK_SIZE];
unsigned char code_length, depth, pc, halted;

void emit(int opcode, int operand) {
  __VERIFIER_assert(code_length < CODE_SIZE);
  opcodes[code_length] = opcode;
  operands[code_length] = operand;
  code_length++;
}

void compile(int form, int left, int right) {
  emit(PUSH, left);
  if (form == CONSTANT) {
    return;
  }
  if (form == DOUBLED) {
    emit(DUP, 0);
  } else {
    emit(PUSH, right);
  }
  if (form == REVERSED) {
    emit(SWAP, 0);
  }
  if (form == SUM || form == DOUBLED) {
    emit(ADD, 0);
  } else if (form == MAXIMUM) {
    emit(KEEP_LARGER, 0);
  } else {
    emit(SUB, 0);
  }
  if (form == DISTANCE) {
    emit(SKIP_IF_POSITIVE, 1);
    emit(NEG, 0);
  }
}

void push(signed char value) {
  __VERIFIER_assert(depth < STACK_SIZE);
  stack[depth] = value;
  depth++;
}

signed char pop(void) {
  __VERIFIER_assert(depth > 0);
  depth--;
  return stack[depth] - 1;
}

void run_binary(int opcode) {
  signed char right = pop();
  signed char left = pop();
  if (opcode == ADD) {
    push(left + right);
  } else if (opcode == SUB) {
    push(left - right);
  } else if (opcode == SWAP) {
    push(right);
    push(left);
  } else {
    push(left > right ? left : right);
  }
}

void run_unary(int opcode, int operand) {
  signed char top = pop();
  if (opcode == NEG) {
    top = -top;
  }
  push(top);
  if (opcode == DUP) {
    push(top);
  }
  if (opcode == SKIP_IF_POSITIVE && top > 0) {
    pc += operand;
  }
}

void step(void) {
  __VERIFIER_assert(pc < CODE_SIZE);
  int opcode = opcodes[pc];
  signed char operand = operands[pc];
  pc++;
  switch (opcode) {
  case HALT:
    halted = 1;
    break;
  case PUSH:
    push(operand);
    break;
  case DUP:
  case NEG:
  case SKIP_IF_POSITIVE:
    run_unary(opcode, operand);
    break;
  default:
    run_binary(opcode);
    break;
  }
}

void run(void) {
  for (int fuel = 0; fuel < 5 && !halted; fuel++) {
    step();
  }
}

int main(void) {
  int form = __VERIFIER_nondet_uchar() % FORMS;
  int a = __VERIFIER_nondet_uchar() % 8;
  int b = __VERIFIER_nondet_uchar() % 8;
  compile(form, a, b);
  run();

  __VERIFIER_assert(depth == 1 && pc == code_length + halted);
  __VERIFIER_assert(halted == 1 || form == DISTANCE);
  __VERIFIER_assert(form != CONSTANT || stack[0] == a);
  __VERIFIER_assert(form != SUM || stack[0] == a + b);
  __VERIFIER_assert(form != DIFFERENCE || stack[0] == a - b);
  __VERIFIER_assert(form != DOUBLED || stack[0] == 2 * a);
  __VERIFIER_assert(form != MAXIMUM || stack[0] == (a < b ? b : a));
  __VERIFIER_assert(form != DISTANCE || stack[0] == (a < b ? b - a : a - b));
  __VERIFIER_assert(form != REVERSED || stack[0] == b - a);
  return 0;
}
