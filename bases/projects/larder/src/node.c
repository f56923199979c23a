/*
 * The slotted pages of the tree. Slots grow from the front, in the order of their keys. Cells grow
 * from the back, in any order but without gaps.
 *
 *     node:         type (1)  unused (1)  cell count (2)  content start (4)  last child (4)
 *     leaf cell:    key size (2)  value size (4)  key  value, or first overflow page (4)
 *     branch cell:  key size (2)  child (4)       key
 *
 * The child in a branch cell has the keys below that of the cell. The last child has the rest.
 */
#include "internal.h"

#include <limits.h>
#include <string.h>

#define NODE_COUNT_OFFSET 2u
#define NODE_CONTENT_OFFSET 4u
#define NODE_LAST_CHILD_OFFSET 8u
#define CELL_NUMBER_OFFSET 2u
#define CELL_HEADER_SIZE 6u

/* With cells no larger than this implies, both halves of a split always fit and have a cell. */
#define MINIMUM_CELLS_PER_NODE 4u

static size_t maximum_cell_size(uint32_t page_size)
{
    return (page_size - LARDER_NODE_HEADER_SIZE) / MINIMUM_CELLS_PER_NODE - LARDER_SLOT_SIZE;
}

static size_t slot_position(uint32_t index)
{
    return LARDER_NODE_HEADER_SIZE + (size_t)index * LARDER_SLOT_SIZE;
}

static uint32_t cell_offset(const LarderPage *node, uint32_t index)
{
    return larder_load_uint16(node->bytes + slot_position(index));
}

static uint32_t content_start(const LarderPage *node)
{
    return larder_load_uint32(node->bytes + NODE_CONTENT_OFFSET);
}

static void set_extent(LarderPage *node, uint32_t cell_count, uint32_t new_content_start)
{
    larder_store_uint16(node->bytes + NODE_COUNT_OFFSET, (uint16_t)cell_count);
    larder_store_uint32(node->bytes + NODE_CONTENT_OFFSET, new_content_start);
    node->is_dirty = true;
}

size_t larder_cell_maximum_key_size(uint32_t page_size)
{
    return maximum_cell_size(page_size) - CELL_HEADER_SIZE - LARDER_PAGE_NUMBER_SIZE;
}

bool larder_cell_value_fits(uint32_t page_size, size_t key_size, size_t value_size)
{
    return (uint64_t)CELL_HEADER_SIZE + key_size + value_size <= maximum_cell_size(page_size);
}

LarderStatus larder_cell_encode(LarderBuffer *cell, LarderSlice key, uint32_t number,
                                LarderSlice payload)
{
    uint8_t header[CELL_HEADER_SIZE];

    larder_store_uint16(header, (uint16_t)key.size);
    larder_store_uint32(header + CELL_NUMBER_OFFSET, number);
    RETURN_IF_ERROR(larder_buffer_assign(cell, (LarderSlice){header, sizeof header}));
    RETURN_IF_ERROR(larder_buffer_append(cell, key.data, key.size));
    return larder_buffer_append(cell, payload.data, payload.size);
}

/* Reads only the header of the cell, and so is safe before the rest is known to be there. */
static size_t measure_cell(const LarderPage *node, const uint8_t *encoded)
{
    const size_t key_size = larder_load_uint16(encoded);
    const uint32_t value_size = larder_load_uint32(encoded + CELL_NUMBER_OFFSET);

    if (!larder_node_is_leaf(node))
    {
        return CELL_HEADER_SIZE + key_size;
    }
    if (larder_cell_value_fits(node->size, key_size, value_size))
    {
        return CELL_HEADER_SIZE + key_size + value_size;
    }
    return CELL_HEADER_SIZE + key_size + LARDER_PAGE_NUMBER_SIZE;
}

static LarderSlice cell_key(const uint8_t *encoded)
{
    return (LarderSlice){encoded + CELL_HEADER_SIZE, larder_load_uint16(encoded)};
}

LarderCell larder_cell_decode(const LarderPage *node, const uint8_t *encoded)
{
    LarderCell cell = {.encoded = {encoded, measure_cell(node, encoded)}, .key = cell_key(encoded)};
    const uint32_t number = larder_load_uint32(encoded + CELL_NUMBER_OFFSET);
    const uint8_t *payload = encoded + CELL_HEADER_SIZE + cell.key.size;

    if (!larder_node_is_leaf(node))
    {
        cell.linked_page = number;
        return cell;
    }
    cell.value_size = number;
    if (larder_cell_value_fits(node->size, cell.key.size, cell.value_size))
    {
        cell.inline_value = payload;
    }
    else
    {
        cell.linked_page = larder_load_uint32(payload);
    }
    return cell;
}

/* Once cells tile the content and each has one slot, no accessor can stray from the page. */
static LarderStatus verify_node(const LarderPage *node)
{
    uint8_t unclaimed_cells[LARDER_MAXIMUM_PAGE_SIZE / CHAR_BIT];
    const uint32_t slot_count = larder_node_cell_count(node);
    size_t offset = content_start(node);
    uint32_t cell_count = 0;

    REQUIRE(node->bytes[0] == LARDER_PAGE_LEAF || node->bytes[0] == LARDER_PAGE_BRANCH,
            LARDER_ERROR_CORRUPT);
    REQUIRE(offset >= slot_position(slot_count) && offset <= node->size, LARDER_ERROR_CORRUPT);

    memset(unclaimed_cells, 0, node->size / CHAR_BIT);
    while (offset < node->size)
    {
        const uint8_t *encoded = node->bytes + offset;

        REQUIRE(offset + CELL_HEADER_SIZE <= node->size, LARDER_ERROR_CORRUPT);
        REQUIRE(larder_load_uint16(encoded) <= larder_cell_maximum_key_size(node->size),
                LARDER_ERROR_CORRUPT);
        unclaimed_cells[offset / CHAR_BIT] |= (uint8_t)(1u << offset % CHAR_BIT);
        offset += measure_cell(node, encoded);
        cell_count++;
    }
    REQUIRE(offset == node->size && cell_count == slot_count, LARDER_ERROR_CORRUPT);

    for (uint32_t index = 0; index < slot_count; index++)
    {
        const uint32_t target = cell_offset(node, index);
        const uint8_t mask = (uint8_t)(1u << target % CHAR_BIT);

        REQUIRE(target < node->size, LARDER_ERROR_CORRUPT);
        REQUIRE((unclaimed_cells[target / CHAR_BIT] & mask) != 0, LARDER_ERROR_CORRUPT);
        unclaimed_cells[target / CHAR_BIT] ^= mask;
    }
    return LARDER_OK;
}

LarderStatus larder_node_acquire(LarderPager *pager, uint32_t number, LarderPage **node)
{
    LarderPage *page = NULL;

    RETURN_IF_ERROR(larder_pager_acquire(pager, number, &page));
    if (!page->is_verified_node && verify_node(page) != LARDER_OK)
    {
        larder_pager_release(page);
        return LARDER_ERROR_CORRUPT;
    }
    page->is_verified_node = true;
    *node = page;
    return LARDER_OK;
}

void larder_node_clear(LarderPage *node)
{
    memset(node->bytes + 1, 0, node->size - 1);
    set_extent(node, 0, node->size);
    node->is_verified_node = true;
}

bool larder_node_is_leaf(const LarderPage *node)
{
    return node->bytes[0] == LARDER_PAGE_LEAF;
}

uint32_t larder_node_cell_count(const LarderPage *node)
{
    return larder_load_uint16(node->bytes + NODE_COUNT_OFFSET);
}

size_t larder_node_free_space(const LarderPage *node)
{
    return content_start(node) - slot_position(larder_node_cell_count(node));
}

LarderCell larder_node_cell(const LarderPage *node, uint32_t index)
{
    return larder_cell_decode(node, node->bytes + cell_offset(node, index));
}

static size_t child_position(const LarderPage *node, uint32_t index)
{
    if (index >= larder_node_cell_count(node))
    {
        return NODE_LAST_CHILD_OFFSET;
    }
    return cell_offset(node, index) + CELL_NUMBER_OFFSET;
}

uint32_t larder_node_child(const LarderPage *node, uint32_t index)
{
    return larder_load_uint32(node->bytes + child_position(node, index));
}

void larder_node_set_child(LarderPage *node, uint32_t index, uint32_t child)
{
    larder_store_uint32(node->bytes + child_position(node, index), child);
    node->is_dirty = true;
}

/* Finds the first cell whose key is not less than this one, and tells whether it is equal. */
bool larder_node_search(const LarderPage *node, LarderSlice key, uint32_t *index)
{
    uint32_t low = 0;
    uint32_t high = larder_node_cell_count(node);

    while (low < high)
    {
        const uint32_t middle = low + (high - low) / 2;
        const LarderSlice candidate = cell_key(node->bytes + cell_offset(node, middle));
        const int order = larder_slice_compare(candidate, key);

        if (order == 0)
        {
            *index = middle;
            return true;
        }
        if (order < 0)
        {
            low = middle + 1;
        }
        else
        {
            high = middle;
        }
    }
    *index = low;
    return false;
}

LarderStatus larder_node_insert(LarderPage *node, uint32_t index, LarderSlice cell)
{
    const uint32_t count = larder_node_cell_count(node);

    REQUIRE(index <= count, LARDER_ERROR_CORRUPT);
    REQUIRE(cell.size + LARDER_SLOT_SIZE <= larder_node_free_space(node), LARDER_ERROR_CORRUPT);

    const uint32_t offset = content_start(node) - (uint32_t)cell.size;
    uint8_t *slot = node->bytes + slot_position(index);
    memcpy(node->bytes + offset, cell.data, cell.size);
    memmove(slot + LARDER_SLOT_SIZE, slot, (count - index) * LARDER_SLOT_SIZE);
    larder_store_uint16(slot, (uint16_t)offset);
    set_extent(node, count + 1, offset);
    return LARDER_OK;
}

LarderStatus larder_node_remove(LarderPage *node, uint32_t index)
{
    const uint32_t count = larder_node_cell_count(node);

    REQUIRE(index < count, LARDER_ERROR_CORRUPT);

    const uint32_t start = content_start(node);
    const uint32_t removed_offset = cell_offset(node, index);
    const uint32_t removed_size = (uint32_t)measure_cell(node, node->bytes + removed_offset);
    uint8_t *slot = node->bytes + slot_position(index);
    memmove(node->bytes + start + removed_size, node->bytes + start, removed_offset - start);
    memmove(slot, slot + LARDER_SLOT_SIZE, (count - index - 1) * LARDER_SLOT_SIZE);

    for (uint32_t other = 0; other < count - 1; other++)
    {
        const uint32_t offset = cell_offset(node, other);
        if (offset < removed_offset)
        {
            larder_store_uint16(node->bytes + slot_position(other),
                                (uint16_t)(offset + removed_size));
        }
    }
    set_extent(node, count - 1, start + removed_size);
    return LARDER_OK;
}
