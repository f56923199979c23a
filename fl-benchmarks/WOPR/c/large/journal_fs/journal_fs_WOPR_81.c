// SPDX-License-Identifier: Apache-2.0

#include <stdint.h>
#include <string.h>

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, run_operation, model_links, model_blocks, model_open)
#pragma vfit specification(model_apply, check_name, check_usage)

/*
 * A file system with one directory, hard links and sparse files.  Each call
 * is a transaction, which a loss of power leaves either whole or undone.
 */

#define BSIZE		16
#define NDIRECT		2
#define NINDIRECT	4
#define MAXFILE		((NDIRECT + NINDIRECT) * BSIZE)
#define NINODES		6
#define IPB		2
#define ROOTINO		1
#define NDATA		12
#define NLOG		12

#define MAPBLK		1
#define INOBLK		2
#define DATABLK		(INOBLK + NINODES / IPB)
#define HEADBLK		(DATABLK + NDATA)
#define NBLOCKS		(HEADBLK + 1 + NLOG)

enum { FS_NOENT = -1, FS_EXIST = -2, FS_NOSPC = -3, FS_FBIG = -4, FS_IO = -5 };

struct inode {
	uint8_t		nlink;
	uint8_t		size;
	uint8_t		direct[NDIRECT];
	uint8_t		indirect;
};

struct direntry {
	uint8_t		ino;
	char		name;
};

#define DIRSIZE		((int)sizeof(struct direntry))

static uint8_t	disk[NBLOCKS][BSIZE];
static int	power = -1;		/* writes left; negative for no limit */
static uint8_t	log_data[NLOG][BSIZE];
static uint8_t	log_home[NLOG];
static int	log_count;

static int
disk_write(int bno, const uint8_t *data)
{
	if (power == 0)
		return FS_IO;
	if (power > 0)
		power--;
	memcpy(disk[bno], data, BSIZE);
	return 0;
}

static const uint8_t *
block_read(int bno)
{
	int i;

	for (i = log_count - 1; i >= 0; i--)
		if (log_home[i] == bno)
			return log_data[i];
	return disk[bno];
}

static uint8_t *
block_modify(int bno)
{
	int i;

	for (i = 0; i < log_count && log_home[i] != bno; i++)
		continue;
	if (i == log_count) {
		log_home[i] = bno;
		memcpy(log_data[i], disk[bno], BSIZE);
		log_count++;
	}
	return log_data[i];
}

static void
log_replay(void)
{
	uint8_t head[BSIZE];
	unsigned int i;

	memcpy(head, disk[HEADBLK], BSIZE);
	if (head[0] == 0)
		return;
	for (i = 1; i <= head[0]; i++)
		disk_write(head[i], disk[HEADBLK + i]);
	head[0] = 0;
	disk_write(HEADBLK, head);
}

static int
log_end(int result)
{
	uint8_t head[BSIZE] = { 0 };
	int error, i, n;

	n = log_count;
	log_count = 0;
	if (result < 0 || n == 0)
		return result;
	for (i = 1; i <= n; i++) {
		head[i] = log_home[i - 1];
		disk_write(HEADBLK + i, log_data[i - 1]);
	}
	head[0] = n;
	if ((error = disk_write(HEADBLK, head)) != 0)
		return error;
	log_replay();
	return result;
}

static int
block_alloc(void)
{
	const uint8_t *map;
	uint8_t mask;
	int i;

	map = block_read(MAPBLK);
	for (i = 0; i < NDATA; i++) {
		mask = 1 << (i % 8);
		if ((map[i / 8] & mask) == 0) {
			block_modify(MAPBLK)[i / 8] |= mask;
			memset(block_modify(DATABLK + i), 0, BSIZE);
			return DATABLK + i;
		}
	}
	return FS_NOSPC;
}

static void
block_free(uint8_t *slot)
{
	unsigned int bit;

	if (*slot == 0)
		return;
	bit = *slot - DATABLK;
	block_modify(MAPBLK)[bit / 8] &= ~(1 << (bit % 8));
	*slot = 0;
}

static void
inode_load(int ino, struct inode *ip)
{
	memcpy(ip, block_read(INOBLK + ino / IPB) + ino % IPB * sizeof(*ip),
	    sizeof(*ip));
}

static void
inode_store(int ino, const struct inode *ip)
{
	memcpy(block_modify(INOBLK + ino / IPB) + ino % IPB * sizeof(*ip), ip,
	    sizeof(*ip));
}

static int
inode_block(const struct inode *ip, int lbn)
{
	if (lbn < NDIRECT)
		return ip->direct[lbn];
	if (ip->indirect == 0)
		return 0;
	return block_read(ip->indirect)[lbn - NDIRECT];
}

static int
inode_grow(struct inode *ip, int lbn)
{
	int bno;

	if (lbn >= NDIRECT && ip->indirect == 0) {
		if ((bno = block_alloc()) < 0)
			return bno;
		ip->indirect = bno;
	}
	if ((bno = block_alloc()) < 0)
		return bno;
	if (lbn < NDIRECT)
		ip->direct[lbn] = bno;
	else
		block_modify(ip->indirect)[lbn - NDIRECT] = bno;
	return bno;
}

static void
inode_shrink(struct inode *ip, int size)
{
	uint8_t *table;
	int bno, keep, lbn;
	short tail;

	keep = (size + BSIZE - 1) / BSIZE;
	for (lbn = keep; lbn < NDIRECT; lbn++)
		block_free(&ip->direct[lbn]);
	if (ip->indirect != 0) {
		table = block_modify(ip->indirect);
		for (lbn = NINDIRECT - 1; lbn >= 0; lbn--) {
			if (NDIRECT + lbn >= keep)
				block_free(&table[lbn]);
			else if (table[lbn] != 0)
				break;
		}
		if (lbn < 0)
			block_free(&ip->indirect);
	}
	tail = size % BSIZE;
	if (tail != 0 && (bno = inode_block(ip, keep - 1)) != 0)
		memset(block_modify(bno) + tail, 0, BSIZE - tail);
}

static int
inode_read(int ino, int off, void *buf, int len)
{
	struct inode in;
	uint8_t *dst = buf;
	int bno, done, n;

	inode_load(ino, &in);
	if (off >= in.size)
		return 0;
	if (len > in.size - off)
		len = in.size - off;
	for (done = 0; done < len; done += n, off += n) {
		n = BSIZE - off % BSIZE;
		if (n > len - done)
			n = len - done;
		bno = inode_block(&in, off / BSIZE);
		if (bno == 0)
			memset(dst + done, 0, n);
		else
			memcpy(dst + done, block_read(bno) + off % BSIZE, n);
	}
	return len;
}

static int
inode_write(int ino, int off, const void *buf, int len)
{
	struct inode in;
	const uint8_t *src = buf;
	int bno, end, lbn, n;

	end = off + len;
	if (end > MAXFILE)
		return FS_FBIG;
	inode_load(ino, &in);
	for (lbn = off / BSIZE; lbn <= (end - 1) / BSIZE; lbn++) {
		bno = inode_block(&in, lbn);
		if (bno == 0 && (bno = inode_grow(&in, lbn)) < 0)
			return bno;
		n = BSIZE - off % BSIZE;
		if (off + n > end)
			n = end - off;
		memcpy(block_modify(bno) + off % BSIZE, src, n);
		src += n;
		off = n;
	}
	if (end > in.size)
		in.size = end;
	inode_store(ino, &in);
	return len;
}

static void
inode_relink(int ino, int delta)
{
	struct inode in;

	inode_load(ino, &in);
	in.nlink += delta;
	if (in.nlink == 0) {
		inode_shrink(&in, 0);
		in.size = 0;
	}
	inode_store(ino, &in);
}

/* For a missing name, *offp is where it would go. */
static int
dir_lookup(char name, int *offp)
{
	struct direntry list[MAXFILE / DIRSIZE];
	int i, n;

	n = inode_read(ROOTINO, 0, list, MAXFILE) / DIRSIZE;
	*offp = n * DIRSIZE;
	for (i = n - 1; i >= 0; i--) {
		if (list[i].ino != 0 && list[i].name != name)
			continue;
		*offp = i * DIRSIZE;
		if (list[i].ino != 0)
			return list[i].ino;
	}
	return FS_NOENT;
}

static int
dir_set(int off, char name, int ino)
{
	struct direntry de;
	int n;

	de.ino = ino;
	de.name = name;
	n = inode_write(ROOTINO, off, &de, DIRSIZE);
	return n < 0 ? n : 0;
}

static int
dir_open(char name)
{
	struct inode in;
	int error, ino, off;

	if ((ino = dir_lookup(name, &off)) > 0)
		return ino;
	for (ino = ROOTINO + 1; ino < NINODES; ino++) {
		inode_load(ino, &in);
		if (in.nlink == 0) {
			inode_relink(ino, 1);
			error = dir_set(off, name, ino);
			return error != 0 ? error : ino;
		}
	}
	return FS_NOSPC;
}

void
fs_mount(void)
{
	struct inode root;

	log_replay();
	inode_load(ROOTINO, &root);
	if (root.nlink == 0) {
		inode_relink(ROOTINO, 1);
		log_end(0);
	}
}

int
fs_read(char name, int off, void *buf, int len)
{
	int ino, slot;

	if ((ino = dir_lookup(name, &slot)) < 0)
		return ino;
	return inode_read(ino, off, buf, len);
}

/* Takes 1 to 2 * BSIZE bytes, which the log is sure to hold. */
int
fs_write(char name, int off, const void *buf, int len)
{
	int ino;

	if ((ino = dir_open(name)) < 0)
		return log_end(ino);
	return log_end(inode_write(ino, off, buf, len));
}

int
fs_truncate(char name, int size)
{
	struct inode in;
	int ino, off;

	if ((ino = dir_lookup(name, &off)) < 0)
		return ino;
	if (size > MAXFILE)
		return FS_FBIG;
	inode_load(ino, &in);
	if (size < in.size)
		inode_shrink(&in, size);
	in.size = size;
	inode_store(ino, &in);
	return log_end(0);
}

int
fs_link(char from, char to)
{
	int ino, off;

	if ((ino = dir_lookup(from, &off)) < 0)
		return ino;
	if (dir_lookup(to, &off) > 0)
		return FS_EXIST;
	inode_relink(ino, 1);
	return log_end(dir_set(off, to, ino));
}

int
fs_unlink(char name)
{
	int ino, off;

	if ((ino = dir_lookup(name, &off)) < 0)
		return ino;
	inode_relink(ino, -1);
	return log_end(dir_set(off, 0, 0));
}

int
fs_rename(char from, char to)
{
	int fromoff, ino, tooff, victim;

	if ((ino = dir_lookup(from, &fromoff)) < 0)
		return ino;
	victim = dir_lookup(to, &tooff);
	if (victim == ino)
		return 0;
	if (victim > 0) {
		inode_relink(victim, -1);
		dir_set(tooff, 0, 0);
	}
	return log_end(dir_set(fromoff, to, ino));
}

int
fs_available(void)
{
	const uint8_t *map;
	unsigned int bits;
	int i, n = NDATA;

	map = block_read(MAPBLK);
	for (i = 0; i <= (NDATA - 1) / 8; i++)
		for (bits = map[i]; bits != 0; bits &= bits - 1)
			n--;
	return n;
}

#define NNAMES		5
#define NFILES		(NINODES - ROOTINO - 1)

enum { OP_TRUNCATE, OP_LINK, OP_UNLINK, OP_RENAME, OP_WRITE };

static struct model {
	int		file[NNAMES], size[NFILES + 1], blocks[NFILES + 1];
	int		dirblocks;
	uint8_t		data[NFILES + 1][MAXFILE];
} model;

static int
model_links(int f)
{
	int i, n = 0;

	for (i = 0; i < NNAMES; i++)
		n += model.file[i] == f;
	return n;
}

static int
model_blocks(void)
{
	int f, m, n = model.dirblocks;

	for (f = 1; f <= NFILES; f++) {
		m = model_links(f) > 0 ? model.blocks[f] : 0;
		for (n += m >> NDIRECT != 0; m != 0; m >>= 1)
			n += m & 1;
	}
	return n;
}

static int
model_open(int a)
{
	int f;

	for (f = 1; f <= NFILES && model.file[a] == 0; f++)
		if (model_links(f) == 0) {
			model.file[a] = f;
			model.size[f] = model.blocks[f] = 0;
			model.dirblocks = 1;
			memset(model.data[f], 0, MAXFILE);
		}
	return model.file[a];
}

static int
model_apply(int op, int a, int b, int off, const uint8_t *buf, int len)
{
	int end = off + len, f = op >= OP_WRITE ? model_open(a) : model.file[a];

	if (f == 0)
		return op >= OP_WRITE ? FS_NOSPC : FS_NOENT;
	if ((op >= OP_WRITE && end > MAXFILE) || (op == OP_TRUNCATE && off > MAXFILE))
		return FS_FBIG;
	if (op == OP_LINK && model.file[b] != 0)
		return FS_EXIST;
	if (op >= OP_WRITE) {
		memcpy(model.data[f] + off, buf, len);
		model.size[f] = end > model.size[f] ? end : model.size[f];
		model.blocks[f] |= (2 << (end - 1) / BSIZE) - (1 << off / BSIZE);
		return model_blocks() > NDATA ? FS_NOSPC : len;
	}
	if (op == OP_TRUNCATE) {
		memset(model.data[f] + off, 0, MAXFILE - off);
		model.size[f] = off;
		model.blocks[f] &= (1 << (off + BSIZE - 1) / BSIZE) - 1;
	}
	if (op == OP_UNLINK || (op == OP_RENAME && model.file[b] != f))
		model.file[a] = 0;
	if (op == OP_LINK || op == OP_RENAME)
		model.file[b] = f;
	return 0;
}

static void
check_name(int a, int off, int len)
{
	uint8_t buf[MAXFILE + 1];
	int f = model.file[a], left = model.size[f] > off ? model.size[f] - off : 0, n;

	memset(buf, 0xff, sizeof(buf));
	n = fs_read('a' + a, off, buf, len);
	__VERIFIER_assert(n == (f == 0 ? FS_NOENT : left < len ? left : len));
	__VERIFIER_assert(n <= 0 || (!memcmp(buf, model.data[f] + off, n) && buf[n] == 0xff));
}

static void
check_usage(void)
{
	__VERIFIER_assert(log_count == 0 && disk[HEADBLK][0] == 0);
	__VERIFIER_assert(disk[INOBLK][ROOTINO * sizeof(struct inode)] == 1);
	__VERIFIER_assert(fs_available() == NDATA - model_blocks());
}

static void
run_operation(int step)
{
	static const uint8_t text[] = "Pack my box with five dozen liquor jugs, then 1234567890";
	struct model before = model;
	int op = __VERIFIER_nondet_uchar() % 8;
	int a = __VERIFIER_nondet_uchar() % NNAMES;
	int off = __VERIFIER_nondet_uchar() % (MAXFILE + 8);
	int len = 1 + __VERIFIER_nondet_uchar() % (2 * BSIZE);
	int fuse = __VERIFIER_nondet_uchar() % 64;
	int b = len % NNAMES, got, want;

	want = model_apply(op, a, b, off, text + step, len);
	power = fuse < 10 ? fuse : -1;
	got = op == OP_TRUNCATE ? fs_truncate('a' + a, off) :
	    op == OP_LINK ? fs_link('a' + a, 'a' + b) :
	    op == OP_UNLINK ? fs_unlink('a' + a) :
	    op == OP_RENAME ? fs_rename('a' + a, 'a' + b) :
	    fs_write('a' + a, off, text + step, len);
	__VERIFIER_assert(got == want || (got == FS_IO && want >= 0 && power == 0));
	if (got < 0)
		model = before;
	if (power == 0) {
		power = -1;
		fs_mount();
	}
	check_name(a, 0, MAXFILE);
	check_name(b, off, len);
	check_usage();
}

int
main(void)
{
	int i, steps = 1 + __VERIFIER_nondet_uchar() % 22;

	fs_mount();
	for (i = 0; i < steps; i++)
		run_operation(i);
	for (i = 0; i < NNAMES; i++)
		check_name(i, 0, MAXFILE);
	return 0;
}
