"""The rubric: its shape, and reading it from YAML."""
