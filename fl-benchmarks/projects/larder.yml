format_version: 1
name: larder
root: ../../bases/projects/larder
sources:
- src/*.c
- src/internal.h
- include/larder.h
build: 'test -d build || meson setup build

  ninja -C build all meson-test-prereq'
compile_commands: build/compile_commands.json
tests:
  meson: build
  split:
    larder:
      list: --list
      select: '{test}'
timeout: 10
license: Apache-2.0
