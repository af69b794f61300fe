"""Sheets, cards and text on paper: their layout, the PDF and the print preview."""
