#include "tally/number_format.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <utility>

namespace tally {

class NumberFormat::Section {
 public:
  virtual ~Section() = default;
  virtual std::optional<std::string> Render(const Value& value) const = 0;
};

namespace {

constexpr size_t kMaxSections = 4;

constexpr std::string_view kMonthNames[] = {
    "January", "February", "March",     "April",   "May",      "June",
    "July",    "August",   "September", "October", "November", "December"};
constexpr std::string_view kDayNames[] = {"Sunday",    "Monday",   "Tuesday",
                                          "Wednesday", "Thursday", "Friday",
                                          "Saturday"};

enum class Field {
  kLiteral,
  kGeneral,
  kText,
  kDigit,
  kPoint,
  kComma,
  kPercent,
  kExponent,
  // The rest belong to dates and times.
  kYear,
  kMonth,
  kDay,
  kHour,
  kElapsedHours,
  kMinute,
  kSecond,
  kMeridiem,
};

struct Piece {
  Field field;
  std::string text;
};
using Pieces = std::vector<Piece>;

struct Spelling {
  std::string_view text;
  Field field;
  bool repeats;  // Whether a run, such as "yyyy", is one piece.
};

constexpr Spelling kSpellings[] = {
    {"GENERAL", Field::kGeneral, false},
    {"@", Field::kText, false},
    {"0", Field::kDigit, false},
    {"#", Field::kDigit, false},
    {"?", Field::kDigit, false},
    {".", Field::kPoint, false},
    {",", Field::kComma, false},
    {"%", Field::kPercent, false},
    {"E+", Field::kExponent, false},
    {"E-", Field::kExponent, false},
    {"Y", Field::kYear, true},
    {"M", Field::kMonth, true},
    {"D", Field::kDay, true},
    {"H", Field::kHour, true},
    {"S", Field::kSecond, true},
    {"[H]", Field::kElapsedHours, false},
    {"AM/PM", Field::kMeridiem, false},
};

// `code` is in upper case and not empty. Returns the length of its first piece.
size_t MatchField(std::string_view code, Field* field) {
  for (const Spelling& spelling : kSpellings) {
    if (code.substr(0, spelling.text.size()) != spelling.text) continue;
    *field = spelling.field;
    if (!spelling.repeats) return spelling.text.size();
    return std::min(code.find_first_not_of(code.front()), code.size());
  }
  *field = Field::kLiteral;
  return 1;
}

std::optional<std::vector<Pieces>> SplitCode(std::string_view code,
                                             SyntaxError* error) {
  const std::string upper = ascii::ToUpper(code);
  std::vector<Pieces> sections(1);
  size_t i = 0;
  while (i < code.size()) {
    Piece piece = {Field::kLiteral, ""};
    size_t length = MatchField(std::string_view(upper).substr(i), &piece.field);
    switch (piece.field == Field::kLiteral ? code[i] : '\0') {
      case ';':
        if (sections.size() == kMaxSections) {
          return Refuse(i, "too many sections", error);
        }
        sections.emplace_back();
        ++i;
        continue;
      case '"': {
        const size_t close = code.find('"', i + 1);
        if (close == std::string_view::npos) {
          return Refuse(i, "unterminated text", error);
        }
        piece.text = code.substr(i + 1, close - i - 1);
        length = close - i + 1;
        break;
      }
      case '\\':
      case '_':
        if (i + 1 == code.size()) return Refuse(i, "missing character", error);
        // "_x" asks for a gap as wide as x, which plain text can only imitate.
        piece.text = code[i] == '_' ? ' ' : code[i + 1];
        length = 2;
        break;
      case '[':
        return Refuse(i, "colors and conditions are not supported", error);
      default:
        piece.text = code.substr(i, length);
    }
    sections.back().push_back(std::move(piece));
    i += length;
  }
  return sections;
}

int Count(const Pieces& pieces, Field field) {
  return static_cast<int>(
      std::count_if(pieces.begin(), pieces.end(),
                    [field](const Piece& p) { return p.field == field; }));
}

// Has only literals, and "@" or "General" for the value as it is.
class PlainSection : public NumberFormat::Section {
 public:
  explicit PlainSection(Pieces pieces) : pieces_(std::move(pieces)) {}

  std::optional<std::string> Render(const Value& value) const override {
    std::string text;
    for (const Piece& piece : pieces_) {
      const bool placeholder =
          piece.field == Field::kText || piece.field == Field::kGeneral;
      text += placeholder ? value.ToString() : piece.text;
    }
    return text;
  }

 private:
  const Pieces pieces_;
};

class DigitSection : public NumberFormat::Section {
 public:
  explicit DigitSection(const Pieces& pieces) {
    Pieces* part = &integer_;
    for (size_t i = 0; i < pieces.size(); ++i) {
      const Piece& piece = pieces[i];
      if (piece.field == Field::kPercent) scale_ += 2;

      if (piece.field == Field::kComma && !part->empty() &&
          part->back().field == Field::kDigit) {
        if (i + 1 < pieces.size() && pieces[i + 1].field == Field::kDigit) {
          grouped_ = true;
        } else {
          scale_ -= 3;
        }
      } else if (piece.field == Field::kExponent && part != &exponent_) {
        exponent_mark_ = piece.text;
        part = &exponent_;
      } else {
        if (piece.field == Field::kPoint && part == &integer_) {
          part = &fraction_;
        }
        part->push_back(piece);
      }
    }
    // Even ".00" must not hide the integer part.
    if (Count(integer_, Field::kDigit) == 0) {
      integer_.push_back({Field::kDigit, "#"});
    }
  }

  std::optional<std::string> Render(const Value& value) const override {
    Decimal number(value.number());
    number.MultiplyByPowerOfTen(scale_);
    number.Round(Count(fraction_, Field::kDigit) - ChooseExponent(number));
    // Rounding may have carried, as from 9.99 to 10.0, so choose again.
    const int exponent = ChooseExponent(number);
    number.MultiplyByPowerOfTen(-exponent);

    std::string text = number.is_negative() ? "-" : "";
    text += FillFromRight(integer_, number.IntegerDigits(), grouped_);
    text += FillFromLeft(fraction_, number.FractionDigits());
    if (!exponent_mark_.empty()) {
      text += exponent_mark_.front();
      if (exponent < 0) {
        text += '-';
      } else if (exponent_mark_.back() == '+') {
        text += '+';
      }
      text += FillFromRight(exponent_, std::to_string(std::abs(exponent)),
                            /*grouped=*/false);
    }
    return text;
  }

 private:
  // What a placeholder shows when no significant digit is left for it.
  static std::string Padding(const Piece& placeholder) {
    if (placeholder.text == "0") return "0";
    return placeholder.text == "?" ? " " : "";
  }

  static std::string FillFromRight(const Pieces& pieces, std::string digits,
                                   bool grouped) {
    std::string text;
    int placeholders = Count(pieces, Field::kDigit);
    int written = 0;
    for (auto piece = pieces.rbegin(); piece != pieces.rend(); ++piece) {
      if (piece->field != Field::kDigit) {
        text.insert(0, piece->text);
        continue;
      }
      --placeholders;
      if (digits.empty() && piece->text != "0") {
        text.insert(0, Padding(*piece));
        continue;
      }
      if (digits.empty()) digits = "0";
      // The leftmost placeholder takes all the digits that remain.
      do {
        if (grouped && written > 0 && written % 3 == 0) text.insert(0, ",");
        text.insert(0, 1, digits.back());
        digits.pop_back();
        ++written;
      } while (placeholders == 0 && !digits.empty());
    }
    return text;
  }

  static std::string FillFromLeft(const Pieces& pieces,
                                  const std::string& digits) {
    std::string text;
    size_t next = 0;
    for (const Piece& piece : pieces) {
      if (piece.field != Field::kDigit) {
        text += piece.text;
      } else if (next < digits.size()) {
        text += digits[next++];
      } else {
        text += Padding(piece);
      }
    }
    return text;
  }

  int ChooseExponent(const Decimal& number) const {
    if (exponent_mark_.empty() || number.is_zero()) return 0;
    const int width = Count(integer_, Field::kDigit);
    const bool engineering =
        std::any_of(integer_.begin(), integer_.end(), [](const Piece& piece) {
          return piece.field == Field::kDigit && piece.text == "#";
        });
    if (!engineering) return number.exponent() - (width - 1);
    const int excess = (number.exponent() % width + width) % width;
    return number.exponent() - excess;
  }

  Pieces integer_;
  Pieces fraction_;  // Starts with the decimal point.
  Pieces exponent_;
  std::string exponent_mark_;
  int scale_ = 0;  // The power of ten from percent signs and trailing commas.
  bool grouped_ = false;
};

class DateSection : public NumberFormat::Section {
 public:
  explicit DateSection(Pieces pieces)
      : pieces_(std::move(pieces)),
        twelve_hours_(Count(pieces_, Field::kMeridiem) > 0) {
    // "m" and "mm" mean minutes after hours and before seconds.
    Piece* previous = nullptr;
    for (Piece& piece : pieces_) {
      if (piece.field < Field::kYear) continue;
      if (previous != nullptr) {
        if (previous->field == Field::kHour ||
            previous->field == Field::kElapsedHours) {
          TreatAsMinutes(&piece);
        }
        if (piece.field == Field::kSecond) TreatAsMinutes(previous);
      }
      previous = &piece;
    }
  }

  std::optional<std::string> Render(const Value& value) const override {
    // Rounding comes first, so that 23:59:59.7 carries into the next day.
    const double rounded = std::round(value.number() * Date::kSecondsPerDay);
    if (rounded < 0 || rounded / Date::kSecondsPerDay >= Date::kMaxSerial + 1) {
      return std::nullopt;
    }
    std::string text;
    for (const Piece& piece : pieces_) {
      text += RenderPiece(piece, static_cast<int64_t>(rounded));
    }
    return text;
  }

 private:
  static void TreatAsMinutes(Piece* piece) {
    if (piece->field == Field::kMonth && piece->text.size() <= 2) {
      piece->field = Field::kMinute;
    }
  }

  static std::string Digits(int64_t number, size_t width) {
    return (width > 1 && number < 10 ? "0" : "") + std::to_string(number);
  }

  static std::string Name(std::string_view name, size_t width) {
    return std::string(width == 3 ? name.substr(0, 3) : name);
  }

  std::string RenderPiece(const Piece& piece, int64_t seconds) const {
    const int serial = static_cast<int>(seconds / Date::kSecondsPerDay);
    const Date date = Date::FromSerial(serial);
    const int64_t hour = seconds / 3600 % 24;
    const size_t width = piece.text.size();
    switch (piece.field) {
      case Field::kYear:
        return Digits(width <= 2 ? date.year % 100 : date.year, 2);
      case Field::kMonth:
        if (width <= 2) return Digits(date.month, width);
        return Name(kMonthNames[date.month - 1], width);
      case Field::kDay:
        if (width <= 2) return Digits(date.day, width);
        return Name(kDayNames[Date::Weekday(serial)], width);
      case Field::kHour:
        return Digits(twelve_hours_ ? (hour + 11) % 12 + 1 : hour, width);
      case Field::kElapsedHours:
        return std::to_string(seconds / 3600);
      case Field::kMinute:
        return Digits(seconds / 60 % 60, width);
      case Field::kSecond:
        return Digits(seconds % 60, width);
      case Field::kMeridiem:
        return hour < 12 ? "AM" : "PM";
      default:
        return piece.text;
    }
  }

  Pieces pieces_;
  const bool twelve_hours_;
};

// Returns null if the pieces ask for more than one kind of section.
std::unique_ptr<NumberFormat::Section> MakeSection(const Pieces& pieces) {
  const bool plain =
      Count(pieces, Field::kText) + Count(pieces, Field::kGeneral) > 0;
  const bool digits = Count(pieces, Field::kDigit) > 0;
  const bool date =
      std::any_of(pieces.begin(), pieces.end(), [](const Piece& piece) {
        return piece.field >= Field::kYear;
      });
  if (plain + digits + date > 1) return nullptr;
  if (digits) return std::make_unique<DigitSection>(pieces);
  if (date) return std::make_unique<DateSection>(pieces);
  return std::make_unique<PlainSection>(pieces);
}

}  // namespace

std::optional<NumberFormat> NumberFormat::Parse(std::string_view code,
                                                SyntaxError* error) {
  NumberFormat format;
  if (code.empty()) return format;
  const std::optional<std::vector<Pieces>> sections = SplitCode(code, error);
  if (!sections) return std::nullopt;

  for (const Pieces& pieces : *sections) {
    if (format.text_section_) {
      return Refuse(0, "the section for text must be last", error);
    }
    if (Count(pieces, Field::kText) > 0 ||
        format.number_sections_.size() == kMaxSections - 1) {
      format.text_section_ = std::make_unique<PlainSection>(pieces);
    } else if (auto section = MakeSection(pieces)) {
      format.number_sections_.push_back(std::move(section));
    } else {
      return Refuse(0, "a section mixes kinds of placeholders", error);
    }
  }
  return format;
}

std::optional<std::string> NumberFormat::Apply(const Value& value) const {
  if (value.is_text() && text_section_) return text_section_->Render(value);
  if (!value.is_number() || number_sections_.empty()) return value.ToString();

  if (value.number() < 0 && number_sections_.size() >= 2) {
    // This section spells out its own sign, if it wants one.
    return number_sections_[1]->Render(Value::Number(-value.number()));
  }
  if (value.number() == 0 && number_sections_.size() >= 3) {
    return number_sections_[2]->Render(value);
  }
  return number_sections_[0]->Render(value);
}

}  // namespace tally
