"""Real faults, from the commits that fixed them in a project's git history."""
