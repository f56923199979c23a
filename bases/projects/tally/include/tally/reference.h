// Positions on the grid, and the A1 notation by which formulas name them.

#ifndef TALLY_REFERENCE_H_
#define TALLY_REFERENCE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace tally {

inline constexpr int kMaxRows = 1048576;
inline constexpr int kMaxColumns = 16384;

// The letters of a zero-based column: "A" for 0, "AA" for 26.
std::string ColumnName(int column);

// A zero-based position. Addresses sort in reading order.
struct Address {
  // Accepts "B7" in either case, but no dollar signs.
  static std::optional<Address> Parse(std::string_view text);

  bool IsValid() const;
  std::string ToString() const;

  int row = 0;
  int column = 0;
};

bool operator==(Address a, Address b);
bool operator<(Address a, Address b);

// A rectangle of at least one cell. It includes both corners.
class Range {
 public:
  explicit Range(Address cell) : first_(cell), last_(cell) {}
  Range(Address corner, Address opposite_corner);

  Address first() const { return first_; }
  Address last() const { return last_; }
  int height() const { return last_.row - first_.row + 1; }
  int width() const { return last_.column - first_.column + 1; }

  bool IsValid() const;
  int64_t CellCount() const;
  bool Contains(Address cell) const;
  bool HasShapeOf(const Range& other) const;

  // Convert between addresses and offsets from the top left corner.
  Address At(Address offset) const;
  Address OffsetOf(Address cell) const;

  std::string ToString() const;

 private:
  Address first_;
  Address last_;
};

enum class Axis { kRows, kColumns };

// The insertion or deletion of `count` rows or columns, starting at `index`.
struct GridEdit {
  enum class Kind { kInsert, kDelete };

  bool IsValid() const;

  // These return nothing for what is deleted or pushed off the grid.
  std::optional<std::pair<int, int>> MapSpan(int first, int last) const;
  std::optional<Address> MapCell(Address cell) const;

  Kind kind;
  Axis axis;
  int index;
  int count;
};

// A cell or range as a formula writes it: "A1", "$A1:B$2", "C:D" or "3:5".
class Reference {
 public:
  // One edge of a reference. A dollar sign makes it absolute.
  struct Edge {
    int index = 0;
    bool absolute = false;
  };

  static std::optional<Reference> Parse(std::string_view text);

  Range range() const;
  std::string ToString() const;

  // The reference in a copy of its formula that lies the given distance away,
  // or nothing if it would leave the grid.
  std::optional<Reference> Shifted(int rows, int columns) const;

  // The reference to the same cells after `edit`, or nothing if all are gone.
  std::optional<Reference> After(const GridEdit& edit) const;

 private:
  enum class Shape { kCell, kArea, kWholeColumns, kWholeRows };

  Reference() = default;
  void SortEdges();

  Shape shape_ = Shape::kCell;
  Edge top_ = {0, true};
  Edge bottom_ = {kMaxRows - 1, true};
  Edge left_ = {0, true};
  Edge right_ = {kMaxColumns - 1, true};
};

}  // namespace tally

#endif  // TALLY_REFERENCE_H_
