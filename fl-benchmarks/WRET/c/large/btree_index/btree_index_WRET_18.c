// SPDX-License-Identifier: Apache-2.0

#include <stdbool.h>
#include <stddef.h>

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

/* An ordered index in a B-tree whose nodes come from a fixed pool.  */

#pragma vfit specification(main, model_count, check_node, check_tree, test_update, test_query)

#define MIN_KEYS 2
#define MAX_KEYS (2 * MIN_KEYS + 1)
#define POOL_SIZE 16

enum outcome { ADDED, REPLACED, NO_ROOM };

struct entry
{
  short key;
  unsigned char value;
};

struct node
{
  int used;
  unsigned short weight;	/* Entries in the whole subtree.  */
  struct entry entry[MAX_KEYS];
  struct node *child[MAX_KEYS + 1];
};

static struct node pool[POOL_SIZE];
static struct node *root, *free_list;
static int spare_nodes;

static void
release_node (struct node *node)
{
  node->child[0] = free_list;
  free_list = node;
  spare_nodes++;
}

static struct node *
acquire_node (void)
{
  struct node *node = free_list;
  size_t i;

  free_list = node->child[0];
  spare_nodes--;
  node->used = 0;
  node->weight = 0;
  for (i = 0; i <= MAX_KEYS; i++)
    node->child[i] = NULL;
  return node;
}

static bool
leaf_p (const struct node *node)
{
  return node->child[0] == NULL;
}

static unsigned int
weight_of (const struct node *node)
{
  return node ? node->weight : 0;
}

static void
reweigh (struct node *node)
{
  unsigned int total = node->used;
  int i;

  if (!leaf_p (node))
    for (i = 0; i <= node->used; i++)
      total += node->child[i]->weight;
  node->weight = total;
}

static bool
locate (const struct node *node, int key, int *slot)
{
  int low = 0, high = node->used - 1;

  while (low <= high)
    {
      int middle = (low + high) / 2;

      if (node->entry[middle].key < key)
	low = middle + 1;
      else
	high = middle - 1;
    }
  *slot = low;
  return low < node->used && node->entry[low].key == key;
}

static void
put_entry (struct node *node, int slot, struct entry entry,
	   struct node *right)
{
  int i;

  for (i = node->used; i > slot; i--)
    {
      node->entry[i] = node->entry[i - 1];
      node->child[i + 1] = node->child[i];
    }
  node->entry[slot] = entry;
  node->child[slot + 1] = right;
  node->used++;
}

static struct entry
take_entry (struct node *node, int slot)
{
  struct entry taken = node->entry[slot];
  int i;

  for (i = slot + 1; i < node->used; i++)
    {
      node->entry[i - 1] = node->entry[i];
      node->child[i] = node->child[i + 1];
    }
  node->used--;
  return taken;
}

static void
split_child (struct node *parent, int slot)
{
  struct node *left = parent->child[slot];
  struct node *right = acquire_node ();
  int i;

  right->child[0] = left->child[MIN_KEYS + 1];
  for (i = 1; i <= MIN_KEYS; i++)
    put_entry (right, i - 1, left->entry[MIN_KEYS + i],
	       left->child[MIN_KEYS + i + 1]);
  left->used = MIN_KEYS;
  put_entry (parent, slot, left->entry[MIN_KEYS], right);
  reweigh (left);
  reweigh (right);
}

static void
borrow_from_left (struct node *parent, int slot)
{
  struct node *node = parent->child[slot];
  struct node *donor = parent->child[slot - 1];

  put_entry (node, 0, parent->entry[slot - 1], node->child[0]);
  node->child[0] = donor->child[donor->used];
  parent->entry[slot - 1] = take_entry (donor, donor->used - 1);
  reweigh (node);
  reweigh (donor);
}

static void
borrow_from_right (struct node *parent, int slot)
{
  struct node *node = parent->child[slot];
  struct node *donor = parent->child[slot + 1];

  put_entry (node, node->used, parent->entry[slot], donor->child[0]);
  donor->child[0] = donor->child[1];
  parent->entry[slot] = take_entry (donor, 0);
  reweigh (node);
  reweigh (donor);
}

static void
merge_children (struct node *parent, int slot)
{
  struct node *left = parent->child[slot];
  struct node *right = parent->child[slot + 1];
  struct entry separator = take_entry (parent, slot);
  int i;

  put_entry (left, left->used, separator, right->child[0]);
  for (i = 0; i < right->used; i++)
    put_entry (left, left->used, right->entry[i], right->child[i + 1]);
  left->weight += right->weight + 1;
  release_node (right);
}

static void
repair_child (struct node *parent, int slot)
{
  if (parent->child[slot]->used >= MIN_KEYS)
    return;
  if (slot > 0 && parent->child[slot - 1]->used > MIN_KEYS)
    borrow_from_left (parent, slot);
  else if (slot < parent->used && parent->child[slot + 1]->used > MIN_KEYS)
    borrow_from_right (parent, slot);
  else if (slot == parent->used)
    merge_children (parent, slot - 1);
  else
    merge_children (parent, slot);
}

static struct entry
take_greatest (struct node *node)
{
  struct entry greatest;

  node->weight--;
  if (leaf_p (node))
    return take_entry (node, node->used - 1);
  greatest = take_greatest (node->child[node->used]);
  repair_child (node, node->used);
  return greatest;
}

static bool
remove_below (struct node *node, int key)
{
  int slot;
  bool here = locate (node, key, &slot);

  if (leaf_p (node))
    {
      if (!here)
	return false;
      take_entry (node, slot);
    }
  else
    {
      if (here)
	node->entry[slot] = take_greatest (node->child[slot]);
      else if (!remove_below (node->child[slot], key))
	return false;
      repair_child (node, slot);
    }
  node->weight--;
  return true;
}

static struct entry *
find_entry (int key, int *nodes_needed)
{
  struct node *node;
  int slot;

  *nodes_needed = root->used == MAX_KEYS;
  for (node = root; node != NULL; node = node->child[slot])
    {
      if (locate (node, key, &slot))
	return &node->entry[slot];
      if (node->used == MAX_KEYS)
	++*nodes_needed;
    }
  return NULL;
}

static unsigned int
count_less (int key)
{
  const struct node *node = root;
  unsigned int count = 0;
  int slot, i;

  while (node != NULL)
    {
      locate (node, key, &slot);
      for (i = slot - 1; i >= 0; i--)
	count += weight_of (node->child[i]) + 1;
      node = node->child[slot];
    }
  return count;
}

void
index_init (int capacity)
{
  int i;

  for (i = capacity - 1; i >= 0; i--)
    release_node (&pool[i]);
  root = acquire_node ();
}

enum outcome
index_insert (short key, unsigned char value)
{
  struct entry fresh = { key, value };
  struct entry *known;
  struct node *node;
  int needed, slot;

  known = find_entry (key, &needed);
  if (known != NULL)
    {
      known->value = value;
      return REPLACED;
    }
  if (needed > spare_nodes)
    return NO_ROOM;
  if (root->used == MAX_KEYS)
    {
      node = acquire_node ();
      node->child[0] = root;
      node->weight = root->weight;
      root = node;
    }
  for (node = root; !leaf_p (node); node = node->child[slot])
    {
      node->weight++;
      locate (node, key, &slot);
      if (node->child[slot]->used == MAX_KEYS)
	{
	  split_child (node, slot);
	  if (key > node->entry[slot].key)
	    slot++;
	}
    }
  locate (node, key, &slot);
  put_entry (node, slot, fresh, NULL);
  node->weight++;
  return ADDED;
}

bool
index_delete (int key)
{
  struct node *old_root = root;
  bool removed = remove_below (root, key);

  if (root->used == 0 && !leaf_p (root))
    {
      root = root->child[0];
      release_node (old_root);
    }
  return removed;
}

int
index_lookup (int key)
{
  int needed;
  const struct entry *found = find_entry (key, &needed);

  if (found == NULL)
    return -1;
  return found->value;
}

unsigned int
index_count_range (int first, int last)
{
  unsigned int before;

  if (first > last || root->weight == 0)
    return 0;
  before = count_less (first);
  return count_less (last + 1) - before;
}

int
index_select (unsigned int rank)
{
  const struct node *node = root;
  int slot = 0;

  if (rank >= root->weight)
    return -1;
  while (rank != weight_of (node->child[slot]))
    if (rank < weight_of (node->child[slot]))
      {
	node = node->child[slot];
	slot = 0;
      }
    else
      {
	rank -= weight_of (node->child[slot]) + 1;
	slot++;
      }
  return node->entry[slot].key + 1;
}

#define KEYS 48

static unsigned char model[KEYS];
static int model_size, last_key, nodes_seen, leaf_depth;

static unsigned int
model_count (int first, int last)
{
  unsigned int count = 0;

  for (int key = first; key <= last; key++)
    count += model[key] != 0;
  return count;
}

static int
check_node (const struct node *node, int depth)
{
  int total = node->used;

  nodes_seen++;
  __VERIFIER_assert (depth <= 3 && total <= MAX_KEYS
		     && total >= (depth > 1 ? MIN_KEYS : !!node->child[0]));
  if (node->child[0] == NULL)
    {
      __VERIFIER_assert (leaf_depth == 0 || leaf_depth == depth);
      leaf_depth = depth;
    }
  for (int i = 0; i <= node->used; i++)
    {
      if (node->child[0] != NULL)
	total += check_node (node->child[i], depth + 1);
      if (i == node->used)
	break;
      __VERIFIER_assert (node->entry[i].key > last_key
			 && node->entry[i].key < KEYS
			 && node->entry[i].value != 0
			 && node->entry[i].value == model[node->entry[i].key]);
      last_key = node->entry[i].key;
    }
  __VERIFIER_assert (total == node->weight);
  return total;
}

static void
check_tree (int capacity)
{
  last_key = -1;
  nodes_seen = leaf_depth = 0;
  __VERIFIER_assert (check_node (root, 1) == model_size);
  __VERIFIER_assert (nodes_seen + spare_nodes == capacity);
}

static void
test_update (int key, int value)
{
  if (value == 0)
    __VERIFIER_assert (index_delete (key) == (model[key] != 0));
  else
    {
      enum outcome outcome = index_insert (key, value);

      if (outcome == NO_ROOM && !model[key] && spare_nodes < 3)
	return;
      __VERIFIER_assert (outcome == (model[key] ? REPLACED : ADDED));
    }
  model_size += (value != 0) - (model[key] != 0);
  model[key] = value;
}

static void
test_query (int kind, int a, int b)
{
  if (kind == 0)
    __VERIFIER_assert (index_lookup (a) == (model[a] ? model[a] : -1));
  else if (kind == 1)
    __VERIFIER_assert (index_count_range (a, b) == model_count (a, b));
  else
    {
      int key = index_select (a / 2);

      __VERIFIER_assert (a / 2 >= model_size ? key == -1
			 : key >= 0 && key < KEYS && model[key]
			 && (int) model_count (0, key) == a / 2 + 1);
    }
}

int
main (void)
{
  int capacity = POOL_SIZE - __VERIFIER_nondet_uchar () % 10;
  int steps = 1 + __VERIFIER_nondet_uchar () % 22;

  index_init (capacity);
  for (int step = 1; step <= steps; step++)
    {
      int action = __VERIFIER_nondet_uchar () % 12;
      int a = __VERIFIER_nondet_uchar () % KEYS;
      int b = __VERIFIER_nondet_uchar () % KEYS;
      bool adding = action >= (step <= 9 ? 4 : 10);

      if (action < 3)
	test_query (action, a, b);
      else
	{
	  for (int i = 0; i <= b % 8; i++)
	    test_update ((a + i * (b / 8 * 2 + 1)) % KEYS,
			 adding ? 8 * step + i : 0);
	  check_tree (capacity);
	}
    }
  return 0;
}
