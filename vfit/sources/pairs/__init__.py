"""Real faults, from pairs of a buggy and a fixed program."""
