"""Writes tasks as archives, and in the formats of other tools."""
