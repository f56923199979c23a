"""Build and use fault-localization benchmarks for C."""

__version__ = "0.1.0"
