"""Puts the real App on every screen, saves a picture of each, and proofreads what is written.

python -m tools.tour OUT [--size 1920x1080] [--only NAME] [--plain]
"""
