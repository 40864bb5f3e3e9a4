"""What goes into the kit's zip. None of this code does."""
