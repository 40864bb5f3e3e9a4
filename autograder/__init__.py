"""Grades LING 471's review classifier. docs/architecture.md is the map."""
