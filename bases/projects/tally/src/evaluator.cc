#include "evaluator.h"

#include <cmath>
#include <utility>

namespace tally {
namespace {

// Small enough that functions can add a few such integers without overflow.
constexpr double kMaxInteger = 1e8;

Value ApplyUnary(UnaryOp op, const Value& operand) {
  // By tradition, a plus sign does not even convert text.
  if (op == UnaryOp::kPlus) return operand;
  ASSIGN_OR_RETURN(number, operand.ToNumber());
  return Value::Number(op == UnaryOp::kMinus ? -number : number / 100);
}

Value ApplyArithmetic(BinaryOp op, const Value& left, const Value& right) {
  ASSIGN_OR_RETURN(a, left.ToNumber());
  ASSIGN_OR_RETURN(b, right.ToNumber());
  switch (op) {
    case BinaryOp::kAdd:
      return Value::Number(a + b);
    case BinaryOp::kSubtract:
      return Value::Number(a - b);
    case BinaryOp::kMultiply:
      return Value::Number(a * b);
    case BinaryOp::kDivide:
      if (b == 0) return Error::kDivByZero;
      return Value::Number(a / b);
    default:
      return Raise(a, b);
  }
}

Value ApplyBinary(BinaryOp op, const Value& left, const Value& right) {
  if (left.is_error()) return left;
  if (right.is_error()) return right;
  switch (op) {
    case BinaryOp::kConcatenate:
      return Value::Text(left.ToString() + right.ToString());
    case BinaryOp::kAdd:
    case BinaryOp::kSubtract:
    case BinaryOp::kMultiply:
    case BinaryOp::kDivide:
    case BinaryOp::kPower:
      return ApplyArithmetic(op, left, right);
    default:
      return Value::Boolean(Satisfies(op, Compare(left, right)));
  }
}

class Evaluator : public ExprVisitor {
 public:
  explicit Evaluator(const CellSource& cells) : cells_(cells) {}

  Value Run(const Expr& expr) {
    expr.Accept(this);
    return std::move(result_);
  }

 private:
  void VisitLiteral(const Value& value) override { result_ = value; }

  void VisitReference(const Reference& reference) override {
    const Range range = reference.range();
    if (range.CellCount() == 1) {
      result_ = cells_.ValueAt(range.first());
    } else {
      result_ = Error::kValue;
    }
  }

  void VisitName(const std::string&) override { result_ = Error::kName; }

  void VisitUnary(UnaryOp op, const Expr& operand) override {
    result_ = ApplyUnary(op, Run(operand));
  }

  void VisitBinary(BinaryOp op, const Expr& left, const Expr& right) override {
    const Value first = Run(left);
    result_ = ApplyBinary(op, first, Run(right));
  }

  void VisitCall(const std::string& name, const ExprList& arguments) override {
    const Function* const function = FindFunction(name);
    if (function == nullptr) {
      result_ = Error::kName;
    } else if (arguments.size() < function->min_arguments ||
               arguments.size() > function->max_arguments) {
      result_ = Error::kNa;
    } else {
      result_ = function->call(Arguments(arguments, cells_));
    }
  }

  const CellSource& cells_;
  Value result_;
};

}  // namespace

Value Evaluate(const Expr& expr, const CellSource& cells) {
  return Evaluator(cells).Run(expr);
}

Value Raise(double base, double exponent) {
  if (base == 0 && exponent == 0) return Error::kNum;
  if (base == 0 && exponent < 0) return Error::kDivByZero;
  return Value::Number(std::pow(base, exponent));
}

bool Satisfies(BinaryOp comparison, int order) {
  switch (comparison) {
    case BinaryOp::kNotEqual:
      return order != 0;
    case BinaryOp::kLess:
      return order < 0;
    case BinaryOp::kLessOrEqual:
      return order <= 0;
    case BinaryOp::kGreater:
      return order > 0;
    case BinaryOp::kGreaterOrEqual:
      return order >= 0;
    default:
      return order == 0;
  }
}

bool Arguments::IsReference(size_t i) const {
  return exprs_[i]->AsReference() != nullptr;
}

Value Arguments::Get(size_t i) const { return Evaluate(*exprs_[i], cells_); }

ErrorOr<Range> Arguments::GetRange(size_t i) const {
  if (IsReference(i)) return exprs_[i]->AsReference()->range();
  // The #REF! that a deleted range leaves behind should show through.
  const Value value = Get(i);
  return value.is_error() ? value.error() : Error::kValue;
}

std::vector<Value> Arguments::Flatten(size_t i) const {
  if (!IsReference(i)) return {Get(i)};
  std::vector<Value> values;
  for (Address cell : cells_.FilledCells(*GetRange(i))) {
    values.push_back(cells_.ValueAt(cell));
  }
  return values;
}

ErrorOr<int> Arguments::GetInteger(size_t i, int fallback) const {
  if (i >= size()) return fallback;
  ASSIGN_OR_RETURN(number, Get(i).ToNumber());
  if (std::fabs(number) > kMaxInteger) return Error::kNum;
  return static_cast<int>(number);
}

}  // namespace tally
