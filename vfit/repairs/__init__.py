"""Alternative fixes: searching for them, checking them, and keeping them."""
