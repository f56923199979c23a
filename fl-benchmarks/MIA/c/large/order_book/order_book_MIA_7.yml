format_version: '2.0'
input_files: order_book_MIA_7.c
diff_file: order_book_MIA_7.diff
tests_file: order_book_MIA_7.tests.json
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
  function: CalculateTakerFee
  lines: [229, 230]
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
  tells: ['clang:deadcode.DeadStores', 'clang:unreachable-code-return']
  difficulty:
    failing_share: 0.365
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
    CalculateTakerFee: [222, 223, 225, 227, 229, 230, 231]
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
former_blind_name: t459394d343955b7a
