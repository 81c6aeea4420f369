"""Plays games at random, and checks each one after every command."""
