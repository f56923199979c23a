// SPDX-License-Identifier: Apache-2.0

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, model_record, model_splice, model_find, model_column)
#pragma vfit specification(model_target, try_edit, try_replace, try_history, check_wrap)

// A text editor on a piece table, with a bounded history of undoable steps.

enum {
  MAX_TEXT = 40,
  STORE_SIZE = 64,
  MAX_PIECES = 8,
  MAX_STEPS = 5,
  MAX_REPLACEMENTS = 3,
};

#define NOT_FOUND SIZE_MAX

typedef enum { LEFT, RIGHT, WORD_LEFT, WORD_RIGHT, LINE_START, LINE_END, UP, DOWN } motion;

typedef struct {
  size_t start;
  size_t length;
} span;

typedef struct {
  uint8_t position;
  uint8_t removed_length;
  uint8_t added_length;
  char removed[MAX_TEXT];
  char added[MAX_TEXT];
} change;

typedef struct {
  change changes[MAX_REPLACEMENTS];
  unsigned count;
  size_t cursor_before;
} step;

typedef struct {
  char store[STORE_SIZE];
  size_t store_used;
  span pieces[MAX_PIECES];
  size_t piece_count;
  size_t length;
  size_t cursor;
  size_t goal_column;
  bool has_goal;
  step history[MAX_STEPS];
  unsigned oldest;
  unsigned undoable;
  unsigned redoable;
} editor;

static size_t locate(const editor *ed, size_t position, size_t *offset) {
  size_t index = 0;
  while (index < ed->piece_count && position >= ed->pieces[index].length) {
    position -= ed->pieces[index].length;
    index++;
  }
  *offset = position;
  return index;
}

static char char_at(const editor *ed, size_t position) {
  size_t offset;
  const size_t index = locate(ed, position, &offset);
  return ed->store[ed->pieces[index].start + offset];
}

size_t editor_read(const editor *ed, size_t position, size_t count, char *out) {
  size_t offset;
  size_t copied = 0;
  for (size_t i = locate(ed, position, &offset); i < ed->piece_count && copied < count; i++) {
    size_t chunk = ed->pieces[i].length - offset;
    if (chunk > count - copied) {
      chunk = count - copied;
    }
    memcpy(out + copied, ed->store + ed->pieces[i].start + offset, chunk);
    copied += chunk;
    offset = 0;
  }
  return copied;
}

static void load(editor *ed, const char *text, size_t length) {
  memcpy(ed->store, text, length);
  ed->store_used = length;
  ed->length = length;
  ed->pieces[0] = (span){.start = 0, .length = length};
  ed->piece_count = length > 0 ? 1 : 0;
}

static void make_room(editor *ed, size_t characters, size_t pieces) {
  if (ed->store_used + characters <= STORE_SIZE && ed->piece_count + pieces <= MAX_PIECES) {
    return;
  }
  char text[MAX_TEXT];
  const size_t length = editor_read(ed, 0, ed->length, text);
  load(ed, text, length);
}

static void insert_piece(editor *ed, size_t index, span piece) {
  for (size_t i = ed->piece_count; i > index; i--) {
    ed->pieces[i] = ed->pieces[i - 1];
  }
  ed->pieces[index] = piece;
  ed->piece_count++;
}

static size_t split_at(editor *ed, size_t position) {
  size_t offset;
  const size_t index = locate(ed, position, &offset);
  if (offset == 0) {
    return index;
  }
  const span whole = ed->pieces[index];
  ed->pieces[index].length = offset;
  insert_piece(ed, index + 1,
               (span){.start = whole.start + offset, .length = whole.length - offset});
  return index + 1;
}

static void remove_text(editor *ed, size_t position, size_t count) {
  make_room(ed, 0, 2);
  const size_t first = split_at(ed, position);
  const size_t last = split_at(ed, position + count);
  for (size_t i = last; i < ed->piece_count; i++) {
    ed->pieces[first + i - last] = ed->pieces[i];
  }
  ed->piece_count -= last - first;
  ed->length -= count;
}

static void add_text(editor *ed, size_t position, const char *text, size_t count) {
  make_room(ed, count, 2);
  const size_t index = split_at(ed, position);
  span *previous = index >= 1 ? &ed->pieces[index - 1] : NULL;
  if (previous != NULL && previous->start + previous->length == ed->store_used) {
    previous->length += count;
  } else {
    insert_piece(ed, index, (span){.start = ed->store_used, .length = count});
  }
  memcpy(ed->store + ed->store_used, text, count);
  ed->store_used += count;
  ed->length += count;
}

static void place_cursor(editor *ed, size_t position) {
  ed->cursor = position;
  ed->has_goal = false;
}

static void splice_text(editor *ed, size_t position, size_t removed, const char *text,
                        size_t added) {
  if (removed > 0) {
    remove_text(ed, position, removed);
  }
  if (added > 0) {
    add_text(ed, position, text, added);
  }
  place_cursor(ed, position + added);
}

static step *history_at(editor *ed, unsigned age) {
  return &ed->history[(ed->oldest + age) % MAX_STEPS];
}

static step *begin_step(editor *ed) {
  if (ed->undoable == MAX_STEPS) {
    ed->oldest = (ed->oldest + 1) % MAX_STEPS;
    ed->undoable--;
  }
  step *current = history_at(ed, ed->undoable);
  current->count = 0;
  current->cursor_before = ed->cursor;
  ed->undoable++;
  ed->redoable = 0;
  return current;
}

static void apply(editor *ed, step *current, span range, const char *text, size_t added) {
  change *entry = &current->changes[current->count];
  current->count++;
  entry->position = (uint8_t)range.start;
  entry->removed_length = (uint8_t)editor_read(ed, range.start, range.length, entry->removed);
  entry->added_length = (uint8_t)added;
  memcpy(entry->added, text, added);
  splice_text(ed, range.start, range.length, text, added);
}

bool editor_undo(editor *ed) {
  if (ed->undoable == 0) {
    return false;
  }
  ed->undoable--;
  ed->redoable++;
  const step *last = history_at(ed, ed->undoable);
  for (unsigned i = last->count; i >= 1; i--) {
    const change *entry = &last->changes[i - 1];
    splice_text(ed, entry->position, entry->added_length, entry->removed, entry->removed_length);
  }
  place_cursor(ed, last->cursor_before);
  return true;
}

bool editor_redo(editor *ed) {
  if (ed->redoable == 0) {
    return false;
  }
  const step *next = history_at(ed, ed->undoable);
  for (unsigned i = 0; i < next->count; i++) {
    const change *entry = &next->changes[i];
    splice_text(ed, entry->position, entry->removed_length, entry->added, entry->added_length);
  }
  ed->undoable++;
  ed->redoable--;
  return true;
}

static bool is_blank(char c) {
  return c == ' ' || c == '\n';
}

static size_t line_start(const editor *ed, size_t position) {
  while (position > 0 && char_at(ed, position - 1) != '\n') {
    position--;
  }
  return position;
}

static size_t line_end(const editor *ed, size_t position) {
  while (position < ed->length && char_at(ed, position) != '\n') {
    position++;
  }
  return position;
}

static size_t word_boundary(const editor *ed, bool forward) {
  const size_t limit = forward ? ed->length : 0;
  size_t position = ed->cursor;
  bool in_word = false;
  while (position != limit) {
    const bool blank = is_blank(char_at(ed, forward ? position : position - 1));
    if (blank && in_word) {
      return position;
    }
    in_word = !blank;
    position = forward ? position + 1 : position - 1;
  }
  return limit;
}

static size_t adjacent_line(const editor *ed, bool down, size_t column) {
  size_t start;
  size_t end;
  if (down) {
    start = line_end(ed, ed->cursor) + 1;
    if (start > ed->length) {
      return start;
    }
    end = line_end(ed, start);
  } else {
    end = line_start(ed, ed->cursor);
    if (end == 0) {
      return ed->cursor;
    }
    end--;
    start = line_start(ed, end);
  }
  return column <= end - start ? start + column : end;
}

static size_t current_column(const editor *ed) {
  if (ed->has_goal) {
    return ed->goal_column;
  }
  return ed->cursor - line_start(ed, ed->cursor);
}

static size_t destination(const editor *ed, motion how) {
  switch (how) {
    case LEFT:
      return ed->cursor > 0 ? ed->cursor - 1 : 0;
    case RIGHT:
      return ed->cursor < ed->length ? ed->cursor + 1 : ed->length;
    case WORD_LEFT:
    case WORD_RIGHT:
      return word_boundary(ed, how == WORD_RIGHT);
    case LINE_START:
      return line_start(ed, ed->cursor);
    case LINE_END:
      return line_end(ed, ed->cursor);
    default:
      return adjacent_line(ed, how == DOWN, current_column(ed));
  }
}

void editor_open(editor *ed, const char *text, size_t length) {
  *ed = (editor){.cursor = length / 2};
  load(ed, text, length);
}

void editor_move(editor *ed, motion how) {
  if (how == UP || how == DOWN) {
    ed->goal_column = current_column(ed);
    ed->has_goal = true;
    ed->cursor = destination(ed, how);
  } else {
    place_cursor(ed, destination(ed, how));
  }
}

bool editor_insert(editor *ed, const char *text, size_t count) {
  if (count == 0 || ed->length + count > MAX_TEXT) {
    return false;
  }
  step *current = begin_step(ed);
  apply(ed, current, (span){.start = ed->cursor}, text, count);
  return true;
}

size_t editor_delete(editor *ed, motion how) {
  const size_t target = destination(ed, how);
  span range;
  if (target == ed->cursor) {
    return 0;
  }
  if (target < ed->cursor) {
    range = (span){.start = target, .length = ed->cursor - target};
  } else {
    range = (span){.start = ed->cursor, .length = target - ed->cursor};
  }
  step *current = begin_step(ed);
  apply(ed, current, range, "", 0);
  return range.length;
}

static size_t find_from(const editor *ed, size_t from, const char *needle, size_t count) {
  char text[MAX_TEXT];
  const size_t available = editor_read(ed, from, MAX_TEXT, text);
  for (size_t at = 0; at + count <= available; at++) {
    size_t matched = 0;
    while (matched < count && text[at + matched] == needle[matched]) {
      matched++;
    }
    if (matched == count) {
      return from + at;
    }
  }
  return NOT_FOUND;
}

bool editor_search(editor *ed, const char *needle, size_t count) {
  size_t hit = find_from(ed, ed->cursor, needle, count);
  if (hit == NOT_FOUND && ed->cursor > 0) {
    hit = find_from(ed, 0, needle, count);
  }
  if (hit == NOT_FOUND) {
    return false;
  }
  place_cursor(ed, hit + count);
  return true;
}

int editor_replace(editor *ed, const char *needle, size_t count, const char *text, size_t added) {
  step *current = NULL;
  size_t from = 0;
  int replaced = 0;
  for (int round = 1; round <= MAX_REPLACEMENTS; round++) {
    const size_t hit = find_from(ed, from, needle, count);
    if (hit == NOT_FOUND || ed->length - count + added > MAX_TEXT) {
      break;
    }
    if (current == NULL) {
      current = begin_step(ed);
    }
    apply(ed, current, (span){.start = hit, .length = count}, text, added);
    from = hit + added;
    replaced++;
  }
  return replaced;
}

// There can be one row more than there are characters.
size_t editor_wrap(const editor *ed, size_t width, span *rows) {
  char text[MAX_TEXT];
  const size_t length = editor_read(ed, 0, MAX_TEXT, text);
  size_t count = 0;
  size_t start = 0;
  size_t last_space = 0;
  for (size_t i = 0; i <= length; i++) {
    if (i == length || text[i] == '\n') {
      rows[count++] = (span){.start = start, .length = i - start};
      start = i + 1;
      continue;
    }
    if (text[i] == ' ') {
      last_space = i;
    }
    if (i - start < width) {
      continue;
    }
    if (last_space > start) {
      rows[count++] = (span){.start = start, .length = last_space - start};
      start = last_space + 1;
    } else {
      rows[count++] = (span){.start = start, .length = width};
      start = i;
    }
  }
  return count;
}

enum { MAX_COMMANDS = 28 };

typedef struct {
  char text[MAX_TEXT + 1];
  int length, cursor;
} snapshot;

static const char sample[] = "an ant\nran at a tan\n\nrat  tartan\nat an art\nnat ran a rant";
static editor subject;
static snapshot now, before[MAX_COMMANDS], after[MAX_COMMANDS];
static int lowest, level, highest, goal = -1;

static void model_record(const snapshot *old) {
  before[level] = *old;
  after[level] = now;
  highest = ++level;
  lowest += level - lowest > MAX_STEPS;
}

static void model_splice(int at, int removed, const char *text, int added) {
  memmove(now.text + at + added, now.text + at + removed, now.length - at - removed + 1);
  memcpy(now.text + at, text, added);
  now.length += added - removed;
  now.cursor = at + added;
  goal = -1;
}

static int model_find(int from, const char *needle, int count) {
  while (from + count <= now.length && memcmp(now.text + from, needle, count) != 0) from++;
  return from + count <= now.length ? from : -1;
}

static int model_column(int at) {
  int column = 0;
  while (column < at && now.text[at - column - 1] != '\n') column++;
  return column;
}

static int model_target(motion how) {
  const int at = now.cursor, start = at - model_column(at);
  const int end = at + (int)strcspn(now.text + at, "\n");
  int to = at;
  if (how == LEFT || how == RIGHT) return how == LEFT ? at - (at > 0) : at + (at < now.length);
  if (how == LINE_START || how == LINE_END) return how == LINE_START ? start : end;
  if (how == WORD_RIGHT) {
    to += (int)strspn(now.text + to, " \n");
    return to + (int)strcspn(now.text + to, " \n");
  }
  if (how == WORD_LEFT) {
    while (to > 0 && now.text[to - 1] <= ' ') to--;
    while (to > 0 && now.text[to - 1] > ' ') to--;
    return to;
  }
  if (how == UP ? start == 0 : end == now.length) return at;
  to = how == UP ? start - 1 - model_column(start - 1) : end + 1;
  const int room = (int)strcspn(now.text + to, "\n"), column = goal >= 0 ? goal : at - start;
  return to + (column < room ? column : room);
}

static void try_edit(bool insert, const char *text, int amount) {
  const snapshot old = now;
  if (insert) {
    const bool fits = amount > 0 && now.length + amount <= MAX_TEXT;
    __VERIFIER_assert(editor_insert(&subject, text, amount) == fits);
    if (fits) model_splice(now.cursor, 0, text, amount);
  } else {
    const int to = model_target(amount), from = to < now.cursor ? to : now.cursor;
    const int count = to + now.cursor - 2 * from;
    __VERIFIER_assert((int)editor_delete(&subject, amount) == count);
    if (count > 0) model_splice(from, count, "", 0);
  }
  if (now.length != old.length) model_record(&old);
}

static void try_replace(const char *needle, int count, const char *text, int added) {
  const snapshot old = now;
  int done = 0, hit = model_find(0, needle, count);
  for (; hit >= 0 && done < MAX_REPLACEMENTS && now.length - count + added <= MAX_TEXT; done++) {
    model_splice(hit, count, text, added);
    hit = model_find(now.cursor, needle, count);
  }
  if (done > 0) model_record(&old);
  __VERIFIER_assert(editor_replace(&subject, needle, count, text, added) == done);
}

static void try_history(bool undo) {
  const bool possible = undo ? level > lowest : level < highest;
  __VERIFIER_assert((undo ? editor_undo(&subject) : editor_redo(&subject)) == possible);
  if (possible) {
    now = undo ? before[--level] : after[level++];
    goal = -1;
  }
}

static void check_wrap(int width) {
  span rows[MAX_TEXT + 1];
  const size_t count = editor_wrap(&subject, width, rows);
  size_t row = 0;
  for (int at = 0; at <= now.length; row++) {
    const int line = (int)strcspn(now.text + at, "\n");
    int cut = line <= width ? line : width;
    while (line > width && cut > 0 && now.text[at + cut] != ' ') cut--;
    const bool hard = line > width && cut == 0;
    __VERIFIER_assert(row < count && (int)rows[row].start == at);
    __VERIFIER_assert((int)rows[row].length == (hard ? width : cut));
    at += hard ? width : cut + 1;
  }
  __VERIFIER_assert(row == count);
}

int main(void) {
  const int commands = 1 + __VERIFIER_nondet_uchar() % MAX_COMMANDS;
  model_splice(0, 0, sample, __VERIFIER_nondet_uchar() % 33);
  now.cursor = now.length / 2;
  editor_open(&subject, now.text, now.length);
  for (int i = 0; i < commands; i++) {
    const int command = __VERIFIER_nondet_uchar() % 16;
    const int amount = __VERIFIER_nondet_uchar() % 8;
    const char *text = sample + __VERIFIER_nondet_uchar() % 48;
    const int count = 1 + amount % 3;
    if (command <= 5) {
      try_edit(command <= 3, text, amount);
    } else if (command <= 9) {
      const motion how = command == 9 ? UP + amount % 2 : amount;
      const int column = goal >= 0 ? goal : model_column(now.cursor);
      now.cursor = model_target(how);
      goal = how >= UP ? column : -1;
      editor_move(&subject, how);
    } else if (command <= 12) {
      for (int k = 0; k < count; k++) try_history(command <= 11);
    } else if (command == 13) {
      try_replace(text, 1 + amount % 2, sample + __VERIFIER_nondet_uchar() % 48, amount / 2);
    } else if (command == 14) {
      const int ahead = model_find(now.cursor, text, count);
      const int hit = ahead >= 0 ? ahead : model_find(0, text, count);
      __VERIFIER_assert(editor_search(&subject, text, count) == (hit >= 0));
      if (hit >= 0) model_splice(hit + count, 0, "", 0);
    } else {
      check_wrap(2 + amount);
    }
    char shown[MAX_TEXT];
    __VERIFIER_assert((int)editor_read(&subject, 0, MAX_TEXT, shown) == now.length);
    __VERIFIER_assert(memcmp(shown, now.text, now.length) == 0);
    __VERIFIER_assert((int)subject.length == now.length && (int)subject.cursor == now.cursor);
    __VERIFIER_assert(subject.piece_count <= MAX_PIECES && subject.store_used <= STORE_SIZE);
  }
  return 0;
}
