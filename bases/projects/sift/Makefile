BUILD ?= build
CFLAGS ?= -O1 -g
ALL_CFLAGS := -std=c11 -Wall -Wextra -Wpedantic -Wshadow -Iinclude -MMD -MP $(CFLAGS)

OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(sort $(wildcard src/*.c)))
TEST_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(sort $(wildcard tests/*.c)))

.PHONY: all check sanitize clean

all: $(BUILD)/libsift.a $(BUILD)/run-tests

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -c $< -o $@

$(BUILD)/libsift.a: $(OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/run-tests: $(TEST_OBJECTS) $(BUILD)/libsift.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -lm -o $@

check: $(BUILD)/run-tests
	$(BUILD)/run-tests

sanitize:
	$(MAKE) check BUILD=$(BUILD)/sanitized \
	  CFLAGS='-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all'

clean:
	rm -rf $(BUILD)

-include $(OBJECTS:.o=.d) $(TEST_OBJECTS:.o=.d)
