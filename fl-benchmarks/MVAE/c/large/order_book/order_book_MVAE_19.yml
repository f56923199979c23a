format_version: '2.0'
input_files: order_book_MVAE_19.c
diff_file: order_book_MVAE_19.diff
tests_file: order_book_MVAE_19.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MVAE
  category: large
  function: SettleTrade
  lines: [259]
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
    failing_share: 0.43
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
    SettleTrade: [249, 250, 251, 252, 253, 255, 256, 257, 258, 259]
    GetNextCounterparty: [264, 265, [267, 268], 270, 272]
    CanFillCompletely: [277, 278, 280, 282, 284, 286, 288, 290, 292, 296]
    MatchOrder: [301, 302, 304, 306, 307, 309, 311, 313, 314, 316]
    SubmitOrder: [322, 324, 326, [328, 329], 331, 333, 334, 336, 338, 340, 342]
    CancelOrder: [347, 349, 351, 353, 354]
    AmendOrder: [359, 360, 362, 364, 366, 368, 370, 372, 373, 375, 376, 377, 378, 379]
    CancelAccountOrders: [384, 386, 388, 390, 392, 393, 396]
    GetQuantityAtPrice: [401, 402, 403, 405, 407, 408, 410, 412, 414, 416, 420, 423]
    CalculateAccountEquity: [428, 430]
former_blind_name: tf8a0843eea192f8f
