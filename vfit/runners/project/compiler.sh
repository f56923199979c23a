#!/bin/sh
# Stands in for the compiler in a project's build. It notes each call, and links vfit's runtime.
tools=$(dirname "$0")
case ${0##*/} in *++*) mode=g++ ;; *) mode=gcc ;; esac
links= shared=
for argument; do
  case $argument in
    -c | -E | -S | -M | -MM | -r | -fsyntax-only | c-header | c++-header | -xc*-header) links=; break ;;
    *.c | *.cc | *.cpp | *.cxx | *.c++ | *.C | *.o | *.a | @*) links=yes ;;
    -shared) shared=yes ;; # the sanitizer's functions are in the program that loads it
  esac
done
printf '%s\0' "$PWD" "$0" "$@" >"$(mktemp "$tools/calls/XXXXXXXXXX")"
exec "$VFIT_CLANG" --driver-mode=$mode "$@" -O0 -g0 -w -Wno-error -ferror-limit=0 \
  -fno-caret-diagnostics -fno-color-diagnostics -ftrivial-auto-var-init=pattern \
  ${VFIT_SANITIZE:+-fsanitize=address ${shared:+-Wl,--unresolved-symbols=ignore-all}} \
  ${VFIT_PROFILES:+-fcoverage-mapping "-fprofile-instr-generate=$VFIT_PROFILES/%m.profraw"} \
  ${links:+-x none "$tools/libvfit.so"}
