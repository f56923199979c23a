#ifndef TALLY_TESTS_TEST_UTIL_H_
#define TALLY_TESTS_TEST_UTIL_H_

#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "tally/sheet.h"

namespace tally {

inline Address At(std::string_view name) {
  return Address::Parse(name).value();
}

inline Range Area(std::string_view name) {
  return Reference::Parse(name).value().range();
}

// Puts text in single quotes, so that one string shows both type and content.
inline std::string Describe(const Value& value) {
  return value.is_text() ? "'" + value.text() + "'" : value.ToString();
}

inline std::string Describe(const SyntaxError& error) {
  return std::to_string(error.offset) + ": " + error.message;
}

class SheetFixture : public testing::Test {
 protected:
  void Set(std::string_view cell, std::string_view input) {
    SyntaxError error;
    EXPECT_TRUE(sheet_.Set(At(cell), input, &error)) << Describe(error);
  }

  // Enters rows of inputs from A1 on, with "|" between the columns.
  void Load(std::string_view rows) {
    SyntaxError error;
    EXPECT_TRUE(ImportCsv(rows, {'|', true}, &sheet_, &error))
        << Describe(error);
  }

  std::string Get(std::string_view cell) {
    return Describe(sheet_.GetValue(At(cell)));
  }

  std::string InputOf(std::string_view cell) {
    return sheet_.GetInput(At(cell));
  }

  std::string Eval(const std::string& formula) {
    Set("Z99", "=" + formula);
    return Get("Z99");
  }

  Sheet sheet_;
};

}  // namespace tally

#endif  // TALLY_TESTS_TEST_UTIL_H_
