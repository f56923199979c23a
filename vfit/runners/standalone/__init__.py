"""The harness that builds a blind task and runs its tests without vfit."""
