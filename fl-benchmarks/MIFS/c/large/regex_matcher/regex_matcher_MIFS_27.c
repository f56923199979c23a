// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

/* regular expressions over lower-case text, matched without backtracking */

#pragma vfit specification(main, draw, put, join, genatom, gen, longest, check)

typedef unsigned char uchar;
typedef unsigned long ulong;
typedef unsigned long long uvlong;
typedef struct Frag Frag;
typedef struct Inst Inst;
typedef struct Queue Queue;
typedef struct Span Span;

enum { Ninst = 40, Nnest = 3, None = -1, All = (1<<26)-1 };
enum { Inop, Iset, Ifork, Ibol, Ieol, Iend };
enum { Eparen = 1, Eclass, Eatom, Ecount, Enest, Ebig };

struct Inst {
	uchar	op;
	short	x;
	short	y;
	ulong	set;
};

/* one way in, and one way out that is still to be tied */
struct Frag {
	short	in;
	short	out;
};

struct Queue {
	int	n;
	uchar	pc[Ninst];
	uchar	from[Ninst];
	uvlong	seen;
};

struct Span {
	int	s;
	int	e;
};

Inst	prog[Ninst];
int	ninst, entry, nest, err;
ulong	first;
char	*lp;

Frag	alt(void);

void
fail(int e)
{
	if(err == 0)
		err = e;
	lp = "";
}

int
eat(int c)
{
	if(*lp != c)
		return 0;
	lp++;
	return 1;
}

ulong
bit(int c)
{
	if(c < 'a' || c > 'z')
		return 0;
	return 1UL << (c-'a');
}

int
inst(int op, int x, int y)
{
	Inst *p;

	if(ninst >= Ninst){
		fail(Ebig);
		return 0;
	}
	p = &prog[ninst];
	p->op = op;
	p->x = x;
	p->y = y;
	return ninst++;
}

Frag
single(int op, ulong set)
{
	Frag f;

	f.in = inst(op, None, None);
	f.out = f.in;
	prog[f.in].set = set;
	return f;
}

Frag
tie(Frag a, Frag b)
{
	prog[a.out].x = b.in;
	a.out = b.out;
	return a;
}

Frag
loop(Frag f, int maybe)
{
	short k;

	k = inst(Ifork, None, f.in);
	prog[f.out].x = k;
	f.out = k;
	if(maybe)
		f.in = k;
	return f;
}

Frag
either(Frag a, Frag b)
{
	Frag f;

	f.out = inst(Inop, None, None);
	f.in = inst(Ifork, a.in, b.in);
	prog[a.out].x = f.out;
	prog[b.out].x = f.out;
	return f;
}

Frag
option(Frag f)
{
	f = tie(f, single(Inop, 0));
	f.in = inst(Ifork, f.in, f.out);
	return f;
}

ulong
class(void)
{
	int neg, c, lo, hi;
	ulong set;

	set = 0;
	neg = eat('^');
	while(bit(*lp)){
		lo = *lp++;
		hi = lo;
		if(lp[0] == '-' && lp[1] >= lo && bit(lp[1])){
			hi = lp[1];
			lp += 2;
		}
		for(c = lo; c <= hi; c++)
			set |= bit(c);
	}
	if(set == 0 || !eat(']'))
		fail(Eclass);
	if(neg)
		return All & ~set;
	return set;
}

Frag
group(void)
{
	Frag f;

	nest++;
	if(nest > Nnest)
		fail(Enest);
	f = alt();
	if(!eat(')'))
		fail(Eparen);
	nest--;
	return f;
}

Frag
atom(void)
{
	ulong set;
	char c;

	c = *lp++;
	switch(c){
	case '(':
		return group();
	case '^':
		return single(Ibol, 0);
	case '$':
		return single(Ieol, 0);
	case '.':
		set = All;
		break;
	case '[':
		set = class();
		break;
	default:
		set = bit(c);
		if(set == 0)
			fail(Eatom);
	}
	return single(Iset, set);
}

int
digit(void)
{
	if(*lp < '1' || *lp > '9')
		return 0;
	return *lp++ - '0';
}

Frag
counted(Frag f, char *src)
{
	int i, lo, hi;
	char *rest;
	Frag g;

	lo = digit();
	hi = lo;
	if(eat(','))
		hi = digit();
	if(lo == 0 || hi < lo || !eat('}'))
		fail(Ecount);
	rest = lp;
	for(i = 1; i < hi && !err; i++){
		lp = src;
		g = atom();
		if(i >= lo)
			g = option(g);
		f = tie(f, g);
	}
	if(!err)
		lp = rest;
	return f;
}

Frag
piece(void)
{
	char *src;
	Frag f;

	src = lp;
	f = atom();
	if(eat('*'))
		return loop(f, 1);
	if(eat('+'))
		return loop(f, 0);
	if(eat('?'))
		return option(f);
	if(eat('{'))
		return counted(f, src);
	return f;
}

int
more(void)
{
	return *lp != 0 && *lp != '|' && *lp != ')';
}

Frag
seq(void)
{
	Frag f;

	if(!more())
		return single(Inop, 0);
	f = piece();
	while(more())
		f = tie(f, piece());
	return f;
}

Frag
alt(void)
{
	Frag f;

	f = seq();
	while(eat('|'))
		f = either(f, seq());
	return f;
}

int
skip(int pc)
{
	while(pc != None && prog[pc].op == Inop)
		pc = prog[pc].x;
	return pc;
}

void
shorten(void)
{
	int i;

	for(i = ninst-1; i >= 0; i--){
		prog[i].x = skip(prog[i].x);
		if(prog[i].op == Ifork)
			prog[i].y = skip(prog[i].y);
	}
	entry = skip(entry);
}

void
clear(Queue *q)
{
	q->n = 0;
	q->seen = 0;
}

void
add(Queue *q, int pc, int from, int bol, int eol)
{
	short stk[Ninst+1];
	int sp;
	Inst *p;

	stk[0] = pc;
	sp = 1;
	while(sp > 0){
		pc = stk[--sp];
		if(q->seen>>pc & 1)
			continue;
		q->seen |= 1ULL<<pc;
		p = &prog[pc];
		if(p->op == Ifork){
			stk[sp++] = p->y;
			stk[sp++] = p->x;
		}else if(p->op == Iset || p->op == Iend){
			q->pc[q->n] = pc;
			q->from[q->n] = from;
			q->n++;
		}else if((p->op == Ibol && bol) || (p->op == Ieol && eol))
			stk[sp++] = p->x;
	}
}

ulong
starters(void)
{
	Queue q;
	ulong set;
	int i;

	clear(&q);
	add(&q, entry, 0, 1, 0);
	set = 0;
	for(i = 0; i < q.n; i++){
		if(prog[q.pc[i]].op == Iend)
			return All;
		set |= prog[q.pc[i]].set;
	}
	return set;
}

int
compile(char *s)
{
	Frag f;

	lp = s;
	ninst = 0;
	err = 0;
	f = alt();
	if(*lp != 0)
		fail(Eparen);
	f = tie(f, single(Iend, 0));
	if(err)
		return err;
	entry = f.in;
	shorten();
	first = starters();
	return 0;
}

void
step(Queue *q, Queue *nq, char *s, int at, Span *m)
{
	int i;
	Inst *p;

	clear(nq);
	for(i = 0; i < q->n; i++){
		p = &prog[q->pc[i]];
		if(p->op == Iend){
			m->s = q->from[i];
			m->e = at;
		}else if(p->set & bit(s[at]))
			add(nq, p->x, q->from[i], 0, s[at+1] == 0);
	}
}

/* leftmost, then longest */
int
search(char *s, int at, Span *m)
{
	Queue q[2];
	uchar t;

	m->s = None;
	t = 0;
	clear(&q[t]);
	for(;; at++){
		if(m->s == None && (s[at] == 0 || first & bit(s[at])))
			add(&q[t], entry, at, at == 0, s[at] == 0);
		step(&q[t], &q[!t], s, at, m);
		t = !t;
		if(s[at] == 0 || (m->s != None && q[t].n == 0))
			return m->s != None;
	}
}

int
count(char *s)
{
	unsigned n;
	int at;
	Span m;

	n = 0;
	at = 0;
	while(search(s, at, &m)){
		n++;
		if(s[m.e] == 0)
			break;
		at = m.e;
		if(m.e == m.s)
			at++;
	}
	return n;
}

/* the model: bit 8*i+j says that an expression matches the text from i up to j */
#define Same	0x8040201008040201ULL

char	pat[256], text[8];
int	npat, ntext, ndraw, cost;

int
draw(int n)
{
	ndraw++;
	return ndraw <= 120 ? __VERIFIER_nondet_uchar()%n : 0;
}

void
put(char *s)
{
	for(; *s; s++)
		pat[npat++] = *s;
	pat[npat] = 0;
}

uvlong
join(uvlong a, uvlong b)
{
	uvlong r = 0;

	for(int k = 0; k < 8; k++)
		r |= (a>>k & 0x0101010101010101ULL) * (b>>8*k & 0xFF);
	return r;
}

uvlong
genatom(void)
{
	static char *name[] = { "a", "b", "c", "z", ".", "[ac]", "[b-z]", "[^a-b]", "()", "^", "$" };
	static uchar has[] = { 1, 2, 4, 8, 15, 5, 14, 12 };
	int k = draw(19)%11;
	uvlong r = 0;

	put(name[k]);
	if(k >= 8)
		return k == 8 ? Same : 1ULL << (k == 9 ? 0 : 9*ntext);
	for(int i = 0; i < ntext; i++)
		r |= (uvlong)(has[k] >> (text[i] == 'z' ? 3 : text[i]-'a') & 1) << (9*i+1);
	return r;
}

uvlong
gen(int h, int ctx, int copies)
{
	static char *post[] = { "*", "+", "?", "{2}", "{1,3}" };
	int k = h ? draw(12) : 0, level = k < 6 ? 1 : k < 7 ? 0 : 2;
	uvlong a, b;

	cost += 2*copies;
	if(k == 0)
		return genatom();
	put(level < ctx ? "(" : "");
	if(k < 7){
		a = gen(h-1, level, copies);
		put(level ? "" : "|");
		b = gen(h-1, level, copies);
		a = level ? join(a, b) : a|b;
	}else{
		a = gen(h-1, 3, k < 10 ? copies : 3*copies);
		put(post[k-7]);
		cost += k == 11 ? 2*copies : 0;
		for(int i = 0; k < 9 && i < 3; i++)
			a |= join(a, a);
		b = join(a, a);
		a = k == 10 ? b : k == 11 ? a|b|join(a, b) : k == 8 ? a : a|Same;
	}
	put(level < ctx ? ")" : "");
	return a;
}

int
longest(uvlong r, int at, Span *m)
{
	for(m->s = at; m->s <= ntext; m->s++)
		for(m->e = ntext; m->e >= m->s; m->e--)
			if(r >> (8*m->s + m->e) & 1)
				return 1;
	return 0;
}

void
check(uvlong r, int counting)
{
	Span want, got;
	int n = 0, found = search(text, 0, &got);

	__VERIFIER_assert(found == longest(r, 0, &want));
	__VERIFIER_assert(!found || (got.s == want.s && got.e == want.e));
	if(!counting)
		return;
	for(int at = 0; longest(r, at, &want); n++)
		at = want.e + (want.e == want.s || want.e == ntext);
	__VERIFIER_assert(count(text) == n);
}

int
main(void)
{
	static char *typo[] = { ")", "(a", "[]", "[c-a]", "|*", "a{3,2}", "a{2,", "((((a))))", "(a{9}){5}" };
	static int why[] = { Eparen, Eparen, Eclass, Eclass, Eatom, Ecount, Ecount, Enest, Ebig };
	int n, i, k, e;
	uvlong r;

	for(n = 1+draw(6); n > 0; n--){
		ntext = draw(8);
		for(i = 0; i < ntext; i++)
			text[i] = "abcabz"[draw(6)];
		text[ntext] = 0;
		npat = cost = 0;
		r = gen(draw(4), 0, 1);
		k = draw(64);
		put(k < 9 ? typo[k] : "");
		e = compile(pat);
		if(e == Ebig && cost+8 > Ninst)
			continue;
		__VERIFIER_assert(e == (k < 9 ? why[k] : 0));
		if(e == 0)
			check(r, k%4 == 0);
	}
	return 0;
}
