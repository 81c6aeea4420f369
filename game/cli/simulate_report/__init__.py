"""The reports of `huntfield simulate`: as text, as CSV and as a chart."""
