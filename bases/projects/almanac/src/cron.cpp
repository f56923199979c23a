#include <algorithm>

#include "almanac/schedule.h"
#include "support.h"

#define BIT(n) (1ULL << (n))

namespace almanac {

using namespace detail;

namespace {

const char* const MONTH_CODES[] = {"JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"};
const char* const WEEKDAY_CODES[] = {"SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"};

struct Field {
    const char* name;
    int low, high;
    int cycle;  // the number of different values, which is smaller than the range where 0 and 7 are both Sunday
    const char* const* codes;
};

const Field SECOND_FIELD = {"second", 0, 59, 60, nullptr};
const Field MINUTE_FIELD = {"minute", 0, 59, 60, nullptr};
const Field HOUR_FIELD = {"hour", 0, 23, 24, nullptr};
const Field DAY_FIELD = {"day", 1, 31, 31, nullptr};
const Field MONTH_FIELD = {"month", 1, 12, 12, MONTH_CODES};
const Field WEEKDAY_FIELD = {"weekday", 0, 7, 7, WEEKDAY_CODES};

const struct {
    const char* name;
    const char* fields;
} NICKNAMES[] = {
    {"@YEARLY", "0 0 1 1 *"},
    {"@ANNUALLY", "0 0 1 1 *"},
    {"@MONTHLY", "0 0 1 * *"},
    {"@WEEKLY", "0 0 * * 0"},
    {"@DAILY", "0 0 * * *"},
    {"@MIDNIGHT", "0 0 * * *"},
    {"@HOURLY", "0 * * * *"},
};

const unsigned long long EVERY_HOUR = BIT(24) - 1;
// A date falls on a given weekday at least once in 40 years. February 29 can take that long.
const int SEARCH_YEARS = 40;

std::vector<std::string> splitFields(const std::string& text) {
    Scanner in(toUpper(text), "cron expression");
    std::vector<std::string> fields;
    for (in.skipSpaces(); !in.atEnd(); in.skipSpaces())
        fields.push_back(in.upTo(" \t"));

    if (fields.size() == 1) {
        for (std::size_t i = 0; i < COUNT_OF(NICKNAMES); ++i) {
            if (fields[0] == NICKNAMES[i].name)
                return splitFields(NICKNAMES[i].fields);
        }
    }
    if (fields.size() == 5)
        fields.insert(fields.begin(), "0");
    if (fields.size() != 6)
        in.fail("expected a nickname, or five or six fields");
    return fields;
}

int readValue(Scanner& in, const Field& field) {
    if (field.codes && isLetter(in.peek())) {
        int index = indexOfName(field.codes, field.cycle, in.letters());
        if (index < 0)
            in.fail("unknown name");
        return field.low + index;
    }
    int value = in.number();
    checkRange(field.name, value, field.low, field.high);
    return value;
}

int parseValue(const std::string& text, const Field& field) {
    Scanner in(text, field.name);
    int value = readValue(in, field);
    in.expectEnd();
    return value;
}

// One of *, a and a-b, each with an optional /step.
unsigned long long parseRange(const std::string& text, const Field& field) {
    Scanner in(text, field.name);
    int first = field.low;
    int last = field.high;
    if (!in.accept('*')) {
        first = readValue(in, field);
        if (in.accept('-'))
            last = readValue(in, field);
        else if (in.peek() != '/')
            last = first;
    }
    const int step = in.accept('/') ? in.number() : 1;
    checkRange("step", step, 1, field.cycle);
    in.expectEnd();

    // A range such as FRI-MON or 22-2 wraps around.
    if (last < first)
        last += field.cycle;
    unsigned long long bits = 0;
    for (int value = first; value <= last; value += step)
        bits |= BIT(field.low + (value - field.low) % field.cycle);
    return bits;
}

unsigned long long parseList(const std::string& text, const Field& field) {
    const std::vector<std::string> items = split(text, ',');
    unsigned long long bits = 0;
    for (std::size_t i = 0; i < items.size(); ++i)
        bits |= parseRange(items[i], field);
    return bits;
}

bool endsWith(const std::string& text, char c) {
    return !text.empty() && text[text.size() - 1] == c;
}

// The Monday to Friday closest to a day, without leaving its month.
int nearestWorkday(const Date& date) {
    switch (date.weekday()) {
    case SATURDAY:
        return date.day() == 1 ? 3 : date.day() - 1;
    case SUNDAY:
        return date == date.endOfMonth() ? date.day() - 2 : date.day() + 1;
    default:
        return date.day();
    }
}

}  // namespace

CronExpression::CronExpression(const std::string& text) {
    const std::vector<std::string> fields = splitFields(text);
    const std::string daysOfMonth = fields[3] == "?" ? "*" : fields[3];
    const std::string daysOfWeek = fields[5] == "?" ? "*" : fields[5];

    seconds_ = parseList(fields[0], SECOND_FIELD);
    minutes_ = parseList(fields[1], MINUTE_FIELD);
    hours_ = parseList(fields[2], HOUR_FIELD);
    parseDaysOfMonth(daysOfMonth);
    months_ = parseList(fields[4], MONTH_FIELD);
    parseDaysOfWeek(daysOfWeek);
    // Traditional cron looks only at the first character here, so */2 counts as unrestricted.
    eitherDayField_ = daysOfMonth[0] != '*' && daysOfWeek[0] != '*';
}

void CronExpression::parseDaysOfMonth(const std::string& field) {
    const std::vector<std::string> items = split(field, ',');
    for (std::size_t i = 0; i < items.size(); ++i) {
        const std::string& item = items[i];
        if (item == "L")
            daysBeforeEnd_ |= BIT(0);
        else if (item == "LW")
            lastWorkday_ = true;
        else if (item.compare(0, 2, "L-") == 0)
            daysBeforeEnd_ |= BIT(parseValue(item.substr(2), DAY_FIELD));
        else if (endsWith(item, 'W'))
            nearestWorkdays_ |= BIT(parseValue(item.substr(0, item.size() - 1), DAY_FIELD));
        else
            days_ |= parseRange(item, DAY_FIELD);
    }
}

void CronExpression::parseDaysOfWeek(const std::string& field) {
    const std::vector<std::string> items = split(field, ',');
    for (std::size_t i = 0; i < items.size(); ++i) {
        const std::string& item = items[i];
        if (item.find('#') != std::string::npos) {
            Scanner in(item, WEEKDAY_FIELD.name);
            const Weekday weekday = fromSundayBased(readValue(in, WEEKDAY_FIELD));
            in.expect('#');
            const int n = in.number();
            in.expectEnd();
            checkRange("week of the month", n, 1, 5);
            nthWeekdays_.push_back(NthWeekday{n, weekday});
        } else if (endsWith(item, 'L')) {
            const int number = parseValue(item.substr(0, item.size() - 1), WEEKDAY_FIELD);
            nthWeekdays_.push_back(NthWeekday{-1, fromSundayBased(number)});
        } else {
            weekdays_ |= parseRange(item, WEEKDAY_FIELD);
        }
    }
}

bool CronExpression::matchesDayOfMonth(const Date& date) const {
    const int length = daysInMonth(date.year(), date.month());
    if ((days_ & BIT(date.day())) || (daysBeforeEnd_ & BIT(length - date.day())))
        return true;
    if (lastWorkday_ && nearestWorkday(date.endOfMonth()) == date.day())
        return true;

    // The nearest workday is never more than two days away.
    const int lastTarget = std::min(date.day() + 2, length);
    for (int target = std::max(date.day() - 2, 1); target <= lastTarget; ++target) {
        if ((nearestWorkdays_ & BIT(target)) && nearestWorkday(Date(date.year(), date.month(), target)) == date.day())
            return true;
    }
    return false;
}

bool CronExpression::matchesDayOfWeek(const Date& date) const {
    const Weekday weekday = date.weekday();
    if (weekdays_ & BIT(sundayBased(weekday)))
        return true;

    for (std::vector<NthWeekday>::const_iterator it = nthWeekdays_.begin(); it != nthWeekdays_.end(); ++it) {
        if (it->weekday != weekday)
            continue;
        if (it->n < 0 ? date.day() + 7 > date.endOfMonth().day() : (date.day() + 6) / 7 == it->n)
            return true;
    }
    return false;
}

bool CronExpression::matchesDate(const Date& date) const {
    if (!(months_ & BIT(date.month())))
        return false;
    if (eitherDayField_)
        return matchesDayOfMonth(date) || matchesDayOfWeek(date);
    return matchesDayOfMonth(date) && matchesDayOfWeek(date);
}

bool CronExpression::matches(const DateTime& time) const {
    return (seconds_ & BIT(time.second())) && (minutes_ & BIT(time.minute())) && (hours_ & BIT(time.hour())) &&
           matchesDate(time.date());
}

// The first matching second of a day, going from `from` in a direction of 1 or -1. Returns -1 if there is none.
int CronExpression::findTimeOfDay(int from, int direction) const {
    int time = from;
    while (time >= 0 && time < DAY) {
        int unit;
        if (!(hours_ & BIT(time / 3600)))
            unit = 3600;
        else if (!(minutes_ & BIT(time / 60 % 60)))
            unit = 60;
        else if (!(seconds_ & BIT(time % 60)))
            unit = 1;
        else
            return time;
        time -= time % unit;
        time += direction > 0 ? unit : -1;
    }
    return -1;
}

bool CronExpression::search(Seconds from, int direction, DateTime& result) const {
    const bool forwards = direction > 0;
    const Date boundary = forwards ? Date::latest() : Date::earliest();
    if ((floorDiv(from, DAY) - boundary.dayNumber()) * direction > 0)
        return false;

    const DateTime origin = DateTime::fromSeconds(from);
    Date date = origin.date();
    int firstSecond = origin.secondOfDay();
    while ((date.year() - origin.date().year()) * direction <= SEARCH_YEARS) {
        if (matchesDate(date)) {
            const int time = findTimeOfDay(firstSecond, direction);
            if (time >= 0) {
                result = DateTime(date) + time;
                return true;
            }
        } else if (!(months_ & BIT(date.month()))) {
            date = forwards ? date.endOfMonth() : Date(date.year(), date.month(), 1);
        }

        if (date == boundary)
            break;
        if (forwards)
            ++date;
        else
            --date;
        firstSecond = forwards ? 0 : static_cast<int>(DAY - 1);
    }
    return false;
}

bool CronExpression::next(const DateTime& after, DateTime& result) const {
    return search(after.toSeconds() + 1, 1, result);
}

bool CronExpression::previous(const DateTime& before, DateTime& result) const {
    return search(before.toSeconds() - 1, -1, result);
}

bool CronExpression::next(Instant after, const TimeZone& zone, Instant& result) const {
    // Between two transitions, the wall clock runs evenly. So search one such stretch at a time.
    Instant from = after + 1;
    Seconds offset = zone.stateAt(after).offset;
    Instant unchangedUntil = after;
    DateTime local;
    while (search(from.unixTime() + offset, 1, local)) {
        const Instant candidate = Instant::fromUtc(local) - offset;
        const std::vector<Transition> changes = zone.transitions(unchangedUntil + 1, candidate + 1);
        if (!changes.empty()) {
            const Transition& change = changes.front();
            if (candidate < change.at + (change.offsetAfter - change.offsetBefore)) {
                result = change.at;
                return true;
            }
            from = unchangedUntil = change.at;
            offset = change.offsetAfter;
        } else if (hours_ != EVERY_HOUR && zone.lookup(local).earlier != candidate) {
            from = candidate + 1;
        } else {
            result = candidate;
            return true;
        }
    }
    return false;
}

}  // namespace almanac
