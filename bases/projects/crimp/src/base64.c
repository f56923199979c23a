#include "priv.h"

#define WRAPPED		(CRIMP_B64_MIME | CRIMP_B64_PEM)
#define ALL_FLAGS	(CRIMP_B64_URL | CRIMP_B64_NOPAD | WRAPPED)

#define MIME_WIDTH	76
#define PEM_WIDTH	64

#define ALNUM	"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

static const char *alphabet(int flags)
{
	if (flags & ~ALL_FLAGS || (flags & WRAPPED) == WRAPPED)
		return NULL;
	return flags & CRIMP_B64_URL ? ALNUM "-_" : ALNUM "+/";
}

int crimp_b64_enc(struct crimp_buf *out, const void *src, size_t n, int flags)
{
	const char *abc = alphabet(flags);
	const u8 *p = src;
	size_t len, width = 0, col = 0;
	int crlf = !!(flags & CRIMP_B64_MIME), pad = !(flags & CRIMP_B64_NOPAD);
	int err;
	u8 *d;

	if (!abc)
		return CRIMP_EINVAL;
	if (n > SIZE_MAX / 2)
		return CRIMP_ENOMEM;

	len = n / 3 * 4;
	if (n % 3)
		len += pad ? 4 : n % 3 + 1;
	if (flags & WRAPPED) {
		width = crlf ? MIME_WIDTH : PEM_WIDTH;
		len += (len + width - 1) / width * (1 + crlf);
	}
	err = crimp_buf_grow(out, len);
	if (err)
		return err;

	d = out->p + out->len;
	while (n) {
		unsigned got = MIN(n, 3), i;
		u32 v = 0;

		for (i = 0; i < got; i++)
			v |= (u32)*p++ << (16 - 8 * i);
		n -= got;
		for (i = 0; i <= got; i++)
			*d++ = abc[v >> (18 - 6 * i) & 63];
		for (; pad && i < 4; i++)
			*d++ = '=';

		/* Both widths are multiples of 4, so no group is divided. */
		col += 4;
		if (width && (col == width || !n)) {
			if (crlf)
				*d++ = '\r';
			*d++ = '\n';
			col = 0;
		}
	}
	out->len += len;
	return 0;
}

static int digit(int c, const char *abc)
{
	if (c >= 'A' && c <= 'Z')
		return c - 'A';
	if (c >= 'a' && c <= 'z')
		return c - 'a' + 26;
	if (IS_DIGIT(c))
		return c - '0' + 52;
	if (c == abc[62])
		return 62;
	if (c == abc[63])
		return 63;
	return -1;
}

int crimp_b64_dec(struct crimp_buf *out, const char *src, size_t n, int flags)
{
	const char *abc = alphabet(flags);
	size_t mark = out->len, pads = 0, i;
	unsigned nbits = 0;
	u32 v = 0;
	int d, err;

	if (!abc)
		return CRIMP_EINVAL;
	for (i = 0; i < n; i++) {
		if (flags & WRAPPED && IS_SPACE(src[i]))
			continue;
		if (src[i] == '=') {
			pads++;
			continue;
		}
		d = digit(src[i], abc);
		if (d < 0 || pads) {
			err = d < 0 ? CRIMP_ECHAR : CRIMP_EPAD;
			goto fail;
		}
		v = v << 6 | d;
		nbits += 6;
		if (nbits < 8)
			continue;
		nbits -= 8;
		err = crimp_buf_fill(out, v >> nbits, 1);
		if (err)
			goto fail;
		v &= MASK(nbits);
	}

	/* Each "=" stands for two spare bits. Six are a digit without a byte. */
	err = nbits == 6 ? CRIMP_ETRUNC : CRIMP_EPAD;
	if (nbits == 6 || v)
		goto fail;
	if (pads != nbits / 2 && (pads || !(flags & CRIMP_B64_NOPAD)))
		goto fail;
	return 0;
fail:
	out->len = mark;
	return err;
}
