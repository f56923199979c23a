#include "tally/sheet.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "evaluator.h"
#include "tally/formula.h"
#include "tally/number_format.h"

namespace tally {
namespace {

constexpr char kUnprintable[] = "#####";

struct Cell {
  Value value;  // For a formula, its latest result.
  std::optional<Formula> formula;
  std::optional<NumberFormat> format;

  bool has_content() const { return formula || !value.is_empty(); }
};

// Knows which formulas read which cells. Ranges are kept whole rather than
// expanded, so that A:A costs no more than A1:A2.
class DependencyGraph {
 public:
  void Add(Address reader, const Formula& formula) {
    for (const Range& range : formula.ranges()) {
      if (range.CellCount() == 1) {
        readers_of_cell_[range.first()].insert(reader);
      } else {
        ranges_of_reader_[reader].push_back(range);
      }
    }
  }

  void Remove(Address reader, const Formula& formula) {
    ranges_of_reader_.erase(reader);
    for (const Range& range : formula.ranges()) {
      const auto found = readers_of_cell_.find(range.first());
      if (found == readers_of_cell_.end()) continue;
      found->second.erase(reader);
      if (found->second.empty()) readers_of_cell_.erase(found);
    }
  }

  std::vector<Address> ReadersOf(Address cell) const {
    std::set<Address> readers;
    const auto found = readers_of_cell_.find(cell);
    if (found != readers_of_cell_.end()) readers = found->second;
    for (const auto& [reader, ranges] : ranges_of_reader_) {
      for (const Range& range : ranges) {
        if (range.Contains(cell)) readers.insert(reader);
      }
    }
    return {readers.begin(), readers.end()};
  }

 private:
  std::map<Address, std::set<Address>> readers_of_cell_;
  std::map<Address, std::vector<Range>> ranges_of_reader_;
};

// Orders the cells that some changes can affect, by a depth-first search for
// strongly connected components. The search keeps its own stack, because a
// chain of formulas can be as long as a column.
class Schedule {
 public:
  struct Step {
    Address cell;
    std::vector<Address> readers;
    bool on_cycle = false;
  };

  Schedule(const DependencyGraph& graph, const std::set<Address>& changed)
      : graph_(graph) {
    for (Address cell : changed) {
      if (ids_.count(cell) == 0) Explore(cell);
    }
    // A component is finished only after all those that read it.
    std::reverse(steps_.begin(), steps_.end());
  }

  const std::vector<Step>& steps() const { return steps_; }

 private:
  struct Node {
    Step step;
    size_t next_reader;
    size_t lowest_reachable;
    bool finished;
  };

  size_t Discover(Address cell) {
    const size_t id = nodes_.size();
    ids_[cell] = id;
    nodes_.push_back({{cell, graph_.ReadersOf(cell), false}, 0, id, false});
    unfinished_.push_back(id);
    return id;
  }

  void Explore(Address start) {
    std::vector<size_t> path = {Discover(start)};
    while (!path.empty()) {
      const size_t id = path.back();
      Node& node = nodes_[id];
      if (node.next_reader == node.step.readers.size()) {
        if (node.lowest_reachable == id) FinishComponent(id);
        path.pop_back();
        continue;
      }
      const Address reader = node.step.readers[node.next_reader];
      const auto known = ids_.find(reader);
      if (known == ids_.end()) {
        // The same edge comes up again once the reader has been explored.
        path.push_back(Discover(reader));
        continue;
      }
      const Node& target = nodes_[known->second];
      if (!target.finished) {
        node.lowest_reachable =
            std::min(node.lowest_reachable, target.lowest_reachable);
        node.step.on_cycle = true;
      }
      ++node.next_reader;
    }
  }

  void FinishComponent(size_t root) {
    while (!unfinished_.empty() && unfinished_.back() >= root) {
      Node& node = nodes_[unfinished_.back()];
      unfinished_.pop_back();
      node.finished = true;
      steps_.push_back(std::move(node.step));
    }
  }

  const DependencyGraph& graph_;
  std::map<Address, size_t> ids_;
  std::vector<Node> nodes_;
  std::vector<size_t> unfinished_;
  std::vector<Step> steps_;
};

}  // namespace

class Sheet::Impl : public CellSource {
 public:
  const std::map<Address, Cell>& cells() const { return cells_; }
  const DependencyGraph& graph() const { return graph_; }

  // A cell that was never set is blank.
  Cell Get(Address address) const {
    const auto found = cells_.find(address);
    return found == cells_.end() ? Cell() : found->second;
  }

  // Every change of a cell goes through here, to keep the graph in step.
  void Put(Address address, Cell cell) {
    const auto old = cells_.find(address);
    if (old != cells_.end()) {
      if (old->second.formula) graph_.Remove(address, *old->second.formula);
      cells_.erase(old);
    }
    if (cell.formula) graph_.Add(address, *cell.formula);
    if (cell.has_content() || cell.format) {
      cells_.emplace(address, std::move(cell));
    }
    changed_.insert(address);
  }

  // Includes cells that have only a format.
  std::vector<Address> StoredCells(const Range& range) const {
    std::vector<Address> stored;
    auto it = cells_.lower_bound(range.first());
    while (it != cells_.end() && it->first.row <= range.last().row) {
      const Address address = it->first;
      if (address.column < range.first().column) {
        it = cells_.lower_bound({address.row, range.first().column});
      } else if (address.column > range.last().column) {
        it = cells_.lower_bound({address.row + 1, range.first().column});
      } else {
        stored.push_back(address);
        ++it;
      }
    }
    return stored;
  }

  Value ValueAt(Address address) const override {
    const auto found = cells_.find(address);
    return found == cells_.end() ? Value() : found->second.value;
  }

  std::vector<Address> FilledCells(const Range& range) const override {
    std::vector<Address> filled;
    for (Address address : StoredCells(range)) {
      if (cells_.at(address).has_content()) filled.push_back(address);
    }
    return filled;
  }

  int Recalculate() {
    const std::set<Address> edited = std::exchange(changed_, {});
    const Schedule schedule(graph_, edited);
    std::set<Address> stale = edited;
    int evaluated = 0;
    for (const Schedule::Step& step : schedule.steps()) {
      bool differs = edited.count(step.cell) > 0;
      const auto found = cells_.find(step.cell);
      if (found != cells_.end() && found->second.formula) {
        Cell& cell = found->second;
        // A cycle can be broken without any of its values having changed.
        const bool was_cyclic = cell.value == Value(Error::kCycle);
        if (!step.on_cycle && !was_cyclic && stale.count(step.cell) == 0) {
          continue;
        }
        Value result = Error::kCycle;
        if (!step.on_cycle) {
          result = Evaluate(cell.formula->root(), *this);
          if (result.is_empty()) result = Value::Number(0);
          ++evaluated;
        }
        if (!(result == cell.value)) differs = true;
        cell.value = std::move(result);
      }
      if (differs) stale.insert(step.readers.begin(), step.readers.end());
    }
    return evaluated;
  }

  bool Apply(const GridEdit& edit) {
    if (!edit.IsValid()) return false;
    if (edit.kind == GridEdit::Kind::kInsert) {
      for (const auto& [address, cell] : cells_) {
        if (!edit.MapCell(address)) return false;
      }
    }
    std::map<Address, Cell> old_cells = std::exchange(cells_, {});
    graph_ = DependencyGraph();
    changed_.clear();
    for (auto& [address, cell] : old_cells) {
      const std::optional<Address> moved = edit.MapCell(address);
      if (!moved) continue;
      if (cell.formula) {
        cell.formula = cell.formula->Rewrite(
            [&edit](const Reference& old) { return old.After(edit); });
      }
      Put(*moved, std::move(cell));
    }
    return true;
  }

 private:
  std::map<Address, Cell> cells_;
  DependencyGraph graph_;
  std::set<Address> changed_;  // Since the last recalculation.
};

Sheet::Sheet() : impl_(std::make_unique<Impl>()) {}
Sheet::Sheet(Sheet&&) noexcept = default;
Sheet& Sheet::operator=(Sheet&&) noexcept = default;
Sheet::~Sheet() = default;

bool Sheet::Set(Address cell, std::string_view input, SyntaxError* error) {
  if (!cell.IsValid()) {
    Refuse(0, "outside the grid", error);
    return false;
  }
  if (ascii::Consume('\'', &input)) {
    return SetConstant(cell, {Value::Text(input), ""});
  }
  if (input.substr(0, 1) != "=") return SetConstant(cell, ParseInput(input));

  std::optional<Formula> formula = Formula::Parse(input, error);
  if (!formula) return false;
  impl_->Put(cell, {Value(), std::move(formula), impl_->Get(cell).format});
  return true;
}

bool Sheet::SetConstant(Address cell, const Input& input) {
  if (!cell.IsValid()) return false;
  std::optional<NumberFormat> format = impl_->Get(cell).format;
  if (!format && !input.format.empty()) {
    format = NumberFormat::Parse(input.format);
  }
  impl_->Put(cell, {input.value, std::nullopt, std::move(format)});
  return true;
}

bool Sheet::SetFormat(Address cell, std::string_view code, SyntaxError* error) {
  if (!cell.IsValid()) {
    Refuse(0, "outside the grid", error);
    return false;
  }
  Cell formatted = impl_->Get(cell);
  formatted.format = NumberFormat::Parse(code, error);
  if (!formatted.format) return false;
  impl_->Put(cell, std::move(formatted));
  return true;
}

void Sheet::Clear(const Range& range) {
  for (Address cell : impl_->StoredCells(range)) impl_->Put(cell, Cell());
}

Value Sheet::GetValue(Address cell) {
  Recalculate();
  return impl_->ValueAt(cell);
}

std::string Sheet::GetText(Address cell) {
  Recalculate();
  const Cell shown = impl_->Get(cell);
  if (!shown.format) return shown.value.ToString();
  return shown.format->Apply(shown.value).value_or(kUnprintable);
}

std::string Sheet::GetInput(Address cell) const {
  const Cell stored = impl_->Get(cell);
  if (stored.formula) return stored.formula->ToString();
  if (stored.value.is_number()) return ExactNumberText(stored.value.number());
  const std::string text = stored.value.ToString();
  const bool ambiguous =
      stored.value.is_text() &&
      (!ParseInput(text).value.is_text() || text[0] == '=' || text[0] == '\'');
  return ambiguous ? "'" + text : text;
}

std::optional<Range> Sheet::UsedRange() const {
  std::optional<Range> used;
  for (const auto& [address, cell] : impl_->cells()) {
    if (!cell.has_content()) continue;
    if (!used) used = Range(address);
    const int left = std::min(used->first().column, address.column);
    const int right = std::max(used->last().column, address.column);
    used = Range({used->first().row, left}, {address.row, right});
  }
  return used;
}

std::vector<Address> Sheet::Dependents(Address cell) const {
  return impl_->graph().ReadersOf(cell);
}

int Sheet::Recalculate() { return impl_->Recalculate(); }

bool Sheet::InsertRows(int index, int count) {
  return impl_->Apply({GridEdit::Kind::kInsert, Axis::kRows, index, count});
}

bool Sheet::DeleteRows(int index, int count) {
  return impl_->Apply({GridEdit::Kind::kDelete, Axis::kRows, index, count});
}

bool Sheet::InsertColumns(int index, int count) {
  return impl_->Apply({GridEdit::Kind::kInsert, Axis::kColumns, index, count});
}

bool Sheet::DeleteColumns(int index, int count) {
  return impl_->Apply({GridEdit::Kind::kDelete, Axis::kColumns, index, count});
}

bool Sheet::Copy(const Range& source, const Range& target) {
  if (!source.IsValid() || !target.IsValid()) return false;
  const int height = source.height();
  const int width = source.width();
  const int tiles_down = std::max(target.height() / height, 1);
  const int tiles_across = std::max(target.width() / width, 1);
  const Range covered(target.first(), target.At({tiles_down * height - 1,
                                                 tiles_across * width - 1}));
  if (!covered.IsValid()) return false;

  // Read everything first, because the target may overlap the source.
  std::map<Address, Cell> clipboard;
  for (Address cell : impl_->StoredCells(source)) {
    clipboard.emplace(cell, impl_->Get(cell));
  }
  Clear(covered);

  for (const auto& [from, original] : clipboard) {
    const Address start = covered.At(source.OffsetOf(from));
    for (int down = 0; down < tiles_down; ++down) {
      for (int across = 0; across < tiles_across; ++across) {
        const Address to = {start.row + down * height,
                            start.column + across * width};
        const int rows = to.row - from.row;
        const int columns = to.column - from.column;
        Cell copy = original;
        if (copy.formula) {
          copy.formula = copy.formula->Rewrite(
              [=](const Reference& old) { return old.Shifted(rows, columns); });
        }
        impl_->Put(to, std::move(copy));
      }
    }
  }
  return true;
}

}  // namespace tally
