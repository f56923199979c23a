#include "ustar.h"

/* Readers that do not know pax extract the records to a file of this name. */
#define PAX_NAME	"././@PaxHeader"

/* Room for a sign, 64 bits, a point and nanoseconds. */
#define NUM_MAX		32

struct writer {
	struct ustar h;
	struct crimp_buf recs;
	int pax;
	int err;		/* the first one, after which nothing is added */
};

static size_t fmt_decimal(char *dst, u64 v)
{
	size_t n = 1, i;
	u64 rest;

	for (rest = v; rest >= 10; rest /= 10)
		n++;
	for (i = n; i--; v /= 10)
		dst[i] = '0' + v % 10;
	return n;
}

static size_t fmt_time(char *dst, int64_t sec, u32 ns)
{
	u64 mag = sec;
	u32 unit = NS_PER_SEC;
	size_t n = 0;

	if (sec < 0) {
		dst[n++] = '-';
		mag = -mag;
		/* In the text, the fraction counts away from zero. */
		if (ns) {
			mag--;
			ns = NS_PER_SEC - ns;
		}
	}
	n += fmt_decimal(dst + n, mag);
	if (ns)
		dst[n++] = '.';
	while (ns) {
		unit /= 10;
		dst[n++] = '0' + ns / unit;
		ns %= unit;
	}
	return n;
}

/* Returns whether v fits. If not, the field gets 0. */
static int set_octal(char *f, size_t n, u64 v)
{
	int fits = !(v >> 3 * (n - 1));

	if (!fits)
		v = 0;
	f[--n] = 0;
	for (; n--; v >>= 3)
		f[n] = '0' + (v & 7);
	return fits;
}

static int is_ascii(const char *s, size_t n)
{
	while (n--)
		if (*s++ & 0x80)
			return 0;
	return 1;
}

static void fail(struct writer *w, int err)
{
	if (!w->err)
		w->err = err;
}

static void record(struct writer *w, const char *key, size_t klen,
		   const char *val, size_t vlen)
{
	char num[NUM_MAX];
	size_t body = klen + vlen + 3, n = 0, was;
	u8 *p;

	if (!w->pax)
		fail(w, CRIMP_ERANGE);
	if (w->err)
		return;

	/* The length includes its own digits, which may add a digit to it. */
	do {
		was = n;
		n = fmt_decimal(num, body + was);
	} while (n != was);

	w->err = crimp_buf_grow(&w->recs, n + body);
	if (w->err)
		return;
	p = w->recs.p + w->recs.len;
	memcpy(p, num, n);
	p += n;
	*p++ = ' ';
	memcpy(p, key, klen);
	p += klen;
	*p++ = '=';
	if (vlen)
		memcpy(p, val, vlen);
	p[vlen] = '\n';
	w->recs.len += n + body;
}

static void override(struct writer *w, enum key k, const char *val, size_t n)
{
	record(w, cr_pax_keys[k], strlen(cr_pax_keys[k]), val, n);
}

/* ustar takes any bytes, but only a pax record says that they are UTF-8. */
static void set_text(struct writer *w, enum key k, char *f, size_t max,
		     const char *s)
{
	size_t n;

	if (!s)
		return;
	n = strlen(s);
	memcpy(f, s, MIN(n, max));
	if (n > max || (w->pax && !is_ascii(s, n)))
		override(w, k, s, n);
}

static void set_number(struct writer *w, enum key k, char *f, size_t n, u64 v)
{
	char num[NUM_MAX];

	if (!set_octal(f, n, v))
		override(w, k, num, fmt_decimal(num, v));
}

static void set_time(struct writer *w, int64_t sec, u32 ns)
{
	char num[NUM_MAX];
	int fits = set_octal(FIELD(w->h.mtime), (u64)sec);

	/* A lost fraction is no reason for ustar to refuse a file. */
	if (!fits || (w->pax && ns))
		override(w, K_MTIME, num, fmt_time(num, sec, ns));
}

/* Returns the slash at which a long path can be divided, or 0. */
static size_t split_at(const char *s, size_t n)
{
	size_t i;

	if (n <= NAME_LEN)
		return 0;
	for (i = n - NAME_LEN - 1; i <= PREFIX_LEN && i < n - 1; i++)
		if (i && s[i] == '/')
			return i;
	return 0;
}

static void set_path(struct writer *w, const char *path, int dir)
{
	size_t n = strlen(path), cut;
	char *s = malloc(n + 2);

	if (!s) {
		fail(w, CRIMP_ENOMEM);
		return;
	}
	memcpy(s, path, n);
	if (dir && s[n - 1] != '/')
		s[n++] = '/';
	s[n] = 0;

	cut = split_at(s, n);
	if (cut && (!w->pax || is_ascii(s, n))) {
		memcpy(w->h.prefix, s, cut);
		memcpy(w->h.name, s + cut + 1, n - cut - 1);
	} else {
		set_text(w, K_PATH, FIELD(w->h.name), s);
	}
	free(s);
}

static int check(const struct crimp_tar_ent *e, int type)
{
	size_t i;

	if (type < CRIMP_TAR_FILE || type > CRIMP_TAR_FIFO)
		return CRIMP_EINVAL;
	if (!e->path || !*e->path)
		return CRIMP_EINVAL;
	if (IS_LINK(type) && (!e->link || !*e->link))
		return CRIMP_EINVAL;
	if (e->size && (!HAS_DATA(type) || !e->data))
		return CRIMP_EINVAL;
	if (e->mtime_ns >= NS_PER_SEC)
		return CRIMP_EINVAL;
	for (i = 0; i < e->nattr; i++) {
		const struct crimp_tar_attr *a = &e->attr[i];

		if (!a->klen || memchr(a->key, '=', a->klen))
			return CRIMP_EINVAL;
		/* Such a record would contradict the entry. */
		if (cr_pax_key(a->key, a->klen) != NKEY)
			return CRIMP_EINVAL;
	}
	return 0;
}

static int put_member(struct crimp_buf *out, struct ustar *h, const void *data,
		      size_t n)
{
	int err;

	memcpy(h->magic, "ustar", sizeof(h->magic));
	memcpy(h->version, "00", sizeof(h->version));
	/* By custom: six digits, a NUL and a space. */
	set_octal(h->sum, sizeof(h->sum) - 1, cr_tar_sum(h, 0));
	h->sum[sizeof(h->sum) - 1] = ' ';

	err = crimp_buf_put(out, h, BLOCK);
	if (!err)
		err = crimp_buf_put(out, data, n);
	if (!err)
		err = crimp_buf_fill(out, 0, PADDING(n));
	return err;
}

static int put_records(struct crimp_buf *out, const struct crimp_buf *recs)
{
	struct ustar h = { .name = PAX_NAME, .type = T_PAX };

	set_octal(FIELD(h.mode), 0);
	set_octal(FIELD(h.uid), 0);
	set_octal(FIELD(h.gid), 0);
	set_octal(FIELD(h.mtime), 0);
	if (!set_octal(FIELD(h.size), recs->len))
		return CRIMP_ERANGE;
	return put_member(out, &h, recs->p, recs->len);
}

int crimp_tar_add(struct crimp_buf *out, const struct crimp_tar_ent *e,
		  enum crimp_tar_fmt fmt)
{
	struct writer w = { .pax = fmt == CRIMP_PAX };
	struct ustar *h = &w.h;
	size_t mark = out->len, i;
	int type = e->type ? e->type : CRIMP_TAR_FILE;
	int err = check(e, type);

	if (err)
		return err;
	if (fmt != CRIMP_USTAR && fmt != CRIMP_PAX)
		return CRIMP_EINVAL;

	h->type = type;
	set_path(&w, e->path, type == CRIMP_TAR_DIR);
	if (IS_LINK(type))
		set_text(&w, K_LINK, FIELD(h->link), e->link);
	/* Unlike the paths, these two must keep their NUL. */
	set_text(&w, K_UNAME, h->uname, OWNER_LEN - 1, e->uname);
	set_text(&w, K_GNAME, h->gname, OWNER_LEN - 1, e->gname);
	set_octal(FIELD(h->mode), e->mode & MODE_BITS);
	set_number(&w, K_UID, FIELD(h->uid), e->uid);
	set_number(&w, K_GID, FIELD(h->gid), e->gid);
	set_number(&w, K_SIZE, FIELD(h->size), e->size);
	set_time(&w, e->mtime, e->mtime_ns);
	/* pax has no keyword for device numbers. */
	if (IS_DEVICE(type) && (!set_octal(FIELD(h->major), e->major) ||
				!set_octal(FIELD(h->minor), e->minor)))
		fail(&w, CRIMP_ERANGE);
	for (i = 0; i < e->nattr; i++)
		record(&w, e->attr[i].key, e->attr[i].klen,
		       e->attr[i].val, e->attr[i].vlen);

	err = w.err;
	if (err)
		goto done;
	if (w.recs.len) {
		err = put_records(out, &w.recs);
		if (err)
			goto done;
	}
	err = put_member(out, h, e->data, e->size);
done:
	if (err)
		out->len = mark;
	crimp_buf_free(&w.recs);
	return err;
}

int crimp_tar_end(struct crimp_buf *out, unsigned blocks)
{
	size_t n = 2 * BLOCK, unit = (size_t)blocks * BLOCK, over;

	if (!unit || out->len % BLOCK)
		return CRIMP_EINVAL;
	over = (out->len + n) % unit;
	if (over)
		n += unit - over;
	return crimp_buf_fill(out, 0, n);
}
