"""The pytest checks that turn a diagnosis into points."""
