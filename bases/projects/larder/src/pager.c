/*
 * The page cache. Changed pages go only to the log, whether they are evicted or committed, so
 * undoing them takes no more than forgetting the end of the log and what was cached from it.
 */
#include "internal.h"

#include <stdlib.h>
#include <string.h>

#define DATABASE_MAGIC "LarderDb"
#define DATABASE_MAGIC_SIZE 8u
#define FORMAT_VERSION 1u

enum HeaderLayout
{
    HEADER_VERSION_OFFSET = 8,
    HEADER_PAGE_SIZE_OFFSET = 12,
    HEADER_PAGE_COUNT_OFFSET = 16,
    HEADER_ROOT_OFFSET = 20,
    HEADER_FREE_TRUNK_OFFSET = 24,
    HEADER_FREE_COUNT_OFFSET = 28,
    HEADER_ENTRIES_HIGH_OFFSET = 32,
    HEADER_ENTRIES_LOW_OFFSET = 36,
    HEADER_CHECKSUM_OFFSET = 40,
    HEADER_SIZE = 44
};

static void encode_header(const LarderPager *pager, uint8_t *bytes)
{
    const LarderHeader *header = &pager->header;

    memcpy(bytes, DATABASE_MAGIC, DATABASE_MAGIC_SIZE);
    larder_store_uint32(bytes + HEADER_VERSION_OFFSET, FORMAT_VERSION);
    larder_store_uint32(bytes + HEADER_PAGE_SIZE_OFFSET, pager->options.page_size);
    larder_store_uint32(bytes + HEADER_PAGE_COUNT_OFFSET, header->page_count);
    larder_store_uint32(bytes + HEADER_ROOT_OFFSET, header->root_page);
    larder_store_uint32(bytes + HEADER_FREE_TRUNK_OFFSET, header->first_free_trunk);
    larder_store_uint32(bytes + HEADER_FREE_COUNT_OFFSET, header->free_page_count);
    larder_store_uint32(bytes + HEADER_ENTRIES_HIGH_OFFSET, (uint32_t)(header->entry_count >> 32));
    larder_store_uint32(bytes + HEADER_ENTRIES_LOW_OFFSET, (uint32_t)header->entry_count);
    larder_store_uint32(bytes + HEADER_CHECKSUM_OFFSET,
                        larder_crc32(0, bytes, HEADER_CHECKSUM_OFFSET));
}

static LarderStatus decode_header(LarderPager *pager, const uint8_t *bytes)
{
    LarderHeader *header = &pager->header;
    const uint32_t version = larder_load_uint32(bytes + HEADER_VERSION_OFFSET);
    const uint32_t checksum = larder_load_uint32(bytes + HEADER_CHECKSUM_OFFSET);

    REQUIRE(memcmp(bytes, DATABASE_MAGIC, DATABASE_MAGIC_SIZE) == 0, LARDER_ERROR_UNKNOWN_FORMAT);
    REQUIRE(version == FORMAT_VERSION, LARDER_ERROR_UNKNOWN_FORMAT);
    REQUIRE(checksum == larder_crc32(0, bytes, HEADER_CHECKSUM_OFFSET), LARDER_ERROR_CORRUPT);

    pager->options.page_size = larder_load_uint32(bytes + HEADER_PAGE_SIZE_OFFSET);
    header->page_count = larder_load_uint32(bytes + HEADER_PAGE_COUNT_OFFSET);
    header->root_page = larder_load_uint32(bytes + HEADER_ROOT_OFFSET);
    header->first_free_trunk = larder_load_uint32(bytes + HEADER_FREE_TRUNK_OFFSET);
    header->free_page_count = larder_load_uint32(bytes + HEADER_FREE_COUNT_OFFSET);
    header->entry_count = (uint64_t)larder_load_uint32(bytes + HEADER_ENTRIES_HIGH_OFFSET) << 32 |
                          larder_load_uint32(bytes + HEADER_ENTRIES_LOW_OFFSET);

    REQUIRE(larder_page_size_is_valid(pager->options.page_size), LARDER_ERROR_CORRUPT);
    REQUIRE(header->root_page < header->page_count, LARDER_ERROR_CORRUPT);
    REQUIRE(header->first_free_trunk < header->page_count, LARDER_ERROR_CORRUPT);
    REQUIRE(header->free_page_count < header->page_count, LARDER_ERROR_CORRUPT);
    return LARDER_OK;
}

static LarderStatus read_newest_image(LarderPager *pager, uint32_t number, uint8_t *target,
                                      size_t size)
{
    const uint32_t frame = larder_log_find_frame(&pager->log, number);

    if (frame != LARDER_NO_FRAME)
    {
        return larder_log_read_frame(&pager->log, frame, target, size);
    }
    return pager->storage->read(pager->storage, (uint64_t)number * pager->options.page_size, target,
                                size);
}

static LarderPage **bucket_of(const LarderPager *pager, uint32_t number)
{
    return &pager->buckets[number % pager->options.cache_pages];
}

static LarderPage *find_cached_page(const LarderPager *pager, uint32_t number)
{
    LarderPage *page = *bucket_of(pager, number);

    while (page != NULL && page->number != number)
    {
        page = page->next_in_bucket;
    }
    return page;
}

static void unlink_from_recency_list(LarderPager *pager, LarderPage *page)
{
    if (page->newer != NULL)
    {
        page->newer->older = page->older;
    }
    else
    {
        pager->newest_page = page->older;
    }
    if (page->older != NULL)
    {
        page->older->newer = page->newer;
    }
    else
    {
        pager->oldest_page = page->newer;
    }
}

static void link_as_newest(LarderPager *pager, LarderPage *page)
{
    page->newer = NULL;
    page->older = pager->newest_page;
    if (pager->newest_page != NULL)
    {
        pager->newest_page->newer = page;
    }
    else
    {
        pager->oldest_page = page;
    }
    pager->newest_page = page;
}

static void discard_page(LarderPager *pager, LarderPage *page)
{
    LarderPage **link = bucket_of(pager, page->number);

    while (*link != page)
    {
        link = &(*link)->next_in_bucket;
    }
    *link = page->next_in_bucket;
    unlink_from_recency_list(pager, page);
    pager->cached_page_count--;
    free(page);
}

static LarderStatus flush_page(LarderPager *pager, LarderPage *page)
{
    if (page->is_dirty)
    {
        RETURN_IF_ERROR(larder_log_append(&pager->log, page->number, page->bytes, false));
        page->is_dirty = false;
    }
    return LARDER_OK;
}

static LarderStatus evict_oldest_page(LarderPager *pager)
{
    LarderPage *victim = pager->oldest_page;

    while (victim != NULL && victim->pin_count > 0)
    {
        victim = victim->newer;
    }
    REQUIRE(victim != NULL, LARDER_ERROR_BUSY);
    RETURN_IF_ERROR(flush_page(pager, victim));
    discard_page(pager, victim);
    return LARDER_OK;
}

static LarderStatus add_zeroed_page(LarderPager *pager, uint32_t number, LarderPage **result)
{
    if (pager->cached_page_count >= pager->options.cache_pages)
    {
        RETURN_IF_ERROR(evict_oldest_page(pager));
    }

    LarderPage *page = calloc(1, sizeof *page + pager->options.page_size);
    REQUIRE(page != NULL, LARDER_ERROR_OUT_OF_MEMORY);
    page->number = number;
    page->size = pager->options.page_size;
    page->next_in_bucket = *bucket_of(pager, number);
    *bucket_of(pager, number) = page;
    link_as_newest(pager, page);
    pager->cached_page_count++;
    *result = page;
    return LARDER_OK;
}

LarderStatus larder_pager_acquire(LarderPager *pager, uint32_t number, LarderPage **result)
{
    REQUIRE(number != LARDER_NO_PAGE && number < pager->header.page_count, LARDER_ERROR_CORRUPT);

    LarderPage *page = find_cached_page(pager, number);
    if (page != NULL)
    {
        pager->cache_hits++;
        unlink_from_recency_list(pager, page);
        link_as_newest(pager, page);
    }
    else
    {
        pager->cache_misses++;
        RETURN_IF_ERROR(add_zeroed_page(pager, number, &page));
        const LarderStatus status = read_newest_image(pager, number, page->bytes, page->size);
        if (status != LARDER_OK)
        {
            discard_page(pager, page);
            return status;
        }
    }
    page->pin_count++;
    *result = page;
    return LARDER_OK;
}

LarderStatus larder_pager_acquire_blank(LarderPager *pager, uint32_t number, LarderPageType type,
                                        LarderPage **result)
{
    REQUIRE(number != LARDER_NO_PAGE && number < pager->header.page_count, LARDER_ERROR_CORRUPT);

    LarderPage *page = find_cached_page(pager, number);
    if (page != NULL)
    {
        /* Only a damaged free list hands out a page that is in use. */
        REQUIRE(page->pin_count == 0, LARDER_ERROR_CORRUPT);
        discard_page(pager, page);
    }
    RETURN_IF_ERROR(add_zeroed_page(pager, number, &page));
    page->bytes[0] = (uint8_t)type;
    page->is_dirty = true;
    page->pin_count = 1;
    *result = page;
    return LARDER_OK;
}

void larder_pager_release(LarderPage *page)
{
    if (page != NULL)
    {
        page->pin_count--;
    }
}

LarderStatus larder_pager_take_snapshot(LarderPager *pager, LarderSnapshot *snapshot)
{
    for (LarderPage *page = pager->oldest_page; page != NULL; page = page->newer)
    {
        RETURN_IF_ERROR(flush_page(pager, page));
    }
    snapshot->header = pager->header;
    snapshot->frame_count = pager->log.frame_count;
    return LARDER_OK;
}

void larder_pager_restore(LarderPager *pager, const LarderSnapshot *snapshot)
{
    LarderPage *page = pager->oldest_page;

    while (page != NULL)
    {
        LarderPage *following = page->newer;
        if (page->is_dirty ||
            larder_log_find_frame(&pager->log, page->number) > snapshot->frame_count)
        {
            discard_page(pager, page);
        }
        page = following;
    }
    larder_log_rewind(&pager->log, snapshot->frame_count);
    pager->header = snapshot->header;
    pager->change_stamp++;
}

LarderStatus larder_pager_commit(LarderPager *pager)
{
    LarderSnapshot snapshot;

    RETURN_IF_ERROR(larder_pager_take_snapshot(pager, &snapshot));
    if (snapshot.frame_count == pager->last_commit.frame_count)
    {
        return LARDER_OK;
    }

    uint8_t *header_image = calloc(1, pager->options.page_size);
    REQUIRE(header_image != NULL, LARDER_ERROR_OUT_OF_MEMORY);
    encode_header(pager, header_image);
    const LarderStatus status =
        larder_log_append(&pager->log, LARDER_HEADER_PAGE, header_image, true);
    free(header_image);
    if (status != LARDER_OK)
    {
        /* The commit frame may have reached the disk in spite of the error. */
        pager->must_reopen = true;
        return status;
    }

    pager->last_commit.header = pager->header;
    pager->last_commit.frame_count = pager->log.frame_count;
    if (pager->log.frame_count >= pager->options.checkpoint_frames)
    {
        /* The commit stands either way. If this fails, the next call is told to reopen. */
        (void)larder_pager_checkpoint(pager);
    }
    return LARDER_OK;
}

LarderStatus larder_pager_checkpoint(LarderPager *pager)
{
    const LarderStatus status = larder_log_checkpoint(&pager->log, pager->storage);

    if (status != LARDER_OK)
    {
        pager->must_reopen = true;
        return status;
    }
    pager->last_commit.frame_count = 0;
    return LARDER_OK;
}

LarderStatus larder_pager_open(LarderPager *pager, LarderStorage *data_storage,
                               LarderStorage *log_storage, const LarderOptions *options)
{
    uint8_t header_bytes[HEADER_SIZE];
    uint64_t data_size = 0;

    pager->storage = data_storage;
    pager->options = *options;
    pager->header.page_count = 1;
    pager->buckets = calloc(options->cache_pages, sizeof *pager->buckets);
    REQUIRE(pager->buckets != NULL, LARDER_ERROR_OUT_OF_MEMORY);
    RETURN_IF_ERROR(larder_log_open(&pager->log, log_storage));
    RETURN_IF_ERROR(data_storage->get_size(data_storage, &data_size));

    const bool has_log = pager->log.frame_count > 0;
    const bool is_new = data_size == 0 && !has_log;
    if (!is_new)
    {
        REQUIRE(has_log || data_size >= HEADER_SIZE, LARDER_ERROR_UNKNOWN_FORMAT);
        RETURN_IF_ERROR(read_newest_image(pager, LARDER_HEADER_PAGE, header_bytes, HEADER_SIZE));
        RETURN_IF_ERROR(decode_header(pager, header_bytes));
        REQUIRE(!has_log || pager->log.page_size == pager->options.page_size, LARDER_ERROR_CORRUPT);
    }
    pager->log.page_size = pager->options.page_size;
    pager->last_commit.header = pager->header;

    RETURN_IF_ERROR(larder_pager_checkpoint(pager));
    RETURN_IF_ERROR(data_storage->get_size(data_storage, &data_size));
    REQUIRE(is_new || data_size / pager->options.page_size >= pager->header.page_count,
            LARDER_ERROR_CORRUPT);
    return LARDER_OK;
}

void larder_pager_close(LarderPager *pager)
{
    while (pager->oldest_page != NULL)
    {
        discard_page(pager, pager->oldest_page);
    }
    free(pager->buckets);
    larder_log_close(&pager->log);
}
