/* Buffers, checksums and Huffman codes. The sums are from Python's zlib. */
#include "check.h"
#include "priv.h"

TEST(error, codes_have_messages)
{
	STR(crimp_strerror(CRIMP_EINVAL), "invalid argument");
	STR(crimp_strerror(CRIMP_ESUM), "wrong checksum");
	STR(crimp_strerror(CRIMP_ENOENT), "not found");
}

TEST(error, other_values_have_messages_too)
{
	STR(crimp_strerror(CRIMP_OK), "no error");
	STR(crimp_strerror(CRIMP_FULL), "no error");
	STR(crimp_strerror(CRIMP_ENOENT - 1), "unknown error");
}

TEST(buf, keeps_its_contents_as_it_grows)
{
	OK(crimp_buf_put(&out, S("abc")));
	OK(crimp_buf_fill(&out, '-', 5000));
	EQ(out.len, 5003);
	AT_MOST(out.len, out.cap);
	MEM(out.p, 5, S("abc--"));
	EQ(out.p[5002], '-');
}

TEST(buf, stops_at_its_limit)
{
	out.max = 4;
	OK(crimp_buf_put(&out, S("abcd")));
	EQ(crimp_buf_put(&out, S("e")), CRIMP_ELIMIT);
	MEM(BUF(out), S("abcd"));
	EQ(out.cap, 4);
}

TEST(buf, refuses_a_size_that_overflows)
{
	OK(crimp_buf_put(&out, S("a")));
	EQ(crimp_buf_grow(&out, SIZE_MAX), CRIMP_ENOMEM);
}

TEST(buf, can_be_used_again_after_free)
{
	OK(crimp_buf_put(&out, S("old")));
	crimp_buf_free(&out);
	OK(crimp_buf_put(&out, S("new")));
	MEM(BUF(out), S("new"));
}

TEST(crc32, check_value)
{
	EQ(crimp_crc32(CRIMP_CRC_INIT, S("123456789")), 0xcbf43926);
}

TEST(crc32, continues_from_an_earlier_result)
{
	u32 crc = crimp_crc32(CRIMP_CRC_INIT, S("1234"));

	crc = crimp_crc32(crc, NULL, 0);
	EQ(crimp_crc32(crc, S("56789")), 0xcbf43926);
}

TEST(crc32, binary_data)
{
	noise(&in, 5000, 1);
	EQ(crimp_crc32(CRIMP_CRC_INIT, BUF(in)), 0x65f08bc4);
}

TEST(crc32, joins_two_pieces)
{
	noise(&in, 5000, 1);
	EQ(crimp_crc32_join(crimp_crc32(0, in.p, 1234),
			    crimp_crc32(0, in.p + 1234, 3766), 3766), 0x65f08bc4);
}

TEST(crc32, joining_nothing_changes_nothing)
{
	EQ(crimp_crc32_join(0xcbf43926, CRIMP_CRC_INIT, 0), 0xcbf43926);
}

TEST(adler32, check_value)
{
	EQ(crimp_adler32(CRIMP_ADLER_INIT, S("123456789")), 0x091e01de);
}

TEST(adler32, continues_from_an_earlier_result)
{
	u32 sum = crimp_adler32(CRIMP_ADLER_INIT, S("1234"));

	EQ(crimp_adler32(sum, S("56789")), 0x091e01de);
}

TEST(adler32, long_run_of_ff_does_not_overflow)
{
	OK(crimp_buf_fill(&in, 0xff, 20000));
	EQ(crimp_adler32(CRIMP_ADLER_INIT, BUF(in)), 0x9f51d664);
}

TEST(adler32, joins_two_pieces)
{
	noise(&in, 5000, 1);
	EQ(crimp_adler32_join(crimp_adler32(1, in.p, 1234),
			      crimp_adler32(1, in.p + 1234, 3766), 3766),
	   0xf9c6a9c9);
}

TEST(huff, codes_of_the_example_in_rfc_1951)
{
	static const u8 lens[] = { 3, 3, 3, 3, 3, 2, 4, 4 };
	/* 010 011 100 101 110 00 1110 1111, each reversed */
	static const u16 want[] = { 2, 6, 1, 5, 3, 0, 7, 15 };
	u16 codes[8];

	cr_huff_codes(codes, lens, 8);
	MEM(codes, sizeof(codes), want, sizeof(want));
}

TEST(huff, frequent_symbols_get_short_codes)
{
	static const u32 freq[] = { 45, 13, 0, 12, 16, 9, 5 };
	u8 lens[7];

	cr_huff_lens(lens, freq, 7, 15);
	MEM(lens, 7, S("\1\3\0\3\3\4\4"));
}

TEST(huff, limit_gives_the_cheapest_code_that_fits)
{
	static const u32 freq[] = { 1, 2, 4, 8, 16, 32 };
	u8 lens[6];

	cr_huff_lens(lens, freq, 6, 4);
	MEM(lens, 6, S("\4\4\4\4\2\1"));
	cr_huff_lens(lens, freq, 6, 3);
	MEM(lens, 6, S("\3\3\3\3\2\2"));
}

TEST(huff, fibonacci_counts_give_a_complete_code_of_15_bits)
{
	u32 freq[24] = { 1, 1 }, kraft = 0;
	u8 lens[24];
	int i;

	for (i = 2; i < 24; i++)
		freq[i] = freq[i - 1] + freq[i - 2];
	cr_huff_lens(lens, freq, 24, 15);
	for (i = 0; i < 24; i++) {
		AT_MOST(lens[i], 15);
		kraft += 32768 >> lens[i];
	}
	EQ(kraft, 32768);
}

TEST(huff, lone_symbol_gets_a_twin)
{
	u8 lens[3];

	cr_huff_lens(lens, (u32[]){ 0, 0, 7 }, 3, 15);
	MEM(lens, 3, S("\1\0\1"));
	cr_huff_lens(lens, (u32[]){ 7, 0, 0 }, 3, 15);
	MEM(lens, 3, S("\1\1\0"));
}

TEST(huff, build_tells_complete_from_incomplete_and_overfull)
{
	struct huff h;

	EQ(cr_huff_build(&h, (u8[]){ 1, 2, 2 }, 3), 0);
	EQ(cr_huff_build(&h, (u8[]){ 1, 2, 3 }, 3), 1);
	EQ(cr_huff_build(&h, (u8[]){ 1, 2, 1 }, 3), CRIMP_ETREE);
}

TEST(huff, peek_waits_for_the_whole_code)
{
	struct huff h;

	OK(cr_huff_build(&h, (u8[]){ 1, 2, 2 }, 3));
	EQ(cr_huff_peek(&h, 1, 1), 0);
	EQ(cr_huff_peek(&h, 3, 2), HIT(2, 2));
}
