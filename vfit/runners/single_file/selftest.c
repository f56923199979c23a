/* A program that must build and fail wherever vfit works. */
#include <stdio.h>

void reach_error(void) {}

int main(void) { reach_error(); }
