"""The entry point. Loading the commands takes half a second, in which Ctrl-C must work too."""

import gc
import sys


def start() -> None:
    try:
        gc.disable()
        from vfit.cli.main import main

        gc.freeze()  # else the collector walks all modules again, in each worker and at the exit
        gc.enable()
        main()
    except KeyboardInterrupt:
        sys.exit(130)
