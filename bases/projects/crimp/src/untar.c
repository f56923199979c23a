#include "ustar.h"

#define SPARSE_KEY	"GNU.sparse."

const char *const cr_pax_keys[NKEY] = {
	"path", "linkpath", "uname", "gname", "uid", "gid", "size", "mtime",
};

/* What extended headers have said so far. The masks have a bit per key. */
struct ext {
	unsigned set;
	unsigned cleared;	/* by a record with an empty value */
	char *str[NSTR];
	u64 num[NKEY];
	int64_t sec;
	u32 ns;
};

struct crimp_tar {
	const u8 *p;
	size_t len, at;
	int err;

	struct ext global, local;
	struct crimp_tar_attr *attr;
	size_t nattr, attr_cap;

	char path[PREFIX_LEN + 1 + NAME_LEN + 1];
	char link[NAME_LEN + 1];
	char uname[OWNER_LEN + 1], gname[OWNER_LEN + 1];
};

/* Returns NKEY for any other keyword. */
enum key cr_pax_key(const char *s, size_t n)
{
	enum key k;

	for (k = 0; k < NKEY; k++)
		if (strlen(cr_pax_keys[k]) == n && !memcmp(cr_pax_keys[k], s, n))
			break;
	return k;
}

/* Some old programs added up signed chars, which `sign` imitates. */
long cr_tar_sum(const struct ustar *h, int sign)
{
	const u8 *p = (const u8 *)h;
	size_t i, lo = offsetof(struct ustar, sum);
	long sum = 0;

	for (i = 0; i < BLOCK; i++) {
		if (i >= lo && i < lo + sizeof(h->sum))
			sum += ' ';
		else if (sign && p[i] & 0x80)
			sum += p[i] - 256;
		else
			sum += p[i];
	}
	return sum;
}

/* GNU marks a big-endian two's complement number by setting the top bit. */
static int get_binary(int64_t *v, const u8 *p, size_t n)
{
	u8 flip = p[0] & 0x40 ? 0xff : 0;
	u64 x = (p[0] ^ flip) & 0x3f;
	size_t i;

	for (i = 1; i < n; i++) {
		if (x > INT64_MAX >> 8)
			return CRIMP_ERANGE;
		x = x << 8 | (p[i] ^ flip);
	}
	*v = flip ? -(int64_t)x - 1 : (int64_t)x;
	return 0;
}

static int get_signed(int64_t *v, const char *f, size_t n)
{
	size_t i = 0;

	if (f[0] & 0x80)
		return get_binary(v, (const u8 *)f, n);
	while (i < n && f[i] == ' ')
		i++;
	for (*v = 0; i < n && f[i] >= '0' && f[i] <= '7'; i++)
		*v = *v << 3 | (f[i] - '0');
	for (; i < n && f[i]; i++)
		if (f[i] != ' ')
			return CRIMP_EHEADER;
	return 0;
}

static int get_unsigned(u64 *v, const char *f, size_t n, u64 max)
{
	int64_t x;
	int err = get_signed(&x, f, n);

	if (err)
		return err;
	if (x < 0 || (u64)x > max)
		return CRIMP_ERANGE;
	*v = x;
	return 0;
}

static size_t get_text(char *dst, const char *f, size_t n)
{
	const char *nul = memchr(f, 0, n);

	if (nul)
		n = nul - f;
	memcpy(dst, f, n);
	dst[n] = 0;
	return n;
}

/* Returns the end of the digits, or NULL if there are none or too many. */
static const char *get_decimal(u64 *v, const char *s, const char *end)
{
	const char *p;

	*v = 0;
	for (p = s; p < end && IS_DIGIT(*p); p++) {
		unsigned d = *p - '0';

		if (*v > (UINT64_MAX - d) / 10)
			return NULL;
		*v = *v * 10 + d;
	}
	return p > s ? p : NULL;
}

static int get_time(struct ext *x, const char *s, const char *end)
{
	int neg = *s == '-';
	u32 ns = 0, unit = NS_PER_SEC;
	u64 sec;

	s = get_decimal(&sec, s + neg, end);
	if (!s || sec > INT64_MAX)
		return CRIMP_EPAX;
	if (s < end && *s == '.') {
		for (s++; s < end && IS_DIGIT(*s); s++) {
			unit /= 10;
			ns += (*s - '0') * unit;
		}
	}
	if (s != end)
		return CRIMP_EPAX;

	x->sec = neg ? -(int64_t)sec : (int64_t)sec;
	x->ns = ns;
	if (neg && ns) {
		x->sec--;
		x->ns = NS_PER_SEC - ns;
	}
	return 0;
}

static void ext_clear(struct ext *x)
{
	unsigned i;

	for (i = 0; i < NSTR; i++)
		free(x->str[i]);
	memset(x, 0, sizeof(*x));
}

static int ext_string(struct ext *x, enum key k, const char *s, size_t n)
{
	char *copy = malloc(n + 1);

	if (!copy)
		return CRIMP_ENOMEM;
	get_text(copy, s, n);
	free(x->str[k]);
	x->str[k] = copy;
	x->set |= BIT(k);
	return 0;
}

static int ext_value(struct ext *x, enum key k, const char *s, size_t n)
{
	if (!n) {
		x->set &= ~BIT(k);
		x->cleared |= BIT(k);
		return 0;
	}
	switch (k) {
	case K_UID:
	case K_GID:
	case K_SIZE:
		if (get_decimal(&x->num[k], s, s + n) != s + n)
			return CRIMP_EPAX;
		break;
	case K_MTIME:
		if (get_time(x, s, s + n))
			return CRIMP_EPAX;
		break;
	default:
		/* Programs would disagree on where such a name ends. */
		if (memchr(s, 0, n))
			return CRIMP_EPAX;
		return ext_string(x, k, s, n);
	}
	x->set |= BIT(k);
	return 0;
}

/* Returns the header that decides k, or NULL if the plain one does. */
static const struct ext *ext_for(const struct crimp_tar *t, enum key k)
{
	if (t->local.set & BIT(k))
		return &t->local;
	if (t->global.set & ~t->local.cleared & BIT(k))
		return &t->global;
	return NULL;
}

static int add_attr(struct crimp_tar *t, const struct crimp_tar_attr *a)
{
	size_t n = sizeof(SPARSE_KEY) - 1;

	/* The data of a sparse file would pass for its contents. */
	if (a->klen >= n && !memcmp(a->key, SPARSE_KEY, n))
		return CRIMP_EUNSUP;
	if (t->nattr == t->attr_cap) {
		size_t cap = t->attr_cap ? 2 * t->attr_cap : 4;
		void *p = realloc(t->attr, cap * sizeof(*a));

		if (!p)
			return CRIMP_ENOMEM;
		t->attr = p;
		t->attr_cap = cap;
	}
	t->attr[t->nattr++] = *a;
	return 0;
}

/* A record is "LENGTH KEY=VALUE\n", and LENGTH counts all of it. */
static int get_records(struct crimp_tar *t, struct ext *x, const char *s,
		       size_t n)
{
	const char *end = s + n, *p, *nl, *eq;
	struct crimp_tar_attr a;
	enum key k;
	u64 len;
	int err = 0;

	for (; s < end && !err; s = nl + 1) {
		p = get_decimal(&len, s, end);
		if (!p || len > (u64)(end - s) || len < (u64)(p - s) + 2)
			return CRIMP_EPAX;
		nl = s + len - 1;
		if (*p != ' ' || *nl != '\n')
			return CRIMP_EPAX;
		a.key = p + 1;
		eq = memchr(a.key, '=', nl - a.key);
		if (!eq || eq == a.key)
			return CRIMP_EPAX;
		a.klen = eq - a.key;
		a.val = eq + 1;
		a.vlen = nl - a.val;

		k = cr_pax_key(a.key, a.klen);
		if (k != NKEY)
			err = ext_value(x, k, a.val, a.vlen);
		else if (x == &t->local)
			err = add_attr(t, &a);
	}
	return err;
}

/* Returns 1 for a header, and 0 at the end of the archive. */
static int get_header(struct crimp_tar *t, struct ustar *h)
{
	static const u8 zero[BLOCK];
	int64_t sum;

	/* Many writers leave out the closing blocks. */
	if (t->at == t->len)
		return 0;
	if (t->len - t->at < BLOCK)
		return CRIMP_ETRUNC;
	memcpy(h, t->p + t->at, BLOCK);
	if (!memcmp(h, zero, BLOCK))
		return 0;
	if (get_signed(&sum, FIELD(h->sum)))
		return CRIMP_EHEADER;
	if (sum != cr_tar_sum(h, 0) && sum != cr_tar_sum(h, 1))
		return CRIMP_ESUM;
	t->at += BLOCK;
	return 1;
}

static const char *get_data(struct crimp_tar *t, u64 size)
{
	const u8 *p = t->p + t->at;
	size_t left = t->len - t->at;

	if (size > left || PADDING(size) > left - size)
		return NULL;
	t->at += size + PADDING(size);
	return (const char *)p;
}

static int get_extension(struct crimp_tar *t, const struct ustar *h)
{
	const char *s;
	u64 n;
	int err = get_unsigned(&n, FIELD(h->size), INT64_MAX);

	if (err)
		return err;
	s = get_data(t, n);
	if (!s)
		return CRIMP_ETRUNC;
	switch (h->type) {
	case T_GNU_NAME:
		return ext_string(&t->local, K_PATH, s, n);
	case T_GNU_LINK:
		return ext_string(&t->local, K_LINK, s, n);
	case T_PAX_GLOBAL:
		return get_records(t, &t->global, s, n);
	default:
		return get_records(t, &t->local, s, n);
	}
}

static char *pick_string(const struct crimp_tar *t, enum key k, char *plain)
{
	const struct ext *x = ext_for(t, k);

	return x ? x->str[k] : plain;
}

/* A field that a record replaces may hold anything, so it is not parsed. */
static int pick_number(const struct crimp_tar *t, enum key k, u64 *v,
		       const char *f, size_t n)
{
	const struct ext *x = ext_for(t, k);

	if (!x)
		return get_unsigned(v, f, n, INT64_MAX);
	*v = x->num[k];
	return 0;
}

static void get_names(struct crimp_tar *t, const struct ustar *h,
		      struct crimp_tar_ent *e)
{
	size_t n = 0;
	char *path;

	/* GNU has a space after "ustar", and keeps other things in prefix. */
	if (!memcmp(h->magic, "ustar", 6) && h->prefix[0]) {
		n = get_text(t->path, FIELD(h->prefix));
		t->path[n++] = '/';
	}
	get_text(t->path + n, FIELD(h->name));
	get_text(t->link, FIELD(h->link));
	t->uname[0] = t->gname[0] = 0;
	if (!memcmp(h->magic, "ustar", 5)) {
		get_text(t->uname, FIELD(h->uname));
		get_text(t->gname, FIELD(h->gname));
	}

	e->path = path = pick_string(t, K_PATH, t->path);
	e->link = pick_string(t, K_LINK, t->link);
	e->uname = pick_string(t, K_UNAME, t->uname);
	e->gname = pick_string(t, K_GNAME, t->gname);

	/* Before ustar, only the final slash marked a directory. */
	n = strlen(path);
	if (h->type == T_OLD_FILE && n && path[n - 1] == '/')
		e->type = CRIMP_TAR_DIR;
	else if (h->type == T_OLD_FILE || h->type == T_CONTIGUOUS)
		e->type = CRIMP_TAR_FILE;
	else
		e->type = (u8)h->type;
	if (e->type == CRIMP_TAR_DIR)
		while (n > 1 && path[n - 1] == '/')
			path[--n] = 0;
}

static int get_entry(struct crimp_tar *t, const struct ustar *h,
		     struct crimp_tar_ent *e)
{
	const struct ext *x = ext_for(t, K_MTIME);
	u64 mode, size = 0, major = 0, minor = 0;
	int err;

	memset(e, 0, sizeof(*e));
	get_names(t, h, e);

	err = get_unsigned(&mode, FIELD(h->mode), UINT32_MAX);
	if (!err)
		err = pick_number(t, K_UID, &e->uid, FIELD(h->uid));
	if (!err)
		err = pick_number(t, K_GID, &e->gid, FIELD(h->gid));
	if (!err && HAS_DATA(e->type))
		err = pick_number(t, K_SIZE, &size, FIELD(h->size));
	if (!err && !x)
		err = get_signed(&e->mtime, FIELD(h->mtime));
	if (!err && IS_DEVICE(e->type)) {
		err = get_unsigned(&major, FIELD(h->major), UINT32_MAX);
		if (!err)
			err = get_unsigned(&minor, FIELD(h->minor), UINT32_MAX);
	}
	if (err)
		return err;

	if (x) {
		e->mtime = x->sec;
		e->mtime_ns = x->ns;
	}
	e->mode = mode & MODE_BITS;
	e->major = major;
	e->minor = minor;
	e->attr = t->attr;
	e->nattr = t->nattr;
	e->size = size;
	e->data = get_data(t, size);
	return e->data ? 0 : CRIMP_ETRUNC;
}

int crimp_tar_next(struct crimp_tar *t, struct crimp_tar_ent *e)
{
	struct ustar h;
	int r, owed = 0;

	if (t->err)
		return t->err;
	ext_clear(&t->local);
	t->nattr = 0;

	while ((r = get_header(t, &h)) > 0) {
		switch (h.type) {
		case T_PAX:
		case T_GNU_NAME:
		case T_GNU_LINK:
			owed = 1;
			/* fall through */
		case T_PAX_GLOBAL:
			r = get_extension(t, &h);
			break;
		case T_GNU_SPARSE:
			r = CRIMP_EUNSUP;
			break;
		default:
			r = get_entry(t, &h, e);
			if (!r)
				return 1;
		}
		if (r)
			break;
	}
	if (!r && owed)
		r = CRIMP_ETRUNC;
	t->err = r;
	return r;
}

struct crimp_tar *crimp_tar_open(const void *src, size_t n)
{
	struct crimp_tar *t = calloc(1, sizeof(*t));

	if (t) {
		t->p = src;
		t->len = n;
	}
	return t;
}

void crimp_tar_rewind(struct crimp_tar *t)
{
	ext_clear(&t->global);
	ext_clear(&t->local);
	t->at = 0;
	t->err = 0;
}

void crimp_tar_close(struct crimp_tar *t)
{
	if (!t)
		return;
	crimp_tar_rewind(t);
	free(t->attr);
	free(t);
}

int crimp_tar_find(struct crimp_tar *t, const char *path,
		   struct crimp_tar_ent *e)
{
	size_t i, found = 0;
	int r;

	crimp_tar_rewind(t);
	for (i = 1; (r = crimp_tar_next(t, e)) > 0; i++)
		if (!strcmp(e->path, path))
			found = i;
	if (r)
		return r;
	if (!found)
		return CRIMP_ENOENT;

	/* Seeking back would keep global headers that come after the entry. */
	crimp_tar_rewind(t);
	while (found--) {
		r = crimp_tar_next(t, e);
		if (r < 0)
			return r;
	}
	return 0;
}

int crimp_tar_clean(char *dst, size_t cap, const char *path)
{
	size_t at = 0, n;

	if (*path == '/')
		return CRIMP_EPATH;
	if (cap < 2)
		return CRIMP_ELIMIT;

	/* Each part is copied with a slash, and the last slash becomes the NUL. */
	for (; *path; path += n + strspn(path + n, "/")) {
		n = strcspn(path, "/");
		if (n == 1 && path[0] == '.')
			continue;
		if (n == 2 && path[0] == '.' && path[1] == '.') {
			if (!at)
				return CRIMP_EPATH;
			at--;
			while (at && dst[at - 1] != '/')
				at--;
			continue;
		}
		if (n >= cap - at)
			return CRIMP_ELIMIT;
		memcpy(dst + at, path, n);
		at += n;
		dst[at++] = '/';
	}
	if (at)
		dst[at - 1] = 0;
	else
		strcpy(dst, ".");
	return 0;
}
