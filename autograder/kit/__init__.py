"""The student kit. The files in top/ are copied to the top of its zip."""
