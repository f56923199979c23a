#include <utility>

#include "tally/formula.h"
#include "tally/sheet.h"

namespace tally {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

struct CsvField {
  Address cell;
  size_t offset;
  std::string text;
};

class CsvReader {
 public:
  CsvReader(std::string_view text, char delimiter, SyntaxError* error)
      : size_(text.size()), rest_(text), delimiter_(delimiter), error_(error) {
    if (rest_.substr(0, kByteOrderMark.size()) == kByteOrderMark) {
      rest_.remove_prefix(kByteOrderMark.size());
    }
  }

  std::optional<std::vector<CsvField>> ReadAll() {
    std::vector<CsvField> fields;
    for (int row = 0; !rest_.empty(); ++row) {
      Address cell = {row, 0};
      do {
        const size_t start = offset();
        if (!cell.IsValid()) return Refuse(start, "outside the grid", error_);
        std::optional<std::string> text =
            ascii::Consume('"', &rest_) ? ReadQuoted(start) : ReadBare();
        if (!text) return std::nullopt;
        fields.push_back({cell, start, std::move(*text)});
        ++cell.column;
      } while (ascii::Consume(delimiter_, &rest_));

      const bool carriage_return = ascii::Consume('\r', &rest_);
      const bool line_feed = ascii::Consume('\n', &rest_);
      if (!carriage_return && !line_feed && !rest_.empty()) {
        return Refuse(offset(), "text after a closing quote", error_);
      }
    }
    return fields;
  }

 private:
  size_t offset() const { return size_ - rest_.size(); }

  // Quotes inside the field are tolerated, since many programs write 5" bare.
  std::optional<std::string> ReadBare() {
    const std::string stops = {delimiter_, '\r', '\n'};
    const std::string text(rest_.substr(0, rest_.find_first_of(stops)));
    rest_.remove_prefix(text.size());
    return text;
  }

  std::optional<std::string> ReadQuoted(size_t start) {
    std::string text;
    while (true) {
      const size_t quote = rest_.find('"');
      if (quote == std::string_view::npos) {
        return Refuse(start, "unterminated quote", error_);
      }
      text += rest_.substr(0, quote);
      rest_.remove_prefix(quote + 1);
      if (!ascii::Consume('"', &rest_)) return text;
      text += '"';
    }
  }

  const size_t size_;
  std::string_view rest_;
  const char delimiter_;
  SyntaxError* const error_;
};

void AppendField(const std::string& field, char delimiter, std::string* out) {
  const std::string special = {delimiter, '"', '\r', '\n'};
  if (field.find_first_of(special) == std::string::npos) {
    *out += field;
    return;
  }
  *out += '"';
  for (char c : field) out->append(c == '"' ? 2 : 1, c);
  *out += '"';
}

}  // namespace

bool ImportCsv(std::string_view text, const CsvOptions& options, Sheet* sheet,
               SyntaxError* error) {
  const auto fields = CsvReader(text, options.delimiter, error).ReadAll();
  if (!fields) return false;

  // Check all formulas first, so that a bad one leaves the sheet untouched.
  for (const CsvField& field : *fields) {
    if (!options.formulas || field.text[0] != '=') continue;
    SyntaxError cause;
    if (!Formula::Parse(field.text, &cause)) {
      Refuse(field.offset, field.cell.ToString() + ": " + cause.message, error);
      return false;
    }
  }
  for (const CsvField& field : *fields) {
    if (options.formulas) {
      sheet->Set(field.cell, field.text);
    } else {
      sheet->SetConstant(field.cell, ParseInput(field.text));
    }
  }
  return true;
}

std::string ExportCsv(const CsvOptions& options, Sheet* sheet) {
  std::string out;
  const std::optional<Range> used = sheet->UsedRange();
  if (!used) return out;
  for (int row = 0; row <= used->last().row; ++row) {
    for (int column = 0; column <= used->last().column; ++column) {
      if (column > 0) out += options.delimiter;
      const Address cell = {row, column};
      const std::string field =
          options.formulas ? sheet->GetInput(cell) : sheet->GetText(cell);
      AppendField(field, options.delimiter, &out);
    }
    out += "\r\n";
  }
  return out;
}

}  // namespace tally
