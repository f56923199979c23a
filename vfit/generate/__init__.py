"""The pipeline from base programs to a tree, its journal, and the checks of a tree."""
