#include "priv.h"

#define MIN_CAP	256

static const char *const msgs[] = {
	[-CRIMP_EINVAL]		= "invalid argument",
	[-CRIMP_ENOMEM]		= "out of memory",
	[-CRIMP_ELIMIT]		= "output limit reached",
	[-CRIMP_ETRUNC]		= "input ends too early",
	[-CRIMP_ETRAIL]		= "data after the end",
	[-CRIMP_EMAGIC]		= "unknown format",
	[-CRIMP_EHEADER]	= "malformed header",
	[-CRIMP_EUNSUP]		= "unsupported feature",
	[-CRIMP_EBLOCK]		= "malformed block",
	[-CRIMP_ETREE]		= "bad code lengths",
	[-CRIMP_ECODE]		= "bad code",
	[-CRIMP_EDIST]		= "match before the start of the data",
	[-CRIMP_ESUM]		= "wrong checksum",
	[-CRIMP_ESIZE]		= "wrong length",
	[-CRIMP_EDICT]		= "missing or wrong dictionary",
	[-CRIMP_ECHAR]		= "unexpected character",
	[-CRIMP_EPAD]		= "bad padding",
	[-CRIMP_ERANGE]		= "value does not fit",
	[-CRIMP_EPAX]		= "malformed pax record",
	[-CRIMP_EPATH]		= "unsafe path",
	[-CRIMP_ENOENT]		= "not found",
};

const char *crimp_strerror(int err)
{
	if (err >= 0)
		return "no error";
	if (err <= -(int)NELEM(msgs))
		return "unknown error";
	return msgs[-err];
}

int crimp_buf_grow(struct crimp_buf *b, size_t n)
{
	size_t need, cap;
	u8 *p;

	if (n > SIZE_MAX - b->len)
		return CRIMP_ENOMEM;
	need = b->len + n;
	if (b->max && need > b->max)
		return CRIMP_ELIMIT;
	/* Allocate even for n == 0, so that p + len is valid on success. */
	if (b->p && need <= b->cap)
		return 0;

	cap = b->cap ? b->cap : MIN_CAP;
	while (cap < need)
		cap = cap > SIZE_MAX / 2 ? need : cap * 2;
	if (b->max && cap > b->max)
		cap = b->max;
	p = realloc(b->p, cap);
	if (!p)
		return CRIMP_ENOMEM;
	b->p = p;
	b->cap = cap;
	return 0;
}

int crimp_buf_put(struct crimp_buf *b, const void *src, size_t n)
{
	int err = crimp_buf_grow(b, n);

	if (err || !n)
		return err;
	memcpy(b->p + b->len, src, n);
	b->len += n;
	return 0;
}

int crimp_buf_fill(struct crimp_buf *b, int c, size_t n)
{
	int err = crimp_buf_grow(b, n);

	if (err)
		return err;
	memset(b->p + b->len, c, n);
	b->len += n;
	return 0;
}

void crimp_buf_free(struct crimp_buf *b)
{
	free(b->p);
	b->p = NULL;
	b->len = b->cap = 0;
}

int crimp_unpack(struct crimp_buf *out, const void *src, size_t n)
{
	int err = crimp_gunzip(out, src, n);

	/* gzip goes first: one pair of bytes in 31 passes zlib's check. */
	if (err == CRIMP_EMAGIC)
		err = crimp_unzlib(out, src, n, NULL, 0);
	return err;
}
