"""Builds faulty programs, runs their tests and their probes, and says what happened."""
