"""The tree: journal, publishing, the index, validation, migration, blind copies and archives."""
