// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern int __VERIFIER_nondet_int(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// Signed integers as zigzag varints: seven bits to a byte, the lowest first.

#define MAX_BYTES 5

unsigned char buffer[MAX_BYTES];
int length;

unsigned zigzag(int value) {
  unsigned doubled = (unsigned)value << 1;
  if (value < 0) {
    doubled = ~doubled;
  }
  return doubled;
}

int unzigzag(unsigned coded) {
  unsigned half = coded >> 1;
  if (coded & 1) {
    half = ~half;
  }
  return (int)half;
}

void put(unsigned bits, int more) {
  unsigned char byte = bits & 0x7f;
  if (more) {
    byte |= 0x80;
  }
  buffer[length] = byte;
  length++;
}

void encode(int value) {
  unsigned rest = zigzag(value);
  length = 0;
  while (rest >= 0x80 && length < MAX_BYTES - 1) {
    put(rest, 1);
    rest >>= 7;
  }
  put(rest, 0);
}

unsigned placed(unsigned char byte, int shift) {
  return (unsigned)byte << shift;
}

// Returns how many bytes it read, or 0 if the last one is missing.
int decode(int *value) {
  unsigned coded = 0;
  int used = 0;
  int more = 1;
  while (more && used < length) {
    coded |= placed(buffer[used], 7 * used);
    more = buffer[used] >> 7;
    used++;
  }
  if (more) {
    used = 0;
  } else {
    *value = unzigzag(coded);
  }
  return used;
}

int main(void) {
  for (int round = 0; round < 2; round++) {
    int sent = __VERIFIER_nondet_int();
    int received = 0;
    encode(sent);
    int used = decode(&received);
    __VERIFIER_assert(used == length && received == sent);
    __VERIFIER_assert((length == 1) == (-64 <= sent && sent < 64));

    // A message that lost its last byte is refused.
    length--;
    used = decode(&received);
    __VERIFIER_assert(used == 0);
  }
  return 0;
}
