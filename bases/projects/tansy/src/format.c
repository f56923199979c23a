// Turning values into text.
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tansy.h"

enum { MAX_WIDTH = 9999, DEFAULT_PRECISION = 6, NO_PRECISION = -1 };

// The containers that are being printed, innermost first.
typedef struct Ancestor {
  const struct Ancestor *parent;
  const Object *object;
  int depth;
} Ancestor;

// [[fill]align][+][0][width][.precision][style]
typedef struct {
  char fill, align, style;
  bool plus, zeros;
  int width, precision;
} Spec;

static void format_value(Vm *vm, String *out, Value value, const Ancestor *parent);

static void format_float(Vm *vm, String *out, double real) {
  if (isnan(real)) {
    // The C library would show the sign, which differs between processors.
    string_printf(vm, out, "nan");
    return;
  }
  // 17 digits identify every double, but show 0.1 as 0.10000000000000001.
  char text[32];
  for (int digits = 15; digits <= 17; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, real);
    if (strtod(text, NULL) == real) break;
  }
  bool looks_like_int = text[strspn(text, "-0123456789")] == '\0';
  string_printf(vm, out, "%s%s", text, looks_like_int ? ".0" : "");
}

static void format_literal(Vm *vm, String *out, const String *string) {
  string_fill(vm, out, '"', 1);
  for (size_t i = 0; i < string->length; i++) {
    unsigned char c = (unsigned char)string->bytes[i];
    switch (c) {
      case '\n': string_printf(vm, out, "\\n"); break;
      case '\r': string_printf(vm, out, "\\r"); break;
      case '\t': string_printf(vm, out, "\\t"); break;
      case '"':
      case '\\':
      case '{':
        string_printf(vm, out, "\\%c", c);
        break;
      default:
        if (iscntrl(c)) {
          string_printf(vm, out, "\\x%02x", c);
        } else {
          string_fill(vm, out, (char)c, 1);
        }
    }
  }
  string_fill(vm, out, '"', 1);
}

static void format_container(Vm *vm, String *out, Value value, const Ancestor *parent) {
  const char *brackets = value.type == TYPE_LIST ? "[]" : "{}";
  Ancestor self = {parent, value.object, parent ? parent->depth + 1 : 0};
  bool elide = self.depth >= MAX_NESTING;
  for (const Ancestor *above = parent; above; above = above->parent) {
    if (above->object == value.object) elide = true;
  }

  string_fill(vm, out, brackets[0], 1);
  if (elide) {
    string_printf(vm, out, "...");
  } else if (value.type == TYPE_LIST) {
    for (size_t i = 0; i < value.list->count; i++) {
      if (i > 0) string_printf(vm, out, ", ");
      format_value(vm, out, value.list->items[i], &self);
    }
  } else {
    size_t cursor = 0, written = 0;
    for (MapEntry *entry; (entry = map_next(value.map, &cursor));) {
      if (written++ > 0) string_printf(vm, out, ", ");
      format_value(vm, out, entry->key, &self);
      string_printf(vm, out, ": ");
      format_value(vm, out, entry->value, &self);
    }
  }
  string_fill(vm, out, brackets[1], 1);
}

static void format_value(Vm *vm, String *out, Value value, const Ancestor *parent) {
  switch (value.type) {
    case TYPE_BOOL:
      string_printf(vm, out, "%s", value.boolean ? "true" : "false");
      break;
    case TYPE_INT:
      string_printf(vm, out, "%" PRId64, value.integer);
      break;
    case TYPE_FLOAT:
      format_float(vm, out, value.real);
      break;
    case TYPE_STRING:
      format_literal(vm, out, value.string);
      break;
    case TYPE_LIST:
    case TYPE_MAP:
      format_container(vm, out, value, parent);
      break;
    case TYPE_RANGE:
      string_printf(vm, out, "%" PRId64 "..%" PRId64, value.range->start, value.range->stop);
      break;
    case TYPE_ERROR:
      string_printf(vm, out, "%s: %s", value.error->kind->bytes, value.error->message->bytes);
      break;
    case TYPE_NATIVE:
      string_printf(vm, out, "<fn %s>", value.native->name);
      break;
    case TYPE_CLOSURE:
      string_printf(vm, out, "<fn %s>", value.closure->proto->name->bytes);
      break;
    default:
      string_printf(vm, out, "%s", value_type_name(value));
  }
}

void format_quoted(Vm *vm, String *out, Value value) {
  format_value(vm, out, value, NULL);
}

void format_plain(Vm *vm, String *out, Value value) {
  if (value.type == TYPE_STRING) {
    string_append(vm, out, value.string->bytes, value.string->length);
  } else {
    format_quoted(vm, out, value);
  }
}

// The text lasts until the next collection.
const char *format_for_message(Vm *vm, Value value) {
  String *text = string_from(vm, "");
  format_quoted(vm, text, value);
  return text->bytes;
}

static bool spec_is_one_of(const char *at, const char *end, const char *set) {
  return at < end && *at != '\0' && strchr(set, *at);
}

static char spec_take(const char **at, const char *end, const char *set) {
  return spec_is_one_of(*at, end, set) ? *(*at)++ : '\0';
}

static int spec_number(Vm *vm, const char **at, const char *end) {
  int number = 0;
  for (char digit; (digit = spec_take(at, end, "0123456789"));) {
    number = number * 10 + (digit - '0');
    if (number > MAX_WIDTH) vm_raise(vm, LimitError, "width or precision is too large");
  }
  return number;
}

static Spec spec_parse(Vm *vm, const String *text) {
  const char *at = text->bytes, *end = at + text->length;
  Spec spec = {.fill = ' ', .precision = NO_PRECISION};
  if (at < end && spec_is_one_of(at + 1, end, "<>^")) spec.fill = *at++;
  spec.align = spec_take(&at, end, "<>^");
  spec.plus = spec_take(&at, end, "+");
  spec.zeros = spec_take(&at, end, "0");
  spec.width = spec_number(vm, &at, end);
  if (spec_is_one_of(at, end, ".") && spec_is_one_of(at + 1, end, "0123456789")) {
    at++;
    spec.precision = spec_number(vm, &at, end);
  }
  spec.style = spec_take(&at, end, "dxXobfe%sr");
  if (at != end) vm_raise(vm, ValueError, "malformed format '%s'", text->bytes);
  return spec;
}

static void format_magnitude(Vm *vm, String *out, int64_t integer, char style) {
  const char *alphabet = style == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
  unsigned base = style == 'b' ? 2 : style == 'o' ? 8 : style == 'd' ? 10 : 16;
  uint64_t rest = integer < 0 ? -(uint64_t)integer : (uint64_t)integer;
  char digits[64];
  size_t first = sizeof digits;
  do {
    digits[--first] = alphabet[rest % base];
    rest /= base;
  } while (rest > 0);
  string_append(vm, out, digits + first, sizeof digits - first);
}

static void format_number(Vm *vm, String *out, Value value, const Spec *spec) {
  char style = spec->style;
  if (!style && spec->precision != NO_PRECISION) style = 'f';
  if (!style && value.type == TYPE_INT) style = 'd';
  int precision = spec->precision == NO_PRECISION ? DEFAULT_PRECISION : spec->precision;
  double real = TO_DOUBLE(value);

  String *digits = string_from(vm, "");
  switch (style) {
    case '\0': format_float(vm, digits, fabs(real)); break;
    case 'f': string_printf(vm, digits, "%.*f", precision, fabs(real)); break;
    case 'e': string_printf(vm, digits, "%.*e", precision, fabs(real)); break;
    case '%': string_printf(vm, digits, "%.*f%%", precision, fabs(real) * 100); break;
    default:
      if (value.type != TYPE_INT) vm_raise(vm, TypeError, "cannot format float as '%c'", style);
      format_magnitude(vm, digits, value.integer, style);
  }

  bool negative = !isnan(real) && signbit(real);
  if (negative || spec->plus) string_fill(vm, out, negative ? '-' : '+', 1);
  size_t length = out->length + digits->length;
  if (spec->zeros && length < (size_t)spec->width) {
    string_fill(vm, out, '0', (size_t)spec->width - length);
  }
  string_append(vm, out, digits->bytes, digits->length);
}

void format_with_spec(Vm *vm, String *out, Value value, const String *text) {
  Spec spec = spec_parse(vm, text);
  bool as_text = spec.style ? spec.style == 's' || spec.style == 'r' : !IS_NUMBER(value);
  String *body = string_from(vm, "");
  if (as_text) {
    (spec.style == 'r' ? format_quoted : format_plain)(vm, body, value);
  } else if (IS_NUMBER(value)) {
    format_number(vm, body, value, &spec);
  } else {
    vm_raise(vm, TypeError, "cannot format %s as '%c'", value_type_name(value), spec.style);
  }

  size_t shown = body->length;
  if (as_text && spec.precision != NO_PRECISION && shown > (size_t)spec.precision) {
    shown = (size_t)spec.precision;
  }
  size_t padding = shown < (size_t)spec.width ? (size_t)spec.width - shown : 0;
  char align = spec.align ? spec.align : as_text ? '<' : '>';
  size_t before = align == '>' ? padding : align == '^' ? padding / 2 : 0;
  string_fill(vm, out, spec.fill, before);
  string_append(vm, out, body->bytes, shown);
  string_fill(vm, out, spec.fill, padding - before);
}
