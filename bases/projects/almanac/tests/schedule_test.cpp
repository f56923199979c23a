// The rules that start in 1996, 1997 and 2007 follow the examples of RFC 5545, section 3.8.5.3.
#include "almanac/schedule.h"

#include <sstream>

#include "helpers.h"

using namespace almanac;

namespace {

std::string expand(const char* start, const char* rule, std::size_t limit = 20, const char* pattern = "%F") {
    RecurrenceIterator iterator(RecurrenceRule::parse(rule), parseTimestamp(start).local, TimeZone::parse(NEW_YORK));
    const std::vector<DateTime> times = iterator.take(limit);
    std::string text;
    for (std::size_t i = 0; i < times.size(); ++i)
        appendWord(text, format(pattern, times[i]));
    return text;
}

std::string firings(const char* expression, const char* after, int count, const char* pattern = "%F") {
    const CronExpression cron(expression);
    DateTime time = parseTimestamp(after).local;
    std::string text;
    for (int i = 0; i < count && cron.next(time, time); ++i)
        appendWord(text, format(pattern, time));
    return text;
}

std::string firingsInNewYork(const char* expression, Instant time, int count) {
    const CronExpression cron(expression);
    const TimeZone zone = TimeZone::parse(NEW_YORK);
    std::string text;
    for (int i = 0; i < count && cron.next(time, zone, time); ++i)
        appendWord(text, format("%dT%R%Z", time, zone));
    return text;
}

Interval span(Seconds from, Seconds to) {
    return Interval(Instant(from), Instant(to));
}

IntervalSet setOf(const std::vector<Seconds>& bounds) {
    IntervalSet set;
    for (std::size_t i = 0; i < bounds.size(); i += 2)
        set.add(span(bounds[i], bounds[i + 1]));
    return set;
}

template <class Intervals>
std::string show(const Intervals& intervals) {
    std::string text;
    for (const Interval& interval : intervals)
        appendWord(text, std::to_string(interval.start.unixTime()) + "-" + std::to_string(interval.end.unixTime()));
    return text;
}

SlotRequest slotsOf(Seconds length, Seconds grid) {
    SlotRequest request;
    request.length = length;
    request.grid = grid;
    return request;
}

}  // namespace

TEST_SUITE_BEGIN("recurrence");

TEST_CASE("every ten days five times") {
    CHECK(expand("19970902T09", "FREQ=DAILY;INTERVAL=10;COUNT=5") ==
          "1997-09-02 1997-09-12 1997-09-22 1997-10-02 1997-10-12");
}

TEST_CASE("a weekly rule keeps the weekday and time of its start") {
    CHECK(expand("20240220T091530", "FREQ=WEEKLY", 3, "%m-%dT%T") == "02-20T09:15:30 02-27T09:15:30 03-05T09:15:30");
}

TEST_CASE("Tuesday and Thursday of every other week") {
    CHECK(expand("19970902T09", "FREQ=WEEKLY;INTERVAL=2;COUNT=8;WKST=SU;BYDAY=TU,TH", 20, "%m-%d") ==
          "09-02 09-04 09-16 09-18 09-30 10-02 10-14 10-16");
}

TEST_CASE("WKST decides which days share a week") {
    CHECK(expand("19970805T09", "FREQ=WEEKLY;INTERVAL=2;COUNT=4;BYDAY=TU,SU;WKST=MO", 20, "%d") == "05 10 19 24");
    CHECK(expand("19970805T09", "FREQ=WEEKLY;INTERVAL=2;COUNT=4;BYDAY=TU,SU;WKST=SU", 20, "%d") == "05 17 19 31");
}

TEST_CASE("the first Friday of each month") {
    CHECK(expand("19970905T09", "FREQ=MONTHLY;BYDAY=1FR", 6, "%m-%d") == "09-05 10-03 11-07 12-05 01-02 02-06");
}

TEST_CASE("the last Monday but one of each month") {
    CHECK(expand("19970922T09", "FREQ=MONTHLY;COUNT=6;BYDAY=-2MO", 20, "%m-%d") ==
          "09-22 10-20 11-17 12-22 01-19 02-16");
}

TEST_CASE("the first and last day of each month") {
    CHECK(expand("19970930T09", "FREQ=MONTHLY;BYMONTHDAY=1,-1", 6, "%m-%d") == "09-30 10-01 10-31 11-01 11-30 12-01");
}

TEST_CASE("a monthly interval can be longer than a year") {
    CHECK(expand("19970910T09", "FREQ=MONTHLY;INTERVAL=18", 3) == "1997-09-10 1999-03-10 2000-09-10");
}

TEST_CASE("days that do not exist are not counted") {
    CHECK(expand("20070115T09", "FREQ=MONTHLY;BYMONTHDAY=15,30;COUNT=5", 20, "%m-%d") ==
          "01-15 01-30 02-15 03-15 03-30");
}

TEST_CASE("a yearly rule from February 29 waits for leap years") {
    CHECK(expand("20200229", "FREQ=YEARLY", 2) == "2020-02-29 2024-02-29");
}

TEST_CASE("BYMONTH expands a yearly rule") {
    CHECK(expand("19970610T09", "FREQ=YEARLY;BYMONTH=6,7", 4) == "1997-06-10 1997-07-10 1998-06-10 1998-07-10");
}

TEST_CASE("BYMONTH limits a daily rule") {
    CHECK(expand("20240130", "FREQ=DAILY;BYMONTH=1,3", 3) == "2024-01-30 2024-01-31 2024-03-01");
}

TEST_CASE("days of the year shift in a leap year") {
    CHECK(expand("19970101T09", "FREQ=YEARLY;INTERVAL=3;BYYEARDAY=1,100,200", 6) ==
          "1997-01-01 1997-04-10 1997-07-19 2000-01-01 2000-04-09 2000-07-18");
}

TEST_CASE("negative days of the year count from December 31") {
    CHECK(expand("20230101", "FREQ=YEARLY;BYYEARDAY=-1,-306", 4) == "2023-03-01 2023-12-31 2024-03-01 2024-12-31");
}

TEST_CASE("the twentieth Monday of each year") {
    CHECK(expand("19970519T09", "FREQ=YEARLY;BYDAY=20MO", 3) == "1997-05-19 1998-05-18 1999-05-17");
}

TEST_CASE("with BYMONTH a numbered weekday counts within the month") {
    CHECK(expand("20240101", "FREQ=YEARLY;BYMONTH=11;BYDAY=4TH", 3) == "2024-11-28 2025-11-27 2026-11-26");
}

TEST_CASE("Monday of week 20") {
    CHECK(expand("19970512T09", "FREQ=YEARLY;BYWEEKNO=20;BYDAY=MO", 3) == "1997-05-12 1998-05-11 1999-05-17");
}

TEST_CASE("week 1 can begin in December") {
    CHECK(expand("20240101", "FREQ=YEARLY;BYWEEKNO=1", 4) == "2024-01-01 2024-12-30 2025-12-29 2027-01-04");
}

TEST_CASE("the last week can end in January") {
    CHECK(expand("20200101", "FREQ=YEARLY;BYWEEKNO=-1;BYDAY=SU", 3) == "2021-01-03 2022-01-02 2023-01-01");
}

TEST_CASE("every Friday the 13th") {
    CHECK(expand("19970902T09", "FREQ=MONTHLY;BYDAY=FR;BYMONTHDAY=13", 4) ==
          "1998-02-13 1998-03-13 1998-11-13 1999-08-13");
}

TEST_CASE("election day in the United States") {
    CHECK(expand("19961105T09", "FREQ=YEARLY;INTERVAL=4;BYMONTH=11;BYDAY=TU;BYMONTHDAY=2,3,4,5,6,7,8", 3) ==
          "1996-11-05 2000-11-07 2004-11-02");
}

TEST_CASE("BYSETPOS also counts days before the start") {
    CHECK(expand("19970904T09", "FREQ=MONTHLY;COUNT=3;BYDAY=TU,WE,TH;BYSETPOS=3") ==
          "1997-09-04 1997-10-07 1997-11-06");
}

TEST_CASE("the last workday but one of each month") {
    CHECK(expand("19970929T09", "FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-2", 5, "%m-%d") ==
          "09-29 10-30 11-27 12-30 01-29");
}

TEST_CASE("BYSETPOS chooses among the times of a day") {
    CHECK(expand("20240101", "FREQ=DAILY;BYHOUR=18,6,12;BYSETPOS=-1,2,4", 3, "%dT%H") == "01T12 01T18 02T12");
}

TEST_CASE("every ninety minutes") {
    CHECK(expand("19970902T09", "FREQ=MINUTELY;INTERVAL=90;COUNT=4", 20, "%R") == "09:00 10:30 12:00 13:30");
}

TEST_CASE("expanding a day and limiting minutes can give the same times") {
    const std::string expected = "02T16:00 02T16:20 02T16:40 03T09:00 03T09:20";
    CHECK(expand("19970902T16", "FREQ=DAILY;BYHOUR=9,16;BYMINUTE=0,20,40", 5, "%dT%R") == expected);
    CHECK(expand("19970902T16", "FREQ=MINUTELY;INTERVAL=20;BYHOUR=9,16", 5, "%dT%R") == expected);
}

TEST_CASE("skipping days and hours keeps the rhythm of the interval") {
    CHECK(expand("20240105T20", "FREQ=HOURLY;INTERVAL=5;BYDAY=MO", 3, "%dT%H") == "08T03 08T08 08T13");
    CHECK(expand("20240101T09", "FREQ=MINUTELY;INTERVAL=7;BYHOUR=11", 3, "%R") == "11:06 11:13 11:20");
}

TEST_CASE("minutes and seconds limit a secondly rule") {
    CHECK(expand("20240101T09", "FREQ=SECONDLY;INTERVAL=15;BYMINUTE=2;BYSECOND=0,45", 3, "%T") ==
          "09:02:00 09:02:45 10:02:00");
}

TEST_CASE("a rule whose clock never matches is empty") {
    CHECK(expand("20240101T09", "FREQ=HOURLY;INTERVAL=2;BYHOUR=10") == "");
    CHECK(expand("20240101T09", "FREQ=MINUTELY;BYSECOND=60") == "");
}

TEST_CASE("UNTIL is inclusive") {
    CHECK(expand("20240101T09", "FREQ=DAILY;UNTIL=20240103T090000", 20, "%d") == "01 02 03");
    CHECK(expand("20240101T09", "FREQ=DAILY;UNTIL=20240103T085959", 20, "%d") == "01 02");
    CHECK(expand("20240101T09", "FREQ=DAILY;UNTIL=20240103", 20, "%d") == "01 02 03");
}

TEST_CASE("an UNTIL in UTC is compared through the zone") {
    CHECK(expand("20240101T09", "FREQ=HOURLY;INTERVAL=3;UNTIL=20240101T170000Z", 20, "%R") == "09:00 12:00");
}

TEST_CASE("stopAfter ends the search for a day that never comes") {
    RecurrenceIterator iterator(RecurrenceRule::parse("FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30"), DateTime(2024, 1, 1));
    iterator.stopAfter(Date(2026, 1, 1));
    CHECK(iterator.take(1).size() == 0);
}

TEST_CASE("recurrence ends with the calendar") {
    CHECK(expand("99981231", "FREQ=YEARLY") == "9998-12-31 9999-12-31");
    CHECK(expand("99991130", "FREQ=MONTHLY") == "9999-11-30 9999-12-30");
    CHECK(expand("99991224", "FREQ=WEEKLY") == "9999-12-24 9999-12-31");
    CHECK(expand("99991231T22", "FREQ=HOURLY", 20, "%H") == "22 23");
}

TEST_CASE("rules are written in a fixed order without defaults") {
    CHECK(RecurrenceRule::parse("wkst=su;bymonth=3,4;byday=+1mo,-1fr,tu;count=4;interval=2;freq=yearly;").toString() ==
          "FREQ=YEARLY;INTERVAL=2;COUNT=4;BYDAY=1MO,-1FR,TU;BYMONTH=3,4;WKST=SU");
    CHECK(RecurrenceRule::parse("FREQ=DAILY;INTERVAL=1;WKST=MO").toString() == "FREQ=DAILY");
}

TEST_CASE("UNTIL is written in the form that it had") {
    for (std::string until : {"20240103", "20240103T090000", "20240103T090000Z"})
        CHECK(RecurrenceRule::parse("FREQ=DAILY;UNTIL=" + until).toString() == "FREQ=DAILY;UNTIL=" + until);
}

TEST_CASE("malformed rules are refused") {
    for (const char* text : {"COUNT=1", "FREQ=OFTEN", "FREQ=DAILY;FREQ=DAILY", "FREQ=DAILY;BYMOON=1",
                             "FREQ=DAILY;BYDAY=XX", "FREQ=MONTHLY;BYDAY=0MO", "FREQ=DAILY;BYHOUR=1,"}) {
        CAPTURE(std::string(text));
        CHECK_THROWS_AS(RecurrenceRule::parse(text), ParseError);
    }
}

TEST_CASE("numbers in a rule are checked") {
    for (std::string part : {"INTERVAL=0", "COUNT=0", "BYMONTH=13", "BYMONTHDAY=0", "BYHOUR=24", "BYDAY=54MO"}) {
        CAPTURE(part);
        CHECK_THROWS_AS(RecurrenceRule::parse("FREQ=YEARLY;" + part), RangeError);
    }
}

TEST_CASE("forbidden combinations of parts are refused") {
    for (const char* text : {"FREQ=DAILY;COUNT=1;UNTIL=20240101", "FREQ=MONTHLY;BYWEEKNO=1", "FREQ=DAILY;BYYEARDAY=1",
                             "FREQ=WEEKLY;BYMONTHDAY=1", "FREQ=WEEKLY;BYDAY=1MO", "FREQ=YEARLY;BYWEEKNO=1;BYDAY=1MO",
                             "FREQ=DAILY;BYSETPOS=1"}) {
        CAPTURE(std::string(text));
        CHECK_THROWS_AS(RecurrenceRule::parse(text), RangeError);
    }
}

TEST_SUITE_END();
TEST_SUITE_BEGIN("cron");

TEST_CASE("a time must match every field") {
    const CronExpression cron("30 9 15 3 *");
    CHECK(cron.matches(DateTime(2024, 3, 15, 9, 30)));
    CHECK_FALSE(cron.matches(DateTime(2024, 3, 15, 9, 30, 1)));
    CHECK_FALSE(cron.matches(DateTime(2024, 3, 15, 9, 31)));
    CHECK_FALSE(cron.matches(DateTime(2024, 3, 15, 10, 30)));
    CHECK_FALSE(cron.matches(DateTime(2024, 3, 16, 9, 30)));
    CHECK_FALSE(cron.matches(DateTime(2024, 4, 15, 9, 30)));
}

TEST_CASE("steps begin anew in each hour") {
    CHECK(firings("*/25 * * * *", "20240101T09", 4, "%R") == "09:25 09:50 10:00 10:25");
    CHECK(firings("10/25 * * * *", "20240101T09", 3, "%R") == "09:10 09:35 10:10");
}

TEST_CASE("lists and ranges combine") {
    CHECK(firings("0 1,8-12/2,20-21 * * *", "20240101", 7, "%H") == "01 08 10 12 20 21 01");
}

TEST_CASE("ranges wrap around") {
    CHECK(firings("0 0 * * FRI-MON", "20240102", 5, "%a") == "Fri Sat Sun Mon Fri");
    CHECK(firings("0 0 1 nov-feb *", "20240601", 5, "%b") == "Nov Dec Jan Feb Nov");
}

TEST_CASE("Sunday is both 0 and 7") {
    CHECK(firings("0 0 * * 0", "20240101", 1) == "2024-01-07");
    CHECK(firings("0 0 * * 7", "20240101", 1) == "2024-01-07");
}

TEST_CASE("a sixth field gives seconds") {
    CHECK(firings(" 15,45\t0  12 * * ? ", "20240101", 3, "%dT%T") == "01T12:00:15 01T12:00:45 02T12:00:15");
}

TEST_CASE("nicknames stand for whole expressions") {
    CHECK(firings("@hourly", "20240305T1407", 1, "%R") == "15:00");
    CHECK(firings("@weekly", "20240305T1407", 1) == "2024-03-10");
    CHECK(firings("@monthly", "20240305T1407", 1) == "2024-04-01");
    CHECK(firings("@yearly", "20240305T1407", 1) == "2025-01-01");
}

TEST_CASE("either of two restricted day fields is enough") {
    CHECK(firings("0 0 10 * FRI", "20240101", 3, "%d") == "05 10 12");
}

TEST_CASE("a day field that begins with a star must match as well") {
    CHECK(firings("0 0 */2 * FRI", "20240101", 3, "%m-%d") == "01-05 01-19 02-09");
}

TEST_CASE("L counts from the end of the month") {
    CHECK(firings("0 0 L * *", "20240101", 4, "%d") == "31 29 31 30");
    CHECK(firings("0 0 L-2 * *", "20240101", 2, "%d") == "29 27");
}

TEST_CASE("W moves a weekend to the nearest workday") {
    CHECK(firings("0 0 15W * *", "20240601", 4, "%m-%d") == "06-14 07-15 08-15 09-16");
}

TEST_CASE("W never leaves the month") {
    CHECK(firings("0 0 1W * *", "20240515", 1) == "2024-06-03");
    CHECK(firings("0 0 31W * *", "20240301", 2) == "2024-03-29 2024-05-31");
}

TEST_CASE("LW is the last workday") {
    CHECK(firings("0 0 LW * *", "20240601", 3, "%m-%d") == "06-28 07-31 08-30");
}

TEST_CASE("a weekday can be the nth or the last of its month") {
    CHECK(firings("0 0 ? * THU#2", "20240101", 3, "%m-%d") == "01-11 02-08 03-14");
    CHECK(firings("0 0 ? * 5L", "20240401", 3, "%m-%d") == "04-26 05-31 06-28");
}

TEST_CASE("a leap day on a Sunday can be forty years away") {
    CHECK(firings("0 0 */28 2 SUN#5", "20880301", 1) == "2128-02-29");
}

TEST_CASE("an impossible date never fires") {
    CHECK(firings("0 0 31 4 *", "20240101", 1) == "");
}

TEST_CASE("cron stops at the end of the calendar") {
    CHECK(firings("0 12 * * *", "99991230", 5) == "9999-12-30 9999-12-31");
    CHECK(firings("* * * * * *", "99991231T235958", 5, "%T") == "23:59:59");
}

TEST_CASE("previous searches backwards") {
    const CronExpression cron("15,45 9 * 12 MON-FRI");
    DateTime time(2024, 12, 2, 9, 45);
    REQUIRE(cron.previous(time, time));
    CHECK(time == DateTime(2024, 12, 2, 9, 15));
    REQUIRE(cron.previous(time, time));
    CHECK(time == DateTime(2023, 12, 29, 9, 45));
}

TEST_CASE("a job keeps its wall clock time when clocks change") {
    CHECK(firingsInNewYork("0 9 * * *", utc(2024, 3, 9), 2) == "09T09:00EST 10T09:00EDT");
}

TEST_CASE("a job in a gap fires when the gap ends") {
    CHECK(firingsInNewYork("30 2 * * *", utc(2024, 3, 9), 3) == "09T02:30EST 10T03:00EDT 11T02:30EDT");
}

TEST_CASE("a daily job in an overlap fires once") {
    CHECK(firingsInNewYork("30 1 * * *", utc(2024, 11, 3), 2) == "03T01:30EDT 04T01:30EST");
}

TEST_CASE("an hourly job fires in both halves of an overlap") {
    CHECK(firingsInNewYork("30 * * * *", utc(2024, 11, 3, 5), 3) == "03T01:30EDT 03T01:30EST 03T02:30EST");
}

TEST_CASE("malformed cron expressions are refused") {
    for (const char* text : {"", "* * * *", "* * * * * * *", "@reboot", "* * * FOO *", "1,,2 * * * *", "1- * * * *",
                             "* * * * L", "5x * * * *"}) {
        CAPTURE(std::string(text));
        CHECK_THROWS_AS(CronExpression{text}, ParseError);
    }
}

TEST_CASE("numbers in a cron expression are checked") {
    for (const char* text : {"60 * * * *", "* 24 * * *", "* * 0 * *", "* * * * 8", "*/0 * * * *", "* * * * 1#6"}) {
        CAPTURE(std::string(text));
        CHECK_THROWS_AS(CronExpression{text}, RangeError);
    }
}

TEST_SUITE_END();
TEST_SUITE_BEGIN("intervals");

TEST_CASE("an interval parses in three forms") {
    const Interval expected(utc(2024, 3, 5, 9), utc(2024, 3, 5, 10, 30));
    CHECK(Interval::parse("2024-03-05T09:00Z/2024-03-05T11:30+01:00") == expected);
    CHECK(Interval::parse("20240305T090000Z/PT1H30M") == expected);
    CHECK(Interval::parse("PT90M/2024-03-05T10:30") == expected);
    CHECK_THROWS_AS(Interval::parse("2024-03-05"), ParseError);
}

TEST_CASE("an interval cannot run backwards") {
    CHECK_THROWS_AS(span(2, 1), RangeError);
}

TEST_CASE("a set sorts its intervals and drops empty ones") {
    CHECK(show(setOf({50, 60, 10, 20, 25, 25, 30, 40})) == "10-20 30-40 50-60");
}

TEST_CASE("intervals that touch are merged") {
    CHECK(show(setOf({10, 20, 30, 40, 20, 30, 41, 50})) == "10-40 41-50");
}

TEST_CASE("one interval can swallow several") {
    CHECK(show(setOf({0, 5, 10, 20, 30, 40, 50, 60}) | setOf({15, 55})) == "0-5 10-60");
}

TEST_CASE("removing the middle splits an interval") {
    CHECK(show(setOf({0, 100}) - setOf({40, 60})) == "0-40 60-100");
}

TEST_CASE("removing trims and deletes intervals") {
    CHECK(show(setOf({0, 10, 20, 30, 40, 50, 60, 70}) - setOf({5, 45, 60, 70})) == "0-5 45-50");
}

TEST_CASE("an intersection keeps what both sets hold") {
    CHECK(show(setOf({0, 10, 20, 50}) & setOf({5, 25, 30, 35, 50, 60})) == "5-10 20-25 30-35");
}

TEST_CASE("a set contains its starts but not its ends") {
    const IntervalSet set = setOf({10, 20, 30, 40});
    CHECK(set.contains(Instant(30)));
    CHECK(set.contains(Instant(19)));
    CHECK_FALSE(set.contains(Instant(20)));
    CHECK_FALSE(set.contains(Instant(40)));
    CHECK_FALSE(set.covers(span(15, 35)));
}

TEST_CASE("padding merges neighbours and can erase short intervals") {
    CHECK(show(setOf({10, 20, 25, 30}).padded(2, 3)) == "8-33");
    CHECK(show(setOf({10, 20, 25, 28}).padded(-2, -3)) == "12-17");
}

TEST_CASE("a set prints as a list") {
    std::ostringstream out;
    out << setOf({0, 1, 60, 3600});
    CHECK(out.str() == "{1970-01-01T00:00:00Z/1970-01-01T00:00:01Z, 1970-01-01T00:01:00Z/1970-01-01T01:00:00Z}");
}

TEST_CASE("a quorum lies between union and intersection") {
    const std::vector<IntervalSet> sets = {setOf({0, 30}), setOf({10, 40}), setOf({20, 25, 30, 50})};
    CHECK(show(coveredByAtLeast(sets, 1)) == "0-50");
    CHECK(show(coveredByAtLeast(sets, 2)) == "10-40");
    CHECK(show(coveredByAtLeast(sets, 3)) == "20-25");
    CHECK_THROWS_AS(coveredByAtLeast(sets, 0), RangeError);
}

TEST_CASE("working hours leave out weekends and holidays") {
    WorkingHours hours(TimeZone::parse(NEW_YORK));
    hours.addShift(MONDAY, FRIDAY, 9 * HOUR, 17 * HOUR);
    hours.addHoliday(Date(2024, 7, 4));
    const IntervalSet week = hours.within(Interval(utc(2024, 7, 1), utc(2024, 7, 8)));
    CHECK(week.totalLength() == 32 * HOUR);
    CHECK(week.covers(Interval(utc(2024, 7, 5, 13), utc(2024, 7, 5, 21))));
}

TEST_CASE("a night shift is shorter when clocks go forward") {
    WorkingHours hours(TimeZone::parse(BERLIN));
    hours.addShift(SATURDAY, SATURDAY, 22 * HOUR, 6 * HOUR);
    CHECK(hours.within(Interval(utc(2024, 3, 30), utc(2024, 4, 1))).totalLength() == 7 * HOUR);
}

TEST_CASE("a shift from the day before is cut to the window") {
    WorkingHours hours((TimeZone()));
    hours.addShift(SATURDAY, MONDAY, 22 * HOUR, 6 * HOUR);
    CHECK(hours.within(Interval(utc(2024, 1, 2, 1), utc(2024, 1, 4))) ==
          IntervalSet(Interval(utc(2024, 1, 2, 1), utc(2024, 1, 2, 6))));
}

TEST_CASE("slots begin on the grid and do not overlap") {
    CHECK(show(findSlots(setOf({7, 65, 70, 90}), slotsOf(20, 15))) == "15-35 45-65");
}

TEST_CASE("overlapping slots are offered up to the limit") {
    SlotRequest request = slotsOf(30, 10);
    request.overlapping = true;
    request.limit = 3;
    CHECK(show(findSlots(setOf({0, 40, 100, 200}), request)) == "0-30 10-40 100-130");
}

TEST_CASE("the grid of slots can be shifted") {
    SlotRequest request = slotsOf(60, 60);
    request.gridOrigin = Instant(645);
    CHECK(show(findSlots(setOf({0, 180}), request)) == "45-105 105-165");
}

TEST_CASE("slots need a length and a grid") {
    CHECK_THROWS_AS(findSlots(setOf({0, 10}), slotsOf(0, 5)), RangeError);
    CHECK_THROWS_AS(findSlots(setOf({0, 10}), slotsOf(5, 0)), RangeError);
}

TEST_SUITE_END();
