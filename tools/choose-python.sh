#!/bin/sh
# Prints the Python for .venv: the system's, if it has the version of the python3 on PATH.
# Distributions optimize their builds with a profile, so vfit's own code takes a fifth less time
# there than in a default build, such as pyenv's.
version() { "$1" -c 'import ensurepip, sys; print(sys.version_info[:2])' 2>/dev/null; }

if system=$(version /usr/bin/python3) && [ "$system" = "$(version python3)" ]; then
  echo /usr/bin/python3
else
  echo python3
fi
