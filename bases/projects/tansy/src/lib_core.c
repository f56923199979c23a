// The global functions and the map 'math'.
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "tansy.h"

NATIVE(core_print) {
  String *text = string_from(vm, "");
  for (int i = 0; i < count; i++) {
    if (i > 0) string_fill(vm, text, ' ', 1);
    format_plain(vm, text, args[i]);
  }
  fwrite(text->bytes, 1, text->length, stdout);
  putchar('\n');
  return NIL_VALUE;
}

NATIVE(core_read_line) {
  int c = getchar();
  if (c == EOF) return NIL_VALUE;
  String *line = string_from(vm, "");
  for (; c != EOF && c != '\n'; c = getchar()) string_fill(vm, line, (char)c, 1);
  return value_of(line);
}

NATIVE(core_type) {
  return value_of(string_from(vm, value_type_name(args[0])));
}

NATIVE(core_str) {
  String *text = string_from(vm, "");
  format_plain(vm, text, args[0]);
  return value_of(text);
}

NATIVE(core_repr) {
  return value_of(string_from(vm, format_for_message(vm, args[0])));
}

static Value core_whole(Vm *vm, double real) {
  // Written so that nan fails too.
  if (!(real >= -INT_LIMIT && real < INT_LIMIT)) {
    vm_raise(vm, MathError, "%s does not fit in an int", format_for_message(vm, FLOAT_VALUE(real)));
  }
  return INT_VALUE(real);
}

// Whether strtoll or strtod, having stopped there, found a number with only blanks after it.
static bool core_parsed_all(const String *text, const char *stop) {
  if (stop == text->bytes) return false;
  while (isspace((unsigned char)*stop)) stop++;
  return stop == text->bytes + text->length;
}

NATIVE(core_int) {
  if (args[0].type == TYPE_STRING) {
    int64_t base = count > 1 ? args[1].integer : 10;
    if (base < 2 || base > 36) vm_raise(vm, ValueError, "the base must be from 2 to 36");
    char *stop;
    errno = 0;
    long long integer = strtoll(args[0].string->bytes, &stop, (int)base);
    if (errno == ERANGE || !core_parsed_all(args[0].string, stop)) {
      vm_raise(vm, ValueError, "%s is not an int", format_for_message(vm, args[0]));
    }
    return INT_VALUE(integer);
  }
  if (count > 1) vm_raise(vm, TypeError, "only a string can have a base");
  switch (args[0].type) {
    case TYPE_INT: return args[0];
    case TYPE_BOOL: return INT_VALUE(args[0].boolean);
    case TYPE_FLOAT: return core_whole(vm, trunc(args[0].real));
    default: vm_raise(vm, TypeError, "cannot convert %s to int", value_type_name(args[0]));
  }
}

NATIVE(core_float) {
  if (IS_NUMBER(args[0])) return FLOAT_VALUE(TO_DOUBLE(args[0]));
  if (args[0].type != TYPE_STRING) {
    vm_raise(vm, TypeError, "cannot convert %s to float", value_type_name(args[0]));
  }
  char *stop;
  double real = strtod(args[0].string->bytes, &stop);
  if (!core_parsed_all(args[0].string, stop)) {
    vm_raise(vm, ValueError, "%s is not a float", format_for_message(vm, args[0]));
  }
  return FLOAT_VALUE(real);
}

NATIVE(core_error) {
  Error *error = error_new(vm, args[0].string, args[1].string);
  if (count > 2) error->data = args[2];
  return value_of(error);
}

NATIVE(core_assert) {
  if (IS_TRUE(args[0])) return args[0];
  vm_raise(vm, AssertionError, "%s", count > 1 ? args[1].string->bytes : "assertion failed");
}

NATIVE(core_gc) {
  return INT_VALUE(heap_collect(vm));
}

NATIVE(core_exit) {
  int64_t status = count > 0 ? args[0].integer : 0;
  if (status < 0 || status > 255) vm_raise(vm, ValueError, "a status must be from 0 to 255");
  vm_exit(vm, (int)status);
}

static const Native core_functions[] = {
  {"assert", ".|s", core_assert},
  {"error", "ss|.", core_error},
  {"exit", "|i", core_exit},
  {"float", ".", core_float},
  {"gc", "", core_gc},
  {"int", ".|i", core_int},
  {"print", "*", core_print},
  {"read_line", "", core_read_line},
  {"repr", ".", core_repr},
  {"str", ".", core_str},
  {"type", ".", core_type},
  {NULL, NULL, NULL},
};

// The functions of <math.h> that give a float, and those whose result becomes an int.
#define REAL_FUNCTIONS(X) X(sqrt) X(exp) X(log) X(sin) X(cos) X(tan) X(asin) X(acos)
#define ROUNDING_FUNCTIONS(X) X(floor) X(ceil) X(round)

static Value math_real(Vm *vm, const char *name, double (*function)(double), Value input) {
  double result = function(TO_DOUBLE(input));
  if (isnan(result) && !isnan(TO_DOUBLE(input))) {
    vm_raise(vm, MathError, "%s is not defined for %s", name, format_for_message(vm, input));
  }
  return FLOAT_VALUE(result);
}

static Value math_rounded(Vm *vm, double (*function)(double), Value input) {
  return input.type == TYPE_INT ? input : core_whole(vm, function(input.real));
}

#define X(name) NATIVE(math_##name) { return math_real(vm, #name, name, args[0]); }
REAL_FUNCTIONS(X)
#undef X

#define X(name) NATIVE(math_##name) { return math_rounded(vm, name, args[0]); }
ROUNDING_FUNCTIONS(X)
#undef X

NATIVE(math_abs) {
  return signbit(TO_DOUBLE(args[0])) ? value_negate(vm, args[0]) : args[0];
}

static const Native math_functions[] = {
#define X(name) {#name, "n", math_##name},
  REAL_FUNCTIONS(X) ROUNDING_FUNCTIONS(X)
#undef X
  {"abs", "n", math_abs},
  {NULL, NULL, NULL},
};

static void lib_set(Vm *vm, Map *map, const char *name, Value value) {
  map_set(vm, map, value_of(string_from(vm, name)), value);
}

static void lib_add(Vm *vm, Map *map, const Native *table) {
  for (; table->name; table++) lib_set(vm, map, table->name, NATIVE_VALUE(table));
}

void lib_install(Vm *vm) {
  for (const Native *native = core_functions; native->name; native++) {
    vm_define(vm, native->name, NATIVE_VALUE(native));
  }

  Map *math = map_new(vm);
  lib_add(vm, math, math_functions);
  lib_set(vm, math, "pi", FLOAT_VALUE(3.14159265358979323846));
  lib_set(vm, math, "inf", FLOAT_VALUE(INFINITY));
  lib_set(vm, math, "nan", FLOAT_VALUE(NAN));
  lib_set(vm, math, "max_int", INT_VALUE(INT64_MAX));
  lib_set(vm, math, "min_int", INT_VALUE(INT64_MIN));
  vm_define(vm, "math", value_of(math));

  static const ValueType iterables[] = {TYPE_STRING, TYPE_LIST, TYPE_MAP, TYPE_RANGE};
  for (size_t i = 0; i < COUNT_OF(iterables); i++) {
    vm->methods[iterables[i]] = map_new(vm);
    lib_add(vm, vm->methods[iterables[i]], iterable_methods);
  }
  lib_add(vm, vm->methods[TYPE_STRING], string_methods);
  lib_add(vm, vm->methods[TYPE_LIST], list_methods);
  lib_add(vm, vm->methods[TYPE_MAP], map_methods);
}
