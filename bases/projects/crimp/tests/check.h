#ifndef CHECK_H
#define CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#include "crimp.h"

#define TEST(suite, name) \
	void suite##_##name(void **state __attribute__((unused)))

/* A string literal as a pointer and a length, NULs included. */
#define S(lit)		(lit), sizeof(lit) - 1
#define BUF(b)		(b).p, (b).len

#define HERE		__FILE__, __LINE__
#define EQ(got, want)	check_int(HERE, #got, got, want)
#define OK(got)		check_int(HERE, #got, got, CRIMP_OK)
#define STR(got, want)	check_str(HERE, #got, got, want)
#define MEM(...)	check_mem(HERE, __VA_ARGS__)
#define WITHIN(got, min, max)	check_range(HERE, #got, got, min, max)
#define AT_MOST(got, max)	WITHIN(got, 0, max)

void check_int(const char *file, int line, const char *what, long long got,
	       long long want);
void check_range(const char *file, int line, const char *what, long long got,
		 long long min, long long max);
void check_str(const char *file, int line, const char *what, const char *got,
	       const char *want);
void check_mem(const char *file, int line, const void *got, size_t glen,
	       const void *want, size_t wlen);

/* Empty when a test starts, and freed when it ends. */
extern struct crimp_buf in, out, back;

/* These append, and give the same bytes each time. */
void hex(struct crimp_buf *b, const char *digits);
void noise(struct crimp_buf *b, size_t n, uint32_t seed);
void prose(struct crimp_buf *b, size_t n);

#define HEX(b, digits)	check_hex(HERE, &(b), digits)

void check_hex(const char *file, int line, const struct crimp_buf *got,
	       const char *digits);

#endif
