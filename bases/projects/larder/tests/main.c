#include "support.h"

extern const Suite storage_suite, tree_suite, cursor_suite, transaction_suite, recovery_suite,
    tuple_suite, integrity_suite;

static const Suite *const SUITES[] =
{
    &storage_suite, &tree_suite, &cursor_suite, &transaction_suite,
    &recovery_suite, &tuple_suite, &integrity_suite,
};

int main(int argument_count, char **arguments)
{
    const char *selection = argument_count == 2 ? arguments[1] : NULL;
    const bool is_listing = selection != NULL && strcmp(selection, "--list") == 0;
    static struct CMUnitTest selected[512];
    size_t selected_count = 0;

    for (size_t suite = 0; suite < COUNT_OF(SUITES); suite++)
    {
        for (size_t index = 0; index < SUITES[suite]->count; index++)
        {
            const struct CMUnitTest *test = &SUITES[suite]->tests[index];

            if (is_listing)
            {
                puts(test->name);
            }
            else if (selection == NULL || strcmp(selection, test->name) == 0)
            {
                assert_in_range(selected_count, 0, COUNT_OF(selected) - 1);
                selected[selected_count++] = *test;
            }
        }
    }
    if (is_listing)
    {
        return 0;
    }
    if (argument_count > 2 || selected_count == 0)
    {
        fprintf(stderr, "usage: %s [--list | TEST]\n", arguments[0]);
        return 2;
    }
    return _cmocka_run_group_tests("larder", selected, selected_count, NULL, NULL) != 0;
}
