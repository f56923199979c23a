CFLAGS ?= -O2
BUILD ?= build

STANDARD = -std=c11 -Wall -Wextra -pedantic
OBJECTS = $(patsubst src/%.c,$(BUILD)/%.o,$(wildcard src/*.c))

all: $(BUILD)/tansy $(BUILD)/run-tests

$(BUILD)/tansy: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(OBJECTS) -lm

$(BUILD)/%.o: src/%.c src/tansy.h | $(BUILD)
	$(CC) $(STANDARD) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

$(BUILD)/lexer.o $(BUILD)/compiler.o: src/lexer.h

$(BUILD)/run-tests: tests/runner.c | $(BUILD)
	$(CC) $(STANDARD) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -DTANSY='"$(BUILD)/tansy"' -o $@ $<

$(BUILD):
	mkdir -p $@

check: all
	$(BUILD)/run-tests

clean:
	rm -rf $(BUILD)

.PHONY: all check clean
