/*
 * The decoder can stop at any byte of input or output. It loads a byte only
 * when it cannot go on without it, so it never has to give any back.
 *
 * Each state has a function that returns 0 once it has chosen the next state.
 */
#include "priv.h"

enum state {
	S_BLOCK,
	S_STORED_LEN,
	S_STORED,
	S_COUNTS,
	S_CLENS,
	S_LENS,
	S_SYM,
	S_DIST,
	S_COPY,
	S_DONE
};

struct crimp_inf {
	enum state state;
	int err;
	int started;
	int last;			/* this is the final block */
	int fixed;			/* lit and dist hold the fixed codes */

	u64 bits;
	unsigned nbits;

	unsigned nlit, ndist, nclen;
	unsigned nread;			/* entries of lens so far */
	unsigned left;			/* of a match or a stored block */
	unsigned back;			/* the match's distance */
	unsigned wpos, whave;

	u8 lens[NLIT_FIXED + NDIST_FIXED];
	struct huff clen, lit, dist;
	u8 win[WSIZE];
};

#define NEED(n) do {						\
	while (z->nbits < (n))					\
		if (!load(z, io))				\
			return CRIMP_MORE;			\
} while (0)

/* Leaves the code in z->bits, so that it is found again after a stall. */
#define PEEK(hit, h) do {					\
	while (!((hit) = cr_huff_peek(h, (u32)z->bits, z->nbits))) \
		if (!load(z, io))				\
			return CRIMP_MORE;			\
	if ((hit) < 0)						\
		return (hit);					\
} while (0)

static int load(struct crimp_inf *z, struct crimp_io *io)
{
	if (!io->in_len)
		return 0;
	z->bits |= (u64)*io->in++ << z->nbits;
	z->nbits += 8;
	io->in_len--;
	return 1;
}

static unsigned take(struct crimp_inf *z, unsigned n)
{
	unsigned v = z->bits & MASK(n);

	z->bits >>= n;
	z->nbits -= n;
	return v;
}

/* Takes a code together with its extra bits, or nothing at all. */
static int take_span(struct crimp_inf *z, struct crimp_io *io, int hit,
		     const struct span *s, unsigned *v)
{
	NEED(HIT_LEN(hit) + s->extra);
	take(z, HIT_LEN(hit));
	*v = s->base + take(z, s->extra);
	return 0;
}

static void remember(struct crimp_inf *z, const u8 *p, size_t n)
{
	if (n > WSIZE) {
		p += n - WSIZE;
		n = WSIZE;
	}
	z->whave = MIN(z->whave + n, WSIZE);
	while (n) {
		size_t run = MIN(n, WSIZE - z->wpos);

		memcpy(z->win + z->wpos, p, run);
		z->wpos = (z->wpos + run) & WMASK;
		p += run;
		n -= run;
	}
}

static void emit(struct crimp_inf *z, struct crimp_io *io, u8 c)
{
	*io->out++ = c;
	io->out_len--;
	z->win[z->wpos] = c;
	z->wpos = (z->wpos + 1) & WMASK;
	if (z->whave < WSIZE)
		z->whave++;
}

static int end_block(struct crimp_inf *z)
{
	z->state = z->last ? S_DONE : S_BLOCK;
	return 0;
}

static int do_block(struct crimp_inf *z, struct crimp_io *io)
{
	NEED(3);
	z->started = 1;
	z->last = take(z, 1);
	switch (take(z, 2)) {
	case BT_STORED:
		take(z, z->nbits & 7);
		z->state = S_STORED_LEN;
		break;
	case BT_FIXED:
		if (!z->fixed) {
			cr_fixed_lens(z->lens, z->lens + NLIT_FIXED);
			cr_huff_build(&z->lit, z->lens, NLIT_FIXED);
			cr_huff_build(&z->dist, z->lens + NLIT_FIXED,
				      NDIST_FIXED);
			z->fixed = 1;
		}
		z->state = S_SYM;
		break;
	case BT_DYNAMIC:
		z->fixed = 0;
		z->state = S_COUNTS;
		break;
	default:
		return CRIMP_EBLOCK;
	}
	return 0;
}

static int do_stored_len(struct crimp_inf *z, struct crimp_io *io)
{
	NEED(32);
	z->left = take(z, 16);
	if ((z->left ^ take(z, 16)) != 0xffff)
		return CRIMP_EBLOCK;
	z->state = S_STORED;
	return 0;
}

static int do_stored(struct crimp_inf *z, struct crimp_io *io)
{
	while (z->left) {
		size_t n = MIN(io->in_len, io->out_len);

		if (!n)
			return io->in_len ? CRIMP_FULL : CRIMP_MORE;
		n = MIN(n, z->left);
		memcpy(io->out, io->in, n);
		remember(z, io->in, n);
		io->in += n;
		io->in_len -= n;
		io->out += n;
		io->out_len -= n;
		z->left -= n;
	}
	return end_block(z);
}

static int do_counts(struct crimp_inf *z, struct crimp_io *io)
{
	NEED(14);
	z->nlit = LEN0 + take(z, 5);
	z->ndist = 1 + take(z, 5);
	z->nclen = 4 + take(z, 4);
	if (z->nlit > NLIT || z->ndist > NDIST)
		return CRIMP_ETREE;
	memset(z->lens, 0, NCLEN);
	z->nread = 0;
	z->state = S_CLENS;
	return 0;
}

static int do_clens(struct crimp_inf *z, struct crimp_io *io)
{
	while (z->nread < z->nclen) {
		NEED(3);
		z->lens[cr_clen_order[z->nread++]] = take(z, 3);
	}
	if (cr_huff_build(&z->clen, z->lens, NCLEN))
		return CRIMP_ETREE;
	z->nread = 0;
	z->state = S_LENS;
	return 0;
}

/* A code may be incomplete only if it is empty or has one symbol of one bit. */
static int usable(struct huff *h, const u8 *lens, unsigned n)
{
	int r = cr_huff_build(h, lens, n);

	return r == 0 || (r > 0 && h->max <= 1);
}

static int do_lens(struct crimp_inf *z, struct crimp_io *io)
{
	/* A run may cross from the one alphabet into the other. */
	unsigned total = z->nlit + z->ndist, run;
	int hit, sym, r;
	u8 len;

	while (z->nread < total) {
		PEEK(hit, &z->clen);
		sym = HIT_SYM(hit);
		if (sym < REP_PREV) {
			take(z, HIT_LEN(hit));
			z->lens[z->nread++] = sym;
			continue;
		}
		if (sym == REP_PREV && !z->nread)
			return CRIMP_ETREE;
		r = take_span(z, io, hit, &cr_rep[sym - REP_PREV], &run);
		if (r)
			return r;
		if (run > total - z->nread)
			return CRIMP_ETREE;
		len = sym == REP_PREV ? z->lens[z->nread - 1] : 0;
		memset(z->lens + z->nread, len, run);
		z->nread += run;
	}

	if (!z->lens[EOB])
		return CRIMP_ETREE;
	if (!usable(&z->lit, z->lens, z->nlit))
		return CRIMP_ETREE;
	if (!usable(&z->dist, z->lens + z->nlit, z->ndist))
		return CRIMP_ETREE;
	z->state = S_SYM;
	return 0;
}

static int do_sym(struct crimp_inf *z, struct crimp_io *io)
{
	int hit, sym, r;

	for (;;) {
		PEEK(hit, &z->lit);
		sym = HIT_SYM(hit);
		if (sym >= EOB)
			break;
		if (!io->out_len)
			return CRIMP_FULL;
		take(z, HIT_LEN(hit));
		emit(z, io, sym);
	}

	if (sym == EOB) {
		take(z, HIT_LEN(hit));
		return end_block(z);
	}
	if (sym >= NLIT)
		return CRIMP_ECODE;
	r = take_span(z, io, hit, &cr_len[sym - LEN0], &z->left);
	if (!r)
		z->state = S_DIST;
	return r;
}

static int do_dist(struct crimp_inf *z, struct crimp_io *io)
{
	int hit, r;

	PEEK(hit, &z->dist);
	if (HIT_SYM(hit) >= NDIST)
		return CRIMP_ECODE;
	r = take_span(z, io, hit, &cr_dist[HIT_SYM(hit)], &z->back);
	if (r)
		return r;
	if (z->back > z->whave)
		return CRIMP_EDIST;
	z->state = S_COPY;
	return 0;
}

static int do_copy(struct crimp_inf *z, struct crimp_io *io)
{
	/* Byte by byte, because a match may overlap its own output. */
	for (; z->left; z->left--) {
		if (!io->out_len)
			return CRIMP_FULL;
		emit(z, io, z->win[(z->wpos - z->back) & WMASK]);
	}
	z->state = S_SYM;
	return 0;
}

static int (*const steps[S_DONE])(struct crimp_inf *, struct crimp_io *) = {
	[S_BLOCK]	= do_block,
	[S_STORED_LEN]	= do_stored_len,
	[S_STORED]	= do_stored,
	[S_COUNTS]	= do_counts,
	[S_CLENS]	= do_clens,
	[S_LENS]	= do_lens,
	[S_SYM]		= do_sym,
	[S_DIST]	= do_dist,
	[S_COPY]	= do_copy,
};

int crimp_inf_run(struct crimp_inf *z, struct crimp_io *io)
{
	int r = z->err;

	while (!r && z->state != S_DONE)
		r = steps[z->state](z, io);
	if (r < 0)
		z->err = r;
	return r;
}

struct crimp_inf *crimp_inf_new(void)
{
	struct crimp_inf *z = malloc(sizeof(*z));

	if (z)
		crimp_inf_reset(z);
	return z;
}

void crimp_inf_reset(struct crimp_inf *z)
{
	/* The tables and the window are always written before they are read. */
	memset(z, 0, offsetof(struct crimp_inf, lens));
	z->state = S_BLOCK;
}

void crimp_inf_free(struct crimp_inf *z)
{
	free(z);
}

int crimp_inf_dict(struct crimp_inf *z, const void *dict, size_t n)
{
	if (z->started)
		return CRIMP_EINVAL;
	remember(z, dict, n);
	return 0;
}

int cr_inflate(struct crimp_buf *out, const u8 *src, size_t n, size_t *used,
	       const void *dict, size_t dlen)
{
	struct crimp_io io = { src, n, NULL, 0 };
	struct crimp_inf *z = crimp_inf_new();
	size_t mark = out->len, end;
	int r;

	if (!z)
		return CRIMP_ENOMEM;
	remember(z, dict, dlen);

	/* Growing only on demand lets the data end exactly at out->max. */
	r = crimp_inf_run(z, &io);
	while (r == CRIMP_FULL) {
		r = crimp_buf_grow(out, 1);
		if (r)
			goto done;
		end = out->max ? MIN(out->cap, out->max) : out->cap;
		io.out = out->p + out->len;
		io.out_len = end - out->len;
		r = crimp_inf_run(z, &io);
		out->len = end - io.out_len;
	}

	if (r == CRIMP_MORE)
		r = CRIMP_ETRUNC;
	if (r)
		goto done;
	if (used)
		*used = n - io.in_len;
	else if (io.in_len)
		r = CRIMP_ETRAIL;
done:
	if (r)
		out->len = mark;
	crimp_inf_free(z);
	return r;
}

int crimp_inflate(struct crimp_buf *out, const void *src, size_t n,
		  size_t *used)
{
	return cr_inflate(out, src, n, used, NULL, 0);
}
