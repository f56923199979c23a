#include <cstdlib>
#include <ostream>

#include "support.h"

namespace almanac {

using namespace detail;

namespace {

const char* const MONTH_NAMES[] = {"January", "February", "March",     "April",   "May",      "June",
                                   "July",    "August",   "September", "October", "November", "December"};
const char* const WEEKDAY_NAMES[] = {"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"};

const struct {
    char conversion;
    const char* pattern;
} COMPOSITES[] = {
    {'c', "%a %b %e %T %Y"},
    {'D', "%m/%d/%y"},
    {'F', "%Y-%m-%d"},
    {'r', "%I:%M:%S %p"},
    {'R', "%H:%M"},
    {'T', "%H:%M:%S"},
    {'x', "%D"},
    {'X', "%T"},
};

Date readDate(Scanner& in) {
    const int year = in.fixedDigits(4);
    const bool extended = in.accept('-');

    if (in.accept('W')) {
        int week = in.fixedDigits(2);
        int day = 1;
        if (extended ? in.accept('-') : isDigit(in.peek()))
            day = in.fixedDigits(1);
        checkRange("weekday", day, 1, 7);
        return Date::fromIsoWeek(year, week, static_cast<Weekday>(day - 1));
    }
    if (in.digitsAhead() == 3)
        return Date::fromOrdinal(year, in.fixedDigits(3));

    int month = in.fixedDigits(2);
    if (extended)
        in.expect('-');
    return Date(year, month, in.fixedDigits(2));
}

// Reads hh, hh:mm or hh:mm:ss, or the same without colons, and returns how many fields there were.
int readClockFields(Scanner& in, int fields[3]) {
    fields[0] = in.fixedDigits(2);
    fields[1] = fields[2] = 0;
    const bool extended = in.peek() == ':';
    int count = 1;
    while (count < 3 && (extended ? in.accept(':') : isDigit(in.peek())))
        fields[count++] = in.fixedDigits(2);
    return count;
}

// Multiplies from the last digit to the first, which is exact for any number of digits.
Seconds readFraction(Scanner& in, Seconds unit) {
    std::vector<int> digits;
    do {
        digits.push_back(in.fixedDigits(1));
    } while (isDigit(in.peek()));

    Seconds carry = 0;
    for (std::size_t i = digits.size(); i > 0; --i)
        carry = (digits[i - 1] * unit + carry) / 10;
    return carry;
}

Seconds readTimeOfDay(Scanner& in) {
    static const Seconds FIELD_UNITS[] = {HOUR, MINUTE, 1};

    int fields[3];
    const int count = readClockFields(in, fields);
    checkRange("hour", fields[0], 0, 24);
    checkRange("minute", fields[1], 0, 59);
    checkRange("second", fields[2], 0, 60);
    // A leap second has to stay in its own minute, or the date could change.
    if (fields[2] == 60)
        fields[2] = 59;

    Seconds time = fields[0] * HOUR + fields[1] * MINUTE + fields[2];
    if (in.accept('.') || in.accept(','))
        time += readFraction(in, FIELD_UNITS[count - 1]);
    if (time > DAY)
        throw RangeError("no time of day comes after 24:00");
    return time;
}

Seconds readOffset(Scanner& in) {
    if (in.accept('Z') || in.accept('z'))
        return 0;
    if (in.peek() != '+' && in.peek() != '-')
        in.fail("expected an offset");

    const int sign = in.optionalSign();
    int fields[3];
    readClockFields(in, fields);
    checkRange("hour of the offset", fields[0], 0, 23);
    checkRange("minute of the offset", fields[1], 0, 59);
    checkRange("second of the offset", fields[2], 0, 59);
    return sign * (fields[0] * HOUR + fields[1] * MINUTE + fields[2]);
}

// For %U and %W, where the days before the first weekStart make up week 0.
int simpleWeekNumber(const Date& date, Weekday weekStart) {
    return (date.dayOfYear() + 6 - daysUntil(weekStart, date.weekday())) / 7;
}

class Formatter {
public:
    Formatter(const DateTime& time, const ZoneState* zone) : time_(time), zone_(zone), padding_('\0') {}

    std::string run(const std::string& pattern);

private:
    std::string convert(char conversion, const Scanner& in) const;
    std::string number(int value, std::size_t width, char usualFill = '0') const;
    const ZoneState& zone() const;

    DateTime time_;
    const ZoneState* zone_;
    char padding_;  // the flag of the current conversion
};

std::string Formatter::run(const std::string& pattern) {
    Scanner in(pattern, "format");
    std::string text = in.upTo("%");
    while (in.accept('%')) {
        bool upperCase = false;
        padding_ = '\0';
        for (;;) {
            if (in.accept('^'))
                upperCase = true;
            else if (in.peek() == '-' || in.peek() == '_' || in.peek() == '0')
                padding_ = in.take();
            else
                break;
        }

        std::string piece;
        if (in.accept(':')) {
            in.expect('z');
            piece = formatOffset(zone().offset, true);
        } else {
            piece = convert(in.take(), in);
        }
        text += upperCase ? toUpper(piece) : piece;
        text += in.upTo("%");
    }
    return text;
}

std::string Formatter::convert(char conversion, const Scanner& in) const {
    const Date& date = time_.date();
    const int hourOnDial = (time_.hour() + 11) % 12 + 1;

    switch (conversion) {
    case 'a': return std::string(WEEKDAY_NAMES[date.weekday()], 3);
    case 'A': return WEEKDAY_NAMES[date.weekday()];
    case 'b':
    case 'h': return std::string(MONTH_NAMES[date.month() - 1], 3);
    case 'B': return MONTH_NAMES[date.month() - 1];
    case 'C': return number(date.year() / 100, 2);
    case 'd': return number(date.day(), 2);
    case 'e': return number(date.day(), 2, ' ');
    case 'g': return number(date.weekDate().year % 100, 2);
    case 'G': return number(date.weekDate().year, 4);
    case 'H': return number(time_.hour(), 2);
    case 'I': return number(hourOnDial, 2);
    case 'j': return number(date.dayOfYear(), 3);
    case 'k': return number(time_.hour(), 2, ' ');
    case 'l': return number(hourOnDial, 2, ' ');
    case 'm': return number(date.month(), 2);
    case 'M': return number(time_.minute(), 2);
    case 'n': return "\n";
    case 'p': return time_.hour() < 12 ? "AM" : "PM";
    case 'P': return time_.hour() < 12 ? "am" : "pm";
    case 'q': return number((date.month() + 2) / 3, 1);
    case 's': return std::to_string(time_.toSeconds() - zone().offset);
    case 'S': return number(time_.second(), 2);
    case 't': return "\t";
    case 'u': return number(date.weekday() + 1, 1);
    case 'U': return number(simpleWeekNumber(date, SUNDAY), 2);
    case 'V': return number(date.weekDate().week, 2);
    case 'w': return number(sundayBased(date.weekday()), 1);
    case 'W': return number(simpleWeekNumber(date, MONDAY), 2);
    case 'y': return number(date.year() % 100, 2);
    case 'Y': return number(date.year(), 4);
    case 'z': return formatOffset(zone().offset, false);
    case 'Z': return zone().abbreviation;
    case '%': return "%";
    default: break;
    }

    for (std::size_t i = 0; i < COUNT_OF(COMPOSITES); ++i) {
        if (COMPOSITES[i].conversion == conversion)
            return Formatter(time_, zone_).run(COMPOSITES[i].pattern);
    }
    in.fail("unknown conversion");
}

std::string Formatter::number(int value, std::size_t width, char usualFill) const {
    switch (padding_) {
    case '-': return std::to_string(value);
    case '_': return padNumber(value, width, ' ');
    case '0': return padNumber(value, width, '0');
    default: return padNumber(value, width, usualFill);
    }
}

const ZoneState& Formatter::zone() const {
    if (!zone_)
        throw Error("the format needs a time zone");
    return *zone_;
}

}  // namespace

Instant Timestamp::toInstant(const TimeZone& zone) const {
    return hasOffset ? Instant::fromUtc(local) - offset : zone.toInstant(local);
}

Date parseDate(const std::string& text) {
    Scanner in(text, "date");
    const Date date = readDate(in);
    in.expectEnd();
    return date;
}

Timestamp parseTimestamp(const std::string& text) {
    Scanner in(text, "timestamp");
    Timestamp result;
    result.local = DateTime(readDate(in));
    // RFC 3339 also allows a small t, and a space.
    if (in.accept('T') || in.accept('t') || in.accept(' ')) {
        result.hasTime = true;
        result.local = result.local + readTimeOfDay(in);
        if (!in.atEnd()) {
            result.hasOffset = true;
            result.offset = readOffset(in);
        }
    }
    in.expectEnd();
    return result;
}

Seconds parseOffset(const std::string& text) {
    Scanner in(text, "offset");
    const Seconds offset = readOffset(in);
    in.expectEnd();
    return offset;
}

std::string formatOffset(Seconds offset, bool withColons) {
    const char* separator = withColons ? ":" : "";
    const Seconds size = std::llabs(offset);
    std::string text = offset < 0 ? "-" : "+";
    text += padNumber(size / HOUR, 2) + separator + padNumber(size % HOUR / MINUTE, 2);
    if (size % MINUTE != 0)
        text += separator + padNumber(size % MINUTE, 2);
    return text;
}

std::string format(const std::string& pattern, const DateTime& time) {
    return Formatter(time, nullptr).run(pattern);
}

std::string format(const std::string& pattern, Instant instant, const TimeZone& zone) {
    const ZoneState state = zone.stateAt(instant);
    return Formatter((instant + state.offset).utc(), &state).run(pattern);
}

std::ostream& operator<<(std::ostream& out, const Date& date) {
    return out << format("%F", DateTime(date));
}

std::ostream& operator<<(std::ostream& out, const DateTime& time) {
    return out << format("%FT%T", time);
}

std::ostream& operator<<(std::ostream& out, const Instant& instant) {
    return out << format("%FT%TZ", instant.utc());
}

}  // namespace almanac
