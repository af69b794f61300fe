"""The one general game that plays every game file."""
