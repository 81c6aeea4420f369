"""Range & Sight: a sandbox for placing Models and terrain freely, to test range and sight."""
