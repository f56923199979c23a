// The virtual machine: calls, errors and the dispatch loop.
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "tansy.h"

enum { MAX_TRACE_LINES = 8 };

void vm_init(Vm *vm) {
  *vm = (Vm){0};
  vm->stack = vm->top = heap_resize(vm, NULL, STACK_SIZE * sizeof *vm->stack);
  vm->frames = heap_resize(vm, NULL, MAX_FRAMES * sizeof *vm->frames);
  vm->global_indices = map_new(vm);
  lib_install(vm);
  // This sets the first allowance.
  heap_collect(vm);
}

void vm_free(Vm *vm) {
  heap_release(vm);
  free(vm->stack);
  free(vm->frames);
  free(vm->handlers);
  free(vm->globals);
}

// Returns the index of the global, which is created without a value if it is new.
int vm_global(Vm *vm, String *name) {
  Value *known = map_find(vm, vm->global_indices, value_of(name));
  if (known) return (int)known->integer;
  HEAP_RESERVE(vm, vm->globals, vm->global_capacity, vm->global_count + 1);
  vm->globals[vm->global_count] = (Global){.name = name, .value = UNSET_VALUE};
  map_set(vm, vm->global_indices, value_of(name), INT_VALUE(vm->global_count));
  return (int)vm->global_count++;
}

// A built-in does not count as declared, so that a script may take its name for something else.
void vm_define(Vm *vm, const char *name, Value value) {
  int index = vm_global(vm, string_from(vm, name));
  vm->globals[index].value = value;
  vm->globals[index].constant = true;
}

// Errors

static int vm_frame_line(const Frame *frame) {
  return frame->closure->proto->lines[frame->next - 1];
}

static String *vm_trace(Vm *vm) {
  String *trace = string_from(vm, "");
  for (int i = vm->frame_count - 1; i > 0; i--) {
    if (vm->frame_count - i > MAX_TRACE_LINES) {
      string_printf(vm, trace, "  and %d more\n", i);
      break;
    }
    string_printf(vm, trace, "  in %s, called from line %d\n",
                  vm->frames[i].closure->proto->name->bytes, vm_frame_line(&vm->frames[i - 1]));
  }
  return trace;
}

_Noreturn void vm_throw(Vm *vm, Error *error) {
  // An error that is thrown again keeps pointing to its origin.
  if (!error->trace) {
    error->trace = vm_trace(vm);
    if (vm->frame_count > 0) error->position.line = vm_frame_line(&vm->frames[vm->frame_count - 1]);
  }
  vm->error = error;
  longjmp(*vm->escape, 1);
}

static Error *vm_describe(Vm *vm, ErrorKind kind, const char *format, va_list arguments) {
#define X(name) #name "Error",
  static const char *const names[] = {ERROR_KINDS(X)};
#undef X
  String *message = string_from(vm, "");
  string_vprintf(vm, message, format, arguments);
  return error_new(vm, string_from(vm, names[kind]), message);
}

_Noreturn void vm_raise(Vm *vm, ErrorKind kind, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Error *error = vm_describe(vm, kind, format, arguments);
  va_end(arguments);
  vm_throw(vm, error);
}

_Noreturn void vm_syntax_error(Vm *vm, Position at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Error *error = vm_describe(vm, SyntaxError, format, arguments);
  va_end(arguments);
  error->position = at;
  vm_throw(vm, error);
}

_Noreturn void vm_exit(Vm *vm, int status) {
  vm->error = NULL;
  vm->exit_status = status;
  longjmp(*vm->escape, 1);
}

// Calls

void vm_push(Vm *vm, Value value) {
  if (vm->top == vm->stack + STACK_SIZE) vm_raise(vm, LimitError, "stack overflow");
  *vm->top++ = value;
}

static void vm_check_count(Vm *vm, const char *name, int count, int fewest, int most) {
  if (count >= fewest && count <= most) return;
  int bound = count < fewest ? fewest : most;
  const char *qualifier = fewest == most ? "" : count < fewest ? "at least " : "at most ";
  vm_raise(vm, TypeError, "%s takes %s%d argument%s, not %d", name, qualifier, bound,
           bound == 1 ? "" : "s", count);
}

// Returns what the letter of a signature asks for, or NULL if the value satisfies it.
static const char *vm_mismatch(char letter, Value value) {
  switch (letter) {
    case 'i': return value.type == TYPE_INT ? NULL : "an int";
    case 'n': return IS_NUMBER(value) ? NULL : "a number";
    case 's': return value.type == TYPE_STRING ? NULL : "a string";
    case 'f': return IS_FUNCTION(value) ? NULL : "a function";
    default: return NULL;
  }
}

// The callee's slot is also the first argument if it holds the receiver of a method, which
// messages do not count.
static void vm_call_native(Vm *vm, const Native *native, Value *callee, int receivers) {
  Value *args = callee + 1 - receivers;
  int count = (int)(vm->top - args);
  const char *letter = native->signature;
  int fewest = (int)strcspn(letter, "|*") - receivers;
  int most = (int)strlen(letter) - (strchr(letter, '|') != NULL) - receivers;
  vm_check_count(vm, native->name, count - receivers, fewest, strchr(letter, '*') ? INT_MAX : most);

  for (int i = 0; i < count && *letter != '*'; i++) {
    if (*letter == '|') letter++;
    const char *wanted = vm_mismatch(*letter++, args[i]);
    if (wanted) {
      vm_raise(vm, TypeError, "argument %d of %s must be %s, not %s", i + 1 - receivers,
               native->name, wanted, value_type_name(args[i]));
    }
  }
  *callee = native->function(vm, args, count);
  vm->top = callee + 1;
}

// Runs a native to its end, but only pushes the frame of a closure.
static void vm_begin_call(Vm *vm, int count) {
  Value *callee = vm->top - count - 1;
  if (callee->type == TYPE_NATIVE) {
    vm_call_native(vm, callee->native, callee, 0);
    return;
  }
  if (callee->type != TYPE_CLOSURE) {
    vm_raise(vm, TypeError, "cannot call %s", value_type_name(*callee));
  }

  const Proto *proto = callee->closure->proto;
  int named = proto->arity;
  vm_check_count(vm, proto->name->bytes, count, named, proto->has_rest ? INT_MAX : named);
  if (vm->frame_count == MAX_FRAMES) vm_raise(vm, LimitError, "stack overflow");
  if (proto->has_rest) {
    vm->top -= count - named;
    vm_push(vm, value_of(list_new(vm, vm->top, (size_t)(count - named))));
  }
  vm->frames[vm->frame_count++] = (Frame){callee->closure, callee, 0};
}

static void vm_begin_method(Vm *vm, Value name, int count) {
  Value *receiver = vm->top - count - 1;
  // Only a function hides a method, so that a key such as "len" does no harm.
  if (receiver->type == TYPE_MAP) {
    Value *entry = map_find(vm, receiver->map, name);
    if (entry && IS_FUNCTION(*entry)) {
      *receiver = *entry;
      vm_begin_call(vm, count);
      return;
    }
  }
  Map *methods = vm->methods[receiver->type];
  Value *method = methods ? map_find(vm, methods, name) : NULL;
  if (!method) {
    vm_raise(vm, TypeError, "%s has no method '%s'", value_type_name(*receiver),
             name.string->bytes);
  }
  vm_call_native(vm, method->native, receiver, 1);
}

// Instructions

static Closure *vm_close_over(Vm *vm, Proto *proto, const Frame *frame) {
  size_t size = sizeof(Closure) + proto->capture_count * sizeof(Cell *);
  Closure *closure = heap_object(vm, TYPE_CLOSURE, size);
  closure->proto = proto;
  for (size_t i = 0; i < proto->capture_count; i++) {
    Capture capture = proto->captures[i];
    if (!capture.is_local) {
      closure->cells[i] = frame->closure->cells[capture.index];
      continue;
    }
    Value *slot = &frame->slots[capture.index];
    if (slot->type != TYPE_CELL) {
      Cell *cell = heap_object(vm, TYPE_CELL, sizeof *cell);
      cell->value = *slot;
      *slot = value_of(cell);
    }
    closure->cells[i] = slot->cell;
  }
  return closure;
}

static Value *vm_local(const Frame *frame, int index) {
  Value *slot = &frame->slots[index];
  return slot->type == TYPE_CELL ? &slot->cell->value : slot;
}

static Value *vm_initialized_global(Vm *vm, int index) {
  Global *global = &vm->globals[index];
  if (global->value.type == TYPE_UNSET) {
    vm_raise(vm, NameError, "'%s' is used before its declaration has run", global->name->bytes);
  }
  return &global->value;
}

static Value vm_field(Vm *vm, Value owner, Value name) {
  const char *field = name.string->bytes;
  if (owner.type == TYPE_MAP) return value_get(vm, owner, name);
  if (owner.type == TYPE_ERROR) {
    const Error *error = owner.error;
    if (strcmp(field, "kind") == 0) return value_of(error->kind);
    if (strcmp(field, "message") == 0) return value_of(error->message);
    if (strcmp(field, "data") == 0) return error->data;
    if (strcmp(field, "line") == 0) return INT_VALUE(error->position.line);
  }
  vm_raise(vm, TypeError, "%s has no field '%s'", value_type_name(owner), field);
}

static void vm_unpack(Vm *vm, Value value, size_t wanted) {
  if (value.type != TYPE_LIST) vm_raise(vm, TypeError, "cannot unpack %s", value_type_name(value));
  if (value.list->count != wanted) {
    vm_raise(vm, ValueError, "expected %zu items to unpack, found %zu", wanted, value.list->count);
  }
  for (size_t i = 0; i < wanted; i++) vm_push(vm, value.list->items[i]);
}

// Pushes the next item of a loop, whose state OP_ITERATE has left on top of the stack.
static bool vm_advance(Vm *vm) {
  Value iterable = vm->top[-3], item;
  if (iterable.type == TYPE_MAP && iterable.map->version != vm->top[-1].integer) {
    vm_raise(vm, ValueError, "the keys of a map changed during a loop over it");
  }
  size_t cursor = (size_t)vm->top[-2].integer;
  if (!value_next(vm, iterable, &cursor, &item)) return false;
  vm->top[-2] = INT_VALUE(cursor);
  vm_push(vm, item);
  return true;
}

#define PUSH(value) vm_push(vm, value)
#define POP() (*--vm->top)
#define TOP (vm->top[-1])
#define CONSTANT(index) (frame->closure->proto->constants->items[index])

// Replaces the two values on top of the stack with an expression of them.
#define BINARY(result)  \
  do {                  \
    Value b = POP();    \
    Value a = TOP;      \
    TOP = (result);     \
  } while (0)

// Executes instructions until only the given number of frames remains.
static void vm_dispatch(Vm *vm, int base) {
  while (vm->frame_count > base) {
    if (vm->fresh_bytes > (vm->gc_stress ? 0 : vm->allowance)) heap_collect(vm);
    Frame *frame = &vm->frames[vm->frame_count - 1];
    Instruction instruction = frame->closure->proto->code[frame->next++];
    Opcode opcode = OPCODE_OF(instruction);
    int operand = OPERAND_OF(instruction);

    switch (opcode) {
      case OP_NIL: PUSH(NIL_VALUE); break;
      case OP_BOOL: PUSH(BOOL_VALUE(operand != 0)); break;
      case OP_INT: PUSH(INT_VALUE(operand)); break;
      case OP_CONSTANT: PUSH(CONSTANT(operand)); break;
      case OP_POP: vm->top -= operand; break;
      case OP_COPY:
        for (int i = 0; i < operand; i++) PUSH(vm->top[-operand]);
        break;
      case OP_UNPACK: vm_unpack(vm, POP(), (size_t)operand); break;

      case OP_GET_LOCAL: PUSH(*vm_local(frame, operand)); break;
      case OP_SET_LOCAL: *vm_local(frame, operand) = POP(); break;
      case OP_GET_CAPTURE: PUSH(frame->closure->cells[operand]->value); break;
      case OP_SET_CAPTURE: frame->closure->cells[operand]->value = POP(); break;
      case OP_GET_GLOBAL: PUSH(*vm_initialized_global(vm, operand)); break;
      case OP_SET_GLOBAL: *vm_initialized_global(vm, operand) = POP(); break;
      case OP_INIT_GLOBAL: vm->globals[operand].value = POP(); break;

      case OP_GET_FIELD: TOP = vm_field(vm, TOP, CONSTANT(operand)); break;
      case OP_SET_FIELD:
        vm->top -= 2;
        if (vm->top[0].type != TYPE_MAP) {
          vm_raise(vm, TypeError, "cannot assign to a field of %s", value_type_name(vm->top[0]));
        }
        map_set(vm, vm->top[0].map, CONSTANT(operand), vm->top[1]);
        break;
      case OP_GET_INDEX: BINARY(value_get(vm, a, b)); break;
      case OP_SET_INDEX:
        vm->top -= 3;
        value_set(vm, vm->top[0], vm->top[1], vm->top[2]);
        break;
      case OP_SLICE:
        vm->top -= 2;
        TOP = value_slice(vm, TOP, vm->top[0], vm->top[1]);
        break;

      case OP_ADD:
      case OP_SUBTRACT:
      case OP_MULTIPLY:
      case OP_DIVIDE:
      case OP_FLOOR_DIVIDE:
      case OP_MODULO:
      case OP_POWER: BINARY(value_arithmetic(vm, opcode, a, b)); break;
      case OP_NEGATE: TOP = value_negate(vm, TOP); break;
      case OP_NOT: TOP = BOOL_VALUE(!IS_TRUE(TOP)); break;
      case OP_EQUAL: BINARY(BOOL_VALUE(value_equal(vm, a, b))); break;
      case OP_NOT_EQUAL: BINARY(BOOL_VALUE(!value_equal(vm, a, b))); break;
      case OP_IN: BINARY(BOOL_VALUE(value_contains(vm, b, a))); break;
      case OP_LESS: BINARY(BOOL_VALUE(value_order(vm, a, b) == ORDER_LESS)); break;
      case OP_GREATER: BINARY(BOOL_VALUE(value_order(vm, a, b) == ORDER_GREATER)); break;
      case OP_LESS_EQUAL:
      case OP_GREATER_EQUAL: {
        // Not the negation of the opposite test, since nan is in no order with anything.
        Value right = POP();
        Order order = value_order(vm, TOP, right);
        Order strict = opcode == OP_LESS_EQUAL ? ORDER_LESS : ORDER_GREATER;
        TOP = BOOL_VALUE(order == strict || order == ORDER_EQUAL);
        break;
      }

      case OP_LIST:
        vm->top -= operand;
        PUSH(value_of(list_new(vm, vm->top, (size_t)operand)));
        break;
      case OP_MAP: {
        Map *map = map_new(vm);
        vm->top -= 2 * operand;
        for (int i = 0; i < operand; i++) map_set(vm, map, vm->top[2 * i], vm->top[2 * i + 1]);
        PUSH(value_of(map));
        break;
      }
      case OP_RANGE:
        if (vm->top[-2].type != TYPE_INT || TOP.type != TYPE_INT) {
          vm_raise(vm, TypeError, "the bounds of a range must be ints");
        }
        BINARY(value_of(range_new(vm, a.integer, b.integer)));
        break;
      case OP_CLOSURE: PUSH(value_of(vm_close_over(vm, CONSTANT(operand).proto, frame))); break;
      case OP_FORMAT: {
        String *text = string_from(vm, "");
        format_with_spec(vm, text, TOP, CONSTANT(operand).string);
        TOP = value_of(text);
        break;
      }
      case OP_JOIN: {
        String *text = string_from(vm, "");
        vm->top -= operand;
        for (int i = 0; i < operand; i++) format_plain(vm, text, vm->top[i]);
        PUSH(value_of(text));
        break;
      }

      case OP_JUMP: frame->next = (size_t)operand; break;
      case OP_JUMP_IF_FALSE:
      case OP_JUMP_IF_TRUE: {
        Value condition = POP();
        if (IS_TRUE(condition) == (opcode == OP_JUMP_IF_TRUE)) frame->next = (size_t)operand;
        break;
      }
      case OP_AND:
      case OP_OR:
        if (IS_TRUE(TOP) == (opcode == OP_OR)) {
          frame->next = (size_t)operand;
        } else {
          vm->top--;
        }
        break;
      case OP_ITERATE: {
        uint32_t version = TOP.type == TYPE_MAP ? TOP.map->version : 0;
        PUSH(INT_VALUE(0));
        PUSH(INT_VALUE(version));
        break;
      }
      case OP_NEXT:
        if (!vm_advance(vm)) frame->next = (size_t)operand;
        break;

      case OP_CALL: vm_begin_call(vm, operand); break;
      case OP_CALL_METHOD:
        vm_begin_method(vm, CONSTANT(METHOD_NAME(operand)), METHOD_COUNT(operand));
        break;
      case OP_RETURN:
        frame->slots[0] = TOP;
        vm->top = frame->slots + 1;
        vm->frame_count--;
        break;

      case OP_TRY:
        HEAP_RESERVE(vm, vm->handlers, vm->handler_capacity, vm->handler_count + 1);
        // Taking the slot for the error now means that catching it cannot overflow the stack.
        PUSH(NIL_VALUE);
        vm->top--;
        vm->handlers[vm->handler_count++] = (Handler){vm->frame_count, vm->top, (size_t)operand};
        break;
      case OP_END_TRY: vm->handler_count--; break;
      case OP_IS_KIND:
        PUSH(BOOL_VALUE(value_equal(vm, value_of(TOP.error->kind), CONSTANT(operand))));
        break;
      case OP_THROW:
        if (TOP.type == TYPE_ERROR) vm_throw(vm, TOP.error);
        if (TOP.type == TYPE_STRING) {
          vm_throw(vm, error_new(vm, string_from(vm, "Error"), TOP.string));
        }
        vm_raise(vm, TypeError, "cannot throw %s", value_type_name(TOP));
    }
  }
}

// Continues at the innermost handler, provided that it belongs to a frame above the base.
static bool vm_unwind(Vm *vm, int base) {
  if (!vm->error || vm->handler_count == 0) return false;
  Handler handler = vm->handlers[vm->handler_count - 1];
  if (handler.frame_count <= base) return false;
  vm->handler_count--;
  vm->frame_count = handler.frame_count;
  vm->frames[vm->frame_count - 1].next = handler.target;
  vm->top = handler.top;
  vm_push(vm, value_of(vm->error));
  return true;
}

// Each call from C gets a jump buffer of its own. An error that is caught within the callee then
// leaves the calling native alone, while any other is passed outward, one buffer at a time.
static void vm_run(Vm *vm, int base) {
  jmp_buf escape;
  jmp_buf *outer = vm->escape;
  vm->escape = &escape;
  vm->run_depth++;
  if (setjmp(escape) != 0) {
    if (!vm_unwind(vm, base)) {
      vm->escape = outer;
      vm->run_depth--;
      longjmp(*outer, 1);
    }
  }
  vm_dispatch(vm, base);
  vm->escape = outer;
  vm->run_depth--;
}

// May collect garbage.
Value vm_call(Vm *vm, Value function, const Value *args, int count) {
  if (vm->run_depth == MAX_NESTING) vm_raise(vm, LimitError, "callbacks are nested too deeply");
  int base = vm->frame_count;
  vm_push(vm, function);
  for (int i = 0; i < count; i++) vm_push(vm, args[i]);
  vm_begin_call(vm, count);
  if (vm->frame_count > base) vm_run(vm, base);
  return POP();
}

void vm_run_script(Vm *vm, Proto *script) {
  vm_call(vm, value_of(vm_close_over(vm, script, NULL)), NULL, 0);
}
