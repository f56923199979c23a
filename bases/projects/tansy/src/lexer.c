#include "lexer.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  TokenKind kind;
  const char *text;
  size_t length;
} Spelling;

#define X(id, text) {TOKEN_##id, text, sizeof text - 1},
static const Spelling keywords[] = {KEYWORDS(X)};
static const Spelling symbols[] = {SYMBOLS(X)};
#undef X

const char *lexer_spelling(TokenKind kind) {
#define X(id, text) [TOKEN_##id] = text,
  static const char *const spellings[TOKEN_COUNT] = {KEYWORDS(X) SYMBOLS(X)};
#undef X
  return spellings[kind];
}

void lexer_init(Lexer *lexer, Vm *vm, const String *source) {
  lexer->vm = vm;
  lexer->cursor = lexer->line_start = source->bytes;
  lexer->end = source->bytes + source->length;
  lexer->line = 1;
}

static Position lexer_position(const Lexer *lexer) {
  return (Position){lexer->line, (int)(lexer->cursor - lexer->line_start) + 1};
}

static bool lexer_at_line_end(const Lexer *lexer) {
  return lexer->cursor == lexer->end || *lexer->cursor == '\n';
}

static bool lexer_is_word(char c) {
  return isalnum((unsigned char)c) || c == '_';
}

// Returns -1 for what is no digit in that base.
static int lexer_digit(char c, int base) {
  int digit = -1;
  if (c >= '0' && c <= '9') {
    digit = c - '0';
  } else if (isxdigit((unsigned char)c)) {
    digit = tolower((unsigned char)c) - 'a' + 10;
  }
  return digit < base ? digit : -1;
}

static void lexer_skip_blanks(Lexer *lexer) {
  for (;;) {
    switch (*lexer->cursor) {
      case '\n':
        lexer->line++;
        lexer->line_start = ++lexer->cursor;
        break;
      case ' ':
      case '\t':
      case '\r':
        lexer->cursor++;
        break;
      case '#':
        while (!lexer_at_line_end(lexer)) lexer->cursor++;
        break;
      default:
        return;
    }
  }
}

// An underscore may stand between two digits, and is left out of the copy.
static void lexer_copy_digits(Lexer *lexer, String *digits, int base) {
  while (lexer_digit(*lexer->cursor, base) >= 0) {
    string_append(lexer->vm, digits, lexer->cursor++, 1);
    if (*lexer->cursor == '_' && lexer_digit(lexer->cursor[1], base) >= 0) lexer->cursor++;
  }
}

static bool lexer_fraction_and_exponent(Lexer *lexer, String *digits) {
  size_t whole_length = digits->length;
  // Without a digit after it, the dot begins a range or a method call.
  if (*lexer->cursor == '.' && isdigit((unsigned char)lexer->cursor[1])) {
    string_append(lexer->vm, digits, lexer->cursor++, 1);
    lexer_copy_digits(lexer, digits, 10);
  }
  if (*lexer->cursor == 'e' || *lexer->cursor == 'E') {
    size_t prefix = lexer->cursor[1] == '+' || lexer->cursor[1] == '-' ? 2 : 1;
    if (isdigit((unsigned char)lexer->cursor[prefix])) {
      string_append(lexer->vm, digits, lexer->cursor, prefix);
      lexer->cursor += prefix;
      lexer_copy_digits(lexer, digits, 10);
    }
  }
  return digits->length > whole_length;
}

static Value lexer_number(Lexer *lexer) {
  Position start = lexer_position(lexer);
  int base = 10;
  if (*lexer->cursor == '0' && (lexer->cursor[1] == 'x' || lexer->cursor[1] == 'b')) {
    base = lexer->cursor[1] == 'x' ? 16 : 2;
    lexer->cursor += 2;
  }

  String *digits = string_from(lexer->vm, "");
  lexer_copy_digits(lexer, digits, base);
  bool is_float = base == 10 && lexer_fraction_and_exponent(lexer, digits);
  if (digits->length == 0 || lexer_is_word(*lexer->cursor)) {
    vm_syntax_error(lexer->vm, start, "malformed number");
  }
  if (is_float) {
    double real = strtod(digits->bytes, NULL);
    if (isinf(real)) vm_syntax_error(lexer->vm, start, "number is too large");
    return FLOAT_VALUE(real);
  }

  int64_t integer = 0;
  for (size_t i = 0; i < digits->length; i++) {
    int digit = lexer_digit(digits->bytes[i], base);
    if (integer > (INT64_MAX - digit) / base) {
      vm_syntax_error(lexer->vm, start, "number is too large");
    }
    integer = integer * base + digit;
  }
  return INT_VALUE(integer);
}

static void lexer_escape(Lexer *lexer, String *out) {
  Position escape = lexer_position(lexer);
  char c = lexer->cursor[1];
  lexer->cursor += 2;
  switch (c) {
    case 'n': c = '\n'; break;
    case 'r': c = '\r'; break;
    case 't': c = '\t'; break;
    case '0': c = '\0'; break;
    case 'x':
      if (lexer_digit(lexer->cursor[0], 16) < 0 || lexer_digit(lexer->cursor[1], 16) < 0) {
        vm_syntax_error(lexer->vm, escape, "\\x needs two hexadecimal digits");
      }
      c = (char)(lexer_digit(lexer->cursor[0], 16) * 16 + lexer_digit(lexer->cursor[1], 16));
      lexer->cursor += 2;
      break;
    case '\\':
    case '"':
    case '{':
    case '}':
      break;
    default:
      vm_syntax_error(lexer->vm, escape, "unknown escape");
  }
  string_fill(lexer->vm, out, c, 1);
}

static void lexer_string(Lexer *lexer, Token *token) {
  String *text = string_from(lexer->vm, "");
  while (*lexer->cursor != '"' && *lexer->cursor != '{') {
    if (lexer_at_line_end(lexer)) {
      vm_syntax_error(lexer->vm, token->position, "string is not closed");
    }
    if (*lexer->cursor == '\\') {
      lexer_escape(lexer, text);
    } else {
      string_append(lexer->vm, text, lexer->cursor++, 1);
    }
  }
  token->kind = *lexer->cursor++ == '"' ? TOKEN_STRING : TOKEN_STRING_PART;
  token->value = value_of(text);
}

static String *lexer_verbatim(Lexer *lexer, char closer, Position start, const char *what) {
  const char *first = lexer->cursor;
  while (*lexer->cursor != closer) {
    if (lexer_at_line_end(lexer)) vm_syntax_error(lexer->vm, start, "%s is not closed", what);
    lexer->cursor++;
  }
  size_t length = (size_t)(lexer->cursor++ - first);
  return string_new(lexer->vm, first, length);
}

String *lexer_format_spec(Lexer *lexer) {
  return lexer_verbatim(lexer, '}', lexer_position(lexer), "format");
}

Token lexer_resume_string(Lexer *lexer) {
  Token token = {.text = lexer->cursor, .position = lexer_position(lexer)};
  lexer_string(lexer, &token);
  token.length = (size_t)(lexer->cursor - token.text);
  return token;
}

static TokenKind lexer_word(Lexer *lexer) {
  const char *first = lexer->cursor;
  while (lexer_is_word(*lexer->cursor)) lexer->cursor++;
  size_t length = (size_t)(lexer->cursor - first);
  for (size_t i = 0; i < COUNT_OF(keywords); i++) {
    if (keywords[i].length == length && memcmp(keywords[i].text, first, length) == 0) {
      return keywords[i].kind;
    }
  }
  return TOKEN_NAME;
}

static TokenKind lexer_symbol(Lexer *lexer) {
  for (size_t i = 0; i < COUNT_OF(symbols); i++) {
    if (strncmp(symbols[i].text, lexer->cursor, symbols[i].length) == 0) {
      lexer->cursor += symbols[i].length;
      return symbols[i].kind;
    }
  }
  unsigned char c = (unsigned char)*lexer->cursor;
  if (isprint(c)) vm_syntax_error(lexer->vm, lexer_position(lexer), "stray '%c'", c);
  vm_syntax_error(lexer->vm, lexer_position(lexer), "stray byte 0x%02x", c);
}

Token lexer_next(Lexer *lexer) {
  int previous_line = lexer->line;
  lexer_skip_blanks(lexer);
  Token token = {
    .text = lexer->cursor,
    .position = lexer_position(lexer),
    .starts_line = lexer->line > previous_line,
  };

  char c = *lexer->cursor;
  if (lexer->cursor == lexer->end) {
    token.kind = TOKEN_EOF;
  } else if (isdigit((unsigned char)c)) {
    token.kind = TOKEN_NUMBER;
    token.value = lexer_number(lexer);
  } else if (lexer_is_word(c)) {
    token.kind = lexer_word(lexer);
  } else if (c == '"') {
    lexer->cursor++;
    lexer_string(lexer, &token);
  } else if (c == '\'') {
    lexer->cursor++;
    token.kind = TOKEN_STRING;
    token.value = value_of(lexer_verbatim(lexer, '\'', token.position, "string"));
  } else {
    token.kind = lexer_symbol(lexer);
  }
  token.length = (size_t)(lexer->cursor - token.text);
  return token;
}
