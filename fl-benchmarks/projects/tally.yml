format_version: 1
name: tally
root: ../../bases/projects/tally
sources:
- src/*.cc
- src/*.h
- include/tally/*.h
build: 'test -f build/cmake_install.cmake || cmake -S . -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON

  cmake --build build'
compile_commands: build/compile_commands.json
tests:
  ctest: build
timeout: 10
license: Apache-2.0
