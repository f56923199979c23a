// The evaluation of formulas, and what built-in functions need for it.

#ifndef TALLY_SRC_EVALUATOR_H_
#define TALLY_SRC_EVALUATOR_H_

#include <string>
#include <string_view>
#include <vector>

#include "tally/formula.h"
#include "tally/reference.h"
#include "tally/value.h"

// Declares `name` as the content of an ErrorOr, or returns its error.
#define ASSIGN_OR_RETURN(name, expression)       \
  const auto name##_or = (expression);           \
  if (!name##_or.ok()) return name##_or.error(); \
  const auto& name = *name##_or

namespace tally {

class CellSource {
 public:
  virtual ~CellSource() = default;

  virtual Value ValueAt(Address cell) const = 0;

  // The cells that are not empty, in reading order. Functions go through
  // these, so that a range such as A:A costs no more than its content.
  virtual std::vector<Address> FilledCells(const Range& range) const = 0;
};

Value Evaluate(const Expr& expr, const CellSource& cells);

// Shared by the operator ^ and the function POWER.
Value Raise(double base, double exponent);

// Whether the result of Compare() satisfies a comparison operator.
bool Satisfies(BinaryOp comparison, int order);

// The arguments of one call. They are evaluated on demand, which lets IF skip
// the branch that it does not take.
class Arguments {
 public:
  Arguments(const ExprList& exprs, const CellSource& cells)
      : exprs_(exprs), cells_(cells) {}

  size_t size() const { return exprs_.size(); }
  const CellSource& cells() const { return cells_; }

  bool IsReference(size_t i) const;
  Value Get(size_t i) const;
  ErrorOr<Range> GetRange(size_t i) const;

  // The filled cells of a reference, or else the one value.
  std::vector<Value> Flatten(size_t i) const;

  // Drops the fraction. A call with too few arguments gives `fallback`.
  ErrorOr<int> GetInteger(size_t i, int fallback = 0) const;

 private:
  const ExprList& exprs_;
  const CellSource& cells_;
};

struct Function {
  std::string_view name;
  size_t min_arguments;
  size_t max_arguments;
  Value (*call)(const Arguments& args);
};

// `name` is in upper case. Returns null if there is no such function.
const Function* FindFunction(std::string_view name);

}  // namespace tally

#endif  // TALLY_SRC_EVALUATOR_H_
