// Expected values come from Python's datetime and zoneinfo, and from the rules of ISO 8601 and POSIX.
#include <sstream>

#include "helpers.h"

using namespace almanac;

namespace {

const DateTime AFTERNOON(2024, 3, 5, 14, 7, 9);

std::string changesIn(int year, const char* zone) {
    const std::vector<Transition> all = TimeZone::parse(zone).transitions(utc(year, 1, 1), utc(year + 1, 1, 1));
    std::string text;
    for (std::size_t i = 0; i < all.size(); ++i)
        appendWord(text, format("%m-%dT%R>", all[i].at.utc()) + formatOffset(all[i].offsetAfter, false));
    return text;
}

}  // namespace

TEST_SUITE_BEGIN("dates");

TEST_CASE("a century is a leap year only every 400 years") {
    CHECK(daysInYear(2024) == 366);
    CHECK(daysInYear(2023) == 365);
    CHECK(daysInYear(1900) == 365);
    CHECK(daysInYear(2000) == 366);
}

TEST_CASE("months have their usual lengths") {
    const int lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    for (int month = 1; month <= 12; ++month)
        CHECK(daysInMonth(2023, month) == lengths[month - 1]);
    CHECK(daysInMonth(2024, 2) == 29);
}

TEST_CASE("impossible dates are refused") {
    CHECK_THROWS_WITH_AS(Date(2023, 2, 29), "day 29 is not between 1 and 28", RangeError);
    CHECK_THROWS_AS(Date(2023, 13, 1), RangeError);
    CHECK_THROWS_AS(Date(2023, 1, 0), RangeError);
    CHECK_THROWS_AS(Date(0, 1, 1), RangeError);
}

TEST_CASE("day numbers count from 1970") {
    CHECK(Date().dayNumber() == 0);
    CHECK(Date(2000, 2, 29).dayNumber() == 11016);
    CHECK(Date(1900, 3, 1).dayNumber() == -25508);
}

TEST_CASE("day numbers convert back to dates") {
    CHECK(Date::fromDayNumber(18627) == Date(2020, 12, 31));
    CHECK(Date::fromDayNumber(18628) == Date(2021, 1, 1));
    CHECK(Date::fromDayNumber(-165) == Date(1969, 7, 20));
}

TEST_CASE("the calendar runs from year 1 to year 9999") {
    CHECK(Date::fromDayNumber(-719162) == Date::earliest());
    CHECK(Date::fromDayNumber(2932896) == Date::latest());
    CHECK_THROWS_AS(Date::earliest() - 1, RangeError);
    CHECK_THROWS_AS(Date::latest() + 1, RangeError);
}

TEST_CASE("weekdays are right on both sides of 1970") {
    CHECK(Date(2024, 7, 4).weekday() == THURSDAY);
    CHECK(Date(1969, 7, 20).weekday() == SUNDAY);
    CHECK(Date(1, 1, 1).weekday() == MONDAY);
}

TEST_CASE("ordinal days include the leap day") {
    CHECK(Date(2024, 7, 4).dayOfYear() == 186);
    CHECK(Date::fromOrdinal(2000, 60) == Date(2000, 2, 29));
    CHECK(Date::fromOrdinal(1900, 60) == Date(1900, 3, 1));
    CHECK_THROWS_AS(Date::fromOrdinal(2023, 366), RangeError);
}

TEST_CASE("early January can belong to the last week of the year before") {
    const WeekDate week = Date(2021, 1, 3).weekDate();
    CHECK(week.year == 2020);
    CHECK(week.week == 53);
    CHECK(week.weekday == SUNDAY);
}

TEST_CASE("late December can belong to week 1") {
    const WeekDate week = Date(2024, 12, 30).weekDate();
    CHECK(week.year == 2025);
    CHECK(week.week == 1);
}

TEST_CASE("weeks can begin on Sunday") {
    const WeekDate week = Date(2021, 1, 3).weekDate(SUNDAY);
    CHECK(week.year == 2021);
    CHECK(week.week == 1);
}

TEST_CASE("only long years have a week 53") {
    CHECK(Date::fromIsoWeek(2020, 53, THURSDAY) == Date(2020, 12, 31));
    CHECK_THROWS_AS(Date::fromIsoWeek(2021, 53, MONDAY), RangeError);
}

TEST_CASE("the nth weekday is found from either end of a month") {
    CHECK(Date::nthWeekday(2024, 11, THURSDAY, 4) == Date(2024, 11, 28));
    CHECK(Date::nthWeekday(2024, 4, MONDAY, 1) == Date(2024, 4, 1));
    CHECK(Date::nthWeekday(2024, 5, MONDAY, -1) == Date(2024, 5, 27));
    CHECK(Date::nthWeekday(2024, 5, FRIDAY, -2) == Date(2024, 5, 24));
}

TEST_CASE("a month may lack a fifth weekday") {
    CHECK(Date::nthWeekday(2024, 2, THURSDAY, 5) == Date(2024, 2, 29));
    CHECK_THROWS_AS(Date::nthWeekday(2024, 2, FRIDAY, 5), RangeError);
    CHECK_THROWS_AS(Date::nthWeekday(2024, 2, FRIDAY, 0), RangeError);
}

TEST_CASE("days are added and counted across years") {
    CHECK(Date(2024, 1, 15) + 1000 == Date(2026, 10, 11));
    CHECK(Date(2026, 10, 11) - 1000 == Date(2024, 1, 15));
    CHECK(Date(2024, 3, 1) - Date(1999, 12, 31) == 8827);
}

TEST_CASE("adding months stops at the end of a short month") {
    CHECK(Date(2024, 1, 31).addMonths(1) == Date(2024, 2, 29));
    CHECK(Date(2024, 2, 29).addMonths(12) == Date(2025, 2, 28));
    CHECK(Date(2024, 1, 31).addMonths(-2) == Date(2023, 11, 30));
}

TEST_CASE("stepping crosses the end of a month") {
    Date date(2024, 2, 28);
    CHECK(++date == Date(2024, 2, 29));
    CHECK(++date == Date(2024, 3, 1));
    CHECK(--date == Date(2024, 2, 29));
    CHECK(--date == Date(2024, 2, 28));
}

TEST_CASE("dates and times are ordered") {
    CHECK(Date(2023, 12, 31) < Date(2024, 1, 1));
    CHECK(Date(2024, 2, 1) > Date(2024, 1, 31));
    CHECK(Date(2024, 2, 1) != Date(2024, 2, 2));
    CHECK(DateTime(2024, 1, 1, 23) < DateTime(2024, 1, 2, 1));
    CHECK(DateTime(2024, 1, 1, 9, 0, 1) > DateTime(2024, 1, 1, 9));
    CHECK(AFTERNOON <= AFTERNOON);
}

TEST_CASE("impossible times are refused") {
    CHECK_THROWS_AS(DateTime(2024, 1, 1, 24), RangeError);
    CHECK_THROWS_AS(DateTime(2024, 1, 1, 0, 60), RangeError);
    CHECK_THROWS_AS(DateTime(2024, 1, 1, 0, 0, -1), RangeError);
}

TEST_CASE("Unix time converts in both directions") {
    CHECK(utc(2024, 7, 1, 12).unixTime() == 1719835200);
    CHECK(Instant(2147483648LL).utc() == DateTime(2038, 1, 19, 3, 14, 8));
    CHECK(Instant(-1).utc() == DateTime(1969, 12, 31, 23, 59, 59));
}

TEST_SUITE_END();
TEST_SUITE_BEGIN("durations");

TEST_CASE("a duration can have every unit") {
    CHECK(Duration::parse("P1Y2M3DT4H5M6S") == Duration(14, 3, 14706));
    CHECK(Duration::parse("P7W") == Duration(0, 49, 0));
}

TEST_CASE("M means minutes only after the T") {
    CHECK(Duration::parse("P5M") == Duration(5, 0, 0));
    CHECK(Duration::parse("PT5M") == Duration(0, 0, 300));
}

TEST_CASE("a leading sign applies to the whole duration") {
    CHECK(Duration::parse("-P1DT15M") == Duration(0, -1, -900));
    CHECK(Duration::parse("+P1D") == Duration(0, 1, 0));
    CHECK(Duration(0, -1, -900).toString() == "-P1DT15M");
}

TEST_CASE("parts of a duration can differ in sign") {
    CHECK(Duration::parse("P1M-1D") == Duration(1, -1, 0));
    CHECK(Duration(1, -1, 0).toString() == "P1M-1D");
}

TEST_CASE("malformed durations are refused") {
    for (const char* text : {"", "P", "PT", "1D", "P1", "P1H", "P1DT", "P1D1Y", "P1D1D", "PT1HT1M", "PT1.5S"}) {
        CAPTURE(std::string(text));
        CHECK_THROWS_AS(Duration::parse(text), ParseError);
    }
}

TEST_CASE("huge durations do not overflow") {
    CHECK_THROWS_AS(Duration::parse("P999999999Y"), RangeError);
    CHECK_THROWS_AS(Duration::parse("PT99999999999S"), ParseError);
    CHECK_THROWS_AS(Duration(0, 0, 300000000000LL) * 2000000000, RangeError);
}

TEST_CASE("durations are written without empty units") {
    CHECK(Duration(14, 3, 14706).toString() == "P1Y2M3DT4H5M6S");
    CHECK(Duration(0, 0, 36 * HOUR).toString() == "PT36H");
    CHECK(Duration().toString() == "PT0S");
}

TEST_CASE("weeks are written only alone") {
    CHECK(Duration(0, 14, 0).toString() == "P2W");
    CHECK(Duration(0, 15, 0).toString() == "P15D");
    CHECK(Duration(0, 14, 60).toString() == "P14DT1M");
}

TEST_CASE("duration arithmetic keeps the parts apart") {
    CHECK(Duration(1, 2, 3) + Duration(10, 20, 30) == Duration(11, 22, 33));
    CHECK(Duration(1, 2, 3) - Duration(0, 5, 1) == Duration(1, -3, 2));
    CHECK(Duration(1, 2, 3) * 3 == Duration(3, 6, 9));
    CHECK(Duration(0, 1, 0) != Duration(0, 0, DAY));
}

TEST_CASE("months are added before days") {
    CHECK(DateTime(2023, 1, 30, 23) + Duration(1, 2, 2 * HOUR) == DateTime(2023, 3, 3, 1));
    CHECK(DateTime(2024, 3, 31) - Duration(1, 0, 1) == DateTime(2024, 2, 28, 23, 59, 59));
}

TEST_CASE("the duration between two times has only whole months") {
    CHECK(Duration::between(DateTime(2023, 1, 15), DateTime(2024, 3, 15)) == Duration(14, 0, 0));
    CHECK(Duration::between(DateTime(2024, 1, 15, 12), DateTime(2024, 3, 15, 11)) == Duration(1, 28, 23 * HOUR));
}

TEST_CASE("the duration to an earlier time is negative") {
    CHECK(Duration::between(DateTime(2024, 3, 10), DateTime(2024, 1, 20)) == Duration(-1, -21, 0));
}

TEST_SUITE_END();
TEST_SUITE_BEGIN("ISO 8601");

TEST_CASE("calendar dates parse with and without hyphens") {
    CHECK(parseDate("1985-04-12") == Date(1985, 4, 12));
    CHECK(parseDate("19850412") == Date(1985, 4, 12));
}

TEST_CASE("ordinal dates parse") {
    CHECK(parseDate("1985-102") == Date(1985, 4, 12));
    CHECK(parseDate("1985102") == Date(1985, 4, 12));
}

TEST_CASE("week dates parse") {
    CHECK(parseDate("1985-W15-5") == Date(1985, 4, 12));
    CHECK(parseDate("1985W155") == Date(1985, 4, 12));
    CHECK(parseDate("2025-W01") == Date(2024, 12, 30));
    CHECK_THROWS_AS(parseDate("1985-W15-8"), RangeError);
}

TEST_CASE("malformed dates are refused") {
    for (const char* text : {"", "85-04-12", "1985-4-12", "1985-0412", "198504-12", "1985-04", "1985-04-12x"}) {
        CAPTURE(std::string(text));
        CHECK_THROWS_AS(parseDate(text), ParseError);
    }
}

TEST_CASE("a parse error names the column") {
    CHECK_THROWS_WITH(parseDate("2024-03/05"), "bad date \"2024-03/05\": expected '-' at column 8");
}

TEST_CASE("a timestamp tells which parts it had") {
    CHECK_FALSE(parseTimestamp("2024-03-05").hasTime);
    CHECK(parseTimestamp("2024-03-05T14").hasTime);
    CHECK_FALSE(parseTimestamp("2024-03-05T14").hasOffset);
    CHECK(parseTimestamp("2024-03-05T14Z").hasOffset);
}

TEST_CASE("times parse in basic and extended form") {
    CHECK(parseTimestamp("2024-03-05T14:07:09").local == AFTERNOON);
    CHECK(parseTimestamp("20240305T140709").local == AFTERNOON);
    CHECK(parseTimestamp("2024-03-05 14:07").local == DateTime(2024, 3, 5, 14, 7));
}

TEST_CASE("a fraction belongs to the last field") {
    CHECK(parseTimestamp("2024-03-05T14.5").local == DateTime(2024, 3, 5, 14, 30));
    CHECK(parseTimestamp("2024-03-05T14:07,15").local == AFTERNOON);
    CHECK(parseTimestamp("2024-03-05T14:07:09.999999999999999999999").local == AFTERNOON);
    CHECK_THROWS_AS(parseTimestamp("2024-03-05T14:07:09."), ParseError);
}

TEST_CASE("hour 24 is the next midnight") {
    CHECK(parseTimestamp("2023-12-31T24:00").local == DateTime(2024, 1, 1));
    CHECK_THROWS_AS(parseTimestamp("2023-12-31T24:00:01"), RangeError);
}

TEST_CASE("a leap second stays in its minute") {
    CHECK(parseTimestamp("2016-12-31T23:59:60Z").toInstant() == utc(2016, 12, 31, 23, 59, 59));
    CHECK_THROWS_AS(parseTimestamp("2016-12-31T23:59:61Z"), RangeError);
}

TEST_CASE("an offset in the text overrules the zone") {
    const TimeZone berlin = TimeZone::parse(BERLIN);
    CHECK(parseTimestamp("1996-12-19T16:39:57-08:00").toInstant(berlin) == utc(1996, 12, 20, 0, 39, 57));
    CHECK(parseTimestamp("1996-12-19T16:39:57").toInstant(berlin) == utc(1996, 12, 19, 15, 39, 57));
}

TEST_CASE("offsets parse in all their forms") {
    CHECK(parseOffset("+05:45") == 20700);
    CHECK(parseOffset("-0330") == -12600);
    CHECK(parseOffset("+09") == 32400);
    CHECK(parseOffset("-00:44:30") == -2670);
    CHECK_THROWS_AS(parseOffset("0100"), ParseError);
    CHECK_THROWS_AS(parseOffset("+24:00"), RangeError);
}

TEST_CASE("offsets show seconds only if there are any") {
    CHECK(formatOffset(0, true) == "+00:00");
    CHECK(formatOffset(-12600, false) == "-0330");
    CHECK(formatOffset(-2670, true) == "-00:44:30");
}

TEST_CASE("streams print ISO 8601") {
    std::ostringstream out;
    out << Date(33, 4, 3) << ' ' << AFTERNOON << ' ' << Instant(0) << ' ' << Duration(0, 1, 60);
    CHECK(out.str() == "0033-04-03 2024-03-05T14:07:09 1970-01-01T00:00:00Z P1DT1M");
}

TEST_SUITE_END();
TEST_SUITE_BEGIN("formatting");

TEST_CASE("names are in English") {
    CHECK(format("%a %A %b %h %B", AFTERNOON) == "Tue Tuesday Mar Mar March");
}

TEST_CASE("numbers are padded") {
    CHECK(format("%C %y %Y %m %d %e %j %q", AFTERNOON) == "20 24 2024 03 05  5 065 1");
}

TEST_CASE("midnight and noon are twelve o'clock") {
    CHECK(format("%I %p %k", DateTime(2024, 1, 1, 0)) == "12 AM  0");
    CHECK(format("%I %p %P", DateTime(2024, 1, 1, 12)) == "12 PM pm");
    CHECK(format("%l%P", DateTime(2024, 1, 1, 9)) == " 9am");
}

TEST_CASE("composite conversions expand") {
    CHECK(format("%c", AFTERNOON) == "Tue Mar  5 14:07:09 2024");
    CHECK(format("%x|%r|%R|%X", AFTERNOON) == "03/05/24|02:07:09 PM|14:07|14:07:09");
}

TEST_CASE("the three week numbers differ around New Year") {
    CHECK(format("%U %W %G %g %V %u %w", DateTime(2023, 1, 1)) == "01 00 2022 22 52 7 0");
    CHECK(format("%U %W %G %g %V %u %w", DateTime(2024, 1, 1)) == "00 01 2024 24 01 1 1");
    CHECK(format("%U %W %G %g %V %u %w", DateTime(2024, 12, 30)) == "52 53 2025 25 01 1 1");
}

TEST_CASE("a flag changes only its own conversion") {
    CHECK(format("%-d %d %_m %0e %^a %b", AFTERNOON) == "5 05  3 05 TUE Mar");
}

TEST_CASE("other text is copied") {
    CHECK(format("100%% sure%n%tyes", AFTERNOON) == "100% sure\n\tyes");
}

TEST_CASE("an instant is formatted in its zone") {
    CHECK(format("%R %Z %z %:z %s", utc(2024, 7, 1, 12), TimeZone::parse(NEW_YORK)) ==
          "08:00 EDT -0400 -04:00 1719835200");
}

TEST_CASE("bad formats are refused") {
    CHECK_THROWS_AS(format("%Q", AFTERNOON), ParseError);
    CHECK_THROWS_AS(format("50%", AFTERNOON), ParseError);
    CHECK_THROWS_WITH(format("%Z", AFTERNOON), "the format needs a time zone");
}

TEST_SUITE_END();
TEST_SUITE_BEGIN("time zones");

TEST_CASE("POSIX offsets count westwards") {
    CHECK(TimeZone::parse("HST10").toLocal(utc(2024, 1, 1)) == DateTime(2023, 12, 31, 14));
    CHECK(TimeZone::parse("IST-5:30").toLocal(utc(2024, 1, 1)) == DateTime(2024, 1, 1, 5, 30));
}

TEST_CASE("a quoted abbreviation can hold digits") {
    CHECK(TimeZone::parse("<+0545>-5:45").stateAt(Instant()).abbreviation == "+0545");
}

TEST_CASE("daylight time begins and ends on the second") {
    const TimeZone zone = TimeZone::parse(NEW_YORK);
    CHECK(zone.stateAt(utc(2024, 3, 10, 6, 59, 59)).abbreviation == "EST");
    CHECK(zone.stateAt(utc(2024, 3, 10, 7)).abbreviation == "EDT");
    CHECK(zone.stateAt(utc(2024, 11, 3, 5, 59, 59)).daylight);
    CHECK_FALSE(zone.stateAt(utc(2024, 11, 3, 6)).daylight);
}

TEST_CASE("week 5 is the last week of the month") {
    CHECK(changesIn(2024, BERLIN) == "03-31T01:00>+0200 10-27T01:00>+0100");
}

TEST_CASE("missing rules are those of the United States") {
    CHECK(changesIn(2024, "EST5EDT") == "03-10T07:00>-0400 11-03T06:00>-0500");
}

TEST_CASE("summer in Sydney spans New Year") {
    CHECK(changesIn(2024, "AEST-10AEDT,M10.1.0,M4.1.0/3") == "04-06T16:00>+1000 10-05T16:00>+1100");
}

TEST_CASE("Lord Howe Island shifts by half an hour") {
    CHECK(changesIn(2024, "<+1030>-10:30<+11>-11,M10.1.0,M4.1.0") == "04-06T15:00>+1030 10-05T15:30>+1100");
}

TEST_CASE("the time of a change can lie outside its day") {
    CHECK(changesIn(2024, "<-02>2<-01>,M3.5.0/-1,M10.5.0/0") == "03-31T01:00>-0100 10-27T01:00>-0200");
    CHECK(changesIn(2024, "IST-2IDT,M3.4.4/26,M10.5.0") == "03-29T00:00>+0300 10-26T23:00>+0200");
}

TEST_CASE("Julian days skip the leap day") {
    CHECK(changesIn(2024, "AAA0BBB,J59,J60") == "02-28T02:00>+0100 03-01T01:00>+0000");
    CHECK(changesIn(2023, "AAA0BBB,J59,J60") == "02-28T02:00>+0100 03-01T01:00>+0000");
}

TEST_CASE("zero-based days count the leap day") {
    CHECK(changesIn(2024, "AAA0BBB,0,59") == "01-01T02:00>+0100 02-29T01:00>+0000");
}

TEST_CASE("daylight time can last all year") {
    CHECK(changesIn(2024, "EST5EDT,0/0,J365/25") == "");
    CHECK(TimeZone::parse("EST5EDT,0/0,J365/25").stateAt(utc(2024, 1, 1, 4, 30)).abbreviation == "EDT");
}

TEST_CASE("an ordinary local time has one instant") {
    const TimeZone zone = TimeZone::parse(NEW_YORK);
    CHECK(zone.toInstant(DateTime(2024, 1, 15, 12), REJECT) == utc(2024, 1, 15, 17));
    CHECK(zone.toInstant(DateTime(2024, 7, 15, 12), LATER) == utc(2024, 7, 15, 16));
}

TEST_CASE("a time in a gap moves forward by default") {
    const TimeZone zone = TimeZone::parse(NEW_YORK);
    const DateTime skipped(2024, 3, 10, 2, 30);
    CHECK(zone.lookup(skipped).kind == LocalLookup::GAP);
    CHECK(zone.toInstant(skipped) == utc(2024, 3, 10, 7, 30));
    CHECK(zone.toInstant(skipped, EARLIER) == utc(2024, 3, 10, 6, 30));
}

TEST_CASE("a time in an overlap is the first by default") {
    const TimeZone zone = TimeZone::parse(NEW_YORK);
    const DateTime repeated(2024, 11, 3, 1, 30);
    CHECK(zone.lookup(repeated).kind == LocalLookup::OVERLAP);
    CHECK(zone.toInstant(repeated) == utc(2024, 11, 3, 5, 30));
    CHECK(zone.toInstant(repeated, LATER) == utc(2024, 11, 3, 6, 30));
}

TEST_CASE("gaps and overlaps can be rejected") {
    const TimeZone zone = TimeZone::parse(BERLIN);
    CHECK_THROWS_WITH(zone.toInstant(DateTime(2024, 3, 31, 2), REJECT), "2024-03-31T02:00:00 is skipped");
    CHECK_THROWS_WITH(zone.toInstant(DateTime(2024, 10, 27, 2), REJECT), "2024-10-27T02:00:00 occurs twice");
}

TEST_CASE("Dublin has an overlap when its daylight time begins") {
    const LocalLookup found = TimeZone::parse("IST-1GMT0,M10.5.0,M3.5.0/1").lookup(DateTime(2024, 10, 27, 1, 30));
    CHECK(found.kind == LocalLookup::OVERLAP);
    CHECK(found.earlier == utc(2024, 10, 27, 0, 30));
    CHECK(found.later == utc(2024, 10, 27, 1, 30));
}

TEST_CASE("a day is not 24 hours when clocks change") {
    const TimeZone zone = TimeZone::parse(NEW_YORK);
    CHECK(zone.add(utc(2024, 3, 9, 17), Duration(0, 1, 0)) == utc(2024, 3, 10, 16));
    CHECK(zone.add(utc(2024, 3, 9, 17), Duration(0, 0, DAY)) == utc(2024, 3, 10, 17));
}

TEST_CASE("adding minutes stays in the second half of an overlap") {
    CHECK(TimeZone::parse(NEW_YORK).add(utc(2024, 11, 3, 6, 10), Duration(0, 0, 600)) == utc(2024, 11, 3, 6, 20));
}

TEST_CASE("zones work at both ends of the calendar") {
    const TimeZone zone = TimeZone::parse(BERLIN);
    CHECK(zone.toLocal(zone.toInstant(DateTime(1, 1, 1))) == DateTime(1, 1, 1));
    CHECK(zone.toLocal(utc(9999, 12, 31, 12)) == DateTime(9999, 12, 31, 13));
}

TEST_CASE("zones are written as they were read") {
    for (std::string text : {"UTC0", "LMT0:44:30", BERLIN, "<+1030>-10:30<+11>-11,M10.1.0,M4.1.0", "AAA3BBB,J60/-1,300"})
        CHECK(TimeZone::parse(text).toString() == text);
}

TEST_CASE("malformed zones are refused") {
    for (const char* text : {"", "EST", "ES5", "<+03-3", "EST5EDT,M3.2.0", "EST5EDT,M3.2,M11.1.0", "EST5EDT,1,2,3"}) {
        CAPTURE(std::string(text));
        CHECK_THROWS_AS(TimeZone::parse(text), ParseError);
    }
}

TEST_CASE("numbers in a zone are checked") {
    for (const char* text : {"EST25", "EST5:60", "EST5EDT,M13.1.0,9", "EST5EDT,M3.6.0,9", "EST5EDT,M3.1.7,9",
                             "EST5EDT,J0,9", "EST5EDT,9,366", "EST5EDT,1/168,9"}) {
        CAPTURE(std::string(text));
        CHECK_THROWS_AS(TimeZone::parse(text), RangeError);
    }
}

TEST_SUITE_END();
