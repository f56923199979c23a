// Format codes such as "#,##0.00;(#,##0.00)" and "d mmm yyyy".

#ifndef TALLY_NUMBER_FORMAT_H_
#define TALLY_NUMBER_FORMAT_H_

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tally/value.h"

namespace tally {

class NumberFormat {
 public:
  // What lies between two semicolons of a code.
  class Section;

  static std::optional<NumberFormat> Parse(std::string_view code,
                                           SyntaxError* error = nullptr);

  // Returns nothing if a date format meets a number that is no date.
  std::optional<std::string> Apply(const Value& value) const;

 private:
  NumberFormat() = default;

  // For positive numbers, negative numbers and zero, as far as given.
  std::vector<std::shared_ptr<const Section>> number_sections_;
  std::shared_ptr<const Section> text_section_;
};

}  // namespace tally

#endif  // TALLY_NUMBER_FORMAT_H_
