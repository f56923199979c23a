/* The values are from RFC 4648, the Z85 specification and Python's base64. */
#include "check.h"

#define ENC64(src, flags, want) do {				\
	out.len = 0;						\
	OK(crimp_b64_enc(&out, S(src), flags));			\
	MEM(BUF(out), S(want));					\
} while (0)

#define DEC64(src, flags, want) do {				\
	out.len = 0;						\
	OK(crimp_b64_dec(&out, S(src), flags));			\
	MEM(BUF(out), S(want));					\
} while (0)

#define BOTH85(bytes, kind, text) do {				\
	out.len = back.len = 0;					\
	OK(crimp_b85_enc(&out, S(bytes), kind));		\
	MEM(BUF(out), S(text));					\
	OK(crimp_b85_dec(&back, S(text), kind));		\
	MEM(BUF(back), S(bytes));				\
} while (0)

TEST(base64, encodes_the_vectors_of_rfc_4648)
{
	ENC64("", 0, "");
	ENC64("f", 0, "Zg==");
	ENC64("fo", 0, "Zm8=");
	ENC64("foo", 0, "Zm9v");
	ENC64("fooba", 0, "Zm9vYmE=");
}

TEST(base64, decodes_the_vectors_of_rfc_4648)
{
	DEC64("", 0, "");
	DEC64("Zg==", 0, "f");
	DEC64("Zm8=", 0, "fo");
	DEC64("Zm9vYmFy", 0, "foobar");
}

TEST(base64, decodes_the_whole_alphabet)
{
	OK(crimp_b64_dec(&out, S("ABCDEFGHIJKLMNOPQRSTUVWXYZ"
				 "abcdefghijklmnopqrstuvwxyz0123456789+/"), 0));
	HEX(out, "00108310518720928b30d38f41149351559761969b71d79f"
		 "8218a39259a7a29aabb2dbafc31cb3d35db7e39ebbf3dfbf");
}

TEST(base64, url_alphabet)
{
	ENC64("\xfb\xff\xbe", 0, "+/++");
	ENC64("\xfb\xff\xbe", CRIMP_B64_URL, "-_--");
	DEC64("-_--", CRIMP_B64_URL, "\xfb\xff\xbe");
}

TEST(base64, alphabets_do_not_mix)
{
	EQ(crimp_b64_dec(&out, S("Zm9v-_--"), 0), CRIMP_ECHAR);
	EQ(crimp_b64_dec(&out, S("+/++"), CRIMP_B64_URL), CRIMP_ECHAR);
	EQ(out.len, 0);
}

TEST(base64, padding_can_be_left_out)
{
	ENC64("f", CRIMP_B64_NOPAD, "Zg");
	ENC64("fo", CRIMP_B64_NOPAD, "Zm8");
	DEC64("Zg", CRIMP_B64_NOPAD, "f");
	DEC64("Zg==", CRIMP_B64_NOPAD, "f");
}

TEST(base64, mime_lines_have_76_characters)
{
	OK(crimp_buf_fill(&in, 0, 58));
	OK(crimp_b64_enc(&out, BUF(in), CRIMP_B64_MIME));
	EQ(out.len, 84);
	MEM(out.p + 75, 9, S("A\r\nAA==\r\n"));
}

TEST(base64, full_pem_line_gets_one_newline)
{
	OK(crimp_buf_fill(&in, 0xff, 96));
	OK(crimp_b64_enc(&out, BUF(in), CRIMP_B64_PEM));
	EQ(out.len, 130);
	MEM(out.p + 63, 3, S("/\n/"));
	MEM(out.p + 128, 2, S("/\n"));
}

TEST(base64, white_space_needs_a_flag)
{
	EQ(crimp_b64_dec(&out, S("Zm9v\nYg=="), 0), CRIMP_ECHAR);
	DEC64(" Zm9v\r\n\tYg==\n", CRIMP_B64_MIME, "foob");
}

TEST(base64, wrong_padding)
{
	EQ(crimp_b64_dec(&out, S("Zg"), 0), CRIMP_EPAD);
	EQ(crimp_b64_dec(&out, S("Zg="), CRIMP_B64_NOPAD), CRIMP_EPAD);
	EQ(crimp_b64_dec(&out, S("Zm9v="), 0), CRIMP_EPAD);
	EQ(crimp_b64_dec(&out, S("Z=g="), 0), CRIMP_EPAD);
}

TEST(base64, spare_bits_must_be_zero)
{
	EQ(crimp_b64_dec(&out, S("Zh=="), 0), CRIMP_EPAD);
}

TEST(base64, lone_digit_at_the_end)
{
	EQ(crimp_b64_dec(&out, S("Zm9vA"), CRIMP_B64_NOPAD), CRIMP_ETRUNC);
}

TEST(base64, bad_flags_are_refused)
{
	EQ(crimp_b64_enc(&out, S("a"), CRIMP_B64_MIME | CRIMP_B64_PEM),
	   CRIMP_EINVAL);
	EQ(crimp_b64_dec(&out, S("Zg=="), 0x10), CRIMP_EINVAL);
}

TEST(base85, ascii85_text)
{
	BOTH85("hello world", CRIMP_A85, "BOu!rD]j7BEbo7");
}

TEST(base85, short_last_groups)
{
	BOTH85("h", CRIMP_A85, "BE");
	BOTH85("he", CRIMP_A85, "BOq");
	BOTH85("hel", CRIMP_A85, "BOtu");
}

TEST(base85, z_stands_for_a_whole_group_of_zeros)
{
	BOTH85("\0\0\0\0a\0\0\0\0\0\0", CRIMP_A85, "z@/p9-!!!!");
}

TEST(base85, z_inside_a_group)
{
	EQ(crimp_b85_dec(&out, S("BOu!rBz"), CRIMP_A85), CRIMP_ECHAR);
	EQ(out.len, 0);
}

TEST(base85, group_must_fit_in_32_bits)
{
	BOTH85("\xff\xff\xff\xff", CRIMP_A85, "s8W-!");
	EQ(crimp_b85_dec(&out, S("s8W-\""), CRIMP_A85), CRIMP_ERANGE);
}

TEST(base85, lone_digit_at_the_end)
{
	EQ(crimp_b85_dec(&out, S("BOu!rD"), CRIMP_A85), CRIMP_ETRUNC);
}

TEST(base85, frame)
{
	BOTH85("hell", CRIMP_A85_FRAMED, "<~BOu!r~>");
	BOTH85("", CRIMP_A85_FRAMED, "<~~>");
}

TEST(base85, only_the_end_of_the_frame_is_required)
{
	OK(crimp_b85_dec(&out, S("BOu!r~>"), CRIMP_A85_FRAMED));
	MEM(BUF(out), S("hell"));
	EQ(crimp_b85_dec(&out, S("<~BOu!r"), CRIMP_A85_FRAMED), CRIMP_ETRUNC);
}

TEST(base85, only_ascii85_skips_white_space)
{
	OK(crimp_b85_dec(&out, S(" <~BO\nu!r ~>\n"), CRIMP_A85_FRAMED));
	MEM(BUF(out), S("hell"));
	EQ(crimp_b85_dec(&out, S("Xk ~0{"), CRIMP_B85), CRIMP_ECHAR);
}

TEST(base85, rfc_1924_alphabet)
{
	BOTH85("hello world", CRIMP_B85, "Xk~0{Zy<MXa%^M");
	BOTH85("\0\0\0\0", CRIMP_B85, "00000");
}

TEST(base85, z85_example)
{
	BOTH85("\x86\x4f\xd2\x6f\xb5\x59\xf7\x5b", CRIMP_Z85, "HelloWorld");
}

TEST(base85, z85_takes_whole_groups_only)
{
	EQ(crimp_b85_enc(&out, S("abcde"), CRIMP_Z85), CRIMP_ESIZE);
	EQ(crimp_b85_dec(&out, S("HelloWor"), CRIMP_Z85), CRIMP_ETRUNC);
}
