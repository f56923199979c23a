format_version: '2.0'
diff_file: almanac_ARITHMETIC_88045813059.diff
tests_file: almanac_ARITHMETIC_88045813059.tests.json
project:
  file: ../../../../projects/almanac.yml
  changed: src/format.cpp
  sources:
    include/almanac/datetime.h:
      lines: 294
      sha256: 4b9cec5b4c9c32a64284fb2e3febbcf7b426981bb373275d1a8214aa25e60880
    include/almanac/icalendar.h:
      lines: 125
      sha256: 27bdb95599426b12e3ea126a8fc2b1d446c01b0614b1897e0494224bafa1dcd4
    include/almanac/schedule.h:
      lines: 187
      sha256: c464374678a95972874f4141539c36d84a7d19b426c96bf12846cac937fe4931
    src/calendar.cpp:
      lines: 323
      sha256: cfa2e6b651fb0251739223b7bbcfaaef6a0bbe9df12aa7ee62029a407ede5a0e
    src/civil.cpp:
      lines: 278
      sha256: 2a793002e131094ab9185102c0626b9d26d07f4d785d8c3c70e25681934e5809
    src/cron.cpp:
      lines: 318
      sha256: c975a078ac1f15f561f253e205ba49072952c41446cb8a653f85fc6cd6f6a640
    src/duration.cpp:
      lines: 178
      sha256: 18c93e0fdda379218ea1a0a51ffabb2ec47a01c2c8654e4e267f0f80e7cb4de2
    src/format.cpp:
      lines: 291
      sha256: 9787c7c751a74b0948b5a36757f0af072d7f14562b272fe40fe896e67ab47cf9
    src/icalendar.cpp:
      lines: 333
      sha256: 2b90c005d22a16ca1d8591686345bbf3f71fa268db32c031904e761c5df86ce8
    src/intervals.cpp:
      lines: 263
      sha256: dd4d70dce63b01c2f232329572eda2337d603cad2d66495facb1dcf3dcadfe00
    src/recurrence.cpp:
      lines: 445
      sha256: 88b9d96204e944701e75850f30a8bfc642fcaccac20224c25d64fbf0323aa56f
    src/support.cpp:
      lines: 167
      sha256: efc56f136ee3d96a54c9763a2796cfee043843fb0b5156c1a9a660861bffc66e
    src/support.h:
      lines: 61
      sha256: 6250b8fb10f6e7801896f2110dbf23e012a4a6781a78775508ab44f90bc70967
    src/zone.cpp:
      lines: 301
      sha256: 43dad9bf9ad61e6dde2962aea8b52cb0a23e7e3004905bee130ca0354fb55f08
fault:
  format_version: 3
  kind: project
  made_by: probe-operators
  type: ARITHMETIC
  category: almanac
  function: src/format.cpp:almanac::formatOffset(Seconds, bool)
  lines: [266]
  omission: false
  base:
    task: almanac/src/format.cpp
    sha256: 9787c7c751a74b0948b5a36757f0af072d7f14562b272fe40fe896e67ab47cf9
  license: Apache-2.0
  evidence:
    level: tested
    confirmed_by: [tests]
    tools:
      vfit: 0.1.0
      clang: 14.0.6
  labels: []
  difficulty:
    failing_share: 0.005
    inputs: 200
  elements:
    include/almanac/datetime.h:
      (file scope): [3, [12, 16], 20, 26, 32, 37, 39, 40, 41, 42, 43, 45, 47, 48, 49, 52, 53, 55, 57,
        58, [60, 64], 67, 69, 70, 72, 73, 74, 76, 77, 78, 83, 84, 85, 86, 89, 90, 92, 93, 96, 99, 100,
        101, 102, 103, 104, 107, 109, 110, 111, 114, 115, 119, 120, 121, 124, 125, 128, 129, 130, 131,
        132, 135, 138, 141, 144, 147, 148, 149, 150, 151, 152, 155, 157, 158, 161, 163, 168, 170, 172,
        175, 176, 179, 180, 181, 182, 183, 184, 185, 186, [189, 202], [204, 208], [210, 214], [217, 223],
        [225, 230], 233, 235, 236, 238, [240, 241], 244, 245, 246, 247, 249, 251, 253, 256, 257, 258,
        259, 261, 262, 263, [266, 274], 277, 279, 280, 281, 284, 285, 287, 288, 289, 290]
      include/almanac/datetime.h:almanac::Error::Error(const std::string &): [22]
      include/almanac/datetime.h:almanac::ParseError::ParseError(const std::string &): [28]
      include/almanac/datetime.h:almanac::RangeError::RangeError(const std::string &): [34]
      include/almanac/datetime.h:almanac::Date::year() const: [80, 80]
      include/almanac/datetime.h:almanac::Date::month() const: [81, 81]
      include/almanac/datetime.h:almanac::Date::day() const: [82, 82]
      include/almanac/datetime.h:almanac::DateTime::date() const: [117, 117]
      include/almanac/datetime.h:almanac::DateTime::secondOfDay() const: [118, 118]
      include/almanac/datetime.h:almanac::Instant::Instant(Seconds): [137]
      include/almanac/datetime.h:almanac::Instant::unixTime() const: [140, 140]
      include/almanac/datetime.h:almanac::Duration::months() const: [165, 165]
      include/almanac/datetime.h:almanac::Duration::days() const: [166, 166]
      include/almanac/datetime.h:almanac::Duration::seconds() const: [167, 167]
      include/almanac/datetime.h:almanac::TimeZone::hasDaylight() const: [242, 242]
    include/almanac/icalendar.h:
      (file scope): [3, [12, 15], 18, 19, 20, 21, 24, 25, 28, 29, 30, [33, 49], 51, 52, 54, 56, 59, 61,
        62, [64, 70], 72, 75, 78, 80, 83, 84, 87, 88, 89, 90, [95, 110], 112, 113, 114, 115, 116, 118,
        119, 120]
      include/almanac/icalendar.h:almanac::Property::Property(): [23]
      include/almanac/icalendar.h:almanac::Calendar::Moment::instant() const: [92, 92]
    include/almanac/schedule.h:
      (file scope): [3, 9, [11, 14], [17, 31], [34, 66], [69, 97], 100, 101, 102, 105, 107, 109, 110,
        111, 114, 115, 118, 120, 123, 125, 126, 127, 128, 129, 131, 139, 141, 144, 145, 146, 147, 148,
        151, [154, 173], [175, 181], 183]
      include/almanac/schedule.h:almanac::Interval::Interval(): [104]
      include/almanac/schedule.h:almanac::IntervalSet::IntervalSet(): [122]
      include/almanac/schedule.h:almanac::IntervalSet::empty() const: [133, 133]
      include/almanac/schedule.h:almanac::IntervalSet::size() const: [134, 134]
      include/almanac/schedule.h:almanac::IntervalSet::begin() const: [135, 135]
      include/almanac/schedule.h:almanac::IntervalSet::end() const: [136, 136]
    src/calendar.cpp:
      (file scope): [8, 12, [19, 25]]
      src/calendar.cpp:almanac::writeUtc(Instant): [14, 15]
      src/calendar.cpp:almanac::readObservance(const Component &): [27, 28, 29, 30, 31, 32, 33, 35, 36,
        37, 39]
      src/calendar.cpp:almanac::toChangeRule(const Observance &): [42, 43, [44, 45], 46, 47, 48, 50, 51,
        52, 53, 54, 55]
      src/calendar.cpp:almanac::startsEarlier(const Interval &, const Interval &): [58, 59]
      src/calendar.cpp:almanac::startsTogether(const Interval &, const Interval &): [62, 63]
      src/calendar.cpp:almanac::comesFirst(const Occurrence &, const Occurrence &): [66, 67, 68, 69]
      src/calendar.cpp:almanac::reachesInto(const Interval &, const Interval &): [73, 74]
      src/calendar.cpp:almanac::readTimeZone(const Component &): [79, 80, 81, 82, 83, 84, 85, 86, 87,
        88, 89, 91, 92, 93, 95, 96, 98, 99, 100, 101, 102]
      src/calendar.cpp:almanac::writeFreeBusy(const IntervalSet &, const Interval &): [105, 106, 107,
        108, 109, 110, 111, 112]
      src/calendar.cpp:almanac::readFreeBusy(const Component &): [115, 116, 117, 118, 120, 121, 122, 123,
        124, 126]
      src/calendar.cpp:almanac::Calendar::Event::beginningAt(const Moment &) const: [129, 131, 132, 133]
      src/calendar.cpp:almanac::Calendar::Event::excludes(Instant) const: [136, 137, 138, 139, 141]
      src/calendar.cpp:almanac::Calendar::Event::expand(const Interval &) const: [144, 146, 147, 148,
        149, 150, 151, 152, 153, 155, 156, 158, 159, 160, 161, 163]
      src/calendar.cpp:almanac::Calendar::Calendar(const TimeZone &): [166]
      src/calendar.cpp:almanac::Calendar::defineZone(const std::string &, const TimeZone &): [168, 169]
      src/calendar.cpp:almanac::Calendar::readMoment(const Property &, const std::string &) const: [172,
        173, 174, 175, 177, 178, 179, 180, 181, 182, 183, 184, 185, 187]
      src/calendar.cpp:almanac::Calendar::readLength(const Component &, const Moment &) const: [190, 191,
        192, 193, 194, 196, 197, 198, 199, 200, 201, 202, 203, 204, 205, 206, 208, 210, 211, 212]
      src/calendar.cpp:almanac::Calendar::readAddition(const Event &, const Property &, const std::string &) const: [
        215, 216, 217, 218, 219, 221, 222, 223, 224]
      src/calendar.cpp:almanac::Calendar::readEvent(const Component &) const: [227, 228, 229, 230, 231,
        232, 233, 234, 235, 237, 238, 239, 240, 241, 242, 243, 245, 246, 247, 248, 250, 251, 252, 253,
        254, 255, 257, 259, 260, 261, 262, 263, 266]
      src/calendar.cpp:almanac::Calendar::load(const Component &): [269, 270, 271, 273, 274, 276, 277,
        278, 280, 281, 282, 284, 285]
      src/calendar.cpp:almanac::Calendar::isReplaced(const std::string &, Instant) const: [288, 289, 290,
        291, 293]
      src/calendar.cpp:almanac::Calendar::occurrences(const Interval &) const: [296, 297, 298, 299, 300,
        301, 302, 303, 304, [305, 306], 309, 310]
      src/calendar.cpp:almanac::Calendar::busy(const Interval &) const: [313, 314, 315, 316, 317, 318,
        320]
    src/civil.cpp:
      (file scope): [7, 11, 12, 13, 14]
      src/civil.cpp:almanac::daysBeforeMonth(int, int): [17, 18, 19, 20, 21]
      src/civil.cpp:almanac::isLeapYear(int): [26, 27]
      src/civil.cpp:almanac::daysInYear(int): [30, 31]
      src/civil.cpp:almanac::daysInMonth(int, int): [34, 35, 36]
      src/civil.cpp:almanac::dayNumberOf(int, int, int): [39, 40, 41, 42, 43, 44]
      src/civil.cpp:almanac::weekdayOf(int): [47, 49]
      src/civil.cpp:almanac::daysUntil(Weekday, Weekday): [52, 53]
      src/civil.cpp:almanac::firstDayOfWeekOne(int, Weekday): [56, 58, 59]
      src/civil.cpp:almanac::weeksInYear(int, Weekday): [62, 63]
      src/civil.cpp:almanac::Date::Date(): [66]
      src/civil.cpp:almanac::Date::Date(int, int, int): [68, 69, 70]
      src/civil.cpp:almanac::Date::fromDayNumber(long long): [73, 74, 75, 78, 79, 80, 81]
      src/civil.cpp:almanac::Date::fromOrdinal(int, int): [84, 85, 86, 87, 88, 89]
      src/civil.cpp:almanac::Date::fromIsoWeek(int, int, Weekday): [92, 93, 94, 95]
      src/civil.cpp:almanac::Date::nthWeekday(int, int, Weekday, int): [98, 99, 100, 101, 103, 104, 105,
        107, 108, 109, 110]
      src/civil.cpp:almanac::Date::earliest(): [113, 114]
      src/civil.cpp:almanac::Date::latest(): [117, 118]
      src/civil.cpp:almanac::Date::dayNumber() const: [121, 122]
      src/civil.cpp:almanac::Date::dayOfYear() const: [125, 126]
      src/civil.cpp:almanac::Date::weekday() const: [129, 130]
      src/civil.cpp:almanac::Date::weekDate(Weekday) const: [133, 134, 135, 136, 137, 138, 139, 140, 141,
        142, 143]
      src/civil.cpp:almanac::Date::addMonths(int) const: [146, 147, 148, 149, 150]
      src/civil.cpp:almanac::Date::endOfMonth() const: [153, 154]
      src/civil.cpp:almanac::Date::operator++(): [157, 158, 159, 161, 162]
      src/civil.cpp:almanac::Date::operator--(): [165, 166, 167, 169, 170]
      src/civil.cpp:almanac::operator+(const Date &, int): [173, 174]
      src/civil.cpp:almanac::operator-(const Date &, int): [177, 178]
      src/civil.cpp:almanac::operator-(const Date &, const Date &): [181, 182]
      src/civil.cpp:almanac::operator==(const Date &, const Date &): [185, 186]
      src/civil.cpp:almanac::operator<(const Date &, const Date &): [189, 190, 191, 192, 193, 194]
      src/civil.cpp:almanac::DateTime::DateTime(): [197]
      src/civil.cpp:almanac::DateTime::DateTime(const Date &, int, int, int): [199, 200, 201, 202, 203]
      src/civil.cpp:almanac::DateTime::DateTime(int, int, int, int, int, int): [[206, 207]]
      src/civil.cpp:almanac::DateTime::fromSeconds(Seconds): [209, 210, 211, 212, 213]
      src/civil.cpp:almanac::DateTime::toSeconds() const: [216, 217]
      src/civil.cpp:almanac::DateTime::hour() const: [220, 221]
      src/civil.cpp:almanac::DateTime::minute() const: [224, 225]
      src/civil.cpp:almanac::DateTime::second() const: [228, 229]
      src/civil.cpp:almanac::operator+(const DateTime &, Seconds): [232, 233]
      src/civil.cpp:almanac::operator-(const DateTime &, const DateTime &): [236, 237]
      src/civil.cpp:almanac::operator==(const DateTime &, const DateTime &): [240, 241]
      src/civil.cpp:almanac::operator<(const DateTime &, const DateTime &): [244, 245, 246, 247]
      src/civil.cpp:almanac::Instant::fromUtc(const DateTime &): [250, 251]
      src/civil.cpp:almanac::Instant::utc() const: [254, 255]
      src/civil.cpp:almanac::operator+(const Instant &, Seconds): [258, 259]
      src/civil.cpp:almanac::operator-(const Instant &, Seconds): [262, 263]
      src/civil.cpp:almanac::operator-(const Instant &, const Instant &): [266, 267]
      src/civil.cpp:almanac::operator==(const Instant &, const Instant &): [270, 271]
      src/civil.cpp:almanac::operator<(const Instant &, const Instant &): [274, 275]
    src/cron.cpp:
      (file scope): [6, 10, 14, 15, [17, 22], 24, 25, 26, 27, 28, 29, [31, 42], 44, 46]
      src/cron.cpp:almanac::splitFields(const std::string &): [48, 49, 50, 51, 52, 54, 55, 56, 57, 60,
        61, 62, 63, 64]
      src/cron.cpp:almanac::readValue(Scanner &, const Field &): [67, 68, 69, 70, 71, 72, 74, 75, 76]
      src/cron.cpp:almanac::parseValue(const std::string &, const Field &): [79, 80, 81, 82, 83]
      src/cron.cpp:almanac::parseRange(const std::string &, const Field &): [87, 88, 89, 90, 91, 92, 93,
        94, 95, 96, 98, 99, 100, 103, 104, 105, 106, 107, 108]
      src/cron.cpp:almanac::parseList(const std::string &, const Field &): [111, 112, 113, 114, 115, 116]
      src/cron.cpp:almanac::endsWith(const std::string &, char): [119, 120]
      src/cron.cpp:almanac::nearestWorkday(const Date &): [124, 125, 126, 127, 128, 129, 130, 131]
      src/cron.cpp:almanac::CronExpression::CronExpression(const std::string &): [137, 138, 139, 140,
        142, 143, 144, 145, 146, 147, 149]
      src/cron.cpp:almanac::CronExpression::parseDaysOfMonth(const std::string &): [152, 153, 154, 155,
        156, 157, 158, 159, 160, 161, 162, 163, 165]
      src/cron.cpp:almanac::CronExpression::parseDaysOfWeek(const std::string &): [169, 170, 171, 172,
        173, 174, 175, 176, 177, 178, 179, 180, 181, 182, 183, 185]
      src/cron.cpp:almanac::CronExpression::matchesDayOfMonth(const Date &) const: [190, 191, 192, 193,
        194, 195, 198, 199, 200, 201, 203]
      src/cron.cpp:almanac::CronExpression::matchesDayOfWeek(const Date &) const: [206, 207, 208, 209,
        211, 212, 213, 214, 215, 217]
      src/cron.cpp:almanac::CronExpression::matchesDate(const Date &) const: [220, 221, 222, 223, 224,
        225]
      src/cron.cpp:almanac::CronExpression::matches(const DateTime &) const: [228, [229, 230]]
      src/cron.cpp:almanac::CronExpression::findTimeOfDay(int, int) const: [234, 235, 236, 237, 238, 239,
        240, 241, 242, 243, 245, 246, 247, 249]
      src/cron.cpp:almanac::CronExpression::search(Seconds, int, DateTime &) const: [252, 253, 254, 255,
        256, 258, 259, 260, 261, 262, 263, 264, 265, 266, 268, 269, 272, 273, 274, 275, 277, 278, 280]
      src/cron.cpp:almanac::CronExpression::next(const DateTime &, DateTime &) const: [283, 284]
      src/cron.cpp:almanac::CronExpression::previous(const DateTime &, DateTime &) const: [287, 288]
      src/cron.cpp:almanac::CronExpression::next(Instant, const TimeZone &, Instant &) const: [291, 293,
        294, 295, 296, 297, 298, 299, 300, 301, 302, 303, 304, 306, 307, 308, 309, 311, 312, 315]
    src/duration.cpp:
      (file scope): [8, 13, 14, 15, 17, [19, 23], [26, 34], 35]
      src/duration.cpp:almanac::amountOf(const Unit &, long long): [37, 38, 39, 40]
      src/duration.cpp:almanac::countUnits(const Duration &): [44, 45, 46, 48, 49, 50, 51, 52, 53, 55]
      src/duration.cpp:almanac::readAmounts(Scanner &, std::size_t, std::size_t): [59, 60, 61, 63, 64,
        65, 66, 67, 68, 69, 70, 71, 72]
      src/duration.cpp:almanac::Duration::Duration(): [77]
      src/duration.cpp:almanac::Duration::Duration(long long, long long, Seconds): [[79, 80], 81, 82,
        83]
      src/duration.cpp:almanac::Duration::parse(const std::string &): [86, 87, 88, 89, 91, 92, 93, 94,
        95, 96, 97]
      src/duration.cpp:almanac::Duration::between(const DateTime &, const DateTime &): [100, 101, 102,
        103, 104, 105, 106, 108, 109]
      src/duration.cpp:almanac::Duration::isZero() const: [112, 113]
      src/duration.cpp:almanac::Duration::isNegative() const: [116, 117]
      src/duration.cpp:almanac::Duration::toString() const: [120, 121, 122, 123, 124, 126, 127, 128, 129,
        130, 131, 132, 134]
      src/duration.cpp:almanac::operator-(const Duration &): [137, 138]
      src/duration.cpp:almanac::operator+(const Duration &, const Duration &): [141, 142]
      src/duration.cpp:almanac::operator-(const Duration &, const Duration &): [145, 146]
      src/duration.cpp:almanac::operator*(const Duration &, int): [149, 150, 152, 153, 154]
      src/duration.cpp:almanac::operator==(const Duration &, const Duration &): [157, 158]
      src/duration.cpp:almanac::operator!=(const Duration &, const Duration &): [161, 162]
      src/duration.cpp:almanac::operator+(const DateTime &, const Duration &): [165, 166, 167]
      src/duration.cpp:almanac::operator-(const DateTime &, const Duration &): [170, 171]
      src/duration.cpp:almanac::operator<<(std::ostream &, const Duration &): [174, 175]
    src/format.cpp:
      (file scope): [8, [12, 13], 14, [16, 28], 115, 119, 122, 123, 124, 126, 127, 128]
      src/format.cpp:almanac::readDate(Scanner &): [30, 31, 32, 34, 35, 36, 37, 38, 39, 40, 42, 43, 45,
        46, 47, 48]
      src/format.cpp:almanac::readClockFields(Scanner &, int *): [52, 53, 54, 55, 56, 57, 58, 59]
      src/format.cpp:almanac::readFraction(Scanner &, Seconds): [63, 64, 66, 67, 69, 70, 71, 72]
      src/format.cpp:almanac::readTimeOfDay(Scanner &): [75, 76, 78, 79, 80, 81, 82, 84, 85, 87, 88, 89,
        90, 91, 92]
      src/format.cpp:almanac::readOffset(Scanner &): [95, 96, 97, 98, 99, 101, 102, 103, 104, 105, 106,
        107]
      src/format.cpp:almanac::simpleWeekNumber(const Date &, Weekday): [111, 112]
      src/format.cpp:almanac::Formatter::Formatter(const DateTime &, const ZoneState *): [117]
      src/format.cpp:almanac::Formatter::run(const std::string &): [131, 132, 133, 134, 135, 136, 137,
        138, 139, 140, 141, 143, 146, 147, 148, 149, 151, 153, 154, 156]
      src/format.cpp:almanac::Formatter::convert(char, const Scanner &) const: [159, 160, 161, 163, 164,
        164, 165, 165, 166, 167, 167, 168, 168, 169, 169, 170, 170, 171, 171, 172, 172, 173, 173, 174,
        174, 175, 175, 176, 176, 177, 177, 178, 178, 179, 179, 180, 180, 181, 181, 182, 182, 183, 183,
        184, 184, 185, 185, 186, 186, 187, 187, 188, 188, 189, 189, 190, 190, 191, 191, 192, 192, 193,
        193, 194, 194, 195, 195, 196, 196, 197, 197, 198, 198, 201, 202, 203, 205]
      src/format.cpp:almanac::Formatter::number(int, std::size_t, char) const: [208, 209, 210, 210, 211,
        211, 212, 212, 213, 213]
      src/format.cpp:almanac::Formatter::zone() const: [217, 218, 219, 220]
      src/format.cpp:almanac::Timestamp::toInstant(const TimeZone &) const: [225, 226]
      src/format.cpp:almanac::parseDate(const std::string &): [229, 230, 231, 232, 233]
      src/format.cpp:almanac::parseTimestamp(const std::string &): [236, 237, 238, 239, 241, 242, 243,
        244, 245, 246, 249, 250]
      src/format.cpp:almanac::parseOffset(const std::string &): [253, 254, 255, 256, 257]
      src/format.cpp:almanac::formatOffset(Seconds, bool): [260, 261, 262, 263, 264, 265, 266, 267]
      src/format.cpp:almanac::format(const std::string &, const DateTime &): [270, 271]
      src/format.cpp:almanac::format(const std::string &, Instant, const TimeZone &): [274, 275, 276]
      src/format.cpp:almanac::operator<<(std::ostream &, const Date &): [279, 280]
      src/format.cpp:almanac::operator<<(std::ostream &, const DateTime &): [283, 284]
      src/format.cpp:almanac::operator<<(std::ostream &, const Instant &): [287, 288]
    src/icalendar.cpp:
      (file scope): [7, 8, 12, 16, 17, 19, [21, 24]]
      src/icalendar.cpp:almanac::isNameCharacter(char): [26, 27]
      src/icalendar.cpp:almanac::isControl(char): [30, 31, 32]
      src/icalendar.cpp:almanac::isUtf8Continuation(char): [35, 36]
      src/icalendar.cpp:almanac::readName(Scanner &): [39, 40, 41, 42, 43, 44, 45]
      src/icalendar.cpp:almanac::checkedName(const std::string &): [48, 49, 50, 51]
      src/icalendar.cpp:almanac::readParameterValue(Scanner &): [54, 55, 56, 57, 58, 60, 63, 64, 65, 66,
        67, 67, 67, 67, 68, 68, 68, 68, 69, 69, 69, 69, 70, 70, 70, 73]
      src/icalendar.cpp:almanac::writeParameterValue(const std::string &): [76, 77, 78, 79, 80, 81, 81,
        81, 82, 82, 82, 83, 83, 83, 84, 85, 86, 87, 88, 89, 90, 90, 90, 93]
      src/icalendar.cpp:almanac::unfold(const std::string &): [96, 97, 98, 99, 101, 102, 103, 104, 105,
        106, 107, 108, 109, 111, 113]
      src/icalendar.cpp:almanac::placeProperty(const Property &, std::vector<Component> &): [117, 118,
        119, 121, 122, 123, 124, 125, 126, 127, 128, 129, 130, 131, 132, 133, 135]
      src/icalendar.cpp:almanac::escapeText(const std::string &): [141, 142, 143, 144, 145, 146, 147,
        148, 149, 150, 151, 153, 154, 155, 156, 157, 158, 159, 160, 161, 164]
      src/icalendar.cpp:almanac::unescapeText(const std::string &): [167, 168, 169, 170, 171, 172, 174,
        175, 176, 179, 180, 181, 184]
      src/icalendar.cpp:almanac::unescapeTextList(const std::string &): [187, 188, 189, 190, 191, 192,
        193, 194, 195, 198, 199, 200]
      src/icalendar.cpp:almanac::foldLine(const std::string &): [203, 204, 205, 206, 207, 209, 210, 211,
        212, 213, 214, 215, 217]
      src/icalendar.cpp:almanac::Property::Property(const std::string &, const std::string &): [[220,
          221]]
      src/icalendar.cpp:almanac::Property::parse(const std::string &): [223, 224, 225, 227, 228, 229,
        230, 231, 232, 233, 235, 236, 237, 239, 240, 241]
      src/icalendar.cpp:almanac::Property::parameter(const std::string &) const: [244, 245, 246, 247,
        248, 250]
      src/icalendar.cpp:almanac::Property::setParameter(const std::string &, const std::string &): [253,
        254, 255, 256, 257, 258, 259, 260]
      src/icalendar.cpp:almanac::Property::toString() const: [263, 264, 265, 266, 267, 268, 269, 270,
        273, 275, 276, 277]
      src/icalendar.cpp:almanac::Component::Component(const std::string &): [280]
      src/icalendar.cpp:almanac::Component::parse(const std::string &): [282, 283, 284, 285, 287, 289,
        292, 293, 294, 295, 296]
      src/icalendar.cpp:almanac::Component::find(const std::string &) const: [299, 300, 301, 302, 303,
        305]
      src/icalendar.cpp:almanac::Component::require(const std::string &) const: [308, 309, 310, 311, 312]
      src/icalendar.cpp:almanac::Component::text(const std::string &) const: [315, 316, 317]
      src/icalendar.cpp:almanac::Component::add(const std::string &, const std::string &): [320, 321]
      src/icalendar.cpp:almanac::Component::toString() const: [324, 325, 326, 327, 328, 329, 330]
    src/intervals.cpp:
      (file scope): [10]
      src/intervals.cpp:almanac::shifted(Timestamp, const Duration &): [15, 16, 17]
      src/intervals.cpp:almanac::roundUpToGrid(Instant, const SlotRequest &): [20, 21]
      src/intervals.cpp:almanac::Interval::Interval(Instant, Instant): [26, 27, 28]
      src/intervals.cpp:almanac::Interval::parse(const std::string &): [31, 32, 33, 34, 35, 36, 37, 38,
        40, 41, 42, 44, 45, 46, 47]
      src/intervals.cpp:almanac::Interval::length() const: [50, 51]
      src/intervals.cpp:almanac::Interval::empty() const: [54, 55]
      src/intervals.cpp:almanac::Interval::overlaps(const Interval &) const: [58, 59]
      src/intervals.cpp:almanac::operator==(const Interval &, const Interval &): [62, 63]
      src/intervals.cpp:almanac::operator<<(std::ostream &, const Interval &): [66, 67]
      src/intervals.cpp:almanac::IntervalSet::IntervalSet(const Interval &): [70, 71]
      src/intervals.cpp:almanac::IntervalSet::firstEndingAfter(Instant) const: [74, 75, 76, 77, 78, 79,
        80, 82, 84]
      src/intervals.cpp:almanac::IntervalSet::add(const Interval &): [87, 88, 89, 92, 93, 94, 95, 96,
        97, 99, 100]
      src/intervals.cpp:almanac::IntervalSet::remove(const Interval &): [103, 104, 105, 107, 108, 109,
        110, 111, 112, 113, 114, 115, 117, 118]
      src/intervals.cpp:almanac::IntervalSet::contains(Instant) const: [121, 122]
      src/intervals.cpp:almanac::IntervalSet::covers(const Interval &) const: [125, 126, 127, 128, 129]
      src/intervals.cpp:almanac::IntervalSet::totalLength() const: [132, 133, 134, 135, 136]
      src/intervals.cpp:almanac::IntervalSet::padded(Seconds, Seconds) const: [139, 140, 141, 142, 143,
        145]
      src/intervals.cpp:almanac::operator|(const IntervalSet &, const IntervalSet &): [148, 149, 150,
        151, 152]
      src/intervals.cpp:almanac::operator&(const IntervalSet &, const IntervalSet &): [155, 156, 157,
        158, 159, 160, 161, 162, 163, 165, 167]
      src/intervals.cpp:almanac::operator-(const IntervalSet &, const IntervalSet &): [170, 171, 172,
        173, 174]
      src/intervals.cpp:almanac::operator==(const IntervalSet &, const IntervalSet &): [177, 178]
      src/intervals.cpp:almanac::operator<<(std::ostream &, const IntervalSet &): [181, 182, 183, 184,
        185]
      src/intervals.cpp:almanac::coveredByAtLeast(const std::vector<IntervalSet> &, int): [188, 189, 190,
        192, 193, 194, 195, 196, 199, 201, 202, 203, 204, 205, 206, 208]
      src/intervals.cpp:almanac::WorkingHours::WorkingHours(const TimeZone &): [211]
      src/intervals.cpp:almanac::WorkingHours::addShift(Weekday, Weekday, Seconds, Seconds): [213, 214,
        215, 216, 217, 218, 219]
      src/intervals.cpp:almanac::WorkingHours::addHoliday(const Date &): [222, 223]
      src/intervals.cpp:almanac::WorkingHours::within(const Interval &) const: [226, 227, 228, 230, 231,
        232, 233, 234, 235, 236, 237, 239, 240, 243]
      src/intervals.cpp:almanac::findSlots(const IntervalSet &, const SlotRequest &): [246, 247, 248,
        250, 251, 252, 253, 254, 255, 256, 257, 260]
    src/recurrence.cpp:
      (file scope): [8, 12, 13, 15, 17, 18, [20, 25], [27, 36]]
      src/recurrence.cpp:almanac::readWeekday(Scanner &): [38, 39, 40, 41, 42]
      src/recurrence.cpp:almanac::readNthWeekday(Scanner &): [45, 46, 47, 48, 49, 50, 51, 53, 54]
      src/recurrence.cpp:almanac::readPart(Scanner &, const std::string &, RecurrenceRule &): [57, 58,
        59, 60, 61, 62, 63, 64, 65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 76, 77, 79, 80, 81, 82, 83, 85,
        86, 87]
      src/recurrence.cpp:almanac::writeUntil(const Timestamp &): [91, 92, 93, 94]
      src/recurrence.cpp:almanac::allows(const std::vector<int> &, long long): [98, 99]
      src/recurrence.cpp:almanac::allowsPosition(const std::vector<int> &, int, int): [102, 103]
      src/recurrence.cpp:almanac::sortUnique(std::vector<Seconds> &): [106, 107, 108]
      src/recurrence.cpp:almanac::expandOffsets(const std::vector<Seconds> &, const std::vector<int> &, Seconds): [
        111, 112, 113, 114, 116, 117, 120, 121]
      src/recurrence.cpp:almanac::keepPositions(std::vector<Seconds> &, const std::vector<int> &): [124,
        125, 126, 127, 128, 129, 130, 131, 132, 134, 135]
      src/recurrence.cpp:almanac::greatestCommonDivisor(Seconds, Seconds): [138, 139]
      src/recurrence.cpp:almanac::RecurrenceRule::parse(const std::string &): [144, 145, 146, 147, 149,
        150, 151, 152, 153, 154, 155, 156, 157, 159, 160, 161, 162]
      src/recurrence.cpp:almanac::RecurrenceRule::validate() const: [165, 166, 167, 168, 169, 170, 171,
        173, 174, 175, 176, 177, 178, 179, 180, 181, 182, 183, 184, 185, 188, 189, 191, 192, 193, 194]
      src/recurrence.cpp:almanac::RecurrenceRule::toString() const: [198, 199, 200, 201, 202, 203, 204,
        205, 207, 208, 209, 210, 211, 213, 214, 215, 216, 217, 220, 221, 222]
      src/recurrence.cpp:almanac::RecurrenceIterator::RecurrenceIterator(const RecurrenceRule &, const DateTime &, const TimeZone &): [
        [225, 227], 228, 229, 230, 231, 232, 234, 235]
      src/recurrence.cpp:almanac::RecurrenceIterator::stopAfter(const Date &): [238, 239]
      src/recurrence.cpp:almanac::RecurrenceIterator::fillDefaults(): [243, 244, 245, 246, 247, 248, 249,
        250, 251, 254, 255, 256, 257, 258, 259]
      src/recurrence.cpp:almanac::RecurrenceIterator::buildOffsets(): [262, 263, 264, 265, 266, 267, 268,
        269, 271, 272]
      src/recurrence.cpp:almanac::RecurrenceIterator::clockIsReachable() const: [276, 277, 278, 279, 280,
        282]
      src/recurrence.cpp:almanac::RecurrenceIterator::clockMismatch(Seconds) const: [286, 287, 288, 289,
        290, 291, 292, 293]
      src/recurrence.cpp:almanac::RecurrenceIterator::matchesWeekday(const Date &) const: [296, 297, 298,
        299, 300, 301, 302, 304, 305, 306, 308]
      src/recurrence.cpp:almanac::RecurrenceIterator::matchesDate(const Date &) const: [311, 312, 313,
        314, 315, 316, 317, 318, 319, 320, 321, 322, 323]
      src/recurrence.cpp:almanac::RecurrenceIterator::periodBounds(long long &, long long &) const: [
        327, 328, 329, 330, 332, 333, 334, 335, 336, 337, 338, 339, 341, 342, 343, 344, 345, 346, 347,
        348, 350, 351, 352, 353, 354, 355, 356, 358]
      src/recurrence.cpp:almanac::RecurrenceIterator::loadLongPeriod(): [361, 362, 363, 364, 365, 367,
        368, 369, 370, 371, 372, 373, 375, 376, 378, 379, 380]
      src/recurrence.cpp:almanac::RecurrenceIterator::loadShortPeriod(): [383, 384, 385, 386, 387, 389,
        390, 391, 392, 393, 394, 397, 398, 399, 401]
      src/recurrence.cpp:almanac::RecurrenceIterator::isPastUntil(const DateTime &) const: [404, 405,
        406, 407, 408, 409, 410, 411]
      src/recurrence.cpp:almanac::RecurrenceIterator::next(DateTime &): [414, 415, 416, 417, 418, 419,
        420, 423, 424, 425, 426, 427, 428, 429, 430, 431, 433, 434]
      src/recurrence.cpp:almanac::RecurrenceIterator::take(std::size_t): [437, 438, 439, 440, 441, 442]
    src/support.cpp:
      (file scope): [9]
      src/support.cpp:almanac::detail::floorDiv(long long, long long): [11, 12, 13]
      src/support.cpp:almanac::detail::floorMod(long long, long long): [16, 17, 18]
      src/support.cpp:almanac::detail::checkRange(const char *, long long, long long, long long): [21,
        22, [23, 24]]
      src/support.cpp:almanac::detail::sundayBased(Weekday): [28, 29]
      src/support.cpp:almanac::detail::fromSundayBased(int): [32, 33]
      src/support.cpp:almanac::detail::isDigit(char): [36, 37]
      src/support.cpp:almanac::detail::isLetter(char): [40, 41]
      src/support.cpp:almanac::detail::toUpper(const std::string &): [44, 45, 46, 47, 48, 50]
      src/support.cpp:almanac::detail::padNumber(long long, std::size_t, char): [53, 54, 55, 56, 57]
      src/support.cpp:almanac::detail::split(const std::string &, char): [60, 61, 62, 63, 64, 65, 66]
      src/support.cpp:almanac::detail::indexOfName(const char *const *, std::size_t, const std::string &): [
        69, 70, 71, 72, 73, 75]
      src/support.cpp:almanac::detail::Scanner::Scanner(const std::string &, const char *): [78]
      src/support.cpp:almanac::detail::Scanner::atEnd() const: [80, 81]
      src/support.cpp:almanac::detail::Scanner::peek() const: [84, 85]
      src/support.cpp:almanac::detail::Scanner::take(): [88, 89, 90, 91]
      src/support.cpp:almanac::detail::Scanner::accept(char): [94, 95, 96, 97, 98]
      src/support.cpp:almanac::detail::Scanner::expect(char): [101, 102, 103]
      src/support.cpp:almanac::detail::Scanner::expectEnd() const: [106, 107, 108]
      src/support.cpp:almanac::detail::Scanner::skipSpaces(): [111, 112, 113]
      src/support.cpp:almanac::detail::Scanner::digitsAhead() const: [116, 117, 118, 119, 120]
      src/support.cpp:almanac::detail::Scanner::fixedDigits(std::size_t): [123, 124, 125, 126, 127, 128,
        129]
      src/support.cpp:almanac::detail::Scanner::number(): [132, 133, 134, 135, 136, 137, 138]
      src/support.cpp:almanac::detail::Scanner::optionalSign(): [141, 142, 143, 144, 145]
      src/support.cpp:almanac::detail::Scanner::letters(): [148, 149, 150, 151, 152]
      src/support.cpp:almanac::detail::Scanner::upTo(const char *): [155, 156, 157, 158]
      src/support.cpp:almanac::detail::Scanner::fail(const std::string &) const: [161, [162, 163]]
    src/support.h:
      (file scope): [3, 7, 13, 14, 15, 18, 19, 21, 22, 23, 24, 26, 28, [30, 56]]
    src/zone.cpp:
      (file scope): [8, 12, 13, 14, 15, 17]
      src/zone.cpp:almanac::readAbbreviation(Scanner &): [19, 20, 21, 22, 23, 24, 26, 28, 29, 30]
      src/zone.cpp:almanac::readClock(Scanner &, int): [33, 34, 35, 36, 38, 39, 40, 41, 42, 44]
      src/zone.cpp:almanac::readChangeRule(Scanner &): [47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 59,
        60, 62, 63, 64]
      src/zone.cpp:almanac::checkChangeRule(const ChangeRule &): [67, 68, 69, 70, 72, 74]
      src/zone.cpp:almanac::localTimeOfChange(const ChangeRule &, int): [78, 79, 80, 81, 82, 83, 84, 85,
        86, 87, 88, 89, 90, 91, 92, 93, 94, 97]
      src/zone.cpp:almanac::nearestYear(Instant): [100, 101, 102, 103, 104]
      src/zone.cpp:almanac::writeAbbreviation(const std::string &): [107, 108, 109, 110, 112]
      src/zone.cpp:almanac::writeClock(Seconds): [115, 116, 117, 118, 119, 120, 121, 122]
      src/zone.cpp:almanac::writeChangeRule(const ChangeRule &): [125, 126, 127, [128, 129], 131, 132,
        133, 135, 136, 137]
      src/zone.cpp:almanac::TimeZone::TimeZone(): [142]
      src/zone.cpp:almanac::TimeZone::TimeZone(const std::string &, Seconds): [[144, 145], 146]
      src/zone.cpp:almanac::TimeZone::parse(const std::string &): [149, 150, 151, 153, 154, 155, 156,
        158, 159, 160, 161, 162, 163, 165, 166, 167, 168, 169]
      src/zone.cpp:almanac::TimeZone::setDaylight(const std::string &, Seconds, const ChangeRule &, const ChangeRule &): [
        [172, 173], 174, 175, 176, 177, 178, 179, 180]
      src/zone.cpp:almanac::TimeZone::daylightStart(int) const: [183, 184]
      src/zone.cpp:almanac::TimeZone::daylightEnd(int) const: [187, 188]
      src/zone.cpp:almanac::TimeZone::isDaylight(Instant) const: [191, 192, 193, 196, 197, 198, 199, 201,
        202, 204, 205, 206]
      src/zone.cpp:almanac::TimeZone::offsetAt(Instant) const: [209, 210]
      src/zone.cpp:almanac::TimeZone::stateAt(Instant) const: [213, 214]
      src/zone.cpp:almanac::TimeZone::toLocal(Instant) const: [217, 218]
      src/zone.cpp:almanac::TimeZone::lookup(const DateTime &) const: [221, 222, 223, 224, 225, 227, 228,
        229, 230, 232, 234, 235, 237]
      src/zone.cpp:almanac::TimeZone::toInstant(const DateTime &, Disambiguation) const: [240, 241, 242,
        243, 244, 245, 246, 247, 248, 249, 250, 251, 252, 253, 255]
      src/zone.cpp:almanac::TimeZone::add(Instant, const Duration &) const: [258, 260, 261, 262]
      src/zone.cpp:almanac::TimeZone::transitions(Instant, Instant) const: [265, 266, 267, 268, 270, 271,
        272, 273, 274, 276, 278, 279, 280, 281, 283, 284, 285, 287]
      src/zone.cpp:almanac::TimeZone::toString() const: [290, 291, 292, 293, 294, 295, 296, 298]
