"""Runs a program or calls one of its functions, and remembers the answer. It judges nothing."""
