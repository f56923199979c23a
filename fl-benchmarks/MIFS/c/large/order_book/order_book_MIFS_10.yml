format_version: '2.0'
input_files: order_book_MIFS_10.c
diff_file: order_book_MIFS_10.diff
tests_file: order_book_MIFS_10.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIFS
  category: large
  function: MatchOrder
  lines: [307, 308]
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
  tells: ['clang:unused-function', unused-name]
  difficulty:
    failing_share: 0.49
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
    SettleTrade: [249, 250, 251, 252, 253, 255, 256, 257, 258, 259, 260]
    GetNextCounterparty: [265, 266, [268, 269], 271, 273]
    CanFillCompletely: [278, 279, 281, 283, 285, 287, 289, 291, 293, 297]
    MatchOrder: [302, 303, 305, 307, 308]
    SubmitOrder: [314, 316, 318, [320, 321], 323, 325, 326, 328, 330, 332, 334]
    CancelOrder: [339, 341, 343, 345, 346]
    AmendOrder: [351, 352, 354, 356, 358, 360, 362, 364, 365, 367, 368, 369, 370, 371]
    CancelAccountOrders: [376, 378, 380, 382, 384, 385, 388]
    GetQuantityAtPrice: [393, 394, 395, 397, 399, 400, 402, 404, 406, 408, 412, 415]
    CalculateAccountEquity: [420, 422]
former_blind_name: t272cfbe0d3472037
