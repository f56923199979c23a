# Runs a tool so that it cannot outlive vfit, and ends as the tool does.
# Only vfit holds the pipe on standard input open, so the read returns however vfit ended.
exec 3<&0
(read -r _ <&3; kill -9 0) &
"$@" </dev/null 3<&-
status=$?
# BenchExec pauses for half a second if it finds a process left.
{ kill -9 $!; wait $!; } 2>/dev/null
ulimit -c 0
[ $status -gt 128 ] && kill -$((status - 128)) $$ 2>/dev/null
exit $status
