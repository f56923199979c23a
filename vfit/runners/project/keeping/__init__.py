"""What is kept of a project's build for later ones: its configured state, and its object files.

Each build still runs the project's own commands in a fresh copy. Only vfit reads and writes the
cache, before any test has run, and the project's code never sees it.
"""
