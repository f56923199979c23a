/* The alphabets of DEFLATE, and canonical Huffman codes in both directions. */
#include "priv.h"

#define SYM_BITS	9

const struct span cr_len[NLEN] = {
	{3, 0}, {4, 0}, {5, 0}, {6, 0},
	{7, 0}, {8, 0}, {9, 0}, {10, 0},
	{11, 1}, {13, 1}, {15, 1}, {17, 1},
	{19, 2}, {23, 2}, {27, 2}, {31, 2},
	{35, 3}, {43, 3}, {51, 3}, {59, 3},
	{67, 4}, {83, 4}, {99, 4}, {115, 4},
	{131, 5}, {163, 5}, {195, 5}, {227, 5},
	{258, 0},
};

const struct span cr_dist[NDIST] = {
	{1, 0}, {2, 0}, {3, 0}, {4, 0},
	{5, 1}, {7, 1}, {9, 2}, {13, 2},
	{17, 3}, {25, 3}, {33, 4}, {49, 4},
	{65, 5}, {97, 5}, {129, 6}, {193, 6},
	{257, 7}, {385, 7}, {513, 8}, {769, 8},
	{1025, 9}, {1537, 9}, {2049, 10}, {3073, 10},
	{4097, 11}, {6145, 11}, {8193, 12}, {12289, 12},
	{16385, 13}, {24577, 13},
};

const struct span cr_rep[3] = { {3, 2}, {3, 3}, {11, 7} };

const u8 cr_clen_order[NCLEN] = {
	16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15,
};

void cr_fixed_lens(u8 *lit, u8 *dist)
{
	memset(lit, 8, NLIT_FIXED);
	memset(lit + 144, 9, 256 - 144);
	memset(lit + 256, 7, 280 - 256);
	memset(dist, 5, NDIST_FIXED);
}

/* Codes are sent from their top bit, in a stream that fills bytes from bit 0. */
static u32 reverse(u32 v, unsigned n)
{
	v = (v & 0x5555) << 1 | (v >> 1 & 0x5555);
	v = (v & 0x3333) << 2 | (v >> 2 & 0x3333);
	v = (v & 0x0f0f) << 4 | (v >> 4 & 0x0f0f);
	v = (v & 0x00ff) << 8 | v >> 8;
	return v >> (16 - n);
}

/*
 * Returns how many patterns of MAX_BITS bits begin with no code: 0 for a
 * complete code, and less than 0 if there are too many codes.
 */
static long layout(u16 *count, u16 *first, const u8 *lens, unsigned n)
{
	unsigned i;
	u32 code = 0;

	memset(count, 0, (MAX_BITS + 1) * sizeof(*count));
	for (i = 0; i < n; i++)
		count[lens[i]]++;
	for (i = 1; i <= MAX_BITS; i++) {
		code <<= 1;
		first[i] = (u16)code;
		code += count[i];
	}
	return (long)BIT(MAX_BITS) - (long)code;
}

void cr_huff_codes(u16 *codes, const u8 *lens, unsigned n)
{
	u16 count[MAX_BITS + 1], next[MAX_BITS + 1];
	unsigned i;

	layout(count, next, lens, n);
	for (i = 0; i < n; i++)
		codes[i] = lens[i] ? reverse(next[lens[i]]++, lens[i]) : 0;
}

/* Returns 0 for a complete code, and 1 for one with unused patterns. */
int cr_huff_build(struct huff *h, const u8 *lens, unsigned n)
{
	u16 seen[MAX_BITS + 1] = {0};
	unsigned i, at = 0;
	long spare = layout(h->count, h->first, lens, n);

	if (spare < 0)
		return CRIMP_ETREE;

	h->max = 0;
	for (i = 1; i <= MAX_BITS; i++) {
		h->index[i] = at;
		at += h->count[i];
		if (h->count[i])
			h->max = i;
	}

	memset(h->fast, 0, sizeof(h->fast));
	for (i = 0; i < n; i++) {
		unsigned len = lens[i], rank;

		if (!len)
			continue;
		rank = seen[len]++;
		h->sym[h->index[len] + rank] = i;
		if (len > FAST_BITS)
			continue;
		at = reverse(h->first[len] + rank, len);
		for (; at < BIT(FAST_BITS); at += BIT(len))
			h->fast[at] = HIT(i, len);
	}
	return spare > 0;
}

/* Returns a HIT, or 0 if nbits bits are too few to tell. */
int cr_huff_peek(const struct huff *h, u32 bits, unsigned nbits)
{
	int hit = h->fast[bits & MASK(FAST_BITS)];
	unsigned len;
	u32 code = 0, rank;

	if (hit)
		return HIT_LEN(hit) <= nbits ? hit : 0;

	for (len = 1; len <= h->max; len++) {
		if (len > nbits)
			return 0;
		code = code << 1 | (bits & 1);
		bits >>= 1;
		rank = code - h->first[len];
		if (rank < h->count[len])
			return HIT(h->sym[h->index[len] + rank], len);
	}
	return CRIMP_ECODE;
}

static int cmp_u64(const void *a, const void *b)
{
	u64 x = *(const u64 *)a, y = *(const u64 *)b;

	return (x > y) - (x < y);
}

/*
 * Optimal lengths of at most `limit` bits, by package-merge. Each row merges
 * the symbols with the pairs of the row before it, by weight. The cheapest
 * 2n - 2 items of the last row are the solution, and a symbol's length is the
 * number of rows in which it takes part. Symbols keep their order within a
 * row, so it is enough to remember which items are symbols.
 */
void cr_huff_lens(u8 *lens, const u32 *freq, unsigned n, unsigned limit)
{
	u64 key[NLIT_FIXED], row[2 * NLIT_FIXED], pair[NLIT_FIXED];
	u8 leaf[MAX_BITS][2 * NLIT_FIXED];
	unsigned i, r, take, used = 0, npair = 0;

	/* The symbol is part of the key, so that any qsort gives one order. */
	memset(lens, 0, n);
	for (i = 0; i < n; i++)
		if (freq[i])
			key[used++] = (u64)freq[i] << SYM_BITS | i;
	if (!used)
		return;
	if (used == 1) {
		/* Not every decoder takes an incomplete code, so add a twin. */
		i = key[0] & MASK(SYM_BITS);
		lens[i] = 1;
		lens[i ? 0 : 1] = 1;
		return;
	}
	qsort(key, used, sizeof(*key), cmp_u64);

	for (r = 0; r < limit; r++) {
		unsigned s = 0, p = 0;

		for (i = 0; i < used + npair; i++) {
			leaf[r][i] = p == npair ||
				     (s < used && key[s] >> SYM_BITS <= pair[p]);
			if (leaf[r][i])
				row[i] = key[s++] >> SYM_BITS;
			else
				row[i] = pair[p++];
		}
		npair = i / 2;
		for (i = 0; i < npair; i++)
			pair[i] = row[2 * i] + row[2 * i + 1];
	}

	take = 2 * used - 2;
	while (r--) {
		unsigned s = 0;

		for (i = 0; i < take; i++)
			if (leaf[r][i])
				lens[key[s++] & MASK(SYM_BITS)]++;
		take = 2 * (take - s);
	}
}
