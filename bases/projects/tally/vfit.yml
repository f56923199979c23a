format_version: 1
sources: [src/*.cc, src/*.h, include/tally/*.h]
build: |-
  test -f build/cmake_install.cmake || cmake -S . -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
  cmake --build build
compile_commands: build/compile_commands.json
tests:
  ctest: build
license: Apache-2.0
