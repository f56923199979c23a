// The syntax of formulas, their operators and their functions.

#include "tally/formula.h"

#include "test_util.h"

namespace tally {
namespace {

std::string Tokens(std::string_view source) {
  static const char* const kKinds[] = {"lit", "ref", "name", "fn", "", "end"};
  const auto tokens = Tokenize(source);
  if (!tokens) return "none";
  std::string text;
  for (const Token& token : *tokens) {
    text += kKinds[static_cast<int>(token.kind)];
    text += "[" + std::string(token.text) + "]";
  }
  return text;
}

std::string Reprint(std::string_view source) {
  SyntaxError error;
  const auto formula = Formula::Parse(source, &error);
  return formula ? formula->ToString() : Describe(error);
}

std::string RangesOf(const Formula& formula) {
  std::string text;
  for (const Range& range : formula.ranges()) text += range.ToString() + " ";
  return text;
}

TEST(TokenizerTest, TakesTheLongestOperator) {
  EXPECT_EQ(Tokens("1<=2<>-3<"), "lit[1][<=]lit[2][<>][-]lit[3][<]end[]");
}

TEST(TokenizerTest, TellsFunctionsFromCellsAndNames) {
  EXPECT_EQ(Tokens("LOG10(LOG10, rate)"),
            "fn[LOG10][(]ref[LOG10][,]name[rate][)]end[]");
}

TEST(TokenizerTest, TellsRowsFromNumbers) {
  EXPECT_EQ(Tokens("1:3 1.5e-3 $2:4"), "ref[1:3]lit[1.5e-3]ref[$2:4]end[]");
}

TEST(TokenizerTest, ReportsBadTokens) {
  EXPECT_EQ(Reprint("=1+\"abc"), "3: unterminated text");
  EXPECT_EQ(Reprint("=1 ! 2"), "3: unexpected character");
  EXPECT_EQ(Reprint("=#OOPS"), "1: unknown error value");
  EXPECT_EQ(Reprint("=1.2.3"), "1: invalid number");
  EXPECT_EQ(Reprint("=2*A1:B"), "3: invalid reference");
}

TEST(ParserTest, ReportsAMissingValue) {
  EXPECT_EQ(Reprint("="), "1: expected a value");
  EXPECT_EQ(Reprint("=1+*2"), "3: expected a value");
  EXPECT_EQ(Reprint("=SUM(-)"), "6: expected a value");
}

TEST(ParserTest, ReportsUnbalancedParentheses) {
  EXPECT_EQ(Reprint("=(1+2"), "5: expected )");
  EXPECT_EQ(Reprint("=SUM(1 2)"), "7: expected , or )");
  EXPECT_EQ(Reprint("=1+2)"), "4: expected an operator");
}

TEST(ParserTest, LimitsNesting) {
  const std::string deepest = std::string(64, '(') + "1" + std::string(64, ')');
  EXPECT_EQ(Reprint(deepest), "=1");
  EXPECT_EQ(Reprint("(" + deepest + ")"), "65: nested too deeply");
}

TEST(ParserTest, LimitsLength) {
  EXPECT_EQ(Reprint(std::string(4095, ' ') + "1"), "=1");
  EXPECT_EQ(Reprint(std::string(4096, ' ') + "1"), "4096: formula too long");
}

TEST(ParserTest, ListsTheRanges) {
  EXPECT_EQ(RangesOf(Formula::Parse("B2+SUM($A$1:A3,-C1)").value()),
            "B2 A1:A3 C1 ");
}

TEST(PrinterTest, NormalizesCaseAndSpaces) {
  EXPECT_EQ(Reprint("= if( a1 >= rate,\n true, #n/a )"),
            "=IF(A1>=RATE,TRUE,#N/A)");
}

TEST(PrinterTest, DropsNeedlessParentheses) {
  EXPECT_EQ(Reprint("((1*2))+(3/4)"), "=1*2+3/4");
  EXPECT_EQ(Reprint("(1-2)-(-3)"), "=1-2--3");
}

TEST(PrinterTest, KeepsParenthesesThatMatter) {
  for (const char* source :
       {"=(1+2)*3", "=1-(2-3)", "=-(2^2)", "=(1&2)%", "=+(5%)", "=(1=2)&3"}) {
    EXPECT_EQ(Reprint(source), source);
  }
}

TEST(PrinterTest, DoublesQuotes) {
  EXPECT_EQ(Reprint(R"("say ""hi""")"), R"(="say ""hi""")");
}

TEST(PrinterTest, KeepsOmittedArguments) {
  EXPECT_EQ(Reprint("F(,1,)+G()"), "=F(,1,)+G()");
}

TEST(RewriteTest, ReplacesEveryReference) {
  const Formula original = Formula::Parse("-A2+SUM(B2:B3,x,A1)*2").value();
  const Formula moved = original.Rewrite(
      [](const Reference& reference) { return reference.Shifted(-1, 0); });
  EXPECT_EQ(moved.ToString(), "=-A1+SUM(B1:B2,X,#REF!)*2");
  EXPECT_EQ(RangesOf(moved), "A1 B1:B2 ");
  EXPECT_EQ(original.ToString(), "=-A2+SUM(B2:B3,X,A1)*2");
}

using OperatorTest = SheetFixture;

TEST_F(OperatorTest, FollowsPrecedence) {
  EXPECT_EQ(Eval("1+2*3^2"), "19");
  EXPECT_EQ(Eval("1+2&3"), "'33'");
  EXPECT_EQ(Eval("1&2=\"12\""), "TRUE");
}

TEST_F(OperatorTest, AssociatesToTheLeft) {
  EXPECT_EQ(Eval("10-3-2"), "5");
  EXPECT_EQ(Eval("24/4/2"), "3");
  EXPECT_EQ(Eval("2^3^2"), "64");
}

TEST_F(OperatorTest, SignsAndPercentBindTightest) {
  EXPECT_EQ(Eval("-2^2"), "4");
  EXPECT_EQ(Eval("2^-1"), "0.5");
  EXPECT_EQ(Eval("9^50%"), "3");
}

TEST_F(OperatorTest, Compares) {
  EXPECT_EQ(Eval("(1<2)&(2<2)&(2<=2)&(3<=2)"), "'TRUEFALSETRUEFALSE'");
  EXPECT_EQ(Eval("(3>2)&(2>2)&(2>=2)&(1>=2)"), "'TRUEFALSETRUEFALSE'");
  EXPECT_EQ(Eval("(2=2)&(1=2)&(1<>2)&(2<>2)"), "'TRUEFALSETRUEFALSE'");
}

TEST_F(OperatorTest, ArithmeticConvertsItsOperands) {
  EXPECT_EQ(Eval("\"2\"*3+TRUE+A1"), "7");
  EXPECT_EQ(Eval("\"2024-03-15\"-\"2024-02-29\""), "15");
  EXPECT_EQ(Eval("1+\"\""), "#VALUE!");
}

TEST_F(OperatorTest, OnlyMinusConvertsText) {
  EXPECT_EQ(Eval("+\"5\""), "'5'");
  EXPECT_EQ(Eval("-\"5\""), "-5");
}

TEST_F(OperatorTest, ReportsImpossibleArithmetic) {
  EXPECT_EQ(Eval("1/0"), "#DIV/0!");
  EXPECT_EQ(Eval("1e308*10"), "#NUM!");
}

TEST_F(OperatorTest, TheLeftErrorWins) {
  EXPECT_EQ(Eval("#N/A+1/0"), "#N/A");
  EXPECT_EQ(Eval("\"a\"&#REF!"), "#REF!");
}

TEST_F(OperatorTest, ARangeIsNoOperand) {
  EXPECT_EQ(Eval("A1:A2+1"), "#VALUE!");
}

TEST_F(OperatorTest, ReportsUnknownNames) {
  EXPECT_EQ(Eval("rate"), "#NAME?");
  EXPECT_EQ(Eval("SUMM(1)"), "#NAME?");
  EXPECT_EQ(Eval("ZZZ(1)"), "#NAME?");
}

TEST_F(OperatorTest, ChecksTheNumberOfArguments) {
  EXPECT_EQ(Eval("ABS()"), "#N/A");
  EXPECT_EQ(Eval("ABS(1,2)"), "#N/A");
}

using MathTest = SheetFixture;

TEST_F(MathTest, SumSkipsTextOnlyInReferences) {
  Load("Total|1\n'5|TRUE\n2|");
  EXPECT_EQ(Eval("SUM(A1:B3)"), "3");
  EXPECT_EQ(Eval("SUM(\"5\",TRUE,A2)"), "6");
  EXPECT_EQ(Eval("SUM(\"five\")"), "#VALUE!");
}

TEST_F(MathTest, SumPassesOnErrors) {
  Load("1\n=1/0");
  EXPECT_EQ(Eval("SUM(A:A)"), "#DIV/0!");
}

TEST_F(MathTest, SumLosesNoSmallTerms) {
  EXPECT_EQ(Eval("SUM(1,1e100,1,-1e100)"), "2");
}

TEST_F(MathTest, ProductAndAverageSkipBlanks) {
  Load("2||7");
  EXPECT_EQ(Eval("PRODUCT(A1:C1,-1)"), "-14");
  EXPECT_EQ(Eval("AVERAGE(1:1)"), "4.5");
}

TEST_F(MathTest, MinAndMax) {
  EXPECT_EQ(Eval("MIN(3,-1,2)"), "-1");
  EXPECT_EQ(Eval("MAX(-3,-1,-2)"), "-1");
}

TEST_F(MathTest, Median) {
  EXPECT_EQ(Eval("MEDIAN(9,1,4)"), "4");
  EXPECT_EQ(Eval("MEDIAN(9,1,4,5)"), "4.5");
}

TEST_F(MathTest, StandardDeviationOfASample) {
  EXPECT_EQ(Eval("ROUND(STDEV(2,4,4,4,5,5,7,9),9)"), "2.138089935");
  EXPECT_EQ(Eval("STDEV(1)"), "#DIV/0!");
}

TEST_F(MathTest, AggregatesOfNothing) {
  EXPECT_EQ(Eval("SUM(A:A)&PRODUCT(A:A)&MIN(A:A)&MAX(A:A)"), "'0000'");
  EXPECT_EQ(Eval("AVERAGE(A:A)"), "#DIV/0!");
  EXPECT_EQ(Eval("MEDIAN(A:A)"), "#NUM!");
}

TEST_F(MathTest, Counts) {
  Load("1|x||#N/A|'2|TRUE");
  EXPECT_EQ(Eval("COUNT(A1:F1)"), "1");
  EXPECT_EQ(Eval("COUNT(\"2\",\"x\",3)"), "2");
  EXPECT_EQ(Eval("COUNTA(A1:F1,0)"), "6");
}

TEST_F(MathTest, SumProductMultipliesByPosition) {
  Load("2|10\n3|x\n4|0.5\n|#N/A");
  EXPECT_EQ(Eval("SUMPRODUCT(A1:A3,B1:B3)"), "22");
  EXPECT_EQ(Eval("SUMPRODUCT(A1:A3,B1:B2)"), "#VALUE!");
  EXPECT_EQ(Eval("SUMPRODUCT(A1:A4,B1:B4)"), "#N/A");
}

TEST_F(MathTest, AbsAndInt) {
  EXPECT_EQ(Eval("ABS(-2.5)"), "2.5");
  EXPECT_EQ(Eval("INT(-2.5)"), "-3");
}

TEST_F(MathTest, RootsAndLogarithms) {
  EXPECT_EQ(Eval("SQRT(6.25)"), "2.5");
  EXPECT_EQ(Eval("ROUND(LN(10),9)"), "2.302585093");
  EXPECT_EQ(Eval("SQRT(-1)"), "#NUM!");
  EXPECT_EQ(Eval("LN(0)"), "#NUM!");
}

TEST_F(MathTest, ModFollowsTheDivisor) {
  EXPECT_EQ(Eval("MOD(-7,3)"), "2");
  EXPECT_EQ(Eval("MOD(7,-3)"), "-2");
  EXPECT_EQ(Eval("MOD(6,-3)"), "0");
  EXPECT_EQ(Eval("MOD(7,0)"), "#DIV/0!");
}

TEST_F(MathTest, PowerHasUndefinedCases) {
  EXPECT_EQ(Eval("POWER(-2,3)"), "-8");
  EXPECT_EQ(Eval("POWER(0,0)"), "#NUM!");
  EXPECT_EQ(Eval("POWER(0,-1)"), "#DIV/0!");
  EXPECT_EQ(Eval("POWER(-8,0.5)"), "#NUM!");
}

TEST_F(MathTest, RoundWorksInDecimal) {
  EXPECT_EQ(Eval("ROUND(1.005,2)"), "1.01");
  EXPECT_EQ(Eval("ROUND(-0.5)"), "-1");
  EXPECT_EQ(Eval("ROUND(0.05)"), "0");
}

TEST_F(MathTest, RoundToTheLeftOfThePoint) {
  EXPECT_EQ(Eval("ROUND(1950,-2)"), "2000");
  EXPECT_EQ(Eval("ROUND(449,-3)"), "0");
}

TEST_F(MathTest, RoundUpAndDown) {
  EXPECT_EQ(Eval("ROUNDUP(-1.21,1)"), "-1.3");
  EXPECT_EQ(Eval("ROUNDUP(0.0004,1)"), "0.1");
  EXPECT_EQ(Eval("ROUNDUP(0.1+0.2,1)"), "0.3");
  EXPECT_EQ(Eval("ROUNDDOWN(-1.29,1)"), "-1.2");
}

TEST_F(MathTest, RoundRejectsHugeResultsAndPlaces) {
  EXPECT_EQ(Eval("ROUNDUP(1,-400)"), "#NUM!");
  EXPECT_EQ(Eval("ROUND(1,1e12)"), "#NUM!");
}

using LogicTest = SheetFixture;

TEST_F(LogicTest, IfTakesOneBranch) {
  EXPECT_EQ(Eval("IF(2>1,\"yes\",1/0)"), "'yes'");
  EXPECT_EQ(Eval("IF(0,1/0,\"no\")"), "'no'");
}

TEST_F(LogicTest, IfWithMissingBranches) {
  EXPECT_EQ(Eval("IF(FALSE,1)"), "FALSE");
  EXPECT_EQ(Eval("IF(TRUE,,1)"), "0");
}

TEST_F(LogicTest, ConditionsConvert) {
  EXPECT_EQ(Eval("NOT(\"true\")"), "FALSE");
  EXPECT_EQ(Eval("NOT(A1)"), "TRUE");
  EXPECT_EQ(Eval("IF(\"maybe\",1,2)"), "#VALUE!");
}

TEST_F(LogicTest, IfErrorReplacesOnlyErrors) {
  EXPECT_EQ(Eval("IFERROR(1/0,7)"), "7");
  EXPECT_EQ(Eval("IFERROR(1/4,7)"), "0.25");
}

TEST_F(LogicTest, AndAndOr) {
  EXPECT_EQ(Eval("AND(TRUE,2)&AND(1,0,1)"), "'TRUEFALSE'");
  EXPECT_EQ(Eval("OR(0,1,0)&OR(FALSE,0)"), "'TRUEFALSE'");
  EXPECT_EQ(Eval("OR(TRUE,#N/A)"), "#N/A");
}

TEST_F(LogicTest, AndSkipsTextInRanges) {
  Load("note|TRUE");
  EXPECT_EQ(Eval("AND(A1:C1)"), "TRUE");
  EXPECT_EQ(Eval("AND(A1)"), "#VALUE!");
}

TEST_F(LogicTest, TypeTestsDoNotConvert) {
  EXPECT_EQ(Eval("ISBLANK(A1)&ISBLANK(\"\")"), "'TRUEFALSE'");
  EXPECT_EQ(Eval("ISNUMBER(1)&ISNUMBER(\"1\")"), "'TRUEFALSE'");
  EXPECT_EQ(Eval("ISERROR(1/0)&ISERROR(\"#N/A\")"), "'TRUEFALSE'");
}

using TextTest = SheetFixture;

TEST_F(TextTest, LeftAndRight) {
  EXPECT_EQ(Eval("LEFT(\"sheet\")&RIGHT(\"sheet\")"), "'st'");
  EXPECT_EQ(Eval("RIGHT(12345,2)"), "'45'");
  EXPECT_EQ(Eval("RIGHT(\"ab\",9)"), "'ab'");
  EXPECT_EQ(Eval("LEFT(\"ab\",-1)"), "#VALUE!");
}

TEST_F(TextTest, MidCountsFromOne) {
  EXPECT_EQ(Eval("MID(\"spreadsheet\",3,4)"), "'read'");
  EXPECT_EQ(Eval("MID(\"ab\",5,1)"), "''");
  EXPECT_EQ(Eval("MID(\"ab\",0,1)"), "#VALUE!");
}

TEST_F(TextTest, CountsCharactersRatherThanBytes) {
  Set("A1", "Größe €5");
  EXPECT_EQ(Eval("LEN(A1)"), "8");
  EXPECT_EQ(Eval("MID(A1,3,2)"), "'öß'");
  EXPECT_EQ(Eval("FIND(\"5\",A1)"), "8");
}

TEST_F(TextTest, ChangesCase) {
  EXPECT_EQ(Eval("UPPER(\"az-Q1\")&LOWER(\"AZ-q1\")"), "'AZ-Q1az-q1'");
}

TEST_F(TextTest, TrimAlsoCollapsesInnerSpaces) {
  EXPECT_EQ(Eval("TRIM(\"  a   bc d \")"), "'a bc d'");
}

TEST_F(TextTest, FindRespectsCaseAndStart) {
  EXPECT_EQ(Eval("FIND(\"an\",\"banana\",3)"), "4");
  EXPECT_EQ(Eval("FIND(\"A\",\"banana\")"), "#VALUE!");
  EXPECT_EQ(Eval("FIND(\"\",\"ab\",4)"), "#VALUE!");
}

TEST_F(TextTest, SubstituteReplacesAll) {
  EXPECT_EQ(Eval(R"(SUBSTITUTE("banana","a","aa"))"), "'baanaanaa'");
  EXPECT_EQ(Eval(R"(SUBSTITUTE("banana","","x"))"), "'banana'");
}

TEST_F(TextTest, SubstituteReplacesOneInstance) {
  EXPECT_EQ(Eval(R"(SUBSTITUTE("a-b-c-d","-","+",2))"), "'a-b+c-d'");
  EXPECT_EQ(Eval(R"(SUBSTITUTE("a-b","-","+",0))"), "#VALUE!");
}

TEST_F(TextTest, ConcatReadsRowByRow) {
  Load("a|1.5\n|TRUE");
  EXPECT_EQ(Eval("CONCAT(A1:B2,\"!\")"), "'a1.5TRUE!'");
  EXPECT_EQ(Eval("CONCAT(A1,#N/A)"), "#N/A");
}

TEST_F(TextTest, TextAppliesAFormat) {
  EXPECT_EQ(Eval(R"(TEXT(1234.5,"#,##0.00"))"), "'1,234.50'");
  EXPECT_EQ(Eval(R"(TEXT("2024-03-15","ddd"))"), "'Fri'");
  EXPECT_EQ(Eval(R"(TEXT(TRUE,"0"))"), "'TRUE'");
}

TEST_F(TextTest, TextReportsFailures) {
  EXPECT_EQ(Eval(R"(TEXT(1,"[x"))"), "#VALUE!");
  EXPECT_EQ(Eval(R"(TEXT(-1,"yyyy"))"), "#VALUE!");
  EXPECT_EQ(Eval(R"(TEXT(1/0,"0"))"), "#DIV/0!");
}

TEST_F(TextTest, ValueReadsNumbers) {
  EXPECT_EQ(Eval("VALUE(\" 1,250 \")"), "1250");
  EXPECT_EQ(Eval("VALUE(TRUE)"), "#VALUE!");
}

class TableTest : public SheetFixture {
 protected:
  void SetUp() override {
    Load(
        "Item|Region|Units|Price\n"
        "apple|north|10|4\n"
        "apricot|south|20|3\n"
        "cherry|north|30|2.5\n"
        "fig*||40|1\n");
  }
};

using LookupTest = TableTest;

TEST_F(LookupTest, VlookupFindsAnExactKey) {
  EXPECT_EQ(Eval("VLOOKUP(\"CHERRY\",A2:D5,4,FALSE)"), "2.5");
  EXPECT_EQ(Eval("VLOOKUP(\"date\",A2:D5,4,FALSE)"), "#N/A");
}

TEST_F(LookupTest, VlookupFindsTheBracket) {
  EXPECT_EQ(Eval("VLOOKUP(29,C:D,2)"), "3");
  EXPECT_EQ(Eval("VLOOKUP(30,C:D,2)"), "2.5");
  EXPECT_EQ(Eval("VLOOKUP(9,C:D,2)"), "#N/A");
}

TEST_F(LookupTest, VlookupChecksItsArguments) {
  EXPECT_EQ(Eval("VLOOKUP(10,C2:D5,3)"), "#REF!");
  EXPECT_EQ(Eval("VLOOKUP(10,C2:D5,0)"), "#VALUE!");
  EXPECT_EQ(Eval("VLOOKUP(10,5,1)"), "#VALUE!");
  EXPECT_EQ(Eval("VLOOKUP(1/0,C2:D5,1)"), "#DIV/0!");
}

TEST_F(LookupTest, HlookupSearchesTheTopRow) {
  EXPECT_EQ(Eval("HLOOKUP(\"units\",B1:D5,5,FALSE)"), "40");
  EXPECT_EQ(Eval("HLOOKUP(\"north\",B1:D5,2,FALSE)"), "#N/A");
}

TEST_F(LookupTest, MatchGivesTheFirstPosition) {
  EXPECT_EQ(Eval("MATCH(\"north\",B1:B5,0)"), "2");
  EXPECT_EQ(Eval("MATCH(\"Price\",B1:D1,0)"), "3");
  EXPECT_EQ(Eval("MATCH(10,C2:D5,0)"), "#N/A");
}

TEST_F(LookupTest, MatchInSortedLines) {
  EXPECT_EQ(Eval("MATCH(99,C2:C5)"), "4");
  EXPECT_EQ(Eval("MATCH(2.7,D2:D5,-1)"), "2");
}

TEST_F(LookupTest, KeysMayHaveWildcards) {
  EXPECT_EQ(Eval("MATCH(\"a*o?\",A1:A5,0)"), "3");
  EXPECT_EQ(Eval("MATCH(\"*~*\",A1:A5,0)"), "5");
  EXPECT_EQ(Eval("MATCH(\"appl\",A1:A5,0)"), "#N/A");
}

TEST_F(LookupTest, IndexPicksACell) {
  EXPECT_EQ(Eval("INDEX(B2:D5,3,2)"), "30");
  EXPECT_EQ(Eval("INDEX(A1:D1,2)"), "'Region'");
  EXPECT_EQ(Eval("INDEX(A2:A5,MATCH(MAX(D2:D5),D2:D5,0))"), "'apple'");
}

TEST_F(LookupTest, IndexStaysInsideItsRange) {
  EXPECT_EQ(Eval("INDEX(A1:B2,1,3)"), "#REF!");
  EXPECT_EQ(Eval("INDEX(A1:B2,0,1)"), "#VALUE!");
}

TEST_F(LookupTest, ChooseEvaluatesOneOption) {
  EXPECT_EQ(Eval("CHOOSE(2.9,1/0,A2)"), "'apple'");
  EXPECT_EQ(Eval("CHOOSE(3,1,2)"), "#VALUE!");
}

using CriteriaTest = TableTest;

TEST_F(CriteriaTest, ComparesNumbers) {
  EXPECT_EQ(Eval("COUNTIF(C1:C5,20)"), "1");
  EXPECT_EQ(Eval("COUNTIF(C1:C5,\">=20\")"), "3");
  EXPECT_EQ(Eval("COUNTIF(C1:C5,\"<\"&C3)"), "1");
  EXPECT_EQ(Eval("COUNTIF(C1:C5,\"<>20\")"), "4");
}

TEST_F(CriteriaTest, ComparesText) {
  EXPECT_EQ(Eval("COUNTIF(A2:A5,\"AP*\")"), "2");
  EXPECT_EQ(Eval("COUNTIF(A2:D5,\">f\")"), "4");
}

TEST_F(CriteriaTest, AWildcardIsOneCharacter) {
  Set("F1", "café");
  EXPECT_EQ(Eval("COUNTIF(F1,\"caf?\")&COUNTIF(F1,\"caf??\")"), "'10'");
}

TEST_F(CriteriaTest, CountsBlanks) {
  EXPECT_EQ(Eval("COUNTIF(B2:B6,\"\")"), "2");
  EXPECT_EQ(Eval("COUNTIF(B2:B6,\"<>\")"), "3");
  EXPECT_EQ(Eval("COUNTIF(B:B,\"<>north\")"), "1048574");
}

TEST_F(CriteriaTest, CountsErrors) {
  Load("#N/A\n#REF!\n#N/A");
  EXPECT_EQ(Eval("COUNTIF(A1:A5,\"#N/A\")"), "2");
}

TEST_F(CriteriaTest, AllCriteriaMustHold) {
  EXPECT_EQ(Eval(R"(COUNTIFS(B:B,"north",C:C,">10"))"), "1");
  EXPECT_EQ(Eval(R"(COUNTIFS(B:B,"",C:C,">10"))"), "1");
  EXPECT_EQ(Eval(R"(SUMIFS(C2:C5,A2:A5,"a*",D2:D5,"<=3"))"), "20");
}

TEST_F(CriteriaTest, SumIfMayAddAnotherRange) {
  EXPECT_EQ(Eval("SUMIF(C1:C5,\">25\")"), "70");
  EXPECT_EQ(Eval("SUMIF(B2:B5,\"north\",D2:D5)"), "6.5");
}

TEST_F(CriteriaTest, AverageIfNeedsAMatch) {
  EXPECT_EQ(Eval("AVERAGEIF(B:B,\"north\",C:C)"), "20");
  EXPECT_EQ(Eval("AVERAGEIF(B:B,\"west\",C:C)"), "#DIV/0!");
}

TEST_F(CriteriaTest, OnlySelectedErrorsSpread) {
  Set("C3", "#NUM!");
  EXPECT_EQ(Eval("SUMIF(B2:B5,\"north\",C2:C5)"), "40");
  EXPECT_EQ(Eval("SUMIF(B2:B5,\"south\",C2:C5)"), "#NUM!");
}

TEST_F(CriteriaTest, RangesMustPairUp) {
  EXPECT_EQ(Eval("SUMIF(B2:B5,\"north\",C2:C4)"), "#VALUE!");
  EXPECT_EQ(Eval("COUNTIFS(B2:B5,\"north\",C2:C5)"), "#N/A");
}

using CalendarTest = SheetFixture;

TEST_F(CalendarTest, DateCarriesMonthsAndDays) {
  EXPECT_EQ(Eval("DATE(2024,3,15)"), "45366");
  EXPECT_EQ(Eval("DATE(2023,15,0)"), "45351");
  EXPECT_EQ(Eval("DATE(2024,0,31)"), "45291");
}

TEST_F(CalendarTest, SmallYearsCountFrom1900) {
  EXPECT_EQ(Eval("DATE(70,1,1)"), "25569");
}

TEST_F(CalendarTest, DatesStayInTheCalendar) {
  EXPECT_EQ(Eval("DATE(-1,1,1)"), "#NUM!");
  EXPECT_EQ(Eval("DATE(10000,1,1)"), "#NUM!");
  EXPECT_EQ(Eval("DATE(9999,12,32)"), "#NUM!");
  EXPECT_EQ(Eval("YEAR(-1)"), "#NUM!");
}

TEST_F(CalendarTest, TakesADateApart) {
  Set("A1", "2024-03-15 23:00");
  EXPECT_EQ(Eval("YEAR(A1)&\" \"&MONTH(A1)&\" \"&DAY(A1)"), "'2024 3 15'");
}

TEST_F(CalendarTest, WeekdayHasThreeNumberings) {
  Set("A1", "2023-12-31");
  EXPECT_EQ(Eval("WEEKDAY(A1)&WEEKDAY(A1,2)&WEEKDAY(A1,3)"), "'176'");
  EXPECT_EQ(Eval("WEEKDAY(A1,4)"), "#NUM!");
}

TEST_F(CalendarTest, EdateStopsAtTheEndOfAShortMonth) {
  EXPECT_EQ(Eval("EDATE(\"2023-12-31\",2)"), "45351");
  EXPECT_EQ(Eval("EDATE(\"2025-03-05\",-12)"), "45356");
}

TEST_F(CalendarTest, EndOfMonth) {
  EXPECT_EQ(Eval("EOMONTH(\"2024-02-01\",0)"), "45351");
  EXPECT_EQ(Eval("EOMONTH(\"2024-03-15\",-3)"), "45291");
}

TEST_F(CalendarTest, NetworkDaysIncludesBothEnds) {
  EXPECT_EQ(Eval(R"(NETWORKDAYS("2024-01-01","2024-12-31"))"), "262");
  EXPECT_EQ(Eval(R"(NETWORKDAYS("2024-03-18","2024-03-15"))"), "-2");
}

TEST_F(CalendarTest, AHolidayCountsOnceAndOnlyOnAWorkday) {
  Load("2024-03-29\n2024-03-29\n2024-03-31\n2024-04-01");
  EXPECT_EQ(Eval(R"(NETWORKDAYS("2024-03-01","2024-03-31",A1:A4))"), "20");
}

}  // namespace
}  // namespace tally
