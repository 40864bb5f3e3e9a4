"""Drivers, which run beside student code: standard library only, and no expected values."""
