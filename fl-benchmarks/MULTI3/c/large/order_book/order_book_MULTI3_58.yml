format_version: '2.0'
input_files: order_book_MULTI3_58.c
diff_file: order_book_MULTI3_58.diff
tests_file: order_book_MULTI3_58.tests.json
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
  function: FindOrCreateLevel
  lines: [130, 131, 156, 157, 300]
  faults:
  - type: MVAV
    made_by: coccinelle
    lines: [130, 131]
  - type: MIEB
    made_by: coccinelle
    lines: [156, 157]
  - type: WSTR
    made_by: coccinelle
    lines: [300]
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
  undefined_behaviour: uninitialized
  labels: []
  tells: []
  difficulty:
    failing_share: 0.59
    inputs: 200
  elements:
    InitializeOrderBook: [87, 89, 90, 92]
    GetOpposingLadder: [97]
    IsAtLeastAsAggressive: [102]
    AreTermsValid: [107]
    FindOrCreateLevel: [112, 113, 115, 117, 119, 120, 122, 124, 126, 128, 129, 130, 131]
    RemoveLevel: [136, 137, 139]
    EnqueueOrder: [145, 146, 148, 150, 152, 153, 154, 155, 156, 157, 158, 159, 160]
    ReduceOrder: [165, 166, 168, 169, 170, 172, 174, 176, 180, 182, 184, 188, 190, 192, 194, 195]
    FindOrder: [200, 202, 204, 206, 209]
    CalculateTakerFee: [214, 215, 217, 219, 221, 222, 224, 226]
    PostExecution: [231, 233, 234, 235]
    SettleTrade: [241, 242, 243, 244, 245, 247, 248, 249, 250, 251, 252]
    GetNextCounterparty: [257, 258, [260, 261], 263, 265]
    CanFillCompletely: [270, 271, 273, 275, 277, 279, 281, 283, 285, 289]
    MatchOrder: [294, 295, 297, 299, 300, 302, 304, 306, 307, 309]
    SubmitOrder: [315, 317, 319, [321, 322], 324, 326, 327, 329, 331, 333, 335]
    CancelOrder: [340, 342, 344, 346, 347]
    AmendOrder: [352, 353, 355, 357, 359, 361, 363, 365, 366, 368, 369, 370, 371, 372]
    CancelAccountOrders: [377, 379, 381, 383, 385, 386, 389]
    GetQuantityAtPrice: [394, 395, 396, 398, 400, 401, 403, 405, 407, 409, 413, 416]
    CalculateAccountEquity: [421, 423]
former_blind_name: tece8c944ef4aae05
