// Internal helpers. They know only ASCII, so that no result depends on the locale.
#ifndef ALMANAC_SUPPORT_H
#define ALMANAC_SUPPORT_H

#include "almanac/datetime.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

namespace almanac {
namespace detail {

// These round towards minus infinity. The divisor must be positive.
long long floorDiv(long long value, long long divisor);
long long floorMod(long long value, long long divisor);
void checkRange(const char* what, long long value, long long low, long long high);

// C, POSIX and cron count weekdays from Sunday.
int sundayBased(Weekday weekday);
Weekday fromSundayBased(int number);

bool isDigit(char c);
bool isLetter(char c);
std::string toUpper(const std::string& text);
std::string padNumber(long long value, std::size_t width, char fill = '0');
// Keeps empty pieces, so the result is never empty.
std::vector<std::string> split(const std::string& text, char separator);
// Ignores case, and returns -1 for an unknown name.
int indexOfName(const char* const* names, std::size_t count, const std::string& name);

class Scanner {
public:
    // `subject` tells error messages what the text should have been.
    Scanner(const std::string& text, const char* subject);

    bool atEnd() const;
    char peek() const;  // '\0' at the end
    char take();
    bool accept(char c);
    void expect(char c);
    void expectEnd() const;
    void skipSpaces();

    std::size_t digitsAhead() const;
    int fixedDigits(std::size_t count);
    int number();
    int optionalSign();
    std::string letters();
    std::string upTo(const char* stops);

    [[noreturn]] void fail(const std::string& problem) const;

private:
    std::string text_;
    const char* subject_;
    std::size_t position_;
};

}  // namespace detail
}  // namespace almanac

#endif
