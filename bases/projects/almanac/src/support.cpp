#include "support.h"

#include <algorithm>

namespace almanac {
namespace detail {

// Any number of this many digits fits into an int.
static const std::size_t MAX_DIGITS = 9;

long long floorDiv(long long value, long long divisor) {
    long long quotient = value / divisor;
    return value % divisor < 0 ? quotient - 1 : quotient;
}

long long floorMod(long long value, long long divisor) {
    long long remainder = value % divisor;
    return remainder < 0 ? remainder + divisor : remainder;
}

void checkRange(const char* what, long long value, long long low, long long high) {
    if (value < low || value > high) {
        throw RangeError(std::string(what) + " " + std::to_string(value) + " is not between " +
                         std::to_string(low) + " and " + std::to_string(high));
    }
}

int sundayBased(Weekday weekday) {
    return (weekday + 1) % 7;
}

Weekday fromSundayBased(int number) {
    return static_cast<Weekday>((number + 6) % 7);
}

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

bool isLetter(char c) {
    return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
}

std::string toUpper(const std::string& text) {
    std::string result = text;
    for (std::size_t i = 0; i < result.size(); ++i) {
        if (result[i] >= 'a' && result[i] <= 'z')
            result[i] = static_cast<char>(result[i] - 'a' + 'A');
    }
    return result;
}

std::string padNumber(long long value, std::size_t width, char fill) {
    std::string digits = std::to_string(value);
    if (digits.size() < width)
        digits.insert(0, width - digits.size(), fill);
    return digits;
}

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> pieces;
    std::size_t begin = 0;
    for (std::size_t end; (end = text.find(separator, begin)) != std::string::npos; begin = end + 1)
        pieces.push_back(text.substr(begin, end - begin));
    pieces.push_back(text.substr(begin));
    return pieces;
}

int indexOfName(const char* const* names, std::size_t count, const std::string& name) {
    const std::string wanted = toUpper(name);
    for (std::size_t i = 0; i < count; ++i) {
        if (wanted == names[i])
            return static_cast<int>(i);
    }
    return -1;
}

Scanner::Scanner(const std::string& text, const char* subject) : text_(text), subject_(subject), position_(0) {}

bool Scanner::atEnd() const {
    return position_ >= text_.size();
}

char Scanner::peek() const {
    return atEnd() ? '\0' : text_[position_];
}

char Scanner::take() {
    if (atEnd())
        fail("unexpected end");
    return text_[position_++];
}

bool Scanner::accept(char c) {
    if (atEnd() || text_[position_] != c)
        return false;
    ++position_;
    return true;
}

void Scanner::expect(char c) {
    if (!accept(c))
        fail(std::string("expected '") + c + "'");
}

void Scanner::expectEnd() const {
    if (!atEnd())
        fail("unexpected text");
}

void Scanner::skipSpaces() {
    while (peek() == ' ' || peek() == '\t')
        ++position_;
}

std::size_t Scanner::digitsAhead() const {
    std::size_t end = position_;
    while (end < text_.size() && isDigit(text_[end]))
        ++end;
    return end - position_;
}

int Scanner::fixedDigits(std::size_t count) {
    if (digitsAhead() < count)
        fail(count == 1 ? "expected a digit" : "expected " + std::to_string(count) + " digits");
    int value = 0;
    for (std::size_t i = 0; i < count; ++i)
        value = value * 10 + (take() - '0');
    return value;
}

int Scanner::number() {
    std::size_t count = digitsAhead();
    if (count == 0)
        fail("expected a number");
    if (count > MAX_DIGITS)
        fail("number too long");
    return fixedDigits(count);
}

int Scanner::optionalSign() {
    if (accept('-'))
        return -1;
    accept('+');
    return 1;
}

std::string Scanner::letters() {
    std::string word;
    while (isLetter(peek()))
        word += take();
    return word;
}

std::string Scanner::upTo(const char* stops) {
    std::size_t begin = position_;
    position_ = std::min(text_.find_first_of(stops, begin), text_.size());
    return text_.substr(begin, position_ - begin);
}

void Scanner::fail(const std::string& problem) const {
    throw ParseError(std::string("bad ") + subject_ + " \"" + text_ + "\": " + problem + " at column " +
                     std::to_string(position_ + 1));
}

}  // namespace detail
}  // namespace almanac
