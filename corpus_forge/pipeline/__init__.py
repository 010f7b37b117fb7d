"""Recipes, and the stages run in order."""
