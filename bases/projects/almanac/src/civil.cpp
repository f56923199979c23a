#include <algorithm>

#include "support.h"

namespace almanac {

using namespace detail;

namespace {

const int DAYS_BEFORE_MONTH[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
const int DAYS_IN_400_YEARS = 146097;
const int FIRST_DAY_NUMBER = -719162;  // 0001-01-01
const int LAST_DAY_NUMBER = 2932896;   // 9999-12-31

// Month 13 gives the length of the year.
int daysBeforeMonth(int year, int month) {
    int days = DAYS_BEFORE_MONTH[month - 1];
    if (month > 2 && isLeapYear(year))
        ++days;
    return days;
}

}  // namespace

bool isLeapYear(int year) {
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

int daysInYear(int year) {
    return isLeapYear(year) ? 366 : 365;
}

int daysInMonth(int year, int month) {
    checkRange("month", month, 1, 12);
    return daysBeforeMonth(year, month + 1) - daysBeforeMonth(year, month);
}

int dayNumberOf(int year, int month, int day) {
    checkRange("month", month, 1, 12);
    long long pastYears = year - 1LL;
    long long leapDays = floorDiv(pastYears, 4) - floorDiv(pastYears, 100) + floorDiv(pastYears, 400);
    long long newYear = FIRST_DAY_NUMBER + pastYears * 365 + leapDays;
    return static_cast<int>(newYear + daysBeforeMonth(year, month) + day - 1);
}

Weekday weekdayOf(int dayNumber) {
    // 1970-01-01 was a Thursday.
    return static_cast<Weekday>((floorMod(dayNumber, 7) + THURSDAY) % 7);
}

int daysUntil(Weekday from, Weekday to) {
    return (to - from + 7) % 7;
}

int firstDayOfWeekOne(int year, Weekday weekStart) {
    // Whichever day weeks begin on, week 1 is the one that holds January 4.
    int fourth = dayNumberOf(year, 1, 4);
    return fourth - daysUntil(weekStart, weekdayOf(fourth));
}

int weeksInYear(int year, Weekday weekStart) {
    return (firstDayOfWeekOne(year + 1, weekStart) - firstDayOfWeekOne(year, weekStart)) / 7;
}

Date::Date() : year_(1970), month_(1), day_(1) {}

Date::Date(int year, int month, int day) : year_(year), month_(month), day_(day) {
    checkRange("year", year, MIN_YEAR, MAX_YEAR);
    checkRange("day", day, 1, daysInMonth(year, month));
}

Date Date::fromDayNumber(long long dayNumber) {
    if (dayNumber < FIRST_DAY_NUMBER || dayNumber > LAST_DAY_NUMBER)
        throw RangeError("date is outside the years 1 to 9999");

    // Dividing by the mean year never overshoots, and falls short by one year at most.
    int year = static_cast<int>((dayNumber - FIRST_DAY_NUMBER) * 400 / DAYS_IN_400_YEARS) + 1;
    if (dayNumber >= dayNumberOf(year + 1, 1, 1))
        ++year;
    return fromOrdinal(year, static_cast<int>(dayNumber - dayNumberOf(year, 1, 1)) + 1);
}

Date Date::fromOrdinal(int year, int dayOfYear) {
    checkRange("day of the year", dayOfYear, 1, daysInYear(year));
    int month = 1;
    while (dayOfYear > daysBeforeMonth(year, month + 1))
        ++month;
    return Date(year, month, dayOfYear - daysBeforeMonth(year, month));
}

Date Date::fromIsoWeek(int year, int week, Weekday weekday) {
    checkRange("year", year, MIN_YEAR, MAX_YEAR);
    checkRange("week", week, 1, weeksInYear(year));
    return fromDayNumber(firstDayOfWeekOne(year) + (week - 1) * 7 + weekday);
}

Date Date::nthWeekday(int year, int month, Weekday weekday, int n) {
    checkRange("week of the month", n, -5, 5);
    const Date first(year, month, 1);
    const Date last = first.endOfMonth();

    int day;
    if (n > 0)
        day = 1 + daysUntil(first.weekday(), weekday) + (n - 1) * 7;
    else
        day = last.day() - daysUntil(weekday, last.weekday()) + (n + 1) * 7;
    if (day < 1 || day > last.day())
        throw RangeError("the month has no such weekday");
    return Date(year, month, day);
}

Date Date::earliest() {
    return Date(MIN_YEAR, 1, 1);
}

Date Date::latest() {
    return Date(MAX_YEAR, 12, 31);
}

int Date::dayNumber() const {
    return dayNumberOf(year_, month_, day_);
}

int Date::dayOfYear() const {
    return daysBeforeMonth(year_, month_) + day_;
}

Weekday Date::weekday() const {
    return weekdayOf(dayNumber());
}

WeekDate Date::weekDate(Weekday weekStart) const {
    const int today = dayNumber();
    WeekDate result;
    result.year = year_;
    if (today < firstDayOfWeekOne(year_, weekStart))
        --result.year;
    else if (today >= firstDayOfWeekOne(year_ + 1, weekStart))
        ++result.year;
    result.week = (today - firstDayOfWeekOne(result.year, weekStart)) / 7 + 1;
    result.weekday = weekdayOf(today);
    return result;
}

Date Date::addMonths(int months) const {
    long long index = year_ * 12LL + (month_ - 1) + months;
    int year = static_cast<int>(floorDiv(index, 12));
    int month = static_cast<int>(floorMod(index, 12)) + 1;
    return Date(year, month, std::min(day_, daysInMonth(year, month)));
}

Date Date::endOfMonth() const {
    return Date(year_, month_, daysInMonth(year_, month_));
}

Date& Date::operator++() {
    if (day_ < daysInMonth(year_, month_))
        ++day_;
    else
        *this = *this + 1;
    return *this;
}

Date& Date::operator--() {
    if (day_ > 1)
        --day_;
    else
        *this = *this - 1;
    return *this;
}

Date operator+(const Date& date, int days) {
    return Date::fromDayNumber(static_cast<long long>(date.dayNumber()) + days);
}

Date operator-(const Date& date, int days) {
    return Date::fromDayNumber(static_cast<long long>(date.dayNumber()) - days);
}

int operator-(const Date& a, const Date& b) {
    return a.dayNumber() - b.dayNumber();
}

bool operator==(const Date& a, const Date& b) {
    return a.year() == b.year() && a.month() == b.month() && a.day() == b.day();
}

bool operator<(const Date& a, const Date& b) {
    if (a.year() != b.year())
        return a.year() < b.year();
    if (a.month() != b.month())
        return a.month() < b.month();
    return a.day() < b.day();
}

DateTime::DateTime() : secondOfDay_(0) {}

DateTime::DateTime(const Date& date, int hour, int minute, int second) : date_(date) {
    checkRange("hour", hour, 0, 23);
    checkRange("minute", minute, 0, 59);
    checkRange("second", second, 0, 59);
    secondOfDay_ = (hour * 60 + minute) * 60 + second;
}

DateTime::DateTime(int year, int month, int day, int hour, int minute, int second)
    : DateTime(Date(year, month, day), hour, minute, second) {}

DateTime DateTime::fromSeconds(Seconds seconds) {
    DateTime result;
    result.date_ = Date::fromDayNumber(floorDiv(seconds, DAY));
    result.secondOfDay_ = static_cast<int>(floorMod(seconds, DAY));
    return result;
}

Seconds DateTime::toSeconds() const {
    return date_.dayNumber() * DAY + secondOfDay_;
}

int DateTime::hour() const {
    return secondOfDay_ / 3600;
}

int DateTime::minute() const {
    return secondOfDay_ / 60 % 60;
}

int DateTime::second() const {
    return secondOfDay_ % 60;
}

DateTime operator+(const DateTime& time, Seconds seconds) {
    return DateTime::fromSeconds(time.toSeconds() + seconds);
}

Seconds operator-(const DateTime& a, const DateTime& b) {
    return a.toSeconds() - b.toSeconds();
}

bool operator==(const DateTime& a, const DateTime& b) {
    return a.date() == b.date() && a.secondOfDay() == b.secondOfDay();
}

bool operator<(const DateTime& a, const DateTime& b) {
    if (a.date() != b.date())
        return a.date() < b.date();
    return a.secondOfDay() < b.secondOfDay();
}

Instant Instant::fromUtc(const DateTime& utc) {
    return Instant(utc.toSeconds());
}

DateTime Instant::utc() const {
    return DateTime::fromSeconds(unixTime_);
}

Instant operator+(const Instant& instant, Seconds seconds) {
    return Instant(instant.unixTime() + seconds);
}

Instant operator-(const Instant& instant, Seconds seconds) {
    return Instant(instant.unixTime() - seconds);
}

Seconds operator-(const Instant& a, const Instant& b) {
    return a.unixTime() - b.unixTime();
}

bool operator==(const Instant& a, const Instant& b) {
    return a.unixTime() == b.unixTime();
}

bool operator<(const Instant& a, const Instant& b) {
    return a.unixTime() < b.unixTime();
}

}  // namespace almanac
