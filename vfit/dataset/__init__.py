"""Looks after a tree that is published: alternative fixes, the index, and archives."""
