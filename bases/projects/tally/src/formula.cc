#include "tally/formula.h"

#include <utility>

namespace tally {
namespace {

using ExprPtr = std::unique_ptr<Expr>;

// As in other spreadsheets, a sign binds tighter than ^, so -2^2 is 4.
enum Precedence {
  kComparison,
  kConcatenation,
  kSum,
  kProduct,
  kExponentiation,
  kPostfix,
  kPrefix,
};

struct Operator {
  std::string_view symbol;
  BinaryOp op;
  Precedence precedence;
};

// In the order of the enumerators. All associate to the left.
constexpr Operator kOperators[] = {
    {"=", BinaryOp::kEqual, kComparison},
    {"<>", BinaryOp::kNotEqual, kComparison},
    {"<", BinaryOp::kLess, kComparison},
    {"<=", BinaryOp::kLessOrEqual, kComparison},
    {">", BinaryOp::kGreater, kComparison},
    {">=", BinaryOp::kGreaterOrEqual, kComparison},
    {"&", BinaryOp::kConcatenate, kConcatenation},
    {"+", BinaryOp::kAdd, kSum},
    {"-", BinaryOp::kSubtract, kSum},
    {"*", BinaryOp::kMultiply, kProduct},
    {"/", BinaryOp::kDivide, kProduct},
    {"^", BinaryOp::kPower, kExponentiation},
};

const Operator* FindOperator(std::string_view symbol) {
  for (const Operator& candidate : kOperators) {
    if (candidate.symbol == symbol) return &candidate;
  }
  return nullptr;
}

bool IsOneOf(char c, std::string_view set) {
  return set.find(c) != std::string_view::npos;
}

class Tokenizer {
 public:
  Tokenizer(std::string_view source, SyntaxError* error)
      : source_(source), error_(error) {}

  std::optional<Token> Next() {
    while (IsOneOf(Peek(), " \t\r\n")) ++position_;
    start_ = position_;
    if (position_ == source_.size()) return Finish(Token::Kind::kEnd);

    const char c = Peek();
    if (c == '"') return ScanText();
    if (c == '#') return ScanError();
    if (ascii::IsDigit(c) || c == '.') return ScanNumber();
    if (ascii::IsLetter(c) || c == '$' || c == '_') return ScanWord();
    if (!IsOneOf(c, "=<>&+-*/^%(),")) {
      return Refuse(start_, "unexpected character", error_);
    }
    const std::string_view pair = source_.substr(position_, 2);
    position_ += FindOperator(pair) != nullptr ? pair.size() : 1;
    return Finish(Token::Kind::kSymbol);
  }

 private:
  char Peek() const {
    return position_ < source_.size() ? source_[position_] : '\0';
  }

  std::string_view Lexeme() const {
    return source_.substr(start_, position_ - start_);
  }

  Token Finish(Token::Kind kind, Value value = Value()) const {
    return {kind, start_, Lexeme(), std::move(value)};
  }

  std::optional<Token> ScanText() {
    std::string text;
    ++position_;
    while (position_ < source_.size()) {
      const char c = source_[position_++];
      if (c == '"') {
        if (Peek() != '"') {
          return Finish(Token::Kind::kLiteral, Value::Text(text));
        }
        ++position_;
      }
      text += c;
    }
    return Refuse(start_, "unterminated text", error_);
  }

  std::optional<Token> ScanError() {
    const std::optional<Error> error = MatchError(source_.substr(position_));
    if (!error) return Refuse(start_, "unknown error value", error_);
    position_ += ErrorText(*error).size();
    return Finish(Token::Kind::kLiteral, *error);
  }

  std::optional<Token> ScanNumber() {
    while (ascii::IsDigit(Peek()) || Peek() == '.') ++position_;
    // Only the colon shows that the digits began a range of rows.
    if (Peek() == ':') return ScanWord();
    if (IsOneOf(Peek(), "eE")) {
      ++position_;
      if (IsOneOf(Peek(), "+-")) ++position_;
      while (ascii::IsDigit(Peek())) ++position_;
    }
    const std::optional<double> number = ParseNumber(Lexeme());
    if (!number) return Refuse(start_, "invalid number", error_);
    return Finish(Token::Kind::kLiteral, Value::Number(*number));
  }

  std::optional<Token> ScanWord() {
    while (ascii::IsLetter(Peek()) || ascii::IsDigit(Peek()) ||
           IsOneOf(Peek(), "_.$:")) {
      ++position_;
    }
    const std::string word = ascii::ToUpper(Lexeme());
    const bool plain = word.find_first_of("$:") == std::string::npos;
    // Calls come first, because a name such as LOG10 is also a cell.
    if (plain && Peek() == '(') return Finish(Token::Kind::kFunction);
    if (Reference::Parse(word)) return Finish(Token::Kind::kReference);
    if (!plain) return Refuse(start_, "invalid reference", error_);
    if (word == "TRUE" || word == "FALSE") {
      return Finish(Token::Kind::kLiteral, Value::Boolean(word == "TRUE"));
    }
    return Finish(Token::Kind::kName);
  }

  const std::string_view source_;
  SyntaxError* const error_;
  size_t start_ = 0;
  size_t position_ = 0;
};

class LiteralExpr : public Expr {
 public:
  explicit LiteralExpr(Value value) : value_(std::move(value)) {}
  void Accept(ExprVisitor* visitor) const override {
    visitor->VisitLiteral(value_);
  }

 private:
  const Value value_;
};

class ReferenceExpr : public Expr {
 public:
  explicit ReferenceExpr(const Reference& reference) : reference_(reference) {}
  void Accept(ExprVisitor* visitor) const override {
    visitor->VisitReference(reference_);
  }
  const Reference* AsReference() const override { return &reference_; }

 private:
  const Reference reference_;
};

class NameExpr : public Expr {
 public:
  explicit NameExpr(std::string name) : name_(std::move(name)) {}
  void Accept(ExprVisitor* visitor) const override {
    visitor->VisitName(name_);
  }

 private:
  const std::string name_;
};

class UnaryExpr : public Expr {
 public:
  UnaryExpr(UnaryOp op, ExprPtr operand)
      : op_(op), operand_(std::move(operand)) {}
  void Accept(ExprVisitor* visitor) const override {
    visitor->VisitUnary(op_, *operand_);
  }

 private:
  const UnaryOp op_;
  const ExprPtr operand_;
};

class BinaryExpr : public Expr {
 public:
  BinaryExpr(BinaryOp op, ExprPtr left, ExprPtr right)
      : op_(op), left_(std::move(left)), right_(std::move(right)) {}
  void Accept(ExprVisitor* visitor) const override {
    visitor->VisitBinary(op_, *left_, *right_);
  }

 private:
  const BinaryOp op_;
  const ExprPtr left_;
  const ExprPtr right_;
};

class CallExpr : public Expr {
 public:
  CallExpr(std::string name, ExprList arguments)
      : name_(std::move(name)), arguments_(std::move(arguments)) {}
  void Accept(ExprVisitor* visitor) const override {
    visitor->VisitCall(name_, arguments_);
  }

 private:
  const std::string name_;
  const ExprList arguments_;
};

// Every Parse method returns null once it has reported an error.
class Parser {
 public:
  Parser(std::vector<Token> tokens, SyntaxError* error)
      : tokens_(std::move(tokens)), error_(error) {}

  ExprPtr ParseFormula() {
    Accept("=");
    ExprPtr root = ParseBinary(kComparison);
    if (root && Peek().kind != Token::Kind::kEnd) {
      return Fail("expected an operator");
    }
    return root;
  }

  const std::vector<Range>& ranges() const { return ranges_; }

 private:
  const Token& Peek() const { return tokens_[next_]; }

  bool Accept(std::string_view symbol) {
    if (Peek().text != symbol) return false;
    ++next_;
    return true;
  }

  ExprPtr Fail(std::string_view message) {
    Refuse(Peek().offset, message, error_);
    return nullptr;
  }

  ExprPtr ParseBinary(int lowest_precedence) {
    ExprPtr left = ParsePostfix();
    while (left) {
      const Operator* const found = FindOperator(Peek().text);
      if (found == nullptr || found->precedence < lowest_precedence) break;
      ++next_;
      ExprPtr right = ParseBinary(found->precedence + 1);
      if (!right) return nullptr;
      left = std::make_unique<BinaryExpr>(found->op, std::move(left),
                                          std::move(right));
    }
    return left;
  }

  ExprPtr ParsePostfix() {
    ExprPtr operand = ParsePrefix();
    while (operand && Accept("%")) {
      operand =
          std::make_unique<UnaryExpr>(UnaryOp::kPercent, std::move(operand));
    }
    return operand;
  }

  ExprPtr ParsePrefix() {
    if (nesting_ > Formula::kMaxNesting) return Fail("nested too deeply");
    ++nesting_;
    ExprPtr result;
    const bool minus = Accept("-");
    if (!minus && !Accept("+")) {
      result = ParsePrimary();
    } else if (ExprPtr operand = ParsePrefix()) {
      result = std::make_unique<UnaryExpr>(
          minus ? UnaryOp::kMinus : UnaryOp::kPlus, std::move(operand));
    }
    --nesting_;
    return result;
  }

  ExprPtr ParsePrimary() {
    if (Accept("(")) {
      ExprPtr inner = ParseBinary(kComparison);
      if (inner && !Accept(")")) return Fail("expected )");
      return inner;
    }
    const Token& token = Peek();
    switch (token.kind) {
      case Token::Kind::kLiteral:
        ++next_;
        return std::make_unique<LiteralExpr>(token.value);
      case Token::Kind::kName:
        ++next_;
        return std::make_unique<NameExpr>(ascii::ToUpper(token.text));
      case Token::Kind::kReference: {
        ++next_;
        const Reference reference = *Reference::Parse(token.text);
        ranges_.push_back(reference.range());
        return std::make_unique<ReferenceExpr>(reference);
      }
      case Token::Kind::kFunction:
        next_ += 2;  // The tokenizer has seen the parenthesis.
        return ParseCall(ascii::ToUpper(token.text));
      default:
        return Fail("expected a value");
    }
  }

  ExprPtr ParseCall(std::string name) {
    ExprList arguments;
    if (!Accept(")")) {
      do {
        if (Peek().text == "," || Peek().text == ")") {
          arguments.push_back(std::make_unique<LiteralExpr>(Value()));
        } else {
          arguments.push_back(ParseBinary(kComparison));
          if (!arguments.back()) return nullptr;
        }
      } while (Accept(","));
      if (!Accept(")")) return Fail("expected , or )");
    }
    return std::make_unique<CallExpr>(std::move(name), std::move(arguments));
  }

  const std::vector<Token> tokens_;
  SyntaxError* const error_;
  std::vector<Range> ranges_;
  size_t next_ = 0;
  int nesting_ = 0;
};

class Printer : public ExprVisitor {
 public:
  // Adds parentheses if `expr` binds less tightly than `context`.
  void Print(const Expr& expr, int context) {
    context_ = context;
    expr.Accept(this);
  }

  const std::string& text() const { return text_; }

 private:
  void VisitLiteral(const Value& value) override {
    if (value.is_number()) {
      text_ += ExactNumberText(value.number());
    } else if (value.is_text()) {
      text_ += '"';
      for (char c : value.text()) text_.append(c == '"' ? 2 : 1, c);
      text_ += '"';
    } else {
      text_ += value.ToString();
    }
  }

  void VisitReference(const Reference& reference) override {
    text_ += reference.ToString();
  }

  void VisitName(const std::string& name) override { text_ += name; }

  void VisitUnary(UnaryOp op, const Expr& operand) override {
    if (op != UnaryOp::kPercent) {
      text_ += op == UnaryOp::kMinus ? '-' : '+';
      Print(operand, kPrefix);
      return;
    }
    const bool parenthesize = context_ > kPostfix;
    if (parenthesize) text_ += '(';
    Print(operand, kPostfix);
    text_ += parenthesize ? "%)" : "%";
  }

  void VisitBinary(BinaryOp op, const Expr& left, const Expr& right) override {
    const Operator& info = kOperators[static_cast<size_t>(op)];
    const bool parenthesize = context_ > info.precedence;
    if (parenthesize) text_ += '(';
    Print(left, info.precedence);
    text_ += info.symbol;
    Print(right, info.precedence + 1);
    if (parenthesize) text_ += ')';
  }

  void VisitCall(const std::string& name, const ExprList& arguments) override {
    text_ += name + "(";
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (i > 0) text_ += ',';
      Print(*arguments[i], kComparison);
    }
    text_ += ')';
  }

  std::string text_;
  int context_ = kComparison;
};

class Rewriter : public ExprVisitor {
 public:
  explicit Rewriter(const Formula::ReferenceMap& map) : map_(map) {}

  ExprPtr Rewrite(const Expr& expr) {
    expr.Accept(this);
    return std::move(result_);
  }

  const std::vector<Range>& ranges() const { return ranges_; }

 private:
  void VisitLiteral(const Value& value) override {
    result_ = std::make_unique<LiteralExpr>(value);
  }

  void VisitReference(const Reference& reference) override {
    if (const std::optional<Reference> mapped = map_(reference)) {
      ranges_.push_back(mapped->range());
      result_ = std::make_unique<ReferenceExpr>(*mapped);
    } else {
      VisitLiteral(Error::kRef);
    }
  }

  void VisitName(const std::string& name) override {
    result_ = std::make_unique<NameExpr>(name);
  }

  void VisitUnary(UnaryOp op, const Expr& operand) override {
    result_ = std::make_unique<UnaryExpr>(op, Rewrite(operand));
  }

  void VisitBinary(BinaryOp op, const Expr& left, const Expr& right) override {
    // A statement of its own, so that the ranges keep their order.
    ExprPtr first = Rewrite(left);
    result_ =
        std::make_unique<BinaryExpr>(op, std::move(first), Rewrite(right));
  }

  void VisitCall(const std::string& name, const ExprList& arguments) override {
    ExprList copies;
    for (const ExprPtr& argument : arguments) {
      copies.push_back(Rewrite(*argument));
    }
    result_ = std::make_unique<CallExpr>(name, std::move(copies));
  }

  const Formula::ReferenceMap& map_;
  std::vector<Range> ranges_;
  ExprPtr result_;
};

}  // namespace

std::optional<std::vector<Token>> Tokenize(std::string_view source,
                                           SyntaxError* error) {
  Tokenizer tokenizer(source, error);
  std::vector<Token> tokens;
  while (std::optional<Token> token = tokenizer.Next()) {
    tokens.push_back(std::move(*token));
    if (tokens.back().kind == Token::Kind::kEnd) return tokens;
  }
  return std::nullopt;
}

Formula::Formula(std::unique_ptr<Expr> root, std::vector<Range> ranges)
    : root_(std::move(root)), ranges_(std::move(ranges)) {}

std::optional<Formula> Formula::Parse(std::string_view source,
                                      SyntaxError* error) {
  if (source.size() > kMaxLength) {
    return Refuse(kMaxLength, "formula too long", error);
  }
  std::optional<std::vector<Token>> tokens = Tokenize(source, error);
  if (!tokens) return std::nullopt;
  Parser parser(std::move(*tokens), error);
  ExprPtr root = parser.ParseFormula();
  if (!root) return std::nullopt;
  return Formula(std::move(root), parser.ranges());
}

std::string Formula::ToString() const {
  Printer printer;
  printer.Print(*root_, kComparison);
  return "=" + printer.text();
}

Formula Formula::Rewrite(const ReferenceMap& map) const {
  Rewriter rewriter(map);
  ExprPtr root = rewriter.Rewrite(*root_);
  return Formula(std::move(root), rewriter.ranges());
}

}  // namespace tally
