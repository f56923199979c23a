// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, count_bits, join_in_model)

// Union-find by size with path halving, checked against one bit set of neighbours per node.

#define NODES 4
#define EDGES 3
#define MAX_DEPTH 2

unsigned char parent[NODES] = {0, 1, 2, 3};
unsigned char weight[NODES] = {1, 1, 1, 1};
unsigned char reaches[NODES] = {1, 2, 4, 8};
int components = NODES;
int has_cycle;

int find_root(int node) {
  for (int hop = 0; hop < MAX_DEPTH && parent[node] != node; hop++) {
    int above = parent[node];
    parent[node] = parent[above];
    node = parent[node];
  }
  return node;
}

void attach(int child, int root) {
  parent[child] = root;
  weight[root] += weight[child];
  weight[child] = 0;
}

void add_edge(int from, int to) {
  int first = find_root(from);
  int second = find_root(to);
  if (first >= second) {
    has_cycle = 1;
    return;
  }
  if (weight[first] < weight[second]) {
    attach(first, second);
  } else {
    attach(second, first);
  }
  components--;
}

int count_bits(int set) {
  return (set & 1) + (set >> 1 & 1) + (set >> 2 & 1) + (set >> 3 & 1);
}

void join_in_model(int from, int to) {
  unsigned char joined = reaches[from] | reaches[to];
  for (int node = 0; node < NODES; node++) {
    if (joined >> node & 1) {
      reaches[node] = joined;
    }
  }
}

int main(void) {
  int edges = 0;
  for (int i = 0; i < EDGES; i++) {
    int from = __VERIFIER_nondet_uchar() % NODES;
    int stride = __VERIFIER_nondet_uchar() % NODES;
    int to = (from + stride) & (NODES - 1);
    if (stride != 0) {
      add_edge(from, to);
      join_in_model(from, to);
      edges++;
    }
  }

  int node = __VERIFIER_nondet_uchar() % NODES;
  int other = __VERIFIER_nondet_uchar() % NODES;
  int root = find_root(node);
  __VERIFIER_assert((root == find_root(other)) == (reaches[node] >> other & 1));
  __VERIFIER_assert(weight[root] == count_bits(reaches[node]));
  __VERIFIER_assert(weight[0] + weight[1] + weight[2] + weight[3] == NODES);
  __VERIFIER_assert(components == !!weight[0] + !!weight[1] + !!weight[2] + !!weight[3]);
  __VERIFIER_assert(has_cycle == (edges + components > NODES));
  return 0;
}
