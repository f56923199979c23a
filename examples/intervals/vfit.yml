sources: [intervals.c]
build: make
tests:
  list: ./test_intervals --list
  run: ./test_intervals {test}
  all: ./test_intervals
license: Apache-2.0
