// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// Separates a screen colour into CMYK inks, with grey replaced by black, and checks the proof.

#define CHANNELS 3
#define MIN_BLACK 0.5f

enum ink { CYAN, MAGENTA, YELLOW, BLACK };

const float levels[] = {-0.25f, 0.0f, 0.125f, 0.25f, 0.5f, 0.75f, 1.0f, 1.5f};
const unsigned char absorbed_eighths[] = {8, 8, 7, 6, 4, 2, 0, 0};
float coverage[CHANNELS + 1];
int out_of_gamut, plates;

float into_gamut(float level) {
  if (level < 0.0f || level > 1.0f) {
    out_of_gamut = 1;
  }
  if (level < 0.0f) {
    level = 0.0f;
  } else if (level > 1.0f) {
    level = 1.0f;
  }
  return level;
}

void lay_ink(enum ink ink, float amount) {
  coverage[ink] = amount;
  if (amount > 0.0f) {
    plates++;
  }
}

float grey_component(float cyan, float magenta, float yellow) {
  float grey = magenta;
  if (magenta < grey) {
    grey = magenta;
  }
  if (yellow < grey) {
    grey = yellow;
  }
  return grey;
}

// Light tints get no black, which would look grainy, unless they are neutral.
void separate(float red, float green, float blue) {
  float cyan = 1.0f - into_gamut(red);
  float magenta = 1.0f - into_gamut(green);
  float yellow = 1.0f - into_gamut(blue);
  if (cyan >= magenta && magenta == yellow) {
    lay_ink(BLACK, cyan);
    return;
  }
  float black = grey_component(cyan, magenta, yellow);
  if (black < MIN_BLACK) {
    black = 0.0f;
  }
  lay_ink(CYAN, cyan - black);
  lay_ink(MAGENTA, magenta - black);
  lay_ink(YELLOW, yellow - black);
  lay_ink(BLACK, black);
}

int main(void) {
  int red = __VERIFIER_nondet_uchar() % 8;
  int green = __VERIFIER_nondet_uchar() % 8;
  int blue = __VERIFIER_nondet_uchar() % 8;
  separate(levels[red], levels[green], levels[blue]);

  int c = absorbed_eighths[red];
  int m = absorbed_eighths[green];
  int y = absorbed_eighths[blue];
  int least = c < m ? (c < y ? c : y) : (m < y ? m : y);
  int k = least >= 4 || (c == m && m == y) ? least : 0;
  __VERIFIER_assert(coverage[CYAN] * 8.0f == c - k);
  __VERIFIER_assert(coverage[MAGENTA] * 8.0f == m - k);
  __VERIFIER_assert(coverage[YELLOW] * 8.0f == y - k);
  __VERIFIER_assert(coverage[BLACK] * 8.0f == k);
  __VERIFIER_assert(plates == (c > k) + (m > k) + (y > k) + (k > 0));
  __VERIFIER_assert(out_of_gamut == (red % 7 == 0 || green % 7 == 0 || blue % 7 == 0));
  return 0;
}
