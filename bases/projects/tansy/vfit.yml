format_version: 1
sources: [src/*.c, src/*.h]
build: make
tests:
  list: build/run-tests --list
  run: build/run-tests {test}
  all: build/run-tests
license: Apache-2.0
