"""Grades LING 471's programming assignments. docs/architecture.md is the map."""
