"""The data model and its files: bases, edits, tests, tasks and the tree."""
