"""Drafts the description of a project, by building it and running its tests."""
