"""What running a faulty program shows, and the spectrum formulas. Imports nothing else of vfit."""
