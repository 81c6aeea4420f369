"""Reusable modal dialogs: the base classes, confirmations and the file picker."""
