#!/bin/sh
# Stands in for the compiler in a project's build. It notes each call with the headers that it
# reads, adds coverage and line tables, links vfit's runtime, and keeps a copy of what it links,
# which the build may strip.
tools=${0%/*}
case ${0##*/} in *++*) mode=g++ ;; *) mode=gcc ;; esac

name=$$ # mktemp would cost a process
set -C
until true 2>/dev/null >"$tools/calls/$name"; do
  [ -e "$tools/calls/$name" ] && name=$name+ || exit
done
set +C
for argument in "$PWD" "$0" "$@"; do
  case $argument in @*) # a build may remove its response file after the call
    kept=$(mktemp "$tools/responses/XXXXXXXXXX") && cp -- "${argument#@}" "$kept" 2>/dev/null &&
      argument=@$kept ;;
  esac
  printf '%s\0' "$argument"
done >"$tools/calls/$name"

has_input= only_compiles= shared= output= rule= source= makes_object= previous= bits=
c_inlines=$VFIT_EMITS_INLINES
for argument; do
  case $mode:$argument in
    g++:* | *.cc | *.cpp | *.cxx | *.c++ | *.C | *:c++* | *:-xc++*) c_inlines= ;;
  esac
  case $previous:$argument in
    -o:*) output=$argument ;;
    -MF:*) rule=$argument ;;
    -M[TQ]:*) ;;
    *:-o?*) output=${argument#-o} ;;
    *:-MF?*) rule=${argument#-MF} ;;
    *:-MD | *:-MMD) rule=${rule:--} ;;
    *:-c) makes_object=yes ;;
    *.c | *.cc | *.cpp | *.cxx | *.c++ | *.C) source=${argument##*/} ;;
  esac
  previous=$argument
done
[ -n "$output" ] || if [ -n "$makes_object" ]; then output=${source%.*}.o; else output=a.out; fi
[ "$rule" != - ] || rule=${output%.*}.d

# sparing.py lists the outputs that may stay as they are.
if [ -s "$tools/spared" ] && grep -qxF -- "$(realpath -m -- "$output")" "$tools/spared"; then
  [ -z "$rule" ] || printf '%s:\n' "$output" >"$rule"
  exec touch -- "$output"
fi

compile() {
  "$@" -w -Wno-error -Xclang -sys-header-deps -Xclang -header-include-file -Xclang "$tools/headers/$name"
}

# Takes the object that keeping/objects.py offers for a command, or else leaves one for it.
compile_or_take() {
  [ -n "$VFIT_KEEPS" ] && [ -n "$makes_object" ] && [ -z "$CCC_OVERRIDE_OPTIONS" ] || { compile "$@"; exit; }
  printf '%s\0' "$PWD" "$CPATH" "$C_INCLUDE_PATH" "$CPLUS_INCLUDE_PATH" "$COMPILER_PATH" "$@" \
    >"$tools/made/$name.call"
  key=$(sha256sum "$tools/made/$name.call") || exit
  key=${key%% *}
  offer=$tools/offers/$key
  if [ -f "$offer" ] && sha256sum --check --status "$offer.sums" 2>/dev/null &&
    cp --remove-destination -- "$offer.o" "$output"; then
    . "$offer"
    : >"$offer.taken"
    printf %s "$kept_headers" >"$tools/headers/$name"
    [ -z "$kept_rule" ] || printf %s "$kept_rule" >"$rule"
    exit
  fi
  compile "$@" || exit
  [ -f "$output" ] && cp -- "$output" "$tools/made/$name.o" &&
    { [ -z "$rule" ] || cp -- "$rule" "$tools/made/$name.d" 2>/dev/null; } &&
    printf %s "$key" >"$tools/made/$name"
  exit 0
}

# Tests may run in Valgrind, which cannot read Clang's DWARF 5 before its version 3.20.
# Two programs can have the same %m, and then could not share a profile.
[ -z "$VFIT_PLAIN" ] || compile_or_take "$VFIT_CLANG" --driver-mode=$mode "$@" \
  -fdebug-default-version=4 ${VFIT_SANITIZE:+-fsanitize=address} \
  ${VFIT_PROFILES:+-fcoverage-mapping "-fprofile-instr-generate=$VFIT_PROFILES/$$-%m.profraw"}

previous=
for argument; do
  shift
  case $previous:$argument in
    -o:*) ;;
    *:-c | *:-E | *:-S | *:-M | *:-MM | *:-r | *:-fsyntax-only | *:*c-header | *:*c++-header)
      only_compiles=yes ;;
    -Xlinker:-s | -Xlinker:--strip-*) argument=--build-id ;;
    *:-m32) bits=32 ;;
    *:-s | *:-static | *:--static | *:-static-pie | *:-fdebug-prefix-map=*) continue ;;
    *:-ffile-prefix-map=*) argument=-fmacro-${argument#-ffile-} ;;
    *:-Wl,*,-[sS] | *:-Wl*,-[sS],* | *:-Wl,-[sS] | *:-Wl*,--strip-*)
      argument=$(printf %s "$argument" | sed -E 's/,(-[sS]|--strip-(all|debug))(,|$)/,--build-id\3/g') ;;
    *:-shared) shared=yes ;; # the sanitizer's functions are in the program that loads it
    *:-o?*) ;;
    *:- | *:@* | *.c | *.cc | *.cpp | *.cxx | *.c++ | *.C | *.o | *.os | *.obj | *.a | *.so | *.[sS] | *:-l*)
      has_input=yes ;;
  esac
  set -- "$@" "$argument"
  previous=$argument
done

# The driver would link a sanitizer's runtime if it knew of the coverage.
set -- "$VFIT_CLANG" --driver-mode=$mode "$@" -O0 -fno-lto -ferror-limit=0 \
  -fno-caret-diagnostics -fno-color-diagnostics -ftrivial-auto-var-init=pattern \
  -gdwarf-4 -gline-tables-only -gcolumn-info -ffunction-sections -fasynchronous-unwind-tables \
  -fno-omit-frame-pointer \
  -Xclang -fsanitize-coverage-type=2 -Xclang -fsanitize-coverage-no-prune \
  -Xclang -fsanitize-coverage-trace-pc-guard -Xclang -fsanitize-coverage-pc-table \
  ${VFIT_SANITIZE:+-fsanitize=address ${shared:+-Wl,--unresolved-symbols=ignore-all}} \
  ${c_inlines:+-fgnu89-inline} ${VFIT_EMITS_INLINES:+-Wl,-z,muldefs}
[ -n "$has_input" ] && [ -z "$only_compiles" ] || compile_or_take "$@"

wrap=--wrap=__sanitizer_cov
compile "$@" -x none -Wl,-Bdynamic "$tools/libvfit$bits.so" -Wl,--build-id=sha1 \
  -Wl,${wrap}_trace_pc_guard,${wrap}_trace_pc_guard_init,${wrap}_pcs_init || exit
[ ! -f "$output" ] || cp -- "$output" "$tools/links/$name"
