# Builds and runs one program after the other, for machine.py. Standard input is a socket.
while read -r request && [ "$request" = build ]; do
  if sh ./command </dev/null >build.log 2>&1; then
    printf B >&0
    ./program
    [ $? = 77 ] || exit # any other end leaves the socket in an unknown state
    printf E >&0
  else
    printf F >&0
  fi
done
