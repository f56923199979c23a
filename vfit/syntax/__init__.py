"""What Clang knows of a program: statements, the specification, elements and ground truth."""
