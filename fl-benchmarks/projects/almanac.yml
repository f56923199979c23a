format_version: 1
name: almanac
root: ../../bases/projects/almanac
sources:
- src/*.cpp
- src/*.h
- include/almanac/*.h
build: make
tests:
  doctest: build/almanac-tests
timeout: 10
license: Apache-2.0
