# A short piece of fiction, written for this project in both wordings. Half of the old edition is a scan.
old: sample/old
modern: sample/modern.txt
split:
  valid: 8
  test: 8
