// What a cell can hold, and the conversions between numbers, text and dates.
// Nothing here depends on the locale.

#ifndef TALLY_VALUE_H_
#define TALLY_VALUE_H_

#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace tally {

namespace ascii {

bool IsDigit(char c);
bool IsLetter(char c);
char ToUpper(char c);
std::string ToUpper(std::string_view text);
std::string ToLower(std::string_view text);

// Removes `c` from the front of `text` if it is there.
bool Consume(char c, std::string_view* text);

}  // namespace ascii

// Why a formula, a format code or a CSV text was refused.
struct SyntaxError {
  size_t offset = 0;
  std::string message;
};

// Fills `error` unless it is null. The result suits a parser's `return`.
std::nullopt_t Refuse(size_t offset, std::string_view message,
                      SyntaxError* error);

enum class Error { kDivByZero, kValue, kRef, kName, kNum, kNa, kCycle };

std::string_view ErrorText(Error error);

// The error with whose name `text` begins, in either case.
std::optional<Error> MatchError(std::string_view text);

template <typename T>
class ErrorOr {
 public:
  ErrorOr(T value) : value_(std::move(value)) {}
  ErrorOr(Error error) : error_(error) {}

  bool ok() const { return value_.has_value(); }
  Error error() const { return error_; }
  const T& operator*() const { return *value_; }

 private:
  std::optional<T> value_;
  Error error_ = Error::kValue;
};

class Value {
 public:
  // Values of different types sort in this order.
  enum class Type { kEmpty, kNumber, kText, kBoolean, kError };

  static constexpr size_t kMaxTextBytes = 32767;

  Value() = default;
  Value(Error error) : type_(Type::kError), error_(error) {}

  // Infinities and NaN become #NUM!, and text that is too long #VALUE!.
  static Value Number(double number);
  static Value Text(std::string_view text);
  static Value Boolean(bool truth);

  Type type() const { return type_; }
  bool is_empty() const { return type_ == Type::kEmpty; }
  bool is_number() const { return type_ == Type::kNumber; }
  bool is_text() const { return type_ == Type::kText; }
  bool is_error() const { return type_ == Type::kError; }

  // Each is meaningful only for a value of its type.
  double number() const { return number_; }
  const std::string& text() const { return text_; }
  bool boolean() const { return number_ != 0; }
  Error error() const { return error_; }

  // The coercions that operators and functions apply to their operands.
  ErrorOr<double> ToNumber() const;
  ErrorOr<std::string> ToText() const;
  ErrorOr<bool> ToBoolean() const;

  // What a cell without a format shows.
  std::string ToString() const;

  // Exact identity, unlike the = of formulas.
  bool operator==(const Value& other) const;

 private:
  Type type_ = Type::kEmpty;
  Error error_ = Error::kValue;
  double number_ = 0;
  std::string text_;
};

// Returns -1, 0 or 1. Text ignores case, numbers count to 15 digits, and an
// empty value stands for 0, "" or FALSE, whichever suits the other side.
int Compare(const Value& a, const Value& b);

// The meaning of what a user has typed, and the format code that its spelling
// suggests, if any.
struct Input {
  Value value;
  std::string_view format;
};
Input ParseInput(std::string_view text);

// Accepts a sign, commas between thousands, an exponent and a percent sign.
std::optional<double> ParseNumber(std::string_view text);

// Spells a finite number so that ParseNumber restores every bit of it.
std::string ExactNumberText(double number);

// A finite number, cut to 15 significant digits. Rounding these rather than
// the binary number takes 2.675 to 2.68, as people expect.
class Decimal {
 public:
  enum class Rounding { kHalfAwayFromZero, kAwayFromZero, kTowardZero };

  explicit Decimal(double number);

  bool is_zero() const { return digits_.empty(); }
  bool is_negative() const { return negative_ && !is_zero(); }

  // The power of ten of the first digit.
  int exponent() const { return point_ - 1; }

  void Round(int places, Rounding rounding = Rounding::kHalfAwayFromZero);
  void MultiplyByPowerOfTen(int power) { point_ += power; }

  // Without leading and trailing zeros respectively, and so possibly empty.
  std::string IntegerDigits() const;
  std::string FractionDigits() const;

  double ToDouble() const;
  std::string ToString() const;

 private:
  bool negative_;
  std::string digits_;  // The magnitude is 0.digits_ times 10 to the point_.
  int point_ = 0;
};

// A day of the Gregorian calendar. Cells hold it as a serial number, the days
// since 1899-12-30, with the time of day as the fraction.
struct Date {
  static constexpr int kMaxSerial = 2958465;  // 9999-12-31
  static constexpr int kSecondsPerDay = 86400;

  static Date FromSerial(int serial);
  static int DaysInMonth(int year, int month);
  static int Weekday(int serial);  // Sunday is 0.

  int ToSerial() const;

  int year;
  int month;
  int day;
};

}  // namespace tally

#endif  // TALLY_VALUE_H_
