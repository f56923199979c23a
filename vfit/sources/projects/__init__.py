"""Faults that are injected into a project with a test suite."""
