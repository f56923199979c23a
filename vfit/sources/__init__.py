"""The sources of faults. Each yields bases, and judges their candidates."""
