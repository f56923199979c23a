// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, same, draw, refrank, refpoly, chkrows)
#pragma vfit specification(trysolve, trymat, trynode, trypoly, tryapprox)

/* Exact linear algebra and interpolation over Q, for small problems.
   Vectors and matrices count from 1; c[k] is the coefficient of t^k. */

#define NMAX 4
#define PMAX 5

typedef long long big;
typedef struct { big p, q; } rat;       /* lowest terms, q > 0 */

static const rat zero = {0, 1}, one = {1, 1};

static int m, n, fresh, rnk, sgn;
static int perm[NMAX+1], pcol[NMAX+1];
static rat a[NMAX+1][NMAX+1], u[NMAX+1][NMAX+1], el[NMAX+1][NMAX+1];

static int np;
static rat xs[PMAX+1], dd[PMAX+1], edge[PMAX+1];

static big gcd(big x, big y)
{
   big r;

   if (x < 0) x = -x;
   while (y != 0) {
      r = x % y;
      x = y;
      y = r;
   }
   return x;
}

rat mk(big p, big q)
{
   rat z;
   big g;

   if (p == 0) return zero;
   if (q < 0) {
      p = -p;
      q = -q;
   }
   g = q == 1 ? 1 : gcd(p, q);
   z.p = p/g;
   z.q = q/g;
   return z;
}

rat add(rat x, rat y)
{
   if (x.p == 0) return y;
   if (y.p == 0) return x;
   if (x.q == y.q) return mk(x.p + y.p, x.q);
   return mk(x.p*y.q + y.p*x.q, x.q*y.q);
}

rat sub(rat x, rat y)
{
   y.p = -y.p;
   return add(x, y);
}

rat mul(rat x, rat y)
{
   if (x.p == 0 || y.p == 0) return zero;
   return mk(x.p*y.p, x.q*y.q);
}

rat quo(rat x, rat y)
{
   return mk(x.p*y.q, x.q*y.p);
}

rat mag(rat x)
{
   if (x.p < 0) x.p = -x.p;
   return x;
}

int cmp(rat x, rat y)
{
   big d = x.p*y.q - y.p*x.q;

   if (d < 0) return -1;
   if (d > 0) return 1;
   return 0;
}

big flr(rat x)
{
   big k = x.p/x.q;

   if (x.p < 0 && k*x.q != x.p) k--;
   return k;
}

/* A nearest fraction whose denominator is at most qmax. */
rat approx(rat x, int qmax)
{
   rat r = x, lo = {0, 1}, hi = {1, 0}, z;
   big k;

   if (x.q <= qmax) return x;
   for (;;) {
      k = flr(r);
      z.p = lo.p + k*hi.p;
      z.q = lo.q + k*hi.q;
      if (z.q > qmax) break;
      lo = hi;
      hi = z;
      r = mk(r.q, r.p - k*r.q);
   }
   k = (qmax - lo.q)/hi.q;
   z = mk(lo.p + k*hi.p, lo.q + k*hi.q);
   if (cmp(mag(sub(z, x)), mag(sub(hi, x))) < 0) return z;
   return hi;
}

void setdim(int rows, int cols)
{
   int i, j;

   m = rows;
   n = cols;
   for (i = 1; i <= m; i++)
      for (j = 1; j <= n; j++)
         a[i][j] = zero;
   fresh = 0;
}

void setel(int i, int j, rat x)
{
   if (cmp(a[i][j], x) == 0) return;
   a[i][j] = x;
   fresh = 0;
}

void transp(void)
{
   int i, j, k = m > n ? m : n;
   rat t;

   for (i = 2; i <= k; i++)
      for (j = 1; j < i; j++) {
         t = a[i][j];
         a[i][j] = a[j][i];
         a[j][i] = t;
      }
   k = m;
   m = n;
   n = k;
   fresh = 0;
}

rat norminf(void)
{
   rat s, top = zero;
   short i, j;

   for (i = 1; i <= m; i++) {
      s = zero;
      for (j = 1; j <= n; j++)
         s = add(s, mag(a[i][j]));
      if (cmp(s, top) > 0) top = s;
   }
   return top;
}

void matvec(const rat x[], rat b[])
{
   int i, j;

   for (i = 1; i <= m; i++) {
      b[i] = zero;
      for (j = 1; j <= n; j++)
         if (a[i][j].p != 0 && x[j].p != 0)
            b[i] = add(b[i], mul(a[i][j], x[j]));
   }
}

static int pivot(int r, int j)
{
   int i, ip = 0;

   for (i = r; i <= m; i++)
      if (u[i][j].p != 0 && (ip == 0 || u[i][j].q < u[ip][j].q))
         ip = i;
   return ip;
}

static void swaprow(int r, int s)
{
   int j, k;
   rat t;

   for (j = 1; j <= n; j++) {
      t = u[r][j];
      u[r][j] = u[s][j];
      u[s][j] = t;
   }
   for (j = 1; j < r; j++) {
      t = el[r][j];
      el[r][j] = el[s][j];
      el[s][j] = t;
   }
   k = perm[r];
   perm[r] = perm[s];
   perm[s] = k;
   sgn = -sgn;
}

/* PA = LU */
static void factor(void)
{
   int i, j, k, ip, r = 0;
   rat f;

   if (fresh) return;
   for (i = 1; i <= m; i++) {
      perm[i] = i;
      for (j = 1; j <= n; j++)
         u[i][j] = a[i][j];
   }
   sgn = 1;
   for (j = 1; j <= n && r < m; j++) {
      ip = pivot(r+1, j);
      if (ip == 0) continue;
      r++;
      pcol[r] = j;
      if (ip != r) swaprow(r, ip);
      for (i = r+1; i <= m; i++) {
         f = quo(u[i][j], u[r][j]);
         el[i][r] = f;
         if (f.p == 0) continue;
         for (k = j+1; k <= n; k++)
            u[i][k] = sub(u[i][k], mul(f, u[r][k]));
      }
   }
   rnk = r;
   fresh = 1;
}

int rank(void)
{
   factor();
   return rnk;
}

rat det(void)
{
   rat d;
   int i;

   if (m != n || rank() < n) return zero;
   d = mk(sgn, 1);
   for (i = 1; i <= n; i++)
      d = mul(d, u[i][i]);
   return d;
}

static int fwdsub(const rat b[], rat y[])
{
   int i, k;

   for (i = 1; i <= m; i++) {
      y[i] = b[perm[i]];
      for (k = 1; k < i && k <= rnk; k++)
         if (y[k].p != 0)
            y[i] = sub(y[i], mul(el[i][k], y[k]));
      if (i > rnk || y[i].p != 0) return 0;
   }
   return 1;
}

static void backsub(const rat y[], rat x[])
{
   int i, j, k;
   rat s;

   for (i = rnk; i >= 1; i--) {
      j = pcol[i];
      s = y[i];
      for (k = j+1; k <= n; k++)
         if (x[k].p != 0)
            s = sub(s, mul(u[i][k], x[k]));
      x[j] = quo(s, u[i][j]);
   }
}

/* The dimension of the solution set, or -1 if it is empty. */
int solve(const rat b[], rat x[])
{
   rat y[NMAX+1];
   int j;

   factor();
   if (!fwdsub(b, y)) return -1;
   for (j = 1; j <= n; j++)
      x[j] = zero;
   backsub(y, x);
   return n - rnk;
}

int kernel(rat v[][NMAX+1])
{
   rat y[NMAX+1];
   int i, j, r = 1, nv = 0;

   factor();
   for (i = 1; i <= rnk; i++)
      y[i] = zero;
   for (j = 1; j <= n; j++) {
      if (r <= rnk && pcol[r] == j) {
         r++;
         continue;
      }
      nv++;
      for (i = 1; i <= n; i++)
         v[nv][i] = i == j ? one : zero;
      backsub(y, v[nv]);
   }
   return nv;
}

int invcol(int j, rat x[])
{
   rat e[NMAX+1];
   int i;

   if (m != n || rank() != n) return 0;
   for (i = 1; i <= n; i++)
      e[i] = zero;
   e[j] = one;
   solve(e, x);
   return 1;
}

/* Newton form; refuses a repeated abscissa. */
int addnode(rat x, rat y)
{
   rat old, d = y;
   int k;

   if (np >= PMAX) return 0;
   for (k = 1; k <= np; k++)
      if (cmp(xs[k], x) == 0) return 0;
   for (k = 1; k <= np; k++) {
      old = edge[k];
      edge[k] = d;
      d = quo(sub(d, old), sub(x, xs[np+1-k]));
   }
   np++;
   xs[np] = x;
   edge[np] = d;
   dd[np] = d;
   return np;
}

rat newton(rat t)
{
   rat s;
   int k;

   if (np == 0) return zero;
   s = dd[np];
   for (k = np-1; k >= 1; k--)
      s = add(dd[k], mul(s, sub(t, xs[k])));
   return s;
}

/* Returns the degree, which is -1 for the zero polynomial. */
int coeffs(rat c[])
{
   int j, k, deg = np-1;

   while (deg >= 0 && dd[deg+1].p == 0) deg--;
   for (k = 0; k <= deg; k++)
      c[k] = dd[k+1];
   for (k = deg; k >= 1; k--)
      for (j = k-1; j < deg; j++)
         c[j] = sub(c[j], mul(xs[k], c[j+1]));
   return deg;
}

rat horner(const rat c[], int deg, rat t)
{
   rat s = zero;
   int k;

   if (deg >= 0 && t.p == 0) return c[0];
   for (k = deg; k >= 0; k--)
      s = add(mul(s, t), c[k]);
   return s;
}

int deriv(rat c[], int deg)
{
   int k;

   if (deg < 0) return deg;
   for (k = 1; k <= deg; k++)
      c[k-1] = mul(c[k], mk(k, 1));
   return deg-1;
}

rat integ(const rat c[], int deg, rat lo, rat hi)
{
   rat w[PMAX+1], s;
   int k;

   w[0] = zero;
   for (k = 1; k <= deg+1; k++)
      w[k] = quo(c[k-1], mk(k, 1));
   s = horner(w, deg+1, hi);
   return sub(s, horner(w, deg+1, lo));
}

/* The reference keeps integers over den, and its polynomial over 720 den. */
static int rm, rn, rp, den, rdet, ra[NMAX+1][NMAX+2], rx[PMAX+1], ry[PMAX+1];

static int same(rat x, big p, big q)
{
   big g = x.p < 0 ? -x.p : x.p, h = x.q, r;
   while (h > 0) r = g % h, g = h, h = r;
   return x.q > 0 && g == 1 && x.p*q == p*x.q;
}

static int draw(void)
{
   int k = __VERIFIER_nondet_uchar() % 9;
   return k > 6 ? 0 : k-3;
}

static int refrank(int cols)
{
   big w[NMAX+1][NMAX+2], f, last = 1;
   int i, j, k, l, r = 0, s = 1, at[NMAX+1];
   for (i = 1; i <= rm; i++)
      for (j = 1; j <= cols; j++) w[i][j] = ra[i][j];
   for (i = 1; i <= rm; i++) {
      for (j = 1; j <= cols && w[i][j] == 0; j++) continue;
      if (j > cols) continue;
      for (k = 1; k <= r; k++) s = at[k] > j ? -s : s;
      for (k = i+1; k <= rm; k++)
         for (f = w[k][j], l = 1; l <= cols; l++) w[k][l] = (w[k][l]*w[i][j] - f*w[i][l])/last;
      r++, at[r] = j, last = w[i][j];
   }
   rdet = r == rm && r == cols ? s*last : 0;
   return r;
}

static void refpoly(big c[])
{
   int i, j, k;
   for (i = 1; i <= rp; i++) {
      big w = 1, t[PMAX+1] = {1};
      for (j = 1; j <= rp; j++)
         if (j != i)
            for (w *= rx[i] - rx[j], k = rp-1; k >= 0; k--) t[k] = (k ? t[k-1] : 0) - rx[j]*t[k];
      for (k = 0; k < rp; k++) c[k] += 720/w*ry[i]*t[k];
   }
}

static void chkrows(const rat x[], int weight)
{
   rat b[NMAX+1];
   int i;
   matvec(x, b);
   for (i = 1; i <= rm; i++) __VERIFIER_assert(same(b[i], weight*ra[i][rn+1], den));
}

static void trysolve(int op, int j)
{
   rat b[NMAX+1], x[NMAX+1], v[NMAX+1][NMAX+1];
   int i, k, r = refrank(rn);
   for (i = 1; i <= rm; i++) {
      ra[i][rn+1] = op == 0 ? draw() : den*(i == j);
      b[i] = mk(ra[i][rn+1], den);
   }
   if (op == 0) {
      k = solve(b, x);
      __VERIFIER_assert(k == (refrank(rn+1) > r ? -1 : rn-r));
      if (k >= 0) chkrows(x, 1);
   } else if (op == 1) {
      __VERIFIER_assert(invcol(j, x) == (rm == rn && r == rn));
      if (rm == rn && r == rn) chkrows(x, 1);
   } else {
      __VERIFIER_assert(kernel(v) == rn-r && rank() == r);
      for (k = 1, j = 0; k <= rn-r; k++, j = i) {
         for (i = rn; i >= 1 && v[k][i].p == 0; i--) continue;
         __VERIFIER_assert(i > j && same(v[k][i], 1, 1));
         chkrows(v[k], 0);
      }
   }
}

static void trymat(int op, int i, int j)
{
   big q = 1;
   int k, s, top = 0;
   if (op == 0) {
      ra[i][j] = draw();
      setel(i, j, mk(ra[i][j], den));
   } else if (op == 1) {
      for (i = 1; i <= NMAX; i++)
         for (j = 1; j < i; j++) k = ra[i][j], ra[i][j] = ra[j][i], ra[j][i] = k;
      k = rm, rm = rn, rn = k;
      transp();
   }
   for (i = 1; i <= rm; i++, q *= den) {
      for (s = 0, j = 1; j <= rn; j++) s += ra[i][j] < 0 ? -ra[i][j] : ra[i][j];
      if (s > top) top = s;
   }
   if (op != 1) refrank(rn);
   __VERIFIER_assert(op == 1 ? same(norminf(), top, den) : same(det(), rdet, q));
}

static void trynode(void)
{
   int k, x = __VERIFIER_nondet_uchar() % 7 - 3, y, ok = rp < PMAX;
   y = draw();
   for (k = 1; k <= rp; k++) ok = ok && rx[k] != x;
   if (ok) rp++, rx[rp] = x, ry[rp] = y;
   __VERIFIER_assert(addnode(mk(x, 1), mk(y, den)) == (ok ? rp : 0));
}

static void trypoly(int op, int p, int q)
{
   big r[PMAX] = {0}, f = 0, df = 0, sf = 0, w = q*q*q*q, d = 720*den*w;
   rat c[PMAX], t = mk(p, q);
   int k, deg = -1;
   refpoly(r);
   for (k = 0; k < PMAX; k++, w = w/q*p) {
      if (r[k] != 0) deg = k;
      f += r[k]*w;
      df += k+1 < PMAX ? (k+1)*r[k+1]*w : 0;
      sf += 60/(k+1)*r[k]*(w*p - (k % 2 ? q : -q)*q*q*q*q);
   }
   __VERIFIER_assert(op == 0 ? same(newton(t), f, d) : coeffs(c) == deg);
   for (k = 0; op != 0 && k <= deg; k++) __VERIFIER_assert(same(c[k], r[k], 720*den));
   if (op == 1) __VERIFIER_assert(same(integ(c, deg, mk(-1, 1), t), sf, 60*d*q));
   if (op == 2) __VERIFIER_assert(same(horner(c, deriv(c, deg), t), df, d));
}

static void tryapprox(int qmax)
{
   int p = __VERIFIER_nondet_uchar() % 128 - 64;
   int k, r, q = 1 + __VERIFIER_nondet_uchar() % 32;
   rat z = approx(mk(p, q), qmax);
   big e = z.p*q > p*z.q ? z.p*q - p*z.q : p*z.q - z.p*q;
   __VERIFIER_assert(z.q <= qmax && same(z, z.p, z.q));
   for (k = 1; k <= qmax; k++) {
      r = (p*k % q + q) % q;
      __VERIFIER_assert(e*k <= (2*r < q ? r : q-r)*z.q);
   }
}

int main(void)
{
   int i, j, op, steps = 1 + __VERIFIER_nondet_uchar() % 10;
   den = 1 + __VERIFIER_nondet_uchar() % 3;
   rm = 1 + __VERIFIER_nondet_uchar() % NMAX;
   rn = 1 + __VERIFIER_nondet_uchar() % (2*NMAX);
   if (rn > NMAX) rn = rm;
   setdim(rm, rn);
   for (i = 1; i <= rm; i++)
      for (j = 1; j <= rn; j++) {
         ra[i][j] = draw();
         setel(i, j, mk(ra[i][j], den));
      }
   for (i = __VERIFIER_nondet_uchar() % 7; i >= 1; i--) trynode();
   while (steps-- > 0) {
      op = __VERIFIER_nondet_uchar() % 11;
      i = __VERIFIER_nondet_uchar();
      j = __VERIFIER_nondet_uchar();
      if (op <= 2) trysolve(op, 1 + j % rn);
      else if (op <= 5) trymat(op-3, 1 + i % rm, 1 + j % rn);
      else if (op <= 8) trypoly(op-6, i % 9 - 4, 1 + j % 3);
      else if (op == 9) trynode();
      else tryapprox(1 + i % 9);
   }
   return 0;
}
