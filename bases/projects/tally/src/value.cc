#include "tally/value.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <iterator>

namespace tally {

namespace ascii {

bool IsDigit(char c) { return c >= '0' && c <= '9'; }

bool IsLetter(char c) { return ToUpper(c) >= 'A' && ToUpper(c) <= 'Z'; }

char ToUpper(char c) {
  return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}

std::string ToUpper(std::string_view text) {
  std::string upper;
  for (char c : text) upper += ToUpper(c);
  return upper;
}

std::string ToLower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

bool Consume(char c, std::string_view* text) {
  if (text->empty() || text->front() != c) return false;
  text->remove_prefix(1);
  return true;
}

}  // namespace ascii

namespace {

constexpr int kSignificantDigits = 15;
constexpr int kSmallestPlainExponent = -9;
constexpr int kDaysPer400Years = 146097;
constexpr int kDaysFromYearOneToEpoch = 693593;

// In the order of the enumerators.
constexpr std::string_view kErrorNames[] = {
    "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A", "#CYCLE!"};

std::string_view TrimSpaces(std::string_view text) {
  const size_t first = text.find_first_not_of(' ');
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(' ') - first + 1);
}

std::string_view ConsumeDigits(std::string_view* text) {
  const std::string_view digits =
      text->substr(0, text->find_first_not_of("0123456789"));
  text->remove_prefix(digits.size());
  return digits;
}

// Reads one field of a date or a time.
bool ConsumeField(int min, int max, std::string_view* text, int* field) {
  const std::string_view digits = ConsumeDigits(text);
  const auto result =
      std::from_chars(digits.data(), digits.data() + digits.size(), *field);
  return result.ec == std::errc() && *field >= min && *field <= max;
}

std::optional<double> ParseTime(std::string_view text) {
  int hour = 0;
  int minute = 0;
  int second = 0;
  if (!ConsumeField(0, 23, &text, &hour) || !ascii::Consume(':', &text) ||
      !ConsumeField(0, 59, &text, &minute)) {
    return std::nullopt;
  }
  if (ascii::Consume(':', &text) && !ConsumeField(0, 59, &text, &second)) {
    return std::nullopt;
  }
  if (!text.empty()) return std::nullopt;
  return (hour * 3600.0 + minute * 60 + second) / Date::kSecondsPerDay;
}

// Only the order of ISO 8601 is accepted, since 01/02/03 is ambiguous.
std::optional<Input> ParseDateOrTime(std::string_view text) {
  if (const auto time = ParseTime(text)) {
    return Input{Value::Number(*time), "hh:mm:ss"};
  }
  Date date = {};
  if (!ConsumeField(1900, 9999, &text, &date.year) ||
      !ascii::Consume('-', &text) || !ConsumeField(1, 12, &text, &date.month) ||
      !ascii::Consume('-', &text) ||
      !ConsumeField(1, Date::DaysInMonth(date.year, date.month), &text,
                    &date.day)) {
    return std::nullopt;
  }
  if (text.empty()) return Input{Value::Number(date.ToSerial()), "yyyy-mm-dd"};
  if (text.front() != ' ' && text.front() != 'T') return std::nullopt;
  const auto time = ParseTime(text.substr(1));
  if (!time) return std::nullopt;
  return Input{Value::Number(date.ToSerial() + *time), "yyyy-mm-dd hh:mm:ss"};
}

std::optional<bool> ParseBoolean(std::string_view text) {
  const std::string upper = ascii::ToUpper(text);
  if (upper == "TRUE") return true;
  if (upper == "FALSE") return false;
  return std::nullopt;
}

int Sign(double number) { return (number > 0) - (number < 0); }

int CompareNumbers(double a, double b) {
  // The conversion to decimal is slow, and matters only in a close race.
  if (a != b && std::fabs(a - b) <= std::fabs(a) * 1e-13 &&
      Decimal(a).ToDouble() == Decimal(b).ToDouble()) {
    return 0;
  }
  return Sign(a - b);
}

}  // namespace

std::nullopt_t Refuse(size_t offset, std::string_view message,
                      SyntaxError* error) {
  if (error != nullptr) *error = {offset, std::string(message)};
  return std::nullopt;
}

std::string_view ErrorText(Error error) {
  return kErrorNames[static_cast<size_t>(error)];
}

std::optional<Error> MatchError(std::string_view text) {
  for (size_t i = 0; i < std::size(kErrorNames); ++i) {
    const std::string_view name = kErrorNames[i];
    if (ascii::ToUpper(text.substr(0, name.size())) == name) {
      return static_cast<Error>(i);
    }
  }
  return std::nullopt;
}

Value Value::Number(double number) {
  if (!std::isfinite(number)) return Error::kNum;
  Value value;
  value.type_ = Type::kNumber;
  value.number_ = number == 0 ? 0 : number;  // Sheets have no negative zero.
  return value;
}

Value Value::Text(std::string_view text) {
  if (text.size() > kMaxTextBytes) return Error::kValue;
  Value value;
  value.type_ = Type::kText;
  value.text_ = text;
  return value;
}

Value Value::Boolean(bool truth) {
  Value value;
  value.type_ = Type::kBoolean;
  value.number_ = truth ? 1 : 0;
  return value;
}

ErrorOr<double> Value::ToNumber() const {
  if (is_error()) return error_;
  if (!is_text()) return number_;
  const Value parsed = ParseInput(text_).value;
  if (!parsed.is_number()) return Error::kValue;
  return parsed.number();
}

ErrorOr<std::string> Value::ToText() const {
  if (is_error()) return error_;
  return ToString();
}

ErrorOr<bool> Value::ToBoolean() const {
  if (is_error()) return error_;
  if (!is_text()) return number_ != 0;
  if (const auto truth = ParseBoolean(text_)) return *truth;
  return Error::kValue;
}

std::string Value::ToString() const {
  switch (type_) {
    case Type::kNumber:
      return Decimal(number_).ToString();
    case Type::kText:
      return text_;
    case Type::kBoolean:
      return boolean() ? "TRUE" : "FALSE";
    case Type::kError:
      return std::string(ErrorText(error_));
    case Type::kEmpty:
      break;
  }
  return "";
}

bool Value::operator==(const Value& other) const {
  return type_ == other.type_ && error_ == other.error_ &&
         number_ == other.number_ && text_ == other.text_;
}

int Compare(const Value& a, const Value& b) {
  const Value::Type left = a.is_empty() ? b.type() : a.type();
  const Value::Type right = b.is_empty() ? a.type() : b.type();
  if (left != right) return left < right ? -1 : 1;
  switch (left) {
    case Value::Type::kText:
      return Sign(ascii::ToLower(a.text()).compare(ascii::ToLower(b.text())));
    case Value::Type::kError:
      return Sign(a.ToString().compare(b.ToString()));
    default:
      return CompareNumbers(a.number(), b.number());
  }
}

Input ParseInput(std::string_view text) {
  if (text.empty()) return {};
  const std::string_view trimmed = TrimSpaces(text);
  if (const auto number = ParseNumber(trimmed)) {
    return {Value::Number(*number), trimmed.back() == '%' ? "0.00%" : ""};
  }
  if (const auto moment = ParseDateOrTime(trimmed)) return *moment;
  if (const auto truth = ParseBoolean(trimmed)) {
    return {Value::Boolean(*truth), ""};
  }
  const auto error = MatchError(trimmed);
  if (error && ErrorText(*error).size() == trimmed.size()) return {*error, ""};
  return {Value::Text(text), ""};
}

std::optional<double> ParseNumber(std::string_view text) {
  const bool negative = ascii::Consume('-', &text);
  if (!negative) ascii::Consume('+', &text);

  std::string plain(ConsumeDigits(&text));
  if (!plain.empty() && plain.size() <= 3) {
    while (ascii::Consume(',', &text)) {
      const std::string_view group = ConsumeDigits(&text);
      if (group.size() != 3) return std::nullopt;
      plain += group;
    }
  }
  // from_chars would also take "inf", "nan" and a second sign.
  if (plain.empty() && text.substr(0, 1) != ".") return std::nullopt;
  const bool percent = !text.empty() && text.back() == '%';
  if (percent) text.remove_suffix(1);
  plain += text;

  double number = 0;
  const char* const end = plain.data() + plain.size();
  const auto result = std::from_chars(plain.data(), end, number);
  if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  if (percent) number /= 100;
  return negative ? -number : number;
}

std::string ExactNumberText(double number) {
  const std::string usual = Decimal(number).ToString();
  if (ParseNumber(usual) == number) return usual;
  char buffer[32];
  const char* const end = std::to_chars(buffer, std::end(buffer), number).ptr;
  return ascii::ToUpper(std::string_view(buffer, end - buffer));
}

Decimal::Decimal(double number) : negative_(number < 0) {
  if (number == 0) return;
  char buffer[32] = {};
  std::to_chars(buffer, std::end(buffer), std::fabs(number),
                std::chars_format::scientific, kSignificantDigits - 1);
  // The layout is fixed: d.dddddddddddddde+xx
  digits_.assign(1, buffer[0]).append(buffer + 2, kSignificantDigits - 1);
  digits_.erase(digits_.find_last_not_of('0') + 1);
  point_ = std::atoi(buffer + kSignificantDigits + 2) + 1;
}

void Decimal::Round(int places, Rounding rounding) {
  const int kept = point_ + places;
  if (is_zero() || kept >= static_cast<int>(digits_.size())) return;

  bool up = rounding == Rounding::kAwayFromZero;
  if (rounding == Rounding::kHalfAwayFromZero) {
    up = kept >= 0 && digits_[kept] >= '5';
  }
  digits_.resize(std::max(kept, 0));
  // Trailing nines turn into zeros when they carry, and zeros are not stored.
  digits_.erase(digits_.find_last_not_of(up ? '9' : '0') + 1);
  if (!up) return;
  if (digits_.empty()) {
    digits_ = "1";
    point_ = std::max(point_, -places) + 1;
  } else {
    ++digits_.back();
  }
}

std::string Decimal::IntegerDigits() const {
  if (is_zero() || point_ <= 0) return "";
  std::string digits = digits_;
  digits.resize(point_, '0');
  return digits;
}

std::string Decimal::FractionDigits() const {
  if (is_zero() || point_ >= static_cast<int>(digits_.size())) return "";
  if (point_ < 0) return std::string(-point_, '0') + digits_;
  return digits_.substr(point_);
}

double Decimal::ToDouble() const {
  if (is_zero()) return 0;
  const double magnitude =
      ParseNumber("." + digits_ + "e" + std::to_string(point_))
          .value_or(point_ > 0 ? HUGE_VAL : 0);
  return negative_ ? -magnitude : magnitude;
}

std::string Decimal::ToString() const {
  if (is_zero()) return "0";
  std::string text = negative_ ? "-" : "";
  if (exponent() >= kSignificantDigits || exponent() < kSmallestPlainExponent) {
    text += digits_.front();
    if (digits_.size() > 1) text += "." + digits_.substr(1);
    text += exponent() < 0 ? "E" : "E+";
    return text + std::to_string(exponent());
  }
  text += point_ > 0 ? IntegerDigits() : "0";
  const std::string fraction = FractionDigits();
  return fraction.empty() ? text : text + "." + fraction;
}

Date Date::FromSerial(int serial) {
  // The mean length of a year gives a guess that is never too early.
  Date date = {1901 + serial * 400 / kDaysPer400Years, 1, 1};
  while (date.ToSerial() > serial) --date.year;
  date.day += serial - date.ToSerial();
  while (date.day > DaysInMonth(date.year, date.month)) {
    date.day -= DaysInMonth(date.year, date.month);
    ++date.month;
  }
  return date;
}

int Date::DaysInMonth(int year, int month) {
  static constexpr int kDays[] = {31, 28, 31, 30, 31, 30,
                                  31, 31, 30, 31, 30, 31};
  const bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
  return month == 2 && leap ? 29 : kDays[month - 1];
}

int Date::Weekday(int serial) { return (serial + 6) % 7; }

int Date::ToSerial() const {
  const int years = year - 1;
  int days = years * 365 + years / 4 - years / 100 + years / 400;
  for (int m = 1; m < month; ++m) days += DaysInMonth(year, m);
  return days + (day - 1) - kDaysFromYearOneToEpoch;
}

}  // namespace tally
