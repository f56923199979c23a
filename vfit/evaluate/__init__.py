"""Holds rankings against the truth: ranks, metrics and their uncertainty."""
