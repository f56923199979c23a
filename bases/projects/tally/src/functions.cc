// The built-in functions. The evaluator has checked the number of arguments
// against the table at the end of this file.

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <set>
#include <utility>

#include "evaluator.h"
#include "tally/number_format.h"

namespace tally {
namespace {

// Aggregates

using Numbers = std::vector<double>;

// Text and booleans are converted if they stand in the call itself, but skipped
// in a reference, so that a column can be summed together with its heading.
ErrorOr<Numbers> CollectNumbers(const Arguments& args) {
  Numbers numbers;
  for (size_t i = 0; i < args.size(); ++i) {
    for (const Value& value : args.Flatten(i)) {
      if (args.IsReference(i) && !value.is_number() && !value.is_error()) {
        continue;
      }
      ASSIGN_OR_RETURN(number, value.ToNumber());
      numbers.push_back(number);
    }
  }
  return numbers;
}

template <Value (*reduce)(const Numbers&)>
Value Aggregate(const Arguments& args) {
  ASSIGN_OR_RETURN(numbers, CollectNumbers(args));
  return reduce(numbers);
}

// Keeps what each addition rounds away, lest long columns of cents drift.
double Total(const Numbers& numbers) {
  double sum = 0;
  double lost = 0;
  for (double number : numbers) {
    const double next = sum + number;
    if (std::fabs(sum) >= std::fabs(number)) {
      lost += (sum - next) + number;
    } else {
      lost += (number - next) + sum;
    }
    sum = next;
  }
  return sum + lost;
}

Value Sum(const Numbers& numbers) { return Value::Number(Total(numbers)); }

Value Product(const Numbers& numbers) {
  double product = numbers.empty() ? 0 : 1;
  for (double number : numbers) product *= number;
  return Value::Number(product);
}

Value Average(const Numbers& numbers) {
  if (numbers.empty()) return Error::kDivByZero;
  return Value::Number(Total(numbers) / numbers.size());
}

Value Min(const Numbers& numbers) {
  if (numbers.empty()) return Value::Number(0);
  return Value::Number(*std::min_element(numbers.begin(), numbers.end()));
}

Value Max(const Numbers& numbers) {
  if (numbers.empty()) return Value::Number(0);
  return Value::Number(*std::max_element(numbers.begin(), numbers.end()));
}

Value Median(const Numbers& numbers) {
  if (numbers.empty()) return Error::kNum;
  Numbers sorted = numbers;
  std::sort(sorted.begin(), sorted.end());
  const size_t middle = sorted.size() / 2;
  if (sorted.size() % 2 == 1) return Value::Number(sorted[middle]);
  return Value::Number((sorted[middle - 1] + sorted[middle]) / 2);
}

Value StandardDeviation(const Numbers& numbers) {
  if (numbers.size() < 2) return Error::kDivByZero;
  const double mean = Total(numbers) / numbers.size();
  double squares = 0;
  for (double number : numbers) squares += (number - mean) * (number - mean);
  return Value::Number(std::sqrt(squares / (numbers.size() - 1)));
}

Value CountNumbers(const Arguments& args) {
  int count = 0;
  for (size_t i = 0; i < args.size(); ++i) {
    for (const Value& value : args.Flatten(i)) {
      if (args.IsReference(i) ? value.is_number() : value.ToNumber().ok()) {
        ++count;
      }
    }
  }
  return Value::Number(count);
}

Value CountFilled(const Arguments& args) {
  size_t count = 0;
  for (size_t i = 0; i < args.size(); ++i) count += args.Flatten(i).size();
  return Value::Number(count);
}

Value SumProduct(const Arguments& args) {
  ASSIGN_OR_RETURN(first, args.GetRange(0));
  const std::vector<Address> filled = args.cells().FilledCells(first);
  Numbers products(filled.size(), 1.0);
  for (size_t i = 0; i < args.size(); ++i) {
    ASSIGN_OR_RETURN(range, args.GetRange(i));
    if (!range.HasShapeOf(first)) return Error::kValue;
    for (const Value& value : args.Flatten(i)) {
      if (value.is_error()) return value;
    }
    for (size_t k = 0; k < filled.size(); ++k) {
      const Value factor =
          args.cells().ValueAt(range.At(first.OffsetOf(filled[k])));
      products[k] *= factor.is_number() ? factor.number() : 0;
    }
  }
  return Sum(products);
}

// Mathematics

// A result outside the reals is NaN, which Value::Number turns into #NUM!.
template <double (*function)(double)>
Value Math(const Arguments& args) {
  ASSIGN_OR_RETURN(number, args.Get(0).ToNumber());
  return Value::Number(function(number));
}

Value Mod(const Arguments& args) {
  ASSIGN_OR_RETURN(dividend, args.Get(0).ToNumber());
  ASSIGN_OR_RETURN(divisor, args.Get(1).ToNumber());
  if (divisor == 0) return Error::kDivByZero;
  // The result has the sign of the divisor, whereas fmod follows the dividend.
  double remainder = std::fmod(dividend, divisor);
  if (remainder != 0 && (remainder < 0) != (divisor < 0)) remainder += divisor;
  return Value::Number(remainder);
}

Value Power(const Arguments& args) {
  ASSIGN_OR_RETURN(base, args.Get(0).ToNumber());
  ASSIGN_OR_RETURN(exponent, args.Get(1).ToNumber());
  return Raise(base, exponent);
}

template <Decimal::Rounding rounding>
Value Round(const Arguments& args) {
  ASSIGN_OR_RETURN(number, args.Get(0).ToNumber());
  ASSIGN_OR_RETURN(places, args.GetInteger(1, 0));
  Decimal decimal(number);
  decimal.Round(places, rounding);
  return Value::Number(decimal.ToDouble());
}

// Logic

Value If(const Arguments& args) {
  ASSIGN_OR_RETURN(condition, args.Get(0).ToBoolean());
  if (condition) return args.Get(1);
  return args.size() > 2 ? args.Get(2) : Value::Boolean(false);
}

Value IfError(const Arguments& args) {
  const Value value = args.Get(0);
  return value.is_error() ? args.Get(1) : value;
}

// One operand that equals `decisive` settles the result: FALSE for AND, and
// TRUE for OR. There is no short circuit, since a later error must win.
template <bool decisive>
Value Connective(const Arguments& args) {
  std::optional<bool> result;
  for (size_t i = 0; i < args.size(); ++i) {
    for (const Value& value : args.Flatten(i)) {
      if (args.IsReference(i) && value.is_text()) continue;
      ASSIGN_OR_RETURN(truth, value.ToBoolean());
      if (result != decisive) result = truth;
    }
  }
  if (!result) return Error::kValue;
  return Value::Boolean(*result);
}

Value Not(const Arguments& args) {
  ASSIGN_OR_RETURN(truth, args.Get(0).ToBoolean());
  return Value::Boolean(!truth);
}

template <Value::Type type>
Value HasType(const Arguments& args) {
  return Value::Boolean(args.Get(0).type() == type);
}

// Text. Positions and lengths count the code points of UTF-8.

bool IsContinuationByte(char c) {
  return (static_cast<unsigned char>(c) & 0xC0) == 0x80;
}

int CountCharacters(std::string_view text) {
  int count = 0;
  for (char c : text) {
    if (!IsContinuationByte(c)) ++count;
  }
  return count;
}

// The byte offset `count` characters after `offset`, or the end of the text.
size_t Advance(std::string_view text, size_t offset, int count) {
  for (; count > 0 && offset < text.size(); --count) {
    ++offset;
    while (offset < text.size() && IsContinuationByte(text[offset])) ++offset;
  }
  return offset;
}

Value Slice(std::string_view text, int skipped, int count) {
  if (skipped < 0 || count < 0) return Error::kValue;
  const size_t begin = Advance(text, 0, skipped);
  return Value::Text(text.substr(begin, Advance(text, begin, count) - begin));
}

Value Len(const Arguments& args) {
  ASSIGN_OR_RETURN(text, args.Get(0).ToText());
  return Value::Number(CountCharacters(text));
}

Value Left(const Arguments& args) {
  ASSIGN_OR_RETURN(text, args.Get(0).ToText());
  ASSIGN_OR_RETURN(count, args.GetInteger(1, 1));
  return Slice(text, 0, count);
}

Value Right(const Arguments& args) {
  ASSIGN_OR_RETURN(text, args.Get(0).ToText());
  ASSIGN_OR_RETURN(count, args.GetInteger(1, 1));
  return Slice(text, std::max(CountCharacters(text) - count, 0), count);
}

Value Mid(const Arguments& args) {
  ASSIGN_OR_RETURN(text, args.Get(0).ToText());
  ASSIGN_OR_RETURN(start, args.GetInteger(1));
  ASSIGN_OR_RETURN(count, args.GetInteger(2));
  return Slice(text, start - 1, count);
}

template <std::string (*convert)(std::string_view)>
Value ConvertText(const Arguments& args) {
  ASSIGN_OR_RETURN(text, args.Get(0).ToText());
  return Value::Text(convert(text));
}

std::string CollapseSpaces(std::string_view text) {
  std::string result;
  bool gap = false;
  for (char c : text) {
    if (c != ' ') {
      if (gap && !result.empty()) result += ' ';
      result += c;
    }
    gap = c == ' ';
  }
  return result;
}

Value Find(const Arguments& args) {
  ASSIGN_OR_RETURN(needle, args.Get(0).ToText());
  ASSIGN_OR_RETURN(text, args.Get(1).ToText());
  ASSIGN_OR_RETURN(start, args.GetInteger(2, 1));
  if (start < 1 || start > CountCharacters(text) + 1) return Error::kValue;
  const size_t found = text.find(needle, Advance(text, 0, start - 1));
  if (found == std::string::npos) return Error::kValue;
  return Value::Number(CountCharacters(text.substr(0, found)) + 1);
}

Value Substitute(const Arguments& args) {
  ASSIGN_OR_RETURN(text, args.Get(0).ToText());
  ASSIGN_OR_RETURN(from, args.Get(1).ToText());
  ASSIGN_OR_RETURN(to, args.Get(2).ToText());
  ASSIGN_OR_RETURN(instance, args.GetInteger(3, 1));
  if (instance < 1) return Error::kValue;
  if (from.empty()) return Value::Text(text);

  const bool all = args.size() < 4;
  std::string result;
  size_t copied = 0;
  for (int seen = 1; result.size() <= Value::kMaxTextBytes; ++seen) {
    const size_t found = text.find(from, copied);
    if (found == std::string::npos) break;
    result.append(text, copied, found - copied);
    result += all || seen == instance ? to : from;
    copied = found + from.size();
  }
  return Value::Text(result + text.substr(copied));
}

Value Concat(const Arguments& args) {
  std::string result;
  for (size_t i = 0; i < args.size(); ++i) {
    for (const Value& value : args.Flatten(i)) {
      ASSIGN_OR_RETURN(text, value.ToText());
      result += text;
    }
  }
  return Value::Text(result);
}

Value FormatAsText(const Arguments& args) {
  Value value = args.Get(0);
  if (value.is_error()) return value;
  ASSIGN_OR_RETURN(code, args.Get(1).ToText());
  const std::optional<NumberFormat> format = NumberFormat::Parse(code);
  if (!format) return Error::kValue;

  const ErrorOr<double> number = value.ToNumber();
  if (number.ok() && value.type() != Value::Type::kBoolean) {
    value = Value::Number(*number);
  }
  const std::optional<std::string> text = format->Apply(value);
  if (!text) return Error::kValue;
  return Value::Text(*text);
}

Value ReadAsNumber(const Arguments& args) {
  const Value value = args.Get(0);
  if (value.type() == Value::Type::kBoolean) return Error::kValue;
  ASSIGN_OR_RETURN(number, value.ToNumber());
  return Value::Number(number);
}

// Lookup

// "*" is any text, "?" any character, and "~" makes the next one literal. Only
// the latest star ever needs to take more, so there is no recursion.
bool MatchesPattern(std::string_view pattern, std::string_view text) {
  size_t p = 0;
  size_t t = 0;
  std::optional<size_t> after_star;
  size_t star_end = 0;
  while (t < text.size()) {
    if (p < pattern.size()) {
      if (pattern[p] == '*') {
        after_star = ++p;
        star_end = t;
        continue;
      }
      if (pattern[p] == '?') {
        ++p;
        t = Advance(text, t, 1);
        continue;
      }
      if (pattern[p] == '~' && p + 1 < pattern.size()) ++p;
      if (ascii::ToUpper(pattern[p]) == ascii::ToUpper(text[t])) {
        ++p;
        ++t;
        continue;
      }
    }
    if (!after_star) return false;
    p = *after_star;
    star_end = Advance(text, star_end, 1);
    t = star_end;
  }
  return pattern.find_first_not_of('*', p) == std::string_view::npos;
}

bool MatchesKey(const Value& key, const Value& value) {
  if (key.type() != value.type()) return false;
  if (key.is_text()) return MatchesPattern(key.text(), value.text());
  return Compare(key, value) == 0;
}

// Searches one row or column, and returns the offset of the hit. If `order` is
// 1 or -1, the line ascends or descends, and the last value that does not lie
// beyond the key is good enough.
ErrorOr<Address> Search(const CellSource& cells, const Range& line,
                        const Value& key, int order) {
  if (key.is_error()) return key.error();
  std::optional<Address> best;
  for (Address cell : cells.FilledCells(line)) {
    const Value value = cells.ValueAt(cell);
    if (order == 0) {
      if (MatchesKey(key, value)) return line.OffsetOf(cell);
    } else if (value.type() == key.type()) {
      if (Compare(value, key) == order) break;
      best = line.OffsetOf(cell);
    }
  }
  if (!best) return Error::kNa;
  return *best;
}

// `axis` says what the records of the table are: rows for VLOOKUP.
template <Axis axis>
Value TableLookup(const Arguments& args) {
  ASSIGN_OR_RETURN(table, args.GetRange(1));
  ASSIGN_OR_RETURN(field, args.GetInteger(2));
  ASSIGN_OR_RETURN(sorted, args.size() > 3 ? args.Get(3).ToBoolean() : true);
  const bool rows = axis == Axis::kRows;
  if (field < 1) return Error::kValue;
  if (field > (rows ? table.width() : table.height())) return Error::kRef;

  const Address last_key =
      rows ? Address{table.height() - 1, 0} : Address{0, table.width() - 1};
  const Range keys(table.first(), table.At(last_key));
  ASSIGN_OR_RETURN(hit,
                   Search(args.cells(), keys, args.Get(0), sorted ? 1 : 0));
  const Address offset =
      rows ? Address{hit.row, field - 1} : Address{field - 1, hit.column};
  return args.cells().ValueAt(table.At(offset));
}

Value Match(const Arguments& args) {
  ASSIGN_OR_RETURN(line, args.GetRange(1));
  ASSIGN_OR_RETURN(order, args.GetInteger(2, 1));
  if (line.height() > 1 && line.width() > 1) return Error::kNa;
  ASSIGN_OR_RETURN(
      hit, Search(args.cells(), line, args.Get(0), std::clamp(order, -1, 1)));
  return Value::Number(hit.row + hit.column + 1);
}

Value Index(const Arguments& args) {
  ASSIGN_OR_RETURN(range, args.GetRange(0));
  ASSIGN_OR_RETURN(row, args.GetInteger(1));
  ASSIGN_OR_RETURN(column, args.GetInteger(2, 1));
  if (row < 1 || column < 1) return Error::kValue;
  Address offset = {row - 1, column - 1};
  // A lone index runs along a range of one row.
  if (args.size() == 2 && range.height() == 1) offset = {0, row - 1};
  if (!range.Contains(range.At(offset))) return Error::kRef;
  return args.cells().ValueAt(range.At(offset));
}

Value Choose(const Arguments& args) {
  ASSIGN_OR_RETURN(choice, args.GetInteger(0));
  if (choice < 1 || static_cast<size_t>(choice) >= args.size()) {
    return Error::kValue;
  }
  return args.Get(choice);
}

// Criteria

// A test such as 5, ">=10", "<>done" or "a*", and the range that it applies to.
class Criterion {
 public:
  Criterion(const Range& range, const Value& test)
      : range_(range), operand_(test.is_empty() ? Value::Number(0) : test) {
    static constexpr std::pair<std::string_view, BinaryOp> kPrefixes[] = {
        {"<>", BinaryOp::kNotEqual},       {"<=", BinaryOp::kLessOrEqual},
        {">=", BinaryOp::kGreaterOrEqual}, {"<", BinaryOp::kLess},
        {">", BinaryOp::kGreater},         {"=", BinaryOp::kEqual},
    };
    if (!test.is_text()) return;
    std::string_view text = test.text();
    for (const auto& [prefix, op] : kPrefixes) {
      if (text.substr(0, prefix.size()) == prefix) {
        op_ = op;
        text.remove_prefix(prefix.size());
        break;
      }
    }
    operand_ = ParseInput(text).value;
  }

  const Range& range() const { return range_; }

  bool Accepts(const Value& value) const {
    if (op_ == BinaryOp::kEqual) return MatchesKey(operand_, value);
    if (op_ == BinaryOp::kNotEqual) return !MatchesKey(operand_, value);
    return value.type() == operand_.type() &&
           Satisfies(op_, Compare(value, operand_));
  }

 private:
  Range range_;
  BinaryOp op_ = BinaryOp::kEqual;
  Value operand_;
};

using Criteria = std::vector<Criterion>;

// Reads the arguments from `begin` to `end` as pairs of a range and a test.
ErrorOr<Criteria> ReadCriteria(const Arguments& args, size_t begin, size_t end,
                               const Range& shape) {
  if ((end - begin) % 2 != 0) return Error::kNa;
  Criteria criteria;
  for (size_t i = begin; i < end; i += 2) {
    ASSIGN_OR_RETURN(range, args.GetRange(i));
    if (!range.HasShapeOf(shape)) return Error::kValue;
    criteria.emplace_back(range, args.Get(i + 1));
  }
  return criteria;
}

bool AllAccept(const Criteria& criteria, const CellSource& cells,
               Address offset) {
  for (const Criterion& criterion : criteria) {
    const Value value = cells.ValueAt(criterion.range().At(offset));
    if (!criterion.Accepts(value)) return false;
  }
  return true;
}

Value CountIfs(const Arguments& args) {
  ASSIGN_OR_RETURN(shape, args.GetRange(0));
  ASSIGN_OR_RETURN(criteria, ReadCriteria(args, 0, args.size(), shape));
  std::set<Address> offsets;
  bool blanks_count = true;
  for (const Criterion& criterion : criteria) {
    for (Address cell : args.cells().FilledCells(criterion.range())) {
      offsets.insert(criterion.range().OffsetOf(cell));
    }
    if (!criterion.Accepts(Value())) blanks_count = false;
  }
  // The positions that are blank in every range all fare alike.
  double count = blanks_count ? shape.CellCount() - offsets.size() : 0;
  for (Address offset : offsets) {
    if (AllAccept(criteria, args.cells(), offset)) ++count;
  }
  return Value::Number(count);
}

ErrorOr<Numbers> SelectNumbers(const Arguments& args, size_t source,
                               size_t criteria_begin, size_t criteria_end) {
  ASSIGN_OR_RETURN(range, args.GetRange(source));
  ASSIGN_OR_RETURN(criteria,
                   ReadCriteria(args, criteria_begin, criteria_end, range));
  Numbers numbers;
  for (Address cell : args.cells().FilledCells(range)) {
    if (!AllAccept(criteria, args.cells(), range.OffsetOf(cell))) continue;
    const Value value = args.cells().ValueAt(cell);
    if (value.is_error()) return value.error();
    if (value.is_number()) numbers.push_back(value.number());
  }
  return numbers;
}

// SUMIF takes the numbers last, if at all, while SUMIFS takes them first.
template <Value (*reduce)(const Numbers&), bool numbers_first>
Value AggregateIf(const Arguments& args) {
  ASSIGN_OR_RETURN(numbers,
                   numbers_first
                       ? SelectNumbers(args, 0, 1, args.size())
                       : SelectNumbers(args, args.size() > 2 ? 2 : 0, 0, 2));
  return reduce(numbers);
}

// Dates

ErrorOr<int> GetSerial(const Arguments& args, size_t i) {
  ASSIGN_OR_RETURN(number, args.Get(i).ToNumber());
  if (number < 0 || number >= Date::kMaxSerial + 1) return Error::kNum;
  return static_cast<int>(number);
}

// Months outside 1 to 12 spill into the neighbouring years.
ErrorOr<Date> FirstOfMonth(int year, int month) {
  const int months = year * 12 + (month - 1);
  if (months < 1900 * 12 || months >= 10000 * 12) return Error::kNum;
  return Date{months / 12, months % 12 + 1, 1};
}

Value MakeDate(const Arguments& args) {
  ASSIGN_OR_RETURN(year, args.GetInteger(0));
  ASSIGN_OR_RETURN(month, args.GetInteger(1));
  ASSIGN_OR_RETURN(day, args.GetInteger(2));
  if (year < 0) return Error::kNum;
  ASSIGN_OR_RETURN(first,
                   FirstOfMonth(year < 1900 ? year + 1900 : year, month));
  const int serial = first.ToSerial() + (day - 1);
  if (serial < 0 || serial > Date::kMaxSerial) return Error::kNum;
  return Value::Number(serial);
}

template <int Date::*part>
Value DatePart(const Arguments& args) {
  ASSIGN_OR_RETURN(serial, GetSerial(args, 0));
  return Value::Number(Date::FromSerial(serial).*part);
}

Value Weekday(const Arguments& args) {
  ASSIGN_OR_RETURN(serial, GetSerial(args, 0));
  ASSIGN_OR_RETURN(numbering, args.GetInteger(1, 1));
  const int since_sunday = Date::Weekday(serial);
  const int since_monday = (since_sunday + 6) % 7;
  switch (numbering) {
    case 1:
      return Value::Number(since_sunday + 1);
    case 2:
      return Value::Number(since_monday + 1);
    case 3:
      return Value::Number(since_monday);
    default:
      return Error::kNum;
  }
}

template <bool to_end_of_month>
Value AddMonths(const Arguments& args) {
  ASSIGN_OR_RETURN(serial, GetSerial(args, 0));
  ASSIGN_OR_RETURN(months, args.GetInteger(1));
  const Date start = Date::FromSerial(serial);
  ASSIGN_OR_RETURN(first, FirstOfMonth(start.year, start.month + months));
  const int length = Date::DaysInMonth(first.year, first.month);
  const int day = to_end_of_month ? length : std::min(start.day, length);
  return Value::Number(first.ToSerial() + (day - 1));
}

bool IsWorkday(int serial) {
  const int weekday = Date::Weekday(serial);
  return weekday != 0 && weekday != 6;
}

Value NetworkDays(const Arguments& args) {
  ASSIGN_OR_RETURN(start, GetSerial(args, 0));
  ASSIGN_OR_RETURN(end, GetSerial(args, 1));
  const int first = std::min(start, end);
  const int last = std::max(start, end);
  const int weeks = (last - first) / 7;
  int days = weeks * 5;
  for (int day = first + weeks * 7; day <= last; ++day) {
    if (IsWorkday(day)) ++days;
  }
  if (args.size() > 2) {
    std::set<int> holidays;
    for (const Value& value : args.Flatten(2)) {
      ASSIGN_OR_RETURN(number, value.ToNumber());
      if (number < first || number >= last + 1) continue;
      const int day = static_cast<int>(number);
      if (IsWorkday(day) && holidays.insert(day).second) --days;
    }
  }
  return Value::Number(start <= end ? days : -days);
}

constexpr size_t kMany = 255;

// Sorted by name, for the binary search.
constexpr Function kFunctions[] = {
    {"ABS", 1, 1, Math<std::fabs>},
    {"AND", 1, kMany, Connective<false>},
    {"AVERAGE", 1, kMany, Aggregate<Average>},
    {"AVERAGEIF", 2, 3, AggregateIf<Average, false>},
    {"CHOOSE", 2, kMany, Choose},
    {"CONCAT", 1, kMany, Concat},
    {"COUNT", 1, kMany, CountNumbers},
    {"COUNTA", 1, kMany, CountFilled},
    {"COUNTIF", 2, 2, CountIfs},
    {"COUNTIFS", 2, kMany, CountIfs},
    {"DATE", 3, 3, MakeDate},
    {"DAY", 1, 1, DatePart<&Date::day>},
    {"EDATE", 2, 2, AddMonths<false>},
    {"EOMONTH", 2, 2, AddMonths<true>},
    {"FIND", 2, 3, Find},
    {"HLOOKUP", 3, 4, TableLookup<Axis::kColumns>},
    {"IF", 2, 3, If},
    {"IFERROR", 2, 2, IfError},
    {"INDEX", 2, 3, Index},
    {"INT", 1, 1, Math<std::floor>},
    {"ISBLANK", 1, 1, HasType<Value::Type::kEmpty>},
    {"ISERROR", 1, 1, HasType<Value::Type::kError>},
    {"ISNUMBER", 1, 1, HasType<Value::Type::kNumber>},
    {"LEFT", 1, 2, Left},
    {"LEN", 1, 1, Len},
    {"LN", 1, 1, Math<std::log>},
    {"LOWER", 1, 1, ConvertText<ascii::ToLower>},
    {"MATCH", 2, 3, Match},
    {"MAX", 1, kMany, Aggregate<Max>},
    {"MEDIAN", 1, kMany, Aggregate<Median>},
    {"MID", 3, 3, Mid},
    {"MIN", 1, kMany, Aggregate<Min>},
    {"MOD", 2, 2, Mod},
    {"MONTH", 1, 1, DatePart<&Date::month>},
    {"NETWORKDAYS", 2, 3, NetworkDays},
    {"NOT", 1, 1, Not},
    {"OR", 1, kMany, Connective<true>},
    {"POWER", 2, 2, Power},
    {"PRODUCT", 1, kMany, Aggregate<Product>},
    {"RIGHT", 1, 2, Right},
    {"ROUND", 1, 2, Round<Decimal::Rounding::kHalfAwayFromZero>},
    {"ROUNDDOWN", 1, 2, Round<Decimal::Rounding::kTowardZero>},
    {"ROUNDUP", 1, 2, Round<Decimal::Rounding::kAwayFromZero>},
    {"SQRT", 1, 1, Math<std::sqrt>},
    {"STDEV", 1, kMany, Aggregate<StandardDeviation>},
    {"SUBSTITUTE", 3, 4, Substitute},
    {"SUM", 1, kMany, Aggregate<Sum>},
    {"SUMIF", 2, 3, AggregateIf<Sum, false>},
    {"SUMIFS", 3, kMany, AggregateIf<Sum, true>},
    {"SUMPRODUCT", 1, kMany, SumProduct},
    {"TEXT", 2, 2, FormatAsText},
    {"TRIM", 1, 1, ConvertText<CollapseSpaces>},
    {"UPPER", 1, 1, ConvertText<ascii::ToUpper>},
    {"VALUE", 1, 1, ReadAsNumber},
    {"VLOOKUP", 3, 4, TableLookup<Axis::kRows>},
    {"WEEKDAY", 1, 2, Weekday},
    {"YEAR", 1, 1, DatePart<&Date::year>},
};

}  // namespace

const Function* FindFunction(std::string_view name) {
  const Function* const found = std::lower_bound(
      std::begin(kFunctions), std::end(kFunctions), name,
      [](const Function& f, std::string_view key) { return f.name < key; });
  return found != std::end(kFunctions) && found->name == name ? found : nullptr;
}

}  // namespace tally
