/* Exact streams are from Python's zlib, or encode the parse that is named. */
#include "check.h"

#define FIRST_BLOCK_TYPE	(out.p[0] >> 1 & 3)

static void decodes_to_input(void)
{
	back.len = 0;
	OK(crimp_inflate(&back, BUF(out), NULL));
	MEM(BUF(back), BUF(in));
}

static size_t round_trip(int mode)
{
	out.len = 0;
	OK(crimp_deflate(&out, BUF(in), mode));
	decodes_to_input();
	return out.len;
}

static struct crimp_def *encoder(int mode)
{
	struct crimp_def *z;

	OK(crimp_def_new(&z, &out, mode));
	return z;
}

static void finish(struct crimp_def *z)
{
	OK(crimp_def_flush(z, CRIMP_FINISH));
	crimp_def_free(z);
}

/* The same 200 bytes of noise twice, with zeros between them. */
static void echo_at(size_t dist)
{
	noise(&in, 200, 5);
	OK(crimp_buf_fill(&in, 0, dist - 200));
	noise(&in, 200, 5);
}

TEST(deflate, empty_input)
{
	OK(crimp_deflate(&out, NULL, 0, CRIMP_DEFAULT));
	HEX(out, "0300");
}

TEST(deflate, short_text_uses_the_fixed_codes)
{
	OK(crimp_deflate(&out, S("hello"), CRIMP_DEFAULT));
	HEX(out, "cb48cdc9c90700");
}

TEST(deflate, level_0_stores)
{
	OK(crimp_deflate(&out, S("aaaaaa"), 0));
	HEX(out, "01 0600 f9ff 616161616161");
}

TEST(deflate, stored_blocks_hold_65535_bytes)
{
	OK(crimp_buf_fill(&in, 'x', 65536));
	EQ(round_trip(0), 65536 + 2 * 5);
	MEM(out.p, 5, S("\0\xff\xff\0\0"));
	MEM(out.p + 65540, 6, S("\1\1\0\xfe\xffx"));
}

TEST(deflate, repeated_text_becomes_one_match)
{
	OK(crimp_deflate(&out, S("abcabcabcabc"), CRIMP_DEFAULT));
	HEX(out, "4b4c4a862300");
}

TEST(deflate, length_258_has_its_own_symbol)
{
	OK(crimp_buf_fill(&in, 'x', 259));
	round_trip(CRIMP_DEFAULT);
	HEX(out, "ab180500");
}

TEST(deflate, longer_match_beats_a_nearer_one)
{
	/* abcde- (3,6) + (5,10) */
	OK(crimp_deflate(&out, S("abcde-abc+abcde"), CRIMP_DEFAULT));
	HEX(out, "4b4c4a4e49d50592da601600");
}

TEST(deflate, nearer_match_wins_a_tie)
{
	/* abc- (3,4) + (3,4) */
	OK(crimp_deflate(&out, S("abc-abc+abc"), CRIMP_DEFAULT));
	HEX(out, "4b4c4ad605626d200600");
}

TEST(deflate, lazy_matching_waits_for_a_longer_match)
{
	/* abc-bcdef+a (5,7) */
	OK(crimp_deflate(&out, S("abc-bcdef+abcdef"), CRIMP_DEFAULT));
	HEX(out, "4b4c4ad64d4a4e494dd34e045300");
}

TEST(deflate, level_1_takes_the_first_match)
{
	/* abc-bcdef+ (3,10) (3,7) */
	OK(crimp_deflate(&out, S("abc-bcdef+abcdef"), 1));
	HEX(out, "4b4c4ad64d4a4e494dd306b2801400");
}

TEST(deflate, literal_mode_finds_no_matches)
{
	OK(crimp_deflate(&out, S("aaaaaa"), 6 | CRIMP_LITERAL));
	HEX(out, "4b4c4c4c4c4c0400");
}

TEST(deflate, rle_mode_finds_only_runs)
{
	OK(crimp_deflate(&out, S("abcabcxxxxxx"), 6 | CRIMP_RLE));
	HEX(out, "4b4c4a4e4c4aae000300");
}

TEST(deflate, longer_text_gets_dynamic_codes)
{
	prose(&in, 1000);
	round_trip(CRIMP_DEFAULT);
	EQ(FIRST_BLOCK_TYPE, 2);
}

TEST(deflate, fixed_mode_sends_no_dynamic_codes)
{
	prose(&in, 1000);
	round_trip(6 | CRIMP_FIXED);
	EQ(FIRST_BLOCK_TYPE, 1);
}

TEST(deflate, noise_is_stored)
{
	noise(&in, 2000, 1);
	EQ(round_trip(9), 2005);
}

TEST(deflate, size_is_within_two_percent_of_zlib)
{
	prose(&in, 8000);
	AT_MOST(round_trip(6), 1677 * 102 / 100);
}

TEST(deflate, every_level_round_trips)
{
	int level;

	prose(&in, 600);
	for (level = 1; level <= 9; level++)
		AT_MOST(round_trip(level), 300);
}

TEST(deflate, matches_of_every_length)
{
	size_t n;

	for (n = 3; n <= 258; n++)
		OK(crimp_buf_fill(&in, n & 255, n + 1));
	AT_MOST(round_trip(6 | CRIMP_RLE), 800);
}

TEST(deflate, match_at_the_edge_of_the_window)
{
	echo_at(32768);
	AT_MOST(round_trip(1), 400);
}

TEST(deflate, no_match_beyond_the_window)
{
	echo_at(32769);
	WITHIN(round_trip(1), 400, 600);
}

TEST(deflate, matches_survive_a_slide_of_the_window)
{
	OK(crimp_buf_fill(&in, 0, 97000));
	echo_at(3000);
	AT_MOST(round_trip(1), 500);
}

TEST(deflate, many_literals_make_several_blocks)
{
	prose(&in, 17000);
	round_trip(6 | CRIMP_LITERAL);
	EQ(out.p[0] & 1, 0);
}

TEST(deflate, bad_modes_are_refused)
{
	EQ(crimp_deflate(&out, S("a"), 10), CRIMP_EINVAL);
	EQ(crimp_deflate(&out, S("a"), -1), CRIMP_EINVAL);
	EQ(crimp_deflate(&out, S("a"), 6 | CRIMP_RLE | CRIMP_LITERAL),
	   CRIMP_EINVAL);
}

TEST(deflate, needs_no_more_room_than_it_uses)
{
	size_t n;

	prose(&in, 2000);
	n = round_trip(6);
	out.max = n;
	EQ(round_trip(6), n);
	out.len = 0;
	out.max = n - 1;
	EQ(crimp_deflate(&out, BUF(in), 6), CRIMP_ELIMIT);
	EQ(out.len, 0);
}

TEST(encoder, size_of_the_writes_does_not_matter)
{
	struct crimp_def *z = encoder(9);
	size_t i;

	prose(&in, 1500);
	OK(crimp_buf_fill(&in, '.', 600));
	for (i = 0; i < in.len; i += 7)
		OK(crimp_def_write(z, in.p + i, 7));
	finish(z);
	OK(crimp_deflate(&back, BUF(in), 9));
	MEM(BUF(out), BUF(back));
}

TEST(encoder, sync_ends_with_an_empty_stored_block)
{
	struct crimp_def *z = encoder(6);

	OK(crimp_def_write(z, S("hello")));
	OK(crimp_def_flush(z, CRIMP_SYNC));
	HEX(out, "ca48cdc9c90700 0000ffff");
	crimp_def_free(z);
}

TEST(encoder, sync_keeps_the_history)
{
	struct crimp_def *z = encoder(6);

	echo_at(200);
	OK(crimp_def_write(z, in.p, 200));
	OK(crimp_def_flush(z, CRIMP_SYNC));
	OK(crimp_def_write(z, in.p + 200, 200));
	finish(z);
	AT_MOST(out.len, 205 + 5 + 5);
	decodes_to_input();
}

TEST(encoder, restart_lets_a_new_decoder_join)
{
	struct crimp_def *z = encoder(6);

	prose(&in, 300);
	OK(crimp_def_write(z, BUF(in)));
	OK(crimp_def_flush(z, CRIMP_RESTART));
	out.len = 0;
	OK(crimp_def_write(z, BUF(in)));
	finish(z);
	decodes_to_input();
}

TEST(encoder, dictionary_after_input_is_refused)
{
	struct crimp_def *z = encoder(6);

	OK(crimp_def_write(z, S("a")));
	EQ(crimp_def_dict(z, S("late")), CRIMP_EINVAL);
	crimp_def_free(z);
}

TEST(encoder, nothing_follows_the_finish)
{
	struct crimp_def *z = encoder(6);

	OK(crimp_def_flush(z, CRIMP_FINISH));
	EQ(crimp_def_write(z, S("a")), CRIMP_EINVAL);
	EQ(crimp_def_flush(z, CRIMP_SYNC), CRIMP_EINVAL);
	HEX(out, "0300");
	crimp_def_free(z);
}
