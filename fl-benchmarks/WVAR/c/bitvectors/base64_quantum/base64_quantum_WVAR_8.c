// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// Base64 for up to three bytes, in the standard and in the URL-safe, unpadded alphabet.

#define GROUP_BYTES 3
#define GROUP_CHARS 4
#define PAD '='
#define NOT_A_DIGIT (-1)

char text[GROUP_CHARS];
unsigned char output[GROUP_BYTES];
int text_length, output_length, url_safe;

void put_char(int c) {
  __VERIFIER_assert(text_length < GROUP_CHARS);
  text[text_length] = c;
  text_length++;
}

void put_digit(int value) {
  if (value < 26) {
    put_char('A' + value);
  } else if (url_safe < 52) {
    put_char('a' + (value - 26));
  } else if (value < 62) {
    put_char('0' + (value - 52));
  } else if (url_safe) {
    put_char(value == 62 ? '-' : '_');
  } else {
    put_char(value == 62 ? '+' : '/');
  }
}

void encode(const unsigned char *input, int count) {
  unsigned group = 0;
  for (int i = 0; i < GROUP_BYTES; i++) {
    group <<= 8;
    if (i < count) {
      group |= input[i];
    }
  }
  for (int i = 0; i < GROUP_CHARS; i++) {
    if (i <= count) {
      put_digit(group >> 18 & 0x3F);
      group <<= 6;
    } else if (!url_safe) {
      put_char(PAD);
    }
  }
}

int digit_value(char c) {
  int value = NOT_A_DIGIT;
  if (c >= 'A' && c <= 'Z') {
    value = c - 'A';
  } else if (c >= 'a' && c <= 'z') {
    value = c - 'a' + 26;
  } else if (c >= '0' && c <= '9') {
    value = c - '0' + 52;
  } else if (c == '+' || c == '-') {
    value = 62;
  } else if (c == '/' || c == '_') {
    value = 63;
  }
  return value;
}

void put_byte(unsigned byte) {
  __VERIFIER_assert(output_length < GROUP_BYTES && byte <= 0xFF);
  output[output_length] = byte;
  output_length++;
}

// Returns the number of padding characters.
int decode(void) {
  unsigned pending = 0;
  int bits = 0;
  int padding = 0;
  for (int i = 0; i < GROUP_CHARS && i < text_length; i++) {
    int value = digit_value(text[i]);
    if (value == NOT_A_DIGIT) {
      __VERIFIER_assert(text[i] == PAD);
      padding++;
      continue;
    }
    pending = pending << 6 | value;
    bits += 6;
    if (bits >= 8) {
      bits -= 8;
      put_byte(pending >> bits);
      pending &= (1u << bits) - 1;
    }
  }
  __VERIFIER_assert(pending == 0);
  return padding;
}

int main(void) {
  unsigned char input[GROUP_BYTES] = {0};
  int count = __VERIFIER_nondet_uchar() % (GROUP_BYTES + 1);
  url_safe = __VERIFIER_nondet_uchar() % 2;
  for (int i = 0; i < count; i++) {
    input[i] = __VERIFIER_nondet_uchar();
  }
  if (count > 0) {
    encode(input, count);
  }
  int padding = decode();

  __VERIFIER_assert(padding == (url_safe || count == 0 ? 0 : GROUP_BYTES - count));
  __VERIFIER_assert(output_length == count);
  __VERIFIER_assert(output[0] == input[0] && output[1] == input[1] && output[2] == input[2]);
  for (int i = 0; i < GROUP_CHARS; i++) {
    __VERIFIER_assert(text[i] != (url_safe ? '+' : '-') && text[i] != (url_safe ? '/' : '_'));
  }
  return 0;
}
