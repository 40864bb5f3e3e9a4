"""The kit's help with a program that is still being written. Nothing here moves a point."""
