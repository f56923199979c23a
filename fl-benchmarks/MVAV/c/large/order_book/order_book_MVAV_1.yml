format_version: '2.0'
input_files: order_book_MVAV_1.c
diff_file: order_book_MVAV_1.diff
tests_file: order_book_MVAV_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MVAV
  category: large
  function: InitializeOrderBook
  lines: [87, 90]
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
  labels: [no-passing-test]
  tells: []
  difficulty:
    failing_share: 1.0
    inputs: 200
  elements:
    InitializeOrderBook: [87, 89, 90]
    GetOpposingLadder: [96]
    IsAtLeastAsAggressive: [101]
    AreTermsValid: [106]
    FindOrCreateLevel: [111, 112, 114, 116, 118, 119, 121, 123, 125, 127, 128, 129, 130, 131]
    RemoveLevel: [136, 137, 139]
    EnqueueOrder: [145, 146, 148, 150, 152, 153, 154, 155, 156, 157, 159, 163, 165, 166, 167]
    ReduceOrder: [172, 173, 175, 176, 177, 179, 181, 183, 187, 189, 191, 195, 197, 199, 201, 202]
    FindOrder: [207, 209, 211, 213, 216]
    CalculateTakerFee: [221, 222, 224, 226, 228, 229, 231, 233]
    PostExecution: [238, 240, 241, 242]
    SettleTrade: [248, 249, 250, 251, 252, 254, 255, 256, 257, 258, 259]
    GetNextCounterparty: [264, 265, [267, 268], 270, 272]
    CanFillCompletely: [277, 278, 280, 282, 284, 286, 288, 290, 292, 296]
    MatchOrder: [301, 302, 304, 306, 307, 309, 311, 313, 314, 316]
    SubmitOrder: [322, 324, 326, [328, 329], 331, 333, 334, 336, 338, 340, 342]
    CancelOrder: [347, 349, 351, 353, 354]
    AmendOrder: [359, 360, 362, 364, 366, 368, 370, 372, 373, 375, 376, 377, 378, 379]
    CancelAccountOrders: [384, 386, 388, 390, 392, 393, 396]
    GetQuantityAtPrice: [401, 402, 403, 405, 407, 408, 410, 412, 414, 416, 420, 423]
    CalculateAccountEquity: [428, 430]
former_blind_name: tab950c12d117e020
