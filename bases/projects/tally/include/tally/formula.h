// The syntax of formulas: tokens, trees, printing and rewriting.

#ifndef TALLY_FORMULA_H_
#define TALLY_FORMULA_H_

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tally/reference.h"
#include "tally/value.h"

namespace tally {

struct Token {
  enum class Kind { kLiteral, kReference, kName, kFunction, kSymbol, kEnd };

  Kind kind = Kind::kEnd;
  size_t offset = 0;
  std::string_view text;  // Points into the source.
  Value value;            // Only for a literal.
};

// The last token is always kEnd.
std::optional<std::vector<Token>> Tokenize(std::string_view source,
                                           SyntaxError* error = nullptr);

enum class UnaryOp { kPlus, kMinus, kPercent };

enum class BinaryOp {
  kEqual,
  kNotEqual,
  kLess,
  kLessOrEqual,
  kGreater,
  kGreaterOrEqual,
  kConcatenate,
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kPower,
};

class Expr;
using ExprList = std::vector<std::unique_ptr<Expr>>;

// Names arrive in upper case, and an omitted argument as an empty literal.
class ExprVisitor {
 public:
  virtual ~ExprVisitor() = default;

  virtual void VisitLiteral(const Value& value) = 0;
  virtual void VisitReference(const Reference& reference) = 0;
  virtual void VisitName(const std::string& name) = 0;
  virtual void VisitUnary(UnaryOp op, const Expr& operand) = 0;
  virtual void VisitBinary(BinaryOp op, const Expr& left,
                           const Expr& right) = 0;
  virtual void VisitCall(const std::string& name,
                         const ExprList& arguments) = 0;
};

class Expr {
 public:
  virtual ~Expr() = default;

  virtual void Accept(ExprVisitor* visitor) const = 0;
  virtual const Reference* AsReference() const { return nullptr; }
};

// An immutable tree, which copies of the formula share.
class Formula {
 public:
  using ReferenceMap =
      std::function<std::optional<Reference>(const Reference&)>;

  // These also bound the recursion of everything that walks a tree.
  static constexpr size_t kMaxLength = 4096;
  static constexpr int kMaxNesting = 64;

  // The leading "=" is optional.
  static std::optional<Formula> Parse(std::string_view source,
                                      SyntaxError* error = nullptr);

  const Expr& root() const { return *root_; }

  // The cells that the formula mentions, from left to right.
  const std::vector<Range>& ranges() const { return ranges_; }

  // Starts with "=", and has no spaces and no needless parentheses.
  std::string ToString() const;

  // A reference for which `map` returns nothing becomes #REF!.
  Formula Rewrite(const ReferenceMap& map) const;

 private:
  Formula(std::unique_ptr<Expr> root, std::vector<Range> ranges);

  std::shared_ptr<const Expr> root_;
  std::vector<Range> ranges_;
};

}  // namespace tally

#endif  // TALLY_FORMULA_H_
