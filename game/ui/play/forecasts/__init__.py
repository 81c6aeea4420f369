"""Foresight: overlays that forecast attack odds, herd movement and Foes' Turns."""
