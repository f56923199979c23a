#include "priv.h"

#define CM_DEFLATE	8
#define F_DICT		0x20
#define CHECK_MOD	31

int crimp_zlib_head(struct crimp_zhead *h, const void *src, size_t n)
{
	const u8 *p = src;

	if (n < 2)
		return CRIMP_ETRUNC;
	if ((p[0] << 8 | p[1]) % CHECK_MOD)
		return CRIMP_EMAGIC;
	if ((p[0] & 15) != CM_DEFLATE)
		return CRIMP_EUNSUP;
	h->wbits = 8 + (p[0] >> 4);
	if (h->wbits > WBITS)
		return CRIMP_EHEADER;
	h->effort = p[1] >> 6;
	h->has_dict = !!(p[1] & F_DICT);
	h->dict_id = 0;
	if (!h->has_dict)
		return 2;
	if (n < 6)
		return CRIMP_ETRUNC;
	h->dict_id = get_be32(p + 2);
	return 6;
}

static unsigned effort(int mode)
{
	int level = mode & CRIMP_LEVEL_MASK;

	if (level < 2 || mode & ~CRIMP_LEVEL_MASK)
		return 0;
	if (level < CRIMP_DEFAULT)
		return 1;
	return level == CRIMP_DEFAULT ? 2 : 3;
}

int crimp_zlib(struct crimp_buf *out, const void *src, size_t n, int mode,
	       const void *dict, size_t dlen)
{
	size_t mark = out->len;
	u8 b[6];
	int err;

	b[0] = (WBITS - 8) << 4 | CM_DEFLATE;
	b[1] = effort(mode) << 6;
	if (dlen) {
		b[1] |= F_DICT;
		set_be32(b + 2, crimp_adler32(CRIMP_ADLER_INIT, dict, dlen));
	}
	b[1] |= CHECK_MOD - (b[0] << 8 | b[1]) % CHECK_MOD;
	err = crimp_buf_put(out, b, dlen ? 6 : 2);
	if (err)
		goto fail;

	err = cr_deflate(out, src, n, mode, dict, dlen);
	if (err)
		goto fail;

	set_be32(b, crimp_adler32(CRIMP_ADLER_INIT, src, n));
	err = crimp_buf_put(out, b, 4);
	if (err)
		goto fail;
	return 0;
fail:
	out->len = mark;
	return err;
}

int crimp_unzlib(struct crimp_buf *out, const void *src, size_t n,
		 const void *dict, size_t dlen)
{
	struct crimp_zhead h;
	const u8 *p = src;
	size_t mark = out->len, used;
	u32 sum = CRIMP_ADLER_INIT;
	int r = crimp_zlib_head(&h, src, n);

	if (r < 0)
		return r;
	p += r;
	n -= r;
	if (!h.has_dict)
		dlen = 0;
	else if (crimp_adler32(CRIMP_ADLER_INIT, dict, dlen) != h.dict_id)
		return CRIMP_EDICT;

	r = cr_inflate(out, p, n, &used, dict, dlen);
	if (r)
		return r;
	if (out->len > mark)
		sum = crimp_adler32(sum, out->p + mark, out->len - mark);

	if (n - used < 4)
		r = CRIMP_ETRUNC;
	else if (get_be32(p + used) != sum)
		r = CRIMP_ESUM;
	else if (n - used > 4)
		r = CRIMP_ETRAIL;
	if (r)
		out->len = mark;
	return r;
}
