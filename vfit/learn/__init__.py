"""Fits the learned ranker, cross-validates it, and stores it."""
