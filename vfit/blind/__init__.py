"""Blind copies: what a localizer may see of a task, and the key that leads back to it."""
