/* A set of integers, kept as sorted ranges that neither overlap nor touch. */
#ifndef INTERVALS_H
#define INTERVALS_H

#define INTERVALS_CAPACITY 8

struct range { int first, last; };
struct intervals { struct range ranges[INTERVALS_CAPACITY]; int count; };

/* Both give 0, or -1 if the set is full. */
int intervals_add(struct intervals *set, int first, int last);
int intervals_remove(struct intervals *set, int value);
int intervals_has(const struct intervals *set, int value);
int intervals_size(const struct intervals *set);

#endif
