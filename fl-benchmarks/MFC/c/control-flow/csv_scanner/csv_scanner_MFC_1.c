// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// Writes a record of two fields as a line of CSV, quoting where needed, and scans it back.

#define FIELDS 2
#define FIELD_SIZE 2
#define LINE_SIZE 13
#define QUOTE '"'
#define COMMA ','

enum scan_state { FIELD_START, BARE, QUOTED, AFTER_QUOTE };

const char alphabet[4] = {'a', COMMA, QUOTE, 'b'};

char source[FIELDS][FIELD_SIZE], parsed[FIELDS][FIELD_SIZE];
unsigned char source_length[FIELDS], parsed_length[FIELDS];
unsigned char field, column, written;
enum scan_state state;

void append(char c) {
  __VERIFIER_assert(field < FIELDS && column < FIELD_SIZE);
  parsed[field][column] = c;
  column++;
}

void end_field(void) {
  __VERIFIER_assert(field < FIELDS);
  parsed_length[field] = column;
  field++;
  column = 0;
  state = FIELD_START;
}

void scan(char c) {
  if (c == COMMA && state != QUOTED) {
    return;
  }
  switch (state) {
  case FIELD_START:
    if (c == QUOTE) {
      state = QUOTED;
    } else {
      append(c);
      state = BARE;
    }
    break;
  case QUOTED:
    if (c == QUOTE) {
      state = AFTER_QUOTE;
    } else {
      append(c);
    }
    break;
  case AFTER_QUOTE:
    __VERIFIER_assert(c == QUOTE);
    append(c);
    state = QUOTED;
    break;
  case BARE:
    __VERIFIER_assert(c != QUOTE);
    append(c);
    break;
  }
}

void emit(char c) {
  written++;
  scan(c);
}

int needs_quotes(const char *text, int length) {
  int needed = 0;
  for (int i = 0; i < FIELD_SIZE && i < length; i++) {
    if (text[i] == COMMA || text[i] == QUOTE) {
      needed = 1;
    }
  }
  return needed;
}

void write_field(int index, int last) {
  int length = source_length[index];
  int quoted = needs_quotes(source[index], length);
  if (quoted) {
    emit(QUOTE);
  }
  for (int i = 0; i < FIELD_SIZE && i < length; i++) {
    char c = source[index][i];
    if (c == QUOTE) {
      emit(QUOTE);
    }
    emit(c);
  }
  if (quoted) {
    emit(QUOTE);
  }
  if (index < last) {
    emit(COMMA);
  }
}

int main(void) {
  int count = 1 + __VERIFIER_nondet_uchar() % FIELDS;
  int plain_size = count - 1;
  int special = 0;
  for (int f = 0; f < FIELDS && f < count; f++) {
    source_length[f] = __VERIFIER_nondet_uchar() % (FIELD_SIZE + 1);
    for (int i = 0; i < FIELD_SIZE && i < source_length[f]; i++) {
      source[f][i] = alphabet[__VERIFIER_nondet_uchar() % 4];
      special |= source[f][i] < 'a';
      plain_size++;
    }
    write_field(f, count - 1);
  }
  __VERIFIER_assert(state != QUOTED);
  end_field();

  __VERIFIER_assert(field == count && written <= LINE_SIZE);
  __VERIFIER_assert(special ? written >= plain_size + 2 : written == plain_size);
  for (int f = 0; f < FIELDS; f++) {
    __VERIFIER_assert(parsed_length[f] == source_length[f]);
    __VERIFIER_assert(parsed[f][0] == source[f][0] && parsed[f][1] == source[f][1]);
  }
  return 0;
}
