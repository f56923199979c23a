format_version: '2.0'
input_files: order_book_MULTI3_59.c
diff_file: order_book_MULTI3_59.diff
tests_file: order_book_MULTI3_59.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MULTI3
  category: large
  function: IsAtLeastAsAggressive
  lines: [102, 256, 330, 331]
  faults:
  - type: WREL
    made_by: coccinelle
    lines: [102]
  - type: MLPA
    made_by: coccinelle
    lines: [256]
  - type: MIFS
    made_by: coccinelle
    lines: [330, 331]
  omission: false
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
  tells: ['clang:deadcode.DeadStores', 'clang:unused-variable', unused-name]
  difficulty:
    failing_share: 0.725
    inputs: 200
  elements:
    InitializeOrderBook: [87, 89, 90, 92]
    GetOpposingLadder: [97]
    IsAtLeastAsAggressive: [102]
    AreTermsValid: [107]
    FindOrCreateLevel: [112, 113, 115, 117, 119, 120, 122, 124, 126, 128, 129, 130, 131, 132]
    RemoveLevel: [137, 138, 140]
    EnqueueOrder: [146, 147, 149, 151, 153, 154, 155, 156, 157, 158, 160, 164, 166, 167, 168]
    ReduceOrder: [173, 174, 176, 177, 178, 180, 182, 184, 188, 190, 192, 196, 198, 200, 202, 203]
    FindOrder: [208, 210, 212, 214, 217]
    CalculateTakerFee: [222, 223, 225, 227, 229, 230, 232, 234]
    PostExecution: [239, 241, 242, 243]
    SettleTrade: [249, 250, 251, 252, 253, 255, 256]
    GetNextCounterparty: [261, 262, [264, 265], 267, 269]
    CanFillCompletely: [274, 275, 277, 279, 281, 283, 285, 287, 289, 293]
    MatchOrder: [298, 299, 301, 303, 304, 306, 308, 310, 311, 313]
    SubmitOrder: [319, 321, 323, [325, 326], 328, 330, 331, 333, 335]
    CancelOrder: [340, 342, 344, 346, 347]
    AmendOrder: [352, 353, 355, 357, 359, 361, 363, 365, 366, 368, 369, 370, 371, 372]
    CancelAccountOrders: [377, 379, 381, 383, 385, 386, 389]
    GetQuantityAtPrice: [394, 395, 396, 398, 400, 401, 403, 405, 407, 409, 413, 416]
    CalculateAccountEquity: [421, 423]
former_blind_name: tdb69909acb552376
