"""Kills a process again and again as it plays and saves, and checks what Continue then opens."""
