// Drops an if around up to three statements.
@@
statement a, b, c;
@@
(
- if (...) {
  a
? b
? c
- }
)
