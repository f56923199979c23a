format_version: '2.0'
input_files: order_book_MLPA_6.c
diff_file: order_book_MLPA_6.diff
tests_file: order_book_MLPA_6.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MLPA
  category: large
  function: FindOrCreateLevel
  lines: [129, 130]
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
  undefined_behaviour: uninitialized
  labels: []
  tells: []
  difficulty:
    failing_share: 0.51
    inputs: 200
  elements:
    InitializeOrderBook: [87, 89, 90, 92]
    GetOpposingLadder: [97]
    IsAtLeastAsAggressive: [102]
    AreTermsValid: [107]
    FindOrCreateLevel: [112, 113, 115, 117, 119, 120, 122, 124, 126, 128, 129, 130]
    RemoveLevel: [135, 136, 138]
    EnqueueOrder: [144, 145, 147, 149, 151, 152, 153, 154, 155, 156, 158, 162, 164, 165, 166]
    ReduceOrder: [171, 172, 174, 175, 176, 178, 180, 182, 186, 188, 190, 194, 196, 198, 200, 201]
    FindOrder: [206, 208, 210, 212, 215]
    CalculateTakerFee: [220, 221, 223, 225, 227, 228, 230, 232]
    PostExecution: [237, 239, 240, 241]
    SettleTrade: [247, 248, 249, 250, 251, 253, 254, 255, 256, 257, 258]
    GetNextCounterparty: [263, 264, [266, 267], 269, 271]
    CanFillCompletely: [276, 277, 279, 281, 283, 285, 287, 289, 291, 295]
    MatchOrder: [300, 301, 303, 305, 306, 308, 310, 312, 313, 315]
    SubmitOrder: [321, 323, 325, [327, 328], 330, 332, 333, 335, 337, 339, 341]
    CancelOrder: [346, 348, 350, 352, 353]
    AmendOrder: [358, 359, 361, 363, 365, 367, 369, 371, 372, 374, 375, 376, 377, 378]
    CancelAccountOrders: [383, 385, 387, 389, 391, 392, 395]
    GetQuantityAtPrice: [400, 401, 402, 404, 406, 407, 409, 411, 413, 415, 419, 422]
    CalculateAccountEquity: [427, 429]
former_blind_name: t2636ff56bda8cf9e
