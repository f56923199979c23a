// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, make_input, model_match, model_checksum, model_optimum)
#pragma vfit specification(check_tokens, check_code, check_decoder)

/* A compressor for short blocks of 4-bit samples: LZ77, then canonical Huffman codes. */

#define MAX_BLOCK 80
#define MAX_PACKED 80
#define WINDOW 32
#define MIN_MATCH 3
#define MAX_MATCH 18
#define HASH_SIZE 16
#define LITERALS 16
#define SLOTS 8
#define SYMBOLS (LITERALS + SLOTS)
#define MAX_BITS 7
#define HEADER_BITS 17

enum method { STORED, FIXED, DYNAMIC, METHODS };
enum error { ERR_SPACE = -1, ERR_TRUNCATED = -2, ERR_FORMAT = -3, ERR_CHECKSUM = -4 };

typedef unsigned char byte;

struct bit_writer { byte *next; unsigned long hold; int count; };
struct bit_reader { const byte *next, *end; unsigned long hold; int count, overrun; };
struct token { byte length, value; };

struct code {
    int symbols;
    byte length[SYMBOLS], word[SYMBOLS], sorted[SYMBOLS];
    short count[MAX_BITS + 1];
};

struct encoder {
    int lazy, limit, allowed, method, ntokens;
    short head[HASH_SIZE], chain[MAX_BLOCK];
    struct token tokens[MAX_BLOCK];
    unsigned short main_freq[SYMBOLS], dist_freq[SLOTS];
    struct code main_code[METHODS], dist_code[METHODS];
    long cost[METHODS];
};

static const byte length_base[SLOTS] = { 3, 4, 5, 6, 7, 9, 11, 15 };
static const byte length_extra[SLOTS] = { 0, 0, 0, 0, 1, 1, 2, 2 };
static const byte dist_base[SLOTS] = { 1, 2, 3, 5, 7, 9, 17, 25 };
static const byte dist_extra[SLOTS] = { 0, 0, 1, 1, 1, 3, 3, 3 };

static void put_bits(struct bit_writer *w, unsigned value, int n)
{
    w->hold = (w->hold << n) | value;
    w->count += n;
    while (w->count >= 8) {
        w->count -= 8;
        *w->next++ = (byte)(w->hold >> w->count);
    }
}

static int get_bits(struct bit_reader *r, int n)
{
    while (r->count < n) {
        r->hold <<= 8;
        if (r->next < r->end)
            r->hold |= *r->next++;
        else
            r->overrun = 1;
        r->count += 8;
    }
    r->count -= n;
    return (int)((r->hold >> r->count) & ((1UL << n) - 1));
}

static int checksum(const byte *p, int n)
{
    unsigned sum = 1, total = 0;

    while (n-- > 0) {
        sum += *p++;
        total += sum;
    }
    return (int)(total % 251);
}

static int slot_of(const byte *base, int value)
{
    int slot;

    for (slot = SLOTS - 1; slot >= 1; slot--)
        if (base[slot] <= value)
            return slot;
    return 0;
}

static int hash(const byte *p)
{
    return (p[0] * 7 + p[1] * 3 + p[2]) % HASH_SIZE;
}

static int longest_match(const struct encoder *e, const byte *src, int pos, int n, int *distance)
{
    const byte *p, *q, *stop;
    int best = 0;
    short from;

    if (n - pos < MIN_MATCH)
        return 0;
    stop = n - pos > MAX_MATCH ? src + pos + MAX_MATCH : src + n;
    from = e->head[hash(src + pos)];
    while (from >= 0 && pos - from <= WINDOW && src + pos + best < stop) {
        q = src + from;
        for (p = src + pos; p < stop && *p == *q; p++)
            q++;
        if (q - src - from > best) {
            best = (int)(q - src) - from;
            *distance = pos - from;
        }
        from = e->chain[from];
    }
    return best;
}

static void remember(struct encoder *e, const byte *src, int pos, int n)
{
    short *bucket;

    if (pos + MIN_MATCH <= n) {
        bucket = e->head + hash(src + pos);
        e->chain[pos] = *bucket;
        *bucket = (short)pos;
    }
}

static void tokenize(struct encoder *e, const byte *src, int n)
{
    struct token *t = e->tokens;
    int pos, i, length, later, distance;

    for (i = 0; i < HASH_SIZE; i++)
        e->head[i] = -1;
    for (pos = 0; pos < n; pos += length, t++) {
        length = longest_match(e, src, pos, n, &distance);
        remember(e, src, pos, n);
        if (length < MIN_MATCH || (e->lazy && longest_match(e, src, pos + 1, n, &later) > length)) {
            length = 1;
            t->value = src[pos];
            e->main_freq[t->value]++;
        } else {
            t->value = (byte)distance;
            e->main_freq[LITERALS + slot_of(length_base, length)]++;
            e->dist_freq[slot_of(dist_base, distance)]++;
            for (i = 1; i < length; i++)
                remember(e, src, pos + i, n);
        }
        t->length = (byte)length;
    }
    e->ntokens = (int)(t - e->tokens);
}

static int assign_words(struct code *c)
{
    unsigned next[MAX_BITS + 1], word = 0;
    int offset[MAX_BITS + 1], bits, s, used = 0;

    for (bits = 0; bits <= MAX_BITS; bits++)
        c->count[bits] = 0;
    for (s = 0; s < c->symbols; s++)
        c->count[c->length[s]]++;
    for (bits = 1; bits <= MAX_BITS; bits++) {
        word <<= 1;
        next[bits] = word;
        offset[bits] = used;
        word += c->count[bits];
        used += c->count[bits];
    }
    if (word > 1U << MAX_BITS)
        return ERR_FORMAT;
    for (s = 0; s < c->symbols; s++) {
        bits = c->length[s];
        if (bits != 0) {
            c->word[s] = (byte)next[bits]++;
            c->sorted[offset[bits]] = (byte)s;
            offset[bits]++;
        }
    }
    return used;
}

static void fixed_code(struct code *c, int symbols)
{
    int s;

    c->symbols = symbols;
    for (s = 0; s < symbols; s++)
        c->length[s] = symbols == SLOTS ? 3 : s < 4 || (s >= LITERALS && s <= LITERALS + 3) ? 4 : 5;
    assign_words(c);
}

static void limit_lengths(byte *length, const byte *order, int used, int limit)
{
    long slack;
    int i;

    while (1 << limit < used)
        limit++;
    slack = 1L << limit;
    for (i = 0; i < used; i++) {
        if (length[order[i]] > limit)
            length[order[i]] = (byte)limit;
        slack -= 1L << (limit - length[order[i]]);
    }
    for (i = 0; slack < 0; i++)
        while (slack < 0 && length[order[i]] < limit) {
            length[order[i]]++;
            slack += 1L << (limit - length[order[i]]);
        }
    for (i = used - 1; i >= 0 && slack > 0; i--)
        while (1L << (limit - length[order[i]]) <= slack) {
            slack -= 1L << (limit - length[order[i]]);
            length[order[i]]--;
        }
}

static void dynamic_code(struct code *c, const unsigned short *freq, int symbols, int limit)
{
    unsigned short weight[2 * SYMBOLS];
    byte order[SYMBOLS], parent[2 * SYMBOLS];
    int s, i, node, inner, child, leaf = 0, used = 0;

    c->symbols = symbols;
    for (s = 0; s < symbols; s++) {
        c->length[s] = freq[s] != 0;
        if (freq[s] == 0)
            continue;
        for (i = used++; i > 0 && freq[order[i - 1]] > freq[s]; i--)
            order[i] = order[i - 1];
        order[i] = (byte)s;
    }
    if (used >= 2) {
        inner = used;
        for (node = used; node <= 2 * used - 2; node++) {
            weight[node] = 0;
            for (i = 1; i <= 2; i++) {
                if (leaf < used && (inner == node || freq[order[leaf]] <= weight[inner])) {
                    child = leaf++;
                    weight[child] = freq[order[child]];
                } else
                    child = inner++;
                weight[node] += weight[child];
                parent[child] = (byte)node;
            }
        }
        for (i = 0; i < used; i++)
            for (node = parent[i]; node < 2 * used - 2; node = parent[node])
                c->length[order[i]]++;
        limit_lengths(c->length, order, used, limit);
    }
    assign_words(c);
}

static long coded_cost(const struct encoder *e, int method)
{
    const byte *main_len = e->main_code[method].length, *dist_len = e->dist_code[method].length;
    long bits = 0;
    int s;

    for (s = 0; s < LITERALS; s++)
        bits += e->main_freq[s] * main_len[s];
    for (s = 0; s < SLOTS; s++) {
        bits += e->main_freq[LITERALS + s] * (main_len[LITERALS + s] + length_extra[s]);
        bits += e->dist_freq[s] * (dist_len[s] + dist_extra[s]);
    }
    return bits;
}

/* Without a writer, only measures. */
static int put_table(struct bit_writer *w, const struct code *c)
{
    const byte *p, *end = c->length + c->symbols;
    int run, bits = 0;

    for (p = c->length; p < end; p += run) {
        run = 1;
        while (*p == 0 && run < 8 && p + run < end && p[run] == 0)
            run++;
        bits += *p ? 3 : 6;
        if (w && *p)
            put_bits(w, *p, 3);
        else if (w)
            put_bits(w, run - 1, 6);
    }
    return bits;
}

static void put_tokens(struct bit_writer *w, const struct encoder *e)
{
    const struct code *m = e->main_code + e->method, *d = e->dist_code + e->method;
    const struct token *t;
    int slot;

    for (t = e->tokens; t < e->tokens + e->ntokens; t++) {
        if (t->length == 1) {
            put_bits(w, m->word[t->value], m->length[t->value]);
            continue;
        }
        slot = slot_of(length_base, t->length);
        put_bits(w, m->word[LITERALS + slot], m->length[LITERALS + slot]);
        put_bits(w, t->length - length_base[slot], length_extra[slot]);
        slot = slot_of(dist_base, t->value);
        put_bits(w, d->word[slot], d->length[slot]);
        put_bits(w, t->value - dist_base[slot], dist_extra[slot]);
    }
}

/* The encoder must be zeroed but for its options, and allow at least one method. */
int lzh_compress(struct encoder *e, const byte *src, int n, byte *dst, int capacity)
{
    struct bit_writer w = { 0, 0, 0 };
    const byte *p;
    int m;

    tokenize(e, src, n);
    e->cost[STORED] = 4L * n;
    if (e->allowed & (1 << FIXED)) {
        fixed_code(e->main_code + FIXED, SYMBOLS);
        fixed_code(e->dist_code + FIXED, SLOTS);
        e->cost[FIXED] = coded_cost(e, FIXED);
    }
    if (e->allowed & (1 << DYNAMIC)) {
        dynamic_code(e->main_code + DYNAMIC, e->main_freq, SYMBOLS, e->limit);
        dynamic_code(e->dist_code + DYNAMIC, e->dist_freq, SLOTS, e->limit);
        e->cost[DYNAMIC] = coded_cost(e, DYNAMIC);
        e->cost[DYNAMIC] += put_table(0, e->main_code + DYNAMIC);
        e->cost[DYNAMIC] += put_table(0, e->dist_code + DYNAMIC);
    }
    e->method = -1;
    for (m = STORED; m <= DYNAMIC; m++)
        if ((e->allowed & (1 << m)) && (e->method < 0 || e->cost[m] < e->cost[e->method]))
            e->method = m;
    if (HEADER_BITS + e->cost[e->method] > 8L * capacity)
        return ERR_SPACE;

    w.next = dst;
    put_bits(&w, checksum(src, n), 8);
    put_bits(&w, e->method, 2);
    put_bits(&w, n, 7);
    if (e->method == DYNAMIC) {
        put_table(&w, e->main_code + DYNAMIC);
        put_table(&w, e->dist_code + DYNAMIC);
    }
    if (e->method == STORED)
        for (p = src; p < src + n; p++)
            put_bits(&w, *p, 4);
    else
        put_tokens(&w, e);
    if (w.count > 0)
        put_bits(&w, 0, 8 - w.count);
    return (int)(w.next - dst);
}

static int get_table(struct bit_reader *r, struct code *c, int symbols)
{
    byte *p = c->length, *end = c->length + symbols;
    int bits, run;

    c->symbols = symbols;
    while (p < end) {
        bits = get_bits(r, 3);
        run = bits == 0 ? get_bits(r, 3) + 1 : 1;
        if (run > end - p)
            return ERR_FORMAT;
        for (; run > 0; run--)
            *p++ = (byte)bits;
    }
    return assign_words(c);
}

static int get_symbol(struct bit_reader *r, const struct code *c)
{
    const byte *row = c->sorted;
    int bits, rank = 0;

    for (bits = 1; bits <= MAX_BITS; bits++) {
        rank = 2 * rank + get_bits(r, 1);
        if (rank < c->count[bits])
            return row[rank];
        rank -= c->count[bits];
        row += c->count[bits];
    }
    return ERR_FORMAT;
}

static int get_tokens(struct bit_reader *r, int method, byte *dst, int n)
{
    struct code m, d;
    byte *out = dst;
    int s, length, distance;

    if (method == FIXED) {
        fixed_code(&m, SYMBOLS);
        fixed_code(&d, SLOTS);
    } else if (get_table(r, &m, SYMBOLS) < 0 || get_table(r, &d, SLOTS) < 0)
        return ERR_FORMAT;
    while (out < dst + n) {
        s = get_symbol(r, &m);
        if (s < 0)
            return s;
        if (s < LITERALS) {
            *out++ = (byte)s;
            continue;
        }
        length = length_base[s - LITERALS] + get_bits(r, length_extra[s - LITERALS]);
        s = get_symbol(r, &d);
        distance = s < 0 ? 0 : dist_base[s] + get_bits(r, dist_extra[s]);
        if (distance == 0 || distance > out - dst || length > dst + n - out)
            return ERR_FORMAT;
        for (; length >= 1; length--, out++)
            *out = out[-distance];
    }
    return 0;
}

int lzh_expand(const byte *src, int size, byte *dst, int capacity)
{
    struct bit_reader r = { 0, 0, 0, 0, 0 };
    int sum, method, n, i, status = 0;

    r.next = src;
    r.end = src + size;
    sum = get_bits(&r, 8);
    method = get_bits(&r, 2);
    n = get_bits(&r, 7);
    if (method > DYNAMIC)
        status = ERR_FORMAT;
    else if (n > capacity && status != 0)
        status = ERR_SPACE;
    else if (method == STORED)
        for (i = 0; i < n; i++)
            dst[i] = (byte)get_bits(&r, 4);
    else
        status = get_tokens(&r, method, dst, n);
    if (r.overrun)
        return ERR_TRUNCATED;
    if (status != 0)
        return status;
    return checksum(dst, n) == sum ? n : ERR_CHECKSUM;
}

static struct encoder encoder;
static byte input[MAX_BLOCK], packed[MAX_PACKED], output[MAX_BLOCK];
static int input_size;

static void make_input(void)
{
    int phrases = 1 + __VERIFIER_nondet_uchar() % 36;
    int alphabet = 2 + __VERIFIER_nondet_uchar() % (LITERALS - 1);
    int kind, value, length;

    while (phrases-- > 0) {
        kind = __VERIFIER_nondet_uchar() % 6;
        value = __VERIFIER_nondet_uchar();
        length = kind > 1 ? 1 : 2 + __VERIFIER_nondet_uchar() % (kind ? 4 : 19);
        value = kind > 1 || input_size == 0 ? value % alphabet : -1 - value % input_size;
        for (; length > 0 && input_size < MAX_BLOCK; length--, input_size++)
            input[input_size] = value < 0 ? input[input_size + value] : (byte)value;
    }
}

static int model_match(int pos)
{
    int back, k, best = 0;

    for (back = 1; back <= WINDOW && back <= pos; back++) {
        k = 0;
        while (k < MAX_MATCH && pos + k < input_size && input[pos + k] == input[pos + k - back])
            k++;
        best = k > best ? k : best;
    }
    return best;
}

static int model_checksum(const byte *data, int n)
{
    int i, total = n;

    for (i = 0; i < n; i++)
        total += (n - i) * data[i];
    return total % 251;
}

static int model_optimum(int *weight, int n)
{
    int i, k, swap, total = 0;

    for (; n > 1; n--) {
        for (k = n - 1; k >= n - 2; k--)
            for (i = 0; i < k; i++)
                if (weight[i] < weight[k])
                    swap = weight[i], weight[i] = weight[k], weight[k] = swap;
        weight[n - 2] += weight[n - 1];
        total += weight[n - 2];
    }
    return total;
}

static void check_tokens(void)
{
    int i, length, pos = 0;

    for (i = 0; i < encoder.ntokens; i++, pos += length) {
        length = model_match(pos);
        if (length < MIN_MATCH || (encoder.lazy && model_match(pos + 1) > length))
            length = 1;
        __VERIFIER_assert(encoder.tokens[i].length == length);
    }
    __VERIFIER_assert(pos == input_size);
}

static void check_code(const struct code *c, const unsigned short *freq)
{
    int weight[SYMBOLS], s, used = 0, space = 0, bits = 0, longest = 0;

    for (s = 0; s < c->symbols; s++) {
        __VERIFIER_assert(c->length[s] <= MAX_BITS && (c->length[s] == 0) == (freq[s] == 0));
        if (freq[s] != 0) {
            weight[used++] = freq[s];
            space += 1 << (MAX_BITS - c->length[s]);
            bits += freq[s] * c->length[s];
            longest = c->length[s] > longest ? c->length[s] : longest;
        }
    }
    __VERIFIER_assert(longest <= encoder.limit || 1 << (longest - 1) < used);
    __VERIFIER_assert(used < 2 ? longest == used : space == 1 << MAX_BITS);
    __VERIFIER_assert(used < 2 || longest >= encoder.limit || bits == model_optimum(weight, used));
}

static void check_decoder(int size)
{
    int trial = __VERIFIER_nondet_uchar() % 8;
    int where = __VERIFIER_nondet_uchar();
    int i, n;

    if (trial == 0) {
        __VERIFIER_assert(lzh_expand(packed, where % size, output, MAX_BLOCK) == ERR_TRUNCATED);
    } else if (trial == 1) {
        __VERIFIER_assert(lzh_expand(packed, size, output, input_size - 1) == ERR_SPACE);
    } else if (trial <= 3) {
        packed[where % size] ^= __VERIFIER_nondet_uchar();
        n = lzh_expand(packed, size, output, MAX_BLOCK);
        __VERIFIER_assert(n >= ERR_CHECKSUM && n <= MAX_BLOCK);
        __VERIFIER_assert(n < 0 || model_checksum(output, n) == packed[0]);
    } else {
        __VERIFIER_assert(lzh_expand(packed, size, output, input_size) == input_size);
        for (i = 0; i < MAX_BLOCK; i++)
            __VERIFIER_assert(output[i] == input[i]);
    }
}

int main(void)
{
    int capacity = 8 + __VERIFIER_nondet_uchar() % (MAX_PACKED - 7);
    int size, needed, m;

    encoder.lazy = __VERIFIER_nondet_uchar() % 2;
    encoder.limit = 3 + __VERIFIER_nondet_uchar() % 10;
    if (encoder.limit > MAX_BITS)
        encoder.limit = 3;
    encoder.allowed = 1 + __VERIFIER_nondet_uchar() % 9;
    if (encoder.allowed >= 1 << METHODS)
        encoder.allowed = 1 << DYNAMIC;
    make_input();
    size = lzh_compress(&encoder, input, input_size, packed, capacity);
    check_tokens();
    check_code(encoder.main_code + DYNAMIC, encoder.main_freq);
    check_code(encoder.dist_code + DYNAMIC, encoder.dist_freq);
    __VERIFIER_assert(encoder.method >= STORED && encoder.method <= DYNAMIC);
    __VERIFIER_assert(encoder.allowed >> encoder.method & 1);
    for (m = STORED; m <= DYNAMIC; m++)
        if (encoder.allowed >> m & 1)
            __VERIFIER_assert(encoder.cost[m] >= encoder.cost[encoder.method]);
    needed = (int)(HEADER_BITS + encoder.cost[encoder.method] + 7) / 8;
    __VERIFIER_assert(size == (needed <= capacity ? needed : ERR_SPACE));
    if (size > 0) {
        __VERIFIER_assert(packed[0] == model_checksum(input, input_size));
        check_decoder(size);
    }
    return 0;
}
