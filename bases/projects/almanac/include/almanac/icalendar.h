// iCalendar (RFC 5545): the syntax of any component, and the meaning of events.
#ifndef ALMANAC_ICALENDAR_H
#define ALMANAC_ICALENDAR_H

#include <map>

#include "almanac/schedule.h"

namespace almanac {

// Values are held without quotes, and with the ^ escapes of RFC 6868 resolved.
struct Parameter {
    std::string name;
    std::vector<std::string> values;
};

// The value is held as in the file, because only its type says whether escapes apply.
struct Property {
    std::string name;
    std::vector<Parameter> parameters;
    std::string value;

    Property() {}
    Property(const std::string& propertyName, const std::string& rawValue);
    static Property parse(const std::string& unfoldedLine);

    // The first value, or "" if there is no such parameter.
    std::string parameter(const std::string& parameterName) const;
    void setParameter(const std::string& parameterName, const std::string& parameterValue);
    std::string toString() const;
};

struct Component {
    std::string name;
    std::vector<Property> properties;
    std::vector<Component> children;

    explicit Component(const std::string& componentName);
    // The text must hold exactly one outermost component. Lines may end in CRLF or LF.
    static Component parse(const std::string& text);

    // The first property of that name. find() returns null if there is none, and require() throws.
    const Property* find(const std::string& propertyName) const;
    const Property& require(const std::string& propertyName) const;
    // The unescaped value, or "".
    std::string text(const std::string& propertyName) const;
    void add(const std::string& propertyName, const std::string& rawValue);
    std::string toString() const;
};

std::string escapeText(const std::string& text);
std::string unescapeText(const std::string& value);
// Splits at the commas that are not escaped, and unescapes each item.
std::vector<std::string> unescapeTextList(const std::string& value);
// Breaks a line into pieces of at most 75 bytes, and ends each with CRLF.
std::string foldLine(const std::string& line);

// Takes the rules that are in force last, and applies them to all years.
TimeZone readTimeZone(const Component& vtimezone);
// A VFREEBUSY for the busy time in the window. The caller adds UID and DTSTAMP.
Component writeFreeBusy(const IntervalSet& busy, const Interval& window);
IntervalSet readFreeBusy(const Component& vfreebusy);

struct Occurrence {
    std::string uid;
    std::string summary;
    Interval when;
    bool allDay;
    bool blocksTime;
};

class Calendar {
public:
    // Dates, and times that name no zone, are read in the local zone.
    explicit Calendar(const TimeZone& localZone = TimeZone());

    // For a TZID that files use without describing it.
    void defineZone(const std::string& id, const TimeZone& zone);
    // Adds the zones and events of a VCALENDAR. If it throws, the calendar stays as it was.
    void load(const Component& vcalendar);

    // Those that reach into the window, in order of their start.
    std::vector<Occurrence> occurrences(const Interval& window) const;
    IntervalSet busy(const Interval& window) const;

private:
    struct Moment {
        DateTime local;
        TimeZone zone;
        bool dateOnly;

        Instant instant() const { return zone.toInstant(local); }
    };

    struct Event {
        std::string uid, summary;
        Moment start;
        Duration length;
        std::vector<RecurrenceRule> rules;
        std::vector<Interval> additions;
        std::vector<Moment> exclusions;
        bool isOverride = false;
        Instant replaces;
        bool cancelled = false;
        bool transparent = false;

        Interval beginningAt(const Moment& moment) const;
        bool excludes(Instant instant) const;
        std::vector<Interval> expand(const Interval& window) const;
    };

    Moment readMoment(const Property& property, const std::string& value) const;
    Duration readLength(const Component& vevent, const Moment& start) const;
    Interval readAddition(const Event& event, const Property& rdate, const std::string& value) const;
    Event readEvent(const Component& vevent) const;
    bool isReplaced(const std::string& uid, Instant start) const;

    TimeZone localZone_;
    std::map<std::string, TimeZone> zones_;
    std::vector<Event> events_;
};

}  // namespace almanac

#endif
