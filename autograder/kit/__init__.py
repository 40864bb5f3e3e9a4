"""The student kit. packing/ makes its zip, and the files in top/ are copied to the top of it."""
