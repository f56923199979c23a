/*
 * The streams come from Python's zlib, or were put together bit by bit as
 * RFC 1951 describes.
 */
#include "check.h"

#define HELLO		"cb48cdc9c90700"
#define LONG_CODES	"05e0db922449922ccb7e2b128b9a4756cfdae7ff0100000ef8" \
			"f7dfffefff0f"
/* A final block with a match of 3 bytes at distance 32768. */
#define FARTHEST	"03deff0f00"
#define PROSE_400 \
	"4d50590e842014bbcabb1aa38c92a024809ab9fdd816c11f966eaf10765b922fb664" \
	"ffb3e588b1585dbdb0cb852a02d0b586e8cdedb3a5a35ac1e19bb285dda6ec3e8517" \
	"d928a4ef266b98bd169253da308d83ca13869dc3cae6627c3494331a1ae6a5d3e786" \
	"49aa20216d1d66151120278fbd3a45789a9c7759a00030b07f835cec07fc15f2ea0c" \
	"f588921823e1683dc8a870a75ad878cb1f"

static int decode(const char *digits)
{
	hex(&in, digits);
	return crimp_inflate(&out, BUF(in), NULL);
}

/* Decodes `in` with at most so many bytes of input and output per call. */
static void trickle(size_t istep, size_t ostep)
{
	struct crimp_inf *z = crimp_inf_new();
	struct crimp_io io = { in.p, 0, NULL, 0 };
	uint8_t chunk[512];
	int r = CRIMP_MORE;

	while (r > 0) {
		size_t left = in.p + in.len - io.in;

		if (r == CRIMP_MORE) {
			EQ(left > 0, 1);
			io.in_len = left < istep ? left : istep;
		}
		io.out = chunk;
		io.out_len = ostep;
		r = crimp_inf_run(z, &io);
		if (r == CRIMP_FULL)
			EQ(io.out_len, 0);
		OK(crimp_buf_put(&out, chunk, io.out - chunk));
	}
	crimp_inf_free(z);
	OK(r);
	EQ(io.in - in.p, in.len);
}

/* Puts n bytes of noise in `back`, and a stored block of them in `in`. */
static void history(unsigned n)
{
	uint8_t head[] = { 0, n & 255, n >> 8, ~n & 255, ~n >> 8 & 255 };

	noise(&back, n, 7);
	OK(crimp_buf_put(&in, head, 5));
	OK(crimp_buf_put(&in, BUF(back)));
}

TEST(inflate, empty_block)
{
	OK(decode("0300"));
	EQ(out.len, 0);
}

TEST(inflate, stored_blocks_follow_each_other)
{
	OK(decode("00 0200 fdff 6162  00 0000 ffff  01 0100 feff 63"));
	MEM(BUF(out), S("abc"));
}

TEST(inflate, stored_length_must_match_its_complement)
{
	EQ(decode("01 0200 fcff 6162"), CRIMP_EBLOCK);
}

TEST(inflate, stored_block_cut_short)
{
	EQ(decode("01 0300 fcff 6162"), CRIMP_ETRUNC);
	EQ(out.len, 0);
}

TEST(inflate, reserved_block_type)
{
	EQ(decode("07"), CRIMP_EBLOCK);
}

TEST(inflate, fixed_literals)
{
	OK(decode(HELLO));
	MEM(BUF(out), S("hello"));
}

TEST(inflate, fixed_literals_of_nine_bits)
{
	OK(decode("eb9ff01f00"));
	HEX(out, "8f90ff");
}

TEST(inflate, match_overlaps_its_own_output)
{
	OK(decode("4b4c4a862300"));
	MEM(BUF(out), S("abcabcabcabc"));
}

TEST(inflate, longest_match)
{
	OK(decode("ab180500"));
	OK(crimp_buf_fill(&back, 'x', 259));
	MEM(BUF(out), BUF(back));
}

TEST(inflate, farthest_match_after_the_window_wraps)
{
	history(40000);
	OK(decode(FARTHEST));
	EQ(out.len, 40003);
	MEM(out.p + 40000, 3, back.p + 40000 - 32768, 3);
}

TEST(inflate, farthest_match_needs_a_full_window)
{
	history(32767);
	EQ(decode(FARTHEST), CRIMP_EDIST);
}

TEST(inflate, match_cannot_reach_earlier_contents_of_the_buffer)
{
	OK(crimp_buf_put(&out, S("kept")));
	EQ(decode("4b044200"), CRIMP_EDIST);
	MEM(BUF(out), S("kept"));
}

TEST(inflate, length_symbol_286_is_unused)
{
	EQ(decode("4b1c0300"), CRIMP_ECODE);
}

TEST(inflate, distance_symbol_30_is_unused)
{
	EQ(decode("4b043e00"), CRIMP_ECODE);
}

TEST(inflate, dynamic_block)
{
	OK(decode(PROSE_400));
	prose(&back, 400);
	MEM(BUF(out), BUF(back));
}

TEST(inflate, codes_of_up_to_fifteen_bits)
{
	OK(decode(LONG_CODES));
	MEM(BUF(out), S("aijo"));
}

TEST(inflate, single_distance_code)
{
	OK(decode("0de0db922449922ccb7e2bfeff4f10a105"));
	MEM(BUF(out), S("aaaa"));
}

TEST(inflate, match_in_a_block_without_distance_codes)
{
	EQ(decode("0de0db922449922ccb7e2bfeff4f10810100"), CRIMP_ECODE);
}

TEST(inflate, run_of_lengths_crosses_into_the_distances)
{
	OK(decode("0de3db922449922ccb7e2bd1ff7f045d7103"));
	MEM(BUF(out), S("ababa"));
}

TEST(inflate, fixed_codes_return_after_a_dynamic_block)
{
	OK(decode("aa0010806f4b922449b22cfbadf8ff3f81e02a01"));
	MEM(BUF(out), S("xay"));
}

TEST(inflate, too_many_length_symbols)
{
	EQ(decode("f5e0db922449922ccb02"), CRIMP_ETREE);
}

TEST(inflate, too_many_distance_symbols)
{
	EQ(decode("05fedb922449922ccb02"), CRIMP_ETREE);
}

TEST(inflate, incomplete_code_length_code)
{
	EQ(decode("05e00108000000002000"), CRIMP_ETREE);
}

TEST(inflate, repeat_with_nothing_before_it)
{
	EQ(decode("05e0db922449922ccb5e0000"), CRIMP_ETREE);
}

TEST(inflate, repeat_past_the_last_symbol)
{
	EQ(decode("05e0db922449922ccbfeff7703"), CRIMP_ETREE);
}

TEST(inflate, overfull_literal_code)
{
	EQ(decode("05e0db922449922ccb7e2be2ff7f0402"), CRIMP_ETREE);
}

TEST(inflate, incomplete_distance_code)
{
	EQ(decode("05e1db922449922ccb7e2bfeff4f2011"), CRIMP_ETREE);
}

TEST(inflate, no_code_for_the_end_of_the_block)
{
	EQ(decode("05e0db922449922ccb7e2be2ff7f05"), CRIMP_ETREE);
}

TEST(inflate, every_prefix_is_truncated)
{
	size_t n;

	hex(&in, LONG_CODES);
	for (n = 0; n < in.len; n++)
		EQ(crimp_inflate(&out, in.p, n, NULL), CRIMP_ETRUNC);
}

TEST(inflate, trailing_bytes_are_an_error)
{
	EQ(decode(HELLO "00"), CRIMP_ETRAIL);
}

TEST(inflate, reports_where_the_stream_ends)
{
	size_t used;

	hex(&in, HELLO "ffffffff");
	OK(crimp_inflate(&out, BUF(in), &used));
	EQ(used, 7);
}

TEST(inflate, output_may_reach_the_limit_but_not_pass_it)
{
	out.max = 399;
	EQ(decode(PROSE_400), CRIMP_ELIMIT);
	out.max = 400;
	OK(crimp_inflate(&out, BUF(in), NULL));
	EQ(out.len, 400);
}

TEST(stream, input_one_byte_at_a_time)
{
	hex(&in, PROSE_400);
	trickle(1, 512);
	prose(&back, 400);
	MEM(BUF(out), BUF(back));
}

TEST(stream, output_one_byte_at_a_time)
{
	hex(&in, PROSE_400);
	trickle(512, 1);
	prose(&back, 400);
	MEM(BUF(out), BUF(back));
}

TEST(stream, stored_block_in_pieces)
{
	history(100);
	hex(&in, "0300");
	trickle(3, 2);
	MEM(BUF(out), BUF(back));
}

TEST(stream, error_stays_until_a_reset)
{
	struct crimp_inf *z = crimp_inf_new();
	uint8_t text[8];
	struct crimp_io io = { NULL, 8, text, sizeof(text) };

	hex(&in, "07" HELLO);
	io.in = in.p;
	EQ(crimp_inf_run(z, &io), CRIMP_EBLOCK);
	EQ(crimp_inf_run(z, &io), CRIMP_EBLOCK);
	crimp_inf_reset(z);
	OK(crimp_inf_run(z, &io));
	MEM(text, io.out - text, S("hello"));
	crimp_inf_free(z);
}

TEST(stream, only_the_end_of_a_long_dictionary_counts)
{
	struct crimp_inf *z = crimp_inf_new();
	uint8_t text[3];
	struct crimp_io io = { NULL, 5, text, sizeof(text) };

	noise(&back, 33000, 3);
	hex(&in, FARTHEST);
	io.in = in.p;
	OK(crimp_inf_dict(z, BUF(back)));
	OK(crimp_inf_run(z, &io));
	MEM(text, 3, back.p + 33000 - 32768, 3);
	crimp_inf_free(z);
}

TEST(stream, dictionary_after_input_is_refused)
{
	struct crimp_inf *z = crimp_inf_new();
	struct crimp_io io = { (const uint8_t *)"\3", 1, NULL, 0 };

	EQ(crimp_inf_run(z, &io), CRIMP_MORE);
	EQ(crimp_inf_dict(z, S("late")), CRIMP_EINVAL);
	crimp_inf_free(z);
}
