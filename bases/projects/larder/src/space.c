/*
 * The free list and overflow chains. Their pages begin alike:
 *
 *     type (1)  unused (1)  count (2)  next page (4)
 *
 * An overflow page goes on with count bytes of a value. A trunk of the free list goes on with the
 * numbers of count free pages, which therefore need not be written when they are freed.
 */
#include "internal.h"

#include <string.h>

static uint32_t chain_capacity(const LarderPager *pager, LarderPageType type)
{
    const uint32_t space = pager->options.page_size - LARDER_CHAIN_HEADER_SIZE;

    return type == LARDER_PAGE_FREE_TRUNK ? space / LARDER_PAGE_NUMBER_SIZE : space;
}

static uint16_t chain_count(const LarderPage *page)
{
    return larder_load_uint16(page->bytes + LARDER_CHAIN_COUNT_OFFSET);
}

static void set_chain_count(LarderPage *page, size_t count)
{
    larder_store_uint16(page->bytes + LARDER_CHAIN_COUNT_OFFSET, (uint16_t)count);
    page->is_dirty = true;
}

static uint8_t *trunk_entry(LarderPage *trunk, uint32_t index)
{
    return trunk->bytes + LARDER_CHAIN_HEADER_SIZE + index * LARDER_PAGE_NUMBER_SIZE;
}

LarderStatus larder_chain_acquire(LarderPager *pager, uint32_t number, LarderPageType type,
                                  LarderPage **result)
{
    LarderPage *page = NULL;

    RETURN_IF_ERROR(larder_pager_acquire(pager, number, &page));
    if (page->bytes[0] != type || chain_count(page) > chain_capacity(pager, type))
    {
        larder_pager_release(page);
        return LARDER_ERROR_CORRUPT;
    }
    *result = page;
    return LARDER_OK;
}

LarderStatus larder_space_allocate(LarderPager *pager, LarderPageType type, LarderPage **page)
{
    LarderHeader *header = &pager->header;
    LarderPage *trunk = NULL;
    uint32_t number = header->first_free_trunk;

    if (number == LARDER_NO_PAGE)
    {
        REQUIRE(header->page_count < pager->options.maximum_pages, LARDER_ERROR_FULL);
        number = header->page_count++;
        return larder_pager_acquire_blank(pager, number, type, page);
    }

    REQUIRE(header->free_page_count > 0, LARDER_ERROR_CORRUPT);
    RETURN_IF_ERROR(larder_chain_acquire(pager, number, LARDER_PAGE_FREE_TRUNK, &trunk));
    const uint32_t count = chain_count(trunk);
    if (count > 0)
    {
        number = larder_load_uint32(trunk_entry(trunk, count - 1));
        set_chain_count(trunk, count - 1);
    }
    else
    {
        header->first_free_trunk = larder_load_uint32(trunk->bytes + LARDER_CHAIN_NEXT_OFFSET);
    }
    larder_pager_release(trunk);
    header->free_page_count--;
    return larder_pager_acquire_blank(pager, number, type, page);
}

LarderStatus larder_space_free(LarderPager *pager, uint32_t number)
{
    LarderHeader *header = &pager->header;
    LarderPage *trunk = NULL;

    header->free_page_count++;
    if (header->first_free_trunk != LARDER_NO_PAGE)
    {
        RETURN_IF_ERROR(
            larder_chain_acquire(pager, header->first_free_trunk, LARDER_PAGE_FREE_TRUNK, &trunk));
        const uint32_t count = chain_count(trunk);
        if (count < chain_capacity(pager, LARDER_PAGE_FREE_TRUNK))
        {
            larder_store_uint32(trunk_entry(trunk, count), number);
            set_chain_count(trunk, count + 1);
            larder_pager_release(trunk);
            return LARDER_OK;
        }
        larder_pager_release(trunk);
    }

    RETURN_IF_ERROR(larder_pager_acquire_blank(pager, number, LARDER_PAGE_FREE_TRUNK, &trunk));
    larder_store_uint32(trunk->bytes + LARDER_CHAIN_NEXT_OFFSET, header->first_free_trunk);
    header->first_free_trunk = number;
    larder_pager_release(trunk);
    return LARDER_OK;
}

LarderStatus larder_overflow_write(LarderPager *pager, LarderSlice value, uint32_t *first_page)
{
    const size_t capacity = chain_capacity(pager, LARDER_PAGE_OVERFLOW);
    LarderStatus status = LARDER_OK;
    LarderPage *previous = NULL;

    for (size_t offset = 0; offset < value.size; offset += capacity)
    {
        const size_t part_size = value.size - offset < capacity ? value.size - offset : capacity;
        LarderPage *page = NULL;

        CLEANUP_IF_ERROR(larder_space_allocate(pager, LARDER_PAGE_OVERFLOW, &page));
        set_chain_count(page, part_size);
        memcpy(page->bytes + LARDER_CHAIN_HEADER_SIZE, (const uint8_t *)value.data + offset,
               part_size);
        if (previous == NULL)
        {
            *first_page = page->number;
        }
        else
        {
            larder_store_uint32(previous->bytes + LARDER_CHAIN_NEXT_OFFSET, page->number);
            larder_pager_release(previous);
        }
        previous = page;
    }

cleanup:
    larder_pager_release(previous);
    return status;
}

LarderStatus larder_overflow_read(LarderPager *pager, uint32_t first_page, uint32_t size,
                                  LarderBuffer *value)
{
    uint32_t number = first_page;

    value->size = 0;
    for (uint32_t visited = 0; value->size < size; visited++)
    {
        LarderPage *page = NULL;

        /* A chain that is longer than the database must be a cycle. */
        REQUIRE(visited < pager->header.page_count, LARDER_ERROR_CORRUPT);
        RETURN_IF_ERROR(larder_chain_acquire(pager, number, LARDER_PAGE_OVERFLOW, &page));
        const LarderStatus status =
            larder_buffer_append(value, page->bytes + LARDER_CHAIN_HEADER_SIZE, chain_count(page));
        number = larder_load_uint32(page->bytes + LARDER_CHAIN_NEXT_OFFSET);
        larder_pager_release(page);
        RETURN_IF_ERROR(status);
    }
    REQUIRE(value->size == size && number == LARDER_NO_PAGE, LARDER_ERROR_CORRUPT);
    return LARDER_OK;
}

LarderStatus larder_overflow_free(LarderPager *pager, uint32_t first_page)
{
    uint32_t number = first_page;

    while (number != LARDER_NO_PAGE)
    {
        LarderPage *page = NULL;

        REQUIRE(pager->header.free_page_count < pager->header.page_count, LARDER_ERROR_CORRUPT);
        RETURN_IF_ERROR(larder_chain_acquire(pager, number, LARDER_PAGE_OVERFLOW, &page));
        const uint32_t next = larder_load_uint32(page->bytes + LARDER_CHAIN_NEXT_OFFSET);
        larder_pager_release(page);
        RETURN_IF_ERROR(larder_space_free(pager, number));
        number = next;
    }
    return LARDER_OK;
}
