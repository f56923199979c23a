#include <algorithm>
#include <cstdlib>

#include "support.h"

namespace almanac {

using namespace detail;

namespace {

const std::size_t MIN_ABBREVIATION_LENGTH = 3;
const int MAX_OFFSET_HOURS = 24;
const int MAX_CHANGE_HOURS = 167;  // RFC 8536 extends POSIX here
const int JULIAN_MARCH_FIRST = 60;
// POSIX leaves the default open. Most systems use the rules of the United States.
const char* const DEFAULT_RULES = ",M3.2.0,M11.1.0";

std::string readAbbreviation(Scanner& in) {
    std::string name;
    if (in.accept('<')) {
        while (isLetter(in.peek()) || isDigit(in.peek()) || in.peek() == '+' || in.peek() == '-')
            name += in.take();
        in.expect('>');
    } else {
        name = in.letters();
    }
    if (name.size() < MIN_ABBREVIATION_LENGTH)
        in.fail("expected a name of three or more characters");
    return name;
}

Seconds readClock(Scanner& in, int maxHours) {
    const int sign = in.optionalSign();
    const int hours = in.number();
    checkRange("hour", hours, 0, maxHours);

    Seconds total = hours * HOUR;
    for (Seconds unit = MINUTE; unit > 0 && in.accept(':'); unit /= 60) {
        int count = in.number();
        checkRange(unit == MINUTE ? "minute" : "second", count, 0, 59);
        total += count * unit;
    }
    return sign * total;
}

ChangeRule readChangeRule(Scanner& in) {
    ChangeRule rule;
    in.expect(',');
    if (in.accept('M')) {
        rule.month = in.number();
        in.expect('.');
        rule.week = in.number();
        in.expect('.');
        int weekday = in.number();
        checkRange("weekday", weekday, 0, 6);
        rule.weekday = fromSundayBased(weekday);
    } else {
        rule.kind = in.accept('J') ? ChangeRule::JULIAN_DAY : ChangeRule::ZERO_BASED_DAY;
        rule.day = in.number();
    }
    if (in.accept('/'))
        rule.time = readClock(in, MAX_CHANGE_HOURS);
    return rule;
}

void checkChangeRule(const ChangeRule& rule) {
    if (rule.kind == ChangeRule::MONTH_WEEK_DAY) {
        checkRange("month", rule.month, 1, 12);
        checkRange("week", rule.week, 1, 5);
    } else {
        checkRange("day", rule.day, rule.kind == ChangeRule::JULIAN_DAY ? 1 : 0, 365);
    }
    checkRange("hour", rule.time / HOUR, -MAX_CHANGE_HOURS, MAX_CHANGE_HOURS);
}

// Works with day numbers, because the neighbours of the years 1 and 9999 are needed too.
Seconds localTimeOfChange(const ChangeRule& rule, int year) {
    int day = 0;
    switch (rule.kind) {
    case ChangeRule::JULIAN_DAY:
        day = dayNumberOf(year, 1, 1) + rule.day - 1;
        if (rule.day >= JULIAN_MARCH_FIRST && isLeapYear(year))
            ++day;
        break;
    case ChangeRule::ZERO_BASED_DAY:
        day = dayNumberOf(year, 1, 1) + rule.day;
        break;
    case ChangeRule::MONTH_WEEK_DAY: {
        const int first = dayNumberOf(year, rule.month, 1);
        day = first + daysUntil(weekdayOf(first), rule.weekday) + (rule.week - 1) * 7;
        if (day - first >= daysInMonth(year, rule.month))
            day -= 7;
        break;
    }
    }
    return day * DAY + rule.time;
}

int nearestYear(Instant instant) {
    long long day = floorDiv(instant.unixTime(), DAY);
    day = std::max<long long>(day, Date::earliest().dayNumber());
    day = std::min<long long>(day, Date::latest().dayNumber());
    return Date::fromDayNumber(day).year();
}

std::string writeAbbreviation(const std::string& name) {
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (!isLetter(name[i]))
            return '<' + name + '>';
    }
    return name;
}

std::string writeClock(Seconds time) {
    const Seconds size = std::llabs(time);
    std::string text = (time < 0 ? "-" : "") + std::to_string(size / HOUR);
    if (size % HOUR != 0)
        text += ':' + padNumber(size % HOUR / MINUTE, 2);
    if (size % MINUTE != 0)
        text += ':' + padNumber(size % MINUTE, 2);
    return text;
}

std::string writeChangeRule(const ChangeRule& rule) {
    std::string text = ",";
    if (rule.kind == ChangeRule::MONTH_WEEK_DAY) {
        text += 'M' + std::to_string(rule.month) + '.' + std::to_string(rule.week) + '.' +
                std::to_string(sundayBased(rule.weekday));
    } else {
        if (rule.kind == ChangeRule::JULIAN_DAY)
            text += 'J';
        text += std::to_string(rule.day);
    }
    if (rule.time != ChangeRule().time)
        text += '/' + writeClock(rule.time);
    return text;
}

}  // namespace

TimeZone::TimeZone() : TimeZone("UTC", 0) {}

TimeZone::TimeZone(const std::string& abbreviation, Seconds offset)
    : standard_{abbreviation, offset, false}, daylight_(standard_), hasDaylight_(false) {
    checkRange("hour of the offset", offset / HOUR, -MAX_OFFSET_HOURS, MAX_OFFSET_HOURS);
}

TimeZone TimeZone::parse(const std::string& text) {
    Scanner in(text, "time zone");
    const std::string standardName = readAbbreviation(in);
    // POSIX counts offsets westwards.
    const Seconds standardOffset = -readClock(in, MAX_OFFSET_HOURS);
    TimeZone zone(standardName, standardOffset);
    if (in.atEnd())
        return zone;

    const std::string daylightName = readAbbreviation(in);
    Seconds daylightOffset = standardOffset + HOUR;
    if (!in.atEnd() && in.peek() != ',')
        daylightOffset = -readClock(in, MAX_OFFSET_HOURS);
    if (in.atEnd())
        return parse(text + DEFAULT_RULES);

    const ChangeRule start = readChangeRule(in);
    const ChangeRule end = readChangeRule(in);
    in.expectEnd();
    zone.setDaylight(daylightName, daylightOffset, start, end);
    return zone;
}

void TimeZone::setDaylight(const std::string& abbreviation, Seconds offset, const ChangeRule& start,
                           const ChangeRule& end) {
    checkRange("hour of the offset", offset / HOUR, -MAX_OFFSET_HOURS, MAX_OFFSET_HOURS);
    checkChangeRule(start);
    checkChangeRule(end);
    daylight_ = ZoneState{abbreviation, offset, true};
    start_ = start;
    end_ = end;
    hasDaylight_ = true;
}

Instant TimeZone::daylightStart(int year) const {
    return Instant(localTimeOfChange(start_, year) - standard_.offset);
}

Instant TimeZone::daylightEnd(int year) const {
    return Instant(localTimeOfChange(end_, year) - daylight_.offset);
}

bool TimeZone::isDaylight(Instant instant) const {
    if (!hasDaylight_)
        return false;

    // A change can spill into the year before or after its own, so find the last start that has passed.
    int year = nearestYear(instant) + 1;
    const int oldestYear = year - 3;
    while (year > oldestYear && instant < daylightStart(year))
        --year;

    const Instant start = daylightStart(year);
    Instant end = daylightEnd(year);
    // South of the equator, summer lasts into the next year.
    if (end < start)
        end = daylightEnd(year + 1);
    return instant >= start && instant < end;
}

Seconds TimeZone::offsetAt(Instant instant) const {
    return isDaylight(instant) ? daylight_.offset : standard_.offset;
}

ZoneState TimeZone::stateAt(Instant instant) const {
    return isDaylight(instant) ? daylight_ : standard_;
}

DateTime TimeZone::toLocal(Instant instant) const {
    return (instant + offsetAt(instant)).utc();
}

LocalLookup TimeZone::lookup(const DateTime& local) const {
    const Instant asStandard = Instant::fromUtc(local) - standard_.offset;
    const Instant asDaylight = Instant::fromUtc(local) - daylight_.offset;
    const bool standardHolds = !isDaylight(asStandard);
    const bool daylightHolds = isDaylight(asDaylight);

    LocalLookup result;
    if (standardHolds != daylightHolds) {
        result.kind = LocalLookup::UNIQUE;
        result.earlier = result.later = standardHolds ? asStandard : asDaylight;
    } else {
        result.kind = standardHolds ? LocalLookup::OVERLAP : LocalLookup::GAP;
        // Daylight time is not always ahead: in Ireland, it is the time of winter.
        result.earlier = std::min(asStandard, asDaylight);
        result.later = std::max(asStandard, asDaylight);
    }
    return result;
}

Instant TimeZone::toInstant(const DateTime& local, Disambiguation choice) const {
    const LocalLookup found = lookup(local);
    const bool inGap = found.kind == LocalLookup::GAP;
    switch (choice) {
    case OFFSET_BEFORE:
        return inGap ? found.later : found.earlier;
    case LATER:
        return found.later;
    case REJECT:
        if (found.kind != LocalLookup::UNIQUE)
            throw RangeError(format("%FT%T", local) + (inGap ? " is skipped" : " occurs twice"));
        break;
    case EARLIER:
        break;
    }
    return found.earlier;
}

Instant TimeZone::add(Instant instant, const Duration& duration) const {
    // A needless trip through the wall clock would forget which half of an overlap this is.
    if (duration.months() != 0 || duration.days() != 0)
        instant = toInstant(toLocal(instant) + Duration(duration.months(), duration.days(), 0));
    return instant + duration.seconds();
}

std::vector<Transition> TimeZone::transitions(Instant from, Instant to) const {
    std::vector<Transition> result;
    if (!hasDaylight_)
        return result;

    std::vector<Instant> candidates;
    const int lastYear = nearestYear(to) + 1;
    for (int year = nearestYear(from) - 1; year <= lastYear; ++year) {
        candidates.push_back(daylightStart(year));
        candidates.push_back(daylightEnd(year));
    }
    std::sort(candidates.begin(), candidates.end());

    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const Instant at = candidates[i];
        if (at < from || at >= to)
            continue;
        // With daylight time all year, each end meets the next start, and nothing changes.
        const Transition transition = {at, offsetAt(at - 1), offsetAt(at)};
        if (transition.offsetBefore != transition.offsetAfter)
            result.push_back(transition);
    }
    return result;
}

std::string TimeZone::toString() const {
    std::string text = writeAbbreviation(standard_.abbreviation) + writeClock(-standard_.offset);
    if (hasDaylight_) {
        text += writeAbbreviation(daylight_.abbreviation);
        if (daylight_.offset != standard_.offset + HOUR)
            text += writeClock(-daylight_.offset);
        text += writeChangeRule(start_) + writeChangeRule(end_);
    }
    return text;
}

}  // namespace almanac
