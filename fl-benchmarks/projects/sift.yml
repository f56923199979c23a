format_version: 1
name: sift
root: ../../bases/projects/sift
sources:
- src/*.c
- src/*.h
- include/sift.h
build: make
tests:
  list: build/run-tests --list
  run: build/run-tests {test}
  all: build/run-tests
timeout: 10
license: Apache-2.0
