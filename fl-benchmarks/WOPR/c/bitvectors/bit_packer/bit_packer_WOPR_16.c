// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// Packs signed and unsigned fields of any width into bytes, most significant bit first, and
// reads them back.

#define FIELDS 3
#define MAX_WIDTH 5
#define BYTE_BITS 8
#define CAPACITY 2

struct cursor {
  unsigned char byte;
  unsigned char bit;
};

unsigned char stream[CAPACITY];
struct cursor writer, reader;

unsigned char low_bits(unsigned char value, unsigned char count) {
  __VERIFIER_assert(count <= BYTE_BITS);
  return value & ((1u << count) - 1);
}

void advance(struct cursor *cursor, unsigned char count) {
  cursor->bit += count;
  if (cursor->bit == BYTE_BITS) {
    cursor->bit = 0;
    cursor->byte++;
  }
}

void put_piece(unsigned char piece, unsigned char count) {
  __VERIFIER_assert(writer.byte < CAPACITY && writer.bit + count <= BYTE_BITS);
  stream[writer.byte] |= low_bits(piece, count) << (BYTE_BITS - writer.bit - count);
  advance(&writer, count);
}

void put_field(unsigned char value, unsigned char width) {
  unsigned char room = BYTE_BITS;
  if (width > room) {
    put_piece(value >> (width - room), room);
    put_piece(value, width - room);
  } else {
    put_piece(value, width);
  }
}

// Pads the stream to whole bytes.
void flush(void) {
  if (writer.bit > 0) {
    put_piece(0xFF, BYTE_BITS - writer.bit);
  }
}

unsigned char get_bit(void) {
  __VERIFIER_assert(reader.byte < writer.byte);
  unsigned char bit = stream[reader.byte] >> (BYTE_BITS - 1 - reader.bit) & 1;
  advance(&reader, 1);
  return bit;
}

int get_field(unsigned char width, unsigned char is_signed) {
  int value = 0;
  for (unsigned char i = 0; i < MAX_WIDTH && i < width; i++) {
    unsigned char bit = get_bit();
    if (i == 0 && is_signed && bit) {
      value = -1;
    }
    value = 2 * value + bit;
  }
  return value;
}

int main(void) {
  unsigned char widths[FIELDS];
  unsigned char values[FIELDS];
  unsigned char count = __VERIFIER_nondet_uchar() % (FIELDS + 1);
  unsigned char is_signed = __VERIFIER_nondet_uchar() % 2;
  unsigned char total = 0;

  for (int i = 0; i < FIELDS && i < count; i++) {
    widths[i] = 2 + __VERIFIER_nondet_uchar() % (MAX_WIDTH - 1);
    values[i] = __VERIFIER_nondet_uchar();
    put_field(values[i], widths[i]);
    total += widths[i];
  }
  flush();
  __VERIFIER_assert(writer.bit == 0 && writer.byte == (total + BYTE_BITS - 1) / BYTE_BITS);

  for (int i = 0; i < FIELDS && i < count; i++) {
    int range = 1 << widths[i];
    int value = get_field(widths[i], is_signed);
    __VERIFIER_assert(((value ^ values[i]) & (range - 1)) == 0);
    __VERIFIER_assert(is_signed ? -range <= 2 * value && 2 * value < range
                                : 0 <= value && value < range);
  }
  __VERIFIER_assert(reader.byte * BYTE_BITS + reader.bit == total);
  __VERIFIER_assert(reader.bit == 0 || (stream[reader.byte] | 0xFF00 >> reader.bit) % 256 == 0xFF);
  return 0;
}
