"""The programs that BenchExec starts for vfit's own adapters: `python -m vfit.verify.drivers.cbmc`.

A driver states the property in its verifier's terms, runs the verifier, and prints one result
line. It starts once per verifier run, so these modules import little.
"""
