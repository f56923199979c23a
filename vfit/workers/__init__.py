"""Runs jobs of work in processes of their own: on this machine, or on a Dask cluster."""
