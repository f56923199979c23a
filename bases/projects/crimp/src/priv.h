#ifndef CRIMP_PRIV_H
#define CRIMP_PRIV_H

#include <stdlib.h>
#include <string.h>

#include "crimp.h"

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;

#define NELEM(a)	(sizeof(a) / sizeof((a)[0]))
#define MIN(a, b)	((a) < (b) ? (a) : (b))
#define BIT(n)		(1u << (n))
#define MASK(n)		(BIT(n) - 1)

/* <ctype.h> depends on the locale, and file formats do not. */
#define IS_DIGIT(c)	((c) >= '0' && (c) <= '9')
#define IS_SPACE(c)	((c) == ' ' || ((c) >= '\t' && (c) <= '\r'))

#define WBITS		15
#define WSIZE		BIT(WBITS)
#define WMASK		MASK(WBITS)
#define MIN_MATCH	3
#define MAX_MATCH	258
#define MAX_STORED	0xffffu

#define EOB		256
#define LEN0		257	/* the first length symbol */
#define NLEN		29
#define NLIT		(LEN0 + NLEN)
#define NDIST		30
#define NCLEN		19

/* The fixed codes each have two more symbols, which no stream may use. */
#define NLIT_FIXED	288
#define NDIST_FIXED	32

#define MAX_BITS	15
#define MAX_CLEN_BITS	7

enum { BT_STORED, BT_FIXED, BT_DYNAMIC };

/* Symbols of the code-length code that stand for runs. */
enum { REP_PREV = 16, REP_ZERO, REP_ZERO_LONG };

/* A symbol stands for base plus a number of `extra` bits. */
struct span {
	u16 base;
	u8 extra;
};

extern const struct span cr_len[NLEN], cr_dist[NDIST], cr_rep[3];
extern const u8 cr_clen_order[NCLEN];

#define FAST_BITS	9

/* A decoded symbol and its length share one int, which is never 0. */
#define HIT(sym, len)	((sym) << 4 | (len))
#define HIT_SYM(h)	((h) >> 4)
#define HIT_LEN(h)	((unsigned)(h) & 15)

struct huff {
	u16 fast[BIT(FAST_BITS)];
	u16 count[MAX_BITS + 1];
	u16 first[MAX_BITS + 1];	/* lowest code of each length */
	u16 index[MAX_BITS + 1];	/* where its symbol is in sym */
	u16 sym[NLIT_FIXED];
	unsigned max;
};

void cr_fixed_lens(u8 *lit, u8 *dist);
void cr_huff_lens(u8 *lens, const u32 *freq, unsigned n, unsigned limit);
void cr_huff_codes(u16 *codes, const u8 *lens, unsigned n);
int cr_huff_build(struct huff *h, const u8 *lens, unsigned n);
int cr_huff_peek(const struct huff *h, u32 bits, unsigned nbits);

int cr_inflate(struct crimp_buf *out, const u8 *src, size_t n, size_t *used,
	       const void *dict, size_t dlen);
int cr_deflate(struct crimp_buf *out, const void *src, size_t n, int mode,
	       const void *dict, size_t dlen);

static inline u32 get_le16(const u8 *p)
{
	return p[0] | (u32)p[1] << 8;
}

static inline u32 get_le32(const u8 *p)
{
	return get_le16(p) | get_le16(p + 2) << 16;
}

static inline u32 get_be32(const u8 *p)
{
	return (u32)p[0] << 24 | (u32)p[1] << 16 | (u32)p[2] << 8 | p[3];
}

static inline void set_le16(u8 *p, u32 v)
{
	p[0] = v & 0xff;
	p[1] = v >> 8 & 0xff;
}

static inline void set_le32(u8 *p, u32 v)
{
	set_le16(p, v);
	set_le16(p + 2, v >> 16);
}

static inline void set_be32(u8 *p, u32 v)
{
	p[0] = v >> 24;
	p[1] = v >> 16 & 0xff;
	p[2] = v >> 8 & 0xff;
	p[3] = v & 0xff;
}

#endif
