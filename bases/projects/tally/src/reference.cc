#include "tally/reference.h"

#include <algorithm>

#include "tally/value.h"

namespace tally {
namespace {

constexpr int kAlphabetSize = 26;

using Edge = Reference::Edge;

int Limit(Axis axis) { return axis == Axis::kRows ? kMaxRows : kMaxColumns; }

// Takes "$AB" or "$12" off the front of `text`, which stays as it is if it
// starts with no column or row of the grid.
std::optional<Edge> ConsumeEdge(Axis axis, std::string_view* text) {
  std::string_view rest = *text;
  const bool absolute = ascii::Consume('$', &rest);
  int ordinal = 0;
  for (; !rest.empty(); rest.remove_prefix(1)) {
    const char c = rest.front();
    if (axis == Axis::kColumns && ascii::IsLetter(c)) {
      ordinal = ordinal * kAlphabetSize + (ascii::ToUpper(c) - 'A' + 1);
    } else if (axis == Axis::kRows && ascii::IsDigit(c)) {
      ordinal = ordinal * 10 + (c - '0');
    } else {
      break;
    }
    if (ordinal > Limit(axis)) return std::nullopt;
  }
  if (ordinal == 0) return std::nullopt;
  *text = rest;
  return Edge{ordinal - 1, absolute};
}

// What stands on one side of a colon. Both parts are missing if it is invalid.
struct Corner {
  std::optional<Edge> column;
  std::optional<Edge> row;
};

Corner ParseCorner(std::string_view text) {
  Corner corner;
  corner.column = ConsumeEdge(Axis::kColumns, &text);
  corner.row = ConsumeEdge(Axis::kRows, &text);
  return text.empty() ? corner : Corner();
}

std::string EdgeText(Axis axis, Edge edge) {
  const std::string name = axis == Axis::kRows ? std::to_string(edge.index + 1)
                                               : ColumnName(edge.index);
  return edge.absolute ? "$" + name : name;
}

bool ShiftEdge(Axis axis, int distance, Edge* edge) {
  if (edge->absolute) return true;
  if (distance < -edge->index || distance >= Limit(axis) - edge->index) {
    return false;
  }
  edge->index += distance;
  return true;
}

}  // namespace

std::string ColumnName(int column) {
  // There is no letter for zero, hence the decrement at every digit.
  std::string name;
  for (int rest = column; rest >= 0; rest = rest / kAlphabetSize - 1) {
    name.insert(0, 1, static_cast<char>('A' + rest % kAlphabetSize));
  }
  return name;
}

std::optional<Address> Address::Parse(std::string_view text) {
  const auto [column, row] = ParseCorner(text);
  if (!column || !row || column->absolute || row->absolute) return std::nullopt;
  return Address{row->index, column->index};
}

bool Address::IsValid() const {
  return row >= 0 && row < kMaxRows && column >= 0 && column < kMaxColumns;
}

std::string Address::ToString() const {
  return ColumnName(column) + std::to_string(row + 1);
}

bool operator==(Address a, Address b) {
  return a.row == b.row && a.column == b.column;
}

bool operator<(Address a, Address b) {
  return a.row != b.row ? a.row < b.row : a.column < b.column;
}

Range::Range(Address corner, Address opposite_corner)
    : first_(corner), last_(opposite_corner) {
  if (first_.row > last_.row) std::swap(first_.row, last_.row);
  if (first_.column > last_.column) std::swap(first_.column, last_.column);
}

bool Range::IsValid() const { return first_.IsValid() && last_.IsValid(); }

int64_t Range::CellCount() const { return int64_t{height()} * width(); }

bool Range::Contains(Address cell) const {
  return cell.row >= first_.row && cell.row <= last_.row &&
         cell.column >= first_.column && cell.column <= last_.column;
}

bool Range::HasShapeOf(const Range& other) const {
  return height() == other.height() && width() == other.width();
}

Address Range::At(Address offset) const {
  return {first_.row + offset.row, first_.column + offset.column};
}

Address Range::OffsetOf(Address cell) const {
  return {cell.row - first_.row, cell.column - first_.column};
}

std::string Range::ToString() const {
  if (first_ == last_) return first_.ToString();
  return first_.ToString() + ":" + last_.ToString();
}

bool GridEdit::IsValid() const {
  return index >= 0 && count > 0 && count <= Limit(axis) - index;
}

std::optional<std::pair<int, int>> GridEdit::MapSpan(int first,
                                                     int last) const {
  if (kind == Kind::kInsert) {
    if (first >= index) first += count;
    if (last >= index) last = std::min(last + count, Limit(axis) - 1);
  } else {
    // An end that is deleted retreats to the nearest survivor inside the span.
    if (first >= index) first = std::max(first - count, index);
    if (last >= index) last = std::max(last - count, index - 1);
  }
  if (first > last) return std::nullopt;
  return std::make_pair(first, last);
}

std::optional<Address> GridEdit::MapCell(Address cell) const {
  int& position = axis == Axis::kRows ? cell.row : cell.column;
  const auto span = MapSpan(position, position);
  if (!span) return std::nullopt;
  position = span->first;
  return cell;
}

std::optional<Reference> Reference::Parse(std::string_view text) {
  const size_t colon = text.find(':');
  const bool single = colon == std::string_view::npos;
  const Corner from = ParseCorner(text.substr(0, colon));
  const Corner to = single ? from : ParseCorner(text.substr(colon + 1));
  if (from.column.has_value() != to.column.has_value() ||
      from.row.has_value() != to.row.has_value()) {
    return std::nullopt;
  }

  Reference reference;
  if (from.column && from.row) {
    reference.shape_ = single ? Shape::kCell : Shape::kArea;
  } else if (from.column && !single) {
    reference.shape_ = Shape::kWholeColumns;
  } else if (from.row && !single) {
    reference.shape_ = Shape::kWholeRows;
  } else {
    return std::nullopt;
  }
  if (from.column) {
    reference.left_ = *from.column;
    reference.right_ = *to.column;
  }
  if (from.row) {
    reference.top_ = *from.row;
    reference.bottom_ = *to.row;
  }
  reference.SortEdges();
  return reference;
}

Range Reference::range() const {
  return Range({top_.index, left_.index}, {bottom_.index, right_.index});
}

std::string Reference::ToString() const {
  const auto corner = [this](Edge column, Edge row) {
    std::string text;
    if (shape_ != Shape::kWholeRows) text += EdgeText(Axis::kColumns, column);
    if (shape_ != Shape::kWholeColumns) text += EdgeText(Axis::kRows, row);
    return text;
  };
  if (shape_ == Shape::kCell) return corner(left_, top_);
  return corner(left_, top_) + ":" + corner(right_, bottom_);
}

std::optional<Reference> Reference::Shifted(int rows, int columns) const {
  Reference shifted = *this;
  if (!ShiftEdge(Axis::kRows, rows, &shifted.top_) ||
      !ShiftEdge(Axis::kRows, rows, &shifted.bottom_) ||
      !ShiftEdge(Axis::kColumns, columns, &shifted.left_) ||
      !ShiftEdge(Axis::kColumns, columns, &shifted.right_)) {
    return std::nullopt;
  }
  // A relative edge can overtake an absolute one.
  shifted.SortEdges();
  return shifted;
}

std::optional<Reference> Reference::After(const GridEdit& edit) const {
  const bool rows = edit.axis == Axis::kRows;
  if (shape_ == (rows ? Shape::kWholeColumns : Shape::kWholeRows)) return *this;

  Reference moved = *this;
  Edge& low = rows ? moved.top_ : moved.left_;
  Edge& high = rows ? moved.bottom_ : moved.right_;
  const auto span = edit.MapSpan(low.index, high.index);
  if (!span) return std::nullopt;
  low.index = span->first;
  high.index = span->second;
  return moved;
}

void Reference::SortEdges() {
  if (top_.index > bottom_.index) std::swap(top_, bottom_);
  if (left_.index > right_.index) std::swap(left_, right_);
}

}  // namespace tally
