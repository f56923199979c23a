"""Runs under limits and in containers, through BenchExec's RunExecutor."""
