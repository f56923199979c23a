format_version: '2.0'
diff_file: tally_REMOVEMEMBERASSIGNMENT_824933873517.diff
tests_file: tally_REMOVEMEMBERASSIGNMENT_824933873517.tests.json
project:
  file: ../../../../projects/tally.yml
  changed: src/sheet.cc
  sources:
    include/tally/formula.h:
      lines: 108
      sha256: f7be77266af42a812d55002bcd212d303f5ab4c7399387e1310af93bdd5df1a8
    include/tally/number_format.h:
      lines: 37
      sha256: 9c81d2c067baadf155ba13b74dc73ba6670a1ab7b3e674f8c76de9794933a922
    include/tally/reference.h:
      lines: 116
      sha256: dba5f7a4563f894a2787e8ce494f5496b581b8c38b4433d7497148c04e13d60a
    include/tally/sheet.h:
      lines: 91
      sha256: b99ebffe9001f94eed48fe818d552c3df67a47f5899e1cb18ebad654a8ecf9dc
    include/tally/value.h:
      lines: 171
      sha256: e3b5a2deeae49fec57f1031507f29813f6d031e5f75831272204e84fb25d112c
    src/csv.cc:
      lines: 134
      sha256: e697de2e61d53a0109aacc11a82336cf4192a979aecddb1cd964782382a3eff1
    src/evaluator.cc:
      lines: 160
      sha256: 742777793459f0cbb4c79a190c02ee67df88202c312717b758c03ed94db8d35d
    src/evaluator.h:
      lines: 78
      sha256: cdd0143a8e30b70b007d16ad8cd62e8926e28757f27cb86621c3e1d049dc8cf9
    src/formula.cc:
      lines: 502
      sha256: 0bdb3dda61f9c3c3daa74fdd27efe5509d774af94a1deac0b8fa777b192d685d
    src/functions.cc:
      lines: 724
      sha256: 5df0c8d859fdabffe6f9a237717aa67757f6bf1f2d308b75204a004975d87ca0
    src/number_format.cc:
      lines: 420
      sha256: 46be7c365117bd97acaeca29bcf8265a7a7b3f1649e8420b19fac1e873fed1a0
    src/reference.cc:
      lines: 236
      sha256: db98f3b629b6105325befca4faa88d3c36865355a44955cfa6edce36fe5d88a3
    src/sheet.cc:
      lines: 401
      sha256: 2d73530c06d67a069dc892e6c62099977a82d51f7707d02ecb10c57c4726e5ee
    src/value.cc:
      lines: 371
      sha256: 23dbe4f656201313f8705b603026c03127e35da0b6c9cb41f042d515b531bd7c
fault:
  format_version: 3
  kind: project
  made_by: probe-operators
  type: REMOVEMEMBERASSIGNMENT
  category: tally
  function: src/sheet.cc:tally::Schedule::Explore(Address)
  lines: [122, 123]
  omission: true
  base:
    task: tally/src/sheet.cc
    sha256: 2d73530c06d67a069dc892e6c62099977a82d51f7707d02ecb10c57c4726e5ee
  license: Apache-2.0
  evidence:
    level: tested
    confirmed_by: [tests]
    tools:
      vfit: 0.1.0
      clang: 14.0.6
  labels: []
  difficulty:
    failing_share: 0.0096
    inputs: 209
  elements:
    include/tally/formula.h:
      (file scope): [4, [18, 25], [28, 29], 31, [33, 46], 48, 49, [52, 64], 66, 68, 70, 75, [77, 78],
        81, 82, [85, 86], 94, 97, 100, 102, 103]
      include/tally/formula.h:tally::Expr::AsReference() const: [71, 71]
      include/tally/formula.h:tally::Formula::root() const: [88, 88]
      include/tally/formula.h:tally::Formula::ranges() const: [91, 91]
    include/tally/number_format.h:
      (file scope): [4, [16, 33]]
    include/tally/reference.h:
      (file scope): [4, 14, 15, 18, [21, 30], 32, 33, 36, 39, 46, 47, 48, 49, 52, 53, 55, 58, 59, 62,
        [65, 78], [81, 112]]
      include/tally/reference.h:tally::Range::Range(Address): [38]
      include/tally/reference.h:tally::Range::first() const: [41, 41]
      include/tally/reference.h:tally::Range::last() const: [42, 42]
      include/tally/reference.h:tally::Range::height() const: [43, 43]
      include/tally/reference.h:tally::Range::width() const: [44, 44]
    include/tally/sheet.h:
      (file scope): [4, [19, 71], [73, 79], [83, 84], 87]
    include/tally/value.h:
      (file scope): [5, 16, 17, 18, 19, 20, 23, [28, 31], [34, 35], 37, 39, 42, [44, 45], 55, 56, 59,
        62, 64, 66, 70, 71, 72, 87, 88, 89, 92, 95, 98, 99, 100, 101, 106, [110, 113], 114, 117, 120,
        124, 126, 128, 136, 140, 141, 143, 144, 147, 148, 149, [154, 167]]
      include/tally/value.h:tally::ErrorOr::ErrorOr<T>(T): [47]
      include/tally/value.h:tally::ErrorOr::ErrorOr<T>(Error): [48]
      include/tally/value.h:tally::ErrorOr::ok() const: [50, 50]
      include/tally/value.h:tally::ErrorOr::error() const: [51, 51]
      include/tally/value.h:tally::ErrorOr::operator*() const: [52, 52]
      include/tally/value.h:tally::Value::Value(Error): [67]
      include/tally/value.h:tally::Value::type() const: [74, 74]
      include/tally/value.h:tally::Value::is_empty() const: [75, 75]
      include/tally/value.h:tally::Value::is_number() const: [76, 76]
      include/tally/value.h:tally::Value::is_text() const: [77, 77]
      include/tally/value.h:tally::Value::is_error() const: [78, 78]
      include/tally/value.h:tally::Value::number() const: [81, 81]
      include/tally/value.h:tally::Value::text() const: [82, 82]
      include/tally/value.h:tally::Value::boolean() const: [83, 83]
      include/tally/value.h:tally::Value::error() const: [84, 84]
      include/tally/value.h:tally::Decimal::is_zero() const: [130, 130]
      include/tally/value.h:tally::Decimal::is_negative() const: [131, 131]
      include/tally/value.h:tally::Decimal::exponent() const: [134, 134]
      include/tally/value.h:tally::Decimal::MultiplyByPowerOfTen(int): [137, 137]
    src/csv.cc:
      (file scope): [9, [11, 15], 17, 74, 75, 76, 77]
      src/csv.cc:tally::CsvReader::CsvReader(std::string_view, char, SyntaxError *): [[19, 20], 21, 22]
      src/csv.cc:tally::CsvReader::ReadAll(): [26, 27, 28, 29, 31, 32, 32, [33, 34], 35, 35, 36, 37, 38,
        40, 41, 42, 43, 46]
      src/csv.cc:tally::CsvReader::offset() const: [50, 50]
      src/csv.cc:tally::CsvReader::ReadBare(): [53, 54, 55, 56, 57]
      src/csv.cc:tally::CsvReader::ReadQuoted(size_t): [60, 61, 62, 63, 64, 65, 67, 68, 69, 69, 70]
      src/csv.cc:tally::AppendField(const std::string &, char, std::string *): [80, 81, 82, 83, 84, 86,
        87, 87, 88]
      src/csv.cc:tally::ImportCsv(std::string_view, const CsvOptions &, Sheet *, SyntaxError *): [[93,
          94], 95, 96, 96, 99, 100, 100, 101, 102, 103, 104, 107, 108, 109, 111, 114]
      src/csv.cc:tally::ExportCsv(const CsvOptions &, Sheet *): [117, 118, 119, 120, 120, 121, 122, 123,
        123, 124, [125, 126], 127, 129, 131]
    src/evaluator.cc:
      (file scope): [10, 54, 98, 99]
      src/evaluator.cc:tally::ApplyUnary(UnaryOp, const Value &): [12, 14, 14, 15, 16]
      src/evaluator.cc:tally::ApplyArithmetic(BinaryOp, const Value &, const Value &): [19, 20, 21, 22,
        23, 24, 25, 26, 27, 28, 29, 30, 30, 31, 32, 33]
      src/evaluator.cc:tally::ApplyBinary(BinaryOp, const Value &, const Value &): [37, 38, 38, 39, 39,
        40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50]
      src/evaluator.cc:tally::Evaluator::Evaluator(const CellSource &): [56]
      src/evaluator.cc:tally::Evaluator::Run(const Expr &): [58, 59, 60]
      src/evaluator.cc:tally::Evaluator::VisitLiteral(const Value &): [64, 64]
      src/evaluator.cc:tally::Evaluator::VisitReference(const Reference &): [66, 67, 68, 69, 71]
      src/evaluator.cc:tally::Evaluator::VisitName(const std::string &): [75, 75]
      src/evaluator.cc:tally::Evaluator::VisitUnary(UnaryOp, const Expr &): [77, 78]
      src/evaluator.cc:tally::Evaluator::VisitBinary(BinaryOp, const Expr &, const Expr &): [81, 82, 83]
      src/evaluator.cc:tally::Evaluator::VisitCall(const std::string &, const ExprList &): [86, 87, 88,
        89, [90, 91], 92, 94]
      src/evaluator.cc:tally::Evaluate(const Expr &, const CellSource &): [104, 105]
      src/evaluator.cc:tally::Raise(double, double): [108, 109, 109, 110, 110, 111]
      src/evaluator.cc:tally::Satisfies(BinaryOp, int): [114, 115, 116, 117, 118, 119, 120, 121, 122,
        123, 124, 125, 126, 127]
      src/evaluator.cc:tally::Arguments::IsReference(size_t) const: [131, 132]
      src/evaluator.cc:tally::Arguments::Get(size_t) const: [135, 135]
      src/evaluator.cc:tally::Arguments::GetRange(size_t) const: [137, 138, 138, 140, 141]
      src/evaluator.cc:tally::Arguments::Flatten(size_t) const: [144, 145, 145, 146, 147, 148, 150]
      src/evaluator.cc:tally::Arguments::GetInteger(size_t, int) const: [153, 154, 154, 155, 156, 156,
        157]
    src/evaluator.h:
      (file scope): [4, [15, 18], [22, 31], 33, 36, 39, 43, 51, 52, 53, 56, 59, 62, 63, [66, 71], 74]
      src/evaluator.h:tally::Arguments::Arguments(const ExprList &, const CellSource &): [[45, 46]]
      src/evaluator.h:tally::Arguments::size() const: [48, 48]
      src/evaluator.h:tally::Arguments::cells() const: [49, 49]
    src/formula.cc:
      (file scope): [8, [11, 19], [21, 25], [28, 41], 54, 144, 145, 146, 147, 150, 158, 161, 170, 173,
        181, 184, 193, 194, 197, 206, 207, 208, 211, 220, 221, 225, 337, 338, 339, 340, 341, 344, 404,
        405, 408, 456, 457, 458]
      src/formula.cc:tally::FindOperator(std::string_view): [43, 44, 45, 45, 47]
      src/formula.cc:tally::IsOneOf(char, std::string_view): [50, 51]
      src/formula.cc:tally::Tokenizer::Tokenizer(std::string_view, SyntaxError *): [[56, 57]]
      src/formula.cc:tally::Tokenizer::Next(): [59, 60, 60, 61, 62, 62, 64, 65, 65, 66, 66, 67, 67, 68,
        68, 69, 70, 72, 73, 74]
      src/formula.cc:tally::Tokenizer::Peek() const: [78, 79]
      src/formula.cc:tally::Tokenizer::Lexeme() const: [82, 83]
      src/formula.cc:tally::Tokenizer::Finish(Token::Kind, Value) const: [86, 87]
      src/formula.cc:tally::Tokenizer::ScanText(): [90, 91, 92, 93, 94, 95, 96, 97, 99, 101, 103]
      src/formula.cc:tally::Tokenizer::ScanError(): [106, 107, 108, 108, 109, 110]
      src/formula.cc:tally::Tokenizer::ScanNumber(): [113, 114, 114, 116, 116, 117, 118, 119, 119, 120,
        120, 122, 123, 123, 124]
      src/formula.cc:tally::Tokenizer::ScanWord(): [127, [128, 129], 130, 132, 133, 135, 135, 136, 136,
        137, 137, 138, 139, 141]
      src/formula.cc:tally::LiteralExpr::LiteralExpr(Value): [152]
      src/formula.cc:tally::LiteralExpr::Accept(ExprVisitor *) const: [153, 154]
      src/formula.cc:tally::ReferenceExpr::ReferenceExpr(const Reference &): [163]
      src/formula.cc:tally::ReferenceExpr::Accept(ExprVisitor *) const: [164, 165]
      src/formula.cc:tally::ReferenceExpr::AsReference() const: [167, 167]
      src/formula.cc:tally::NameExpr::NameExpr(std::string): [175]
      src/formula.cc:tally::NameExpr::Accept(ExprVisitor *) const: [176, 177]
      src/formula.cc:tally::UnaryExpr::UnaryExpr(UnaryOp, ExprPtr): [[186, 187]]
      src/formula.cc:tally::UnaryExpr::Accept(ExprVisitor *) const: [188, 189]
      src/formula.cc:tally::BinaryExpr::BinaryExpr(BinaryOp, ExprPtr, ExprPtr): [[199, 200]]
      src/formula.cc:tally::BinaryExpr::Accept(ExprVisitor *) const: [201, 202]
      src/formula.cc:tally::CallExpr::CallExpr(std::string, ExprList): [[213, 214]]
      src/formula.cc:tally::CallExpr::Accept(ExprVisitor *) const: [215, 216]
      src/formula.cc:tally::Parser::Parser(std::vector<Token>, SyntaxError *): [[227, 228]]
      src/formula.cc:tally::Parser::ParseFormula(): [230, 231, 232, 233, 234, 236]
      src/formula.cc:tally::Parser::ranges() const: [239, 239]
      src/formula.cc:tally::Parser::Peek() const: [242, 242]
      src/formula.cc:tally::Parser::Accept(std::string_view): [244, 245, 245, 246, 247]
      src/formula.cc:tally::Parser::Fail(std::string_view): [250, 251, 252]
      src/formula.cc:tally::Parser::ParseBinary(int): [255, 256, 257, 258, 259, 259, 260, 261, 262, 262,
        [263, 264], 266]
      src/formula.cc:tally::Parser::ParsePostfix(): [269, 270, 271, [272, 273], 275]
      src/formula.cc:tally::Parser::ParsePrefix(): [278, 279, 279, 280, 281, 282, 283, 284, 285, [286,
          287], 289, 290]
      src/formula.cc:tally::Parser::ParsePrimary(): [293, 294, 295, 296, 296, 297, 299, 300, 301, 302,
        303, 304, 305, 306, 307, 308, 309, 310, 311, 313, 314, 315, 316, 317]
      src/formula.cc:tally::Parser::ParseCall(std::string): [321, 322, 323, 325, 326, 328, 329, 329, 331,
        332, 332, 334]
      src/formula.cc:tally::Printer::Print(const Expr &, int): [347, 348, 349]
      src/formula.cc:tally::Printer::text() const: [352, 352]
      src/formula.cc:tally::Printer::VisitLiteral(const Value &): [355, 356, 357, 358, 359, 360, 360,
        361, 363]
      src/formula.cc:tally::Printer::VisitReference(const Reference &): [367, 368]
      src/formula.cc:tally::Printer::VisitName(const std::string &): [371, 371]
      src/formula.cc:tally::Printer::VisitUnary(UnaryOp, const Expr &): [373, 374, 375, 376, 377, 379,
        380, 380, 381, 382]
      src/formula.cc:tally::Printer::VisitBinary(BinaryOp, const Expr &, const Expr &): [385, 386, 387,
        388, 388, 389, 390, 391, 392, 392]
      src/formula.cc:tally::Printer::VisitCall(const std::string &, const ExprList &): [395, 396, 397,
        398, 398, 399, 401]
      src/formula.cc:tally::Rewriter::Rewriter(const Formula::ReferenceMap &): [410]
      src/formula.cc:tally::Rewriter::Rewrite(const Expr &): [412, 413, 414]
      src/formula.cc:tally::Rewriter::ranges() const: [417, 417]
      src/formula.cc:tally::Rewriter::VisitLiteral(const Value &): [420, 421]
      src/formula.cc:tally::Rewriter::VisitReference(const Reference &): [424, 425, 426, 427, 429]
      src/formula.cc:tally::Rewriter::VisitName(const std::string &): [433, 434]
      src/formula.cc:tally::Rewriter::VisitUnary(UnaryOp, const Expr &): [437, 438]
      src/formula.cc:tally::Rewriter::VisitBinary(BinaryOp, const Expr &, const Expr &): [441, 443, [
          444, 445]]
      src/formula.cc:tally::Rewriter::VisitCall(const std::string &, const ExprList &): [448, 449, 450,
        451, 453]
      src/formula.cc:tally::Tokenize(std::string_view, SyntaxError *): [[463, 464], 465, 466, 467, 468,
        469, 469, 471]
      src/formula.cc:tally::Formula::Formula(std::unique_ptr<Expr>, std::vector<Range>): [[474, 475]]
      src/formula.cc:tally::Formula::Parse(std::string_view, SyntaxError *): [[477, 478], 479, 480, 482,
        483, 483, 484, 485, 486, 486, 487]
      src/formula.cc:tally::Formula::ToString() const: [490, 491, 492, 493]
      src/formula.cc:tally::Formula::Rewrite(const ReferenceMap &) const: [496, 497, 498, 499]
    src/functions.cc:
      (file scope): [19, 460, 491, 492, 493, 496, 652, [655, 713]]
      src/functions.cc:tally::CollectNumbers(const Arguments &): [23, 24, 25, 26, 27, 28, 30, 31, 34]
      src/functions.cc:tally::Aggregate(const Arguments &): [[37, 38], 39, 40]
      src/functions.cc:tally::Total(const Numbers &): [44, 45, 46, 47, 48, 49, 50, 52, 54, 56]
      src/functions.cc:tally::Sum(const Numbers &): [59, 59]
      src/functions.cc:tally::Product(const Numbers &): [61, 62, 63, 63, 64]
      src/functions.cc:tally::Average(const Numbers &): [67, 68, 68, 69]
      src/functions.cc:tally::Min(const Numbers &): [72, 73, 73, 74]
      src/functions.cc:tally::Max(const Numbers &): [77, 78, 78, 79]
      src/functions.cc:tally::Median(const Numbers &): [82, 83, 83, 84, 85, 86, 87, 87, 88]
      src/functions.cc:tally::StandardDeviation(const Numbers &): [91, 92, 92, 93, 94, 95, 95, 96]
      src/functions.cc:tally::CountNumbers(const Arguments &): [99, 100, 101, 102, 103, 104, 108]
      src/functions.cc:tally::CountFilled(const Arguments &): [111, 112, 113, 113, 114]
      src/functions.cc:tally::SumProduct(const Arguments &): [117, 118, 119, 120, 121, 122, 123, 123,
        124, 125, 125, 127, [128, 129], 130, 133]
      src/functions.cc:tally::Math(const Arguments &): [[139, 140], 141, 142]
      src/functions.cc:tally::Mod(const Arguments &): [145, 146, 147, 148, 148, 150, 151, 151, 152]
      src/functions.cc:tally::Power(const Arguments &): [155, 156, 157, 158]
      src/functions.cc:tally::Round(const Arguments &): [[161, 162], 163, 164, 165, 166, 167]
      src/functions.cc:tally::If(const Arguments &): [172, 173, 174, 174, 175]
      src/functions.cc:tally::IfError(const Arguments &): [178, 179, 180]
      src/functions.cc:tally::Connective(const Arguments &): [[185, 186], 187, 188, 189, 190, 190, 191,
        192, 192, 195, 195, 196]
      src/functions.cc:tally::Not(const Arguments &): [199, 200, 201]
      src/functions.cc:tally::HasType(const Arguments &): [[204, 205], 206]
      src/functions.cc:tally::IsContinuationByte(char): [211, 212]
      src/functions.cc:tally::CountCharacters(std::string_view): [215, 216, 217, 218, 218, 220]
      src/functions.cc:tally::Advance(std::string_view, size_t, int): [224, 225, 226, 227, 227, 229]
      src/functions.cc:tally::Slice(std::string_view, int, int): [232, 233, 233, 234, 235]
      src/functions.cc:tally::Len(const Arguments &): [238, 239, 240]
      src/functions.cc:tally::Left(const Arguments &): [243, 244, 245, 246]
      src/functions.cc:tally::Right(const Arguments &): [249, 250, 251, 252]
      src/functions.cc:tally::Mid(const Arguments &): [255, 256, 257, 258, 259]
      src/functions.cc:tally::ConvertText(const Arguments &): [[262, 263], 264, 265]
      src/functions.cc:tally::CollapseSpaces(std::string_view): [268, 269, 270, 271, 272, 273, 273, 274,
        276, 278]
      src/functions.cc:tally::Find(const Arguments &): [281, 282, 283, 284, 285, 285, 286, 287, 287, 288]
      src/functions.cc:tally::Substitute(const Arguments &): [291, 292, 293, 294, 295, 296, 296, 297,
        297, 299, 300, 301, 302, 303, 304, 304, 305, 306, 307, 309]
      src/functions.cc:tally::Concat(const Arguments &): [312, 313, 314, 315, 316, 317, 320]
      src/functions.cc:tally::FormatAsText(const Arguments &): [323, 324, 325, 325, 326, 327, 328, 328,
        330, 331, 332, 334, 335, 335, 336]
      src/functions.cc:tally::ReadAsNumber(const Arguments &): [339, 340, 341, 341, 342, 343]
      src/functions.cc:tally::MatchesPattern(std::string_view, std::string_view): [350, 351, 352, 353,
        354, 355, 356, 357, 358, 359, 360, 362, 363, 364, 365, 367, 367, 368, 369, 370, 371, 374, 374,
        375, 376, 377, 379]
      src/functions.cc:tally::MatchesKey(const Value &, const Value &): [382, 383, 383, 384, 384, 385]
      src/functions.cc:tally::Search(const CellSource &, const Range &, const Value &, int): [[391, 392],
        393, 393, 394, 395, 396, 397, 398, 398, 399, 400, 400, 401, 404, 404, 405]
      src/functions.cc:tally::TableLookup(const Arguments &): [[409, 410], 411, 412, 413, 414, 415, 415,
        416, 416, [418, 419], 420, [421, 422], [423, 424], 425]
      src/functions.cc:tally::Match(const Arguments &): [428, 429, 430, 431, 431, [432, 433], 434]
      src/functions.cc:tally::Index(const Arguments &): [437, 438, 439, 440, 441, 441, 442, 444, 444,
        445, 445, 446]
      src/functions.cc:tally::Choose(const Arguments &): [449, 450, 451, 452, 454]
      src/functions.cc:tally::Criterion::Criterion(const Range &, const Value &): [[462, 463], [464, 468],
        469, 469, 470, 471, 472, 473, 474, 475, 478]
      src/functions.cc:tally::Criterion::range() const: [481, 481]
      src/functions.cc:tally::Criterion::Accepts(const Value &) const: [483, 484, 484, 485, 485, [486,
          487]]
      src/functions.cc:tally::ReadCriteria(const Arguments &, size_t, size_t, const Range &): [[499, 500],
        501, 501, 502, 503, 504, 505, 505, 506, 508]
      src/functions.cc:tally::AllAccept(const Criteria &, const CellSource &, Address): [[511, 512], 513,
        514, 515, 515, 517]
      src/functions.cc:tally::CountIfs(const Arguments &): [520, 521, 522, 523, 524, 525, 526, 527, 529,
        529, 532, 533, 534, 534, 536]
      src/functions.cc:tally::SelectNumbers(const Arguments &, size_t, size_t, size_t): [[539, 540], 541,
        [542, 543], 544, 545, 546, 546, 547, 548, 548, 549, 549, 551]
      src/functions.cc:tally::AggregateIf(const Arguments &): [[555, 556], [557, 560], 561]
      src/functions.cc:tally::GetSerial(const Arguments &, size_t): [566, 567, 568, 568, 569]
      src/functions.cc:tally::FirstOfMonth(int, int): [573, 574, 575, 575, 576]
      src/functions.cc:tally::MakeDate(const Arguments &): [579, 580, 581, 582, 583, 583, [584, 585],
        586, 587, 587, 588]
      src/functions.cc:tally::DatePart(const Arguments &): [[591, 592], 593, 594]
      src/functions.cc:tally::Weekday(const Arguments &): [597, 598, 599, 600, 601, 602, 603, 604, 605,
        606, 607, 608, 609, 610]
      src/functions.cc:tally::AddMonths(const Arguments &): [[614, 615], 616, 617, 618, 619, 620, 621,
        622]
      src/functions.cc:tally::IsWorkday(int): [625, 626, 627]
      src/functions.cc:tally::NetworkDays(const Arguments &): [630, 631, 632, 633, 634, 635, 636, 637,
        638, 638, 640, 641, 642, 643, 644, 644, 645, 646, 646, 649]
      src/functions.cc:tally::FindFunction(std::string_view): [717, [718, 720], 721]
    src/number_format.cc:
      (file scope): [11, 14, 19, [21, 23], [24, 26], [28, 46], [48, 51], 52, [54, 58], [60, 78], 142,
        157, 160, 277, 278, 279, 280, 281, 282, 285, 362, 363]
      src/number_format.cc:tally::NumberFormat::Section::~Section(): [13]
      src/number_format.cc:tally::MatchField(std::string_view, Field *): [81, 82, 83, 83, 84, 85, 85,
        86, 88, 89]
      src/number_format.cc:tally::SplitCode(std::string_view, SyntaxError *): [[92, 93], 94, 95, 96, 97,
        98, 99, 100, 101, 102, 103, 105, 106, 107, 108, 109, 110, 111, 113, 114, 115, 117, 118, 119, 119,
        121, 122, 123, 124, 125, 126, 127, 129, 130, 132]
      src/number_format.cc:tally::Count(const Pieces &, Field): [135, [136, 138]]
      src/number_format.cc:tally::PlainSection::PlainSection(Pieces): [144]
      src/number_format.cc:tally::PlainSection::Render(const Value &) const: [146, 147, 148, [149, 150],
        151, 153]
      src/number_format.cc:tally::DigitSection::DigitSection(const Pieces &): [162, 163, 164, 165, 166,
        166, [168, 169], 170, 171, 173, 175, 176, 177, 179, 180, 182, 186, 187]
      src/number_format.cc:tally::DigitSection::Render(const Value &) const: [191, 192, 193, 194, 196,
        197, 199, 200, 201, 202, 203, 204, 205, 206, 207, [209, 210], 212]
      src/number_format.cc:tally::DigitSection::Padding(const Piece &): [217, 218, 218, 219]
      src/number_format.cc:tally::DigitSection::FillFromRight(const Pieces &, std::string, bool): [[222,
          223], 224, 225, 226, 227, 228, 229, 230, 232, 233, 234, 235, 237, 237, 240, 240, 241, 242, 243,
        244, 246]
      src/number_format.cc:tally::DigitSection::FillFromLeft(const Pieces &, const std::string &): [[
          249, 250], 251, 252, 253, 254, 255, 256, 257, 259, 262]
      src/number_format.cc:tally::DigitSection::ChooseExponent(const Decimal &) const: [265, 266, 266,
        267, [268, 271], 272, 272, 273, 274]
      src/number_format.cc:tally::DateSection::DateSection(Pieces): [[287, 289], 291, 292, 293, 293, 294,
        [295, 296], 297, 299, 299, 301]
      src/number_format.cc:tally::DateSection::Render(const Value &) const: [305, 307, 308, 309, 311,
        312, 313, 315]
      src/number_format.cc:tally::DateSection::TreatAsMinutes(Piece *): [319, 320, 321]
      src/number_format.cc:tally::DateSection::Digits(int64_t, size_t): [325, 326]
      src/number_format.cc:tally::DateSection::Name(std::string_view, size_t): [329, 330]
      src/number_format.cc:tally::DateSection::RenderPiece(const Piece &, int64_t) const: [333, 334, 335,
        336, 337, 338, 339, 340, 341, 342, 342, 343, 344, 345, 345, 346, 347, 348, 349, 350, 351, 352,
        353, 354, 355, 356, 357, 358]
      src/number_format.cc:tally::MakeSection(const Pieces &): [367, [368, 369], 370, [371, 374], 375,
        375, 376, 376, 377, 377, 378]
      src/number_format.cc:tally::NumberFormat::Parse(std::string_view, SyntaxError *): [[383, 384], 385,
        386, 386, 387, 388, 388, 390, 391, 392, [394, 395], 396, 397, 398, 400, 403]
      src/number_format.cc:tally::NumberFormat::Apply(const Value &) const: [406, 407, 407, 408, 408,
        410, 412, 414, 415, 417]
    src/reference.cc:
      (file scope): [10, 12, [39, 42]]
      src/reference.cc:tally::Limit(Axis): [14, 14]
      src/reference.cc:tally::ConsumeEdge(Axis, std::string_view *): [18, 19, 20, 21, 22, 23, 24, 25,
        26, 27, 29, 31, 31, 33, 33, 34, 35]
      src/reference.cc:tally::ParseCorner(std::string_view): [44, 45, 46, 47, 48]
      src/reference.cc:tally::EdgeText(Axis, Edge): [51, [52, 53], 54]
      src/reference.cc:tally::ShiftEdge(Axis, int, Edge *): [57, 58, 58, 59, 60, 62, 63]
      src/reference.cc:tally::ColumnName(int): [68, 70, 71, 72, 74]
      src/reference.cc:tally::Address::Parse(std::string_view): [77, 78, 79, 79, 80]
      src/reference.cc:tally::Address::IsValid() const: [83, 84]
      src/reference.cc:tally::Address::ToString() const: [87, 88]
      src/reference.cc:tally::operator==(Address, Address): [91, 92]
      src/reference.cc:tally::operator<(Address, Address): [95, 96]
      src/reference.cc:tally::Range::Range(Address, Address): [[99, 100], 101, 101, 102, 102]
      src/reference.cc:tally::Range::IsValid() const: [105, 105]
      src/reference.cc:tally::Range::CellCount() const: [107, 107]
      src/reference.cc:tally::Range::Contains(Address) const: [109, [110, 111]]
      src/reference.cc:tally::Range::HasShapeOf(const Range &) const: [114, 115]
      src/reference.cc:tally::Range::At(Address) const: [118, 119]
      src/reference.cc:tally::Range::OffsetOf(Address) const: [122, 123]
      src/reference.cc:tally::Range::ToString() const: [126, 127, 127, 128]
      src/reference.cc:tally::GridEdit::IsValid() const: [131, 132]
      src/reference.cc:tally::GridEdit::MapSpan(int, int) const: [[135, 136], 137, 138, 138, 139, 139,
        142, 142, 143, 143, 145, 145, 146]
      src/reference.cc:tally::GridEdit::MapCell(Address) const: [149, 150, 151, 152, 152, 153, 154]
      src/reference.cc:tally::Reference::Parse(std::string_view): [157, 158, 159, 160, 161, [162, 163],
        164, 167, 168, 169, 170, 171, 172, 173, 175, 177, 178, 179, 181, 182, 183, 185, 186]
      src/reference.cc:tally::Reference::range() const: [189, 190]
      src/reference.cc:tally::Reference::ToString() const: [193, [194, 199], 200, 200, 201]
      src/reference.cc:tally::Reference::Shifted(int, int) const: [204, 205, [206, 209], 210, 213, 214]
      src/reference.cc:tally::Reference::After(const GridEdit &) const: [217, 218, 219, 219, 221, 222,
        223, 224, 225, 225, 226, 227, 228]
      src/reference.cc:tally::Reference::SortEdges(): [231, 232, 232, 233, 233]
    src/sheet.cc:
      (file scope): [15, 17, 18, 19, 20, 27, 62, 63, 69, [71, 75], [89, 94], 138, 139, 140, 141, 142,
        147, 255, 256, 257]
      src/sheet.cc:tally::Cell::has_content() const: [22, 22]
      src/sheet.cc:tally::DependencyGraph::Add(Address, const Formula &): [29, 30, 31, 32, 34]
      src/sheet.cc:tally::DependencyGraph::Remove(Address, const Formula &): [39, 40, 41, 42, 43, 43,
        44, 45, 45]
      src/sheet.cc:tally::DependencyGraph::ReadersOf(Address) const: [49, 50, 51, 52, 52, 53, 54, 55,
        55, 58]
      src/sheet.cc:tally::Schedule::Schedule(const DependencyGraph &, const std::set<Address> &): [[77,
          78], 79, 80, 80, 83]
      src/sheet.cc:tally::Schedule::steps() const: [86, 86]
      src/sheet.cc:tally::Schedule::Discover(Address): [96, 97, 98, 99, 100, 101]
      src/sheet.cc:tally::Schedule::Explore(Address): [104, 105, 106, 107, 108, 109, 110, 110, 111, 112,
        114, 115, 116, 118, 119, 121, 122, 123, 125]
      src/sheet.cc:tally::Schedule::FinishComponent(size_t): [129, 130, 131, 132, 133, 134]
      src/sheet.cc:tally::Sheet::Impl::cells() const: [149, 149]
      src/sheet.cc:tally::Sheet::Impl::graph() const: [150, 150]
      src/sheet.cc:tally::Sheet::Impl::Get(Address) const: [153, 154, 155]
      src/sheet.cc:tally::Sheet::Impl::Put(Address, Cell): [159, 160, 161, 162, 162, 163, 165, 165, 166,
        167, 169]
      src/sheet.cc:tally::Sheet::Impl::StoredCells(const Range &) const: [173, 174, 175, 176, 177, 178,
        179, 180, 181, 183, 184, 187]
      src/sheet.cc:tally::Sheet::Impl::ValueAt(Address) const: [190, 191, 192]
      src/sheet.cc:tally::Sheet::Impl::FilledCells(const Range &) const: [195, 196, 197, 198, 198, 200]
      src/sheet.cc:tally::Sheet::Impl::Recalculate(): [203, 204, 205, 206, 207, 208, 209, 210, 211, 212,
        214, 215, 216, 218, 219, 220, 221, 221, 222, 224, 224, 225, 227, 227, 229]
      src/sheet.cc:tally::Sheet::Impl::Apply(const GridEdit &): [232, 233, 233, 234, 235, 236, 236, 239,
        240, 241, 242, 243, 244, 244, 245, [246, 247], 249, 251]
      src/sheet.cc:tally::Sheet::Sheet(): [260]
      src/sheet.cc:tally::Sheet::Sheet(Sheet &&): [261]
      src/sheet.cc:tally::Sheet::operator=(Sheet &&): [262, 262]
      src/sheet.cc:tally::Sheet::~Sheet(): [263]
      src/sheet.cc:tally::Sheet::Set(Address, std::string_view, SyntaxError *): [265, 266, 267, 268, 270,
        271, 273, 273, 275, 276, 276, 277, 278]
      src/sheet.cc:tally::Sheet::SetConstant(Address, const Input &): [281, 282, 282, 283, 284, 285, 287,
        288]
      src/sheet.cc:tally::Sheet::SetFormat(Address, std::string_view, SyntaxError *): [291, 292, 293,
        294, 296, 297, 298, 298, 299, 300]
      src/sheet.cc:tally::Sheet::Clear(const Range &): [303, 304, 304]
      src/sheet.cc:tally::Sheet::GetValue(Address): [307, 308, 309]
      src/sheet.cc:tally::Sheet::GetText(Address): [312, 313, 314, 315, 315, 316]
      src/sheet.cc:tally::Sheet::GetInput(Address) const: [319, 320, 321, 321, 322, 322, 323, [324, 326],
        327]
      src/sheet.cc:tally::Sheet::UsedRange() const: [330, 331, 332, 333, 333, 334, 334, 335, 336, 337,
        339]
      src/sheet.cc:tally::Sheet::Dependents(Address) const: [342, 343]
      src/sheet.cc:tally::Sheet::Recalculate(): [346, 346]
      src/sheet.cc:tally::Sheet::InsertRows(int, int): [348, 349]
      src/sheet.cc:tally::Sheet::DeleteRows(int, int): [352, 353]
      src/sheet.cc:tally::Sheet::InsertColumns(int, int): [356, 357]
      src/sheet.cc:tally::Sheet::DeleteColumns(int, int): [360, 361]
      src/sheet.cc:tally::Sheet::Copy(const Range &, const Range &): [364, 365, 365, 366, 367, 368, 369,
        [370, 371], 372, 372, 375, 376, 377, 379, 381, 382, 383, 384, [385, 386], 387, 388, 389, 390,
        [391, 392], 394, 398]
    src/value.cc:
      src/value.cc:tally::ascii::IsDigit(char): [13, 13]
      src/value.cc:tally::ascii::IsLetter(char): [15, 15]
      src/value.cc:tally::ascii::ToUpper(char): [17, 18]
      src/value.cc:tally::ascii::ToUpper(std::string_view): [21, 22, 23, 23, 24]
      src/value.cc:tally::ascii::ToLower(std::string_view): [27, 28, 29, 30, 30, 32]
      src/value.cc:tally::ascii::Consume(char, std::string_view *): [35, 36, 36, 37, 38]
      (file scope): [45, 46, 47, 48, [51, 52]]
      src/value.cc:tally::TrimSpaces(std::string_view): [54, 55, 56, 56, 57]
      src/value.cc:tally::ConsumeDigits(std::string_view *): [60, [61, 62], 63, 64]
      src/value.cc:tally::ConsumeField(int, int, std::string_view *, int *): [68, 69, [70, 71], 72]
      src/value.cc:tally::ParseTime(std::string_view): [75, 76, 77, 78, [79, 80], 81, 83, 84, 86, 86,
        87]
      src/value.cc:tally::ParseDateOrTime(std::string_view): [91, 92, 93, 95, [96, 100], 101, 103, 103,
        104, 104, 105, 106, 106, 107]
      src/value.cc:tally::ParseBoolean(std::string_view): [110, 111, 112, 112, 113, 113, 114]
      src/value.cc:tally::Sign(double): [117, 117]
      src/value.cc:tally::CompareNumbers(double, double): [119, [121, 122], 123, 125]
      src/value.cc:tally::Refuse(size_t, std::string_view, SyntaxError *): [[130, 131], 132, 132, 133]
      src/value.cc:tally::ErrorText(Error): [136, 137]
      src/value.cc:tally::MatchError(std::string_view): [140, 141, 142, 143, 144, 147]
      src/value.cc:tally::Value::Number(double): [150, 151, 151, 152, 153, 154, 155]
      src/value.cc:tally::Value::Text(std::string_view): [158, 159, 159, 160, 161, 162, 163]
      src/value.cc:tally::Value::Boolean(bool): [166, 167, 168, 169, 170]
      src/value.cc:tally::Value::ToNumber() const: [173, 174, 174, 175, 175, 176, 177, 177, 178]
      src/value.cc:tally::Value::ToText() const: [181, 182, 182, 183]
      src/value.cc:tally::Value::ToBoolean() const: [186, 187, 187, 188, 188, 189, 189, 190]
      src/value.cc:tally::Value::ToString() const: [193, 194, 195, 196, 197, 198, 199, 200, 201, 202,
        203, 204, 206]
      src/value.cc:tally::Value::operator==(const Value &) const: [209, [210, 211]]
      src/value.cc:tally::Compare(const Value &, const Value &): [214, 215, 216, 217, 217, 218, 219, 220,
        221, 222, 223, 224]
      src/value.cc:tally::ParseInput(std::string_view): [228, 229, 229, 230, 231, 232, 234, 234, 235,
        236, 238, 239, 239, 240]
      src/value.cc:tally::ParseNumber(std::string_view): [243, 244, 245, 245, 247, 248, 249, 250, 251,
        251, 252, 256, 256, 257, 258, 258, 259, 261, 262, 263, 264, 264, 265, 265, 266]
      src/value.cc:tally::ExactNumberText(double): [269, 270, 271, 271, 272, 273, 274]
      src/value.cc:tally::Decimal::Decimal(double): [277, 278, 278, 279, [280, 281], 283, 284, 285]
      src/value.cc:tally::Decimal::Round(int, Rounding): [288, 289, 290, 290, 292, 293, 294, 296, 298,
        299, 299, 300, 301, 302, 304]
      src/value.cc:tally::Decimal::IntegerDigits() const: [308, 309, 309, 310, 311, 312]
      src/value.cc:tally::Decimal::FractionDigits() const: [315, 316, 316, 317, 317, 318]
      src/value.cc:tally::Decimal::ToDouble() const: [321, 322, 322, [323, 325], 326]
      src/value.cc:tally::Decimal::ToString() const: [329, 330, 330, 331, 332, 333, 334, 334, 335, 336,
        338, 339, 340]
      src/value.cc:tally::Date::FromSerial(int): [343, 345, 346, 346, 347, 348, 349, 350, 352]
      src/value.cc:tally::Date::DaysInMonth(int, int): [355, [356, 357], 358, 359]
      src/value.cc:tally::Date::Weekday(int): [362, 362]
      src/value.cc:tally::Date::ToSerial() const: [364, 365, 366, 367, 367, 368]
