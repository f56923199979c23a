// SPDX-License-Identifier: Apache-2.0

// These programs are in the style of programming contests, and are judged by what they print.

int printf(const char *, ...);
unsigned __VERIFIER_nondet_uint(void);

#define READ(low, high) ((low) + (int)(__VERIFIER_nondet_uint() % ((high) - (low) + 1)))
