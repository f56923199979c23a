"""Blind copies of a tree, and the tool-info module that scores any localizer on one."""
