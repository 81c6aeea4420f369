"""Immediate-mode widgets: the drawing context, controls, text fields, tooltips and focus."""
