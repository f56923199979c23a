// The types and functions that the parts of the interpreter share.
#ifndef TANSY_H
#define TANSY_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define TANSY_VERSION "1.0.0"

#ifdef __GNUC__
#define PRINTF_LIKE(at) __attribute__((format(printf, at, at + 1)))
#define UNUSED __attribute__((unused))
#else
#define PRINTF_LIKE(at)
#define UNUSED
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// 2^63, the first float that is too large for an int.
#define INT_LIMIT 9223372036854775808.0

enum {
  MAX_LENGTH = 1 << 28,  // of a string, a list or a map
  MAX_NESTING = 100,     // of anything that recurses on the C stack
  MAX_FRAMES = 1000,
  STACK_SIZE = 1 << 15,
};

// Values

// The types from STRING on live on the heap. Scripts never see UNSET, PROTO or CELL.
#define VALUE_TYPES(X)                                                                      \
  X(UNSET, "unset") X(NIL, "nil") X(BOOL, "bool") X(INT, "int") X(FLOAT, "float")           \
  X(NATIVE, "function") X(STRING, "string") X(LIST, "list") X(MAP, "map") X(RANGE, "range") \
  X(ERROR, "error") X(CLOSURE, "function") X(PROTO, "prototype") X(CELL, "cell")

typedef enum {
#define X(id, name) TYPE_##id,
  VALUE_TYPES(X)
#undef X
  TYPE_COUNT
} ValueType;

typedef struct Vm Vm;
typedef struct Native Native;

typedef struct Object {
  struct Object *next;
  struct Object *next_pending;  // the collector's work list, so that it never allocates
  ValueType type;
  bool reached;
} Object;

typedef struct {
  ValueType type;
  union {
    bool boolean;
    int64_t integer;
    double real;
    const Native *native;
    Object *object;
    struct String *string;
    struct List *list;
    struct Map *map;
    struct Range *range;
    struct Error *error;
    struct Closure *closure;
    struct Proto *proto;
    struct Cell *cell;
  };
} Value;

#define UNSET_VALUE ((Value){.type = TYPE_UNSET})
#define NIL_VALUE ((Value){.type = TYPE_NIL})
#define BOOL_VALUE(b) ((Value){.type = TYPE_BOOL, .boolean = (b)})
#define INT_VALUE(i) ((Value){.type = TYPE_INT, .integer = (int64_t)(i)})
#define FLOAT_VALUE(f) ((Value){.type = TYPE_FLOAT, .real = (f)})
#define NATIVE_VALUE(n) ((Value){.type = TYPE_NATIVE, .native = (n)})

#define IS_NUMBER(v) ((v).type == TYPE_INT || (v).type == TYPE_FLOAT)
#define IS_FUNCTION(v) ((v).type == TYPE_CLOSURE || (v).type == TYPE_NATIVE)
#define IS_TRUE(v) ((v).type == TYPE_BOOL ? (v).boolean : (v).type != TYPE_NIL)
#define TO_DOUBLE(v) ((v).type == TYPE_INT ? (double)(v).integer : (v).real)

// A string may grow until a script can see it. That makes it the text buffer of the whole
// interpreter, and one that the collector frees when an error jumps past its user.
typedef struct String {
  Object header;
  char *bytes;  // always followed by a zero, and may contain some
  size_t length, capacity;
  uint32_t hash;  // 0 until a map needs it
} String;

typedef struct List {
  Object header;
  Value *items;
  size_t count, capacity;
} List;

typedef struct {
  Value key, value;
  uint32_t hash;
  int32_t next;  // the next entry of the same bucket, or -1
} MapEntry;

typedef struct Map {
  Object header;
  MapEntry *entries;  // in order of insertion; a removed one has an UNSET key
  int32_t *buckets;
  size_t count, used, capacity;
  uint32_t version;  // changes with the set of keys
} Map;

typedef struct Range {
  Object header;
  int64_t start, stop, count;
} Range;

typedef struct {
  int line, column;
} Position;

typedef struct Error {
  Object header;
  String *kind, *message;
  String *trace;  // NULL until the first throw
  Value data;
  Position position;  // only syntax errors have a column
} Error;

// A local variable moves into a cell when a closure first captures it.
typedef struct Cell {
  Object header;
  Value value;
} Cell;

// Bytecode

typedef enum {
  OP_NIL, OP_BOOL, OP_INT, OP_CONSTANT, OP_POP, OP_COPY, OP_UNPACK,
  OP_GET_LOCAL, OP_SET_LOCAL, OP_GET_CAPTURE, OP_SET_CAPTURE,
  OP_GET_GLOBAL, OP_SET_GLOBAL, OP_INIT_GLOBAL,
  OP_GET_FIELD, OP_SET_FIELD, OP_GET_INDEX, OP_SET_INDEX, OP_SLICE,
  OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE, OP_FLOOR_DIVIDE, OP_MODULO, OP_POWER, OP_NEGATE,
  OP_NOT, OP_EQUAL, OP_NOT_EQUAL, OP_IN, OP_LESS, OP_LESS_EQUAL, OP_GREATER, OP_GREATER_EQUAL,
  OP_LIST, OP_MAP, OP_RANGE, OP_CLOSURE, OP_FORMAT, OP_JOIN,
  OP_JUMP, OP_JUMP_IF_FALSE, OP_JUMP_IF_TRUE, OP_AND, OP_OR, OP_ITERATE, OP_NEXT,
  OP_CALL, OP_CALL_METHOD, OP_RETURN, OP_TRY, OP_END_TRY, OP_IS_KIND, OP_THROW,
} Opcode;

// An opcode in the low byte, and an operand above it.
typedef uint32_t Instruction;

#define MAX_OPERAND 0xffffff
#define INSTRUCTION(opcode, operand) ((Instruction)(opcode) | (Instruction)(operand) << 8)
#define OPCODE_OF(instruction) ((Opcode)((instruction) & 0xff))
#define OPERAND_OF(instruction) ((int)((instruction) >> 8))

#define METHOD_OPERAND(name, count) ((name) << 8 | (count))
#define METHOD_NAME(operand) ((operand) >> 8)
#define METHOD_COUNT(operand) ((operand) & 0xff)

typedef struct {
  bool is_local;  // of the enclosing function; otherwise one of that function's own captures
  int index;
} Capture;

typedef struct Proto {
  Object header;
  String *name;
  List *constants;
  Instruction *code;
  int *lines;  // one for each instruction
  size_t code_count, code_capacity, line_capacity;
  Capture *captures;
  size_t capture_count, capture_capacity;
  int arity;
  bool has_rest;
} Proto;

typedef struct Closure {
  Object header;
  Proto *proto;
  Cell *cells[];
} Closure;

// The machine

// A signature has a letter for each argument, the receiver of a method included: i(nt), n(umber),
// s(tring), f(unction), or . for anything. Those after | are optional, and a final * allows any
// number of further ones. A table of natives ends with a NULL name.
struct Native {
  const char *name;
  const char *signature;
  Value (*function)(Vm *vm, Value *args, int count);
};

// Defines a native function, of which few need all three parameters.
#define NATIVE(name) static Value name(UNUSED Vm *vm, UNUSED Value *args, UNUSED int count)

typedef struct {
  String *name;
  Value value;
  bool declared, constant;
  Position first_use, first_assignment;
} Global;

typedef struct {
  Closure *closure;
  Value *slots;  // slot 0 holds the closure, and so keeps it alive
  size_t next;
} Frame;

typedef struct {
  int frame_count;
  Value *top;
  size_t target;
} Handler;

struct Vm {
  Value *stack, *top;
  Frame *frames;
  int frame_count, run_depth;
  Handler *handlers;
  size_t handler_count, handler_capacity;

  Global *globals;
  size_t global_count, global_capacity;
  Map *global_indices;
  Map *methods[TYPE_COUNT];

  jmp_buf *escape;
  Error *error;  // the one in flight, or NULL if the jump is an exit
  int exit_status;

  Object *objects, *pending;
  size_t fresh_bytes, allowance;
  bool gc_stress;
};

#define ERROR_KINDS(X) \
  X(Syntax) X(Name) X(Type) X(Value) X(Index) X(Key) X(Math) X(Limit) X(Assertion)

typedef enum {
#define X(name) name##Error,
  ERROR_KINDS(X)
#undef X
} ErrorKind;

typedef enum { ORDER_LESS, ORDER_EQUAL, ORDER_GREATER, ORDER_NONE } Order;

// heap.c
void *heap_resize(Vm *vm, void *block, size_t size);
void *heap_reserve(Vm *vm, void *array, size_t *capacity, size_t needed, size_t item_size);
void *heap_object(Vm *vm, ValueType type, size_t size);
size_t heap_collect(Vm *vm);
void heap_release(Vm *vm);
Value value_of(void *object);
String *string_new(Vm *vm, const char *bytes, size_t length);
String *string_from(Vm *vm, const char *text);
void string_append(Vm *vm, String *string, const char *bytes, size_t length);
void string_fill(Vm *vm, String *string, char byte, size_t count);
void string_vprintf(Vm *vm, String *string, const char *format, va_list arguments);
void string_printf(Vm *vm, String *string, const char *format, ...) PRINTF_LIKE(3);
List *list_new(Vm *vm, const Value *items, size_t count);
void list_push(Vm *vm, List *list, Value item);
Range *range_new(Vm *vm, int64_t start, int64_t stop);
Error *error_new(Vm *vm, String *kind, String *message);

#define HEAP_RESERVE(vm, array, capacity, needed) \
  ((array) = heap_reserve(vm, array, &(capacity), needed, sizeof *(array)))

// map.c
Map *map_new(Vm *vm);
Value *map_find(Vm *vm, Map *map, Value key);
void map_set(Vm *vm, Map *map, Value key, Value value);
bool map_remove(Vm *vm, Map *map, Value key, Value *removed);
MapEntry *map_next(Map *map, size_t *cursor);

// operators.c
const char *value_type_name(Value value);
bool value_equal(Vm *vm, Value a, Value b);
Order value_order(Vm *vm, Value a, Value b);
Value value_arithmetic(Vm *vm, Opcode opcode, Value a, Value b);
Value value_negate(Vm *vm, Value value);
bool value_contains(Vm *vm, Value container, Value item);
Value value_get(Vm *vm, Value container, Value key);
void value_set(Vm *vm, Value container, Value key, Value item);
Value value_slice(Vm *vm, Value sequence, Value from, Value to);
bool value_next(Vm *vm, Value iterable, size_t *cursor, Value *item);
size_t index_resolve(Vm *vm, Value index, size_t length);
ptrdiff_t string_search(const String *text, const String *part, size_t from);

// format.c
void format_plain(Vm *vm, String *out, Value value);
void format_quoted(Vm *vm, String *out, Value value);
void format_with_spec(Vm *vm, String *out, Value value, const String *spec);
const char *format_for_message(Vm *vm, Value value);

// compiler.c
Proto *compile_script(Vm *vm, const String *source);

// vm.c
void vm_init(Vm *vm);
void vm_free(Vm *vm);
int vm_global(Vm *vm, String *name);
void vm_define(Vm *vm, const char *name, Value value);
void vm_push(Vm *vm, Value value);
Value vm_call(Vm *vm, Value function, const Value *args, int count);
void vm_run_script(Vm *vm, Proto *script);
_Noreturn void vm_throw(Vm *vm, Error *error);
_Noreturn void vm_raise(Vm *vm, ErrorKind kind, const char *format, ...) PRINTF_LIKE(3);
_Noreturn void vm_syntax_error(Vm *vm, Position at, const char *format, ...) PRINTF_LIKE(3);
_Noreturn void vm_exit(Vm *vm, int status);

// lib_*.c
extern const Native string_methods[], list_methods[], map_methods[], iterable_methods[];
void lib_install(Vm *vm);

#endif
