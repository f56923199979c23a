format_version: '2.0'
input_files: order_book_WAEP_2.c
diff_file: order_book_WAEP_2.diff
tests_file: order_book_WAEP_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WAEP
  category: large
  function: AmendOrder
  lines: [373]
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
    failing_share: 0.28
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
    MatchOrder: [302, 303, 305, 307, 308, 310, 312, 314, 315, 317]
    SubmitOrder: [323, 325, 327, [329, 330], 332, 334, 335, 337, 339, 341, 343]
    CancelOrder: [348, 350, 352, 354, 355]
    AmendOrder: [360, 361, 363, 365, 367, 369, 371, 373, 374, 376, 377, 378, 379, 380]
    CancelAccountOrders: [385, 387, 389, 391, 393, 394, 397]
    GetQuantityAtPrice: [402, 403, 404, 406, 408, 409, 411, 413, 415, 417, 421, 424]
    CalculateAccountEquity: [429, 431]
former_blind_name: t0ae9dac9c1d59597
