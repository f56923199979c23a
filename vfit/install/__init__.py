"""How to install what vfit needs on this machine, for `vfit doctor` and `make setup`."""
