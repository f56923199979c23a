#pragma once
#define UNUSED __attribute__((unused))
#define AS_BYTE(x) (unsigned char)(x)
#define ID(x) x
#define SWAP(a, b) do { int t = a; a = b; b = t; } while (0)
#define TWICE(x) x++; x++
#define EACH(i, n) for (int i = 0; i < n; i++)
#define CHECK(c) if (!(c)) reach_error()
