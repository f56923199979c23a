/*
 * crimp: DEFLATE, zlib, gzip, tar, base64 and base85, all in memory.
 *
 * A function that returns int fails with a negative CRIMP_E code. There is no
 * global state, so separate objects may be used from separate threads.
 */
#ifndef CRIMP_H
#define CRIMP_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
	CRIMP_OK	= 0,
	CRIMP_MORE	= 1,	/* the input ran out */
	CRIMP_FULL	= 2,	/* the output ran out */

	CRIMP_EINVAL	= -1,
	CRIMP_ENOMEM	= -2,
	CRIMP_ELIMIT	= -3,	/* the output would pass its limit */
	CRIMP_ETRUNC	= -4,
	CRIMP_ETRAIL	= -5,	/* bytes after the end of the stream */
	CRIMP_EMAGIC	= -6,
	CRIMP_EHEADER	= -7,
	CRIMP_EUNSUP	= -8,
	CRIMP_EBLOCK	= -9,	/* bad block type or stored length */
	CRIMP_ETREE	= -10,	/* lengths that make no usable code */
	CRIMP_ECODE	= -11,
	CRIMP_EDIST	= -12,
	CRIMP_ESUM	= -13,
	CRIMP_ESIZE	= -14,
	CRIMP_EDICT	= -15,
	CRIMP_ECHAR	= -16,
	CRIMP_EPAD	= -17,
	CRIMP_ERANGE	= -18,
	CRIMP_EPAX	= -19,
	CRIMP_EPATH	= -20,
	CRIMP_ENOENT	= -21
};

const char *crimp_strerror(int err);

/*
 * Output is appended to a buffer that starts out zeroed. Set max before you
 * unpack data that you do not trust. A call that fails leaves len as it was,
 * except for those on a crimp_def. No input may point into the buffer.
 */
struct crimp_buf {
	uint8_t *p;
	size_t len, cap;
	size_t max;		/* limit on len, or 0 for none */
};

int crimp_buf_grow(struct crimp_buf *b, size_t n);
int crimp_buf_put(struct crimp_buf *b, const void *src, size_t n);
int crimp_buf_fill(struct crimp_buf *b, int c, size_t n);
void crimp_buf_free(struct crimp_buf *b);

/*
 * Checksums. Start with the INIT value, and pass each result to the next call.
 * A join gives the sum of two pieces from their sums and the second's length.
 */
#define CRIMP_CRC_INIT		0u
#define CRIMP_ADLER_INIT	1u

uint32_t crimp_crc32(uint32_t crc, const void *src, size_t n);
uint32_t crimp_crc32_join(uint32_t a, uint32_t b, uint64_t blen);
uint32_t crimp_adler32(uint32_t sum, const void *src, size_t n);
uint32_t crimp_adler32_join(uint32_t a, uint32_t b, uint64_t blen);

/* Raw DEFLATE (RFC 1951): decoding */

struct crimp_io {
	const uint8_t *in;
	size_t in_len;
	uint8_t *out;
	size_t out_len;
};

struct crimp_inf;

struct crimp_inf *crimp_inf_new(void);
void crimp_inf_reset(struct crimp_inf *z);
void crimp_inf_free(struct crimp_inf *z);

/* Presets the history. Allowed only before the first byte of input. */
int crimp_inf_dict(struct crimp_inf *z, const void *dict, size_t n);

/*
 * Advances io, and returns CRIMP_MORE, CRIMP_FULL, or CRIMP_OK at the end of
 * the stream. No byte past that end is taken. An error stays until a reset.
 */
int crimp_inf_run(struct crimp_inf *z, struct crimp_io *io);

/* If used is NULL, the stream must fill src. Otherwise it gets the length. */
int crimp_inflate(struct crimp_buf *out, const void *src, size_t n,
		  size_t *used);

/*
 * Raw DEFLATE: encoding. A mode is a level from 0 (store) to 9 (smallest),
 * or'ed with any of these flags.
 */
#define CRIMP_LEVEL_MASK	0x0f
#define CRIMP_FIXED		0x10	/* no dynamic codes */
#define CRIMP_RLE		0x20	/* matches at distance 1 only */
#define CRIMP_LITERAL		0x40	/* no matches; excludes CRIMP_RLE */
#define CRIMP_DEFAULT		6

enum crimp_flush {
	CRIMP_SYNC,		/* all input so far becomes decodable */
	CRIMP_RESTART,		/* and a new decoder can start from here */
	CRIMP_FINISH
};

struct crimp_def;

/* The encoder appends to out, which the caller may empty between calls. */
int crimp_def_new(struct crimp_def **zp, struct crimp_buf *out, int mode);
void crimp_def_free(struct crimp_def *z);
int crimp_def_dict(struct crimp_def *z, const void *dict, size_t n);

/* How the input is divided between calls has no effect on the output. */
int crimp_def_write(struct crimp_def *z, const void *src, size_t n);
int crimp_def_flush(struct crimp_def *z, enum crimp_flush how);

int crimp_deflate(struct crimp_buf *out, const void *src, size_t n, int mode);

/* zlib (RFC 1950). dict may be NULL if dlen is 0. */

struct crimp_zhead {
	unsigned wbits;		/* log2 of the window size */
	unsigned effort;	/* 0 (fastest) to 3 (smallest) */
	int has_dict;
	uint32_t dict_id;	/* Adler-32 of the dictionary */
};

/* Returns the length of the header. */
int crimp_zlib_head(struct crimp_zhead *h, const void *src, size_t n);
int crimp_zlib(struct crimp_buf *out, const void *src, size_t n, int mode,
	       const void *dict, size_t dlen);
int crimp_unzlib(struct crimp_buf *out, const void *src, size_t n,
		 const void *dict, size_t dlen);

/* gzip (RFC 1952) */

#define CRIMP_OS_UNIX		3
#define CRIMP_OS_UNKNOWN	255

/* An absent field is NULL. After parsing, the others point into the input. */
struct crimp_gzhead {
	const char *name, *comment;
	const uint8_t *extra;
	size_t extra_len;
	uint32_t mtime;
	uint8_t os;
	int text;
	int hcrc;		/* the header has a checksum of its own */
};

int crimp_gzip_head(struct crimp_gzhead *h, const void *src, size_t n,
		    size_t *used);

/* Finds a subfield of extra by its two-letter id, and returns its length. */
int crimp_gzip_field(const struct crimp_gzhead *h, const char *id,
		     const uint8_t **data);

/* Writes one member. h may be NULL. */
int crimp_gzip(struct crimp_buf *out, const void *src, size_t n, int mode,
	       const struct crimp_gzhead *h);

/* Reads all members, and ignores zero bytes after each. */
int crimp_gunzip(struct crimp_buf *out, const void *src, size_t n);

/* Unpacks gzip or zlib, whichever src begins with. */
int crimp_unpack(struct crimp_buf *out, const void *src, size_t n);

/* tar */

enum {
	CRIMP_TAR_FILE		= '0',
	CRIMP_TAR_LINK		= '1',
	CRIMP_TAR_SYMLINK	= '2',
	CRIMP_TAR_CHAR		= '3',
	CRIMP_TAR_BLOCK		= '4',
	CRIMP_TAR_DIR		= '5',
	CRIMP_TAR_FIFO		= '6'
};

enum crimp_tar_fmt {
	CRIMP_USTAR,		/* what does not fit is CRIMP_ERANGE */
	CRIMP_PAX		/* ustar, with extended headers where needed */
};

/* A pax record that has no member in the entry. Neither part ends in NUL. */
struct crimp_tar_attr {
	const char *key;
	size_t klen;
	const char *val;
	size_t vlen;
};

/* For writing, a type of 0 is a file, and a NULL string is empty. */
struct crimp_tar_ent {
	const char *path;	/* read without a directory's final slash */
	const char *link;
	const char *uname, *gname;
	int type;
	uint32_t mode;
	uint64_t uid, gid;
	int64_t mtime;
	uint32_t mtime_ns;	/* counts forward, also before 1970 */
	uint32_t major, minor;
	const void *data;
	size_t size;
	const struct crimp_tar_attr *attr;
	size_t nattr;
};

struct crimp_tar;

/* Reads v7, ustar, pax and GNU archives. src must outlive the reader. */
struct crimp_tar *crimp_tar_open(const void *src, size_t n);
void crimp_tar_rewind(struct crimp_tar *t);
void crimp_tar_close(struct crimp_tar *t);

/*
 * Returns 1 for an entry and 0 at the end. e->data points into the archive;
 * the other pointers last until the next call. An error stays until a rewind.
 */
int crimp_tar_next(struct crimp_tar *t, struct crimp_tar_ent *e);

/*
 * Finds the last entry with this path, which is the one that extraction would
 * leave. path must not point into an entry of t.
 */
int crimp_tar_find(struct crimp_tar *t, const char *path,
		   struct crimp_tar_ent *e);

/*
 * Copies path without ".", ".." and needless slashes. It is CRIMP_EPATH if
 * absolute, or if it climbs above its start. Only the text is looked at, so
 * symbolic links remain the caller's concern.
 */
int crimp_tar_clean(char *dst, size_t cap, const char *path);

int crimp_tar_add(struct crimp_buf *out, const struct crimp_tar_ent *e,
		  enum crimp_tar_fmt fmt);

/* Ends the archive, and pads out to a multiple of `blocks` times 512 bytes. */
int crimp_tar_end(struct crimp_buf *out, unsigned blocks);

/* base64 (RFC 4648). No encoder ends its text with a NUL. */

#define CRIMP_B64_URL		0x1	/* "-_" in place of "+/" */
#define CRIMP_B64_NOPAD		0x2	/* "=" is not written, and optional */
#define CRIMP_B64_MIME		0x4	/* lines of 76, each ending in CR LF */
#define CRIMP_B64_PEM		0x8	/* lines of 64, each ending in LF */

int crimp_b64_enc(struct crimp_buf *out, const void *src, size_t n, int flags);

/* Skips white space only with MIME or PEM. Unused bits must be zero. */
int crimp_b64_dec(struct crimp_buf *out, const char *src, size_t n, int flags);

/* base85 */

enum crimp_b85 {
	CRIMP_A85,		/* "!" to "u", and "z" for four zero bytes */
	CRIMP_A85_FRAMED,	/* the same, between "<~" and "~>" */
	CRIMP_B85,		/* the alphabet of RFC 1924 */
	CRIMP_Z85		/* whole groups of four bytes only */
};

int crimp_b85_enc(struct crimp_buf *out, const void *src, size_t n,
		  enum crimp_b85 kind);

/* The two A85 kinds skip white space, and "<~" is optional, as in PDF. */
int crimp_b85_dec(struct crimp_buf *out, const char *src, size_t n,
		  enum crimp_b85 kind);

#ifdef __cplusplus
}
#endif

#endif
