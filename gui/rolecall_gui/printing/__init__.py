"""Sheets on paper: their layout, the PDF and the print preview."""
