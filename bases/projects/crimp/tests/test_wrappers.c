/* Data and sums are from Python's zlib and gzip; headers follow the RFCs. */
#include "check.h"

#define Z_HELLO		"789c cb48cdc9c90700 062c0215"
#define Z_DICT		"78bb 1a0b045d cb403001 1a0b045d"

#define GZ_HEAD		"1f8b 08 00 00000000 00 ff"
#define GZ_BODY		"cb48cdc9c90700 86a61036 05000000"
#define GZ_HELLO	GZ_HEAD GZ_BODY
#define GZ_WORLD	GZ_HEAD "5328cf2fca490100 cb423b4a 06000000"
#define GZ_FULL_HEAD	"1f8b 08 1f 00f15365 02 03 0b00 4142010078 43440200797a" \
			"612e74787400 6e6f746500 09a2"
#define EXTRA		"AB\1\0xCD\2\0yz"

static int unzlib(const char *digits)
{
	in.len = 0;
	hex(&in, digits);
	return crimp_unzlib(&out, BUF(in), NULL, 0);
}

static int gunzip(const char *digits)
{
	in.len = 0;
	hex(&in, digits);
	return crimp_gunzip(&out, BUF(in));
}

TEST(zlib, writes_header_and_checksum)
{
	OK(crimp_zlib(&out, S("hello"), CRIMP_DEFAULT, NULL, 0));
	HEX(out, Z_HELLO);
}

TEST(zlib, header_reflects_the_level)
{
	static const uint8_t want[] = {
		0x01, 0x01, 0x5e, 0x5e, 0x5e, 0x5e, 0x9c, 0xda, 0xda, 0xda,
	};
	int level;

	for (level = 0; level <= 9; level++) {
		out.len = 0;
		OK(crimp_zlib(&out, NULL, 0, level, NULL, 0));
		EQ(out.p[1], want[level]);
	}
}

TEST(zlib, reads_a_stream)
{
	OK(unzlib(Z_HELLO));
	MEM(BUF(out), S("hello"));
}

TEST(zlib, reads_an_empty_stream)
{
	OK(unzlib("789c 0300 00000001"));
	EQ(out.len, 0);
}

TEST(zlib, parses_the_header)
{
	struct crimp_zhead h;

	EQ(crimp_zlib_head(&h, S("\x18\x95")), 2);
	EQ(h.wbits, 9);
	EQ(h.effort, 2);
	EQ(h.has_dict, 0);
}

TEST(zlib, bad_headers)
{
	EQ(unzlib("789d"), CRIMP_EMAGIC);
	EQ(unzlib("7709"), CRIMP_EUNSUP);
	EQ(unzlib("881c"), CRIMP_EHEADER);
}

TEST(zlib, wrong_checksum_discards_the_output)
{
	EQ(unzlib("789c cb48cdc9c90700 062c0216"), CRIMP_ESUM);
	EQ(out.len, 0);
}

TEST(zlib, every_prefix_is_truncated)
{
	size_t n;

	hex(&in, Z_DICT);
	for (n = 0; n < in.len; n++)
		EQ(crimp_unzlib(&out, in.p, n, S("hello world")), CRIMP_ETRUNC);
}

TEST(zlib, trailing_byte)
{
	EQ(unzlib(Z_HELLO "00"), CRIMP_ETRAIL);
}

TEST(zlib, reads_with_a_dictionary)
{
	hex(&in, Z_DICT);
	OK(crimp_unzlib(&out, BUF(in), S("hello world")));
	MEM(BUF(out), S("hello world"));
}

TEST(zlib, missing_or_wrong_dictionary)
{
	EQ(unzlib(Z_DICT), CRIMP_EDICT);
	EQ(crimp_unzlib(&out, BUF(in), S("hello there")), CRIMP_EDICT);
}

TEST(zlib, dictionary_shortens_the_output)
{
	OK(crimp_zlib(&out, S("hello world"), 6, S("hello world")));
	MEM(out.p, 6, S("\x78\xbb\x1a\x0b\x04\x5d"));
	AT_MOST(out.len, 14);
	OK(crimp_unzlib(&back, BUF(out), S("hello world")));
	MEM(BUF(back), S("hello world"));
}

TEST(zlib, failed_write_leaves_nothing)
{
	out.max = 12;
	EQ(crimp_zlib(&out, S("hello"), 6, NULL, 0), CRIMP_ELIMIT);
	EQ(out.len, 0);
}

TEST(gzip, writes_a_plain_member)
{
	OK(crimp_gzip(&out, S("hello"), CRIMP_DEFAULT, NULL));
	HEX(out, GZ_HELLO);
}

TEST(gzip, writes_every_header_field)
{
	struct crimp_gzhead h = {
		.name = "a.txt", .comment = "note", .mtime = 1700000000,
		.extra = (const uint8_t *)EXTRA, .extra_len = 11,
		.os = CRIMP_OS_UNIX, .text = 1, .hcrc = 1,
	};

	OK(crimp_gzip(&out, S("hello"), 9, &h));
	HEX(out, GZ_FULL_HEAD GZ_BODY);
}

TEST(gzip, marks_the_fastest_level)
{
	OK(crimp_gzip(&out, NULL, 0, 1, NULL));
	HEX(out, "1f8b 08 00 00000000 04 ff 0300 00000000 00000000");
}

TEST(gzip, extra_field_is_limited_to_16_bits)
{
	struct crimp_gzhead h = { .extra_len = 65536 };

	OK(crimp_buf_fill(&in, 0, h.extra_len));
	h.extra = in.p;
	EQ(crimp_gzip(&out, S("a"), 6, &h), CRIMP_ERANGE);
}

TEST(gzip, reads_a_member)
{
	OK(gunzip(GZ_HELLO));
	MEM(BUF(out), S("hello"));
}

TEST(gzip, parses_every_header_field)
{
	struct crimp_gzhead h;
	size_t used;

	hex(&in, GZ_FULL_HEAD GZ_BODY);
	OK(crimp_gzip_head(&h, BUF(in), &used));
	EQ(used, 36);
	STR(h.name, "a.txt");
	STR(h.comment, "note");
	MEM(h.extra, h.extra_len, S(EXTRA));
	EQ(h.mtime, 1700000000);
	EQ(h.os, CRIMP_OS_UNIX);
	EQ(h.text, 1);
	EQ(h.hcrc, 1);
}

TEST(gzip, finds_a_subfield)
{
	struct crimp_gzhead h = { .extra = (const uint8_t *)EXTRA };
	const uint8_t *data;

	h.extra_len = 11;
	EQ(crimp_gzip_field(&h, "CD", &data), 2);
	MEM(data, 2, S("yz"));
	EQ(crimp_gzip_field(&h, "AD", &data), CRIMP_ENOENT);
}

TEST(gzip, subfield_must_fit_in_the_extra_field)
{
	struct crimp_gzhead h = { .extra = (const uint8_t *)EXTRA };
	const uint8_t *data;

	for (h.extra_len = 6; h.extra_len < 11; h.extra_len++)
		EQ(crimp_gzip_field(&h, "CD", &data), CRIMP_EHEADER);
}

TEST(gzip, members_are_joined)
{
	OK(gunzip(GZ_HELLO GZ_WORLD));
	MEM(BUF(out), S("hello world"));
}

TEST(gzip, zero_padding_is_ignored)
{
	OK(gunzip(GZ_HELLO "000000"));
	MEM(BUF(out), S("hello"));
}

TEST(gzip, garbage_after_a_member)
{
	EQ(gunzip(GZ_HELLO "0a"), CRIMP_ETRAIL);
	EQ(out.len, 0);
}

TEST(gzip, bad_headers)
{
	EQ(gunzip("1f9d"), CRIMP_EMAGIC);
	EQ(gunzip("1f8b 07 00 00000000 00 ff"), CRIMP_EUNSUP);
	EQ(gunzip("1f8b 08 20 00000000 00 ff"), CRIMP_EHEADER);
}

TEST(gzip, header_checksum_catches_a_changed_name)
{
	hex(&in, GZ_FULL_HEAD GZ_BODY);
	in.p[23] = 'b';
	EQ(crimp_gunzip(&out, BUF(in)), CRIMP_ESUM);
}

TEST(gzip, wrong_checksum)
{
	EQ(gunzip(GZ_HEAD "cb48cdc9c90700 86a61037 05000000"), CRIMP_ESUM);
}

TEST(gzip, wrong_length)
{
	EQ(gunzip(GZ_HEAD "cb48cdc9c90700 86a61036 06000000"), CRIMP_ESIZE);
}

TEST(gzip, every_prefix_is_truncated)
{
	size_t n;

	hex(&in, GZ_FULL_HEAD GZ_BODY);
	for (n = 0; n < in.len; n++)
		EQ(crimp_gunzip(&out, in.p, n), CRIMP_ETRUNC);
}

TEST(unpack, recognises_gzip_and_zlib)
{
	hex(&in, GZ_WORLD);
	OK(crimp_unpack(&out, BUF(in)));
	in.len = 0;
	hex(&in, Z_HELLO);
	OK(crimp_unpack(&out, BUF(in)));
	MEM(BUF(out), S(" worldhello"));
}

TEST(unpack, refuses_plain_text)
{
	EQ(crimp_unpack(&out, S("plain text")), CRIMP_EMAGIC);
}
