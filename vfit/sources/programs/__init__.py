"""Faults that Coccinelle injects into programs that a verifier proves safe."""
