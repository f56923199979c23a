# The explanations that the report shows. {} stands for what follows the colon in a group's name.
groups:
  headline: The tasks that have both passing and failing tests, and show a bug, not a new feature.
  lacking-tests: The tasks that have no passing test or no failing test.
  all: All tasks, with or without passing and failing tests.
  unseen: The headline tasks on whose base no localizer here was trained.
  trained-on: The headline tasks on whose base some localizer here was trained.
  omission: The headline tasks whose fault is missing code. The statements beside the gap count as faulty.
  not-omission: The headline tasks whose fault is wrong code, and not missing code.
  uninitialized: The headline tasks whose failure rests on reading an uninitialized variable.
  compiler-dependent: The headline tasks in which a test ends otherwise under GCC than under Clang.
  new-feature: The tasks from a commit that seems to add a feature, and not to fix a bug.
  several-faults: The headline tasks that have more than one fault.
  made-by:definition-edits: The headline tasks whose fault was put into a macro or a table.
  made-by:people: The headline tasks with a real fault.
  made-by:probe-operators: The headline tasks whose fault was made by the same operators that make probes, which favours mutation-based localizers.
  oracle:behaviour: The headline tasks in which a test also fails if its result differs from that of the correct program.
  evidence:proved: The headline tasks whose base a verifier has proved correct.
  evidence:trusted: The headline tasks whose base is correct according to its task file, without a proof by vfit.
  evidence:tested: The headline tasks whose base is known only to pass its tests.
  type: The headline tasks with the fault type {}.
  category: The headline tasks whose base is of the category {}.
  difficulty:easy: The headline tasks that fail on at least half of the inputs.
  difficulty:medium: The headline tasks that fail on 10% to 50% of the inputs.
  difficulty:hard: The headline tasks that fail on less than 10% of the inputs.
  difficulty:unknown: The headline tasks for which the share of failing inputs is not known.
levels:
  line: The statements, conditions and declarations of a program are ranked. They are called its elements.
  function: Functions are ranked, each by its best line. A program with only one function does not count.
ties:
  worst: Among elements with the same score, the faulty ones come last.
  average: Among elements with the same score, a hit lies midway between its best and its worst rank.
  best: Among elements with the same score, the faulty ones come first. This rewards giving many elements the same score.
  expected: Elements with the same score come in a random order, and each figure is the expected value.
means:
  per task: Every task weighs the same.
  per base: Every base weighs the same, however many tasks were made from it.
metrics:
  Top-1: The share of tasks in which the first element is a hit. Higher is better.
  Top-3: The share of tasks with a hit among the first 3 elements. Higher is better.
  Top-5: The share of tasks with a hit among the first 5 elements. Higher is better.
  Top-10: The share of tasks with a hit among the first 10 elements. Higher is better.
  MFR: The mean rank of the first hit. Lower is better.
  EXAM: The share of the elements that one reads up to the first hit. Lower is better.
types:
  WMAC: Wrong number or operator in a macro.
  WTAB: Wrong number or operator in the initializer of a global.
  MROW: Missing row of a table.
  REAL: A real fault, which a person made.
  MULTI: Several faults in one program.
evidence:
  proved: A verifier has proved the base correct.
  trusted: The base is correct according to its task file.
  tested: The base is known only to pass its tests.
localizers:
  tarantula: A formula on how many failing and passing tests run a line.
  ochiai: A formula on how many failing and passing tests run a line.
  dstar: A formula on how many failing and passing tests run a line.
  naish1: A formula on how many failing and passing tests run a line.
  naish2: A formula on how many failing and passing tests run a line.
  gp13: A formula on how many failing and passing tests run a line.
  muse: Makes small trial changes (probes) to a line, and rewards those that make failing tests pass.
  metallaxis: Makes small trial changes (probes) to a line, and rewards those that affect mostly the failing tests.
  path: Makes small trial changes (probes) to a line, and rewards those that alter the paths of the failing tests.
  stacktrace: Prefers the lines near those on the stack when a test fails.
  learned: A small neural network on the scores of nine other localizers.
  learned-extended: The same kind of network as learned, on more features.
  slice: Prefers the lines on which the failure depends, by data or by control.
  switch: Prefers the conditions whose flip, at one evaluation, makes a failing test pass.
  formula: Asks a solver for the fewest elements that would have to behave otherwise for the failing tests to pass.
  branch: Ochiai's formula on each outcome of a condition. A line scores by its best outcome.
  recency: Prefers the lines that ran shortly before the failure.
  failure-text: Prefers the lines whose words are like what the failing tests are called and print.
  signals: A model on all that one run of a project's tests shows, without trial changes.
  combined: A model on coverage, trial changes, flipped conditions and further signals.
  text: A floor that any useful localizer must beat. It reads the program, and looks at no test.
  nearness: A floor that any useful localizer must beat. It prefers the lines near the failure.
  random: A floor that any useful localizer must beat. It is the mean of all orders, under every tie rule.
  model: A model that vfit train wrote.
  -no-undo: The localizer of that name, without the trial changes that undo the fault.
