// Allocation and garbage collection.
//
// Allocating never collects. The machine does that between instructions, so C code may hold an
// object in a variable, and has to put it on the stack only while it calls back into a script.
#include <stdlib.h>
#include <string.h>

#include "tansy.h"

enum { MIN_CAPACITY = 8, MIN_ALLOWANCE = 256 * 1024, EXIT_NO_MEMORY = 71 };

void *heap_resize(Vm *vm, void *block, size_t size) {
  block = realloc(block, size);
  if (!block) {
    fputs("tansy: out of memory\n", stderr);
    exit(EXIT_NO_MEMORY);
  }
  vm->fresh_bytes += size;
  return block;
}

void *heap_reserve(Vm *vm, void *array, size_t *capacity, size_t needed, size_t item_size) {
  if (needed <= *capacity) return array;
  if (needed > MAX_LENGTH || needed > SIZE_MAX / 2 / item_size) {
    vm_raise(vm, LimitError, "value is too large");
  }
  size_t grown = *capacity ? *capacity * 2 : MIN_CAPACITY;
  *capacity = grown > needed ? grown : needed;
  return heap_resize(vm, array, *capacity * item_size);
}

void *heap_object(Vm *vm, ValueType type, size_t size) {
  Object *object = memset(heap_resize(vm, NULL, size), 0, size);
  object->type = type;
  object->next = vm->objects;
  vm->objects = object;
  return object;
}

Value value_of(void *object) {
  Object *header = object;
  return (Value){.type = header->type, .object = header};
}

// Lengthens the string, and returns the new bytes for the caller to fill.
static char *string_extend(Vm *vm, String *string, size_t extra) {
  HEAP_RESERVE(vm, string->bytes, string->capacity, string->length + extra + 1);
  char *tail = string->bytes + string->length;
  string->length += extra;
  tail[extra] = '\0';
  return tail;
}

String *string_new(Vm *vm, const char *bytes, size_t length) {
  String *string = heap_object(vm, TYPE_STRING, sizeof *string);
  string_append(vm, string, bytes, length);
  return string;
}

String *string_from(Vm *vm, const char *text) {
  return string_new(vm, text, strlen(text));
}

void string_append(Vm *vm, String *string, const char *bytes, size_t length) {
  memcpy(string_extend(vm, string, length), bytes, length);
}

void string_fill(Vm *vm, String *string, char byte, size_t count) {
  memset(string_extend(vm, string, count), byte, count);
}

void string_vprintf(Vm *vm, String *string, const char *format, va_list arguments) {
  va_list trial;
  va_copy(trial, arguments);
  size_t length = (size_t)vsnprintf(NULL, 0, format, trial);
  va_end(trial);
  vsnprintf(string_extend(vm, string, length), length + 1, format, arguments);
}

void string_printf(Vm *vm, String *string, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  string_vprintf(vm, string, format, arguments);
  va_end(arguments);
}

List *list_new(Vm *vm, const Value *items, size_t count) {
  List *list = heap_object(vm, TYPE_LIST, sizeof *list);
  if (count > 0) {
    HEAP_RESERVE(vm, list->items, list->capacity, count);
    memcpy(list->items, items, count * sizeof *items);
    list->count = count;
  }
  return list;
}

void list_push(Vm *vm, List *list, Value item) {
  HEAP_RESERVE(vm, list->items, list->capacity, list->count + 1);
  list->items[list->count++] = item;
}

Range *range_new(Vm *vm, int64_t start, int64_t stop) {
  // The distance between two ints may not fit in one.
  uint64_t count = start < stop ? (uint64_t)stop - (uint64_t)start : 0;
  if (count > INT64_MAX) vm_raise(vm, LimitError, "range is too long");
  Range *range = heap_object(vm, TYPE_RANGE, sizeof *range);
  range->start = start;
  range->stop = stop;
  range->count = (int64_t)count;
  return range;
}

Error *error_new(Vm *vm, String *kind, String *message) {
  Error *error = heap_object(vm, TYPE_ERROR, sizeof *error);
  error->kind = kind;
  error->message = message;
  error->data = NIL_VALUE;
  return error;
}

static void heap_reach(Vm *vm, void *pointer) {
  Object *object = pointer;
  if (!object || object->reached) return;
  object->reached = true;
  object->next_pending = vm->pending;
  vm->pending = object;
}

static void heap_reach_value(Vm *vm, Value value) {
  if (value.type >= TYPE_STRING) heap_reach(vm, value.object);
}

// Reaches what the object refers to, and returns roughly how many bytes it occupies.
static size_t heap_scan(Vm *vm, Object *object) {
  Value value = value_of(object);
  switch (object->type) {
    case TYPE_STRING:
      return sizeof(String) + value.string->capacity;
    case TYPE_LIST:
      for (size_t i = 0; i < value.list->count; i++) heap_reach_value(vm, value.list->items[i]);
      return sizeof(List) + value.list->capacity * sizeof(Value);
    case TYPE_MAP: {
      size_t cursor = 0;
      for (MapEntry *entry; (entry = map_next(value.map, &cursor));) {
        heap_reach_value(vm, entry->key);
        heap_reach_value(vm, entry->value);
      }
      return sizeof(Map) + value.map->capacity * sizeof(MapEntry);
    }
    case TYPE_ERROR:
      heap_reach(vm, value.error->kind);
      heap_reach(vm, value.error->message);
      heap_reach(vm, value.error->trace);
      heap_reach_value(vm, value.error->data);
      return sizeof(Error);
    case TYPE_CLOSURE: {
      Proto *proto = value.closure->proto;
      heap_reach(vm, proto);
      for (size_t i = 0; i < proto->capture_count; i++) heap_reach(vm, value.closure->cells[i]);
      return sizeof(Closure) + proto->capture_count * sizeof(Cell *);
    }
    case TYPE_PROTO:
      heap_reach(vm, value.proto->name);
      heap_reach(vm, value.proto->constants);
      return sizeof(Proto) + value.proto->code_capacity * sizeof(Instruction);
    case TYPE_CELL:
      heap_reach_value(vm, value.cell->value);
      return sizeof(Cell);
    default:
      return sizeof(Range);
  }
}

static void heap_destroy(Object *object) {
  Value value = value_of(object);
  switch (object->type) {
    case TYPE_STRING:
      free(value.string->bytes);
      break;
    case TYPE_LIST:
      free(value.list->items);
      break;
    case TYPE_MAP:
      free(value.map->entries);
      free(value.map->buckets);
      break;
    case TYPE_PROTO:
      free(value.proto->code);
      free(value.proto->lines);
      free(value.proto->captures);
      break;
    default:
      break;
  }
  free(object);
}

static size_t heap_sweep(Vm *vm) {
  size_t survivors = 0;
  for (Object **link = &vm->objects; *link;) {
    Object *object = *link;
    if (object->reached) {
      object->reached = false;
      link = &object->next;
      survivors++;
    } else {
      *link = object->next;
      heap_destroy(object);
    }
  }
  return survivors;
}

// Returns the number of objects that remain.
size_t heap_collect(Vm *vm) {
  for (Value *slot = vm->stack; slot < vm->top; slot++) heap_reach_value(vm, *slot);
  for (size_t i = 0; i < vm->global_count; i++) heap_reach_value(vm, vm->globals[i].value);
  for (int type = 0; type < TYPE_COUNT; type++) heap_reach(vm, vm->methods[type]);
  heap_reach(vm, vm->global_indices);

  size_t live_bytes = 0;
  while (vm->pending) {
    Object *object = vm->pending;
    vm->pending = object->next_pending;
    live_bytes += heap_scan(vm, object);
  }

  // Letting the heap double keeps the work of collecting proportional to that of allocating.
  vm->allowance = live_bytes > MIN_ALLOWANCE ? live_bytes : MIN_ALLOWANCE;
  vm->fresh_bytes = 0;
  return heap_sweep(vm);
}

// Between collections nothing is marked, so a sweep frees everything.
void heap_release(Vm *vm) {
  heap_sweep(vm);
}
