"""Runs any localizer on a blind copy: as a tool-info module for BenchExec, or for `--external`."""
