// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// Encodes a code point as UTF-8 and decodes it a byte at a time. The decoder must refuse
// surrogates, overlong forms and damaged sequences.

#define MAX_BYTES 4
#define PAYLOAD_BITS 6
#define MAX_POINT 0x10FFFFu

enum status { INCOMPLETE, ACCEPTED, REFUSED };

struct decoder {
  unsigned point;
  unsigned smallest;
  int missing;
  enum status status;
};

unsigned char bytes[MAX_BYTES];
int length;

void put_byte(unsigned value) {
  __VERIFIER_assert(length < MAX_BYTES && value <= 0xFF);
  bytes[length] = value;
  length++;
}

int tail_length(unsigned point) {
  int tail = 0;
  if (point >= 0x10000) {
    tail = 3;
  } else if (point >= 0x800) {
    tail = 2;
  } else if (point >= 0x80) {
    tail = 1;
  }
  return tail;
}

void encode(unsigned point, int tail) {
  unsigned marker = 0;
  if (tail > 0) {
    marker = (0xFF80u >> tail) & 0xFF;
  }
  put_byte(marker + (point >> (PAYLOAD_BITS * tail)));
  for (int i = tail - 1; i >= 0; i--) {
    unsigned payload = (point >> (PAYLOAD_BITS * i)) & 0x3F;
    put_byte(0x80 + payload);
  }
}

void start_sequence(struct decoder *d, unsigned byte) {
  if (byte < 0x80) {
    d->point = byte;
  } else if ((byte & 0xE0) == 0xC0) {
    d->point = byte & 0x1F;
    d->missing = 1;
    d->smallest = 0x80;
  } else if ((byte | 0xF0) == 0xE0) {
    d->point = byte & 0x0F;
    d->missing = 2;
    d->smallest = 0x800;
  } else {
    d->point = byte & 0x07;
    d->missing = 3;
    d->smallest = 0x10000;
  }
}

void finish_sequence(struct decoder *d) {
  d->status = ACCEPTED;
  if (d->point < d->smallest || d->point > MAX_POINT) {
    d->status = REFUSED;
  }
  if (d->point >= 0xD800 && d->point <= 0xDFFF) {
    d->status = REFUSED;
  }
}

void feed(struct decoder *d, unsigned byte) {
  int continuation = (byte & 0xC0) == 0x80;
  if (continuation != (d->missing > 0)) {
    d->status = REFUSED;
    return;
  }
  if (continuation) {
    d->point = (d->point << PAYLOAD_BITS) | (byte & 0x3F);
    d->missing--;
  } else {
    start_sequence(d, byte);
  }
  if (d->missing == 0) {
    finish_sequence(d);
  }
}

void decode(struct decoder *d) {
  for (int i = 0; i < length && d->status == INCOMPLETE; i++) {
    feed(d, bytes[i]);
  }
}

int main(void) {
  struct decoder decoder = {0, 0, 0, INCOMPLETE};
  unsigned leading = __VERIFIER_nondet_uchar();
  unsigned scale = __VERIFIER_nondet_uchar() % 14;
  unsigned point = (leading << scale) | __VERIFIER_nondet_uchar() % 16;
  int trouble = __VERIFIER_nondet_uchar() % 8;
  int tail = tail_length(point);
  int overlong = trouble == 1 && tail < MAX_BYTES - 1;

  encode(point, tail + overlong);
  __VERIFIER_assert(length == 1 + overlong + (point > 0x7F) + (point > 0x7FF) + (point > 0xFFFF));
  if (trouble == 2 && length > 1) {
    bytes[length - 1] &= 0x7F;
  }
  decode(&decoder);

  if (overlong || point > MAX_POINT || point >> 11 == 0x1B || (trouble == 2 && point > 0x7F)) {
    __VERIFIER_assert(decoder.status == REFUSED);
  } else {
    __VERIFIER_assert(decoder.status == ACCEPTED && decoder.point == point);
  }
  return 0;
}
