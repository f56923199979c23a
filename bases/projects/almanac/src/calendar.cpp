#include <algorithm>

#include "almanac/icalendar.h"
#include "support.h"

namespace almanac {

using namespace detail;

namespace {

const int LAST_WEEK = 5;

std::string writeUtc(Instant instant) {
    return format("%Y%m%dT%H%M%SZ", instant.utc());
}

// A STANDARD or DAYLIGHT part of a VTIMEZONE.
struct Observance {
    std::string abbreviation;
    Seconds offset = 0;
    DateTime onset;
    bool endless = false;
    RecurrenceRule rule;
};

Observance readObservance(const Component& component) {
    Observance observance;
    observance.offset = parseOffset(component.require("TZOFFSETTO").value);
    observance.onset = parseTimestamp(component.require("DTSTART").value).local;
    observance.abbreviation = component.text("TZNAME");
    if (observance.abbreviation.empty())
        observance.abbreviation = formatOffset(observance.offset, false);

    if (const Property* rrule = component.find("RRULE")) {
        observance.rule = RecurrenceRule::parse(rrule->value);
        observance.endless = !observance.rule.hasUntil && observance.rule.count == 0;
    }
    return observance;
}

ChangeRule toChangeRule(const Observance& observance) {
    const RecurrenceRule& rule = observance.rule;
    const bool oneWeekdayAYear = rule.frequency == YEARLY && rule.interval == 1 && rule.byMonth.size() == 1 &&
                                 rule.byDay.size() == 1 && rule.byMonthDay.empty() && rule.byYearDay.empty();
    const int n = oneWeekdayAYear ? rule.byDay[0].n : 0;
    if (n != -1 && (n < 1 || n >= LAST_WEEK))
        throw Error("unsupported time zone rule " + rule.toString());

    ChangeRule change;
    change.month = rule.byMonth[0];
    change.week = n < 0 ? LAST_WEEK : n;
    change.weekday = rule.byDay[0].weekday;
    change.time = observance.onset.secondOfDay();
    return change;
}

bool startsEarlier(const Interval& a, const Interval& b) {
    return a.start < b.start;
}

bool startsTogether(const Interval& a, const Interval& b) {
    return a.start == b.start;
}

bool comesFirst(const Occurrence& a, const Occurrence& b) {
    if (a.when.start != b.when.start)
        return a.when.start < b.when.start;
    return a.uid < b.uid;
}

// An event without length overlaps nothing, but should be listed all the same.
bool reachesInto(const Interval& when, const Interval& window) {
    return when.overlaps(window) || (when.start >= window.start && when.start < window.end);
}

}  // namespace

TimeZone readTimeZone(const Component& vtimezone) {
    Observance standard, daylight, newest;
    bool found = false;
    for (std::size_t i = 0; i < vtimezone.children.size(); ++i) {
        const Component& child = vtimezone.children[i];
        if (child.name != "STANDARD" && child.name != "DAYLIGHT")
            continue;
        const Observance observance = readObservance(child);
        if (!found || observance.onset > newest.onset)
            newest = observance;
        found = true;

        Observance& current = child.name == "STANDARD" ? standard : daylight;
        if (observance.endless && (!current.endless || observance.onset > current.onset))
            current = observance;
    }
    if (!found)
        throw ParseError("VTIMEZONE lacks STANDARD and DAYLIGHT");

    if (!standard.endless || !daylight.endless)
        return TimeZone(newest.abbreviation, newest.offset);
    TimeZone zone(standard.abbreviation, standard.offset);
    zone.setDaylight(daylight.abbreviation, daylight.offset, toChangeRule(daylight), toChangeRule(standard));
    return zone;
}

Component writeFreeBusy(const IntervalSet& busy, const Interval& window) {
    Component component("VFREEBUSY");
    component.add("DTSTART", writeUtc(window.start));
    component.add("DTEND", writeUtc(window.end));
    const IntervalSet visible = busy & IntervalSet(window);
    for (IntervalSet::const_iterator it = visible.begin(); it != visible.end(); ++it)
        component.add("FREEBUSY", writeUtc(it->start) + '/' + writeUtc(it->end));
    return component;
}

IntervalSet readFreeBusy(const Component& vfreebusy) {
    IntervalSet busy;
    for (std::size_t i = 0; i < vfreebusy.properties.size(); ++i) {
        const Property& property = vfreebusy.properties[i];
        // The standard wants an unknown FBTYPE to count as busy.
        if (property.name != "FREEBUSY" || toUpper(property.parameter("FBTYPE")) == "FREE")
            continue;
        const std::vector<std::string> periods = split(property.value, ',');
        for (std::size_t j = 0; j < periods.size(); ++j)
            busy.add(Interval::parse(periods[j]));
    }
    return busy;
}

Interval Calendar::Event::beginningAt(const Moment& moment) const {
    // Counting days from the nominal time keeps a gap at the start from shifting the end as well.
    const Instant begin = moment.instant();
    const Instant end = moment.zone.toInstant(moment.local + length.days() * DAY) + length.seconds();
    return Interval(begin, end);
}

bool Calendar::Event::excludes(Instant instant) const {
    for (std::vector<Moment>::const_iterator it = exclusions.begin(); it != exclusions.end(); ++it) {
        if (it->dateOnly ? start.zone.toLocal(instant).date() == it->local.date() : it->instant() == instant)
            return true;
    }
    return false;
}

std::vector<Interval> Calendar::Event::expand(const Interval& window) const {
    // Additions come first, so that one with a length of its own wins over a duplicate.
    std::vector<Interval> all = additions;
    all.push_back(beginningAt(start));
    for (std::size_t i = 0; i < rules.size(); ++i) {
        RecurrenceIterator iterator(rules[i], start.local, start.zone);
        iterator.stopAfter(start.zone.toLocal(window.end).date());
        Moment moment = start;
        while (iterator.next(moment.local))
            all.push_back(beginningAt(moment));
    }
    std::stable_sort(all.begin(), all.end(), startsEarlier);
    all.erase(std::unique(all.begin(), all.end(), startsTogether), all.end());

    std::vector<Interval> result;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (reachesInto(all[i], window) && !excludes(all[i].start))
            result.push_back(all[i]);
    }
    return result;
}

Calendar::Calendar(const TimeZone& localZone) : localZone_(localZone) {}

void Calendar::defineZone(const std::string& id, const TimeZone& zone) {
    zones_[id] = zone;
}

Calendar::Moment Calendar::readMoment(const Property& property, const std::string& value) const {
    const Timestamp stamp = parseTimestamp(value);
    if (stamp.hasTime && toUpper(property.parameter("VALUE")) == "DATE")
        throw ParseError(property.name + " should be a date, but has a time");

    Moment moment = {stamp.local, localZone_, !stamp.hasTime};
    const std::string zoneId = property.parameter("TZID");
    if (stamp.hasOffset) {
        moment.zone = TimeZone(formatOffset(stamp.offset, false), stamp.offset);
    } else if (stamp.hasTime && !zoneId.empty()) {
        std::map<std::string, TimeZone>::const_iterator found = zones_.find(zoneId);
        if (found == zones_.end())
            throw Error("unknown time zone " + zoneId);
        moment.zone = found->second;
    }
    return moment;
}

Duration Calendar::readLength(const Component& vevent, const Moment& start) const {
    const Property* dtend = vevent.find("DTEND");
    const Property* duration = vevent.find("DURATION");
    if (dtend && duration)
        throw ParseError("DTEND and DURATION exclude each other");

    Duration length(0, start.dateOnly ? 1 : 0, 0);
    if (duration) {
        length = Duration::parse(duration->value);
        if (length.months() != 0)
            throw ParseError("DURATION cannot have months or years");
    } else if (dtend) {
        const Moment end = readMoment(*dtend, dtend->value);
        if (end.dateOnly != start.dateOnly)
            throw ParseError("only one of DTSTART and DTEND has a time");
        if (start.dateOnly)
            length = Duration(0, end.local.date() - start.local.date(), 0);
        else
            length = Duration(0, 0, end.instant() - start.instant());
    }
    if (length.days() < 0 || length.seconds() < 0)
        throw RangeError("event ends before it starts");
    return length;
}

Interval Calendar::readAddition(const Event& event, const Property& rdate, const std::string& value) const {
    const std::size_t slash = value.find('/');
    const Moment begin = readMoment(rdate, value.substr(0, slash));
    if (slash == std::string::npos)
        return event.beginningAt(begin);

    const std::string rest = value.substr(slash + 1);
    if (rest.find('P') != std::string::npos)
        return Interval(begin.instant(), begin.zone.add(begin.instant(), Duration::parse(rest)));
    return Interval(begin.instant(), readMoment(rdate, rest).instant());
}

Calendar::Event Calendar::readEvent(const Component& vevent) const {
    Event event;
    event.uid = vevent.text("UID");
    event.summary = vevent.text("SUMMARY");
    event.cancelled = toUpper(vevent.text("STATUS")) == "CANCELLED";
    event.transparent = toUpper(vevent.text("TRANSP")) == "TRANSPARENT";
    const Property& dtstart = vevent.require("DTSTART");
    event.start = readMoment(dtstart, dtstart.value);
    event.length = readLength(vevent, event.start);

    for (std::size_t i = 0; i < vevent.properties.size(); ++i) {
        const Property& property = vevent.properties[i];
        if (property.name == "RRULE") {
            RecurrenceRule rule = RecurrenceRule::parse(property.value);
            if (event.start.dateOnly) {
                if (rule.frequency < DAILY)
                    throw RangeError("an all-day event cannot repeat within a day");
                // Section 3.3.10 says to ignore these for a start without a time.
                rule.byHour.clear();
                rule.byMinute.clear();
                rule.bySecond.clear();
                rule.validate();
            }
            event.rules.push_back(rule);
        } else if (property.name == "RDATE" || property.name == "EXDATE") {
            const std::vector<std::string> values = split(property.value, ',');
            for (std::size_t j = 0; j < values.size(); ++j) {
                if (property.name == "RDATE")
                    event.additions.push_back(readAddition(event, property, values[j]));
                else
                    event.exclusions.push_back(readMoment(property, values[j]));
            }
        } else if (property.name == "RECURRENCE-ID") {
            if (!property.parameter("RANGE").empty())
                throw Error("RECURRENCE-ID with RANGE is not supported");
            event.isOverride = true;
            event.replaces = readMoment(property, property.value).instant();
        }
    }
    return event;
}

void Calendar::load(const Component& vcalendar) {
    if (vcalendar.name != "VCALENDAR")
        throw ParseError("expected VCALENDAR, not " + vcalendar.name);

    typedef std::vector<Component>::const_iterator Iterator;
    Calendar updated = *this;
    // A zone may be described after the events that use it.
    for (Iterator it = vcalendar.children.begin(); it != vcalendar.children.end(); ++it) {
        if (it->name == "VTIMEZONE")
            updated.defineZone(unescapeText(it->require("TZID").value), readTimeZone(*it));
    }
    for (Iterator it = vcalendar.children.begin(); it != vcalendar.children.end(); ++it) {
        if (it->name == "VEVENT")
            updated.events_.push_back(updated.readEvent(*it));
    }
    zones_.swap(updated.zones_);
    events_.swap(updated.events_);
}

bool Calendar::isReplaced(const std::string& uid, Instant start) const {
    for (std::vector<Event>::const_iterator it = events_.begin(); it != events_.end(); ++it) {
        if (it->isOverride && it->replaces == start && it->uid == uid)
            return true;
    }
    return false;
}

std::vector<Occurrence> Calendar::occurrences(const Interval& window) const {
    std::vector<Occurrence> result;
    for (std::vector<Event>::const_iterator event = events_.begin(); event != events_.end(); ++event) {
        if (event->cancelled)
            continue;
        const std::vector<Interval> times = event->expand(window);
        for (std::size_t i = 0; i < times.size(); ++i) {
            if (!event->isOverride && isReplaced(event->uid, times[i].start))
                continue;
            result.push_back(
                Occurrence{event->uid, event->summary, times[i], event->start.dateOnly, !event->transparent});
        }
    }
    std::stable_sort(result.begin(), result.end(), comesFirst);
    return result;
}

IntervalSet Calendar::busy(const Interval& window) const {
    const std::vector<Occurrence> all = occurrences(window);
    IntervalSet result;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i].blocksTime)
            result.add(all[i].when);
    }
    return result & IntervalSet(window);
}

}  // namespace almanac
