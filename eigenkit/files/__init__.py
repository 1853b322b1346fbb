"""Paths, folders and zips, reading text, and writing files safely."""
