sources: [ledger.cpp, ledger.h]
build: cmake -S . -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON && cmake --build build
compile_commands: build/compile_commands.json
tests: {gtest: build/ledger_test}
license: Apache-2.0
