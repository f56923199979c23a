#ifndef CRIMP_USTAR_H
#define CRIMP_USTAR_H

#include "priv.h"

#define BLOCK		512
#define PADDING(n)	(-(size_t)(n) & (BLOCK - 1))
#define NS_PER_SEC	1000000000u
#define MODE_BITS	07777

#define NAME_LEN	100
#define PREFIX_LEN	155
#define OWNER_LEN	32

/* Text fields lack their NUL when they are full. Numbers are in octal. */
struct ustar {
	char name[NAME_LEN];
	char mode[8];
	char uid[8];
	char gid[8];
	char size[12];
	char mtime[12];
	char sum[8];
	char type;
	char link[NAME_LEN];
	char magic[6];
	char version[2];
	char uname[OWNER_LEN];
	char gname[OWNER_LEN];
	char major[8];
	char minor[8];
	char prefix[PREFIX_LEN];
	char pad[12];
};

typedef char ustar_fills_a_block[sizeof(struct ustar) == BLOCK ? 1 : -1];

#define FIELD(f)	(f), sizeof(f)

enum {
	T_OLD_FILE	= '\0',
	T_CONTIGUOUS	= '7',
	T_PAX		= 'x',
	T_PAX_GLOBAL	= 'g',
	T_GNU_NAME	= 'L',
	T_GNU_LINK	= 'K',
	T_GNU_SPARSE	= 'S'
};

#define IS_DEVICE(t)	((t) == CRIMP_TAR_CHAR || (t) == CRIMP_TAR_BLOCK)
#define IS_LINK(t)	((t) == CRIMP_TAR_LINK || (t) == CRIMP_TAR_SYMLINK)
#define HAS_DATA(t)	((t) < CRIMP_TAR_LINK || (t) > CRIMP_TAR_FIFO)

/* The pax keywords that replace a field of the header. Strings come first. */
enum key {
	K_PATH, K_LINK, K_UNAME, K_GNAME,
	K_UID, K_GID, K_SIZE, K_MTIME,
	NKEY
};

#define NSTR		K_UID

extern const char *const cr_pax_keys[NKEY];

enum key cr_pax_key(const char *s, size_t n);
long cr_tar_sum(const struct ustar *h, int sign);

#endif
