/*
 * The B+tree. A change starts at a leaf and works its way up a recorded path, so it pins only a
 * few pages however deep the tree is. If it fails halfway, the caller must roll back.
 */
#include "internal.h"

/* A node with less than a third in use is repaired. At a half, a fresh split would qualify. */
#define UNDERFULL_DIVISOR 3u

static const LarderSlice NO_PAYLOAD = {NULL, 0};

/* The cells of one or two nodes, copied out in order so that the nodes can be rebuilt. */
typedef struct CellSequence
{
    LarderBuffer bytes;
    uint32_t count;
    uint32_t last_child;
} CellSequence;

static size_t node_capacity(const LarderPage *node)
{
    return node->size - LARDER_NODE_HEADER_SIZE;
}

static size_t sequence_space(const CellSequence *sequence)
{
    return sequence->bytes.size + sequence->count * LARDER_SLOT_SIZE;
}

static LarderStatus append_cell(CellSequence *sequence, LarderSlice cell)
{
    sequence->count++;
    return larder_buffer_append(&sequence->bytes, cell.data, cell.size);
}

static LarderStatus append_node_cells(CellSequence *sequence, const LarderPage *node,
                                      uint32_t first, uint32_t end)
{
    for (uint32_t index = first; index < end; index++)
    {
        RETURN_IF_ERROR(append_cell(sequence, larder_node_cell(node, index).encoded));
    }
    sequence->last_child = larder_node_child(node, larder_node_cell_count(node));
    return LARDER_OK;
}

/* Rebuilds a node from the cells that begin at this offset of the sequence. */
static LarderStatus fill_with_remainder(LarderPage *node, const CellSequence *sequence,
                                        size_t offset)
{
    uint32_t count = 0;

    larder_node_clear(node);
    while (offset < sequence->bytes.size)
    {
        const LarderCell cell = larder_cell_decode(node, sequence->bytes.data + offset);
        RETURN_IF_ERROR(larder_node_insert(node, count++, cell.encoded));
        offset += cell.encoded.size;
    }
    larder_node_set_child(node, count, sequence->last_child);
    return LARDER_OK;
}

/* Any key above the left one and up to the right one would do. Short ones keep the tree flat. */
static LarderSlice shortest_separator(LarderSlice left_key, LarderSlice right_key)
{
    const uint8_t *left = left_key.data;
    const uint8_t *right = right_key.data;
    size_t shared = 0;

    while (shared < left_key.size && shared < right_key.size && left[shared] == right[shared])
    {
        shared++;
    }
    return (LarderSlice){right, shared < right_key.size ? shared + 1 : shared};
}

/* Shares cells that overfill one node between two, and encodes the parent's cell for the left. */
static LarderStatus distribute_cells(const CellSequence *sequence, LarderPage *left,
                                     LarderPage *right, LarderBuffer *parent_cell)
{
    const size_t half = sequence_space(sequence) / 2;
    LarderCell middle = larder_cell_decode(left, sequence->bytes.data);
    LarderSlice last_left_key = {NULL, 0};
    LarderSlice separator;
    uint32_t left_count = 0;
    size_t offset = 0;

    larder_node_clear(left);
    while (offset + middle.encoded.size + (left_count + 1) * LARDER_SLOT_SIZE <= half)
    {
        RETURN_IF_ERROR(larder_node_insert(left, left_count++, middle.encoded));
        last_left_key = middle.key;
        offset += middle.encoded.size;
        middle = larder_cell_decode(left, sequence->bytes.data + offset);
    }

    if (larder_node_is_leaf(left))
    {
        separator = shortest_separator(last_left_key, middle.key);
    }
    else
    {
        /* Unlike an entry, a separator moves up and leaves no copy behind. */
        separator = middle.key;
        larder_node_set_child(left, left_count, middle.linked_page);
        offset += middle.encoded.size;
    }
    RETURN_IF_ERROR(fill_with_remainder(right, sequence, offset));
    return larder_cell_encode(parent_cell, separator, left->number, NO_PAYLOAD);
}

/* Inserts the cell by splitting the node, and replaces it with the cell for the parent. */
static LarderStatus split_node(LarderPager *pager, LarderPage *node, uint32_t index,
                               LarderBuffer *cell, uint32_t *right_page)
{
    CellSequence sequence = {0};
    LarderPage *right = NULL;
    LarderStatus status;

    REQUIRE(index <= larder_node_cell_count(node), LARDER_ERROR_CORRUPT);
    CLEANUP_IF_ERROR(append_node_cells(&sequence, node, 0, index));
    CLEANUP_IF_ERROR(append_cell(&sequence, larder_slice_from_buffer(cell)));
    CLEANUP_IF_ERROR(append_node_cells(&sequence, node, index, larder_node_cell_count(node)));
    CLEANUP_IF_ERROR(larder_space_allocate(pager, (LarderPageType)node->bytes[0], &right));
    CLEANUP_IF_ERROR(distribute_cells(&sequence, node, right, cell));
    *right_page = right->number;

cleanup:
    larder_pager_release(right);
    larder_buffer_release(&sequence.bytes);
    return status;
}

static LarderStatus create_root(LarderPager *pager, LarderPageType type, const LarderBuffer *cell,
                                uint32_t last_child)
{
    LarderPage *root = NULL;

    RETURN_IF_ERROR(larder_space_allocate(pager, type, &root));
    larder_node_clear(root);
    larder_node_set_child(root, 0, last_child);
    const LarderStatus status = larder_node_insert(root, 0, larder_slice_from_buffer(cell));
    pager->header.root_page = root->number;
    larder_pager_release(root);
    return status;
}

/* Inserts a cell where the path ends, and splits as many of the nodes above as it takes. */
static LarderStatus insert_cell(LarderPager *pager, const LarderPath *path, LarderBuffer *cell)
{
    uint32_t right_page = LARDER_NO_PAGE;

    for (uint32_t level = path->depth; level > 0; level--)
    {
        const LarderPathStep *step = &path->steps[level - 1];
        LarderPage *node = NULL;

        RETURN_IF_ERROR(larder_node_acquire(pager, step->page_number, &node));
        if (right_page != LARDER_NO_PAGE)
        {
            larder_node_set_child(node, step->index, right_page);
        }
        const bool fits = cell->size + LARDER_SLOT_SIZE <= larder_node_free_space(node);
        const LarderStatus status =
            fits ? larder_node_insert(node, step->index, larder_slice_from_buffer(cell))
                 : split_node(pager, node, step->index, cell, &right_page);
        larder_pager_release(node);
        if (fits || status != LARDER_OK)
        {
            return status;
        }
    }
    return create_root(pager, path->depth == 0 ? LARDER_PAGE_LEAF : LARDER_PAGE_BRANCH, cell,
                       right_page);
}

/*
 * Merges the child at the end of the path with a sibling, or evens the two out if they are too
 * large for that. Either way their separator leaves the parent, and in the second a new one enters.
 */
static LarderStatus rebalance_children(LarderPager *pager, LarderPath *path, bool *was_merged)
{
    LarderPathStep *step = &path->steps[path->depth - 1];
    CellSequence sequence = {0};
    LarderBuffer cell = {0};
    LarderPage *parent = NULL;
    LarderPage *left = NULL;
    LarderPage *right = NULL;
    uint32_t emptied_page = LARDER_NO_PAGE;
    LarderStatus status;

    if (step->index > 0)
    {
        step->index--;
    }
    CLEANUP_IF_ERROR(larder_node_acquire(pager, step->page_number, &parent));
    CLEANUP_IF_ERROR(larder_node_acquire(pager, larder_node_child(parent, step->index), &left));
    CLEANUP_IF_ERROR(
        larder_node_acquire(pager, larder_node_child(parent, step->index + 1), &right));
    if (left == right || left == parent || right == parent || left->bytes[0] != right->bytes[0])
    {
        status = LARDER_ERROR_CORRUPT;
        goto cleanup;
    }

    CLEANUP_IF_ERROR(append_node_cells(&sequence, left, 0, larder_node_cell_count(left)));
    if (!larder_node_is_leaf(left))
    {
        const LarderSlice separator = larder_node_cell(parent, step->index).key;
        CLEANUP_IF_ERROR(larder_cell_encode(&cell, separator, sequence.last_child, NO_PAYLOAD));
        CLEANUP_IF_ERROR(append_cell(&sequence, larder_slice_from_buffer(&cell)));
    }
    CLEANUP_IF_ERROR(append_node_cells(&sequence, right, 0, larder_node_cell_count(right)));
    CLEANUP_IF_ERROR(larder_node_remove(parent, step->index));

    *was_merged = sequence_space(&sequence) <= node_capacity(right);
    if (*was_merged)
    {
        CLEANUP_IF_ERROR(fill_with_remainder(right, &sequence, 0));
        emptied_page = left->number;
    }
    else
    {
        CLEANUP_IF_ERROR(distribute_cells(&sequence, left, right, &cell));
        CLEANUP_IF_ERROR(insert_cell(pager, path, &cell));
    }

cleanup:
    larder_pager_release(right);
    larder_pager_release(left);
    larder_pager_release(parent);
    larder_buffer_release(&cell);
    larder_buffer_release(&sequence.bytes);
    /* Only now, because the free list may overwrite the page and cannot while it is pinned. */
    return emptied_page != LARDER_NO_PAGE ? larder_space_free(pager, emptied_page) : status;
}

static LarderStatus repair_underfull_nodes(LarderPager *pager, LarderPath *path)
{
    const uint32_t root_page = pager->header.root_page;
    LarderPage *node = NULL;

    while (path->depth > 1)
    {
        bool was_merged = false;

        path->depth--;
        RETURN_IF_ERROR(larder_node_acquire(pager, path->steps[path->depth].page_number, &node));
        const size_t used_space = node_capacity(node) - larder_node_free_space(node);
        const bool is_underfull = used_space < node_capacity(node) / UNDERFULL_DIVISOR;
        larder_pager_release(node);
        if (is_underfull)
        {
            RETURN_IF_ERROR(rebalance_children(pager, path, &was_merged));
        }
        if (!was_merged)
        {
            return LARDER_OK;
        }
    }

    RETURN_IF_ERROR(larder_node_acquire(pager, root_page, &node));
    const bool is_empty = larder_node_cell_count(node) == 0;
    if (is_empty)
    {
        pager->header.root_page =
            larder_node_is_leaf(node) ? LARDER_NO_PAGE : larder_node_child(node, 0);
    }
    larder_pager_release(node);
    return is_empty ? larder_space_free(pager, root_page) : LARDER_OK;
}

static LarderStatus acquire_entry(LarderPager *pager, const LarderPath *path, LarderPage **leaf,
                                  LarderCell *cell)
{
    const LarderPathStep *step = &path->steps[path->depth - 1];

    REQUIRE(step->index < step->cell_count, LARDER_ERROR_INVALID_STATE);
    RETURN_IF_ERROR(larder_node_acquire(pager, step->page_number, leaf));
    *cell = larder_node_cell(*leaf, step->index);
    return LARDER_OK;
}

static LarderStatus remove_entry(LarderPager *pager, const LarderPath *path)
{
    LarderPage *leaf = NULL;
    LarderCell cell;

    RETURN_IF_ERROR(acquire_entry(pager, path, &leaf, &cell));
    const LarderStatus status = larder_node_remove(leaf, path->steps[path->depth - 1].index);
    larder_pager_release(leaf);
    RETURN_IF_ERROR(status);
    pager->header.entry_count--;
    return larder_overflow_free(pager, cell.linked_page);
}

LarderStatus larder_tree_find(LarderPager *pager, LarderSlice key, LarderPath *path, bool *found)
{
    uint32_t page_number = pager->header.root_page;
    bool is_at_bottom = page_number == LARDER_NO_PAGE;

    path->depth = 0;
    *found = false;
    while (!is_at_bottom)
    {
        LarderPage *node = NULL;

        REQUIRE(path->depth < LARDER_MAXIMUM_TREE_DEPTH, LARDER_ERROR_CORRUPT);
        RETURN_IF_ERROR(larder_node_acquire(pager, page_number, &node));

        LarderPathStep *step = &path->steps[path->depth++];
        const bool is_equal = larder_node_search(node, key, &step->index);
        step->page_number = page_number;
        step->cell_count = larder_node_cell_count(node);
        is_at_bottom = larder_node_is_leaf(node);
        if (is_at_bottom)
        {
            *found = is_equal;
        }
        else
        {
            /* A key that equals a separator lives to the right of it. */
            step->index += is_equal ? 1 : 0;
            page_number = larder_node_child(node, step->index);
        }
        larder_pager_release(node);
    }
    return LARDER_OK;
}

LarderStatus larder_tree_read(LarderPager *pager, const LarderPath *path, LarderBuffer *key,
                              LarderBuffer *value)
{
    LarderStatus status = LARDER_OK;
    LarderPage *leaf = NULL;
    LarderCell cell;

    RETURN_IF_ERROR(acquire_entry(pager, path, &leaf, &cell));
    if (key != NULL)
    {
        CLEANUP_IF_ERROR(larder_buffer_assign(key, cell.key));
    }
    if (value != NULL && cell.inline_value != NULL)
    {
        status = larder_buffer_assign(value, (LarderSlice){cell.inline_value, cell.value_size});
    }
    else if (value != NULL)
    {
        status = larder_overflow_read(pager, cell.linked_page, cell.value_size, value);
    }

cleanup:
    larder_pager_release(leaf);
    return status;
}

LarderStatus larder_tree_store(LarderPager *pager, LarderPath *path, bool is_replacement,
                               LarderSlice key, LarderSlice value)
{
    uint8_t overflow_link[LARDER_PAGE_NUMBER_SIZE];
    LarderSlice payload = value;
    LarderBuffer cell = {0};
    LarderStatus status;

    pager->change_stamp++;
    if (is_replacement)
    {
        /* The old value goes first, so that the new one can take over its pages. */
        RETURN_IF_ERROR(remove_entry(pager, path));
    }
    if (!larder_cell_value_fits(pager->options.page_size, key.size, value.size))
    {
        uint32_t first_page = LARDER_NO_PAGE;
        RETURN_IF_ERROR(larder_overflow_write(pager, value, &first_page));
        larder_store_uint32(overflow_link, first_page);
        payload = (LarderSlice){overflow_link, sizeof overflow_link};
    }
    CLEANUP_IF_ERROR(larder_cell_encode(&cell, key, (uint32_t)value.size, payload));
    CLEANUP_IF_ERROR(insert_cell(pager, path, &cell));
    pager->header.entry_count++;

cleanup:
    larder_buffer_release(&cell);
    return status;
}

LarderStatus larder_tree_erase(LarderPager *pager, LarderPath *path)
{
    pager->change_stamp++;
    RETURN_IF_ERROR(remove_entry(pager, path));
    return repair_underfull_nodes(pager, path);
}
