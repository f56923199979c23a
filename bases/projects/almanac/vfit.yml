format_version: 1
sources: [src/*.cpp, src/*.h, include/almanac/*.h]
build: make
tests:
  doctest: build/almanac-tests
license: Apache-2.0
