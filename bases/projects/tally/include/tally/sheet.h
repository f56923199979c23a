// A sheet of cells that keeps its formulas up to date, and its CSV form.

#ifndef TALLY_SHEET_H_
#define TALLY_SHEET_H_

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tally/reference.h"
#include "tally/value.h"

namespace tally {

// A method that returns false has changed nothing. That happens on a syntax
// error, and if a cell would lie outside the grid.
class Sheet {
 public:
  Sheet();
  Sheet(Sheet&&) noexcept;
  Sheet& operator=(Sheet&&) noexcept;
  ~Sheet();

  // Enters text as a user would. "=" starts a formula, and an apostrophe keeps
  // the rest from being read as anything but text.
  bool Set(Address cell, std::string_view input, SyntaxError* error = nullptr);

  // A cell that has no format yet takes the one that `input` suggests.
  bool SetConstant(Address cell, const Input& input);

  bool SetFormat(Address cell, std::string_view code,
                 SyntaxError* error = nullptr);

  // Removes both contents and formats.
  void Clear(const Range& range);

  // These two first call Recalculate(). GetText applies the cell's format.
  Value GetValue(Address cell);
  std::string GetText(Address cell);

  // The text with which Set() would restore the cell's content.
  std::string GetInput(Address cell) const;

  // The smallest range that holds all contents, if there are any.
  std::optional<Range> UsedRange() const;

  // The formulas that mention `cell`, in reading order.
  std::vector<Address> Dependents(Address cell) const;

  // Evaluates the formulas that are new or whose inputs have changed, and
  // returns how many those were. Cells on a cycle become #CYCLE!.
  int Recalculate();

  // References follow the cells that move. An insertion fails rather than push
  // a cell off the grid.
  bool InsertRows(int index, int count = 1);
  bool DeleteRows(int index, int count = 1);
  bool InsertColumns(int index, int count = 1);
  bool DeleteColumns(int index, int count = 1);

  // Copies contents and formats, and shifts relative references. `target` is
  // the top left corner, or a range to tile with whole copies. It may overlap
  // the source.
  bool Copy(const Range& source, const Range& target);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

struct CsvOptions {
  char delimiter = ',';

  // Whether fields are what Set() takes and GetInput() gives. If not, an import
  // never makes a formula, and an export writes what the cells show.
  bool formulas = false;
};

// Replaces the cells from A1 onwards with RFC 4180 text. Lines may also end in
// LF or CR alone, and differ in length.
bool ImportCsv(std::string_view text, const CsvOptions& options, Sheet* sheet,
               SyntaxError* error = nullptr);

// Writes everything from A1 to the end of the used range, with CRLF.
std::string ExportCsv(const CsvOptions& options, Sheet* sheet);

}  // namespace tally

#endif  // TALLY_SHEET_H_
