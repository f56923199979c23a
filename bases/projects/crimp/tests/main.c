#include "check.h"

struct crimp_buf in, out, back;

static struct crimp_buf scratch;

void check_int(const char *file, int line, const char *what, long long got,
	       long long want)
{
	if (got == want)
		return;
	print_error("%s: expected %lld, got %lld\n", what, want, got);
	_fail(file, line);
}

void check_range(const char *file, int line, const char *what, long long got,
		 long long min, long long max)
{
	if (got >= min && got <= max)
		return;
	print_error("%s: expected %lld to %lld, got %lld\n", what, min, max, got);
	_fail(file, line);
}

void check_str(const char *file, int line, const char *what, const char *got,
	       const char *want)
{
	if (got && !strcmp(got, want))
		return;
	print_error("%s: expected \"%s\", got \"%s\"\n", what, want,
		    got ? got : "(null)");
	_fail(file, line);
}

static void dump(const char *label, const uint8_t *p, size_t n, size_t from)
{
	size_t i;

	print_error("%8s %zu bytes:", label, n);
	for (i = from; i < n && i < from + 16; i++)
		print_error(" %02x", p[i]);
	print_error("\n");
}

void check_mem(const char *file, int line, const void *got, size_t glen,
	       const void *want, size_t wlen)
{
	const uint8_t *g = got, *w = want;
	size_t i = 0;

	if (glen == wlen && (!glen || !memcmp(g, w, glen)))
		return;
	while (i < glen && i < wlen && g[i] == w[i])
		i++;
	print_error("bytes differ from offset %zu\n", i);
	dump("expected", w, wlen, i);
	dump("got", g, glen, i);
	_fail(file, line);
}

void check_hex(const char *file, int line, const struct crimp_buf *got,
	       const char *digits)
{
	scratch.len = 0;
	hex(&scratch, digits);
	check_mem(file, line, BUF(*got), BUF(scratch));
}

static int nibble(char c)
{
	return c <= '9' ? c - '0' : c - 'a' + 10;
}

void hex(struct crimp_buf *b, const char *s)
{
	OK(crimp_buf_grow(b, strlen(s) / 2));
	for (; *s; s++) {
		if (*s == ' ')
			continue;
		b->p[b->len++] = nibble(s[0]) << 4 | nibble(s[1]);
		s++;
	}
}

#define NEXT(seed)	((seed) = (seed) * 1664525u + 1013904223u)

void noise(struct crimp_buf *b, size_t n, uint32_t seed)
{
	OK(crimp_buf_grow(b, n));
	while (n--)
		b->p[b->len++] = NEXT(seed) >> 24;
}

void prose(struct crimp_buf *b, size_t n)
{
	static const char *const words[16] = {
		"the ", "tide ", "comes ", "in ", "and ", "goes ", "out ",
		"over ", "grey ", "sand ", "while ", "gulls ", "wait ", "for ",
		"small ", "crabs ",
	};
	const char *w = "";
	uint32_t seed = 1;

	OK(crimp_buf_grow(b, n));
	while (n--) {
		if (!*w)
			w = words[NEXT(seed) >> 28];
		b->p[b->len++] = *w++;
	}
}

static int clean_up(void **state)
{
	(void)state;
	crimp_buf_free(&in);
	crimp_buf_free(&out);
	crimp_buf_free(&back);
	crimp_buf_free(&scratch);
	in.max = out.max = back.max = 0;
	return 0;
}

#undef TEST
#define TEST(suite, name)	void suite##_##name(void **state);
#include "all.inc"

#undef TEST
#define TEST(suite, name) \
	{ #suite "." #name, suite##_##name, NULL, clean_up, NULL },

static const struct CMUnitTest tests[] = {
#include "all.inc"
};

int main(int argc, char **argv)
{
	size_t i;

	if (argc < 2)
		return !!cmocka_run_group_tests(tests, NULL, NULL);
	for (i = 0; i < sizeof(tests) / sizeof(*tests); i++) {
		const struct CMUnitTest one[] = { tests[i] };

		if (!strcmp(one->name, argv[1]))
			return !!cmocka_run_group_tests(one, NULL, NULL);
	}
	fprintf(stderr, "no test is named %s\n", argv[1]);
	return 2;
}
