// Hash maps that remember the order of insertion.
#include <math.h>

#include "tansy.h"

enum { NO_ENTRY = -1 };

// FNV-1a
static uint32_t map_hash_bytes(const void *data, size_t length) {
  const unsigned char *bytes = data;
  uint32_t hash = 2166136261u;
  for (size_t i = 0; i < length; i++) hash = (hash ^ bytes[i]) * 16777619u;
  return hash;
}

static uint32_t map_hash(Vm *vm, Value key) {
  switch (key.type) {
    case TYPE_BOOL:
      return key.boolean;
    case TYPE_INT:
      return map_hash_bytes(&key.integer, sizeof key.integer);
    case TYPE_FLOAT:
      if (isnan(key.real)) vm_raise(vm, ValueError, "nan cannot be a key");
      // 2.0 equals 2, and so has to hash like it.
      if (key.real == floor(key.real) && key.real >= -INT_LIMIT && key.real < INT_LIMIT) {
        return map_hash(vm, INT_VALUE(key.real));
      }
      return map_hash_bytes(&key.real, sizeof key.real);
    case TYPE_STRING:
      if (key.string->hash == 0) {
        key.string->hash = map_hash_bytes(key.string->bytes, key.string->length);
      }
      return key.string->hash;
    default:
      vm_raise(vm, TypeError, "%s cannot be a key", value_type_name(key));
  }
}

Map *map_new(Vm *vm) {
  return heap_object(vm, TYPE_MAP, sizeof(Map));
}

// Returns the link that points to the key's entry, so that the caller can also unlink it.
static int32_t *map_locate(Vm *vm, Map *map, Value key, uint32_t hash) {
  if (map->count == 0) return NULL;
  int32_t *link = &map->buckets[hash & (map->capacity - 1)];
  while (*link != NO_ENTRY) {
    MapEntry *entry = &map->entries[*link];
    if (entry->hash == hash && value_equal(vm, entry->key, key)) return link;
    link = &entry->next;
  }
  return NULL;
}

static void map_append(Map *map, MapEntry entry) {
  int32_t *bucket = &map->buckets[entry.hash & (map->capacity - 1)];
  entry.next = *bucket;
  *bucket = (int32_t)map->used;
  map->entries[map->used++] = entry;
}

// Closes the gaps that removals have left, and doubles the map unless that frees enough room.
static void map_make_room(Vm *vm, Map *map) {
  if (map->count >= map->capacity / 2) {
    HEAP_RESERVE(vm, map->entries, map->capacity, map->capacity + 1);
    map->buckets = heap_resize(vm, map->buckets, map->capacity * sizeof *map->buckets);
  }
  for (size_t i = 0; i < map->capacity; i++) map->buckets[i] = NO_ENTRY;

  size_t old_used = map->used;
  map->used = 0;
  for (size_t i = 0; i < old_used; i++) {
    if (map->entries[i].key.type != TYPE_UNSET) map_append(map, map->entries[i]);
  }
}

Value *map_find(Vm *vm, Map *map, Value key) {
  int32_t *link = map_locate(vm, map, key, map_hash(vm, key));
  return link ? &map->entries[*link].value : NULL;
}

void map_set(Vm *vm, Map *map, Value key, Value value) {
  uint32_t hash = map_hash(vm, key);
  int32_t *link = map_locate(vm, map, key, hash);
  if (link) {
    map->entries[*link].value = value;
    return;
  }
  if (map->used == map->capacity) map_make_room(vm, map);
  map_append(map, (MapEntry){.key = key, .value = value, .hash = hash});
  map->count++;
  map->version++;
}

bool map_remove(Vm *vm, Map *map, Value key, Value *removed) {
  int32_t *link = map_locate(vm, map, key, map_hash(vm, key));
  if (!link) return false;
  MapEntry *entry = &map->entries[*link];
  *link = entry->next;
  *removed = entry->value;
  entry->key = UNSET_VALUE;
  map->count--;
  map->version++;
  return true;
}

// The cursor starts at 0. Returns NULL after the last entry.
MapEntry *map_next(Map *map, size_t *cursor) {
  while (*cursor < map->used) {
    MapEntry *entry = &map->entries[(*cursor)++];
    if (entry->key.type != TYPE_UNSET) return entry;
  }
  return NULL;
}
