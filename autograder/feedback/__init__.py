"""Renderers: results.json, the feedback pages and the class report."""
