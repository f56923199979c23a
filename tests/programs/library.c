/* Uses each library function that verifiers have a model of, and then does END. */
#include <alloca.h>
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void reach_error(void);
#define HOLDS(condition) if (!(condition)) reach_error()

int ascending(const void *left, const void *right) { return *(const short *)left - *(const short *)right; }

int main(void) {
  int *cells = calloc(2, sizeof *cells), *one = malloc(sizeof *one), *local = alloca(sizeof *local);
  cells[0] = *one = *local = 5;
  cells = realloc(cells, 3 * sizeof *cells);
  HOLDS(cells[0] == *one && cells[1] == 0 && *local == 5);
  free(one);

  char text[8];
  memset(text, 'x', 8);
  memcpy(text, "abc", 3);
  memmove(text + 1, text, 3);
  HOLDS(memcmp(text, "aabcx", 5) == 0 && memcmp(text, "aa\xff", 3) < 0);
  strncpy(text, "q", 3);
  HOLDS(text[0] == 'q' && text[2] == 0 && text[3] == 'c');
  strcat(strcpy(text, "ab"), "c");
  HOLDS(strlen(text) == 3 && strchr(text, 'c') == text + 2 && !strchr(text, 'd'));
  HOLDS(strcmp(text, "abc") == 0 && strcmp(text, "ab") > 0 && strcmp("", text) < 0);
  HOLDS(strncmp(text, "abd", 2) == 0 && strncmp(text, "abd", 3) < 0);

  HOLDS(isdigit('9') && !isdigit('a') && isupper('Z') && !isupper('z') && islower('a'));
  HOLDS(isalpha('q') && !isalpha('_') && isalnum('0') && isspace('\v') && !isspace(0));
  HOLDS(toupper('a') == 'A' && toupper('{') == '{' && tolower('Z') == 'z');

  short sorted[] = {300, -2, 7};
  qsort(sorted, 3, sizeof *sorted, ascending);
  HOLDS(sorted[0] == -2 && sorted[1] == 7 && sorted[2] == 300);
  HOLDS(abs(sorted[0]) == 2 && labs(sorted[0]) == 2 && llabs(sorted[1]) == 7);

  double real = -2.5;
  float single = -2.5f;
  HOLDS(fabs(real) == 2.5 && floor(real) == -3 && ceil(real) == -2 && trunc(real) == -2);
  HOLDS(fabsf(single) == 2.5 && floorf(single) == -3 && ceilf(single) == -2 && truncf(single) == -2);
  HOLDS(round(real) == -3 && roundf(single) == -3 && copysign(1, real) == -1 && copysignf(1, single) == -1);
  HOLDS(sqrtf(single + 4.5f) == 0x1.6a09e6p0f);
#ifndef VFIT_CBMC /* it takes minutes there, by the same method as for a float */
  HOLDS(sqrt(real + 4.5) == 0x1.6a09e667f3bcdp0);
#endif

  clock_t started = clock();
  HOLDS(clock() >= started && time(0) >= 0 && rand() >= 0);
  fprintf(stderr, "%s", "");
  fflush(stdout);
  END;
  return 0;
}
