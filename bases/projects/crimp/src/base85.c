#include "priv.h"

#define RADIX	85
#define NONE	0xff

#define DIGITS	"0123456789"
#define UPPER	"ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define LOWER	"abcdefghijklmnopqrstuvwxyz"
#define ASCII	"!\"#$%&'()*+,-./" DIGITS ":;<=>?@" UPPER \
		"[\\]^_`abcdefghijklmnopqrstu"

static const struct dialect {
	const char *abc;
	u8 loose;		/* has "z", and allows white space */
	u8 framed;
	u8 whole;		/* has no short last group */
} dialects[] = {
	[CRIMP_A85]	   = { ASCII, 1, 0, 0 },
	[CRIMP_A85_FRAMED] = { ASCII, 1, 1, 0 },
	[CRIMP_B85] = { DIGITS UPPER LOWER "!#$%&()*+-;<=>?@^_`{|}~", 0, 0, 0 },
	[CRIMP_Z85] = { DIGITS LOWER UPPER ".-:+=^!/*?&<>()[]{}@%$#", 0, 0, 1 },
};

int crimp_b85_enc(struct crimp_buf *out, const void *src, size_t n,
		  enum crimp_b85 kind)
{
	const struct dialect *d;
	const u8 *p = src;
	size_t mark = out->len;
	int err = 0;

	if ((unsigned)kind >= NELEM(dialects))
		return CRIMP_EINVAL;
	d = &dialects[kind];
	if (d->whole && n % 4)
		return CRIMP_ESIZE;

	if (d->framed)
		err = crimp_buf_put(out, "<~", 2);
	while (n && !err) {
		unsigned got = MIN(n, 4), i;
		u8 group[5] = {0};
		u32 v;

		memcpy(group, p, got);
		p += got;
		n -= got;
		v = get_be32(group);
		if (d->loose && got == 4 && !v) {
			err = crimp_buf_put(out, "z", 1);
			continue;
		}
		for (i = 5; i--; v /= RADIX)
			group[i] = d->abc[v % RADIX];
		err = crimp_buf_put(out, group, got + 1);
	}
	if (d->framed && !err)
		err = crimp_buf_put(out, "~>", 2);
	if (err)
		out->len = mark;
	return err;
}

static int unframe(const char **src, size_t *len)
{
	const char *s = *src;
	size_t n = *len;

	while (n && IS_SPACE(s[n - 1]))
		n--;
	if (n < 2 || memcmp(s + n - 2, "~>", 2))
		return CRIMP_ETRUNC;
	n -= 2;
	while (n && IS_SPACE(*s)) {
		s++;
		n--;
	}
	if (n >= 2 && !memcmp(s, "<~", 2)) {
		s += 2;
		n -= 2;
	}
	*src = s;
	*len = n;
	return 0;
}

static int put_group(struct crimp_buf *out, u64 v, unsigned ndigits)
{
	unsigned i;
	u8 b[4];

	/* The encoder rounded down by dropping digits, so round up. */
	for (i = ndigits; i < 5; i++)
		v = v * RADIX + RADIX - 1;
	if (v > UINT32_MAX)
		return CRIMP_ERANGE;
	set_be32(b, (u32)v);
	return crimp_buf_put(out, b, ndigits - 1);
}

int crimp_b85_dec(struct crimp_buf *out, const char *src, size_t n,
		  enum crimp_b85 kind)
{
	const struct dialect *d;
	size_t mark = out->len, i;
	unsigned have = 0;
	u8 value[256];
	u64 v = 0;
	int err = 0;

	if ((unsigned)kind >= NELEM(dialects))
		return CRIMP_EINVAL;
	d = &dialects[kind];
	if (d->framed && unframe(&src, &n))
		return CRIMP_ETRUNC;
	memset(value, NONE, sizeof(value));
	for (i = 0; i < RADIX; i++)
		value[(u8)d->abc[i]] = i;

	for (i = 0; i < n; i++) {
		u8 c = src[i];

		if (value[c] != NONE) {
			v = v * RADIX + value[c];
			if (++have < 5)
				continue;
			err = put_group(out, v, have);
			v = have = 0;
		} else if (d->loose && c == 'z' && !have) {
			err = crimp_buf_fill(out, 0, 4);
		} else if (!d->loose || !IS_SPACE(c)) {
			err = CRIMP_ECHAR;
		}
		if (err)
			goto done;
	}

	if (have == 1 || (have && d->whole))
		err = CRIMP_ETRUNC;
	else if (have)
		err = put_group(out, v, have);
done:
	if (err)
		out->len = mark;
	return err;
}
