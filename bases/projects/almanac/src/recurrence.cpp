#include <algorithm>

#include "almanac/schedule.h"
#include "support.h"

namespace almanac {

using namespace detail;

namespace {

const char* const FREQUENCY_NAMES[] = {"SECONDLY", "MINUTELY", "HOURLY", "DAILY", "WEEKLY", "MONTHLY", "YEARLY"};
const char* const WEEKDAY_CODES[] = {"MO", "TU", "WE", "TH", "FR", "SA", "SU"};
// The length of a period, for the frequencies below DAILY.
const Seconds SHORT_PERIODS[] = {1, MINUTE, HOUR};

#define ONLY(frequency) (1u << (frequency))
#define ANY_FREQUENCY (~0u)

struct NumberPart {
    const char* name;
    std::vector<int> RecurrenceRule::*values;
    int low, high;  // a part that can count from the end has no 0
    unsigned frequencies;
};

const NumberPart NUMBER_PARTS[] = {
    {"BYMONTH", &RecurrenceRule::byMonth, 1, 12, ANY_FREQUENCY},
    {"BYWEEKNO", &RecurrenceRule::byWeekNo, -53, 53, ONLY(YEARLY)},
    {"BYYEARDAY", &RecurrenceRule::byYearDay, -366, 366, ~(ONLY(DAILY) | ONLY(WEEKLY) | ONLY(MONTHLY))},
    {"BYMONTHDAY", &RecurrenceRule::byMonthDay, -31, 31, ~ONLY(WEEKLY)},
    {"BYHOUR", &RecurrenceRule::byHour, 0, 23, ANY_FREQUENCY},
    {"BYMINUTE", &RecurrenceRule::byMinute, 0, 59, ANY_FREQUENCY},
    {"BYSECOND", &RecurrenceRule::bySecond, 0, 60, ANY_FREQUENCY},
    {"BYSETPOS", &RecurrenceRule::bySetPos, -366, 366, ANY_FREQUENCY},
};

Weekday readWeekday(Scanner& in) {
    int index = indexOfName(WEEKDAY_CODES, COUNT_OF(WEEKDAY_CODES), in.letters());
    if (index < 0)
        in.fail("expected a weekday");
    return static_cast<Weekday>(index);
}

NthWeekday readNthWeekday(Scanner& in) {
    NthWeekday day = {0, MONDAY};
    if (!isLetter(in.peek())) {
        int sign = in.optionalSign();
        day.n = sign * in.number();
        if (day.n == 0)
            in.fail("weekdays are counted from 1");
    }
    day.weekday = readWeekday(in);
    return day;
}

void readPart(Scanner& in, const std::string& name, RecurrenceRule& rule) {
    if (name == "FREQ") {
        int index = indexOfName(FREQUENCY_NAMES, COUNT_OF(FREQUENCY_NAMES), in.letters());
        if (index < 0)
            in.fail("unknown frequency");
        rule.frequency = static_cast<Frequency>(index);
    } else if (name == "INTERVAL") {
        rule.interval = in.number();
    } else if (name == "COUNT") {
        rule.count = in.number();
        if (rule.count == 0)
            throw RangeError("COUNT must be positive");
    } else if (name == "UNTIL") {
        rule.until = parseTimestamp(in.upTo(";"));
        rule.hasUntil = true;
    } else if (name == "WKST") {
        rule.weekStart = readWeekday(in);
    } else if (name == "BYDAY") {
        do {
            rule.byDay.push_back(readNthWeekday(in));
        } while (in.accept(','));
    } else {
        std::size_t i = 0;
        while (i < COUNT_OF(NUMBER_PARTS) && name != NUMBER_PARTS[i].name)
            ++i;
        if (i == COUNT_OF(NUMBER_PARTS))
            in.fail("unknown part " + name);
        do {
            int sign = in.optionalSign();
            (rule.*NUMBER_PARTS[i].values).push_back(sign * in.number());
        } while (in.accept(','));
    }
}

std::string writeUntil(const Timestamp& until) {
    if (until.hasOffset)
        return format("%Y%m%dT%H%M%SZ", until.toInstant().utc());
    return format(until.hasTime ? "%Y%m%dT%H%M%S" : "%Y%m%d", until.local);
}

// A part that is absent allows everything.
bool allows(const std::vector<int>& values, long long value) {
    return values.empty() || std::find(values.begin(), values.end(), value) != values.end();
}

bool allowsPosition(const std::vector<int>& values, int position, int length) {
    return allows(values, position) || allows(values, position - length - 1);
}

void sortUnique(std::vector<Seconds>& times) {
    std::sort(times.begin(), times.end());
    times.erase(std::unique(times.begin(), times.end()), times.end());
}

std::vector<Seconds> expandOffsets(const std::vector<Seconds>& offsets, const std::vector<int>& values, Seconds unit) {
    std::vector<Seconds> result;
    for (std::size_t i = 0; i < offsets.size(); ++i) {
        for (std::size_t j = 0; j < values.size(); ++j) {
            // BYSECOND=60 is legal, but names a leap second, which no DateTime has.
            if (values[j] < 60)
                result.push_back(offsets[i] + values[j] * unit);
        }
    }
    sortUnique(result);
    return result;
}

void keepPositions(std::vector<Seconds>& times, const std::vector<int>& positions) {
    if (positions.empty())
        return;
    const int size = static_cast<int>(times.size());
    std::vector<Seconds> kept;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        int index = positions[i] > 0 ? positions[i] - 1 : size + positions[i];
        if (index >= 0 && index < size)
            kept.push_back(times[index]);
    }
    sortUnique(kept);
    times.swap(kept);
}

Seconds greatestCommonDivisor(Seconds a, Seconds b) {
    return b == 0 ? a : greatestCommonDivisor(b, a % b);
}

}  // namespace

RecurrenceRule RecurrenceRule::parse(const std::string& text) {
    Scanner in(toUpper(text), "recurrence rule");
    RecurrenceRule rule;
    std::vector<std::string> seen;
    // Some programs write a semicolon after the last part.
    while (!in.atEnd()) {
        const std::string name = in.letters();
        if (std::find(seen.begin(), seen.end(), name) != seen.end())
            in.fail(name + " is given twice");
        seen.push_back(name);
        in.expect('=');
        readPart(in, name, rule);
        if (!in.atEnd())
            in.expect(';');
    }
    if (std::find(seen.begin(), seen.end(), "FREQ") == seen.end())
        in.fail("FREQ is missing");
    rule.validate();
    return rule;
}

void RecurrenceRule::validate() const {
    if (interval < 1)
        throw RangeError("INTERVAL must be positive");
    if (count < 0)
        throw RangeError("COUNT must be positive");
    if (count > 0 && hasUntil)
        throw RangeError("COUNT and UNTIL exclude each other");

    int partsInUse = byDay.empty() ? 0 : 1;
    for (std::size_t i = 0; i < COUNT_OF(NUMBER_PARTS); ++i) {
        const NumberPart& part = NUMBER_PARTS[i];
        const std::vector<int>& values = this->*part.values;
        if (values.empty())
            continue;
        ++partsInUse;
        if (!(part.frequencies & ONLY(frequency)))
            throw RangeError(std::string(part.name) + " does not go with " + FREQUENCY_NAMES[frequency]);
        for (std::size_t j = 0; j < values.size(); ++j) {
            checkRange(part.name, values[j], part.low, part.high);
            if (values[j] == 0 && part.low < 0)
                throw RangeError(std::string(part.name) + " cannot be 0");
        }
    }
    if (!bySetPos.empty() && partsInUse == 1)
        throw RangeError("BYSETPOS needs another BY part");

    for (std::size_t i = 0; i < byDay.size(); ++i) {
        checkRange("BYDAY", byDay[i].n, -53, 53);
        if (byDay[i].n != 0 && (frequency < MONTHLY || !byWeekNo.empty()))
            throw RangeError("a numbered BYDAY needs a month or a year to count in");
    }
}

std::string RecurrenceRule::toString() const {
    std::string text = std::string("FREQ=") + FREQUENCY_NAMES[frequency];
    if (interval != 1)
        text += ";INTERVAL=" + std::to_string(interval);
    if (count > 0)
        text += ";COUNT=" + std::to_string(count);
    if (hasUntil)
        text += ";UNTIL=" + writeUntil(until);

    for (std::size_t i = 0; i < byDay.size(); ++i) {
        text += i == 0 ? ";BYDAY=" : ",";
        if (byDay[i].n != 0)
            text += std::to_string(byDay[i].n);
        text += WEEKDAY_CODES[byDay[i].weekday];
    }
    for (std::size_t i = 0; i < COUNT_OF(NUMBER_PARTS); ++i) {
        const std::vector<int>& values = this->*NUMBER_PARTS[i].values;
        for (std::size_t j = 0; j < values.size(); ++j) {
            text += j == 0 ? std::string(";") + NUMBER_PARTS[i].name + '=' : ",";
            text += std::to_string(values[j]);
        }
    }
    if (weekStart != MONDAY)
        text += std::string(";WKST=") + WEEKDAY_CODES[weekStart];
    return text;
}

RecurrenceIterator::RecurrenceIterator(const RecurrenceRule& rule, const DateTime& start, const TimeZone& zone)
    : rule_(rule), start_(start), zone_(zone), lastDay_(Date::latest().dayNumber()), period_(0), nextPending_(0),
      produced_(0), finished_(false) {
    rule_.validate();
    fillDefaults();
    buildOffsets();
    if (offsets_.empty() || (rule_.frequency < DAILY && !clockIsReachable()))
        finished_ = true;
    // The two spare days allow for the offsets of UNTIL and of the zone.
    if (rule_.hasUntil)
        lastDay_ = std::min(lastDay_, rule_.until.local.date().dayNumber() + 2);
}

void RecurrenceIterator::stopAfter(const Date& lastDay) {
    lastDay_ = std::min(lastDay_, lastDay.dayNumber());
}

// What the rule leaves open within a period comes from the start. After this, days only need filtering.
void RecurrenceIterator::fillDefaults() {
    const Date& date = start_.date();
    if (rule_.byDay.empty() && rule_.byMonthDay.empty() && rule_.byYearDay.empty()) {
        if (rule_.frequency == WEEKLY || !rule_.byWeekNo.empty()) {
            rule_.byDay.push_back(NthWeekday{0, date.weekday()});
        } else if (rule_.frequency >= MONTHLY) {
            rule_.byMonthDay.push_back(date.day());
            if (rule_.frequency == YEARLY && rule_.byMonth.empty())
                rule_.byMonth.push_back(date.month());
        }
    }
    if (rule_.frequency > HOURLY && rule_.byHour.empty())
        rule_.byHour.push_back(start_.hour());
    if (rule_.frequency > MINUTELY && rule_.byMinute.empty())
        rule_.byMinute.push_back(start_.minute());
    if (rule_.frequency > SECONDLY && rule_.bySecond.empty())
        rule_.bySecond.push_back(start_.second());
}

void RecurrenceIterator::buildOffsets() {
    offsets_.assign(1, 0);
    if (rule_.frequency > HOURLY)
        offsets_ = expandOffsets(offsets_, rule_.byHour, HOUR);
    if (rule_.frequency > MINUTELY)
        offsets_ = expandOffsets(offsets_, rule_.byMinute, MINUTE);
    if (rule_.frequency > SECONDLY)
        offsets_ = expandOffsets(offsets_, rule_.bySecond, 1);
    // Up to a day, all periods that match look alike, so BYSETPOS can choose once for all of them.
    if (rule_.frequency <= DAILY)
        keepPositions(offsets_, rule_.bySetPos);
}

// Steps of two seconds from an even second never meet BYSECOND=1. A search would take hours to find that out.
bool RecurrenceIterator::clockIsReachable() const {
    const Seconds stride = greatestCommonDivisor(SHORT_PERIODS[rule_.frequency] * rule_.interval, DAY);
    for (Seconds time = start_.secondOfDay() % stride; time < DAY; time += stride) {
        if (clockMismatch(time) == 0)
            return true;
    }
    return false;
}

// The largest unit of the clock that rules out a short period, or 0 if none does.
Seconds RecurrenceIterator::clockMismatch(Seconds secondOfDay) const {
    if (!allows(rule_.byHour, secondOfDay / HOUR))
        return HOUR;
    if (rule_.frequency <= MINUTELY && !allows(rule_.byMinute, secondOfDay % HOUR / MINUTE))
        return MINUTE;
    if (rule_.frequency == SECONDLY && !allows(rule_.bySecond, secondOfDay % MINUTE))
        return 1;
    return 0;
}

bool RecurrenceIterator::matchesWeekday(const Date& date) const {
    const bool inMonth = rule_.frequency == MONTHLY || !rule_.byMonth.empty();
    const int position = inMonth ? date.day() : date.dayOfYear();
    const int length = inMonth ? daysInMonth(date.year(), date.month()) : daysInYear(date.year());
    const int fromStart = (position - 1) / 7 + 1;
    const int fromEnd = -((length - position) / 7 + 1);
    const Weekday weekday = date.weekday();

    for (std::vector<NthWeekday>::const_iterator it = rule_.byDay.begin(); it != rule_.byDay.end(); ++it) {
        if (it->weekday == weekday && (it->n == 0 || it->n == fromStart || it->n == fromEnd))
            return true;
    }
    return false;
}

bool RecurrenceIterator::matchesDate(const Date& date) const {
    if (!allows(rule_.byMonth, date.month()))
        return false;
    if (!allowsPosition(rule_.byMonthDay, date.day(), daysInMonth(date.year(), date.month())))
        return false;
    if (!allowsPosition(rule_.byYearDay, date.dayOfYear(), daysInYear(date.year())))
        return false;
    if (!rule_.byDay.empty() && !matchesWeekday(date))
        return false;
    if (rule_.byWeekNo.empty())
        return true;
    const WeekDate week = date.weekDate(rule_.weekStart);
    return allowsPosition(rule_.byWeekNo, week.week, weeksInYear(week.year, rule_.weekStart));
}

// The day numbers of the current period, for DAILY and above. Returns false if it begins too late.
bool RecurrenceIterator::periodBounds(long long& first, long long& last) const {
    const Date& date = start_.date();
    switch (rule_.frequency) {
    case YEARLY: {
        // Numbered weeks reach across New Year, and must not be cut there.
        const bool byWeeks = !rule_.byWeekNo.empty();
        const long long wideYear = (byWeeks ? date.weekDate(rule_.weekStart).year : date.year()) + period_;
        if (wideYear > MAX_YEAR)
            return false;
        const int year = static_cast<int>(wideYear);
        first = byWeeks ? firstDayOfWeekOne(year, rule_.weekStart) : dayNumberOf(year, 1, 1);
        last = first + (byWeeks ? weeksInYear(year, rule_.weekStart) * 7 : daysInYear(year)) - 1;
        break;
    }
    case MONTHLY: {
        const long long index = date.year() * 12 + (date.month() - 1) + period_;
        if (index / 12 > MAX_YEAR)
            return false;
        const Date month(static_cast<int>(index / 12), static_cast<int>(index % 12) + 1, 1);
        first = month.dayNumber();
        last = month.endOfMonth().dayNumber();
        break;
    }
    case WEEKLY:
        first = date.dayNumber() - daysUntil(rule_.weekStart, date.weekday()) + period_ * 7;
        last = first + 6;
        break;
    default:
        first = last = date.dayNumber() + period_;
        break;
    }
    return first <= lastDay_;
}

bool RecurrenceIterator::loadLongPeriod() {
    long long first, last;
    if (!periodBounds(first, last))
        return false;
    period_ += rule_.interval;

    const Date lastDate = Date::fromDayNumber(std::min<long long>(last, Date::latest().dayNumber()));
    Date date = Date::fromDayNumber(std::max<long long>(first, Date::earliest().dayNumber()));
    for (;; ++date) {
        if (matchesDate(date)) {
            const Seconds midnight = date.dayNumber() * DAY;
            for (std::size_t i = 0; i < offsets_.size(); ++i)
                pending_.push_back(midnight + offsets_[i]);
        }
        if (date == lastDate)
            break;
    }
    if (rule_.frequency > DAILY)
        keepPositions(pending_, rule_.bySetPos);
    return true;
}

bool RecurrenceIterator::loadShortPeriod() {
    const Seconds unit = SHORT_PERIODS[rule_.frequency];
    const Seconds begin = (floorDiv(start_.toSeconds(), unit) + period_) * unit;
    if (floorDiv(begin, DAY) > lastDay_)
        return false;

    const DateTime time = DateTime::fromSeconds(begin);
    const Seconds mismatch = matchesDate(time.date()) ? clockMismatch(time.secondOfDay()) : DAY;
    if (mismatch == 0) {
        for (std::size_t i = 0; i < offsets_.size(); ++i)
            pending_.push_back(begin + offsets_[i]);
        period_ += rule_.interval;
    } else {
        // No other period in this day, hour or minute can match either.
        const Seconds remaining = mismatch - floorMod(begin, mismatch);
        const Seconds step = unit * rule_.interval;
        period_ += (remaining + step - 1) / step * rule_.interval;
    }
    return true;
}

bool RecurrenceIterator::isPastUntil(const DateTime& time) const {
    if (!rule_.hasUntil)
        return false;
    if (rule_.until.hasOffset)
        return zone_.toInstant(time) > rule_.until.toInstant();
    if (rule_.until.hasTime)
        return time > rule_.until.local;
    return time.date() > rule_.until.local.date();
}

bool RecurrenceIterator::next(DateTime& result) {
    while (!finished_) {
        if (nextPending_ == pending_.size()) {
            pending_.clear();
            nextPending_ = 0;
            finished_ = !(rule_.frequency < DAILY ? loadShortPeriod() : loadLongPeriod());
            continue;
        }

        const DateTime time = DateTime::fromSeconds(pending_[nextPending_++]);
        if (time < start_)
            continue;
        if (time.date().dayNumber() > lastDay_ || isPastUntil(time))
            break;
        if (++produced_ == rule_.count)
            finished_ = true;
        result = time;
        return true;
    }
    finished_ = true;
    return false;
}

std::vector<DateTime> RecurrenceIterator::take(std::size_t limit) {
    std::vector<DateTime> times;
    DateTime time;
    while (times.size() < limit && next(time))
        times.push_back(time);
    return times;
}

}  // namespace almanac
