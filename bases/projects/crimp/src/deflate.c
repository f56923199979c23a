/*
 * Input collects in win, and is parsed into literals and matches. A block of
 * these is then priced in all three encodings, and sent in the cheapest.
 *
 *	0 <= floor <= start <= pos <= end <= BUFSZ
 */
#include "priv.h"

/* Enough for the longest match at the next position, which lazy mode tries. */
#define LOOKAHEAD	(MAX_MATCH + 1)

/* A multiple of WSIZE, so that positions keep their slots in prev. */
#define SLIDE		(2 * WSIZE)
#define BUFSZ		(SLIDE + WSIZE + LOOKAHEAD)

#define HASH_BITS	14
#define NTOK		16384

/* Beyond this, the shortest match tends to cost more than its literals. */
#define FAR_DIST	2048

#define MODE_MASK (CRIMP_LEVEL_MASK | CRIMP_FIXED | CRIMP_RLE | CRIMP_LITERAL)

static const struct level {
	u16 tries;	/* candidates per search */
	u16 enough;	/* a match this long ends the search */
	u16 lazy;	/* a shorter match may yield to the next one */
	u16 index;	/* the inside of a longer match is not hashed */
} levels[] = {
	{    0,   0,   0,   0 },
	{    2,  12,   0,   6 },
	{    6,  24,   0,  12 },
	{   16,  40,   0,  32 },
	{   16,  40,   6, 258 },
	{   40,  64,  12, 258 },
	{  100, 130,  24, 258 },
	{  300, 200,  64, 258 },
	{ 1000, 258, 160, 258 },
	{ 5000, 258, 258, 258 },
};

/* If dist is 0, len is a literal byte. */
struct tok {
	u16 len, dist;
};

struct code {
	u8 len[NLIT_FIXED];
	u16 bits[NLIT_FIXED];
};

/* The header of a dynamic block. */
struct head {
	unsigned nlit, ndist, nclen, nrun;
	struct {
		u8 sym, extra;
	} run[NLIT + NDIST];
	u32 freq[NCLEN];
	struct code clen;
};

struct crimp_def {
	struct crimp_buf *out;
	const struct level *cfg;
	int mode;
	int err;
	int started;

	u32 bits;
	unsigned nbits;

	u32 floor;		/* no match may begin before this */
	u32 start;		/* of the current block */
	u32 pos;		/* the next byte to parse */
	u32 end;
	u32 hashed;		/* the next position to enter the chains */
	struct tok held;	/* the match at pos, if it is already known */

	unsigned ntok;
	u32 lfreq[NLIT], dfreq[NDIST];
	struct tok tok[NTOK];

	/* These hold positions plus one, so that 0 ends a chain. */
	u32 head[BIT(HASH_BITS)];
	u32 prev[WSIZE];
	u8 win[BUFSZ];
};

static unsigned ilog2(unsigned v)
{
	unsigned n = 0;

	while (v >>= 1)
		n++;
	return n;
}

/* Lengths have four symbols for each power of two, and distances have two. */
static unsigned len_sym(unsigned len)
{
	unsigned v = len - MIN_MATCH, e;

	if (v < 8)
		return v;
	if (len == MAX_MATCH)
		return NLEN - 1;
	e = ilog2(v) - 2;
	return 4 * e + (v >> e);
}

static unsigned dist_sym(unsigned dist)
{
	unsigned v = dist - 1, e;

	if (v < 4)
		return v;
	e = ilog2(v) - 1;
	return 2 * e + (v >> e);
}

/* Room for a whole block is made at once, so that put() need not check. */
static int reserve(struct crimp_def *z, size_t nbits)
{
	z->err = crimp_buf_grow(z->out, (z->nbits + nbits + 7) / 8);
	return z->err;
}

static void put(struct crimp_def *z, u32 v, unsigned n)
{
	z->bits |= v << z->nbits;
	z->nbits += n;
	while (z->nbits >= 8) {
		z->out->p[z->out->len++] = z->bits & 0xff;
		z->bits >>= 8;
		z->nbits -= 8;
	}
}

#define PUT_SYM(z, c, s)	put(z, (c)->bits[s], (c)->len[s])
#define PUT_TYPE(z, t, last)	put(z, (t) << 1 | (last), 3)
#define ALIGN(z)		put(z, 0, -(z)->nbits & 7)

static size_t stored_cost(const struct crimp_def *z, size_t n)
{
	size_t more = n ? (n - 1) / MAX_STORED : 0;
	unsigned pad = -(z->nbits + 3) & 7;

	return 3 + pad + 32 + more * (8 + 32) + 8 * n;
}

static void put_stored(struct crimp_def *z, const u8 *p, size_t n, int last)
{
	do {
		u32 run = MIN(n, MAX_STORED);

		n -= run;
		PUT_TYPE(z, BT_STORED, last && !n);
		ALIGN(z);
		put(z, run, 16);
		put(z, run ^ 0xffff, 16);
		memcpy(z->out->p + z->out->len, p, run);
		z->out->len += run;
		p += run;
	} while (n);
}

static size_t body_cost(const struct crimp_def *z, const struct code *lit,
			const struct code *dist)
{
	size_t cost = 0;
	unsigned i;

	for (i = 0; i < NLIT; i++)
		cost += z->lfreq[i] * lit->len[i];
	for (i = 0; i < NLEN; i++)
		cost += z->lfreq[LEN0 + i] * cr_len[i].extra;
	for (i = 0; i < NDIST; i++)
		cost += z->dfreq[i] * (dist->len[i] + cr_dist[i].extra);
	return cost;
}

static void put_body(struct crimp_def *z, struct code *lit, struct code *dist)
{
	const struct tok *t;
	unsigned s;

	cr_huff_codes(lit->bits, lit->len, NLIT_FIXED);
	cr_huff_codes(dist->bits, dist->len, NDIST_FIXED);
	for (t = z->tok; t < z->tok + z->ntok; t++) {
		if (!t->dist) {
			PUT_SYM(z, lit, t->len);
			continue;
		}
		s = len_sym(t->len);
		PUT_SYM(z, lit, LEN0 + s);
		put(z, t->len - cr_len[s].base, cr_len[s].extra);
		s = dist_sym(t->dist);
		PUT_SYM(z, dist, s);
		put(z, t->dist - cr_dist[s].base, cr_dist[s].extra);
	}
	PUT_SYM(z, lit, EOB);
}

static void add_run(struct head *h, unsigned sym, unsigned extra)
{
	h->run[h->nrun].sym = sym;
	h->run[h->nrun].extra = extra;
	h->nrun++;
	h->freq[sym]++;
}

/* Covers as much of a run as sym can, and returns the rest. */
static unsigned repeat(struct head *h, unsigned sym, unsigned run)
{
	const struct span *s = &cr_rep[sym - REP_PREV];

	while (run >= s->base) {
		unsigned extra = MIN(run - s->base, MASK(s->extra));

		add_run(h, sym, extra);
		run -= s->base + extra;
	}
	return run;
}

static unsigned trimmed(const u8 *len, unsigned n, unsigned min)
{
	while (n > min && !len[n - 1])
		n--;
	return n;
}

/* Returns the header's size in bits. */
static size_t plan_head(struct head *h, const struct code *lit,
			const struct code *dist)
{
	u8 all[NLIT + NDIST];
	unsigned i, j, n, run;
	size_t cost;

	memset(h, 0, sizeof(*h));
	h->nlit = trimmed(lit->len, NLIT, LEN0);
	h->ndist = trimmed(dist->len, NDIST, 1);
	memcpy(all, lit->len, h->nlit);
	memcpy(all + h->nlit, dist->len, h->ndist);
	n = h->nlit + h->ndist;

	for (i = 0; i < n; i = j) {
		j = i + 1;
		while (j < n && all[j] == all[i])
			j++;
		if (all[i]) {
			add_run(h, all[i], 0);
			run = repeat(h, REP_PREV, j - i - 1);
		} else {
			run = repeat(h, REP_ZERO_LONG, j - i);
			run = repeat(h, REP_ZERO, run);
		}
		while (run--)
			add_run(h, all[i], 0);
	}

	cr_huff_lens(h->clen.len, h->freq, NCLEN, MAX_CLEN_BITS);
	h->nclen = NCLEN;
	while (h->nclen > 4 && !h->clen.len[cr_clen_order[h->nclen - 1]])
		h->nclen--;

	cost = 5 + 5 + 4 + 3 * h->nclen;
	for (i = 0; i < NCLEN; i++) {
		cost += h->freq[i] * h->clen.len[i];
		if (i >= REP_PREV)
			cost += h->freq[i] * cr_rep[i - REP_PREV].extra;
	}
	return cost;
}

static void put_head(struct crimp_def *z, struct head *h)
{
	unsigned i, s;

	put(z, h->nlit - LEN0, 5);
	put(z, h->ndist - 1, 5);
	put(z, h->nclen - 4, 4);
	for (i = 0; i < h->nclen; i++)
		put(z, h->clen.len[cr_clen_order[i]], 3);

	cr_huff_codes(h->clen.bits, h->clen.len, NCLEN);
	for (i = 0; i < h->nrun; i++) {
		s = h->run[i].sym;
		PUT_SYM(z, &h->clen, s);
		if (s >= REP_PREV)
			put(z, h->run[i].extra, cr_rep[s - REP_PREV].extra);
	}
}

static int put_block(struct crimp_def *z, int last)
{
	struct code flit, fdist, lit = {{0}, {0}}, dist = {{0}, {0}};
	struct head h;
	size_t n = z->pos - z->start, best = stored_cost(z, n), cost;
	int type = BT_STORED, level = z->mode & CRIMP_LEVEL_MASK;

	z->lfreq[EOB] = 1;
	if (level) {
		cr_fixed_lens(flit.len, fdist.len);
		cost = 3 + body_cost(z, &flit, &fdist);
		if (cost < best) {
			best = cost;
			type = BT_FIXED;
		}
	}
	if (level && !(z->mode & CRIMP_FIXED)) {
		cr_huff_lens(lit.len, z->lfreq, NLIT, MAX_BITS);
		cr_huff_lens(dist.len, z->dfreq, NDIST, MAX_BITS);
		cost = 3 + plan_head(&h, &lit, &dist);
		cost += body_cost(z, &lit, &dist);
		if (cost < best) {
			best = cost;
			type = BT_DYNAMIC;
		}
	}

	if (reserve(z, best))
		return z->err;
	switch (type) {
	case BT_STORED:
		put_stored(z, z->win + z->start, n, last);
		break;
	case BT_FIXED:
		PUT_TYPE(z, BT_FIXED, last);
		put_body(z, &flit, &fdist);
		break;
	case BT_DYNAMIC:
		PUT_TYPE(z, BT_DYNAMIC, last);
		put_head(z, &h);
		put_body(z, &lit, &dist);
		break;
	}

	z->start = z->pos;
	z->ntok = 0;
	memset(z->lfreq, 0, sizeof(z->lfreq));
	memset(z->dfreq, 0, sizeof(z->dfreq));
	return 0;
}

static u32 hash(const u8 *p)
{
	u32 v = p[0] | (u32)p[1] << 8 | (u32)p[2] << 16;

	return (u32)(v * 0x9e3779b1u) >> (32 - HASH_BITS);
}

static unsigned common(const u8 *a, const u8 *b, unsigned max)
{
	unsigned n = 0;

	while (n < max && a[n] == b[n])
		n++;
	return n;
}

/* Returns the best match at pos that is longer than `beat`, or a dist of 0. */
static struct tok search(struct crimp_def *z, u32 pos, unsigned beat)
{
	struct tok best = { 0, 0 };
	const u8 *p = z->win + pos;
	unsigned max = MIN(z->end - pos, MAX_MATCH), tries, len;
	u32 low, link, at;

	if (max <= beat || z->mode & CRIMP_LITERAL)
		return best;
	if (z->mode & CRIMP_RLE) {
		len = pos > z->floor ? common(p - 1, p, max) : 0;
		if (len > beat) {
			best.len = len;
			best.dist = 1;
		}
		return best;
	}

	/*
	 * pos itself stays out of the chains for now: it shares its slot with
	 * the farthest position that may still match.
	 */
	for (; z->hashed < pos; z->hashed++) {
		u32 h = hash(z->win + z->hashed);

		z->prev[z->hashed & WMASK] = z->head[h];
		z->head[h] = z->hashed + 1;
	}

	low = pos - z->floor > WSIZE ? pos - WSIZE : z->floor;
	link = z->head[hash(p)];
	for (tries = z->cfg->tries; tries && link > low; tries--) {
		at = link - 1;
		link = z->prev[at & WMASK];
		if (z->win[at + beat] != p[beat])
			continue;
		len = common(z->win + at, p, max);
		if (len <= beat || (len == MIN_MATCH && pos - at > FAR_DIST))
			continue;
		best.len = beat = len;
		best.dist = pos - at;
		if (len == max || len >= z->cfg->enough)
			break;
	}
	return best;
}

static void add_literal(struct crimp_def *z)
{
	struct tok t = { z->win[z->pos++], 0 };

	z->tok[z->ntok++] = t;
	z->lfreq[t.len]++;
}

static void add_match(struct crimp_def *z, struct tok m)
{
	z->tok[z->ntok++] = m;
	z->lfreq[LEN0 + len_sym(m.len)]++;
	z->dfreq[dist_sym(m.dist)]++;
	z->pos += m.len;
	/* The last byte is still hashed, so that a run goes on at distance 1. */
	if (m.len > z->cfg->index)
		z->hashed = z->pos - 1;
}

/* Parses for as long as `want` bytes are ahead. */
static int parse(struct crimp_def *z, unsigned want)
{
	struct tok m;

	if (!(z->mode & CRIMP_LEVEL_MASK)) {
		z->pos = z->end;
		return 0;
	}
	while (z->end - z->pos >= want) {
		if (z->ntok == NTOK && put_block(z, 0))
			return z->err;

		m = z->held;
		z->held.dist = 0;
		if (!m.dist)
			m = search(z, z->pos, MIN_MATCH - 1);
		if (m.dist && m.len < z->cfg->lazy)
			z->held = search(z, z->pos + 1, m.len);

		if (!m.dist || z->held.dist)
			add_literal(z);
		else
			add_match(z, m);
	}
	return 0;
}

static u32 slid(u32 pos)
{
	return pos > SLIDE ? pos - SLIDE : 0;
}

static int slide(struct crimp_def *z)
{
	unsigned i;

	/* A block can be stored only while all its bytes are here. */
	if (z->start < SLIDE && put_block(z, 0))
		return z->err;

	memmove(z->win, z->win + SLIDE, z->end - SLIDE);
	z->start -= SLIDE;
	z->pos -= SLIDE;
	z->end -= SLIDE;
	z->floor = slid(z->floor);
	z->hashed = slid(z->hashed);
	for (i = 0; i < NELEM(z->head); i++)
		z->head[i] = slid(z->head[i]);
	for (i = 0; i < NELEM(z->prev); i++)
		z->prev[i] = slid(z->prev[i]);
	return 0;
}

int crimp_def_new(struct crimp_def **zp, struct crimp_buf *out, int mode)
{
	unsigned level = mode & CRIMP_LEVEL_MASK;
	struct crimp_def *z;

	*zp = NULL;
	if (mode & ~MODE_MASK || level >= NELEM(levels))
		return CRIMP_EINVAL;
	if (mode & CRIMP_RLE && mode & CRIMP_LITERAL)
		return CRIMP_EINVAL;
	z = calloc(1, sizeof(*z));
	if (!z)
		return CRIMP_ENOMEM;
	z->out = out;
	z->mode = mode;
	z->cfg = &levels[level];
	*zp = z;
	return 0;
}

void crimp_def_free(struct crimp_def *z)
{
	free(z);
}

int crimp_def_dict(struct crimp_def *z, const void *dict, size_t n)
{
	size_t keep = MIN(n, WSIZE);

	if (z->started)
		return CRIMP_EINVAL;
	if (keep)
		memcpy(z->win, (const u8 *)dict + (n - keep), keep);
	z->start = z->pos = z->end = keep;
	z->started = 1;
	return 0;
}

int crimp_def_write(struct crimp_def *z, const void *src, size_t n)
{
	const u8 *p = src;

	z->started = 1;
	while (n && !z->err) {
		size_t run;

		if (z->end == BUFSZ && slide(z))
			break;
		run = MIN(n, BUFSZ - z->end);
		memcpy(z->win + z->end, p, run);
		z->end += run;
		p += run;
		n -= run;
		parse(z, LOOKAHEAD);
	}
	return z->err;
}

int crimp_def_flush(struct crimp_def *z, enum crimp_flush how)
{
	if ((unsigned)how > CRIMP_FINISH)
		return CRIMP_EINVAL;
	z->started = 1;
	if (z->err || parse(z, 1))
		return z->err;

	if (how == CRIMP_FINISH) {
		if (put_block(z, 1))
			return z->err;
		ALIGN(z);
		/* Nothing may follow the final block. */
		z->err = CRIMP_EINVAL;
		return 0;
	}

	if (z->pos > z->start && put_block(z, 0))
		return z->err;
	/* An empty stored block pushes the last bits out to a byte boundary. */
	if (reserve(z, stored_cost(z, 0)))
		return z->err;
	put_stored(z, z->win, 0, 0);
	if (how == CRIMP_RESTART)
		z->floor = z->pos;
	return 0;
}

int cr_deflate(struct crimp_buf *out, const void *src, size_t n, int mode,
	       const void *dict, size_t dlen)
{
	struct crimp_def *z;
	size_t mark = out->len;
	int err = crimp_def_new(&z, out, mode);

	if (err)
		return err;
	crimp_def_dict(z, dict, dlen);
	err = crimp_def_write(z, src, n);
	if (!err)
		err = crimp_def_flush(z, CRIMP_FINISH);
	if (err)
		out->len = mark;
	crimp_def_free(z);
	return err;
}

int crimp_deflate(struct crimp_buf *out, const void *src, size_t n, int mode)
{
	return cr_deflate(out, src, n, mode, NULL, 0);
}
