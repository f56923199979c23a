format_version: '2.0'
input_files: order_book_MIEB_3.c
diff_file: order_book_MIEB_3.diff
tests_file: order_book_MIEB_3.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIEB
  category: large
  function: ReduceOrder
  lines: [182, 184, 188, 190]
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
    failing_share: 0.065
    inputs: 200
  elements:
    InitializeOrderBook: [87, 89, 90, 92]
    GetOpposingLadder: [97]
    IsAtLeastAsAggressive: [102]
    AreTermsValid: [107]
    FindOrCreateLevel: [112, 113, 115, 117, 119, 120, 122, 124, 126, 128, 129, 130, 131, 132]
    RemoveLevel: [137, 138, 140]
    EnqueueOrder: [146, 147, 149, 151, 153, 154, 155, 156, 157, 158, 160, 164, 166, 167, 168]
    ReduceOrder: [173, 174, 176, 177, 178, 180, 182, 184, 188, 190, 191, 193, 195, 196]
    FindOrder: [201, 203, 205, 207, 210]
    CalculateTakerFee: [215, 216, 218, 220, 222, 223, 225, 227]
    PostExecution: [232, 234, 235, 236]
    SettleTrade: [242, 243, 244, 245, 246, 248, 249, 250, 251, 252, 253]
    GetNextCounterparty: [258, 259, [261, 262], 264, 266]
    CanFillCompletely: [271, 272, 274, 276, 278, 280, 282, 284, 286, 290]
    MatchOrder: [295, 296, 298, 300, 301, 303, 305, 307, 308, 310]
    SubmitOrder: [316, 318, 320, [322, 323], 325, 327, 328, 330, 332, 334, 336]
    CancelOrder: [341, 343, 345, 347, 348]
    AmendOrder: [353, 354, 356, 358, 360, 362, 364, 366, 367, 369, 370, 371, 372, 373]
    CancelAccountOrders: [378, 380, 382, 384, 386, 387, 390]
    GetQuantityAtPrice: [395, 396, 397, 399, 401, 402, 404, 406, 408, 410, 414, 417]
    CalculateAccountEquity: [422, 424]
former_blind_name: t7ef27f886e237eb6
