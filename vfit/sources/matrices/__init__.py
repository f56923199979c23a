"""Bugs that other tools recorded, as a source of faults: coverage, mutants and stack traces."""
