// Dates, times, durations and time zones, and their forms as text.
#ifndef ALMANAC_DATETIME_H
#define ALMANAC_DATETIME_H

#include <cstddef>
#include <iosfwd>
#include <stdexcept>
#include <string>
#include <vector>

// Derives the other four comparisons from == and <.
#define ALMANAC_ORDERED(Type)                                                  \
    inline bool operator!=(const Type& a, const Type& b) { return !(a == b); } \
    inline bool operator>(const Type& a, const Type& b) { return b < a; }      \
    inline bool operator<=(const Type& a, const Type& b) { return !(b < a); }  \
    inline bool operator>=(const Type& a, const Type& b) { return !(a < b); }

namespace almanac {

class Error : public std::runtime_error {
public:
    explicit Error(const std::string& message) : std::runtime_error(message) {}
};

// A text does not follow its grammar.
class ParseError : public Error {
public:
    explicit ParseError(const std::string& message) : Error(message) {}
};

// A value is well formed but impossible, like the 30th of February.
class RangeError : public Error {
public:
    explicit RangeError(const std::string& message) : Error(message) {}
};

typedef long long Seconds;

const int MIN_YEAR = 1;
const int MAX_YEAR = 9999;
const Seconds MINUTE = 60;
const Seconds HOUR = 60 * MINUTE;
const Seconds DAY = 24 * HOUR;

enum Weekday { MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY };

bool isLeapYear(int year);
int daysInYear(int year);
int daysInMonth(int year, int month);

// Day numbers count from 1970-01-01. These functions also work outside the years of Date.
int dayNumberOf(int year, int month, int day);
Weekday weekdayOf(int dayNumber);
// How far it is forward from one weekday to another, 0 to 6.
int daysUntil(Weekday from, Weekday to);
// Week 1 is the first with at least four days in the year.
int firstDayOfWeekOne(int year, Weekday weekStart = MONDAY);
int weeksInYear(int year, Weekday weekStart = MONDAY);

struct WeekDate {
    int year;  // around New Year, this can differ from the calendar's year
    int week;
    Weekday weekday;
};

// A day of the proleptic Gregorian calendar.
class Date {
public:
    Date();
    Date(int year, int month, int day);

    static Date fromDayNumber(long long dayNumber);
    static Date fromOrdinal(int year, int dayOfYear);
    static Date fromIsoWeek(int year, int week, Weekday weekday);
    // A negative n counts from the end of the month.
    static Date nthWeekday(int year, int month, Weekday weekday, int n);
    static Date earliest();
    static Date latest();

    int year() const { return year_; }
    int month() const { return month_; }
    int day() const { return day_; }
    int dayNumber() const;
    int dayOfYear() const;
    Weekday weekday() const;
    WeekDate weekDate(Weekday weekStart = MONDAY) const;

    // A day that the new month lacks becomes its last day.
    Date addMonths(int months) const;
    Date endOfMonth() const;

    Date& operator++();
    Date& operator--();

private:
    int year_, month_, day_;
};

Date operator+(const Date& date, int days);
Date operator-(const Date& date, int days);
int operator-(const Date& a, const Date& b);
bool operator==(const Date& a, const Date& b);
bool operator<(const Date& a, const Date& b);
ALMANAC_ORDERED(Date)

// What a wall clock shows. There are no leap seconds.
class DateTime {
public:
    DateTime();
    explicit DateTime(const Date& date, int hour = 0, int minute = 0, int second = 0);
    DateTime(int year, int month, int day, int hour = 0, int minute = 0, int second = 0);

    // Counted from 1970-01-01T00:00 on the same clock.
    static DateTime fromSeconds(Seconds seconds);
    Seconds toSeconds() const;

    const Date& date() const { return date_; }
    int secondOfDay() const { return secondOfDay_; }
    int hour() const;
    int minute() const;
    int second() const;

private:
    Date date_;
    int secondOfDay_;
};

DateTime operator+(const DateTime& time, Seconds seconds);
Seconds operator-(const DateTime& a, const DateTime& b);
bool operator==(const DateTime& a, const DateTime& b);
bool operator<(const DateTime& a, const DateTime& b);
ALMANAC_ORDERED(DateTime)

// A point in time, the same all over the world.
class Instant {
public:
    explicit Instant(Seconds unixTime = 0) : unixTime_(unixTime) {}
    static Instant fromUtc(const DateTime& utc);

    Seconds unixTime() const { return unixTime_; }
    DateTime utc() const;

private:
    Seconds unixTime_;
};

Instant operator+(const Instant& instant, Seconds seconds);
Instant operator-(const Instant& instant, Seconds seconds);
Seconds operator-(const Instant& a, const Instant& b);
bool operator==(const Instant& a, const Instant& b);
bool operator<(const Instant& a, const Instant& b);
ALMANAC_ORDERED(Instant)

// Months and days vary in length, so the three parts never carry into each other.
class Duration {
public:
    Duration();
    Duration(long long months, long long days, Seconds seconds);

    // ISO 8601, as in "P1Y2M3DT4H5M6S" or "-P2W". A single part may be negative, as in "P1M-1D".
    static Duration parse(const std::string& text);
    // As many months as fit, then days, then seconds, so that from + result == to.
    static Duration between(const DateTime& from, const DateTime& to);

    int months() const { return months_; }
    int days() const { return days_; }
    Seconds seconds() const { return seconds_; }
    bool isZero() const;
    // True if a part is negative and none is positive.
    bool isNegative() const;

    std::string toString() const;

private:
    int months_, days_;
    Seconds seconds_;
};

Duration operator-(const Duration& duration);
Duration operator+(const Duration& a, const Duration& b);
Duration operator-(const Duration& a, const Duration& b);
Duration operator*(const Duration& duration, int factor);
bool operator==(const Duration& a, const Duration& b);
bool operator!=(const Duration& a, const Duration& b);
DateTime operator+(const DateTime& time, const Duration& duration);
DateTime operator-(const DateTime& time, const Duration& duration);

// The day and the local time at which clocks change each year.
struct ChangeRule {
    enum Kind {
        JULIAN_DAY,      // Jn: 1 to 365, and February 29 is never counted
        ZERO_BASED_DAY,  // n: 0 to 365
        MONTH_WEEK_DAY   // Mm.w.d: week 5 is the last
    };

    Kind kind = MONTH_WEEK_DAY;
    int day = 0;
    int month = 1;
    int week = 1;
    Weekday weekday = SUNDAY;
    Seconds time = 2 * HOUR;  // may lie up to a week outside the day
};

struct ZoneState {
    std::string abbreviation;
    Seconds offset;  // east of Greenwich
    bool daylight;
};

struct Transition {
    Instant at;
    Seconds offsetBefore;
    Seconds offsetAfter;
};

// What a wall clock time can mean. In a gap, neither instant shows that time.
struct LocalLookup {
    enum Kind { UNIQUE, GAP, OVERLAP };

    Kind kind;
    Instant earlier;
    Instant later;
};

enum Disambiguation {
    OFFSET_BEFORE,  // as in iCalendar: the later instant in a gap, the earlier in an overlap
    EARLIER,
    LATER,
    REJECT
};

// A zone with one offset, or with two that alternate by the same rules in every year.
class TimeZone {
public:
    TimeZone();  // UTC
    TimeZone(const std::string& abbreviation, Seconds offset);
    // A POSIX TZ string, as in "CET-1CEST,M3.5.0,M10.5.0/3".
    static TimeZone parse(const std::string& text);

    void setDaylight(const std::string& abbreviation, Seconds offset, const ChangeRule& start,
                     const ChangeRule& end);
    bool hasDaylight() const { return hasDaylight_; }

    ZoneState stateAt(Instant instant) const;
    DateTime toLocal(Instant instant) const;
    LocalLookup lookup(const DateTime& local) const;
    Instant toInstant(const DateTime& local, Disambiguation choice = OFFSET_BEFORE) const;
    // Months and days move the wall clock, and seconds then elapse.
    Instant add(Instant instant, const Duration& duration) const;
    // Those in [from, to), in order.
    std::vector<Transition> transitions(Instant from, Instant to) const;

    std::string toString() const;

private:
    Instant daylightStart(int year) const;
    Instant daylightEnd(int year) const;
    bool isDaylight(Instant instant) const;
    Seconds offsetAt(Instant instant) const;

    ZoneState standard_, daylight_;
    ChangeRule start_, end_;
    bool hasDaylight_;
};

struct Timestamp {
    DateTime local;
    bool hasTime = false;
    bool hasOffset = false;
    Seconds offset = 0;

    // The zone matters only if the text had no offset.
    Instant toInstant(const TimeZone& zone = TimeZone()) const;
};

// Calendar, ordinal and week dates of ISO 8601, with or without separators.
Date parseDate(const std::string& text);
// A date, then perhaps a time, then perhaps an offset. Fractions of a second are dropped.
Timestamp parseTimestamp(const std::string& text);
Seconds parseOffset(const std::string& text);
std::string formatOffset(Seconds offset, bool withColons);

// Like strftime in the C locale, with the flags - _ 0 ^ and with %:z. Only an Instant has %z, %Z and %s.
std::string format(const std::string& pattern, const DateTime& time);
std::string format(const std::string& pattern, Instant instant, const TimeZone& zone);

std::ostream& operator<<(std::ostream& out, const Date& date);
std::ostream& operator<<(std::ostream& out, const DateTime& time);
std::ostream& operator<<(std::ostream& out, const Instant& instant);
std::ostream& operator<<(std::ostream& out, const Duration& duration);

}  // namespace almanac

#endif
