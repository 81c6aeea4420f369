"""The battle report: its contents, which need no window, and the dialog that writes one."""
