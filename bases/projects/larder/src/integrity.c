/*
 * The integrity checker. Every page must be reached exactly once, from the tree or from the free
 * list. Damage is reported and passed over, so only a failure of storage or memory ends a check.
 */
#include "internal.h"

#include <stdlib.h>
#include <string.h>

typedef struct Checker
{
    LarderPager *pager;
    LarderProblemHandler handler;
    void *context;
    LarderIntegrityReport *report;
    bool *is_claimed;
} Checker;

static void report_problem(Checker *checker, LarderProblem problem, uint32_t page_number)
{
    checker->report->problem_count++;
    if (checker->handler != NULL)
    {
        checker->handler(checker->context, problem, page_number);
    }
}

static bool claim_page(Checker *checker, uint32_t number)
{
    if (number == LARDER_NO_PAGE || number >= checker->pager->header.page_count)
    {
        report_problem(checker, LARDER_PROBLEM_PAGE_OUT_OF_RANGE, number);
        return false;
    }
    if (checker->is_claimed[number])
    {
        report_problem(checker, LARDER_PROBLEM_PAGE_USED_TWICE, number);
        return false;
    }
    checker->is_claimed[number] = true;
    return true;
}

static LarderStatus pass_over_if_malformed(Checker *checker, LarderStatus status, uint32_t number)
{
    if (status == LARDER_ERROR_CORRUPT)
    {
        report_problem(checker, LARDER_PROBLEM_MALFORMED_PAGE, number);
        return LARDER_OK;
    }
    return status;
}

static LarderStatus check_overflow_chain(Checker *checker, const LarderCell *cell, uint32_t leaf)
{
    uint32_t number = cell->linked_page;
    uint64_t stored_size = 0;

    while (number != LARDER_NO_PAGE && claim_page(checker, number))
    {
        LarderPage *page = NULL;
        const LarderStatus status =
            larder_chain_acquire(checker->pager, number, LARDER_PAGE_OVERFLOW, &page);

        if (status != LARDER_OK)
        {
            return pass_over_if_malformed(checker, status, number);
        }
        checker->report->overflow_page_count++;
        stored_size += larder_load_uint16(page->bytes + LARDER_CHAIN_COUNT_OFFSET);
        number = larder_load_uint32(page->bytes + LARDER_CHAIN_NEXT_OFFSET);
        larder_pager_release(page);
    }
    if (stored_size != cell->value_size)
    {
        report_problem(checker, LARDER_PROBLEM_WRONG_OVERFLOW_LENGTH, leaf);
    }
    return LARDER_OK;
}

/* The lower limit is inclusive and the upper one exclusive. NULL means that there is none. */
static bool are_keys_in_order(const LarderPage *node, const LarderSlice *lower,
                              const LarderSlice *upper)
{
    const uint32_t count = larder_node_cell_count(node);
    LarderSlice previous = larder_node_cell(node, 0).key;

    if (lower != NULL && larder_slice_compare(previous, *lower) < 0)
    {
        return false;
    }
    for (uint32_t index = 1; index < count; index++)
    {
        const LarderSlice key = larder_node_cell(node, index).key;
        if (larder_slice_compare(previous, key) >= 0)
        {
            return false;
        }
        previous = key;
    }
    return upper == NULL || larder_slice_compare(previous, *upper) < 0;
}

static LarderStatus check_leaf(Checker *checker, const LarderPage *leaf, uint32_t depth)
{
    LarderIntegrityReport *report = checker->report;
    const uint32_t count = larder_node_cell_count(leaf);

    report->leaf_page_count++;
    report->entry_count += count;
    if (report->tree_depth == 0)
    {
        report->tree_depth = depth;
    }
    else if (report->tree_depth != depth)
    {
        report_problem(checker, LARDER_PROBLEM_WRONG_DEPTH, leaf->number);
    }
    for (uint32_t index = 0; index < count; index++)
    {
        const LarderCell cell = larder_node_cell(leaf, index);
        if (cell.inline_value == NULL)
        {
            RETURN_IF_ERROR(check_overflow_chain(checker, &cell, leaf->number));
        }
    }
    return LARDER_OK;
}

/* The walk works on copies, since the cache may be too small to pin a node of every level. */
static LarderStatus copy_node(LarderPager *pager, uint32_t number, LarderPage **copy)
{
    LarderPage *node = NULL;

    RETURN_IF_ERROR(larder_node_acquire(pager, number, &node));
    *copy = malloc(sizeof *node + node->size);
    if (*copy != NULL)
    {
        memcpy(*copy, node, sizeof *node + node->size);
    }
    larder_pager_release(node);
    REQUIRE(*copy != NULL, LARDER_ERROR_OUT_OF_MEMORY);
    return larder_node_cell_count(*copy) > 0 ? LARDER_OK : LARDER_ERROR_CORRUPT;
}

static LarderStatus check_subtree(Checker *checker, uint32_t number, uint32_t depth,
                                  const LarderSlice *lower, const LarderSlice *upper)
{
    LarderSlice previous_separator;
    LarderPage *node = NULL;
    LarderStatus status;

    if (depth > LARDER_MAXIMUM_TREE_DEPTH)
    {
        report_problem(checker, LARDER_PROBLEM_WRONG_DEPTH, number);
        return LARDER_OK;
    }
    if (!claim_page(checker, number))
    {
        return LARDER_OK;
    }
    CLEANUP_IF_ERROR(copy_node(checker->pager, number, &node));
    if (!are_keys_in_order(node, lower, upper))
    {
        report_problem(checker, LARDER_PROBLEM_KEY_OUT_OF_ORDER, number);
    }
    if (larder_node_is_leaf(node))
    {
        status = check_leaf(checker, node, depth);
        goto cleanup;
    }

    const uint32_t count = larder_node_cell_count(node);
    checker->report->branch_page_count++;
    for (uint32_t index = 0; index < count; index++)
    {
        const LarderCell cell = larder_node_cell(node, index);
        CLEANUP_IF_ERROR(check_subtree(checker, cell.linked_page, depth + 1, lower, &cell.key));
        previous_separator = cell.key;
        lower = &previous_separator;
    }
    status = check_subtree(checker, larder_node_child(node, count), depth + 1, lower, upper);

cleanup:
    free(node);
    return pass_over_if_malformed(checker, status, number);
}

static LarderStatus check_free_list(Checker *checker)
{
    uint32_t number = checker->pager->header.first_free_trunk;

    while (number != LARDER_NO_PAGE && claim_page(checker, number))
    {
        LarderPage *trunk = NULL;
        const LarderStatus status =
            larder_chain_acquire(checker->pager, number, LARDER_PAGE_FREE_TRUNK, &trunk);

        if (status != LARDER_OK)
        {
            return pass_over_if_malformed(checker, status, number);
        }

        const uint32_t count = larder_load_uint16(trunk->bytes + LARDER_CHAIN_COUNT_OFFSET);
        const uint8_t *entries = trunk->bytes + LARDER_CHAIN_HEADER_SIZE;
        for (uint32_t index = 0; index < count; index++)
        {
            claim_page(checker, larder_load_uint32(entries + index * LARDER_PAGE_NUMBER_SIZE));
        }
        checker->report->free_page_count += 1 + count;
        number = larder_load_uint32(trunk->bytes + LARDER_CHAIN_NEXT_OFFSET);
        larder_pager_release(trunk);
    }
    return LARDER_OK;
}

LarderStatus larder_check_integrity(LarderDatabase *database, LarderProblemHandler handler,
                                    void *context, LarderIntegrityReport *report)
{
    LarderStatus status;

    REQUIRE_ARGUMENT(report != NULL);
    *report = (LarderIntegrityReport){0};
    RETURN_IF_ERROR(larder_database_check_usable(database));

    const LarderHeader *header = &database->pager.header;
    Checker checker = {&database->pager, handler, context, report,
                       calloc(header->page_count, sizeof(bool))};
    REQUIRE(checker.is_claimed != NULL, LARDER_ERROR_OUT_OF_MEMORY);

    if (header->root_page != LARDER_NO_PAGE)
    {
        CLEANUP_IF_ERROR(check_subtree(&checker, header->root_page, 1, NULL, NULL));
    }
    CLEANUP_IF_ERROR(check_free_list(&checker));
    for (uint32_t number = LARDER_HEADER_PAGE + 1; number < header->page_count; number++)
    {
        if (!checker.is_claimed[number])
        {
            report_problem(&checker, LARDER_PROBLEM_PAGE_LEAKED, number);
        }
    }
    if (report->entry_count != header->entry_count)
    {
        report_problem(&checker, LARDER_PROBLEM_WRONG_ENTRY_COUNT, LARDER_HEADER_PAGE);
    }
    if (report->free_page_count != header->free_page_count)
    {
        report_problem(&checker, LARDER_PROBLEM_WRONG_FREE_COUNT, LARDER_HEADER_PAGE);
    }
    status = report->problem_count == 0 ? LARDER_OK : LARDER_ERROR_CORRUPT;

cleanup:
    free(checker.is_claimed);
    return status;
}
