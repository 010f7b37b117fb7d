"""Recipes and the sample edition."""
