// What the operators of the language mean for each type.
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "tansy.h"

#define ORDER_OF(a, b) ((a) < (b) ? ORDER_LESS : (a) > (b) ? ORDER_GREATER : ORDER_EQUAL)

const char *value_type_name(Value value) {
#define X(id, name) name,
  static const char *const names[] = {VALUE_TYPES(X)};
#undef X
  return names[value.type];
}

// Converting the int to a float would round it, and make 2^53 + 1 equal to 2.0^53.
static Order order_int_and_float(int64_t integer, double real) {
  if (isnan(real)) return ORDER_NONE;
  if (real >= INT_LIMIT) return ORDER_LESS;
  if (real < -INT_LIMIT) return ORDER_GREATER;
  int64_t whole = (int64_t)real;
  return integer != whole ? ORDER_OF(integer, whole) : ORDER_OF((double)whole, real);
}

static Order order_numbers(Value a, Value b) {
  if (a.type == TYPE_INT) {
    if (b.type == TYPE_INT) return ORDER_OF(a.integer, b.integer);
    return order_int_and_float(a.integer, b.real);
  }
  if (b.type == TYPE_INT) {
    Order order = order_int_and_float(b.integer, a.real);
    return order == ORDER_LESS ? ORDER_GREATER : order == ORDER_GREATER ? ORDER_LESS : order;
  }
  return isnan(a.real) || isnan(b.real) ? ORDER_NONE : ORDER_OF(a.real, b.real);
}

static Order order_strings(const String *a, const String *b) {
  int sign = memcmp(a->bytes, b->bytes, a->length < b->length ? a->length : b->length);
  return sign != 0 ? ORDER_OF(sign, 0) : ORDER_OF(a->length, b->length);
}

static Order order_at_depth(Vm *vm, Value a, Value b, int depth) {
  if (depth > MAX_NESTING) vm_raise(vm, LimitError, "values are nested too deeply");
  if (IS_NUMBER(a) && IS_NUMBER(b)) return order_numbers(a, b);
  if (a.type == TYPE_STRING && b.type == TYPE_STRING) return order_strings(a.string, b.string);
  if (a.type != TYPE_LIST || b.type != TYPE_LIST) {
    vm_raise(vm, TypeError, "cannot compare %s with %s", value_type_name(a), value_type_name(b));
  }
  for (size_t i = 0; i < a.list->count && i < b.list->count; i++) {
    Order order = order_at_depth(vm, a.list->items[i], b.list->items[i], depth + 1);
    if (order != ORDER_EQUAL) return order;
  }
  return ORDER_OF(a.list->count, b.list->count);
}

Order value_order(Vm *vm, Value a, Value b) {
  return order_at_depth(vm, a, b, 0);
}

static bool equal_at_depth(Vm *vm, Value a, Value b, int depth) {
  if (depth > MAX_NESTING) vm_raise(vm, LimitError, "values are nested too deeply");
  if (IS_NUMBER(a) && IS_NUMBER(b)) return order_numbers(a, b) == ORDER_EQUAL;
  if (a.type != b.type) return false;
  if (a.type >= TYPE_STRING && a.object == b.object) return true;

  switch (a.type) {
    case TYPE_NIL:
      return true;
    case TYPE_BOOL:
      return a.boolean == b.boolean;
    case TYPE_NATIVE:
      return a.native == b.native;
    case TYPE_STRING:
      return order_strings(a.string, b.string) == ORDER_EQUAL;
    case TYPE_RANGE:
      return a.range->start == b.range->start && a.range->stop == b.range->stop;
    case TYPE_LIST:
      if (a.list->count != b.list->count) return false;
      for (size_t i = 0; i < a.list->count; i++) {
        if (!equal_at_depth(vm, a.list->items[i], b.list->items[i], depth + 1)) return false;
      }
      return true;
    case TYPE_MAP: {
      if (a.map->count != b.map->count) return false;
      size_t cursor = 0;
      for (MapEntry *entry; (entry = map_next(a.map, &cursor));) {
        Value *other = map_find(vm, b.map, entry->key);
        if (!other || !equal_at_depth(vm, entry->value, *other, depth + 1)) return false;
      }
      return true;
    }
    default:
      return false;
  }
}

bool value_equal(Vm *vm, Value a, Value b) {
  return equal_at_depth(vm, a, b, 0);
}

static _Noreturn void int_overflow(Vm *vm) {
  vm_raise(vm, MathError, "integer overflow");
}

static int64_t int_multiply(Vm *vm, int64_t a, int64_t b) {
  bool overflows = false;
  if (a > 0) {
    overflows = b > INT64_MAX / a || b < INT64_MIN / a;
  } else if (a < 0) {
    overflows = b > 0 ? a < INT64_MIN / b : b < INT64_MAX / a;
  }
  if (overflows) int_overflow(vm);
  return a * b;
}

static int64_t int_power(Vm *vm, int64_t base, int64_t exponent) {
  int64_t result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result = int_multiply(vm, result, base);
    // The last square is never used, and could overflow although the result does not.
    if (exponent > 1) base = int_multiply(vm, base, base);
  }
  return result;
}

static int64_t int_arithmetic(Vm *vm, Opcode opcode, int64_t a, int64_t b) {
  switch (opcode) {
    case OP_ADD:
      if (b > 0 ? a > INT64_MAX - b : a < INT64_MIN - b) int_overflow(vm);
      return a + b;
    case OP_SUBTRACT:
      if (b > 0 ? a < INT64_MIN + b : a > INT64_MAX + b) int_overflow(vm);
      return a - b;
    case OP_MULTIPLY:
      return int_multiply(vm, a, b);
    case OP_FLOOR_DIVIDE:
      if (a == INT64_MIN && b == -1) int_overflow(vm);
      return a / b - (a % b != 0 && (a < 0) != (b < 0));
    case OP_MODULO: {
      // In C, INT64_MIN % -1 is undefined.
      int64_t rest = b == -1 ? 0 : a % b;
      return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
    }
    default:
      return int_power(vm, a, b);
  }
}

static double float_arithmetic(Opcode opcode, double a, double b) {
  switch (opcode) {
    case OP_ADD: return a + b;
    case OP_SUBTRACT: return a - b;
    case OP_MULTIPLY: return a * b;
    case OP_DIVIDE: return a / b;
    case OP_FLOOR_DIVIDE: return floor(a / b);
    case OP_MODULO: {
      double rest = fmod(a, b);
      return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
    }
    default: return pow(a, b);
  }
}

static Value sequence_repeat(Vm *vm, Value sequence, int64_t times) {
  size_t length = sequence.type == TYPE_LIST ? sequence.list->count : sequence.string->length;
  if (times < 0) vm_raise(vm, ValueError, "cannot repeat %" PRId64 " times", times);
  if (length == 0) times = 0;
  if (times > 0 && length > (uint64_t)(MAX_LENGTH / times)) {
    vm_raise(vm, LimitError, "value is too large");
  }
  if (sequence.type == TYPE_STRING) {
    String *text = string_from(vm, "");
    while (times-- > 0) string_append(vm, text, sequence.string->bytes, length);
    return value_of(text);
  }
  List *list = list_new(vm, NULL, 0);
  for (size_t i = 0; i < length * (size_t)times; i++) {
    list_push(vm, list, sequence.list->items[i % length]);
  }
  return value_of(list);
}

Value value_arithmetic(Vm *vm, Opcode opcode, Value a, Value b) {
  static const char *const symbols[] = {
    [OP_ADD] = "+", [OP_SUBTRACT] = "-", [OP_MULTIPLY] = "*", [OP_DIVIDE] = "/",
    [OP_FLOOR_DIVIDE] = "//", [OP_MODULO] = "%", [OP_POWER] = "**",
  };

  if (IS_NUMBER(a) && IS_NUMBER(b)) {
    bool divides = opcode == OP_DIVIDE || opcode == OP_FLOOR_DIVIDE || opcode == OP_MODULO;
    if (divides && TO_DOUBLE(b) == 0) vm_raise(vm, MathError, "division by zero");
    bool whole = a.type == TYPE_INT && b.type == TYPE_INT && opcode != OP_DIVIDE &&
                 (opcode != OP_POWER || b.integer >= 0);
    if (whole) return INT_VALUE(int_arithmetic(vm, opcode, a.integer, b.integer));
    return FLOAT_VALUE(float_arithmetic(opcode, TO_DOUBLE(a), TO_DOUBLE(b)));
  }

  if (opcode == OP_ADD && a.type == b.type) {
    if (a.type == TYPE_STRING) {
      String *text = string_new(vm, a.string->bytes, a.string->length);
      string_append(vm, text, b.string->bytes, b.string->length);
      return value_of(text);
    }
    if (a.type == TYPE_LIST) {
      List *list = list_new(vm, a.list->items, a.list->count);
      for (size_t i = 0; i < b.list->count; i++) list_push(vm, list, b.list->items[i]);
      return value_of(list);
    }
  }
  if (opcode == OP_MULTIPLY && b.type == TYPE_INT &&
      (a.type == TYPE_STRING || a.type == TYPE_LIST)) {
    return sequence_repeat(vm, a, b.integer);
  }
  vm_raise(vm, TypeError, "cannot apply '%s' to %s and %s", symbols[opcode], value_type_name(a),
           value_type_name(b));
}

Value value_negate(Vm *vm, Value value) {
  if (value.type == TYPE_FLOAT) return FLOAT_VALUE(-value.real);
  if (value.type != TYPE_INT) vm_raise(vm, TypeError, "cannot negate %s", value_type_name(value));
  return INT_VALUE(int_arithmetic(vm, OP_SUBTRACT, 0, value.integer));
}

// Returns -1 if the part does not occur at or after that offset.
ptrdiff_t string_search(const String *text, const String *part, size_t from) {
  for (size_t at = from; at + part->length <= text->length; at++) {
    if (memcmp(text->bytes + at, part->bytes, part->length) == 0) return (ptrdiff_t)at;
  }
  return -1;
}

bool value_contains(Vm *vm, Value container, Value item) {
  switch (container.type) {
    case TYPE_STRING:
      if (item.type != TYPE_STRING) break;
      return string_search(container.string, item.string, 0) >= 0;
    case TYPE_LIST:
      for (size_t i = 0; i < container.list->count; i++) {
        if (value_equal(vm, container.list->items[i], item)) return true;
      }
      return false;
    case TYPE_MAP:
      return map_find(vm, container.map, item) != NULL;
    case TYPE_RANGE:
      return item.type == TYPE_INT && item.integer >= container.range->start &&
             item.integer < container.range->stop;
    default:
      break;
  }
  vm_raise(vm, TypeError, "cannot look for %s in %s", value_type_name(item),
           value_type_name(container));
}

// A negative index counts from the end.
static int64_t index_from_start(Vm *vm, Value index, size_t length) {
  if (index.type != TYPE_INT) {
    vm_raise(vm, TypeError, "an index must be an int, not %s", value_type_name(index));
  }
  return index.integer < 0 ? index.integer + (int64_t)length : index.integer;
}

size_t index_resolve(Vm *vm, Value index, size_t length) {
  int64_t offset = index_from_start(vm, index, length);
  if (offset < 0 || offset >= (int64_t)length) {
    vm_raise(vm, IndexError, "index %" PRId64 " is out of range for length %zu", index.integer,
             length);
  }
  return (size_t)offset;
}

static size_t index_clamp(Vm *vm, Value bound, size_t length, size_t fallback) {
  if (bound.type == TYPE_NIL) return fallback;
  int64_t offset = index_from_start(vm, bound, length);
  return offset < 0 ? 0 : offset > (int64_t)length ? length : (size_t)offset;
}

Value value_get(Vm *vm, Value container, Value key) {
  switch (container.type) {
    case TYPE_STRING: {
      size_t offset = index_resolve(vm, key, container.string->length);
      return value_of(string_new(vm, container.string->bytes + offset, 1));
    }
    case TYPE_LIST:
      return container.list->items[index_resolve(vm, key, container.list->count)];
    case TYPE_MAP: {
      Value *found = map_find(vm, container.map, key);
      if (!found) vm_raise(vm, KeyError, "no key %s", format_for_message(vm, key));
      return *found;
    }
    default:
      vm_raise(vm, TypeError, "cannot index %s", value_type_name(container));
  }
}

void value_set(Vm *vm, Value container, Value key, Value item) {
  if (container.type == TYPE_LIST) {
    container.list->items[index_resolve(vm, key, container.list->count)] = item;
  } else if (container.type == TYPE_MAP) {
    map_set(vm, container.map, key, item);
  } else {
    vm_raise(vm, TypeError, "cannot assign to an item of %s", value_type_name(container));
  }
}

Value value_slice(Vm *vm, Value sequence, Value from, Value to) {
  if (sequence.type != TYPE_STRING && sequence.type != TYPE_LIST) {
    vm_raise(vm, TypeError, "cannot slice %s", value_type_name(sequence));
  }
  size_t length = sequence.type == TYPE_LIST ? sequence.list->count : sequence.string->length;
  size_t start = index_clamp(vm, from, length, 0);
  size_t stop = index_clamp(vm, to, length, length);
  size_t count = stop > start ? stop - start : 0;
  if (sequence.type == TYPE_STRING) {
    return value_of(string_new(vm, sequence.string->bytes + start, count));
  }
  return value_of(list_new(vm, count > 0 ? sequence.list->items + start : NULL, count));
}

// The cursor starts at 0. Bounds are checked anew on each call, since a list may shrink meanwhile.
bool value_next(Vm *vm, Value iterable, size_t *cursor, Value *item) {
  switch (iterable.type) {
    case TYPE_STRING:
      if (*cursor >= iterable.string->length) return false;
      *item = value_of(string_new(vm, iterable.string->bytes + (*cursor)++, 1));
      return true;
    case TYPE_LIST:
      if (*cursor >= iterable.list->count) return false;
      *item = iterable.list->items[(*cursor)++];
      return true;
    case TYPE_RANGE:
      if (*cursor >= (uint64_t)iterable.range->count) return false;
      *item = INT_VALUE(iterable.range->start + (int64_t)(*cursor)++);
      return true;
    case TYPE_MAP: {
      MapEntry *entry = map_next(iterable.map, cursor);
      if (entry) *item = entry->key;
      return entry != NULL;
    }
    default:
      vm_raise(vm, TypeError, "cannot iterate over %s", value_type_name(iterable));
  }
}
