/*
 * Members as Python's tarfile writes them. A piece is text at an offset, with
 * "~" for NUL. All other bytes are zero, and the last piece gives the length.
 */
struct piece {
	size_t at;
	const char *text;
};

static const struct piece py_file[] = {
	{ 0, "docs/a.txt" },
	{ 100, "0000640~0001750~0000144" },
	{ 124, "00000000006~14524770400~011460~ " },
	{ 156, "0" },
	{ 257, "ustar~00web" },
	{ 297, "staff" },
	{ 512, "hello\n" },
	{ 1024, NULL },
};

static const struct piece py_dir[] = {
	{ 0, "docs/" },
	{ 100, "0000755~0000000~0000000" },
	{ 124, "00000000000~00000000000~006675~ " },
	{ 156, "5" },
	{ 257, "ustar~00" },
	{ 512, NULL },
};

static const struct piece py_symlink[] = {
	{ 0, "latest" },
	{ 100, "0000777~0000000~0000000" },
	{ 124, "00000000000~00000000000~011072~ " },
	{ 156, "2docs/a.txt" },
	{ 257, "ustar~00" },
	{ 512, NULL },
};

static const struct piece py_device[] = {
	{ 0, "sda1" },
	{ 100, "0000660~0000000~0000000" },
	{ 124, "00000000000~00000000000~007752~ " },
	{ 156, "4" },
	{ 257, "ustar~00" },
	{ 329, "0000010~0000001" },
	{ 512, NULL },
};

static const struct piece py_pax[] = {
	{ 0, "././@PaxHeader" },
	{ 100, "0000000~0000000~0000000" },
	{ 124, "00000000062~00000000000~010213~ " },
	{ 156, "x" },
	{ 257, "ustar~00" },
	{ 512, "15 uid=3000000\n"
	       "15 gid=2097152\n"
	       "20 mtime=8589934592\n" },
	{ 1024, "big" },
	{ 1124, "0000644~0000000~0000000" },
	{ 1148, "00000000001~00000000000~006420~ " },
	{ 1180, "0" },
	{ 1281, "ustar~00" },
	{ 1536, "x" },
	{ 2048, NULL },
};

static const struct piece py_gnu[] = {
	{ 0, "old" },
	{ 100, "0000644~\200" },
	{ 113, "-\306\3000000000" },
	{ 124, "00000000000~\377\377\377\377\377\377\377\377\377\377\377\376013702~ " },
	{ 156, "0" },
	{ 257, "ustar  " },
	{ 512, NULL },
};
