#include <cstdlib>
#include <ostream>

#include "support.h"

namespace almanac {

using namespace detail;

namespace {

// No two dates are further apart than this, and it keeps sums from overflowing.
const long long MAX_MONTHS = MAX_YEAR * 12LL;
const long long MAX_DAYS = MAX_YEAR * 366LL;
const Seconds MAX_SECONDS = MAX_DAYS * DAY;

enum Part { MONTHS_PART, DAYS_PART, SECONDS_PART };

struct Unit {
    char designator;
    Part part;
    long long size;
};

// In the order that ISO 8601 demands.
const Unit UNITS[] = {
    {'Y', MONTHS_PART, 12},
    {'M', MONTHS_PART, 1},
    {'W', DAYS_PART, 7},
    {'D', DAYS_PART, 1},
    {'H', SECONDS_PART, HOUR},
    {'M', SECONDS_PART, MINUTE},
    {'S', SECONDS_PART, 1},
};
const std::size_t FIRST_TIME_UNIT = 4;

Duration amountOf(const Unit& unit, long long count) {
    long long parts[] = {0, 0, 0};
    parts[unit.part] = count * unit.size;
    return Duration(parts[MONTHS_PART], parts[DAYS_PART], parts[SECONDS_PART]);
}

// One count for each of UNITS. Weeks are used only alone, since ISO 8601 and iCalendar do not let them mix.
std::vector<long long> countUnits(const Duration& duration) {
    long long rest[] = {duration.months(), duration.days(), duration.seconds()};
    const bool wholeWeeks = duration.months() == 0 && duration.seconds() == 0 && duration.days() % 7 == 0;

    std::vector<long long> counts(COUNT_OF(UNITS));
    for (std::size_t i = 0; i < COUNT_OF(UNITS); ++i) {
        if (UNITS[i].designator == 'W' && !wholeWeeks)
            continue;
        counts[i] = rest[UNITS[i].part] / UNITS[i].size;
        rest[UNITS[i].part] %= UNITS[i].size;
    }
    return counts;
}

// Reads the amounts on one side of the T, whose units are UNITS[first] up to UNITS[end - 1].
Duration readAmounts(Scanner& in, std::size_t first, std::size_t end) {
    Duration sum;
    std::size_t unit = first;
    do {
        int sign = in.optionalSign();
        int count = sign * in.number();
        while (unit < end && UNITS[unit].designator != in.peek())
            ++unit;
        if (unit == end)
            in.fail("unit is unknown or out of order");
        in.take();
        sum = sum + amountOf(UNITS[unit++], count);
    } while (!in.atEnd() && in.peek() != 'T');
    return sum;
}

}  // namespace

Duration::Duration() : months_(0), days_(0), seconds_(0) {}

Duration::Duration(long long months, long long days, Seconds seconds)
    : months_(static_cast<int>(months)), days_(static_cast<int>(days)), seconds_(seconds) {
    checkRange("number of months", months, -MAX_MONTHS, MAX_MONTHS);
    checkRange("number of days", days, -MAX_DAYS, MAX_DAYS);
    checkRange("number of seconds", seconds, -MAX_SECONDS, MAX_SECONDS);
}

Duration Duration::parse(const std::string& text) {
    Scanner in(text, "duration");
    const int sign = in.optionalSign();
    in.expect('P');

    Duration result;
    if (in.peek() != 'T')
        result = readAmounts(in, 0, FIRST_TIME_UNIT);
    if (in.accept('T'))
        result = result + readAmounts(in, FIRST_TIME_UNIT, COUNT_OF(UNITS));
    in.expectEnd();
    return result * sign;
}

Duration Duration::between(const DateTime& from, const DateTime& to) {
    int months = (to.date().year() - from.date().year()) * 12 + to.date().month() - from.date().month();
    const DateTime inSameMonth = from + Duration(months, 0, 0);
    if (months > 0 && inSameMonth > to)
        --months;
    else if (months < 0 && inSameMonth < to)
        ++months;

    const Seconds rest = to - (from + Duration(months, 0, 0));
    return Duration(months, rest / DAY, rest % DAY);
}

bool Duration::isZero() const {
    return months_ == 0 && days_ == 0 && seconds_ == 0;
}

bool Duration::isNegative() const {
    return !isZero() && months_ <= 0 && days_ <= 0 && seconds_ <= 0;
}

std::string Duration::toString() const {
    if (isZero())
        return "PT0S";
    if (isNegative())
        return "-" + (-*this).toString();

    const std::vector<long long> counts = countUnits(*this);
    std::string text = "P";
    for (std::size_t i = 0; i < counts.size(); ++i) {
        if (i == FIRST_TIME_UNIT && seconds_ != 0)
            text += 'T';
        if (counts[i] != 0)
            text += std::to_string(counts[i]) + UNITS[i].designator;
    }
    return text;
}

Duration operator-(const Duration& duration) {
    return duration * -1;
}

Duration operator+(const Duration& a, const Duration& b) {
    return Duration(a.months() + b.months(), a.days() + b.days(), a.seconds() + b.seconds());
}

Duration operator-(const Duration& a, const Duration& b) {
    return a + -b;
}

Duration operator*(const Duration& duration, int factor) {
    const long long wide = factor;
    // The seconds could overflow before the constructor sees them.
    if (wide != 0 && std::llabs(duration.seconds()) > MAX_SECONDS / std::llabs(wide))
        throw RangeError("duration is too long");
    return Duration(duration.months() * wide, duration.days() * wide, duration.seconds() * wide);
}

bool operator==(const Duration& a, const Duration& b) {
    return a.months() == b.months() && a.days() == b.days() && a.seconds() == b.seconds();
}

bool operator!=(const Duration& a, const Duration& b) {
    return !(a == b);
}

DateTime operator+(const DateTime& time, const Duration& duration) {
    const Date date = time.date().addMonths(duration.months()) + duration.days();
    return DateTime(date) + (time.secondOfDay() + duration.seconds());
}

DateTime operator-(const DateTime& time, const Duration& duration) {
    return time + -duration;
}

std::ostream& operator<<(std::ostream& out, const Duration& duration) {
    return out << duration.toString();
}

}  // namespace almanac
