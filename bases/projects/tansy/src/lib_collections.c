// The methods of lists and maps, and those that everything iterable has.
#include <string.h>

#include "tansy.h"

// Returns the items in a new list that stays on the stack until the native returns. A callback
// can therefore neither change it nor have it, or any item, collected.
static List *iter_snapshot(Vm *vm, Value iterable) {
  if (iterable.type == TYPE_RANGE && iterable.range->count > MAX_LENGTH) {
    vm_raise(vm, LimitError, "value is too large");
  }
  List *items = list_new(vm, NULL, 0);
  vm_push(vm, value_of(items));
  size_t cursor = 0;
  for (Value item; value_next(vm, iterable, &cursor, &item);) list_push(vm, items, item);
  return items;
}

// Returns what the function makes of each item, likewise kept on the stack.
static List *iter_results(Vm *vm, List *items, Value function) {
  List *results = iter_snapshot(vm, value_of(items));
  for (size_t i = 0; i < items->count; i++) {
    results->items[i] = vm_call(vm, function, &items->items[i], 1);
  }
  return results;
}

NATIVE(iter_len) {
  switch (args[0].type) {
    case TYPE_STRING: return INT_VALUE(args[0].string->length);
    case TYPE_LIST: return INT_VALUE(args[0].list->count);
    case TYPE_MAP: return INT_VALUE(args[0].map->count);
    default: return INT_VALUE(args[0].range->count);
  }
}

NATIVE(iter_list) {
  return value_of(iter_snapshot(vm, args[0]));
}

NATIVE(iter_map) {
  return value_of(iter_results(vm, iter_snapshot(vm, args[0]), args[1]));
}

NATIVE(iter_filter) {
  List *items = iter_snapshot(vm, args[0]);
  size_t kept = 0;
  for (size_t i = 0; i < items->count; i++) {
    Value verdict = vm_call(vm, args[1], &items->items[i], 1);
    if (IS_TRUE(verdict)) items->items[kept++] = items->items[i];
  }
  items->count = kept;
  return value_of(items);
}

NATIVE(iter_reduce) {
  List *items = iter_snapshot(vm, args[0]);
  size_t next = 0;
  if (count < 3 && items->count == 0) vm_raise(vm, ValueError, "there is nothing to reduce");
  Value total = count > 2 ? args[2] : items->items[next++];
  for (; next < items->count; next++) {
    total = vm_call(vm, args[1], (Value[]){total, items->items[next]}, 2);
  }
  return total;
}

// Finds the first item whose truth, or that of the optional function's result, is as wanted.
static const Value *iter_search(Vm *vm, const Value *args, int count, bool wanted) {
  List *items = iter_snapshot(vm, args[0]);
  for (size_t i = 0; i < items->count; i++) {
    Value verdict = count > 1 ? vm_call(vm, args[1], &items->items[i], 1) : items->items[i];
    if (IS_TRUE(verdict) == wanted) return &items->items[i];
  }
  return NULL;
}

NATIVE(iter_any) {
  return BOOL_VALUE(iter_search(vm, args, count, true) != NULL);
}

NATIVE(iter_all) {
  return BOOL_VALUE(iter_search(vm, args, count, false) == NULL);
}

NATIVE(iter_find) {
  const Value *found = iter_search(vm, args, count, true);
  return found ? *found : NIL_VALUE;
}

NATIVE(iter_sum) {
  Value total = INT_VALUE(0);
  size_t cursor = 0;
  for (Value item; value_next(vm, args[0], &cursor, &item);) {
    total = value_arithmetic(vm, OP_ADD, total, item);
  }
  return total;
}

static Value iter_extreme(Vm *vm, const Value *args, int count, Order better) {
  List *items = iter_snapshot(vm, args[0]);
  if (items->count == 0) vm_raise(vm, ValueError, "there is nothing to compare");
  List *keys = count > 1 ? iter_results(vm, items, args[1]) : items;
  size_t best = 0;
  for (size_t i = 1; i < items->count; i++) {
    if (value_order(vm, keys->items[i], keys->items[best]) == better) best = i;
  }
  return items->items[best];
}

NATIVE(iter_min) {
  return iter_extreme(vm, args, count, ORDER_LESS);
}

NATIVE(iter_max) {
  return iter_extreme(vm, args, count, ORDER_GREATER);
}

// Merges two neighbouring runs of indices into the keys. Ties go to the left run, for stability.
static void iter_merge(Vm *vm, const Value *keys, const Value *from, Value *to, size_t middle,
                       size_t end) {
  size_t left = 0, right = middle;
  for (size_t i = 0; i < end; i++) {
    bool take_right = left == middle ||
                      (right < end && value_order(vm, keys[from[right].integer],
                                                  keys[from[left].integer]) == ORDER_LESS);
    to[i] = from[take_right ? right++ : left++];
  }
}

NATIVE(iter_sorted) {
  List *items = iter_snapshot(vm, args[0]);
  List *keys = count > 1 ? iter_results(vm, items, args[1]) : items;
  size_t total = items->count;

  // A comparison may raise an error, so the work space has to belong to the collector.
  List *order = list_new(vm, NULL, 0);
  for (size_t i = 0; i < total; i++) list_push(vm, order, INT_VALUE(i));
  List *spare = list_new(vm, order->items, total);
  for (size_t width = 1; width < total; width *= 2) {
    for (size_t start = 0; start < total; start += 2 * width) {
      size_t rest = total - start;
      iter_merge(vm, keys->items, order->items + start, spare->items + start,
                 rest < width ? rest : width, rest < 2 * width ? rest : 2 * width);
    }
    List *merged = spare;
    spare = order;
    order = merged;
  }
  for (size_t i = 0; i < total; i++) order->items[i] = items->items[order->items[i].integer];
  return value_of(order);
}

NATIVE(iter_reversed) {
  List *items = iter_snapshot(vm, args[0]);
  for (size_t i = 0; i < items->count / 2; i++) {
    Value *mirror = &items->items[items->count - 1 - i];
    Value item = items->items[i];
    items->items[i] = *mirror;
    *mirror = item;
  }
  return value_of(items);
}

NATIVE(iter_join) {
  List *items = iter_snapshot(vm, args[0]);
  String *text = string_from(vm, "");
  for (size_t i = 0; i < items->count; i++) {
    if (i > 0 && count > 1) format_plain(vm, text, args[1]);
    format_plain(vm, text, items->items[i]);
  }
  return value_of(text);
}

const Native iterable_methods[] = {
  {"all", ".|f", iter_all},
  {"any", ".|f", iter_any},
  {"filter", ".f", iter_filter},
  {"find", ".f", iter_find},
  {"join", ".|s", iter_join},
  {"len", ".", iter_len},
  {"list", ".", iter_list},
  {"map", ".f", iter_map},
  {"max", ".|f", iter_max},
  {"min", ".|f", iter_min},
  {"reduce", ".f|.", iter_reduce},
  {"reversed", ".", iter_reversed},
  {"sorted", ".|f", iter_sorted},
  {"sum", ".", iter_sum},
  {NULL, NULL, NULL},
};

NATIVE(list_method_push) {
  for (int i = 1; i < count; i++) list_push(vm, args[0].list, args[i]);
  return args[0];
}

NATIVE(list_method_pop) {
  List *list = args[0].list;
  if (list->count == 0) vm_raise(vm, IndexError, "the list is empty");
  size_t at = count > 1 ? index_resolve(vm, args[1], list->count) : list->count - 1;
  Value item = list->items[at];
  list->count--;
  memmove(&list->items[at], &list->items[at + 1], (list->count - at) * sizeof item);
  return item;
}

const Native list_methods[] = {
  {"pop", ".|i", list_method_pop},
  {"push", ".*", list_method_push},
  {NULL, NULL, NULL},
};

NATIVE(map_method_get) {
  Value *found = map_find(vm, args[0].map, args[1]);
  return found ? *found : count > 2 ? args[2] : NIL_VALUE;
}

NATIVE(map_method_remove) {
  Value removed;
  return map_remove(vm, args[0].map, args[1], &removed) ? removed : NIL_VALUE;
}

NATIVE(map_method_items) {
  List *pairs = list_new(vm, NULL, 0);
  size_t cursor = 0;
  for (MapEntry *entry; (entry = map_next(args[0].map, &cursor));) {
    list_push(vm, pairs, value_of(list_new(vm, (Value[]){entry->key, entry->value}, 2)));
  }
  return value_of(pairs);
}

const Native map_methods[] = {
  {"get", "..|.", map_method_get},
  {"items", ".", map_method_items},
  {"keys", ".", iter_list},
  {"remove", "..", map_method_remove},
  {NULL, NULL, NULL},
};
