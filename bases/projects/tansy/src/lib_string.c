// The methods of strings. They work on bytes, and know the case of ASCII letters only.
#include <ctype.h>
#include <string.h>

#include "tansy.h"

static Value text_between(Vm *vm, const String *text, size_t start, size_t stop) {
  return value_of(string_new(vm, text->bytes + start, stop - start));
}

static Value text_translated(Vm *vm, const String *text, int (*translate)(int)) {
  String *result = string_new(vm, text->bytes, text->length);
  for (size_t i = 0; i < result->length; i++) {
    result->bytes[i] = (char)translate((unsigned char)result->bytes[i]);
  }
  return value_of(result);
}

NATIVE(text_upper) {
  return text_translated(vm, args[0].string, toupper);
}

NATIVE(text_lower) {
  return text_translated(vm, args[0].string, tolower);
}

NATIVE(text_trim) {
  const String *text = args[0].string;
  size_t start = 0, stop = text->length;
  while (start < stop && isspace((unsigned char)text->bytes[start])) start++;
  while (stop > start && isspace((unsigned char)text->bytes[stop - 1])) stop--;
  return text_between(vm, text, start, stop);
}

NATIVE(text_starts_with) {
  const String *text = args[0].string, *part = args[1].string;
  return BOOL_VALUE(part->length <= text->length &&
                    memcmp(text->bytes, part->bytes, part->length) == 0);
}

NATIVE(text_ends_with) {
  const String *text = args[0].string, *part = args[1].string;
  if (part->length > text->length) return BOOL_VALUE(false);
  return BOOL_VALUE(string_search(text, part, text->length - part->length) >= 0);
}

NATIVE(text_index) {
  int64_t from = count > 2 ? args[2].integer : 0;
  if (from < 0) vm_raise(vm, ValueError, "the start cannot be negative");
  if (from > (int64_t)args[0].string->length) return NIL_VALUE;
  ptrdiff_t found = string_search(args[0].string, args[1].string, (size_t)from);
  return found < 0 ? NIL_VALUE : INT_VALUE(found);
}

static List *text_words(Vm *vm, const String *text) {
  List *words = list_new(vm, NULL, 0);
  size_t start = 0;
  for (size_t at = 0; at <= text->length; at++) {
    if (at < text->length && !isspace((unsigned char)text->bytes[at])) continue;
    if (at > start) list_push(vm, words, text_between(vm, text, start, at));
    start = at + 1;
  }
  return words;
}

// A negative limit means none.
static List *text_cut(Vm *vm, const String *text, const String *separator, int64_t limit) {
  if (separator->length == 0) vm_raise(vm, ValueError, "cannot search for an empty string");
  List *parts = list_new(vm, NULL, 0);
  size_t start = 0;
  for (int64_t cuts = 0; cuts != limit; cuts++) {
    ptrdiff_t found = string_search(text, separator, start);
    if (found < 0) break;
    list_push(vm, parts, text_between(vm, text, start, (size_t)found));
    start = (size_t)found + separator->length;
  }
  list_push(vm, parts, text_between(vm, text, start, text->length));
  return parts;
}

NATIVE(text_split) {
  if (count == 1) return value_of(text_words(vm, args[0].string));
  return value_of(text_cut(vm, args[0].string, args[1].string, count > 2 ? args[2].integer : -1));
}

NATIVE(text_replace) {
  List *parts = text_cut(vm, args[0].string, args[1].string, count > 3 ? args[3].integer : -1);
  String *result = string_from(vm, "");
  for (size_t i = 0; i < parts->count; i++) {
    if (i > 0) format_plain(vm, result, args[2]);
    format_plain(vm, result, parts->items[i]);
  }
  return value_of(result);
}

const Native string_methods[] = {
  {"ends_with", "ss", text_ends_with},
  {"index", "ss|i", text_index},
  {"lower", "s", text_lower},
  {"replace", "sss|i", text_replace},
  {"split", "s|si", text_split},
  {"starts_with", "ss", text_starts_with},
  {"trim", "s", text_trim},
  {"upper", "s", text_upper},
  {NULL, NULL, NULL},
};
