"""Puts a diagnosis into words, tables and examples for the student."""
