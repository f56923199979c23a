#include "almanac/icalendar.h"

#include "helpers.h"

using namespace almanac;

namespace {

std::string wrap(const std::string& name, const std::string& body) {
    return "BEGIN:" + name + "\n" + body + "END:" + name + "\n";
}

std::string event(const std::string& body) {
    return wrap("VEVENT", body);
}

std::string observance(const char* kind, const std::string& onset, const std::string& offset, const std::string& rule) {
    return wrap(kind, "DTSTART:" + onset + "\nTZOFFSETTO:" + offset + "\n" +
                          (rule.empty() ? "" : "RRULE:FREQ=YEARLY;" + rule + "\n"));
}

TimeZone zoneOf(const std::string& body) {
    return readTimeZone(Component::parse(wrap("VTIMEZONE", body)));
}

Calendar calendarOf(const std::string& body) {
    Calendar calendar(TimeZone::parse(BERLIN));
    calendar.defineZone("NY", TimeZone::parse(NEW_YORK));
    calendar.load(Component::parse(wrap("VCALENDAR", body)));
    return calendar;
}

Interval march(int firstDay = 1, int lastDay = 31) {
    return Interval(utc(2024, 3, firstDay), utc(2024, 3, lastDay) + DAY);
}

// Each occurrence as its day and time in UTC, and its length.
std::string agenda(const std::string& body, const Interval& window = march()) {
    std::string text;
    for (const Occurrence& it : calendarOf(body).occurrences(window))
        appendWord(text, format("%dT%R/", it.when.start.utc()) + Duration(0, 0, it.when.length()).toString());
    return text;
}

}  // namespace

TEST_SUITE_BEGIN("iCalendar syntax");

TEST_CASE("text escapes its separators and line breaks") {
    CHECK(escapeText("a,b;c\\d: e") == "a\\,b\\;c\\\\d: e");
    CHECK(escapeText("a\nb\r\nc\rd") == "a\\nb\\nc\\nd");
}

TEST_CASE("unescaping reads each backslash once") {
    CHECK(unescapeText("a\\,b\\;c\\nd\\Ne\\\\n") == "a,b;c\nd\ne\\n");
}

TEST_CASE("unknown escapes are kept") {
    CHECK(unescapeText("C:\\temp\\") == "C:\\temp\\");
}

TEST_CASE("a text list splits only at bare commas") {
    const std::vector<std::string> items = unescapeTextList("a\\,b,c\\\\,");
    REQUIRE(items.size() == 3);
    CHECK(items[0] == "a,b");
    CHECK(items[1] == "c\\");
    CHECK(items[2] == "");
    CHECK(unescapeTextList("").size() == 0);
}

TEST_CASE("a line of 75 bytes is not folded") {
    CHECK(foldLine(std::string(75, 'x')) == std::string(75, 'x') + "\r\n");
}

TEST_CASE("the space of a folded line counts towards its length") {
    CHECK(foldLine(std::string(150, 'x')) == std::string(75, 'x') + "\r\n " + std::string(74, 'x') + "\r\n x\r\n");
}

TEST_CASE("folding does not split a UTF-8 character") {
    const std::string euro = "\xE2\x82\xAC";
    CHECK(foldLine(std::string(73, 'x') + euro) == std::string(73, 'x') + "\r\n " + euro + "\r\n");
}

TEST_CASE("names ignore case and values keep it") {
    const Property property = Property::parse("x-Link;Label=Home:https://example.com/a;b");
    CHECK(property.name == "X-LINK");
    CHECK(property.parameter("label") == "Home");
    CHECK(property.parameter("other") == "");
    CHECK(property.value == "https://example.com/a;b");
}

TEST_CASE("a parameter can have several quoted values") {
    const Property property = Property::parse("ATTENDEE;MEMBER=\"urn:a\",\"b;c,d\",e;RSVP=TRUE:urn:f");
    REQUIRE(property.parameters.size() == 2);
    REQUIRE(property.parameters[0].values.size() == 3);
    CHECK(property.parameters[0].values[1] == "b;c,d");
    CHECK(property.toString() == "ATTENDEE;MEMBER=\"urn:a\",\"b;c,d\",e;RSVP=TRUE:urn:f");
}

TEST_CASE("caret escapes in parameters are read") {
    CHECK(Property::parse("X;A=^'big^' room^nfloor ^^2 ^x^:v").parameter("A") == "\"big\" room\nfloor ^2 ^x^");
}

TEST_CASE("caret escapes in parameters are written") {
    Property property("x", "v");
    property.setParameter("a", "\"big\"\n^");
    CHECK(property.toString() == "X;A=^'big^'^n^^:v");
}

TEST_CASE("setting a parameter again replaces it") {
    Property property = Property::parse("X;A=1,2;B=3:v");
    property.setParameter("a", "4");
    CHECK(property.toString() == "X;A=4;B=3:v");
}

TEST_CASE("malformed content lines are refused") {
    for (const char* line : {"SUMMARY", ":v", "A B:v", "X;A:v", "X;A=\"open:v", "X;A=b\"c:v", "X:bell\a"}) {
        CAPTURE(std::string(line));
        CHECK_THROWS_AS(Property::parse(line), ParseError);
    }
}

TEST_CASE("the writer refuses what would corrupt a file") {
    CHECK_THROWS_AS(Property("SUMMARY", "a\r\nSTATUS:CANCELLED").toString(), Error);
    CHECK_THROWS_AS(Property("A:B", "v").toString(), Error);
    CHECK_THROWS_AS(Component("").toString(), Error);
}

TEST_CASE("unfolding removes one space or tab") {
    CHECK(Component::parse("BEGIN:X\r\nSUMMARY:lo\r\n ng\r\n\t line\r\nEND:X\r\n").text("summary") == "long line");
}

TEST_CASE("a byte order mark and blank lines are skipped") {
    CHECK(Component::parse("\xEF\xBB\xBF" "begin:x\n\nA:1\nend:x").toString() == "BEGIN:X\r\nA:1\r\nEND:X\r\n");
}

TEST_CASE("components nest") {
    const Component root = Component::parse(wrap("VCALENDAR", event(wrap("VALARM", "") + "UID:1\n") + wrap("VTODO", "")));
    REQUIRE(root.children.size() == 2);
    REQUIRE(root.children[0].children.size() == 1);
    CHECK(root.children[0].children[0].name == "VALARM");
    CHECK(root.children[0].text("UID") == "1");
    CHECK(root.children[1].name == "VTODO");
}

TEST_CASE("errors give the line in the file") {
    CHECK_THROWS_WITH(Component::parse("BEGIN:A\nX:1\n 2\nEND:B\n"), "line 4: expected END:A");
}

TEST_CASE("a file must hold exactly one complete component") {
    CHECK_THROWS_WITH(Component::parse("\n"), "the text holds no component");
    CHECK_THROWS_WITH(Component::parse("X:1\n"), "line 1: expected BEGIN");
    CHECK_THROWS_WITH(Component::parse("BEGIN:\n"), "line 1: BEGIN lacks a name");
    CHECK_THROWS_WITH(Component::parse("BEGIN:A\n"), "END:A is missing");
    CHECK_THROWS_WITH(Component::parse("BEGIN:A\nEND:A\nBEGIN:B\n"), "line 3: text after the last END");
}

TEST_CASE("nesting is limited") {
    std::string text;
    for (int i = 0; i < 40; ++i)
        text = wrap("X", text);
    CHECK_THROWS_WITH(Component::parse(text), "line 33: components are nested too deeply");
}

TEST_CASE("long text survives writing and reading") {
    std::string text;
    for (int i = 0; i < 12; ++i)
        text += "caf\xC3\xA9, tea; \\ \n";
    Component root("VCALENDAR");
    root.children.push_back(Component("VEVENT"));
    root.children[0].add("DESCRIPTION", escapeText(text));
    CHECK(Component::parse(root.toString()).children.at(0).text("DESCRIPTION") == text);
}

TEST_SUITE_END();
TEST_SUITE_BEGIN("calendars");

TEST_CASE("a VTIMEZONE yields its current rules") {
    const TimeZone zone =
        zoneOf(observance("DAYLIGHT", "20070311T020000", "-0400", "BYMONTH=3;BYDAY=2SU") +
               observance("STANDARD", "20071104T020000", "-0500", "BYMONTH=11;BYDAY=1SU") +
               observance("DAYLIGHT", "19870405T020000", "-0400", "BYMONTH=4;BYDAY=1SU;UNTIL=20060402T070000Z"));
    CHECK(zone.toString() == "<-0500>5<-0400>,M3.2.0,M11.1.0");
}

TEST_CASE("a VTIMEZONE that gave up daylight time keeps its last offset") {
    CHECK(zoneOf(observance("DAYLIGHT", "19480502T000000", "+1000", "BYMONTH=5;BYDAY=1SU;COUNT=4") +
                 wrap("STANDARD", "DTSTART:19510909T010000\nTZOFFSETTO:+0900\nTZNAME:JST\n"))
              .toString() == "JST-9");
}

TEST_CASE("a VTIMEZONE without usable rules is refused") {
    CHECK_THROWS_AS(zoneOf(""), ParseError);
    CHECK_THROWS_WITH(zoneOf(observance("DAYLIGHT", "20000322T000000", "+0430", "BYYEARDAY=81") +
                             observance("STANDARD", "20000922T000000", "+0330", "BYMONTH=9;BYDAY=1SU")),
                      "unsupported time zone rule FREQ=YEARLY;BYYEARDAY=81");
}

TEST_CASE("an event can use a zone that is described after it") {
    CHECK(agenda(event("DTSTART;TZID=Here:20240330T120000\nDURATION:PT1H\nRRULE:FREQ=DAILY\n") +
                 wrap("VTIMEZONE", "TZID:Here\n" +
                                       observance("DAYLIGHT", "19810329T010000", "+0100", "BYMONTH=3;BYDAY=-1SU") +
                                       observance("STANDARD", "19961027T020000", "+0000", "BYMONTH=10;BYDAY=-1SU"))) ==
          "30T12:00/PT1H 31T11:00/PT1H");
}

TEST_CASE("a time without a zone is local") {
    CHECK(agenda(event("DTSTART:20240305T090000\nDTEND:20240305T103000\n")) == "05T08:00/PT1H30M");
}

TEST_CASE("an event can end in another zone") {
    CHECK(agenda(event("DTSTART:20240305T090000Z\nDTEND;TZID=NY:20240305T120000\n")) == "05T09:00/PT8H");
}

TEST_CASE("an all-day event runs from one local midnight to another") {
    CHECK(agenda(event("DTSTART;VALUE=DATE:20240331\n")) == "30T23:00/PT23H");
    CHECK(agenda(event("DTSTART;VALUE=DATE:20240305\nDTEND;VALUE=DATE:20240307\n")) == "04T23:00/PT48H");
}

TEST_CASE("an all-day rule ignores hours") {
    CHECK(agenda(event("DTSTART;VALUE=DATE:20240305\nRRULE:FREQ=WEEKLY;COUNT=2;BYHOUR=9,10\n")) ==
          "04T23:00/PT24H 11T23:00/PT24H");
}

TEST_CASE("a weekly meeting follows its zone into summer") {
    CHECK(agenda(event("DTSTART;TZID=NY:20240101T090000\nDURATION:PT30M\nRRULE:FREQ=WEEKLY\n"), march(1, 11)) ==
          "04T14:00/PT30M 11T13:00/PT30M");
}

TEST_CASE("the start counts even if the rule misses it") {
    CHECK(agenda(event("DTSTART:20240305T090000Z\nRRULE:FREQ=MONTHLY;BYMONTHDAY=20\n")) ==
          "05T09:00/PT0S 20T09:00/PT0S");
}

TEST_CASE("EXDATE removes an instant or a whole day") {
    CHECK(agenda(event("DTSTART;TZID=NY:20240304T220000\nDURATION:PT1H\nRRULE:FREQ=DAILY;COUNT=5\n"
                       "EXDATE:20240305T030000Z,20240307T030000Z\nEXDATE;VALUE=DATE:20240307\n")) ==
          "06T03:00/PT1H 09T03:00/PT1H");
}

TEST_CASE("RDATE adds times and periods") {
    CHECK(agenda(event("DTSTART:20240305T090000Z\nDURATION:PT1H\nRDATE:20240302T100000Z,20240305T090000Z\n"
                       "RDATE;VALUE=PERIOD:20240307T090000Z/PT2H,20240308T090000Z/20240308T091500Z\n")) ==
          "02T10:00/PT1H 05T09:00/PT1H 07T09:00/PT2H 08T09:00/PT15M");
}

TEST_CASE("an override moves one occurrence of its own series") {
    const std::string series = "DTSTART:20240304T090000Z\nRRULE:FREQ=WEEKLY;COUNT=2\n";
    CHECK(agenda(event("UID:b\nDURATION:PT2H\n" + series) + event("UID:a\nDURATION:PT1H\n" + series) +
                 event("UID:a\nRECURRENCE-ID:20240311T090000Z\nDTSTART:20240312T150000Z\nDURATION:PT5M\n")) ==
          "04T09:00/PT1H 04T09:00/PT2H 11T09:00/PT2H 12T15:00/PT5M");
}

TEST_CASE("an override can cancel one occurrence") {
    CHECK(agenda(event("UID:a\nDTSTART:20240304T090000Z\nDURATION:PT1H\nRRULE:FREQ=DAILY;COUNT=3\n") +
                 event("UID:a\nRECURRENCE-ID:20240305T090000Z\nDTSTART:20240305T090000Z\nSTATUS:CANCELLED\n")) ==
          "04T09:00/PT1H 06T09:00/PT1H");
}

TEST_CASE("busy time is cut to the window") {
    const Calendar calendar = calendarOf(event("DTSTART:20240229T220000Z\nDURATION:PT5H\n"));
    CHECK(calendar.busy(march()) == IntervalSet(Interval(utc(2024, 3, 1), utc(2024, 3, 1, 3))));
}

TEST_CASE("a transparent event is listed but leaves its time free") {
    const Calendar calendar = calendarOf(event("SUMMARY:Bins\\, paper\nDTSTART:20240305\nTRANSP:TRANSPARENT\n"));
    const std::vector<Occurrence> all = calendar.occurrences(march());
    REQUIRE(all.size() == 1);
    CHECK(all[0].summary == "Bins, paper");
    CHECK(all[0].allDay);
    CHECK(calendar.busy(march()).size() == 0);
}

TEST_CASE("inconsistent events are refused") {
    CHECK_THROWS_WITH(calendarOf(event("UID:a\n")), "VEVENT lacks DTSTART");
    CHECK_THROWS_AS(calendarOf(event("DTSTART;VALUE=DATE:20240305T090000\n")), ParseError);
    for (std::string rest : {"DTEND:20240306\nDURATION:P1D", "DTEND:20240306T090000", "DTEND:20240304", "DURATION:P1M",
                             "RRULE:FREQ=HOURLY", "RECURRENCE-ID;RANGE=THISANDFUTURE:20240305"}) {
        CAPTURE(rest);
        CHECK_THROWS_AS(calendarOf(event("DTSTART:20240305\n" + rest + "\n")), Error);
    }
}

TEST_CASE("a failed load changes nothing") {
    Calendar calendar;
    const std::string body = event("DTSTART:20240305\n") + event("DTSTART;TZID=Moon:20240305T090000\n");
    CHECK_THROWS_WITH(calendar.load(Component::parse(wrap("VCALENDAR", body))), "unknown time zone Moon");
    CHECK_THROWS_WITH(calendar.load(Component("VCARD")), "expected VCALENDAR, not VCARD");
    CHECK(calendar.occurrences(march()).size() == 0);
}

TEST_CASE("busy time is published in UTC") {
    const IntervalSet busy(Interval(utc(2024, 3, 5, 22), utc(2024, 3, 6, 2)));
    CHECK(writeFreeBusy(busy, march(5, 5)).toString() ==
          "BEGIN:VFREEBUSY\r\nDTSTART:20240305T000000Z\r\nDTEND:20240306T000000Z\r\n"
          "FREEBUSY:20240305T220000Z/20240306T000000Z\r\nEND:VFREEBUSY\r\n");
}

TEST_CASE("every FBTYPE but FREE is busy") {
    const Component component = Component::parse(
        wrap("VFREEBUSY", "UID:a\nFREEBUSY:20240305T090000Z/PT1H,20240305T100000Z/20240305T110000Z\n"
                          "FREEBUSY;FBTYPE=X-AWAY:20240305T110000Z/PT1H\nFREEBUSY;FBTYPE=FREE:20240305T120000Z/PT1H\n"));
    CHECK(readFreeBusy(component) == IntervalSet(Interval(utc(2024, 3, 5, 9), utc(2024, 3, 5, 12))));
}

TEST_CASE("two offices find a meeting while only one has daylight time") {
    WorkingHours berlin(TimeZone::parse(BERLIN)), newYork(TimeZone::parse(NEW_YORK));
    berlin.addShift(MONDAY, FRIDAY, 9 * HOUR, 17 * HOUR);
    newYork.addShift(MONDAY, FRIDAY, 9 * HOUR, 17 * HOUR);
    const Calendar calendar =
        calendarOf(event("DTSTART;TZID=NY:20240226T093000\nDURATION:PT15M\nRRULE:FREQ=WEEKLY;BYDAY=MO,FR\n") +
                   event("DTSTART:20240311T163000\nDURATION:PT2H\n"));

    // Both are open 14:00-16:00 UTC on Friday, and 13:00-16:00 on Monday.
    const Interval window = march(8, 11);
    const IntervalSet available = (berlin.within(window) & newYork.within(window)) - calendar.busy(window);
    const std::vector<Interval> slots = findSlots(available, SlotRequest());
    REQUIRE(slots.size() == 2);
    CHECK(slots[0].start == utc(2024, 3, 8, 14, 45));
    CHECK(slots[1].start == utc(2024, 3, 11, 13, 45));
}

TEST_SUITE_END();
