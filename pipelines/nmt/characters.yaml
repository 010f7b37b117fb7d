# The cpu preset a character at a time, to compare with the statistical normaliser.
base: cpu
units: characters
window: 4
passes: 6
