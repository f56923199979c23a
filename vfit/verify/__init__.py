"""The verifiers, as BenchExec tool-info modules, and the rule by which they agree."""
