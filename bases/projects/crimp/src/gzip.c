#include "priv.h"

#define ID1		0x1f
#define ID2		0x8b
#define CM_DEFLATE	8

#define HEAD_LEN	10
#define TAIL_LEN	8
#define MAX_EXTRA	0xffff

#define F_TEXT		0x01
#define F_HCRC		0x02
#define F_EXTRA		0x04
#define F_NAME		0x08
#define F_COMMENT	0x10
#define F_RESERVED	0xe0

#define XFL_SMALLEST	2
#define XFL_FASTEST	4

static int get_str(const char **s, const u8 *p, size_t n, size_t *at)
{
	const u8 *nul = memchr(p + *at, 0, n - *at);

	if (!nul)
		return CRIMP_ETRUNC;
	*s = (const char *)p + *at;
	*at = nul - p + 1;
	return 0;
}

int crimp_gzip_head(struct crimp_gzhead *h, const void *src, size_t n,
		    size_t *used)
{
	const u8 *p = src;
	size_t at = HEAD_LEN;
	unsigned flags;

	if ((n > 0 && p[0] != ID1) || (n > 1 && p[1] != ID2))
		return CRIMP_EMAGIC;
	if (n < HEAD_LEN)
		return CRIMP_ETRUNC;
	if (p[2] != CM_DEFLATE)
		return CRIMP_EUNSUP;
	flags = p[3];
	if (flags & F_RESERVED)
		return CRIMP_EHEADER;

	memset(h, 0, sizeof(*h));
	h->text = !!(flags & F_TEXT);
	h->mtime = get_le32(p + 4);
	h->os = p[9];

	if (flags & F_EXTRA) {
		if (n - at < 2)
			return CRIMP_ETRUNC;
		h->extra_len = get_le16(p + at);
		at += 2;
		if (n - at < h->extra_len)
			return CRIMP_ETRUNC;
		h->extra = p + at;
		at += h->extra_len;
	}
	if (flags & F_NAME && get_str(&h->name, p, n, &at))
		return CRIMP_ETRUNC;
	if (flags & F_COMMENT && get_str(&h->comment, p, n, &at))
		return CRIMP_ETRUNC;
	if (flags & F_HCRC) {
		u32 crc = crimp_crc32(CRIMP_CRC_INIT, p, at);

		if (n - at < 2)
			return CRIMP_ETRUNC;
		if (get_le16(p + at) != (crc & 0xffff))
			return CRIMP_ESUM;
		h->hcrc = 1;
		at += 2;
	}
	if (used)
		*used = at;
	return 0;
}

int crimp_gzip_field(const struct crimp_gzhead *h, const char *id,
		     const uint8_t **data)
{
	const u8 *p = h->extra;
	size_t left = h->extra_len, len;

	while (left) {
		if (left < 4)
			return CRIMP_EHEADER;
		len = get_le16(p + 2);
		if (len > left - 4)
			return CRIMP_EHEADER;
		if (!memcmp(p, id, 2)) {
			*data = p + 4;
			return (int)len;
		}
		p += 4 + len;
		left -= 4 + len;
	}
	return CRIMP_ENOENT;
}

static int put_head(struct crimp_buf *out, const struct crimp_gzhead *h,
		    int level)
{
	u8 b[HEAD_LEN + 2] = { ID1, ID2, CM_DEFLATE };
	size_t mark = out->len;
	int err;

	if (h->text)
		b[3] |= F_TEXT;
	if (h->hcrc)
		b[3] |= F_HCRC;
	if (h->name)
		b[3] |= F_NAME;
	if (h->comment)
		b[3] |= F_COMMENT;
	if (h->extra) {
		if (h->extra_len > MAX_EXTRA)
			return CRIMP_ERANGE;
		b[3] |= F_EXTRA;
		set_le16(b + HEAD_LEN, h->extra_len);
	}
	set_le32(b + 4, h->mtime);
	if (level == 9)
		b[8] = XFL_SMALLEST;
	else if (level == 1)
		b[8] = XFL_FASTEST;
	b[9] = h->os;

	err = crimp_buf_put(out, b, h->extra ? HEAD_LEN + 2 : HEAD_LEN);
	if (!err && h->extra)
		err = crimp_buf_put(out, h->extra, h->extra_len);
	if (!err && h->name)
		err = crimp_buf_put(out, h->name, strlen(h->name) + 1);
	if (!err && h->comment)
		err = crimp_buf_put(out, h->comment, strlen(h->comment) + 1);
	if (!err && h->hcrc) {
		set_le16(b, crimp_crc32(CRIMP_CRC_INIT, out->p + mark,
					out->len - mark));
		err = crimp_buf_put(out, b, 2);
	}
	return err;
}

int crimp_gzip(struct crimp_buf *out, const void *src, size_t n, int mode,
	       const struct crimp_gzhead *h)
{
	static const struct crimp_gzhead plain = { .os = CRIMP_OS_UNKNOWN };
	size_t mark = out->len;
	u8 tail[TAIL_LEN];
	int err;

	err = put_head(out, h ? h : &plain, mode & CRIMP_LEVEL_MASK);
	if (err)
		goto fail;
	err = crimp_deflate(out, src, n, mode);
	if (err)
		goto fail;

	set_le32(tail, crimp_crc32(CRIMP_CRC_INIT, src, n));
	set_le32(tail + 4, (u32)n);
	err = crimp_buf_put(out, tail, TAIL_LEN);
	if (err)
		goto fail;
	return 0;
fail:
	out->len = mark;
	return err;
}

static int get_member(struct crimp_buf *out, const u8 *p, size_t n,
		      size_t *used)
{
	struct crimp_gzhead h;
	size_t mark = out->len, at, body;
	u32 crc = CRIMP_CRC_INIT;
	int err;

	err = crimp_gzip_head(&h, p, n, &at);
	if (err)
		return err;
	err = crimp_inflate(out, p + at, n - at, &body);
	if (err)
		return err;
	at += body;
	if (n - at < TAIL_LEN)
		return CRIMP_ETRUNC;

	if (out->len > mark)
		crc = crimp_crc32(crc, out->p + mark, out->len - mark);
	if (get_le32(p + at) != crc)
		return CRIMP_ESUM;
	if (get_le32(p + at + 4) != (u32)(out->len - mark))
		return CRIMP_ESIZE;
	*used = at + TAIL_LEN;
	return 0;
}

int crimp_gunzip(struct crimp_buf *out, const void *src, size_t n)
{
	const u8 *p = src;
	size_t mark = out->len, used;
	int err;

	do {
		err = get_member(out, p, n, &used);
		if (err)
			goto fail;
		/* Tapes and block devices pad files with zeros. */
		while (used < n && !p[used])
			used++;
		p += used;
		n -= used;
	} while (n);
	return 0;
fail:
	out->len = mark;
	return err == CRIMP_EMAGIC && p != src ? CRIMP_ETRAIL : err;
}
