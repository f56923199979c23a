/*
 * Cursors and scans. A cursor pins nothing between calls. It keeps a path for speed, and a copy
 * of its key from which it finds its place again once the tree has changed.
 */
#include "internal.h"

#include <stdlib.h>

typedef enum Direction
{
    DIRECTION_FORWARD,
    DIRECTION_BACKWARD
} Direction;

struct LarderCursor
{
    LarderDatabase *database;
    LarderPath path;
    LarderBuffer key;
    uint64_t change_stamp;
    bool is_positioned;
};

static LarderStatus check_cursor(const LarderCursor *cursor)
{
    REQUIRE_ARGUMENT(cursor != NULL);
    return larder_database_check_usable(cursor->database);
}

static bool is_path_current(const LarderCursor *cursor)
{
    return cursor->change_stamp == cursor->database->pager.change_stamp;
}

/* Extends the path to the edge of a subtree at which a walk in this direction enters it. */
static LarderStatus enter_subtree(LarderCursor *cursor, uint32_t page_number, Direction direction)
{
    LarderPath *path = &cursor->path;
    bool is_leaf = false;

    while (!is_leaf)
    {
        LarderPage *node = NULL;

        REQUIRE(path->depth < LARDER_MAXIMUM_TREE_DEPTH, LARDER_ERROR_CORRUPT);
        RETURN_IF_ERROR(larder_node_acquire(&cursor->database->pager, page_number, &node));

        const uint32_t cell_count = larder_node_cell_count(node);
        const uint32_t index = direction == DIRECTION_FORWARD ? 0 : cell_count;
        path->steps[path->depth++] = (LarderPathStep){page_number, index, cell_count};
        is_leaf = larder_node_is_leaf(node);
        page_number = is_leaf ? LARDER_NO_PAGE : larder_node_child(node, index);
        larder_pager_release(node);
        REQUIRE(cell_count > 0, LARDER_ERROR_CORRUPT);
    }
    return LARDER_OK;
}

static bool is_exhausted(const LarderPathStep *step, Direction direction)
{
    return direction == DIRECTION_FORWARD ? step->index >= step->cell_count : step->index == 0;
}

/* Takes the index in the leaf for the gap before that cell, and lands on the entry beside it. */
static LarderStatus land_on_entry(LarderCursor *cursor, Direction direction)
{
    LarderPager *pager = &cursor->database->pager;
    LarderPath *path = &cursor->path;
    const uint32_t leaf_depth = path->depth;

    while (path->depth > 0 && is_exhausted(&path->steps[path->depth - 1], direction))
    {
        path->depth--;
    }
    REQUIRE(path->depth > 0, LARDER_NOT_FOUND);

    if (path->depth < leaf_depth)
    {
        LarderPathStep *step = &path->steps[path->depth - 1];
        LarderPage *branch = NULL;

        step->index = direction == DIRECTION_FORWARD ? step->index + 1 : step->index - 1;
        RETURN_IF_ERROR(larder_node_acquire(pager, step->page_number, &branch));
        const uint32_t child = larder_node_child(branch, step->index);
        larder_pager_release(branch);
        RETURN_IF_ERROR(enter_subtree(cursor, child, direction));
    }
    if (direction == DIRECTION_BACKWARD)
    {
        path->steps[path->depth - 1].index--;
    }
    RETURN_IF_ERROR(larder_tree_read(pager, path, &cursor->key, NULL));
    cursor->change_stamp = pager->change_stamp;
    cursor->is_positioned = true;
    return LARDER_OK;
}

static LarderStatus start_walk(LarderCursor *cursor, Direction direction)
{
    RETURN_IF_ERROR(check_cursor(cursor));

    const uint32_t root_page = cursor->database->pager.header.root_page;
    cursor->is_positioned = false;
    cursor->path.depth = 0;
    REQUIRE(root_page != LARDER_NO_PAGE, LARDER_NOT_FOUND);
    RETURN_IF_ERROR(enter_subtree(cursor, root_page, direction));
    return land_on_entry(cursor, direction);
}

static LarderStatus continue_walk(LarderCursor *cursor, Direction direction)
{
    RETURN_IF_ERROR(check_cursor(cursor));
    REQUIRE(cursor->is_positioned, LARDER_ERROR_INVALID_STATE);

    if (!is_path_current(cursor))
    {
        return larder_cursor_seek(cursor, larder_slice_from_buffer(&cursor->key),
                                  direction == DIRECTION_FORWARD ? LARDER_SEEK_AFTER
                                                                 : LARDER_SEEK_BEFORE);
    }
    cursor->is_positioned = false;
    if (direction == DIRECTION_FORWARD)
    {
        cursor->path.steps[cursor->path.depth - 1].index++;
    }
    return land_on_entry(cursor, direction);
}

LarderStatus larder_cursor_open(LarderDatabase *database, LarderCursor **cursor)
{
    REQUIRE_ARGUMENT(cursor != NULL);
    RETURN_IF_ERROR(larder_database_check_usable(database));

    *cursor = calloc(1, sizeof **cursor);
    REQUIRE(*cursor != NULL, LARDER_ERROR_OUT_OF_MEMORY);
    (*cursor)->database = database;
    database->open_cursor_count++;
    return LARDER_OK;
}

void larder_cursor_close(LarderCursor *cursor)
{
    if (cursor != NULL)
    {
        cursor->database->open_cursor_count--;
        larder_buffer_release(&cursor->key);
        free(cursor);
    }
}

LarderStatus larder_cursor_first(LarderCursor *cursor)
{
    return start_walk(cursor, DIRECTION_FORWARD);
}

LarderStatus larder_cursor_last(LarderCursor *cursor)
{
    return start_walk(cursor, DIRECTION_BACKWARD);
}

LarderStatus larder_cursor_next(LarderCursor *cursor)
{
    return continue_walk(cursor, DIRECTION_FORWARD);
}

LarderStatus larder_cursor_previous(LarderCursor *cursor)
{
    return continue_walk(cursor, DIRECTION_BACKWARD);
}

LarderStatus larder_cursor_seek(LarderCursor *cursor, LarderSlice key, LarderSeekMode mode)
{
    bool found = false;

    RETURN_IF_ERROR(check_cursor(cursor));
    REQUIRE_ARGUMENT(larder_slice_is_valid(key));
    cursor->is_positioned = false;
    RETURN_IF_ERROR(larder_tree_find(&cursor->database->pager, key, &cursor->path, &found));

    if (found && (mode == LARDER_SEEK_AFTER || mode == LARDER_SEEK_AT_OR_BEFORE))
    {
        cursor->path.steps[cursor->path.depth - 1].index++;
    }
    switch (mode)
    {
    case LARDER_SEEK_EXACT:
        return found ? land_on_entry(cursor, DIRECTION_FORWARD) : LARDER_NOT_FOUND;
    case LARDER_SEEK_AT_OR_AFTER:
    case LARDER_SEEK_AFTER:
        return land_on_entry(cursor, DIRECTION_FORWARD);
    case LARDER_SEEK_AT_OR_BEFORE:
    case LARDER_SEEK_BEFORE:
        return land_on_entry(cursor, DIRECTION_BACKWARD);
    default:
        return LARDER_ERROR_INVALID_ARGUMENT;
    }
}

LarderStatus larder_cursor_get_key(const LarderCursor *cursor, LarderSlice *key)
{
    REQUIRE_ARGUMENT(cursor != NULL && key != NULL);
    REQUIRE(cursor->is_positioned, LARDER_ERROR_INVALID_STATE);
    *key = larder_slice_from_buffer(&cursor->key);
    return LARDER_OK;
}

LarderStatus larder_cursor_get_value(LarderCursor *cursor, LarderBuffer *value)
{
    REQUIRE_ARGUMENT(value != NULL);
    RETURN_IF_ERROR(check_cursor(cursor));
    REQUIRE(cursor->is_positioned, LARDER_ERROR_INVALID_STATE);

    if (!is_path_current(cursor))
    {
        return larder_get(cursor->database, larder_slice_from_buffer(&cursor->key), value);
    }
    return larder_tree_read(&cursor->database->pager, &cursor->path, NULL, value);
}

static bool is_valid_bound(const LarderBound *bound)
{
    return (unsigned)bound->kind <= LARDER_BOUND_EXCLUSIVE && larder_slice_is_valid(bound->key);
}

static LarderStatus start_at_bound(LarderCursor *cursor, const LarderBound *bound,
                                   Direction direction)
{
    static const LarderSeekMode SEEK_MODES[][2] =
    {
        [LARDER_BOUND_INCLUSIVE] = {LARDER_SEEK_AT_OR_AFTER, LARDER_SEEK_AT_OR_BEFORE},
        [LARDER_BOUND_EXCLUSIVE] = {LARDER_SEEK_AFTER, LARDER_SEEK_BEFORE},
    };

    if (bound->kind == LARDER_BOUND_NONE)
    {
        return start_walk(cursor, direction);
    }
    return larder_cursor_seek(cursor, bound->key, SEEK_MODES[bound->kind][direction]);
}

static bool has_passed_bound(LarderSlice key, const LarderBound *bound, Direction direction)
{
    if (bound->kind == LARDER_BOUND_NONE)
    {
        return false;
    }

    const int order = larder_slice_compare(key, bound->key);
    if (order == 0)
    {
        return bound->kind == LARDER_BOUND_EXCLUSIVE;
    }
    return direction == DIRECTION_FORWARD ? order > 0 : order < 0;
}

LarderStatus larder_scan(LarderDatabase *database, const LarderRange *range,
                         LarderVisitor visitor, void *context)
{
    LarderCursor *cursor = NULL;
    LarderBuffer value = {0};
    LarderStatus status;

    REQUIRE_ARGUMENT(range != NULL && visitor != NULL);
    REQUIRE_ARGUMENT(is_valid_bound(&range->lower) && is_valid_bound(&range->upper));
    RETURN_IF_ERROR(larder_cursor_open(database, &cursor));

    const Direction direction = range->is_reversed ? DIRECTION_BACKWARD : DIRECTION_FORWARD;
    const LarderBound *start = range->is_reversed ? &range->upper : &range->lower;
    const LarderBound *end = range->is_reversed ? &range->lower : &range->upper;
    CLEANUP_IF_ERROR(start_at_bound(cursor, start, direction));
    while (!has_passed_bound(larder_slice_from_buffer(&cursor->key), end, direction))
    {
        CLEANUP_IF_ERROR(larder_cursor_get_value(cursor, &value));
        if (!visitor(context, larder_slice_from_buffer(&cursor->key),
                     larder_slice_from_buffer(&value)))
        {
            break;
        }
        CLEANUP_IF_ERROR(continue_walk(cursor, direction));
    }

cleanup:
    larder_buffer_release(&value);
    larder_cursor_close(cursor);
    return status == LARDER_NOT_FOUND ? LARDER_OK : status;
}

LarderStatus larder_scan_prefix(LarderDatabase *database, LarderSlice prefix,
                                LarderVisitor visitor, void *context)
{
    LarderRange range = {.lower = {LARDER_BOUND_INCLUSIVE, prefix}};
    LarderBuffer successor = {0};

    REQUIRE_ARGUMENT(larder_slice_is_valid(prefix));
    RETURN_IF_ERROR(larder_buffer_assign(&successor, prefix));

    /* Nothing sorts after all extensions of a prefix that has only 0xFF bytes. */
    while (successor.size > 0 && successor.data[successor.size - 1] == UINT8_MAX)
    {
        successor.size--;
    }
    if (successor.size > 0)
    {
        successor.data[successor.size - 1]++;
        range.upper = (LarderBound){LARDER_BOUND_EXCLUSIVE, larder_slice_from_buffer(&successor)};
    }

    const LarderStatus status = larder_scan(database, &range, visitor, context);
    larder_buffer_release(&successor);
    return status;
}
