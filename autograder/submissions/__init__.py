"""Turns a download of a class's submissions into each student's files.

`roster.read_roster` splits the download into an Upload for each student. `work.read_work` unpacks
an Upload and picks out the program, its helpers and the write-up. The other modules are steps of
those two functions.
"""
