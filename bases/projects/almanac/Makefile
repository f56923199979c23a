CXXFLAGS ?= -O2
BUILD ?= build

PROJECT_FLAGS = -std=c++14 -Wall -Wextra -Iinclude -MMD -MP
LIB_OBJECTS = $(patsubst %.cpp,$(BUILD)/%.o,$(sort $(wildcard src/*.cpp)))
TEST_OBJECTS = $(patsubst %.cpp,$(BUILD)/%.o,$(sort $(wildcard tests/*.cpp)))

all: $(BUILD)/libalmanac.a $(BUILD)/almanac-tests

check: $(BUILD)/almanac-tests
	$(BUILD)/almanac-tests

clean:
	rm -rf $(BUILD)

$(BUILD)/libalmanac.a: $(LIB_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/almanac-tests: $(TEST_OBJECTS) $(BUILD)/libalmanac.a
	$(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@ $^

$(BUILD)/%.o: %.cpp
	@mkdir -p $(@D)
	$(CXX) $(PROJECT_FLAGS) $(CPPFLAGS) $(CXXFLAGS) -c -o $@ $<

-include $(LIB_OBJECTS:.o=.d) $(TEST_OBJECTS:.o=.d)

.PHONY: all check clean
