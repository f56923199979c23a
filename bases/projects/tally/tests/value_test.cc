// References, values, dates and number formats.

#include "tally/value.h"

#include <cmath>

#include "tally/number_format.h"
#include "tally/reference.h"
#include "test_util.h"

namespace tally {
namespace {

std::string Spell(const std::optional<Reference>& reference) {
  return reference ? reference->ToString() : "none";
}

std::string Reparse(std::string_view text) {
  return Spell(Reference::Parse(text));
}

std::string Shift(std::string_view text, int rows, int columns) {
  return Spell(Reference::Parse(text).value().Shifted(rows, columns));
}

std::string Insert(std::string_view text, Axis axis, int index, int count) {
  return Spell(Reference::Parse(text).value().After(
      {GridEdit::Kind::kInsert, axis, index, count}));
}

std::string Delete(std::string_view text, Axis axis, int index, int count) {
  return Spell(Reference::Parse(text).value().After(
      {GridEdit::Kind::kDelete, axis, index, count}));
}

TEST(AddressTest, NamesColumnsWithLetters) {
  EXPECT_EQ(ColumnName(0), "A");
  EXPECT_EQ(ColumnName(25), "Z");
  EXPECT_EQ(ColumnName(26), "AA");
  EXPECT_EQ(ColumnName(701), "ZZ");
  EXPECT_EQ(ColumnName(702), "AAA");
}

TEST(AddressTest, ParsesEitherCase) {
  EXPECT_EQ(At("ab12").row, 11);
  EXPECT_EQ(At("ab12").column, 27);
  EXPECT_EQ(At("ab12").ToString(), "AB12");
}

TEST(AddressTest, RejectsOtherForms) {
  for (const char* text : {"", "A", "7", "A0", "1A", "$A1", "A$1", "A1 "}) {
    EXPECT_FALSE(Address::Parse(text)) << text;
  }
}

TEST(AddressTest, EndsAtTheEdgeOfTheGrid) {
  EXPECT_TRUE(At("XFD1048576").IsValid());
  EXPECT_FALSE(Address::Parse("XFE1"));
  EXPECT_FALSE(Address::Parse("A1048577"));
  EXPECT_FALSE(Address::Parse("A99999999999999999999"));
}

TEST(RangeTest, SortsItsCorners) {
  const Range range(At("D2"), At("B5"));
  EXPECT_EQ(range.ToString(), "B2:D5");
  EXPECT_EQ(range.height(), 4);
  EXPECT_EQ(range.width(), 3);
}

TEST(RangeTest, IncludesItsEdges) {
  for (const char* cell : {"B2", "C4", "B4", "C2"}) {
    EXPECT_TRUE(Area("B2:C4").Contains(At(cell))) << cell;
  }
  for (const char* cell : {"A2", "D2", "B1", "B5"}) {
    EXPECT_FALSE(Area("B2:C4").Contains(At(cell))) << cell;
  }
}

TEST(RangeTest, CountsTheWholeGrid) {
  EXPECT_EQ(Area("A:XFD").CellCount(), 17179869184);
}

TEST(ReferenceTest, KeepsDollarSigns) {
  EXPECT_EQ(Reparse("$a$1"), "$A$1");
  EXPECT_EQ(Reparse("A$1:$B2"), "A$1:$B2");
}

TEST(ReferenceTest, SortsEdgesWithTheirDollarSigns) {
  EXPECT_EQ(Reparse("$C1:A$5"), "A1:$C$5");
  EXPECT_EQ(Reparse("$7:2"), "2:$7");
}

TEST(ReferenceTest, SpansWholeColumnsAndRows) {
  EXPECT_EQ(Area("B:C").ToString(), "B1:C1048576");
  EXPECT_EQ(Area("3:3").ToString(), "A3:XFD3");
  EXPECT_EQ(Reparse("b:$c"), "B:$C");
}

TEST(ReferenceTest, RejectsMismatchedCorners) {
  for (const char* text : {"A1:B", "A:1", "A1:", ":", "A", "3", "A1:B2:C3"}) {
    EXPECT_EQ(Reparse(text), "none") << text;
  }
}

TEST(ReferenceTest, ShiftMovesOnlyRelativeEdges) {
  EXPECT_EQ(Shift("B2", 3, 1), "C5");
  EXPECT_EQ(Shift("$B2:C$9", 3, 1), "$B5:D$9");
  EXPECT_EQ(Shift("B:B", 3, -1), "A:A");
}

TEST(ReferenceTest, ShiftCanTurnARangeOver) {
  EXPECT_EQ(Shift("A1:A$3", 4, 0), "A$3:A5");
}

TEST(ReferenceTest, ShiftCannotLeaveTheGrid) {
  EXPECT_EQ(Shift("B2", -2, 0), "none");
  EXPECT_EQ(Shift("XFC1:XFD1", 0, 1), "none");
}

TEST(ReferenceTest, InsertionMovesEvenAbsoluteReferences) {
  EXPECT_EQ(Insert("$B$3", Axis::kRows, 2, 2), "$B$5");
  EXPECT_EQ(Insert("$B$3", Axis::kColumns, 0, 1), "$C$3");
}

TEST(ReferenceTest, InsertionGrowsARangeOnlyFromInside) {
  EXPECT_EQ(Insert("A2:A4", Axis::kRows, 1, 1), "A3:A5");
  EXPECT_EQ(Insert("A2:A4", Axis::kRows, 3, 1), "A2:A5");
  EXPECT_EQ(Insert("A2:A4", Axis::kRows, 4, 1), "A2:A4");
}

TEST(ReferenceTest, InsertionStopsAtTheEdgeOfTheGrid) {
  EXPECT_EQ(Insert("A2:A1048576", Axis::kRows, 0, 1), "A3:A1048576");
  EXPECT_EQ(Insert("XFD1", Axis::kColumns, 0, 1), "none");
}

TEST(ReferenceTest, DeletionTrimsARange) {
  EXPECT_EQ(Delete("A3:A8", Axis::kRows, 1, 3), "A2:A5");
  EXPECT_EQ(Delete("A3:A8", Axis::kRows, 4, 2), "A3:A6");
  EXPECT_EQ(Delete("A3:A8", Axis::kRows, 6, 5), "A3:A6");
}

TEST(ReferenceTest, DeletionOfAllItsCellsEndsAReference) {
  EXPECT_EQ(Delete("B1:C9", Axis::kColumns, 1, 2), "none");
  EXPECT_EQ(Delete("B2", Axis::kRows, 1, 1), "none");
}

TEST(ReferenceTest, WholeLinesIgnoreEditsAlongThem) {
  EXPECT_EQ(Delete("B:C", Axis::kRows, 0, 5), "B:C");
  EXPECT_EQ(Insert("2:3", Axis::kColumns, 0, 5), "2:3");
  EXPECT_EQ(Insert("2:3", Axis::kRows, 0, 5), "7:8");
}

std::string Show(double number) { return Value::Number(number).ToString(); }

std::string Typed(std::string_view text) {
  return Describe(ParseInput(text).value);
}

TEST(ValueTest, ShowsFifteenDigits) {
  EXPECT_EQ(Show(0.1 + 0.2), "0.3");
  EXPECT_EQ(Show(-2.0 / 3), "-0.666666666666667");
  EXPECT_EQ(Show(1200), "1200");
}

TEST(ValueTest, ShowsExtremeNumbersWithAnExponent) {
  EXPECT_EQ(Show(999999999999999), "999999999999999");
  EXPECT_EQ(Show(1e15), "1E+15");
  EXPECT_EQ(Show(1e-9), "0.000000001");
  EXPECT_EQ(Show(-2.5e-10), "-2.5E-10");
}

TEST(ValueTest, HoldsOnlyOrdinaryNumbers) {
  EXPECT_EQ(Show(HUGE_VAL), "#NUM!");
  EXPECT_EQ(Show(std::nan("")), "#NUM!");
  EXPECT_FALSE(std::signbit(Value::Number(-0.0).number()));
}

TEST(ValueTest, LimitsTheLengthOfText) {
  EXPECT_TRUE(Value::Text(std::string(32767, 'x')).is_text());
  EXPECT_EQ(Describe(Value::Text(std::string(32768, 'x'))), "#VALUE!");
}

TEST(ValueTest, IdentityIsExact) {
  EXPECT_TRUE(Value::Text("a") == Value::Text("a"));
  EXPECT_FALSE(Value::Text("a") == Value::Text("A"));
  EXPECT_FALSE(Value::Number(1) == Value::Boolean(true));
  EXPECT_FALSE(Value(Error::kNa) == Value(Error::kRef));
}

TEST(CompareTest, OrdersNumbersThenTextThenBooleans) {
  EXPECT_EQ(Compare(Value::Number(99), Value::Text("1")), -1);
  EXPECT_EQ(Compare(Value::Boolean(false), Value::Text("z")), 1);
  EXPECT_EQ(Compare(Value::Boolean(false), Value::Boolean(true)), -1);
}

TEST(CompareTest, IgnoresCase) {
  EXPECT_EQ(Compare(Value::Text("Pear"), Value::Text("pEAR")), 0);
  EXPECT_EQ(Compare(Value::Text("apple"), Value::Text("Banana")), -1);
}

TEST(CompareTest, IgnoresTheSixteenthDigit) {
  EXPECT_EQ(Compare(Value::Number(0.1 + 0.2), Value::Number(0.3)), 0);
  EXPECT_EQ(Compare(Value::Number(1.00000000000001), Value::Number(1)), 1);
}

TEST(CompareTest, EmptyAdaptsToTheOtherSide) {
  EXPECT_EQ(Compare(Value(), Value::Number(0)), 0);
  EXPECT_EQ(Compare(Value::Text(""), Value()), 0);
  EXPECT_EQ(Compare(Value(), Value::Number(-1)), 1);
}

TEST(InputTest, ReadsNumbers) {
  EXPECT_EQ(Typed(" -12.50 "), "-12.5");
  EXPECT_EQ(Typed("+.5"), "0.5");
  EXPECT_EQ(Typed("2e3"), "2000");
  EXPECT_EQ(Typed("12.5%"), "0.125");
}

TEST(InputTest, NeedsThousandsInGroupsOfThree) {
  EXPECT_EQ(Typed("1,234,567.8"), "1234567.8");
  EXPECT_EQ(Typed("1,23"), "'1,23'");
  EXPECT_EQ(Typed("1234,567"), "'1234,567'");
}

TEST(InputTest, LeavesNearNumbersAsText) {
  for (const char* text : {"inf", "nan", "--1", "1e", ".", "1e999", "%", " "}) {
    EXPECT_EQ(Typed(text), "'" + std::string(text) + "'");
  }
}

TEST(InputTest, ReadsBooleansAndErrors) {
  EXPECT_EQ(Typed("true"), "TRUE");
  EXPECT_EQ(Typed("False"), "FALSE");
  EXPECT_EQ(Typed("#div/0!"), "#DIV/0!");
  EXPECT_EQ(Typed("#N/A yet"), "'#N/A yet'");
}

TEST(InputTest, ReadsDatesAndTimes) {
  EXPECT_EQ(Typed("2024-02-29"), "45351");
  EXPECT_EQ(Typed("18:00"), "0.75");
  EXPECT_EQ(Typed("2024-02-29T01:07:30"), "45351.046875");
}

TEST(InputTest, LeavesImpossibleDatesAsText) {
  for (const char* text : {"2023-02-29", "2024-13-01", "1899-01-01", "24:00",
                           "1:00:60", "1:00x", "2024-01-01x", "2024-01-01 9"}) {
    EXPECT_EQ(Typed(text), "'" + std::string(text) + "'");
  }
}

TEST(InputTest, ExactTextAddsDigitsOnlyWhereNeeded) {
  EXPECT_EQ(ExactNumberText(100000), "100000");
  EXPECT_EQ(ExactNumberText(0.1 + 0.2), "0.30000000000000004");
}

std::string DayOf(int serial) {
  const Date date = Date::FromSerial(serial);
  return std::to_string(date.year) + "/" + std::to_string(date.month) + "/" +
         std::to_string(date.day);
}

TEST(DateTest, CountsDaysFromTheEpoch) {
  EXPECT_EQ((Date{1900, 3, 1}.ToSerial()), 61);
  EXPECT_EQ((Date{1970, 1, 1}.ToSerial()), 25569);
  EXPECT_EQ((Date{9999, 12, 31}.ToSerial()), Date::kMaxSerial);
}

TEST(DateTest, FindsTheDayOfASerialNumber) {
  EXPECT_EQ(DayOf(0), "1899/12/30");
  EXPECT_EQ(DayOf(45291), "2023/12/31");
  EXPECT_EQ(DayOf(45292), "2024/1/1");
  EXPECT_EQ(DayOf(2958465), "9999/12/31");
}

TEST(DateTest, LeapsInEveryFourthCentury) {
  EXPECT_EQ(DayOf(60), "1900/2/28");
  EXPECT_EQ(DayOf(36585), "2000/2/29");
  EXPECT_EQ(DayOf(73110), "2100/3/1");
}

std::string Format(std::string_view code, const Value& value) {
  SyntaxError error;
  const auto format = NumberFormat::Parse(code, &error);
  if (!format) return Describe(error);
  return format->Apply(value).value_or("none");
}

std::string Format(std::string_view code, double number) {
  return Format(code, Value::Number(number));
}

TEST(NumberFormatTest, GeneralShowsTheNumberAsItIs) {
  EXPECT_EQ(Format("", -1.25), "-1.25");
  EXPECT_EQ(Format("General\" kg\"", 1.25), "1.25 kg");
}

TEST(NumberFormatTest, ZerosPad) {
  EXPECT_EQ(Format("000.00", 7.5), "007.50");
  EXPECT_EQ(Format("0", 0), "0");
}

TEST(NumberFormatTest, HashesShowOnlySignificantDigits) {
  EXPECT_EQ(Format("#.##", 0.5), ".5");
  EXPECT_EQ(Format("##0.0#", 12), "12.0");
}

TEST(NumberFormatTest, QuestionMarksAlign) {
  EXPECT_EQ(Format("??0.0??", 1.25), "  1.25 ");
}

TEST(NumberFormatTest, NeverHidesIntegerDigits) {
  EXPECT_EQ(Format("0", 12345), "12345");
  EXPECT_EQ(Format("$.00", 12.5), "$12.50");
}

TEST(NumberFormatTest, RoundsHalfAwayFromZero) {
  EXPECT_EQ(Format("0.00", 2.675), "2.68");
  EXPECT_EQ(Format("0", -2.5), "-3");
  EXPECT_EQ(Format("0.0", 99.96), "100.0");
}

TEST(NumberFormatTest, DropsTheSignOfARoundedZero) {
  EXPECT_EQ(Format("0.00", -0.004), "0.00");
}

TEST(NumberFormatTest, GroupsThousands) {
  EXPECT_EQ(Format("#,##0", 999), "999");
  EXPECT_EQ(Format("$#,##0.00", -1234567.891), "-$1,234,567.89");
  EXPECT_EQ(Format("0,000", 12), "0,012");
}

TEST(NumberFormatTest, TrailingCommasScale) {
  EXPECT_EQ(Format("#,##0,", 1234567), "1,235");
  EXPECT_EQ(Format("0.0,,\"M\"", 1250000), "1.3M");
}

TEST(NumberFormatTest, PercentMultiplies) {
  EXPECT_EQ(Format("0.0%", 0.0725), "7.3%");
}

TEST(NumberFormatTest, LiteralsStandBetweenDigits) {
  EXPECT_EQ(Format("(000) 000-0000", 5550001234), "(555) 000-1234");
  EXPECT_EQ(Format("0\\h_)", 8), "8h ");
  EXPECT_EQ(Format("0.00 €", 3), "3.00 €");
}

TEST(NumberFormatTest, ScientificNotation) {
  EXPECT_EQ(Format("0.00E+00", 12345), "1.23E+04");
  EXPECT_EQ(Format("0.00E+00", 0.00012), "1.20E-04");
  EXPECT_EQ(Format("0.0e-0", 1500), "1.5e3");
  EXPECT_EQ(Format("0.0E+0", 0), "0.0E+0");
}

TEST(NumberFormatTest, RoundingCarriesIntoTheExponent) {
  EXPECT_EQ(Format("0.0E+0", 9990), "1.0E+4");
}

TEST(NumberFormatTest, EngineeringNotation) {
  EXPECT_EQ(Format("##0.0E+0", 12345), "12.3E+3");
  EXPECT_EQ(Format("##0.0E+0", 0.00047), "470.0E-6");
}

TEST(NumberFormatTest, ChoosesASectionBySign) {
  EXPECT_EQ(Format("0.0;(0.0);\"nil\"", 2), "2.0");
  EXPECT_EQ(Format("0.0;(0.0);\"nil\"", -2), "(2.0)");
  EXPECT_EQ(Format("0.0;(0.0);\"nil\"", 0), "nil");
  EXPECT_EQ(Format("0.0;(0.0)", 0), "0.0");
}

TEST(NumberFormatTest, AnEmptySectionHides) {
  EXPECT_EQ(Format("0;;", -5), "");
  EXPECT_EQ(Format(";;;", Value::Text("secret")), "");
}

TEST(NumberFormatTest, TextHasItsOwnSection) {
  EXPECT_EQ(Format("0;<@>", Value::Text("a")), "<a>");
  EXPECT_EQ(Format("0;<@>", -1), "-1");
  EXPECT_EQ(Format("0.00", Value::Text("a")), "a");
}

TEST(NumberFormatTest, LeavesBooleansAndErrorsAlone) {
  EXPECT_EQ(Format("0.00", Value::Boolean(true)), "TRUE");
  EXPECT_EQ(Format("0;0;0;<@>", Error::kNa), "#N/A");
}

TEST(NumberFormatTest, DatesInDigits) {
  EXPECT_EQ(Format("yyyy-mm-dd", 45356), "2024-03-05");
  EXPECT_EQ(Format("D.M.YY", 36585), "29.2.00");
}

TEST(NumberFormatTest, DatesInWords) {
  EXPECT_EQ(Format("dddd, mmmm d", 45356), "Tuesday, March 5");
  EXPECT_EQ(Format("ddd d mmm", 45291), "Sun 31 Dec");
}

TEST(NumberFormatTest, TellsMinutesFromMonths) {
  EXPECT_EQ(Format("mm/dd hh:mm", 45356.046875), "03/05 01:07");
  EXPECT_EQ(Format("m:ss", 45356.046875), "7:30");
}

TEST(NumberFormatTest, TwelveHourClock) {
  EXPECT_EQ(Format("h:mm AM/PM", 0), "12:00 AM");
  EXPECT_EQ(Format("h:mm AM/PM", 0.5), "12:00 PM");
  EXPECT_EQ(Format("h:mm AM/PM", 0.78125), "6:45 PM");
}

TEST(NumberFormatTest, ElapsedHoursPassADay) {
  EXPECT_EQ(Format("[h]:mm", 1.53125), "36:45");
}

TEST(NumberFormatTest, SecondsCarryIntoTheNextDay) {
  EXPECT_EQ(Format("yyyy-mm-dd hh:mm:ss", 45291.999999), "2024-01-01 00:00:00");
}

TEST(NumberFormatTest, SomeNumbersAreNoDates) {
  EXPECT_EQ(Format("yyyy", -1), "none");
  EXPECT_EQ(Format("yyyy", 2958466), "none");
}

TEST(NumberFormatTest, ReportsBadSyntax) {
  EXPECT_EQ(Format("0\"kg", 1), "1: unterminated text");
  EXPECT_EQ(Format("0\\", 1), "1: missing character");
  EXPECT_EQ(Format("[Red]0", 1), "0: colors and conditions are not supported");
}

TEST(NumberFormatTest, ReportsBadSections) {
  EXPECT_EQ(Format("0;0;0;@;0", 1), "7: too many sections");
  EXPECT_EQ(Format("@;0", 1), "0: the section for text must be last");
  EXPECT_EQ(Format("yyyy 0", 1), "0: a section mixes kinds of placeholders");
}

}  // namespace
}  // namespace tally
