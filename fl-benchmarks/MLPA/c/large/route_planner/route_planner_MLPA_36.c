// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

// Answers route queries on a map of two-way roads that keeps changing.

#pragma vfit specification(main, model_dist, model_road, check_path, test_query, test_cut)

#define MAXN 10
#define MAXM 16
#define INF 1000000

typedef long long ll;

// road r is stored as the arcs 2r and 2r+1, and 0 ends a list
int n, m, head[MAXN + 1], nxt[2 * MAXM + 2], to[2 * MAXM + 2], len[MAXM + 1];
int spare[MAXM], nspare;
int dist[MAXN + 1], par[MAXN + 1], src;
int hp[MAXN + 1], pos[MAXN + 1], hn;
int dsu[MAXN + 1], sz[MAXN + 1], comps, dirty;
int path[2 * MAXN], plen;
int tin[MAXN + 1], low[MAXN + 1], timer;
char bridge[MAXM + 1];

void hswap(int i, int j) {
    int a = hp[i], b = hp[j];
    hp[i] = b;
    hp[j] = a;
    pos[a] = j;
    pos[b] = i;
}

int before(int i, int j) {
    int a = hp[i], b = hp[j];
    return dist[a] < dist[b] || (dist[a] == dist[b] && a < b);
}

void up(int i) {
    while (i > 1 && before(i, i / 2)) {
        hswap(i, i / 2);
        i /= 2;
    }
}

void down(int i) {
    int c;
    while (2 * i <= hn) {
        c = 2 * i;
        if (c < hn && before(c + 1, c)) c++;
        if (!before(c, i)) break;
        hswap(i, c);
        i = c;
    }
}

void push(int v) {
    if (!pos[v]) {
        hn++;
        hp[hn] = v;
        pos[v] = hn;
    }
    up(pos[v]);
}

int pop(void) {
    int v = hp[1];
    hswap(1, hn);
    hn--;
    pos[v] = 0;
    down(1);
    return v;
}

void dsu_reset(void) {
    for (int i = 1; i <= n; i++) {
        dsu[i] = i;
        sz[i] = 1;
    }
    comps = n;
}

int find(int x) {
    int r = x, t;
    while (dsu[r] != r) r = dsu[r];
    while (x != r) {
        t = dsu[x];
        dsu[x] = r;
        x = t;
    }
    return r;
}

int unite(int a, int b) {
    a = find(a);
    b = find(b);
    if (a == b) return 0;
    if (sz[a] < sz[b]) {
        int t = a;
        a = b;
        b = t;
    }
    dsu[b] = a;
    sz[a] += sz[b];
    comps--;
    return 1;
}

void refresh(void) {
    if (!dirty) return;
    dsu_reset();
    for (int r = 1; r <= MAXM; r++)
        if (len[r] > 0) unite(to[2 * r], to[2 * r + 1]);
    dirty = 0;
}

int connected(int a, int b) {
    refresh();
    a = find(a);
    return a == find(b);
}

int comp_size(int v) {
    refresh();
    v = find(v);
    return sz[v];
}

void init(int towns) {
    n = towns;
    for (int r = MAXM; r >= 1; r--) spare[nspare++] = r;
    dsu_reset();
}

int get_arc(int u, int v) {
    for (int e = head[u]; e; e = nxt[e])
        if (to[e] == v) return e;
    return 0;
}

void link_arc(int e, int u, int v) {
    to[e] = v;
    nxt[e] = head[u];
    head[u] = e;
}

void unlink_arc(int e) {
    int u = to[e ^ 1], p;
    if (head[u] == e) {
        head[u] = nxt[e];
        return;
    }
    p = head[u];
    while (nxt[p] != e) p = nxt[p];
    nxt[p] = nxt[e];
}

void relax(int e) {
    int u = to[e ^ 1], v = to[e], d = dist[u] + len[e / 2];
    if (d < dist[v]) {
        dist[v] = d;
        par[v] = e;
        push(v);
    }
}

void settle(void) {
    int u, e;
    while (hn > 0) {
        u = pop();
        for (e = head[u]; e; e = nxt[e]) relax(e);
    }
}

void dijkstra(int s) {
    if (src == s) return;
    for (int i = 1; i <= n; i++) {
        dist[i] = INF;
        par[i] = 0;
    }
    src = s;
    dist[s] = 0;
    push(s);
    settle();
}

int in_tree(int e) {
    return par[to[e]] == e || par[to[e ^ 1]] == (e ^ 1);
}

int set_road(int u, int v, int w) {
    int e, old;
    if (u == v || w <= 0) return 0;
    e = get_arc(u, v);
    if (!e) {
        if (m == MAXM) return 0;
        link_arc(e + 1, v, u);
        m++;
        if (!dirty) unite(u, v);
    }
    old = len[e / 2];
    len[e / 2] = w;
    if (old > 0 && w > old) {
        if (in_tree(e)) src = 0;
    } else if (src) {
        relax(e);
        relax(e ^ 1);
        settle();
    }
    return 1;
}

void drop(int e) {
    if (in_tree(e)) src = 0;
    unlink_arc(e);
    unlink_arc(e ^ 1);
    len[e / 2] = 0;
    spare[nspare++] = e / 2;
    m--;
    dirty = 1;
}

int del_road(int u, int v) {
    int e = get_arc(u, v), w;
    if (!e) return 0;
    w = len[e / 2];
    drop(e);
    return w;
}

int isolate(int u) {
    short cnt = 0;
    while (head[u]) {
        drop(head[u]);
        cnt++;
    }
    return cnt;
}

void reverse(int l, int r) {
    for (; l < r; l++, r--) {
        int t = path[l];
        path[l] = path[r];
        path[r] = t;
    }
}

int leg(int s, int t) {
    int start = plen, v;
    dijkstra(s);
    for (v = t; v != s; v = to[par[v] ^ 1]) path[plen++] = v;
    reverse(start, plen - 1);
    return dist[t];
}

int route(int s, int via, int t) {
    int total = 0;
    if (!connected(s, t) || (via && !connected(s, via))) return -1;
    path[0] = s;
    plen = 1;
    if (via) {
        total = leg(s, via);
        s = via;
    }
    total += leg(s, t);
    return total;
}

ll delivery_cost(int s, int range) {
    ll sum = 0;
    if (comp_size(s) == 1) return 0;
    dijkstra(s);
    for (int v = n; v >= 1; v--)
        if (v != s && dist[v] <= range) sum += 2LL * dist[v];
    return sum;
}

int nearest(int s, unsigned depots) {
    int best = 0, v;
    if (depots >> s & 1) return s;
    dijkstra(s);
    for (v = 1; v <= n; v++) {
        if (!(depots >> v & 1) || dist[v] == INF) continue;
        if (!best || dist[v] < dist[best]) best = v;
    }
    return best;
}

void dfs(int u, int in) {
    timer++;
    tin[u] = timer;
    low[u] = timer;
    for (int e = head[u]; e; e = nxt[e]) {
        int v = to[e];
        if (e == (in ^ 1)) continue;
        if (!tin[v]) {
            dfs(v, e);
            if (low[v] < low[u]) low[u] = low[v];
            if (low[v] > tin[u]) bridge[e / 2] = 1;
        } else if (tin[v] < low[u]) {
            low[u] = tin[v];
        }
    }
}

int critical(int u, int v) {
    int e = get_arc(u, v), i;
    if (!e) return 0;
    for (i = 1; i <= n; i++) tin[i] = 0;
    for (i = 1; i <= MAXM; i++) bridge[i] = 0;
    timer = 0;
    dfs(to[2 * (e / 2)], 0);
    return bridge[e / 2];
}

int count_comps(void) {
    refresh();
    return comps;
}

int g[MAXN + 1][MAXN + 1], want[MAXN + 1], towns, roads;

int model_dist(int s) {
    int done[MAXN + 1] = {0}, reached = 0, u = s, v, best;
    for (v = 0; v <= towns; v++) want[v] = v == s ? 0 : INF;
    for (; u; u = best) {
        done[u] = 1;
        reached |= 1 << u;
        best = 0;
        for (v = 1; v <= towns; v++) {
            if (g[u][v] && want[u] + g[u][v] < want[v]) want[v] = want[u] + g[u][v];
            if (!done[v] && want[v] < want[best]) best = v;
        }
    }
    return reached;
}

void model_road(int u, int v, int w) {
    roads += (w > 0) - (g[u][v] > 0);
    g[u][v] = g[v][u] = w;
}

void check_path(int s, int via, int t) {
    int got = route(s, via, t), sum = 0, seen = !via || via == s;
    model_dist(via ? via : s);
    __VERIFIER_assert(got == (want[s] + want[t] < INF ? want[s] + want[t] : -1));
    if (got < 0) return;
    __VERIFIER_assert(plen >= 1 && path[0] == s && path[plen - 1] == t);
    for (int i = 1; i < plen; i++) {
        __VERIFIER_assert(path[i] >= 1 && path[i] <= towns && g[path[i - 1]][path[i]]);
        sum += g[path[i - 1]][path[i]];
        seen |= path[i] == via;
    }
    __VERIFIER_assert(seen && sum == got);
}

void test_query(int kind, int s, int x) {
    int reached = model_dist(s), depots = x * 74, sum = 0, best = 0, size = 0, parts = 1;
    for (int v = 1; v <= towns; v++) {
        if (want[v] <= x) sum += 2 * want[v];
        if ((depots >> v & 1) && want[v] < want[best]) best = v;
        size += want[v] < INF;
    }
    if (kind == 0) __VERIFIER_assert(delivery_cost(s, x) == sum);
    if (kind == 1) __VERIFIER_assert(nearest(s, depots) == best);
    if (kind != 2) return;
    for (int v = 1; v <= towns; v++) {
        if (reached >> v & 1) continue;
        reached |= model_dist(v);
        parts++;
    }
    __VERIFIER_assert(count_comps() == parts);
    __VERIFIER_assert(comp_size(s) == size);
}

void test_cut(int u, int v, int ask) {
    for (int i = 1; i < towns && !g[u][v]; i++) v = v % towns + 1;
    int w = g[u][v];
    model_road(u, v, 0);
    if (ask) {
        model_dist(u);
        __VERIFIER_assert(critical(u, v) == (w && want[v] == INF));
        model_road(u, v, w);
    } else {
        __VERIFIER_assert(del_road(u, v) == w);
    }
}

int main(void) {
    towns = 3 + __VERIFIER_nondet_uchar() % (MAXN - 2);
    int q = 1 + __VERIFIER_nondet_uchar() % 24;
    init(towns);
    while (q--) {
        int op = __VERIFIER_nondet_uchar() % 20;
        int u = 1 + __VERIFIER_nondet_uchar() % towns;
        int v = 1 + __VERIFIER_nondet_uchar() % towns;
        int x = __VERIFIER_nondet_uchar() % 24;
        if (op < 9) {
            for (int k = 0; k <= op % 5; k++) {
                int w = (x + 7 * k) % 16, ok = u != v && w && (g[u][v] || roads < MAXM);
                __VERIFIER_assert(set_road(u, v, w) == ok);
                if (ok) model_road(u, v, w);
                if (op & 1) u = v;
                v = (v + x % 3) % towns + 1;
            }
        } else if (op < 13) {
            check_path(op < 11 ? 1 : u, op == 12 ? 1 + x % towns : 0, v);
        } else if (op < 16) {
            test_query(op - 13, u, x);
        } else if (op < 19) {
            test_cut(u, v, op > 16);
        } else {
            int left = roads - isolate(u);
            for (v = 1; v <= towns; v++) model_road(u, v, 0);
            __VERIFIER_assert(left == roads);
        }
        __VERIFIER_assert(m == roads && m + nspare == MAXM);
    }
    return 0;
}
