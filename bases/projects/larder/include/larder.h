/*
 * larder: an embedded, ordered, transactional key-value store.
 *
 * Keys and values are byte strings, and keys sort as memcmp would sort them. A database and its
 * cursors must be used by one thread at a time.
 */
#ifndef LARDER_H
#define LARDER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LARDER_MINIMUM_PAGE_SIZE 256u
#define LARDER_MAXIMUM_PAGE_SIZE 32768u
#define LARDER_MINIMUM_CACHE_PAGES 8u
#define LARDER_MAXIMUM_VALUE_SIZE (1u << 30)

typedef enum LarderStatus
{
    LARDER_OK = 0,
    LARDER_NOT_FOUND,
    LARDER_ERROR_KEY_EXISTS,
    LARDER_ERROR_INVALID_ARGUMENT,
    LARDER_ERROR_INVALID_STATE,
    LARDER_ERROR_TOO_LARGE,
    LARDER_ERROR_OUT_OF_MEMORY,
    LARDER_ERROR_IO,
    LARDER_ERROR_BUSY,
    LARDER_ERROR_FULL,
    LARDER_ERROR_CORRUPT,
    LARDER_ERROR_UNKNOWN_FORMAT,
    LARDER_ERROR_MUST_ROLL_BACK, /* A change failed halfway through. */
    LARDER_ERROR_MUST_REOPEN     /* Only recovery can tell what reached the storage. */
} LarderStatus;

const char *larder_status_describe(LarderStatus status);

/* Borrowed bytes. The pointer may be NULL if the size is zero. */
typedef struct LarderSlice
{
    const void *data;
    size_t size;
} LarderSlice;

/* Owned bytes. Start from {0}, reuse freely, and end with larder_buffer_release. */
typedef struct LarderBuffer
{
    uint8_t *data;
    size_t size;
    size_t capacity;
} LarderBuffer;

LarderSlice larder_slice_from_string(const char *text);
LarderSlice larder_slice_from_buffer(const LarderBuffer *buffer);
int larder_slice_compare(LarderSlice left, LarderSlice right);
void larder_buffer_release(LarderBuffer *buffer);

/* ---- Storage ---- */

/* A growable array of bytes. To supply your own, make this the first member of a structure. */
typedef struct LarderStorage LarderStorage;
struct LarderStorage
{
    /* Reading past the end is an error. Writing past the end fills the gap with zeros. */
    LarderStatus (*read)(LarderStorage *self, uint64_t offset, void *target, size_t size);
    LarderStatus (*write)(LarderStorage *self, uint64_t offset, const void *source, size_t size);
    LarderStatus (*resize)(LarderStorage *self, uint64_t size);
    LarderStatus (*synchronize)(LarderStorage *self);
    LarderStatus (*get_size)(LarderStorage *self, uint64_t *size);
    void (*destroy)(LarderStorage *self);
};

typedef enum LarderRestartMode
{
    LARDER_RESTART_AFTER_POWER_LOSS,   /* Only what was synchronized survives. */
    LARDER_RESTART_AFTER_PROCESS_CRASH /* Whatever was written survives. */
} LarderRestartMode;

/* Creates the file if necessary, and locks it against other users. */
LarderStatus larder_file_storage_open(const char *path, LarderStorage **storage);
/* On success the storage owns the descriptor. */
LarderStatus larder_file_storage_adopt(int descriptor, LarderStorage **storage);
LarderStatus larder_memory_storage_create(LarderStorage **storage);
/*
 * Lets this many writes, resizes and synchronizations succeed. The next one fails, a write after
 * storing half of its bytes, and from then on every operation fails until a restart.
 */
LarderStatus larder_memory_storage_crash_after(LarderStorage *storage, uint32_t operation_count);
LarderStatus larder_memory_storage_restart(LarderStorage *storage, LarderRestartMode mode);
void larder_storage_destroy(LarderStorage *storage);

/* ---- Databases and transactions ---- */

typedef struct LarderDatabase LarderDatabase;
typedef uint64_t LarderSavepoint;

/* A member that is zero takes its default. */
typedef struct LarderOptions
{
    uint32_t page_size;         /* A power of two, 4096 by default. Only for a new database. */
    uint32_t cache_pages;       /* 256 by default. */
    uint32_t checkpoint_frames; /* A commit empties a log of this length, 1000 by default. */
    uint32_t maximum_pages;     /* Unlimited by default. */
} LarderOptions;

typedef struct LarderStatistics
{
    uint64_t entry_count;
    uint32_t page_size;
    uint32_t page_count;
    uint32_t free_page_count;
    uint32_t log_frame_count;
    size_t maximum_key_size;
    uint64_t cache_hits;
    uint64_t cache_misses;
} LarderStatistics;

typedef enum LarderPutMode
{
    LARDER_PUT_ALWAYS,
    LARDER_PUT_IF_ABSENT,
    LARDER_PUT_IF_PRESENT
} LarderPutMode;

/* Recovers from the log if necessary. The storages must outlive the database. */
LarderStatus larder_open(LarderStorage *data_storage, LarderStorage *log_storage,
                         const LarderOptions *options, LarderDatabase **database);
/* The log is a second file, whose name ends in "-log". */
LarderStatus larder_open_path(const char *path, const LarderOptions *options,
                              LarderDatabase **database);
/* Rolls back and checkpoints. Frees the database unless open cursors make it LARDER_ERROR_BUSY. */
LarderStatus larder_close(LarderDatabase *database);
LarderStatus larder_checkpoint(LarderDatabase *database);
LarderStatus larder_get_statistics(LarderDatabase *database, LarderStatistics *statistics);

/* Pass NULL as the value to ask only whether the key exists. */
LarderStatus larder_get(LarderDatabase *database, LarderSlice key, LarderBuffer *value);
/* Outside a transaction, each change commits by itself. */
LarderStatus larder_put(LarderDatabase *database, LarderSlice key, LarderSlice value,
                        LarderPutMode mode);
LarderStatus larder_delete(LarderDatabase *database, LarderSlice key);

LarderStatus larder_begin(LarderDatabase *database);
/* Ends the transaction even if it cannot be written. */
LarderStatus larder_commit(LarderDatabase *database);
LarderStatus larder_rollback(LarderDatabase *database);
LarderStatus larder_savepoint_create(LarderDatabase *database, LarderSavepoint *savepoint);
/* Undoes later changes and forgets later savepoints. This savepoint stays usable. */
LarderStatus larder_savepoint_rollback(LarderDatabase *database, LarderSavepoint savepoint);
/* Keeps the changes, and forgets this savepoint and all later ones. */
LarderStatus larder_savepoint_release(LarderDatabase *database, LarderSavepoint savepoint);

/* ---- Cursors and ranges ---- */

typedef struct LarderCursor LarderCursor;

typedef enum LarderSeekMode
{
    LARDER_SEEK_EXACT,
    LARDER_SEEK_AT_OR_AFTER,
    LARDER_SEEK_AFTER,
    LARDER_SEEK_AT_OR_BEFORE,
    LARDER_SEEK_BEFORE
} LarderSeekMode;

typedef enum LarderBoundKind
{
    LARDER_BOUND_NONE,
    LARDER_BOUND_INCLUSIVE,
    LARDER_BOUND_EXCLUSIVE
} LarderBoundKind;

typedef struct LarderBound
{
    LarderBoundKind kind;
    LarderSlice key;
} LarderBound;

typedef struct LarderRange
{
    LarderBound lower;
    LarderBound upper;
    bool is_reversed;
} LarderRange;

/* Returns false to end the scan. It may change the database. */
typedef bool (*LarderVisitor)(void *context, LarderSlice key, LarderSlice value);

/*
 * A cursor survives changes and rollbacks: it continues from the key on which it stood. A move
 * that finds nothing returns LARDER_NOT_FOUND and leaves the cursor without a position.
 */
LarderStatus larder_cursor_open(LarderDatabase *database, LarderCursor **cursor);
void larder_cursor_close(LarderCursor *cursor);
LarderStatus larder_cursor_first(LarderCursor *cursor);
LarderStatus larder_cursor_last(LarderCursor *cursor);
LarderStatus larder_cursor_seek(LarderCursor *cursor, LarderSlice key, LarderSeekMode mode);
LarderStatus larder_cursor_next(LarderCursor *cursor);
LarderStatus larder_cursor_previous(LarderCursor *cursor);
/* The key is valid until the cursor moves. */
LarderStatus larder_cursor_get_key(const LarderCursor *cursor, LarderSlice *key);
LarderStatus larder_cursor_get_value(LarderCursor *cursor, LarderBuffer *value);

LarderStatus larder_scan(LarderDatabase *database, const LarderRange *range,
                         LarderVisitor visitor, void *context);
LarderStatus larder_scan_prefix(LarderDatabase *database, LarderSlice prefix,
                                LarderVisitor visitor, void *context);

/* ---- Tuple keys ---- */

/* Ascending elements of different types sort in this order. */
typedef enum LarderElementType
{
    LARDER_ELEMENT_NULL,
    LARDER_ELEMENT_BOOLEAN,
    LARDER_ELEMENT_INTEGER,
    LARDER_ELEMENT_REAL,
    LARDER_ELEMENT_STRING
} LarderElementType;

typedef struct LarderElement
{
    LarderElementType type;
    bool is_descending;
    union
    {
        bool boolean;
        int64_t integer;
        double real;
        LarderSlice string;
    };
} LarderElement;

/* Extends a key so that keys sort element by element. NaN is refused, and -0.0 becomes 0.0. */
LarderStatus larder_tuple_append(LarderBuffer *key, const LarderElement *element);
/*
 * Takes the first element off a key, or returns LARDER_NOT_FOUND if none is left. A string is
 * decoded into string_space, and so is valid until that buffer is used again.
 */
LarderStatus larder_tuple_read(LarderSlice *remaining, LarderBuffer *string_space,
                               LarderElement *element);

/* ---- Integrity ---- */

typedef enum LarderProblem
{
    LARDER_PROBLEM_PAGE_OUT_OF_RANGE,
    LARDER_PROBLEM_PAGE_USED_TWICE,
    LARDER_PROBLEM_PAGE_LEAKED,
    LARDER_PROBLEM_MALFORMED_PAGE,
    LARDER_PROBLEM_KEY_OUT_OF_ORDER,
    LARDER_PROBLEM_WRONG_DEPTH,
    LARDER_PROBLEM_WRONG_OVERFLOW_LENGTH,
    LARDER_PROBLEM_WRONG_ENTRY_COUNT,
    LARDER_PROBLEM_WRONG_FREE_COUNT
} LarderProblem;

typedef struct LarderIntegrityReport
{
    uint32_t problem_count;
    uint32_t tree_depth;
    uint32_t branch_page_count;
    uint32_t leaf_page_count;
    uint32_t overflow_page_count;
    uint32_t free_page_count;
    uint64_t entry_count;
} LarderIntegrityReport;

typedef void (*LarderProblemHandler)(void *context, LarderProblem problem, uint32_t page_number);

/* Returns LARDER_ERROR_CORRUPT if there is any problem. The handler may be NULL. */
LarderStatus larder_check_integrity(LarderDatabase *database, LarderProblemHandler handler,
                                    void *context, LarderIntegrityReport *report);

#endif
