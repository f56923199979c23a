#include "internal.h"

#include <stdlib.h>

#define DEFAULT_PAGE_SIZE 4096u
#define DEFAULT_CACHE_PAGES 256u
#define DEFAULT_CHECKPOINT_FRAMES 1000u
#define LOG_PATH_SUFFIX "-log"

typedef struct LarderSavepointRecord
{
    LarderSavepoint identifier;
    LarderSnapshot snapshot;
    struct LarderSavepointRecord *older;
} SavepointRecord;

static uint32_t value_or_default(uint32_t value, uint32_t default_value)
{
    return value != 0 ? value : default_value;
}

static LarderStatus resolve_options(const LarderOptions *requested, LarderOptions *options)
{
    *options = requested != NULL ? *requested : (LarderOptions){0};
    options->page_size = value_or_default(options->page_size, DEFAULT_PAGE_SIZE);
    options->cache_pages = value_or_default(options->cache_pages, DEFAULT_CACHE_PAGES);
    options->checkpoint_frames =
        value_or_default(options->checkpoint_frames, DEFAULT_CHECKPOINT_FRAMES);
    options->maximum_pages = value_or_default(options->maximum_pages, UINT32_MAX);

    REQUIRE_ARGUMENT(larder_page_size_is_valid(options->page_size));
    REQUIRE_ARGUMENT(options->cache_pages >= LARDER_MINIMUM_CACHE_PAGES);
    return LARDER_OK;
}

static void forget_savepoints_after(LarderDatabase *database, const SavepointRecord *survivor)
{
    while (database->newest_savepoint != survivor)
    {
        SavepointRecord *record = database->newest_savepoint;
        database->newest_savepoint = record->older;
        free(record);
    }
}

static void abandon_transaction(LarderDatabase *database)
{
    larder_pager_restore(&database->pager, &database->pager.last_commit);
    forget_savepoints_after(database, NULL);
    database->transaction_state = LARDER_TRANSACTION_NONE;
}

static LarderStatus commit_or_abandon(LarderDatabase *database)
{
    const LarderStatus status = larder_pager_commit(&database->pager);

    if (status != LARDER_OK)
    {
        abandon_transaction(database);
        return status;
    }
    forget_savepoints_after(database, NULL);
    database->transaction_state = LARDER_TRANSACTION_NONE;
    return LARDER_OK;
}

/* After a failed change the tree may be half rebuilt, and must not be read or committed. */
static LarderStatus conclude_change(LarderDatabase *database, LarderStatus outcome)
{
    if (database->transaction_state == LARDER_TRANSACTION_NONE)
    {
        if (outcome == LARDER_OK)
        {
            return commit_or_abandon(database);
        }
        abandon_transaction(database);
    }
    else if (outcome != LARDER_OK)
    {
        database->transaction_state = LARDER_TRANSACTION_FAILED;
    }
    return outcome;
}

static LarderStatus locate_key(LarderDatabase *database, LarderSlice key, LarderPath *path,
                               bool *found)
{
    RETURN_IF_ERROR(larder_database_check_usable(database));
    REQUIRE_ARGUMENT(larder_slice_is_valid(key));
    return larder_tree_find(&database->pager, key, path, found);
}

static LarderStatus find_savepoint(const LarderDatabase *database, LarderSavepoint identifier,
                                   SavepointRecord **result)
{
    for (SavepointRecord *record = database->newest_savepoint; record != NULL;
         record = record->older)
    {
        if (record->identifier == identifier)
        {
            *result = record;
            return LARDER_OK;
        }
    }
    return LARDER_NOT_FOUND;
}

LarderStatus larder_database_check_usable(const LarderDatabase *database)
{
    REQUIRE_ARGUMENT(database != NULL);
    REQUIRE(!database->pager.must_reopen, LARDER_ERROR_MUST_REOPEN);
    REQUIRE(database->transaction_state != LARDER_TRANSACTION_FAILED, LARDER_ERROR_MUST_ROLL_BACK);
    return LARDER_OK;
}

LarderStatus larder_open(LarderStorage *data_storage, LarderStorage *log_storage,
                         const LarderOptions *options, LarderDatabase **result)
{
    LarderOptions resolved_options;
    LarderStatus status;

    REQUIRE_ARGUMENT(result != NULL);
    *result = NULL;
    REQUIRE_ARGUMENT(data_storage != NULL && log_storage != NULL && data_storage != log_storage);
    RETURN_IF_ERROR(resolve_options(options, &resolved_options));

    LarderDatabase *database = calloc(1, sizeof *database);
    REQUIRE(database != NULL, LARDER_ERROR_OUT_OF_MEMORY);
    CLEANUP_IF_ERROR(
        larder_pager_open(&database->pager, data_storage, log_storage, &resolved_options));
    *result = database;
    return LARDER_OK;

cleanup:
    larder_pager_close(&database->pager);
    free(database);
    return status;
}

LarderStatus larder_open_path(const char *path, const LarderOptions *options,
                              LarderDatabase **database)
{
    LarderStorage *data_storage = NULL;
    LarderStorage *log_storage = NULL;
    LarderBuffer log_path = {0};
    LarderStatus status;

    REQUIRE_ARGUMENT(path != NULL && database != NULL);
    *database = NULL;
    CLEANUP_IF_ERROR(larder_buffer_assign(&log_path, larder_slice_from_string(path)));
    CLEANUP_IF_ERROR(larder_buffer_append(&log_path, LOG_PATH_SUFFIX, sizeof LOG_PATH_SUFFIX));
    CLEANUP_IF_ERROR(larder_file_storage_open(path, &data_storage));
    CLEANUP_IF_ERROR(larder_file_storage_open((const char *)log_path.data, &log_storage));
    CLEANUP_IF_ERROR(larder_open(data_storage, log_storage, options, database));
    (*database)->owns_storages = true;

cleanup:
    if (status != LARDER_OK)
    {
        larder_storage_destroy(log_storage);
        larder_storage_destroy(data_storage);
    }
    larder_buffer_release(&log_path);
    return status;
}

LarderStatus larder_close(LarderDatabase *database)
{
    if (database == NULL)
    {
        return LARDER_OK;
    }
    REQUIRE(database->open_cursor_count == 0, LARDER_ERROR_BUSY);

    abandon_transaction(database);
    const LarderStatus status = larder_checkpoint(database);
    larder_pager_close(&database->pager);
    if (database->owns_storages)
    {
        larder_storage_destroy(database->pager.log.storage);
        larder_storage_destroy(database->pager.storage);
    }
    free(database);
    return status;
}

LarderStatus larder_checkpoint(LarderDatabase *database)
{
    RETURN_IF_ERROR(larder_database_check_usable(database));
    REQUIRE(database->transaction_state == LARDER_TRANSACTION_NONE, LARDER_ERROR_INVALID_STATE);
    return larder_pager_checkpoint(&database->pager);
}

LarderStatus larder_get_statistics(LarderDatabase *database, LarderStatistics *statistics)
{
    REQUIRE_ARGUMENT(statistics != NULL);
    RETURN_IF_ERROR(larder_database_check_usable(database));

    const LarderPager *pager = &database->pager;
    statistics->entry_count = pager->header.entry_count;
    statistics->page_size = pager->options.page_size;
    statistics->page_count = pager->header.page_count;
    statistics->free_page_count = pager->header.free_page_count;
    statistics->log_frame_count = pager->log.frame_count;
    statistics->maximum_key_size = larder_cell_maximum_key_size(pager->options.page_size);
    statistics->cache_hits = pager->cache_hits;
    statistics->cache_misses = pager->cache_misses;
    return LARDER_OK;
}

LarderStatus larder_get(LarderDatabase *database, LarderSlice key, LarderBuffer *value)
{
    LarderPath path;
    bool found = false;

    RETURN_IF_ERROR(locate_key(database, key, &path, &found));
    REQUIRE(found, LARDER_NOT_FOUND);
    return value != NULL ? larder_tree_read(&database->pager, &path, NULL, value) : LARDER_OK;
}

LarderStatus larder_put(LarderDatabase *database, LarderSlice key, LarderSlice value,
                        LarderPutMode mode)
{
    LarderPath path;
    bool found = false;

    REQUIRE_ARGUMENT(larder_slice_is_valid(value));
    RETURN_IF_ERROR(locate_key(database, key, &path, &found));
    REQUIRE(key.size <= larder_cell_maximum_key_size(database->pager.options.page_size),
            LARDER_ERROR_TOO_LARGE);
    REQUIRE(value.size <= LARDER_MAXIMUM_VALUE_SIZE, LARDER_ERROR_TOO_LARGE);

    switch (mode)
    {
    case LARDER_PUT_ALWAYS:
        break;
    case LARDER_PUT_IF_ABSENT:
        REQUIRE(!found, LARDER_ERROR_KEY_EXISTS);
        break;
    case LARDER_PUT_IF_PRESENT:
        REQUIRE(found, LARDER_NOT_FOUND);
        break;
    default:
        return LARDER_ERROR_INVALID_ARGUMENT;
    }
    return conclude_change(database, larder_tree_store(&database->pager, &path, found, key, value));
}

LarderStatus larder_delete(LarderDatabase *database, LarderSlice key)
{
    LarderPath path;
    bool found = false;

    RETURN_IF_ERROR(locate_key(database, key, &path, &found));
    REQUIRE(found, LARDER_NOT_FOUND);
    return conclude_change(database, larder_tree_erase(&database->pager, &path));
}

LarderStatus larder_begin(LarderDatabase *database)
{
    RETURN_IF_ERROR(larder_database_check_usable(database));
    REQUIRE(database->transaction_state == LARDER_TRANSACTION_NONE, LARDER_ERROR_INVALID_STATE);
    database->transaction_state = LARDER_TRANSACTION_ACTIVE;
    return LARDER_OK;
}

LarderStatus larder_commit(LarderDatabase *database)
{
    RETURN_IF_ERROR(larder_database_check_usable(database));
    REQUIRE(database->transaction_state == LARDER_TRANSACTION_ACTIVE, LARDER_ERROR_INVALID_STATE);
    return commit_or_abandon(database);
}

LarderStatus larder_rollback(LarderDatabase *database)
{
    REQUIRE_ARGUMENT(database != NULL);
    REQUIRE(database->transaction_state != LARDER_TRANSACTION_NONE, LARDER_ERROR_INVALID_STATE);
    abandon_transaction(database);
    return LARDER_OK;
}

LarderStatus larder_savepoint_create(LarderDatabase *database, LarderSavepoint *savepoint)
{
    LarderSnapshot snapshot;

    REQUIRE_ARGUMENT(savepoint != NULL);
    RETURN_IF_ERROR(larder_database_check_usable(database));
    REQUIRE(database->transaction_state == LARDER_TRANSACTION_ACTIVE, LARDER_ERROR_INVALID_STATE);
    RETURN_IF_ERROR(larder_pager_take_snapshot(&database->pager, &snapshot));

    SavepointRecord *record = malloc(sizeof *record);
    REQUIRE(record != NULL, LARDER_ERROR_OUT_OF_MEMORY);
    /* Identifiers are never reused, so that a stale one cannot name a newer savepoint. */
    record->identifier = ++database->last_savepoint_identifier;
    record->snapshot = snapshot;
    record->older = database->newest_savepoint;
    database->newest_savepoint = record;
    *savepoint = record->identifier;
    return LARDER_OK;
}

LarderStatus larder_savepoint_rollback(LarderDatabase *database, LarderSavepoint savepoint)
{
    SavepointRecord *record = NULL;

    REQUIRE_ARGUMENT(database != NULL);
    RETURN_IF_ERROR(find_savepoint(database, savepoint, &record));
    larder_pager_restore(&database->pager, &record->snapshot);
    forget_savepoints_after(database, record);
    database->transaction_state = LARDER_TRANSACTION_ACTIVE;
    return LARDER_OK;
}

LarderStatus larder_savepoint_release(LarderDatabase *database, LarderSavepoint savepoint)
{
    SavepointRecord *record = NULL;

    RETURN_IF_ERROR(larder_database_check_usable(database));
    RETURN_IF_ERROR(find_savepoint(database, savepoint, &record));
    forget_savepoints_after(database, record->older);
    return LARDER_OK;
}
