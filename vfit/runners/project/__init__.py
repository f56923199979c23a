"""Builds a copy of a C or C++ project with marks and switches, and runs its own tests."""
