#include "check.h"
#include "archives.h"

/* Offsets in a header, from POSIX. */
enum {
	MODE = 100, UID = 108, SIZE = 124, SUM = 148, TYPE = 156,
	MAGIC = 257, PREFIX = 345
};

#define TEN	"0123456789"
#define FIFTY	TEN TEN TEN TEN TEN
#define HUNDRED	FIFTY FIFTY

#define ENT(...)	(&(struct crimp_tar_ent){ __VA_ARGS__ })

static struct crimp_tar *t;
static struct crimp_tar_ent e;

static void sample(const struct piece *p)
{
	const struct piece *last = p;
	size_t base = in.len, i;

	while (last->text)
		last++;
	OK(crimp_buf_fill(&in, 0, last->at));
	for (; p < last; p++)
		for (i = 0; p->text[i]; i++)
			if (p->text[i] != '~')
				in.p[base + p->at + i] = p->text[i];
}

/* Changes the header at `base` in `in`, and mends its checksum. */
static void patch(size_t base, size_t at, const char *s, size_t n)
{
	uint8_t *h = in.p + base;
	unsigned sum = 0, i;

	memcpy(h + at, s, n);
	memset(h + SUM, ' ', 8);
	for (i = 0; i < 512; i++)
		sum += h[i];
	sprintf((char *)h + SUM, "%06o", sum);
}

static void member(char type, const char *name, const char *data)
{
	size_t base = in.len, n = strlen(data);
	char *h;

	OK(crimp_buf_fill(&in, 0, 512 + (n + 511) / 512 * 512));
	h = (char *)in.p + base;
	memcpy(h, name, strlen(name));
	sprintf(h + SIZE, "%011o", (unsigned)n);
	h[TYPE] = type;
	memcpy(h + 512, data, n);
	patch(base, MAGIC, S("ustar\0" "00"));
}

static int next(void)
{
	return crimp_tar_next(t, &e);
}

static int first(const struct crimp_buf *b)
{
	t = crimp_tar_open(BUF(*b));
	return next();
}

static void done(void)
{
	crimp_tar_close(t);
	t = NULL;
}

static int verdict(void)
{
	int r = first(&in);

	done();
	return r;
}

static int with_records(const char *records)
{
	in.len = 0;
	member('x', "pax", records);
	member('0', "plain", "");
	return first(&in);
}

static int records_verdict(const char *records)
{
	int r = with_records(records);

	done();
	return r;
}

static const char *written_records(const struct crimp_tar_ent *ent)
{
	out.len = 0;
	OK(crimp_tar_add(&out, ent, CRIMP_PAX));
	EQ(out.p[TYPE], 'x');
	return (const char *)out.p + 512;
}

static const char *clean(const char *path)
{
	static char dst[32];

	OK(crimp_tar_clean(dst, sizeof(dst), path));
	return dst;
}

TEST(untar, file)
{
	sample(py_file);
	EQ(first(&in), 1);
	STR(e.path, "docs/a.txt");
	EQ(e.type, CRIMP_TAR_FILE);
	EQ(e.mode, 0640);
	EQ(e.uid, 1000);
	EQ(e.gid, 100);
	EQ(e.mtime, 1700000000);
	STR(e.uname, "web");
	STR(e.gname, "staff");
	MEM(e.data, e.size, S("hello\n"));
	done();
}

TEST(untar, entries_come_in_order_until_a_zero_block)
{
	sample(py_dir);
	sample(py_symlink);
	OK(crimp_buf_fill(&in, 0, 1024));
	sample(py_file);
	EQ(first(&in), 1);
	STR(e.path, "docs");
	EQ(e.type, CRIMP_TAR_DIR);
	EQ(next(), 1);
	STR(e.link, "docs/a.txt");
	EQ(next(), 0);
	EQ(next(), 0);
	done();
}

TEST(untar, device_numbers)
{
	sample(py_device);
	EQ(first(&in), 1);
	EQ(e.major, 8);
	EQ(e.minor, 1);
	done();
}

TEST(untar, prefix_joins_a_full_name)
{
	member('0', HUNDRED, "");
	patch(0, PREFIX, S("a/b"));
	EQ(first(&in), 1);
	STR(e.path, "a/b/" HUNDRED);
	done();
}

TEST(untar, gnu_header_has_no_prefix)
{
	sample(py_gnu);
	patch(0, PREFIX, S("14524770400"));
	EQ(first(&in), 1);
	STR(e.path, "old");
	done();
}

TEST(untar, v7_types_come_from_the_name)
{
	member(0, "dir/", "");
	member(0, "file", "");
	patch(0, MAGIC, S("\0\0\0\0\0\0\0\0junk"));
	EQ(first(&in), 1);
	EQ(e.type, CRIMP_TAR_DIR);
	STR(e.uname, "");
	EQ(next(), 1);
	EQ(e.type, CRIMP_TAR_FILE);
	done();
}

TEST(untar, size_of_a_link_is_ignored)
{
	member('1', "link", "");
	patch(0, SIZE, S("00000001000"));
	member('0', "after", "");
	EQ(first(&in), 1);
	EQ(e.size, 0);
	EQ(next(), 1);
	STR(e.path, "after");
	done();
}

TEST(untar, numbers_may_be_padded_with_spaces)
{
	member('0', "a", "");
	patch(0, MODE, S(" 100644 "));
	EQ(first(&in), 1);
	EQ(e.mode, 0644);
	done();
}

TEST(untar, number_that_is_not_octal)
{
	member('0', "a", "");
	patch(0, UID, S("0000008"));
	EQ(verdict(), CRIMP_EHEADER);
}

TEST(untar, gnu_binary_numbers)
{
	sample(py_gnu);
	EQ(first(&in), 1);
	EQ(e.uid, 3000000);
	EQ(e.mtime, -2);
	done();
}

TEST(untar, size_that_is_negative_or_huge)
{
	member('0', "a", "");
	patch(0, SIZE, S("\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff"));
	EQ(verdict(), CRIMP_ERANGE);
	patch(0, SIZE, S("\x80\0\0\1\0\0\0\0\0\0\0\0"));
	EQ(verdict(), CRIMP_ERANGE);
}

TEST(untar, wrong_checksum_stays_an_error)
{
	sample(py_file);
	in.p[0] = 'D';
	EQ(first(&in), CRIMP_ESUM);
	EQ(next(), CRIMP_ESUM);
	done();
}

TEST(untar, signed_checksum_is_accepted)
{
	/* As signed chars, the two new bytes add up to zero. */
	sample(py_file);
	memcpy(in.p + 10, "\x7f\x81", 2);
	EQ(verdict(), 1);
}

TEST(untar, archive_cut_short)
{
	sample(py_file);
	in.len = 1023;
	EQ(verdict(), CRIMP_ETRUNC);
	in.len = 515;
	EQ(verdict(), CRIMP_ETRUNC);
	in.len = 511;
	EQ(verdict(), CRIMP_ETRUNC);
}

TEST(untar, gnu_long_name_and_link)
{
	member('K', "././@LongLink", "to/" HUNDRED);
	member('L', "././@LongLink", "from/" HUNDRED);
	member('2', "from/012", "");
	EQ(first(&in), 1);
	STR(e.path, "from/" HUNDRED);
	STR(e.link, "to/" HUNDRED);
	done();
}

TEST(untar, sparse_files_are_refused)
{
	member('S', "holes", "");
	EQ(verdict(), CRIMP_EUNSUP);
	EQ(records_verdict("22 GNU.sparse.major=1\n"), CRIMP_EUNSUP);
}

TEST(untar, find_takes_the_last_of_a_name)
{
	member('0', "a", "old");
	member('0', "a", "new");
	member('0', "b", "other");
	t = crimp_tar_open(BUF(in));
	OK(crimp_tar_find(t, "a", &e));
	MEM(e.data, e.size, S("new"));
	EQ(crimp_tar_find(t, "c", &e), CRIMP_ENOENT);
	done();
}

TEST(pax, large_numbers)
{
	sample(py_pax);
	EQ(first(&in), 1);
	EQ(e.uid, 3000000);
	EQ(e.gid, 2097152);
	EQ(e.mtime, 8589934592);
	done();
}

TEST(pax, record_applies_to_one_entry)
{
	member('x', "pax", "14 path=a=b\nc\n");
	member('0', "one", "");
	member('0', "two", "");
	EQ(first(&in), 1);
	STR(e.path, "a=b\nc");
	EQ(next(), 1);
	STR(e.path, "two");
	done();
}

TEST(pax, size_record_decides_the_data)
{
	member('x', "pax", "10 size=2\n");
	member('0', "a", "abcdef");
	EQ(first(&in), 1);
	MEM(e.data, e.size, S("ab"));
	done();
}

TEST(pax, global_record_holds_unless_overridden)
{
	member('g', "pax", "13 uname=all\n");
	member('x', "pax", "13 uname=one\n");
	member('0', "a", "");
	member('0', "b", "");
	EQ(first(&in), 1);
	STR(e.uname, "one");
	EQ(next(), 1);
	STR(e.uname, "all");
	done();
}

TEST(pax, empty_value_cancels_a_global_record)
{
	member('g', "pax", "8 uid=7\n");
	member('x', "pax", "7 uid=\n");
	sample(py_file);
	EQ(first(&in), 1);
	EQ(e.uid, 1000);
	done();
}

TEST(pax, time_is_cut_to_nanoseconds)
{
	EQ(with_records("24 mtime=12.01234567899\n"), 1);
	EQ(e.mtime, 12);
	EQ(e.mtime_ns, 12345678);
	done();
}

TEST(pax, time_before_1970)
{
	EQ(with_records("15 mtime=-1.25\n"), 1);
	EQ(e.mtime, -2);
	EQ(e.mtime_ns, 750000000);
	done();
}

TEST(pax, other_records_become_attributes)
{
	EQ(with_records("6 a=1\n6 b=2\n6 c=3\n6 d=4\n11 pa=five\n"), 1);
	EQ(e.nattr, 5);
	MEM(e.attr[0].val, e.attr[0].vlen, S("1"));
	MEM(e.attr[4].key, e.attr[4].klen, S("pa"));
	MEM(e.attr[4].val, e.attr[4].vlen, S("five"));
	done();
}

TEST(pax, malformed_records)
{
	EQ(records_verdict("7 a=1\n"), CRIMP_EPAX);
	EQ(records_verdict("5 a=1\n"), CRIMP_EPAX);
	EQ(records_verdict("0 a=1\n"), CRIMP_EPAX);
	EQ(records_verdict("6 abc\n"), CRIMP_EPAX);
	EQ(records_verdict("6 =bc\n"), CRIMP_EPAX);
}

TEST(pax, malformed_values)
{
	EQ(records_verdict("9 uid=1x\n"), CRIMP_EPAX);
	EQ(records_verdict("28 uid=18446744073709551616\n"), CRIMP_EPAX);
	EQ(records_verdict("13 mtime=1e9\n"), CRIMP_EPAX);
	EQ(records_verdict("11 mtime=-\n"), CRIMP_EPAX);
}

TEST(pax, header_without_an_entry)
{
	member('x', "pax", "8 uid=7\n");
	EQ(verdict(), CRIMP_ETRUNC);
}

TEST(tar, file)
{
	OK(crimp_tar_add(&out, ENT(.path = "docs/a.txt", .mode = 0640,
				   .uid = 1000, .gid = 100, .mtime = 1700000000,
				   .uname = "web", .gname = "staff",
				   .data = "hello\n", .size = 6), CRIMP_USTAR));
	sample(py_file);
	MEM(BUF(out), BUF(in));
}

TEST(tar, directory_gets_one_slash)
{
	OK(crimp_tar_add(&out, ENT(.path = "docs", .type = CRIMP_TAR_DIR,
				   .mode = 0755), CRIMP_USTAR));
	OK(crimp_tar_add(&out, ENT(.path = "docs/", .type = CRIMP_TAR_DIR,
				   .mode = 040755), CRIMP_PAX));
	sample(py_dir);
	sample(py_dir);
	MEM(BUF(out), BUF(in));
}

TEST(tar, symbolic_link)
{
	OK(crimp_tar_add(&out, ENT(.path = "latest", .type = CRIMP_TAR_SYMLINK,
				   .link = "docs/a.txt", .mode = 0777),
			 CRIMP_USTAR));
	sample(py_symlink);
	MEM(BUF(out), BUF(in));
}

TEST(tar, device)
{
	OK(crimp_tar_add(&out, ENT(.path = "sda1", .type = CRIMP_TAR_BLOCK,
				   .major = 8, .minor = 1, .mode = 0660),
			 CRIMP_USTAR));
	sample(py_device);
	MEM(BUF(out), BUF(in));
}

TEST(tar, long_path_is_divided_at_a_slash)
{
	OK(crimp_tar_add(&out, ENT(.path = "a/b/" HUNDRED), CRIMP_USTAR));
	MEM(out.p, 100, S(HUNDRED));
	STR((char *)out.p + PREFIX, "a/b");
}

TEST(tar, ustar_refuses_what_does_not_fit)
{
	EQ(crimp_tar_add(&out, ENT(.path = HUNDRED "x"), CRIMP_USTAR),
	   CRIMP_ERANGE);
	EQ(crimp_tar_add(&out, ENT(.path = "a", .uid = 010000000), CRIMP_USTAR),
	   CRIMP_ERANGE);
	EQ(crimp_tar_add(&out, ENT(.path = "a", .mtime = -1), CRIMP_USTAR),
	   CRIMP_ERANGE);
	EQ(out.len, 0);
}

TEST(tar, large_numbers_go_into_records)
{
	OK(crimp_tar_add(&out, ENT(.path = "big", .mode = 0644, .uid = 3000000,
				   .gid = 2097152, .mtime = 8589934592,
				   .data = "x", .size = 1), CRIMP_PAX));
	sample(py_pax);
	MEM(BUF(out), BUF(in));
}

TEST(tar, long_names_go_into_records)
{
	STR(written_records(ENT(.path = HUNDRED "x", .uname = TEN TEN TEN "ab")),
	    "111 path=" HUNDRED "x\n42 uname=" TEN TEN TEN "ab\n");
}

TEST(tar, utf8_goes_into_a_record)
{
	STR(written_records(ENT(.path = "caf\xc3\xa9")), "14 path=caf\xc3\xa9\n");
}

TEST(tar, fractions_of_a_second)
{
	STR(written_records(ENT(.path = "a", .mtime = 10, .mtime_ns = 50000000)),
	    "15 mtime=10.05\n");
	STR(written_records(ENT(.path = "a", .mtime = -2, .mtime_ns = 750000000)),
	    "15 mtime=-1.25\n");
}

TEST(tar, record_length_counts_its_own_digits)
{
	struct crimp_tar_attr a[] = { { S("k"), S("1234") }, { S("k"), S("12345") } };

	STR(written_records(ENT(.path = "a", .attr = a, .nattr = 2)),
	    "9 k=1234\n11 k=12345\n");
}

TEST(tar, invalid_entries)
{
	const struct crimp_tar_attr size = { S("size"), S("1") };
	const struct crimp_tar_attr equals = { S("a=b"), S("1") };
	const struct crimp_tar_ent bad[] = {
		{ .path = "" },
		{ .path = "a", .type = 'x' },
		{ .path = "a", .type = CRIMP_TAR_LINK },
		{ .path = "a", .type = CRIMP_TAR_DIR, .data = "x", .size = 1 },
		{ .path = "a", .mtime_ns = 1000000000 },
		{ .path = "a", .attr = &size, .nattr = 1 },
		{ .path = "a", .attr = &equals, .nattr = 1 },
	};
	size_t i;

	for (i = 0; i < sizeof(bad) / sizeof(*bad); i++)
		EQ(crimp_tar_add(&out, &bad[i], CRIMP_PAX), CRIMP_EINVAL);
}

TEST(tar, failed_entry_leaves_nothing)
{
	out.max = 1024;
	EQ(crimp_tar_add(&out, ENT(.path = "a", .mtime = -1), CRIMP_PAX),
	   CRIMP_ELIMIT);
	EQ(out.len, 0);
}

TEST(tar, end_is_two_zero_blocks_and_padding)
{
	OK(crimp_tar_end(&out, 1));
	EQ(out.len, 1024);
	out.len = 0;
	OK(crimp_tar_end(&out, 20));
	OK(crimp_buf_fill(&in, 0, 10240));
	MEM(BUF(out), BUF(in));
	EQ(crimp_tar_end(&out, 0), CRIMP_EINVAL);
}

TEST(tar, survives_gzip_and_base64)
{
	prose(&back, 1500);
	OK(crimp_tar_add(&in, ENT(.path = "d", .type = CRIMP_TAR_DIR), CRIMP_PAX));
	OK(crimp_tar_add(&in, ENT(.path = "d/" HUNDRED "x", .data = back.p,
				  .size = back.len), CRIMP_PAX));
	OK(crimp_tar_end(&in, 1));
	OK(crimp_gzip(&out, BUF(in), CRIMP_DEFAULT, NULL));
	in.len = 0;
	OK(crimp_b64_enc(&in, BUF(out), CRIMP_B64_MIME));

	out.len = 0;
	OK(crimp_b64_dec(&out, (char *)in.p, in.len, CRIMP_B64_MIME));
	in.len = 0;
	OK(crimp_unpack(&in, BUF(out)));
	t = crimp_tar_open(BUF(in));
	OK(crimp_tar_find(t, "d/" HUNDRED "x", &e));
	MEM(e.data, e.size, BUF(back));
	done();
}

TEST(path, dots_and_slashes_are_removed)
{
	STR(clean("./a//b/./c/"), "a/b/c");
	STR(clean("..a/.b/..."), "..a/.b/...");
}

TEST(path, parent_undoes_one_part)
{
	STR(clean("a/bc/../d"), "a/d");
	STR(clean("a/.."), ".");
}

TEST(path, cannot_leave_the_folder)
{
	char dst[32];

	EQ(crimp_tar_clean(dst, sizeof(dst), "/a"), CRIMP_EPATH);
	EQ(crimp_tar_clean(dst, sizeof(dst), "a/../../b"), CRIMP_EPATH);
}

TEST(path, must_fit_with_its_nul)
{
	char dst[5];

	OK(crimp_tar_clean(dst, sizeof(dst), "a/bc"));
	EQ(crimp_tar_clean(dst, sizeof(dst), "a/bcd"), CRIMP_ELIMIT);
}
