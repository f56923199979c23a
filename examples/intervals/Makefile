CC = gcc
CFLAGS = -std=c99 -O2 -Wall -Wextra -Werror -pedantic

test_intervals: test_intervals.o intervals.o
