// Editing a sheet, recalculation and CSV.

#include "tally/sheet.h"

#include <utility>

#include "test_util.h"

namespace tally {
namespace {

using CellTest = SheetFixture;

TEST_F(CellTest, StartsBlank) {
  EXPECT_TRUE(sheet_.GetValue(At("C3")).is_empty());
  EXPECT_EQ(InputOf("C3"), "");
  EXPECT_FALSE(sheet_.UsedRange());
}

TEST_F(CellTest, AnApostropheForcesText) {
  Load("'007|'=1+1");
  EXPECT_EQ(Get("A1"), "'007'");
  EXPECT_EQ(Get("B1"), "'=1+1'");
}

TEST_F(CellTest, GivesBackInputThatMeansTheSame) {
  for (const char* input :
       {"word", "1.5", "TRUE", "'12", "'=A1", "''x", "'", "=A2*2", "#N/A"}) {
    Set("A1", input);
    EXPECT_EQ(InputOf("A1"), input);
  }
}

TEST_F(CellTest, ABadFormulaChangesNothing) {
  Set("A1", "5");
  SyntaxError error;
  EXPECT_FALSE(sheet_.Set(At("A1"), "=1+", &error));
  EXPECT_EQ(Describe(error), "3: expected a value");
  EXPECT_EQ(Get("A1"), "5");
}

TEST_F(CellTest, RejectsCellsOutsideTheGrid) {
  EXPECT_FALSE(sheet_.Set({-1, 0}, "=1"));
  EXPECT_FALSE(sheet_.SetConstant({kMaxRows, 0}, ParseInput("1")));
  EXPECT_FALSE(sheet_.SetFormat({0, kMaxColumns}, "0"));
}

TEST_F(CellTest, AFormatOutlivesTheContent) {
  EXPECT_TRUE(sheet_.SetFormat(At("A1"), "0.0"));
  Set("A1", "=1/3");
  EXPECT_EQ(sheet_.GetText(At("A1")), "0.3");
  Set("A1", "50%");
  EXPECT_EQ(sheet_.GetText(At("A1")), "0.5");
}

TEST_F(CellTest, ABadFormatChangesNothing) {
  Set("A1", "50%");
  EXPECT_FALSE(sheet_.SetFormat(At("A1"), "0\""));
  EXPECT_EQ(sheet_.GetText(At("A1")), "50.00%");
}

TEST_F(CellTest, DatesBringTheirFormat) {
  Load("2024-3-5|9:30|2024-03-05T09:30");
  EXPECT_EQ(sheet_.GetText(At("A1")), "2024-03-05");
  EXPECT_EQ(sheet_.GetText(At("B1")), "09:30:00");
  EXPECT_EQ(sheet_.GetText(At("C1")), "2024-03-05 09:30:00");
}

TEST_F(CellTest, ShowsHashesForAnImpossibleDate) {
  Set("A1", "2024-03-05");
  Set("A1", "-1");
  EXPECT_EQ(sheet_.GetText(At("A1")), "#####");
}

TEST_F(CellTest, ClearRemovesContentAndFormat) {
  Load("1|2%|3\n4|5|6\n=SUM(A1:C2)");
  sheet_.Clear(Area("B1:B2"));
  EXPECT_EQ(Get("A3"), "14");
  Set("B1", "2");
  EXPECT_EQ(sheet_.GetText(At("B1")), "2");
}

TEST_F(CellTest, UsedRangeIgnoresBareFormats) {
  Load("\n||x\n|||y\n|z");
  sheet_.SetFormat(At("H9"), "0");
  EXPECT_EQ(sheet_.UsedRange().value().ToString(), "B2:D4");
}

TEST_F(CellTest, ASheetCanBeMoved) {
  Load("2|=A1*2");
  Sheet other = std::move(sheet_);
  sheet_ = std::move(other);
  EXPECT_EQ(Get("B1"), "4");
}

using RecalculationTest = SheetFixture;

TEST_F(RecalculationTest, FollowsChangesInAnyDirection) {
  Load("=B2+1|=A1*2\n5|=A2*10");
  EXPECT_EQ(Get("B1"), "102");
  Set("A2", "1");
  EXPECT_EQ(Get("B1"), "22");
}

TEST_F(RecalculationTest, TouchesOnlyWhatIsAffected) {
  Load("1|=A1+1|=B1+1\n2|=A2+1");
  EXPECT_EQ(sheet_.Recalculate(), 3);
  EXPECT_EQ(sheet_.Recalculate(), 0);
  Set("A1", "5");
  EXPECT_EQ(sheet_.Recalculate(), 2);
}

TEST_F(RecalculationTest, EvaluatesADiamondOnce) {
  Load("1|=A1+1|=A1*2|=B1+C1+A1");
  sheet_.Recalculate();
  Set("A1", "10");
  EXPECT_EQ(sheet_.Recalculate(), 3);
  EXPECT_EQ(Get("D1"), "41");
}

TEST_F(RecalculationTest, StopsWhereAResultStaysTheSame) {
  Load("3|=A1>0|=IF(B1,1,2)");
  sheet_.Recalculate();
  Set("A1", "4");
  EXPECT_EQ(sheet_.Recalculate(), 1);
}

TEST_F(RecalculationTest, NoticesANewCellInARange) {
  Load("1|=SUM(A:A)");
  EXPECT_EQ(Get("B1"), "1");
  Set("A5000", "2");
  EXPECT_EQ(Get("B1"), "3");
}

TEST_F(RecalculationTest, NoticesAnEmptiedCell) {
  Load("7|=A1");
  EXPECT_EQ(Get("B1"), "7");
  Set("A1", "");
  EXPECT_EQ(Get("B1"), "0");
}

TEST_F(RecalculationTest, ForgetsAReplacedFormula) {
  Load("1|=A1+SUM(A1:A3)|=A1+A1");
  EXPECT_EQ(sheet_.Dependents(At("A1")).size(), 2u);
  Set("B1", "=A4");
  const std::vector<Address> readers = sheet_.Dependents(At("A1"));
  ASSERT_EQ(readers.size(), 1u);
  EXPECT_EQ(readers[0].ToString(), "C1");
}

TEST_F(RecalculationTest, HandlesAChain) {
  Load("1\n=A1+1");
  sheet_.Copy(Area("A2"), Area("A3:A100"));
  EXPECT_EQ(Get("A100"), "100");
}

using CycleTest = SheetFixture;

TEST_F(CycleTest, ACellThatReadsItself) {
  Load("=A1+1|=SUM(B1:B3)");
  EXPECT_EQ(Get("A1"), "#CYCLE!");
  EXPECT_EQ(Get("B1"), "#CYCLE!");
}

TEST_F(CycleTest, NoMemberCanCatchTheError) {
  Load("=IFERROR(C1,1)|=IFERROR(A1,2)|=IFERROR(B1,3)");
  EXPECT_EQ(Get("A1") + Get("B1") + Get("C1"), "#CYCLE!#CYCLE!#CYCLE!");
}

TEST_F(CycleTest, ReadersSeeAnOrdinaryError) {
  Load("=B1|=A1|=A1+1|=IFERROR(B1,9)");
  EXPECT_EQ(Get("C1"), "#CYCLE!");
  EXPECT_EQ(Get("D1"), "9");
}

TEST_F(CycleTest, ACellBetweenTwoCyclesIsOnNeither) {
  Load("=B1|=A1|=ISERROR(B1)|=C1+E1|=D1");
  EXPECT_EQ(Get("C1"), "TRUE");
  EXPECT_EQ(Get("E1"), "#CYCLE!");
}

TEST_F(CycleTest, RecoversWhenBroken) {
  Load("=C1|=A1+1|=B1+1");
  EXPECT_EQ(Get("C1"), "#CYCLE!");
  Set("A1", "1");
  EXPECT_EQ(Get("C1"), "3");
}

TEST_F(CycleTest, RecoversEvenIfNoInputChanges) {
  Load("=C1|=A1|=IFERROR(B1,5)");
  EXPECT_EQ(Get("C1"), "#CYCLE!");
  Set("A1", "#CYCLE!");
  EXPECT_EQ(Get("C1"), "5");
}

using GridTest = SheetFixture;

TEST_F(GridTest, InsertedRowsMoveCellsAndReferences) {
  Load("1\n2\n=SUM(A1:A2)*$A$2");
  EXPECT_TRUE(sheet_.InsertRows(1, 2));
  EXPECT_EQ(InputOf("A5"), "=SUM(A1:A4)*$A$4");
  EXPECT_EQ(Get("A2"), "");
  Set("A2", "10");
  EXPECT_EQ(Get("A5"), "26");
}

TEST_F(GridTest, InsertedColumnsMoveFormats) {
  Load("5%|=A1*2");
  EXPECT_TRUE(sheet_.InsertColumns(0));
  EXPECT_EQ(sheet_.GetText(At("B1")), "5.00%");
  EXPECT_EQ(InputOf("C1"), "=B1*2");
}

TEST_F(GridTest, DeletedRowsLeaveTheSum) {
  Load("1\n2\n4\n=SUM(A1:A3)");
  EXPECT_EQ(Get("A4"), "7");
  EXPECT_TRUE(sheet_.DeleteRows(1));
  EXPECT_EQ(InputOf("A3"), "=SUM(A1:A2)");
  EXPECT_EQ(Get("A3"), "5");
}

TEST_F(GridTest, DeletedColumnsBreakReferences) {
  Load("1|2|=A1+B1|=COUNTIF(B:B,2)");
  EXPECT_TRUE(sheet_.DeleteColumns(1));
  EXPECT_EQ(InputOf("B1"), "=A1+#REF!");
  EXPECT_EQ(Get("B1"), "#REF!");
  EXPECT_EQ(Get("C1"), "#REF!");
}

TEST_F(GridTest, NoCellIsPushedOffTheGrid) {
  Set("XFD1", "edge");
  EXPECT_FALSE(sheet_.InsertColumns(3));
  EXPECT_EQ(Get("XFD1"), "'edge'");
}

TEST_F(GridTest, RejectsImpossibleEdits) {
  EXPECT_FALSE(sheet_.InsertRows(-1));
  EXPECT_FALSE(sheet_.DeleteRows(0, 0));
  EXPECT_FALSE(sheet_.DeleteColumns(kMaxColumns - 1, 2));
  EXPECT_TRUE(sheet_.DeleteColumns(kMaxColumns - 1, 1));
}

using CopyTest = SheetFixture;

TEST_F(CopyTest, ShiftsRelativeReferences) {
  Set("B2", "=A1+$A1+A$1+$A$1");
  EXPECT_TRUE(sheet_.Copy(Area("B2"), Area("D5")));
  EXPECT_EQ(InputOf("D5"), "=C4+$A4+C$1+$A$1");
  EXPECT_EQ(InputOf("B2"), "=A1+$A1+A$1+$A$1");
}

TEST_F(CopyTest, BreaksReferencesThatLeaveTheGrid) {
  Set("B2", "=A1");
  sheet_.Copy(Area("B2"), Area("B1"));
  EXPECT_EQ(InputOf("B1"), "=#REF!");
}

TEST_F(CopyTest, CopiesBlanksAndFormats) {
  Load("5%|\nold|old");
  sheet_.Copy(Area("A1:B1"), Area("A2"));
  EXPECT_EQ(ExportCsv({}, &sheet_), "5.00%\r\n5.00%\r\n");
}

TEST_F(CopyTest, MayOverlapItsSource) {
  Load("1|2|3");
  sheet_.Copy(Area("A1:C1"), Area("B1"));
  EXPECT_EQ(ExportCsv({}, &sheet_), "1,1,2,3\r\n");
}

TEST_F(CopyTest, TilesWithWholeCopies) {
  Load("a|b");
  sheet_.Copy(Area("A1:B1"), Area("A2:E3"));
  EXPECT_EQ(ExportCsv({}, &sheet_), "a,b,,\r\na,b,a,b\r\na,b,a,b\r\n");
}

TEST_F(CopyTest, MustFitOnTheGrid) {
  Load("a|b");
  EXPECT_FALSE(sheet_.Copy(Area("A1:B1"), Area("XFD1")));
  EXPECT_FALSE(sheet_.Copy(Range(Address{-1, 0}), Area("A1")));
  EXPECT_EQ(Get("XFD1"), "");
}

class CsvTest : public SheetFixture {
 protected:
  std::string Import(std::string_view text, const CsvOptions& options = {}) {
    SyntaxError error;
    return ImportCsv(text, options, &sheet_, &error) ? "ok" : Describe(error);
  }
};

TEST_F(CsvTest, ImportRecognizesTypes) {
  EXPECT_EQ(Import("x,1.5,true,2024-03-05"), "ok");
  EXPECT_EQ(Get("A1") + Get("B1") + Get("C1") + Get("D1"), "'x'1.5TRUE45356");
}

TEST_F(CsvTest, ImportUnquotes) {
  EXPECT_EQ(Import("\"a,b\",\"say \"\"hi\"\"\",\"x\r\ny\",5\" nail"), "ok");
  EXPECT_EQ(Get("A1"), "'a,b'");
  EXPECT_EQ(Get("B1"), "'say \"hi\"'");
  EXPECT_EQ(Get("C1"), "'x\r\ny'");
  EXPECT_EQ(Get("D1"), "'5\" nail'");
}

TEST_F(CsvTest, ImportTakesAnyLineEnding) {
  EXPECT_EQ(Import("1\r\n2,3\n\n4\r5"), "ok");
  EXPECT_EQ(ExportCsv({}, &sheet_), "1,\r\n2,3\r\n,\r\n4,\r\n5,\r\n");
}

TEST_F(CsvTest, ImportSkipsAByteOrderMark) {
  EXPECT_EQ(Import("\xEF\xBB\xBFname"), "ok");
  EXPECT_EQ(Get("A1"), "'name'");
}

TEST_F(CsvTest, ImportReplacesOnlyTheCellsThatItNames) {
  Load("a|b|c\nd");
  EXPECT_EQ(Import("1,\n"), "ok");
  EXPECT_EQ(ExportCsv({}, &sheet_), "1,,c\r\nd,,\r\n");
}

TEST_F(CsvTest, ImportMakesNoFormulasUnlessAsked) {
  EXPECT_EQ(Import("=1+1,=("), "ok");
  EXPECT_EQ(Get("A1"), "'=1+1'");
}

TEST_F(CsvTest, ImportReportsBadQuotes) {
  EXPECT_EQ(Import("a,\"b"), "2: unterminated quote");
  EXPECT_EQ(Import("\"a\"b"), "3: text after a closing quote");
}

TEST_F(CsvTest, ABadFormulaStopsTheWholeImport) {
  EXPECT_EQ(Import("1\n2,=3+", {',', true}), "4: B2: expected a value");
  EXPECT_FALSE(sheet_.UsedRange());
}

TEST_F(CsvTest, AnEmptySheetExportsNothing) {
  EXPECT_EQ(ExportCsv({}, &sheet_), "");
}

TEST_F(CsvTest, ExportQuotesOnlyWhereNeeded) {
  Load("a;b|a,b|5\"|\"x\ny\"");
  EXPECT_EQ(ExportCsv({';'}, &sheet_), "\"a;b\";a,b;\"5\"\"\";\"x\ny\"\r\n");
}

TEST_F(CsvTest, FormulasSurviveARoundTrip) {
  const std::string text = "2,'007,\"=MAX(A1,3)\"\r\n";
  EXPECT_EQ(Import(text, {',', true}), "ok");
  EXPECT_EQ(ExportCsv({',', true}, &sheet_), text);
  EXPECT_EQ(ExportCsv({}, &sheet_), "2,007,3\r\n");
}

using ScenarioTest = SheetFixture;

TEST_F(ScenarioTest, ALoanIsPaidOffInAYear) {
  Load(
      "0.5%|86.07\n"
      "2024-01-31|1000\n"
      "=EOMONTH(A2,1)|=ROUND(B2+ROUND(B2*$A$1,2)-$B$1,2)\n");
  sheet_.SetFormat(At("A3"), "d mmm yyyy");
  sheet_.Copy(Area("A3:B3"), Area("A4:B14"));
  EXPECT_EQ(sheet_.GetText(At("A14")), "31 Jan 2025");
  EXPECT_EQ(Get("B8"), "507.46");
  EXPECT_EQ(Get("B14"), "-0.04");
}

TEST_F(ScenarioTest, AnInvoiceGainsALine) {
  Load(
      "bolt|100|=B1*VLOOKUP(A1,$E:$F,2,FALSE)||nut|0.05\n"
      "nut|40|=B2*VLOOKUP(A2,$E:$F,2,FALSE)||bolt|0.25\n"
      "Total||=SUM(C1:C2)||gear|12.5\n");
  sheet_.SetFormat(At("C3"), "$#,##0.00");
  EXPECT_EQ(sheet_.GetText(At("C3")), "$27.00");
  sheet_.InsertRows(1);
  sheet_.Copy(Area("A1:C1"), Area("A2"));
  Set("A2", "gear");
  EXPECT_EQ(sheet_.GetText(At("C4")), "$1,277.00");
}

}  // namespace
}  // namespace tally
