#ifndef TANSY_LEXER_H
#define TANSY_LEXER_H

#include "tansy.h"

#define KEYWORDS(X)                                                                             \
  X(AND, "and") X(BREAK, "break") X(CATCH, "catch") X(CONST, "const") X(CONTINUE, "continue")   \
  X(DEFER, "defer") X(DO, "do") X(ELIF, "elif") X(ELSE, "else") X(END, "end") X(FALSE, "false") \
  X(FN, "fn") X(FOR, "for") X(IF, "if") X(IN, "in") X(LET, "let") X(NIL, "nil") X(NOT, "not")   \
  X(OR, "or") X(RETURN, "return") X(THEN, "then") X(THROW, "throw") X(TRUE, "true")             \
  X(TRY, "try") X(WHILE, "while")

// The first match wins, so a symbol must come before its prefixes.
#define SYMBOLS(X)                                                                        \
  X(ELLIPSIS, "...") X(DOTS, "..") X(SLASHES_ASSIGN, "//=") X(SLASHES, "//")              \
  X(EQUAL, "==") X(NOT_EQUAL, "!=") X(LESS_EQUAL, "<=") X(GREATER_EQUAL, ">=")            \
  X(PLUS_ASSIGN, "+=") X(MINUS_ASSIGN, "-=") X(STAR_ASSIGN, "*=") X(SLASH_ASSIGN, "/=")   \
  X(PERCENT_ASSIGN, "%=") X(ASSIGN, "=") X(LESS, "<") X(GREATER, ">")                     \
  X(PLUS, "+") X(MINUS, "-") X(STARS, "**") X(STAR, "*") X(SLASH, "/") X(PERCENT, "%")    \
  X(OPEN_PAREN, "(") X(CLOSE_PAREN, ")") X(OPEN_BRACKET, "[") X(CLOSE_BRACKET, "]")       \
  X(OPEN_BRACE, "{") X(CLOSE_BRACE, "}") X(DOT, ".") X(COMMA, ",") X(COLON, ":")          \
  X(SEMICOLON, ";") X(BAR, "|")

typedef enum {
  TOKEN_EOF,
  TOKEN_NAME,
  TOKEN_NUMBER,
  TOKEN_STRING,       // a whole string, or what follows its last interpolation
  TOKEN_STRING_PART,  // the text before an interpolation
#define X(id, text) TOKEN_##id,
  KEYWORDS(X) SYMBOLS(X)
#undef X
  TOKEN_COUNT
} TokenKind;

typedef struct {
  TokenKind kind;
  const char *text;
  size_t length;
  Position position;
  bool starts_line;
  Value value;  // of a literal
} Token;

typedef struct {
  Vm *vm;
  const char *cursor, *end, *line_start;
  int line;
} Lexer;

void lexer_init(Lexer *lexer, Vm *vm, const String *source);
Token lexer_next(Lexer *lexer);
const char *lexer_spelling(TokenKind kind);

// Only the parser can tell where the expression of an interpolation ends. It calls the first
// function if that is at a colon, and the second once the closing brace has been read.
String *lexer_format_spec(Lexer *lexer);
Token lexer_resume_string(Lexer *lexer);

#endif
