format_version: '2.0'
input_files: order_book_MIA_1.c
diff_file: order_book_MIA_1.diff
tests_file: order_book_MIA_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIA
  category: large
  function: FindOrCreateLevel
  lines: [119, 120]
  omission: true
  base:
    task: large/order_book.yml
    sha256: 4b7692d637451b495389e8eda1bf29d5499b4be4cbbeabf45be82f1596e7e11c
  license: Apache-2.0
  oracle: assertion
  evidence:
    level: tested
    confirmed_by: [gcc, replay]
    tools:
      vfit: 0.1.0
      coccinelle: 1.1.1
      clang: 14.0.6
      gcc: 12.2.0
  undefined_behaviour: none
  labels: []
  tells: ['clang:unreachable-code']
  difficulty:
    failing_share: 0.945
    inputs: 200
  elements:
    InitializeOrderBook: [87, 89, 90, 92]
    GetOpposingLadder: [97]
    IsAtLeastAsAggressive: [102]
    AreTermsValid: [107]
    FindOrCreateLevel: [112, 113, 115, 117, 119, 120, 121, 123, 125, 126, 127, 128, 129]
    RemoveLevel: [134, 135, 137]
    EnqueueOrder: [143, 144, 146, 148, 150, 151, 152, 153, 154, 155, 157, 161, 163, 164, 165]
    ReduceOrder: [170, 171, 173, 174, 175, 177, 179, 181, 185, 187, 189, 193, 195, 197, 199, 200]
    FindOrder: [205, 207, 209, 211, 214]
    CalculateTakerFee: [219, 220, 222, 224, 226, 227, 229, 231]
    PostExecution: [236, 238, 239, 240]
    SettleTrade: [246, 247, 248, 249, 250, 252, 253, 254, 255, 256, 257]
    GetNextCounterparty: [262, 263, [265, 266], 268, 270]
    CanFillCompletely: [275, 276, 278, 280, 282, 284, 286, 288, 290, 294]
    MatchOrder: [299, 300, 302, 304, 305, 307, 309, 311, 312, 314]
    SubmitOrder: [320, 322, 324, [326, 327], 329, 331, 332, 334, 336, 338, 340]
    CancelOrder: [345, 347, 349, 351, 352]
    AmendOrder: [357, 358, 360, 362, 364, 366, 368, 370, 371, 373, 374, 375, 376, 377]
    CancelAccountOrders: [382, 384, 386, 388, 390, 391, 394]
    GetQuantityAtPrice: [399, 400, 401, 403, 405, 406, 408, 410, 412, 414, 418, 421]
    CalculateAccountEquity: [426, 428]
former_blind_name: t25a81d10da517249
