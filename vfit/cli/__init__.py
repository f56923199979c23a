"""The commands."""

import os

# vfit's arrays are small. More threads would only spin, for a third of a second at every start.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
