/* The interfaces between the layers, from the bottom up. All stored integers are big-endian. */
#ifndef LARDER_INTERNAL_H
#define LARDER_INTERNAL_H

#include "larder.h"

#define RETURN_IF_ERROR(expression)                       \
    do                                                    \
    {                                                     \
        const LarderStatus checked_status = (expression); \
        if (checked_status != LARDER_OK)                  \
        {                                                 \
            return checked_status;                        \
        }                                                 \
    } while (0)

/* For functions that have a variable "status" and a label "cleanup". */
#define CLEANUP_IF_ERROR(expression) \
    do                               \
    {                                \
        status = (expression);       \
        if (status != LARDER_OK)     \
        {                            \
            goto cleanup;            \
        }                            \
    } while (0)

#define REQUIRE(condition, failure) RETURN_IF_ERROR((condition) ? LARDER_OK : (failure))
#define REQUIRE_ARGUMENT(condition) REQUIRE(condition, LARDER_ERROR_INVALID_ARGUMENT)

/* Page 0 holds the database header, so nothing else can refer to it. */
#define LARDER_HEADER_PAGE 0u
#define LARDER_NO_PAGE 0u
#define LARDER_PAGE_NUMBER_SIZE 4u
#define LARDER_MAXIMUM_TREE_DEPTH 32u

/* ---- common.c ---- */

uint16_t larder_load_uint16(const uint8_t *source);
uint32_t larder_load_uint32(const uint8_t *source);
void larder_store_uint16(uint8_t *target, uint16_t value);
void larder_store_uint32(uint8_t *target, uint32_t value);
uint32_t larder_crc32(uint32_t previous, const void *data, size_t size);
bool larder_slice_is_valid(LarderSlice slice);
bool larder_page_size_is_valid(uint32_t page_size);
LarderStatus larder_buffer_reserve(LarderBuffer *buffer, size_t capacity);
LarderStatus larder_buffer_append(LarderBuffer *buffer, const void *data, size_t size);
LarderStatus larder_buffer_assign(LarderBuffer *buffer, LarderSlice content);

/* ---- log.c ---- */

#define LARDER_LOG_BUCKET_COUNT 256u
#define LARDER_NO_FRAME 0u

/* Frames are numbered from 1. */
typedef struct LarderLog
{
    LarderStorage *storage;
    uint32_t page_size;
    uint32_t frame_count;
    uint32_t committed_frame_count;
    LarderBuffer frame_index;
    LarderBuffer frame_image;
    uint32_t newest_in_bucket[LARDER_LOG_BUCKET_COUNT];
} LarderLog;

LarderStatus larder_log_open(LarderLog *log, LarderStorage *storage);
void larder_log_close(LarderLog *log);
uint32_t larder_log_find_frame(const LarderLog *log, uint32_t page_number);
LarderStatus larder_log_read_frame(LarderLog *log, uint32_t frame, uint8_t *target, size_t size);
LarderStatus larder_log_append(LarderLog *log, uint32_t page_number, const uint8_t *image,
                               bool is_commit);
void larder_log_rewind(LarderLog *log, uint32_t frame_count);
LarderStatus larder_log_checkpoint(LarderLog *log, LarderStorage *data_storage);

/* ---- pager.c ---- */

/* The first byte of every page but the header. */
typedef enum LarderPageType
{
    LARDER_PAGE_LEAF = 1,
    LARDER_PAGE_BRANCH = 2,
    LARDER_PAGE_OVERFLOW = 3,
    LARDER_PAGE_FREE_TRUNK = 4
} LarderPageType;

typedef struct LarderPage
{
    uint32_t number;
    uint32_t size;
    uint32_t pin_count;
    bool is_dirty;
    bool is_verified_node;
    struct LarderPage *next_in_bucket;
    struct LarderPage *newer;
    struct LarderPage *older;
    uint8_t bytes[];
} LarderPage;

typedef struct LarderHeader
{
    uint32_t page_count;
    uint32_t root_page;
    uint32_t first_free_trunk;
    uint32_t free_page_count;
    uint64_t entry_count;
} LarderHeader;

typedef struct LarderSnapshot
{
    LarderHeader header;
    uint32_t frame_count;
} LarderSnapshot;

typedef struct LarderPager
{
    LarderStorage *storage;
    LarderOptions options;
    LarderLog log;
    LarderHeader header;
    LarderSnapshot last_commit;
    LarderPage **buckets;
    LarderPage *newest_page;
    LarderPage *oldest_page;
    uint32_t cached_page_count;
    uint64_t cache_hits;
    uint64_t cache_misses;
    uint64_t change_stamp; /* Tells cursors that their paths may be stale. */
    bool must_reopen;
} LarderPager;

/* The pager must be zeroed before opening, and closed even if opening fails. */
LarderStatus larder_pager_open(LarderPager *pager, LarderStorage *data_storage,
                               LarderStorage *log_storage, const LarderOptions *options);
void larder_pager_close(LarderPager *pager);
/* These two pin a page until it is released. */
LarderStatus larder_pager_acquire(LarderPager *pager, uint32_t number, LarderPage **page);
LarderStatus larder_pager_acquire_blank(LarderPager *pager, uint32_t number, LarderPageType type,
                                        LarderPage **page);
void larder_pager_release(LarderPage *page);
LarderStatus larder_pager_take_snapshot(LarderPager *pager, LarderSnapshot *snapshot);
void larder_pager_restore(LarderPager *pager, const LarderSnapshot *snapshot);
LarderStatus larder_pager_commit(LarderPager *pager);
LarderStatus larder_pager_checkpoint(LarderPager *pager);

/* ---- space.c ---- */

/* Overflow pages and free trunks are both chains, and share a header. */
#define LARDER_CHAIN_COUNT_OFFSET 2u
#define LARDER_CHAIN_NEXT_OFFSET 4u
#define LARDER_CHAIN_HEADER_SIZE 8u

LarderStatus larder_chain_acquire(LarderPager *pager, uint32_t number, LarderPageType type,
                                  LarderPage **page);
LarderStatus larder_space_allocate(LarderPager *pager, LarderPageType type, LarderPage **page);
LarderStatus larder_space_free(LarderPager *pager, uint32_t number);
LarderStatus larder_overflow_write(LarderPager *pager, LarderSlice value, uint32_t *first_page);
LarderStatus larder_overflow_read(LarderPager *pager, uint32_t first_page, uint32_t size,
                                  LarderBuffer *value);
LarderStatus larder_overflow_free(LarderPager *pager, uint32_t first_page);

/* ---- node.c ---- */

#define LARDER_NODE_HEADER_SIZE 12u
#define LARDER_SLOT_SIZE 2u

typedef struct LarderCell
{
    LarderSlice encoded;
    LarderSlice key;
    uint32_t value_size;
    const uint8_t *inline_value; /* NULL in a branch, and if the value overflows. */
    uint32_t linked_page;        /* The child, or the first overflow page. */
} LarderCell;

size_t larder_cell_maximum_key_size(uint32_t page_size);
bool larder_cell_value_fits(uint32_t page_size, size_t key_size, size_t value_size);
LarderStatus larder_cell_encode(LarderBuffer *cell, LarderSlice key, uint32_t number,
                                LarderSlice payload);
LarderCell larder_cell_decode(const LarderPage *node, const uint8_t *encoded);
LarderStatus larder_node_acquire(LarderPager *pager, uint32_t number, LarderPage **node);
void larder_node_clear(LarderPage *node);
bool larder_node_is_leaf(const LarderPage *node);
uint32_t larder_node_cell_count(const LarderPage *node);
size_t larder_node_free_space(const LarderPage *node);
LarderCell larder_node_cell(const LarderPage *node, uint32_t index);
uint32_t larder_node_child(const LarderPage *node, uint32_t index);
void larder_node_set_child(LarderPage *node, uint32_t index, uint32_t child);
bool larder_node_search(const LarderPage *node, LarderSlice key, uint32_t *index);
LarderStatus larder_node_insert(LarderPage *node, uint32_t index, LarderSlice cell);
LarderStatus larder_node_remove(LarderPage *node, uint32_t index);

/* ---- tree.c ---- */

typedef struct LarderPathStep
{
    uint32_t page_number;
    uint32_t index;
    uint32_t cell_count;
} LarderPathStep;

/* The way from the root to a place in a leaf. It is empty if the tree is. */
typedef struct LarderPath
{
    uint32_t depth;
    LarderPathStep steps[LARDER_MAXIMUM_TREE_DEPTH];
} LarderPath;

LarderStatus larder_tree_find(LarderPager *pager, LarderSlice key, LarderPath *path, bool *found);
/* Either buffer may be NULL. */
LarderStatus larder_tree_read(LarderPager *pager, const LarderPath *path, LarderBuffer *key,
                              LarderBuffer *value);
LarderStatus larder_tree_store(LarderPager *pager, LarderPath *path, bool is_replacement,
                               LarderSlice key, LarderSlice value);
LarderStatus larder_tree_erase(LarderPager *pager, LarderPath *path);

/* ---- database.c ---- */

typedef enum LarderTransactionState
{
    LARDER_TRANSACTION_NONE,
    LARDER_TRANSACTION_ACTIVE,
    LARDER_TRANSACTION_FAILED
} LarderTransactionState;

struct LarderDatabase
{
    LarderPager pager;
    LarderTransactionState transaction_state;
    struct LarderSavepointRecord *newest_savepoint;
    LarderSavepoint last_savepoint_identifier;
    uint32_t open_cursor_count;
    bool owns_storages;
};

LarderStatus larder_database_check_usable(const LarderDatabase *database);

#endif
