// Things that repeat, and the time that is left between them.
#ifndef ALMANAC_SCHEDULE_H
#define ALMANAC_SCHEDULE_H

#include "almanac/datetime.h"

namespace almanac {

enum Frequency { SECONDLY, MINUTELY, HOURLY, DAILY, WEEKLY, MONTHLY, YEARLY };

struct NthWeekday {
    int n;  // 0 for every such day, negative to count from the end
    Weekday weekday;
};

// An RRULE of RFC 5545, section 3.3.10.
struct RecurrenceRule {
    Frequency frequency = DAILY;
    int interval = 1;
    int count = 0;  // 0 for no limit
    bool hasUntil = false;
    Timestamp until;
    Weekday weekStart = MONDAY;
    std::vector<NthWeekday> byDay;
    std::vector<int> bySecond, byMinute, byHour, byMonthDay, byYearDay, byWeekNo, byMonth, bySetPos;

    static RecurrenceRule parse(const std::string& text);
    // Throws RangeError for values and combinations that the standard forbids.
    void validate() const;
    std::string toString() const;
};

// Yields a rule's wall clock times in order. The start is among them only if it fits the rule.
class RecurrenceIterator {
public:
    // The zone serves to compare with an UNTIL that is given in UTC.
    RecurrenceIterator(const RecurrenceRule& rule, const DateTime& start, const TimeZone& zone = TimeZone());

    // Without this, a rule that never matches is searched up to the year 9999.
    void stopAfter(const Date& lastDay);
    bool next(DateTime& result);
    std::vector<DateTime> take(std::size_t limit);

private:
    void fillDefaults();
    void buildOffsets();
    bool clockIsReachable() const;
    Seconds clockMismatch(Seconds secondOfDay) const;
    bool matchesWeekday(const Date& date) const;
    bool matchesDate(const Date& date) const;
    bool periodBounds(long long& first, long long& last) const;
    bool loadLongPeriod();
    bool loadShortPeriod();
    bool isPastUntil(const DateTime& time) const;

    RecurrenceRule rule_;
    DateTime start_;
    TimeZone zone_;
    int lastDay_;
    std::vector<Seconds> offsets_;  // from the beginning of a matching day, hour or minute
    long long period_;              // in units of the frequency, since the start's period
    std::vector<Seconds> pending_;
    std::size_t nextPending_;
    long long produced_;
    bool finished_;
};

// The five fields of a crontab line, or six with the second first.
class CronExpression {
public:
    explicit CronExpression(const std::string& text);

    bool matches(const DateTime& time) const;
    // Both exclude the given time, and return false if there is no match.
    bool next(const DateTime& after, DateTime& result) const;
    bool previous(const DateTime& before, DateTime& result) const;
    // A time in a gap fires when the gap ends. One in an overlap fires twice only if every hour matches.
    bool next(Instant after, const TimeZone& zone, Instant& result) const;

private:
    typedef unsigned long long Bits;

    void parseDaysOfMonth(const std::string& field);
    void parseDaysOfWeek(const std::string& field);
    bool matchesDayOfMonth(const Date& date) const;
    bool matchesDayOfWeek(const Date& date) const;
    bool matchesDate(const Date& date) const;
    int findTimeOfDay(int from, int direction) const;
    bool search(Seconds from, int direction, DateTime& result) const;

    Bits seconds_ = 0, minutes_ = 0, hours_ = 0, days_ = 0, months_ = 0, weekdays_ = 0;
    Bits daysBeforeEnd_ = 0;    // L and L-n
    Bits nearestWorkdays_ = 0;  // nW
    bool lastWorkday_ = false;  // LW
    std::vector<NthWeekday> nthWeekdays_;
    bool eitherDayField_ = false;
};

// Includes its start, but not its end.
struct Interval {
    Instant start;
    Instant end;

    Interval() {}
    Interval(Instant from, Instant to);
    // ISO 8601: "start/end", "start/duration" or "duration/end". Times without an offset are in UTC.
    static Interval parse(const std::string& text);

    Seconds length() const;
    bool empty() const;
    bool overlaps(const Interval& other) const;
};

bool operator==(const Interval& a, const Interval& b);
std::ostream& operator<<(std::ostream& out, const Interval& interval);

// Its intervals are sorted, and neither overlap nor touch.
class IntervalSet {
public:
    typedef std::vector<Interval>::const_iterator const_iterator;

    IntervalSet() {}
    explicit IntervalSet(const Interval& interval);

    void add(const Interval& interval);
    void remove(const Interval& interval);
    bool contains(Instant instant) const;
    bool covers(const Interval& interval) const;
    Seconds totalLength() const;
    // Negative amounts shrink the intervals.
    IntervalSet padded(Seconds before, Seconds after) const;

    bool empty() const { return intervals_.empty(); }
    std::size_t size() const { return intervals_.size(); }
    const_iterator begin() const { return intervals_.begin(); }
    const_iterator end() const { return intervals_.end(); }

private:
    std::size_t firstEndingAfter(Instant instant) const;

    std::vector<Interval> intervals_;
};

IntervalSet operator|(const IntervalSet& a, const IntervalSet& b);
IntervalSet operator&(const IntervalSet& a, const IntervalSet& b);
IntervalSet operator-(const IntervalSet& a, const IntervalSet& b);
bool operator==(const IntervalSet& a, const IntervalSet& b);
std::ostream& operator<<(std::ostream& out, const IntervalSet& set);

// The time that lies in at least `quorum` of the sets.
IntervalSet coveredByAtLeast(const std::vector<IntervalSet>& sets, int quorum);

// A weekly pattern of wall clock hours.
class WorkingHours {
public:
    explicit WorkingHours(const TimeZone& zone);

    // For the weekdays from first to last. A shift that closes no later than it opens ends on the next day.
    void addShift(Weekday first, Weekday last, Seconds opens, Seconds closes);
    // No shift begins on a holiday.
    void addHoliday(const Date& date);
    IntervalSet within(const Interval& window) const;

private:
    struct Shift {
        Weekday weekday;
        Seconds opens, closes;
    };

    TimeZone zone_;
    std::vector<Shift> shifts_;
    std::vector<Date> holidays_;
};

struct SlotRequest {
    Seconds length = HOUR;
    Seconds grid = 15 * MINUTE;  // slots begin at gridOrigin plus a multiple of this
    Instant gridOrigin;
    bool overlapping = false;  // offer every possible beginning, not only slots that can all be booked
    std::size_t limit = 10;
};

std::vector<Interval> findSlots(const IntervalSet& available, const SlotRequest& request);

}  // namespace almanac

#endif
