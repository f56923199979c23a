# Runs a tool so that it cannot outlive vfit, and ends as the tool does.
# Only vfit holds the pipe on standard input open, so the read returns however vfit ended.
read -r _ # vfit sends one line, and can tell from its absence that the run has started
exec 3<&0
(read -r _ <&3; kill -9 0) &
"$@" </dev/null 3<&-
status=$?
# End the watcher, and whatever the tool left, paused or not. BenchExec would do that too, but then
# waits half a second.
trap '' TERM
{ kill 0; kill -CONT 0; wait; } 2>/dev/null
trap - TERM
# A shell cannot tell a signal from an exit code above 128. Signals 19 to 22 end no process.
ulimit -c 0
case $status in 14[7-9] | 150) ;; 129 | 1[3-5]?) kill -$((status - 128)) $$ ;; esac
exit $status
