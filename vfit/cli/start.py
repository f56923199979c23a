"""The entry point. Loading the commands takes half a second, in which Ctrl-C must work too."""

import gc
import sys


def start() -> None:
    try:
        gc.disable()
        from vfit.cli.main import app_for, main

        app = app_for(sys.argv[1:])
        gc.freeze()  # else the collector walks all modules again, in each worker and at the exit
        gc.enable()
        main(app)
    except KeyboardInterrupt:
        sys.exit(130)
