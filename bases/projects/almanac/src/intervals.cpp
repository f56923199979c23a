#include <algorithm>
#include <ostream>
#include <utility>

#include "almanac/schedule.h"
#include "support.h"

namespace almanac {

using namespace detail;

namespace {

// Months and days have to be counted on the clock in which the timestamp was written.
Instant shifted(Timestamp stamp, const Duration& duration) {
    stamp.local = stamp.local + duration;
    return stamp.toInstant();
}

Instant roundUpToGrid(Instant instant, const SlotRequest& request) {
    return instant + floorMod(request.gridOrigin - instant, request.grid);
}

}  // namespace

Interval::Interval(Instant from, Instant to) : start(from), end(to) {
    if (to < from)
        throw RangeError("interval ends before it starts");
}

Interval Interval::parse(const std::string& text) {
    Scanner in(text, "interval");
    const bool durationFirst = in.peek() == 'P';
    const std::string left = in.upTo("/");
    in.expect('/');
    const bool durationSecond = in.peek() == 'P' || in.peek() == '+';
    const std::string right = in.upTo("/");
    in.expectEnd();

    if (durationFirst) {
        const Timestamp to = parseTimestamp(right);
        return Interval(shifted(to, -Duration::parse(left)), to.toInstant());
    }
    const Timestamp from = parseTimestamp(left);
    if (durationSecond)
        return Interval(from.toInstant(), shifted(from, Duration::parse(right)));
    return Interval(from.toInstant(), parseTimestamp(right).toInstant());
}

Seconds Interval::length() const {
    return end - start;
}

bool Interval::empty() const {
    return end <= start;
}

bool Interval::overlaps(const Interval& other) const {
    return std::max(start, other.start) < std::min(end, other.end);
}

bool operator==(const Interval& a, const Interval& b) {
    return a.start == b.start && a.end == b.end;
}

std::ostream& operator<<(std::ostream& out, const Interval& interval) {
    return out << interval.start << '/' << interval.end;
}

IntervalSet::IntervalSet(const Interval& interval) {
    add(interval);
}

std::size_t IntervalSet::firstEndingAfter(Instant instant) const {
    std::size_t low = 0;
    std::size_t high = intervals_.size();
    while (low < high) {
        const std::size_t middle = low + (high - low) / 2;
        if (intervals_[middle].end > instant)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

void IntervalSet::add(const Interval& interval) {
    if (interval.empty())
        return;

    // Looking one second back also finds a neighbour that only touches.
    const std::size_t first = firstEndingAfter(interval.start - 1);
    std::size_t last = first;
    Interval merged = interval;
    for (; last < intervals_.size() && intervals_[last].start <= interval.end; ++last) {
        merged.start = std::min(merged.start, intervals_[last].start);
        merged.end = std::max(merged.end, intervals_[last].end);
    }
    intervals_.erase(intervals_.begin() + first, intervals_.begin() + last);
    intervals_.insert(intervals_.begin() + first, merged);
}

void IntervalSet::remove(const Interval& interval) {
    if (interval.empty())
        return;

    const std::size_t first = firstEndingAfter(interval.start);
    std::size_t last = first;
    std::vector<Interval> remains;
    for (; last < intervals_.size() && intervals_[last].start < interval.end; ++last) {
        const Interval& old = intervals_[last];
        if (old.start < interval.start)
            remains.push_back(Interval(old.start, interval.start));
        if (old.end > interval.end)
            remains.push_back(Interval(interval.end, old.end));
    }
    intervals_.erase(intervals_.begin() + first, intervals_.begin() + last);
    intervals_.insert(intervals_.begin() + first, remains.begin(), remains.end());
}

bool IntervalSet::contains(Instant instant) const {
    return covers(Interval(instant, instant + 1));
}

bool IntervalSet::covers(const Interval& interval) const {
    if (interval.empty())
        return true;
    const std::size_t i = firstEndingAfter(interval.start);
    return i < intervals_.size() && intervals_[i].start <= interval.start && intervals_[i].end >= interval.end;
}

Seconds IntervalSet::totalLength() const {
    Seconds total = 0;
    for (const_iterator it = begin(); it != end(); ++it)
        total += it->length();
    return total;
}

IntervalSet IntervalSet::padded(Seconds before, Seconds after) const {
    IntervalSet result;
    for (const_iterator it = begin(); it != end(); ++it) {
        if (it->length() + before + after > 0)
            result.add(Interval(it->start - before, it->end + after));
    }
    return result;
}

IntervalSet operator|(const IntervalSet& a, const IntervalSet& b) {
    IntervalSet result = a;
    for (IntervalSet::const_iterator it = b.begin(); it != b.end(); ++it)
        result.add(*it);
    return result;
}

IntervalSet operator&(const IntervalSet& a, const IntervalSet& b) {
    IntervalSet result;
    IntervalSet::const_iterator left = a.begin();
    IntervalSet::const_iterator right = b.begin();
    while (left != a.end() && right != b.end()) {
        if (left->overlaps(*right))
            result.add(Interval(std::max(left->start, right->start), std::min(left->end, right->end)));
        if (left->end < right->end)
            ++left;
        else
            ++right;
    }
    return result;
}

IntervalSet operator-(const IntervalSet& a, const IntervalSet& b) {
    IntervalSet result = a;
    for (IntervalSet::const_iterator it = b.begin(); it != b.end(); ++it)
        result.remove(*it);
    return result;
}

bool operator==(const IntervalSet& a, const IntervalSet& b) {
    return a.size() == b.size() && std::equal(a.begin(), a.end(), b.begin());
}

std::ostream& operator<<(std::ostream& out, const IntervalSet& set) {
    out << '{';
    for (IntervalSet::const_iterator it = set.begin(); it != set.end(); ++it)
        out << (it == set.begin() ? "" : ", ") << *it;
    return out << '}';
}

IntervalSet coveredByAtLeast(const std::vector<IntervalSet>& sets, int quorum) {
    if (quorum < 1)
        throw RangeError("the quorum must be positive");

    std::vector<std::pair<Seconds, int> > edges;
    for (std::size_t i = 0; i < sets.size(); ++i) {
        for (IntervalSet::const_iterator it = sets[i].begin(); it != sets[i].end(); ++it) {
            edges.push_back(std::make_pair(it->start.unixTime(), 1));
            edges.push_back(std::make_pair(it->end.unixTime(), -1));
        }
    }
    std::sort(edges.begin(), edges.end());

    IntervalSet result;
    int depth = 0;
    for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
        depth += edges[i].second;
        if (depth >= quorum)
            result.add(Interval(Instant(edges[i].first), Instant(edges[i + 1].first)));
    }
    return result;
}

WorkingHours::WorkingHours(const TimeZone& zone) : zone_(zone) {}

void WorkingHours::addShift(Weekday first, Weekday last, Seconds opens, Seconds closes) {
    checkRange("opening time", opens, 0, DAY - 1);
    checkRange("closing time", closes, 0, DAY);
    if (closes <= opens)
        closes += DAY;
    for (int i = 0; i <= daysUntil(first, last); ++i)
        shifts_.push_back(Shift{static_cast<Weekday>((first + i) % 7), opens, closes});
}

void WorkingHours::addHoliday(const Date& date) {
    holidays_.push_back(date);
}

IntervalSet WorkingHours::within(const Interval& window) const {
    IntervalSet result;
    const Date lastDate = zone_.toLocal(window.end).date();
    // A night shift of the day before can reach into the window.
    for (Date date = zone_.toLocal(window.start).date() - 1; date <= lastDate; ++date) {
        if (std::find(holidays_.begin(), holidays_.end(), date) != holidays_.end())
            continue;
        for (std::vector<Shift>::const_iterator it = shifts_.begin(); it != shifts_.end(); ++it) {
            if (it->weekday != date.weekday())
                continue;
            const Instant opens = zone_.toInstant(DateTime(date) + it->opens);
            const Instant closes = zone_.toInstant(DateTime(date) + it->closes);
            // A gap can push the opening past the closing.
            if (opens < closes)
                result.add(Interval(opens, closes));
        }
    }
    return result & IntervalSet(window);
}

std::vector<Interval> findSlots(const IntervalSet& available, const SlotRequest& request) {
    if (request.length <= 0 || request.grid <= 0)
        throw RangeError("the length and the grid of slots must be positive");

    std::vector<Interval> slots;
    for (IntervalSet::const_iterator it = available.begin(); it != available.end(); ++it) {
        Instant start = roundUpToGrid(it->start, request);
        while (it->end - start >= request.length) {
            if (slots.size() == request.limit)
                return slots;
            slots.push_back(Interval(start, start + request.length));
            start = request.overlapping ? start + request.grid : roundUpToGrid(start + request.length, request);
        }
    }
    return slots;
}

}  // namespace almanac
