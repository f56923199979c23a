"""Fault injection: spec, semantic patch, matches, edits."""
